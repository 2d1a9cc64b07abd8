"""Stage 2: join lines that a mail program or a narrow page broke, and part those that ran together."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from .entries import is_sentence
from .marks import find_marks, only_mark
from .markup import Line
from .words import CHATTER, LINKS, label_of, plain

#: No program wraps narrower than this, so a shorter line was ended by its writer.
_NARROWEST = 40
_INNER_LABEL = re.compile(r"(?:(?<=[.;,\d)]) |(?<=\d[WMwm]) |\t)(?=([A-ZÉ][^\d:.;,\t()]{1,30}):)")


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
    if after.bullet or after.heading or line.heading or line.literal is not None or after.literal is not None:
        return False
    if len(line.cells) > 1 or len(after.cells) > 1:
        return False
    marks = list(find_marks(line.text))
    ends_rated = bool(marks) and not line.text[marks[-1].end :].strip(" .)")
    if only_mark(re.split(r"[,;]| \(", after.text)[0].rstrip(".")):
        return not ends_rated or after.text.startswith("(")
    label, colon, _ = after.text.partition(":")
    if after.gap or (label_of(label) and (colon or label[0].isupper())) or plain(line.text[:20]) in CHATTER:
        return False
    if line.text.endswith(",") and (marks or "," in line.text[:-1] or len(line.text) >= _NARROWEST):
        return True
    if (in_brackets and (")" in after.text or "," in after.text)) or (ends_rated and after.text[0] == "("):
        return True
    if ends_rated or line.text.endswith((".", "!", "?", ":", ")", '"', "”")):
        return False
    if line.text.rpartition(" ")[2] in LINKS:
        return True
    if colon and len(label) < _NARROWEST and not re.search(r"[\d,]", label):
        return False
    # A list that is rated up to its last comma breaks off inside a name.
    head, comma, tail = line.text.replace(";", ",").rpartition(",")
    broken_off = bool(comma and marks and len(head) - 1 <= marks[-1].end <= len(head))
    rated = list(find_marks(after.text))
    if broken_off and rated and (len(line.text) >= _NARROWEST or len(marks) > 1 or "," in after.text):
        return True
    if len(line.text) < _NARROWEST:
        return False
    if after.text[0].islower():
        return not marks or not rated or marks[-1].end <= len(head)
    if is_sentence(line.text) and not marks and line.text.count(",") < 3:
        return not line.bullet and (not rated or is_sentence(after.text))
    return (
        line.text.count(",") > 1
        and "," in after.text
        and len(line.text) > 55
        and not any(map(str.isdigit, tail))
    )


def _parted(run: list[Line]) -> Iterator[Line]:
    line = replace(run[0], text=" ".join(each.text for each in run), cells=()) if run[1:] else run[0]
    if label_of(line.text.partition(":")[0]) in ("description", "notes", "secrets") or len(line.cells) > 1:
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
