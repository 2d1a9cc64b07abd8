"""A contest being set up, and what a contest under way shares with one."""

from __future__ import annotations

from contextlib import suppress
from typing import NotRequired

from typing_extensions import TypedDict

from ...rules.aims import Deed
from ...rules.character import Category, Key
from ...rules.contest import ContestState
from ...rules.errors import Refused
from ...rules.frame import Contestant, Entry, Frame, Sheets, Side, reckon
from ...rules.kinds import saved_kind, title_under
from ...rules.outcome import Outcome
from ...rules.simple import Instigator
from ...rules.stakes import is_downgraded
from ..forecast.forecasts import opening_label
from ..model.state import State
from ..play.bouts import entry_name, frame_sheets, lineup_of, without_departed
from ..play.resistances import suggested
from .sheet import RatingView, rating_view


class OutcomeView(TypedDict):
    name: str  # the first side's
    rank: int  # for the side that the headline names
    headline: str


class ContestantView(TypedDict):
    key: int
    name: str
    side: Side
    hero: bool
    ability: str
    rating: NotRequired[RatingView]
    parts: NotRequired[tuple[tuple[str, int], ...]]


class AugmentView(TypedDict):
    owner: Key
    ability: Key
    strong: bool
    hinders: bool
    words: str


class ChoicesView(TypedDict):
    """The Narrator's choices for one entry."""

    appropriate: bool
    downgraded: bool
    modifier: int
    stretch: int
    situation: int
    augments: list[AugmentView]
    conditions: tuple[str, ...]
    resistance: RatingView | None
    difficulty: str
    abilities: int
    hero_points: int


class EntryView(ContestantView):
    choices: NotRequired[ChoicesView]


class FramingView(TypedDict):
    kind: str
    title: str
    goal: str
    category: Category
    instigator: Instigator
    waiting_for: list[str]


class FrameView(FramingView):
    entries: list[EntryView]
    outcomes: NotRequired[list[OutcomeView]]
    problem: NotRequired[str]
    assured: NotRequired[bool]
    deed: NotRequired[Deed]
    suggested: NotRequired[tuple[str, str] | None]  # a resistance's name, and the run that suggests it


THE_NARRATOR = "the Narrator"


def outcome_view(contest: ContestState, outcome: Outcome, side: Side = 0) -> OutcomeView:
    return {
        "name": outcome,
        "rank": outcome.for_side(side).rank,
        "headline": contest.headline_of(outcome, side),
    }


def contestant_view(state: State, each: Contestant, *, revealed: bool = False) -> ContestantView:
    shown = ContestantView(
        key=state.shown_key(each.key), name=each.name, side=each.side, hero=each.hero, ability=each.ability
    )
    if state.seat.is_narrator or each.hero or revealed:
        shown["rating"] = rating_view(each.rating, state.settings)
    if state.seat.is_narrator or each.hero:
        shown["parts"] = each.parts
    return shown


def frame_view(state: State, frame: Frame) -> FrameView:
    """Until it begins, players see only the heroes in it."""
    frame, kind = without_departed(state, frame), saved_kind(frame.kind)
    sheets, heroes = frame_sheets(state, frame), [each for each in frame.entries if each.who in state.heroes]
    # Without ratings only a side's lead names an ability. Among the heroes alone, or it would tell of others.
    leads = {entry.side: entry for entry in reversed(heroes)}.values()
    choosing = [x for x in heroes if not x.ability and sheets[x.who].abilities and (kind.rated or x in leads)]
    entries = frame.entries if state.seat.is_narrator else heroes
    shown = FrameView(
        kind=frame.kind,
        title=title_under(kind, state.settings),
        goal=frame.goal,
        category=frame.category,
        instigator=frame.instigator,
        waiting_for=[state.name(each.who) for each in choosing] or [THE_NARRATOR],
        entries=[_entry_view(state, frame, entry, sheets) for entry in entries],
    )
    if frame.aim:
        shown["deed"] = frame.aim.deed
    if state.seat.is_narrator:
        shown["suggested"], shown["assured"] = suggested(state), frame.assured
        try:
            contest = kind.begin(lineup := lineup_of(state, frame))
            shown["outcomes"] = [outcome_view(contest, each) for each in contest.outcomes]
            shown["assured"] = lineup.assured
            kind.check(lineup)
        except Refused as problem:
            shown["problem"] = str(problem)
    return shown


def _entry_view(state: State, frame: Frame, entry: Entry, sheets: Sheets) -> EntryView:
    hero, name, ability = entry.who in state.heroes, entry_name(state, entry), opening_label(state, entry)
    shown = EntryView(key=state.shown_key(entry.who), name=name, side=entry.side, hero=hero, ability=ability)
    if not state.seat.is_narrator:
        return shown
    with suppress(Refused):  # the frame's own problem says why
        shown = {**contestant_view(state, reckon(entry, sheets, state.settings, hero=hero))}
    shown["choices"] = {
        "appropriate": entry.appropriate,
        "downgraded": is_downgraded(sheets[entry.who], entry.ability, frame.category),
        "modifier": entry.modifier,
        "stretch": entry.stretch,
        "situation": entry.situation,
        "augments": [
            {
                "owner": each.owner,
                "ability": each.ability,
                "strong": each.strong,
                "hinders": each.hinders or sheets[each.owner][each.ability].flaw,
                "words": f"{sheets[each.owner].name}’s {sheets[each.owner][each.ability].label}",
            }
            for each in entry.augments
        ],
        "conditions": entry.conditions,
        "resistance": None if entry.resistance is None else rating_view(entry.resistance, state.settings),
        "difficulty": entry.difficulty,
        "abilities": entry.abilities,
        "hero_points": entry.hero_points,
    }
    return shown
