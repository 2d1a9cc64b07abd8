"""One simple contest as it is played: each side's die, then Hero Points in turn."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from .contest import Json, Line, Move, Offer, Played, dice_offers, put, thrown
from .frame import SIDES, Contestant, Sheets, Side, other
from .settings import TIE_RULES, Settings
from .simple import Instigator, SimpleContest, result_name


@dataclass(frozen=True)
class Throw:
    settings: Settings
    pair: tuple[Contestant, Contestant]
    instigator: Instigator
    faces: tuple[int | None, int | None] = (None, None)
    spent: tuple[int, int] = (0, 0)
    asked: Side | None = None
    other_passed: bool = False

    @property
    def names(self) -> tuple[str, str]:
        return self.pair[0].name, self.pair[1].name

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

    def moment(self, move: Move) -> object:
        """What a move depends on. Two heroes roll at once, and neither's die makes the other's tap stale."""
        return (
            self.faces[self.names.index(move.by)] if move.verb == "roll" and move.by in self.names else self
        )

    def _with(self, spent: tuple[int, int]) -> SimpleContest:
        one, two = self.pair
        rolls, bumps_down = (self.faces[0] or 0, self.faces[1] or 0), (one.bumps_down, two.bumps_down)
        return SimpleContest(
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
            and sheets[self.names[side]].points
            and (limit is None or self.spent[side] < limit)
            and self._bumped(side).results != self._with(self.spent).results
        )
        return replace(self, asked=next(able, None))

    def offers(self, sheets: Sheets, pairing: int = 0) -> Iterator[Offer]:
        if None in self.faces:
            yield from dice_offers("roll", [self.pair[s] for s in SIDES if self.faces[s] is None], pairing)
        elif self.asked is not None:
            name, point = self.names[self.asked], self.settings.point_name
            yield Offer(
                Move("spend", name, pairing=pairing),
                f"Spend a {point}",
                note=f"make it a {self._bumped(self.asked).outcome.for_side(self.asked).label}",
                blocked="" if sheets[name].points else f"{name} has no {point} left.",
            )
            yield Offer(Move("pass", name, pairing=pairing), "Let it stand")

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
        line = Line(f"{move.by} spends a {self.settings.point_name} and now has: {result}.")
        return Played(after._asking({**sheets, move.by: sheet}, other(side), side), [line], [sheet])

    def _roll(self, move: Move, sheets: Sheets) -> Played[Throw]:
        after = replace(self, faces=thrown(move, self.pair, self.faces))
        new = [side for side in SIDES if after.faces[side] != self.faces[side]]
        if result := after.result:
            behind: Side = 1 if result.outcome.is_victory else 0
            after = after._asking(sheets, behind, other(behind))
        return Played(after, [Line("; ".join(f"{self.names[s]} rolls {after.faces[s]}" for s in new) + ".")])

    def shown(self, secrets: bool) -> Json:
        shown: Json = {"names": self.names, "instigator": self.instigator, "faces": self.faces}
        if not (result := self.result):
            return shown
        otherwise = (
            f"It would be a {result.under(ties).label} under “{words}”."
            for ties, words in TIE_RULES.items()
            if result.under(ties) != result.outcome
        )
        return shown | {
            "results": [self._stages(result, side, secrets or self.pair[side].hero) for side in SIDES],
            "outcome": {"label": result.outcome.label, "rank": result.outcome.rank},
            "why": result.reason(self.names),
            "otherwise": " ".join(otherwise),
            "tied": result.results[0] == result.results[1],
        }

    def _stages(self, result: SimpleContest, side: Side, known: bool) -> list[Json]:
        """Each result that a side's die went through. A hidden side's bumps would tell its masteries."""
        stages: list[Json] = []
        for cause, results in result.stages.items() if known else [("rolled", result.results)]:
            name = result_name(results[side], self.settings)
            if not stages or stages[-1]["result"] != name:
                stages.append(
                    {"cause": self.settings.point_name if cause == "point" else cause, "result": name}
                )
        return stages
