"""An entry's named resistance as it stands now, and the one that the pass/fail cycle suggests."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

from ...rules.errors import Refused
from ...rules.frame import Entry, Frame
from ...rules.ladder import named_resistance
from ...rules.outcome import Outcome
from ...rules.rating import Rating
from ...rules.settings import Settings
from ...rules.text import plural
from ..model.records import Bout
from ..model.state import State, derived

_CYCLE_LOOKS_BACK = 30  # contests
_LONG_RUN = 3


def resistance_of(settings: Settings, given: int | str) -> dict[str, Any]:
    """The fields of an entry that a rating or a name sets."""
    if isinstance(given, str) and (found := named_resistance(settings, given)):
        return {"resistance": found.total, "difficulty": found.name}
    if isinstance(given, str) and re.match(r"\s*[^\W\d]{3}", given):
        names = ", ".join(settings.resistances)
        raise Refused(
            f"“{given}” is not a resistance: give a rating such as 17, “base+6”, or one of {names}."
        )
    return {"resistance": int(Rating.parse(given)), "difficulty": ""}


def worked_out(settings: Settings, entry: Entry) -> Entry:
    """If the rules no longer have its name, an entry keeps the number that it was prepared with."""
    found = named_resistance(settings, entry.difficulty) if entry.difficulty else None
    if not found:
        return entry
    return replace(entry, resistance=found.total) if entry.bare else replace(entry, total=found.total)


def with_numbers_fixed(frame: Frame) -> Frame:
    """For the table, where a change to the base must not move a resistance that has been set."""
    return replace(frame, entries=tuple(replace(each, difficulty="", uses=None) for each in frame.entries))


def _heroes_outcomes(state: State) -> Iterator[Outcome]:
    """Newest first. A contest between heroes is neither a pass nor a failure."""
    for key in reversed(state.keys(Bout)[-_CYCLE_LOOKS_BACK:]):
        bout = state.get(Bout, key)
        if bout.contest and bout.outcome and not bout.in_play:
            sides = {each.side for each in bout.contest.lineup.contestants if each.hero}
            if len(sides) == 1:
                yield bout.outcome.for_side(*sides)


@derived
def suggested(state: State) -> tuple[str, str] | None:
    """The name of the next resistance by the heroes' present run of results, and that run in words."""
    if not state.settings.features.pass_fail_cycle:
        return None
    outcomes = list(_heroes_outcomes(state))
    run = list(takewhile(lambda each: each.is_victory == outcomes[0].is_victory, outcomes))
    defeats, ties = sum(each.is_defeat for each in run), sum(not each.rank for each in run)
    if not run:
        name, words = "moderate", "a fresh start"
    elif run[0].is_victory:
        name, words = (
            "very high" if len(run) >= _LONG_RUN else "high",
            plural(len(run), "victory", "victories"),
        )
    else:
        counts = (plural(count, noun) for count, noun in ((defeats, "defeat"), (ties, "tie")) if count)
        name, words = "very low" if defeats >= _LONG_RUN else "low", " and ".join(counts)
    return (name, words) if name in state.settings.resistances else None
