"""Scenes: what is prepared ahead, and bringing it to the table."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from ...rules.character import Category, ability_key, tidy_name
from ...rules.errors import Refused
from ...rules.frame import Frame
from ...rules.group import GroupContest
from ...rules.ladder import named_resistance
from ...rules.simple import Instigator
from ..model.records import Bout, Handout, Scene, Telling
from ..model.registry import Id, Name, Named, Prose, Registered, Saying
from ..model.state import Stale, check_unchanged
from ..model.step import Step, command
from ..play.bouts import begun, frame_sheets, plays_coins, unfinished, without_departed
from ..play.resistances import with_numbers_fixed
from ..play.scenes import scene_frame, telling_on_stage
from ..play.uses import readied
from .framing import Who, new_frame
from .handouts import show_handout
from .play import open_bout, put_on_table

Several = Annotated[list[Named], Field(max_length=100)]
MAX_SCENES = 1_000


def tidy_title(title: str) -> str:
    if not (title := tidy_name(title, "a scene")):
        raise Refused("A scene needs a title.")
    return title


def new_scene_frame(
    step: Step, party: dict[str, str], opposition: list[Who], kind: str | None, **fields: Any
) -> Frame:
    kind = kind or ("group" if len(party) > 1 and step.settings.board == "d20" else None)
    # A table that shows no categories must not have one choose its heroes' abilities.
    fields["category"] = fields.get("category") or ("physical" if plays_coins(step) else None)
    frame = new_frame(step, kind, list(party), opposition, in_scene=True, **fields)
    wanted = {step.key_of(name): ability for name, ability in party.items() if ability}
    entries = (
        replace(x, ability=ability_key(step.sheet(x.who)[wanted[int(x.who)]])) if x.who in wanted else x
        for x in frame.entries
    )
    return replace(frame, entries=tuple(entries))


def _drafted(
    step: Step,
    title: Name,
    opposition: list[Who] | None = None,
    kind: Name | None = None,
    goal: Saying = "",
    category: Category | None = None,
    instigator: Instigator = "first",
    notes: Prose = "",
    party: dict[Name, Name] | None = None,
    contest: bool = True,
    text: Prose = "",
) -> Scene:
    """A scene that is not yet saved. Any opposition, kind, goal or party makes a contest too."""
    title, frame = tidy_title(title), None
    if opposition or kind or goal or party or contest:
        frame = new_scene_frame(
            step, party or {}, opposition or [], kind, goal=goal, category=category, instigator=instigator
        )
    return Scene(frame, title, notes, text=text)


drafted = Registered(_drafted, ("narrator",), {})  # with its arguments checked as a command's are


@command(pieces=["scenes"])
def add_scene(step: Step, title: Name, contest: bool = True) -> int:
    """Add a blank scene to the end of the list."""
    scene = drafted(step, title, contest=contest)
    step.label = f"The scene “{scene.title}” is prepared."
    return new_scene(step, scene)


def new_scene(step: Step, scene: Scene) -> int:
    if len(step.keys(Scene)) >= MAX_SCENES and len(step.scenes) >= MAX_SCENES:
        raise Refused(f"A campaign holds {MAX_SCENES:,} scenes at most.")
    step.write(key := step.new_key(Scene), scene)
    return key


def save_scene(step: Step, key: int, scene: Scene) -> None:
    """The chronicle follows a correction made while a scene is on the table, and none made afterwards."""
    old = step.find(Scene, key)
    step.put(key, scene)
    if step.table.scene == key and old and (found := telling_on_stage(step)):
        rewritten = {x: getattr(scene, x) for x in ("title", "text") if getattr(scene, x) != getattr(old, x)}
        if rewritten:
            step.write(found[0], replace(found[1], **rewritten))


@command(pieces=["scenes"])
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
    was: Prose | None = None,
) -> None:
    """Change the fields given. `contest=True` adds a blank contest if it has none; False removes it.

    The handout that it `opens_with` is shown as it starts, and 0 is none. `was` is what an edit of one of its
    texts began from.
    """
    old = step.get(Scene, scene)
    for now, typed in ((old.title, title), (old.notes, notes), (old.text, text)):
        if typed is not None:
            check_unchanged(was, now, typed)
    given = {
        "title": None if title is None else tidy_title(title),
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
        new = replace(new, frame=(old.frame or new_scene_frame(step, {}, [], None)) if contest else None)
    if new != old:
        save_scene(step, scene, new)
        step.label = step.label or f"The scene “{old.title}” is edited."


@command(pieces=["scenes"])
def move_scene(step: Step, scene: Id, to: Id) -> None:
    step.label = f"The scene “{step.get(Scene, scene).title}” is moved."
    order = [key for key in step.scenes if key != scene]
    order.insert(to, scene)
    step.change_table(scenes=tuple(order))


@command(pieces=["scenes"])
def remove_scene(step: Step, scene: Id) -> None:
    step.label = f"The scene “{step.get(Scene, scene).title}” is removed."
    step.drop(Scene, scene)
    if step.table.scene == scene:
        step.change_table(scene=None)


@command(pieces=["scenes"])
def start_scene(
    step: Step, scene: Id, hero: Named | list[Named] | None = None, played: bool | None = None
) -> int | None:
    """Start a scene, and return its bout's key or None. It is refused if `played` is out of date."""
    record = step.get(Scene, scene)
    if played not in (None, record.played):
        raise Stale
    heroes = [step.key_of(each) for each in (hero if isinstance(hero, list) else [hero]) if each]
    step.put(scene, replace(record, played=True))
    if frame := scene_frame(step, record, heroes):
        if not (step.table.scene == scene and record.played):
            _ready_the_foe(step, frame)
        bout = _under_way(step, scene, frame, heroes) or open_bout(step, frame, scene, replay=record.played)
    else:
        put_on_table(step, bout := None)
    if step.table.scene != scene:
        step.change_table(scene=scene, showing=(), heading=0)
        step.put(telling := step.new_key(Telling), Telling(scene, record.title, record.text))
        step.tell(mark="telling", about=telling)
        if step.find(Handout, record.opens_with):
            show_handout(step, record.opens_with)
    step.label = f"The scene “{record.title}” is started."
    if frame and record.frame and frame.kind == GroupContest.kind:
        foes = [
            sum(x.count for x in each.entries if x.side)
            for each in (frame, without_departed(step, record.frame))
        ]
        if foes[0] < foes[1]:
            step.tell(
                aside=f"Each hero rolls once, so {foes[0]} of the {foes[1]} in the opposition take part."
            )
    for each in frame.entries if frame else ():
        if each.difficulty and not named_resistance(step.settings, each.difficulty):
            step.tell(aside=f"These rules have no “{each.difficulty}”, so {each.name} is as it was prepared.")
    return bout


def _ready_the_foe(step: Step, frame: Frame) -> None:
    with suppress(Refused):  # a contest that cannot begin yet has no lead
        if any(each.uses is not None for each in frame.entries) and (
            contest := begun(step, Bout(frame)).contest
        ):
            for who, sheet in readied(frame, contest, frame_sheets(step, frame)).items():
                if who in step.cast and sheet != step.sheet(who):
                    step.put_sheet(int(who), sheet)
                    step.tell(
                        aside=f"{sheet.name}’s points and boxes are set to the uses that this scene gives."
                    )


def _under_way(step: Step, scene: int, frame: Frame, heroes: list[int]) -> int | None:
    """Starting the scene that is being played goes back to its contest, and never opens a second."""
    for key, bout in reversed(unfinished(step, latest=True).items()) if step.table.scene == scene else ():
        if bout.scene == scene and bout.in_play and (not bout.contest or set(heroes) <= set(bout.everyone)):
            if not bout.contest:
                step.put(key, replace(bout, frame=with_numbers_fixed(frame)))
            put_on_table(step, key)
            return key
    return None


@command(pieces=["scenes"])
def end_scene(step: Step) -> None:
    """Take the scene and its handouts off the screen, and clear the table."""
    step.label = "The scene ends."
    put_on_table(step, None)
    step.change_table(scene=None, showing=())
