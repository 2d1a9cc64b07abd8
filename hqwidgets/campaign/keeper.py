"""The one door to a campaign: it checks the seat, rolls, applies and saves, and hands out views."""

from __future__ import annotations

import random
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..rules.contest import Json
from . import archive, commands, drafts, queries  # noqa: F401 (importing registers them)
from .registry import query
from .seats import NARRATOR, SCREEN, Seat
from .state import Dice, Parsed, State, Step
from .store import Store
from .views import Look, view
from .watch import Watcher


def dice_from(seed: int | None) -> Dice:
    return (random.SystemRandom() if seed is None else random.Random(seed)).choice


class Keeper:
    def __init__(self, path: Path | None, dice: Dice) -> None:
        self.store = Store(path)
        self.watcher = Watcher(self.store)
        self._dice = dice
        self._parsed: Parsed = {}

    def close(self) -> None:
        self.watcher.stop()
        self.store.close()

    @contextmanager
    def reading(self, seat: Seat = NARRATOR) -> Iterator[State]:
        with self.store.transaction():
            yield State(self.store, self._parsed, seat)

    def view(self, seat: Seat = NARRATOR, look: Look | None = None) -> Json:
        with self.reading(seat) as state:
            return view(state, look or Look())

    def ask(self, name: str, arguments: Mapping[str, Any], seat: Seat = NARRATOR) -> Any:
        with self.reading(seat) as state:
            return query.call(name, seat, state, arguments)

    def do(
        self,
        name: str,
        arguments: Mapping[str, Any],
        seat: Seat = NARRATOR,
        id: str | None = None,
        dice: Dice | None = None,
    ) -> Any:
        """Carry out a command and save it before returning. One whose `id` is already saved does nothing."""
        label = name.replace("_", " ").capitalize() + (f": {arguments['who']}" if "who" in arguments else "")
        with self.step(label, seat, id, dice) as step:
            return None if id and self.store.has_done(id) else step.run(name, arguments)

    @contextmanager
    def step(
        self, label: str, seat: Seat = NARRATOR, id: str | None = None, dice: Dice | None = None
    ) -> Iterator[Step]:
        """One step, of however many commands: it is saved whole or not at all, and undone whole."""
        with self.store.transaction(write=True):
            step = Step(self.store, self._parsed, seat, dice or self._dice)
            yield step
            step.save(id, label)
        self.watcher.notify()

    def restore(self, exported: bytes) -> None:
        with self.store.transaction(write=True):
            step = Step(self.store, self._parsed, NARRATOR, self._dice)
            archive.restore(step, exported)
            step.save(None, label="")
            archive.check_shows(State(self.store, {}, NARRATOR))
        self.watcher.notify()

    def _seats(self) -> tuple[dict[Seat, str], dict[str, str]]:
        """The label of each seat, and the keys made so far."""
        with self.reading() as state:
            heroes = {Seat("player", key): x.character.name for key, x in state.cast.items() if not x.hidden}
            return {NARRATOR: "Narrator", SCREEN: "Screen"} | heroes, self.store.keys()

    def invitations(self) -> list[tuple[Seat, str, str]]:
        """Each seat with its label and its key, which is made the first time that it is asked for."""
        seats, keys = self._seats()
        if missing := [seat for seat in seats if str(seat) not in keys]:
            self._make_keys(missing, replace=False)
            return self.invitations()
        return [(seat, label, keys[str(seat)]) for seat, label in seats.items()]

    def replace_key(self, seat: Seat) -> None:
        self._make_keys([seat], replace=True)

    def _make_keys(self, seats: list[Seat], *, replace: bool) -> None:
        with self.store.transaction(write=True):
            for seat in seats:
                self.store.set_key(str(seat), secrets.token_urlsafe(16), replace=replace)

    def seat_of(self, key: str) -> Seat | None:
        """The seat that a key opens. Every key is compared, and in constant time."""
        seats, keys = self._seats()
        given = key.encode(errors="replace")
        matches = [
            s for s in seats if str(s) in keys and secrets.compare_digest(keys[str(s)].encode(), given)
        ]
        return matches[0] if matches else None
