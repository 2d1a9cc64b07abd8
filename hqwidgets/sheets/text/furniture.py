"""Stage 1b: set aside what came along with a paste: a site's menus, a post's footer, a signature."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile

from ..draft import FACTS
from ..reading import Doubt
from .marks import find_marks, only_mark
from .markup import Line
from .words import AROUND_A_PAGE, MENU, UNDER_A_TITLE, opening_label, plain

_DATED = re.compile(r"\b(?:(?:19|20)\d\d|\d\d?:\d\d)\b")
_TIMED = re.compile(r"\b\d\d?:\d\d ?[ap]m\b|\b20\d\d,? (?:at )?\d\d?:\d\d\b", re.IGNORECASE)
_AS_OF = re.compile(
    r" (?:[-–—]{1,2} |\()(?:as of|as at|(?:last )?updated|revised|created)\b.*", re.IGNORECASE
)
_SHORT = 160  # a longer line may go on to hold a sheet
_LONGEST_SIGNATURE = 6


def without_furniture(lines: list[Line]) -> tuple[list[Line], list[Doubt]]:
    """The lines of the sheets themselves, and each run of other lines.

    >>> lines = [Line(1, "Home Wiki Log In"), Line(2, "Maren"), Line(3, "Run 13"), Line(4, "Posted by Al")]
    >>> [[each.text for each in part] for part in without_furniture(lines)]
    [['Maren', 'Run 13'], ['Home Wiki Log In', 'Posted by Al']]
    """
    kept, unread, skipped = list[Line](), list[Doubt](), list[Line]()
    lines = [part for line in lines for part in _undated(line)]
    for is_furniture, pairs in groupby(zip(lines, _find(lines), strict=True), key=lambda pair: pair[1]):
        first, *rest = run = [line for line, _ in pairs]
        if is_furniture:
            skipped, text = run, " / ".join(line.text for line in run)
            unread.append(Doubt(first.number, text, "This seems to stand around the sheet, and not on it."))
        else:
            gap = first.gap or any(line.gap for line in skipped)
            opens = bool(skipped) and not any(
                x.footnote or UNDER_A_TITLE.match(plain(x.text)) for x in skipped
            )
            kept += [replace(first, gap=gap, opens_a_page=opens), *rest]
    return kept, unread


def _undated(line: Line) -> list[Line]:
    """A title apart from the date of its version, which is then furniture like a footnote."""
    dated = len(line.text) < _SHORT and not line.bullet and _AS_OF.search(line.text)
    if not dated or not dated.start() or any(find_marks(line.text[: dated.start()])) or ":" in line.text:
        return [line]
    return [
        replace(line, text=line.text[: dated.start()]),
        Line(line.number, dated[0].strip(" -–—"), footnote=True),
    ]


def _find(lines: list[Line]) -> Iterator[bool]:
    """Whether each line is furniture. A word such as "Maps" is, only in the margins of a pasted page."""
    plainly = [_is_plainly_furniture(line) for line in lines]
    for at in (*_signatures(lines), *_strays(lines)):
        plainly[at] = True
    if not any(plainly):
        yield from plainly
        return
    rated = [at for at, line in enumerate(lines) if not plainly[at] and _ratings(line)] or [0, len(lines)]
    footer = contents = False
    for at, line in enumerate(lines):
        label = opening_label(line.text)
        footer = footer and not line.gap and label in (None, "detail")
        contents = contents and not line.gap and (line.bullet or line.text[0].isdigit())
        menu = not rated[0] <= at <= rated[-1] and not label and not line.heading and _menu_words(line) > 0
        yield plainly[at] or footer or contents or menu
        footer |= plainly[at] and at > rated[-1]
        contents |= plainly[at] and (bool(line.heading) or "contents" in line.text.lower())


def _is_plainly_furniture(line: Line) -> bool:
    if line.footnote or line.text[0] == "©":
        return True
    if line.literal is not None or line.bullet or line.heading == 1 or len(line.text) > _SHORT:
        return False
    parts = map(plain, line.text.split("\t"))
    known = any(AROUND_A_PAGE.match(each) or UNDER_A_TITLE.match(each) for each in parts)
    known = known or bool(_TIMED.search(line.text))
    return (known or _menu_words(line) > 2) and not any(mark.sure for mark in find_marks(line.text))


def _signatures(lines: list[Line]) -> Iterator[int]:
    """The lines of each short paragraph under a signature's dashes that is no more of the sheet."""
    for at, line in enumerate(lines):
        if line.signed:
            below = lines[at + 1 : at + 1 + _LONGEST_SIGNATURE]
            signature = [line, *takewhile(lambda each: not each.gap, below)]
            labelled = any(opening_label(each.text) not in (None, "detail") for each in signature)
            if len(signature) <= _LONGEST_SIGNATURE and sum(map(_ratings, signature)) < 2 and not labelled:
                yield from range(at, at + len(signature))


def _strays(lines: list[Line]) -> list[int]:
    """The dates and counts that come before the first paragraph with a rating."""
    strays, earlier = list[int](), 0
    for at, line in enumerate(lines):
        earlier = len(strays) if line.gap else earlier
        if opening_label(line.text) in ("name", "detail", *FACTS):
            continue
        marks, dated = list(find_marks(line.text)), _DATED.search(line.text)
        if line.bullet or any(mark.sure or not (mark.doubt or dated) for mark in marks):
            return strays[:earlier]
        numbered = marks or (dated and len(re.findall(r"\b\d+\b", line.text)) > 1)
        if numbered and len(line.text) < _SHORT // 2 and not line.heading:
            strays.append(at)
    return []


def _menu_words(line: Line) -> int:
    """How many words a line has, if nearly all are those of a site's menus."""
    words = plain(line.text[:_SHORT]).split()
    others = sum(word not in MENU for word in words)
    return len(words) if others <= len(words) // 4 and not re.search(r"[,;:\d]", line.text) else 0


def _ratings(line: Line) -> int:
    """How much a line looks rated: a plain number counts 1, and one that can only be a rating 2."""
    named = not only_mark(line.text)
    return sum(2 if mark.sure else named and not mark.doubt for mark in find_marks(line.text))
