"""The campaign's tables.

Every step saves a new version of each thing that it changes, and `things` points at the present ones.
So undoing moves pointers, opening a campaign replays nothing, and a version never changes once it is saved.
Where a thing has been changed since, undoing takes out of it just what that step put in.
"""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ...rules.contest import state as contest
from ...rules.text import sanitised
from ...threeway import joined
from . import format1, format2, format3
from .backups import keep_copy, retired_keys
from .database import FORMAT, Database, damaged

#: Lines with no mark are dice and bookkeeping.
Mark = Literal[contest.Mark, "scene", "telling", "story", "note", "correction", "handout", "picture", "aloud"]


class Line(NamedTuple):
    """A line of the chronicle. A note's or handout's line has no text: `about` is that record's key."""

    text: str = ""
    aside: str = ""
    mark: Mark = ""
    about: int = 0  # for a contest's heading, its bout


class Change(NamedTuple):
    """A thing's new body, or None to remove it."""

    body: dict[str, Any] | None
    written: bool = False  # Undo passes over it
    former: bool = False  # the last body of a thing that is already gone


class Present(NamedTuple):
    """The campaign at one moment. A step makes a new one, and leaves this as it is."""

    revisions: Mapping[str, Mapping[int, int]]  # of each thing, by its kind and key
    derived: dict[object, Any]  # whatever has been worked out from them, for every seat to share


class StepRow(NamedTuple):
    """A step as it is saved. Format 1 has none of the last three."""

    id: int
    message: str | None  # the id of the page's message, so that one sent twice acts once
    at: str
    label: str
    state: str
    command: str = ""
    seat: str = ""
    subjects: str = "[]"


def _content(body: dict[str, Any] | None) -> object:
    return {field: value for field, value in (body or {}).items() if value != ""}


class Store(Database):
    def __init__(self, path: Path | None) -> None:
        self.parsed: dict[tuple[str, int], tuple[int, Any]] = {}  # the revision last read, and its value
        self.leftovers: dict[tuple[str, int, int], Any] = {}  # of the versions that have been read
        self.lasting: dict[object, tuple[list[Any], object, Any]] = {}  # see `lasting` in the model
        self.untitled = re.sub("[-_]", " ", path.stem).title() if path else "New campaign"
        self._by_name: set[tuple[str, int]] = set()  # old bodies, whose reading depends on other things
        self._format3: format3.Campaign | None = None
        self._present: Present | None = None
        super().__init__(path)

    def _forget(self) -> None:
        self._present = None
        self._forget_names()

    def _forget_names(self) -> None:
        self._format3 = None
        while self._by_name:
            self.lasting.clear()
            self.parsed.pop(self._by_name.pop(), None)

    def _rows(self, sql: str, *values: object) -> list[Any]:
        with self.transaction():
            return self._db.execute(sql, values).fetchall()

    def _value(self, sql: str, *values: object) -> Any:
        with self.transaction():
            return self.one(sql, *values)

    def present(self) -> Present:
        with self.transaction():
            if self._present is None:
                present: dict[str, dict[int, int]] = {}
                for kind, key, revision in self._rows("SELECT kind, key, revision FROM things"):
                    present.setdefault(kind, {})[key] = revision
                self._present = Present(present, {})
            return self._present

    def body(self, kind: str, key: int, revision: int) -> dict[str, Any] | None:
        """A version of a thing, in today's format."""
        return self._body(kind, key, revision, FORMAT)

    def _body(self, kind: str, key: int, revision: int, wanted: int) -> dict[str, Any] | None:
        sql = "SELECT body, step FROM versions WHERE kind = ? AND key = ? AND revision = ?"
        body, step = next(iter(self._rows(sql, kind, key, revision)), (None, 0))
        if body is None:
            return None
        try:
            plain: dict[str, Any] = json.loads(body)
            if (format := plain.pop("format", 1)) == 1:
                if "frame" in plain:
                    self._by_name.add((kind, key))
                format1.upgrade(kind, plain, lambda name: format1.key_at(self._rows, step, name))
            if format <= 2:
                format2.upgrade(kind, plain)
            if format <= 3 < wanted and kind in format3.CHANGED:
                self._by_name |= {(kind, key)} if kind == "scenes" else set()
                self._format3 = self._format3 or format3.Campaign(self._present_body, self._last_of_format3)
                format3.upgrade(kind, key, plain, self._format3)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise damaged(self.name) from error
        return plain

    def _present_body(self, kind: str, key: int) -> dict[str, Any] | None:
        return self._body(kind, key, self.present().revisions.get(kind, {}).get(key, 0), 3)

    def _last_of_format3(self, kind: str) -> dict[int, dict[str, Any]]:
        """Things as the steps of earlier formats that still stand have left them."""
        sql = """
            SELECT key, max(revision) FROM versions JOIN steps ON steps.id = step
            WHERE kind = ? AND state IN ('done', 'kept') AND coalesce(json_extract(body, '$.format'), 1) <= 3
            GROUP BY key"""
        return {key: body for key, at in self._rows(sql, kind) if (body := self._body(kind, key, at, 3))}

    def words_of_format3(self) -> Iterator[tuple[int, str, int, str, str]]:
        """What earlier formats wrote in a scene's fields: scene, field, step, time and text."""
        for kind in ("scenes", *format3.WORDS):
            sql = """
                SELECT key, revision, step, at FROM versions JOIN steps ON steps.id = step
                WHERE kind = ? AND body IS NOT NULL AND coalesce(json_extract(body, '$.format'), 1) <= 3"""
            for key, revision, step, at in self._rows(sql, kind):
                words = format3.words_in(kind, self._body(kind, key, revision, 3) or {})
                yield from ((key, field, step, at, text) for field, text in words.items())

    def last_key(self, kind: str) -> int:
        """The highest key ever used, so that nothing inherits what referred to a thing that was removed."""
        return int(self._value("SELECT max(key) FROM versions WHERE kind = ?", kind) or 0)

    def last_revision(self, kind: str, key: int) -> int:
        """The latest that has a body."""
        sql = "SELECT max(revision) FROM versions WHERE kind = ? AND key = ? AND body IS NOT NULL"
        return int(self._value(sql, kind, key) or 0)

    def versions_of(self, kind: str) -> list[tuple[int, int, int, str]]:
        """The key, revision, step and time of each body that things of a kind have had, oldest first."""
        sql = """
            SELECT key, revision, step, at FROM versions JOIN steps ON steps.id = step
            WHERE kind = ? AND body IS NOT NULL ORDER BY key, revision"""
        return self._rows(sql, kind)

    def saved_by(self, kind: str, command: str) -> list[tuple[int, int, int, str]]:
        """As `versions_of`, for those that one command saved. Format 1 did not note any."""
        sql = """
            SELECT key, revision, step, at FROM versions JOIN steps ON steps.id = step
            WHERE kind = ? AND name = ? AND body IS NOT NULL ORDER BY key, revision"""
        return self._rows(sql, kind, command) if self.format > 1 else []

    def lineage(self, kind: str, key: int, revision: int) -> list[int]:
        """The revisions that led to this one, and it, oldest first."""
        sql = "SELECT revision, replaces FROM versions WHERE kind = ? AND key = ?"
        replaced, found = dict(self._rows(sql, kind, key)), [revision]
        while 0 < (before := replaced.get(found[-1]) or 0) < found[-1]:
            found.append(before)
        return found[::-1]

    def last_id(self) -> int:
        return int(self._value("SELECT max(id) FROM steps") or 0)

    def has_done(self, message: str) -> bool:
        return bool(self._value("SELECT 1 FROM steps WHERE command = ?", message))

    def _step(self, which: str, *values: object) -> StepRow | None:
        rows = self._rows(f"SELECT * FROM steps WHERE {which} LIMIT 1", *values)
        return StepRow(*rows[0]) if rows else None

    def seat_of_step(self, id: int) -> str:
        return step.seat if (step := self._step("id = ?", id)) else ""

    def step_after(self, id: int) -> StepRow | None:
        return self._step("id > ? ORDER BY id", id)

    def step_of(self, kind: str, key: int, revision: int) -> int:
        sql = "SELECT step FROM versions WHERE kind = ? AND key = ? AND revision = ?"
        return int(self._value(sql, kind, key, revision) or 0)

    def first_undo_after(self, id: int) -> int:
        """No later than the one that took this step back. Format 1 noted none, so then the step itself."""
        found = self.format > 1 and self._step("id > ? AND name = 'undo' ORDER BY id", id)
        return found.id if found else id

    def next_change(self, kind: str, key: int, id: int) -> int | None:
        """The first step after this one that saved a thing, whether or not it still stands."""
        sql = "SELECT min(step) FROM versions WHERE kind = ? AND key = ? AND step > ?"
        found: int | None = self._value(sql, kind, key, id)
        return found

    def undoable(self) -> StepRow | None:
        """A step with no label, such as a restore, is as far back as Undo goes."""
        step = self._step("state = 'done' ORDER BY id DESC")
        return step if step and step.label else None

    def redoable(self) -> StepRow | None:
        return self._step("state = 'undone' ORDER BY id")

    def changed_by(self, step: int) -> list[tuple[str, int]]:
        return self._rows("SELECT kind, key FROM versions WHERE step = ?", step)

    def lines(self, since: int = 0) -> Iterator[tuple[int, Line]]:
        """The chronicle from a step on, newest first, with each line's step. It is read as it is needed."""
        sql = """
            SELECT lines.id, step, text, aside, mark FROM lines CROSS JOIN steps ON steps.id = step
            WHERE lines.id < ? AND state IN ('done', 'kept') ORDER BY lines.id DESC LIMIT ?"""
        before, count = 2**62, 64
        while rows := self._rows(sql, before, count):
            for _, step, text, aside, saved in rows:
                if step < since:
                    return
                mark, _, about = saved.partition(" ")
                yield step, Line(sanitised(text), sanitised(aside), mark, int(about or 0))
            before, count = rows[-1][0], count * 2

    def size_of(self, kind: str, keys: list[int]) -> int:
        """How many characters these things take, if each has only ever had one body."""
        sql = """
            SELECT max(length(body)) FROM versions
            WHERE kind = ? AND key IN (SELECT value FROM json_each(?)) GROUP BY key"""
        return sum(size or 0 for (size,) in self._rows(sql, kind, json.dumps(keys)))

    def seat_keys(self) -> dict[str, str]:
        retired = retired_keys(self.path) if self.path else ()
        return {seat: key for seat, key in self._rows("SELECT seat, key FROM keys") if key not in retired}

    # All that follows writes, and is called within a transaction that may.

    def _raise_format(self) -> None:
        if self.format < FORMAT:
            if self.path:
                keep_copy(self, f"format-{self.format}")
            if self.format == 1:
                format1.upgrade_tables(self._db)
            self._db.execute(f"PRAGMA user_version = {FORMAT}")
            self.format, self._present = FORMAT, None

    def save(
        self,
        step: StepRow,
        changes: Iterable[tuple[tuple[str, int], Change]],
        lines: Iterable[Line],
    ) -> Present:
        """Save a step, which is given its id and time here."""
        self._raise_format()
        if step.state == "done":
            self._db.execute("UPDATE steps SET state = 'dropped' WHERE state = 'undone'")
        row = step._replace(at=datetime.now(UTC).isoformat(timespec="seconds"))
        id = self._db.execute("INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row[1:]).lastrowid
        present, pointers = self.present().revisions, dict[tuple[str, int], int]()
        for (kind, key), (body, written, former) in changes:
            latest = self.one("SELECT max(revision) FROM versions WHERE kind = ? AND key = ?", kind, key) or 0
            text = None if body is None else json.dumps({"format": FORMAT} | body, separators=(",", ":"))
            # A version that replaces itself leaves Undo nowhere to move its pointer.
            replaces = latest + 1 if written else pointers.get((kind, key), present.get(kind, {}).get(key, 0))
            version = kind, key, latest + 1, id, replaces, text
            self._db.execute("INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?)", version)
            pointers[kind, key] = 0 if body is None or former else latest + 1
        sql = "INSERT INTO lines (step, text, aside, mark) VALUES (?, ?, ?, ?)"
        self._db.executemany(
            sql, ((id, x.text, x.aside, f"{x.mark} {x.about}" if x.about else x.mark) for x in lines)
        )
        return self._point(pointers)

    def supersede(self, kind: str, key: int) -> None:
        """Take out of Undo's reach each step that changed only this thing, which has now been rewritten."""
        sql = """
            UPDATE steps SET state = CASE state WHEN 'done' THEN 'kept' ELSE 'dropped' END
            WHERE id IN (SELECT step FROM versions WHERE kind = ? AND key = ? AND replaces != revision)
                AND state IN ('done', 'undone')
                AND (SELECT count(*) FROM versions WHERE step = steps.id AND replaces != revision) = 1"""
        self._db.execute(sql, (kind, key))

    def keep_prepared(self, kind: str, words: str, key: int) -> None:
        """Take out of Undo's reach a preparing that made a thing, or gave it words that are now rewritten."""
        sql = """
            UPDATE steps SET state = CASE state WHEN 'done' THEN 'kept' ELSE 'dropped' END
            WHERE name = 'prepare' AND state IN ('done', 'undone') AND id IN (
                SELECT step FROM versions
                WHERE kind IN (?2, ?3) AND key = ?1 AND (kind = ?2 OR replaces = 0))"""
        self._db.execute(sql, (key, words, kind))

    def _point(self, revisions: Mapping[tuple[str, int], int]) -> Present:
        before = self.present().revisions
        changed = {kind: dict(before.get(kind, {})) for kind in {kind for kind, _ in revisions}}
        for (kind, key), revision in revisions.items():
            if revision:
                self._db.execute("INSERT OR REPLACE INTO things VALUES (?, ?, ?)", (kind, key, revision))
                changed[kind][key] = revision
            else:
                self._db.execute("DELETE FROM things WHERE kind = ? AND key = ?", (kind, key))
                changed[kind].pop(key, None)
        self._present = Present({**before, **changed}, {})
        return self._present

    def set_done(self, step: int, *, done: bool, spared: Collection[str]) -> dict[tuple[str, int], Any]:
        """Undo the last step, or redo the next. Gives new bodies to save for things that have changed since.

        One of a `spared` kind that has changed since stays as it is, and so does one that would be removed.
        """
        self._raise_format()
        sql = """
            SELECT kind, key, replaces, revision * (body IS NOT NULL) FROM versions
            WHERE step = ? AND replaces IS NOT revision"""
        present, pointers, bodies = self.present().revisions, {}, {}
        for kind, key, before, after in self._rows(sql, step):
            revisions = left, now, wanted = before, present.get(kind, {}).get(key, 0), after
            if not done:
                revisions = left, now, wanted = after, now, before
            versions = [self.body(kind, key, each) for each in revisions] if now != left else []
            if now == left or _content(versions[0]) == _content(versions[1]):
                pointers[kind, key] = wanted
            elif kind not in spared and None not in versions and (body := joined(*versions)) != versions[1]:
                bodies[kind, key] = body
        self._point(pointers)
        self._db.execute("UPDATE steps SET state = ? WHERE id = ?", ("done" if done else "undone", step))
        self._forget_names()
        return bodies

    def drop_history(self) -> None:
        """Put every step so far out of the chronicle, and out of Undo's reach."""
        self._raise_format()
        self._db.execute("UPDATE steps SET state = 'dropped' WHERE state != 'kept'")
        self._db.execute("DELETE FROM lines")

    def set_key(self, seat: str, key: str | None) -> None:
        self._raise_format()
        self._db.execute("DELETE FROM keys WHERE seat = ?", (seat,))
        if key:
            self._db.execute("INSERT INTO keys VALUES (?, ?)", (seat, key))

    def copy_of(self, other: Store) -> None:
        """Become a copy of another store, without the keys to its seats."""
        other.copy_into(self._db)
        self._db.execute("DELETE FROM keys")
        self._data_version = 0
