"""Words and pictures that have been removed or replaced, found among the versions that the file keeps."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from ...adventure.blocks import OF_A_SCENE, OF_A_SET_UP
from ...adventure.merge import called, chunks, in_words, part_of
from ...adventure.sections import section
from ...threeway import hunks, label_of_line
from ..model.records import (
    RECORDS,
    WORDS,
    WRITINGS,
    Bout,
    Handout,
    Member,
    Note,
    Portrait,
    Record,
    Scene,
    Secrets,
    Table,
    TypedGoal,
)
from ..model.state import State

_SET_UP = [each.casefold() for each in (*OF_A_SET_UP, *OF_A_SCENE) if each != "Goal"]


class Earlier(NamedTuple):
    """`field` is "picture" or one of its owner's texts, or "" where the whole of the owner is gone."""

    owner: type[Record]
    key: int
    field: str
    what: str
    step: int
    at: str
    text: str = ""
    picture: int = 0  # a handout's by its key, or a portrait's revision
    secret: bool = False  # whether a note was, when it said this
    ability: int = 0  # whose note it was
    edit: tuple[str, str] = ("", "")  # a section's text with these words, and without them

    @property
    def number(self) -> int:
        """What a page or a program asks for it by. It tells nothing of any key."""
        return int.from_bytes(
            blake2b(repr((self.what, self.at, self.text, self.picture)).encode(), digest_size=6).digest()
        )


class _Version(NamedTuple):
    step: int
    at: str
    revision: int
    record: Any


def earlier(state: State) -> list[Earlier]:
    """The latest first. A player has only what they wrote themselves."""
    found = [*_of_the_cast(state), *_of_the_journal(state)]
    if state.seat.is_narrator:
        found += [*_of_the_sections(state), *_of_format3(state), *_of_the_handouts(state), *_goals(state)]
        found += [*_titles(state), *_ability_notes(state)]
    return sorted(found, key=lambda each: -each.step)


def _histories(state: State, kind: type[Record], *, rewritten: bool = False) -> dict[int, list[_Version]]:
    """Every version of each thing, oldest first, or only of those things that have been `rewritten`."""
    rows = ((key, list(own)) for key, own in groupby(state.store.versions_of(RECORDS[kind]), lambda x: x[0]))
    return {
        key: [_Version(step, at, revision, state.read(kind, key, revision)) for _, revision, step, at in own]
        for key, own in rows
        if len(own) > 1 or not rewritten
    }


def _only_added_to(old: str, new: str) -> bool:
    start = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(old))
    return len(new) >= len(old) and new.endswith(old[start:])


def _lost(texts: list[tuple[_Version, str]], now: str) -> list[tuple[_Version, str]]:
    """The texts that something was taken out of. Prose is saved at each pause, and most saves only add."""
    following = pairwise([*(text for _, text in texts), now])
    lost = {
        old: each
        for (each, _), (old, new) in zip(texts, following, strict=True)
        if not _only_added_to(old, new)
    }
    return [(each, text) for text, each in lost.items() if text != now]


def _of_the_cast(state: State) -> Iterator[Earlier]:
    narrator, gone = state.seat.is_narrator, dict[int, _Version]()
    for field, kind in WRITINGS.items():
        for key, versions in _histories(state, kind).items():
            if key not in state.cast:
                gone[key] = versions[-1]
            elif narrator or (key == state.seat.member and kind is not Secrets):
                texts = [
                    (each, each.record.text)
                    for each in versions
                    if narrator or state.store.seat_of_step(each.step) == str(state.seat)
                ]
                for each, text in _lost(texts, getattr(state.sheet(key), field)):
                    yield Earlier(
                        Member, key, field, f"{state.name(key)}’s {field}", each.step, each.at, text
                    )
    for key, revision, step, at in state.store.versions_of(RECORDS[Portrait]) if narrator else ():
        if key in state.cast and revision != state.revision(Portrait, key):
            yield Earlier(Member, key, "picture", f"{state.name(key)}’s portrait", step, at, picture=revision)
    for key, last in gone.items() if narrator else ():
        if member := state.latest(Member, key):
            words = (x.text for kind in WRITINGS.values() if (x := state.latest(kind, key)) and x.text)
            what = f"{member.character.name}, who has left the campaign"
            yield Earlier(Member, key, "", what, last.step, last.at, "\n\n".join(words))


def _of_the_journal(state: State) -> Iterator[Earlier]:
    for key, versions in _histories(state, Note, rewritten=True).items():
        note = state.get(Note, key)
        if state.seat.is_narrator or 0 != note.author == state.seat.member:
            for each, text in _lost([(each, each.record.text) for each in versions], note.text):
                what = f"A {'secret ' * each.record.secret}note by {note.by or 'the Narrator'}"
                yield Earlier(Note, key, "text", what, each.step, each.at, text, secret=each.record.secret)


def _goals(state: State) -> Iterator[Earlier]:
    for key, versions in _histories(state, TypedGoal).items():
        now = bout.frame.goal if (bout := state.find(Bout, key)) else ""
        for each, text in _lost([(each, each.record.text) for each in versions], now):
            yield Earlier(Bout, key, "goal", "The goal of a contest", each.step, each.at, text)


def _typed(state: State, kind: type[Record], command: str) -> dict[int, list[_Version]]:
    """Each version that a command saved and the one before it, for a record that play changes often."""
    found: dict[int, list[_Version]] = {}
    for key, revision, step, at in state.store.saved_by(RECORDS[kind], command):
        pair = (_Version(step, at, each, state.read(kind, key, each)) for each in (revision - 1, revision))
        found.setdefault(key, []).extend(each for each in pair if each.record)
    return found


def _titles(state: State) -> Iterator[Earlier]:
    versions = _typed(state, Table, "set_title").get(1, [])
    for each, text in _lost([(each, each.record.title) for each in versions], state.table.title):
        yield Earlier(Table, 1, "title", "The campaign’s title", each.step, each.at, text)


def _ability_notes(state: State) -> Iterator[Earlier]:
    for key, versions in _typed(state, Member, "edit_ability").items():
        notes: dict[int, list[tuple[_Version, str]]] = {}
        labels = {}
        for each, ability in ((x, y) for x in versions for y in x.record.character if y.note):
            notes.setdefault(ability.key, []).append((each, ability.note))
            labels[ability.key] = f"The note on {each.record.character.name}’s {ability.label}"
        now = {each.key: each.note for each in state.sheet(key)} if key in state.cast else {}
        for ability, own in notes.items():
            for x, text in _lost(own, now.get(ability, "")):
                yield Earlier(Member, key, "note", labels[ability], x.step, x.at, text, ability=ability)


def _lost_passages(old: str, new: str) -> Iterator[tuple[str, str, str]]:
    """Each with what it is, and the new text with it put back. A changed set-up is play, not words."""
    runs = [
        ("".join(was), "".join(now))
        for was, now, _ in hunks(chunks(old), chunks(new), chunks(old), label=label_of_line)
    ]
    for place, (was, now) in enumerate(runs):
        is_words = label_of_line(was.lstrip("\n")) not in _SET_UP
        if is_words and in_words(was) and not _only_added_to(in_words(was), in_words(now)):
            yield part_of(was), in_words(was), "".join(x[place != n] for n, x in enumerate(runs))


def _of_the_sections(state: State) -> Iterator[Earlier]:
    for key, own in groupby(state.store.versions_of(RECORDS[Scene]), lambda each: each[0]):
        rows, now = list(own), state.find(Scene, key)
        if now and len(rows) == 1:
            continue
        versions = [
            _Version(step, at, revision, state.read(Scene, key, revision)) for _, revision, step, at in rows
        ]
        last = versions[-1]
        if not now:
            if section(text := last.record.text).heading.kind in ("scene", "part"):
                yield Earlier(Scene, key, "", f"All of {called(text)}", last.step, last.at, text.strip())
        elif section(now.text).heading.kind in ("scene", "part") or not now.describes:
            following = [*(each.record.text for each in versions[1:]), now.text]
            lost = {
                words: Earlier(
                    Scene,
                    key,
                    part,
                    f"The {part} of {called(now.text)}",
                    x.step,
                    x.at,
                    words,
                    edit=(back, new),
                )
                for x, new in zip(versions, following, strict=True)
                if x.record.text != new
                for part, words, back in _lost_passages(x.record.text, new)
            }
            there = {in_words(each) for each in chunks(now.text)} if lost else set()
            yield from (each for words, each in lost.items() if words not in there)


def _of_format3(state: State) -> Iterator[Earlier]:
    """A scene's fields had versions of their own then. One that is brought back becomes a note."""
    texts: dict[tuple[int, str], list[tuple[_Version, str]]] = {}
    for key, field, step, at, text in sorted(state.store.words_of_format3(), key=lambda each: each[2]):
        texts.setdefault((key, field), []).append((_Version(step, at, 0, None), text))
    for (key, field), own in texts.items():
        for each, text in _lost(own, own[-1][1]) if (now := state.find(Scene, key)) else ():
            if now and text not in now.text:
                what = f"The {field} of {called(now.text)}"
                edit = (f"{now.text.rstrip()}\n\n{text}\n\n", now.text)
                yield Earlier(Scene, key, field, what, each.step, each.at, text, edit=edit)


def _of_the_handouts(state: State) -> Iterator[Earlier]:
    writings = {field: _histories(state, each) for field, each in WORDS.items()}
    for key, versions in _histories(state, Handout).items():
        now: Any = state.latest(Handout, key)
        name, last = f"the handout “{now.title}”", versions[-1]
        if not state.find(Handout, key):
            yield Earlier(Handout, key, "", f"All of {name}", last.step, last.at, now.text, now.picture)
            continue
        for field, rewritten in writings.items():
            own = [(x, text) for x in versions if (text := getattr(x.record, field))]
            own += [(each, each.record.text) for each in rewritten.get(key, ())]
            for each, text in _lost(own, getattr(now, field)):
                yield Earlier(Handout, key, field, f"The {field} of {name}", each.step, each.at, text)
        for picture, each in {each.record.picture: each for each in versions}.items():
            if picture not in (0, now.picture):
                yield Earlier(
                    Handout, key, "picture", f"The picture of {name}", each.step, each.at, picture=picture
                )
