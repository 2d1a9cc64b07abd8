"""Scenes: making them by hand, and bringing them to the table."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from ...adventure import editing
from ...adventure.contests import with_contest, with_frame, without_contest
from ...adventure.phrases import as_line, as_name
from ...adventure.sections import section
from ...rules.contest.frame import Frame
from ...rules.editions.ladder import named_resistance
from ...rules.errors import Refused
from ...rules.kinds.known import saved_kind
from ...rules.text import tidy_name
from ..adventures.contents import OWN, adventure_of, picture_key, scene_titles, sections, text_of, title_of
from ..adventures.contests import Planned, numbered_contest, planned_in
from ..adventures.names import cast_of, handouts_in, handouts_of
from ..model.records import Bout, Handout, Scene, Telling
from ..model.registry import Id, Name, Named, Prose
from ..model.state import State, check_unchanged
from ..model.step import Step, command
from ..play.bouts import begun, frame_sheets, unfinished, without_departed
from ..play.resistances import with_numbers_fixed
from ..play.scenes import heading_in, scene_frame, telling_on_stage
from ..play.uses import readied
from .framing import new_scene_frame
from .handouts import show_handout, show_picture
from .play import open_bout, put_on_table
from .sections import places, save_sections, save_text

Several = Annotated[list[Named], Field(max_length=100)]


def tidy_title(title: str) -> str:
    if not (title := tidy_name(title, "a scene")):
        raise Refused("A scene needs a title.")
    return title


def blank_scene(title: str) -> str:
    return f"## Scene: {as_line(tidy_title(title))}\n\n"


def with_fields(
    state: State,
    adventure: int,
    source: str,
    *,
    text: str | None = None,
    notes: str | None = None,
    frame: Frame | None = None,
    present: list[int] | None = None,
    handouts: list[int] | None = None,
    opens_with: int | None = None,
) -> str:
    """A scene's text with any of these changed. The `frame` is its first contest's."""
    if text is not None:
        source = editing.with_opening(source, text)
    if notes is not None:
        source = editing.with_notes(source, notes)
    if frame and section(source).contests:
        source = with_frame(source, 0, frame, cast_of(state, adventure))
    elif frame:
        source = with_contest(source, len(section(source).lines), frame, cast_of(state, adventure))
    if present is not None:
        source = editing.with_field(
            source, "Present", ", ".join(map(cast_of(state, adventure).listed, present))
        )
    for label, keys in (("Handouts", handouts), ("Opens with", None if opens_with is None else [opens_with])):
        if keys is not None:
            titles = handouts_of(state, adventure)[1]
            source = editing.with_field(source, label, ", ".join(as_name(titles[key]) for key in keys if key))
    return source


def new_scene(step: Step, text: str) -> int:
    was_play = step.is_play
    save_sections(step, OWN, {(key := step.new_key(Scene)): text}, earlier={})
    if not was_play:
        step.count_as_writing()
    return key


@command(pieces=["scenes"])
def add_scene(step: Step, title: Name) -> int:
    """Add a blank scene to the end of the campaign's own adventure."""
    step.label = f"The scene “{tidy_title(title)}” is prepared."
    return new_scene(step, blank_scene(title))


def _rewrite(step: Step, key: int, title: str | None, text: str | None, notes: str | None) -> None:
    """The chronicle follows a correction made while a scene is on the table, and none made afterwards."""
    old = text_of(step, key)
    source = with_fields(step, adventure_of(step, key), old.text, text=text, notes=notes)
    save_text(step, key, editing.with_name(source, tidy_title(title)) if title is not None else source)
    if step.table.scene == key and (found := telling_on_stage(step)):
        new, told = text_of(step, key), found[1]
        told = replace(told, title=new.heading.name) if new.heading.name != old.heading.name else told
        told = replace(told, text=new.opening_words) if new.opening_words != old.opening_words else told
        if told != found[1]:
            step.write(found[0], told)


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
    """Change the fields given. `contest=True` adds a blank contest if it has none; False removes them all.

    The handout that it `opens_with` is shown as it starts, and 0 is none. `was` is what an edit of one of its
    texts began from.
    """
    old = text_of(step, scene)
    for now, typed in ((old.heading.name, title), (old.notes, notes), (old.opening_words, text)):
        if typed is not None:
            check_unchanged(was, now, typed)
    is_writing = all(each is None for each in (present, handouts, played, contest, opens_with))
    _rewrite(step, scene, title, text, notes)
    source = text_of(step, scene).text
    for _ in old.contests if contest is False else ():
        source = without_contest(source, 0)
    for key in filter(None, (*(handouts or ()), opens_with)):
        step.get(Handout, key)
    drops_it = handouts is not None and not {*handouts_in(step, scene, "Opens with")} <= {*handouts}
    if drops_it and opens_with is None:
        opens_with = 0
    if opens_with is not None and handouts is None:  # the one that it opened with stays among them
        handouts = handouts_in(step, scene)
    source = with_fields(
        step,
        adventure_of(step, scene),
        source,
        frame=new_scene_frame(step, {}, [], None) if contest and not old.contests else None,
        present=present and list(dict.fromkeys(map(step.key_of, present))),  # type: ignore[arg-type]
        handouts=handouts and list(dict.fromkeys(handouts)),
        opens_with=opens_with,
    )
    save_text(step, scene, source, undoable=not is_writing)
    if played not in (None, (record := step.get(Scene, scene)).played):
        step.put(scene, replace(record, played=bool(played), bouts=record.bouts if played else {}))
    step.label = step.label or f"The scene “{old.heading.name}” is edited."


@command(pieces=["scenes"])
def move_scene(step: Step, scene: Id, to: Id) -> None:
    """`to` is a place among the scenes of every adventure."""
    record = step.get(Scene, scene)
    others = [key for key in scene_titles(step) if key != scene]
    if others and [*others[:to], scene, *others[to:]] != list(scene_titles(step)):
        order = [0, others[to]] if to < len(others) else [others[-1], 0]
        step.put(scene, replace(record, place=places(step, order)[0]))
        step.label = f"The scene “{title_of(record)}” is moved."


@command(pieces=["scenes"])
def remove_scene(step: Step, scene: Id) -> None:
    step.label = f"The scene “{title_of(step.get(Scene, scene))}” is removed."
    step.drop(Scene, scene)
    if step.table.scene == scene:
        step.change_table(scene=None)


@command(pieces=["scenes"])
def start_scene(
    step: Step,
    scene: Id,
    hero: Named | list[Named] | None = None,
    contest: int | None = 1,
    revision: Id | None = None,
    heading: Id = 0,
    quietly: bool = False,
) -> int | None:
    """Start a scene and one of its contests, by number, and give that bout's key.

    It is refused if the text has changed since the `revision` shown. A `heading` is the line of a smaller one
    within it, to start in its place. Started `quietly`, a contest comes to the table with no scene told.
    """
    record = step.get(Scene, scene, revision)
    heroes = [step.key_of(each) for each in (hero if isinstance(hero, list) else [hero]) if each]
    has_one = contest is not None and (contest != 1 or planned_in(step, scene))
    chosen = numbered_contest(step, scene, contest) if has_one and contest is not None else None
    title, opening = heading_in(step, scene, heading)
    if bout := chosen and _bring(step, chosen, heroes):
        record = replace(record, bouts=record.bouts | {chosen.serial: bout})
    else:
        put_on_table(step, None)
    step.put(scene, replace(record, played=True))
    told = telling_on_stage(step)
    is_new = step.table.scene != scene or (not chosen and told and told[1].title != title)
    if is_new and not quietly:
        step.change_table(scene=scene, showing=(), aloud=(), heading=0)
        step.put(telling := step.new_key(Telling), Telling(scene, title, opening.words))
        step.tell(mark="telling", about=telling)
        for key in filter(None, (picture_key(step, adventure_of(step, scene), x) for x in opening.pictures)):
            show_picture(step, key, 0)
        for key in [] if heading else handouts_in(step, scene, "Opens with")[:1]:
            show_handout(step, key)
    step.label = f"The scene “{title}” is started." if is_new or not chosen else "A contest is set up."
    return bout or None


def _bring(step: Step, contest: Planned, heroes: list[int]) -> int:
    if contest.hindrance:
        raise Refused(f"This contest cannot start until a doubt is settled. {contest.hindrance}")
    frame, record = scene_frame(step, contest.frame, heroes), sections(step)[contest.scene]
    if not (step.table.scene == contest.scene and contest.serial in record.bouts):
        _ready_the_foe(step, frame)
    bout = _under_way(step, contest, frame, heroes)
    bout = bout or open_bout(step, frame, contest.scene, replay=record.played)
    foes = [
        sum(x.count for x in each.entries if x.side)
        for each in (frame, without_departed(step, contest.frame))
    ]
    if saved_kind(frame.kind).rolls_once and foes[0] < foes[1]:
        step.tell(aside=f"Each hero rolls once, so {foes[0]} of the {foes[1]} in the opposition take part.")
    for each in frame.entries:
        if each.difficulty and not named_resistance(step.settings, each.difficulty):
            name = each.name or step.name(each.who)
            step.tell(aside=f"These rules have no “{each.difficulty}”, so {name} is as it was prepared.")
    return bout


def _ready_the_foe(step: Step, frame: Frame) -> None:
    with suppress(Refused):  # a contest that cannot begin yet has no lead
        has_uses = any(each.uses is not None for each in frame.entries)
        if has_uses and (contest := begun(step, Bout(frame)).contest):
            for who, sheet in readied(frame, contest.lineup, frame_sheets(step, frame)).items():
                if who in step.cast and sheet != step.sheet(who):
                    step.put_sheet(int(who), sheet)
                    step.tell(
                        aside=f"{sheet.name}’s points and boxes are set to the uses that this scene gives."
                    )


def _under_way(step: Step, contest: Planned, frame: Frame, heroes: list[int]) -> int | None:
    """Starting a contest of the scene that is being played goes back to it, and never opens a second."""
    record = step.get(Scene, contest.scene)
    latest = record.bouts.get(contest.serial)
    for key, bout in reversed(unfinished(step, latest=True).items()):
        # Earlier formats did not note the bout, and their scenes had one contest.
        is_its = key == latest if record.bouts else bout.scene == contest.scene
        is_on = step.table.scene == contest.scene or key == step.table.bout
        if is_its and is_on and bout.in_play and (not bout.contest or set(heroes) <= set(bout.everyone)):
            if not bout.contest:
                step.put(key, replace(bout, frame=with_numbers_fixed(frame)))
            put_on_table(step, key)
            return key
    return None


@command(pieces=["scenes"])
def end_scene(step: Step) -> None:
    """Take the scene, its handouts and its words off the screen, and clear the table."""
    step.label = "The scene ends."
    put_on_table(step, None)
    step.change_table(scene=None, showing=(), aloud=())
