"""A section's text as blocks: headings, boxes, notes, tables of dice and contests, each with its lines."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from textwrap import dedent
from typing import TYPE_CHECKING, Literal, NamedTuple

from .markup import BOXED, is_boxed_html, parser
from .phrases import folded
from .words import CALLOUT, READ_ALOUD, VERBATIM, Link, Passage, as_shown, is_private, passage, plain

if TYPE_CHECKING:
    from markdown_it.token import Token

Kind = Literal["heading", "box", "callout", "note", "field", "dice", "contest", "rule"]
#: A list that has one of these labels is a contest.
MAKES_A_CONTEST = ("Contest", "Against", "Party")
OF_A_SET_UP = ("Contest", "Category", "Goal", "Party", "Against", "Instigator", "Assured", "Suitable")
OF_A_CONTEST = (*OF_A_SET_UP, "Optional", "Climax", "Victory", "Defeat")
OF_A_SCENE = ("Present", "Handouts", "Opens with", "Next")
KNOWN = {folded(each): each for each in (*OF_A_CONTEST, *OF_A_SCENE, "Rules")}
KNOWN |= {"success": "Victory", "win": "Victory", "failure": "Defeat", "lose": "Defeat"}
_REPEATED = ("Party", "Against", *OF_A_SCENE)
BULLET = re.compile(r"\s*+(?:[-*+]|\d{1,9}[.)])\s++")
LABELLED = re.compile(r"[*_]*+([^\W\d_][\w'’ ]{0,40}?)[*_\s]*+:(?:[*_]++(?=\s|$))?(?!//)\s*+")
#: How a quotation starts when it is the author's own remark, and not words to read aloud.
_REMARK = re.compile(r"\W*+(?:[^\s:.!?,]++ ?){1,4}:|#|(\*\*|__)[^*_\n]++(?:(?<=[.!])\1|\1 ?(?:\n|$|[-–—]))")
#: Words that mark a box as conditional, so that it is not read out as a scene opens.
CONDITION = re.compile(r"(?i)\b(?:if|when|unless|only|once|after)\b")
_ADDRESSED = re.compile(
    r"(?i)\A\W*+(?:if|when|unless|once|should) (?:the )?(?:players?|heroes|party|pcs?|characters|they)\b"
    r"|\b(?:note|nb)[*_]*:|\bsecretly\b|\b(?:don[’']?t|do not) read\b"
    r"|(?<!!)\[(?:[^\[\] ]*+ ){2}[^\[\]]*+\](?![(\[\]])|(?m:^[-–— ]+(?:if|when|unless)\b)"
)
_READ_THIS = re.compile(r"(?i)[*_]*read(?: this)?[- ](?:aloud|out)[*_]*:[*_]*+ ++(?=\S)")
_DIE = re.compile(r"(?i)(?:roll )?\(?([1-9]?)d(\d{1,3}|%)\)?")
_UNDRAWN = ("css", "metadata", "dataview", "dataviewjs")


class Field(NamedTuple):
    """A bullet with a label. Its value runs on to the next line after a final comma or semicolon."""

    label: str
    value: str
    start: int
    end: int
    lead: str  # all that comes before its value


_Item = tuple[int, int, Field | None]  # a list item's start and end lines, and its field if it has a label


@dataclass(frozen=True)
class Block:
    """One block of a section. `source` is its Markdown without comments or a quotation's ">" marks."""

    kind: Kind
    start: int
    end: int
    source: str
    level: int = 0  # set only for a heading
    title: str = ""  # the title of a callout or a box
    opens: bool = False  # whether a box is plainly for reading aloud, and so may be an opening
    fields: tuple[Field, ...] = ()
    remarks: str = ""  # a contest's lines that are not known fields
    marks: tuple[str, ...] = ()  # "Climax" or "Optional", where a contest's heading says so

    def read(self, link: Link | None = None) -> Passage:
        return passage(self.source, link, guarded=self.kind == "box")

    @cached_property
    def passage(self) -> Passage:
        """The block as players would read it, if it were shown."""
        return as_shown(self.source) if self.kind in ("note", "callout") else self.read()

    @property
    def pictures(self) -> tuple[str, ...]:
        may = re.search(r"(?i)!\[|<img", self.source)
        return self.passage.pictures + self.passage.pictures_aside if may else ()

    def value(self, label: str) -> str:
        return next(
            (each.value for each in self.fields if each.label == label), "yes" * (label in self.marks)
        )


class Dice(NamedTuple):
    dice: int
    sides: int
    headings: list[str]
    rows: list[list[str]]  # each row's cells, as Markdown

    def row_of(self, total: int) -> int | None:
        for place, (faces, *_) in enumerate(self.rows):
            # On percentile dice, 00 is 100.
            numbers = [int(each) or self.sides for each in re.findall(r"\d{1,4}", faces)]
            is_range = len(numbers) == 2 and re.search("[-–—]|to", faces)
            if total in (range(numbers[0], numbers[1] + 1) if is_range else numbers):
                return place
            if numbers and faces.endswith("+") and total > numbers[0]:
                return place
        return None


def dice_of(block: Block) -> Dice:
    lines = (re.split(r"(?<!\\)\|", line)[1:-1] for line in block.passage.words.split("\n"))
    (die, *headings), _, *rows = ([x.strip().replace("\\|", "|") for x in cells] for cells in lines)
    found = _DIE.fullmatch(plain(die))
    assert found
    return Dice(int(found[1] or 1), int(found[2].replace("%", "100")) or 100, [die, *headings], rows)


def _field(lines: list[str], start: int, end: int) -> Field | None:
    bullet = BULLET.match(lines[start])
    if not (bullet and (labelled := LABELLED.match(lines[start], bullet.end()))):
        return None
    label, value, last = labelled[1].strip(), lines[start][labelled.end() :].strip(), start + 1
    while last < end and value.endswith((",", ";")) and lines[last][:1].isspace():
        if BULLET.match(lines[last]) or lines[last].lstrip()[:1] in ">":
            break
        value, last = f"{value} {lines[last].strip()}", last + 1
    return Field(KNOWN.get(folded(label), label), value, start, last, lines[start][: labelled.end()])


def _contest(lines: list[str], items: list[_Item]) -> Block:
    start, end, fields = items[0][0], items[-1][1], tuple(x for *_, x in items if x)
    known = [each for each in fields if each.label in KNOWN.values()]
    taken = {line for each in known for line in range(each.start, each.end)}
    runs = ([lines[n] for n in range(first, last) if n not in taken] for first, last, _ in items)
    remarks = "\n\n".join(filter(None, (dedent("\n".join(run)).strip() for run in runs)))
    return Block("contest", start, end, "\n".join(lines[start:end]), fields=fields, remarks=remarks)


def _lists(lines: list[str], spans: list[tuple[int, int]]) -> list[list[_Item]]:
    """Split what Markdown reads as one list at blank lines and repeated labels, keeping a contest whole."""
    tight: list[list[_Item]] = []
    for start, end in spans:
        item = start, end, _field(lines, start, end)
        if not tight or tight[-1][-1][1] < start or _labels([item]) & _labels(tight[-1]) - set(_REPEATED):
            tight.append([])
        tight[-1].append(item)
    lists: list[list[_Item]] = []
    for items in tight:
        before, own = _labels(lists[-1]) if lists else set(), _labels(items)
        if before and own and not before & own and not ("Contest" in own and before & set(MAKES_A_CONTEST)):
            lists[-1] += items
        else:
            lists.append(items)
    return lists


def spellings(labels: Container[str]) -> list[str]:
    """Every way of writing these labels, such as "success" for Victory."""
    return [written for written, label in KNOWN.items() if label in labels]


def _labels(items: list[_Item]) -> set[str]:
    return {field.label for *_, field in items[-50:] if field and field.label in OF_A_CONTEST}


def _listed(lines: list[str], spans: list[tuple[int, int]]) -> Iterator[Block]:
    """One block for each item of a list, except that a contest's items make a single block."""
    for items in _lists(lines, spans):
        if any(field and field.label in MAKES_A_CONTEST for *_, field in items):
            yield _contest(lines, items)
            continue
        for start, end, field in items:
            kind: Kind = "field" if field and field.label in (*OF_A_SCENE, "Rules") else "note"
            yield Block(kind, start, end, "\n".join(lines[start:end]), fields=(field,) if field else ())


def _quotation(lines: list[str], start: int, end: int) -> Block:
    source = "\n".join(re.sub(r"^\s*> ?", "", each) for each in lines[start:end]).strip()
    if callout := CALLOUT.match(source):
        kind, source = callout[1].casefold(), source[callout.end() :]
        if kind not in READ_ALOUD:
            return Block("callout", start, end, source, title=plain(callout[2]) or kind.capitalize())
        if not source.strip():  # a callout on one line has its words where the title would be
            return Block("box", start, end, callout[2], opens=kind != BOXED)
        title = plain(callout[2])
        opens = kind != BOXED and not (is_private(title) or CONDITION.search(title))
        return Block("box", start, end, source, title=title, opens=opens)
    if source.startswith("```") and source.partition("\n")[0].strip("`") == VERBATIM:
        return Block("box", start, end, source, opens=True)
    if is_private(source):
        return Block("callout", start, end, source)
    return _box(source, start, end)


def _box(source: str, start: int, end: int) -> Block:
    is_remark = _REMARK.match(re.sub(r"!\[.*", "", source[:200]).strip())
    may_be = _ADDRESSED.search(source) and _ADDRESSED.search(passage(source, guarded=True).words)
    return Block("box", start, end, source, opens=not (is_remark or may_be))


def _trimmed(lines: list[str], token: Token) -> tuple[int, int]:
    assert token.map
    start, end = token.map
    while end > start + 1 and not "".join(lines[end - 1 : end]).strip():
        end -= 1
    return start, end


def blocks_of(lines: list[str]) -> list[Block]:
    """A section's blocks. Contest lists with only notes between them are joined if they share no label."""
    found, last = list[Block](), None
    for block in _blocks(lines):
        if block.kind == "contest" and last is not None:
            before, own = ({x.label for x in each.fields} & {*OF_A_CONTEST} for each in (found[last], block))
            if not before & {*own, "Victory", "Defeat"}:
                items: list[_Item] = []
                for each in (*found[last:], block):
                    items += [(each.start, each.end, None), *((each.end, each.end, x) for x in each.fields)]
                found[last:], block = [], _contest(lines, items)
        last = len(found) if block.kind == "contest" else last if block.kind in ("note", "field") else None
        found.append(block)
    return found


def _blocks(lines: list[str]) -> Iterator[Block]:
    tokens = parser().parse("\n".join(lines))
    tops = [place for place, each in enumerate(tokens) if each.level == 0 and each.map]
    for place, following in pairwise([*tops, len(tokens)]):
        token, inner = tokens[place], tokens[place + 1 : following]
        start, end = _trimmed(lines, token)
        source = "\n".join(lines[start:end])
        if token.type == "heading_open":
            yield Block("heading", start, end, inner[0].content, level=int(token.tag[1]))
        elif token.type == "blockquote_open":
            yield _quotation(lines, start, end)
        elif token.type.endswith("list_open"):
            yield from _listed(lines, [_trimmed(lines, x) for x in inner if x.level == 1 and x.map])
        elif token.type == "table_open" and _DIE.fullmatch(plain(inner[3].content)):
            yield Block("dice", start, end, source)
        elif token.type == "html_block" and is_boxed_html(source):
            yield Block("box", start, end, re.sub(r"</?blockquote[^<>]*>", "", source).strip())
        elif token.type == "paragraph_open" and (cue := _READ_THIS.match(source)):
            yield _box(source[cue.end() :], start, end)
        elif token.type != "front_matter" and token.info.strip() not in _UNDRAWN:
            yield Block("rule" if token.type == "hr" else "note", start, end, source)
