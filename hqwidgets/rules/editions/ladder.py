"""Resistances by name, such as "high" or "base+6", and the one that the pass/fail cycle suggests."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..outcome import Outcome
from .settings import Settings


class NamedResistance(NamedTuple):
    name: str
    total: int


def named_resistance(settings: Settings, words: str) -> NamedResistance | None:
    """The resistance that a name stands for under these rules, if any.

    >>> named_resistance(Settings.of("hq2"), "Base + 6")
    NamedResistance(name='base+6', total=20)
    """
    words = " ".join(words.casefold().replace("−", "-").split())
    for name, total in settings.resistances.items():
        if name.casefold() == words:
            return NamedResistance(name, total)
    if found := re.fullmatch(r"base([+-]\d{1,3})?", words.replace(" ", "")):
        return NamedResistance(found[0], settings.resistance + int(found[1] or 0))
    return None


def by_the_cycle(last_two: Sequence[Outcome]) -> str:
    """The resistance that the pass/fail cycle suggests, by name. A Major or Complete result counts twice."""
    victories, defeats = (sum(1 + (x.degree >= 2) for x in last_two if x.rank * sign > 0) for sign in (1, -1))
    if victories and defeats:
        return "moderate"
    if len(last_two) == 2 and not (victories or defeats):  # two ties
        return "low"
    return ("very low", "low", "moderate", "moderate", "moderate", "high", "very high")[
        3 + min(3, victories) - min(3, defeats)
    ]
