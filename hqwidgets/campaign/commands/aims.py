"""Contests with an aim: a recovery, a flaw, a community's resource or a rolled augment."""

from dataclasses import replace
from typing import Literal

from ...rules.aftermath.aims import Aim, Deed, healing_resistance
from ...rules.contest.frame import MAX_SAYING, Augment, Frame, figure_on, rating_on, worth
from ...rules.errors import Refused
from ...rules.kinds.d20 import D20Contest
from ...rules.sheet.character import Ability, Key, ability_key
from ...rules.sheet.rating import MAX_RATING, signed
from ..model.records import Bout
from ..model.registry import Id, Named, Number
from ..model.state import State
from ..model.step import Step, command
from ..play.bouts import entry_name
from .conditions import RESOLVE, condition_of
from .framing import NamedFrame, adjust, new_frame
from .play import begin, open_bout

Standalone = Literal["recovery", "hindrance", "resist", "draw", "bolster"]


def _resource(state: State, community: int, which: Key) -> Ability:
    if state.cast[community].standing != "community":
        raise Refused(f"{state.name(community)} is not a community.")
    return state.sheet(community)[which]


def _terms(state: State, deed: Deed, at: int, what: Key) -> tuple[Aim, str, tuple[str, int]]:
    """An aim, its goal in words, and what it is rolled against."""
    base, sheet = state.settings.resistance, state.sheet(at)
    if deed == "recovery" and what == RESOLVE and sheet.resolve is not None:
        if (missing := sheet._most_resolve(at in state.heroes) - sheet.resolve) <= 0:
            raise Refused(f"{sheet.name} has all their resolve.")
        return Aim(deed, at, what, amount=missing), f"Restore {sheet.name}’s resolve", ("Weariness", base)
    if deed == "recovery":
        if (resistance := healing_resistance(hurt := condition_of(state, at, what), state.settings)) is None:
            raise Refused(f"“{hurt.name}” is no penalty to recover from.")
        goal = f"Rid {sheet.name} of “{hurt.name}”"
        return Aim(deed, at, hurt.name, hurt.name), goal, ("Setback", resistance)
    ability = _resource(state, at, what) if deed in ("draw", "bolster") else sheet[what]
    aim, name = Aim(deed, at, ability_key(ability), ability.label), ability.label
    match deed:
        case "hindrance":
            return aim, f"Does {name} get in {sheet.name}’s way?", ("Self-restraint", base)
        case "resist":
            return aim, f"Resist {name}", (name, rating_on(sheet, ability, state.settings))
        case "draw" if state.settings.features.depletion:
            return aim, f"Draw on {sheet.name}’s {name}", ("Doubters", base)
        case "draw":
            goal = f"Draw on {sheet.name}’s {name}, worth {signed(worth(ability))}"
            return replace(aim, amount=worth(ability)), goal, ("Doubters", base)
        case _:
            return aim, f"Bolster {sheet.name}’s {name}", ("Toil", base + max(0, worth(ability)))


def aimed_frame(state: State, deed: Deed, hero: int, at: Key | None, what: Key, ability: Key) -> Frame:
    """A flaw is the hero's own. Players name anyone else, since they are not sent keys."""
    features = state.settings.features
    allowed = {"hindrance": features.rolled_hindrances, "bolster": not features.depletion}
    if not (features.attempts and allowed.get(deed, True)):
        raise Refused(f"This table’s rules have no contest of that kind: “{deed}”.")
    if not at or deed in ("hindrance", "resist"):
        target = hero
    else:
        target = state.key_of(at) if state.seat.is_narrator else state.visible_key(str(at))
    for key in {hero, target} if deed == "recovery" else {hero}:
        if key not in state.heroes:
            raise Refused(f"That is for heroes, and {state.name(key)} is not one.")
    aim, goal, against = _terms(state, deed, target, what)
    chosen = aim.what if deed == "hindrance" else ability and ability_key(state.sheet(hero)[ability])
    return _frame(state, aim, hero, goal, against, chosen)


def _frame(state: State, aim: Aim, hero: int, goal: str, against: tuple[str, int], ability: Key) -> Frame:
    frame = new_frame(state, D20Contest.kind, [{"key": hero}], [against], goal=goal[:MAX_SAYING], aim=aim)
    return replace(frame, entries=(replace(frame.entries[0], ability=ability), *frame.entries[1:]))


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
        figure = figure_on(step.sheet(key), new, step.settings, community=True)
        step.tell(f"{step.name(key)}’s {old.label} is now worth {figure and figure.written}.", mark="story")


@command()
def roll_augment(step: Step, bout: Id, who: Named, owner: Named, ability: Named) -> int:
    """Frame the simple contest that sets what an augment adds to a contest that is being framed."""
    framing, helper = NamedFrame(step, bout, None), step.key_of(owner)
    entry, helping = framing.entry(who), step.sheet(helper)[ability]
    if not step.settings.features.rolled_augments:
        raise Refused("This table’s rules have no rolled augments.")
    if helper not in step.heroes or helping.flaw or framing.frame.aim:
        raise Refused("Only a hero’s ability is rolled as an augment, and only for an ordinary contest.")
    apart = step.settings.ally_augments is not None  # a hero's own and an ally's then have a try each
    for earlier in (step.get(Bout, key) for key in step.keys(Bout) if key > bout):
        aim = earlier.frame.aim
        was_own = earlier.frame.entries[:1] and earlier.frame.entries[0].who == entry.who
        is_alike = not apart or was_own == (helper == entry.who)
        if aim and (aim.contest, aim.at) == (bout, entry.who) and is_alike and not earlier.abandoned:
            raise Refused(f"{entry_name(step, entry)} has had the one try at an augment for this contest.")
    others = (each for each in entry.augments if (each.owner, each.ability) != (helper, helping.key))
    said = next((x.said for x in entry.augments if (x.owner, x.ability) == (helper, helping.key)), "")
    rolled = Augment(helper, helping.key, rolled_in=step.new_key(Bout), said=said)
    adjust(step, entry.who, bout, augments=(*others, rolled))
    aim = Aim("augment", entry.who, helping.key, helping.label, contest=bout)
    goal = f"Does {helping.label} help {entry_name(step, entry)}?"
    against = ("Chance", step.settings.resistance)
    step.label = f"{step.name(helper)} rolls {helping.label} as an augment."
    return open_bout(step, _frame(step, aim, helper, goal, against, helping.key))
