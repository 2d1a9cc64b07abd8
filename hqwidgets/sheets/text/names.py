"""Titles, and how likely each is to be a character's name."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from ..vocabulary import LABELS, LISTS, NAMES, PATTERNS, WORDS, plain
from .grammar import NOTHING, Statement, is_name, is_sentence

_PLAIN_MERIT = 2  # what a title needs, and must lead any other by, to be the name without a doubt
_PARTS = re.compile(r" [-–—|>»]{1,2} |: |\t| (?=\((?:as of|updated|[Pp]layed by))")
_PARTICLE = f"(?:(?:{'|'.join(sorted(WORDS['particles']))}) )"
_NAME = rf"[A-ZÀ-Þ][\w’'-]+(?: {_PARTICLE}{{0,2}}[A-ZÀ-Þ][\w’'-]+){{0,3}}"
_SUBJECT = re.compile(rf'["“]?({_NAME})(?: the [a-z ]{{3,20}})? (?:is|was|has|est|ist|sheet|[a-z]{{3,}}s)\b')
_INTRODUCED = re.compile(
    rf"\b(?:called|named|(?:name|character|hero) is|[Mm]eet|[Tt]his is"
    rf"|[Hh]ere(?: is|[’']s)|s[’']appelle|heißt) ({_NAME})"
)


class Style(NamedTuple):
    """How a title is set."""

    heading: int
    led: bool = False  # its list follows on the same line
    capitals: bool = False
    bold: bool = False
    spaced: bool = False  # a gap follows it


class Title(NamedTuple):
    """A line that could name a character, in its setting."""

    said: Statement
    at: int
    name: str
    written: str
    asides: list[str]  # what else the line says
    style: Style
    above: Statement
    ahead: Sequence[Statement]
    below: list[Statement]  # down to the next title

    @property
    def first(self) -> Statement:
        return self.ahead[0] if self.ahead else NOTHING


@dataclass
class Naming:
    """A block's title, and the `others` that might have been its name."""

    title: Title | None = None
    in_doubt: bool = False
    others: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.title.name if self.title else ""


def menu_words(text: str) -> int:
    """How many words a line has, if nearly all are those of a site's menus."""
    if re.search(r"[,;:\d]", text):
        return 0
    words = plain(text[:160]).split()
    return len(words) if sum(word not in WORDS["menu"] for word in words) <= len(words) // 4 else 0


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
    subject = match[1] if match and match[1].split()[0].lower() not in WORDS["openers"] else ""
    return re.sub("[’']s$", "", subject)


def is_about(name: str, said: Statement) -> bool:
    """Whether prose is about someone: it opens on a pronoun, or has their first name in it."""
    first, text = name.partition(" ")[0].rstrip(","), said.line.text
    word = name if first.lower() in WORDS["openers"] else first
    subject = f" {word}" in f" {text[:300]}" if word == first else text[:300].find(word) in range(20)
    return text.partition(" ")[0].lower() in WORDS["pronouns"] or (len(word) > 2 and subject)


def title_of(said: Statement, at: int, above: Statement | None, ahead: Sequence[Statement]) -> Title:
    line, led = said.line, "led" in said.signs and bool(said.rated)
    if said.label or said.lead == "title":
        written, _, beside = said.rest.partition("\t")
        name, others = written.rstrip(",;").strip('"' if said.label != "name" else ""), [beside]
        style = Style(-1)
    else:
        name, *others = names_in(written := said.lead if led else line.text)
        plainly = Style(0, False, line.text.isupper(), line.bold, bool(ahead) and ahead[0].line.gap)
        style = Style(line.heading, led) if line.heading or led else plainly
    below = list(takewhile(lambda each: not _may_open(each), ahead))
    asides = [line.restored(each) for each in others if each]
    return Title(said, at, line.restored(name), written, asides, style, above or NOTHING, ahead, below)


def _may_open(said: Statement) -> bool:
    line = said.line
    return bool(line.gap or line.heading) and not line.bullet and not {"title", "led"}.isdisjoint(said.signs)


def named(
    titles: list[Title],
    prose: Mapping[int, Statement],
    levels: Counter[int],
    section_levels: set[int],
    *,
    book: bool,
) -> Naming:
    """The likeliest of the titles over a block's ratings, given the `prose` among them by its place."""
    titles = [each for each in titles if not _is_listed(each)]
    merits, sections = dict[int, int](), set[int]()
    for title in titles:
        rivals = [x for x in titles if x.at > title.at and not has_game_word(x.name)]
        under = [said for at, said in prose.items() if rivals and title.at < at < rivals[-1].at]
        level = title.said.line.heading
        closed = any(0 < x.said.line.heading <= level for x in rivals) and level not in section_levels
        if under and (book or closed or not any(is_about(title.name, said) for said in under)):
            sections.add(title.at)
        signs = _merits(title, titles, levels, section_levels) | {"over_a_section": title.at in sections}
        signs["first"] |= sections.issuperset(merits)
        merits[title.at] = sum(NAMES[sign] for sign, shows in signs.items() if shows)
    if not titles:
        return Naming()
    best, *others = sorted(titles, key=lambda each: -merits[each.at])
    merit, line = merits[best.at], best.said.line
    later = (x for x in others if x.at > best.at and x.said.line.gap and not x.said.rated)
    close = any(merits[x.at] > merit - _PLAIN_MERIT for x in others) or any(merits[x.at] >= -1 for x in later)
    stated = best.said.label == "name" or line.literal is not None or line.opens
    whole = [*best.asides, best.written] if best.asides and not best.said.label else []
    in_doubt = not stated and (merit < _PLAIN_MERIT or close or bool(whole))
    return Naming(best, in_doubt, [*whole, *(each.name for each in others)])


def _is_listed(title: Title) -> bool:
    """Whether a title is only one of a list's entries."""
    said, first = title.said, title.first
    if title.style.led:
        among_lists = title.above.label in LISTS and not said.line.gap
        return among_lists or (len(said.entries) == 1 and first.rated > 0 and not first.lead)
    under_a_label = title.above.label in LISTS and not title.above.rest and not said.line.heading
    return not said.line.opens and (under_a_label or (said.line.bullet and said.line.text[-1] != ":"))


def _merits(
    title: Title, titles: list[Title], levels: Counter[int], section_levels: set[int]
) -> dict[str, bool]:
    """The signs that a title shows, by their names in the table of names."""
    line, name, first, below = title.said.line, title.name, title.first, title.below
    level, before = line.heading, [each for each in titles if each.at < title.at]
    found = re.findall(r"[^\W\d_]{3,}", name.partition(",")[0])
    words = [word for word in found if word.lower() not in WORDS["links"]]
    subjects = {word for each in below if not each.rated for word in subject_of(each.rest).lower().split()}
    is_subject = any(word.lower() in subjects for word in words)
    opener = next((each.line for each in title.ahead if each.line.heading or each.rated), NOTHING.line)
    deeper = opener.heading if opener.heading > level > 0 else 0
    menu = "furniture" in first.signs or menu_words(first.line.text) > 0
    subtitle = bool(before) and before[-1].said is title.above and not is_collective(before[-1].name)
    return {
        "labelled": title.said.label == "name",
        "first": not before,
        "heading": level > 0,
        "bold": line.bold,
        "subject_below": is_subject,
        "subtitle": subtitle and not (line.gap or level or is_subject),
        "over_details": any(x.label in ("keyword", "detail", "count") and x.rest for x in below[:2]),
        "over_ratings": line.gap and first.rated > 0 and not first.line.gap and is_sentence(title.above.rest),
        "over_a_menu": menu and not (first.label or PATTERNS["under_a_title"].match(plain(first.line.text))),
        "over_other_names": deeper not in (0, *section_levels)
        and (levels[deeper] > 1 or max((*section_levels, *levels)) > deeper),
        "among_sections": level > 1 and level in section_levels and bool(before),
        "beneath_a_heading": bool(before) and 0 < before[-1].said.line.heading < (level or 7) and not below,
        "after_labels": bool(before) and title.above.label not in ("", "detail", "count"),
        "heads_a_list": line.text[-1] == ":",
        "collective": is_collective(name),
        "numbered": _is_numbered(name),
        "part_of_a_scenario": bool(re.match(r"(?i)(?:scene|act|chapter|episode) \w+\W", line.text)),
        "game_word": has_game_word(name),
        "lower_case": sum(map(str.islower, words)) > 1,
    }


def _is_numbered(name: str) -> bool:
    return re.search(r"\d", name.partition("(")[0]) is not None
