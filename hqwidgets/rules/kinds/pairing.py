"""One pairing of a scored contest as it is played: its score, and the dice on the table."""

from __future__ import annotations

from dataclasses import dataclass

from ..contest.frame import Side
from ..contest.state import put
from ..contest.throw import Throw
from ..copying import copy_with
from ..outcome import Outcome
from ..roll.simple import Pair
from ..sheet.character import Key
from .melee import PLAIN, Score, Sides


@dataclass(frozen=True)
class Pairing:
    throw: Throw
    points: Pair = (0, 0)
    stances: tuple[str, str] = PLAIN
    exchange: int = 1
    last: Throw | None = None
    waiting: Sides = ((), ())  # allies who have joined the pairing, and wait their turn to roll
    blow: int = 0  # the points last scored, which are all that a failed parting shot can give back
    yielded: Side | None = None

    @property
    def score(self) -> Score:
        return Score(self.points, self.throw.acting, self.yielded)

    @property
    def sides(self) -> Sides:
        one, two = self.throw.keys
        return (one, *self.waiting[0]), (two, *self.waiting[1])

    @property
    def keys(self) -> tuple[Key, ...]:
        return (*self.throw.keys, *self.waiting[0], *self.waiting[1])

    @property
    def outcome(self) -> Outcome | None:
        return self.score.outcome(self.throw.settings)

    @property
    def loser(self) -> Side:
        return self.score.loser

    def scoring(self, side: Side, points: int) -> Pairing:
        return copy_with(self, points=put(self.points, side, max(0, self.points[side] + points)), blow=points)
