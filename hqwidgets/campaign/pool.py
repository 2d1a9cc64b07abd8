"""A pool of points that the heroes share. Each sheet remembers what it paid in."""

from __future__ import annotations

from .state import State


def shares(state: State) -> dict[int, int]:
    """Each hero's points. Of a pool, what they paid in and an even share of its gains or losses."""
    shares = {key: state.cast[key].character.points for key in state.heroes}
    gained = state.table.pool - sum(shares.values()) if state.settings.shared_pool and shares else 0
    keys = list(shares)
    for turn in range(gained):
        shares[keys[turn % len(keys)]] += 1
    for _ in range(-gained):
        shares[max(reversed(keys), key=shares.__getitem__)] -= 1
    return shares
