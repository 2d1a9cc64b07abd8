"""Framing a contest: who is in it, with what, and what that adds up to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from .character import Ability, Category, Character, Key, ability_key
from .errors import Refused
from .rating import share
from .settings import Settings
from .simple import Instigator
from .text import plural

Side = Literal[0, 1]
SIDES: tuple[Side, Side] = (0, 1)
Sheets = Mapping[Key, Character]


def other(side: Side) -> Side:
    return 0 if side else 1


@dataclass(frozen=True)
class Augment:
    """Help from another ability. Under QuestWorlds a `strong` one is worth twice as much."""

    owner: Key
    ability: Key
    strong: bool = False


@dataclass(frozen=True)
class Entry:
    """One contestant's choices.

    A bare obstacle has no sheet. It has a `name`, a `resistance`, a number of `abilities` and points instead,
    and its `ability` is just words.
    """

    who: Key
    side: Side
    ability: Key = ""
    appropriate: bool = False
    modifier: int = 0
    augments: tuple[Augment, ...] = ()
    conditions: tuple[str, ...] = ()
    name: str = ""
    resistance: int | None = None
    abilities: int = 2
    hero_points: int = 0

    @property
    def bare(self) -> bool:
        return self.resistance is not None

    def bare_sheet(self) -> Character:
        abilities = tuple(Ability(f"Ability {number + 1}") for number in range(self.abilities))
        return Character(self.name or str(self.who), abilities, self.hero_points)


@dataclass(frozen=True)
class Frame:
    """A contest before it begins. The instigator is a coin contest's Active side."""

    kind: str
    goal: str = ""
    category: Category = "physical"
    instigator: Instigator = "first"
    entries: tuple[Entry, ...] = ()
    benched: tuple[Entry, ...] = ()  # left out by a change to one against one, until it is changed back


@dataclass(frozen=True)
class Contestant:
    """An entry with its sums done. The numbers of anyone but a `hero` are the Narrator's secret."""

    key: Key
    name: str
    side: Side
    hero: bool = False
    ability: str = ""
    ability_key: Key = ""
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


def check_augments(entry: Entry, sheets: Sheets, settings: Settings) -> None:
    if any((each.owner, each.ability) == (entry.who, entry.ability) for each in entry.augments):
        raise Refused(f"{sheets[entry.who][entry.ability].label} cannot augment itself.")
    limit = settings.augment_limit
    if limit is not None and sum(not sheets[x.owner][x.ability].flaw for x in entry.augments) > limit:
        raise Refused(f"These rules allow {plural(limit, 'augment')} on a roll.")


def reckon(entry: Entry, sheets: Sheets, settings: Settings, *, hero: bool) -> Contestant:
    """Add up an entry's ability, conditions, augments and modifier."""
    check_augments(entry, sheets, settings)
    sheet = sheets[entry.who]
    opening = sheet[entry.ability] if entry.ability and not entry.bare else None
    if entry.resistance is not None:
        parts = [("Resistance", entry.resistance)]
    elif opening:
        parts = [(opening.label, rating_of(opening, settings))]
    else:
        parts = [("No fitting ability", settings.no_ability)]
    conditions = [each for each in sheet.conditions if each.name in entry.conditions]
    parts += [(each.name, each.amount(parts[0][1])) for each in conditions if each.modifier or each.percent]
    for augment in entry.augments:
        helping = sheets[augment.owner][augment.ability]
        parts.append((helping.label, augment_of(helping, settings, strong=augment.strong)))
    if entry.modifier:
        parts.append(("Modifier", entry.modifier))
    return Contestant(
        entry.who,
        sheet.name,
        entry.side,
        hero,
        opening.label if opening else str(entry.ability),
        ability_key(opening) if opening else "",
        rating=sum(amount for _, amount in parts),
        parts=tuple(parts),
        bumps_down=sum(each.bump_down for each in conditions),
        appropriate=entry.appropriate,
        bare=entry.bare,
    )


def check_names(names: Iterable[str]) -> None:
    folded = [name.casefold() for name in names]
    if len(set(folded)) < len(folded) or not all(folded):
        raise Refused("Everyone in a contest needs a name of their own.")
