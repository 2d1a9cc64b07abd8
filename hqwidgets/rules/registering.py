"""Caches that are emptied whenever a house rule or a kind of contest is registered, so no odds go stale."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_caches: list[Any] = []
watchers: list[Callable[[], None]] = []
times_registered = 0


def remembered(size: int) -> Callable[[F], F]:
    """As `lru_cache`, for whatever depends on a table's own rules."""

    def decorate(function: F) -> F:
        _caches.append(cached := lru_cache(size)(function))
        return cast(F, cached)

    return decorate


def registered() -> None:
    global times_registered
    times_registered += 1
    for each in _caches:
        each.cache_clear()
    for watcher in watchers:
        watcher()
