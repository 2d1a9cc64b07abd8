"""The chronicle as one seat may read it, with its notes and handouts as they are now."""

from collections.abc import Iterator
from typing import NamedTuple

from ..model.records import Aloud, Handout, Member, Note, Telling
from ..model.seats import SCREEN, Seat
from ..model.state import State
from ..play.scenes import told_in_format2
from ..storage.store import Line, Mark
from .handouts import audience

_SHOWINGS = ("handout", "picture")


class Told(NamedTuple):
    """A line, with the session that it falls in."""

    text: str
    aside: str
    mark: Mark
    about: int
    session: int
    note: Note | None = None
    by: str = ""  # the hero whose player wrote the note
    aloud: str = ""  # what was shown: as a scene began, or by itself

    @property
    def words(self) -> str:
        if self.note:
            return f"{self.by}: {self.note.text}" if self.by else self.note.text
        return " ".join(filter(None, (self.text, self.aside, self.aloud * (self.mark == "aloud"))))


def is_party_to(seat: Seat, note: Note) -> bool:
    return seat.is_narrator or bool(seat.member and seat.member in (note.author, note.to))


def may_read(seat: Seat, note: Note) -> bool:
    return bool(note.text) and (not note.secret or is_party_to(seat, note))


def author_of(state: State, seat: Seat, note: Note) -> str:
    """The hero who wrote a note. One who is gone, or hidden from this seat, keeps the name they had then."""
    known = (member := state.cast.get(note.author)) and (member.name_is_public or seat.is_narrator)
    return state.name(note.author) if known else note.by


def _for_seat(state: State, seat: Seat, line: Line, session: int) -> Told | None:
    text, aside = line.text, line.aside if seat.is_narrator else ""
    if line.mark == "note":
        note = state.find(Note, line.about)
        if note and may_read(seat, note):
            return Told("", "", "note", line.about, session, note, author_of(state, seat, note))
    elif line.mark == "correction":  # of a secret note, which only its readers may know of
        if not is_party_to(seat, state.get(Note, line.about)):
            return None
        return Told("", text, "", 0, session)
    elif line.mark in _SHOWINGS and line.about:
        if not audience(state, line.about).everyone:  # it was taken back
            return None
        if not text and (handout := state.latest(Handout, line.about)):  # earlier formats saved no title
            mark: Mark = "handout" if handout.text else "picture"
            return Told(f"Everyone is shown “{handout.title}”.", "", mark, line.about, session)
    elif line.mark == "aloud" and (shown := state.find(Aloud, line.about)):
        if shown.to and not (seat.is_narrator or seat.member == shown.to):
            return None
        whose = state.latest(Member, shown.to) if shown.to else None
        aside = f"For {whose.character.name if seat.is_narrator else 'you'} alone:" if whose else ""
        return Told("", aside, "aloud", line.about, session, aloud=shown.text)
    elif line.mark == "telling" and (telling := state.find(Telling, line.about)):
        return Told(telling.title, "", "scene", telling.scene, session, aloud=telling.text)
    elif line.mark == "scene" and line.about and (telling := told_in_format2(state, line.about)):
        return Told(telling.title, "", "scene", line.about, session, aloud=telling.text)
    return Told(text, aside, line.mark, line.about, session) if text or aside else None


def told(state: State, seat: Seat | None = None) -> Iterator[Told]:
    """The lines that a seat may read, newest first. Only a contest's last result keeps its result mark."""
    seat, session, decided = seat or state.seat, state.table.session, False
    shown = set()
    for _, line in state.store.lines():
        if line.mark in _SHOWINGS and line.about:
            if line.about in shown:  # this showing was taken back
                continue
            shown.add(line.about)
        if line.mark == "result" and decided:
            line = line._replace(mark="")
        decided = line.mark == "result" or (decided and line.mark != "contest")
        if each := _for_seat(state, seat, line, session):
            yield each
        session -= line.mark == "session"


def whole_chronicle(state: State, *, secrets: bool = False) -> list[Told]:
    """Oldest first. Without `secrets`, the Narrator gets what the whole table was told."""
    return list(told(state, SCREEN if state.seat.is_narrator and not secrets else None))[::-1]


def told_in(state: State, step: int) -> str:
    """The first thing that a step told this seat."""
    lines = [line for each, line in state.store.lines(since=step) if each == step]
    found = filter(None, (_for_seat(state, state.seat, line, 0) for line in reversed(lines)))
    return next((each.words for each in found), "")
