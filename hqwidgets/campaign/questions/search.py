"""One search over all that a seat may see."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from ...adventure.words import passage
from ...markdown import paragraphs
from ..adventures.contents import introduction, outlines, prepared_adventures, sections, text_of, title_of
from ..model.records import Aloud, Note
from ..model.registry import Saying
from ..model.state import State, query
from ..play.scenes import tellings
from ..story.chronicle import author_of, may_read
from ..story.handouts import visible_handouts

MOST_HITS = 50
_AROUND = 60  # characters shown before what was found, and twice as many after
_ACCENTS = re.compile("[\u0300-\u036f]")

_LATIN = re.compile("[\u00c0-\u024f’]")  # other scripts are searched as they are written
Found = Literal["character", "ability", "scene", "handout", "note"]


class Hit(TypedDict):
    kind: Found
    title: str
    text: str
    key: NotRequired[int]  # for the Narrator's page to open it


@lru_cache(100_000)
def folded(*texts: str) -> str:
    """For finding: case, accents and the shape of an apostrophe make no difference."""
    from anyascii import anyascii  # the site fetches its tables only for a search

    plain = _ACCENTS.sub("", unicodedata.normalize("NFD", "\n".join(texts).casefold()))
    return plain if plain.isascii() else _LATIN.sub(lambda found: anyascii(found[0]), plain)


def matches(words: list[str], *texts: str) -> bool:
    return all(map(folded(*texts).__contains__, words))


def _excerpt(texts: tuple[str, ...], word: str) -> str:
    text = next((each for each in texts if word in folded(each)), next(filter(None, texts), ""))
    at = max(0, folded(text).find(word))
    start = text.rfind(" ", 0, max(0, at - _AROUND)) + 1
    end = text.find(" ", at + 2 * _AROUND)
    shown = " ".join(text[start : end if end > 0 else None].split())[: 5 * _AROUND]
    return f"{'…' if start else ''}{shown}{'…' if end > 0 else ''}"


def _written(state: State, words: list[str]) -> Iterator[tuple[int, str, tuple[str, ...]]]:
    """Only a section whose source may hold the words is parsed. Characters and handouts are found as such."""
    for key, record in sections(state).items():
        if matches(words, record.text) and (text := text_of(state, key)).heading.kind in ("scene", "part"):
            blocks = (each for each in text.body if any(word in folded(each.source) for word in words))
            said = (" ".join(paragraphs(passage(each.source).words)) or each.source for each in blocks)
            yield key, title_of(record), (*islice(said, 2), record.text)
    for key, each in prepared_adventures(state).items():
        if notes := introduction(state, key):
            yield next(iter(outlines(state)[key].sections), 0), each.title, (notes,)


def _told(state: State) -> Iterator[tuple[int, str, tuple[str, ...]]]:
    yield from ((key, each.title, (each.text,)) for key, each in tellings(state).items())
    for each in reversed(state.all(Aloud).values()):
        if each.to in (0, state.seat.member):
            yield 0, "Read aloud", (each.text,)


def _found(state: State, words: list[str]) -> Iterator[tuple[Found, int, str, tuple[str, ...]]]:
    """Each with its key, its title and its texts. Names come first, and the newest notes before older."""
    sheets = state.visible_sheets()
    named = {key for key, sheet in sheets.items() if matches(words, sheet.name)}
    for key, sheet in sorted(sheets.items(), key=lambda each: each[0] not in named):
        if key in named or matches(words, sheet.name, sheet.description, sheet.notes, sheet.secrets):
            yield "character", key, sheet.name, (sheet.description, sheet.notes, sheet.secrets)
    for key, title, texts in _written(state, words) if state.seat.is_narrator else _told(state):
        if matches(words, title, *texts):
            yield "scene", key, title, texts
    for key, handout in visible_handouts(state).items():
        if matches(words, handout.title, handout.text):
            yield "handout", key, handout.title, (handout.text,)
    for key, sheet in sheets.items():
        for ability in sheet.abilities:
            if matches(words, ability.label, ability.note):
                yield "ability", key, sheet.name, (f"{ability.label}. {ability.note}".strip(". "),)
    for key, note in reversed(state.all(Note).items()):
        if may_read(state.seat, note) and matches(words, note.text):
            by = author_of(state, state.seat, note) or "The Narrator"
            yield "note", key, f"{by}, in secret" if note.secret else by, (note.text,)


@query("player", "screen")
def search(state: State, text: Saying) -> list[Hit]:
    """What holds every word of `text`."""
    if not (words := folded(text).split()):
        return []
    hits = []
    for kind, key, title, texts in islice(_found(state, words), MOST_HITS):
        hits.append(hit := Hit(kind=kind, title=title, text=_excerpt(texts, words[0])))
        if state.seat.is_narrator:
            hit["key"] = key
    return hits
