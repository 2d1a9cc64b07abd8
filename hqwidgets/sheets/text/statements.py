"""Stage 4: say what each line is, so far as the line alone can tell."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ..draft import FACTS
from .entries import Phrase, is_sentence, split_entries
from .marks import find_marks
from .markup import LITERAL, Line
from .words import BARE_LABELS, CHATTER, LINKS, PREFIXES, label_of, plain

#: Indented under an ability, these say more about it.
_ATTRIBUTE = re.compile(r"(Note|Under|Rating): (.+)")
_LEAD = re.compile(r"([^:\t,;]{1,60}?) ?(?::(?!//)|\t| [-–—]{1,2} )\s*")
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

    @property
    def rated(self) -> int:
        """How many of its entries carry a number."""
        return sum(not each.bare or any(not one.bare for one in each.members) for each in self.entries)

    @property
    def is_title(self) -> bool:
        """Whether it could be a character's name."""
        text = self.line.text
        if self.label or self.rated or (self.prose and not self.line.heading):
            return False
        if self.line.heading:
            return True
        words = text.split()
        capitals = sum(not word[0].islower() or word in LINKS for word in words)
        named = len(words) <= 3 or (len(words) <= 12 and capitals >= len(words) * 0.6)
        return named and not (self.lead and self.rest) and text.count(",") < 3 and not text.endswith((",", ".", "!", "?"))


def statement(line: Line) -> Statement:
    """What one line says.

    >>> said = statement(Line(1, "Flaws Hates Salt 10w"))
    >>> said.label, said.entries[0].name
    ('flaw', 'Hates Salt')
    """
    if line.depth and not line.bullet and (attribute := _ATTRIBUTE.fullmatch(line.text)):
        return Statement(line, attribute[2], "attribute", attribute[1].lower())
    said = _with_label(line)
    if said.label in _VALUED or not said.rest:
        return said
    said.entries = split_entries(said.rest)
    if said.lead and not said.label and not _leads_a_list(said):
        said = Statement(line, line.text, entries=split_entries(line.text))
    if _is_prose(said):
        return Statement(line, line.text, prose=True)
    return said


def _with_label(line: Line) -> Statement:
    text = line.text
    whole = label_of(text) if ":" not in text.rstrip(":") and not next(find_marks(text[:80]), None) else None
    if whole and not (line.bullet and line.depth > 1 and not text.endswith(":")):
        return Statement(line, "", whole, text.rstrip(": "))
    if whole is None and plain(text[:40]).startswith("100 word") and label_of(text):
        return Statement(line, "", "description", text)
    if match := _LEAD.match(text):
        lead, rest = match[1], text[match.end() :]
        label = label_of(lead)
        if label in _VALUED and (":" in match[0] or label != "detail" or not line.bullet):
            return Statement(line, rest, label, lead)
        rated = next(find_marks(lead), None) or _starts_rated(rest)
        if not rated and lead.count("(") == lead.count(")") and (label or "\t" not in match[0]):
            return Statement(line, rest, label, lead)
    words = text.split(" ", 4)
    for count in range(min(4, len(words) - 1), 0, -1):
        lead, rest = " ".join(words[:count]), " ".join(words[count:])
        label = label_of(lead)
        if label in ("points", "detail") and rest.lstrip("(= ")[:1].isdigit():
            return Statement(line, rest, label, lead)
        if plain(lead) in BARE_LABELS and rest[0].isupper() and not label_of(rest.partition(":")[0]):
            return Statement(line, rest, label, lead)
    if words[0].isdigit() and label_of(" ".join(words[1:])) == "points":
        return Statement(line, words[0], "points", text)
    return Statement(line, text)


def _starts_rated(text: str) -> bool:
    mark = next(find_marks(text[:40]), None)
    return mark is not None and not text[: mark.start].strip("([ ")


def _leads_a_list(said: Statement) -> bool:
    """Whether the words before a colon head what follows, rather than begin an ability's name."""
    inner_colons = any(":" in entry.name for entry in said.entries)
    return (
        plain(said.lead) not in PREFIXES
        and not (inner_colons and said.rated > 1)
        and not is_sentence(said.lead)
    )


def _is_prose(said: Statement) -> bool:
    text, entries = said.rest, said.entries
    if LITERAL in text or not entries:
        return False
    if said.rated:
        sound = [each for each in entries if not each.bare and _is_name(each)]
        if sound[:1] == entries[:1] or 2 * len(sound) >= said.rated > 1 or entries[0].members:
            return False
        if sound and not any(is_sentence(each.name) for each in entries):
            return False
        # A long name is still an ability when the line is nothing but it and its rating.
        ends_rated = not entries[-1].bare and not entries[-1].note and not text.endswith(".")
        return not (ends_rated and len(entries) < 3 and len(text.split()) < 25 and not _linked(entries[-1]))
    words = text.split()
    if said.line.bullet:
        return len(words) > 14 and any(is_sentence(each.text) for each in entries)
    if plain(words[0]) in CHATTER or any(is_sentence(each.text) for each in entries):
        return True
    lower = sum(word.islower() for word in words) > len(words) / 2
    return (
        lower and len(entries) < 3 and not said.label and text.endswith((".", "!", "?", ":", '"', "”", ","))
    )


def _is_name(entry: Phrase) -> bool:
    if entry.trailing and (entry.name.split()[-1] in ("is", "was", "has", "had") or _linked(entry)):
        return False
    return not is_sentence(entry.name) and not is_sentence(entry.text + " .")


def _linked(entry: Phrase) -> bool:
    """Whether its number follows a word such as "at" or "was", as numbers do in sentences."""
    words = entry.text.split()
    return len(words) > 2 and (words[-2] in LINKS or words[-2] in ("is", "was"))
