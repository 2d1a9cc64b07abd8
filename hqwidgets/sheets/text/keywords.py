"""Hang each entry on the keyword that it belongs to."""

from __future__ import annotations

from ...rules.rating import Rating
from ..draft import ReadAbility
from .entries import Phrase
from .markup import Line
from .words import GEAR, PASSING, plain

_HEADING_DEPTH = -1


class Keywords:
    """The entries above the present line that could be its keyword.

    Layout decides where it can: a deeper line sits under the one above. Among lines at one depth, a bonus
    adds to the nearest rating, and a bare name shares the rating that opened its block.
    """

    def __init__(self) -> None:
        self.outline: list[tuple[int, ReadAbility]] = []
        self.opener: ReadAbility | None = None  # labelled as a keyword, or alone at the top of its block
        self.nearest: ReadAbility | None = None  # the last with a rating
        self.alone: ReadAbility | None = None  # the same, if it had a line to itself
        self.just_opened = False

    def is_nested(self, line: Line) -> bool:
        """Whether a line is deeper than an entry above it."""
        return bool(self.outline) and line.depth > self.outline[0][0]

    def hang(self, entries: list[Phrase], line: Line, *, labelled: bool) -> None:
        """Give the entries of one line their keywords."""
        depth = _HEADING_DEPTH if line.heading else line.depth
        while self.outline and self.outline[-1][0] >= depth:
            self.outline.pop()
        first, single = entries[0], len(entries) == 1
        mixed = any(entry.rating is None for entry in entries)
        continues = first.rating is None or first.bonus is not None or (mixed and self.just_opened)
        self.just_opened = False
        if self.outline and not first.is_keyword:
            self._hang_under(self.outline[-1][1], entries)
        elif continues and not first.is_keyword:
            self._hang_loose(entries, line)
        else:
            if line.gap and not labelled:
                self.opener = None
            self._hang_within(entries)
            self.alone = first if single and (first.is_keyword or not labelled) else None
            if self.alone and (first.is_keyword or (line.gap and not line.bullet)):
                self.opener, self.just_opened = first, not first.members
            elif line.gap or first.is_keyword:
                self.opener = None
        if single:
            self.outline.append((depth, first))

    def _hang_under(self, keyword: ReadAbility, entries: list[Phrase]) -> None:
        for entry in entries:
            entry.under = keyword
        if keyword.bare and not keyword.under and not keyword.is_keyword:
            self._hang_in_group(entries)

    def _hang_in_group(self, entries: list[Phrase]) -> None:
        """A heading without a rating gives a bonus nothing to add to, but an entry under it may."""
        if entries[0].bonus and self.nearest and self.nearest.under is entries[0].under:
            _infer(entries[0], self.nearest)
        self._hang_within(entries)

    def _hang_within(self, entries: list[Phrase]) -> None:
        """A line that starts with a rating holds its own keywords."""
        rated = sum(entry.rating is not None for entry in entries)
        keyword = None
        for entry in entries:
            if entry.rating is not None and entry.bonus is not None and (keyword or self.alone):
                entry.under = keyword or self.alone  # a breakout with its total, as in "Row +4 (17)"
            elif entry.rating is not None:
                keyword = self.nearest = entry
            elif (
                keyword
                and entry.bare
                and self.opener
                and self.opener.is_keyword
                and not entries[0].is_keyword
            ):
                _infer(entry, self.opener)
            elif keyword and not entry.is_keyword and (entry.bonus is not None or rated == 1):
                _infer(entry, keyword)
            elif entry.bare and rated and not entry.members:
                entry.guesses.append("Left unrated, though others on its line have ratings.")

    def _hang_loose(self, entries: list[Phrase], line: Line) -> None:
        """A line with bare names or bonuses carries on from the lines above."""
        if len(entries) > 1:
            keyword = self.alone or self.opener or (self.nearest if entries[0].bonus else None)
        elif entries[0].bonus is not None:
            keyword = self.alone or self.opener or self.nearest
        else:
            keyword = None if line.bullet or entries[0].members else self.opener
        if keyword is None:
            self._hang_within(entries)
            return
        rival = self.opener if self.opener and (self.opener.is_keyword or len(entries) > 1) else None
        for entry in entries:
            _infer(entry, keyword)
            if entry.rating is not None:
                rival = entry
            elif entry.bonus is not None and rival and rival is not keyword:
                entry.guesses.append(f"Added to {keyword.name}, though it may belong to {rival.name}.")
            elif entry.bonus is not None and keyword not in (self.alone, self.opener):
                entry.guesses.append(f"Added to {keyword.name}, the nearest rating above.")


def _infer(entry: ReadAbility, keyword: ReadAbility) -> None:
    """Hang an entry on a keyword that the layout only suggests."""
    entry.under = keyword
    if keyword.rating is None:
        return
    if entry.bare and not entry.unrated:
        entry.guesses.append(
            f"Has no rating of its own, so it shares {keyword.name} {Rating(keyword.rating)}."
        )
    elif entry.rating is None:
        doubt_bonus(entry, keyword)
        if keyword.flaw:
            entry.guesses.append(f"Added to {keyword.name}, though that is a flaw.")


def doubt_bonus(entry: ReadAbility, keyword: ReadAbility) -> None:
    """Weapons, armour, benefits and wounds have bonuses that look just like breakouts."""
    words = plain(entry.name).split()
    if entry.bonus and GEAR.intersection(words[-1:]):
        entry.guesses.append(f"Added to {keyword.name}, though it may be a bonus for equipment.")
    elif entry.bonus and PASSING.intersection(words):
        entry.guesses.append(f"Added to {keyword.name}, though it may be a condition.")
