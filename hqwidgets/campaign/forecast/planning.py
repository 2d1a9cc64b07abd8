"""From the campaign as it stands to the evening that is rehearsed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ...adventure.written import is_marked
from ...rules.editions.in_force import missing_rules
from ...rules.editions.settings import Settings, Ties
from ...rules.errors import Refused
from ...rules.sheet.character import Character, Key
from ...rules.text import numbered
from ..adventures.contents import adventure_of, outlines, scene_titles
from ..adventures.contests import contest_title, last_started, onward_from, planned_in, refused, to_play
from ..model.state import State
from .evening import Evening, Spend
from .forecasts import caveats as caveats_of
from .route import Stop, Turn
from .set_up import SetUp

MOST_CONTESTS = 30


@dataclass(frozen=True)
class Wishes:
    """How to play the evening. `scenes` are played in their own order, whatever their exits say."""

    spend: Spend = "needed"
    ties: Ties | None = None
    harder: Mapping[int, int] = field(default_factory=dict)  # by the id of a contest
    seed: int = 1
    adventure: int | None = None
    scenes: Sequence[int] | None = None
    optional: bool = False


def _scenes_of(state: State, adventure: int | None) -> list[int]:
    """Those of one adventure that are yet to play, or all of its scenes once its contests are played.

    Unless it is given, the adventure is the one being played, or else the first with a contest to play.
    """
    titled, waiting = scene_titles(state), set(to_play(state))
    latest = [adventure_of(state, last)] if (last := last_started(state)) else []
    choices = [adventure] if adventure is not None else [*latest, *outlines(state)]
    whole = [
        [key for key in outlines(state)[x].scenes if key in titled] for x in choices if x in outlines(state)
    ]
    left = ([key for key in each if key in waiting] for each in whole)
    return next((x for x in (*left, *whole) if any(planned_in(state, key) for key in x)), [])


def _so_far(state: State, places: Mapping[int, int]) -> tuple[int, frozenset[int]]:
    """Where an evening that is under way goes on, and the branches that it has turned away from."""
    if not (last := last_started(state)) or not places.keys() <= set(to_play(state)):
        return 0, frozenset()
    onward = [places[key] for key in onward_from(state, last) if key in places]
    return min(onward, default=0), frozenset(places[key] for key in refused(state) & places.keys())


def _turns(
    state: State, key: int, places: Mapping[int, int], contests: Mapping[int, int]
) -> tuple[Turn, ...]:
    """A scene's exits. `contests` gives the place in the evening of each of its own that is played."""
    exits = outlines(state)[adventure_of(state, key)].exits.get(key, [])
    played = (x for x in exits if x.to in places and (x.way == "Next" or x.contest in contests))
    return tuple(
        Turn(x.way, places[x.to], None if x.way == "Next" else contests[x.contest or 0]) for x in played
    )


def evening_of(state: State, wishes: Wishes) -> Evening:
    if missing := missing_rules(state.settings):
        raise Refused(missing)
    scenes = _scenes_of(state, wishes.adventure) if wishes.scenes is None else wishes.scenes
    # Experience changes nothing within an evening, so none is worked out.
    settings = Settings.of(state.settings, ties=wishes.ties or state.settings.ties, improvement="points")
    places = {key: place for place, key in enumerate(scenes) if wishes.scenes is None}
    set_ups, stops, caveats = list[SetUp](), list[Stop](), list[str]()
    for key in scenes:
        contests = {}
        if wishes.scenes is not None and not planned_in(state, key):
            caveats.append(f"“{contest_title(state, key)}” is left out. It has no contest.")
        for each in planned_in(state, key):
            if is_marked(each.block, "Optional") and not (wishes.optional or each.id in wishes.harder):
                continue
            try:
                if len(set_ups) == MOST_CONTESTS:
                    caveats.append(f"Only the first {MOST_CONTESTS} contests are rehearsed.")
                    break
                set_up = SetUp.of(state, each.id)
            except Refused as refusal:
                caveats.append(f"“{contest_title(state, each.id)}” is left out. {refusal}")
                continue
            title = numbered(set_up.title, {x.title for x in set_ups}.__contains__)
            contests[each.place] = len(set_ups)
            set_ups.append(
                replace(set_up, title=title, settings=settings, harder=wishes.harder.get(each.id, 0))
            )
        title = scene_titles(state).get(key) or contest_title(state, key)
        stops.append(Stop(key, title, tuple(contests.values()), _turns(state, key, places, contests)))
    if not (set_ups and state.heroes):
        raise Refused(" ".join(["A rehearsal needs a hero, and a scene with a contest.", *caveats]))
    sheets: dict[Key, Character] = {key: state.sheet(key) for key in state.heroes}
    for set_up in set_ups:
        sheets |= set_up.sheets_in(state)
    said = tuple(dict.fromkeys((*caveats, *caveats_of(state, *(each.frame for each in set_ups)))))
    has_optional = any(is_marked(each.block, "Optional") for key in scenes for each in planned_in(state, key))
    heroes, spend = tuple(state.heroes), wishes.spend
    return Evening(
        tuple(stops),
        tuple(set_ups),
        tuple(sheets.items()),
        heroes,
        settings,
        spend,
        wishes.seed,
        said,
        has_optional,
        *_so_far(state, places),
    )
