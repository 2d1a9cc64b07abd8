"""Titles, and how likely each is to be a character's name."""

import re
from collections.abc import Sequence

from ..vocabulary import LABELS, NAMES, WORDS, plain
from .grammar import Statement, is_name, is_sentence

_PARTS = re.compile(r" [-–—|>»]{1,2} |: |\t| (?=\((?:as of|updated))")
_PARTICLE = f"(?:(?:{'|'.join(sorted(WORDS['particles']))}) )"
_NAME = rf"[A-ZÀ-Þ][\w’'-]+(?: {_PARTICLE}{{0,2}}[A-ZÀ-Þ][\w’'-]+){{0,3}}"
_SUBJECT = re.compile(rf'["“]?({_NAME})(?: the [a-z ]{{3,20}})? (?:is|was|has|est|ist|sheet|[a-z]{{3,}}s)\b')
_INTRODUCED = re.compile(
    rf"\b(?:called|named|name is|[Mm]eet|[Tt]his is|[Hh]ere(?: is|[’']s)|s[’']appelle|heißt) ({_NAME})"
)


def names_in(title: str) -> list[str]:
    """The parts of a title, with the likeliest name first.

    >>> names_in("Friday Villain - Baron Skell")
    ['Baron Skell', 'Friday Villain']
    """
    parts = filter(None, (part.strip(": ") for part in _PARTS.split(title)))
    return sorted(parts, key=lambda x: (not x[0].isupper(), is_collective(x), _is_numbered(x))) or [title]


def is_title(text: str, *, heading: bool = False) -> bool:
    name = names_in(text)[0].lstrip('"“') if len(text) < 120 else ""
    short = is_name(name) or (is_name(name.partition(",")[0]) and not is_sentence(name))
    return short and name.count(",") < 2 and name[0].isalpha() and (heading or not name[0].islower())


def is_collective(title: str) -> bool:
    """Whether a title is "NPCs for Saturday", rather than "Orm, Slayer of Monsters"."""
    return not WORDS["collective"].isdisjoint(plain(re.split(r"[,(]| of | the ", title)[0]).split())


def has_game_word(title: str) -> bool:
    return any(LABELS.get(word, "detail") not in ("detail", "count") for word in plain(title).split())


def subject_of(sentence: str) -> str:
    """Whom a sentence such as "Brother Anselm is a monk" is about, or nothing."""
    if sentence.count(" ") < 4:
        return ""
    match = _INTRODUCED.search(sentence[:200]) or _SUBJECT.match(sentence)
    return (
        re.sub("[’']s$", "", match[1])
        if match and match[1].split()[0].lower() not in WORDS["openers"]
        else ""
    )


def merit(name: str, said: Statement, below: Sequence[Statement], setting: dict[str, bool]) -> int:
    """A title's points by the table of names, given the lines `below` it and the signs of its `setting`."""
    words = [
        word
        for word in re.findall(r"[^\W\d_]{3,}", name.partition(",")[0])
        if word.lower() not in WORDS["links"]
    ]
    subjects = {word for each in below for word in subject_of(each.rest).lower().split()}
    is_subject = any(word.lower() in subjects for word in words)
    signs = setting | {
        "subtitle": setting["subtitle"] and not is_subject,
        "heading": said.line.heading > 0,
        "bold": said.line.bold,
        "subject_below": is_subject,
        "over_details": any(x.label in ("keyword", "detail", "count") and x.rest for x in below[:2]),
        "collective": is_collective(name),
        "numbered": _is_numbered(name),
        "part_of_a_scenario": bool(re.match(r"(?i)(?:scene|act|chapter|episode) \w+\W", said.line.text)),
        "game_word": has_game_word(name),
        "lower_case": sum(map(str.islower, words)) > 1,
    }
    return sum(NAMES[sign] for sign, shows in signs.items() if shows)


def _is_numbered(name: str) -> bool:
    return re.search(r"\d", name.partition("(")[0]) is not None
