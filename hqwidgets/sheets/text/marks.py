"""Marks: the numbers in a text that could be ratings or bonuses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...rules.sheet.rating import MASTERY
from ..vocabulary import WORDS

#: A plain number outside this range is seldom a rating. It starts at that of having no ability at all.
USUAL = range(6, 61)
UNUSUAL = "Read as a rating, though it is an unusual one."

#: A mark, or else a date, range or link, which is matched only so that its numbers are passed over.
NUMBER = r"""
    (?<!\d) (?: \d{1,4} (?: [-/.]\d{1,2}[-/.]\d{2,4} | [-–]\d{1,4} ) | \d{1,3},\d{3}\b
              | \d\d?,?\ (?:May\ )?\d{4}\b )
  | //\S+
  | (?: (?P<sign> \+\ ? | (?<![\w.\-–—])[-–] ) (?P<bonus> [0-9]{1,3} )
      | (?<![0-9^\#$€£§]) (?<![0-9][.:]) (?<!\ \.) (?<!\b[A-Zdwvx]) (?P<target> [0-9]{1,3} )
        (?: \ ? (?P<rune> [WMwmШшЩѠωɯ]{1,3} | [\ue000-\uf8ff\ufffd]
                        | [(\[](?:[WMwm]|[Mm]astery)[)\]] | [Mm]aster(?:y|ies) )
            (?: (?P<masteries> [0-9]{1,2} ) | \ (?P<apart> [2-9] ) (?=\ ?(?:[,;.)]|$)) )?
          | \ (?P<runeless> [2-9] ) (?=[,;.](?:\ |$)) )? )
    (?P<edge> \ ?[\^Vv]\ ?-?[0-9]{1,2} )?
    (?= $ | [^\w%°'’] | [A-ZÀ-Þ][a-zß-ÿ] ) (?! [.:][0-9] | -[a-z] )
"""
_NUMBER = re.compile(rf"(?=[-–+/\d])(?:{NUMBER})", re.VERBOSE)
#: An "or more", or what is left of a mastery rune that was set in a font of its own.
_SIGN = re.compile(r" ?[^\w\s.,;:()\[\]{}+/=>\"”»…–—→•·&|!-]|\+(?! ?\d)| [,.](?: |$)")
_BEFORE = re.compile(r"([^\W\d_]+)\.? ?$")
_AFTER = re.compile(r" ([^\W\d_]+)")
_CAPITALISED = rf"(?!(?:{'|'.join(sorted(WORDS['openers'])).title()})\b)[A-ZÀ-Þ][\w’'-]*"
_LINKED = rf"(?: (?:of|the|a|an|as|to|in|and|de|du|la)){{0,2}} {_CAPITALISED}"
_TITLED = re.compile(rf"\b({_CAPITALISED}(?:{_LINKED})*)(?: at| of| to)?:? \(?$")
_LAST_WORDS = re.compile(r"\b((?:[^\W\d][\w’'-]* ){0,2}[^\W\d][\w’'-]*)[ :(]*$")
#: The rest of a name, and a leader to the line's last number.
_LED_TO_A_RATING = re.compile(r"[^\d,;:\t]{2,60}(?:[:\t]| [-–—=(]|\.\.) ?\d\w{0,4}\)?$")


class Mark(NamedTuple):
    start: int
    written: str
    rating: int | None = None
    bonus: int | None = None
    sure: bool = False  # its form shows that it is no ordinary number
    inside: bool = False  # the words around it make it part of a name, as in "Lord of 7 Hills"
    edge: str = ""
    doubt: str = ""


class Mention(NamedTuple):
    name: str
    rating: int
    written: str
    plain: bool  # named in capitals, and written as only a rating is


def find_marks(text: str) -> Iterator[Mark]:
    """The marks in a text.

    >>> [mark.rating for mark in find_marks("Swim 5w2, Claws 8M^3, W20, 3 days, see p. 40")]
    [45, 28]
    """
    return filter(None, map(mark_of, _NUMBER.finditer(text)))


def only_mark(text: str) -> Mark | None:
    """The mark that is the whole of a text, if it is one."""
    return mark_of(match) if (match := _NUMBER.fullmatch(text.strip())) else None


def has_mark(text: str) -> bool:
    return any(find_marks(text))


def ratings_in(prose: str) -> Iterator[Mention]:
    """The numbers in prose that could be ratings, each with the name that leads up to it.

    >>> [each[:2] for each in ratings_in("He owes 30 cows, but is Supple as a Reed (5W).")]
    [('Supple as a Reed', 25)]
    """
    for mark in find_marks(prose):
        if mark.rating and (mark.sure or mark.rating in USUAL):
            before, end = prose[max(0, mark.start - 80) : mark.start], mark.start + len(mark.written)
            titled, bracketed = _TITLED.search(before), before[-1:] == "(" and prose[end : end + 1] == ")"
            after = _AFTER.match(prose, end)
            if titled or mark.sure or not after or not after[1].islower() or after[1] in ("and", "or", "too"):
                named = titled or _LAST_WORDS.search(before)
                is_plain = bool(titled) and (mark.sure or bracketed)
                yield Mention(named[1] if named else "", mark.rating, mark.written, is_plain)


def mark_of(match: re.Match[str]) -> Mark | None:
    """What a match of NUMBER is worth, unless the words around it show it to be a count or a date."""
    text, (start, end), edge = match.string, match.span(), (match["edge"] or "").strip()
    doubt = "The sign or space after the number may stand for more." if _SIGN.match(text, end) else ""
    if match["bonus"]:
        bonus = int(match["bonus"]) * (1 if "+" in match["sign"] else -1)
        doubt = "Read as a penalty, though the dash may only lead to a rating." if -bonus in USUAL else doubt
        return Mark(start, match[0], None, bonus, True, False, edge, doubt)
    if not match["target"]:
        return None
    target, rune, apart = int(match["target"]), match["rune"] or "", match["apart"] or match["runeless"]
    if rune or apart:
        repeated = len(rune) if len(set(rune.lower())) == 1 else 1
        masteries = int(match["masteries"] or apart or repeated)
        if apart or repeated > 1 or rune >= "\ue000" or not (1 <= target <= MASTERY and 1 <= masteries <= 9):
            doubt = "Read as a rating with masteries, though it is oddly written."
        return Mark(start, match[0], target + MASTERY * masteries, None, True, False, edge, doubt)
    before = _BEFORE.search(text[max(0, start - 12) : start])
    word, after, small = before[1] if before else "", _AFTER.match(text, end), target < USUAL.start
    # "Page 12" alone is a number, but "Loyal Page 12" is an ability.
    if word.lower() in WORDS["numbered"] and (small or word.islower() or start <= len(word) + 2):
        return None
    if target not in USUAL and word.islower() and text[start - 1].isalpha():  # a user's name, "bull77"
        return None
    if after and (after[1] in WORDS["units"] or (target >= USUAL.stop and after[1].islower())):
        return None
    counts = after and after[1].islower() and text.endswith(", ", 0, start)  # "rope, 20 arrows"
    is_linked = word.lower() in WORDS["links"]
    inside = after and (counts or small or is_linked or (word and _LED_TO_A_RATING.match(text, end)))
    doubt = doubt if target in USUAL else UNUSUAL
    return Mark(start, match[0], target, None, False, bool(inside), edge, doubt)
