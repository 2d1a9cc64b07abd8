"""What a change to a sheet costs or comes to, for the command that makes it and the request that asks it."""

from dataclasses import replace

from ...rules.growth.replacing import merged
from ...rules.sheet.character import Character
from ...rules.text import plural
from ..model.state import State


def points_text(state: State, points: int) -> str:
    return plural(points, state.settings.point_name)


def replacement(state: State, key: int, sheet: Character, *, keep_all: bool = False) -> Character:
    """What a member's sheet would become. No one sheet can speak for a pool that all the heroes share."""
    old = state.sheet(key)
    if state.settings.shared_pool and key in state.heroes:
        sheet = replace(sheet, hero_points=None)
    return merged(old, sheet, [each.key for each in old] if keep_all else state.cast[key].earned)
