"""What players ask for, and the Narrator's answer."""

from __future__ import annotations

from dataclasses import replace

from ...rules.character import Ability, Category, Character
from ...rules.errors import Refused
from ..records import Request
from ..registry import Key, Name, Saying, command
from ..state import Stale, Step
from . import cast, sheet
from .framing import new_frame
from .play import open_bout

MAX_REQUESTS = 5


def _ask(step: Step, request: Request) -> None:
    mine = [each for each in step.all(Request).values() if each.member == request.member]
    if len(mine) >= MAX_REQUESTS:
        raise Refused(f"The Narrator already has {MAX_REQUESTS} of your requests to answer.")
    if request not in mine:
        step.put(step.new_key(Request), request)


@command("player")
def propose_contest(
    step: Step, who: Name, kind: Name, goal: Saying = "", ability: Name = "", against: Name = ""
) -> None:
    step.check_acts_for(who)
    if against and against not in step.heroes:
        raise Refused("Choose another hero, or leave the opposition to the Narrator.")
    own = step.sheet(who)
    category = (own[ability].category if ability else None) or "physical"
    frame = new_frame(step, kind, [who], [against] if against else [], goal=goal, category=category)
    entries = (replace(frame.entries[0], ability=ability and own[ability].label), *frame.entries[1:])
    _ask(step, Request(step.key_of(who), frame=replace(frame, entries=entries)))


@command("player")
def ask_to_buy(step: Step, who: Name, name: Name, category: Category | None = None) -> None:
    step.check_acts_for(who)
    ability = Ability(name, category=category)
    sheet.bought(step, step.sheet(who), ability)  # refuse now what could never be granted
    _ask(step, Request(step.key_of(who), ability=ability))


@command("player")
def ask_to_raise(step: Step, who: Name, ability: Name, by: sheet.Raise = 1) -> None:
    step.check_acts_for(who)
    sheet.raised(step, step.sheet(who), ability, by)
    _ask(step, Request(step.key_of(who), ability=step.sheet(who)[ability], raise_by=by))


@command("player")
def submit_character(step: Step, who: Name, character: Character) -> None:
    step.check_acts_for(who)
    built = Character(character.name or who, character.abilities, description=character.description)
    _ask(step, Request(step.key_of(who), character=built))


@command("player")
def withdraw_request(step: Step, request: Key) -> None:
    """A player takes a request back, or the Narrator declines it."""
    record = step.get(Request, request)
    if not step.seat.is_narrator and record.member != step.seat.member:
        raise Stale
    step.drop(Request, request)
    if step.seat.is_narrator:
        name = step.sheet(record.member).name
        step.tell_of(name, f"The Narrator turns down {name}’s request.")


@command()
def grant_request(step: Step, request: Key) -> None:
    record = step.get(Request, request)
    old = step.sheet(record.member)
    step.drop(Request, request)
    if record.frame:
        open_bout(step, record.frame)
    elif record.ability and record.raise_by:
        sheet.raise_ability(step, old.name, record.ability.label, record.raise_by)
    elif record.ability:
        sheet.buy(step, old.name, record.ability.name, record.ability.category)
    elif built := record.character:
        step.put_sheet(
            replace(old, abilities=built.abilities, description=built.description or old.description)
        )
        cast.rename(step, old.name, built.name)
        step.tell_of(built.name, f"The Narrator accepts {built.name}’s new sheet.")
        if lost := dropped(old, built):
            step.tell_of(built.name, f"It no longer has {lost}.")


def dropped(old: Character, new: Character) -> str:
    """The abilities that a new sheet would take away."""
    return ", ".join(each.label for each in old if each.label not in new)
