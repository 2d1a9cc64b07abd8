"""Stage 2: join lines that a mail program or a narrow page broke, and part those that ran together."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from .entries import is_sentence
from .marks import Mark, find_marks, only_mark
from .markup import Line
from .words import CHATTER, LINKS, label_of, opening_label, plain

#: No program wraps narrower than this, so a shorter line was ended by its writer.
_NARROWEST = 40
_INNER_LABEL = re.compile(r"(?:(?<=[.;,\d)]) |(?<=\d[WMwm]) |\t)(?=([A-ZÉ][^\d:.;,\t()]{1,30}):)")
_HYPHENATED = re.compile(r"[^\W\d_]{2}-$")
_KEYWORD_LEAD = re.compile(r"[A-ZÉ][^\d,;]{1,40}\d\w{0,4}\)?(?::| [-–—]) [A-ZÉ]")


def unwrapped(lines: list[Line]) -> Iterator[Line]:
    """One line for each thing that the writer said.

    >>> lines = [Line(1, "Drag Under 12w, Lure with Lights 5w2, Smell"), Line(2, "Fear 19. Flaws: Vain 13")]
    >>> [line.text for line in unwrapped(lines)]
    ['Drag Under 12w, Lure with Lights 5w2, Smell Fear 19.', 'Flaws: Vain 13']
    """
    run: list[Line] = []
    brackets = 0
    for line in lines:
        if run and not _runs_on(run[-1], line, brackets > 0):
            yield from _parted(run)
            run, brackets = [], 0
        run.append(line)
        brackets += line.text.count("(") - line.text.count(")")
    if run:
        yield from _parted(run)


def _runs_on(line: Line, after: Line, in_brackets: bool) -> bool:
    if after.bullet or any(each.heading or each.cells or each.literal is not None for each in (line, after)):
        return False
    marks = list(find_marks(line.text))
    ends_rated = bool(marks) and not line.text[marks[-1].end :].strip(" .)")
    if only_mark(re.split(r"[,;]| \(", after.text)[0].rstrip(".")):
        return not ends_rated or after.text.startswith("(")
    lead, colon, _ = after.text.partition(":")
    if after.gap or lead == "Under" or (label_of(lead) and (colon or lead[0].isupper())):
        return False
    if _HYPHENATED.search(line.text[-3:]):
        return True
    if line.text.endswith(","):
        signed_off = plain(line.text[:20]) in CHATTER and len(after.text) < _NARROWEST // 2
        return bool(signed_off or marks or "," in line.text[:-1] or len(line.text) >= _NARROWEST)
    if (in_brackets and (")" in after.text or "," in after.text)) or (ends_rated and after.text[0] == "("):
        return True
    if ends_rated or line.text.endswith((".", "!", "?", ":", ")", '"', "”")):
        return False
    if line.text.rpartition(" ")[2] in LINKS:
        return True
    has_own_lead = colon and len(lead) < _NARROWEST and not re.search(r"[\d,]", lead)
    return not has_own_lead and not _KEYWORD_LEAD.match(after.text) and _breaks_off(line, marks, after)


def _breaks_off(line: Line, marks: list[Mark], after: Line) -> bool:
    """Whether a line that ends in a plain word ends inside a name or a sentence."""
    head, comma, tail = line.text.replace(";", ",").rpartition(",")
    rated_after = next(find_marks(after.text), None) is not None
    if comma and marks and len(head) - 1 <= marks[-1].end <= len(head) and rated_after:
        remark = tail.split()[:1] in (["but"], ["only"], ["if"], ["when"])
        remark |= opening_label(line.text) == "gear" and after.text[0].isupper()
        return not remark and (len(line.text) >= _NARROWEST or "," in after.text or after.text[0].islower())
    if len(line.text) < _NARROWEST:
        return False
    if after.text[0].islower():
        return not marks or not rated_after or marks[-1].end <= len(head) or is_sentence(line.text)
    if is_sentence(line.text) and not marks and line.text.count(",") < 3:
        return not line.bullet and (not rated_after or is_sentence(after.text))
    long_list = line.text.count(",") > 1 and len(line.text) > 55
    return long_list and "," in after.text and not any(map(str.isdigit, tail))


def _joined(run: list[Line]) -> str:
    parts = [run[0].text]
    for line in run[1:]:
        if not _HYPHENATED.search(parts[-1][-3:]):
            parts.append(" ")
        elif line.text[0].islower():  # the hyphen was only the typesetter's
            parts[-1] = parts[-1][:-1]
        parts.append(line.text)
    return "".join(parts)


def _parted(run: list[Line]) -> Iterator[Line]:
    line = replace(run[0], text=_joined(run), cells=()) if run[1:] else run[0]
    if opening_label(line.text) in ("description", "notes", "secrets"):
        yield line
        return
    start = counted = brackets = 0
    for match in _INNER_LABEL.finditer(line.text):
        since, counted = line.text[counted : match.start()], match.start()
        brackets += since.count("(") - since.count(")")
        if brackets <= 0 and label_of(match[1]):
            yield replace(line, text=line.text[start : match.start()], gap=line.gap and not start)
            start = match.end()
    yield replace(line, text=line.text[start:], gap=False) if start else line
