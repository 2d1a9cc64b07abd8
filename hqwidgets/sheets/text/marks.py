"""Stage 3a: find the ratings and bonuses in a text, and leave other numbers alone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...rules.rating import MASTERY, Rating
from .words import LINKS, NUMBERED, UNITS

#: The rating of having no ability at all, under which a plain number is seldom a rating.
LOWEST_USUAL = 6
_HIGHEST_USUAL = 60

_MARK = re.compile(
    r"""
    (?: (?P<sign> \+\ ? | (?<![\w.\-–—])[-–] ) (?P<bonus> [0-9]{1,3} )
      | (?<![0-9^\#$€£§]) (?<![0-9][.:]) (?<!\b[A-Zdwvx]) (?P<target> [0-9]{1,3} )
        (?: \ ? (?P<rune> [WMwmШшЩѠωɯ]{1,3} | [(\[](?:[WMwm]|[Mm]astery)[)\]] | [Mm]aster(?:y|ies) )
            (?: (?P<masteries> [0-9]{1,2} ) | \ (?P<apart> [2-9] ) (?=\ ?(?:[,;.)]|$)) )?
          | \ (?P<runeless> [2-9] ) (?=[,;.](?:\ |$)) )?
    )
    (?P<edge> \ ?[\^Vv]\ ?-?[0-9]{1,2} )?
    (?= $ | [^\w%°'’] | [A-ZÀ-Þ][a-zß-ÿ] ) (?! [.:][0-9] | -[a-z] )
    """,
    re.VERBOSE,
)
_DATE_RANGE_OR_LINK = re.compile(
    r"(?<!\d)\d{1,4}(?:([-/.])\d{1,2}\1\d{2,4}|[-–]\d{1,4})|\b(?:May|Mar|March) \d\d?(?:,? \d{4})|https?://\S+"
    r"|(?<!\d)\d{1,3},\d{3}\b"
)
#: What is left of a mastery rune that was set in a font of its own.
_SYMBOL = re.compile(r" ?[^\w\s.,;:()\[\]{}+/=>\"”»…–—→•·&-]")
_GAP = re.compile(r" [,.](?: |$)")
_WORD_BEFORE = re.compile(r"([^\W\d_]+)(?:\.|(?<=[Mm]ale),)? ?$")
_WORD_AFTER = re.compile(r" ([^\W\d_]+)")
#: The rest of a name, and a leader to the line's last number.
_LED_TO_A_RATING = re.compile(r"[^\d,;:\t]{2,60}(?:[:\t]| [-–—=]|\.\.) ?\d\w{0,4}$")


@dataclass(frozen=True)
class Mark:
    """A rating or a bonus in a text. It is `sure` when its form shows that it is no ordinary number."""

    start: int
    end: int
    rating: int | None = None
    bonus: int | None = None
    sure: bool = False
    edge: str = ""
    doubt: str = ""


def find_marks(text: str) -> Iterator[Mark]:
    """The marks in a text.

    >>> [mark.rating for mark in find_marks("Lord of 7 Hills 5w2, Claws 8M^3, W20, see p. 40")]
    [45, 28]
    """
    text = _DATE_RANGE_OR_LINK.sub(lambda date: "~" * len(date[0]), text)
    for match in _MARK.finditer(text):
        start, end = match.span()
        edge = (match["edge"] or "").strip()
        if match["bonus"]:
            bonus = int(match["bonus"]) * (1 if "+" in match["sign"] else -1)
            doubt = (
                "Read as a penalty, though the dash may only lead to a rating."
                if -bonus >= LOWEST_USUAL
                else ""
            )
            yield Mark(start, end, bonus=bonus, sure=True, edge=edge, doubt=doubt)
        elif match["rune"] or match["runeless"]:
            yield _with_mastery(match, edge)
        elif edge or not _is_ordinary(match):
            rating = int(match["target"])
            unusual = not LOWEST_USUAL <= rating <= _HIGHEST_USUAL
            doubt = f"Read {rating} as the rating, though it is an unusual one." if unusual else ""
            if _SYMBOL.match(text, end):
                doubt = f"Read {rating} as the rating, though the sign after it may be a mastery."
            elif _GAP.match(text, end):
                doubt = f"Read {rating} as the rating, though the space after it may be a lost mastery."
            yield Mark(start, end, rating, edge=edge, doubt=doubt)


def only_mark(text: str) -> Mark | None:
    """The mark that is the whole of a text, if it is one."""
    text = text.strip()
    mark = next(find_marks(text), None) if len(text) < 20 else None
    return mark if mark and (mark.start, mark.end) == (0, len(text)) else None


def _with_mastery(match: re.Match[str], edge: str) -> Mark:
    target, rune, apart = int(match["target"]), match["rune"] or "W", match["apart"] or match["runeless"]
    repeated = len(rune) if len(set(rune.lower())) == 1 else 1
    masteries = int(match["masteries"] or apart or repeated)
    rating = target + MASTERY * masteries
    odd = apart or repeated > 1 or not (1 <= target <= MASTERY and 1 <= masteries <= 9)
    doubt = f"Read “{match[0]}” as {Rating(rating)}, which is {rating}." if odd else ""
    return Mark(match.start(), match.end(), rating, sure=True, edge=edge, doubt=doubt)


def _is_ordinary(match: re.Match[str]) -> bool:
    """Whether the words around a plain number show it to be a count, a date or part of a name."""
    text = match.string
    before = _WORD_BEFORE.search(text[max(0, match.start() - 12) : match.start()])
    after = _WORD_AFTER.match(text, match.end())
    small = int(match["target"]) < LOWEST_USUAL
    if before and before[1].lower() in NUMBERED:
        # "Page 12" alone is a number, but "Loyal Page 12" is an ability.
        return small or before[1].islower() or match.start() == len(before[0])
    if not after:
        return False
    if before and _LED_TO_A_RATING.match(text, match.end()):
        return True
    if int(match["target"]) > _HIGHEST_USUAL and after[1].islower():
        return True
    run_on = before and before[1][0].isupper() and after[1][0].isupper()
    return after[1] in UNITS or (small and not run_on) or bool(before and before[1] in LINKS)
