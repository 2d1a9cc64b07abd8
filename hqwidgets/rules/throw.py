"""One simple contest as it is played: each side's die, then Hero Points in turn."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from .aims import Aim
from .character import Key
from .contest import ChronicleLine, Move, Offer, Played, dice_offers, put, thrown
from .frame import SIDES, Contestant, Sheets, Side, other
from .settings import Settings, label_of
from .simple import Instigator, SimpleContest, result_name
from .values import replace

_simple_contest = lru_cache(maxsize=256)(SimpleContest)  # a throw's result is asked for again and again


@dataclass(frozen=True)
class Throw:
    settings: Settings
    pair: tuple[Contestant, Contestant]
    instigator: Instigator
    faces: tuple[int | None, int | None] = (None, None)
    spent: tuple[int, int] = (0, 0)
    asked: Side | None = None
    other_passed: bool = False
    aim: Aim | None = None  # of the side that is acting

    @property
    def acting(self) -> Side:
        return 1 if self.instigator == "second" else 0

    @property
    def names(self) -> tuple[str, str]:
        return self.pair[0].name, self.pair[1].name

    @property
    def keys(self) -> tuple[Key, Key]:
        return self.pair[0].key, self.pair[1].key

    @property
    def result(self) -> SimpleContest | None:
        """The contest as it stands, once both dice are down."""
        return None if None in self.faces else self._with(self.spent)

    @property
    def settled(self) -> SimpleContest | None:
        """The contest once nobody has a Hero Point left to think about."""
        return self.result if self.asked is None else None

    @property
    def untouched(self) -> bool:
        return self.faces == (None, None)

    def afresh(self, instigator: Instigator | None = None) -> Throw:
        """The same two before any die is rolled."""
        return Throw(self.settings, self.pair, instigator or self.instigator)

    def depends_on(self, move: Move) -> object:
        # Two heroes roll at once, and neither's die makes the other's tap stale.
        return self.faces[self.keys.index(move.by)] if move.verb == "roll" and move.by in self.keys else self

    def _with(self, spent: tuple[int, int]) -> SimpleContest:
        one, two = self.pair
        rolls, bumps_down = (self.faces[0] or 0, self.faces[1] or 0), (one.bumps_down, two.bumps_down)
        return _simple_contest(
            (one.rating, two.rating), rolls, self.settings, self.instigator, spent, bumps_down
        )

    def _bumped(self, side: Side) -> SimpleContest:
        return self._with(put(self.spent, side, self.spent[side] + 1))

    def _asking(self, sheets: Sheets, *sides: Side) -> Throw:
        """Ask the first of these sides for whom a Hero Point is possible and would do something."""
        limit = self.settings.hero_point_limit
        able = (
            side
            for side in sides
            if self.pair[side].hero
            and sheets[self.keys[side]].points
            and (limit is None or self.spent[side] < limit)
            and self._bumped(side).results != self._with(self.spent).results
        )
        return replace(self, asked=next(able, None))

    def offers(self, sheets: Sheets, pairing: int = 0) -> Iterator[Offer]:
        if None in self.faces:
            yield from dice_offers("roll", [self.pair[s] for s in SIDES if self.faces[s] is None], pairing)
        elif self.asked is not None:
            hero, point = self.pair[self.asked], self.settings.point_name
            spend, label = Move("spend", hero.key, pairing=pairing), f"Spend a {point}"
            if sheets[hero.key].points:
                bumped = self._bumped(self.asked).outcome.for_side(self.asked)
                yield Offer(spend, label, f"make it a {label_of(bumped, self.settings)}")
            else:
                yield Offer(spend, label, blocked=f"{hero.name} has no {point} left.")
            yield Offer(Move("pass", hero.key, pairing=pairing), "Let it stand")

    def play(self, move: Move, sheets: Sheets) -> Played[Throw]:
        if self.asked is None:
            return self._roll(move, sheets)
        side = self.asked
        if move.verb == "pass":
            done = self.other_passed or self._with(self.spent).outcome.for_side(side).is_defeat
            after = replace(self, other_passed=True, asked=None)
            return Played(after if done else after._asking(sheets, other(side)))
        sheet = sheets[move.by].spending(1)
        after = replace(self, spent=put(self.spent, side, self.spent[side] + 1), other_passed=False)
        result = result_name(self._bumped(side).results[side], self.settings)
        line = ChronicleLine(f"{sheet.name} spends a {self.settings.point_name} and now has: {result}.")
        return Played(after._asking({**sheets, move.by: sheet}, other(side), side), [line], {move.by: sheet})

    def _roll(self, move: Move, sheets: Sheets) -> Played[Throw]:
        after = replace(self, faces=thrown(move, self.pair, self.faces))
        new = [side for side in SIDES if after.faces[side] != self.faces[side]]
        if result := after.result:
            behind: Side = 1 if result.outcome.is_victory else 0
            after = after._asking(sheets, behind, other(behind))
        return Played(
            after, [ChronicleLine("; ".join(f"{self.names[s]} rolls {after.faces[s]}" for s in new) + ".")]
        )
