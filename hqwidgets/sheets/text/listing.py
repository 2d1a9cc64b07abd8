"""Puts a line's entries on a sheet, each under the keyword that the layout gives it."""

import re

from ..draft import ReadSheet
from ..party import PICKED_OUT
from ..vocabulary import WORDS, plain
from .grammar import Phrase, is_name, is_sentence
from .lines import Line
from .marks import find_marks

#: Someone does something with an ability, as in "Oda answered Tam with Cutting Remarks".
_IN_A_CLAUSE = re.compile(
    r"\S+ [a-z]{4,} .{0,80}\b(?:with|on|his|her|their|using|uses) ((?:[A-Z]\S* ?){1,4})"
)


class Listing:
    """A deeper line sits under the one above. Any other bonus or bare name joins the keyword in force."""

    def __init__(self, sheet: ReadSheet) -> None:
        self.sheet = sheet
        self.outline: list[tuple[int, Phrase]] = []
        self.opener: Phrase | None = None  # called a keyword, or alone at the top of its paragraph
        self.alone: Phrase | None = None  # the last rating that had a line to itself
        self.nearest: Phrase | None = None
        self.just_opened = False

    def forget_keywords(self) -> None:
        self.opener = self.alone = self.nearest = None

    def is_nested(self, line: Line) -> bool:
        return bool(self.outline) and line.depth > self.outline[0][0]

    def add(self, entries: list[Phrase], line: Line, label: str = "", follower: str | None = None) -> None:
        """List a line's entries, as its `label` or that of its section says."""
        entries = self._without_strays(_rejoined(entries, line), line, "" if self.is_nested(line) else label)
        if not entries:
            return
        if label == "keyword" and not self.is_nested(line):
            entries[0].is_keyword |= entries[0].bare and ":" in line.text
            for entry in entries:
                entry.is_keyword |= entry.rating is not None
        for entry in entries if label == "flaw" else ():
            if entry.rating is None and (entry.bonus or 0) < 0:  # what it costs, and no breakout
                entry.remark(f"{entry.bonus:+}")
                entry.bonus, entry.unrated = None, True
        for entry in entries if line.text[-1] == "." and not label else ():
            if entry.rating and entry.name.count(" ") > 4 and (told := _IN_A_CLAUSE.fullmatch(entry.name)):
                entry.name = told[1]
                entry.guesses.append(PICKED_OUT)
        self._hang(entries, line)
        for entry in entries:
            if entry.unlisted and entry.total is None and not entry.guesses:
                entry.guesses.append("Read as an ability, though it has no rating.")
            self._list(entry, line, label, follower)

    def _without_strays(self, entries: list[Phrase], line: Line, label: str) -> list[Phrase]:
        """Set aside plain equipment, conditions, sentences, and entries whose number makes no sense."""
        kept, gear, sheet = [], [], self.sheet
        for entry in entries:
            text = line.restored(entry.text)
            if label == "gear" and entry.rating and not any(each.sure for each in entry.marks):
                entry.guesses.append("Read as a rating, though among equipment it may be a quantity.")
            if label == "gear" and entry.rating is None and not entry.members:
                gear.append(f"{text} ({entry.note})" if entry.note and entry.note not in text else text)
            elif label == "passing" and entry.rating is None and entry.bonus:
                sheet.state("condition", f"{line.restored(entry.name)} ({entry.bonus:+})", line.number)
                sheet.guess(line.number, text, "Read as a condition.")
            elif entry.garbled or not any(map(str.isalpha, entry.name)):
                sheet.skip(line.number, text, "No rating could be read from this.")
            elif entry.name in WORDS["links"] or not (entry.marks or entry.members or is_name(entry.name)):
                sheet.keep("description", text)
            elif entry.marks or line.bullet or plain(entry.name) not in WORDS["nothing"]:
                kept.append(entry)
        if gear:
            sheet.keep("notes", f"Equipment: {', '.join(gear)}")
        return kept

    def _hang(self, entries: list[Phrase], line: Line) -> None:
        depth = -1 if line.heading else line.depth
        while self.outline and self.outline[-1][0] >= depth:
            self.outline.pop()
        first, single, keyword = entries[0], len(entries) == 1, None
        declared = self.opener is not None and self.opener.is_keyword
        mixed = any(each.rating is None for each in entries)
        if first.is_keyword:
            pass
        elif self.outline:
            for entry in entries:
                entry.under = self.outline[-1][1]
        elif single and first.bare:
            keyword = None if line.bullet or first.members else self.opener
        elif first.rating is None or first.bonus is not None or (mixed and (self.just_opened or declared)):
            keyword = self.alone or self.opener or (self.nearest if first.bonus else None)
        if keyword:
            self._carry_on(keyword, entries)
        elif not first.under or not (first.under.is_keyword or first.under.total is not None):
            is_sibling = first.under and self.nearest and self.nearest.under is first.under
            self._within(entries, self.nearest if is_sibling else None)
        self.just_opened = False
        if not (keyword or first.under):
            self.alone = first if single and (first.rating is not None or first.is_keyword) else None
            self.just_opened = self.alone is not None and (first.is_keyword or (line.gap and not line.bullet))
            self.opener = first if self.just_opened else None if line.gap else self.opener
        if single:
            self.outline.append((depth, first))

    def _carry_on(self, keyword: Phrase, entries: list[Phrase]) -> None:
        """Hang a line of bare names or bonuses on a keyword from the lines above."""
        rival = self.opener if self.opener and self.opener.is_keyword else keyword
        for entry in entries:
            _infer(entry, keyword)
            if entry.rating is not None and entry.bonus is None:
                rival = entry
            elif entry.bonus and (rival is not keyword or keyword not in (self.alone, self.opener)):
                entry.guesses.append("Added to a rating above, though it may belong to another.")

    def _within(self, entries: list[Phrase], keyword: Phrase | None) -> None:
        """On a line that holds its own keywords, a bonus adds to the rating before it."""
        rated = sum(each.rating is not None for each in entries)
        for entry in entries:
            if keyword and not entry.is_keyword and (entry.bonus is not None or (entry.bare and rated == 1)):
                _infer(entry, keyword)
            elif entry.rating is not None:
                keyword = self.nearest = entry
            elif entry.bare and rated and not entry.members:
                entry.guesses.append("Left unrated, though others on its line have ratings.")

    def _list(self, entry: Phrase, line: Line, label: str, follower: str | None) -> None:
        if entry.members and f"({entry.rating}):" in line.text and entry.rating in range(2, 13):
            entry.guesses.append("Read as a rating, though it may be how many they are.")
        is_a_remark = entry.rating is not None and " " in entry.trailing and entry.trailing[0].isupper()
        if entry.trailing and not is_a_remark:
            entry.text += f" {entry.trailing}"
            entry.guesses.append("Kept the words after the number as a note.")
        if re.search(r"\d", entry.name) and any(find_marks(entry.name)):
            entry.guesses.append("The name holds a number, which was not read as a rating.")
        if entry.bonus and entry.under and not entry.under.under_name and not self.is_nested(line):
            words = plain(entry.name).split()
            if entry.under.flaw or WORDS["gear"] & {*words[-1:]} or WORDS["passing"] & {*words}:
                entry.guesses.append("Read as a breakout, though it may be equipment or a condition.")
        if entry.note.count(",") > 1 and all(map(is_name, names := entry.note.split(", "))):
            self.sheet.suggest(line.number, entry.note, [(name, entry.rating) for name in names])
        is_unfinished = entry.name.rpartition(" ")[2] in WORDS["clauses"]
        if is_unfinished or re.search(" [-–—] ", entry.name) or is_sentence(entry.name):
            entry.guesses.append("The name may hold words that are no part of it.")
        entry.name, entry.text = line.restored(entry.name), line.restored(entry.text)
        entry.line, entry.follower, entry.checked = line.number, follower, line.checked
        if label and label != "keyword" and (label == "flaw" or not entry.category):
            entry.tag(label)
        if self.sheet.add(entry):
            keyword = entry
            for member in entry.members:
                member.under = keyword if member.bonus else entry
                keyword = member if entry.total is None and member.rating else keyword
                self._list(member, line, label, follower)


def _infer(entry: Phrase, keyword: Phrase) -> None:
    entry.under = keyword
    if entry.bare and keyword.rating is not None and not entry.unrated:
        entry.guesses.append("Given the rating of the keyword above, for want of its own.")


def _rejoined(entries: list[Phrase], line: Line) -> list[Phrase]:
    """Where abilities go one to a line, a comma before the line's only rating is part of the name."""
    if not 1 < len(entries) <= 3 or entries[-1].rating is None or any(each.marks for each in entries[:-1]):
        return entries
    last, name = entries[-1], ", ".join(each.name for each in entries)
    set_apart = f"{name}: " in line.text
    if name not in line.text or is_sentence(name) or not (line.bullet or set_apart or last.name[0].islower()):
        return entries
    last.name, last.text = name, line.text
    last.guesses.append("Read as one ability with a comma in its name.")
    return [last]
