"""Framing a contest: who is in it, with what, and what that adds up to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from .character import Ability, Category, Character
from .errors import Refused
from .rating import share
from .settings import Settings
from .simple import Instigator

Side = Literal[0, 1]
SIDES: tuple[Side, Side] = (0, 1)
Sheets = Mapping[str, Character]


def other(side: Side) -> Side:
    return 0 if side else 1


@dataclass(frozen=True)
class Augment:
    """Help from another ability. Under QuestWorlds a `strong` one is worth twice as much."""

    owner: str
    ability: str
    strong: bool = False


@dataclass(frozen=True)
class Entry:
    """One contestant's choices. A bare obstacle has no sheet but a `resistance`, `abilities` and points."""

    name: str
    side: Side
    ability: str = ""
    appropriate: bool = False
    modifier: int = 0
    augments: tuple[Augment, ...] = ()
    conditions: tuple[str, ...] = ()
    resistance: int | None = None
    abilities: int = 2
    hero_points: int = 0

    def bare_sheet(self) -> Character:
        abilities = tuple(Ability(f"Ability {number + 1}") for number in range(self.abilities))
        return Character(self.name, abilities, self.hero_points)


@dataclass(frozen=True)
class Frame:
    """A contest before it begins. The instigator is a coin contest's Active side."""

    kind: str
    goal: str = ""
    category: Category = "physical"
    instigator: Instigator = "first"
    entries: tuple[Entry, ...] = ()

    def check_names(self) -> None:
        names = [entry.name.casefold() for entry in self.entries]
        if len(set(names)) < len(names) or not all(names):
            raise Refused("Everyone in a contest needs a name of their own.")


@dataclass(frozen=True)
class Contestant:
    """An entry with its sums done. The numbers of anyone but a `hero` are the Narrator's secret."""

    name: str
    side: Side
    hero: bool = False
    ability: str = ""
    rating: int = 0
    parts: tuple[tuple[str, int], ...] = ()
    bumps_down: int = 0
    appropriate: bool = False
    bare: bool = False  # an obstacle or an extra, with a resistance in place of a sheet


def rating_of(ability: Ability, settings: Settings) -> int:
    """An ability's rating on the d20, where an unrated one counts as new."""
    return settings.new_ability + (ability.bonus or 0) if ability.rating is None else ability.rating


def fitting(sheet: Character, category: Category) -> list[Ability]:
    """The abilities in a category. Real sheets seldom give any, so failing that, those without one."""
    able = [each for each in sheet.abilities if not each.flaw]
    return [each for each in able if each.category == category] or [
        each for each in able if not each.category
    ]


def best_of(abilities: Iterable[Ability], settings: Settings) -> Ability | None:
    able = (each for each in abilities if not each.flaw)
    return max(able, key=lambda each: rating_of(each, settings), default=None)


def augment_of(ability: Ability, settings: Settings, *, strong: bool = False) -> int:
    """What an ability adds to another. A flaw works against its owner's side."""
    if settings.augment == "flat":
        amount = 10 if strong else 5
    else:
        amount = share(rating_of(ability, settings), 1, 10 if settings.augment == "tenth" else 5)
    return -amount if ability.flaw else amount


def reckon(entry: Entry, sheets: Sheets, settings: Settings, *, hero: bool) -> Contestant:
    """Add up an entry's ability, conditions, augments and modifier."""
    sheet, label = sheets[entry.name], entry.ability
    if entry.resistance is not None:
        parts = [("Resistance", entry.resistance)]
    elif entry.ability:
        label = sheet[entry.ability].label
        parts = [(label, rating_of(sheet[label], settings))]
    else:
        parts = [("No fitting ability", settings.no_ability)]
    conditions = [each for each in sheet.conditions if each.name in entry.conditions]
    parts += [(each.name, each.amount(parts[0][1])) for each in conditions]
    helping = [(augment, sheets[augment.owner][augment.ability]) for augment in entry.augments]
    if any((each.owner, ability.label) == (entry.name, label) for each, ability in helping):
        raise Refused(f"{label} cannot augment itself.")
    limit = settings.augment_limit
    if limit is not None and sum(not ability.flaw for _, ability in helping) > limit:
        raise Refused(f"These rules allow {limit} augment{'s' * (limit != 1)} on a roll.")
    parts += [(ability.label, augment_of(ability, settings, strong=each.strong)) for each, ability in helping]
    if entry.modifier:
        parts.append(("Modifier", entry.modifier))
    return Contestant(
        entry.name,
        entry.side,
        hero,
        label,
        rating=sum(amount for _, amount in parts),
        parts=tuple(parts),
        bumps_down=sum(each.bump_down for each in conditions),
        appropriate=entry.appropriate,
        bare=entry.resistance is not None,
    )
