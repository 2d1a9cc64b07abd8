"""Where one character ends and the next begins, which takes a look at the text as a whole."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from itertools import takewhile
from typing import Literal

from ...rules.character import CATEGORIES, MAX_ABILITIES
from ..draft import PROSE, ReadSheet
from ..limits import check_count
from .statements import Statement
from .words import plain

Verdict = Literal["sure", "guess"] | None
#: Counts among the labels of a sheet that heads groups of abilities with words of its own.
GROUPED = "(grouped)"
_LOOK_AHEAD = 60
_COUNTED = re.compile(r"[^\d:,]{1,80} \((?:[x×] ?\d\d?|1[0-2]|\d)\)")  # 13 and up is likelier a rating


class Outline:
    """The statements of a text, with its headings and paragraphs counted."""

    def __init__(self, statements: list[Statement]) -> None:
        self.statements = statements
        self.section_levels = {said.line.heading for said in statements if said.label or said.rated}
        self.title_levels = Counter(said.line.heading for said in statements if said.is_title)
        self.double_spaced = all(said.line.gap for said in statements)
        self.blocks: list[int] = []
        for said in statements:
            self.blocks.append((self.blocks[-1] if self.blocks else 0) + said.line.gap)
        self._block_of = {
            said.line.number: block for block, said in zip(self.blocks, statements, strict=True)
        }
        self.rated_blocks = {block for block, said in zip(self.blocks, statements, strict=True) if said.rated}

    def is_among_abilities(self, index: int) -> bool:
        """Whether a statement's paragraph has ratings, or the whole text does without them."""
        return self.blocks[index] in self.rated_blocks or not self.rated_blocks

    def has_ratings_ahead(self, index: int) -> bool:
        return any(said.rated for said in self.statements[index + 1 : index + 6])

    def is_spaced(self, index: int) -> bool:
        """Whether an empty line follows a statement."""
        return any(said.line.gap for said in self.statements[index + 1 : index + 2])

    def starts_sheet(
        self, index: int, draft: ReadSheet, title: Statement | None, labels: Set[str], section: str | None
    ) -> Verdict:
        """Whether a statement names a character, given the sheet at hand and the labels that it has used."""
        said = self.statements[index]
        if said.line.heading and said.is_title:
            return self._heading(index, draft, title, labels)
        if not draft.entries and title is None:
            return self._first(index) if section is None or section in PROSE else None
        if title and draft.entries and self._follows_a_sheet(index, title):
            return "sure" if self._starts_afresh(index, labels) else "guess"
        if said.line.bullet or (title and title.label) or (section == "follower" and not said.line.gap):
            return None
        if said.lead and said.rated and draft.entries:
            if title and title.lead and title.rated and section is None:
                return "sure"
            alone = said.line.gap and said.rated > 1 and not any(each.label for each in self._after(index))
            return "guess" if alone and GROUPED not in labels and section != "follower" else None
        if (
            said.is_title
            and said.line.gap
            and any(each.rated or each.label in CATEGORIES for each in self._after(index))
        ):
            return self._later_title(index, draft, title, labels) if section != "follower" else None
        return None

    def heads_a_paragraph(self, index: int) -> bool:
        """Whether a statement stands as a name would: a plain title, right over ratings or a label."""
        said, after = self.statements[index], self.statements[index + 1 : index + 2]
        plain_title = said.is_title and said.line.gap and not (said.line.bullet or said.line.heading)
        return plain_title and any((each.rated or each.label) and not each.line.gap for each in after)

    def may_be_counted(self, index: int) -> bool:
        """Whether a statement is like "Wolves (6)", over ratings that are not written in brackets."""
        said, after = self.statements[index], self.statements[index + 1 : index + 2]
        counted = said.line.gap and not said.line.bullet and _COUNTED.fullmatch(said.line.text)
        return bool(counted) and any(
            any(entry.rating for entry in each.entries) and "(" not in each.line.text for each in after
        )

    def is_a_tagline(self, index: int) -> bool:
        """Whether a statement under a name has no rating, and the sheet's labels only start after it."""
        said, after = self.statements[index], self.statements[index + 1 : index + 2]
        plain_words = not (said.rated or said.lead or said.line.bullet or said.line.heading)
        return plain_words and bool(self.rated_blocks) and any(each.label for each in after)

    def are_all_led(self, index: int) -> bool:
        """Whether the rest of the text is several lines, each a word or name before its rated list."""
        rest = self.statements[index : index + _LOOK_AHEAD]
        return len(rest) > 1 and all(said.lead and said.rated and not said.label for said in rest)

    def may_be_half_a_name(self, index: int) -> bool:
        """Whether an unrated line stands amid rated ones, as one does that a narrow column broke."""
        near = self.statements[max(0, index - 1) : index + 2]
        if len(near) < 3 or any(said.line.gap or said.line.bullet for said in near[1:]):
            return False
        above, said, below = near
        level = said.line.depth == below.line.depth and not said.lead and len(said.entries) == 1
        return level and not said.rated and bool(above.rated and below.rated and not below.label)

    def _follows_a_sheet(self, index: int, title: Statement) -> bool:
        """Whether a title comes after what looks like a whole sheet, as in a paste of one to a paragraph."""
        if not self.heads_a_paragraph(index):
            return False
        before, after = self.statements[index - 1], self.statements[index + 1]
        one_paragraph = self._block_of[title.line.number] == self.blocks[index] - 1
        closed = before.label in ("points", "flaw", "gear")
        return before.label == "points" or (
            one_paragraph and (closed or after.rated > 1 or bool(after.label))
        )

    def _first(self, index: int) -> Verdict:
        said = self.statements[index]
        after = self.statements[index + 1 : index + 2]
        if said.is_title:
            listed = said.line.bullet and not any(
                each.rated > 1 or each.line.depth > said.line.depth for each in after
            )
            return None if listed or (not after and len(said.entries) > 1) else "sure"
        if not said.lead or not said.entries or said.line.bullet:
            return None
        # Over a list of abilities, "Craft: Pots 17" is one of them.
        one_of_many = not said.rated or any(each.rated and not each.lead for each in after)
        return None if len(said.entries) == 1 and one_of_many else "sure"

    def _later_title(
        self, index: int, draft: ReadSheet, title: Statement | None, labels: Set[str]
    ) -> Verdict:
        """A plain title further down names a character, a group of abilities, or an unrated ability."""
        after = self.statements[index + 1]
        if draft.entries and self._starts_afresh(index, labels):
            return "sure"
        if title and title.line.heading and draft.entries:
            return None
        if title and draft.entries and after.label in CATEGORIES and not after.line.gap:
            return "guess"
        if after.prose and GROUPED not in labels and (draft.entries or not after.line.gap):
            return "guess"
        # Where every line stands alone, so does an unrated ability.
        if self.double_spaced and after.rated == 1:
            return None
        nested = after.line.depth > self.statements[index].line.depth + 1
        over_a_list = (after.rated or after.label) and not nested
        return "guess" if draft.entries and title and not labels and over_a_list else None

    def _heading(self, index: int, draft: ReadSheet, title: Statement | None, labels: Set[str]) -> Verdict:
        level = self.statements[index].line.heading
        above = title.line.heading if title else 0
        if not draft.entries and not (title and (above or title.label)):
            return "sure" if title is None or level not in self.section_levels else None
        if level <= above and level not in self.section_levels:
            return "sure"
        if draft.entries and (not above or level <= above) and self._starts_afresh(index, labels):
            return "sure"
        # One heading over several of a kind is the title of a page of characters, or of a part of it.
        levels = (said.line.heading for said in self.statements[index : index + 2] if said.is_title)
        several = any(
            each >= level and self.title_levels[each] > 1 and each not in self.section_levels
            for each in levels
        )
        # So is one over a heading that has sections of its own, as a blog's name is over a post.
        several |= level not in self.section_levels and any(each > level for each in self.section_levels)
        return "guess" if several and above and not draft.entries and not labels else None

    def _after(self, index: int) -> list[Statement]:
        """The statements up to the next that could name a character."""
        ahead = self.statements[index + 1 : index + _LOOK_AHEAD]
        return list(takewhile(lambda said: not _could_start(said), ahead))

    def _starts_afresh(self, index: int, labels: Set[str]) -> bool:
        """Whether the first label after a title is one that the sheet at hand has already used."""
        first = next((said for said in self._after(index) if said.label not in (None, "detail")), None)
        return first is not None and plain(first.lead) in labels


def _could_start(said: Statement) -> bool:
    return bool((said.line.gap or said.line.heading) and (said.is_title or (said.lead and not said.label)))


def within_limit(statements: Iterable[Statement]) -> Iterator[Statement]:
    """Refuse an endless list as soon as it is too long, rather than after reading all of it."""
    rated = 0
    for said in statements:
        may_be_a_name = said.is_title or said.label == "name" or (said.lead and not said.label)
        rated = said.rated + (0 if may_be_a_name else rated)
        check_count(rated // 2, MAX_ABILITIES, "abilities for one character")  # half may be a recap
        yield said
