"""Telling a program of each step."""

import inspect
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from ...rules.errors import Refused
from ..commands.values import visible_values
from ..keeper import Keeper
from ..model.records import Member
from ..model.seats import Seat
from ..storage.store import StepRow
from ..storage.watch import log
from ..story.chronicle import told_in
from .outputs import reaching_outputs


@dataclass(frozen=True)
class SavedStep:
    """What `Campaign.observe` reports.

    For a step that the chronicle does not tell of, other seats than the Narrator's get only its `id`.
    """

    id: int
    """Its number, which rises with each step."""
    command: str
    """The name of what was done, such as "award"."""
    seat: str
    """Who did it: "narrator" or "player"."""
    subjects: tuple[str, ...]
    """The names of the characters whom it concerns."""
    label: str
    """What it did, in words."""


class _Hearing:
    """What one seat is told of each step."""

    def __init__(self, keeper: Keeper, seat: Seat) -> None:
        self._keeper, self._seat, self._told = keeper, seat, count(1)
        self._seen = None if seat.is_narrator else self._view()

    def _view(self) -> object:
        with suppress(Refused):  # a hero who is not at the table sees nothing
            state = self._keeper.state(self._seat)
            return self._keeper.view(self._seat), state.visible_sheets(), visible_values(state)
        return None

    def of(self, row: StepRow) -> SavedStep | None:
        state = self._keeper.state(self._seat)
        role = row.seat.partition(" ")[0]
        keys = json.loads(row.subjects)
        if self._seat.is_narrator:
            members = filter(None, (state.latest(Member, key) for key in keys))
            return SavedStep(
                row.id, row.command, role, tuple(each.character.name for each in members), row.label
            )
        # Labels, ids and commands would tell of secret steps, so other seats get the chronicle's words.
        seen, self._seen = self._seen, self._view()
        if told := told_in(state, row.id):
            heroes = tuple(state.name(key) for key in keys if key in state.heroes)
            return SavedStep(next(self._told), row.command, role, heroes, told)
        return SavedStep(next(self._told), "", "", (), "") if seen != self._seen else None


def observe(keeper: Keeper, seat: Seat, callback: Callable[..., object]) -> Callable[[], None]:
    if not callable(callback):
        raise Refused("Give observe a function to call after each step.")
    try:
        inspect.signature(callback).bind(None)
    except TypeError:
        return observe(keeper, seat, lambda _: callback())
    except ValueError:  # a built-in, with no signature to read
        pass
    hearing = _Hearing(keeper, seat)
    heard, telling, stopped = keeper.store.last_id(), False, False

    def catch_up() -> None:
        nonlocal heard, telling
        if telling:  # the callback has made a step of its own, which the loop below comes to in its turn
            return
        telling = True
        try:
            while not stopped and (row := keeper.store.step_after(heard)):
                heard, step = row.id, hearing.of(row)
                try:
                    if step:
                        with reaching_outputs():
                            callback(step)
                except Exception:
                    log.exception("A callback given to observe failed")
        finally:
            telling = False

    stop_listening = keeper.listen(catch_up)

    def stop() -> None:
        nonlocal stopped
        stopped = True
        stop_listening()

    return stop
