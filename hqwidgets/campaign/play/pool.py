"""A pool of points that the heroes share.

One that carries over is made of the sheets' points, and each sheet remembers what it paid in. A story pool is
filled afresh, and leaves the sheets' own points as they were.
"""

from dataclasses import replace

from ...rules.editions.settings import Settings
from ...rules.sheet.character import MAX_HERO_POINTS
from ...rules.text import plural
from ..model.state import State
from ..model.step import Step


def is_story_pool(settings: Settings) -> bool:
    return settings.shared_pool and not settings.carry_over


def shares(state: State) -> dict[int, int]:
    """Each hero's own points. Of a pool, what they paid in and an even share of its gains or losses."""
    shares = {key: state.cast[key].character.points for key in state.heroes}
    pooled = state.settings.shared_pool and not is_story_pool(state.settings)
    gained = state.table.pool - sum(shares.values()) if pooled and shares else 0
    keys = list(shares)
    for turn in range(gained):
        shares[keys[turn % len(keys)]] += 1
    for _ in range(-gained):
        shares[max(reversed(keys), key=shares.__getitem__)] -= 1
    return shares


def set_pool(step: Step, points: int) -> None:
    step.change_table(pool=min(MAX_HERO_POINTS, points))


def pay_in(step: Step, points: int, *, returning: bool = False) -> None:
    """A hero brings their points, or to a story pool the usual number.

    One who is `returning` adds only to a full story pool, so that leaving and coming back gains nothing.
    """
    if is_story_pool(step.settings):
        usual = step.settings.session_points
        points = 0 if returning and step.table.pool < usual * len(step.heroes) else usual
    if step.settings.shared_pool:
        set_pool(step, step.table.pool + points)


def take_share(step: Step, hero: int) -> int:
    """A hero who is about to leave takes their share out of any pool. Gives the points that are theirs."""
    own = shares(step)[hero]
    if step.settings.shared_pool:
        taken = step.settings.session_points if is_story_pool(step.settings) else own
        set_pool(step, max(0, step.table.pool - taken))
    return own


def refresh(step: Step, points: int) -> str:
    """Set the heroes' points to so many each, whatever was left. Gives that in words."""
    if step.settings.shared_pool:
        set_pool(step, points * len(step.heroes))
        return f"the pool holds {plural(step.table.pool, step.settings.point_name)}"
    for key in list(step.heroes):
        step.put_sheet(key, replace(step.sheet(key), hero_points=points))
    return f"each hero has {plural(points, step.settings.point_name)}"


def change_rules(step: Step, new: Settings) -> None:
    """Take up new settings. Points move between the sheets and a pool, so that none is made or lost."""
    old, points = step.settings, shares(step)
    if (old.shared_pool, is_story_pool(old)) == (new.shared_pool, is_story_pool(new)):
        return step.change_table(settings=new)
    step.change_table(settings=replace(new, shared_pool=False), pool=0)
    own = ", ".join(f"{step.name(key)} {share}" for key, share in points.items())
    if old.shared_pool and not is_story_pool(old):
        for key, share in points.items():
            step.put_sheet(key, replace(step.sheet(key), hero_points=min(share, MAX_HERO_POINTS)))
        step.tell(f"The pool is shared out: {own}.")
    step.change_table(settings=new)
    if is_story_pool(new):
        told = refresh(step, new.session_points)
        kept = f"Their own points are kept, should the rules change back: {own}."
        step.tell(f"The heroes play from one pool, and {told}." if own else "", kept if own else "")
    elif new.shared_pool:
        set_pool(step, sum(points.values()))
        step.tell(f"The heroes pool their {plural(step.table.pool, new.point_name)}.")
    return None
