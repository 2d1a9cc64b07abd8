"""Traits that read their values as the odds functions do, and refuse a slip in the same words."""

from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any, TypeVar

import traitlets

from ..odds.arguments import choice, pair, several
from ..rules.editions.settings import Settings
from ..rules.errors import Refused
from ..rules.sheet.rating import Rating

T = TypeVar("T")


class Unfit(Refused, traitlets.TraitError):
    """A refusal that traitlets also knows, so that it puts back whatever was set along with it."""


class Read(traitlets.TraitType[T, Any]):
    """A trait whose value is whatever `read` makes of its name and the value given."""

    def __init__(self, default: T, read: Callable[[str, Any], T], help: str) -> None:
        super().__init__(default, help=help)
        self._read = read

    def validate(self, obj: object, value: object) -> T:
        try:
            return self._read(self.name or "", value)
        except Refused as refusal:
            raise Unfit(str(refusal)) from None


class OnDemand(traitlets.TraitType[Any, Any]):
    """A read-only trait that is too slow to keep up to date for nobody."""

    def __init__(self, work_out: Callable[[Any], object], help: str) -> None:
        super().__init__(None, allow_none=True, read_only=True, help=help)
        self._work_out = work_out

    def get(self, obj: traitlets.HasTraits, cls: type | None = None) -> Any:
        return self._work_out(obj)


def one_of(*allowed: T) -> Callable[[str, Any], T]:
    return lambda name, value: choice(name, value, allowed)


def total(name: str, value: Any) -> int:
    return int(Rating.parse(value))


def chance(name: str, value: Any) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise Refused(f"{name} takes a chance from 0 to 1, such as 0.6, not {value!r}.")
    return float(value)


def preset(name: str, value: Any) -> str | Settings | None:
    if not isinstance(value, str | Settings | None):
        raise Refused(f"{name} must be the name of a preset, Settings or None, not {value!r}.")
    if value is not None:
        Settings.of(value)
    return value


def names(name: str, value: Any) -> tuple[str | None, str | None]:
    both = pair(name, value)
    if not all(isinstance(each, str | None) for each in both):
        raise Refused(f"{name} takes a character’s name, or None, for each side.")
    return both


def labels(name: str, value: Any) -> dict[str, tuple[str, ...]]:
    if not isinstance(value, Mapping):
        raise Refused(f"{name} takes a dict such as {{'Maren': ['Haggle']}}, not {value!r}.")
    return {
        str(who): tuple(map(str, several(name, each, "a list of abilities"))) for who, each in value.items()
    }
