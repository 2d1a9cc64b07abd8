"""One exchange of a coin contest: its tosses, the abilities used in it, and what it costs."""

from __future__ import annotations

from dataclasses import dataclass

from ..contest.frame import SIDES, Side
from ..contest.state import Lineup
from ..copying import copy_with
from ..editions.in_force import in_force
from ..roll.simple import Pair
from ..sheet.character import Key
from .stakes import coins_lost


@dataclass(frozen=True)
class Use:
    """An ability on offer or used. If it buys an extra toss, `points` is None until that is made."""

    by: Key
    side: Side
    ability: Key
    label: str  # kept in case the ability later leaves the sheet
    payer: Key
    text: str = ""
    points: int | None = 1
    paid: int = 0


@dataclass(frozen=True)
class Exchange:
    number: int = 1
    said: tuple[str, str] = ("", "")
    tosses: tuple[int | None, int | None] = (None, None)
    uses: tuple[Use, ...] = ()
    held_back: tuple[Key, ...] = ()  # allies who were asked for an ability, and gave none
    ruled: tuple[Pair, str] | None = None  # the coins lost under a house rule, and that rule's title

    @property
    def points(self) -> Pair:
        one, two = (
            (self.tosses[s] or 0) + sum(u.points or 0 for u in self.uses if u.side == s) for s in SIDES
        )
        return one, two

    @property
    def lost(self) -> Pair:
        return self.ruled[0] if self.ruled else coins_lost(self.points)[0]

    def under(self, lineup: Lineup) -> Exchange:
        """A copy that saves the house rules' answer, so that it outlasts a change of rule."""
        if not lineup.settings.house_rules:
            return self
        lost, by = coins_lost(self.points, in_force(lineup.settings, "exchange"), lineup.opener)
        return copy_with(self, ruled=(lost, by) if by else None)

    def in_words(self, lineup: Lineup) -> str:
        losses = [
            f"{each.name} loses {'a coin' if lost == 1 else f'{lost} coins'}"
            for each, lost in zip(lineup.leads, self.lost, strict=True)
            if lost
        ]
        result = f"so {' and '.join(losses)}" if losses else "a draw"
        rule = f" by the house rule “{self.ruled[1]}”" if self.ruled else ""
        return f"{self.points[0]} : {self.points[1]}, {result}{rule}."
