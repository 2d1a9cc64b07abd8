"""What each line is at a glance, before anyone knows whose it is."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from ..draft import FACTS, PROSE
from ..tables import Table
from ..vocabulary import LISTS, WORDS, plain
from .grammar import Statement, is_clause, is_name, is_sentence, mostly_lower
from .marks import UNUSUAL, ratings_in
from .names import menu_words
from .roles import verdict

#: A "part" is labelled or in a labelled section, and a "list" has names without ratings.
Kind = Literal["ratings", "list", "title", "part", "prose", "noise"]
_COUNTED = re.compile(r"[^\d,:]+ (?:\(\d+\)|[1-5])")


def kinds_of(said: Sequence[Statement]) -> list[Kind]:
    kinds = list(_kinds(said))
    if "ratings" not in kinds:  # then columns of names, and ratings told in sentences, are all there is
        for at, each in enumerate(said):
            column = at and not each.line.gap and not each.line.heading and is_name(each.line.text)
            longer = kinds[at - 1] == "list" or (at + 1 < len(said) and not said[at + 1].line.gap)
            listed = (at and "names" in each.signs and each.entries[1:]) or (column and longer)
            if not each.label and kinds[at] != "noise" and (listed or tells_ratings(each)):
                kinds[at] = "list"
    return kinds


def tells_ratings(said: Statement) -> bool:
    return any(each.plain for each in ratings_in(said.line.text))


def is_counted(said: Statement) -> bool:
    """Whether a line such as "Wolves (6)" could be a name."""
    return bool(_COUNTED.fullmatch(said.line.text)) and not said.line.bullet


def thickness(said: Statement) -> int:
    """How many of a line's entries look as only a sheet's do, less those that do not."""
    if isinstance(said.line, Table):
        return len(said.line.rows)
    marked = (x for entry in said.entries for x in (entry, *entry.members) if x.marks)
    are_usual = (x.name[:1].isupper() and UNUSUAL not in x.guesses and not is_clause(x) for x in marked)
    return sum(1 if is_usual else -1 for is_usual in are_usual)


def _kinds(lines: Sequence[Statement]) -> Iterator[Kind]:
    kind: Kind = "part"
    in_a_menu = begun = False
    section: Statement | None = None  # a label over prose
    for at, said in enumerate(lines):
        line, below = said.line, lines[at + 1] if at + 1 < len(lines) else None
        follows, kind = kind == "noise" and not line.gap and said.label in ("", "count"), _kind(said, below)
        menu = not (said.label or line.heading or line.bullet) and menu_words(line.text) > 0
        heads = kind == "title" and below is not None and below.rated > 0 and not below.line.aside
        is_an_item = line.bullet or line.text[:1].isdigit() or lines[at - 1].line.aside
        if (menu and (follows or not begun)) or (follows and in_a_menu and is_an_item):
            kind, in_a_menu = "noise", True
        elif kind == "noise" or (follows and begun and kind != "ratings" and not heads):
            kind, in_a_menu = "noise", bool(line.heading or line.aside or "contents" in line.text.lower())
        if said.label in PROSE and (not said.rest or said.label == "secrets"):
            section = said
        elif section and (said.label or _ends(section, said, kind)):
            section = None
        if (section and kind == "prose") or (line.held and kind in ("prose", "noise")):
            kind = "part"
        begun |= kind == "ratings"
        yield kind


def _ends(section: Statement, said: Statement, kind: Kind) -> bool:
    line = said.line
    if line.heading:
        return line.heading <= (section.line.heading or 7)
    if section.line.heading or line.bullet:
        return False
    return (line.gap and bool(section.rest)) or kind == "title" or (line.gap and kind == "ratings")


def _kind(said: Statement, below: Statement | None) -> Kind:
    line, signs = said.line, said.signs
    if isinstance(line, Table):
        return "ratings"
    judged, over_ratings = verdict(signs), below is not None and below.rated > 0 and not below.line.gap
    if judged.role == "noise":
        return "noise"
    if not said.label and plain(said.lead or line.text.partition(",")[0][:20]) in WORDS["asides"]:
        return "prose"
    if said.label in FACTS or said.label in ("detail", "count", "name") or (said.label and not said.rest):
        return "part"
    if over_ratings and line.gap and is_counted(said) and not (below and is_counted(below)):
        return "title"
    if said.rated and (judged.role == "abilities" or (line.heading and "all_rated" in signs)):
        return "ratings" if said.label or "prose" not in judged.rivals or thickness(said) > 0 else "prose"
    is_an_item = line.bullet or ("garbled" in signs and not said.lead)
    if said.label in LISTS or (judged.role == "abilities" and is_an_item):
        return "list"
    if line.spoiler:
        return "part"
    if "title" in signs and "field" not in signs:
        return "title"
    if line.gap and over_ratings and is_name(line.text) and not re.search(r"[,.:!?\d]", line.text):
        return "title"  # typed in a hurry, without capitals
    wordy = is_sentence(line.text) or "ends_like_prose" in signs or "sentence" in signs
    wordy |= "full_stop" in signs and ("," not in line.text or mostly_lower(line.text))
    kept = line.secret or (line.depth and not line.gap) or "bookkeeping" in signs
    return "prose" if line.heading or (wordy and not kept and "field" not in signs) else "part"
