"""All that one page shows."""

import json
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from ...rules.editions.in_force import missing_rules
from ...rules.kinds.known import saved_kind
from ..adventures.contents import outlines, text_revision
from ..adventures.contests import last_started, onward_from, to_play
from ..model.records import RECORDS, Bout, Learner, Member, Portrait, Scene
from ..model.seats import Role
from ..model.state import State, derived, fingerprint, lasting
from ..model.step import command
from ..play.bouts import bout_at, proposals, title_of, unfinished
from ..play.scenes import at_hand
from ..storage.store import StepRow
from ..story.learners import learner_at, progress_revision
from ..story.notices import notices_for
from .book import NextView, next_view
from .bout import BoutView, ResultView, bout_view, results_view
from .coach import CoachView, coach_view
from .requests import RequestView, requests_view
from .rules import RulesView, rules_view
from .sheet import HeroView, OtherView, SheetView, member_view, opposition_view, sheet_view
from .story import (
    AloudView,
    HandoutView,
    LineView,
    StageView,
    aloud_view,
    handouts_revision,
    latest_lines,
    showing_view,
    stage_view,
    story_revision,
)

_AHEAD = 3
Piece = Literal[
    "dashboard",
    "board",
    "sheet",
    "importer",
    "party",
    "chronicle",
    "scene",
    "scenes",
    "handouts",
    "explorer",
    "lesson",
]


@dataclass(frozen=True)
class Look:
    """What a page shows. A lone widget's view is saved with its notebook, so it is sent only that."""

    piece: Piece = "dashboard"
    sheets: tuple[int, ...] = ()
    bout: int | None = None  # instead of the one on the table, which is all that other seats can see

    def shows(self, *pieces: Piece) -> bool:
        return self.piece in ("dashboard", *pieces)


class SeatView(TypedDict):
    role: Role
    name: str | None
    unnamed: NotRequired[bool]


class StepView(TypedDict):
    id: int
    label: str


class WaitingView(TypedDict):
    key: int
    title: str
    stage: str
    scene: int | None


class UnsettledView(TypedDict):
    key: int
    title: str
    consequences: list[str]


class NarratorView(TypedDict):
    undo: StepView | None
    redo: StepView | None
    cast_revision: int
    opposition: NotRequired[list[OtherView]]
    waiting: NotRequired[list[WaitingView]]
    unsettled: NotRequired[list[UnsettledView]]
    text_revision: NotRequired[int]  # 0 while there is no adventure and no scene
    upcoming: NotRequired[list[NextView]]


class View(TypedDict):
    seat: SeatView
    title: str
    session: int
    rules: RulesView
    heroes: list[HeroView]
    sheets: list[SheetView]
    bout: BoutView | None
    chronicle: NotRequired[list[LineView]]
    stage: NotRequired[StageView | None]
    showing: NotRequired[list[HandoutView]]
    aloud: NotRequired[list[AloudView]]
    handouts_revision: NotRequired[int]
    faces_revision: NotRequired[int]
    requests: NotRequired[list[RequestView]]
    results: NotRequired[list[ResultView]]
    narrator: NotRequired[NarratorView]
    notices: NotRequired[list[str]]
    story_revision: NotRequired[int]
    trouble: NotRequired[str]
    coach: NotRequired[CoachView | None]  # there whenever the table has coaching on
    coached: NotRequired[bool]  # whether this seat wants it
    progress_revision: NotRequired[int]


def view(state: State, look: Look) -> View:
    narrator, own = state.seat.is_narrator, state.own_hero
    key = ((narrator and look.bout) or state.table.bout) if look.shows("board") else None
    bout = bout_at(state, key) if key and state.find(Bout, key) else None
    if narrator:
        sheets = [who for who in (*look.sheets, *(bout.everyone if bout else ())) if who in state.cast]
    else:
        sheets = [who for who in (look.sheets if look.piece == "sheet" else [own or 0]) if state.sees(who)]
    heroes = state.heroes if look.shows("board", "party", "scene", "scenes", "handouts") else {}
    shown = View(
        seat={"role": state.seat.role, "name": state.name(own) if own else None},
        title=state.title,
        session=state.table.session,
        rules=rules_view(state),
        heroes=[member_view(state, who, sheet) for who, sheet in heroes.items()],
        sheets=[sheet_view(state, int(who), written=look.shows("sheet")) for who in dict.fromkeys(sheets)],
        bout=bout_view(state, key, bout, notes=look.shows()) if key and bout else None,
    )
    if own and state.cast[own].unnamed:
        shown["seat"]["unnamed"] = True
    if state.table.coaching and look.shows("board"):
        shown["coach"], shown["coached"] = coach_view(state, shown["bout"]), learner_at(state)[1].coached
    if narrator and look.shows("lesson") and state.keys(Learner):
        shown["progress_revision"] = progress_revision(state)
    if look.shows("chronicle"):
        shown["chronicle"], shown["story_revision"] = latest_lines(state, state.seat), story_revision(state)
    if notices := notices_for(state):
        shown["notices"] = notices
    if look.shows("handouts", "scene", "scenes"):
        shown["handouts_revision"] = handouts_revision(state)
    if look.shows("scene", "scenes"):
        shown["stage"] = stage_view(state)
    if look.shows("scene"):
        shown["showing"], shown["aloud"] = showing_view(state), aloud_view(state)
    if look.shows() and not narrator:
        shown["faces_revision"] = _faces_revision(state)
    if look.shows() or (look.piece == "board" and not look.bout) or not narrator:
        shown["requests"] = requests_view(state)
    if state.seat.role == "screen" and look.shows():
        shown["results"] = results_view(state)
    if narrator:
        shown["narrator"] = _narrator_view(state, look, key)
    if narrator and (missing := missing_rules(state.settings)):
        shown["trouble"] = f"{missing} To play without, turn that off in Settings."
    if narrator and state.store.trouble:
        shown["trouble"] = f"{state.store.trouble} Nothing more can be saved in it."
    return shown


def cast_revision(state: State) -> int:
    """A number that changes with the cast, for a page that asks for its names only when it needs them."""
    return _cast_revision(state, at_hand(state) if state.seat.is_narrator else None)


@lasting(Member)
def _cast_revision(state: State, first: list[int] | None) -> int:
    seen = (each for each in state.cast.values() if first is not None or each.name_is_public)
    return fingerprint(first, [(each.character.name, each.standing) for each in seen])


@derived
def _faces_revision(state: State) -> int:
    """As `cast_revision`, for what players see of those who are not heroes."""
    others = (key for key, each in state.cast.items() if each.name_is_public and not each.is_hero)
    return fingerprint([(state.visible_sheet(key), state.revision(Portrait, key)) for key in others])


def _narrator_view(state: State, look: Look, bout: int | None) -> NarratorView:
    def step_view(step: StepRow | None) -> StepView | None:
        return {"id": step.id, "label": step.label} if step and _concerns(state, step, look, bout) else None

    shown = NarratorView(
        undo=step_view(state.store.undoable()),
        redo=step_view(state.store.redoable()),
        cast_revision=cast_revision(state),
    )
    if look.shows("scene", "scenes"):
        shown["text_revision"] = text_revision(state) if state.saved_keys(Scene) else 0
        shown["upcoming"] = [next_view(state, key) for key in _upcoming(state)]
    if look.shows():
        bouts = unfinished(state, latest=True)
        titles = {key: title_of(state, each) for key, each in bouts.items()}
        shown["opposition"] = opposition_view(state)
        shown["waiting"] = [
            {"key": key, "title": titles[key], "stage": _stage(each), "scene": each.scene}
            for key, each in bouts.items()
            if key != state.table.bout
        ]
        shown["unsettled"] = [
            {"key": key, "title": titles[key], "consequences": [each.sentence for each in proposed]}
            for key in bouts
            if (proposed := proposals(state, bouts[key])) or bouts[key].contest
        ]
    return shown


def _upcoming(state: State) -> list[int]:
    """The next few scenes, first any that the last to be played leads to, and the newest adventure's next."""
    waiting = to_play(state)
    onward = onward_from(state, last) if (last := last_started(state)) else []
    ahead = list(dict.fromkeys((*(key for key in onward if key in waiting), *waiting[:_AHEAD])))[:_AHEAD]
    newest = outlines(state)[max(outlines(state))].sections
    return list(dict.fromkeys((*ahead, *islice((key for key in waiting if key in newest), 1))))


def _stage(bout: Bout) -> str:
    stage = "being set up" if not bout.contest else "in play" if bout.in_play else "consequences to settle"
    return f"{saved_kind(bout.frame.kind).title}, {stage}"


def _concerns(state: State, step: StepRow, look: Look, bout: int | None) -> bool:
    """A lone widget's Undo takes back only what that widget shows."""
    if look.shows() or look.piece in command.traits_of(step.command).get("pieces", ()):
        return True
    changed = state.store.changed_by(step.id)
    if look.piece == "scenes":
        return any(kind == RECORDS[Scene] for kind, _ in changed)
    if look.piece == "board":
        return (RECORDS[Bout], bout) in changed
    touched = {key for kind, key in changed if kind == RECORDS[Member]}
    subjects = json.loads(step.subjects)
    # A step with several subjects is a contest's, or the table's, and counts only if it marked this sheet.
    return not set(look.sheets).isdisjoint(touched or (subjects if len(subjects) == 1 else ()))
