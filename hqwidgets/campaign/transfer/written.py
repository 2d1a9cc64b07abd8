"""The campaign's preparation as an adventure, with nothing of this table's heroes or play."""

from __future__ import annotations

from ast import literal_eval
from dataclasses import replace

from ...adventure import Adventure
from ...adventure.phrases import folded
from ...adventure.values import Help, Role, Script, WrittenCharacter, WrittenHandout, WrittenScene
from ...rules.character import Character, numbered
from ...rules.frame import SIDES, Entry, Frame
from ..model.records import RECORDS, Handout, Member, Portrait, Scene
from ..model.seats import SCREEN
from ..model.state import State
from ..play.bouts import without_departed
from ..story.handouts import stored_picture
from ..story.pictures import picture_bytes, shown_url
from .preparing import adventures_in, distinct, title_of


def _words(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


class _Export:
    def __init__(self, state: State) -> None:
        self.state, self.public = state, State(state.store, SCREEN)  # whose pictures have no metadata
        self.said = {x: said for each in adventures_in(state).values() for x, said in each.said.items()}
        self.first = {
            key: revision for key, revision, *_ in reversed(state.store.versions_of(RECORDS[Member]))
        }
        heroes = {key for key, each in state.cast.items() if each.standing in ("hero", "retired")}
        self.cast = distinct({key: state.name(key) for key in state.cast if key not in heroes})
        self.names = set(map(folded, self.cast.values()))
        self.handouts = distinct({key: each.title for key, each in state.all(Handout).items()})

    def character(self, key: int) -> WrittenCharacter:
        """Play makes a foe known and spends his points, so those are as they were first prepared."""
        state, sheet, place = self.state, self.state.sheet(key), f"character {key}"
        first = state.read(Member, key, self.first[key]) or state.cast[key]
        standing, points = first.standing, first.character.points
        if place in self.said:
            standing = literal_eval(self.said.get(f"{place} standing", "'hidden'"))
            points = literal_eval(self.said.get(f"{place} points", "0"))
        now = state.cast[key].standing
        fresh = Character(
            self.cast[key],
            tuple(replace(each, checked=False, shift=0, key=0) for each in sheet),
            max(points, sheet.points) or None,
            description=_words(sheet.description),
            notes=_words(sheet.notes),
            secrets=_words(sheet.secrets),
        )
        picture = picture_bytes(shown_url(self.public, state.find(Portrait, key)))
        return WrittenCharacter(fresh, "hidden" if now == "known" and standing != "known" else now, picture)

    def role(self, entry: Entry, frame: Frame) -> Role:
        state, others = self.state, {folded(x.name) for x in frame.entries if x is not entry}
        # An obstacle gives way to a character who has since been given its name.
        name = numbered(entry.name, lambda x: folded(x) in self.names or folded(x) in others, "{} {}")
        augments = (
            Help(self.cast[int(x.owner)], state.sheet(x.owner)[x.ability].label, x.strong, x.hinders)
            for x in entry.augments
            if x.owner in self.cast
        )
        same = ("count", "modifier", "stretch", "situation", "abilities", "hero_points", "uses", "stopgap")
        chosen = entry.ability and not entry.bare and state.sheet(entry.who)[entry.ability].label
        return Role(
            name if entry.bare else self.cast[int(entry.who)],
            resistance=entry.difficulty or entry.resistance,
            worth=entry.resistance or 0,
            ability=chosen or (None if entry.ability is None else str(entry.ability)),
            appropriate=entry.appropriate or None,
            augments=tuple(augments),
            **{field: getattr(entry, field) for field in same},
        )

    def scene(self, title: str, scene: Scene) -> WrittenScene:
        written = WrittenScene(
            title,
            _words(scene.text),
            _words(scene.notes),
            present=tuple(self.cast[key] for key in scene.present if key in self.cast),
            handouts=tuple(self.handouts[key] for key in scene.handouts if key in self.handouts),
            opens_with=self.handouts.get(scene.opens_with, ""),
        )
        if not scene.frame:
            return written
        frame = without_departed(self.state, scene.frame)
        first, second = (
            tuple(
                self.role(x, frame)
                for x in frame.entries
                if x.side == side and (x.bare or x.who in self.cast)
            )
            for side in SIDES
        )
        return replace(
            written,
            kind=frame.kind,
            goal=frame.goal,
            category=frame.category,
            instigator=frame.instigator,
            _assured=frame.assured,
            _sides=(first, second),
        )

    def handout(self, key: int) -> WrittenHandout:
        handout = self.state.get(Handout, key)
        picture = picture_bytes(shown_url(self.public, stored_picture(self.state, handout.picture)))
        return WrittenHandout(self.handouts[key], _words(handout.text), picture)


def adventure_of(state: State) -> Adventure:
    export, sources = _Export(state), list(adventures_in(state).values())
    titles = distinct({key: each.title for key, each in state.scenes.items()})
    return Adventure._of(
        Script(
            title_of(state),
            "\n\n".join(filter(None, (each.notes for each in sources))),
            state.settings.based_on,
            tuple(export.scene(titles[key], each) for key, each in state.scenes.items()),
            tuple(map(export.character, export.cast)),
            tuple(map(export.handout, export.handouts)),
        )
    )
