"""Which handouts a seat has."""

from __future__ import annotations

from .records import Handout
from .state import State


def visible_handouts(state: State) -> dict[int, Handout]:
    """The Narrator's as they were prepared, and another seat's as they were shown."""
    handouts, seat = state.all(Handout), state.seat
    if seat.is_narrator:
        return handouts
    shown = (each for each in handouts.items() if each[1].everyone or seat.member in each[1].given)
    return dict(sorted(shown, key=lambda each: each[1].order))
