"""The odds of a contest at the table, and of a scene: for its party, and for each hero alone."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from ...odds import Forecast, Odds, forecast, outlook
from ...odds.distribution import percent
from ...rules.coins import CoinContest
from ...rules.contest import ContestState
from ...rules.errors import Refused
from ...rules.frame import Contestant, Entry, Frame
from ...rules.kinds import saved_kind
from ...rules.rating import Rating
from ...rules.text import listed, plural
from ..model.records import Bout, Scene
from ..model.state import State
from ..play.bouts import begun, bout_sheets, plays_coins, without_departed
from ..play.scenes import scene_frame
from .set_up import Stage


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


class PartyForecast(NamedTuple):
    party: str  # who they are, and what they bring
    forecast: Forecast


def party_forecast(state: State, scene: Scene) -> PartyForecast | None:
    """The odds of those whom a scene would start with, as a rehearsal would play it first."""
    try:
        stage = Stage.of(state, scene)
    except Refused:
        return None
    opening = stage.opening({key: state.sheet(key) for key in state.heroes} | stage.sheets_in(state), {})
    found = outlook(*opening) if opening else None
    return PartyForecast(_in_words(opening.contest), found) if opening and found else None


def _in_words(contest: ContestState) -> str:
    def bringing(who: Contestant) -> str:
        rating = f" {Rating(who.rating).written(contest.lineup.settings.notation)}" if contest.rated else ""
        return f"{who.name} ({who.ability or 'no fitting ability'}{rating})"

    lead, *others = contest.lineup.side(0)
    if not isinstance(contest, CoinContest):
        return listed([bringing(each) for each in (lead, *others)])
    own, theirs = contest.stakes.coins
    helped = f", helped by {listed([each.name for each in others])}," if others else ""
    return f"{bringing(lead)}{helped} with {plural(own, 'coin')} against {theirs}"


def scene_forecasts(state: State, scene: Scene) -> list[tuple[Entry, Forecast]]:
    """Each hero alone against a scene's lead, on the ability that they would start it with."""
    forecasts = []
    for hero in state.heroes:
        if frame := scene_frame(state, scene, [hero]):
            entry = replace(frame.entries[0], conditions=())
            if found := bout_forecast(state, Bout(replace(frame, entries=(entry, *frame.entries[1:2])))):
                forecasts.append((entry, found))
    return forecasts


def unsorted_caveat(state: State, *frames: Frame) -> str:
    """Whose sheets have no categories, which makes the odds of these scenes a poor guide."""
    if all(saved_kind(frame.kind).rated for frame in frames) and not plays_coins(state):
        return ""
    entries = (entry for frame in frames for entry in without_departed(state, frame).entries)
    everyone = [*state.heroes, *(entry.who for entry in entries if not entry.bare)]
    sheets = map(state.sheet, dict.fromkeys(everyone))
    names = [x.name for x in sheets if x.abilities and not any(each.category for each in x.abilities)]
    return f"For truer odds, sort these sheets into categories: {', '.join(names)}." if names else ""


class SceneOdds(dict[str, Odds]):
    """The odds of each hero alone, by name, and those of the scene's `party`, which print first."""

    party: Odds | None
    """The odds of those whom the scene would start with, unless it could not be started."""

    def __init__(self, state: State, scene: Scene, frame: Frame) -> None:
        forecasts = scene_forecasts(state, scene)
        super().__init__({state.name(entry.who): found.odds for entry, found in forecasts})
        party = party_forecast(state, scene)
        self.party, self._lines = party.forecast.odds if party else None, []
        if party and (odds := self.party):
            margin = f" ± {percent(odds.error)}" if odds.samples else ""
            self._lines += [
                f"The party wins {percent(odds.victory)}{margin}: {party.party}.",
                f"{alone(state, frame)}:",
            ]
        for entry, found in forecasts:
            ability = opening_label(state, entry) or f"no {frame.category} ability"
            self._lines.append(f"{state.name(entry.who)} ({ability}): wins {percent(found.odds.victory)}")
        self._lines.append(unsorted_caveat(state, frame))

    def __repr__(self) -> str:
        return "\n".join(self._lines).strip()


def alone(state: State, frame: Frame) -> str:
    """What `scene_forecasts` are of, as a heading."""
    unaided = f", with no condition or {state.settings.point_name}" if saved_kind(frame.kind).rated else ""
    return f"Each hero alone{unaided}"
