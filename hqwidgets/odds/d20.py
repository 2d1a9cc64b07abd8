"""The odds of a simple contest."""

from dataclasses import replace

from ..rules.contest.state import put
from ..rules.editions.settings import Settings, Ties
from ..rules.errors import Refused
from ..rules.kinds.d20 import D20Contest
from ..rules.outcome import Outcome
from ..rules.registering import remembered
from ..rules.roll.simple import D20, Instigator, Pair, SimpleContest, check_rollable
from ..rules.sheet.rating import Rating
from .arguments import INSTIGATORS, choice, pair, settings_with
from .dice import dice_of
from .distribution import Odds, from_counts
from .rolls import alike_rolls, distinct_rolls, none_spent, short_of_victory, tie_rule, who_started

Ready = tuple[bool, bool]


def d20_odds(
    first: int | str,
    second: int | str,
    *,
    ties: Ties | None = None,
    instigator: Instigator = "first",
    rules: str | Settings = "lite",
    hero_point: bool | Ready = (False, False),
) -> Odds:
    """The first side's exact odds in a simple contest.

    `ties` defaults to the rule of the preset that `rules` names. `hero_point` says which sides hold one
    ready, to spend if it betters a defeat or a Tie; a plain True means the first side.

    >>> d20_odds(14, 14).victory
    Fraction(297, 400)
    >>> float(d20_odds(17, "5W", ties="lowest", hero_point=True).victory)
    0.67
    """
    settings = settings_with(rules, "ties", ties)
    one, two = Rating.parse(first), Rating.parse(second)
    check_rollable(min(one, two), settings)
    choice("instigator", instigator, INSTIGATORS)
    ready = _ready(hero_point, settings)
    ways = ways_between(one, two, settings, instigator, ready)
    return from_counts(
        ways, f"{tie_rule(settings, who_started(instigator))} {_held(ready, settings)}", _rules=settings
    )


def win_chance(first: int, second: int, settings: Settings, instigator: Instigator) -> float:
    """The chance of any victory, for curves that need hundreds at once."""
    ways = ways_between(first, second, settings, instigator)
    return sum(count for outcome, count in ways.items() if outcome.is_victory) / len(D20) ** 2


def ways_between(
    first: int, second: int, settings: Settings, instigator: Instigator, ready: Ready = (False, False)
) -> dict[Outcome, int]:
    """How many of the 400 rolls give each outcome.

    Outcomes are cached for rolls that are alike, and shared between ratings with the same masteries,
    unless a house rule has read the dice or the ratings.
    """
    one, two = Rating(first), Rating(second)
    known = _outcomes(settings, instigator, ready, (one.masteries, two.masteries), (one > 0, two > 0))
    ways: dict[Outcome, int] = {}
    for alike, group in alike_rolls((one.target, two.target), settings):
        if outcome := known.get(alike):
            ways[outcome] = ways.get(outcome, 0) + len(group)
            continue
        for rolls in group:
            if not (outcome := known.get((alike, rolls))):
                tried = [SimpleContest((first, second), rolls, settings, instigator)]
                outcome = _settled(tried, ready)
                rulings = [each._ruling for each in tried] if settings.house_rules else []
                by_roll = any(each.saw_rolls for each in rulings)
                if not any(each.saw_ratings for each in rulings):
                    known[(alike, rolls) if by_roll else alike] = outcome
                if not by_roll:
                    ways[outcome] = ways.get(outcome, 0) + len(group)
                    break
            ways[outcome] = ways.get(outcome, 0) + 1
    return ways


def odds_from(contest: D20Contest) -> Odds:
    """The odds of a simple contest under way."""
    throw, settings = contest.throw, contest.lineup.settings
    assumption = f"{tie_rule(settings, who_started(throw.instigator))} {none_spent(settings)}"
    ways = dice_of(throw).counted(lambda landed: contest.assuring(landed.roll.outcome))
    return from_counts(ways, assumption, _rules=settings)


def roll_ranks(ratings: Pair, settings: Settings, instigator: Instigator) -> list[int]:
    """The rank of the outcome for each pair of faces, with the first side's as rows."""
    ranks: dict[Pair, int] = {}
    for same in distinct_rolls(ratings, settings):
        ranks |= dict.fromkeys(same, SimpleContest(ratings, same[0], settings, instigator).outcome.rank)
    return [ranks[one, two] for one in D20 for two in D20]


@remembered(1024)
def _outcomes(
    settings: Settings, instigator: Instigator, ready: Ready, masteries: Pair, above_zero: tuple[bool, bool]
) -> dict[object, Outcome]:
    """A cache of the outcome of each kind of roll, which the caller fills. The arguments are its key."""
    return {}


def _settled(tried: list[SimpleContest], ready: Ready) -> Outcome:
    """The outcome of the last roll `tried`, once each side that is not winning has spent any useful point."""
    result = tried[-1]
    for side in (0, 1):
        if ready[side] and not result.outcome.for_side(side).is_victory:
            tried.append(bumped := replace(result, hero_points=put(result.hero_points, side, 1)))
            changes = bumped.results != result.results  # play offers a point only if it changes a result
            if changes and bumped.outcome.for_side(side).rank > result.outcome.for_side(side).rank:
                return _settled(tried, put(ready, side, False))
    return result.outcome


def _ready(hero_point: bool | Ready, settings: Settings) -> Ready:
    one, two = (hero_point, False) if isinstance(hero_point, int) else pair("hero_point", hero_point)
    if one not in (True, False) or two not in (True, False):
        raise Refused(f"hero_point takes True or False for each side, not {hero_point!r}.")
    allowed = settings.hero_point_limit != 0
    return bool(one and allowed), bool(two and allowed)


def _held(ready: Ready, settings: Settings) -> str:
    if not any(ready):
        return f"No {settings.point_name} is spent."
    who = "Each side" if all(ready) else f"The {'first' if ready[0] else 'second'} side"
    held = f"{who} holds a {settings.point_name} ready"
    return f"{held}, and spends it only to better {short_of_victory(settings)}."
