"""Conditions: giving and mending them, and letting them lapse."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from ...rules.aftermath.conditions import eased, next_session
from ...rules.errors import Refused
from ...rules.sheet.character import Key
from ...rules.sheet.condition import Condition
from ...rules.text import listed
from ..model.registry import Name, Named
from ..model.state import State
from ..model.step import Step, command

RESOLVE = "resolve"  # what it is mended and recovered by


def condition_of(state: State, who: int, name: Key) -> Condition:
    for each in state.sheet(who).conditions:
        if each.name == name:
            return each
    raise Refused(f"{state.name(who)} has no “{name}”.")


@command()
def add_condition(step: Step, who: Named, condition: Condition) -> None:
    sheet = step.sheet(key := step.key_of(who))
    step.put_sheet(key, sheet.with_condition(condition))
    step.tell_of(key, f"{sheet.name} takes “{condition.name}” ({condition.effect}).")


def _change(step: Step, key: int, change: Callable[[Condition], Condition | None]) -> None:
    """Put what `change` makes of each condition on a sheet, and tell of those that go or shrink."""
    sheet = step.sheet(key)
    changes = [(old, new) for old in sheet.conditions if (new := change(old)) != old]
    for old, new in changes:
        if new:
            sheet = replace(sheet, conditions=tuple(new if x is old else x for x in sheet.conditions))
            step.tell_of(key, f"{sheet.name}’s “{old.name}” is now {new.effect}.")
        else:
            sheet = sheet.without_condition(old.name)
    if gone := [f"“{old.name}”" for old, new in changes if not new]:
        step.tell_of(key, f"{sheet.name} no longer has {listed(gone)}.")
    if changes:
        step.put_sheet(key, sheet)


@command()
def ease(step: Step, condition: Name, who: Named | None = None, clear: bool = False) -> None:
    """Reduce a condition by a step, or clear it: for one character, or for every hero who has it."""
    everyone = step.heroes if who is None else {step.key_of(who): step.sheet(who)}
    if not (keys := [key for key, x in everyone.items() if any(y.name == condition for y in x.conditions)]):
        raise Refused(f"{'No hero has' if who is None else f'{step.name(who)} has no'} “{condition}”.")
    for key in keys:
        _change(step, key, lambda x: x if x.name != condition else None if clear else eased(x, step.settings))
    step.label = f"“{condition}” is {'cleared' if clear else 'reduced'}."


@command()
def mend(step: Step, who: Named, what: Name) -> None:
    """Mend a downgraded category, a condition by name, 1 "resolve", or being "out of play"."""
    sheet = step.sheet(key := step.key_of(who))
    if what in sheet.downgraded:
        sheet = replace(sheet, downgraded=tuple(each for each in sheet.downgraded if each != what))
        news = f"{sheet.name}’s {what.title()} abilities are mended."
    elif any(each.name == what for each in sheet.conditions):
        sheet, news = sheet.without_condition(what), f"{sheet.name} no longer has “{what}”."
    elif what == RESOLVE and sheet.resolve is not None:
        sheet = sheet._recovering(int(sheet.resolve < sheet._most_resolve(key in step.heroes)))
        news = f"{sheet.name}’s resolve is now {sheet.resolve}."
    elif what == "out of play" and sheet.out_of_play:
        able = tuple(each for each in sheet.conditions if not each._disables)
        sheet, news = replace(sheet, out_of_play=False, conditions=able), f"{sheet.name} is back in play."
    else:
        raise Refused(f"{sheet.name} has no “{what}” to mend.")
    step.put_sheet(key, sheet)
    step.tell_of(key, news)


@command()
def offset(step: Step, who: Named, benefit: Name, consequence: Name, cancel: bool = False) -> None:
    """Set a benefit against a consequence. What is left of the larger stays, unless they `cancel`."""
    sheet = step.sheet(key := step.key_of(who))
    good, bad = (condition_of(step, key, each) for each in (benefit, consequence))
    if not good.modifier > 0 > bad.modifier:
        raise Refused("Choose one condition with a bonus, and one with a penalty.")
    left = good.modifier + bad.modifier
    sheet = sheet.without_condition(benefit).without_condition(consequence)
    rest = replace(good if left > 0 else bad, modifier=left) if left and not cancel else None
    step.put_sheet(key, sheet.with_condition(rest) if rest else sheet)
    end = f"leave “{rest.name}” at {rest.effect}" if rest else "cancel out"
    step.tell_of(key, f"{sheet.name}’s “{benefit}” and “{consequence}” {end}.")


def _change_all(step: Step, change: Callable[[int, Condition], Condition | None]) -> None:
    for key in [key for key, member in step.cast.items() if member.character.conditions]:
        _change(step, key, partial(change, key))


def lapse_with_session(step: Step, keep: Collection[tuple[Key, str]]) -> None:
    """`keep` names the conditions that stay as they are, each with its owner."""
    kept = {(key := step.key_of(who), condition_of(step, key, name).name) for who, name in keep}
    _change_all(step, lambda key, x: x if (key, x.name) in kept else next_session(x, step.settings))


@command()
def rest(step: Step) -> None:
    step.tell("The heroes rest.")
    _change_all(step, lambda _, each: None if each.lapses in ("session", "rest") else each)
    for key, sheet in step.heroes.items():
        if sheet.resolve is not None and sheet.resolve < sheet.resolve_limit:
            step.put_sheet(key, replace(sheet, resolve=sheet.resolve_limit))


@command()
def end_story(step: Step) -> None:
    """Benefits that would last until a defeat expire, and every community's resources are restored."""
    step.tell("The story ends.")
    _change_all(step, lambda _, each: None if each.lapses == "defeat" else each)
    for key in [key for key, member in step.cast.items() if any(x.shift for x in member.character)]:
        sheet = step.sheet(key)
        step.put_sheet(key, replace(sheet, abilities=tuple(replace(each, shift=0) for each in sheet)))
        step.tell_of(key, f"{sheet.name}’s resources are restored.")
