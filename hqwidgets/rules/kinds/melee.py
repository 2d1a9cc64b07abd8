"""A scored contest as a position: each pairing's score, who is in it, and who is out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..aftermath.aims import score_of
from ..contest.frame import SIDES, Side, other
from ..contest.state import put
from ..editions.settings import Settings, outcome_of
from ..outcome import Outcome
from ..roll.simple import Pair, SimpleContest
from ..sheet.character import Key

TRACK = 5
PLAIN = ("normal", "normal")
Sides = tuple[tuple[Key, ...], tuple[Key, ...]]  # the first of each rolls next


def points_scored(outcome: Outcome, settings: Settings, stances: tuple[str, str] = PLAIN) -> Pair:
    """What each side scores against the other in one exchange."""
    if not outcome.rank:
        return 0, 0
    side = int(outcome.is_defeat)
    winner, loser = stances[side], stances[1 - side]
    points = score_of(outcome, settings)
    points += 2 if loser == "risky" else winner == "risky"
    holding_back, guarding = settings.features.defence
    points -= holding_back * (winner == "defensive") + guarding * (loser == "defensive")
    return put((0, 0), side, max(0, points))


class Score(NamedTuple):
    """One pairing's score and turn."""

    points: Pair = (0, 0)
    acting: Side = 0
    yielded: Side | None = None

    @property
    def facing(self) -> Pair:
        return 0, 0

    @property
    def stage(self) -> tuple[int, ...]:
        return self.points

    def next(self, roll: SimpleContest, stances: tuple[str, str] = PLAIN) -> Score:
        one, two = points_scored(roll.outcome, roll.settings, stances)
        return Score((self.points[0] + one, self.points[1] + two), other(self.acting))

    @property
    def is_over(self) -> bool:
        return self.yielded is not None or max(self.points) >= TRACK

    @property
    def loser(self) -> Side:
        """The side that is behind, or has left."""
        return self.yielded if self.yielded is not None else 1 if self.points[0] > self.points[1] else 0

    @property
    def gap(self) -> int:
        """How far the loser is behind."""
        return self.points[other(self.loser)] - self.points[self.loser]

    def outcome(self, settings: Settings) -> Outcome | None:
        if not self.is_over:
            return None
        got_away = self.yielded is not None and not settings.features.giving_up
        degree = 0 if got_away else min(4, max(0, (self.gap - 1) // 2))
        return outcome_of(1 if self.loser else -1, degree, settings)


def in_turn(sides: Sides) -> Sides:
    """The sides with the next ally moved up, since allies in a pairing take turns to roll."""
    one, two = sides
    return (*one[1:], one[0]), (*two[1:], two[0])


def crowded(rating: int, opponents: int, settings: Settings) -> int:
    """A total less the penalty for facing several opponents, which never takes it below 1."""
    return max(min(1, rating), rating - settings.features.crowding * (opponents - 1))


class Melee(NamedTuple):
    """Every pairing. `sides` and `scores` go together, and `decided` and `live` are indexes into them."""

    standing: Sides  # the contestants who are not out
    sides: tuple[Sides, ...] = ()
    scores: tuple[Score, ...] = ()
    decided: tuple[int, ...] = ()  # the finished pairings, in the order that they ended
    live: tuple[int, ...] = ()

    @staticmethod
    def of(everyone: Sides, sides: Sequence[Sides], scores: Sequence[Score], decided: Sequence[int]) -> Melee:
        melee = Melee(everyone, tuple(sides), tuple(scores), (), tuple(range(len(sides))))
        for index in decided:
            melee = melee.ending(index, melee.scores)
        return melee

    def ending(self, index: int, scores: tuple[Score, ...]) -> Melee:
        """The position once pairing `index` has ended. Its losers' other pairings stop too."""
        loser, sides = scores[index].loser, self.sides
        fallen = set(sides[index][loser])
        left = tuple([who for who in self.standing[loser] if who not in fallen])
        live = tuple([each for each in self.live if fallen.isdisjoint(sides[each][loser])])
        return Melee(put(self.standing, loser, left), sides, scores, (*self.decided, index), live)

    def next(self, index: int, score: Score) -> Melee:
        """The position once an exchange has brought a pairing to this score."""
        scores = (*self.scores[:index], score, *self.scores[index + 1 :])
        if score.is_over:
            return self.ending(index, scores)
        sides = (*self.sides[:index], in_turn(self.sides[index]), *self.sides[index + 1 :])
        return Melee(self.standing, sides, scores, self.decided, self.live)

    def opponents(self) -> dict[Key, int]:
        """How many live pairings each contestant is in. Anyone who is in none is left out."""
        counts: dict[Key, int] = {}
        for index in self.live:
            one, two = self.sides[index]
            for who in one + two:
                counts[who] = counts.get(who, 0) + 1
        return counts

    def free(self) -> list[tuple[Key, Side]]:
        """The contestants still standing who have no opponent."""
        busy = self.opponents()
        return [(who, side) for side in SIDES for who in self.standing[side] if who not in busy]

    def pairing_of(self, who: Key, side: Side) -> int | None:
        """A contestant's live pairing. If they have several, the one most scored against."""
        own = (index for index in self.live if who in self.sides[index][side])
        return max(own, key=lambda index: self.scores[index].points[other(side)], default=None)

    def least_faced(self, side: Side) -> Key:
        """The first of a side's contestants with the fewest opponents."""
        faced = [who for x in self.live for who in self.sides[x][side] * len(self.sides[x][other(side)])]
        return min(self.standing[side], key=faced.count)

    def engaging(self, who: Key, side: Side, opponent: Key, settings: Settings) -> tuple[Melee, int]:
        """The position once someone has taken on an opponent, and the index of their pairing."""
        index = self.pairing_of(opponent, other(side)) if settings.features.shared_pairings else None
        if index is None:
            pair, index = put(((opponent,), (opponent,)), side, (who,)), len(self.sides)
            scores = (*self.scores, Score((0, 0), side))
            return Melee(self.standing, (*self.sides, pair), scores, self.decided, (*self.live, index)), index
        joined = put(self.sides[index], side, (*self.sides[index][side], who))
        return self._replace(sides=(*self.sides[:index], joined, *self.sides[index + 1 :])), index

    def deciding(self, ratings: Mapping[Key, int], settings: Settings) -> int | None:
        """The pairing that sets the outcome once a side is out: the last, or the one its strongest lost."""
        if all(self.standing) or not self.decided:
            return None
        if not settings.features.strongest_decides:
            return self.decided[-1]
        side, scores = self.scores[self.decided[-1]].loser, self.scores
        falls = [
            (ratings[who], x) for x in self.decided if scores[x].loser == side for who in self.sides[x][side]
        ]
        top = [index for rating, index in falls if rating == max(falls)[0]]
        return sorted(top, key=lambda index: scores[index].gap)[-2:][0]
