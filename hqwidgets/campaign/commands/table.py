"""The campaign as a whole: undo, its title, its rules and its game sessions."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ...rules.character import MAX_HERO_POINTS, tidy_name
from ...rules.errors import Refused
from ...rules.settings import Settings
from ..records import RECORDS, Member
from ..registry import Count, Key, Name, command
from ..state import Stale, Step
from ..store import StepLabel
from .play import put_on_table
from .sheet import points_text


@command()
def undo(step: Step, id: Key | None = None) -> None:
    _travel(step, step.store.undoable(), id, done=False)


@command()
def redo(step: Step, id: Key | None = None) -> None:
    _travel(step, step.store.redoable(), id, done=True)


def _travel(step: Step, nearest: StepLabel | None, seen: int | None, *, done: bool) -> None:
    if nearest is None:
        raise Refused(f"There is nothing to {'redo' if done else 'undo'}.")
    if seen not in (None, nearest.id):
        raise Stale
    cast, step.kept = dict(step.cast), True
    for kind, key, revision in step.store.set_done(nearest.id, done=done):
        if kind == RECORDS[Member] and key in cast:
            _keep_words(step, key, step.at(Member, key, revision), cast[key])
        elif kind == RECORDS[Member] and done:  # they join again
            then = step.find(Member, key)
            _keep_words(step, key, then, step.at(Member, key, step.store.last_kept(kind, key)))


def _keep_words(step: Step, key: int, then: Member | None, now: Member | None) -> None:
    """Carry what a player has written between then and now onto the sheet that has just been put back."""
    if then and now and (back := step.find(Member, key)):
        written = {
            field: words
            for field in ("description", "notes")
            if (words := getattr(now.character, field)) != getattr(then.character, field)
        }
        if written:
            step.put(key, replace(back, character=replace(back.character, **written)))


@command()
def set_title(step: Step, title: Name) -> None:
    if not (title := tidy_name(title, "a campaign")):
        raise Refused("A campaign needs a title.")
    step.change_table(title=title)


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
    # Points move between the sheets and the pool, so that switching neither makes nor loses any.
    heroes = list(step.heroes.values())
    step.change_table(settings=replace(new, shared_pool=False))
    if new.shared_pool != old.shared_pool and heroes:
        each, left = divmod(step.table.pool if old.shared_pool else 0, len(heroes))
        for index, hero in enumerate(heroes):
            own = step.sheet(hero.name).points if old.shared_pool else 0
            step.put_sheet(replace(hero, hero_points=min(MAX_HERO_POINTS, own + each + (index < left))))
        step.change_table(pool=min(MAX_HERO_POINTS, sum(hero.points for hero in heroes)) * new.shared_pool)
    step.change_table(settings=new)
    step.tell("The Narrator changes the rules.")


@command()
def end_session(step: Step, points: Count | None = None, session: Key | None = None) -> None:
    """Clear the table, every box and every downgrade, and award each hero their points."""
    if session not in (None, step.table.session):
        raise Stale
    points = step.settings.session_points if points is None else points
    for key, member in list(step.cast.items()):
        old = step.sheet(key)
        total = min(MAX_HERO_POINTS, old.points + points * (not member.hidden))
        if (new := replace(old.rested(), downgraded=(), hero_points=total)) != old:
            step.put_sheet(new)
    step.tell(
        f"Session {step.table.session} ends. Boxes clear, and each hero gains {points_text(step, points)}."
    )
    put_on_table(step, None)
    step.change_table(session=step.table.session + 1)
    step.tell(f"Session {step.table.session}", mark="session")
