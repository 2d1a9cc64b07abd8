"""One pairing of a scored contest, and what an exchange in it scores."""

from __future__ import annotations

from dataclasses import dataclass

from ..aftermath.aims import score_of
from ..contest.frame import Side, other
from ..contest.state import put
from ..contest.throw import Throw
from ..editions.settings import Settings, outcome_of
from ..outcome import Outcome
from ..roll.simple import Pair
from ..sheet.character import Key
from ..values import replace

TRACK = 5

PLAIN = ("normal", "normal")
Sides = tuple[tuple[Key, ...], tuple[Key, ...]]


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


def _degree(lead: int) -> int:
    return min(4, max(0, (lead - 1) // 2))


def scored_outcome(points: Pair, settings: Settings) -> Outcome | None:
    if max(points) < TRACK:
        return None
    lead = points[0] - points[1]
    return outcome_of(lead, _degree(abs(lead)), settings)


@dataclass(frozen=True)
class Pairing:
    throw: Throw
    points: Pair = (0, 0)
    stances: tuple[str, str] = PLAIN
    exchange: int = 1
    last: Throw | None = None
    waiting: Sides = ((), ())  # those who have joined it, and roll in their turn
    blow: int = 0  # the points last scored, which are all that a failed parting shot can give back
    yielded: Side | None = None

    @property
    def sides(self) -> Sides:
        one, two = self.throw.keys
        return (one, *self.waiting[0]), (two, *self.waiting[1])

    @property
    def keys(self) -> tuple[Key, ...]:
        one, two = self.throw.pair
        return (one.key, two.key, *self.waiting[0], *self.waiting[1])

    @property
    def outcome(self) -> Outcome | None:
        settings, side = self.throw.settings, self.yielded
        if side is None:
            return scored_outcome(self.points, settings)
        gap = self.points[other(side)] - self.points[side]
        degree = _degree(gap) if settings.features.giving_up else 0
        return outcome_of(1 if side else -1, degree, settings)

    @property
    def loser(self) -> Side:
        """The side that is behind, or has left."""
        return self.yielded if self.yielded is not None else 1 if self.points[0] > self.points[1] else 0

    @property
    def gap(self) -> int:
        return abs(self.points[0] - self.points[1])

    @property
    def is_plain(self) -> bool:
        """Whether its exchanges, from the next, will be all alike but for who acts."""
        fleeting = any(each.part("situation") for each in self.throw.pair)
        return self.throw.untouched and self.stances == PLAIN and not (any(self.waiting) or fleeting)

    def later(self, points: Pair, exchanges: int) -> Pairing:
        """A plain pairing after so many more exchanges have brought it to this score."""
        throw = replace(self.throw, instigator="second" if self.throw.acting != exchanges % 2 else "first")
        return replace(self, throw=throw, points=points, exchange=self.exchange + exchanges)

    def scoring(self, side: Side, points: int) -> Pairing:
        return replace(self, points=put(self.points, side, max(0, self.points[side] + points)), blow=points)
