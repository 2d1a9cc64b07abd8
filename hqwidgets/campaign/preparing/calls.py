"""A program's `add_scene` and `add_handout`. Each is a small text of its own, merged as an adventure is."""

import json
from dataclasses import replace
from typing import Any

from ...adventure.changes import Conflict
from ...adventure.editing import with_notes, with_opening
from ...adventure.merge import Settling, merged
from ...adventure.phrases import folded
from ...adventure.pictures import digest
from ...adventure.sections import section
from ..adventures.contents import OWN, adventure_of, said_in_format3, scene_titles, text_of
from ..adventures.names import cast_of, handouts_of
from ..commands import handouts, scenes
from ..commands.sections import save_text
from ..model.records import Handout, Prepared, Scene
from ..model.step import Step
from ..story.handouts import audience, by_title
from ..story.pictures import decoded
from . import format3


def _digest(arguments: object) -> str:
    return str(digest(json.dumps(arguments, default=str).encode()))


def _earlier_call(step: Step, source: str, title: str) -> tuple[int, Prepared]:
    found = (
        each for each in step.all(Prepared).items() if (each[1].source, each[1].title) == (source, title)
    )
    return next(found, (step.new_key(Prepared), Prepared(source, title)))  # type: ignore[arg-type]


def _before_its_words(table: str, given: dict[str, Any]) -> str:
    """A text to merge against, in which words that both a call and the table have are a conflict."""
    own, unknown = section(table), "(unknown)"
    opening = unknown if own.opening_words and given.get("text") else ""
    return with_notes(with_opening(table, opening), unknown if own.notes and given.get("notes") else "")


class SceneCall:
    """One call of `add_scene`. The names in it go on meaning whom they meant the last time."""

    def __init__(self, step: Step, title: str) -> None:
        self._step, self._title = step, scenes.tidy_title(title)
        self._call, self._last = _earlier_call(step, "scene", self._title)
        self._keys, self._older = dict(self._last.keys), said_in_format3(step, self._call)
        key = self._keys.get(f"scene {folded(self._title)}")
        titled = (key for key, each in scene_titles(step).items() if each == self._title)
        self._key = key if step.find(Scene, key) else next(titled, None)

    @property
    def lacks_a_contest(self) -> bool:
        return bool(self._key and not text_of(self._step, self._key).contests)

    def _meant(self, kind: str, name: str, by_name: int | None, names: dict[int, str]) -> str:
        place = f"{kind} {folded(name)}"
        if self._keys.get(place) not in names and by_name:
            self._keys[place] = by_name
        return names.get(self._keys.get(place, 0), name)

    def character(self, name: str) -> str:
        step = self._step
        names = {key: each.character.name for key, each in step.cast.items()}
        return self._meant("character", name, step.key_of(name) if step.has(name) else None, names)

    def handout(self, title: str, keys: dict[str, int]) -> str:
        return self._meant("handout", title, keys.get(title), {key: each for each, key in keys.items()})

    def repeats(self, *arguments: object) -> bool:
        """Whether it says what it said the last time, to the same people, and so has nothing to do."""
        said = arguments, sorted(x for x in self._keys.items() if not x[0].startswith("scene "))
        self._said = _digest(said)
        return self._last.call == self._said or self._older.get("call") == format3.digest(said)

    def merge(self, **given: Any) -> list[Conflict]:
        step, key, settling = self._step, self._key, Settling()
        if not key:
            base = scenes.with_fields(step, OWN, scenes.blank_scene(self._title), **given)
            key = scenes.new_scene(step, base)
        else:
            adventure, table = adventure_of(step, key), step.get(Scene, key).text
            # Of a scene that it did not make, a call replaces all but the words.
            base = self._last.texts.get(key) or _before_its_words(table, given)
            text = scenes.with_fields(step, adventure, table if self._older else base, **given)
            if self._older:
                names = cast_of(step, None), handouts_of(step, None)
                base, table = format3.rebased_scene(step, self._older, key, text, *names)
            texts, bases = merged({key: base}, {key: table}, {key: text}, settling)
            save_text(step, key, texts[key])
            base = bases[key]
        keys = self._keys | {f"scene {folded(self._title)}": key}
        said = "" if settling.changes.conflicts else self._said
        if (
            record := Prepared("scene", self._title, {key: base}, call=said, keys=keys)
        ) != self._last or self._older:
            step.write(self._call, record)
        step.label = f"The scene “{self._title}” is prepared."
        return settling.changes.conflicts


def _merge_handout(
    step: Step, key: int, last: Prepared, older: format3.Said, text: str, picture: str
) -> tuple[Prepared, list[Conflict]]:
    """The call as it is to be remembered: where a conflict stands, that is as it was before."""
    settling, live = Settling(), step.get(Handout, key)
    new, what = live, f"the handout “{live.title}”"
    was = format3.last_handout(older, key, text, live.text) if older else last.texts.get(key, "")
    if text.strip() != was.strip():
        if live.text.strip() in (was.strip(), text.strip()):
            new, was = replace(new, text=text), text
        else:
            settling.prefers_text(key, f"the words of {what}", live.text, text)
    kept, origin, _ = last.pictures.get("", (int(older.get(f"handout {key} picture", 0)), 0, ""))
    if origin != (given := digest(picture.encode())):
        wanted = handouts.keep_picture(step, decoded(picture)) if picture else 0
        if wanted == kept or live.picture in (kept, wanted):
            new = new if wanted == kept else replace(new, picture=wanted)
            kept, origin = wanted, given
        else:
            settling.prefers_text(
                key, f"the picture of {what}", "a picture" * bool(live.picture), "a picture" * bool(wanted)
            )
    if new != live:
        step.put(key, new)
    record = Prepared(
        "handout", last.title, {key: was}, pictures={"": (kept, origin, "")}, keys={"handout": key}
    )
    return record, settling.changes.conflicts


def handout_call(
    step: Step, title: str, text: str, picture: str, *, showing: bool
) -> tuple[int, list[Conflict]]:
    """A handout's key. One that has been shown is never rewritten, so other words make another."""
    said, once_said = _digest(arguments := (title, text, picture)), format3.digest(arguments)
    calls = (
        (x, said_in_format3(step, key)) for key, x in step.all(Prepared).items() if x.source == "handout"
    )
    same = next((each for each, older in calls if each.call == said or older.get("call") == once_said), None)
    if same and (not showing or step.find(Handout, same.keys["handout"])):
        return same.keys["handout"], []
    call, last = _earlier_call(step, "handout", title if title and not showing else said)
    key, older = last.keys.get("handout", 0), said_in_format3(step, call)
    key = key if step.find(Handout, key) else by_title(step).get(title.strip(), 0) * (not showing)
    if not key or audience(step, key).order:
        call, last = _earlier_call(step, "handout", said) if key else (call, last)
        key = handouts.add_handout(step, title, text, picture)
        last, older = Prepared("handout", last.title), {}
    record, conflicts = _merge_handout(step, key, last, older, text, picture)
    step.write(call, replace(record, call="" if conflicts else said))
    step.label = f"The handout “{step.get(Handout, key).title}” is prepared."
    return key, conflicts
