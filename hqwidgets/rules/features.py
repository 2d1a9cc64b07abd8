"""What differs between editions, and between the two ways to read a d20, each by its own name."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Any


@dataclass(frozen=True)
class Features:
    """The defaults are HeroQuest's. The first three follow the `dice` setting, and the rest the preset."""

    successes: bool = False  # a die gives a count of successes, in place of Fumble to Critical
    degrees: bool = False  # an outcome has a numbered degree, and a tie is a standoff
    zero_is_rolled: bool = False  # a total of 0 or less is rolled, and scores nothing

    point_name: str = "Hero Point"
    even_ladder: bool = False  # the named resistances are five apart
    pass_fail_cycle: bool = False
    situations: tuple[int, ...] = (-6, -3, 0, 3, 6)
    stretches: tuple[int, ...] = (0, -3, -6, -9)
    usual_stretch: int = -6
    modifies_resistance: bool = True  # or else modifiers go on the hero alone
    hindrances: bool = False
    assured_contests: bool = False
    plot_edits: bool = False
    attempts: bool = False  # contests that are aimed at a flaw, a penalty or a community's resource
    flaws_follow_sheet: bool = False
    condition_step: int = 3  # how far a condition wanes at a time
    flat_conditions: bool = False  # a condition is a number, and never a percentage or a bump
    sequences: bool = False  # a long contest is called a sequence, and its exchanges rounds
    crowding: int = 3  # what each opponent past the first costs in a scored contest
    defence: tuple[int, int] = (2, 1)  # how many fewer points a defensive stance scores, and concedes


_DICE: dict[str, dict[str, Any]] = {"successes": {"successes": True, "degrees": True, "zero_is_rolled": True}}
_PRESETS: dict[str, dict[str, Any]] = {
    "hq2": {"pass_fail_cycle": True},
    "glorantha": {"pass_fail_cycle": True},
    "questworlds": {
        "point_name": "Story Point",
        "even_ladder": True,
        "situations": (-10, -5, 0, 5, 10),
        "stretches": (0, -5, -10),
        "usual_stretch": -5,
        "modifies_resistance": False,
        "hindrances": True,
        "assured_contests": True,
        "plot_edits": True,
        "attempts": True,
        "flaws_follow_sheet": True,
        "condition_step": 5,
        "flat_conditions": True,
        "sequences": True,
        "crowding": 0,
        "defence": (1, 2),
    },
}


@cache
def features_of(preset: str, dice: str) -> Features:
    return Features(**_PRESETS.get(preset, {}), **_DICE.get(dice, {}))
