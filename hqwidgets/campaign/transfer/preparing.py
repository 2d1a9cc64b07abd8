"""Preparing a campaign from an adventure."""

from __future__ import annotations

import base64
import io
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from ...adventure import Adventure
from ...adventure.files import Pictures, unpacked
from ...adventure.phrases import folded
from ...adventure.values import Role, Script, WrittenHandout, WrittenScene
from ...rules.character import numbered
from ...rules.errors import Refused
from ...rules.frame import SIDES, Augment, Entry, Frame, Side
from ...rules.ladder import named_resistance
from ...rules.settings import Settings
from ...rules.text import listed
from ..commands import handouts, scenes, table
from ..model.records import Bout, Handout, Member, Prepared, Scene
from ..model.registry import Name, Prose
from ..model.state import State, query
from ..model.step import Step, command
from ..play.scenes import hero_entry
from ..story.pictures import decoded
from .merge import Changes, Merge, digest
from .merging_cast import ability_of, merge_character
from .merging_scenes import merge_handout, merge_scene

ADVENTURE = "adventure "  # a source's name starts so, unless it is a program's call
Settled = Annotated[list[Prose], Field(max_length=10_000)]


def adventures_in(state: State) -> dict[int, Prepared]:
    return {key: each for key, each in state.all(Prepared).items() if each.source.startswith(ADVENTURE)}


def title_of(state: State) -> str:
    """That of the one adventure in a campaign, or else the campaign's own."""
    titles = [each.source.removeprefix(ADVENTURE) for each in adventures_in(state).values()]
    return titles[0] if len(titles) == 1 else state.title


def distinct(names: Mapping[int, str]) -> dict[int, str]:
    """A campaign may have two of one name, and an adventure may not."""
    given: dict[str, tuple[int, str]] = {}
    for key, name in names.items():
        name = numbered(name, lambda each: folded(each) in given)
        given[folded(name)] = key, name
    return dict(given.values())


def _places(script: Script) -> set[str]:
    return {
        *(f"scene {folded(each.title)}" for each in script.scenes),
        *(f"character {folded(each.sheet.name)}" for each in script.characters),
        *(f"handout {folded(each.title)}" for each in script.handouts),
    }


def _owned(prepared: Prepared | Merge) -> dict[str, int]:
    """What a source has described, as against heroes and abilities that it only names."""
    return {x: key for x, key in prepared.keys.items() if f"{x.partition(' ')[0]} {key}" in prepared.said}


def _earlier(state: State, script: Script) -> int | None:
    """The same adventure as it was last prepared: by its title, or else by most of its scenes."""
    known = adventures_in(state)

    def is_alike(prepared: Prepared) -> bool:
        one, two = (
            {x for x in each if x.startswith("scene ")} for each in (_places(script), _owned(prepared))
        )
        return 2 * len(one & two) > len(one | two)

    titled = (key for key, x in known.items() if folded(x.source) == folded(ADVENTURE + script.title))
    alike = (key for key, each in known.items() if is_alike(each))
    return next(titled, None) or next(alike, None)


class _Preparation:
    def __init__(self, merge: Merge, script: Script) -> None:
        self.merge, self.step, self.script, self.places = merge, merge.step, script, _places(script)
        step = self.step
        names = {
            "scene": {key: each.title for key, each in step.scenes.items()},
            "handout": {key: each.title for key, each in step.all(Handout).items()},
            "character": {key: each.character.name for key, each in step.cast.items()},
        }
        self.there = {kind: set(each) for kind, each in names.items()}
        self.by_name = {
            f"{kind} {folded(x)}": key for kind, each in names.items() for key, x in distinct(each).items()
        }
        for place, key in list(merge.keys.items()):  # a former name that is now another section's
            named = names.get(kind := place.partition(" ")[0], {}).get(key)
            now = f"{kind} {folded(named or '')}"
            if now != place and {now, place} <= self.places and merge.keys.get(now) == key:
                del merge.keys[place]
        self.claimed = {(x.partition(" ")[0], key) for x, key in merge.keys.items() if x in self.places}
        self.others = {
            (place.partition(" ")[0], key)
            for each in adventures_in(step).values()
            if each.keys != merge.keys
            for place, key in _owned(each).items()
        }

    def namesake(self, kind: str, name: str) -> int | None:
        """One at the table with that name, unless the text has it under another."""
        key = self.by_name.get(f"{kind} {folded(name)}")
        return None if (kind, key) in self.claimed else key

    def free(self, kind: str, name: str) -> str:
        return numbered(name, lambda each: f"{kind} {folded(each)}" in self.by_name)

    @contextmanager
    def blaming(self, picture: bytes) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            line = (
                self.script.lines.get(picture)
                if "picture" in str(refusal) or "pixels" in str(refusal)
                else None
            )
            raise Refused(f"Line {line}: {refusal}") if line else refusal from None

    def rules(self) -> None:
        step, script = self.step, self.script
        if not step.table.title and not adventures_in(step):
            table.set_title(step, script.title)
        if script.rules:
            now = step.settings
            chosen = now != Settings(real_dice=now.real_dice) or bool(step.keys(Bout))
            if (
                self.merge.field(
                    "rules", "the rules", script.rules, now.based_on, blank="lite", played=chosen
                )
                != now.based_on
            ):
                table.set_rules(step, script.rules)

    def handout(self, written: WrittenHandout) -> None:
        merge, title, picture = self.merge, written.title, base64.b64encode(written.picture).decode()
        key = self.namesake("handout", title)
        if key and ("handout", key) in self.others and self.step.get(Handout, key).text != written.text:
            key = None  # another adventure's

        def add() -> int:
            kept = handouts.keep_picture(self.step, picture) if picture else 0
            new = handouts.new_handout(self.step, Handout(self.free("handout", title), written.text, kept))
            merge.said |= {f"handout {new} file": digest(picture), f"handout {new} picture": digest(kept)}
            return new

        whole = written.text, digest(picture)
        if key := merge.described("handout", title, whole, self.there["handout"], key, add):
            merge_handout(merge, key, written.text, picture)

    def character(self, name: str) -> int | None:
        """None for a hero who is not at this table."""
        return self.merge.find("character", name, self.step.cast, self.namesake("character", name))

    def entry(self, role: Role, side: Side, number: int) -> Entry | None:
        step, merge = self.step, self.merge
        if role.resistance is not None:
            name = merge.said.setdefault(f"obstacle {role.name}", numbered(role.name, step.has, "{} {}"))
            named = role.resistance if isinstance(role.resistance, str) else ""
            found = named_resistance(step.settings, named)
            total = found.total if found else role.worth if named else int(role.resistance)
            entry = Entry(
                -number,
                side,
                role.ability or "",
                name=name,
                resistance=total,
                difficulty=named,
                stopgap=role.stopgap,
            )
        elif who := self.character(role.name):
            entry = hero_entry(who) if who in step.heroes and not side else Entry(who, side)
            entry = replace(entry, ability=role.ability and (ability_of(merge, who, role.ability) or ""))
        else:
            return None
        helpers = ((self.character(each.owner), each) for each in role.augments)
        augments = (
            Augment(owner, ability, each.strong, each.hinders)
            for owner, each in helpers
            if owner and (ability := ability_of(merge, owner, each.ability))
        )
        same = ("count", "modifier", "stretch", "situation", "abilities", "hero_points", "uses", "conditions")
        return replace(
            entry,
            appropriate=entry.appropriate if role.appropriate is None else role.appropriate,
            augments=tuple(augments),
            **{field: getattr(role, field) for field in same},
        )

    def record(self, written: WrittenScene) -> Scene:
        roles = ((role, side) for side in SIDES for role in written._sides[side])
        entries = tuple(filter(None, (self.entry(*each, number) for number, each in enumerate(roles, 1))))
        frame = Frame(
            written.kind or "",
            written.goal,
            written.category,
            written.instigator,
            entries,
            assured=written._assured,
        )
        handouts = {each: self.merge.keys[f"handout {folded(each)}"] for each in written.handouts}
        return Scene(
            frame if written.kind else None,
            written.title,
            written.notes,
            text=written.text,
            present=tuple(filter(None, map(self.character, written.present))),
            handouts=tuple(handouts.values()),
            opens_with=handouts.get(written.opens_with, 0),
        )

    def scene(self, written: WrittenScene) -> int | None:
        merge, title, record = self.merge, written.title, self.record(written)
        key = self.namesake("scene", title)
        if key and ("scene", key) in self.others:
            old = self.step.get(Scene, key)
            key = key if (old.text.strip(), old.notes.strip()) == (written.text, written.notes) else None

        def add() -> int:
            return scenes.new_scene(self.step, replace(record, title=self.free("scene", title)))

        if key := merge.described("scene", title, (written, written._sides), self.there["scene"], key, add):
            merge_scene(merge, key, record)
        return key

    def order(self, text: list[int]) -> None:
        """A new scene follows the one before it in the text. The order of the rest is one field."""
        step, said, old = self.step, self.merge.said, self.there["scene"]
        before = [key for key in map(int, said.get("order", "").split()) if key in text]
        order = [key for key in step.scenes if key in old]
        places = [place for place, key in enumerate(order) if key in before]
        said["order then"], conflicts = digest(before), len(self.merge.changes.conflicts)
        stands = self.merge.field(
            "order then",
            "the order of the scenes",
            [key for key in text if key in before],
            [order[place] for place in places],
            words=lambda keys: listed([step.get(Scene, each).title for each in keys]),
        )
        for place, key in zip(places, stands, strict=True):
            order[place] = key
        for number, key in enumerate(text):
            if key not in old:
                later = next((order.index(each) for each in text if each in old), len(order))
                order.insert(order.index(text[number - 1]) + 1 if number else later, key)
        del said["order then"]
        settled = conflicts == len(self.merge.changes.conflicts)
        if text != before:
            said["order"] = " ".join(map(str, text if settled else dict.fromkeys((*before, *text))))
        if order != list(step.scenes):
            step.change_table(scenes=tuple(order))

    def left(self) -> Iterator[str]:
        owned = [(place, place.partition(" ")[0], key) for place, key in _owned(self.merge).items()]
        described = {(kind, key) for place, kind, key in owned if place in self.places}
        for _, kind, key in owned:
            if (kind, key) not in described and key in self.there[kind]:
                described.add((kind, key))  # it may have had several names
                if kind == "character":
                    yield f"the character {self.step.get(Member, key).character.name}"
                else:
                    found = self.step.get(Scene, key) if kind == "scene" else self.step.get(Handout, key)
                    yield f"the {kind} “{found.title}”"


def prepared(
    step: Step, script: Script, take: Collection[str] | Literal[True] = (), keep: Collection[str] = ()
) -> Changes:
    step.undone_whole = True  # the text still has its words, and a wrong file must be easy to take back
    merge = Merge(step, ADVENTURE + script.title, key=_earlier(step, script), take=take, keep=keep)
    work = _Preparation(merge, script)
    work.rules()
    for character in script.characters:
        with work.blaming(character.picture):
            merge_character(merge, character, work.namesake("character", character.sheet.name))
    for handout in script.handouts:
        with work.blaming(handout.picture):
            work.handout(handout)
    work.order([key for each in script.scenes if (key := work.scene(each))])
    merge.changes.left = list(work.left())
    merge.save(script.notes)
    step.label = f"“{script.title}” is prepared: {merge.changes._in_short()}."
    return merge.changes


def _sent(name: str, file: str) -> Script:
    """A page's file brings its own pictures, and can never ask for one of this computer's."""
    return Adventure(*unpacked(name, io.BytesIO(decoded(file)), Pictures()))._script


@command(pieces=["scenes"])
def prepare(step: Step, name: Name, file: str, take: Settled, keep: Settled) -> str:
    """`file` is Markdown or a zip, in base64. `take` and `keep` settle conflicts, by their `what`."""
    prepared(step, _sent(name, file), take, keep)
    return step.label


class PreviewView(TypedDict):
    added: list[str]
    changed: list[str]
    conflicts: list[tuple[str, str, str]]  # what, as the table has it, and as the text does
    left: list[str]


@query()
def preview_adventure(state: State, name: Name, file: str) -> PreviewView | str:
    """What preparing would do, or the mistakes that keep it from being done."""
    try:
        changes = prepared(Step(state.store, state.seat, min), _sent(name, file))  # and never saved
    except Refused as refusal:
        return str(refusal)
    conflicts = [(each.what, each.table, each.text) for each in changes.conflicts]
    return {"added": changes.added, "changed": changes.changed, "conflicts": conflicts, "left": changes.left}
