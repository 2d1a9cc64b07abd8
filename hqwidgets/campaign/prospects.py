"""The odds of a contest at the table, and of a scene for each hero."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ..rules.errors import Refused
from ..rules.frame import Entry, Frame, best_of, fitting
from ..rules.kinds import kind_of
from .bouts import bout_sheets, current, frame_sheets, lineup_of
from .records import Bout
from .state import State

if TYPE_CHECKING:
    from ..odds import Forecast


def frame_forecast(state: State, frame: Frame) -> Forecast | None:
    from ..odds import forecast  # most seats never ask for odds, so they do not load them

    kind = kind_of(frame.kind)
    try:
        lineup = lineup_of(state, frame)
        kind.check(lineup)
    except Refused:
        return None
    return forecast(kind.begin(lineup), frame_sheets(state, current(state, frame)))


def bout_forecast(state: State, bout: Bout) -> Forecast | None:
    from ..odds import forecast

    if not bout.contest:
        return frame_forecast(state, bout.frame)
    return forecast(bout.live, bout_sheets(state, bout), uses=bout.uses) if bout.live else None


def scene_forecasts(state: State, frame: Frame) -> list[tuple[Entry, Forecast]]:
    """Each hero alone against a scene's lead, on their best ability in its category or with none."""
    lead = [entry for entry in current(state, frame).entries if entry.side][:1]
    forecasts = []
    for hero in state.heroes.values():
        best = best_of(fitting(hero, frame.category), state.settings)
        entry = Entry(hero.name, 0, best.label if best else "", appropriate=best is not None)
        if found := frame_forecast(state, replace(frame, entries=(entry, *lead))):
            forecasts.append((entry, found))
    return forecasts
