"""The step that is changing the campaign."""

import json
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

from pydantic import ValidationError

from ...rules.sheet.character import MAX_HERO_POINTS, Character
from ..storage import format3, leftovers
from ..storage.store import Change, Line, Mark, StepRow, Store
from .records import (
    OWN_WORDS,
    RECORDS,
    WORDS,
    WRITINGS,
    Bout,
    Handout,
    Member,
    Picture,
    Record,
    Scene,
    dump,
    load,
    members_in,
)
from .registry import Registry
from .seats import Seat
from .state import _CAST, R, State, _with

Dice = Callable[[Sequence[int]], int]  # picks one of the faces


class Step(State):
    """Gathers a command's changes, which are saved together or not at all."""

    def __init__(self, store: Store, seat: Seat, dice: Dice) -> None:
        super().__init__(store, seat)
        self.dice = dice
        self.lines: list[Line] = []
        self.label = ""  # what Undo says that it will take back, where that is not the first line told
        self.changes_history = False  # as Undo does, which is a step although it saves no record
        self.undoable = True  # or else Undo stops here
        self.undone_whole = False  # with its words, which Undo otherwise passes over
        self.subjects: list[int] = []
        self._changes: dict[tuple[type, int], Any] = {}
        self._written: set[tuple[type, int]] = set()  # those of the changes that Undo passes over
        self._written_first: dict[tuple[type, int], Any] = {}  # what Undo returns to, if play follows writing
        self.pictures: Iterable[tuple[int, Picture]] = ()  # a restore's, which are too many to hold at once
        self._former: dict[tuple[type, int], Record] = {}
        self._leftovers: dict[tuple[type, int], Any] = {}  # to save with the things that they belong to

    def _is_changing(self, kinds: Collection[type]) -> bool:
        return any(kind in kinds for kind, _ in self._changes)

    def _stored(self, kind: type[R], key: int | None) -> R | None:
        changed = key is not None and (kind, key) in self._changes
        value: R | None = self._changes[kind, key or 0] if changed else super()._stored(kind, key)
        return value

    def keys(self, kind: type) -> list[int]:
        return sorted({*super().keys(kind), *(key for each, key in self._changes if each is kind)})

    def changed_since(self, before: State, kind: type) -> set[int]:
        return super().changed_since(before, kind) | {key for each, key in self._changes if each is kind}

    @property
    def is_play(self) -> bool:
        """Whether Undo would take back any of it."""
        return bool(self._changes.keys() - self._written)

    def count_as_writing(self) -> None:
        """Have Undo pass over all that it has changed so far."""
        self._written |= self._changes.keys()

    def set_done(self, step: int, *, done: bool) -> None:
        """Undo or redo a step. Whatever has been changed in the same records since stays as it is."""
        kinds, whole = {name: kind for kind, name in RECORDS.items()}, [RECORDS[each] for each in OWN_WORDS]
        joined = self.store.set_done(step, done=done, spared=[*whole, *format3.WORDS])
        (self._present, self.derived), self.changes_history = self.store.present(), True
        for (name, key), body in joined.items():
            with suppress(ValidationError):  # the two changes cannot both hold, so the later does
                self._change(kinds[name], key, self.loaded(kinds[name], key, body))
        self.count_as_writing()

    def loaded(self, kind: type[R], key: int, body: dict[str, Any]) -> R:
        """The record in a body that is to be saved. Any leftover in it is saved too."""
        self._leftovers[kind, key] = leftovers.taken_from(RECORDS[kind], body)
        return load(kind, body)

    def new_key(self, kind: type[Record]) -> int:
        return 1 + max([self.store.last_key(RECORDS[kind]), *(key for k, key in self._changes if k is kind)])

    def put(self, key: int, record: Record) -> None:
        """Save a change that Undo takes back, but for any words in a handout."""
        self._save(key, record, written=False)

    def write(self, key: int, record: Record) -> None:
        """Save what someone has written or prepared. Undo passes over it."""
        self._save(key, record, written=not self.undone_whole)

    def _save(self, key: int, record: Record, *, written: bool) -> None:
        kind = type(record)
        self.subjects += members_in(key, record)
        if isinstance(record, Handout) and (stored := self._stored(Handout, key)):
            before = self.get(Handout, key)
            for field, writing in WORDS.items():
                if getattr(record, field) != getattr(before, field):
                    self.write(key, writing(getattr(record, field)))
            if (record := replace(record, title=stored.title, text=stored.text)) == stored:
                return
        if written and (kind, key) not in self._changes:
            self._written.add((kind, key))
        elif not written and (kind, key) in self._written:
            self._written.remove((kind, key))
            self._written_first[kind, key] = self._changes[kind, key]
        self._change(kind, key, record)

    def keep_former(self, key: int, record: Record) -> None:
        """Save a thing that has been removed, for `latest` to find."""
        self._former[type(record), key] = record

    def drop(self, kind: type[Record], key: int, *, written: bool = False) -> None:
        """Remove a thing. Its key is never used again, even if nothing had it."""
        if gone := self.find(kind, key):
            self.subjects += members_in(key, gone)
        self._written |= {(kind, key)} if written else set()
        self._change(kind, key, None)

    def _change(self, kind: type, key: int, record: Record | None) -> None:
        self._changes[kind, key] = record
        # Reading the whole cast again after each change would make a large import crawl.
        cast, self.derived = self.derived.get(_CAST), {}
        if cast is not None:
            self.derived[_CAST] = (
                cast if kind is not Member else {k: x for k, x in (cast | {key: record}).items() if x}
            )

    def change_table(self, **changes: Any) -> None:
        if (table := replace(self.table, **changes)) != self.table:
            self.put(1, table)

    def put_member(self, key: int, member: Member) -> None:
        """Save a whole character: new abilities get keys, and what is written goes to its own records."""
        sheet, used = member.character, member.keys_used
        for field, kind in WRITINGS.items():
            if getattr(sheet, field) != (old.text if (old := self.find(kind, key)) else ""):
                self.put(key, kind(getattr(sheet, field)))
        if not all(each.key for each in sheet.abilities):
            keyed = (each if each.key else replace(each, key=(used := used + 1)) for each in sheet.abilities)
            sheet = replace(sheet, abilities=tuple(keyed))
        self.put(key, replace(member, character=_with(sheet, **dict.fromkeys(WRITINGS, "")), keys_used=used))

    def put_sheet(self, key: int, sheet: Character) -> None:
        """Save a change to what `sheet` gave."""
        member = self.cast[key]
        if self.settings.shared_pool and member.is_hero:
            self.change_table(pool=min(sheet.points, MAX_HERO_POINTS))
            sheet = _with(sheet, hero_points=member.character.hero_points)
        self.put_member(key, replace(member, character=sheet))

    def tell(self, text: str = "", aside: str = "", mark: Mark = "", about: int = 0) -> None:
        """Add a line to the chronicle. The `aside` is for the Narrator alone."""
        if text or aside or about:
            self.lines.append(Line(text, aside, mark, about))

    def tell_of(self, key: int, text: str, mark: Mark = "", about: int = 0) -> None:
        """Add a line about a sheet, which is as secret as that sheet."""
        if self.cast[key].sheet_is_public:
            self.tell(text, mark=mark, about=about)
        else:
            self.tell(aside=text, mark=mark)

    def _body(self, key: int, record: Record | None) -> dict[str, Any] | None:
        """A bout or a scene keeps its leftover through every change. Preparing again ends the use of one."""
        if record is None:
            return None
        kind = type(record)
        if kind in (Bout, Scene) and (kind, key) not in self._leftovers:
            self._leftovers[kind, key] = self.leftover(kind, key)
        return leftovers.put_back(RECORDS[kind], dump(record), self._leftovers.get((kind, key)))

    def save(self, command: str, message: str | None) -> bool:
        """Whether there was anything to save."""
        if not (self._changes or self.changes_history):
            return False
        told = next((line.text or line.aside for line in self.lines), "")
        label = (self.label or told or command.replace("_", " ").capitalize()) if self.undoable else ""
        subjects = json.dumps(list(dict.fromkeys(self.subjects)))
        row = StepRow(
            0, message, "", label, "done" if self.is_play else "kept", command, str(self.seat), subjects
        )
        changes = {
            (RECORDS[kind], key): Change(self._body(key, each), written=(kind, key) in self._written)
            for (kind, key), each in self._changes.items()
        }
        changes |= {
            (RECORDS[kind], key): Change(self._body(key, x), former=True)
            for (kind, key), x in self._former.items()
        }
        first = (
            ((RECORDS[k], key), Change(self._body(key, x), True))
            for (k, key), x in self._written_first.items()
        )
        pictures = (((RECORDS[Picture], key), Change(dump(each))) for key, each in self.pictures)
        self._present = self.store.save(row, chain(first, changes.items(), pictures), self.lines).revisions
        for kind, key in () if self.changes_history else (*self._written, *self._written_first):
            if kind in OWN_WORDS:
                self.store.supersede(RECORDS[kind], key)
            if kind is Scene or kind in WORDS.values():
                self.store.keep_prepared(RECORDS[Scene if kind is Scene else Handout], RECORDS[kind], key)
        return True

    def remember(self) -> None:
        """Once the step is safely in the file, spare the next from reading its records back."""
        for (kind, key), record in self._changes.items():
            if kind is not Picture and not self._leftovers.get((kind, key)):
                self.store.parsed[RECORDS[kind], key] = self.revision(kind, key), record


command = Registry[Step]()
