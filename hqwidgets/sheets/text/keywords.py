"""Stage 5b: hang each entry on the keyword that it belongs to."""

from __future__ import annotations

from ...rules.rating import Rating
from ..draft import Entry
from .entries import Phrase
from .markup import Line
from .words import GEAR, plain

_HEADING_DEPTH = -1


class Keywords:
    """The entries above the present line that could be its keyword.

    Layout decides where it can: a deeper line sits under the one above. Among lines at one depth, a bonus
    adds to the nearest rating, and a bare name shares the rating that opened its block.
    """

    def __init__(self) -> None:
        self.outline: list[tuple[int, Entry]] = []
        self.opener: Entry | None = None
        self.nearest: Entry | None = None

    def is_nested(self, line: Line) -> bool:
        """Whether a line is deeper than an entry above it."""
        return bool(self.outline) and line.depth > self.outline[0][0]

    def hang(self, entries: list[Phrase], line: Line, *, opens_block: bool) -> None:
        """Give the entries of one line their keywords."""
        depth = _HEADING_DEPTH if line.heading else line.depth
        while self.outline and self.outline[-1][0] >= depth:
            self.outline.pop()
        first, alone = entries[0], len(entries) == 1
        if self.outline and not first.is_keyword:
            self._hang_under(self.outline[-1][1], entries)
        elif first.rating is None and not first.is_keyword:
            self._hang_loose(entries, line)
        else:
            self._hang_within(entries)
            if alone and (opens_block or first.is_keyword):
                self.opener = first if first.is_keyword or not line.bullet else None
            elif line.gap:
                self.opener = None
        if alone:
            self.outline.append((depth, first))

    def _hang_under(self, keyword: Entry, entries: list[Phrase]) -> None:
        for entry in entries:
            entry.under = keyword
        if keyword.bare and not keyword.under:
            self._hang_within(entries)

    def _hang_within(self, entries: list[Phrase]) -> None:
        """A line that starts with a rating holds its own keywords."""
        only_one = sum(entry.rating is not None for entry in entries) == 1
        keyword = None
        for entry in entries:
            if entry.rating is not None and not (keyword and entry.bonus is not None):
                keyword = self.nearest = entry
                if entry.bonus is not None:
                    entry.under = entry.under or self.opener
            elif keyword and not entry.is_keyword and (entry.bonus is not None or only_one):
                _infer(entry, keyword)
            elif keyword and self.opener:
                _infer(entry, self.opener)
            elif keyword:
                entry.guesses.append("Left unrated, though others on its line have ratings.")

    def _hang_loose(self, entries: list[Phrase], line: Line) -> None:
        """A line that starts with a bare name or a bonus carries on from the lines above."""
        first = entries[0]
        if len(entries) > 1:
            keyword = self.opener or (self.nearest if any(each.bonus for each in entries) else None)
        else:
            keyword = self.nearest if first.bonus is not None else None if line.bullet else self.opener
        if keyword is None:
            self._hang_within(entries)
            if not all(entry.bare for entry in entries) and first.bare:
                first.guesses.append("Left unrated, though others on its line have ratings.")
            return
        passed = None if self.opener in (None, keyword) else self.opener
        for entry in entries:
            _infer(entry, keyword)
            if entry.bonus is not None and passed and (passed.is_keyword or len(entries) > 1):
                entry.guesses.append(f"Added to {keyword.name}, though it may belong to {passed.name}.")
            passed = entry if entry.rating is not None else passed


def _infer(entry: Entry, keyword: Entry) -> None:
    """Hang an entry on a keyword that the layout only suggests."""
    entry.under = keyword
    if keyword.rating is None:
        return
    if entry.bare and not entry.unrated:
        entry.guesses.append(
            f"Has no rating of its own, so it shares {keyword.name} {Rating(keyword.rating)}."
        )
    elif entry.rating is None:
        doubt_gear(entry, keyword)


def doubt_gear(entry: Entry, keyword: Entry) -> None:
    """The older books give weapons and armour a bonus that looks just like a breakout."""
    if entry.bonus and plain(entry.name).rpartition(" ")[2] in GEAR:
        entry.guesses.append(f"Added to {keyword.name}, though it may be a bonus for equipment.")
