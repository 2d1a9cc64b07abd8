"""The contests that are written in scenes, how they went, and so which branches are still open."""

from __future__ import annotations

from typing import NamedTuple

from ...adventure.blocks import Block
from ...adventure.contests import read_contest
from ...adventure.outline import Exit, Way
from ...adventure.sections import section
from ...rules.contest.frame import Frame
from ...rules.errors import Refused
from ..model.records import Bout, Scene
from ..model.state import State, derived
from .contents import adventure_of, outlines, scene_titles, sections, title_of
from .names import cast_of

_SERIAL = 2**32  # a contest's id is its section's key, and this many for each of its serial


class Planned(NamedTuple):
    """A contest as its text sets it up. With a `hindrance` it is in doubt, and cannot be started."""

    id: int
    scene: int
    place: int
    block: Block
    frame: Frame
    hindrance: str

    @property
    def serial(self) -> int:
        return self.id // _SERIAL


def serials(scene: Scene) -> tuple[int, ...]:
    count = len(section(scene.text).contests)
    return scene.serials if len(scene.serials) == count else tuple(range(count))


@derived
def planned_in(state: State, key: int) -> list[Planned]:
    if not (scene := state.find(Scene, key)) or section(scene.text).heading.kind == "handout":
        return []
    found = []
    for place, (serial, block) in enumerate(zip(serials(scene), section(scene.text).contests, strict=True)):
        read = read_contest(block, cast_of(state, adventure_of(state, key)))
        found.append(Planned(key + serial * _SERIAL, key, place, block, read.frame, read.hindrance))
    return found


def planned(state: State, id: int | None) -> Planned | None:
    return next((each for each in planned_in(state, (id or 0) % _SERIAL) if each.id == id), None)


def contest_title(state: State, id: int) -> str:
    """Its scene's, and for any but the scene's first contest its number too."""
    title, found = title_of(state.get(Scene, id % _SERIAL)), planned(state, id)
    number = f", contest {found.place + 1}" if found and found.place else ""
    return scene_titles(state).get(id % _SERIAL, title) + number


def numbered_contest(state: State, key: int, number: int) -> Planned:
    contests = planned_in(state, key)
    if not contests:
        raise Refused("That scene has no contest. Add one first.")
    if not (isinstance(number, int) and 1 <= number <= len(contests)):
        raise Refused(f"That scene has no contest {number}: choose from 1 to {len(contests)}.")
    return contests[number - 1]


def way_taken(state: State, scene: Scene, place: int) -> Way | None:
    """How one of a section's contests ended. After a tie the Narrator chooses, and this is "Next"."""
    bout = state.find(Bout, scene.bouts.get(serials(scene)[place]))
    if not (bout and bout.outcome) or bout.in_play:
        return None
    return "Victory" if bout.outcome.is_victory else "Defeat" if bout.outcome.is_defeat else "Next"


def open_exits(state: State, key: int, exits: list[Exit]) -> list[Exit]:
    """Those that no result has shut. Once the table has gone through one, only that is open."""
    scene = state.get(Scene, key)
    ways = {x: way_taken(state, scene, x.contest) for x in exits if x.contest is not None and x.way != "Next"}
    still = [each for each in exits if ways.get(each) in (None, "Next", each.way)]
    later = [each for each in exits if state.get(Scene, each.to).place > scene.place]
    taken = [each for each in later if scene.played and state.get(Scene, each.to).played]
    return (
        [each for each in exits if each in taken or (each in still and each.way == "Next")]
        if taken
        else still
    )


@derived
def passed_over(state: State) -> set[int]:
    """The scenes that only branches not taken lead to."""
    records, passed = sections(state), set[int]()
    for outline in outlines(state).values():
        begun = any(records[key].played for key in outline.scenes)
        ways_in: dict[int, list[int | None]] = {}  # the scene that each exit is from, or None if it is shut
        for key, exits in outline.exits.items() if begun else ():
            still = open_exits(state, key, exits)
            for each in exits:
                ways_in.setdefault(each.to, []).append(key if each in still else None)
        for key in (each for each in outline.sections if each in ways_in and not records[each].played):
            forward = [x for x in ways_in[key] if x is None or records[x].place < records[key].place]
            passed |= {key} if forward and all(x is None or x in passed for x in forward) else set()
    return passed


def to_play(state: State) -> list[int]:
    passed = passed_over(state)
    return [key for key in scene_titles(state) if not (sections(state)[key].played or key in passed)]
