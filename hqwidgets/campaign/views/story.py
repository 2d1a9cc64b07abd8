"""The chronicle, handouts and the scene being played, as a seat sees them."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import NotRequired
from zlib import crc32

from typing_extensions import TypedDict

from ..model.records import WORDS, Audience, Handout, Scene, Telling
from ..model.seats import Seat
from ..model.state import State, derived, lasting
from ..play.scenes import telling_on_stage, who_is_there
from ..storage.store import Mark
from ..story.chronicle import Told, told
from ..story.handouts import audience, visible_handouts
from ..story.markdown import typed_html
from .sheet import FaceView, face_view

LATEST_LINES, LATEST_STORY = 12, 12
_LOOKS_BACK = 300  # lines, so that a view costs the same in a campaign of any length


class NoteView(TypedDict):
    html: str
    by: str
    secret: bool
    number: int | None  # if this seat may correct it


class LineView(TypedDict):
    text: str
    aside: str
    mark: Mark
    session: int
    note: NotRequired[NoteView]
    aloud: NotRequired[str]  # as HTML


class HandoutView(TypedDict):
    title: str
    html: str
    picture: int
    everyone: bool
    showings: int  # to this seat, so that one which was closed opens when it is shown again
    key: NotRequired[int]
    text: NotRequired[str]
    given: NotRequired[list[str]]
    showing: NotRequired[bool]


class StageView(TypedDict):
    """The scene being played."""

    title: str
    html: str
    present: list[FaceView]
    backdrop: int  # the opening handout's picture, if that handout is showing and has no text; else 0
    key: NotRequired[int]
    notes: NotRequired[str]
    handouts: NotRequired[list[HandoutView]]


def note_number(state: State, line: Told) -> int | None:
    if state.seat.is_narrator:
        return line.about
    return line.note.number if line.note and 0 != line.note.author == state.seat.member else None


def line_views(state: State, newest_first: Iterable[Told], *, aloud: bool = False) -> list[LineView]:
    """Oldest first."""
    shown = []
    for each in newest_first:
        shown.append(line := LineView(text=each.text, aside=each.aside, mark=each.mark, session=each.session))
        if aloud and each.aloud:
            line["aloud"] = typed_html(each.aloud)
        if note := each.note:
            number, line["text"] = note_number(state, each), note.text
            line["note"] = {
                "html": typed_html(note.text),
                "by": each.by,
                "secret": note.secret,
                "number": number,
            }
    return shown[::-1]


@derived
def latest_lines(state: State, _seat: Seat) -> list[LineView]:
    """The last few lines, and enough of the story before them that no run of dice buries it."""
    lines = told(state)
    latest = list(islice(lines, LATEST_LINES))
    story = (each for each in islice(lines, _LOOKS_BACK) if each.mark not in ("", "notice"))
    return line_views(state, [*latest, *islice(story, LATEST_STORY)])


def handout_view(state: State, key: int, handout: Handout) -> HandoutView:
    html, held = typed_html(handout.text), audience(state, key)
    showings = sum(each in (0, state.seat.member) for each in held.showings)
    shown = HandoutView(
        title=handout.title, html=html, picture=handout.picture, everyone=held.everyone, showings=showings
    )
    if state.seat.is_narrator:
        given = [state.name(each) for each in held.given if state.has(each)]
        shown |= {"key": key, "text": handout.text, "given": given, "showing": key in state.table.showing}
    return shown


def showing_view(state: State) -> list[HandoutView]:
    """The handouts being held up to this seat, the latest first."""
    visible = visible_handouts(state) if state.table.showing else {}
    return [handout_view(state, key, visible[key]) for key in reversed(state.table.showing) if key in visible]


def handouts_revision(state: State) -> int:
    """A number that changes with this seat's handouts, for a page that asks for them only then."""
    if state.seat.is_narrator:
        return crc32(repr(state.table.showing).encode(), _prepared_revision(state))
    seen = [(each, audience(state, key).everyone) for key, each in visible_handouts(state).items()]
    return crc32(repr(seen).encode())


@lasting(Handout, *WORDS[Handout].values(), Audience)
def _prepared_revision(state: State) -> int:
    return crc32(
        repr([(x, state.revisions(Handout, x), audience(state, x)) for x in state.all(Handout)]).encode()
    )


def story_revision(state: State) -> int:
    """A number that changes when earlier lines may read differently, for a page that has them open."""
    if state.seat.is_narrator:
        return state.store.last_id()
    telling = state.find(Telling, max(state.keys(Telling), default=0))
    return crc32(repr([handouts_revision(state), telling, [x.name for x in state.heroes.values()]]).encode())


def stage_view(state: State) -> StageView | None:
    if not (state.table.scene and (scene := state.find(Scene, state.table.scene))):
        return None
    # The opposition in its contest may be a surprise, so players see only those who were put in the scene.
    there = who_is_there(state, scene) if state.seat.is_narrator else scene.present
    present = [face_view(state, key) for key in there if state.sees(key)]
    opening = state.find(Handout, scene.opens_with) if scene.opens_with in state.table.showing else None
    backdrop = (
        opening.picture if opening and audience(state, scene.opens_with).everyone and not opening.text else 0
    )
    told = found[1] if (found := telling_on_stage(state)) else scene
    shown = StageView(title=told.title, html=typed_html(told.text), present=present, backdrop=backdrop)
    if state.seat.is_narrator:
        handouts = [handout_view(state, key, x) for key in scene.handouts if (x := state.find(Handout, key))]
        shown |= {"key": state.table.scene, "notes": scene.notes, "handouts": handouts}
    return shown
