"""One SQLite connection, and the file under it, which other programs may change, move or replace."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from ...rules.errors import Refused
from .spare import Spare

APPLICATION_ID = 0x48515744  # "HQWD"
FORMAT = 4  # of the file and of its export, which hold the same records
RESTORE = "“hqwidgets restore” lists its backups, and puts one back"
_BUSY_SECONDS = 20
# Format 1 named a step's message id `command`, so the name of the command is in `name`.
_SCHEMA = f"""
CREATE TABLE steps (
    id INTEGER PRIMARY KEY, command TEXT UNIQUE, at TEXT NOT NULL, label TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('done', 'undone', 'dropped', 'kept')),
    name TEXT NOT NULL DEFAULT '', seat TEXT NOT NULL DEFAULT '', subjects TEXT NOT NULL DEFAULT '[]');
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
    sqlite3.SQLITE_CORRUPT: f"is damaged: {RESTORE}",
}


class Adrift(Refused):
    """The file has left its place, and what was open lives on in a copy, to be read but not changed."""


class Busy(Refused):
    """Another program has the file locked."""


def damaged(name: str) -> Refused:
    return Refused(f"{name} {_TROUBLES[sqlite3.SQLITE_CORRUPT]}. Nothing was changed.")


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turn SQLite's errors into refusals that name the cause."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        trouble = _TROUBLES.get(code, f"cannot be used: {error}")
        raise (Busy if code == sqlite3.SQLITE_BUSY else Refused)(
            f"{name} {trouble.rstrip('.')}. Nothing was changed."
        ) from error


def address_of(path: PurePath) -> str:
    r"""A file's URI as SQLite reads one, which leaves no room for a server's name before the path.

    >>> from pathlib import PureWindowsPath
    >>> address_of(PureWindowsPath(r"\\nas\games\our game.hq")), address_of(PureWindowsPath("C:/a.hq"))
    ('file:////nas/games/our%20game.hq', 'file:///C:/a.hq')
    """
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), safe='/:')}"


def connect(path: Path | None, *, create: bool = False) -> sqlite3.Connection:
    options = "mode=rwc" if create else "mode=rw"
    if path and path.is_file() and not os.access(path.parent, os.W_OK) and not os.access(path, os.W_OK):
        # A file in WAL mode cannot be read without making others beside it, unless it is known not to change.
        options = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    address = f"{address_of(path.absolute())}?{options}" if path else ":memory:"
    return sqlite3.connect(
        address, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )


def one(db: sqlite3.Connection, sql: str, *values: object) -> Any:
    row = db.execute(sql, values).fetchone()
    return row and row[0]


def format_of(db: sqlite3.Connection, name: str) -> int:
    if one(db, "PRAGMA application_id") != APPLICATION_ID:
        raise Refused(f"{name} is not an hqwidgets campaign.")
    if (format := int(one(db, "PRAGMA user_version"))) > FORMAT:
        raise Refused(f"{name} was saved by a newer version of hqwidgets. Upgrade to open it.")
    return format


def last_step(db: sqlite3.Connection) -> tuple[Any, ...]:
    """Enough of the latest step to tell it from any other campaign's."""
    return db.execute("SELECT id, at, label, command FROM steps ORDER BY id DESC").fetchone() or (0,)


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def _stamp(path: Path) -> tuple[int, ...]:
    """Which file this is, in two numbers, and then when it last changed. Empty if there is none."""
    try:
        found = path.stat()
    except OSError:
        return ()
    return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


class Database:
    """`generation` goes up whenever anything but this connection changes what it holds."""

    def __init__(self, path: Path | None) -> None:
        self.path, self.name = path, path.name if path else "The campaign"
        self.generation, self.format = 0, FORMAT
        self.trouble: Refused | None = None
        self.closed = False
        self.patience: float = _BUSY_SECONDS  # with another program's lock
        self._spare: Spare | None = None
        self._lock, self._depth = threading.RLock(), 0
        self._data_version, self._last = 0, tuple[Any, ...]((0,))
        self._stamp: tuple[int, ...] = ()
        if path and path.is_file() and path.stat().st_size == 1:  # which SQLite would take for empty
            raise Refused(f"{self.name} is not an hqwidgets campaign.")
        with explained(self.name):
            self._db = connect(path, create=True)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _prepare(self) -> None:
        if not self.one("PRAGMA page_count"):
            self._db.execute("BEGIN IMMEDIATE")
            if not self.one("PRAGMA application_id"):  # another process may have been quicker
                for statement in _SCHEMA.split(";"):
                    self._db.execute(statement)
            self._db.commit()
        self.format = format_of(self._db, self.name)
        self._take_up_file()

    def _take_up_file(self) -> None:
        self._stamp = _stamp(self.path) if self.path else ()
        if self._stamp and self._stamp[2] % self.one("PRAGMA page_size"):
            raise damaged(self.name)  # SQLite would read zeros for whatever was cut off
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA wal_autocheckpoint = 1")  # for as long as a format 1 file stays in WAL mode
        self._data_version = 0

    def one(self, sql: str, *values: object) -> Any:
        return one(self._db, sql, *values)

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """One consistent look at the file, or one change that is saved whole or not at all."""
        with self._lock, explained(self.name):
            if self._depth:
                yield
                return
            if self.closed:
                raise Refused(f"{self.name} has been closed.")
            self._follow_file()
            if self.trouble and (write or not isinstance(self.trouble, Adrift)):
                raise type(self.trouble)(str(self.trouble))
            self._db.execute(f"PRAGMA busy_timeout = {int(1000 * self.patience)}")
            self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            self._depth, changes, format, seen = 1, self._db.total_changes, self.format, self.generation
            try:
                self._catch_up()
                yield
                wrote = self._db.total_changes != changes
                last = last_step(self._db) if wrote else self._last
                self._db.commit()
            except BaseException:
                self._db.rollback()
                if (self._db.total_changes, self.format) != (changes, format):
                    self._data_version = 0
                raise
            finally:
                self._depth = 0
            self._last = last
            if wrote and self.path:
                self._saved(self.path)
            if wrote or (self._spare and seen != self.generation):
                self.keep_spare()

    @property
    def has_spare(self) -> bool:
        """Whether this process has taken a hand in the campaign, and so answers for its steps."""
        return self._spare is not None

    def keep_spare(self) -> None:
        """Bring the spare copy up to date. The step is saved by now, so a failure here refuses nothing."""
        with self._lock, suppress(sqlite3.Error):
            if not self.path or self.trouble:
                return
            self._db.execute("BEGIN")
            try:
                if not self._holds_last_step(self._db):
                    return
                if not (self._spare and self._spare.follow(self._db)):
                    self._spare = Spare(self._db)
            finally:
                self._db.rollback()

    def _holds_last_step(self, db: sqlite3.Connection) -> bool:
        row = db.execute("SELECT id, at, label, command FROM steps WHERE id = ?", self._last[:1])
        return (row.fetchone() or (0,)) == self._last

    def is_in_place(self) -> bool:
        """Whether it is open, and still the file at its path."""
        with suppress(Refused), self.transaction():
            return not self.trouble
        return False

    def _saved(self, path: Path) -> None:
        # Format 1 kept a -wal file beside it, which a restored copy would be mixed up with. Leaving that mode
        # needs the file to ourselves, so it may take until a later step.
        with suppress(sqlite3.OperationalError):
            self._db.execute("PRAGMA journal_mode = DELETE")
        if (stamp := _stamp(path))[:2] == self._stamp[:2]:
            self._stamp = stamp

    def _catch_up(self) -> None:
        if (version := self.one("PRAGMA data_version")) != self._data_version:
            self.format, self._last = format_of(self._db, self.name), last_step(self._db)
            self._data_version = version
            self.generation += 1
            self._forget()

    def _forget(self) -> None:
        """Drop whatever is remembered of the file."""

    def _follow_file(self) -> None:
        """Go on in whatever file is at the path, as long as it holds every step that this one has seen."""
        if not self.path or (stamp := _stamp(self.path)) == self._stamp:
            return
        same_file = stamp[:2] == self._stamp[:2] and not self.trouble
        if found := self._reopened():
            self._db.close()  # even for the same file, whose pages it remembers
            self._db, self.trouble = found, None
            self._take_up_file()
            return
        self._stamp = stamp
        if self.trouble:
            return
        self.generation += 1
        if same_file and not self._spare:
            self.trouble = Refused(f"{self.name} was overwritten or damaged while it was open: {RESTORE}.")
            return
        # Left open, the old file would take the journal of a new one for its own.
        with closing(self._db) as old:
            self._db, self._data_version = connect(None), 0
            (self._spare.db if same_file and self._spare else old).backup(self._db)
        fate = "overwritten or damaged" if same_file else "moved, deleted or replaced"
        self.trouble = Adrift(f"{self.name} was {fate} while it was open.")

    def _reopened(self) -> sqlite3.Connection | None:
        found = None
        try:
            found = connect(self.path)
            found.execute(f"PRAGMA busy_timeout = {int(1000 * self.patience)}")
            format_of(found, self.name)
            whole = self.path and not self.path.stat().st_size % one(found, "PRAGMA page_size")
            if whole and self._holds_last_step(found):
                return found
        except (Refused, OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
                raise
        if found:
            found.close()
        return None

    def copy_into(self, target: sqlite3.Connection) -> None:
        """Copy what is saved. A file is read through a second connection, so this works in mid-step."""
        with explained(self.name):
            if self.path and not self.trouble:
                with closing(connect(self.path)) as source:
                    source.backup(target)
            else:
                with self.transaction():
                    self._db.backup(target)

    def close(self) -> None:
        with self._lock:
            self.closed = True
            self._db.close()
            if self._spare:
                self._spare.db.close()
