"""The odds of a contest at the table, and of the contest that a scene would start."""

from collections.abc import Sequence
from typing import NamedTuple

from ...odds import Forecast, Odds, forecast
from ...odds.distribution import wins
from ...rules.contest.frame import Frame
from ...rules.contest.state import ContestState
from ...rules.editions.settings import notated
from ...rules.errors import Refused
from ...rules.kinds.known import saved_kind
from ...rules.text import before_a_number, listed, plural
from ..model.records import Bout
from ..model.state import State
from ..play.bouts import begun, bout_sheets, contestants_of, plays_coins, without_departed
from ..play.scenes import scene_frame
from ..play.uses import readied


def _begun(state: State, bout: Bout) -> Bout | None:
    try:
        return bout if bout.contest else begun(state, bout)
    except Refused:
        return None


def bout_forecast(state: State, bout: Bout) -> Forecast | None:
    ready = _begun(state, bout)
    if not (ready and ready.live):
        return None
    sheets = bout_sheets(state, ready)
    return forecast(
        ready.live, {**sheets, **readied(ready.frame, ready.live.lineup, sheets)}, uses=ready.uses
    )


class SceneForecast(NamedTuple):
    contest: ContestState
    forecast: Forecast

    @property
    def who(self) -> str:
        """The first side, and what they bring."""
        lineup = self.contest.lineup
        lead, *others = party = lineup.side(0)
        ability = {each.key: before_a_number(each.ability or "no fitting ability") for each in party}
        if self.contest.rated:
            return listed(
                [f"{x.name} ({ability[x.key]} {notated(x.rating, lineup.settings)})" for x in party]
            )
        helped = f", helped by {listed([each.name for each in others])}," if others else ""
        coins = f"{plural(lead.coins, 'coin')} against {lineup.leads[1].coins}"
        return f"{lead.name} ({ability[lead.key]}){helped} with {coins}"


def scene_forecast(state: State, frame: Frame, heroes: Sequence[int] = ()) -> SceneForecast | None:
    """The odds of the contest that starting a scene gives, unless it could not be played."""
    bout = _begun(state, Bout(scene_frame(state, frame, heroes)))
    found = bout_forecast(state, bout) if bout else None
    return SceneForecast(bout.contest, found) if bout and bout.contest and found else None


def lone_forecasts(state: State, frame: Frame) -> dict[int, SceneForecast]:
    """For each hero, if the scene is started with them alone."""
    return {hero: found for hero in state.heroes if (found := scene_forecast(state, frame, [hero]))}


def caveats(state: State, *frames: Frame) -> list[str]:
    """What the odds of these frames leave out: sheets with no categories, and conditions not ticked."""
    frames = tuple(without_departed(state, frame) for frame in frames)
    entries = [(frame, entry) for frame in frames for entry in frame.entries if not entry.bare]
    sorting = [
        frame
        for frame in frames
        if not saved_kind(frame.kind).rated or (frame.category and plays_coins(state))
    ]
    everyone = (
        [*state.heroes, *(entry.who for frame, entry in entries if frame in sorting)] if sorting else []
    )
    sheets = map(state.sheet, dict.fromkeys(everyone))
    unsorted = [x.name for x in sheets if x.abilities and not any(each.category for each in x.abilities)]
    unticked = dict.fromkeys(
        f"{each.name}’s “{condition.name}”"
        for frame in frames
        for each in (contestants_of(state, frame) if saved_kind(frame.kind).rated else ())
        for condition in (() if each.bare else state.sheet(each.key).conditions)
        if not (condition.bears_on or condition.name in each.counted or condition._disables)
    )
    said = [f"For truer odds, sort these sheets into categories: {', '.join(unsorted)}."] if unsorted else []
    return said + ([f"Not counted, since not ticked: {', '.join(unticked)}."] if unticked else [])


class SceneOdds(dict[str, Odds]):
    """The odds of each hero alone, by name, and those of the scene's `party`, which print first."""

    party: Odds | None
    """The odds of those whom the scene would start with, unless it could not be started."""

    def __init__(self, state: State, frame: Frame) -> None:
        alone, party = lone_forecasts(state, frame), scene_forecast(state, frame)
        super().__init__({state.name(hero): each.forecast.odds for hero, each in alone.items()})
        self.party, self._party = party.forecast.odds if party else None, party
        self._abilities = {state.name(hero): x.contest.lineup[hero].ability for hero, x in alone.items()}
        self._caveats = caveats(state, scene_frame(state, frame))

    def __repr__(self) -> str:
        def figures(odds: Odds) -> str:
            helped = odds.with_points
            return wins(odds) + (f" on the dice alone, and {wins(helped)} with points" if helped else "")

        lines = [
            f"{name} ({self._abilities[name] or 'no fitting ability'}): wins {figures(odds)}"
            for name, odds in self.items()
        ]
        if self.party and self._party:
            lines = [f"The party wins {figures(self.party)}: {self._party.who}.", "Each hero alone:", *lines]
        return "\n".join([*lines, *self._caveats])
