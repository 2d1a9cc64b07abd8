"""The 400 ways that two d20s can fall, grouped into the twenty or so that the rules can tell apart."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ..rules.contest.frame import Side
from ..rules.editions.in_force import in_force, rules_in_words
from ..rules.editions.settings import TIE_RULES, Settings, label_of
from ..rules.outcome import Outcome
from ..rules.roll.simple import D20, Pair, SimpleContest, result_of


class AlikeRolls(NamedTuple):
    """Pairs of faces that are `alike`: each die shows the same result, and the same die is the higher."""

    alike: tuple[int, int, int]
    rolls: tuple[Pair, ...]


@lru_cache(maxsize=4096)
def alike_rolls(ratings: Pair, settings: Settings) -> tuple[AlikeRolls, ...]:
    firsts, seconds = (_faces_by_result(each, settings) for each in ratings)
    return tuple(
        AlikeRolls((one, two, higher), rolls)
        for (one, mine), (two, theirs) in product(firsts, seconds)
        for higher, rolls in _by_higher_die(mine, theirs)
    )


def distinct_rolls(ratings: Pair, settings: Settings) -> list[tuple[Pair, ...]]:
    """The 400 rolls, in groups that each come to one outcome."""
    groups = alike_rolls(ratings, settings)
    if in_force(settings, "outcome"):  # a house rule may read the faces themselves
        return [(rolls,) for group in groups for rolls in group.rolls]
    return [group.rolls for group in groups]


@lru_cache(maxsize=1024)
def _faces_by_result(rating: int, settings: Settings) -> tuple[tuple[int, tuple[int, ...]], ...]:
    faces: dict[int, list[int]] = {}
    for face in D20:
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
