"""Characters: a name, freely named abilities with a box each, and Hero Points."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, get_args

from ..copying import copy_with
from ..errors import Refused, suggestion
from ..text import MAX_NAME, numbered, sanitised, tidy_name
from .condition import Condition
from .rating import MAX_RATING, Rating

#: Identifies a character or an ability: a number in a campaign, and the name anywhere else.
Key = int | str
Category = Literal["physical", "mental", "social"]
Standing = Literal["hero", "known", "hidden", "community", "retired"]  # a character's place in the cast
CATEGORIES: tuple[Category, ...] = get_args(Category)

MAX_PROSE = 20_000
MAX_ABILITIES = 2_000
MAX_HERO_POINTS = 999
MAX_XP = 999
XP_A_SESSION = 5
HEROIC_RESOLVE, OTHERS_RESOLVE = 5, 3


@dataclass(frozen=True)
class Ability:
    """One line of a sheet.

    >>> Ability("Haggle", "5W", "social").rating
    25
    """

    name: str
    """Its name, without its follower's."""
    rating: int | None = None
    """The total, or None if it is unrated."""
    category: Category | None = None
    """The ability's category: "physical", "mental", "social" or None."""
    _: KW_ONLY
    is_keyword: bool = False
    """Whether other abilities can stand under it."""
    keyword: str | None = None
    """The label of the keyword that it stands under."""
    bonus: int | None = None
    """What a breakout adds to its keyword. With no bonus and no rating, it shares the keyword's."""
    flaw: bool = False
    """Whether it counts against its owner."""
    follower: str | None = None
    """The follower whose ability it is."""
    checked: bool = False
    """Whether its box is checked."""
    note: str = ""
    """Any words about it."""
    shift: int = 0
    """How far use has raised or lowered a community's resource from its rating."""
    section: str = ""
    """The heading that it stands under on the sheet, such as "Runes"."""
    key: int = field(default=0, compare=False, repr=False)
    """The lasting number that a campaign gives it."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", tidy_name(self.name, "an ability"))
        object.__setattr__(self, "follower", tidy_name(self.follower or "", "a follower") or None)
        object.__setattr__(self, "section", self.section and tidy_name(self.section, "a section"))
        if not self.name:
            raise Refused("An ability needs a name.")
        if self.rating is not None:
            object.__setattr__(self, "rating", int(Rating.parse(self.rating)))
        if self.category not in (None, *CATEGORIES):
            raise Refused(f"“{self.category}” is not a category: choose physical, mental or social.")
        if self.bonus is not None and (not self.keyword or abs(self.bonus) > MAX_RATING):
            raise Refused(f"A bonus on {self.name} needs a keyword to add to, and is {MAX_RATING} at most.")
        if len(self.note) > MAX_PROSE:
            raise Refused(f"The note on {self.name} is past the limit of {MAX_PROSE:,} characters.")
        object.__setattr__(self, "note", sanitised(self.note))

    @property
    def label(self) -> str:
        """The name, after any follower's. It is unique on a sheet, which a name alone may not be."""
        return f"{self.follower}: {self.name}" if self.follower else self.name


def ability_key(ability: Ability) -> Key:
    return ability.key or ability.label


def freed(abilities: Sequence[Ability]) -> tuple[Ability, ...]:
    """The abilities, with any whose keyword is not among them standing alone at its total."""
    keywords = {"", *(each.label.casefold() for each in abilities if not each.keyword)}
    return tuple(
        x if (x.keyword or "").casefold() in keywords else replace(x, keyword=None, bonus=None)
        for x in abilities
    )


def is_among(ability: Ability | None, names: Iterable[str]) -> bool:
    """Whether any of these names an ability, or its keyword, section or category."""
    own = (ability.label, ability.keyword, ability.section, ability.category) if ability else ()
    return any(each and each.casefold() == name.casefold() for name in names for each in own)


@dataclass(frozen=True)
class Career:
    """How a hero has grown in a campaign of advances."""

    advances: tuple[str, ...] = ()
    """The advances taken, in words, oldest first."""
    xp_spent: int = 0
    """The XP spent on advances."""
    milestones: int = 0
    """Advances that the Narrator has given, and that are yet to be taken."""
    banked: tuple[int, int] = (0, 0)
    """Unspent points: those for standalone abilities only, and those that can raise keywords too."""
    taught_by: tuple[Key, ...] = ()
    """The abilities that have earned XP this session."""
    held_back: int = 0
    """How many of the banked points are left from creation, and so raise nothing past 5M."""


@dataclass(frozen=True)
class Character:
    """One sheet, which serves every kind of contest.

    >>> smith = Character("Brannoc", (Ability("Smith", 25), Ability("Shoeing", keyword="Smith", bonus=5)))
    >>> smith["shoeing"].rating
    30
    """

    name: str
    """The character's name."""
    abilities: tuple[Ability, ...] = ()
    """Every line of the sheet. `character["haggle"]` finds one by its label."""
    hero_points: int | None = None
    """The Hero Points, or None if unstated. A campaign then gives a hero the usual number, and others 0."""
    _: KW_ONLY
    description: str = ""
    """Who they are, in words that the table may read."""
    notes: str = ""
    """Their player's notes."""
    secrets: str = ""
    """The Narrator's notes."""
    conditions: tuple[Condition, ...] = ()
    """Their lasting hurts and benefits."""
    downgraded: tuple[Category, ...] = ()
    """The categories that a Major Defeat in a coin contest has downgraded."""
    out_of_play: bool = False
    """Whether they can take no part in a contest until they are mended."""
    xp: int = 0
    """The experience points yet to be spent."""
    career: Career = field(default_factory=Career)
    """The advances taken, and what is saved towards the next."""
    resolve: int | None = None
    """The resolve left for chained sequences. None means a hero's limit, or 3 for anyone else."""
    resolve_limit: int = HEROIC_RESOLVE
    """The most resolve that a hero can have. It drops by 1 each time that their resolve runs out."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", tidy_name(self.name, "a character"))
        if not all(isinstance(each, Ability) for each in self.abilities):
            raise Refused("Give each ability as an Ability, or read a sheet's text with read_character.")
        if len(self.abilities) > MAX_ABILITIES:
            raise Refused(f"A character can have {MAX_ABILITIES:,} abilities at most.")
        if not 0 <= self.points <= MAX_HERO_POINTS:
            raise Refused(f"Hero Points run from 0 to {MAX_HERO_POINTS}, so {self.points} is not possible.")
        if not 0 <= self.xp <= MAX_XP:
            raise Refused(f"XP run from 0 to {MAX_XP}, so {self.xp} is not possible.")
        if not (-99 <= (self.resolve or 0) <= 99 and 0 <= self.resolve_limit <= 99):
            raise Refused("Resolve is 99 at most.")
        if max(map(len, (self.description, self.notes, self.secrets))) > MAX_PROSE:
            raise Refused(f"A description or note can have {MAX_PROSE:,} characters at most.")
        for prose in ("description", "notes", "secrets"):
            object.__setattr__(self, prose, sanitised(getattr(self, prose)))
        object.__setattr__(self, "abilities", self._with_keywords_followed())

    def _with_keywords_followed(self) -> tuple[Ability, ...]:
        listed: dict[str, Ability] = {}
        for ability in self.abilities:
            if ability.label.casefold() in listed:
                raise Refused(f"{self.name or 'This character'} already has {ability.label}.")
            listed[ability.label.casefold()] = ability
        for key, ability in listed.items():
            if not ability.keyword:
                continue
            keyword = listed.get(ability.keyword.casefold())
            if keyword is None or keyword.keyword:
                raise Refused(f"{ability.name} cannot sit under {ability.keyword}, which is no keyword here.")
            if not keyword.is_keyword:
                listed[ability.keyword.casefold()] = replace(keyword, is_keyword=True)
            rating, bonus = ability.rating, ability.bonus
            if bonus is not None or rating is None:
                bonus = bonus or 0
                rating = None if keyword.rating is None else keyword.rating + bonus
            was = ability.rating, ability.bonus, ability.keyword, ability.is_keyword
            if was != (rating, bonus, keyword.label, False):
                listed[key] = replace(
                    ability, rating=rating, bonus=bonus, keyword=keyword.label, is_keyword=False
                )
        return tuple(listed.values())

    @cached_property
    def _index(self) -> dict[Key, Ability]:
        return {key: each for each in self.abilities for key in (each.label.casefold(), each.key) if key}

    def __iter__(self) -> Iterator[Ability]:
        return iter(self.abilities)

    def __contains__(self, label: Key) -> bool:
        return (label.casefold() if isinstance(label, str) else label) in self._index

    def __getitem__(self, label: Key) -> Ability:
        if label in self:
            return self._index[label.casefold() if isinstance(label, str) else label]
        if not isinstance(label, str):
            raise Refused(f"{self.name} no longer has that ability.")
        near = suggestion(label, (ability.label for ability in self.abilities))
        raise Refused(f"{self.name} has no ability “{label}”.{near}")

    def _find(self, label: Key | None) -> Ability | None:
        return self._index.get(label.casefold() if isinstance(label, str) else label or 0)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """A one-line form for notebooks, since the full repr would fill the screen."""
        rated = (x.label if x.rating is None else f"{x.label} {Rating(x.rating)}" for x in self.abilities)
        printer.text(f"<Character {self.name}: {', '.join(rated) or 'no abilities'}>")

    @property
    def points(self) -> int:
        """The Hero Points there are to spend."""
        return self.hero_points or 0

    def with_ability(self, ability: Ability) -> Character:
        """A copy with one more ability."""
        return replace(self, abilities=(*self.abilities, ability))

    def with_changed(self, label: Key, **changes: Any) -> Character:
        """A copy with one ability's fields changed. Breakouts and conditions follow a new name."""
        old = self[label]
        new = replace(old, **changes)
        abilities = (
            new if each is old else replace(each, keyword=new.label) if each.keyword == old.label else each
            for each in self.abilities
        )
        conditions = (
            replace(each, bears_on=tuple(new.label if x == old.label else x for x in each.bears_on))
            for each in self.conditions
        )
        return replace(self, abilities=tuple(abilities), conditions=tuple(conditions))

    def _checking(self, label: Key, category: Category | None) -> Character:
        """A copy with an ability's box checked. If it has no category, it takes this one."""
        old = self[label]
        new = copy_with(old, checked=True, category=old.category or category)
        copy = copy_with(self, abilities=tuple([new if x is old else x for x in self.abilities]))
        vars(copy)["_index"] = self._index | {key: new for key in (new.label.casefold(), new.key) if key}
        return copy

    def without(self, label: Key) -> Character:
        """A copy without an ability. Those under a removed keyword keep their totals."""
        gone = self[label]
        return replace(self, abilities=freed([each for each in self.abilities if each is not gone]))

    def with_condition(self, condition: Condition) -> Character:
        """A copy with one more condition. If its name is taken, its ability or a number is added to it."""
        taken = {each.name for each in self.conditions}
        others = [each.bears_on for each in self.conditions if each.name == condition.name]
        is_elsewhere = others and condition.bears_on and condition.bears_on not in others
        name = f"{condition.name} ({condition.bears_on[0]})"[:MAX_NAME] if is_elsewhere else condition.name
        named = replace(condition, name=numbered(name, taken.__contains__))
        return copy_with(
            self, conditions=(*self.conditions, named), out_of_play=self.out_of_play or named._disables
        )

    def without_condition(self, name: str) -> Character:
        """A copy without the first condition of that name, if there is one."""
        gone = next((each for each in self.conditions if each.name == name), None)
        left = tuple(each for each in self.conditions if each is not gone)
        is_back = gone and gone._disables and not any(each._disables for each in left)
        return copy_with(self, conditions=left, out_of_play=self.out_of_play and not is_back)

    def spending(self, points: int) -> Character:
        """A copy with Hero Points spent."""
        if points > self.points:
            raise Refused(f"{self.name} has {self.points} of the {points} Hero Points that this costs.")
        return (copy_with if points > 0 else replace)(self, hero_points=self.points - points)

    def _repr_html_(self) -> str:
        from ...stills import sheet

        return sheet(self)

    def _resolve(self, hero: bool) -> int:
        return self.resolve if self.resolve is not None else self.resolve_limit if hero else OTHERS_RESOLVE

    def _most_resolve(self, hero: bool) -> int:
        """Anyone but a hero recovers to the usual 3, and keeps any more that a contest left them."""
        return self.resolve_limit if hero else max(OTHERS_RESOLVE, self.resolve or 0)

    def _with_resolve(self, left: int, hero: bool) -> Character:
        """A copy with this much resolve. A hero's limit drops at 0, and is restored if the loss is traded."""
        change = hero * ((left > 0) - (self._resolve(hero) > 0))
        return copy_with(self, resolve=left, resolve_limit=max(0, self.resolve_limit + change))

    def _recovering(self, resolve: int) -> Character:
        return replace(self, resolve=min(self.resolve_limit, self._resolve(True) + resolve))

    def rested(self) -> Character:
        """A copy with every box clear."""
        return replace(self, abilities=tuple(replace(each, checked=False) for each in self.abilities))
