"""An adventure that a page sends: its files, the preview of what it would do, and preparing it.

A page's files bring their own pictures, and can never ask for one of this computer's.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from ...adventure import Adventure
from ...adventure.files import MAX_FILES, gathered, in_memory
from ...adventure.merge import Settling
from ...rules.errors import Refused
from ..adventures.contents import OWN, adventure_titles, outlines
from ..adventures.names import described
from ..model.records import Scene
from ..model.registry import Id, Name, Saying
from ..model.state import State, query
from ..model.step import Step, command
from ..story.pictures import cleaned, decoded
from ..views.preview import PublicView, public_view
from .preparing import prepared, updated_by

Names = Annotated[list[Name], Field(max_length=10_000)]
_KEPT = 2
_LISTED = 200


@dataclass
class _Upload:
    files: dict[str, bytearray] = field(default_factory=dict)
    read: dict[str, Adventure] = field(default_factory=dict)  # by the encoding that was asked for


_uploads: dict[str, _Upload] = {}  # the latest, by the ids that pages gave them


@query()
def upload_adventure(state: State, upload: Name, name: Saying, at: Id, part: str) -> bool:
    """Take part of one of its files, in base64. In parts, a book and its maps fit the Narrator's messages."""
    found = _uploads.setdefault(upload, _Upload())
    for older in list(_uploads)[:-_KEPT]:
        del _uploads[older]
    file, data = found.files.setdefault(name, bytearray()), decoded(part)
    if at > len(file):
        raise Refused("Part of that file went astray. Choose it again.")
    if sum(map(len, found.files.values())) + len(data) > MAX_FILES:
        raise Refused(f"An adventure’s files can be {MAX_FILES // 10**6} MB at most, in all.")
    file[at:] = data
    found.read.clear()
    return True


def _sent(upload: str, encoding: str) -> Adventure:
    if not (found := _uploads.get(upload)):
        raise Refused("Those files are no longer here. Choose them again.")
    if encoding not in found.read:
        folder = in_memory({name: bytes(data) for name, data in found.files.items()})
        found.read[encoding] = Adventure._of(gathered(next(iter(found.files)), folder, encoding or None))
    files = found.read[encoding]._files
    for name, file in files.items():  # once, and not again for each preview
        with suppress(Refused):  # which preparing gives as a doubt
            files[name] = file._replace(data=cleaned(file.data, "handout"))
    return found.read[encoding]


@dataclass(frozen=True)
class Choices:
    """`updates` is an adventure's key, -1 for a new one, or None to go by its title."""

    upload: Name
    encoding: Name = ""
    updates: int | None = None
    same: Names = field(default_factory=list)  # those who are one with their namesakes
    take: Names = field(default_factory=list)  # the ids of conflicts to settle for the text
    keep: Names = field(default_factory=list)


def _target(state: State, adventure: Adventure, updates: int | None) -> int | None:
    if updates is None:
        return updated_by(state, adventure)
    return updates if updates in adventure_titles(state) else None


@command(pieces=["scenes"])
def prepare(step: Step, choices: Choices) -> tuple[str, int]:
    """Gives what it did, in words, and the key of the section to open."""
    adventure = _sent(choices.upload, choices.encoding)
    updates = _target(step, adventure, choices.updates)
    key, _ = prepared(step, adventure, updates, Settling(choices.take, choices.keep), choices.same)
    sections = outlines(step)[key].sections
    return step.label, next(
        (key for key, each in sections.items() if each.heading.level), next(iter(sections), 0)
    )


class PreviewView(TypedDict):
    title: str
    updates: int  # or -1
    adventures: list[tuple[int, str]]
    namesakes: list[str]
    scenes: int
    contests: int
    guessed: bool  # whether its encoding was
    added: list[str]
    changed: list[str]
    conflicts: list[tuple[str, str, str, str]]  # its id, what it is, the table's and the text's
    left: list[str]
    doubts: list[str]
    public: list[PublicView]


def _shortened(items: list[str]) -> list[str]:
    return items if len(items) <= _LISTED else [*items[:_LISTED], f"and {len(items) - _LISTED:,} more"]


@query()
def preview_adventure(state: State, choices: Choices) -> PreviewView | str:
    """What preparing would do, or why it cannot be done."""
    step = Step(state.store, state.seat, min)  # which is never saved
    try:
        adventure = _sent(choices.upload, choices.encoding)
        updates = _target(state, adventure, choices.updates)
        key, changes = prepared(
            step, adventure, updates, settling := Settling(choices.take, choices.keep), choices.same
        )
    except Refused as refusal:
        return str(refusal)
    new = (
        (outlines(step)[key].sections[x].heading.name, x, who)
        for x, who in described(step, key, "character").items()
    )
    return {
        "title": adventure.title,
        "updates": -1 if updates is None or (updates == OWN and not state.keys(Scene)) else updates,
        "adventures": list(adventure_titles(state).items()),
        "namesakes": [
            name
            for name, section, who in new
            if state.has(name)
            and not state.find(Scene, section)
            and (who not in state.cast or name in choices.same)
        ],
        "scenes": len(adventure._outline.scenes),
        "contests": sum(len(each.contests) for each in adventure._outline.sections.values()),
        "guessed": bool(adventure._guesses or choices.encoding),
        "added": _shortened(changes.added),
        "changed": _shortened(changes.changed),
        "conflicts": [(each._id, each.what, each.table, each.text) for each in settling.asked],
        "left": _shortened(changes.left),
        "doubts": _shortened(list(map(str, changes.doubts))),
        "public": public_view(state, step, key),
    }
