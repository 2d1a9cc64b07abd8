"""The scored contest: pairings trade simple contests until one of a pair has five points against them."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from .contest import Contest, Json, Line, Lineup, Move, Offer, Played, put
from .frame import SIDES, Contestant, Sheets, Side, other
from .group import VICTORY_SCORES
from .outcome import Outcome
from .settings import Settings
from .simple import Pair
from .throw import Throw

TRACK = 5
CROWDING = 3
_PLAIN = ("normal", "normal")


def points_scored(outcome: Outcome, settings: Settings, stances: tuple[str, str] = _PLAIN) -> Pair:
    """What each side scores against the other in one exchange."""
    if not outcome.rank:
        return 0, 0
    side = int(outcome.is_defeat)
    winner, loser = stances[side], stances[1 - side]
    points = outcome.degree + 1 if settings.counted else VICTORY_SCORES[outcome.degree]
    points += 2 if loser == "risky" else winner == "risky"
    holding_back, guarding = (1, 2) if settings.counted else (2, 1)
    points -= holding_back * (winner == "defensive") + guarding * (loser == "defensive")
    return put((0, 0), side, max(0, points))


def scored_outcome(points: Pair, settings: Settings) -> Outcome | None:
    if max(points) < TRACK:
        return None
    lead = points[0] - points[1]
    return Outcome.of(lead, min(4, (abs(lead) - 1) // 2), counted=settings.counted)


@dataclass(frozen=True)
class Pairing:
    throw: Throw
    points: Pair = (0, 0)
    stances: tuple[str, str] = _PLAIN
    exchange: int = 1
    last: Throw | None = None

    @property
    def outcome(self) -> Outcome | None:
        return scored_outcome(self.points, self.throw.settings)


@dataclass(frozen=True)
class ScoredContest(Contest):
    kind = "scored"
    title = "Scored contest"
    many = True

    pairings: tuple[Pairing, ...] = ()
    decided: tuple[int, ...] = ()  # pairings, in the order that they ended

    @classmethod
    def begin(cls, lineup: Lineup) -> Self:
        contest = cls(lineup)
        for pair in zip(lineup.side(0), lineup.side(1), strict=False):
            contest = contest._paired(pair, lineup.opener)
        return contest

    def _paired(self, pair: tuple[Contestant, Contestant], acting: Side) -> Self:
        limit = 0 if self.lineup.settings.hero_point_limit == 0 else 1
        throw = Throw(
            replace(self.lineup.settings, hero_point_limit=limit), pair, "second" if acting else "first"
        )
        return replace(self, pairings=(*self.pairings, Pairing(throw)))._crowded()

    def _crowding(self, name: str) -> int:
        """What it costs a contestant to face more than one opponent."""
        opponents = sum(name in each.throw.names for each in self.live.values())
        return 0 if self.lineup.settings.counted else CROWDING * max(0, opponents - 1)

    def _crowded(self) -> Self:
        """Rate each throw not yet begun by the opponents that its two contestants now face."""

        def rated(name: str) -> Contestant:
            each = self.lineup.named(name)
            return replace(each, rating=max(min(1, each.rating), each.rating - self._crowding(name)))

        pairings = list(self.pairings)
        for index, each in self.live.items():
            if each.throw.untouched:
                one, two = each.throw.names
                pairings[index] = replace(each, throw=replace(each.throw, pair=(rated(one), rated(two))))
        return replace(self, pairings=tuple(pairings))

    @property
    def out(self) -> set[str]:
        return {name for name, outcome in self._results if Outcome(outcome).is_defeat}

    @property
    def live(self) -> dict[int, Pairing]:
        out = self.out
        return {index: each for index, each in enumerate(self.pairings) if out.isdisjoint(each.throw.names)}

    def standing(self, side: Side) -> list[Contestant]:
        return [each for each in self.lineup.side(side) if each.name not in self.out]

    def offers(self, sheets: Sheets) -> Iterator[Offer]:
        live = self.live
        for index, pairing in live.items():
            yield from pairing.throw.offers(sheets, index)
            # Stances are fixed by the first die, so that nobody picks one having seen it.
            for name in pairing.throw.names if pairing.throw.untouched else ():
                for stance in ("normal", "risky", "defensive"):
                    yield Offer(Move("stance", name, stance, index), stance.title(), optional=True)
        busy = {name for pairing in live.values() for name in pairing.throw.names}
        for side in SIDES:
            for free in (each for each in self.standing(side) if each.name not in busy):
                for opponent in self.standing(other(side)):
                    yield Offer(Move("engage", free.name, opponent.name), f"Take on {opponent.name}")

    def _play(self, move: Move, sheets: Sheets) -> Played[Self]:
        if move.verb == "engage":
            mover, opponent = self.lineup.named(move.by), self.lineup.named(move.choice)
            paired = self._paired(put((opponent, opponent), mover.side, mover), mover.side)
            return Played(paired, [Line(f"{move.by} takes on {move.choice}.")])
        pairing = self.pairings[move.pairing]
        if move.verb == "stance":
            stances = put(pairing.stances, self.lineup.named(move.by).side, move.choice)
            line = Line(f"{move.by} takes a {move.choice} stance.")
            return Played(self._with(move.pairing, replace(pairing, stances=stances)), [line])
        played = pairing.throw.play(move, sheets)
        throw, lines = played.state, list(played.lines)
        pairing = replace(pairing, throw=throw)
        if result := throw.settled:
            one, two = points_scored(result.outcome, throw.settings, pairing.stances)
            points = pairing.points[0] + one, pairing.points[1] + two
            turn = Throw(throw.settings, throw.pair, "second" if throw.instigator == "first" else "first")
            pairing = Pairing(turn, points, _PLAIN, pairing.exchange + 1, throw)
            lines.append(Line(f"{result.reason(throw.names)} The score is {points[0]} : {points[1]}."))
            if pairing.outcome:
                lines.append(Line(f"{throw.names[pairing.outcome.is_victory]} is out of the contest."))
        return Played(self._with(move.pairing, pairing), lines, played.sheets)

    def _with(self, index: int, pairing: Pairing) -> Self:
        pairings = (*self.pairings[:index], pairing, *self.pairings[index + 1 :])
        return replace(
            self, pairings=pairings, decided=(*self.decided, index) if pairing.outcome else self.decided
        )._crowded()

    def part(self, move: Move) -> object:
        if move.verb == "engage":
            return len(self.pairings)
        return [(p.exchange, p.throw.moment(move)) for p in self.pairings[move.pairing : move.pairing + 1]]

    @property
    def _results(self) -> list[tuple[str, str]]:
        ended = (
            (each.throw.names, each.outcome) for each in (self.pairings[index] for index in self.decided)
        )
        return [
            (names[side], outcome.for_side(side)) for names, outcome in ended if outcome for side in SIDES
        ]

    @property
    def verdicts(self) -> Sequence[tuple[str, str]]:
        return self._results

    def verdicts_of(self, outcome: Outcome) -> Sequence[tuple[str, str]]:
        # An override in mid-contest is for those still in it: the others have had their results.
        return [each for each in super().verdicts_of(outcome) if self.over or each[0] not in self.out]

    @property
    def engaged(self) -> Collection[str]:
        return {name for each in self.pairings for name in each.throw.names}

    @property
    def outcome(self) -> Outcome | None:
        return None if all(map(self.standing, SIDES)) else self.pairings[self.decided[-1]].outcome

    @property
    def why(self) -> str:
        if not self.outcome:
            return ""
        one, two = self.pairings[self.decided[-1]].points
        which = "The last pairing" if len(self.pairings) > 1 else "It"
        return f"{which} ended {one} : {two}, a difference of {abs(one - two)}."

    def shown(self, secrets: bool) -> Json:
        live = self.live
        pairings = [
            {
                "throw": each.throw.shown(secrets),
                "last": each.last and each.last.shown(secrets),
                "points": each.points,
                "stances": each.stances,
                "exchange": each.exchange,
                "live": index in live,
                "crowding": [self._crowding(name) for name in each.throw.names],
            }
            for index, each in enumerate(self.pairings)
        ]
        return {"track": TRACK, "pairings": pairings, "out": sorted(self.out)}
