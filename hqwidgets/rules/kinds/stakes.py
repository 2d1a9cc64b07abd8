"""The arithmetic of a coin contest: what an ability costs, and what an exchange does to the coins."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ..editions.in_force import HouseRule, asked
from ..errors import Refused
from ..outcome import Outcome
from ..roll.simple import Pair
from ..sheet.character import Category, Character, Key

Relevance = Literal["relevant", "marginal"]

COIN = range(2)
HEADS = 1
DRAWS_TO_STALEMATE = 2


class Cost(NamedTuple):
    box: bool
    hero_points: int


def is_downgraded(sheet: Character, ability: Key, category: Category) -> bool:
    """Whether an ability is downgraded. One with no category of its own goes by the contest's."""
    return ((sheet[ability].category if ability in sheet else None) or category) in sheet.downgraded


def cost_of(relevance: Relevance, *, checked: bool, downgraded: bool = False, coup: bool = False) -> Cost:
    """What one use of an ability costs, or a refusal that says why it cannot be used."""
    if downgraded and relevance == "marginal":
        raise Refused("Downgraded, a marginal ability counts as not relevant.")
    if relevance == "relevant" and not downgraded:
        return Cost(box=not checked, hero_points=int(checked))
    counts = "Downgraded, it counts as marginal. " if downgraded else ""
    if coup:
        raise Refused(f"{counts}A marginal ability is never allowed in a coup de grâce.")
    if checked:
        raise Refused(f"{counts}A marginal ability needs a clear box.")
    return Cost(box=True, hero_points=1)


def coins_lost(points: Pair, rules: Iterable[HouseRule] = (), active: int = 0) -> tuple[Pair, str]:
    """What each side loses on these Victory Points, and the title of any house rule that changed that."""
    one, two, by = points[active], points[1 - active], ""
    lost = max(0, two - one), max(0, one - two)
    for rule in rules:
        if (ruled := asked(rule, "exchange", (one, two), lost, _read_loss)) != lost:
            lost, by = ruled, rule.title
    return (lost[active], lost[1 - active]), by


def _read_loss(answer: object) -> Pair:
    match answer:
        case [int(one), int(two)] if min(one, two) >= 0:
            return int(one), int(two)
    raise Refused(f"It gave {answer!r}, and not the coins that each side loses, such as (0, 1).")


class Stakes(NamedTuple):
    """Each side's coins, below 0 if it owed more than it had, and the number of draws in a row."""

    coins: Pair
    draws: int = 0

    def next(self, lost: Pair) -> Stakes:
        """The stakes after an exchange. One that costs nobody a coin is a draw."""
        return Stakes((self.coins[0] - lost[0], self.coins[1] - lost[1]), 0 if any(lost) else self.draws + 1)

    @property
    def outcome(self) -> Outcome | None:
        one, two = self.coins
        if min(one, two) <= 0:
            return Outcome.of(one - two, 1 - min(one, two))
        return Outcome("stalemate") if self.draws >= DRAWS_TO_STALEMATE else None


def coup_outcome(lead: int) -> Outcome:
    """What a coup de grâce brings the attacker, who leads by so many Victory Points."""
    return Outcome("complete_victory" if lead > 0 else "major_defeat" if lead else "minor_defeat")
