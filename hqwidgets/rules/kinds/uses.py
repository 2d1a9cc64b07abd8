"""How many times a sheet can bring an ability to a coin contest."""

from collections.abc import Collection, Iterable
from functools import cache

from ..contest.frame import Contestant
from ..contest.state import Lineup
from ..errors import Refused
from ..registering import remembered
from ..sheet.character import Ability, Category, Character, Key, ability_key
from .stakes import Cost, cost_of

Proven = Collection[tuple[Key, Key]]  # each contestant and ability that has been ruled relevant


@cache
def price(checked: bool, downgraded: bool, coup: bool) -> Cost | None:
    """What a relevant ability costs, or None if it cannot be used."""
    try:
        return cost_of("relevant", checked=checked, downgraded=downgraded, coup=coup)
    except Refused:
        return None


def uses_from(
    sheet: Character, relevant: Iterable[Ability], category: Category, points: int, coup: bool
) -> int:
    free = paid = 0
    for ability in relevant:
        downgraded = (ability.category or category) in sheet.downgraded
        if cost := price(ability.checked, downgraded, coup):
            free += not cost.hero_points
            # An ability that can still be used once its box is checked can use up every Hero Point.
            paid += points if price(True, downgraded, coup) else 1
    return free + min(paid, points)


def relevant_to(lineup: Lineup, who: Contestant, sheet: Character, proven: Proven = ()) -> list[Ability]:
    """The abilities likely to be ruled relevant. For a bare obstacle, that is all of them."""
    return [
        each
        for each in sheet.abilities
        if who.bare
        or (each.category == lineup.category and not each.flaw)
        or (who.key, ability_key(each)) in proven
    ]


def uses_left(
    lineup: Lineup, who: Contestant, sheet: Character, proven: Proven = (), coup: bool = False
) -> int:
    """The uses that a contestant can pay for. A shared pool of points is counted once, as the lead's."""
    shares = who.hero and lineup.settings.shared_pool and who != lineup.leads[who.side]
    relevant = relevant_to(lineup, who, sheet, proven)
    return uses_from(sheet, relevant, lineup.category, 0 if shares else sheet.points, coup)


@remembered(256)
def stand_in(name: str, uses: int, category: Category) -> Character:
    """A made-up sheet that has exactly this many uses."""
    return Character(name, tuple(Ability(f"{number}", None, category) for number in range(uses)))
