"""The Narrator's marks on a source. Each knows its place by its words, so that it outlives an edit."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby, takewhile
from typing import Literal, NamedTuple

from ..draft import ReadSheet
from ..party import Party
from .build import read_lines
from .grammar import Phrase, is_clause, is_sentence, statement
from .lines import Line, clean_lines, source_lines
from .listing import Listing
from .marks import ratings_in
from .wrapping import unwrapped

_KEPT_AS = {"secret": "secrets", "notes": "notes", "description": "description"}
_LEAD_IN = 60  # characters


@dataclass(frozen=True)
class Marked:
    """Words of a source, and what they are. "same" joins them to the character above."""

    kind: Literal["character", "same", "abilities", "secret", "notes", "description", "out"]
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
    """Read a text into a party. A mark that is not found is idle.

    Where marks overlap, a secret holds, and otherwise the later one.
    """
    if not marks:
        return read_lines(clean_lines(text), party)
    text = "\n".join(source_lines(text))
    found = [(mark, at) for mark in marks if (at := _place(mark, text)) is not None]
    pieces = list(_pieces(text, found))
    lines = clean_lines("\n".join(each.text for each in pieces))
    for line in lines:
        piece = pieces[line.number - 1]
        line.number, line.opens, line.held = piece.number, piece.opens, piece.held
        line.gap |= piece.opens
    for mark, at in (each for each in found if each[0].kind == "abilities"):
        first = text.count("\n", 0, at) + 1
        party.explained.update(range(first, first + mark.words.count("\n") + 1))
    read_lines(lines, party)
    for mark, at in found:
        number = text.count("\n", 0, at) + 1
        words = mark.words if mark.kind == "secret" else _without_secrets(mark.words, at, found)
        if mark.kind == "abilities":
            _give(_nearest(party, number, mark.owner), words, number)
        elif mark.kind in _KEPT_AS:
            _nearest(party, number, "").keep(_KEPT_AS[mark.kind], words.strip())
    return None


def _place(mark: Marked, text: str) -> int | None:
    def fit(at: int) -> int:
        pairs = zip(text[max(0, at - len(mark.before)) : at][::-1], mark.before[::-1], strict=False)
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    places = (each.start() for each in re.finditer(re.escape(mark.words), text))
    return max(places, key=fit, default=None) if mark.words.strip() else None


def _without_secrets(words: str, start: int, found: list[tuple[Marked, int]]) -> str:
    secrets = [range(at, at + len(mark.words)) for mark, at in found if mark.kind == "secret"]
    return "".join(x for at, x in enumerate(words, start) if not any(at in each for each in secrets))


def after_edit(marks: Sequence[Marked], old: str, new: str) -> list[Marked]:
    """The marks on an edited text. Whatever has taken the place of secret words is secret too."""
    old, new = ("\n".join(source_lines(each)) for each in (old, new))
    if not set(filter(str.strip, old.split("\n"))) & set(new.split("\n")):  # another text altogether
        return list(marks)
    return [moved for mark in marks for moved in _followed(mark, old, new)]


def _followed(mark: Marked, old: str, new: str) -> list[Marked]:
    if mark.kind != "secret" or (at := _place(mark, old)) is None or old == new:
        return [mark]
    was, now = (list(re.finditer(r"\S+|\n", each)) for each in (old, new))
    held = {n for n, word in enumerate(was) if at < word.end() and word.start() < at + len(mark.words)}
    secret, written, kept = set[int](), set[int](), 0
    for edit, a, b, c, d in SequenceMatcher(None, [x[0] for x in was], [x[0] for x in now]).get_opcodes():
        if edit == "equal":
            secret |= (same := {n - a + c for n in held if a <= n < b})
            kept += len(same)
        else:
            written |= set(range(c, d))
            if held & set(range(a, b) if b > a else (a - 1, a)):  # an insertion counts if it touches
                secret |= set(range(c, d))
    if 2 * kept < len(held) and mark.words in new:  # moved
        return [mark]
    if 2 * kept < len(held):  # rewritten, and perhaps moved as well, so any new words may be these
        secret |= written
    runs = ([*run] for is_secret, run in groupby(range(len(now)), secret.__contains__) if is_secret)
    spans = [(now[run[0]].start(), now[run[-1]].end()) for run in runs]
    return [Marked("secret", new[a:b], new[max(0, a - _LEAD_IN) : a]) for a, b in spans] or [mark]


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
            name = json.dumps(line[left:right].strip(" ,:*#"), ensure_ascii=False)
            yield _Piece(number, f"Name: {name}", opens=True)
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
