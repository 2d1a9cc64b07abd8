"""Stage 5a: divide the statements into characters and sections, and fill in the drafts."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

from ..draft import FACTS, PROSE, Draft, Entry, Party
from .entries import Phrase, apply_tag, split_entries
from .keywords import Keywords, doubt_gear
from .marks import find_marks, only_mark
from .markup import Line
from .outline import Outline
from .statements import Statement, statement
from .words import plain
from .wrapping import unwrapped

_GARBLED = re.compile(r"(?:^|\s)[(\[]?(?:[0-9]\S*|[WMd][0-9]+|[\^+]\S+)$")


@dataclass
class _Section:
    """The label in force. One that is not `lasting` ends with its paragraph."""

    label: str | None = None
    follower: str | None = None
    lasting: bool = True
    filled: bool = False


class SheetReader:
    """Reads lines in order, keeping track of whose sheet and which section they belong to."""

    def __init__(self, party: Party) -> None:
        self.party = party
        self._begin("", 1)

    def read(self, lines: list[Line]) -> None:
        outline = Outline([statement(line) for line in unwrapped(lines)])
        for index, said in enumerate(outline.statements):
            line = said.line
            if line.gap and self.section.filled and not self.section.lasting:
                self.section = _Section()
            if said.label == "attribute":
                self._attribute(said)
            elif self.section.label in ("name", "points") and not said.label:
                self._value(self.section.label, line.text, line)
                self.section = _Section()
            elif said.label:
                self._labelled(said, outline.is_spaced(index))
            elif said.prose:
                self._prose(said)
            elif not self._names_a_character(said, outline, index):
                self._unlabelled(said, outline.in_rated_block(index) or not outline.has_ratings)
            self.after_label = bool(said.label and not said.rest)

    def _begin(self, name: str, number: int) -> None:
        self.draft: Draft = self.party.begin(name, number)
        self.section: _Section = _Section()
        self.keywords = Keywords()
        self.title: Statement | None = None
        self.labels: Counter[str] = Counter()
        self.last: Entry | None = None
        self.after_label = False

    def _name(self, name: str, line: Line) -> None:
        """Name the sheet at hand if it is still empty, and otherwise begin the next."""
        if self.draft.entries or self.draft.certain:
            self._begin(name, line.number)
        elif self.draft.name and self.draft.name != name:
            self.draft.prose["description"].insert(0, self.draft.name)
        self.draft.name, self.section = name, _Section()

    def _names_a_character(self, said: Statement, outline: Outline, index: int) -> bool:
        verdict = outline.names_a_character(index, self.draft, self.title, self.labels, self.section.label)
        if verdict is None:
            return False
        line = said.line
        listed = bool(said.lead and said.entries and not said.is_title)
        name = line.restored(said.lead if listed else line.text.rstrip(": "))
        if line.heading > 1 or not line.heading:
            self.draft.certain = False
        self._name(name, line)
        self.title, self.draft.certain = said, line.heading == 1
        if verdict == "guess":
            self.draft.guess(line.number, name, "Took this for the name of another character.")
        if listed:
            self._list(said.entries, line, _Section())
        return True

    def _labelled(self, said: Statement, spaced: bool) -> None:
        label, line = said.label, said.line
        self.labels[plain(said.lead)] += 1
        if label == "detail":
            self.draft.state("description", line.restored(line.text), line.number)
        elif label == "out" or (label in (*FACTS, "name") and said.rest):
            self._value(label, said.rest, line)
        elif not said.rest:
            self.section = _Section(label, lasting=bool(line.heading or spaced))
            opener = None if line.heading or line.gap or label in ("flaw", "gear") else self.keywords.opener
            self.keywords = Keywords()
            self.keywords.opener = opener if label != "keyword" else None
        elif label == "follower":
            self.section, self.keywords = _Section(label, lasting=bool(line.heading), filled=True), Keywords()
            self._follower(statement(Line(line.number, said.rest, literal=line.literal)))
        else:
            if label in ("flaw", "gear") or (line.gap and label == "keyword"):
                self.keywords = Keywords()
            if not self.section.follower or not line.depth:
                self.section = _Section()
            self._list(said.entries, line, _Section(label, self.section.follower))

    def _value(self, label: str, value: str, line: Line) -> None:
        if label == "name":
            self._name(line.restored(value.partition("\t")[0]), line)
            self.title = Statement(line, value, "name")
            if rest := value.partition("\t")[2]:
                self.draft.state("description", rest, line.number)
        elif label in PROSE and line.literal is None:
            self._keep(label, value, line)
        else:
            self.draft.state(label, line.restored(value), line.number)

    def _attribute(self, said: Statement) -> None:
        value, mark = said.line.restored(said.rest), only_mark(said.rest)
        if self.last is None or (said.lead == "rating" and mark is None):
            self.draft.state("notes", said.line.restored(said.line.text), said.line.number)
        elif said.lead == "note":
            self.last.remark(value)
        elif said.lead == "under":
            self.last.under_name = value
        elif mark:
            self.last.rating = mark.bonus if mark.rating is None else mark.rating

    def _prose(self, said: Statement) -> None:
        kind = self.section.label if self.section.label in PROSE else "description"
        self._keep(kind or "description", said.line.restored(said.line.text), said.line)

    def _keep(self, kind: str, text: str, line: Line) -> None:
        """Keep prose, and own up to any ratings that it holds."""
        self.draft.state(kind, text, line.number)
        position = 0
        for mark in find_marks(text):
            if mark.rating and (mark.sure or text[mark.start - 1 : mark.start] == "("):
                before = text[max(position, mark.start - 80) : mark.start].rstrip(" (")
                self._mention(before, mark.rating, text[mark.start : mark.end], line)
            position = mark.end

    def _mention(self, before: str, rating: int, written: str, line: Line) -> None:
        capitalised = re.search(
            r"\b[A-ZÀ-Þ][\w’'-]*(?: (?:(?:of|the|and|to|with) )*[A-ZÀ-Þ][\w’'-]*)*$", before
        )
        if capitalised:
            entry = Entry(capitalised[0], rating, line=line.number, text=f"{capitalised[0]} {written}")
            entry.guesses.append("Picked this ability out of a sentence.")
            self.draft.add(entry)
        else:
            self.draft.skip(
                line.number, f"{before} {written}", "This rating is in a sentence, kept as prose."
            )

    def _unlabelled(self, said: Statement, among_abilities: bool) -> None:
        line, label = said.line, self.section.label
        if line.heading and label != "follower":
            self.section, self.keywords, label = _Section(), Keywords(), None
        if label in PROSE and said.rated:
            self.section, label = _Section(), None
        preamble = not (self.draft.entries or label or line.bullet or line.heading or among_abilities)
        detail = said.lead and len(said.entries) == 1 and not (line.bullet or label)
        if not said.rated and (label in PROSE or preamble or detail):
            self._prose(said)
        elif label == "follower":
            self._follower(said)
        elif said.lead and len(said.entries) > 1:
            self.labels[""] += 1
            self._list([Phrase(said.lead, text=said.lead, members=said.entries)], line, self.section)
        elif line.heading and not said.rated:
            self._list([Phrase(line.text.rstrip(": "), text=line.text)], line, self.section)
        else:
            self._list(split_entries(line.text) if said.lead else said.entries, line, self.section)

    def _follower(self, said: Statement) -> None:
        """Among the followers, a name without a rating is one whose abilities follow."""
        line, section, entries = said.line, self.section, said.entries
        if said.lead and said.rated:
            section.follower = line.restored(said.lead)
        elif not said.rated and not (section.follower and line.bullet) and len(entries) <= 2:
            section.follower, self.keywords = line.restored(line.text.rstrip(": ")), Keywords()
            self.draft.followers[section.follower] = line.number
            return
        self._list(entries, line, section)

    def _list(self, entries: list[Phrase], line: Line, section: _Section) -> None:
        section.filled = True
        entries = self._without_strays(
            _rejoined(entries, line, self.last is self.keywords.opener), line, section
        )
        if not entries:
            return
        if section.label == "keyword":
            self._mark_keywords(entries, line, on_its_line=section is not self.section)
        self.keywords.hang(entries, line, opens_block=line.gap or self.after_label)
        for entry in entries:
            if section.label == "follower" and entry.bare and any(not each.bare for each in entry.members):
                for member in entry.members:
                    self._add(member, line, _Section(follower=line.restored(entry.name)))
            else:
                self._add(entry, line, section)

    def _mark_keywords(self, entries: list[Phrase], line: Line, *, on_its_line: bool) -> None:
        """A keyword label covers what is rated on its own line, or the outermost lines below it."""
        if on_its_line:
            for entry in entries:
                entry.is_keyword |= entry.rating is not None or (entry is entries[0] and entry.bare)
        elif len(entries) == 1 and entries[0].rating is not None and not self.keywords.is_nested(line):
            entries[0].is_keyword = True

    def _without_strays(self, entries: list[Phrase], line: Line, section: _Section) -> list[Phrase]:
        """Set aside plain equipment, and entries whose number makes no sense."""
        kept, gear = [], []
        under_an_item = self.keywords.is_nested(line)
        for entry in entries:
            if section.label == "gear" and entry.rating is None and not under_an_item and not entry.members:
                gear.append(line.restored(f"{entry.text} ({entry.note})" if entry.note else entry.text))
            elif entry.bare and not entry.members and _GARBLED.search(entry.name[-40:]):
                self.draft.skip(line.number, line.restored(entry.text), "No rating could be read from this.")
            elif not any(map(str.isalpha, entry.name)):
                self.draft.skip(line.number, entry.text, "This number goes with no ability.")
            else:
                kept.append(entry)
        if gear:
            self.draft.state("notes", f"Equipment: {', '.join(gear)}", line.number)
        return kept

    def _add(self, entry: Phrase, line: Line, section: _Section) -> None:
        if entry.trailing and (
            len(entry.trailing.split()) > 1 if entry.rating is None else entry.trailing.istitle()
        ):
            entry.text += f" {entry.trailing}"
            entry.guesses.append(f"Kept “{entry.trailing[:40]}” as a note.")
        if any(mark.sure or mark.start for mark in find_marks(entry.name)):
            entry.guesses.append("The name holds a number, which was not read as a rating.")
        entry.name, entry.text = line.restored(entry.name), line.restored(entry.text)
        entry.line, entry.follower, entry.checked = line.number, section.follower, line.checked
        if section.label != "keyword" and not (entry.category and section.label != "flaw"):
            apply_tag(entry, section.label or "")
        if not self.draft.add(entry):
            return
        self.last = entry
        for member in entry.members:
            member.under = entry
            doubt_gear(member, entry)
            self._add(member, line, section)


def _rejoined(entries: list[Phrase], line: Line, after_keyword: bool) -> list[Phrase]:
    """Where abilities go one to a line, a comma before the line's only rating is part of the name."""
    if not 1 < len(entries) <= 3 or entries[-1].bare or not all(each.bare for each in entries[:-1]):
        return entries
    last = entries[-1]
    name = ", ".join(each.name for each in entries)
    listed = last.rating is None or (after_keyword and not line.bullet)
    if not line.text.startswith(name) or (listed and not last.name[0].islower()):
        return entries
    last.name, last.text = name, line.text
    last.guesses.append("Read as one ability with a comma in its name.")
    return [last]
