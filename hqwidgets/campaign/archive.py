"""The whole campaign as JSON, and back. It holds everything but the undo history and the seats' keys."""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path

from ..rules.errors import Refused
from ..sheets.exports import CAMPAIGN_FORMAT, CAMPAIGN_VERSION
from .records import RECORDS, Table, dump, load
from .state import State, Step
from .store import Told
from .views import Look, view

MAX_ARCHIVE = 200_000_000


def to_archive(state: State) -> bytes:
    archive: dict[str, object] = {"format": CAMPAIGN_FORMAT, "version": CAMPAIGN_VERSION}
    for kind, name in RECORDS.items():
        records = {1: replace(state.table, title=state.title)} if kind is Table else state.all(kind)
        archive[name] = [{"key": key} | dump(record) for key, record in records.items()]
    archive["chronicle"] = [line._asdict() for line in state.store.lines(secrets=True)]
    return json.dumps(archive, ensure_ascii=False, indent=1).encode()


def archive_in(path: Path) -> bytes | None:
    """A file's contents, if it starts as a campaign's export does."""
    with path.open("rb") as file:
        if CAMPAIGN_FORMAT.encode() not in file.read(200).replace(b"\0", b""):
            return None
    if path.stat().st_size > MAX_ARCHIVE:
        raise Refused(
            f"{path.name} is past the limit of {MAX_ARCHIVE // 1_000_000} MB for a campaign's export."
        )
    return path.read_bytes()


def restore(step: Step, data: bytes) -> None:
    if not step.store.is_empty():
        raise Refused(f"{step.store.name} is already in use. Restore into a new file.")
    try:
        archive = json.loads(data)
        if archive["format"] != CAMPAIGN_FORMAT:
            raise ValueError(archive["format"])
        if archive["version"] > CAMPAIGN_VERSION:
            raise Refused("That export comes from a newer version of hqwidgets. Upgrade to restore it.")
        for kind, name in RECORDS.items():
            for plain in archive[name]:
                step.put(load(int, plain["key"]), load(kind, plain))
        step.lines += [load(Told, line) for line in archive["chronicle"]]
    except Refused:
        raise
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise Refused("That is not a whole campaign as hqwidgets exports it.") from error


def check_shows(state: State) -> None:
    """Refuse a restored campaign whose parts do not fit together, as after editing it by hand."""
    try:
        view(state, Look())
    except (Refused, LookupError, StopIteration) as error:
        raise Refused("That export refers to a character, contest or scene that it does not hold.") from error
