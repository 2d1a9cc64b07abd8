"""Editing an adventure's text in place, and showing any of it to the players."""

from typing import Literal

from ...adventure.contests import with_contest, without_contest
from ...adventure.editing import (
    as_box,
    as_callout,
    inserted,
    keeping_private,
    picture_mark,
    removed,
    spliced,
    tidy,
    with_field,
)
from ...adventure.markup import lines_of, source_of
from ...adventure.sections import Section
from ...adventure.words import Passage, passage, quotation
from ...rules.errors import Refused
from ..adventures.contents import OWN, added_picture, adventure_of, picture_key, text_of, title_of
from ..adventures.contests import planned
from ..adventures.names import cast_of
from ..model.records import Aloud, Bout, Scene
from ..model.registry import Id, Name, Named, Prose, Text
from ..model.state import Stale, check_unchanged
from ..model.step import Step, command
from ..play.bouts import is_unfinished
from ..story.pictures import decoded
from .framing import new_scene_frame
from .handouts import keep_picture, player_of, show_picture
from .play import put_on_table
from .sections import save_text


def _found(text: Section, line: int, was: str) -> tuple[int, int]:
    """Where some lines are now, though others may have been added or taken out around them."""
    lines, wanted = ([each.rstrip("\r\n") for each in x] for x in (text.lines, lines_of(was)))
    starts = [
        at for at in range(len(lines)) if lines[at] == wanted[0] and lines[at : at + len(wanted)] == wanted
    ]
    if not starts:
        check_unchanged(was, "")
    start = min(starts, key=lambda at: abs(at - line))
    return start, start + len(wanted)


def _between_blocks(text: Section, line: int) -> int:
    line = max(line, text.blocks[0].end if text.heading.level else 0)
    return next(
        (each.end for each in text.blocks if each.start < line < each.end), min(line, len(text.lines))
    )


@command(pieces=["scenes"])
def write_in(
    step: Step,
    scene: Id,
    line: Id,
    text: Text = "",
    was: Text = "",
    kind: Literal["text", "box", "note"] = "text",
) -> None:
    """Put words into a section at a line, in place of any that it `was`. Undo takes back only a removal."""
    old, words = text_of(step, scene), tidy(text)
    if kind == "box":
        words = quotation(words) if was or source_of(words).comments else words and as_box(words)
    elif kind == "note" and words and old.heading.kind == "handout":
        words = as_callout(words)
    if was:
        start, end = _found(old, line, was)
        gap = "\n" * (not "".join(lines_of(was)[-1:]).strip())
        new = (
            spliced(old.text, start, end, words + gap, comments=False)
            if words
            else removed(old.text, start, end)
        )
    else:
        new = inserted(old.text, _between_blocks(old, line), words) if words else old.text
    is_whole = len(lines_of(was)) >= len(old.lines)
    save_text(
        step,
        scene,
        new if (kind == "box" and words) or is_whole else keeping_private(old.text, new),
        undoable=not words,
    )
    step.label = (
        f"“{title_of(step.get(Scene, scene))}” {'is edited' if words else 'has a passage taken out'}."
    )


@command(pieces=["scenes"], in_text=True)
def add_to_scene(step: Step, scene: Id, line: Id, picture: str | None = None) -> int | None:
    """Put a picture, in base64, or else a contest into a section at a line. Gives that contest's place."""
    old = text_of(step, scene)
    line, place = _between_blocks(old, line), None
    if picture is not None:
        new = inserted(old.text, line, picture_mark(added_picture(keep_picture(step, decoded(picture)))))
    elif old.heading.kind == "handout":
        raise Refused("A handout is given to the players, so it cannot hold a contest.")
    else:
        frame, place = new_scene_frame(step, {}, [], None), sum(each.start < line for each in old.contests)
        new = with_contest(old.text, line, frame, cast_of(step, adventure_of(step, scene)))
    save_text(step, scene, new, undoable=True)
    step.label = f"A {'contest' if picture is None else 'picture'} is added to “{old.heading.name}”."
    return place


@command(pieces=["scenes"], in_text=True)
def edit_contest(
    step: Step,
    contest: Id,
    label: Literal["Victory", "Defeat", "Suitable", "Optional"] | None = None,
    text: Prose = "",
    was: Prose | None = None,
) -> None:
    """Write one of a prepared contest's fields. With no `label`, take the contest out."""
    if not (found := planned(step, contest)):
        raise Stale
    old = text_of(step, found.scene)
    if label:
        check_unchanged(was, found.block.value(label), text := " ".join(text.split()))
    new = with_field(old.text, label, text, found.place) if label else without_contest(old.text, found.place)
    save_text(step, found.scene, new, undoable=not label)
    step.label = f"A contest in “{old.heading.name}” is {'edited' if label else 'taken out'}."


def show(step: Step, words: Passage, scene: int, to: int | str | None) -> None:
    adventure, hero = adventure_of(step, scene) if scene else OWN, player_of(step, to)
    pictures = [key for name in words.pictures if (key := picture_key(step, adventure, name))]
    if not (words.words or pictures):
        raise Refused("There is nothing in that to show.")
    bout = step.find(Bout, step.table.bout)
    if not hero and bout and bout.over and not is_unfinished(step, bout):
        put_on_table(step, None)  # the story has moved on from its result
    for each in pictures:
        show_picture(step, each, hero)
    if words.words:
        step.put(key := step.new_key(Aloud), Aloud(words.words, scene, hero))
        step.tell(mark="aloud", about=key)
        step.change_table(aloud=(*(x for x in step.table.aloud if step.get(Aloud, x).to != hero), key))
    opening = " ".join(words.words.split()[:6])[:80] + "…" if words.words else "a picture"
    step.label = f"{f'{step.name(hero)} alone' if hero else 'Everyone'} is shown “{opening}”."


@command(pieces=["scenes"])
def read_aloud(step: Step, scene: Id = 0, id: Name = "", text: Prose = "", to: Named | None = None) -> None:
    """Show a passage of a section, by the `id` of its words as the page drew them, or else any `text`."""
    if not scene:
        return show(step, passage("\n".join(source_of(text).lines), guarded=True), 0, to)
    if not (found := next((each for each in text_of(step, scene).passages() if each.id == id), None)):
        raise Stale
    return show(step, found, scene, to)
