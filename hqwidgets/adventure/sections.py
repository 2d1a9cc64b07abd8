"""Markdown cut into sections, and each section into quotations, prose, fields and pictures.

It goes line by line, since Markdown itself would take a note that follows a quotation into that quotation.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

from .phrases import folded, masked

VERBATIM = "verbatim"  # a fenced block of this kind holds prose that looks like something else
_HEADING = re.compile(r" {0,3}(#{1,2})\s+(\S.*)")
_SECTION = re.compile(r"\s*(#*)[\s*_]*((?:scene|character|handout)[\s*_]*:.*)", re.IGNORECASE)
_UNDERLINE = re.compile(r" {0,3}(-+|=+)\s*")
_FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})(.*)")
_QUOTATION = re.compile(r" {0,3}> ?(.*)")
_ITEM = re.compile(r"(\s*)[-*+•]\s+(\S.*)")
_LABELLED = re.compile(r"[*_]*([^\W\d_][\w'’ ]{0,40}?)[*_ ]*:(?:[*_]+(?= |$))?(?!//)\s*(.*)")
_IMAGE = re.compile(r'!\[([^\[\]]*)\]\(\s*(?:<([^<>]+)>|((?:[^()"]|\([^()]*\))+?))(?:\s"[^"]*")?\)')


class Line(NamedTuple):
    number: int
    text: str
    literal: bool = False  # within a fenced block


class Field(NamedTuple):
    line: int
    label: str
    value: str
    bulleted: bool = True


class Image(NamedTuple):
    line: int
    words: str
    path: str
    public: bool


@dataclass
class Section:
    line: int
    level: int
    heading: str
    body: list[Line] = field(default_factory=list)


class Parts(NamedTuple):
    quotation: str
    prose: str
    fields: list[Field]
    images: list[Image]


def _uncommented(line: str, *, within: bool) -> tuple[str, bool]:
    """A line without its HTML comments, and whether one is still open at its end."""
    kept = ""
    while line:
        before, found, line = line.partition("-->" if within else "<!--")
        kept, within = kept + ("" if within else before), within != bool(found)
    return kept, within


def _misplaced(line: str, following: str, section: Section) -> str:
    """What is wrong with a heading that would be swallowed by a section, which may be a handout."""
    if (like := _SECTION.fullmatch(line)) and (like[1] or _UNDERLINE.fullmatch(following)):
        return f"Write a section’s heading as “## {like[2][:80]}”."
    if (
        line.startswith("# ")
        and folded(section.heading).startswith("handout")
        and any(x.text.strip() for x in section.body)
    ):
        return "This heading would be part of the handout above it. If it is meant to be, use “###”."
    return ""


def sections(text: str) -> tuple[list[Section], list[tuple[int, str]]]:
    """The first is what comes before any heading. Also gives any mistakes, with their lines."""
    found, mistakes, lines = [Section(1, 0, "")], list[tuple[int, str]](), text.split("\n")
    fence, verbatim, commented, opened = "", False, False, 0
    for number, (line, following) in enumerate(pairwise([*lines, ""]), 1):
        if not fence and (commented or "<!--" in line):
            opened = opened if commented else number
            line, commented = _uncommented(line, within=commented)
        mark, body = _FENCE.fullmatch(line), found[-1].body
        if fence:
            closes = bool(mark and mark[1].startswith(fence) and not mark[2].strip())
            body.append(Line(number, "") if closes and verbatim else Line(number, line, True))
            fence = "" if closes else fence
        elif mark:
            fence, verbatim, opened = mark[1], mark[2].strip() == VERBATIM, number
            body.append(Line(number, "") if verbatim else Line(number, line, True))
        elif (heading := _HEADING.fullmatch(line)) and (heading[1] == "##" or len(found) == 1):
            words = heading[2].rstrip()
            bare = words.rstrip("#")
            found.append(Section(number, len(heading[1]), (bare if bare.endswith(" ") else words).strip()))
        elif mistake := _misplaced(line, following, found[-1]):
            mistakes.append((number, mistake))
        else:
            body.append(Line(number, line))
    if fence or commented:
        mistakes.append((opened, f"This {'fenced block' if fence else 'comment'} is never closed."))
    return found, mistakes


def _joined(lines: list[str | None]) -> str:
    """None stands where something else was, and the blank lines around it count as one."""
    runs: list[list[str]] = [[]]
    for line in lines:
        if line is None:
            runs.append([])
        else:
            runs[-1].append(line)
    return "\n\n".join(filter(None, ("\n".join(run).strip() for run in runs)))


def label_of(item: str, known: frozenset[str]) -> tuple[str, str] | None:
    """A bullet is a field if its label is known, or is short enough to be a misspelling of one that is."""
    found = _LABELLED.fullmatch(item)
    return (
        (found[1], found[2]) if found and (folded(found[1]) in known or len(found[1].split()) <= 2) else None
    )


def _stray(line: str, known: frozenset[str]) -> tuple[str, str] | None:
    """A line that is a field but for its bullet."""
    found = _LABELLED.fullmatch(re.sub(r"^\d+[.)]\s+", "", line.strip()))
    return (
        (found[1], found[2]) if found and folded(found[1]) in known - {"notes", "narrator's notes"} else None
    )


def parts(section: Section, known: frozenset[str] | None, *, quotations: bool, unlabelled: str = "") -> Parts:
    """Without `known` labels it has no fields. A bullet that fits `unlabelled` is a field with no label."""
    quotation: list[str | None] = []
    prose: list[str | None] = []
    fields: list[Field] = []
    images: list[Image] = []
    indent = None  # of the field that a line may go on with
    for number, text, literal in section.body:
        quoted = _QUOTATION.fullmatch(text) if quotations and not literal else None
        item = _ITEM.fullmatch(text.rstrip()) if known and not literal else None
        labelled = label_of(item[2], known) if item and known else None
        within = indent is not None and not (literal or quoted) and text[: indent + 1].isspace()
        if labelled or (item and not within and unlabelled and re.fullmatch(unlabelled, masked(item[2]))):
            assert item
            fields.append(Field(number, *(labelled or ("", item[2]))))
            indent = len(item[1])
        elif known and not (literal or item) and (stray := _stray(text, known)):
            fields.append(Field(number, *stray, bulleted=False))
        elif within and text.strip():
            fields[-1] = fields[-1]._replace(
                value=fields[-1].value + (f", {item[2]}" if item else f" {text.strip()}")
            )
        else:
            indent = None if text.strip() else indent
            words = quoted[1] if quoted else text
            shown = [] if literal else list(_IMAGE.finditer(words))
            images += [Image(number, x[1], unquote(x[2] or x[3]).strip(), bool(quoted)) for x in shown]
            kept = _IMAGE.sub("", words).strip() or None if shown else words
            quotation.append(
                kept and re.sub(r"(?<=!)\\(\\*\[)|(?<=<)\\(\\*!--)", r"\1\2", kept) if quoted else None
            )
            prose.append(None if quoted else kept)
            continue
        quotation.append(None)
        prose.append(None)
    return Parts(_joined(quotation), _joined(prose), fields, images)
