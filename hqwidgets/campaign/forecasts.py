"""The odds of a contest at the table, and of a scene for each hero."""

from __future__ import annotations

from dataclasses import replace

from ..odds import Forecast, Odds, forecast
from ..odds.distribution import percent
from ..rules.errors import Refused
from ..rules.frame import Entry, Frame
from .bouts import begun, bout_sheets, without_departed
from .records import Bout
from .scenes import best_entry
from .state import State


def bout_forecast(state: State, bout: Bout) -> Forecast | None:
    try:
        bout = bout if bout.contest else begun(state, bout)
    except Refused:
        return None
    return forecast(bout.live, bout_sheets(state, bout), uses=bout.uses) if bout.live else None


def opening_label(state: State, entry: Entry) -> str:
    return (
        state.sheet(entry.who)[entry.ability].label
        if entry.ability and not entry.bare
        else str(entry.ability)
    )


def scene_forecasts(state: State, frame: Frame) -> list[tuple[Entry, Forecast]]:
    """Each hero alone against a scene's lead."""
    lead = [entry for entry in without_departed(state, frame).entries if entry.side][:1]
    entries = (best_entry(state, hero, frame) for hero in state.heroes)
    forecasts = (
        (each, bout_forecast(state, Bout(replace(frame, entries=(each, *lead))))) for each in entries
    )
    return [(entry, found) for entry, found in forecasts if found]


def unsorted_caveat(state: State, frame: Frame) -> str:
    """Whose sheets have no categories, which makes a scene's odds a poor guide."""
    everyone = [
        *state.heroes,
        *(entry.who for entry in without_departed(state, frame).entries if not entry.bare),
    ]
    sheets = map(state.sheet, dict.fromkeys(everyone))
    names = [x.name for x in sheets if x.abilities and not any(each.category for each in x.abilities)]
    return f"For truer odds, sort these sheets into categories: {', '.join(names)}." if names else ""


class SceneOdds(dict[str, Odds]):
    """Odds by hero, which print as a line each."""

    def __init__(self, state: State, frame: Frame) -> None:
        forecasts = scene_forecasts(state, frame)
        super().__init__({state.name(entry.who): found.odds for entry, found in forecasts})
        self._lines = []
        for entry, found in forecasts:
            ability = opening_label(state, entry) or f"no {frame.category} ability"
            self._lines.append(f"{state.name(entry.who)} ({ability}): wins {percent(found.odds.victory)}")
        self._lines.append(unsorted_caveat(state, frame))

    def __repr__(self) -> str:
        return "\n".join(self._lines).strip()
