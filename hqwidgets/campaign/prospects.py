"""The odds of a contest at the table, and of a scene for each hero."""

from __future__ import annotations

from dataclasses import replace

from ..odds import Forecast, Odds, forecast
from ..odds.distribution import percent
from ..rules.character import Character
from ..rules.errors import Refused
from ..rules.frame import Entry, Frame, best_of, fitting
from ..rules.kinds import kind_of
from .bouts import bout_sheets, current, frame_sheets, lineup_of
from .records import Bout
from .state import State


def frame_forecast(state: State, frame: Frame) -> Forecast | None:
    kind = kind_of(frame.kind)
    try:
        lineup = lineup_of(state, frame)
        kind.check(lineup)
    except Refused:
        return None
    return forecast(kind.begin(lineup), frame_sheets(state, current(state, frame)))


def bout_forecast(state: State, bout: Bout) -> Forecast | None:
    if not bout.contest:
        return frame_forecast(state, bout.frame)
    return forecast(bout.live, bout_sheets(state, bout), uses=bout.uses) if bout.live else None


def best_entry(state: State, hero: Character, frame: Frame) -> Entry:
    """A hero on their best ability in a frame's category, or with none."""
    best = best_of(fitting(hero, frame.category), state.settings)
    return Entry(hero.name, 0, best.label if best else "", appropriate=best is not None)


def scene_forecasts(state: State, frame: Frame) -> list[tuple[Entry, Forecast]]:
    """Each hero alone against a scene's lead."""
    lead = [entry for entry in current(state, frame).entries if entry.side][:1]
    entries = (best_entry(state, hero, frame) for hero in state.heroes.values())
    forecasts = ((entry, frame_forecast(state, replace(frame, entries=(entry, *lead)))) for entry in entries)
    return [(entry, found) for entry, found in forecasts if found]


def unsorted_caveat(state: State, frame: Frame) -> str:
    """Whose sheets have no categories, which makes a scene's odds a poor guide."""
    named = [entry.name for entry in current(state, frame).entries if entry.resistance is None]
    sheets = {sheet.name: sheet for sheet in (*state.heroes.values(), *map(state.sheet, named))}
    names = [name for name, x in sheets.items() if x.abilities and not any(a.category for a in x.abilities)]
    return f"For truer odds, sort these sheets into categories: {', '.join(names)}." if names else ""


class SceneOdds(dict[str, Odds]):
    """Odds by hero, which print as a line each."""

    def __init__(self, state: State, frame: Frame) -> None:
        forecasts = scene_forecasts(state, frame)
        super().__init__({entry.name: found.odds for entry, found in forecasts})
        none = f"no {frame.category} ability"
        self._lines = [
            f"{entry.name} ({entry.ability or none}): wins {percent(found.odds.victory)}"
            for entry, found in forecasts
        ] + [unsorted_caveat(state, frame)]

    def __repr__(self) -> str:
        return "\n".join(self._lines).strip()
