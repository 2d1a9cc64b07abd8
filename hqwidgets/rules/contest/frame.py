"""Framing a contest: who is in it, with what, and what that adds up to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..aftermath.aims import Aim
from ..copying import copy_with
from ..editions.settings import STEP, Settings, notated
from ..errors import Refused
from ..roll.simple import Instigator
from ..sheet.character import Ability, Category, Character, Key, ability_key, is_among
from ..sheet.condition import Condition
from ..sheet.rating import share, signed

Side = Literal[0, 1]
SIDES: tuple[Side, Side] = (0, 1)
Sheets = Mapping[Key, Character]
Source = Literal["base", "condition", "augment", "stretch", "situation", "modifier"]


OBSTACLE = "Obstacle"  # an obstacle's name until it is given one
MAX_ENTRIES = 24
MAX_SAYING = 500  # a goal, or what a side says


def other(side: Side) -> Side:
    return 0 if side else 1


@dataclass(frozen=True)
class Augment:
    """Help from another ability. A `strong` one is worth twice as much.

    A flaw counts against its side, and so does any ability that `hinders`.
    """

    owner: Key
    ability: Key
    strong: bool = False
    hinders: bool = False
    instead: bool = False  # a community's resource that is used as the ability, and not added to it
    rolled_in: int = 0  # for a rolled augment, the contest in which it is rolled
    amount: int | None = None  # what that roll gave
    said: str = ""  # how it helps, in its player's words


@dataclass(frozen=True)
class Entry:
    """One contestant's choices.

    A bare obstacle has no sheet. It has a `name`, a `resistance`, a number of `abilities` and points instead,
    and its `ability` is just words. In a long contest the `situation` counts for the first roll alone.
    """

    who: Key
    side: Side
    ability: Key | None = ""  # "" is the best that fits, and None is a choice to have none
    appropriate: bool | None = False  # None leaves it to whether the ability suits the contest
    modifier: int = 0
    augments: tuple[Augment, ...] = ()
    conditions: tuple[str, ...] = ()  # conditions to count, though they do not bear on the ability
    name: str = ""
    resistance: int | None = None
    abilities: int = 2
    hero_points: int = 0
    stretch: int = 0
    situation: int = 0
    difficulty: str = ""  # a name for the resistance, such as "high", until its scene starts
    stopgap: bool = False  # an unnamed obstacle, which a character entering its side replaces
    count: int = 1  # how many of this foe a scene has. All but one become extras as it starts
    total: int | None = None  # a fixed resistance for a foe with a sheet, whatever their ability
    uses: int | None = None  # the ability uses that the opposition's lead has in a scene's coin contest
    uncounted: tuple[str, ...] = ()  # the conditions that bear on the ability, and are not counted
    resolve: int | None = None  # a foe's resolve in a chained sequence, if not the usual
    earns_coin: Key | None = None  # the ability that earned a second coin, if its player then chose another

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
    category: Category | None = "physical"  # with none, any ability fits on the d20
    instigator: Instigator = "first"
    entries: tuple[Entry, ...] = ()
    benched: tuple[Entry, ...] = ()  # set aside while the kind of contest is one against one
    assured: bool = False  # `assured` and `aim` count only in a simple contest
    aim: Aim | None = None
    suitable: tuple[str, ...] = ()  # the abilities, keywords, sections or categories that heroes default to
    climax: bool = False

    @property
    def coin_category(self) -> Category:
        """The category for a coin contest, which cannot do without one."""
        return self.category or "physical"


class Part(NamedTuple):
    """One amount in a total. Tell parts apart by `source`, since users choose the labels."""

    label: str
    amount: int
    source: Source
    ability: Key = ""  # set only for an augment from the contestant's own sheet


@dataclass(frozen=True)
class Contestant:
    """An entry with its total worked out. Only a `hero`'s numbers are open to the players."""

    key: Key
    name: str
    side: Side
    hero: bool = False
    ability: str = ""
    ability_key: Key = ""
    rating: int = 0
    parts: tuple[Part, ...] = ()
    bumps_down: int = 0
    appropriate: bool = False
    bare: bool = False  # an obstacle or an extra, with a resistance in place of a sheet
    hindrances: tuple[Key, ...] = ()  # their own abilities that count against them
    resolve: int = 0  # their resolve at the start of a chained sequence
    counted: tuple[str, ...] = ()  # the conditions in their total or their bumps
    resources: tuple[tuple[Key, str, str], ...] = ()  # each resource in use: community, its name, and label

    @property
    def coins(self) -> int:
        """The coins that a lead begins a coin contest with."""
        return 1 + self.appropriate

    def part(self, source: Source) -> int:
        return sum([each.amount for each in self.parts if each.source == source])

    def with_part(self, source: Source, amount: int) -> Contestant:
        """A copy with the base or a modifier changed. A modifier of 0 is dropped."""
        parts = [x._replace(amount=amount) if x.source == source else x for x in self.parts]
        if all(each.source != source for each in parts):
            parts.append(Part(source.title(), amount, source))
        kept = tuple(each for each in parts if amount or source == "base" or each.source != source)
        return copy_with(self, parts=kept, rating=self.rating + amount - self.part(source))


def rating_of(ability: Ability, settings: Settings) -> int:
    """An ability's rating on the d20, where an unrated one counts as new. A resource may be depleted."""
    rating = settings.new_ability + (ability.bonus or 0) if ability.rating is None else ability.rating
    return rating + ability.shift if settings.features.depletion else rating


def follows_the_sheet(ability: Ability, settings: Settings) -> bool:
    unrated = ability.rating is None or ability.bonus == 0
    return ability.flaw and unrated and settings.features.flaws_follow_sheet


def rating_on(sheet: Character, ability: Ability, settings: Settings) -> int:
    """As `rating_of`, but a flaw with no rating of its own may follow the sheet.

    The first flaw matches the highest ability, the second the next highest, and any other the lowest.
    """
    if not follows_the_sheet(ability, settings):
        return rating_of(ability, settings)
    own = [each for each in sheet.abilities if each.follower == ability.follower]
    ratings = sorted((rating_of(each, settings) for each in own if not each.flaw), reverse=True)
    rank = [each for each in own if each.flaw].index(ability)
    return ratings[rank if rank < min(2, len(ratings)) else -1] if ratings else settings.new_ability


def fitting(sheet: Character, category: Category | None) -> list[Ability]:
    """The abilities in a category, or else those with no category, since real sheets seldom give one."""
    able = [each for each in sheet.abilities if not each.flaw]
    if not category:
        return able
    fitting = [each for each in able if each.category == category]
    return fitting or [each for each in able if not each.category]


def worth(resource: Ability) -> int:
    """What a community's resource adds when it is drawn on."""
    return (resource.rating or 0) + resource.shift


class Figure(NamedTuple):
    """The number beside an ability, on the page and in print."""

    total: int
    written: str
    aside: str = ""


def figure_on(sheet: Character, ability: Ability, settings: Settings, *, community: bool) -> Figure | None:
    """The number to show beside an ability, or None if the ability is unrated."""
    if community and settings.features.attempts and not (ability.flaw or settings.features.depletion):
        usual = f"usually {signed(ability.rating or 0)}" if ability.shift else ""
        return Figure(worth(ability), signed(worth(ability)), usual)
    if ability.rating is None and not follows_the_sheet(ability, settings):
        return None
    rating = rating_on(sheet, ability, settings)
    usual = f"usually {notated(rating - ability.shift, settings)}"
    return Figure(
        rating,
        notated(rating, settings),
        usual if rating != ability.rating and ability.shift else "",
    )


def best_of(abilities: Iterable[Ability], settings: Settings) -> Ability | None:
    able = (each for each in abilities if not each.flaw)
    return max(able, key=lambda each: rating_of(each, settings), default=None)


def augment_of(sheet: Character, augment: Augment, settings: Settings) -> int:
    """What an ability on this sheet adds to another. A flaw works against its owner's side."""
    ability = sheet[augment.ability]
    if augment.amount is not None:
        return augment.amount
    parts = 10 if settings.augment == "tenth" else 5
    amount = STEP if settings.augment == "flat" else share(rating_on(sheet, ability, settings), 1, parts)
    return amount * (1 + augment.strong) * (-1 if ability.flaw or augment.hinders else 1)


def bearing_on(sheet: Character, ability: Key | None) -> list[Condition]:
    """The conditions that are counted on an ability unless the Narrator says otherwise."""
    used = sheet._find(ability) if sheet.conditions else None
    return [each for each in sheet.conditions if not each.once and is_among(used, each.bears_on)]


def switched(
    contestant: Contestant, opening: Contestant, sheet: Character, to: Key, settings: Settings
) -> Contestant:
    """A contestant after switching ability. A stretch is dropped, a hindrance is not, and conditions follow.

    An ability that augmented their `opening` one gives nothing while it is itself in use.
    """
    ability = sheet[to]
    if (key := ability_key(ability)) == contestant.ability_key:
        return contestant

    def is_help_from(part: Part, which: Key) -> bool:
        return part.amount > 0 and part.ability in sheet and ability_key(sheet[part.ability]) == which

    rating = rating_on(sheet, ability, settings)
    before, after = ({x.name for x in bearing_on(sheet, each)} for each in (contestant.ability_key, key))
    had = {*contestant.counted, *(each.label for each in contestant.parts if each.source == "condition")}
    conditions = [x for x in sheet.conditions if x.name in (had - (before - after)) | (after - before)]
    on_sheet = {each.name: each for each in sheet.conditions}
    parts = [Part(ability.label, rating, "base")]
    parts += [Part(x.name, x.amount(rating), "condition") for x in conditions if x.modifier or x.percent]
    parts += [
        each
        for each in contestant.parts[1:]
        if (each.label not in on_sheet if each.source == "condition" else each.source != "stretch")
        and not is_help_from(each, key)
    ]
    parts += [each for each in opening.parts if is_help_from(each, contestant.ability_key)]
    bumped = sum(x.bump_down for x in conditions) - sum(on_sheet[x].bump_down for x in had & on_sheet.keys())
    return copy_with(
        contestant,
        ability=ability.label,
        ability_key=key,
        rating=sum(each.amount for each in parts),
        parts=tuple(parts),
        bumps_down=contestant.bumps_down + bumped,
        counted=tuple(each.name for each in conditions),
    )


def check_names(names: Iterable[str]) -> None:
    folded = [name.casefold() for name in names]
    if len(set(folded)) < len(folded) or not all(folded):
        raise Refused("Everyone in a contest needs a name of their own.")
