"""The campaigns that a Narrator can open from the page: those in the data folder, and those served lately."""

import json
import re
from contextlib import suppress
from datetime import date
from hashlib import sha256
from os import fsencode
from pathlib import Path

import platformdirs
from typing_extensions import TypedDict

from ..campaign import Campaign, keeper_of
from ..campaign.sample import open_sample, sample_path
from ..campaign.storage.backups import check, folder_of, keys_in
from ..rules.editions.settings import rules_in
from ..rules.errors import Refused, using_file
from ..rules.text import numbered
from ..saving import write_whole

RECENT = 10  # campaigns remembered. Those in the data folder are listed however long ago they were played
_LONGEST_STEM = 40


class Shelved(TypedDict):
    id: str  # what a page calls it, so that no page ever sends a path
    path: str
    title: str
    session: int
    heroes: list[str]
    sample: bool
    trouble: str  # why it cannot be opened, or ""


def data_folder() -> Path:
    return platformdirs.user_data_path("hqwidgets", appauthor=False).resolve()


def own_folder() -> Path:
    """Where campaigns that are started from the page are kept."""
    return data_folder() / "campaigns"


def id_of(path: Path) -> str:
    return sha256(fsencode(path)).hexdigest()[:16]


def _recent() -> list[Path]:
    with suppress(OSError, ValueError, TypeError):  # the list is a convenience, and is soon made again
        listed = map(Path, json.loads((data_folder() / "recent.json").read_bytes()))
        return [path for path in listed if path.is_absolute()]
    return []


def remember(path: Path) -> None:
    """Put a campaign first among the recent ones."""
    recent = list(dict.fromkeys([path, *_recent()]))[:RECENT]
    with suppress(OSError):  # a campaign can be played without a data folder
        (folder := data_folder()).mkdir(parents=True, exist_ok=True)
        write_whole(folder / "recent.json", json.dumps(list(map(str, recent))).encode())


def _paths() -> list[Path]:
    own = sorted((path.resolve() for path in own_folder().glob("*.hq")), reverse=True)
    return list(dict.fromkeys([*_recent(), *own, sample_path()]))


def keys_elsewhere(served: Path) -> list[str]:
    """The keys to the other campaigns, whose players are asked to wait."""
    return [each["key"] for path in _paths() if path != served for each in keys_in(path)]


def _open_existing(path: Path) -> Campaign:
    """`Campaign.open` would put a new campaign in the place of one that has been moved."""
    if path == sample_path():
        return open_sample()
    if not path.is_file():
        raise Refused(f"{path.name} has been moved or deleted, or its disk is not plugged in.")
    return Campaign.open(path)


def _described(path: Path) -> Shelved:
    found = Shelved(
        id=id_of(path),
        path=str(path),
        title=path.stem,
        session=0,
        heroes=[],
        sample=path == sample_path(),
        trouble="",
    )
    try:
        with using_file(path.name, "read"), _open_existing(path) as game:
            found.update({"title": game.title, "session": game.session, "heroes": list(game.heroes)})
    except Refused as refusal:
        found["trouble"] = str(refusal)

    return found


def campaigns() -> list[Shelved]:
    """The one served last comes first."""
    return [_described(path) for path in _paths()]


def reopen(id: str) -> Campaign:
    if not (path := next((path for path in _paths() if id_of(path) == id), None)):
        raise Refused("That campaign is no longer on the list.")
    game = _open_existing(path)
    try:
        check(path)
    except Refused:
        game.close()
        raise
    return game


def _free_path(title: str) -> Path:
    """Only letters and digits of a title reach a file's name. The date keeps it from being Windows's CON."""
    words = "-".join(re.findall(r"[^\W_]+", title.lower()))[:_LONGEST_STEM]
    folder, stem = own_folder(), f"{date.today()}-{words}".rstrip("-")

    def is_taken(name: str) -> bool:
        return (path := folder / f"{name}.hq").exists() or folder_of(path).exists()

    return folder / f"{numbered(stem, is_taken, '{}-{}')}.hq"


def start(title: str, rules: str) -> Campaign:
    """A new campaign in the data folder. Anything that is refused is refused before there is a file."""
    with Campaign() as draft:
        draft.title = title
        draft.set_rules(rules)
        title, blank = draft.title, draft.export()
    for other in campaigns():
        if other["title"].casefold() == title.casefold() and not (other["trouble"] or other["sample"]):
            raise Refused(
                f"You already have a campaign called “{other['title']}”. Open it, or choose another."
            )
    return _shelved(title, blank)


def restore(exported: bytes) -> Campaign:
    """A new campaign in the data folder, from an export. A title that is in use is numbered."""
    titles = {each["title"].casefold() for each in campaigns()}
    with Campaign() as draft:
        draft.restore(exported)
        draft.title = numbered(draft.title, lambda title: title.casefold() in titles)
        return _shelved(draft.title, draft.export())


def _shelved(title: str, exported: bytes) -> Campaign:
    own_folder().mkdir(parents=True, exist_ok=True)
    (path := _free_path(title)).touch(exist_ok=False)
    game = Campaign.open(path)
    try:
        game.restore(exported)  # as one step, which Undo cannot take back
    except Refused:
        game.close()
        path.unlink()
        raise
    return game


def open_club(rules: str) -> Campaign:
    """Where `hqwidgets learn` keeps its links and its learners' progress."""
    data_folder().mkdir(parents=True, exist_ok=True)
    club = Campaign.open(data_folder() / "club.hq")
    with keeper_of(club).step("set_rules") as step:
        step.change_table(club=True, settings=rules_in(rules))
    return club
