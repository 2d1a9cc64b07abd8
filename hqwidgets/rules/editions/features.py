"""The rules that one edition has and another lacks. meanings.toml says what each is."""

import re
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any

from ..errors import Refused
from ..outcome import Outcome


@dataclass(frozen=True)
class Features:
    """The defaults are Lite's. An empty list or a 0 turns a rule off."""

    point_name: str = "Hero Point"
    sequences: bool = False
    chained_sequences: bool = False
    even_ladder: bool = False
    pass_fail_cycle: bool = False
    situations: tuple[int, ...] = (-6, -3, 0, 3, 6)
    stretches: tuple[int, ...] = (0, -3, -6, -9)
    usual_stretch: int = -6
    modifies_resistance: bool = True
    hindrances: bool = False
    assured_contests: bool = False
    plot_edits: bool = False
    rolled_augments: tuple[int, ...] = ()
    augments_backfire: bool = False
    crowding: int = 3
    defence: tuple[int, ...] = (2, 1)

    states: tuple[str, ...] = ("Dazed", "Rattled", "Shaken", "Battered", "Broken", "Dead")
    benefits: tuple[str, ...] = ("Encouraged", "Heartened", "Emboldened", "Triumphant")
    flat_conditions: bool = False
    conditions_count: bool = True
    lapsing: bool = True
    waning: bool = False
    condition_step: int = 3
    benefits_stack: bool = False
    inferior_by: int = 0
    rising_action: tuple[int, ...] = ()
    close_call: int = 0
    climax: tuple[int, ...] = ()

    attempts: bool = False
    healing: tuple[int, ...] = ()
    flaws_follow_sheet: bool = False
    rolled_hindrances: bool = False
    depletion: tuple[int, ...] = ()

    raise_costs: tuple[int, ...] = (1, 3, 6, 10)
    keyword_cost: int = 1
    raise_once: bool = False
    catch_up: tuple[int, ...] = ()

    # The setting `dice` decides these features.
    successes: bool = False  # a die gives a count of successes, in place of Fumble to Critical
    degrees: bool = False  # an outcome has a numbered degree, and a tie is a standoff
    zero_is_rolled: bool = False  # a total of 0 or less is rolled, and scores nothing

    # The setting `long_contests` decides these features.
    own_rolls_count: bool = False  # in a group, each hero also has the outcome of their own roll
    shared_pairings: bool = False  # whoever takes on an engaged opponent joins that pairing's score
    strongest_decides: bool = False  # the outcome is that of the pairing in which the strongest loser fell
    giving_up: bool = False  # disengaging takes no roll, and is a defeat
    free_parting_shots: bool = False  # anyone may take a parting shot, in any long contest
    even_assists: bool = False  # an assist risks as much as it can give
    capped_bids: bool = False  # the opposition bids no more than it has left


#: The features that one value of a setting turns on together.
_FOLLOWING = {
    ("dice", "successes"): ("successes", "degrees", "zero_is_rolled"),
    ("long_contests", "questworlds"): (
        *("own_rolls_count", "shared_pairings", "strongest_decides", "giving_up"),
        *("free_parting_shots", "even_assists", "capped_bids"),
    ),
}
#: The features that a table sets one by one, with their defaults.
FEATURES = {x.name: x.default for x in fields(Features) if not any(x.name in y for y in _FOLLOWING.values())}
#: The lengths allowed for each list feature. Any other list may have 1 to 9 entries.
_LENGTHS = {
    **dict.fromkeys(("rolled_augments", "depletion"), (0, 9)),
    **{"states": (6,), "benefits": (4,), "defence": (2,), "catch_up": (0, 2)},
    **{"rising_action": (0, 5), "climax": (0, 6), "healing": (0, 4)},
}
_MAY_BE_NEGATIVE = ("situations", "stretches", "usual_stretch", "rolled_augments", "depletion")
_NAME = re.compile(r"[^\x00-\x1f\x7f-\x9f$<>&*_|()\[\]{}\\\"`]{1,40}")  # no character that markup would read


@cache
def following(features: Features, **settings: str) -> Features:
    """A copy with the features in `_FOLLOWING` turned on or off to match these settings."""
    flags: dict[str, Any] = {
        name: settings[setting] == value for (setting, value), names in _FOLLOWING.items() for name in names
    }
    return replace(features, **flags)


def checked_feature(name: str, value: object) -> object:
    """A feature's value, checked and tidied. A refusal says what to write instead."""
    if not isinstance(default := FEATURES[name], tuple):
        return _checked(name, value, type(default))
    lengths = _LENGTHS.get(name, range(1, 10))
    if not isinstance(value, list | tuple) or len(value) not in lengths:
        count = f"{lengths[-1]}" if name in _LENGTHS else "1 to 9"
        raise Refused(f"{name} takes a list of {count} entries{', or an empty one' * (0 in lengths)}.")
    return tuple(_checked(name, each, type(default[0]) if default else int) for each in value)


def _checked(name: str, value: object, kind: type) -> object:
    least = -99 if name in _MAY_BE_NEGATIVE else 0
    if type(value) is int and kind is int and least <= value <= 99:
        return value
    is_a_name = isinstance(value, str) and kind is str and _NAME.fullmatch(value.strip())
    if (type(value) is kind is bool) or is_a_name:
        return value.strip() if isinstance(value, str) else value
    wanted = {
        bool: "true or false",
        int: f"a whole number from {least} to 99",
        str: "up to 40 letters of plain words",
    }
    raise Refused(f"{name} cannot be {repr(value)[:40]}: give {wanted[kind]}.")


def for_outcome(scale: tuple[int, ...], outcome: Outcome) -> int:
    """An outcome's entry in a scale of nine, from Complete Defeat through Tie to Complete Victory."""
    return scale[4 + max(-4, min(4, outcome.rank))]
