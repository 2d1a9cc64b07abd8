"""The campaign as it stands within one transaction, and the step that is changing it."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from ..rules.character import MAX_HERO_POINTS, Character
from ..rules.errors import Refused, suggestion
from ..rules.settings import Settings
from .records import RECORDS, Member, Record, Table, dump, load
from .registry import command
from .seats import Seat
from .store import Store, Told

R = TypeVar("R", bound=Record)
Dice = Callable[[Sequence[int]], int]  # picks one of the faces
Parsed = dict[tuple[type, int], tuple[int, Any]]  # the revision last read of each thing, and its value


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__("That had just changed, so nothing was done. Look again.")


class State:
    def __init__(self, store: Store, parsed: Parsed, seat: Seat) -> None:
        self.store, self._parsed, self.seat = store, parsed, seat

    def at(self, kind: type[R], key: int, revision: int) -> R | None:
        """A thing as it was at a revision."""
        value: R | None
        known, value = self._parsed.get((kind, key), (0, None))
        if known != revision:
            body = self.store.body(RECORDS[kind], key, revision)
            if body is None:
                return None
            value = load(kind, json.loads(body))
            self._parsed[kind, key] = revision, value
        return value

    def revision(self, kind: type, key: int) -> int:
        return self.store.revision(RECORDS[kind], key)

    def find(self, kind: type[R], key: int | None) -> R | None:
        return None if key is None else self.at(kind, key, self.revision(kind, key))

    def get(self, kind: type[R], key: int, revision: int | None = None) -> R:
        """A thing that must be there, and still at `revision` if one is given."""
        value = self.find(kind, key)
        if value is None or (revision is not None and revision != self.revision(kind, key)):
            raise Stale
        return value

    def all(self, kind: type[R], last: int = -1) -> dict[int, R]:
        revisions = self.store.revisions(RECORDS[kind], last)
        return {key: value for key, revision in revisions.items() if (value := self.at(kind, key, revision))}

    @cached_property
    def table(self) -> Table:
        return self.find(Table, 1) or Table()

    @property
    def title(self) -> str:
        """The title given, or else one made from the file's name."""
        path = self.store.path
        return self.table.title or (re.sub("[-_]", " ", path.stem).title() if path else "New campaign")

    @property
    def settings(self) -> Settings:
        return self.table.settings

    @cached_property
    def cast(self) -> dict[int, Member]:
        return self.all(Member)

    @cached_property
    def _keys(self) -> dict[str, int]:
        return {member.character.name.casefold(): key for key, member in self.cast.items()}

    def has(self, name: str) -> bool:
        return name.casefold() in self._keys

    def key_of(self, name: str) -> int:
        if not self.has(name):
            # Only to the Narrator, since the nearest name may be a hidden one.
            names = (each.character.name for each in self.cast.values() if self.seat.is_narrator)
            raise Refused(f"There is nobody called {name} in this campaign.{suggestion(name, names)}")
        return self._keys[name.casefold()]

    def sheet(self, who: str | int) -> Character:
        """A character by name or key. Where the table shares a pool, that is every hero's points."""
        member = self.cast[who if isinstance(who, int) else self.key_of(who)]
        if self.settings.shared_pool and not member.hidden:
            return replace(member.character, hero_points=self.table.pool)
        return member.character

    @cached_property
    def heroes(self) -> dict[str, Character]:
        return {each.character.name: self.sheet(key) for key, each in self.cast.items() if not each.hidden}

    @property
    def own_name(self) -> str | None:
        """The hero of a player's seat."""
        if self.seat.role != "player":
            return None
        member = self.cast.get(self.seat.member)
        if member is None or member.hidden:
            raise Refused("This hero is no longer at the table.")
        return member.character.name

    def check_acts_for(self, name: str) -> None:
        # The same words whoever is named, so that a guess at a hidden name tells nothing.
        if not self.seat.is_narrator and name != self.own_name:
            raise Refused("You can act only for your own hero.")


class Step(State):
    """Gathers a command's changes, which are saved together or not at all."""

    def __init__(self, store: Store, parsed: Parsed, seat: Seat, dice: Dice) -> None:
        super().__init__(store, parsed, seat)
        self.dice = dice
        self.lines: list[Told] = []
        self.kept = False  # out of Undo's reach, as a player's own words are
        self._changes: dict[tuple[type, int], Any] = {}

    def find(self, kind: type[R], key: int | None) -> R | None:
        value: R | None = (
            self._changes[kind, key] if key and (kind, key) in self._changes else super().find(kind, key)
        )
        return value

    def run(self, name: str, arguments: Mapping[str, Any]) -> Any:
        return command.call(name, self.seat, self, arguments)

    def new_key(self, kind: type[Record]) -> int:
        return 1 + max([self.store.last_key(RECORDS[kind]), *(key for k, key in self._changes if k is kind)])

    def put(self, key: int, record: Record) -> None:
        self._changes[type(record), key] = record
        if isinstance(record, Member):
            self.cast[key] = record
        self._forget("table", "heroes", "_keys")

    def drop(self, kind: type[Record], key: int) -> None:
        self._changes[kind, key] = None
        if kind is Member:
            del self.cast[key]
        self._forget("heroes", "_keys")

    def _forget(self, *derived: str) -> None:
        for name in derived:
            vars(self).pop(name, None)

    def change_table(self, **changes: Any) -> None:
        table = replace(self.table, **changes)
        if table != self.table:
            self.put(1, table)

    def put_sheet(self, sheet: Character, key: int | None = None) -> None:
        key = key or self.key_of(sheet.name)
        member = self.cast[key]
        if self.settings.shared_pool and not member.hidden:
            self.change_table(pool=min(sheet.points, MAX_HERO_POINTS))
            sheet = replace(sheet, hero_points=member.character.hero_points)
        self.put(key, replace(member, character=sheet))

    def tell(self, text: str = "", aside: str = "", mark: str = "") -> None:
        """Add a line to the chronicle. The `aside` is for the Narrator alone."""
        if text or aside:
            self.lines.append(Told(text, aside, mark))

    def tell_of(self, name: str, text: str) -> None:
        """Add a line about a sheet, which is as secret as that sheet."""
        self.tell(*(("", text) if self.cast[self.key_of(name)].hidden else (text, "")))

    def save(self, id: str | None, label: str) -> None:
        """Save the step, labelled by its first line if it has any. One with no label cannot be undone."""
        if not self._changes:
            return
        bodies = {
            (RECORDS[kind], key): record and json.dumps(dump(record), separators=(",", ":"))
            for (kind, key), record in self._changes.items()
        }
        if label and self.lines:
            label = self.lines[0].text or self.lines[0].aside
        self.store.save(id, label, bodies, self.lines, kept=self.kept)
