"""A scene's odds for the Narrator's page. Each question does a moment's work, and the page asks for more."""

from typing_extensions import TypedDict

from ..adventures.contests import planned
from ..forecast.forecasts import SceneForecast, caveats, lone_forecasts, scene_forecast
from ..model.registry import Id
from ..model.state import State, derived, query
from ..play.scenes import scene_frame
from ..views.odds import OddsView, odds_view


class StartView(OddsView):
    who: str  # the first side, and what they bring
    hero: int | None  # to start the scene with, or None for its own party
    name: str


class SceneOddsView(TypedDict):
    more: bool
    starts: list[StartView]
    caveats: list[str]


@derived
def _forecasts(state: State, scene: int, alone: bool) -> dict[int | None, SceneForecast]:
    record = planned(state, scene)
    assert record
    if alone:
        return dict(lone_forecasts(state, record.frame).items())
    return {None: found} if (found := scene_forecast(state, record.frame)) else {}


@query()
def scene_odds(state: State, scene: Id, alone: bool = False) -> SceneOddsView | None:
    """The odds of a prepared contest's own party, or of each hero `alone`."""
    if not (record := planned(state, scene)) or record.hindrance:
        return None
    found = _forecasts(state, scene, alone)
    share = 1 / max(1, sum(not each.forecast.done for each in found.values()))
    return {
        "starts": [
            {
                **odds_view(each.forecast.odds_so_far(share)),
                "who": each.who,
                "hero": hero,
                "name": state.name(hero) if hero else "",
            }
            for hero, each in found.items()
        ],
        "caveats": [] if alone else caveats(state, scene_frame(state, record.frame)),
        "more": not all(each.forecast.done for each in found.values()),
    }
