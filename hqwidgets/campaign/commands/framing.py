"""Setting a contest up, at the table or as a scene."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from ...adventure.contests import with_frame
from ...adventure.phrases import quoted
from ...rules.contest.frame import (
    MAX_ENTRIES,
    OBSTACLE,
    SIDES,
    Augment,
    Entry,
    Frame,
    Side,
    bearing_on,
    check_names,
)
from ...rules.editions.ladder import named_resistance
from ...rules.errors import Refused
from ...rules.kinds.known import kind_of, saved_kind
from ...rules.lineup import check_augments
from ...rules.roll.simple import Instigator
from ...rules.sheet.character import Category, Key, ability_key
from ...rules.text import numbered, tidy_name
from ..adventures.contents import adventure_of, text_of
from ..adventures.contests import planned
from ..adventures.names import cast_of
from ..model.records import Bout, TypedGoal
from ..model.registry import Count, Id, Name, Named, Number, Saying
from ..model.state import Stale, State, check_unchanged
from ..model.step import Step, command
from ..play.bouts import can_augment, decided_frame, entry_name, frame_sheets, plays_coins, without_departed
from ..play.resistances import resistance_of, with_numbers_fixed
from ..play.scenes import hero_entry, without_spare_foes
from .sections import save_text

#: What Undo's label calls the fields whose names are not the table's own words.
_CALLED = {
    "assured": "assurance",
    "climax": "place in the story",
    "appropriate": "second coin",
    "hero_points": "points",
}


class ByKey(TypedDict):
    key: int


Who = str | int | tuple[str, int | str]  # a name in the cast, a bare resistance, or one with a name


def _is_character(state: State, word: str) -> bool:
    return state.has(word) or not (word.lstrip("-")[:1].isdigit() or named_resistance(state.settings, word))


def entry_for(
    state: State, who: Who | ByKey, side: Side, taken: Collection[Entry] = (), *, in_scene: bool = False
) -> Entry:
    if isinstance(who, dict) or (isinstance(who, str) and _is_character(state, who)):
        key = state.key_of(who["key"] if isinstance(who, dict) else who)
        return hero_entry(key) if in_scene and not side and key in state.heroes else Entry(key, side)
    name, rating = who if isinstance(who, tuple) else (OBSTACLE if side else "Challenger", who)
    bare = {entry.name: int(entry.who) for entry in taken if entry.bare}
    # A player's proposal must not step around a hidden name, or it would give that away.
    in_cast = state.has if state.seat.is_narrator else lambda _: False
    name = numbered(tidy_name(name, "an obstacle"), lambda each: in_cast(each) or each in bare, "{} {}")
    stopgap = bool(side) and not isinstance(who, tuple) and not any(each.stopgap for each in taken)
    key = min(bare.values(), default=0) - 1
    return Entry(key, side, name=name, stopgap=stopgap, **resistance_of(state.settings, rating))


def new_frame(
    state: State,
    kind: str | None,
    first: Sequence[Who | ByKey],
    second: Sequence[Who | ByKey],
    *,
    category: Category | None = None,
    in_scene: bool = False,
    **fields: Any,
) -> Frame:
    entries: list[Entry] = []
    for side, everyone in zip(SIDES, (first, second or [state.settings.resistance]), strict=True):
        for who in everyone:
            entries.append(entry_for(state, who, side, entries, in_scene=in_scene))
    return checked(
        state,
        Frame(
            kind_of(kind or state.settings.board).kind, category=category, entries=tuple(entries), **fields
        ),
    )


def new_scene_frame(
    state: State, party: dict[str, str], opposition: list[Who], kind: str | None, **fields: Any
) -> Frame:
    kind = kind or ("group" if len(party) > 1 and state.settings.board == "d20" else None)
    # A table that shows no categories must not have one choose its heroes' abilities.
    fields["category"] = fields.get("category") or ("physical" if plays_coins(state) else None)
    frame = new_frame(state, kind, list(party), opposition, in_scene=True, **fields)
    wanted = {state.key_of(name): ability for name, ability in party.items() if ability}
    entries = (
        replace(x, ability=ability_key(state.sheet(x.who)[wanted[int(x.who)]])) if x.who in wanted else x
        for x in frame.entries
    )
    return replace(frame, entries=tuple(entries))


def checked(state: State, frame: Frame) -> Frame:
    if sum(each.count for each in frame.entries) > MAX_ENTRIES:
        raise Refused(f"A contest holds {MAX_ENTRIES} contestants at most.")
    check_names(entry_name(state, entry) for entry in frame.entries if entry.bare or state.has(entry.who))
    counts = (sum(each.count for each in frame.entries if each.side == side) for side in SIDES)
    if not saved_kind(frame.kind).many and max(counts) > 1:
        raise Refused(f"A {saved_kind(frame.kind).title.lower()} is one against one.")
    return frame


def with_kind(frame: Frame, kind: str) -> Frame:
    """One against one benches all but the leads, and any other kind brings them back."""
    inside = {entry.who for entry in frame.entries}
    everyone = [*frame.entries, *(entry for entry in frame.benched if entry.who not in inside)]
    leads = {entry.side: entry for entry in reversed(everyone)}
    benched = tuple(each for each in everyone if not kind_of(kind).many and each is not leads[each.side])
    staying = (x if kind_of(kind).many else replace(x, count=1) for x in everyone if x not in benched)
    return replace(frame, kind=kind, entries=tuple(staying), benched=benched)


def save_planned(step: Step, id: int, frame: Frame, *, undoable: bool = True) -> None:
    """Write a new set-up into the bullets of a prepared contest."""
    old = planned(step, id)
    assert old
    cast = cast_of(step, adventure_of(step, old.scene))
    for who in (int(each.who) for each in frame.entries if not each.bare and each.who not in step.heroes):
        if cast.find(quoted(cast.names[who])) != who:
            raise Refused(f"This adventure has its own {cast.names[who]}. Rename one of the two first.")
    save_text(
        step, old.scene, with_frame(text_of(step, old.scene).text, old.place, frame, cast), undoable=undoable
    )


class NamedFrame:
    """The frame of the bout, or of the contest in a `scene`, that a command names by its id."""

    def __init__(self, step: Step, bout: int | None, scene: int | None) -> None:
        self._step, self._key, self.in_scene = step, scene or bout or 0, bool(scene)
        self._bout = None if scene else step.get(Bout, self._key)
        if self._bout and (self._bout.contest or self._bout.abandoned):
            raise Refused("The contest has begun. Undo, to set it up differently.")
        if not (saved := self._bout or planned(step, scene)):
            raise Refused("That scene has no contest. Add one first.")
        # A scene's text keeps the help that cannot be given just now, as from someone who is out of play.
        self.frame = without_departed(step, saved.frame) if self._bout else saved.frame
        self.of_scene = not self._bout or bool(self._bout.scene)

    def entry(self, who: Key) -> Entry:
        for entry in self.frame.entries:
            name = entry_name(self._step, entry)
            if who.casefold() == name.casefold() if isinstance(who, str) else who == entry.who:
                return entry
        raise Refused(f"{who if isinstance(who, str) else 'That character'} is not in this contest.")

    def decided(self, who: Key) -> Entry:
        return next(each for each in decided_frame(self._step, self.frame).entries if each.who == who)

    def with_entry(self, changed: Entry) -> Frame:
        entries = (changed if each.who == changed.who else each for each in self.frame.entries)
        return replace(self.frame, entries=tuple(entries))

    def save(self, frame: Frame, label: str) -> None:
        if frame.aim and len({(x.kind, *(each.who for each in x.entries)) for x in (frame, self.frame)}) > 1:
            raise Refused("This contest is one hero’s, for one purpose. Cancel it to start another.")
        if not self._bout:
            if frame.goal != self.frame.goal:  # which is writing, so Undo passes over it
                save_planned(self._step, self._key, replace(self.frame, goal=frame.goal), undoable=False)
            save_planned(self._step, self._key, frame)
        elif (frame := with_numbers_fixed(self._matched(frame))) != self._bout.frame:
            self._step.put(self._key, replace(self._bout, frame=frame))
        self._step.label = self._step.label or label

    def _matched(self, frame: Frame) -> Frame:
        """When a scene's party or kind of contest changes, its foes come off the bench or go back to it."""
        before, after = ((x.kind, sum(not each.side for each in x.entries)) for x in (self.frame, frame))
        is_due = self.of_scene and before != after and saved_kind(frame.kind).many
        return without_spare_foes(with_kind(frame, frame.kind)) if is_due else frame


@command()
def frame_contest(
    step: Step,
    bout: Id | None = None,
    scene: Id | None = None,
    kind: Name | None = None,
    goal: Saying | None = None,
    category: Category | Literal[""] | None = None,
    instigator: Instigator | None = None,
    assured: bool | None = None,
    was: Saying | None = None,
    climax: bool | None = None,
) -> None:
    """With an empty `category` any ability fits. `was` is the goal that an edit began from."""
    framing = NamedFrame(step, bout, scene)
    check_unchanged(was, framing.frame.goal, goal)
    given: dict[str, Any] = {"kind": kind, "goal": goal, "category": category, "instigator": instigator}
    given = {
        field: value
        for field, value in (given | {"assured": assured, "climax": climax}).items()
        if value is not None
    }
    frame = replace(framing.frame, **given)
    if goal and bout and not scene and goal != framing.frame.goal:
        step.write(bout, TypedGoal(goal))
    if category == "":
        frame = replace(frame, category=None)
    if kind:
        frame = with_kind(frame, kind)
    if assured and not saved_kind(frame.kind).is_simple:
        raise Refused("Only a simple contest can be assured.")
    framing.save(frame, f"The contest’s {' and '.join(_CALLED.get(x, x) for x in given)} is changed.")


@command()
def enter(step: Step, who: Who | ByKey, side: Side, bout: Id | None = None, scene: Id | None = None) -> None:
    """Put someone on a side: beside those there if the kind allows, and in place of an unnamed obstacle."""
    framing = NamedFrame(step, bout, scene)
    frame, newcomer = framing.frame, entry_for(step, who, side)

    def stays(entry: Entry) -> bool:
        if not newcomer.bare and (entry.who == newcomer.who or (entry.stopgap and entry.side == side)):
            return False
        return entry.side != side or saved_kind(frame.kind).many

    staying = tuple(filter(stays, frame.entries))
    newcomer = entry_for(step, who, side, (*staying, *frame.benched), in_scene=framing.of_scene)
    frame = checked(step, replace(frame, entries=(*staying, newcomer)))
    framing.save(frame, f"{entry_name(step, newcomer)} is put into the contest.")


@command()
def enter_party(step: Step, bout: Id | None = None, scene: Id | None = None) -> None:
    """Put in every hero who is in play, on their best ability. One against one becomes a group contest."""
    framing = NamedFrame(step, bout, scene)
    frame = framing.frame if saved_kind(framing.frame.kind).many else with_kind(framing.frame, "group")
    inside = {entry.who for entry in frame.entries}
    party = [key for key, hero in step.heroes.items() if key not in inside and not hero.out_of_play]
    entries = (entry_for(step, {"key": key}, 0, in_scene=framing.of_scene) for key in party)
    frame = replace(frame, entries=(*frame.entries, *entries))
    framing.save(checked(step, frame), "The whole party is put into the contest.")


@command()
def leave(step: Step, who: Named, bout: Id | None = None, scene: Id | None = None) -> None:
    framing = NamedFrame(step, bout, scene)
    gone = framing.entry(who)
    frame = replace(framing.frame, entries=tuple(each for each in framing.frame.entries if each is not gone))
    framing.save(frame, f"{entry_name(step, gone)} is taken out of the contest.")


@command("player")
def choose_ability(
    step: Step, who: Named, ability: Named, bout: Id | None = None, scene: Id | None = None
) -> None:
    """An empty `ability` is a choice to have none."""
    narrator = step.seat.is_narrator
    who = who if narrator else step.acting_for(who)
    if not narrator and (scene or bout != step.table.bout):
        raise Stale
    framing = NamedFrame(step, bout, scene)
    entry, label = framing.entry(who), str(ability)
    if ability and not entry.bare:
        label, ability = (chosen := step.sheet(entry.who)[ability]).label, ability_key(chosen)
    augments = tuple(each for each in entry.augments if (each.owner, each.ability) != (entry.who, ability))
    shown = framing.decided(entry.who)
    # Only the Narrator gives a second coin, so a player has it only with the ability that it was given for.
    earner = None if narrator else shown.ability if shown.appropriate else entry.earns_coin
    appropriate = entry.appropriate
    if not (narrator or ability == shown.ability):
        appropriate = ability == earner or (None if framing.frame.suitable else False)
    stretch = entry.stretch if ability == entry.ability or not entry.ability else 0
    chosen_or_none = ability if ability or entry.bare else None
    frame = framing.with_entry(
        replace(
            entry,
            ability=chosen_or_none,
            augments=augments,
            appropriate=appropriate,
            stretch=stretch,
            earns_coin=earner,
        )
    )
    if entry.total is not None and ability:  # a foe's total was the text's, and is now this ability's
        frame = framing.with_entry(
            replace(entry, ability=ability, augments=augments, total=None, difficulty="")
        )
    framing.save(frame, f"{entry_name(step, entry)} leads with {label or 'no ability'}.")


def _keyed(state: State, entry: Entry, augment: Augment) -> Augment:
    owner = state.sheet(key := state.key_of(augment.owner))
    augment = replace(augment, owner=key, ability=ability_key(owner[augment.ability]))
    if augment.instead and not (
        state.cast[key].standing == "community" and state.settings.features.depletion
    ):
        raise Refused("Only a community’s rated resource can be used in place of an ability.")
    if owner.out_of_play:
        raise Refused(f"{owner.name} is out of play.")
    if not can_augment(state, entry, augment):
        raise Refused("Only a hero’s ability or a community’s can augment a hero: the table sees its amount.")
    return augment


@command()
def adjust(
    step: Step,
    who: Named,
    bout: Id | None = None,
    scene: Id | None = None,
    name: Name | None = None,
    appropriate: bool | None = None,
    modifier: Number | None = None,
    augments: Annotated[tuple[Augment, ...], Field(max_length=50)] | None = None,
    conditions: tuple[Name, ...] | None = None,
    resistance: Number | Name | None = None,
    abilities: Count | None = None,
    hero_points: Count | None = None,
    stretch: Number | None = None,
    situation: Number | None = None,
    count: Annotated[int, Field(ge=1)] | None = None,
    uses: Count | Literal[""] | None = None,
    resolve: Annotated[int, Field(ge=1, le=99)] | None = None,
) -> None:
    """Change the given fields of one entry. With empty `uses`, a foe has those on their sheet."""
    framing = NamedFrame(step, bout, scene)
    old = framing.entry(who)
    name = name and tidy_name(name, "an obstacle")
    bare = {"name": name, "resistance": resistance, "abilities": abilities, "hero_points": hero_points}
    of_an_obstacle = (x for field, x in bare.items() if old.total is None or field != "resistance")
    if not old.bare and any(each is not None for each in of_an_obstacle):
        raise Refused(f"{entry_name(step, old)} has a sheet: change it there.")
    if resolve and old.who in step.heroes:
        raise Refused("A hero’s resolve is on their sheet.")
    if name and step.has(name):
        raise Refused(f"{name} has a sheet. Choose them, or give the obstacle another name.")
    augments = augments and tuple(x if x in old.augments else _keyed(step, old, x) for x in augments)
    given: dict[str, Any] = {"appropriate": appropriate, "modifier": modifier, "augments": augments}
    given |= {
        "stretch": stretch and -abs(stretch),
        "situation": situation,
        "count": count,
        "uses": uses,
        "resolve": resolve,
    }
    given = {field: x for field, x in (given | {"conditions": conditions} | bare).items() if x is not None}
    worked_out = {} if resistance is None else resistance_of(step.settings, resistance)
    if worked_out and not old.bare:
        worked_out |= {"total": worked_out["resistance"], "resistance": None}
    worked_out |= {"uses": None} if uses == "" else {}
    worked_out |= {} if appropriate is None else {"earns_coin": None}
    if stretch == 0 and old.appropriate is None and framing.frame.suitable:  # or it would be a stretch again
        worked_out["appropriate"] = True
    if conditions is not None and not old.bare:  # only what differs from the usual is kept
        usual = [each.name for each in bearing_on(step.sheet(old.who), framing.decided(old.who).ability)]
        worked_out["conditions"] = tuple(each for each in conditions if each not in usual)
        worked_out["uncounted"] = tuple(each for each in usual if each not in conditions)
    frame = framing.with_entry(
        entry := replace(old, **given | worked_out, stopgap=old.stopgap and name is None)
    )
    if count and not (framing.in_scene and old.side and old.who not in step.heroes):
        raise Refused("Only a foe in a scene can be several. At the table, enter each of them.")
    if name is not None or count:
        checked(step, frame)
    before, after = (sum(not x.instead for x in each.augments) for each in (old, entry))
    if after > before:  # dropping one is always allowed, even from too many
        (chosen,) = (each for each in decided_frame(step, frame).entries if each.who == entry.who)
        check_augments(chosen, frame_sheets(step, frame), step.settings)
    words = " and ".join(_CALLED.get(each, each) for each in given)
    framing.save(frame, f"A change to the {words} of {entry_name(step, old)}.")


def replace_help(
    step: Step,
    who: Key,
    bout: int,
    scene: int | None,
    augments: Sequence[Augment] | None,
    hindrances: Sequence[tuple[str, bool]] | None,
) -> None:
    """Replace a contestant's augments, their hindrances, or both. No ability is ever both at once."""
    entry = NamedFrame(step, bout, scene).entry(who)
    if hindrances and entry.bare:
        raise Refused(f"{entry.name} has no sheet, so no ability to hinder it.")
    against = (Augment(entry.who, ability, severe, hinders=True) for ability, severe in hindrances or ())
    given = (_keyed(step, entry, each) for each in (*(augments or ()), *against))
    kept = (each for each in entry.augments if (hindrances if each.hinders else augments) is None)
    by_ability = {(each.owner, each.ability): each for each in (*kept, *given)}
    adjust(step, who, bout, scene, augments=tuple(by_ability.values()))
