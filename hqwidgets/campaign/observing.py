"""Telling a program of each step."""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable
from dataclasses import dataclass

from ..rules.errors import Refused
from .keeper import Keeper
from .state import State
from .storage.store import StepRow
from .storage.watch import log


@dataclass(frozen=True)
class SavedStep:
    """What `Campaign.observe` reports: a `command` from the "narrator" or a "player" `seat`.

    `subjects` names the characters whom it concerns, and `label` says what it did.
    """

    id: int
    command: str
    seat: str
    subjects: tuple[str, ...]
    label: str

    @classmethod
    def _of(cls, row: StepRow, state: State) -> SavedStep:
        subjects = tuple(state.last_name(key) for key in json.loads(row.subjects))
        return cls(row.id, row.command, row.seat.partition(" ")[0], subjects, row.label)


def observe(keeper: Keeper, callback: Callable[..., object]) -> Callable[[], None]:
    if not callable(callback):
        raise Refused("Give observe a function to call after each step.")
    try:
        inspect.signature(callback).bind(None)
    except TypeError:
        return observe(keeper, lambda _: callback())
    except ValueError:  # a built-in, with no signature to read
        pass
    heard, telling, stopped = keeper.store.last_id(), False, False

    def catch_up() -> None:
        nonlocal heard, telling
        if telling:  # the callback has made a step of its own, which the loop below comes to in its turn
            return
        telling = True
        try:
            while not stopped and (row := keeper.store.step_after(heard)):
                heard, step = row.id, SavedStep._of(row, keeper.state())
                try:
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
