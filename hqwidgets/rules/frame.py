"""Framing a contest: who is in it, with what, and what that adds up to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from .aims import Aim
from .character import Ability, Category, Character, Key, ability_key
from .errors import Refused
from .rating import share
from .settings import STEP, Settings
from .simple import Instigator
from .text import plural
from .values import replace

Side = Literal[0, 1]
SIDES: tuple[Side, Side] = (0, 1)
Sheets = Mapping[Key, Character]
STRETCH, SITUATION = "Stretch", "Situation"


def other(side: Side) -> Side:
    return 0 if side else 1


@dataclass(frozen=True)
class Augment:
    """Help from another ability. Under QuestWorlds a `strong` one is worth twice as much.

    A flaw counts against its side, and so does any ability that `hinders`.
    """

    owner: Key
    ability: Key
    strong: bool = False
    hinders: bool = False


@dataclass(frozen=True)
class Entry:
    """One contestant's choices.

    A bare obstacle has no sheet. It has a `name`, a `resistance`, a number of `abilities` and points instead,
    and its `ability` is just words. In a long contest the `situation` counts for the first roll alone.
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
    stretch: int = 0
    situation: int = 0
    difficulty: str = ""  # a name for the resistance, such as "high", until its scene starts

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
    assured: bool = False  # this and the aim count only in a simple contest
    aim: Aim | None = None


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
    hindrances: tuple[Key, ...] = ()  # their own abilities that count against them

    def part(self, label: str) -> int:
        return dict(self.parts).get(label, 0)

    def with_part(self, label: str, amount: int) -> Contestant:
        """A copy with one part of the sum changed, added or, at 0, dropped."""
        parts = self.parts if label in dict(self.parts) else (*self.parts, (label, 0))
        parts = tuple((name, amount if name == label else x) for name, x in parts if amount or name != label)
        return replace(self, parts=parts, rating=self.rating + amount - self.part(label))


def rating_of(ability: Ability, settings: Settings) -> int:
    """An ability's rating on the d20, where an unrated one counts as new."""
    return settings.new_ability + (ability.bonus or 0) if ability.rating is None else ability.rating


def follows_the_sheet(ability: Ability, settings: Settings) -> bool:
    return settings.counted and ability.flaw and (ability.rating is None or ability.bonus == 0)


def rating_on(sheet: Character, ability: Ability, settings: Settings) -> int:
    """As `rating_of`, but in QuestWorlds a flaw with no rating of its own follows the sheet.

    The first is as high as the highest ability, the second as the next, and the rest as the lowest.
    """
    if not follows_the_sheet(ability, settings):
        return rating_of(ability, settings)
    own = [each for each in sheet.abilities if each.follower == ability.follower]
    ratings = sorted((rating_of(each, settings) for each in own if not each.flaw), reverse=True)
    rank = [each for each in own if each.flaw].index(ability)
    return ratings[rank if rank < min(2, len(ratings)) else -1] if ratings else settings.new_ability


def fitting(sheet: Character, category: Category) -> list[Ability]:
    """The abilities in a category. Real sheets seldom give any, so failing that, those without one."""
    able = [each for each in sheet.abilities if not each.flaw]
    return [each for each in able if each.category == category] or [
        each for each in able if not each.category
    ]


def best_of(abilities: Iterable[Ability], settings: Settings) -> Ability | None:
    able = (each for each in abilities if not each.flaw)
    return max(able, key=lambda each: rating_of(each, settings), default=None)


def augment_of(ability: Ability, settings: Settings, *, strong: bool = False, hinders: bool = False) -> int:
    """What an ability adds to another. A flaw works against its owner's side."""
    if settings.augment == "flat":
        amount = 2 * STEP if strong else STEP
    else:
        amount = share(rating_of(ability, settings), 1, 10 if settings.augment == "tenth" else 5)
    return -amount if ability.flaw or hinders else amount


def check_augments(entry: Entry, sheets: Sheets, settings: Settings) -> None:
    if any((each.owner, each.ability) == (entry.who, entry.ability) for each in entry.augments):
        raise Refused(f"{sheets[entry.who][entry.ability].label} cannot augment itself.")
    helping = [x for x in entry.augments if not (x.hinders or sheets[x.owner][x.ability].flaw)]
    limit, allies = settings.augment_limit, settings.ally_augments
    own = helping if allies is None else [each for each in helping if each.owner == entry.who]
    if (limit is not None and len(own) > limit) or len(helping) - len(own) > (allies or 0):
        allowed = "any augments" if limit is None else plural(limit, "augment")
        whose = "" if allies is None else f" from the hero’s own sheet, and {allies} from allies,"
        raise Refused(f"These rules allow {allowed}{whose} on a roll.")
    if allies is not None and entry.ability and not entry.bare:
        opening = sheets[entry.who][entry.ability]
        for each in (sheets[entry.who][x.ability] for x in own):
            if (keyword := each.keyword or each.label) == (opening.keyword or opening.label):
                raise Refused(f"{each.label} cannot augment {opening.label}: both are part of {keyword}.")


def reckon(entry: Entry, sheets: Sheets, settings: Settings, *, hero: bool) -> Contestant:
    """Add up an entry's ability, conditions, augments and modifier."""
    check_augments(entry, sheets, settings)
    sheet = sheets[entry.who]
    opening = sheet[entry.ability] if entry.ability and not entry.bare else None
    if entry.resistance is not None:
        parts = [("Resistance", entry.resistance)]
    elif opening:
        parts = [(opening.label, rating_on(sheet, opening, settings))]
    else:
        parts = [("No fitting ability", settings.no_ability)]
    conditions = [each for each in sheet.conditions if each.once or each.name in entry.conditions]
    parts += [(each.name, each.amount(parts[0][1])) for each in conditions if each.modifier or each.percent]
    hindrances = []
    for augment in entry.augments:
        helping = sheets[augment.owner][augment.ability]
        parts.append(
            (helping.label, augment_of(helping, settings, strong=augment.strong, hinders=augment.hinders))
        )
        if augment.owner == entry.who and (helping.flaw or augment.hinders):
            hindrances.append(ability_key(helping))
    modifiers = {STRETCH: entry.stretch, SITUATION: entry.situation, "Modifier": entry.modifier}
    parts += [(label, amount) for label, amount in modifiers.items() if amount]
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
        hindrances=tuple(hindrances),
    )


def switched(
    contestant: Contestant, opening: Contestant, sheet: Character, to: Key, settings: Settings
) -> Contestant:
    """A contestant after switching ability. A stretch is dropped, and a hindrance never is.

    An ability that augmented their `opening` one gives nothing while it is itself in use.
    """
    if (ability := sheet[to]).label == contestant.ability:
        return contestant
    rating = rating_on(sheet, ability, settings)
    conditions = {each.name: each.amount(rating) for each in sheet.conditions}
    kept = [(x, by) for x, by in contestant.parts[1:] if x != STRETCH and (x != ability.label or by < 0)]
    kept += [(x, by) for x, by in opening.parts[1:] if x == contestant.ability and by > 0]
    parts = ((ability.label, rating), *((label, conditions.get(label, amount)) for label, amount in kept))
    total = sum(amount for _, amount in parts)
    return replace(
        contestant, ability=ability.label, ability_key=ability_key(ability), rating=total, parts=parts
    )


def check_names(names: Iterable[str]) -> None:
    folded = [name.casefold() for name in names]
    if len(set(folded)) < len(folded) or not all(folded):
        raise Refused("Everyone in a contest needs a name of their own.")
