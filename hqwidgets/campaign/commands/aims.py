"""Recovery, flaws and a community's resources: contests with an aim, and what the Narrator does by hand."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from ...rules.aims import Aim, Deed
from ...rules.character import Ability, Condition, Key, ability_key
from ...rules.d20 import D20Contest
from ...rules.errors import Refused
from ...rules.frame import MAX_SAYING, Frame, rating_on, worth
from ...rules.rating import MAX_RATING, signed
from ..model.registry import Name, Named, Number
from ..model.state import State
from ..model.step import Step, command
from .framing import new_frame
from .play import begin, open_bout

Standalone = Literal["recovery", "hindrance", "resist", "draw", "bolster"]


def _resource(state: State, community: int, which: Key) -> Ability:
    if state.cast[community].standing != "community":
        raise Refused(f"{state.name(community)} is not a community.")
    return state.sheet(community)[which]


def _condition(state: State, who: int, name: Key) -> Condition:
    for each in state.sheet(who).conditions:
        if each.name == name:
            return each
    raise Refused(f"{state.name(who)} has no “{name}”.")


def _terms(state: State, deed: Deed, at: int, what: Key) -> tuple[Aim, str, tuple[str, int]]:
    """An aim, its goal in words, and what it is rolled against."""
    base, sheet = state.settings.resistance, state.sheet(at)
    if deed == "recovery":
        if (hurt := _condition(state, at, what)).modifier >= 0:
            raise Refused(f"“{hurt.name}” is no penalty to recover from.")
        goal = f"Rid {sheet.name} of “{hurt.name}”"
        return Aim(deed, at, hurt.name, hurt.name), goal, ("Setback", base - hurt.modifier)
    ability = _resource(state, at, what) if deed in ("draw", "bolster") else sheet[what]
    aim, name = Aim(deed, at, ability_key(ability), ability.label), ability.label
    match deed:
        case "hindrance":
            return aim, f"Does {name} get in {sheet.name}’s way?", ("Self-restraint", base)
        case "resist":
            return aim, f"Resist {name}", (name, rating_on(sheet, ability, state.settings))
        case "draw":
            goal = f"Draw on {sheet.name}’s {name}, worth {signed(worth(ability))}"
            return replace(aim, amount=worth(ability)), goal, ("Doubters", base)
        case _:
            return aim, f"Bolster {sheet.name}’s {name}", ("Toil", base + max(0, worth(ability)))


def aimed_frame(state: State, deed: Deed, hero: int, at: Key | None, what: Key, ability: Key) -> Frame:
    """A flaw is the hero's own. Players name anyone else, since they are not sent keys."""
    if not state.settings.features.attempts:
        raise Refused("That contest belongs to the QuestWorlds rules, which this table does not play.")
    if not at or deed in ("hindrance", "resist"):
        target = hero
    else:
        target = state.key_of(at) if state.seat.is_narrator else state.visible_key(str(at))
    for key in {hero, target} if deed == "recovery" else {hero}:
        if key not in state.heroes:
            raise Refused(f"That is for heroes, and {state.name(key)} is not one.")
    aim, goal, against = _terms(state, deed, target, what)
    frame = new_frame(state, D20Contest.kind, [{"key": hero}], [against], goal=goal[:MAX_SAYING], aim=aim)
    chosen = aim.what if deed == "hindrance" else ability and ability_key(state.sheet(hero)[ability])
    return replace(frame, entries=(replace(frame.entries[0], ability=chosen), *frame.entries[1:]))


@command()
def attempt(
    step: Step, deed: Standalone, who: Named, what: Named, at: Named | None = None, ability: Named = ""
) -> int:
    """Frame a hero's contest that is aimed at a condition, a flaw or a resource."""
    return open_attempt(step, deed, step.key_of(who), at, what, ability)


def open_attempt(step: Step, deed: Deed, hero: int, at: Key | None, what: Key, ability: Key) -> int:
    key = open_bout(step, aimed_frame(step, deed, hero, at, what, ability))
    if deed == "hindrance":  # there is nothing to choose
        begin(step, key)
    return key


@command(repeats=True)
def shift_resource(step: Step, who: Named, resource: Named, change: Number | None = None) -> None:
    """Raise or lower a community's resource, or with no `change` restore it."""
    old = _resource(step, key := step.key_of(who), resource)
    new = replace(old, shift=0 if change is None else old.shift + change)
    if abs(worth(new)) > MAX_RATING:
        raise Refused(f"A resource is worth {MAX_RATING} at most, either way.")
    if new != old:
        step.put_sheet(key, step.sheet(key).with_changed(resource, shift=new.shift))
        step.tell(f"{step.name(key)}’s {old.label} is now worth {signed(worth(new))}.", mark="story")


@command()
def offset(step: Step, who: Named, benefit: Name, consequence: Name, cancel: bool = False) -> None:
    """Set a benefit against a consequence. What is left of the larger stays, unless they `cancel`."""
    sheet = step.sheet(key := step.key_of(who))
    good, bad = (_condition(step, key, each) for each in (benefit, consequence))
    if not good.modifier > 0 > bad.modifier:
        raise Refused("Choose one condition with a bonus, and one with a penalty.")
    left = good.modifier + bad.modifier
    sheet = sheet.without_condition(benefit).without_condition(consequence)
    rest = replace(good if left > 0 else bad, modifier=left) if left and not cancel else None
    step.put_sheet(key, sheet.with_condition(rest) if rest else sheet)
    end = f"leave “{rest.name}” at {rest.effect}" if rest else "cancel out"
    step.tell_of(key, f"{sheet.name}’s “{benefit}” and “{consequence}” {end}.")
