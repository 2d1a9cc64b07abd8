"""A text cut at its headings, and what one section holds.

A scene, a character or a handout keeps the smaller headings under it. Any other heading is a part by itself.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from ..rules.errors import Refused
from ..rules.text import MAX_NAME
from .blocks import CONDITION, MAKES_A_CONTEST, Block, Field, blocks_of, dice_of, spellings
from .markup import Source, lines_of, parser, source_of
from .phrases import QUOTED, as_line, quoted, unquoted
from .words import Passage, as_shown, passage, plain, public_title, unveiled, web_link

Kind = Literal["scene", "character", "handout", "part"]
MAX_SECTIONS = 20_000
_NUMBER = (
    r"\d{1,3}(?:\.\d{1,3})*[a-z]?|[a-z]\d{0,3}|[ivx]{1,5}|one|two|three|four|five|six|seven|eight|nine|ten"
)
_NAMED = re.compile(
    rf"(scene|character|handout)(?:\s+#?({_NUMBER})\b)?(?:\s*[:—–]|\s+--?\s|(?(2)(?:[.)]|$)|(?!)))\s*",
    re.IGNORECASE,
)
_MAY_HAVE_A_CONTEST = re.compile(rf"(?i)(?:{'|'.join(MAKES_A_CONTEST)})[*_\s]*+:")
GO_TO = r"(?:go(?: on)?|turn|skip) to|continue (?:at|with)"  # the words before an exit's title
_GO_TO = re.compile(rf"(?i)(?:^|(?<=[.!?;,]) )(?:then )?(?:{GO_TO}) .*")
_STAGE_DIRECTION = re.compile(r"(?i)([*_])(?=[^*_]*\bthe (?:heroes|players|party|PCs)\b)[^*_]+\1")
_CUE = re.compile(r"(?i)[\W_]{0,9}read(?: this)?[- ](?:aloud|out)[\W_]{0,9}")
OWN_MARK = re.compile(r"(?i)(?<=\S) \((optional|climax)\)$")  # in a title, and for the Narrator alone
#: What follows the name of a character or a handout in brackets is for the Narrator, unless it is a number.
_REMARK = re.compile(r"(?<=\S) (?:\((?!\d+\))(?:[^()]|\([^()]*\))*\)|\[(?!\d+\])[^\[\]]*\])$")
_TITLE = re.compile(r"(?im)^title:(.+)")


class Heading(NamedTuple):
    level: int = 0  # 0 for whatever comes before the first heading
    words: str = ""  # the whole heading, with any "Scene 2:"
    kind: Kind = "part"
    name: str = ""
    number: str = ""
    id: str = ""  # as in {#id}
    in_full: str = ""  # a character's or a handout's name with any remark, which a field may call it by


class Piece(NamedTuple):
    """Some lines of a section, as plain Markdown."""

    start: int
    end: int
    words: str


def paragraphs(pieces: Iterable[Piece]) -> list[Piece]:
    """The pieces, joining those with no blank line between them, such as the items of a list."""
    found: list[Piece] = []
    for each in pieces:
        if found and found[-1].end == each.start:
            each = Piece(found[-1].start, each.end, f"{found.pop().words}\n{each.words}")
        found.append(each)
    return found


def prose(pieces: Iterable[Piece]) -> str:
    return "\n\n".join(each.words for each in paragraphs(pieces))


def _without_remark(name: str) -> str:
    bare = _REMARK.sub("", name)
    return public_title(bare) or bare  # a name cannot be empty


def heading_of(source: str, level: int) -> Heading:
    source = source if QUOTED.search(source) else unveiled(source)[0]
    words, id = plain(source), re.search(r"\{#([^{}]*)\}\s*$", source[-200:])
    kind, name, number = "part", unquoted(source) if QUOTED.fullmatch(source) else words, ""
    in_full = ""
    if named := _NAMED.match(words):
        literal = QUOTED.search(source)
        is_quoted = literal and literal.end() == len(source) and _NAMED.fullmatch(source[: literal.start()])
        rest = unquoted(literal[0]) if literal and is_quoted else words[named.end() :]
        if rest or (named[2] and named[1].lower() != "character"):
            kind, name, number = named[1].lower(), rest or words, (named[2] or "").casefold()
        if kind in ("character", "handout") and not is_quoted:
            in_full, name = name, _without_remark(name[:1000])
    name = " ".join(name.split())[:MAX_NAME].strip()
    return Heading(level, words[: 2 * MAX_NAME], kind, name, number, id[1] if id else "", in_full or name)  # type: ignore[arg-type]


def as_heading(name: str) -> str:
    """A character's or a handout's name as it is written, quoted if part of it would read as a remark."""
    return as_line(name) if _without_remark(name) == name else quoted(name)


def ending_told(value: str) -> Passage:
    """A contest's Victory or Defeat as players would read it, without the words that name its exit."""
    return passage(_GO_TO.sub("", value), guarded=True)


def split(text: str) -> list[str]:
    """The sections of a text. Together they are all of it, just as it was written."""
    tokens = parser().parse("\n".join(source_of(text).lines))
    starts, within = [0], 0  # `within` is the level of the scene, character or handout that is open
    for place, token in enumerate(tokens):
        if token.type == "heading_open" and token.level == 0 and token.map:
            heading = heading_of(tokens[place + 1].content, int(token.tag[1]))
            if heading.kind != "part" or not within or heading.level <= within:
                starts.append(token.map[0])
                within = 0 if heading.kind == "part" else heading.level
    if len(starts) > MAX_SECTIONS:
        raise Refused(f"An adventure can have {MAX_SECTIONS:,} headings at most.")
    lines = lines_of(text)
    cut = zip(starts, [*starts[1:], len(lines)], strict=True)
    return ["".join(lines[start:end]) for start, end in cut if start < end]


def _apart(texts: Iterable[str]) -> Iterator[str]:
    """The sections, with a part's heading enlarged where the section before would otherwise swallow it."""
    within = 0
    for text in texts:
        level, _, kind, *_ = section(text).heading
        yield re.sub(r"^ {0,3}#+", "#" * within, text) if kind == "part" and level > within > 0 else text
        within = 0 if kind == "part" else level


def joined(texts: Iterable[str]) -> str:
    """Sections as one text. A line ending is added to any that ended its file without one."""
    *earlier, last = [*_apart(texts)] or [""]
    return "".join(each if each.endswith(("\n", "\r")) else f"{each}\n\n" for each in earlier) + last


class Section:
    """One heading and its text. It is parsed only on demand, since a book has thousands of sections."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def lines(self) -> list[str]:
        return lines_of(self.text)

    @cached_property
    def source(self) -> Source:
        return source_of(self.text)

    @cached_property
    def blocks(self) -> list[Block]:
        blocks = blocks_of(self.source.lines)
        if blocks and blocks[0].kind == "heading" and (mark := OWN_MARK.search(plain(blocks[0].source))):
            contests = [at for at, each in enumerate(blocks) if each.kind == "contest"]
            for at in contests[-1:] if mark[1].lower() == "climax" else contests:
                blocks[at] = replace(blocks[at], marks=(mark[1].title(),))
        return blocks

    @cached_property
    def heading(self) -> Heading:
        first = self.text.partition("\n")[0].rstrip()
        if simple := re.fullmatch(r"(#{1,6}) +([^#%<\r]+)", first):  # no need to parse the rest
            return heading_of(simple[2], len(simple[1]))
        block = next(iter(self.blocks), None)
        is_headed = block and block.kind == "heading" and block.start == 0
        return heading_of(block.source, block.level) if block and is_headed else Heading()

    @property
    def body(self) -> list[Block]:
        return self.blocks[bool(self.heading.level) :]

    @cached_property
    def stated_title(self) -> str:
        """The title in its front matter, in Homebrewery's, or in HTML."""
        matter = re.match(r"(?s)(?:---|```metadata)\n(.*?)\n(?:---|```)", "\n".join(self.source.lines))
        found = matter and _TITLE.search(matter[1])
        found = found or re.search(r"(?is)<h1\b[^<>]*>(.{1,500}?)</h1>", self.text[:5000])
        return plain(found[1].strip().strip("\"'"))[:MAX_NAME] if found else ""

    @cached_property
    def contests(self) -> list[Block]:
        may = _MAY_HAVE_A_CONTEST.search(self.text)
        return [each for each in self.blocks if each.kind == "contest"] if may else []

    @property
    def boxes(self) -> list[Block]:
        return [
            each
            for each in self.blocks
            if each.kind == "box" and (each.passage.words or each.passage.pictures)
        ]

    @cached_property
    def opening(self) -> Block | None:
        """The box that a scene or a character starts with, after any pictures or “Read aloud:”."""
        if self.heading.kind not in ("scene", "character"):
            return None
        body = (each for each in self.body if not (each.kind == "note" and _CUE.fullmatch(each.source)))
        first = next((x for x in body if x.kind == "box" or not x.pictures or x.passage.words), None)
        if not (first and first.opens):
            return None
        above = (each.text for each in self.source.comments if 0 < each.line < first.start)
        return None if any(map(CONDITION.search, above)) else first

    @cached_property
    def given(self) -> list[tuple[Block, Passage]]:
        """What players get of a handout: all but its callouts, up to any note of the Narrator's."""
        found = []
        for block in (each for each in self.body if each.kind != "callout"):
            read = passage("\n".join(self.source.lines[block.start : block.end]), web_link, guarded=True)
            if _STAGE_DIRECTION.fullmatch(read.words):
                read = Passage("", read.words)
            found.append((block, read))
            if read.turns_private:
                break
        return found

    @property
    def opening_words(self) -> str:
        return self.opening.passage.words if self.opening else ""

    @cached_property
    def pictures(self) -> list[tuple[int, str]]:
        """Each picture's line and path."""
        may = re.search(r"(?i)!\[|<img", self.text)
        return [(each.start, path) for each in (self.blocks if may else ()) for path in each.pictures]

    def fields(self, *labels: str) -> list[Field]:
        may = re.search(f"(?i){'|'.join([*labels, *spellings(labels)])}", self.text)
        return [x for each in (self.blocks if may else ()) for x in each.fields if x.label in labels]

    def words_of(self, block: Block) -> str:
        """A block as plain Markdown, with any private part, and with marks such as a heading's "#"."""
        if block.kind == "contest":
            return passage(block.remarks).words
        found = passage("\n".join(self.source.lines[block.start : block.end]))
        return "\n\n".join(filter(None, (found.words, found.aside)))

    def pieces(self, blocks: Iterable[Block]) -> list[Piece]:
        return [Piece(each.start, each.end, words) for each in blocks if (words := self.words_of(each))]

    @property
    def notes(self) -> str:
        """The Narrator's notes: the whole body except boxes, fields and rules."""
        return prose(self.pieces(each for each in self.body if each.kind not in ("box", "field", "rule")))

    def passages(self) -> Iterator[Passage]:
        """The passages of the section that the Narrator can choose to show."""
        for block in self.blocks:
            if block.kind == "contest":
                yield from (ending_told(block.value(label)) for label in ("Victory", "Defeat"))
            else:
                yield block.passage
            if block.kind == "dice":
                yield from (as_shown(cell) for row in dice_of(block).rows for cell in row[1:])


section = lru_cache(maxsize=2 * MAX_SECTIONS)(Section)
