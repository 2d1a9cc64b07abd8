"""How a contest came out for one side."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Self

from .errors import Refused

LEVELS = ("marginal", "minor", "major", "complete")
_NAME = re.compile(rf"tie|stalemate|({'|'.join(LEVELS)})_(victory|defeat)|(victory|defeat)_\d{{1,4}}")


class Outcome(str):
    """An outcome, equal to its name: "minor_victory", "tie", "stalemate" or QuestWorlds' "defeat_2".

    >>> outcome = Outcome("minor_victory")
    >>> outcome.is_victory, outcome.label, outcome.reverse
    (True, 'Minor Victory', 'minor_defeat')
    """

    __slots__ = ()

    def __new__(cls, name: str) -> Self:
        if not _NAME.fullmatch(name):
            raise Refused(f"“{name[:40]}” is not an outcome such as minor_victory, defeat_2 or tie.")
        return super().__new__(cls, name)

    @classmethod
    def of(cls, lead: int, degree: int, *, counted: bool = False) -> Outcome:
        """A victory for a lead above 0 and a defeat for one below. QuestWorlds' degrees are `counted`."""
        return _of(lead, degree, counted)

    @property
    def is_victory(self) -> bool:
        """Whether it is a victory of any size."""
        return "victory" in self

    @property
    def is_defeat(self) -> bool:
        """Whether it is a defeat of any size."""
        return "defeat" in self

    @property
    def degree(self) -> int:
        """The size: 0 for Marginal up to 3 for Complete, or QuestWorlds' degree."""
        first, _, last = self.partition("_")
        return LEVELS.index(first) if first in LEVELS else int(last or 0)

    @property
    def rank(self) -> int:
        """A number to sort by: above 0 for a victory, below 0 for a defeat."""
        return _rank(self)

    @property
    def reverse(self) -> Outcome:
        """The same outcome from the other side's point of view."""
        return _reverse(self)

    @property
    def label(self) -> str:
        """The outcome in words."""
        return self.title().replace("_", ", degree " if self[-1].isdigit() else " ")

    def for_side(self, side: int) -> Outcome:
        """The first side's outcome, as side 0 or side 1 sees it."""
        return self.reverse if side else self


@lru_cache(maxsize=1024)
def _of(lead: int, degree: int, counted: bool) -> Outcome:
    word = "victory" if lead > 0 else "defeat"
    return Outcome(
        "tie" if not lead else f"{word}_{degree}" if counted else f"{LEVELS[min(degree, 3)]}_{word}"
    )


@lru_cache(maxsize=256)
def _rank(outcome: Outcome) -> int:
    return (outcome.is_victory - outcome.is_defeat) * (outcome.degree + 1)


@lru_cache(maxsize=256)
def _reverse(outcome: Outcome) -> Outcome:
    swap = ("victory", "defeat") if outcome.is_victory else ("defeat", "victory")
    return Outcome(outcome.replace(*swap))
