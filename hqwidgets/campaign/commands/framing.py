"""Setting a contest up, at the table or as a scene."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ...rules.character import Category, tidy_name
from ...rules.errors import Refused
from ...rules.frame import SIDES, Augment, Entry, Frame, Side, best_of, reckon
from ...rules.kinds import kind_of
from ...rules.rating import Rating
from ...rules.simple import Instigator
from ..bouts import current, frame_sheets, is_hero
from ..records import Bout, Request, Scene
from ..registry import Count, Key, Name, Number, Saying, command
from ..state import Stale, State, Step

OBSTACLE = "Obstacle"
MAX_ENTRIES = 24
Resistance = Annotated[int, BeforeValidator(lambda rating: int(Rating.parse(rating)))]
Who = str | int | tuple[str, int | str]  # a name in the cast, a bare resistance, or one with a name


def entry_for(state: State, who: Who, side: Side, taken: tuple[Entry, ...] = ()) -> Entry:
    """A new entry. Hidden characters start on their best ability, which saves the Narrator a tap."""
    if isinstance(who, str) and (state.has(who) or not who.lstrip("-")[:1].isdigit()):
        sheet = state.sheet(who)
        best = None if sheet.name in state.heroes else best_of(sheet.abilities, state.settings)
        return Entry(sheet.name, side, best.label if best else "")
    name, rating = who if isinstance(who, tuple) else (OBSTACLE if side else "Challenger", who)
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    name = next(each for each in names if not state.has(each) and all(entry.name != each for entry in taken))
    return Entry(tidy_name(name, "an obstacle"), side, resistance=int(Rating.parse(rating)))


def new_frame(state: State, kind: str | None, first: list[Who], second: list[Who], **fields: Any) -> Frame:
    entries: tuple[Entry, ...] = ()
    for side, everyone in zip(SIDES, (first, second or [state.settings.resistance]), strict=True):
        for who in everyone:
            entries += (entry_for(state, who, side, entries),)
    return checked(state, Frame(kind or state.settings.board, entries=entries, **fields))


def checked(state: State, frame: Frame) -> Frame:
    if len(frame.entries) > MAX_ENTRIES:
        raise Refused(f"A contest holds {MAX_ENTRIES} contestants at most.")
    frame.check_names()
    if not kind_of(frame.kind).many and any(sum(e.side == side for e in frame.entries) > 1 for side in SIDES):
        raise Refused(f"A {kind_of(frame.kind).title.lower()} is one against one.")
    for entry in frame.entries:
        if entry.resistance is not None and state.has(entry.name):
            raise Refused(f"{entry.name} has a sheet. Choose them, or give the obstacle another name.")
    return frame


def _reframe(step: Step, bout: int | None, scene: int | None, change: Callable[[Frame], Frame]) -> None:
    record: Bout | Scene = step.get(Scene, scene) if scene else step.get(Bout, bout or 0)
    if isinstance(record, Bout) and (record.contest or record.abandoned):
        raise Refused("The contest has begun. Undo, to set it up differently.")
    frame = change(current(step, record.frame))
    if step.seat.is_narrator:  # a player changes no name, and a refusal could tell a hidden one
        checked(step, frame)
    if frame != record.frame:
        step.put(scene or bout or 0, replace(record, frame=frame))


def _with_entry(frame: Frame, who: str, **changes: Any) -> Frame:
    if all(entry.name != who for entry in frame.entries):
        raise Refused(f"{who} is not in this contest.")
    return replace(frame, entries=tuple(replace(e, **changes) if e.name == who else e for e in frame.entries))


@command()
def frame_contest(
    step: Step,
    bout: Key | None = None,
    scene: Key | None = None,
    kind: Name | None = None,
    goal: Saying | None = None,
    category: Category | None = None,
    instigator: Instigator | None = None,
) -> None:
    def change(frame: Frame) -> Frame:
        if kind and not kind_of(kind).many:
            leads = {entry.side: entry for entry in reversed(frame.entries)}
            frame = replace(frame, entries=tuple(leads[side] for side in sorted(leads)))
        given: dict[str, Any] = {"kind": kind, "goal": goal, "category": category, "instigator": instigator}
        return replace(frame, **{field: value for field, value in given.items() if value is not None})

    _reframe(step, bout, scene, change)


@command()
def enter(step: Step, who: Who, side: Side, bout: Key | None = None, scene: Key | None = None) -> None:
    """Put someone on a side: beside those there if the kind allows, and in place of an unnamed obstacle."""

    def change(frame: Frame) -> Frame:
        def stays(entry: Entry) -> bool:
            placeholder = entry.name == OBSTACLE and isinstance(who, str)
            return entry.name != who and (
                entry.side != side or (kind_of(frame.kind).many and not placeholder)
            )

        staying = tuple(filter(stays, frame.entries))
        return replace(frame, entries=(*staying, entry_for(step, who, side, staying)))

    _reframe(step, bout, scene, change)


@command()
def leave(step: Step, who: Name, bout: Key | None = None, scene: Key | None = None) -> None:
    _reframe(step, bout, scene, lambda f: replace(f, entries=tuple(e for e in f.entries if e.name != who)))


@command("player")
def choose_ability(
    step: Step, who: Name, ability: Name, bout: Key | None = None, scene: Key | None = None
) -> None:
    step.check_acts_for(who)
    if not step.seat.is_narrator and (scene or bout != step.table.bout):
        raise Stale

    def change(frame: Frame) -> Frame:
        entry = next((each for each in frame.entries if each.name == who), Entry(who, 0))
        label = step.sheet(who)[ability].label if ability and entry.resistance is None else ability
        augments = tuple(each for each in entry.augments if each != Augment(who, label, each.strong))
        appropriate = entry.appropriate and (step.seat.is_narrator or label == entry.ability)
        return _with_entry(frame, who, ability=label, augments=augments, appropriate=appropriate)

    _reframe(step, bout, scene, change)


@command()
def adjust(
    step: Step,
    who: Name,
    bout: Key | None = None,
    scene: Key | None = None,
    name: Name | None = None,
    appropriate: bool | None = None,
    modifier: Number | None = None,
    augments: Annotated[tuple[Augment, ...], Field(max_length=50)] | None = None,
    conditions: tuple[Name, ...] | None = None,
    resistance: Resistance | None = None,
    abilities: Count | None = None,
    hero_points: Count | None = None,
) -> None:
    """Change the given fields of one entry."""
    given = {"appropriate": appropriate, "modifier": modifier, "augments": augments, "conditions": conditions}
    bare = {"name": name and tidy_name(name, "an obstacle"), "resistance": resistance}
    bare |= {"abilities": abilities, "hero_points": hero_points}

    def change(frame: Frame) -> Frame:
        changed = _with_entry(frame, who, **{k: v for k, v in (given | bare).items() if v is not None})
        old, entry = next(
            (a, b) for a, b in zip(frame.entries, changed.entries, strict=True) if a.name == who
        )
        if old.resistance is None and any(value is not None for value in bare.values()):
            raise Refused(f"{who} has a sheet: change it there.")
        if is_hero(step, entry) and any(each.owner not in step.heroes for each in entry.augments):
            raise Refused("Only a hero’s ability can augment a hero, since its amount is shown to the table.")
        reckon(entry, frame_sheets(step, changed), step.settings, hero=False)  # refuses one augment too many
        return changed

    _reframe(step, bout, scene, change)


def rename_in_frames(step: Step, who: str, name: str = "", ability: tuple[str, str] | None = None) -> None:
    """Follow a new name, of a character or of one of their abilities, into the contests not yet begun."""

    def followed(owner: str, label: str) -> tuple[str, str]:
        if owner != who:
            return owner, label
        return name or owner, ability[1] if ability and label == ability[0] else label

    def renamed(entry: Entry) -> Entry:
        augments = tuple(Augment(*followed(each.owner, each.ability), each.strong) for each in entry.augments)
        owner, label = followed(entry.name, entry.ability)
        return replace(entry, name=owner, ability=label, augments=augments)

    bout = step.find(Bout, step.table.bout)
    records: list[tuple[int, Bout | Scene | Request]] = [*step.all(Scene).items(), *step.all(Request).items()]
    for key, record in records + ([(step.table.bout or 0, bout)] if bout and not bout.contest else []):
        if record.frame and (entries := tuple(map(renamed, record.frame.entries))) != record.frame.entries:
            step.put(key, replace(record, frame=replace(record.frame, entries=entries)))
