"""Where a contest meets the cast: the sheets that it plays with, and the consequences that it proposes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from ..rules.character import Character
from ..rules.consequence import Consequence
from ..rules.contest import Lineup
from ..rules.frame import Entry, Frame
from ..rules.kinds import line_up
from ..rules.outcome import Outcome
from .records import Bout
from .state import State


def current(state: State, frame: Frame) -> Frame:
    """A frame without the characters and abilities that have left the campaign since it was made."""

    def has(owner: str, ability: str) -> bool:
        return state.has(owner) and ability in state.sheet(owner)

    def kept(entry: Entry) -> Entry:
        augments = tuple(each for each in entry.augments if has(each.owner, each.ability))
        known = entry.resistance is not None or has(entry.name, entry.ability)
        return replace(entry, augments=augments, ability=entry.ability if known else "")

    present = (entry for entry in frame.entries if entry.resistance is not None or state.has(entry.name))
    return replace(frame, entries=tuple(map(kept, present)))


def frame_sheets(state: State, frame: Frame) -> dict[str, Character]:
    names = {name for e in frame.entries for name in (e.name, *(each.owner for each in e.augments))}
    bare = {entry.name: entry.bare_sheet() for entry in frame.entries if entry.resistance is not None}
    return {name: state.sheet(name) for name in names - bare.keys()} | bare


def is_hero(state: State, entry: Entry) -> bool:
    return entry.resistance is None and entry.name in state.heroes


def lineup_of(state: State, frame: Frame) -> Lineup:
    frame = current(state, frame)
    heroes = [entry.name for entry in frame.entries if is_hero(state, entry)]
    return line_up(frame, frame_sheets(state, frame), state.settings, heroes)


def _sheet_of(state: State, name: str) -> Character | None:
    """A contestant's sheet, unless they have since left the campaign or been renamed."""
    return sheet if state.has(name) and (sheet := state.sheet(name)).name == name else None


def bout_sheets(state: State, bout: Bout) -> dict[str, Character]:
    """The heroes' sheets and the contestants'. One who is gone gets a blank sheet."""
    names = [each.name for each in bout.contest.lineup.contestants] if bout.contest else []
    contestants = {name: _sheet_of(state, name) or Character(name) for name in names}
    return state.heroes | contestants | {extra.name: extra for extra in bout.extras}


def _consequences(state: State, bout: Bout, verdicts: Iterable[tuple[str, str]]) -> list[Consequence]:
    extras = {extra.name for extra in bout.extras}
    return [
        consequence
        for name, outcome in verdicts
        if bout.contest and name not in extras and (sheet := _sheet_of(state, name))
        if (consequence := bout.contest.consequence(sheet, Outcome(outcome)))
    ]


def proposals(state: State, bout: Bout) -> list[Consequence]:
    """The consequences that the Narrator has yet to apply or waive."""
    best: dict[str, int] = {}  # one contest gives one benefit, however many pairings were won
    verdicts = [(name, Outcome(outcome)) for name, outcome in bout.verdicts]
    for index, (name, outcome) in enumerate(verdicts):
        if outcome.rank > verdicts[best.setdefault(name, index)][1].rank:
            best[name] = index
    earned = (
        (name, outcome)
        for index, (name, outcome) in enumerate(verdicts)
        if index >= bout.settled and (not outcome.is_victory or best[name] == index)
    )
    return _consequences(state, bout, earned)


def is_unfinished(state: State, bout: Bout) -> bool:
    """Whether moving on would lose something: play still to come, or consequences not yet dealt with."""
    live = bout.live
    if live and not live.over:
        stands = live.outcome if live.can_be_left else None
        if stands is None or _consequences(state, bout, live.verdicts_of(stands)):
            return True
    return bool(proposals(state, bout))
