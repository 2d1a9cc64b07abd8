"""The contests that are written in scenes, how they went, and so which branches are still open."""

from itertools import zip_longest
from typing import NamedTuple

from ...adventure.blocks import Block
from ...adventure.branches import passed_by
from ...adventure.contests import read_contest
from ...adventure.outline import Exit, Way
from ...adventure.sections import section
from ...rules.contest.frame import Frame
from ...rules.errors import Refused
from ..model.records import Bout, Scene, Telling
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
    """Those that no result has shut. Going through one shuts the rest, but for any that a result earned."""
    scene = state.get(Scene, key)
    ways = {x: way_taken(state, scene, x.contest) for x in exits if x.contest is not None and x.way != "Next"}
    still = [each for each in exits if ways.get(each) in (None, "Next", each.way)]
    later = [each for each in exits if state.get(Scene, each.to).place > scene.place]
    taken = [each for each in later if scene.played and state.get(Scene, each.to).played]
    return [x for x in exits if x in taken or ways.get(x, "Next") == x.way] if taken else still


def _refused_at(state: State, key: int, exits: list[Exit], following: int | None) -> set[int]:
    """The branches that a scene's results have turned away from. Going back, or nowhere, turns from none."""
    still, records = open_exits(state, key, exits), sections(state)
    shut = {each.to for each in exits} - {each.to for each in still}
    onward = [x for x in still if not records[x.to].played or records[x.to].place > records[key].place]
    if not onward:
        return set()
    # Where only one outcome has an exit, the other's branch is the scene that follows.
    is_lone = len({each.way for each in exits}) == 1 and onward[0].way != "Next"
    is_taken = is_lone and way_taken(state, records[key], onward[0].contest or 0) == onward[0].way
    return shut | ({following} - {each.to for each in still} if is_taken and following else set())


@derived
def refused(state: State) -> set[int]:
    """The unplayed scenes at the heads of branches not taken."""
    records, found = sections(state), set[int]()
    for outline in outlines(state).values():
        for key, following in zip_longest(outline.scenes, outline.scenes[1:]):
            if records[key].played and key in outline.exits:
                found |= _refused_at(state, key, outline.exits[key], following)
    return {key for key in found if not records[key].played}


@derived
def passed_over(state: State) -> set[int]:
    """The scenes that only branches not taken lead to."""
    records, passed = sections(state), set[int]()
    for outline in outlines(state).values():
        if own := refused(state) & outline.sections.keys():
            exits = {
                key: [x.to for x in open_exits(state, key, each) if not records[x.to].played]
                for key, each in outline.exits.items()
            }
            passed |= passed_by(own, exits, outline.scenes[-1])
    return passed


def to_play(state: State) -> list[int]:
    passed = passed_over(state)
    return [key for key in scene_titles(state) if not (sections(state)[key].played or key in passed)]


def onward_from(state: State, key: int) -> list[int]:
    """The scenes that a scene's open exits lead to, or else the next of its adventure that is yet to play."""
    outline = outlines(state)[adventure_of(state, key)]
    if leads := [each.to for each in open_exits(state, key, outline.exits.get(key, []))]:
        return list(dict.fromkeys(leads))
    place, waiting = state.get(Scene, key).place, set(to_play(state))
    return [each for each in outline.scenes if each in waiting and state.get(Scene, each).place > place][:1]


def last_started(state: State) -> int | None:
    """The scene that was started last, if it is still there."""
    told = state.find(Telling, max(state.saved_keys(Telling), default=0))
    return told.scene if told and told.scene in scene_titles(state) else None
