"""A long contest with its names and history left out. Play, odds and rehearsals all move on by its `next`."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Protocol, Self

from ..editions.settings import Settings
from ..outcome import Outcome
from ..roll.simple import Pair, SimpleContest
from .frame import Side


class Position(Hashable, Protocol):
    """It is a small tuple, so that it is quick to make and can be a key."""

    @property
    def acting(self) -> Side:
        """The side that starts the next roll."""

    @property
    def facing(self) -> Pair:
        """Who rolls next, by their places in their sides."""

    @property
    def stage(self) -> tuple[int, ...]:
        """All of it but who acts. Where the score never goes back, later stages sort after earlier ones."""

    def next(self, roll: SimpleContest, /) -> Self:
        """The position after an ordinary roll."""

    def outcome(self, settings: Settings, /) -> Outcome | None:
        """The first side's, or None while play goes on."""
