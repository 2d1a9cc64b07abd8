"""The Narrator's marks on a source. Each knows its place by its words, so that it outlives an edit."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher, get_close_matches
from itertools import takewhile
from typing import Literal, NamedTuple

from ..draft import ReadSheet
from ..party import Party
from .build import read_lines
from .grammar import Phrase, is_clause, is_sentence, statement
from .lines import Line, clean_lines, source_lines
from .listing import Listing
from .marks import ratings_in
from .wrapping import unwrapped


@dataclass(frozen=True)
class Marked:
    """Words of a source, and what they are. "same" joins them to the character above."""

    kind: Literal["character", "same", "abilities", "secret", "out"]
    words: str
    before: str = ""  # some of the text that leads up to them, in case they come twice
    owner: str = ""  # of abilities


class _Piece(NamedTuple):
    """A line, or as much of one as a mark or the lack of one covers."""

    number: int
    text: str
    opens: bool = False
    held: bool = False


def read_marked(text: str, marks: Sequence[Marked], party: Party) -> None:
    """Read a text into a party. Where marks overlap the later holds, and one that is not found is idle."""
    if not marks:
        return read_lines(clean_lines(text), party)
    text = "\n".join(source_lines(text))
    marks = [_reworded(x, text) if x.kind == "secret" and x.words not in text else x for x in marks]
    found = [(mark, at) for mark in marks if (at := _place(mark, text)) is not None]
    pieces = list(_pieces(text, found))
    lines = clean_lines("\n".join(each.text for each in pieces))
    for line in lines:
        piece = pieces[line.number - 1]
        line.number, line.opens, line.held = piece.number, piece.opens, piece.held
        line.gap |= piece.opens
    read_lines(lines, party)
    for mark, at in found:
        number = text.count("\n", 0, at) + 1
        if mark.kind == "secret":
            _nearest(party, number, "").keep("secrets", mark.words.strip())
        elif mark.kind == "abilities":
            _give(_nearest(party, number, mark.owner), mark.words, number)
    return None


def _place(mark: Marked, text: str) -> int | None:
    def fit(at: int) -> int:
        pairs = zip(text[max(0, at - len(mark.before)) : at][::-1], mark.before[::-1], strict=False)
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    places = (each.start() for each in re.finditer(re.escape(mark.words), text))
    return max(places, key=fit, default=None) if mark.words.strip() else None


def _reworded(mark: Marked, text: str) -> Marked:
    """A secret whose words have been edited: what follows the words that led up to it, or is most like it."""
    words = list(re.finditer(r"\S+", text))
    old, new = mark.words.split(), [each[0] for each in words]
    run = SequenceMatcher(None, old, new, autojunk=False).find_longest_match()
    led = text.find(mark.before) if mark.before.strip() else -1
    if run.size * 3 >= len(old) > 0:
        start = words[max(0, run.b - run.a)].start()
        end = words[min(len(new), run.b + len(old) - run.a) - 1].start()
        start = led + len(mark.before) if 0 <= led <= start <= led + 2 * len(mark.before) else start
    elif led >= 0:
        start = led + len(mark.before)
        end = start + sum(map(len, text[start:].splitlines(keepends=True)[: mark.words.strip().count("\n")]))
    elif alike := get_close_matches(mark.words, re.findall(r"[^\s.!?][^.!?\n]*[.!?]?", text), 1):
        start = end = text.find(alike[0])
    else:
        return mark
    rest = re.match(r"[^.!?,\n]*[.!?]?", text[end:])  # words may have been added at its end
    return replace(mark, words=text[start : end + (rest.end() if rest else 0)])


def _pieces(text: str, found: list[tuple[Marked, int]]) -> Iterator[_Piece]:
    start = 0
    for number, line in enumerate(text.split("\n"), 1):
        end, opens, held, names = start + len(line), False, False, list[tuple[int, int]]()
        letters = list(line)
        for mark, at in (each for each in found if each[1] <= end and start < each[1] + len(each[0].words)):
            left, right = max(0, at - start), min(len(line), at + len(mark.words) - start)
            whole = not re.search(r"\w", line[:left] + line[right:])
            if mark.kind == "character" and at >= start and not whole and _is_a_name(mark.words):
                names = [(left, right)]
            elif mark.kind in ("character", "same"):
                opens = mark.kind == "character" and at >= start
                held, names = not opens, []
            elif mark.kind != "abilities" or whole or not is_sentence(line):  # a sentence stays whole
                letters[left:right] = [""] * (right - left)
        for left, right in names:
            told = is_sentence(line[:left] + line[right:]) and line[-1] in '.!?"”'  # and so stays as it is
            yield from _rest(number, "".join(letters if told else letters[:left]))
            yield _Piece(
                number, f"Name: {json.dumps(line[left:right].strip(' ,:*#'), ensure_ascii=False)}", opens=True
            )
            yield from _rest(number, "" if told else "".join(letters[right:]).lstrip(" ,:*–—-"))
        if not names and ((left_over := "".join(letters)) == line or re.search(r"\w", left_over)):
            yield _Piece(number, left_over, opens, held)
        start = end + 1


def _rest(number: int, text: str) -> list[_Piece]:
    return [_Piece(number, text)] if re.search(r"\w", text) else []


def _is_a_name(words: str) -> bool:
    return "\n" not in words and not is_sentence(words) and not any(ratings_in(words))


def _nearest(party: Party, number: int, name: str) -> ReadSheet:
    """The sheet of that name, or else of any, that begins nearest above a line."""
    sheets = [x for x in party.drafts if x.entries or x.certain] or [party.begin("", number, certain=True)]
    return min(sheets, key=lambda x: (bool(name) and x.name != name, x.line > number, abs(x.line - number)))


def _give(sheet: ReadSheet, words: str, number: int) -> None:
    listing = Listing(sheet)
    for line in unwrapped(clean_lines(words)):
        said, place = statement(line), Line(number + line.number - 1, line.text, line.depth, bullet=True)
        told = [Phrase(x.name, x.rating, text=f"{x.name} {x.written}") for x in ratings_in(line.text)]
        in_sentences = told and any(map(is_clause, said.entries))
        listing.add(told if in_sentences else said.entries, place, said.label)
