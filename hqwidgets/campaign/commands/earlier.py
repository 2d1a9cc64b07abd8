"""Bringing back words and pictures that were removed or replaced."""

from dataclasses import replace
from typing import Any

from ...adventure.merge import Settling, merged
from ...rules.errors import Refused
from ...rules.text import numbered
from ..model.records import WRITINGS, Bout, Member, Note, Portrait, Record, Scene, Table
from ..model.registry import Id
from ..model.step import Step, command
from ..play.pool import pay_in
from ..story.earlier import Earlier, earlier
from .framing import frame_contest
from .sections import save_text
from .sheet import edit_ability
from .table import set_title


@command("player")
def bring_back(step: Step, number: Id) -> None:
    """What it replaces can be brought back in its turn."""
    if not (found := next((each for each in earlier(step) if each.number == number), None)):
        raise Refused("That is not among what has been removed or replaced. Look again.")
    step.label = f"Brought back: {found.what}."
    key = found.key
    if found.owner is Member:
        return _to_the_cast(step, found)
    if found.owner is Table:
        return set_title(step, found.text)
    if found.owner is Bout:
        if not step.table.bout:
            raise Refused("No contest is being framed to give that goal to. Start one first.")
        return frame_contest(step, step.table.bout, goal=found.text)
    record: Any = step.latest(found.owner, key)
    if found.owner is Note:
        return step.write(key, replace(record, text=found.text, secret=record.secret or found.secret))
    if found.field == "picture":
        return step.put(key, replace(record, picture=found.picture))
    if found.owner is Scene and found.field:
        with_it, without = found.edit
        return save_text(
            step, key, merged({key: without}, {key: record.text}, {key: with_it}, Settling(True)).texts[key]
        )
    if found.owner is Scene:
        return step.put(key, record)
    return step.put(key, replace(record, **{found.field: found.text} if found.field else {}))


def _to_the_cast(step: Step, found: Earlier) -> None:
    key = found.key
    if found.field in WRITINGS:
        step.write(key, WRITINGS[found.field](found.text))
    elif found.field == "note":
        if found.ability not in step.sheet(key):
            raise Refused("That ability has left the sheet. Copy the note from here.")
        edit_ability(step, key, found.ability, note=found.text)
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
