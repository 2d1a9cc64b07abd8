"""What an adventure says, as plain values that refer to each other by name."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from ..rules.character import Category, Character, Standing
from ..rules.simple import Instigator


class Help(NamedTuple):
    owner: str
    ability: str
    strong: bool = False
    hinders: bool = False


@dataclass(frozen=True)
class Role:
    """One contestant in a scene, with the fields of an `Entry`. With a `resistance` it has no sheet."""

    name: str
    count: int = 1
    hero: bool = False  # one of the table's, whom the adventure does not describe
    resistance: int | str | None = None
    worth: int = field(default=0, compare=False)  # of a named resistance, at a table that lacks the name
    ability: str | None = ""
    appropriate: bool | None = None  # None is the usual for their side
    modifier: int = 0
    stretch: int = 0
    situation: int = 0
    abilities: int = 2
    hero_points: int = 0
    uses: int | None = None
    conditions: tuple[str, ...] = ()
    augments: tuple[Help, ...] = ()
    stopgap: bool = False


@dataclass(frozen=True)
class WrittenScene:
    """One of an `Adventure`'s scenes. Its fields are named as `add_scene`'s arguments are."""

    title: str
    """What it is called."""
    text: str = ""
    """The words to read aloud."""
    notes: str = ""
    """The Narrator's notes."""
    kind: str | None = None
    """Its kind of contest, if it has one."""
    goal: str = ""
    """What is at stake."""
    category: Category | None = None
    """With None, any ability fits."""
    instigator: Instigator = "first"
    """Which side starts it."""
    present: tuple[str, ...] = ()
    """Who is there, besides those in its contest."""
    handouts: tuple[str, ...] = ()
    """The titles of its handouts."""
    opens_with: str = ""
    """The handout that is shown as it starts."""
    _assured: bool = field(default=False, repr=False)
    _sides: tuple[tuple[Role, ...], tuple[Role, ...]] = field(default=((), ()), repr=False)

    @property
    def party(self) -> dict[str, str | None]:
        """The heroes that it names, each with any ability."""
        return {each.name: each.ability or None for each in self._sides[0]}

    @property
    def opposition(self) -> list[str | tuple[str, int | str]]:
        """Each a character's name or a (name, resistance) pair, as many times as there are of them."""
        roles = (each for each in self._sides[1] for _ in range(each.count))
        return [x.name if x.resistance is None else (x.name, x.resistance) for x in roles]


@dataclass(frozen=True)
class WrittenCharacter:
    sheet: Character
    standing: Standing = "hidden"
    picture: bytes = field(default=b"", repr=False)


@dataclass(frozen=True)
class WrittenHandout:
    title: str
    text: str = ""
    picture: bytes = field(default=b"", repr=False)


@dataclass(frozen=True)
class Script:
    """A whole adventure. `rules` is a preset's name, or empty."""

    title: str
    notes: str = ""
    rules: str = ""
    scenes: tuple[WrittenScene, ...] = ()
    characters: tuple[WrittenCharacter, ...] = ()
    handouts: tuple[WrittenHandout, ...] = ()
    lines: dict[bytes, int] = field(default_factory=dict, compare=False, repr=False)  # of each picture
