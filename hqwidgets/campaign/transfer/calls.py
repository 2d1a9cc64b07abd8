"""A program's `add_scene` and `add_handout`. Each is a small text of its own, merged as an adventure is."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ...rules.frame import Frame
from ..commands import handouts, scenes
from ..model.records import Handout, Prepared, Scene
from ..model.step import Step
from ..story.handouts import audience, by_title
from .merge import Conflict, Merge, digest
from .merging_scenes import WORDS, merge_handout, merge_scene


class SceneCall:
    """One call of `add_scene`. The names in it go on meaning whom they meant the last time."""

    def __init__(self, step: Step, title: str) -> None:
        self._step, self._title = step, scenes.tidy_title(title)
        self._merge = Merge(step, f"scene {self._title}")
        titled = next((key for key, each in step.scenes.items() if each.title == self._title), None)
        self._key = self._merge.find("scene", self._title, step.scenes, titled)
        self.scene = step.find(Scene, self._key)

    def character(self, name: str) -> str:
        step = self._step
        key = self._merge.find("character", name, step.cast, step.key_of(name) if step.has(name) else None)
        return step.name(key) if key and key in step.cast else name

    def handout(self, title: str, keys: dict[str, int]) -> str:
        key = self._merge.find("handout", title, keys.values(), keys.get(title))
        return next((now for now, each in keys.items() if each == key), title)

    def repeats(self, *arguments: object) -> bool:
        """Whether it says what it said the last time, to the same people, and so has nothing to do."""
        self._said = digest(
            (arguments, sorted(x for x in self._merge.keys.items() if not x[0].startswith("scene ")))
        )
        return self._merge.said.get("call") == self._said

    def merge(self, frame: Frame | None, **given: Any) -> list[Conflict]:
        merge, step = self._merge, self._step
        text = replace(
            Scene(frame, self._title), **{x: value for x, value in given.items() if value is not None}
        )
        text = replace(text, handouts=tuple(dict.fromkeys(filter(None, (*text.handouts, text.opens_with)))))
        if not (self._key and self.scene):
            self._key, merge.said = merge.link("scene", self._title, scenes.new_scene(step, text)), {}
        elif not merge.said:  # of a scene that it did not make, a call replaces all but the words
            merge_scene(merge, self._key, self.scene, silent=WORDS)
        silent = [name for name, value in (given | {"frame": frame}).items() if value is None]
        merge_scene(merge, self._key, text, silent=silent)
        merge.said["call"] = "" if merge.changes.conflicts else self._said
        merge.save()
        step.label = f"The scene “{self._title}” is prepared."
        return merge.changes.conflicts


def handout_call(
    step: Step, title: str, text: str, picture: str, *, showing: bool
) -> tuple[int, list[Conflict]]:
    """A handout's key. One that has been shown is never rewritten, so other words make another."""
    said = digest((title, text, picture))
    calls = [x for x in step.all(Prepared).values() if x.source.startswith("handout ")]
    same = next((each for each in calls if each.said.get("call") == said), None)
    if same and (not showing or step.find(Handout, same.keys["handout"])):
        return same.keys["handout"], []
    merge = Merge(step, f"handout {title if title and not showing else said}")
    namesake = by_title(step).get(title.strip()) if not showing else None
    key = merge.keys.get("handout", 0)
    key = key if step.find(Handout, key) else namesake or 0
    if not step.find(Handout, key) or audience(step, key).order:
        merge = Merge(step, f"handout {said}") if step.find(Handout, key) else merge
        key, merge.said = handouts.add_handout(step, title, text, picture), {}
    merge.keys["handout"] = key
    merge_handout(merge, key, text, picture)
    merge.said["call"] = "" if merge.changes.conflicts else said
    merge.save()
    step.label = f"The handout “{step.get(Handout, key).title}” is prepared."
    return key, merge.changes.conflicts
