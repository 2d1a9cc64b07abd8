"""Bringing back words and pictures that were removed or replaced."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ...rules.character import numbered
from ...rules.errors import Refused
from ..model.records import WRITINGS, Bout, Member, Note, Portrait, Record, Scene, with_words
from ..model.registry import Id
from ..model.step import Step, command
from ..play.pool import pay_in
from ..story.earlier import Earlier, earlier
from .framing import frame_contest
from .handouts import save_handout
from .scenes import save_scene


@command("player")
def bring_back(step: Step, number: Id) -> None:
    """What it replaces can be brought back in its turn."""
    if not (found := next((each for each in earlier(step) if each.number == number), None)):
        raise Refused("That is not among what has been removed or replaced. Look again.")
    step.label = f"Brought back: {found.what}."
    key = found.key
    if found.owner is Member:
        return _to_the_cast(step, found)
    if found.owner is Bout:
        if not step.table.bout:
            raise Refused("No contest is being framed to give that goal to. Start one first.")
        return frame_contest(step, step.table.bout, goal=found.text)
    record: Any = step.latest(found.owner, key)
    if found.owner is Note:
        return step.write(key, replace(record, text=found.text, secret=record.secret or found.secret))
    if found.field == "picture":
        return save_handout(step, key, replace(record, picture=found.picture))
    if isinstance(record, Scene) and found.field == "goal" and not record.frame:
        raise Refused("That scene has no contest for a goal. Add one first.")
    record = with_words(record, {found.field: found.text} if found.field else {})
    return save_scene(step, key, record) if isinstance(record, Scene) else save_handout(step, key, record)


def _to_the_cast(step: Step, found: Earlier) -> None:
    key = found.key
    if found.field in WRITINGS:
        step.write(key, WRITINGS[found.field](found.text))
    elif found.field and (portrait := step.read(Portrait, key, found.picture)):
        step.put(key, portrait)
    elif member := step.latest(Member, key):
        sheet = replace(member.character, name=numbered(member.character.name, step.has))
        step.put(key, replace(member, character=sheet))
        kinds: list[type[Record]] = [Portrait, *WRITINGS.values()]
        for kind in kinds:
            if record := step.latest(kind, key):
                step.put(key, record)
        if member.is_hero:
            pay_in(step, sheet.points, returning=True)
        step.tell_of(key, f"{sheet.name} is back in the story.")
