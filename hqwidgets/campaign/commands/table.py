"""The campaign as a whole: undo, its title, its rules and its game sessions."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from ...rules.character import MAX_HERO_POINTS, tidy_name
from ...rules.errors import Refused
from ...rules.settings import Settings
from ..bouts import ends_with_session, proposals, title_of, unfinished
from ..pool import shares
from ..records import OWN_WORDS, RECORDS, Bout
from ..registry import Count, Id, Name
from ..state import Stale, Step, command
from ..storage.store import StepRow
from .play import put_on_table
from .sheet import points_text


@command()
def undo(step: Step, id: Id | None = None, exact: bool = False) -> str:
    """Gives what it took back. Quick taps all carry one `id`, so unless `exact`, older steps follow it."""
    return _undo_or_redo(step, step.store.undoable(), id, exact=exact, done=False)


@command()
def redo(step: Step, id: Id | None = None, exact: bool = False) -> str:
    return _undo_or_redo(step, step.store.redoable(), id, exact=exact, done=True)


def _undo_or_redo(step: Step, nearest: StepRow | None, id: int | None, *, exact: bool, done: bool) -> str:
    if nearest is None:
        raise Refused(f"There is nothing to {'redo' if done else 'undo'}.")
    if id is not None and id != nearest.id and (exact or (nearest.id < id) == done):
        raise Stale
    step.store.set_done(nearest.id, done=done, spared=[RECORDS[kind] for kind in OWN_WORDS])
    step.kept, step.subjects = True, json.loads(nearest.subjects)
    step.label = f"{'Redone' if done else 'Undone'}: {nearest.label}"
    return nearest.label


@command()
def set_title(step: Step, title: Name) -> None:
    if not (title := tidy_name(title, "a campaign")):
        raise Refused("A campaign needs a title.")
    step.change_table(title=title)
    step.label = f"The campaign is titled “{title}”."


@command()
def set_rules(step: Step, preset: Name | None = None, changes: dict[Name, Any] | None = None) -> None:
    """Take up a preset, then change any settings. A contest under way keeps the rules that it began with."""
    old = step.settings
    base = Settings.of(preset, real_dice=old.real_dice) if preset else old
    typed = {
        name: int(x) if isinstance(x, str) and x.isdecimal() and len(x) < 9 else x
        for name, x in (changes or {}).items()
    }
    new = Settings.of(base, **typed)
    if new == old:
        return
    points = shares(step)
    step.change_table(settings=replace(new, shared_pool=False))
    step.tell("The Narrator changes the rules.")
    # Points move between the sheets and the pool, so that switching neither makes nor loses any.
    if old.shared_pool and not new.shared_pool:
        for key, share in points.items():
            step.put_sheet(key, replace(step.sheet(key), hero_points=min(share, MAX_HERO_POINTS)))
        step.change_table(pool=0)
        step.tell(
            f"The pool is shared out: {', '.join(f'{step.name(key)} {x}' for key, x in points.items())}."
        )
    elif new.shared_pool and not old.shared_pool:
        step.change_table(pool=min(MAX_HERO_POINTS, sum(points.values())))
        step.tell(f"The heroes pool their {points_text(step, step.table.pool)}.")
    step.change_table(settings=new)


@command()
def end_session(step: Step, points: Count | None = None, session: Id | None = None) -> None:
    """Clear the table, every box and every downgrade, and award each hero their points."""
    if session not in (None, step.table.session):
        raise Stale
    points = step.settings.session_points if points is None else points
    step.label = f"Session {step.table.session} ends."
    put_on_table(step, None)
    for key, bout in unfinished(step).items():
        if any(map(ends_with_session, proposals(step, bout))):
            step.put(key, replace(step.get(Bout, key), lapsed=len(bout.verdicts)))
            step.tell(aside=f"The boxes and downgrades proposed for “{title_of(step, bout)}” lapse.")
    for key, member in list(step.cast.items()):
        old = step.sheet(key)
        total = min(MAX_HERO_POINTS, old.points + points * member.is_hero)
        if (new := replace(old.rested(), downgraded=(), hero_points=total)) != old:
            step.put_sheet(key, new)
    step.tell(
        f"Session {step.table.session} ends. Boxes clear, and each hero gains {points_text(step, points)}."
    )
    step.change_table(session=step.table.session + 1, heading=0, scene=None, showing=())
    step.tell(f"Session {step.table.session}", mark="session")
