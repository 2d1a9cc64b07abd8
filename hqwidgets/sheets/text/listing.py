"""Put the entries of a line on a sheet, as their section says, and flag those that look misread."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ..draft import ReadAbility, ReadSheet
from .entries import Phrase, apply_tag
from .keywords import Keywords, doubt_bonus
from .marks import find_marks
from .markup import Line
from .words import NOTHING, plain

_GARBLED = re.compile(r"(?:^|\s)[(\[]?(?:[0-9]\S*|[WM][0-9]*|d[0-9]+|[\^+]\S+)$")


@dataclass
class Section:
    """The label in force. One that is not `lasting` ends with the paragraph that `filled` it."""

    label: str | None = None
    follower: str | None = None
    follower_depth: int | None = None  # set if only deeper lines are the follower's
    lasting: bool = True
    filled: bool = False


class Listing:
    """The abilities of one draft, as they are listed."""

    def __init__(self, draft: ReadSheet) -> None:
        self.draft = draft
        self.keywords = Keywords()
        self.last: ReadAbility | None = None

    def forget_keywords(self) -> None:
        self.keywords = Keywords()

    def add(self, entries: list[Phrase], line: Line, section: Section, *, labelled: bool = False) -> None:
        """List the entries of one line, which is `labelled` if its label is on the line itself."""
        section.filled = True
        if not labelled:
            entries = _rejoined(entries, line, self.last is not None and self.last is self.keywords.opener)
        entries = self._without_strays(entries, line, section)
        if not entries:
            return
        if section.label == "keyword" and labelled:
            for entry in entries:
                entry.is_keyword |= entry.rating is not None or (entry is entries[0] and entry.bare)
        elif section.label == "keyword" and len(entries) == 1 and not self.keywords.is_nested(line):
            entries[0].is_keyword |= entries[0].rating is not None
        self.keywords.hang(entries, line, labelled=labelled)
        for entry in entries:
            if section.label == "follower" and entry.bare and any(not each.bare for each in entry.members):
                for member in entry.members:
                    self._add(member, line, Section(follower=line.restored(entry.name)))
            else:
                self._add(entry, line, section)
        if labelled and section.label == "flaw":
            self.keywords.nearest = None  # a bonus further down is no breakout of a flaw

    def _without_strays(self, entries: list[Phrase], line: Line, section: Section) -> list[Phrase]:
        """Set aside plain equipment, conditions, and entries whose number makes no sense."""
        kept, gear = [], []
        label = None if self.keywords.is_nested(line) else section.label
        for entry in entries:
            if entry.bare and section.label and not line.bullet and plain(entry.name) in NOTHING:
                continue
            if label == "gear" and entry.rating is None and not entry.members:
                gear.append(line.restored(f"{entry.text} ({entry.note})" if entry.note else entry.text))
            elif label == "passing" and entry.rating is None and entry.bonus:
                self.draft.state("condition", f"{line.restored(entry.name)} ({entry.bonus:+})", line.number)
                self.draft.guess(line.number, line.restored(entry.text), "Read as a condition.")
            elif is_garbled(entry):
                self.draft.skip(line.number, line.restored(entry.text), "No rating could be read from this.")
            elif not any(map(str.isalpha, entry.name)):
                self.draft.skip(line.number, entry.text, "This number goes with no ability.")
            else:
                kept.append(entry)
        if gear:
            self.draft.state("notes", f"Equipment: {', '.join(gear)}", line.number)
        return kept

    def _add(self, entry: Phrase, line: Line, section: Section) -> None:
        if _trails_oddly(entry):
            entry.text += f" {entry.trailing}"
            entry.guesses.append(f"Kept “{entry.trailing[:40]}” as a note.")
        if any(mark.sure or mark.start for mark in find_marks(entry.name)):
            entry.guesses.append("The name holds a number, which was not read as a rating.")
        entry.name, entry.text = line.restored(entry.name), line.restored(entry.text)
        entry.line, entry.follower, entry.checked = line.number, section.follower, line.checked
        if section.label == "flaw" or (section.label != "keyword" and not entry.category):
            apply_tag(entry, section.label or "")
        if not self.draft.add(entry):
            return
        self.last = entry
        keyword = entry
        for member in entry.members:
            # In a list whose head has no rating, a bonus adds to the rating before it.
            member.under = keyword if member.bonus else entry
            keyword = member if entry.total is None and member.rating else keyword
            doubt_bonus(member, member.under)
            self._add(member, line, section)


def _trails_oddly(entry: Phrase) -> bool:
    """Whether the words straight after a mark may be more than a remark: a unit, a proviso, or a name."""
    if entry.rating is None:
        return " " in entry.trailing
    return entry.trailing.istitle() or entry.trailing[:1].islower() or entry.trailing[:1].isdigit()


def _rejoined(entries: list[Phrase], line: Line, after_keyword: bool) -> list[Phrase]:
    """Where abilities go one to a line, a comma before the line's only rating is part of the name."""
    if not 1 < len(entries) <= 3 or entries[-1].bare or not all(each.bare for each in entries[:-1]):
        return entries
    last = entries[-1]
    name = ", ".join(each.name for each in entries)
    listed = last.rating is None or (after_keyword and not line.bullet)
    if not line.text.startswith(name) or (listed and not last.name[:1].islower()):
        return entries
    last.name, last.text = name, line.text
    last.guesses.append("Read as one ability with a comma in its name.")
    return [last]


def is_garbled(entry: Phrase) -> bool:
    """Whether an entry ends in something that was meant for a rating but is none."""
    return entry.bare and not entry.members and bool(_GARBLED.search(entry.name[-40:]))
