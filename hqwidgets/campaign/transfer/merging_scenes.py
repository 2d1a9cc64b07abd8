"""Scenes and handouts, merged field by field. Played marks, and who has been shown what, stay."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from ...rules.frame import SIDES, Entry, Frame, Side
from ...rules.rating import Rating
from ...rules.text import listed
from ..commands import handouts, scenes
from ..commands.framing import checked, with_kind
from ..model.records import Handout, Member, Scene
from ..model.state import State
from ..story.handouts import audience
from .merge import Merge, digest

WORDS = {"text": "words to read aloud", "notes": "notes"}
_LISTS = {"present": "cast", "handouts": "handouts", "opens_with": "opening handout"}
_OF_A_FRAME = {"goal": "", "category": None, "instigator": "first", "assured": False}
_OF_AN_ENTRY = {
    "ability": "ability",
    "count": "number",
    "appropriate": "second coin",
    "modifier": "modifier",
    "stretch": "stretch",
    "situation": "situation",
    "augments": "augments",
    "conditions": "conditions",
    "abilities": "abilities",
    "hero_points": "points",
}


def _name(state: State, who: int | str) -> str:
    member = None if isinstance(who, str) else state.latest(Member, who)
    return member.character.name if member else str(who)


def _identity(entry: Entry) -> int | str:
    return entry.name if entry.bare else entry.who


def _resistance(entry: Entry) -> str:
    return entry.difficulty or ("" if entry.resistance is None else str(Rating(entry.resistance)))


def _merged_entry(merge: Merge, place: str, where: str, text: Entry, table: Entry) -> Entry:
    step, name = merge.step, _name(merge.step, _identity(text))

    def label(who: Any, ability: Any) -> str:
        return (
            step.sheet(who)[ability].label
            if who in step.cast and ability in step.sheet(who)
            else str(ability or "")
        )

    words: dict[str, Callable[[Any], str]] = {
        "ability": lambda ability: label(table.who, ability),
        "augments": lambda augments: listed([label(each.owner, each.ability) for each in augments]),
        "conditions": lambda names: listed(list(names)),
        "appropriate": lambda given: {True: "yes", False: "no", None: "if it fits"}[given],
    }
    fields = {
        field: merge.field(
            f"{place} {field}",
            f"the {called} of {name} in {where}",
            getattr(text, field),
            getattr(table, field),
            blank=None
            if field == "appropriate" and table.who in step.heroes and not table.side
            else getattr(Entry, field),
            words=words.get(field, str),
        )
        for field, called in _OF_AN_ENTRY.items()
    }
    what, old = f"the resistance of {name} in {where}", _resistance(table)
    if merge.field(f"{place} resistance", what, _resistance(text), old) != old:
        fields |= {"resistance": text.resistance, "difficulty": text.difficulty}
    return replace(table, **fields)


def _merged_side(merge: Merge, place: str, where: str, side: Side, text: Frame, table: Frame) -> list[Entry]:
    said, there = ({_identity(x): x for x in each.entries if x.side == side} for each in (text, table))
    everyone = list(there)
    if said or side:  # a scene need name no hero, and then leaves the table's alone
        everyone = merge.field(
            f"{place} {side}",
            f"the {'opposition' if side else 'party'} in {where}",
            list(said),
            everyone,
            blank=[],
            words=lambda everyone: listed([_name(merge.step, each) for each in everyone]),
        )
    return [
        _merged_entry(merge, f"{place} {who}", where, said[who], there.get(who, said[who]))
        if who in said
        else there[who]
        for who in everyone
    ]


def _merged_frame(
    merge: Merge, place: str, where: str, text: Frame | None, table: Frame | None
) -> Frame | None:
    kinds = (each.kind if each else "" for each in (text, table))
    if not (kind := merge.field(f"{place} kind", f"the contest in {where}", next(kinds), next(kinds))):
        return None
    if not text:
        return table
    table = table or text
    fields: dict[str, Any] = {
        name: merge.field(
            f"{place} {name}",
            f"the {name} of {where}",
            getattr(text, name),
            getattr(table, name),
            blank=blank,
        )
        for name, blank in _OF_A_FRAME.items()
    }
    # One who has changed sides is on the side that the text now gives them.
    entries = {
        _identity(x): x for side in SIDES for x in _merged_side(merge, place, where, side, text, table)
    }
    if list(entries.values()) != sorted(table.entries, key=lambda each: each.side):
        renumbered = (
            replace(x, who=-number) if x.bare else x for number, x in enumerate(entries.values(), 1)
        )
        fields |= {"entries": tuple(renumbered), "benched": tuple(x for x in table.benched if not x.bare)}
    if (frame := replace(table, kind=kind, **fields)) == table:
        return table
    checked(merge.step, frame := with_kind(frame, kind))
    return frame


def merge_scene(merge: Merge, key: int, text: Scene, *, silent: Collection[str] = ()) -> None:
    """`silent` names the fields of which the text says nothing, and "frame" is one."""
    step = merge.step
    table, place = step.get(Scene, key), f"scene {key}"
    where = f"the scene “{table.title}”"

    def titles(*keys: int) -> str:
        return listed([found.title for each in keys if (found := step.latest(Handout, each))])

    words: dict[str, Callable[[Any], str]] = {
        "present": lambda keys: listed([_name(step, each) for each in keys]),
        "handouts": lambda keys: titles(*keys),
        "opens_with": titles,
    }
    fields: dict[str, Any] = {
        name: merge.field(
            f"{place} {name}",
            f"the {called} of {where}",
            getattr(text, name),
            getattr(table, name),
            blank=getattr(Scene, name),
            words=words.get(name, str),
        )
        for name, called in (WORDS | _LISTS).items()
        if name not in silent
    }
    if "frame" not in silent:
        fields["frame"] = _merged_frame(merge, place, where, text.frame, table.frame)
    new = replace(table, **fields)
    if new != table:
        scenes.save_scene(
            step,
            key,
            replace(new, handouts=tuple(dict.fromkeys(filter(None, (*new.handouts, new.opens_with))))),
        )


def merge_handout(merge: Merge, key: int, text: str, picture: str) -> None:
    """`picture` is in base64. Players keep what they were shown, so a shown handout never changes unasked."""
    step, place = merge.step, f"handout {key}"
    table, shown = step.get(Handout, key), bool(audience(step, key).order)
    where = f"the handout “{table.title}”"
    new = replace(
        table, text=merge.field(f"{place} text", f"the words of {where}", text, table.text, played=shown)
    )
    if merge.said.get(f"{place} file", digest("")) != digest(picture):
        conflicts, wanted = (
            len(merge.changes.conflicts),
            handouts.keep_picture(step, picture) if picture else 0,
        )
        stands = merge.field(
            f"{place} picture",
            f"the picture of {where}",
            wanted,
            table.picture,
            blank=0,
            words=lambda x: "a picture" * bool(x),
            played=shown,
        )
        new = replace(new, picture=stands)
        if conflicts == len(merge.changes.conflicts):
            merge.said[f"{place} file"] = digest(picture)
    if new != table:
        handouts.save_handout(step, key, new)
