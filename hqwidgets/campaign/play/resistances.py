"""An entry's named resistance as it stands now, and the one that the pass/fail cycle suggests."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from ...rules.contest.frame import Entry, Frame
from ...rules.editions.ladder import by_the_cycle, named_resistance
from ...rules.editions.settings import Settings
from ...rules.errors import Refused
from ...rules.outcome import Outcome
from ...rules.sheet.rating import Rating
from ..model.records import Bout
from ..model.state import State, derived

_CYCLE_LOOKS_BACK = 30  # contests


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
    """Newest first. Augments and healing do not count, and nor does a contest between heroes."""
    for key in reversed(state.keys(Bout)[-_CYCLE_LOOKS_BACK:]):
        bout = state.get(Bout, key)
        is_aside = bout.frame.aim and bout.frame.aim.deed in ("augment", "recovery")
        if bout.contest and bout.outcome and not (bout.in_play or is_aside):
            sides = {each.side for each in bout.contest.lineup.contestants if each.hero}
            if len(sides) == 1:
                yield bout.outcome.for_side(*sides)


@derived
def suggested(state: State) -> tuple[str, str] | None:
    """The name of the next resistance by the heroes' last two results, and those results in words."""
    if not state.settings.features.pass_fail_cycle:
        return None
    last_two = list(islice(_heroes_outcomes(state), 2))
    name, words = by_the_cycle(last_two), " and ".join(f"a {each.label}" for each in reversed(last_two))
    return (name, words or "a fresh start") if name in state.settings.resistances else None
