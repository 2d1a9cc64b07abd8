"""What a page asks for only when it needs it. Like views, answers hold only what the seat may see."""

from __future__ import annotations

import base64
import re

from typing_extensions import TypedDict

from . import exports
from .bouts import bout_at
from .forecasts import bout_forecast, opening_label, scene_forecasts, unsorted_caveat
from .records import Bout, Portrait, Scene
from .registry import Id, Named
from .state import OWN_HERO, State, query
from .views.frame import FrameView, frame_view
from .views.odds import ForecastView, OddsView, forecast_view, odds_view
from .views.sheet import MemberView, opposition_view
from .views.table import LineView, chronicle_view


class HeroOddsView(OddsView, MemberView):
    ability: str
    appropriate: bool


class SceneDetails(TypedDict):
    notes: str
    caveat: str
    frame: FrameView
    odds: list[HeroOddsView]


class ExportedFile(TypedDict):
    name: str
    data: str  # in base64


@query("player", "screen")
def chronicle(state: State, last: Id) -> list[LineView]:
    return chronicle_view(state, last)


@query()
def opposition(state: State) -> list[MemberView]:
    return opposition_view(state)


@query("player", "screen")
def portrait(state: State, who: Named) -> str | None:
    if state.seat.is_narrator:
        key: int | None = state.key_of(who)
    else:
        key = (
            state.own_hero
            if who == OWN_HERO
            else {x.name: key for key, x in state.heroes.items()}.get(str(who))
        )
    return found.url if (found := state.find(Portrait, key)) else None


@query("player", "screen")
def odds(state: State, bout: Id) -> ForecastView | None:
    narrator, record = state.seat.is_narrator, state.find(Bout, bout)
    if not record or not (narrator or (record.odds_shown and bout == state.table.bout)):
        return None
    found = bout_forecast(state, bout_at(state, bout))
    return forecast_view(found, secrets=narrator) if found else None


@query()
def scene(state: State, scene: Id) -> SceneDetails | None:
    if not (record := state.find(Scene, scene)):
        return None
    return {
        "notes": record.notes,
        "caveat": unsorted_caveat(state, record.frame),
        "frame": frame_view(state, record.frame),
        "odds": [
            {
                **odds_view(found.odds),
                "key": int(entry.who),
                "name": state.name(entry.who),
                "ability": opening_label(state, entry),
                "appropriate": entry.appropriate,
            }
            for entry, found in scene_forecasts(state, record.frame)
        ],
    }


@query("player")
def export(state: State, format: exports.Format, secrets: bool = False) -> ExportedFile:
    secrets, own = secrets and state.seat.is_narrator, state.own_hero
    data = exports.export(state, format, secrets=secrets)
    stem = re.sub(r"\W+", "-", state.name(own) if own else state.title).strip("-").lower()[:60] or "campaign"
    name = f"{stem}{'-narrator' if secrets else ''}{exports.SUFFIXES[format]}"
    return {"name": name, "data": base64.b64encode(data).decode()}
