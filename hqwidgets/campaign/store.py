"""The SQLite file, and the only SQL.

Every step saves a new version of each thing that it changes, and `things` points at the present ones.
So undoing moves pointers, and opening a campaign replays nothing.
"""

from __future__ import annotations

import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from ..rules.errors import Refused
from ..sheets.exports import CAMPAIGN_VERSION

APPLICATION_ID = 0x48515744  # "HQWD"
FORMAT = CAMPAIGN_VERSION  # the file and its export hold the same records
_BUSY_SECONDS = 20
_SCHEMA = f"""
CREATE TABLE steps (
    id INTEGER PRIMARY KEY, command TEXT UNIQUE, at TEXT NOT NULL, label TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('done', 'undone', 'dropped', 'kept')));
CREATE INDEX steps_undone ON steps (id) WHERE state = 'undone';
CREATE TABLE versions (
    kind TEXT NOT NULL, key INTEGER NOT NULL, revision INTEGER NOT NULL,
    step INTEGER NOT NULL REFERENCES steps, replaces INTEGER, body TEXT, PRIMARY KEY (kind, key, revision));
CREATE INDEX versions_step ON versions (step);
CREATE TABLE things (
    kind TEXT NOT NULL, key INTEGER NOT NULL, revision INTEGER NOT NULL,
    PRIMARY KEY (kind, key)) WITHOUT ROWID;
CREATE TABLE lines (
    id INTEGER PRIMARY KEY, step INTEGER NOT NULL REFERENCES steps,
    text TEXT NOT NULL, aside TEXT NOT NULL, mark TEXT NOT NULL);
CREATE TABLE keys (seat TEXT PRIMARY KEY, key TEXT NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT}
"""
_TROUBLES = {
    sqlite3.SQLITE_FULL: "cannot be saved: the disk is full",
    sqlite3.SQLITE_READONLY: "cannot be saved: the file or its folder is read-only",
    sqlite3.SQLITE_IOERR: "cannot be saved: the disk is full or failing",
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: check that its folder exists and can be written to",
    sqlite3.SQLITE_NOTADB: "is not an hqwidgets campaign",
    sqlite3.SQLITE_CORRUPT: "is damaged: use a copy from its backups folder",
}


class Told(NamedTuple):
    """A line of the chronicle. `mark` is "session", "contest" or "result" on the lines that stand out."""

    text: str
    aside: str = ""
    mark: str = ""


class StepLabel(NamedTuple):
    id: int
    label: str


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


class Store:
    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.name = path.name if path else "The campaign"
        self.lock = threading.RLock()
        if path and path.is_file() and path.stat().st_size == 1:  # which SQLite would take for empty
            raise Refused(f"{self.name} is not an hqwidgets campaign.")
        with self._explained():
            self._db = sqlite3.connect(
                path or ":memory:", timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _prepare(self) -> None:
        if not self._one("PRAGMA page_count"):
            with self.transaction(write=True):
                if not self._one("PRAGMA application_id"):  # another process may have been quicker
                    for statement in _SCHEMA.split(";"):
                        self._db.execute(statement)
        if self._one("PRAGMA application_id") != APPLICATION_ID:
            raise Refused(f"{self.name} is not an hqwidgets campaign.")
        if self._one("PRAGMA user_version") > FORMAT:
            raise Refused(f"{self.name} was saved by a newer version of hqwidgets. Upgrade to open it.")
        self._use_wal()
        self._db.execute("PRAGMA synchronous = FULL")
        # People copy an open campaign without its -wal file, so every step goes on into the main one.
        self._db.execute("PRAGMA wal_autocheckpoint = 1")

    def defer_checkpoints(self) -> None:
        """Save sooner, by leaving it to another process to call `checkpoint`."""
        self._db.execute("PRAGMA wal_autocheckpoint = 1000")

    def checkpoint(self) -> None:
        with self.lock, self._explained():
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _use_wal(self) -> None:
        # SQLite does not wait its turn for this one statement, so do that here.
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
            else:
                return

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            trouble = _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, f"cannot be used: {error}")
            raise Refused(f"{self.name} {trouble.rstrip('.')}. Nothing was changed.") from error

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """One consistent look at the file, or one change that is saved whole or not at all."""
        with self.lock, self._explained():
            self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self._db.commit()
            finally:
                self._db.rollback()

    def _one(self, sql: str, *values: object) -> Any:
        row = self._db.execute(sql, values).fetchone()
        return row and row[0]

    def data_version(self) -> int:
        """A number that changes when another connection saves."""
        with self.lock, self._explained():
            return int(self._one("PRAGMA data_version"))

    def revisions(self, kind: str, last: int = -1) -> dict[int, int]:
        """The present revision of every thing of a kind, or of the `last` few, oldest first."""
        sql = "SELECT key, revision FROM things WHERE kind = ? ORDER BY key DESC LIMIT ?"
        return dict(reversed(self._db.execute(sql, (kind, last)).fetchall()))

    def revision(self, kind: str, key: int) -> int:
        return int(self._one("SELECT revision FROM things WHERE kind = ? AND key = ?", kind, key) or 0)

    def body(self, kind: str, key: int, revision: int) -> str | None:
        sql = "SELECT body FROM versions WHERE kind = ? AND key = ? AND revision = ?"
        body: str | None = self._one(sql, kind, key, revision)
        return body

    def last_kept(self, kind: str, key: int) -> int:
        """The latest revision that was saved out of Undo's reach."""
        sql = """
            SELECT max(revision) FROM versions JOIN steps ON steps.id = step
            WHERE kind = ? AND key = ? AND state = 'kept'"""
        return int(self._one(sql, kind, key) or 0)

    def last_key(self, kind: str) -> int:
        """The highest key ever used, so that a removed hero's link never opens another's sheet."""
        return int(self._one("SELECT max(key) FROM versions WHERE kind = ?", kind) or 0)

    def is_empty(self) -> bool:
        return not self._one("SELECT 1 FROM steps")

    def has_done(self, command: str) -> bool:
        return bool(self._one("SELECT 1 FROM steps WHERE command = ?", command))

    def save(
        self,
        command: str | None,
        label: str,
        bodies: Mapping[tuple[str, int], str | None],
        lines: Iterable[Told],
        *,
        kept: bool = False,
    ) -> None:
        """Save a step. A body of None removes its thing. Undo and redo pass over a step that is `kept`."""
        if not kept:
            self._db.execute("UPDATE steps SET state = 'dropped' WHERE state = 'undone'")
        at = datetime.now(UTC).isoformat(timespec="seconds")
        sql = "INSERT INTO steps (command, at, label, state) VALUES (?, ?, ?, ?)"
        step = self._db.execute(sql, (command, at, label, "kept" if kept else "done")).lastrowid
        for (kind, key), body in bodies.items():
            latest = (
                self._one("SELECT max(revision) FROM versions WHERE kind = ? AND key = ?", kind, key) or 0
            )
            row = (kind, key, latest + 1, step, self.revision(kind, key), body)
            self._db.execute("INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?)", row)
            self._point(kind, key, 0 if body is None else latest + 1)
        sql = "INSERT INTO lines (step, text, aside, mark) VALUES (?, ?, ?, ?)"
        self._db.executemany(sql, ((step, *line) for line in lines))

    def _point(self, kind: str, key: int, revision: int) -> None:
        if revision:
            self._db.execute("INSERT OR REPLACE INTO things VALUES (?, ?, ?)", (kind, key, revision))
        else:
            self._db.execute("DELETE FROM things WHERE kind = ? AND key = ?", (kind, key))

    def undoable(self) -> StepLabel | None:
        row = self._db.execute("SELECT id, label FROM steps WHERE state = 'done' ORDER BY id DESC").fetchone()
        return StepLabel(*row) if row and row[1] else None

    def redoable(self) -> StepLabel | None:
        row = self._db.execute("SELECT id, label FROM steps WHERE state = 'undone' ORDER BY id").fetchone()
        return StepLabel(*row) if row else None

    def set_done(self, step: int, *, done: bool) -> list[tuple[str, int, int]]:
        """Undo the last step, or redo the first that was undone. Gives the revisions that this goes from."""
        sql = "SELECT kind, key, replaces, revision * (body IS NOT NULL) FROM versions WHERE step = ?"
        changes = self._db.execute(sql, (step,)).fetchall()
        for kind, key, before, after in changes:
            self._point(kind, key, after if done else before)
        self._db.execute("UPDATE steps SET state = ? WHERE id = ?", ("done" if done else "undone", step))
        return [(kind, key, before if done else after) for kind, key, before, after in changes]

    def lines(self, *, secrets: bool, last: int = -1) -> list[Told]:
        """The chronicle, or its `last` lines, oldest first."""
        sql = """
            SELECT text, CASE WHEN :secrets THEN aside ELSE '' END, mark
            FROM lines CROSS JOIN steps ON steps.id = step
            WHERE state = 'done' AND (:secrets OR text != '') ORDER BY lines.id DESC LIMIT :last"""
        return [Told(*row) for row in self._db.execute(sql, {"secrets": secrets, "last": last})][::-1]

    def keys(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT seat, key FROM keys").fetchall())

    def set_key(self, seat: str, key: str, *, replace: bool) -> None:
        self._db.execute(
            f"INSERT OR {'REPLACE' if replace else 'IGNORE'} INTO keys VALUES (?, ?)", (seat, key)
        )

    def copy_to(self, path: Path) -> None:
        with self.lock, self._explained(), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)

    def close(self) -> None:
        with self.lock:
            self._db.close()
