"""A long contest's score and turn, with no names or history. Play, odds and rehearsals share its `next`."""

from collections.abc import Hashable
from typing import Protocol, Self

from ..editions.settings import Settings
from ..outcome import Outcome
from ..roll.simple import Pair, SimpleContest
from .frame import Side


class Position(Hashable, Protocol):
    """A position is a small tuple, so that it is quick to make and can be a dictionary key."""

    @property
    def acting(self) -> Side:
        """The side that starts the next roll."""

    @property
    def facing(self) -> Pair:
        """Who rolls next, by their places in their sides."""

    @property
    def stage(self) -> tuple[int, ...]:
        """The score without whose turn it is. If scores never go back, later stages sort higher."""

    def next(self, roll: SimpleContest, /) -> Self:
        """The position after an ordinary roll."""

    def outcome(self, settings: Settings, /) -> Outcome | None:
        """The first side's outcome, or None while play goes on."""
