"""A contest being set up, and what a contest under way shares with one."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from ...rules.aftermath.aims import Deed
from ...rules.contest.frame import Augment, Contestant, Entry, Frame, Sheets, Side
from ...rules.contest.state import ContestState
from ...rules.errors import Refused
from ...rules.kinds.known import saved_kind, title_under
from ...rules.kinds.stakes import is_downgraded
from ...rules.outcome import Outcome
from ...rules.roll.simple import Instigator
from ...rules.sheet.character import Category, Key
from ..model.state import State
from ..play.bouts import contestants_of, frame_sheets, lineup_of, without_departed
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
    instead: bool
    rolled_in: int
    said: str
    may_be: Literal["", "rolled", "the ability"]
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
    total: RatingView | None  # that a foe with a sheet resists at
    difficulty: str
    abilities: int
    hero_points: int
    count: int
    uses: int | None
    resolve: int


class EntryView(ContestantView):
    chosen: bool  # whether the ability was, or is only the best that fits
    choices: NotRequired[ChoicesView]
    coins: NotRequired[int]  # for its own player
    earns_coin: NotRequired[str]  # the ability with which they would have a second


class FramingView(TypedDict):
    kind: str
    title: str
    goal: str
    category: Category | None
    instigator: Instigator
    waiting_for: list[str]  # in words
    awaited: bool  # whether this seat is among them


class FrameView(FramingView):
    entries: list[EntryView]
    outcomes: NotRequired[list[OutcomeView]]
    problem: NotRequired[str]
    many: NotRequired[bool]  # whether a side can have several
    assured: NotRequired[bool]
    climax: NotRequired[bool]
    deed: NotRequired[Deed]
    suggested: NotRequired[tuple[str, str] | None]  # a resistance's name, and the run that suggests it


THE_NARRATOR = "the Narrator"


def is_awaited(state: State, heroes: Collection[Key]) -> bool:
    """Whether a contest that waits for these heroes, or else for the Narrator, waits for this seat."""
    return state.seat.member in heroes if heroes else state.seat.is_narrator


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
        shown["parts"] = tuple([(part.label, part.amount) for part in each.parts])
    return shown


def frame_view(state: State, frame: Frame) -> FrameView:
    """Until it begins, players see only the heroes in it."""
    frame, kind = without_departed(state, frame), saved_kind(frame.kind)
    sheets, heroes = frame_sheets(state, frame), [each for each in frame.entries if each.who in state.heroes]
    # In a coin contest only a side's lead names an ability. The lead is sought among the heroes alone, since
    # a hero who was not asked would learn that someone hidden stands before them.
    leads = {entry.side: entry for entry in reversed(heroes)}.values()
    choosing = [
        x for x in heroes if x.ability == "" and sheets[x.who].abilities and (kind.rated or x in leads)
    ]
    seen = frame if state.seat.is_narrator else replace(frame, entries=tuple(heroes))
    entries = zip(seen.entries, contestants_of(state, seen), strict=True)
    shown = FrameView(
        kind=frame.kind,
        title=title_under(kind, state.settings),
        goal=frame.goal,
        category=frame.category if kind.rated else frame.coin_category,
        instigator=frame.instigator,
        waiting_for=[state.name(each.who) for each in choosing] or [THE_NARRATOR],
        awaited=is_awaited(state, [each.who for each in choosing]),
        entries=[_entry_view(state, frame, *each, sheets) for each in entries],
    )
    if frame.aim:
        shown["deed"] = frame.aim.deed
    if state.seat.is_narrator:
        shown["suggested"] = None if frame.aim else suggested(state)  # the rules set an aim's resistance
        shown["assured"], shown["many"] = frame.assured, kind.many
        shown["climax"] = frame.climax
        try:
            contest = kind.begin(lineup := lineup_of(state, frame))
            shown["outcomes"] = [outcome_view(contest, each) for each in contest.outcomes]
            shown["assured"] = lineup.assured
            kind.check(lineup)
        except Refused as problem:
            shown["problem"] = str(problem)
    return shown


def _may_be(state: State, frame: Frame, augment: Augment) -> Literal["", "rolled", "the ability"]:
    features, owner = state.settings.features, state.cast[int(augment.owner)]
    if owner.standing == "community" and features.depletion:
        return "the ability"
    is_help = owner.is_hero and not (augment.hinders or owner.character[augment.ability].flaw or frame.aim)
    return "rolled" if features.rolled_augments and is_help and augment.amount is None else ""


def _entry_view(
    state: State, frame: Frame, entry: Entry, contestant: Contestant, sheets: Sheets
) -> EntryView:
    shown: EntryView = {**contestant_view(state, contestant), "chosen": entry.bare or entry.ability != ""}
    if entry.who == state.own_hero:
        shown["coins"] = contestant.coins
        if entry.earns_coin and not contestant.appropriate and entry.earns_coin in sheets[entry.who]:
            shown["earns_coin"] = sheets[entry.who][entry.earns_coin].label
    elif not state.seat.is_narrator:  # who may still be trying modifiers out
        del shown["rating"], shown["parts"]
    if not state.seat.is_narrator:
        return shown
    shown["choices"] = {
        "appropriate": contestant.appropriate,
        "downgraded": is_downgraded(sheets[entry.who], contestant.ability_key, frame.coin_category),
        "modifier": entry.modifier,
        "stretch": contestant.part("stretch"),
        "situation": entry.situation,
        "augments": [
            {
                "owner": each.owner,
                "ability": each.ability,
                "strong": each.strong,
                "hinders": each.hinders or sheets[each.owner][each.ability].flaw,
                "instead": each.instead,
                "rolled_in": each.rolled_in,
                "said": each.said,
                "may_be": _may_be(state, frame, each),
                "words": f"{sheets[each.owner].name}’s {sheets[each.owner][each.ability].label}",
            }
            for each in entry.augments
        ],
        "conditions": contestant.counted,
        "resistance": None if entry.resistance is None else rating_view(entry.resistance, state.settings),
        "total": None if entry.total is None else rating_view(entry.total, state.settings),
        "difficulty": entry.difficulty,
        "abilities": entry.abilities,
        "hero_points": entry.hero_points,
        "count": entry.count,
        "uses": entry.uses,
        "resolve": contestant.resolve,
    }
    return shown
