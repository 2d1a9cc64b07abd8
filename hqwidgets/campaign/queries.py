"""What a page asks for only when it needs it. Like views, answers hold only what the seat may see."""

from __future__ import annotations

import base64
import re

from ..odds.distribution import odds_view
from ..rules.contest import Json
from . import exports
from .prospects import bout_forecast, scene_forecasts, unsorted_caveat
from .records import Bout, Portrait, Scene
from .registry import Key, Name, query
from .state import State
from .views.bout import frame_view
from .views.table import chronicle_view


@query("player")
def chronicle(state: State, last: Key) -> list[Json]:
    return chronicle_view(state, last)


@query("player", "screen")
def portrait(state: State, who: Name) -> str | None:
    if not state.seat.is_narrator and who not in state.heroes:
        return None
    found = state.find(Portrait, state.key_of(who))
    return found.url if found else None


@query("player", "screen")
def odds(state: State, bout: Key) -> Json | None:
    narrator = state.seat.is_narrator
    record = state.find(Bout, bout) if narrator or bout == state.table.bout else None
    found = bout_forecast(state, record) if record and (narrator or record.odds_shown) else None
    if found is None:
        return None
    return found.shown() if narrator else found.public()


@query()
def scene(state: State, scene: Key) -> Json:
    record = state.get(Scene, scene)
    forecasts = scene_forecasts(state, record.frame)
    return {
        "notes": record.notes,
        "caveat": unsorted_caveat(state, record.frame),
        "frame": frame_view(state, record.frame),
        "odds": [
            {"name": entry.name, "ability": entry.ability, "appropriate": entry.appropriate}
            | odds_view(found.odds)
            for entry, found in forecasts
        ],
    }


@query("player")
def export(state: State, format: exports.Format, secrets: bool = False) -> Json:
    secrets = secrets and state.seat.is_narrator
    data = exports.export(state, format, secrets=secrets)
    stem = re.sub(r"\W+", "-", state.own_name or state.title).strip("-").lower()[:60] or "campaign"
    return {
        "name": stem + "-narrator" * secrets + exports.SUFFIXES[format],
        "data": base64.b64encode(data).decode(),
    }
