"""The campaign at one moment, as a seat asks for it."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import wraps
from operator import is_not
from typing import Any, TypeVar, TypeVarTuple
from zlib import crc32

from pydantic import ValidationError

from ...rules.editions.settings import Settings
from ...rules.errors import Refused, suggestion
from ...rules.sheet.character import Character, Key
from ..storage import format3, leftovers
from ..storage.database import damaged
from ..storage.store import Store
from .records import (
    RECORDS,
    WORDS,
    WRITINGS,
    Handout,
    Member,
    Record,
    Table,
    load,
)
from .registry import Registry
from .seats import Seat

R = TypeVar("R", bound=Record)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

#: A player's page has this for its hero's key. The real one would tell how many are hidden before them.
OWN_HERO = 0
_CAST = "cast"


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__("That had just changed, so nothing was done. Look again.")


def check_unchanged(was: str | None, now: str, *typed: str | None) -> None:
    """Refuse an edit if the words that it began from have since been rewritten by someone else."""
    if was is not None and now not in (was, *typed):
        raise Refused("Those words were changed elsewhere while you wrote. Choose which to keep.")


def unknown(what: str, name: str) -> Refused:
    return Refused(f"{name} holds {what} that this version of hqwidgets does not know. Upgrade to use it.")


def fingerprint(*parts: object) -> int:
    """A number that changes when these do, for a page that asks for more only then."""
    return crc32(repr(parts).encode())


def check_known(error: ValidationError, name: str) -> None:
    """Refuse a record with a field too many as a later release's, rather than as damaged."""
    if extra := [each["loc"][-1] for each in error.errors() if each["type"] == "unexpected_keyword_argument"]:
        raise unknown(f"a field, “{str(extra[0])[:40]}”,", name) from error


def _with(sheet: Character, **fields: object) -> Character:
    """As `replace`, without checking every ability again. Each view would pay for that on every hero."""
    vars(changed := object.__new__(Character)).update(vars(sheet), **fields)
    return changed


def derived(function: Callable[[State, *Arguments], T]) -> Callable[[State, *Arguments], T]:
    """Work something out once for a moment of the campaign. Every seat shares it, so none may change it."""

    @wraps(function)
    def remembered(state: State, *arguments: *Arguments) -> T:
        if (key := (function, *arguments)) not in state.derived:
            state.derived[key] = function(state, *arguments)
        value: T = state.derived[key]
        return value

    return remembered


def lasting(*kinds: type) -> Callable[[Callable[[State, *Arguments], T]], Callable[[State, *Arguments], T]]:
    """As `derived`, and kept from step to step until its arguments or a record of these kinds change."""

    def decorate(function: Callable[[State, *Arguments], T]) -> Callable[[State, *Arguments], T]:
        @wraps(function)
        def kept(state: State, *arguments: *Arguments) -> T:
            if state._is_changing(kinds):
                return function(state, *arguments)
            # A step leaves the very same mapping in place for each kind that it does not change.
            basis = [state._present.get(RECORDS[kind]) for kind in kinds]
            found = state.store.lasting.get(function)
            if not found or any(map(is_not, found[0], basis)) or found[1] != arguments:
                found = state.store.lasting[function] = basis, arguments, function(state, *arguments)
            value: T = found[2]
            return value

        return kept

    return decorate


class State:
    """It holds no lock, and later steps leave its records as they were, so slow work can take its time."""

    def __init__(self, store: Store, seat: Seat) -> None:
        self.store, self.seat = store, seat
        self._present, self.derived = store.present()
        if self._present.keys() - RECORDS.values() - format3.WORDS.keys():
            raise unknown("a kind of record", store.name)

    def _is_changing(self, kinds: Collection[type]) -> bool:
        return False

    def read(self, kind: type[R], key: int, revision: int) -> R | None:
        """A thing as it was at a revision, from the file."""
        if (body := self.store.body(RECORDS[kind], key, revision)) is None:
            return None
        if leftover := leftovers.taken_from(RECORDS[kind], body):
            self.store.leftovers[RECORDS[kind], key, revision] = leftover
        try:
            return load(kind, body)
        except ValidationError as error:
            check_known(error, self.store.name)
            raise damaged(self.store.name) from error

    def leftover(self, kind: type, key: int) -> Any:
        """What only an earlier format kept of a thing that has been read. See `storage/leftovers.py`."""
        revision = self.revision(kind, key) or self.store.last_revision(RECORDS[kind], key)
        return self.store.leftovers.get((RECORDS[kind], key, revision))

    def revision(self, kind: type, key: int) -> int:
        return self._present.get(RECORDS[kind], {}).get(key, 0)

    def changed_since(self, before: State, kind: type) -> set[int]:
        """The keys of the things that are not at the revisions that they had."""
        was, now = (each._present.get(RECORDS[kind], {}) for each in (before, self))
        return set() if was is now else {key for key, _ in was.items() ^ now.items()}

    def keys(self, kind: type) -> list[int]:
        return sorted(self._present.get(RECORDS[kind], ()))

    def saved_keys(self, kind: type) -> Collection[int]:
        """In no order, and without any that a step is adding, which is quick however many they are."""
        return self._present.get(RECORDS[kind], {}).keys()

    def find(self, kind: type[R], key: int | None) -> R | None:
        """A thing as it is now, with its words."""
        found: R | None = self._whole(kind, key) if kind is Handout else self._stored(kind, key)
        return found

    @derived
    def _whole(self, kind: type[Any], key: int | None) -> Any:
        return self._worded(self._stored(kind, key), key)

    def _worded(self, record: Any, key: int | None) -> Any:
        if type(record) is not Handout:
            return record
        writings = ((field, self._stored(kind, key)) for field, kind in WORDS.items())
        return replace(record, **{field: each.text for field, each in writings if each})  # type: ignore[arg-type]

    def revisions(self, kind: type, key: int) -> int:
        """A number that changes whenever a thing or any of its words does."""
        return fingerprint(*(self.revision(x, key) for x in (kind, *WORDS.values())))

    def _stored(self, kind: type[R], key: int | None) -> R | None:
        if not key or not (revision := self.revision(kind, key)):
            return None
        value: R | None
        known, value = self.store.parsed.get((RECORDS[kind], key), (0, None))
        if known != revision:
            if (value := self.read(kind, key, revision)) is None:
                raise damaged(self.store.name)
            self.store.parsed[RECORDS[kind], key] = revision, value
        return value

    def get(self, kind: type[R], key: int, revision: int | None = None) -> R:
        """A thing that must be there, and still at `revision` if one is given."""
        value = self.find(kind, key)
        if value is None or (revision is not None and revision != self.revision(kind, key)):
            raise Stale
        return value

    def all(self, kind: type[R]) -> dict[int, R]:
        return {key: value for key in self.keys(kind) if (value := self.find(kind, key))}

    @property
    @derived
    def table(self) -> Table:
        return self.find(Table, 1) or _NEW_TABLE

    @property
    def title(self) -> str:
        return self.table.title or self.store.untitled

    @property
    def settings(self) -> Settings:
        return self.table.settings

    @property
    def cast(self) -> dict[int, Member]:
        if _CAST not in self.derived:
            self.derived[_CAST] = self._members()
        cast: dict[int, Member] = self.derived[_CAST]
        return cast

    @lasting(Member)
    def _members(self) -> dict[int, Member]:
        return self.all(Member)

    @lasting(Member)
    def hero_keys(self) -> list[int]:
        return [key for key, member in self.cast.items() if member.is_hero]

    @property
    @derived
    @lasting(Member)
    def _by_name(self) -> dict[str, int]:
        return {member.character.name.casefold(): key for key, member in self.cast.items()}

    def has(self, who: Key) -> bool:
        return who.casefold() in self._by_name if isinstance(who, str) else who in self.cast

    def key_of(self, who: Key) -> int:
        if self.has(who):
            return self._by_name[who.casefold()] if isinstance(who, str) else who
        if not isinstance(who, str):
            raise Refused("That character has left the campaign.")
        # Only to the Narrator, since the nearest name may be a hidden one.
        names = (each.character.name for each in self.cast.values() if self.seat.is_narrator)
        raise Refused(f"There is nobody called {who} in this campaign.{suggestion(who, names)}")

    def name(self, who: Key) -> str:
        return self.cast[self.key_of(who)].character.name

    def latest(self, kind: type[R], key: int) -> R | None:
        """A thing as it is, or as it last was before it was removed."""
        if found := self.find(kind, key):
            return found
        last: R | None = self._worded(self.read(kind, key, self.store.last_revision(RECORDS[kind], key)), key)
        return last

    @derived
    def sheet(self, who: Key) -> Character:
        """A whole character. Where the table shares a pool, that is every hero's points."""
        member = self.cast[key := self.key_of(who)]
        fields: dict[str, object] = {
            field: writing.text for field, kind in WRITINGS.items() if (writing := self.find(kind, key))
        }
        if self.settings.shared_pool and member.is_hero:
            fields["hero_points"] = self.table.pool
        return _with(member.character, **fields) if fields else member.character

    @property
    @derived
    def heroes(self) -> dict[int, Character]:
        return {key: self.sheet(key) for key in self.hero_keys()}

    def sees(self, key: Key) -> bool:
        """Whether this seat may know of a character."""
        return key in self.cast and (self.seat.is_narrator or self.cast[int(key)].name_is_public)

    def visible_sheet(self, key: int) -> Character:
        """Other seats get no secrets, nobody else's notes, and numbers only from a public sheet."""
        sheet = self.sheet(key)
        if self.seat.is_narrator:
            return sheet
        if not self.cast[key].sheet_is_public:
            return Character(sheet.name, description=sheet.description)
        return _with(sheet, secrets="", notes=sheet.notes if key == self.seat.member else "")

    def visible_sheets(self) -> dict[int, Character]:
        return {key: self.visible_sheet(key) for key in self.cast if self.sees(key)}

    def visible_key(self, name: str) -> int:
        """To other seats a hidden character is nobody, in the very same words."""
        if not self.seat.is_narrator and not self.sees(self._by_name.get(name.casefold(), 0)):
            raise Refused(f"There is no hero called {name} in this campaign.")
        return self.key_of(name)

    @property
    def own_hero(self) -> int | None:
        """The hero of a player's seat."""
        if self.seat.role == "player" and self.seat.member not in self.heroes:
            raise Refused("This hero is not at the table just now.")
        return self.seat.member or None

    @property
    def own_name(self) -> str | None:
        return self.name(own) if (own := self.own_hero) else None

    def acting_for(self, who: Key) -> int:
        """The key of a character whom this seat may act for."""
        if self.seat.is_narrator:
            return self.key_of(who)
        # The same words whoever is named, so that a guess at a hidden name tells nothing.
        if not (own := self.own_hero) or who not in (OWN_HERO, self.name(own)):
            raise Refused("You can act only for your own hero.")
        return own

    def shown_key(self, key: Key) -> int:
        """A character's key as this seat's page has it."""
        return int(key) if self.seat.is_narrator else OWN_HERO


_NEW_TABLE = Table()
query = Registry[State]()
