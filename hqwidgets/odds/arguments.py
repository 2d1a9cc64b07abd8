"""Checks on the arguments of the odds functions, so that a slip is refused and never gives wrong odds."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import index
from typing import Any, TypeVar, get_args

from ..rules.contest.frame import SIDES, Contestant
from ..rules.contest.state import ContestState, Lineup
from ..rules.editions.settings import Settings
from ..rules.errors import Refused
from ..rules.roll.simple import Instigator, Pair
from ..rules.sheet.rating import Rating

T = TypeVar("T")
Kind = TypeVar("Kind", bound=ContestState)

INSTIGATORS: tuple[Instigator, ...] = get_args(Instigator)


def choice(name: str, value: T, allowed: Sequence[T]) -> T:
    if value not in allowed:
        raise Refused(f"{name} cannot be {value!r}: choose {', '.join(map(str, allowed))}.")
    return value


def count(name: str, value: Any, least: int, most: int) -> int:
    if not hasattr(value, "__index__") or not least <= index(value) <= most:
        raise Refused(f"{name} takes whole numbers from {least} to {most}, not {value!r}.")
    return index(value)


def several(name: str, values: Iterable[T], what: str) -> tuple[T, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise Refused(f"{name} must be {what}, not {values!r}.")
    return tuple(values)


def pair(name: str, values: Iterable[T]) -> tuple[T, T]:
    what = "a pair, one for each side"
    both = several(name, values, what)
    if len(both) != 2:
        raise Refused(f"{name} must be {what}, not {values!r}.")
    return both


def counts(name: str, values: Iterable[int], least: int, most: int) -> Pair:
    one, two = pair(name, values)
    return count(name, one, least, most), count(name, two, least, most)


def settings_with(rules: str | Settings, name: str, value: str | None) -> Settings:
    """A preset or settings with one choice changed, unless that is None."""
    if not isinstance(rules, str | Settings):
        raise Refused(f"rules must be the name of a preset, or Settings, not {rules!r}.")
    if not isinstance(value, str | None):
        raise Refused(f"{name} must be the name of a rule, not {value!r}.")
    return _settings_with(rules, name, value)


@lru_cache(maxsize=64)
def _settings_with(rules: str | Settings, name: str, value: str | None) -> Settings:
    return Settings.of(rules) if value is None else Settings.of(rules, **{name: value})


def begun(
    kind: type[Kind], sides: Sequence[Sequence[int | str]], settings: Settings, instigator: Instigator
) -> Kind:
    """A contest between bare ratings, checked and begun as it would be at the table."""
    contestants = tuple(
        Contestant(
            f"{side} {number}",
            f"{('first', 'second')[side]} {number}",
            side,
            rating=int(Rating.parse(rating)),
        )
        for side in SIDES
        for number, rating in enumerate(sides[side])
    )
    lineup = Lineup(settings, contestants, choice("instigator", instigator, INSTIGATORS))
    kind.check(lineup)
    return kind.begin(lineup)
