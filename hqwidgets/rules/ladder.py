"""Resistances by name, such as "high" or "base+6"."""

import re
from typing import NamedTuple

from .settings import Settings


class NamedResistance(NamedTuple):
    name: str
    total: int


def named_resistance(settings: Settings, words: str) -> NamedResistance | None:
    """What a name stands for under these rules, if anything.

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
