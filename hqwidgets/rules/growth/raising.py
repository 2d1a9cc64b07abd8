"""Raising an ability with Hero Points, and the catch-up that a new mastery brings."""

from dataclasses import replace

from ..contest.frame import follows_the_sheet, rating_of
from ..editions.settings import Settings
from ..errors import Refused
from ..sheet.character import Ability, Character, Key
from ..sheet.rating import Rating


def raise_costs(ability: Ability, settings: Settings) -> dict[int, int]:
    """The cost in points of each size of rise. Empty under rules where points raise no ability."""
    if not settings.raise_abilities or settings.improvement != "points":
        return {}
    times = settings.features.keyword_cost if ability.is_keyword else 1
    return {by: cost * times for by, cost in enumerate(settings.features.raise_costs, 1)}


def _higher(sheet: Character, ability: Ability, by: int, settings: Settings) -> Character:
    if ability.bonus is not None:
        return sheet.with_changed(ability.label, bonus=ability.bonus + by)
    return sheet.with_changed(ability.label, rating=rating_of(replace(ability, shift=0), settings) + by)


def raised(sheet: Character, which: Key, by: int, settings: Settings) -> tuple[Character, list[str]]:
    """The sheet with an ability raised and paid for, and the labels of any that have caught up."""
    ability, point = sheet[which], settings.point_name
    if settings.improvement != "points":
        raise Refused(f"Under these rules an ability rises with an advance, not for a {point}.")
    if not (costs := raise_costs(ability, settings)):
        raise Refused(f"Under these rules a {point} buys a new ability, but never raises one.")
    if follows_the_sheet(ability, settings):
        raise Refused(f"{ability.label} is a flaw that follows the sheet, so it rises with the abilities.")
    if by not in costs:
        raise Refused(f"Under these rules an ability rises by {max(costs)} at most at a time.")
    sheet = _higher(sheet.spending(costs[by]), ability, by, settings)
    before, after = (Rating(rating_of(each, settings)).masteries for each in (ability, sheet[which]))
    if after == before or ability.flaw or ability.keyword or not settings.features.catch_up:
        return sheet, []
    count, gain = settings.features.catch_up
    others = (x for x in sheet if not (x.flaw or x.keyword or x.follower) and x.label != ability.label)
    lowest = sorted(others, key=lambda each: rating_of(each, settings))[:count]
    for each in lowest:
        sheet = _higher(sheet, each, gain, settings)
    return sheet, [each.label for each in lowest]
