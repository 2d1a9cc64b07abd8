"""What a saved scene comes to, with the cast and the rules as they are now."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...rules.character import ability_key
from ...rules.frame import Entry, Frame, best_of, fitting, reckon
from ...rules.kinds import saved_kind
from ..model.records import Bout, Scene
from ..model.state import State, derived
from .bouts import without_departed

AT_HAND = 6
_LATELY = 20  # contests


def best_entry(state: State, hero: int, frame: Frame) -> Entry:
    """A hero on their best ability in a frame's category, or with none."""
    best = best_of(fitting(state.sheet(hero), frame.category), state.settings)
    return Entry(hero, 0, ability_key(best) if best else "", appropriate=best is not None)


def scene_frame(state: State, scene: Scene, heroes: Sequence[int] = ()) -> Frame | None:
    """The frame that a scene would start with, for these heroes or else for the party that it remembers.

    Each has the ability that the scene remembers, or else their best. A remembered hero who has retired or
    is out of play stays behind.
    """
    if not scene.frame:
        return None
    frame = without_departed(state, scene.frame)
    remembered = {entry.who: entry for entry in frame.entries if not entry.side}
    able = [entry.who for entry in remembered.values() if entry.bare or _can_come(state, int(entry.who))]
    first = [
        entry
        if (entry := remembered.get(who)) and (entry.ability or entry.bare)
        else _on_best_ability(state, entry or Entry(who, 0), frame)
        for who in heroes or able
    ]
    second = (entry for entry in frame.entries if entry.side and entry.who not in heroes)
    return replace(frame, entries=(*first, *second))


def _can_come(state: State, key: int) -> bool:
    return state.cast[key].standing != "retired" and not state.sheet(key).out_of_play


def _on_best_ability(state: State, entry: Entry, frame: Frame) -> Entry:
    best = best_entry(state, int(entry.who), frame)
    augments = tuple(
        each for each in entry.augments if (each.owner, each.ability) != (best.who, best.ability)
    )
    return replace(entry, ability=best.ability, appropriate=best.appropriate, augments=augments)


def suited(state: State, scene: Scene) -> list[int]:
    """Whom to send into a scene that has no party: all for a group or scored contest, or else the best."""
    frame = scene_frame(state, scene)
    if not frame or any(not entry.side for entry in frame.entries):
        return []
    opposing = {entry.who for entry in frame.entries}
    heroes = {key: x for key, x in state.heroes.items() if not x.out_of_play and key not in opposing}
    ratings = {
        key: reckon(best_entry(state, key, frame), {key: sheet}, state.settings, hero=True).rating
        for key, sheet in heroes.items()
    }
    kind = saved_kind(frame.kind)
    return list(ratings) if kind.many and kind.rated else sorted(ratings, key=lambda key: -ratings[key])[:1]


def who_is_there(state: State, scene: Scene) -> list[int]:
    """Those put in the scene, and then the opposition in its contest."""
    opposing = (entry.who for entry in (scene.frame.entries if scene.frame else ()) if entry.side)
    return [int(key) for key in dict.fromkeys((*scene.present, *opposing)) if key in state.cast]


@derived
def at_hand(state: State) -> list[int]:
    """The opposition to offer first: all who are in the scene, then those lately used, then the newest."""
    scene = state.find(Scene, state.table.scene)
    there = [key for key in (who_is_there(state, scene) if scene else ()) if key not in state.heroes]
    bouts = (state.get(Bout, key) for key in reversed(state.keys(Bout)[-_LATELY:]))
    lately = [int(who) for bout in bouts if bout.contest for who in bout.everyone]
    opponents = {key for key, member in state.cast.items() if member.standing in ("known", "hidden")}
    others = (key for key in (*lately, *reversed(state.cast)) if key in opponents)
    return list(dict.fromkeys((*there, *others)))[: max(AT_HAND, len(there))]
