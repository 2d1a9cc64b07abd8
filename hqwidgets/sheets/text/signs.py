"""What a line shows of its role: by its own words, by the lines around it, and by the sheet so far."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..draft import PROSE
from ..vocabulary import LISTS, PATTERNS, WORDS, plain
from .grammar import NOTHING, Statement, is_clause, is_name, is_sentence, mostly_lower
from .marks import UNUSUAL
from .names import has_game_word, is_collective, is_title, menu_words


@dataclass
class Place:
    """Where the reader is in a block."""

    rated: bool  # whether the block has ratings at all
    double_spaced: bool
    above: Statement = field(default_factory=lambda: NOTHING)
    role: str = ""  # of the line above
    filled: bool = False  # with abilities
    section: str = ""
    nested: bool = False


def own_signs(said: Statement) -> tuple[str, ...]:
    """The signs that a line shows wherever it stands, by their names in the table of roles."""
    return (*_of_label(said), *_of_words(said), *_of_markup(said))


def _of_label(said: Statement) -> Iterator[str]:
    label, rest = said.label, said.rest
    if label == "secrets":
        yield "secret_label"
    elif label == "name" and rest and not (is_sentence(rest) and mostly_lower(rest, at_least=1)):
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
    listed = rated > 2 and all(each.name[:1].isupper() for each in entries)
    names = sum(each.name[:1].isupper() and is_name(each.name) for each in entries if not rated)
    if said.label in LISTS and 4 * names > max(8, 3 * len(entries)):
        yield "names"
    elif rated == len(entries) > 0 and (
        listed or not (stop and mostly_lower(" ".join(x.text for x in entries)))
    ):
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
        listed = bool(rated or said.line.bullet or said.label)
        if mostly_lower(said.rest) or any(is_clause(x) if x.marks else is_sentence(x.text) for x in entries):
            yield "sentence" if listed else "unrated_sentence"
        if stop:
            yield "full_stop" if listed or not entries or entries[-1].name[0].isupper() else "ends_like_prose"
        elif not (said.label or rated) and is_title(text, heading=bool(said.line.heading)):
            yield "title"
        is_told = not rated and is_sentence(text)
        if is_told and (PATTERNS["narrator"].search(text) or PATTERNS["scenario"].search(text)):
            yield "about_the_narrator"
    if entries and not (said.label in LISTS and names > 2) and _is_a_paragraph(said):
        yield "paragraph"
    if rated and all(UNUSUAL in each.guesses for each in entries if each.marks):
        yield "odd_numbers"
    if said.lead and rated and not said.label and is_title(said.lead):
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


def signs_in_place(said: Statement, below: Statement, place: Place) -> Iterator[str]:
    line, section, above = said.line, place.section, place.above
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
    elif not (place.rated or line.heading) and ("names" in said.signs or _in_a_column(said, below)):
        yield "list_without_ratings"
    if "title" in said.signs:
        listed = below.rated > 1 and not (below.label or below.line.gap)
        if (line.gap or line.heading) and len(said.entries) == 1 and listed:
            yield "heads_a_paragraph"
        if said.entries and said.entries[0].is_keyword:
            yield "called_a_keyword"
        if has_game_word(line.text) or line.text.isupper() or line.bold:
            yield "heading_words"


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
    return not below.line.gap and is_name(said.line.text) and is_name(below.line.text)


def _is_furniture(said: Statement) -> bool:
    text = said.line.text
    if len(text) > 160 or any(mark.sure for each in said.entries for mark in each.marks):
        return False
    known = any(PATTERNS["furniture"].match(plain(part)) for part in text.split("\t"))
    trail = text.count(" > ") + text.count(" » ") > 2  # of the pages above this one
    return known or text[0] == "©" or (not said.rated and (trail or menu_words(text) > 2))
