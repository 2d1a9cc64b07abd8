"""A scene's odds for the Narrator's page. Each question does a moment's work, and the page asks for more."""

from __future__ import annotations

from typing_extensions import TypedDict

from ...odds import Forecast
from ...rules.frame import Entry
from ..forecast.forecasts import (
    PartyForecast,
    alone,
    opening_label,
    party_forecast,
    scene_forecasts,
    unsorted_caveat,
)
from ..model.records import Scene
from ..model.registry import Id
from ..model.state import State, derived, query
from ..play.scenes import scene_frame, suited
from ..views.odds import OddsView, odds_view
from ..views.sheet import MemberView


class PartyOddsView(OddsView):
    who: str


class LoneOddsView(OddsView, MemberView):
    ability: str
    appropriate: bool
    uses: int | None  # in a coin contest


class SceneOddsView(TypedDict):
    more: bool
    party: PartyOddsView | None
    heading: str  # of the heroes' odds
    heroes: list[LoneOddsView]
    caveat: str


@derived
def _forecasts(state: State, scene: int) -> tuple[PartyForecast | None, list[tuple[Entry, Forecast]]]:
    record = state.get(Scene, scene)
    return party_forecast(state, record), scene_forecasts(state, record)


def _unticked(state: State, scene: Scene) -> str:
    """A word of warning, if the party's odds count conditions that the table would start without."""
    frame = scene_frame(state, scene, suited(state, scene))
    entries = (each for each in (frame.entries if frame else ()) if not each.bare)
    if any(
        not x.once and x.name not in each.conditions
        for each in entries
        for x in state.sheet(each.who).conditions
    ):
        return "The party’s odds count every condition on the sheets. At the table, tick those that apply."
    return ""


@query()
def scene_odds(state: State, scene: Id) -> SceneOddsView | None:
    record = state.find(Scene, scene)
    if not (record and record.frame):
        return None
    party, heroes = _forecasts(state, scene)
    forecasts = [found for _, found in (*heroes, *filter(None, [party]))]
    share = 1 / max(1, sum(not each.done for each in forecasts))
    return {
        "party": {**odds_view(party.forecast.odds_so_far(share)), "who": party.party} if party else None,
        "heading": alone(state, record.frame),
        "heroes": [
            {
                **odds_view(found.odds_so_far(share)),
                "key": int(entry.who),
                "name": state.name(entry.who),
                "ability": opening_label(state, entry),
                "appropriate": entry.appropriate,
                "uses": found.uses[0] if found.uses else None,
            }
            for entry, found in heroes
        ],
        "caveat": " ".join(filter(None, [unsorted_caveat(state, record.frame), _unticked(state, record)])),
        "more": not all(each.done for each in forecasts),
    }
