"""Dated copies of a campaign, in a folder beside it."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path

from ..rules.errors import Refused
from .store import Store

KEPT = 5


def back_up(store: Store) -> Path:
    """Copy a campaign's file, then drop all but the last few copies."""
    folder = Path(f"{store.path}.backups")
    partial, copy = folder / "partial", folder / f"{datetime.now():%Y-%m-%d_%H%M%S}.hq"
    try:
        folder.mkdir(exist_ok=True)
        partial.unlink(missing_ok=True)
        try:
            store.copy_to(partial)  # under another name, so that half a copy never passes for a backup
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)
        older = sorted(each for each in folder.glob("????-??-??_??????.hq") if each != copy)
        for old in older[: 1 - KEPT]:
            old.unlink()
    except OSError as error:
        raise Refused(f"{folder} cannot be written to: {error.strerror}.") from error
    return copy
