"""What `Campaign` and its contests are made from."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import ParamSpec, Protocol, TypeVar

from .keeper import Keeper
from .registry import Registered
from .state import Dice, Step

P = ParamSpec("P")
T = TypeVar("T")


class Command(Protocol):
    name: str


class Handle:
    """A program's way to a campaign. It holds nothing of the game, so it is never out of date."""

    _keeper: Keeper
    _dice: Dice | None = None  # instead of the campaign's own

    def _step(self, command: Command) -> AbstractContextManager[Step]:
        return self._keeper.step(command.name, dice=self._dice)

    def _do(self, command: Registered[Step, P, T], /, *arguments: P.args, **named: P.kwargs) -> T:
        with self._step(command) as step:
            return command(step, *arguments, **named)
