"""An organiser's own lessons, read and played through before anyone is given them."""

import os
from collections.abc import Iterable
from pathlib import Path

from ..adventure.files import on_disk
from ..campaign.story.pictures import picture_url
from ..rules.errors import Refused, using_file
from ..sheets.files import decode
from . import LESSONS
from .screens import check
from .script import Screen, Script, parse, script_of

MAX_LESSON = 200_000  # bytes
#: Those that `--lessons` has added to the course, by name.
OWN: dict[str, Script] = {}


def written(text: str, folder: Path) -> Script:
    """A script whose pictures, which are in or under `folder`, have been read in."""
    script, pictures = parse(text), on_disk(folder)

    def pictured(screen: Screen) -> Screen:
        url = screen.picture and picture_url(pictures.picture(screen.picture, by_name=False), "handout")
        return screen.model_copy(update={"picture": url})

    check(script)
    return script.model_copy(
        update={"screens": tuple(map(pictured, script.screens)), "part": script.part or "Your club"}
    )


def loaded(path: Path) -> Script:
    with using_file(path, "read"), path.open("rb") as file:
        data = file.read(MAX_LESSON + 1)
    try:
        if len(data) > MAX_LESSON:
            raise Refused(f"It is past the limit of {MAX_LESSON // 1000} KB for a lesson.")
        return written(decode(path.name, data)[0], path.parent)
    except Refused as refusal:
        raise Refused(f"{path.name}: {refusal}") from None


def scripts_of(lessons: Iterable[str | os.PathLike[str]]) -> dict[str, Script]:
    """Each lesson by its name. A file's name is its own, less the ending, and a script's is its title."""
    scripts: dict[str, Script] = {}
    for each in lessons:
        if isinstance(each, os.PathLike) or each.lower().endswith(".toml"):
            name, script = Path(each).stem, loaded(Path(each).expanduser())
        elif "=" in each:
            name = (script := written(each, Path())).title
        else:
            name, script = each, OWN.get(each) or script_of(each)
        if name[:80] in scripts or (name in LESSONS and script is not script_of(name)):
            raise Refused(f"There is already a lesson called “{name}”. Give this one another name.")
        scripts[name[:80]] = script
    return scripts
