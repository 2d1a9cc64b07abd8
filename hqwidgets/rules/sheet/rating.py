"""Ratings, which run 1 to 20 and then wrap and gain a mastery."""

from __future__ import annotations

import re
from typing import Literal

from ..errors import Refused

Notation = Literal["W", "M"]

MASTERY = 20
MAX_RATING = 999
_WRITTEN = re.compile(r"(-?\d{1,4})(?: ?([WM]) ?(\d{0,2}))?", re.IGNORECASE)


class Rating(int):
    """A rating's total, which also knows how the books write it.

    >>> rating = Rating.parse("5W2")
    >>> int(rating), rating.target, rating.masteries
    (45, 5, 2)
    >>> str(Rating(21)), Rating(40).written("M")
    ('1W', '20M')
    """

    @classmethod
    def parse(cls, rating: int | str) -> Rating:
        """Read a total such as 45, or a written rating such as "5W2" or "5M2"."""
        match = _WRITTEN.fullmatch(str(rating).strip().replace("−", "-"))
        if not match:
            raise Refused(f"“{str(rating)[:40]}” is not a rating. Write one like 17, 5W or 5W2.")
        total, masteries = int(match[1]), int(match[3] or 1) if match[2] else 0
        if match[2] and not (1 <= total <= MASTERY and masteries):
            raise Refused(
                f"“{rating}” is not a rating: 1 to 20 goes before the mastery, and 1 or more after."
            )
        total += MASTERY * masteries
        if abs(total) > MAX_RATING:
            raise Refused(f"“{rating}” is past the limit of {MAX_RATING} for a rating.")
        return cls(total)

    @property
    def masteries(self) -> int:
        """How many times the rating has wrapped past 20."""
        return max(0, (self - 1) // MASTERY)

    @property
    def target(self) -> int:
        """The number to roll at or under."""
        return self - MASTERY * self.masteries

    def written(self, notation: Notation = "W") -> str:
        """The rating as it stands on a sheet."""
        if not self.masteries:
            return str(self.target)
        return f"{self.target}{notation}{self.masteries if self.masteries > 1 else ''}"

    def __str__(self) -> str:
        return self.written()

    def __repr__(self) -> str:
        return f"Rating({int(self)})"


def share(rating: int, numerator: int, denominator: int) -> int:
    """A fraction of a rating, rounded to the nearest with halves up."""
    return (2 * rating * numerator + denominator) // (2 * denominator)


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")
