"""The 400 ways that two d20s can fall, grouped into the twenty or so that the rules can tell apart."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeVar

from ..rules.contest.frame import Side
from ..rules.contest.throw import Throw
from ..rules.editions.in_force import in_force, rules_in_words
from ..rules.editions.settings import TIE_RULES, Settings, label_of
from ..rules.outcome import Outcome
from ..rules.registering import remembered
from ..rules.roll.simple import D20, Pair, SimpleContest, result_of

T = TypeVar("T", bound=Hashable)
Faces = tuple[int | None, int | None]


class AlikeRolls(NamedTuple):
    """Pairs of faces that are `alike`: each die shows the same result, and the same die is the higher."""

    alike: tuple[int, int, int]
    rolls: tuple[Pair, ...]


@lru_cache(maxsize=4096)
def alike_rolls(ratings: Pair, settings: Settings, down: Faces = (None, None)) -> tuple[AlikeRolls, ...]:
    firsts, seconds = (_faces_by_result(ratings[side], settings, down[side]) for side in (0, 1))
    return tuple(
        AlikeRolls((one, two, higher), rolls)
        for (one, mine), (two, theirs) in product(firsts, seconds)
        for higher, rolls in _by_higher_die(mine, theirs)
    )


@remembered(4096)
def distinct_rolls(
    ratings: Pair, settings: Settings, down: Faces = (None, None)
) -> tuple[tuple[Pair, int], ...]:
    """Each distinct way for the dice to fall, given those already `down`, and how many ways are like it."""
    groups = alike_rolls(ratings, settings, down)
    if in_force(settings, "outcome"):  # a house rule may read the faces themselves
        return tuple((rolls, 1) for group in groups for rolls in group.rolls)
    return tuple((group.rolls[0], len(group.rolls)) for group in groups)


@lru_cache(maxsize=1024)
def _faces_by_result(
    rating: int, settings: Settings, down: int | None
) -> tuple[tuple[int, tuple[int, ...]], ...]:
    faces: dict[int, list[int]] = {}
    for face in D20 if down is None else [down]:
        faces.setdefault(result_of(face, rating, settings), []).append(face)
    return tuple((result, tuple(group)) for result, group in faces.items())


@lru_cache(maxsize=8192)
def _by_higher_die(
    mine: tuple[int, ...], theirs: tuple[int, ...]
) -> tuple[tuple[int, tuple[Pair, ...]], ...]:
    groups: dict[int, list[Pair]] = {-1: [], 0: [], 1: []}
    for one, two in product(mine, theirs):
        groups[(one > two) - (one < two)].append((one, two))
    return tuple((higher, tuple(rolls)) for higher, rolls in groups.items() if rolls)


def ways_of(throw: Throw, effect: Callable[[SimpleContest], T]) -> Counter[T]:
    """In how many ways the dice still due give each effect, if no more Hero Points are spent."""
    if result := throw.result:
        return Counter([effect(result)])
    one, two = throw.pair
    ratings, bumps_down = (one.rating, two.rating), (one.bumps_down, two.bumps_down)
    ways: Counter[T] = Counter()
    for rolls, count in distinct_rolls(ratings, throw.settings, throw.faces):
        roll = SimpleContest(ratings, rolls, throw.settings, throw.instigator, throw.spent, bumps_down)
        ways[effect(roll)] += count
    return ways


def point_helps(now: SimpleContest, bumped: SimpleContest, side: Side) -> bool:
    """Whether a point would better the outcome of a side that has not won."""
    outcome = now.outcome.for_side(side)
    return not outcome.is_victory and bumped.outcome.for_side(side).rank > outcome.rank


def tie_rule(settings: Settings, started: str) -> str:
    """The tie rule in words, and who `started` the roll where that matters."""
    words = TIE_RULES[settings.ties]
    if settings.ties == "instigator":
        return f"The {words}, and {started}.{rules_in_words(settings)}"
    fumbles = settings.double_fumble == "instigator" and not settings.features.successes
    but = f", but the instigator a double Fumble, and {started}" if fumbles else ""
    return f"The {words} ties{but}.{rules_in_words(settings)}"


def who_started(instigator: str) -> str:
    return "both sides started it" if instigator == "both" else f"the {instigator} side started it"


def short_of_victory(settings: Settings) -> str:
    return f"a defeat or a {label_of(Outcome('tie'), settings)}"


def none_spent(settings: Settings) -> str:
    return f"On the dice alone, no {settings.point_name} is spent from here on."
