"""The whole campaign as JSON, and back. It holds everything but the undo history and the seats' keys."""

import io
import json
import re
from copy import deepcopy
from dataclasses import replace
from functools import partial
from operator import call
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from ...adventure.sections import section
from ...rules.errors import Refused
from ...rules.sheet.character import Character
from ...rules.text import sanitised
from ...sheets.exports import CAMPAIGN_FORMAT
from ..model.records import (
    RECORDS,
    Aloud,
    Bout,
    Handout,
    Member,
    Note,
    Picture,
    Portrait,
    Prepared,
    Record,
    Request,
    Scene,
    Table,
    Telling,
    Value,
    Writing,
    dump,
    load,
)
from ..model.state import State, check_known, unknown
from ..model.step import Step, command
from ..storage import format1, format2, format3, leftovers
from ..storage.database import FORMAT
from ..storage.store import Line
from ..story.chronicle import whole_chronicle
from ..story.handouts import pictures_in_use, stored_picture
from ..views import Look, view

Shown = TypeVar("Shown", Picture, Portrait)

MAX_ARCHIVE = 2_000_000_000
_URL = re.compile(rb'"url": ?"(data:image/[\w.+-]++;base64,[A-Za-z0-9+/=]*+)"')
_NAME = "That export"
# Words go into the record that they belong to, so that anything can read a whole character or scene.
_KINDS = {kind: name for kind, name in RECORDS.items() if not issubclass(kind, Writing)}
_FORMER = "former_scenes"  # removed ones, which the chronicle or a result still tells of
#: What the key in a line of the chronicle is of, by the line's mark.
_ABOUT: dict[str, type[Record]] = {"handout": Handout, "picture": Handout, "scene": Scene}
_NAMED = _ABOUT | {"character": Member}


def _record(state: State, kind: type[Record], key: int) -> Record | None:
    if kind is Table:
        return replace(state.table, title=state.title)
    if kind is Member:
        member = state.cast[key]
        return replace(member, character=replace(state.sheet(key), hero_points=member.character.hero_points))
    if kind is Handout:
        return state.find(kind, key)
    if kind is Portrait and key not in state.cast:
        return None
    return state.read(kind, key, state.revision(kind, key))  # not `find`, which would keep every old contest


def _entry(state: State, key: int, record: Record) -> dict[str, Any]:
    kind = type(record)
    leftover = state.leftover(kind, key)
    return leftovers.put_back(RECORDS[kind], {"key": key} | dump(record), leftover)


def _picture(state: State, key: int) -> dict[str, Any]:
    picture = stored_picture(state, key)
    assert picture
    return {"key": key} | dump(picture)


def without_pictures(exported: str | bytes) -> tuple[bytes, dict[str, memoryview]]:
    """An export with a short stand-in for each picture's address, and where each address lies in it."""
    data, urls = exported.encode(errors="surrogatepass") if isinstance(exported, str) else exported, {}

    def stand_in(found: re.Match[bytes]) -> bytes:
        urls[short := f"data:image/{found.start()}"] = memoryview(data)[found.start(1) : found.end(1)]
        return f'"url": "{short}"'.encode()

    return _URL.sub(stand_in, data), urls


def _plain(line: Line) -> dict[str, Any]:
    return {name: value for name, value in line._asdict().items() if value or name != "about"}


def to_archive(state: State) -> bytes:
    with state.store.transaction():  # so that records and lines are of one moment, though play goes on
        state, lines = State(state.store, state.seat), [line for _, line in state.store.lines()]
    chronicle = [_plain(line) for line in reversed(lines)]
    archive: dict[str, Any] = {"format": CAMPAIGN_FORMAT, "version": FORMAT}
    for kind, name in _KINDS.items():
        keys = [1] if kind is Table else () if kind is Picture else state.keys(kind)
        records = ((key, _record(state, kind, key)) for key in keys)
        archive[name] = [_entry(state, key, record) for key, record in records if record]
    saved = (key for key in pictures_in_use(state) if state.store.last_revision(RECORDS[Picture], key))
    archive[RECORDS[Picture]] = [partial(_picture, state, key) for key in saved]
    told_of = {each.get("scene") for each in archive["bouts"]} | {x.about for x in lines if x.mark == "scene"}
    former = ((key, state.latest(Scene, key)) for key in sorted(told_of - {None, 0, *state.keys(Scene)}))
    archive[_FORMER] = [_entry(state, key, scene) for key, scene in former if scene]
    # Each picture is read only as it is written, so that memory holds them once.
    out, encoder = io.BytesIO(), json.JSONEncoder(ensure_ascii=False, indent=1, default=call)
    out.writelines(map(str.encode, encoder.iterencode(archive | {"chronicle": chronicle})))
    if len(exported := out.getvalue()) > MAX_ARCHIVE:
        raise Refused(
            "This campaign is too large for an export that could be restored. Copy its file instead."
        )
    return exported


def public_archive(state: State) -> bytes:
    """An export of only what a seat may see of the cast, the rules and the chronicle."""
    with state.store.transaction():
        told = whole_chronicle(state := State(state.store, state.seat))
    chronicle = [
        _plain(Line(each.words, "", "story" if each.note or each.mark == "aloud" else each.mark))
        for each in told
    ]
    sheets, table = state.visible_sheets(), state.table
    public = Table(state.title, table.session, table.settings, table.pool)

    def public_member(key: int, sheet: Character) -> Member:
        member = state.cast[key]
        if not member.sheet_is_public:
            return Member(sheet, role=member.role)
        return replace(member, character=replace(sheet, hero_points=member.character.hero_points))

    cast = (public_member(*each) for each in sheets.items())
    shared = sorted((each for each in state.all(Value).values() if each.players), key=lambda each: each.name)
    return json.dumps(
        {
            "format": CAMPAIGN_FORMAT,
            "version": FORMAT,
            "table": [{"key": 1} | dump(public)],
            "cast": [{"key": key} | dump(member) for key, member in enumerate(cast, 1)],
            "values": [{"key": key} | dump(each) for key, each in enumerate(shared, 1)],
            "chronicle": chronicle,
        }
    ).encode()


def is_archive(start: bytes) -> bool:
    """Whether a file starts as a campaign's export does."""
    return CAMPAIGN_FORMAT.encode() in start[:200].replace(b"\0", b"")


def archive_in(path: Path) -> bytes | None:
    with path.open("rb") as file:
        if not is_archive(file.read(200)):
            return None
    if path.stat().st_size > MAX_ARCHIVE:
        raise Refused(
            f"{path.name} is past the limit of {MAX_ARCHIVE // 1_000_000} MB for a campaign's export."
        )
    return path.read_bytes()


def is_blank(state: State) -> bool:
    """Whether a restore would replace nothing that anyone has made."""
    made = any(state.keys(kind) for kind in (Member, Scene, Handout, Value))
    noted = any(note.text for note in state.all(Note).values())
    return not (made or noted or any(bout.contest for bout in state.all(Bout).values()))


@command()
def restore(step: Step, exported: bytes | str) -> None:
    """Fill a new campaign from an export. Undo cannot take this back."""
    if not is_blank(step):
        raise Refused(f"{step.store.name} is already in use. Restore into a new file.")
    step.store.drop_history()
    for kind in RECORDS:
        for key in step.keys(kind):
            step.drop(kind, key)
    for seat in step.store.seat_keys():
        if seat.startswith("player"):  # of a hero since removed, whose key may now be another's
            step.store.set_key(seat, None)
    try:
        text, urls = without_pictures(exported)
        _fill(step, json.loads(text), urls)
    except Refused:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        if isinstance(error, ValidationError):
            check_known(error, _NAME)
        raise Refused("That is not a whole campaign as hqwidgets exports it.") from error
    try:
        view(step, Look())
    except (Refused, LookupError, StopIteration) as error:  # as after editing it by hand
        raise Refused("That export refers to a character, contest or scene that it does not hold.") from error
    step.undoable = False


def _upgrade(bodies: dict[str, dict[int, Any]], version: int, key_of: format1.KeyOf) -> None:
    every = [
        ("scenes" if name == _FORMER else name, *x) for name, each in bodies.items() for x in each.items()
    ]
    for name, _, plain in every if version <= 2 else ():
        if version == 1:
            format1.upgrade(name, plain, key_of)
        format2.upgrade(name, plain)
    if version <= 3:
        last = deepcopy({name: bodies[name] for name in ("table", "prepared")})
        campaign = format3.Campaign(lambda name, key: bodies.get(name, {}).get(key), last.__getitem__)
        for name, key, plain in every:
            format3.upgrade(name, key, plain, campaign)


def _fill(step: Step, archive: dict[str, Any], urls: dict[str, memoryview]) -> None:
    def whole(picture: Shown) -> Shown:
        return replace(picture, url=str(urls[picture.url], "ascii")) if picture.url in urls else picture

    pictures: dict[int, Picture] = {}
    if archive["format"] != CAMPAIGN_FORMAT or not archive["table"]:
        raise ValueError(archive["format"])
    if archive["version"] > FORMAT:
        raise Refused("That export comes from a newer version of hqwidgets. Upgrade to restore it.")
    if archive.keys() - {"format", "version", "chronicle", _FORMER, *_KINDS.values()}:
        raise unknown("a kind of record", _NAME)
    names = {each["character"]["name"].casefold(): each["key"] for each in archive["cast"]}
    records: list[Record] = []
    # An export may be older than a kind of record.
    bodies = {
        x: {load(int, each.pop("key")): each for each in archive.get(x, ())}
        for x in (*_KINDS.values(), _FORMER)
    }
    _upgrade(bodies, archive["version"], lambda who: names.get(who.casefold()))
    for kind, name in _KINDS.items():
        for key, plain in bodies[name].items():
            record: Record = step.loaded(kind, key, plain)
            records.append(record)
            if isinstance(record, Member):
                step.put_member(key, record)
            elif isinstance(record, Picture):
                pictures[key] = record
            else:
                step.put(key, whole(record) if isinstance(record, Portrait) else record)
    step.pictures = ((key, whole(each)) for key, each in pictures.items())
    # Old contests still refer to those who have left, and a newcomer must not be given one of their keys.
    for key in set(step.subjects) - step.cast.keys():
        step.drop(Member, key)
    for record in records:
        if isinstance(record, Bout) and record.scene and not step.find(Scene, record.scene):
            step.drop(Scene, record.scene)
        if isinstance(record, Scene) and record.describes:
            owner = _NAMED.get(section(record.text).heading.kind, Scene)
            if owner is not Scene and not step.find(owner, record.describes):
                step.drop(owner, record.describes)
        if isinstance(record, Aloud | Telling) and record.scene and not step.find(Scene, record.scene):
            step.drop(Scene, record.scene)
        if isinstance(record, Prepared):  # which remembers what was removed, so that it stays away
            for key in record.texts.keys() - set(step.keys(Scene)) if record.source != "handout" else ():
                step.drop(Scene, key)
            for place, key in record.keys.items():
                if (named := _NAMED.get(place.partition(" ")[0])) and not step.find(named, key):
                    step.drop(named, key)
        if isinstance(record, Request) and record.member not in step.cast:
            raise KeyError(record.member)
        if isinstance(record, Portrait | Picture) and not record.url.startswith("data:image/"):
            raise ValueError(record.url)  # a page would fetch it from elsewhere
    for line in (load(Line, each) for each in archive["chronicle"]):
        step.tell(sanitised(line.text), sanitised(line.aside), line.mark, line.about)
        if (about := _ABOUT.get(line.mark)) and line.about and not step.find(about, line.about):
            step.drop(about, line.about)
    for key, plain in bodies[_FORMER].items():
        step.keep_former(key, step.loaded(Scene, key, plain))
