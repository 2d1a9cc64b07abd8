"""The chronicle, handouts and the scene being played, as a seat sees them."""

from collections.abc import Iterable
from itertools import islice
from typing import NotRequired

from typing_extensions import TypedDict

from ...markdown import typed_html
from ..adventures.contents import adventure_of, picture_key
from ..adventures.names import handouts_in, present_in
from ..model.records import WORDS, Aloud, Audience, Handout, Scene, Telling
from ..model.seats import Seat
from ..model.state import State, derived, fingerprint, lasting
from ..play.scenes import heading_in, told_of, who_is_there
from ..storage.store import Mark
from ..story.chronicle import Told, told
from ..story.handouts import audience, visible_handouts
from .sheet import FaceView, face_view

LATEST_LINES, LATEST_STORY = 12, 12
_LOOKS_BACK = 300  # lines, so that a view costs the same in a campaign of any length


class NoteView(TypedDict):
    html: str
    by: str
    secret: bool
    to: str  # the hero whose player the Narrator wrote it for
    at: str
    number: int | None  # if this seat may correct it


class LineView(TypedDict):
    text: str
    aside: str
    mark: Mark
    session: int
    note: NotRequired[NoteView]
    aloud: NotRequired[str]  # as HTML
    picture: NotRequired[int]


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


class AloudView(TypedDict):
    """Words that are being held up to this seat."""

    html: str
    to: str  # the hero whose player alone has them, if they are not for everyone


def note_number(state: State, line: Told) -> int | None:
    if state.seat.is_narrator:
        return line.about
    return line.note.number if line.note and 0 != line.note.author == state.seat.member else None


def line_views(state: State, newest_first: Iterable[Told], *, aloud: bool = False) -> list[LineView]:
    """Oldest first."""
    shown = []
    for each in newest_first:
        shown.append(line := LineView(text=each.text, aside=each.aside, mark=each.mark, session=each.session))
        if aloud and each.mark in ("handout", "picture") and (handout := state.find(Handout, each.about)):
            line["picture"] = handout.picture
        if each.aloud and (aloud or each.mark == "aloud"):
            line["aloud"] = typed_html(each.aloud)
        if note := each.note:
            number, line["text"] = note_number(state, each), note.text
            line["note"] = {
                "html": typed_html(note.text),
                "by": each.by,
                "secret": note.secret,
                "to": state.name(note.to) if note.secret and note.to and state.has(note.to) else "",
                "at": note.at,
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


def aloud_view(state: State) -> list[AloudView]:
    """The latest first."""
    shown = (state.get(Aloud, key) for key in reversed(state.table.aloud))
    return [
        {"html": typed_html(each.text), "to": state.name(each.to) if each.to else ""}
        for each in shown
        if not each.to
        or (each.to in state.heroes and (state.seat.is_narrator or state.seat.member == each.to))
    ]


def handouts_revision(state: State) -> int:
    """A number that changes with this seat's handouts, for a page that asks for them only then."""
    if state.seat.is_narrator:
        return fingerprint(state.table.showing, _prepared_revision(state))
    seen = [(each, audience(state, key).everyone) for key, each in visible_handouts(state).items()]
    return fingerprint(seen)


@lasting(Handout, *WORDS.values(), Audience)
def _prepared_revision(state: State) -> int:
    return fingerprint([(x, state.revisions(Handout, x), audience(state, x)) for x in state.all(Handout)])


def story_revision(state: State) -> int:
    """A number that changes when earlier lines may read differently, for a page that has them open."""
    if state.seat.is_narrator:
        return state.store.last_id()
    telling = state.find(Telling, max(state.keys(Telling), default=0))
    return fingerprint(handouts_revision(state), telling, [x.name for x in state.heroes.values()])


def _backdrop(state: State, scene: int) -> int:
    names = heading_in(state, scene)[1].pictures
    pictures = [picture_key(state, adventure_of(state, scene), x) for x in names]
    opening = handouts_in(state, scene, "Opens with")
    for key in state.table.showing:
        handout = state.find(Handout, key)
        is_shown_picture = handout and not handout.text and audience(state, key).everyone
        if handout and is_shown_picture and (key in opening or handout.picture in pictures):
            return handout.picture
    return 0


def stage_view(state: State) -> StageView | None:
    if not ((key := state.table.scene) and state.find(Scene, key)):
        return None
    # The opposition in its contests may be a surprise, so players see only those who were put in the scene.
    there = who_is_there(state, key) if state.seat.is_narrator else present_in(state, key)
    present = [face_view(state, each) for each in there if state.sees(each)]
    title, words = told_of(state, key)
    shown = StageView(title=title, html=typed_html(words), present=present, backdrop=_backdrop(state, key))
    if state.seat.is_narrator:
        shown["key"] = key
    return shown
