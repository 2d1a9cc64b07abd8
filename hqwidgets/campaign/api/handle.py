"""What `Campaign` and its contests are made from."""

from contextlib import AbstractContextManager
from typing import ParamSpec, Protocol, TypeVar

from ...rules.errors import Refused
from ..keeper import Keeper
from ..model.registry import ONLY_THE_NARRATOR, Registered
from ..model.seats import NARRATOR, Role, Seat
from ..model.state import State
from ..model.step import Dice, Step

P = ParamSpec("P")
T = TypeVar("T")


class Command(Protocol):
    name: str
    roles: tuple[Role, ...]


class Handle:
    """A program's way to a campaign. It holds nothing of the game, so it is never out of date."""

    _keeper: Keeper
    _seat: Seat = NARRATOR
    _dice: Dice | None = None  # instead of the campaign's own

    def _state(self) -> State:
        return self._keeper.state(self._seat)

    def _check_narrator(self) -> None:
        if not self._seat.is_narrator:
            raise Refused(ONLY_THE_NARRATOR)

    def _step(self, command: Command) -> AbstractContextManager[Step]:
        # Before any name is looked up, so that a refusal never tells whether it is a secret one.
        if self._seat.role not in command.roles:
            raise Refused(ONLY_THE_NARRATOR)
        return self._keeper.step(command.name, self._seat, dice=self._dice)

    def _do(self, command: Registered[Step, P, T], /, *arguments: P.args, **named: P.kwargs) -> T:
        with self._step(command) as step:
            return command(step, *arguments, **named)
