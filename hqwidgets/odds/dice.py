"""Tables of rolls. The rules settle each kind of roll once, and a playout then only looks it up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, Literal, TypeVar

from ..rules.contest.frame import Contestant, Side
from ..rules.contest.position import Position
from ..rules.contest.state import Move
from ..rules.contest.throw import Throw
from ..rules.editions.in_force import in_force
from ..rules.editions.settings import Settings
from ..rules.kinds.group import group_score
from ..rules.outcome import Outcome
from ..rules.registering import remembered
from ..rules.roll.simple import D20, Instigator, Pair, SimpleContest, result_of
from ..rules.sheet.character import MAX_HERO_POINTS, Character, Key
from ..rules.sheet.rating import Rating
from .rolls import point_helps

Spending = Literal["never", "needed", "freely"]
Chance = Callable[[], float]  # a number from 0 up to 1, as `random.random` gives
Faces = tuple[int | None, int | None]
P = TypeVar("P", bound=Position)
T = TypeVar("T", bound=Hashable)

_RICH = Character("", hero_points=MAX_HERO_POINTS)
_POSITIONS_KEPT = 5_000


class Landed:
    """A throw with both dice down, and the throws that spending a point or passing leads to.

    `asked` is the side that is offered a point, as though every hero had some.
    """

    def __init__(self, throw: Throw) -> None:
        assert throw.result
        self._throw, self.asked = throw, throw.asked
        self.roll: SimpleContest = throw.result
        self._after: dict[Any, Any] = {}

    def _making(self, verb: str) -> Landed:
        move = Move(verb, self._throw.keys[self.asked or 0])
        return Landed(self._throw.play(move, dict.fromkeys(self._throw.keys, _RICH)).state)

    @cached_property
    def spent_on(self) -> Landed:
        return self._making("spend")

    @cached_property
    def passed(self) -> Landed:
        return self._making("pass")

    @cached_property
    def is_needed(self) -> bool:
        return point_helps(self.roll, self.spent_on.roll, self.asked or 0)

    @cached_property
    def lead(self) -> int:
        """What it adds to the first side's lead in a group contest."""
        one, two = group_score(self.roll)
        return one - two

    def after(self, position: P) -> tuple[P, Outcome | None]:
        """The next position, and its outcome."""
        found: tuple[P, Outcome | None] | None = self._after.get(position)
        if not found:
            found = (reached := position.next(self.roll)), reached.outcome(self.roll.settings)
            if len(self._after) < _POSITIONS_KEPT:
                self._after[position] = found
        return found


class Dice:
    """The possible rolls between two totals. `kinds` gives the kind of roll for each pair of faces."""

    def __init__(self, throw: Throw) -> None:
        self._throw, (one, two), settings = throw, throw.pair, throw.settings
        self._faces, self.kinds = _kinds(one.rating, two.rating, throw.faces, settings)
        self.count = len(self.kinds)
        # Totals with the same masteries differ only in how often each kind of roll comes up.
        tiers = [
            x.rating if settings.house_rules else (Rating(x.rating).masteries, x.rating > 0)
            for x in (one, two)
        ]
        likeness = *tiers, one.bumps_down, two.bumps_down, one.hero, two.hero, throw.instigator, throw.spent
        self._landed = _shared(settings, *likeness) if None in throw.faces else {self.kinds[0]: Landed(throw)}

    def landed(self, kind: int) -> Landed:
        if not (found := self._landed.get(kind)):
            due = zip(self._faces[self.kinds.index(kind)], self._throw.faces, strict=True)
            move = Move("roll", faces=tuple(face for face, down in due if down is None))
            found = Landed(self._throw.play(move, dict.fromkeys(self._throw.keys, _RICH)).state)
            self._landed[kind] = found
        return found

    def roll(self, chance: Chance) -> Landed:
        kind = self.kinds[int(chance() * self.count)]
        return self._landed.get(kind) or self.landed(kind)

    @cached_property
    def ways(self) -> list[tuple[Landed, int]]:
        """Each kind of roll, and in how many of the `count` ways it comes up."""
        return [(self.landed(kind), self.kinds.count(kind)) for kind in dict.fromkeys(self.kinds)]

    def counted(self, effect: Callable[[Landed], T]) -> Counter[T]:
        """In how many of the `count` ways each effect comes about."""
        found = Counter[T]()
        for landed, ways in self.ways:
            found[effect(landed)] += ways
        return found


@remembered(512)
def _shared(*_likeness: object) -> dict[int, Landed]:
    return {}


@lru_cache(maxsize=4)
def _faces(down: Faces) -> list[Pair]:
    return [(one, two) for one, two in product(*(D20 if face is None else [face] for face in down))]


@remembered(1024)
def _kinds(first: int, second: int, down: Faces, settings: Settings) -> tuple[list[Pair], list[int]]:
    """Two rolls are of a kind if each die shows the same result, and the same die is the higher."""
    faces = _faces(down)
    if in_force(settings, "outcome"):  # a house rule may read the faces themselves
        return faces, [20 * one + two for one, two in faces]
    mine, theirs = ([0, *(result_of(face, rating, settings) for face in D20)] for rating in (first, second))
    return faces, [12 * mine[one] + 3 * theirs[two] + (one > two) + (one >= two) for one, two in faces]


def dice_for(
    one: Contestant, two: Contestant, instigator: Instigator, settings: Settings, *ratings: int
) -> Dice:
    """The dice for a new roll between two contestants, at their own totals unless `ratings` are given."""
    first, second = ratings or (one.rating, two.rating)
    return _dice((first, one.bumps_down, one.hero), (second, two.bumps_down, two.hero), instigator, settings)


@remembered(2048)
def _dice(
    one: tuple[int, int, bool], two: tuple[int, int, bool], instigator: Instigator, settings: Settings
) -> Dice:
    def stand_in(side: Side, rating: int, bumps_down: int, hero: bool) -> Contestant:
        return Contestant(side + 1, "", side, hero, rating=rating, bumps_down=bumps_down)

    return Dice(Throw(settings, (stand_in(0, *one), stand_in(1, *two)), instigator))


def dice_of(throw: Throw) -> Dice:
    """The dice for a throw, counting any face that is already down."""
    return dice_for(*throw.pair, throw.instigator, throw.settings) if throw.untouched else Dice(throw)


class Purse:
    """Everyone's Hero Points through a contest or a whole evening. The heroes in `pool` share theirs."""

    def __init__(self, points: Mapping[Key, int], pool: Collection[Key], spending: Spending) -> None:
        self.points, self.pool, self.spending = dict(points), pool, spending
        self.spent: dict[Key, int] = {}

    def copy(self, spending: Spending | None = None) -> Purse:
        return Purse(self.points, self.pool, spending or self.spending)

    def change(self, who: Key, by: int) -> None:
        for each in self.pool if who in self.pool else (who,):
            self.points[each] = max(0, min(MAX_HERO_POINTS, self.points[each] + by))

    def pay(self, who: Key) -> None:
        self.spent[who] = self.spent.get(who, 0) + 1
        self.change(who, -1)

    def settled(self, landed: Landed, keys: tuple[Key, Key]) -> Landed:
        """A roll after each hero has spent points or passed, as `spending` directs."""
        while landed.asked is not None and self.spending != "never":
            if self.points[who := keys[landed.asked]] and (self.spending == "freely" or landed.is_needed):
                self.pay(who)
                landed = landed.spent_on
            else:
                landed = landed.passed
        return landed
