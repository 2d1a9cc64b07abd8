"""The campaign at one moment, as a seat asks for it, and the step that is changing it."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import wraps
from itertools import chain
from operator import is_not
from typing import Any, TypeVar, TypeVarTuple

from pydantic import ValidationError

from ...rules.character import MAX_HERO_POINTS, Character, Key
from ...rules.errors import Refused, suggestion
from ...rules.settings import Settings
from ..storage.database import damaged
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
    Table,
    dump,
    load,
    members_in,
    with_words,
    words_of,
)
from .registry import Registry
from .seats import Seat

R = TypeVar("R", bound=Record)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Dice = Callable[[Sequence[int]], int]  # picks one of the faces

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
            if isinstance(state, Step) and any(kind in kinds for kind, _ in state._changes):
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
        if self._present.keys() - RECORDS.values():
            raise unknown("a kind of record", store.name)

    def read(self, kind: type[R], key: int, revision: int) -> R | None:
        """A thing as it was at a revision, from the file."""
        body = self.store.body(RECORDS[kind], key, revision)
        try:
            return None if body is None else load(kind, body)
        except ValidationError as error:
            check_known(error, self.store.name)
            raise damaged(self.store.name) from error

    def revision(self, kind: type, key: int) -> int:
        return self._present.get(RECORDS[kind], {}).get(key, 0)

    def keys(self, kind: type) -> list[int]:
        return sorted(self._present.get(RECORDS[kind], ()))

    def saved_keys(self, kind: type) -> Collection[int]:
        """In no order, and without any that a step is adding, which is quick however many they are."""
        return self._present.get(RECORDS[kind], {}).keys()

    def find(self, kind: type[R], key: int | None) -> R | None:
        """A thing as it is now, with its words."""
        found: R | None = self._whole(kind, key) if kind in WORDS else self._stored(kind, key)
        return found

    @derived
    def _whole(self, kind: type[Any], key: int | None) -> Any:
        return self._worded(self._stored(kind, key), key)

    def _worded(self, record: Any, key: int | None) -> Any:
        if type(record) not in WORDS:
            return record
        writings = ((field, self._stored(kind, key)) for field, kind in WORDS[type(record)].items())
        return with_words(record, {field: each.text for field, each in writings if each})

    def revisions(self, kind: type, key: int) -> int:
        """A number that changes whenever a thing or any of its words does."""
        return hash(tuple(self.revision(x, key) for x in (kind, *WORDS[kind].values()))) % 2**32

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
    @derived
    def scenes(self) -> dict[int, Scene]:
        """In the evening's order."""
        return self._scenes(self.table.scenes)

    @lasting(Scene, *WORDS[Scene].values())
    def _scenes(self, order: Sequence[int]) -> dict[int, Scene]:
        keys = dict.fromkeys((*order, *self.keys(Scene)))
        return {key: scene for key in keys if (scene := self.find(Scene, key))}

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
        return self.find(kind, key) or self._worded(
            self.read(kind, key, self.store.last_revision(RECORDS[kind], key)), key
        )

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


_NEW_TABLE = Table()
command = Registry[Step]()
query = Registry[State]()
