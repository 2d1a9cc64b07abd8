"""Stage 4: say what each line is, so far as the line alone can tell."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property

from ...rules.character import CATEGORIES
from ..draft import FACTS, PROSE
from .entries import Phrase, is_sentence, split_entries
from .marks import find_marks
from .markup import LITERAL, Line
from .words import BARE_LABELS, CHATTER, LINKS, PREFIXES, SENTENCE_WORDS, label_of, opening_label, plain

#: Indented under an ability, these say more about it.
_ATTRIBUTE = re.compile(r"(Note|Under|Rating): (.+)")
_LEAD = re.compile(r"([^:\t,;]{1,60}?) ?(?::(?!//)|\t| [-–—=]{1,2} )\s*")
_NAME_AND_EPITHET = re.compile(r"[A-ZÀ-Þ][\w’'-]*+(?: [A-ZÀ-Þ][\w’'-]*+){1,3}, [^,]{1,60}")
#: How a line of bookkeeping starts, or a note of sex and age.
_REMARK = re.compile(
    r"(?:(?:Session|Séance|Sitzung) \d+|\d\d? [A-Z][a-z]+ \d{4}) ?(?::|[-–—] )"
    r"|\d+ points spent|(?:Male|Female), \d"
)
_VALUED = (*FACTS, "name", "detail")


@dataclass
class Statement:
    """A line as a known `label`, an unknown `lead` such as a name, and the `rest` with its entries."""

    line: Line
    rest: str
    label: str | None = None
    lead: str = ""
    entries: list[Phrase] = field(default_factory=list)
    prose: bool = False

    @cached_property
    def rated(self) -> int:
        """How many of its entries carry a number."""
        return sum(not each.bare or any(not one.bare for one in each.members) for each in self.entries)

    @cached_property
    def is_title(self) -> bool:
        """Whether it could be a character's name."""
        text = self.line.text
        if self.label or self.rated:
            return False
        if self.line.heading or self.prose:
            return bool(self.line.heading)
        words = (self.lead or text).split()
        capitals = sum(not word[0].islower() or word in LINKS for word in words)
        capitalised = capitals >= len(words) * 0.6 or bool(_NAME_AND_EPITHET.fullmatch(text))
        named = len(words) <= 3 or (len(words) <= 12 and capitalised)
        listed = ":" in text.rstrip(":") or text.count(",") > 2
        return named and not listed and not text.endswith((",", ".", "!", "?")) and not text[-1].isdigit()


def statement(line: Line) -> Statement:
    """What one line says.

    >>> said = statement(Line(1, "Flaws Hates Salt 10w"))
    >>> said.label, said.entries[0].name
    ('flaw', 'Hates Salt')
    """
    if line.depth and not line.bullet and (attribute := _ATTRIBUTE.fullmatch(line.text)):
        return Statement(line, attribute[2], "attribute", attribute[1].lower())
    said = _with_label(line)
    if _REMARK.match(line.text) or (
        said.lead and not said.rest and not said.label and _is_chatter(said.lead)
    ):
        return Statement(line, line.text, prose=True)
    if said.label in _VALUED or not said.rest:
        return said
    said.entries = split_entries(said.rest)
    if said.lead and not said.label and not _leads_a_list(said):
        said = Statement(line, line.text, entries=split_entries(line.text))
    if _is_prose(said):
        return Statement(line, line.text, prose=True)
    return said


def _with_label(line: Line) -> Statement:
    return (
        _label_alone(line)
        or _label_and_colon(line)
        or _label_without_colon(line)
        or Statement(line, line.text)
    )


def _label_alone(line: Line) -> Statement | None:
    text = line.text.rstrip(": ")
    label = label_of(text)
    if not label or ":" in text or (label != "description" and next(find_marks(text), None)):
        return None
    # In a list, "Tactics" and "Survival Skills" are abilities.
    listed = line.bullet and not line.text.endswith(":") and plain(text) not in BARE_LABELS
    if listed and label not in CATEGORIES:
        return None
    return Statement(line, "", label, text)


def _label_and_colon(line: Line) -> Statement | None:
    match = _LEAD.match(line.text)
    if not match or line.text[match.end() - 2 : match.end() + 1].replace(":", "").isdigit():
        return None  # no colon, or one in a time of day
    lead, rest = match[1], line.text[match.end() :]
    label = label_of(lead)
    mark = next(find_marks(rest[:40]), None)
    rated = mark is not None and not rest[: mark.start].strip("([ ")
    if label in _VALUED and not (rated and label in PROSE):
        return Statement(line, rest, label, lead)
    if rated or next(find_marks(lead), None) or lead.count("(") != lead.count(")"):
        return None
    return Statement(line, rest, label, lead) if label or "\t" not in match[0] else None


def _label_without_colon(line: Line) -> Statement | None:
    words = line.text.split(" ", 4)
    for count in range(len(words) - 1, 0, -1):
        lead, rest = " ".join(words[:count]), " ".join(words[count:])
        label = label_of(lead)
        if label in ("points", "detail") and rest.lstrip("(= ")[:1].isdigit():
            return Statement(line, rest, label, lead)
        if plain(lead) in ("played by", "hero name", "character name"):
            return Statement(line, rest, label, lead)
        if plain(lead) in BARE_LABELS and rest[0].isupper() and not opening_label(rest):
            return Statement(line, rest, label, lead)
    if words[0].isdigit() and label_of(" ".join(words[1:])) == "points":
        return Statement(line, words[0], "points", line.text)
    return None


def _leads_a_list(said: Statement) -> bool:
    """Whether the words before a colon head what follows, rather than begin an ability's name."""
    inner_colons = any(":" in entry.name for entry in said.entries)
    return (
        plain(said.lead) not in PREFIXES
        and not (inner_colons and said.rated > 1)
        and not is_sentence(said.lead)
    )


def _is_chatter(text: str) -> bool:
    return plain(text.partition(" ")[0]) in CHATTER


def _is_prose(said: Statement) -> bool:
    text, entries = said.rest, said.entries
    if LITERAL in text or not entries:
        return False
    if text.endswith(("wrote:", "écrit :", "schrieb:")):
        return True
    if said.rated:
        return _is_prose_with_numbers(said)
    words, sentence = text.split(), any(is_sentence(each.text) for each in entries)
    if said.line.bullet:
        return sentence and len(words) > 14
    if sentence or _is_chatter(text):
        return True
    lower = sum(word.islower() for word in words) > len(words) / 2
    return (
        lower and len(entries) < 3 and not said.label and text.endswith((".", "!", "?", ":", '"', "”", ","))
    )


def _is_prose_with_numbers(said: Statement) -> bool:
    entries, full_stop = said.entries, said.rest.endswith((".", "!", "?"))
    named = [each for each in entries if not each.bare and not _is_clause(each, full_stop)]
    if named[:1] == entries[:1] or any(each.members for each in entries[: 2 if said.label else 1]):
        return False
    if len(named) > 1 and 2 * len(named) >= len(entries):
        return False
    if named and not any(_is_clause(each, full_stop) for each in entries):
        return False
    # A long name is still an ability when the line is nothing but it and its rating.
    last = entries[-1]
    closes = not (last.bare or last.trailing or full_stop or _ends_open(last))
    return not (closes and len(entries) < 3 and len(last.text.split()) < 25)


def _is_clause(entry: Phrase, full_stop: bool) -> bool:
    """Whether an entry is part of a sentence that happens to hold a number."""
    words = entry.name.split() or [""]
    counts = entry.text.rpartition(" ")[2].isdigit() and entry.trailing[:1].islower() and words[-1].islower()
    if is_sentence(entry.text) or (counts and (full_stop or entry.trailing.count(" ") > 2)):
        return True
    verb = any(word in SENTENCE_WORDS for word in words[1:])
    return (verb and full_stop) or (_ends_open(entry) and (full_stop or verb or bool(entry.trailing)))


def _ends_open(entry: Phrase) -> bool:
    """Whether its number follows a word such as "at" or "was", as numbers do in sentences."""
    words = entry.text.split()
    return len(words) > 2 and not entry.bare and (words[-2] in LINKS or words[-2] in SENTENCE_WORDS)
