"""A table's own files, as `--kinds` and `--lessons` name them."""

import runpy
from collections.abc import Sequence
from pathlib import Path


def take_in(kinds: Sequence[Path | str], lessons: Sequence[Path | str]) -> None:
    for file in kinds:
        runpy.run_path(str(file))
    if lessons:
        from .lessons.own import OWN, scripts_of  # most tables start without the course

        OWN.update(scripts_of(map(Path, lessons)))
