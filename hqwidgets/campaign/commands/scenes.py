"""Scenes: what is prepared ahead, and bringing it to the table."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from ...rules.character import Category, ability_key, tidy_name
from ...rules.errors import Refused
from ...rules.frame import Entry, Frame
from ...rules.simple import Instigator
from ..model.records import Handout, Scene
from ..model.registry import Id, Name, Named, Prose, Saying
from ..model.state import Stale, Step, command
from ..play.resistances import named_resistance
from ..play.scenes import scene_frame
from .framing import Who, new_frame
from .handouts import show_handout
from .play import open_bout, put_on_table

Several = Annotated[list[Named], Field(max_length=100)]
MAX_SCENES = 1_000


def _title(title: str) -> str:
    if not (title := tidy_name(title, "a scene")):
        raise Refused("A scene needs a title.")
    return title


def _as_seen(scene: Scene) -> Scene:
    """The chronicle follows a correction made at the table, but not the reworking of a scene after it."""
    return replace(scene, seen_as=(scene.title, scene.text))


def _with_party(step: Step, frame: Frame, party: dict[str, str]) -> Frame:
    def chosen(entry: Entry) -> Entry:
        ability = "" if entry.side or entry.bare else wanted[int(entry.who)]
        if not ability:
            return entry
        found = step.sheet(entry.who)[ability]
        return replace(
            entry, ability=ability_key(found), appropriate=found.category in (None, frame.category)
        )

    wanted = {step.key_of(name): ability for name, ability in party.items()}
    return replace(frame, entries=tuple(map(chosen, frame.entries)))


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
    party: dict[Name, Name] | None = None,
    contest: bool = True,
) -> int:
    """Add a scene to the end of the list, or with `overwrite` in place of one with the same title.

    That one gets the new contest and notes, where there are any. The rest of it stays.
    """
    heroes = list(party or ())
    kind = kind or ("group" if len(heroes) > 1 and step.settings.board == "d20" else None)
    frame = new_frame(
        step, kind, heroes, opposition or [], goal=goal, category=category, instigator=instigator
    )
    scene = Scene(_with_party(step, frame, party or {}) if contest else None, _title(title), notes)
    key = next(
        (key for key, each in step.all(Scene).items() if overwrite and each.title == scene.title), None
    )
    if old := step.find(Scene, key):
        scene = replace(old, frame=scene.frame or old.frame, notes=notes or old.notes)
    if key is None:
        if len(step.table.scenes) >= MAX_SCENES:
            raise Refused(f"A campaign holds {MAX_SCENES:,} scenes at most.")
        key = step.new_key(Scene)
        step.change_table(scenes=(*step.table.scenes, key))
    if scene != step.find(Scene, key):
        step.put(key, scene)
        step.label = f"The scene “{scene.title}” is prepared."
    return key


@command()
def edit_scene(
    step: Step,
    scene: Id,
    title: Name | None = None,
    notes: Prose | None = None,
    text: Prose | None = None,
    present: Several | None = None,
    handouts: Annotated[list[Id], Field(max_length=100)] | None = None,
    played: bool | None = None,
    contest: bool | None = None,
    opens_with: Id | None = None,
) -> None:
    """Change the fields given. `contest=True` adds a blank contest if it has none; False removes it.

    The handout that it `opens_with` is shown as it starts, and 0 is none.
    """
    old = step.get(Scene, scene)
    given = {
        "title": None if title is None else _title(title),
        "notes": notes,
        "text": text,
        "present": None if present is None else tuple(dict.fromkeys(map(step.key_of, present))),
        "handouts": None
        if handouts is None
        else tuple(x for x in dict.fromkeys(handouts) if step.get(Handout, x)),
        "played": played,
    }
    new = replace(old, **{field: value for field, value in given.items() if value is not None})  # type: ignore[arg-type]
    if opens_with and step.get(Handout, opens_with):
        new = replace(new, opens_with=opens_with, handouts=tuple(dict.fromkeys((*new.handouts, opens_with))))
    elif opens_with == 0 or new.opens_with not in new.handouts:
        new = replace(new, opens_with=0)
    if contest is not None:
        new = replace(new, frame=(old.frame or new_frame(step, None, [], [])) if contest else None)
    if new != old:
        step.put(scene, _as_seen(new) if step.table.scene == scene else new)
        step.label = step.label or f"The scene “{old.title}” is edited."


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
    if step.table.scene == scene:
        step.change_table(scene=None)


@command()
def start_scene(
    step: Step, scene: Id, hero: Named | list[Named] | None = None, played: bool | None = None
) -> int | None:
    """Start a scene, and return its bout's key or None. It is refused if `played` is out of date."""
    record = step.get(Scene, scene)
    if played not in (None, record.played):
        raise Stale
    heroes = [step.key_of(each) for each in (hero if isinstance(hero, list) else [hero]) if each]
    step.put(scene, _as_seen(replace(record, played=True)))
    if not (frame := scene_frame(step, record, heroes)):
        put_on_table(step, None)
    bout = open_bout(step, frame, record.notes, scene, replay=record.played) if frame else None
    if step.table.scene != scene:
        step.change_table(scene=scene, showing=(), heading=0)
        step.tell(record.title, mark="scene", about=scene)
        if step.find(Handout, record.opens_with):
            show_handout(step, record.opens_with)
    step.label = f"The scene “{record.title}” is started."
    for each in frame.entries if frame else ():
        if each.difficulty and not named_resistance(step.settings, each.difficulty):
            step.tell(aside=f"These rules have no “{each.difficulty}”, so {each.name} is as it was prepared.")
    return bout


@command()
def end_scene(step: Step) -> None:
    """Take the scene and its handouts off the screen, and clear the table."""
    step.label = "The scene ends."
    put_on_table(step, None)
    step.change_table(scene=None, showing=())
