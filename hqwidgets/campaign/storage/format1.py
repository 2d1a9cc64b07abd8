"""Format 1, in which records referred to characters and abilities by name.

Its bodies stay in the file as they are, and are upgraded as they are read, since Undo reaches them all.
"""

import json
import sqlite3
from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from itertools import count
from typing import Any

from ...rules.text import sanitised

Plain = dict[str, Any]
KeyOf = Callable[[str], int | None]  # the character who had a name, if any did

# An override's verdicts now follow those of earlier pairings, so an old count would propose them again.
_ALL_SETTLED = 99


def upgrade_tables(db: sqlite3.Connection) -> None:
    for column, default in (("name", ""), ("seat", ""), ("subjects", "[]")):
        db.execute(f"ALTER TABLE steps ADD COLUMN {column} TEXT NOT NULL DEFAULT '{default}'")
    # A program of format 1 that still has the file open would go on writing to it.
    db.execute("""
        CREATE TRIGGER older_program BEFORE INSERT ON steps WHEN new.seat = '' BEGIN
        SELECT raise(ABORT, 'a newer version of hqwidgets has saved it. Upgrade, and start again'); END""")
    for kind, field in (("descriptions", "description"), ("notes", "notes")):
        _part_from_sheets(db, kind, field)


def _part_from_sheets(db: sqlite3.Connection, kind: str, field: str) -> None:
    """Give what was written in sheets its own history, or Undo would take a player's words with a sheet."""
    sql = """
        SELECT key, revision, step, replaces, state, body IS NOT NULL, coalesce(json_extract(body, ?), '')
        FROM versions JOIN steps ON steps.id = step WHERE kind = 'cast' ORDER BY key, revision"""
    texts: dict[tuple[int, int], str] = {}  # in each revision of each sheet
    written: dict[tuple[int, str], int] = {}  # a revision of the new record that has each text
    latest: dict[int, int] = {}
    rows = db.execute(sql, [f"$.character.{field}"]).fetchall()
    for key, revision, step, replaces, state, there, text in rows:
        texts[key, revision] = text
        if state in ("done", "kept"):
            latest[key] = revision
        if text != (before := texts.get((key, replaces), "")):
            body = json.dumps({"format": 2, "text": text}) if there else None
            version = kind, key, revision, step, written.get((key, before), 0), body
            db.execute("INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?)", version)
            if there:
                written[key, text] = revision
    # Someone whose joining has been undone has no present sheet, but Redo brings their words back.
    latest.update(db.execute("SELECT key, revision FROM things WHERE kind = 'cast'"))
    for key, revision in latest.items():
        if present := written.get((key, texts[key, revision])):
            db.execute("INSERT INTO things VALUES (?, ?, ?)", (kind, key, present))


def key_at(rows: Callable[..., list[Any]], step: int, name: str) -> int | None:
    """Whom a name meant in a body saved at a step: who had it then, or if they left, who came to have it."""
    cast = """
        WITH RECURSIVE members (key) AS (
            SELECT min(key) FROM versions WHERE kind = 'cast' UNION ALL
            SELECT (SELECT min(key) FROM versions WHERE kind = 'cast' AND key > members.key)
            FROM members WHERE key)
        SELECT key, (
            SELECT json_extract(body, '$.character.name', '$.format')
            FROM versions JOIN steps ON steps.id = step
            WHERE kind = 'cast' AND key = members.key AND step <= ? AND state IN ('done', 'kept', ?)
                AND json_extract(body, '$.format') IS NULL
            ORDER BY revision DESC LIMIT 1)
        FROM members WHERE key"""

    def names(*moment: object) -> dict[str, int]:
        return {json.loads(found)[0].casefold(): key for key, found in rows(cast, *moment) if found}

    then = names(step, "undone").get(name.casefold())
    last = names(2**62, "done")
    return then if then in last.values() else last.get(name.casefold(), then)


def upgrade(kind: str, plain: Plain, key_of: KeyOf) -> None:
    """Bring a body up to format 2, in place."""
    if kind == "cast":
        for ability in plain["character"].get("abilities", ()):
            _key_ability(ability)
    if plain.get("raise_by"):
        _key_ability(plain["ability"])
    if "frame" in plain:
        _Names(plain, key_of).upgrade()


def _key_ability(ability: Plain) -> None:
    follower = ability.get("follower")
    ability["key"] = _ability_key(f"{follower}: {ability['name']}" if follower else ability["name"])


def _ability_key(label: str) -> int:
    """Made from the label, so that every old body agrees on it. It is far above any counted key."""
    return 2**48 + int.from_bytes(blake2b(sanitised(label).casefold().encode(), digest_size=6).digest())


class _Names:
    """Puts keys in place of the names in one contest, scene or request."""

    def __init__(self, plain: Plain, key_of: KeyOf) -> None:
        self._plain, below_zero = plain, count(-1, -1)
        entries = plain["frame"].get("entries", ())
        self._bare = {each["name"]: next(below_zero) for each in entries if "resistance" in each}
        # Someone who has left gets a key that nobody has.
        self._who = cache(lambda name: self._bare.get(name) or key_of(name) or next(below_zero))

    def _ability(self, owner: str, label: str) -> int | str:
        return label if owner in self._bare or not label else _ability_key(label)

    def upgrade(self) -> None:
        plain = self._plain
        for entry in plain["frame"].get("entries", ()):
            name = entry["name"] if entry["name"] in self._bare else entry.pop("name")
            entry |= {"who": self._who(name), "ability": self._ability(name, entry.get("ability", ""))}
            for each in entry.get("augments", ()):
                each |= {"owner": self._who(each["owner"]), "ability": _ability_key(each["ability"])}
        if "extras" in plain:
            plain["extras"] = {self._who(each["name"]): each for each in plain["extras"]}
        if contest := plain.get("contest"):
            self._contest(contest)
            if contest["kind"] == "scored" and plain.get("declared") and plain.get("settled"):
                plain["settled"] = _ALL_SETTLED

    def _contest(self, part: Any) -> None:
        for each in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
            self._contest(each)
        match part:
            case {"name": name, "side": _}:
                opening = "" if name in self._bare else self._ability(name, part.get("ability", ""))
                part.update(key=self._who(name), ability_key=opening)
            case {"by": by, "payer": payer, "ability": label}:
                keys = {"by": self._who(by), "payer": self._who(payer), "ability": self._ability(by, label)}
                part.update(keys, label=label)
            case {"kind": "coins"}:
                earned = [(self._who(name), outcome) for name, outcome in part.get("earned", ())]
                proven = [(self._who(name), self._ability(name, x)) for name, x in part.get("proven", ())]
                part.update(earned=earned, proven=proven)
