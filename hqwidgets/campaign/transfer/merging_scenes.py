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
from ..model.records import Handout, Member, Scene, dump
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
    "uses": "uses",
}


def _name(state: State, who: int | str) -> str:
    member = None if isinstance(who, str) else state.latest(Member, who)
    return member.character.name if member else str(who)


def _identity(entry: Entry) -> int | str:
    return entry.name if entry.bare else entry.who


def _resistance(entry: Entry) -> str:
    return entry.difficulty or ("" if entry.resistance is None else str(Rating(entry.resistance)))


def _whole(entry: Entry) -> object:
    return _resistance(entry), dump(replace(entry, who=0, resistance=None))


def _whole_contest(frame: Frame) -> object:
    return dump(replace(frame, entries=(), benched=())), [_whole(x) for x in frame.entries if x.side]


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
    everyone, places = list(there), {who: f"{place} {who!r} {side}" for who in (*said, *there)}
    if said or side:  # a scene need name no hero, and then leaves the table's alone
        going = (who for who in there if who not in said)
        everyone = merge.field(
            f"{place} side {side}",
            f"the {'opposition' if side else 'party'} in {where}",
            list(said),
            everyone,
            blank=[],
            words=lambda everyone: listed([_name(merge.step, each) for each in everyone]),
            played=any(merge.said.get(places[who]) != digest(_whole(there[who])) for who in going),
        )
    for who, entry in said.items():
        what = f"{_name(merge.step, who)} in {where}"
        if who in everyone or who in map(_identity, table.benched):
            merge.said[places[who]] = digest(_whole(entry))
        elif places[who] in merge.said and merge.comes_back(places[who], _whole(entry), what):
            everyone = [who, *everyone]
            merge.changes.changed.append(what)
    return [
        _merged_entry(merge, places[who], where, said[who], there.get(who, said[who]))
        if who in said
        else there[who]
        for who in everyone
    ]


def _merged_frame(
    merge: Merge, place: str, where: str, text: Frame | None, table: Frame | None
) -> Frame | None:
    what, whole = f"the contest in {where}", f"{place} contest"
    edited = bool(table and not text and merge.said.get(whole) != digest(_whole_contest(table)))
    kind = merge.field(
        f"{place} kind", what, text.kind if text else "", table.kind if table else "", played=edited
    )
    unsettled = text and merge.said.get(f"{place} kind") != digest(text.kind)
    if text and not (kind or unsettled) and merge.comes_back(whole, _whole_contest(text), what):
        kind = text.kind
        merge.changes.changed.append(what)
    if not (kind and text):
        return table if kind else None
    table, merge.said[whole] = table or text, digest(_whole_contest(text))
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
        everyone = (*entries.values(), *(x for x in table.benched if _identity(x) not in entries))
        keyed = tuple(replace(x, who=-number) if x.bare else x for number, x in enumerate(everyone, 1))
        fields |= {"entries": keyed[: len(entries)], "benched": keyed[len(entries) :]}
    if (frame := replace(table, kind=kind, **fields)) == table:
        return table
    checked(merge.step, frame := with_kind(frame, kind))
    return frame


def merge_scene(merge: Merge, key: int, text: Scene, *, silent: Collection[str] = ()) -> None:
    """`silent` names the fields of which the text says nothing, and "frame" is one."""
    step = merge.step
    table, place = step.get(Scene, key), f"scene {key}"
    where = f"the scene “{table.title}”"
    heroes = [x for x in table.present if x in step.heroes and x not in text.present]  # this table's own
    old, table = table, replace(table, present=tuple(x for x in table.present if x not in heroes))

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
        new = replace(new, present=old.present if new.present == table.present else (*new.present, *heroes))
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

    def kept() -> int:
        return handouts.keep_picture(step, picture) if picture else 0

    new = replace(
        table,
        text=merge.field(f"{place} text", f"the words of {where}", text, table.text, played=shown),
        picture=merge.picture(place, f"the picture of {where}", picture, kept, table.picture, played=shown),
    )
    if new != table:
        handouts.save_handout(step, key, new)
