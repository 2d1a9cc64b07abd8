"""The step that is changing the campaign."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from ...rules.character import MAX_HERO_POINTS, Character
from ..storage.store import Change, Line, Mark, StepRow, Store
from .records import (
    OWN_WORDS,
    RECORDS,
    WORDS,
    WRITINGS,
    Handout,
    Member,
    Picture,
    Record,
    Scene,
    dump,
    members_in,
    with_words,
    words_of,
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
        self.pictures: Iterable[tuple[int, Picture]] = ()  # a restore's, which are too many to hold at once
        self._former: dict[tuple[type, int], Record] = {}

    def _is_changing(self, kinds: Collection[type]) -> bool:
        return any(kind in kinds for kind, _ in self._changes)

    def _stored(self, kind: type[R], key: int | None) -> R | None:
        changed = key is not None and (kind, key) in self._changes
        value: R | None = self._changes[kind, key or 0] if changed else super()._stored(kind, key)
        return value

    def keys(self, kind: type) -> list[int]:
        return sorted({*super().keys(kind), *(key for each, key in self._changes if each is kind)})

    def new_key(self, kind: type[Record]) -> int:
        return 1 + max([self.store.last_key(RECORDS[kind]), *(key for k, key in self._changes if k is kind)])

    def put(self, key: int, record: Record) -> None:
        """Save a change that Undo takes back, but for any words in a scene or a handout."""
        self._save(key, record, written=False)

    def write(self, key: int, record: Record) -> None:
        """Save what someone has written or prepared. Undo passes over it."""
        self._save(key, record, written=not self.undone_whole)

    def _save(self, key: int, record: Record, *, written: bool) -> None:
        kind = type(record)
        self.subjects += members_in(key, record)
        if isinstance(record, Scene | Handout) and (stored := self._stored(kind, key)):
            assert isinstance(stored, Scene | Handout)
            before = words_of(self._worded(stored, key))
            for field, text in words_of(record).items():
                if text != before.get(field):
                    self.write(key, WORDS[kind][field](text))
            if (record := with_words(record, words_of(stored))) == stored:  # type: ignore[type-var]
                return
        if written and (kind, key) not in self._changes:
            self._written.add((kind, key))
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

    def save(self, command: str, message: str | None) -> bool:
        """Whether there was anything to save."""
        if not (self._changes or self.changes_history):
            return False
        is_play = bool(self._changes.keys() - self._written)
        told = next((line.text or line.aside for line in self.lines), "")
        label = (self.label or told or command.replace("_", " ").capitalize()) if self.undoable else ""
        subjects = json.dumps(list(dict.fromkeys(self.subjects)))
        row = StepRow(0, message, "", label, "done" if is_play else "kept", command, str(self.seat), subjects)
        changes = {
            (RECORDS[kind], key): Change(each and dump(each), written=(kind, key) in self._written)
            for (kind, key), each in self._changes.items()
        }
        changes |= {
            (RECORDS[kind], key): Change(dump(x), former=True) for (kind, key), x in self._former.items()
        }
        pictures = (((RECORDS[Picture], key), Change(dump(each))) for key, each in self.pictures)
        self._present = self.store.save(row, chain(changes.items(), pictures), self.lines).revisions
        for kind, key in self._written:
            if kind in OWN_WORDS:
                self.store.supersede(RECORDS[kind], key)
            for owner in (each for each, words in WORDS.items() if kind in words.values()):
                self.store.keep_prepared(RECORDS[owner], RECORDS[kind], key)
        return True

    def remember(self) -> None:
        """Once the step is safely in the file, spare the next from reading its records back."""
        for (kind, key), record in (each for each in self._changes.items() if each[0][0] is not Picture):
            self.store.parsed[RECORDS[kind], key] = self.revision(kind, key), record


command = Registry[Step]()
