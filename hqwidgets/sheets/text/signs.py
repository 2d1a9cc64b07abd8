"""What a line shows of its role: by its own words, by the lines around it, and by the sheet so far."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from ..draft import PROSE
from ..vocabulary import LISTS, PATTERNS, WORDS, label_of, plain
from .grammar import Statement, is_clause, is_name, is_sentence, mostly_lower
from .lines import Line
from .marks import UNUSUAL
from .names import has_game_word, is_collective, is_title, merit, names_in
from .wrapping import ends_rated

_COUNTED = re.compile(r"[^\d,:]+ (?:\(\d+\)|[1-5])")
_NOTHING = Statement(Line(0, ""), "", "", "", [])


class Style(NamedTuple):
    """How a title is set."""

    heading: int
    led: bool = False  # its list follows on the same line
    capitals: bool = False
    bold: bool = False
    spaced: bool = False  # a gap follows it


@dataclass
class Place:
    """Where the reader is in a text, and in the sheet at hand."""

    headings: Counter[int]  # how many the text has at each level, besides those of sections
    section_levels: set[int]
    rated: bool  # whether the text has ratings at all
    double_spaced: bool
    told: bool  # that it is one whole sheet
    above: Statement = field(default_factory=lambda: _NOTHING)
    role: str = ""  # of the line above
    in_a_menu: bool = False
    title: Statement | None = None
    style: Style | None = None
    styles: set[Style] = field(default_factory=set)  # of the names before it
    merit: int = 0  # of the title, as a name
    filled: bool = False  # with abilities
    grouped: bool = False  # under titles that were no names
    labels: set[str] = field(default_factory=set)
    section: str = ""
    nested: bool = False

    @classmethod
    def at_start(cls, lines: list[Line], *, told: bool) -> "Place":
        headings = [(x.heading, bool(label_of(x.text) or ends_rated(x.text))) for x in lines if x.heading]
        titles = Counter(level for level, is_section in headings if not is_section)
        sections = {level for level, is_section in headings if is_section}
        return cls(titles, sections, any(ends_rated(x.text) for x in lines), all(x.gap for x in lines), told)


def signs_of(said: Statement, ahead: Sequence[Statement], place: Place) -> tuple[str, ...]:
    """The signs that a line shows, by their names in the table of roles."""
    signs = [*_of_label(said), *_of_words(said), *_of_markup(said), *_of_place(said, ahead, place)]
    if "title" in signs or "led" in signs:
        signs += [sign for sign, shows in _of_title(said, ahead, place).items() if shows]
    if place.told and (place.filled or (place.title and said.label != "name")):
        signs.append("name_is_settled")
    return tuple(signs)


def _of_label(said: Statement) -> Iterator[str]:
    label, rest = said.label, said.rest
    if label == "secrets":
        yield "secret_label"
    elif label == "name" and rest and not is_sentence(rest):
        yield "name_label"
    elif label and not rest and label not in ("out", "hidden"):
        yield "section_label"
    elif label in LISTS:
        yield "list_label"
    elif label:
        yield "detail_label" if label in ("count", "detail") else "fact_label"
    elif re.match("[a-z]+[A-Z][a-z]+[A-Za-z]*:", said.line.text):
        yield "program_field"
    elif said.lead and rest and not (said.rated or said.line.heading or is_collective(said.lead)):
        yield from ["field"] if said.line.text[len(said.lead) :].lstrip(" ")[0] in ":\t" else []


def _of_words(said: Statement) -> Iterator[str]:
    entries, rated, text = said.entries, said.rated, said.line.text
    stop = text[-1] in '.!?"”,' and (not said.label or text[-1] != ".")
    if rated == len(entries) > 0 and not (stop and mostly_lower(" ".join(each.text for each in entries))):
        yield "all_rated"
    else:
        if rated or (entries and entries[-1].marks):
            closes = entries[-1].marks and not (stop or entries[-1].trailing) and len(entries) < 4
            opens = (entries[0].marks or entries[0].members) and not is_clause(entries[0])
            yield "partly_rated" if closes or opens or 2 * rated >= len(entries) else "a_rating"
        elif any(each.garbled for each in entries) and not stop:
            yield "garbled"
        elif _lists_names(said):
            yield "names"
        listed = rated or said.line.bullet or said.label
        if mostly_lower(said.rest) or any(is_clause(x) if x.marks else is_sentence(x.text) for x in entries):
            yield "sentence" if listed else "unrated_sentence"
        if stop:
            yield "full_stop" if listed or not entries or entries[-1].name[0].isupper() else "ends_like_prose"
        elif not (said.label or rated) and is_title(text, heading=bool(said.line.heading)):
            yield "title"
        if not rated and PATTERNS["narrator"].search(text) and is_sentence(text):
            yield "about_the_narrator"
    if entries and _is_a_paragraph(said):
        yield "paragraph"
    if rated and all(UNUSUAL in each.guesses for each in entries if each.marks):
        yield "odd_numbers"
    if style_is_led(said) and is_title(said.lead):
        yield "led"
    if PATTERNS["bookkeeping"].match(text):
        yield "bookkeeping"


def _of_markup(said: Statement) -> Iterator[str]:
    line = said.line
    if line.literal is not None and not said.label:
        yield "quoted_name" if line.heading == 1 else "quoted_ability"
    elif line.aside and not said.rated:
        yield "signature"
    elif line.bullet:
        yield "bullet"
    elif line.heading != 1 and line.literal is None and _is_furniture(said):
        yield "furniture"
    if not (said.rated or (said.label and said.rest)) and (line.heading or line.text[-1] == ":"):
        yield "heading" if line.heading else "colon"


def _of_place(said: Statement, ahead: Sequence[Statement], place: Place) -> Iterator[str]:
    line, section, above, below = said.line, place.section, place.above, ahead[0] if ahead else _NOTHING
    if above is _NOTHING:
        yield "first_line"
    if not (place.filled or said.label or line.heading or line.bullet) and _menu_words(line.text):
        yield "in_a_menu"
    elif place.role == "noise" and not line.gap and said.label in ("", "count"):
        if (place.in_a_menu and (line.bullet or line.text[0].isdigit() or above.line.aside)) or _menu_words(
            line.text
        ):
            yield "in_a_menu"
        elif place.filled:
            yield "after_noise"
    heads = said.rated and line.gap and not line.bullet and below.rated and not below.line.gap
    if heads and _COUNTED.fullmatch(line.text) and not _COUNTED.fullmatch(below.line.text):
        yield "told_to_start" if place.told else "counted"
    if said.rated and not (place.filled or place.title or said.label) and UNUSUAL in said.entries[0].guesses:
        yield "stray_number"
    if section in PROSE and not said.label:
        yield "in_prose"
    if said.rated == len(said.entries):
        return
    if section == "follower":
        yield "in_followers"
    elif section and section not in PROSE:
        yield "in_a_list" if section in LISTS else "under_a_strange_heading"
    if place.role == "abilities":
        alone = place.double_spaced and below.rated == 1 and not below.label
        if place.nested:
            yield "nested"
        elif (alone or not line.gap) and not line.heading:
            yield "among_ratings"
        if line.gap and above.rated == len(above.entries) == 1 < len(said.entries):
            yield "after_a_keyword"
    elif (
        place.title
        and not (place.rated or line.heading)
        and ("names" in _of_words(said) or _in_a_column(said, below))
    ):
        yield "list_without_ratings"


def _of_title(said: Statement, ahead: Sequence[Statement], place: Place) -> dict[str, bool]:
    line, style, below = said.line, style_of(said, ahead), _down_to_a_title(ahead)
    first, level, apart = below[0] if below else _NOTHING, line.heading, line.gap or line.heading > 0
    was = place.title.line.heading if place.title else 0
    among_sections = level > 1 and level in place.section_levels
    signs = {
        "heads_a_paragraph": apart
        and not said.rated
        and len(said.entries) == 1
        and first.rated > 1
        and not (first.label or first.line.gap),
        "called_a_keyword": said.entries[0].is_keyword if said.entries else False,
        "heading_words": not style.led and (has_game_word(line.text) or line.text.isupper() or line.bold),
    }
    if not place.filled:
        first_of_many = style.led and len(said.entries) == 1 and first.rated > 0 and not first.lead
        listed = (
            place.section in LISTS
            or (line.bullet and not style.led and line.text[-1] != ":")
            or first_of_many
        )
        better = place.title is None or merit_of(said, ahead, place) > place.merit
        return signs | {"best_name_yet": better and not listed, "lesser_name": listed or not better}
    label = next((plain(each.lead) for each in below if each.label not in ("", "detail", "count")), "")
    alike = (style == place.style or style in place.styles) and (apart or style.led) and not among_sections
    return signs | {
        "game_word": not level and has_game_word(said.lead or line.text),
        "collective": is_collective(names_in(said.lead or line.text)[0]),
        "over_a_list": apart and not style.led and (first.rated > 1 or first.label in LISTS),
        "over_prose": apart and not said.rated and is_sentence(first.rest) and not first.rated,
        "over_nothing": not (
            style.led or level == 1 or any(x.rated or x.label or x.line.bullet for x in ahead)
        ),
        "one_of_many": style.led and not alike and len(said.entries) == 1,
        "set_like_the_name": alike,
        "marked_like_the_name": alike and (style.led or level > 0),
        "set_unlike_the_name": place.title is not None and not alike and style != place.style,
        "above_the_name": 0 < level < (was or 7),
        "beneath_the_name": 0 < was < (level or 7),
        "set_like_a_heading": among_sections and level != was if level else place.grouped and not alike,
        "stands_alone": style.led and line.gap and said.rated > 1 and not label,
        "labels_repeat": label in place.labels and not line.bullet and (apart or not style.led),
        "labels_go_on": bool(place.labels) and label not in place.labels and not level,
        "opens_the_secrets": level > 0
        and place.above.label == "secrets"
        and (first.rated > 0 or first.label in LISTS),
        "sheet_is_closed": apart and place.above.label in ("points", "flaw", "gear"),
    }


def merit_of(said: Statement, ahead: Sequence[Statement], place: Place) -> int:
    """How likely a title is to be the name, beside the others that come before a sheet's abilities."""
    line, level, below = said.line, said.line.heading, _down_to_a_title(ahead)
    first = ahead[0] if ahead else _NOTHING
    opener = next((each.line for each in ahead if each.line.heading or each.rated), _NOTHING.line)
    deeper = opener.heading if opener.heading > level > 0 else 0
    levels_go_on = max((*place.section_levels, *place.headings, 0)) > deeper
    menu = bool(ahead) and (_is_furniture(first) or _menu_words(first.line.text) > 0)
    above = place.above.line.text
    setting = {
        "labelled": said.label == "name",
        "first": place.above is _NOTHING,
        "subtitle": place.title is place.above and not (line.gap or level),
        "over_a_menu": menu
        and not first.label
        and not PATTERNS["under_a_title"].match(plain(first.line.text)),
        "over_other_names": bool(deeper)
        and deeper not in place.section_levels
        and (place.headings[deeper] > 1 or levels_go_on),
        "among_sections": level > 1 and level in place.section_levels and place.title is not None,
        "beneath_a_heading": place.title is not None
        and 0 < place.title.line.heading < (level or 7)
        and not below,
        "after_labels": bool(place.labels) and not place.filled,
        "heads_a_list": line.text[-1] == ":",
        "over_ratings": line.gap and first.rated > 0 and not first.line.gap and is_sentence(above),
    }
    return merit(names_in(said.lead if style_is_led(said) else line.text)[0], said, below, setting)


def style_is_led(said: Statement) -> bool:
    return bool(said.lead and said.rated and not said.label)


def style_of(said: Statement, ahead: Sequence[Statement]) -> Style:
    line = said.line
    if line.heading or said.label or style_is_led(said):
        return Style(-1 if said.label else line.heading, style_is_led(said))
    return Style(0, False, line.text.isupper(), line.bold, bool(ahead) and ahead[0].line.gap)


def _down_to_a_title(ahead: Sequence[Statement]) -> list[Statement]:
    def is_below(said: Statement) -> bool:
        line = said.line
        may_open = (
            (line.gap or line.heading) and not (said.label or line.bullet) and (said.lead or not said.rated)
        )
        return not (may_open and line.text[-1] not in '.!?"”' and is_title(said.lead or line.text))

    return list(takewhile(is_below, ahead))


def _lists_names(said: Statement) -> bool:
    """Whether a line is names alone, all with capitals or all without."""
    names = [each.name for each in said.entries]
    alike = len({name[0].isupper() for name in names[0 if said.label else 1 :]}) == 1
    return alike and all(map(is_name, names))


def _is_a_paragraph(said: Statement) -> bool:
    """Whether a line runs to many words for each number, and does not open with an ability."""
    first, spaces = said.entries[0], said.rest.count(" ")
    if spaces < 14 or spaces < 6 * sum(len(each.marks) + len(each.members) for each in said.entries):
        return False
    opens = (first.marks or first.members) and is_name(first.name) and not is_clause(first)
    return not (opens and first.name.split()[0] not in WORDS["links"]) and is_sentence(said.rest[:200])


def _in_a_column(said: Statement, below: Statement) -> bool:
    return (
        below is not _NOTHING
        and not below.line.gap
        and all(is_name(each.line.text) for each in (said, below))
    )


def _is_furniture(said: Statement) -> bool:
    text = said.line.text
    if len(text) > 160 or any(mark.sure for each in said.entries for mark in each.marks):
        return False
    known = any(PATTERNS["furniture"].match(plain(part)) for part in text.split("\t"))
    trail = text.count(" > ") + text.count(" » ") > 2  # of the pages above this one
    return known or text[0] == "©" or (not said.rated and (trail or _menu_words(text) > 2))


def _menu_words(text: str) -> int:
    """How many words a line has, if nearly all are those of a site's menus."""
    words = plain(text[:160]).split()
    others = sum(word not in WORDS["menu"] for word in words)
    return len(words) if others <= len(words) // 4 and not re.search(r"[,;:\d]", text) else 0
