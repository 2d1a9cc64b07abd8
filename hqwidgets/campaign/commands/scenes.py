"""Contests prepared ahead."""

from __future__ import annotations

from dataclasses import replace

from ...rules.character import Category, tidy_name
from ...rules.errors import Refused
from ...rules.simple import Instigator
from ..bouts import current
from ..prospects import best_entry
from ..records import Scene
from ..registry import Key, Name, Prose, Saying, command
from ..state import Step
from .framing import Who, new_frame
from .play import open_bout

MAX_SCENES = 200


def _title(title: str) -> str:
    if not (title := tidy_name(title, "a scene")):
        raise Refused("A scene needs a title.")
    return title


@command()
def add_scene(
    step: Step,
    title: Name,
    opposition: list[Who] | None = None,
    kind: Name | None = None,
    goal: Saying = "",
    category: Category = "physical",
    instigator: Instigator = "first",
    notes: Prose = "",
    overwrite: bool = False,
) -> int:
    """Add a scene to the end of the list, or with `overwrite` in place of one with the same title.

    That one stays played if it was, and keeps its notes unless there are new ones.
    """
    frame = new_frame(step, kind, [], opposition or [], goal=goal, category=category, instigator=instigator)
    scene = Scene(frame, _title(title), notes)
    key = next(
        (key for key, each in step.all(Scene).items() if overwrite and each.title == scene.title), None
    )
    if old := step.find(Scene, key):
        scene = replace(scene, notes=notes or old.notes, played=old.played)
    if key is None:
        if len(step.table.scenes) >= MAX_SCENES:
            raise Refused(f"A campaign holds {MAX_SCENES} scenes at most.")
        key = step.new_key(Scene)
        step.change_table(scenes=(*step.table.scenes, key))
    if scene != step.find(Scene, key):
        step.put(key, scene)
    return key


@command()
def edit_scene(step: Step, scene: Key, title: Name | None = None, notes: Prose | None = None) -> None:
    old = step.get(Scene, scene)
    title = old.title if title is None else _title(title)
    step.put(scene, replace(old, title=title, notes=old.notes if notes is None else notes))


@command()
def move_scene(step: Step, scene: Key, to: Key) -> None:
    step.get(Scene, scene)
    order = [key for key in step.table.scenes if key != scene]
    order.insert(to, scene)
    step.change_table(scenes=tuple(order))


@command()
def remove_scene(step: Step, scene: Key) -> None:
    step.get(Scene, scene)
    step.drop(Scene, scene)
    step.change_table(scenes=tuple(key for key in step.table.scenes if key != scene))


@command()
def start_scene(step: Step, scene: Key, hero: Name | None = None, revision: Key | None = None) -> int:
    record = step.get(Scene, scene, revision)
    frame = current(step, record.frame)
    if hero:
        others = (entry for entry in frame.entries if entry.side and entry.name != hero)
        frame = replace(frame, entries=(best_entry(step, step.sheet(hero), frame), *others))
    step.put(scene, replace(record, played=True))
    return open_bout(step, frame, record.notes, None if record.played else scene)
