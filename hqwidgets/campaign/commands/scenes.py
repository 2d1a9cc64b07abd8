"""Contests prepared ahead."""

from __future__ import annotations

from dataclasses import replace

from ...rules.character import Category, tidy_name
from ...rules.errors import Refused
from ...rules.simple import Instigator
from ..bouts import without_departed
from ..forecasts import best_entry
from ..records import Scene
from ..registry import Id, Name, Named, Prose, Saying
from ..state import Stale, Step, command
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
        step.label = f"The scene “{scene.title}” is prepared."
    return key


@command()
def edit_scene(step: Step, scene: Id, title: Name | None = None, notes: Prose | None = None) -> None:
    old = step.get(Scene, scene)
    title = old.title if title is None else _title(title)
    step.put(scene, replace(old, title=title, notes=old.notes if notes is None else notes))
    step.label = f"The scene “{old.title}” is edited."


@command()
def move_scene(step: Step, scene: Id, to: Id) -> None:
    step.label = f"The scene “{step.get(Scene, scene).title}” is moved."
    order = [key for key in step.table.scenes if key != scene]
    order.insert(to, scene)
    step.change_table(scenes=tuple(order))


@command()
def remove_scene(step: Step, scene: Id) -> None:
    step.label = f"The scene “{step.get(Scene, scene).title}” is removed."
    step.drop(Scene, scene)
    step.change_table(scenes=tuple(key for key in step.table.scenes if key != scene))


@command()
def start_scene(
    step: Step, scene: Id, hero: Named | list[Named] | None = None, played: bool | None = None
) -> int:
    """Each `hero` starts on their best ability in the scene's category. `played` is as the page saw it."""
    record = step.get(Scene, scene)
    if played not in (None, record.played):
        raise Stale
    frame = without_departed(step, record.frame)
    if heroes := [step.key_of(each) for each in (hero if isinstance(hero, list) else [hero]) if each]:
        others = (entry for entry in frame.entries if entry.side and entry.who not in heroes)
        frame = replace(frame, entries=(*(best_entry(step, each, frame) for each in heroes), *others))
    step.put(scene, replace(record, played=True))
    step.label = f"The scene “{record.title}” is started."
    return open_bout(step, frame, record.notes, scene, replay=record.played)
