"""What a reader hands back: the characters, and everything that it was not sure of."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..rules.character import Ability, Character


@dataclass(frozen=True)
class Doubt:
    """A guess that was made, or a piece of the source that was not read.

    `line` counts from 1 in `Reading.source`, and is 0 where there is none. `character` is an index into
    `Reading.characters`, and `ability` a label on that sheet. `suggestions` are abilities that the text may
    hold, and `names` others that the character may have. Three or more doubts of one kind come as one,
    with its `parts`.

    >>> print(Doubt(12, "Swim 7Q", "This rating could not be read."))
    line 12: “Swim 7Q”: This rating could not be read.
    """

    line: int
    text: str
    message: str
    character: int | None = None
    ability: str | None = None
    suggestions: tuple[Ability, ...] = ()
    names: tuple[str, ...] = ()
    parts: tuple[Doubt, ...] = ()

    def __str__(self) -> str:
        more = f" and {len(self.parts) - 1} more" if self.parts else ""
        where = f"line {self.line}{more}: " if self.line else ""
        return f"{where}“{shortened(' '.join(self.text.split()), 80)}”: {self.message}"


@dataclass(frozen=True, repr=False)
class Reading:
    """The characters in a text or file. `hidden` names those that the file marks as the Narrator's.

    `standings` says by name whom it marks as "known", a "community" or "retired".

    `starts` has the line of `source` at which each begins. It is empty unless they are write-ups, one after
    another. `encoding` is what a text file's bytes were read as.
    """

    characters: list[Character] = field(default_factory=list)
    guesses: list[Doubt] = field(default_factory=list)
    unread: list[Doubt] = field(default_factory=list)
    source: str = ""
    hidden: frozenset[str] = frozenset()
    starts: tuple[int, ...] = ()
    encoding: str | None = None
    standings: Mapping[str, str] = field(default_factory=dict)

    def summary(self) -> dict[str, Any]:
        """The reading as plain data for JSON, with the abilities flat and each rating a total.

        >>> Reading([Character("")]).summary()["characters"]
        [{'name': None, 'hero_points': None, 'abilities': []}]
        """
        characters = [
            {
                "name": character.name or None,
                "hero_points": character.hero_points,
                "abilities": [
                    {"name": each.name, "rating": each.rating, "flaw": each.flaw, "category": each.category}
                    for each in character.abilities
                ],
            }
            for character in self.characters
        ]
        return {"characters": characters, "guesses": _listed(self.guesses), "unread": _listed(self.unread)}

    def __repr__(self) -> str:
        names = [
            f"{each.name or 'no name'} ({counted(len(each.abilities), 'ability', 'abilities')})"
            for each in self.characters
        ]
        guesses = counted(len(self.guesses), "guess", "guesses")
        return f"<Reading: {', '.join(names) or 'no characters'}; {guesses}, {len(self.unread)} unread>"


def _listed(doubts: list[Doubt]) -> list[dict[str, Any]]:
    return [{"line": doubt.line, "text": doubt.text, "message": doubt.message} for doubt in doubts]


def counted(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
