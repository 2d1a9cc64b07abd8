"""What a reader hands back: the characters, and everything that it was not sure of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..rules.sheet.character import Ability, Character
from ..rules.text import plural


@dataclass(frozen=True)
class Doubt:
    """A guess that was made, or a piece of the source that was not read.

    >>> print(Doubt(12, "Swim 7Q", "This rating could not be read."))
    line 12: “Swim 7Q”: This rating could not be read.
    """

    line: int
    """Where it is in `Reading.source`, counting from 1, or 0 if it is on no one line."""
    text: str
    """The words in question."""
    message: str
    """What was guessed, or why it was not read."""
    character: int | None = None
    """The place in `Reading.characters` of the sheet that it concerns."""
    ability: str | None = None
    """The label of the ability that it concerns."""
    suggestions: tuple[Ability, ...] = ()
    """Abilities that the text may hold."""
    names: tuple[str, ...] = ()
    """Other names that the character may have."""
    parts: tuple["Doubt", ...] = ()
    """The doubts that it stands for, where three or more of one kind come as one."""

    def __str__(self) -> str:
        more = f" and {len(self.parts) - 1} more" if self.parts else ""
        where = f"line {self.line}{more}: " if self.line else ""
        return f"{where}“{shortened(' '.join(self.text.split()), 80)}”: {self.message}"


@dataclass(frozen=True, repr=False)
class Reading:
    """The characters in a text or file, and what was in doubt."""

    characters: list[Character] = field(default_factory=list)
    """The sheets that were read."""
    guesses: list[Doubt] = field(default_factory=list)
    """A `Doubt` for each guess that was made."""
    unread: list[Doubt] = field(default_factory=list)
    """A `Doubt` for each piece that was not read."""
    source: str = ""
    """The text that was read."""
    hidden: frozenset[str] = frozenset()
    """The names of those whom the file marks as the Narrator's."""
    starts: tuple[int, ...] = ()
    """The line of `source` at which each begins, if they are write-ups one after another."""
    encoding: str | None = None
    """What a text file's bytes were read as."""
    standings: Mapping[str, str] = field(default_factory=dict)
    """By name, those whom the file marks as "known", a "community" or "retired"."""
    _portraits: Mapping[str, str] = field(default_factory=dict)  # by name, in base64

    def summary(self) -> dict[str, Any]:
        """The reading as plain data for JSON, with the abilities flat and each rating a total.

        >>> Reading([Character("")]).summary()["characters"]
        [{'name': None, 'hero_points': None, 'abilities': []}]
        """
        characters = [*map(_summary, self.characters)]
        return {"characters": characters, "guesses": _listed(self.guesses), "unread": _listed(self.unread)}

    def __repr__(self) -> str:
        sizes = ((each.name or "no name", len(each.abilities)) for each in self.characters)
        names = [f"{name} ({plural(size, 'ability', 'abilities')})" for name, size in sizes]
        guesses = plural(len(self.guesses), "guess", "guesses")
        return f"<Reading: {', '.join(names) or 'no characters'}; {guesses}, {len(self.unread)} unread>"


class DocumentReading(Reading):
    """A reading of a document or a book, whose characters are hidden only for want of a standing."""


def _summary(sheet: Character) -> dict[str, Any]:
    abilities = [{"name": x.name, "rating": x.rating, "flaw": x.flaw, "category": x.category} for x in sheet]
    return {"name": sheet.name or None, "hero_points": sheet.hero_points, "abilities": abilities}


def _listed(doubts: list[Doubt]) -> list[dict[str, Any]]:
    return [{"line": doubt.line, "text": doubt.text, "message": doubt.message} for doubt in doubts]


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
