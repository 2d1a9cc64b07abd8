"""One simple contest as it is played: each side's die, then Hero Points in turn."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..aftermath.aims import Aim
from ..copying import copy_with
from ..editions.settings import Settings, label_of
from ..outcome import Outcome
from ..registering import remembered
from ..roll.simple import Instigator, Ruling, SimpleContest, result_name
from ..sheet.character import Key
from .frame import SIDES, Contestant, Sheets, Side, other
from .state import ChronicleLine, Move, Offer, Played, dice_offers, put, thrown

_STEPS_APART = 6  # the most that bumps can move two results, from the worst gap to the best
_simple_contest = remembered(256)(SimpleContest)  # a throw's result is asked for again and again


@dataclass(frozen=True)
class Throw:
    settings: Settings
    pair: tuple[Contestant, Contestant]
    instigator: Instigator
    faces: tuple[int | None, int | None] = (None, None)
    spent: tuple[int, int] = (0, 0)
    asked: Side | None = None
    other_passed: bool = False
    aim: Aim | None = None  # what the acting side is attempting, such as an assist
    ruled: tuple[str, str] | None = None  # the outcome under house rules, and the deciding rule's title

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
        if None in self.faces:
            return None
        if not self.ruled:
            return self._with(self.spent)
        result = replace(self._with(self.spent))
        vars(result)["_ruling"] = Ruling(Outcome(self.ruled[0]), self.ruled[1])
        return result

    def with_ruling(self) -> Throw:
        """A copy that saves the house rules' outcome for these dice, so it outlasts a change of rule."""
        if not self.settings.house_rules or None in self.faces:
            return self
        outcome, by, *_ = self._with(self.spent)._ruling
        return copy_with(self, ruled=(str(outcome), by))

    @property
    def settled(self) -> SimpleContest | None:
        """The result, or None while a die is due or a hero may still spend a Hero Point."""
        return self.result if self.asked is None else None

    @property
    def untouched(self) -> bool:
        return self.faces == (None, None)

    def afresh(self, instigator: Instigator | None = None) -> Throw:
        """A new throw between the same two contestants."""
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

    def _bumped(self, side: Side, points: int = 1) -> SimpleContest:
        return self._with(put(self.spent, side, self.spent[side] + points))

    def _asking(self, sheets: Sheets, *sides: Side) -> Throw:
        """Ask the first of these sides for whom a Hero Point is possible and would do something."""
        able = (x for x in sides if self.pair[x].hero and self._gains(x, sheets[self.keys[x]].points))
        return copy_with(self, asked=next(able, None))

    def _gains(self, side: Side, points: int) -> bool:
        limit, now = self.settings.hero_point_limit, self._with(self.spent)
        most = min(points, _STEPS_APART if limit is None else limit - self.spent[side])
        if most < 1 or self._bumped(side).results == now.results:
            return False
        # Under a house rule, a better result may still give the same outcome.
        changes = (self._bumped(side, more).outcome != now.outcome for more in range(1, most + 1))
        return not self.settings.house_rules or any(changes)

    def offers(self, sheets: Sheets, pairing: int = 0) -> Iterator[Offer]:
        if None in self.faces:
            yield from dice_offers("roll", [self.pair[s] for s in SIDES if self.faces[s] is None], pairing)
        elif self.asked is not None:
            hero, point = self.pair[self.asked], self.settings.point_name
            spend, label = Move("spend", hero.key, pairing=pairing), f"Spend a {point}"
            if sheets[hero.key].points:
                now, bumped = (self._bumped(self.asked, x).outcome.for_side(self.asked) for x in (0, 1))
                note = f"{'keep' if bumped == now else 'make'} it a {label_of(bumped, self.settings)}"
                yield Offer(spend, label, note)
            else:
                yield Offer(spend, label, blocked=f"{hero.name} has no {point} left.")
            yield Offer(Move("pass", hero.key, pairing=pairing), "Let it stand")

    def play(self, move: Move, sheets: Sheets) -> Played[Throw]:
        if self.asked is None:
            return self._roll(move, sheets)
        side = self.asked
        if move.verb == "pass":
            done = self.other_passed or self._with(self.spent).outcome.for_side(side).is_defeat
            after = copy_with(self, other_passed=True, asked=None)
            return Played(after if done else after._asking(sheets, other(side)))
        sheet = sheets[move.by].spending(1)
        spent = put(self.spent, side, self.spent[side] + 1)
        after = copy_with(self, spent=spent, other_passed=False).with_ruling()
        result = result_name(self._bumped(side).results[side], self.settings)
        line = ChronicleLine(f"{sheet.name} spends a {self.settings.point_name} and now has: {result}.")
        return Played(after._asking({**sheets, move.by: sheet}, other(side), side), [line], {move.by: sheet})

    def _roll(self, move: Move, sheets: Sheets) -> Played[Throw]:
        after = copy_with(self, faces=thrown(move, self.pair, self.faces)).with_ruling()
        new = [side for side in SIDES if after.faces[side] != self.faces[side]]
        if result := after.result:
            behind: Side = 1 if result.outcome.is_victory else 0
            after = after._asking(sheets, behind, other(behind))
        return Played(
            after, [ChronicleLine("; ".join(f"{self.names[s]} rolls {after.faces[s]}" for s in new) + ".")]
        )
