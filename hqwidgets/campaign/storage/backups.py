"""Checked copies of a campaign in a folder beside it, and putting one back.

Copies named by their date alone are thinned out as they age. Any other file in the folder is left alone.
"""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

from ...rules.errors import Refused
from .database import RESTORE, Database, address_of, connect, damaged, explained, format_of, last_step, one

LATEST, DAYS, MONTHS = 5, 7, 12  # how many are kept: the latest, and the last of each day and of each month
_DATED = "????-??-??_??????.hq"
_RETIRED = "replaced-links.txt"
_SIDE_FILES = ("-wal", "-shm", "-journal")


def folder_of(campaign: Path) -> Path:
    return Path(f"{campaign}.backups")


def backups_of(campaign: Path) -> list[Path]:
    """Every copy, newest first."""
    return sorted(folder_of(campaign).glob("*.hq"), key=lambda each: each.stem, reverse=True)


def listed(campaign: Path) -> dict[str, Path]:
    """Every copy by its number, which counts from the newest."""
    if not (copies := backups_of(campaign)):
        raise Refused(f"{campaign.name} has no backups in {folder_of(campaign)}.")
    return {str(number): copy for number, copy in enumerate(copies, 1)}


def named(campaign: Path, name: str) -> Path:
    """The copy with that number or name, or else the file at that path."""
    for number, copy in enumerate(backups_of(campaign), 1):
        if name in (str(number), copy.name, copy.stem):
            return copy
    if not Path(name).is_file():
        raise Refused(f"There is no backup {name}. “hqwidgets restore {campaign.name}” lists them.")
    return Path(name)


def check(path: Path, name: str = "") -> None:
    """Refuse a file unless all of it reads as a campaign."""
    name = name or path.name
    with explained(name), closing(connect(path)) as db:
        format_of(db, name)
        flaws = (
            "SELECT 1 FROM pragma_integrity_check WHERE integrity_check != 'ok'",
            "SELECT 1 FROM versions WHERE NOT json_valid(coalesce(body, '0'))",
            "SELECT 1 FROM lines WHERE instr(CAST(text || aside AS BLOB), zeroblob(8))",
        )
        if path.stat().st_size % one(db, "PRAGMA page_size") or any(one(db, each) for each in flaws):
            raise damaged(name)


def check_not_emptied(campaign: Path) -> None:
    """Refuse an emptied file. If it is missing, keep a new campaign from thinning out the old backups."""
    if not campaign.exists():
        with suppress(OSError):
            for copy in folder_of(campaign).glob(_DATED):
                copy.rename(copy.with_stem(f"{copy.stem}-earlier"))
    elif not campaign.stat().st_size and backups_of(campaign):
        raise Refused(f"{campaign.name} is empty, but was not always: {RESTORE}.")


@contextmanager
def _claimed(partial: Path) -> Iterator[None]:
    """Hold a lock in a folder. SQLite's ends with its process, however that ends."""
    with closing(sqlite3.connect(partial / "lock", timeout=0)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def _is_abandoned(partial: Path) -> bool:
    """An empty folder may be one that another process has only just made."""
    with suppress(sqlite3.Error, OSError):
        if any(partial.iterdir()) or time.time() - partial.stat().st_mtime > 60:
            with _claimed(partial):
                return True
    return False


@contextmanager
def _writing(folder: Path) -> Iterator[Path]:
    """A place to write, so that half a copy never passes for a whole one."""
    try:
        folder.mkdir(exist_ok=True)
        for left in folder.glob("partial-*"):
            if _is_abandoned(left):
                shutil.rmtree(left, ignore_errors=True)
        with (
            tempfile.TemporaryDirectory(prefix="partial-", dir=folder) as partial,
            explained(folder.name),
            _claimed(Path(partial)),
        ):
            yield Path(partial, "copy")
    except OSError as error:
        cause = "it is read-only" if isinstance(error, PermissionError) else error.strerror
        raise Refused(f"No copy can be kept in {folder}: {cause}.") from error


def _finish(partial: Path, name: str) -> None:
    """Make a copy one self-contained file, and sure to be on the disk."""
    with explained(name), closing(sqlite3.connect(partial)) as copy:
        copy.execute("PRAGMA journal_mode = DELETE")
    with partial.open("rb+") as file:
        os.fsync(file.fileno())


def _free_name(folder: Path, reason: str = "") -> Path:
    """Named for this second, or for the next after the latest copy if the clock has gone back."""
    moment = datetime.now()
    for each in folder.glob(f"{_DATED.removesuffix('.hq')}*"):
        with suppress(ValueError):
            moment = max(moment, datetime.strptime(each.name[:17], "%Y-%m-%d_%H%M%S") + timedelta(seconds=1))
    return folder / f"{moment:%Y-%m-%d_%H%M%S}{f'-{reason}' if reason else ''}.hq"


def keep_copy(campaign: Database, reason: str = "", folder: Path | None = None) -> Path:
    """Copy a campaign into its folder. One kept for a `reason` is never thinned out, and is kept as it is."""
    assert campaign.path
    with _writing(folder := folder or folder_of(campaign.path)) as partial:
        with closing(sqlite3.connect(partial)) as copy:
            # Steps wait while this is written, but not for `_finish`.
            copy.execute("PRAGMA synchronous = OFF")
            campaign.copy_into(copy)
        _finish(partial, campaign.name)
        if not reason:
            check(partial, campaign.name)
        return partial.replace(_free_name(folder, reason))


def rescue(campaign: Database) -> Path:
    """Copy a campaign whose file has gone: beside where it was, or else into the user's data folder."""
    try:
        return keep_copy(campaign, "rescued")
    except Refused:
        import platformdirs  # here, so that a learner on the site does not fetch it

        folder = platformdirs.user_data_path("hqwidgets", appauthor=False) / "rescued"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        return keep_copy(campaign, f"rescued-{Path(campaign.name).stem}", folder)


def retire(campaign: Path, key: str) -> None:
    """Note a replaced key beside the backups, so that no older copy of the file brings it back."""
    with suppress(OSError):  # where nothing can be written, no backup is either
        (folder := folder_of(campaign)).mkdir(exist_ok=True)
        with (folder / _RETIRED).open("a", encoding="ascii") as file:
            print(key, file=file)


def retired_keys(campaign: Path) -> list[str]:
    with suppress(OSError):
        return (folder_of(campaign) / _RETIRED).read_text(encoding="ascii", errors="ignore").split()
    return []


def _fingerprint(path: Path) -> object:
    """What tells one state of a campaign from another. None for a file that cannot be read."""
    with suppress(sqlite3.Error), closing(connect(path)) as db:
        return last_step(db), db.execute("SELECT * FROM keys ORDER BY seat").fetchall()
    return None


def keys_in(path: Path) -> list[dict[str, str]]:
    untouched = f"{address_of(path.absolute())}?immutable=1"  # it may be damaged, and is to be kept as it is
    with suppress(sqlite3.Error), closing(sqlite3.connect(untouched, uri=True)) as db:
        return [{"seat": seat, "key": key} for seat, key in db.execute("SELECT seat, key FROM keys")]
    return []


def is_sound(path: Path) -> bool:
    try:
        check(path)
    except Refused:
        return False
    return True


def back_up(campaign: Database) -> Path | None:
    """Keep a checked copy if the campaign has changed since the last, and thin out the others."""
    with campaign.transaction():
        if not campaign.path or campaign.trouble or not campaign.one("SELECT 1 FROM steps"):
            return None
    older = sorted(folder_of(campaign.path).glob(_DATED), reverse=True)
    if older and _fingerprint(older[0]) == _fingerprint(campaign.path) and is_sound(older[0]):
        return None
    copies = [keep_copy(campaign), *(each for each in older if _fingerprint(each))]
    kept = set(copies[:LATEST])
    for length, how_many in ((len("2026-12-25"), DAYS), (len("2026-12"), MONTHS)):
        last_of_each = {each.name[:length]: each for each in reversed(copies)}
        kept.update(list(last_of_each.values())[-how_many:])
    for old in set(copies) - kept:
        with suppress(OSError):
            old.unlink()
    return copies[0]


def restore(campaign: Path, backup: Path) -> Path | None:
    """Put a backup in a campaign's place. Gives where the file that it replaces is kept."""
    check(backup)
    with _writing(folder := folder_of(campaign)) as partial:
        with (
            explained(backup.name),
            closing(connect(backup)) as source,
            closing(sqlite3.connect(partial)) as copy,
        ):
            source.backup(copy)
            with copy:  # so that the links given out since that backup go on working
                latest = next(filter(None, map(keys_in, (campaign, *backups_of(campaign)))), [])
                copy.executemany("UPDATE keys SET key = :key WHERE seat = :seat", latest)
        _finish(partial, backup.name)
        replaced = _free_name(folder, "replaced") if campaign.exists() else None
        # Side files go with the file that they belong to. Left here, they would be played onto the backup.
        for ending in ("", *_SIDE_FILES):
            try:
                Path(f"{campaign}{ending}").rename(f"{replaced or folder / 'stray'}{ending}")
            except FileNotFoundError:
                pass
            except PermissionError as error:  # Windows moves no file that is open
                raise Refused(
                    f"{campaign.name} cannot be replaced while it is open. "
                    "Stop hqwidgets and any notebook that has it, and try again."
                ) from error
        partial.replace(campaign)
    return replaced
