"""The scored contest: pairings trade simple contests until one of a pair has five points against them."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from .character import Key
from .contest import ChronicleLine, ContestState, Lineup, Move, Offer, Played, Verdict, put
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
class ScoredContest(ContestState):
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

    def crowding(self, who: Key) -> int:
        """What it costs a contestant to face more than one opponent."""
        opponents = sum(who in each.throw.keys for each in self.live.values())
        return 0 if self.lineup.settings.counted else CROWDING * max(0, opponents - 1)

    def _crowded(self) -> Self:
        """Rate each throw not yet begun by the opponents that its two contestants now face."""

        def rated(who: Key) -> Contestant:
            each = self.lineup[who]
            return replace(each, rating=max(min(1, each.rating), each.rating - self.crowding(who)))

        pairings = list(self.pairings)
        for index, each in self.live.items():
            if each.throw.untouched:
                one, two = each.throw.keys
                pairings[index] = replace(each, throw=replace(each.throw, pair=(rated(one), rated(two))))
        return replace(self, pairings=tuple(pairings))

    @property
    def out(self) -> set[Key]:
        return {who for who, outcome in self.verdicts if Outcome(outcome).is_defeat}

    @property
    def live(self) -> dict[int, Pairing]:
        out = self.out
        return {index: each for index, each in enumerate(self.pairings) if out.isdisjoint(each.throw.keys)}

    def standing(self, side: Side) -> list[Contestant]:
        return [each for each in self.lineup.side(side) if each.key not in self.out]

    @property
    def free(self) -> list[Contestant]:
        """Those still standing who have no opponent."""
        busy = {who for pairing in self.live.values() for who in pairing.throw.keys}
        return [each for side in SIDES for each in self.standing(side) if each.key not in busy]

    def _offers(self, sheets: Sheets) -> Iterator[Offer]:
        for index, pairing in self.live.items():
            yield from pairing.throw.offers(sheets, index)
            # Stances are fixed by the first die, so that nobody picks one having seen it.
            for who in pairing.throw.keys if pairing.throw.untouched else ():
                for stance in ("normal", "risky", "defensive"):
                    yield Offer(Move("stance", who, stance, index), stance.title(), optional=True)
        for free in self.free:
            for opponent in self.standing(other(free.side)):
                yield Offer(Move("engage", free.key, opponent.key), f"Take on {opponent.name}")

    def _play(self, move: Move, sheets: Sheets) -> Played[Self]:
        if move.verb == "engage":
            mover, opponent = self.lineup[move.by], self.lineup[move.choice]
            paired = self._paired(put((opponent, opponent), mover.side, mover), mover.side)
            return Played(paired, [ChronicleLine(f"{mover.name} takes on {opponent.name}.")])
        pairing = self.pairings[move.pairing]
        if move.verb == "stance":
            mover = self.lineup[move.by]
            stances = put(pairing.stances, mover.side, str(move.choice))
            line = ChronicleLine(f"{mover.name} takes a {move.choice} stance.")
            return Played(self._with(move.pairing, replace(pairing, stances=stances)), [line])
        played = pairing.throw.play(move, sheets)
        throw, lines = played.state, list(played.lines)
        pairing = replace(pairing, throw=throw)
        if result := throw.settled:
            one, two = points_scored(result.outcome, throw.settings, pairing.stances)
            points = pairing.points[0] + one, pairing.points[1] + two
            turn = throw.afresh("second" if throw.instigator == "first" else "first")
            pairing = Pairing(turn, points, _PLAIN, pairing.exchange + 1, throw)
            lines.append(
                ChronicleLine(f"{result.reason(throw.names)} The score is {points[0]} : {points[1]}.")
            )
            if pairing.outcome:
                lines.append(
                    ChronicleLine(f"{throw.names[pairing.outcome.is_victory]} is out of the contest.")
                )
        return Played(self._with(move.pairing, pairing), lines, played.sheets)

    def _with(self, index: int, pairing: Pairing) -> Self:
        pairings = (*self.pairings[:index], pairing, *self.pairings[index + 1 :])
        return replace(
            self, pairings=pairings, decided=(*self.decided, index) if pairing.outcome else self.decided
        )._crowded()

    def depends_on(self, move: Move) -> object:
        if move.verb == "engage":
            return len(self.pairings)
        return [
            (p.exchange, p.throw.depends_on(move)) for p in self.pairings[move.pairing : move.pairing + 1]
        ]

    @property
    def verdicts(self) -> Sequence[Verdict]:
        ended = ((self.pairings[index].throw.keys, self.pairings[index].outcome) for index in self.decided)
        return [(keys[side], outcome.for_side(side)) for keys, outcome in ended if outcome for side in SIDES]

    @property
    def firm_verdicts(self) -> Sequence[Verdict]:
        # The pairing that ended the contest gave its outcome, so an override replaces that pair of verdicts.
        return self.verdicts[:-2] if self.over else self.verdicts

    def verdicts_of(self, outcome: Outcome) -> Sequence[Verdict]:
        out = {who for who, earned in self.firm_verdicts if Outcome(earned).is_defeat}
        return [each for each in super().verdicts_of(outcome) if each[0] not in out]

    def opponent(self, who: Key, outcome: Outcome) -> Contestant:
        side = self.lineup[who].side
        own = [each for each in self.pairings if who in each.throw.keys]
        fitting = [each for each in own if each.outcome == outcome.for_side(side)] or own
        return fitting[-1].throw.pair[other(side)] if fitting else super().opponent(who, outcome)

    @property
    def engaged(self) -> Collection[Key]:
        return {who for each in self.pairings for who in each.throw.keys}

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
