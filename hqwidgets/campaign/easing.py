"""A condition as time wears it down."""

from __future__ import annotations

from dataclasses import replace

from ..rules.character import Condition
from ..rules.settings import Settings


def eased(condition: Condition, settings: Settings) -> Condition | None:
    """One step smaller on the editions' own scales, or None once nothing is left.

    >>> eased(Condition("Sprain", percent=-50), Settings()).effect
    '−10%'
    """
    if condition.bump_down:
        return replace(condition, bump_down=False, modifier=condition.modifier or -6)
    if percent := condition.percent:
        sign = 1 if percent > 0 else -1
        if abs(percent) > 10:
            return replace(condition, percent=10 * sign)
        return replace(condition, percent=0, modifier=condition.modifier or sign)
    left = abs(condition.modifier) - (5 if settings.counted else 3)
    return replace(condition, modifier=left if condition.modifier > 0 else -left) if left > 0 else None
