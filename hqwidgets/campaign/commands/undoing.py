"""Undo and Redo, which never put before players any words that were written out of their sight."""

import json
from collections.abc import Iterator
from dataclasses import replace

from ...adventure.editing import keeping_private
from ...adventure.sections import section
from ...rules.errors import Refused
from ..model.records import (
    OF_A_HANDOUT,
    RECORDS,
    Audience,
    Description,
    Member,
    Notes,
    Portrait,
    Scene,
)
from ..model.registry import Id
from ..model.state import Stale, State
from ..model.step import Step, command
from ..storage.store import StepRow
from ..story.handouts import audience


@command(repeats=True)
def undo(step: Step, id: Id | None = None, exact: bool = False) -> str:
    """Gives what it took back. Quick taps all carry one `id`, so unless `exact`, older steps follow it."""
    return _undo_or_redo(step, step.store.undoable(), id, exact=exact, done=False)


@command(repeats=True)
def redo(step: Step, id: Id | None = None, exact: bool = False) -> str:
    return _undo_or_redo(step, step.store.redoable(), id, exact=exact, done=True)


def _undo_or_redo(step: Step, nearest: StepRow | None, id: int | None, *, exact: bool, done: bool) -> str:
    if nearest is None:
        raise Refused(f"There is nothing to {'redo' if done else 'undo'}.")
    if id is not None and id != nearest.id and (exact or (nearest.id < id) == done):
        raise Stale
    before = State(step.store, step.seat)
    step.set_done(nearest.id, done=done)
    said = " ".join([nearest.label, *_withheld(step, before, nearest.id, done=done)])
    if not any(step.changed_since(before, kind) for kind in RECORDS):
        said = f"nothing. This stays, because words have been written over it: {said}"
    step.subjects = json.loads(nearest.subjects)
    step.label = f"{'Redone' if done else 'Undone'}: {said}"
    return said


def _readable(member: Member) -> set[type]:
    """The records with words of a character that some player can read."""
    kinds = {Description, Portrait} if member.name_is_public else set[type]()
    return kinds | ({Member} if member.sheet_is_public else set()) | ({Notes} if member.is_hero else set())


def _withheld(step: Step, before: State, id: int, *, done: bool) -> Iterator[str]:
    """Keeps from new readers whatever was rewritten after the step at which they lost it, and says so."""

    def is_rewritten(kind: type, key: int, shown_by: type) -> bool:
        since = id
        if done:  # they kept what this step gave them until it was undone, or until a later one changed that
            undone = step.store.first_undo_after(id)
            since = min(undone, step.store.next_change(RECORDS[shown_by], key, id) or undone)
        return step.store.step_of(RECORDS[kind], key, before.revision(kind, key)) > since

    for key in sorted(step.changed_since(before, Member) & before.cast.keys() & step.cast.keys()):
        was, now = before.cast[key], step.cast[key]
        opened = _readable(now) - _readable(was)
        if any(is_rewritten(kind, key, Member) for kind in opened and {Member, *opened}):
            step.write(key, now.with_standing(was.standing))
            yield f"{step.name(key)} stays {was.standing}, since their words were rewritten meanwhile."
    for key in step.changed_since(before, Scene):
        if (
            (old := before.find(Scene, key))
            and (new := step.find(Scene, key))
            and is_rewritten(Scene, key, Scene)
        ):
            was_private = [x.passage for x in section(old.text).boxes if x is not section(old.text).opening]
            if (opening := section(new.text).opening) and opening.passage in was_private:
                step.write(key, replace(new, text=keeping_private(old.text, new.text)))
    for key in sorted(step.changed_since(before, Audience)):
        had, has = audience(before, key), audience(step, key)
        is_wider = not had.everyone and (has.everyone or set(has.given) - set(had.given))
        if is_wider and any(is_rewritten(kind, key, Audience) for kind in OF_A_HANDOUT):
            step.write(key, had)
            yield "The handout is not shown again, since it was rewritten meanwhile."
