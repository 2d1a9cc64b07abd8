"""Joins the lines that a mail program or a narrow page broke, and parts those that ran together."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..draft import NUMBERS, PROSE
from ..tables import Table
from ..vocabulary import PATTERNS, WORDS, label_of, split_secret
from .grammar import is_sentence
from .lines import Line
from .marks import find_marks, only_mark

#: No program wraps narrower than this, so a shorter line was ended by its writer.
_NARROWEST = 40
_ENDS_RATED = re.compile(r"(?<![\d.])\d{1,3} ?(?:[WMwm]\d?)?(?: ?\^\d+)?[ .)]*$")
_INNER_LABEL = re.compile(r"(?:(?<=[.;,\d)]) |(?<=\d[WMwm]) | \| |\t)(?=([^\W\d][^\d:.;,|\t]{0,30}):)")
_TAG = re.compile(r" ?[(\[]([^()\[\]\d]{2,30})[)\]]")
_ENTRY = r"[A-ZÀ-Þ][^\d,.:;]{1,60} \d\d?(?:[WMwm]\d?)?"
_CLOSING_LIST = re.compile(rf"[:.] ({_ENTRY}(?:(?:, |,? and ){_ENTRY}){{2,}}\.?)$")
_MAY_PART = re.compile(r"[:(\[]| [-–—] ")
_BONUS = re.compile(r"\([+-]\d{1,3}\)$")
_HYPHENATED = re.compile(r"[^\W\d_]{2}-$")
_OWN_LEAD = re.compile(r"[^\d,:]{1,40}:|[A-ZÉ][^\d,;]{1,40}\d\w{0,4}\)?(?::| [-–—]) [A-ZÉ]")


def unwrapped(lines: Iterable[Line]) -> Iterator[Line]:
    """One line for each thing that the writer said.

    >>> lines = [Line(1, "Drag Under 12w, Lure with Lights 5w2, Smell"), Line(2, "Fear 19. Flaws: Vain 13")]
    >>> [line.text for line in unwrapped(lines)]
    ['Drag Under 12w, Lure with Lights 5w2, Smell Fear 19.', 'Flaws: Vain 13']
    """
    run, brackets = list[Line](), 0
    for line in lines:
        if run and not _runs_on(run[-1], line, brackets > 0):
            yield from _parted(run)
            run, brackets = [], 0
        run.append(line)
        brackets += line.text.count("(") - line.text.count(")")
    yield from _parted(run) if run else ()


def ends_rated(text: str) -> bool:
    return _ENDS_RATED.search(text[-16:]) is not None


def _runs_on(line: Line, after: Line, in_brackets: bool) -> bool:
    text, below = line.text, after.text
    is_set_apart = after.opens or after.bullet or after.heading or line.secret
    if is_set_apart or after.cells or line.cells or line.literal or after.literal:
        return False
    if not in_brackets and ends_rated(text):
        totalled = bool(_BONUS.search(text[-6:]) and only_mark(below))
        return (below[0] == "(" or totalled) and not after.gap
    if label_of(text) in ("name", *NUMBERS) and not (line.bullet or any(find_marks(text))):  # over its value
        return not label_of(below.partition(":")[0]) and not is_sentence(below)
    if line.heading:
        return False
    if only_mark(re.split(r"[,;]| \(", below)[0].rstrip(".")) or _BONUS.fullmatch(below):
        return True
    lead = below.partition(":")[0]
    if after.gap or (label_of(lead) and (lead != below or lead[0].isupper())) or lead == "Under":
        return False
    if text[-1] == ",":
        return not PATTERNS["bookkeeping"].match(text) or len(below) < _NARROWEST // 2
    if _HYPHENATED.search(text[-3:]) or text.rpartition(" ")[2] in WORDS["links"]:
        return True
    if in_brackets and (")" in below or "," in below):
        return True
    return text[-1] not in '.!?:)"”' and not _OWN_LEAD.match(below) and _breaks_off(line, below)


def _breaks_off(line: Line, below: str) -> bool:
    """Whether a line that ends in a plain word ends inside a name or a sentence."""
    text, long, rated_below = line.text, len(line.text) >= _NARROWEST, any(find_marks(below))
    head, _, tail = text.replace(";", ",").rpartition(",")
    if ends_rated(head) and rated_below:
        remark = tail.split()[:1] and tail.split()[0] in WORDS["links"] and below[0].isupper()
        return not remark and (long or "," in below or below[0].islower())
    if long and is_sentence(text) and text.count(",") < 3 and not below[0].islower():
        return not line.bullet and (not rated_below or is_sentence(below))
    lists_on = text.count(",") > 1 and "," in below and not any(find_marks(tail))
    return long and (below[0].islower() or lists_on)


def _list_after_prose(text: str) -> int:
    """Where a plain rated list starts, if a sentence runs into one."""
    closing = _CLOSING_LIST.search(text, max(0, len(text) - 1_000)) if text.count(",") > 1 else None
    before = text[: closing.start()] if closing else ""
    if not closing or label_of(before.partition(":")[0]) or split_secret(text)[1] or ends_rated(before):
        return 0
    return closing.start(1) if is_sentence(before[-200:]) and not ends_rated(before.partition(",")[0]) else 0


def _parted(run: list[Line]) -> Iterator[Line]:
    line, parts = run[0], [run[0].text]
    for each in run[1:]:
        if not _HYPHENATED.search(parts[-1][-3:]):
            parts.append(": " if len(parts) == 1 and label_of(line.text) and ":" not in line.text else " ")
        elif each.text[0].islower():  # the hyphen was only the typesetter's
            parts[-1] = parts[-1][:-1]
        parts.append(each.text)
    line = replace(line, text="".join(parts), last=run[-1].number) if run[1:] else line
    if len(line.text) > _NARROWEST and line.literal is None and (list_at := _list_after_prose(line.text)):
        yield from _parted([replace(line, text=line.text[:list_at].strip())])
        line = replace(line, text=line.text[list_at:], gap=False, opens=False)
    if line.literal is not None or isinstance(line, Table) or not _MAY_PART.search(line.text):
        yield line
        return
    text, secret = split_secret(line.text)
    tag = next((each[0] for each in _TAG.finditer(text) if label_of(each[1]) == "secrets"), "")
    head = text.partition(":")[0]
    if not text or (tag and tag in head and label_of(head.replace(tag, ""))):  # it labels the whole line
        yield line
        return
    if tag:
        line = replace(line, text=(text := text.replace(tag, "").strip() or text), secret=True)
    opening = label_of(text.partition(":")[0])
    start = counted = brackets = 0
    for match in _INNER_LABEL.finditer(text) if ":" in text else ():
        since, counted = text[counted : match.start()], match.start()
        brackets += since.count("(") - since.count(")")
        label, field = label_of(match[1]), match[0] in (" | ", "\t") and ":" in since
        is_a_break = brackets <= 0 and (label or field) and opening not in PROSE
        if is_a_break and (part := text[start : match.start()].strip(" \t,;")):
            yield replace(line, text=part)
            line = replace(line, gap=False, opens=False)
            start, opening = match.end(), label
    if start or secret:
        if rest := text[start:].strip():
            yield replace(line, text=rest, gap=False, heading=0) if start else replace(line, text=rest)
        yield from [Line(line.number, secret, secret=True)] if secret else []
    else:
        yield line
