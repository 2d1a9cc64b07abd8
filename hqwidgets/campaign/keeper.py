"""What every handle and page goes through: it checks the seat, rolls, applies and saves."""

from __future__ import annotations

import os
import random
import secrets
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any
from weakref import WeakSet, WeakValueDictionary, finalize

from ..rules import registering
from ..rules.editions.in_force import RuleTrouble
from ..rules.errors import Refused
from . import commands, preparing, questions  # noqa: F401 (importing registers them)
from .commands.following import follow
from .model.seats import NARRATOR, SCREEN, Seat
from .model.state import State, query
from .model.step import Dice, Step, command
from .storage.backups import check_not_emptied, folder_of, rescue, retire
from .storage.database import Adrift
from .storage.store import Store
from .storage.watch import Watcher, log
from .transfer import archive  # noqa: F401
from .views import Look, View, view

NO_SEAT = "This link has no seat at the table. Ask the Narrator for yours."


def dice_from(seed: int | None) -> Dice:
    return (random.SystemRandom() if seed is None else random.Random(seed)).choice


class _WayOut:
    """However a campaign is let go, any steps that are in no file are saved first."""

    def __init__(self, store: Store) -> None:
        self._store, self._process = store, os.getpid()
        self._copies: dict[int, Path] = {}  # by the last step that each holds

    def rescue(self) -> str:
        """Where what is open has been saved, in words, or "" while the file holds it all."""
        store = self._store
        if store.is_in_place() or store.closed or not isinstance(store.trouble, Adrift):
            return ""
        last = store.last_id()
        try:
            copy = self._copies[last] = self._copies.get(last) or rescue(store)
        except Refused:
            return "Put it back, or save what is open with Settings → Whole campaign, or export()."
        listed = (
            ", which “hqwidgets restore” lists" if store.path and copy.parent == folder_of(store.path) else ""
        )
        return f"What was open is saved as {copy}{listed}."

    def close(self) -> None:
        if os.getpid() != self._process:
            return
        if self._store.has_spare and (where := self.rescue()):
            log.warning("%s %s", self._store.trouble, where)
        self._store.close()


@dataclass
class _OpenFile:
    """Shared by every keeper of one path in a process, so that running a cell again costs nothing more."""

    store: Store
    watcher: Watcher
    way_out: _WayOut
    keepers: int = 0


# By process too, since a forked worker must not use its parent's connection.
_open_files: WeakValueDictionary[tuple[int, Path], _OpenFile] = WeakValueDictionary()
_opening = threading.Lock()
_keepers: WeakSet[Keeper] = WeakSet()


def _work_out_again() -> None:
    for keeper in list(_keepers):
        with suppress(Refused):
            keeper.state().derived.clear()
            keeper.watcher.notify()


registering.watchers.append(_work_out_again)


def _open(path: Path | None) -> _OpenFile:
    with _opening:
        file = _open_files.get((os.getpid(), path)) if path else None
        if not (file and file.store.is_in_place()):
            if path:
                check_not_emptied(path)
            file = _OpenFile(store := Store(path), Watcher(store), _WayOut(store))
            if path:
                finalize(file, file.way_out.close)  # which also runs as a program or a kernel ends
                _open_files[os.getpid(), path] = file
        file.keepers += 1
        return file


class Keeper:
    def __init__(self, path: Path | None, dice: Dice) -> None:
        self._file, self._dice, self._closed = _open(path), dice, False
        self.is_copy = False  # whether it was made only to try things on
        self.store, self.watcher = self._file.store, self._file.watcher
        self._listeners: list[Callable[[], None]] = []
        self._visitor: str | None = None
        _keepers.add(self)

    def close(self) -> None:
        for listener in self._listeners:
            self.watcher.remove(listener)
        with _opening:
            self._file.keepers -= not self._closed
            self._closed = True
            if not self._file.keepers:
                self._file.way_out.close()

    def rescue(self) -> str:
        return self._file.way_out.rescue()

    def admit(self, key: str) -> Seat | None:
        """The seat of a visitor's key. From now on, this keeper serves only while that key is good."""
        seat, self._visitor = self.seat_of(key), key
        return seat

    def _check_open(self) -> None:
        if self._closed:
            raise Refused(f"{self.store.name} has been closed.")
        if self._visitor is not None and self._visitor not in self.store.seat_keys().values():
            raise Refused(NO_SEAT)

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call a listener after every change, until this keeper closes or what this returns is called."""

        def stop() -> None:
            self.watcher.remove(listener)
            self._listeners = [each for each in self._listeners if each != listener]

        self._listeners.append(listener)
        self.watcher.add(listener)
        return stop

    def state(self, seat: Seat = NARRATOR) -> State:
        self._check_open()
        return State(self.store, seat)

    def view(self, seat: Seat = NARRATOR, look: Look | None = None) -> View:
        with self.store.transaction():  # so that the chronicle is of the same moment as the rest
            return view(self.state(seat), look or Look())

    @contextmanager
    def step(
        self, name: str, seat: Seat = NARRATOR, *, message: str | None = None, dice: Dice | None = None
    ) -> Iterator[Step]:
        """One step, named for its main command. It is saved whole or not at all, and undone whole."""
        self._check_open()
        try:
            with self.store.transaction(write=True):
                before, step = State(self.store, seat), Step(self.store, seat, dice or self._dice)
                yield step
                follow(before, step)
                saved = step.save(name, message)
        except Adrift as trouble:
            raise Refused(f"{trouble} Nothing was changed. {self.rescue()}") from None
        except RuleTrouble as trouble:
            told, cause = (str(trouble), trouble) if seat.is_narrator else (trouble.openly, None)
            raise Refused(f"{told} Nothing was changed.") from cause
        if saved:
            step.remember()
            self.watcher.notify()

    def do(
        self,
        name: str,
        arguments: Mapping[str, Any],
        seat: Seat = NARRATOR,
        id: str | None = None,
        dice: Dice | None = None,
    ) -> Any:
        """Carry out a command that a page has named. One whose `id` is already saved does nothing."""
        with self.step(name, seat, message=id, dice=dice) as step:
            return None if id and self.store.has_done(id) else command[name](step, **arguments)

    def ask(self, name: str, arguments: Mapping[str, Any], seat: Seat = NARRATOR) -> Any:
        return query[name](self.state(seat), **arguments)

    def _seats(self) -> dict[Seat, str]:
        heroes = {Seat("player", key): x.character.name for key, x in self.state().cast.items() if x.is_hero}
        return {NARRATOR: "Narrator", SCREEN: "Screen"} | heroes

    def invitations(self) -> list[tuple[Seat, str, str]]:
        """Each seat with its label and its key, which is made the first time that it is asked for."""
        seats = self._seats()
        if {str(seat) for seat in seats} - self.store.seat_keys().keys():
            with self.store.transaction(write=True):
                for seat in {str(seat) for seat in seats} - self.store.seat_keys().keys():
                    self.store.set_key(seat, new_key())
        keys = self.store.seat_keys()
        return [(seat, label, keys[str(seat)]) for seat, label in seats.items()]

    def replace_key(self, seat: Seat) -> None:
        with self.store.transaction(write=True):
            old = self.store.seat_keys().get(str(seat))
            self.store.set_key(str(seat), new_key())
        if old and self.store.path:
            retire(self.store.path, old)

    def home_of(self, seat: Seat) -> str:
        """What a device files a seat's drafts and unsent taps under. It outlasts a change of link."""
        if not self.store.path:
            return ""
        # A hero's key would tell how many are hidden, so it is mixed with a time that no player knows.
        first = self.store.step_after(0) if seat.member else None
        return sha256(os.fsencode(f"{self.store.path} {seat} {first and first.at}")).hexdigest()[:12]

    def seat_of(self, key: str) -> Seat | None:
        """The seat that a key opens. Every key is compared, and in constant time."""
        keys, given = self.store.seat_keys(), key.encode(errors="replace")
        opened = [
            s
            for s in self._seats()
            if str(s) in keys and secrets.compare_digest(keys[str(s)].encode(), given)
        ]
        return opened[0] if opened else None


def new_key() -> str:
    return secrets.token_urlsafe(16)
