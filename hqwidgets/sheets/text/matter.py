"""A book's own matter, which is full of numbers that are no ratings: contents, footers and rules tables."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ..vocabulary import PATTERNS, WORDS, column_of, plain
from .lines import Line

_PAGED = re.compile(r"(?<![\w+.^-])\d{1,3}$|(?<=\.\.)\d{1,3}$")
_LEADER = re.compile(r"\. ?\. ?\.|…")
_SECTION = re.compile(r"\d{1,2}\.\d|(?:Chapter|Part|Appendix) \w")
_FOLIO = re.compile(r"(\d{1,3})\W+(\D{6,80})|(\D{6,80}?)[^\w+]+(\d{1,3})")
_MASTERY = re.compile(r"\d ?[WMwm]\d?\b")
_SCALE = re.compile(r"[\d+−–-]")
_HEAD_COUNT = re.compile(r"[^\d,]+ \d{3,}")
_STEP = PATTERNS["step"]
_PAGE = 8  # no page has fewer lines than this


def without_matter(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines that are left, and those of the book's own matter.

    >>> left, matter = without_matter([Line(1, "Swim 13"), Line(2, "Salt Road Rulebook 9")])
    >>> [line.text for line in left]
    ['Swim 13']
    """
    paragraphs: list[list[Line]] = []
    for above, line in zip(lines[:1] + lines, lines, strict=False):
        spaced_row = "\t" in above.text and "\t" in line.text and any(map(str.isdigit, line.text))
        paragraphs += [[]] if (line.gap and not spaced_row) or line.heading or not paragraphs else []
        paragraphs[-1].append(line)
    found = [*_contents(lines), *_footers(lines)]
    for at, paragraph in enumerate(paragraphs):
        found += [*_rules_tables(paragraph), *(paragraph if at and _is_a_head_count(paragraph) else ())]
    out = {id(line) for line in found if not line.held and line.literal is None and line.heading != 1}
    for line, below in pairwise(lines) if out else ():
        if id(line) in out:
            below.gap |= line.gap
    return [x for x in lines if id(x) not in out], [x for x in lines if id(x) in out]


def _contents(lines: list[Line]) -> Iterator[Line]:
    """Runs of lines that end in page numbers, which go up as ratings seldom do."""
    above = ""
    for (paged, _), group in groupby(lines, _entry_of_contents):
        run = list(group)
        if paged and not (titled := bool(PATTERNS["contents"].fullmatch(plain(above[:40])))):
            pages = [int(re.findall(r"\d+", line.text[-3:])[-1]) for line in run]
            rising = all(a <= b for a, b in pairwise(pages)) and len(set(pages))
            numbered = sum(bool(_SECTION.match(line.text)) for line in run)
            led = sum(bool(_LEADER.search(line.text)) for line in run)
            titled = 2 * numbered > len(run) > 1 or rising > (3 if 2 * led > len(run) else 9)
        yield from run if paged and titled else ()
        above = run[-1].text


def _entry_of_contents(line: Line) -> tuple[bool, bool]:
    paged = bool(_PAGED.search(line.text[-6:]))
    return paged, paged and bool(_LEADER.search(line.text) or _SECTION.match(line.text))


def _footers(lines: list[Line]) -> Iterator[Line]:
    """A book's title beside a page number: known by its words, or by coming back a page later."""
    seen = defaultdict[str, list[tuple[int, int]]](list)
    for at, line in enumerate(lines):
        text, alone = line.text, line.gap and (at + 1 == len(lines) or lines[at + 1].gap)
        if text.isdigit() and alone and at and lines[at - 1].text[-1] in ".!?0123456789":
            yield line
        elif not (line.bullet or "," in text or ":" in text) and (folio := _FOLIO.fullmatch(text)):
            words = plain(folio[2] or folio[3]).split()
            titled = alone and len(words) > 2 and words[0] == "the" and not line.heading
            if titled or ((words[1:] or alone) and WORDS["books"].intersection(words)):
                yield line
            seen[" ".join(words) if words[1:] else ""].append((at, int(folio[1] or folio[4])))
    for places in (each for words, each in seen.items() if words and len(each) > 2):
        if all(b - a >= _PAGE and 0 < later - page < 3 for (a, page), (b, later) in pairwise(places)):
            yield from (lines[at] for at, _ in places)


def _rules_tables(paragraph: list[Line]) -> Iterator[Line]:
    """Rows that are the steps of a scale, such as Low, Moderate and High, with the header over them."""
    for tabular, group in groupby(paragraph, lambda line: "\t" in line.text):
        if (rows := list(group)) and tabular and _is_a_rules_table(rows):
            yield from rows
        else:
            for steps, run in groupby(rows, lambda row: bool(_STEP.match(row.text))):
                yield from scale if steps and len(scale := list(run)) > 2 else ()


def _is_a_rules_table(rows: Sequence[Line]) -> bool:
    heads = rows[0].text.split("\t", 20)
    if any(column_of(head) in ("ability", "character", "name", "keyword") for head in heads):
        return False
    of_rules = any(plain(head).partition(" ")[0] in WORDS["rules"] for head in heads[:2])
    headed = of_rules and not re.search(r"\d", rows[0].text)
    steps = sum(bool(_STEP.match(x.text)) or all(map(_SCALE.match, x.text.split("\t", 2)[:2])) for x in rows)
    return len(rows) > 1 and (headed or (steps > 1 and 3 * steps >= 2 * (len(rows) - 1)))


def _is_a_head_count(paragraph: list[Line]) -> bool:
    """Whether a paragraph opens on hundreds, and goes on in plain numbers."""
    are_plain = (_PAGED.search(x.text[-6:]) and not _MASTERY.search(x.text) for x in paragraph[1:])
    return len(paragraph) > 1 and bool(_HEAD_COUNT.fullmatch(paragraph[0].text)) and all(are_plain)
