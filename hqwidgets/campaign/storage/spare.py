"""A private copy of an open campaign, in step with its file, for when something else overwrites that."""

import sqlite3

_RECENT_STEPS = 100  # whose state another process may have changed twice since the last look


class Spare:
    """SQLite keeps it in a temporary file, and removes that however the process ends."""

    def __init__(self, source: sqlite3.Connection) -> None:
        self.db = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        self.db.execute("PRAGMA synchronous = OFF")
        source.backup(self.db)

    def follow(self, source: sqlite3.Connection) -> bool:
        """Copy what is new. Gives False if the source has changed in a way that needs a new copy."""

        def copy(table: str, which: str, *values: object) -> None:
            rows = source.execute(f"SELECT * FROM {table} WHERE {which}", values)
            self.db.executemany(
                f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows
            )

        def latest(table: str) -> int:
            return int(self.db.execute(f"SELECT max(rowid) FROM {table}").fetchone()[0] or 0)

        step, line = latest("steps"), latest("lines")
        restored = source.execute("SELECT 1 FROM steps WHERE id > ? AND label = ''", (step,)).fetchone()
        versions = {each.execute("PRAGMA user_version").fetchone() for each in (source, self.db)}
        if restored or len(versions) > 1:
            return False
        oldest_undone = self.db.execute("SELECT min(id) FROM steps WHERE state = 'undone'").fetchone()[0]
        newly_undone = source.execute("SELECT min(id) FROM steps WHERE state = 'undone'").fetchone()[0]
        since = min(filter(None, (oldest_undone, newly_undone, max(1, step - _RECENT_STEPS))))
        touched = f"(kind, key) IN (SELECT kind, key FROM versions WHERE step >= {since})"
        with self.db:
            self.db.execute("BEGIN")
            copy("steps", "id >= ?", since)
            copy("versions", "step > ?", step)
            copy("lines", "id > ?", line)
            self.db.execute(f"DELETE FROM things WHERE {touched}")
            copy("things", touched)
            self.db.execute("DELETE FROM keys")
            copy("keys", "1")
        return True
