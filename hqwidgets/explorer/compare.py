"""Two sets of rules side by side, on the questions that a designer asks."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NotRequired, TypeVar

from typing_extensions import TypedDict

from ..campaign.story.rulebook import worded
from ..campaign.views.odds import OddsView, odds_view
from ..campaign.views.sheet import RatingView, rating_view
from ..odds import Odds
from ..odds.d20 import ways_between
from ..odds.rolls import distinct_rolls
from ..odds.solver import Stalemate
from ..rules.editions.in_force import RULES, title_of
from ..rules.editions.settings import PRESETS, TIE_RULES, Settings, notated
from ..rules.registering import remembered
from ..rules.roll.simple import D20, SUCCESS, Instigator, SimpleContest
from ..rules.sheet.rating import MASTERY, MAX_RATING
from .coins import Sides, match_odds
from .d20 import Match, ratings_around

T = TypeVar("T")
_ROLLS = len(D20) ** 2


class SetView(TypedDict):
    name: str
    odds: OddsView
    ranks: NotRequired[list[list[tuple[int, float]]]]  # at each rating, each outcome's rank and chance


class ComparisonPage(TypedDict):
    sets: list[SetView]
    ratings: NotRequired[list[RatingView]]
    sentences: list[str]


def name_of(settings: Settings) -> str:
    preset = PRESETS[settings.based_on]
    changes = [TIE_RULES[settings.ties]] * (settings.ties != preset.ties)
    changes += [f"“{title_of(each)}”" for each in settings.house_rules]
    rest = replace(settings, ties=preset.ties, house_rules=(), real_dice=preset.real_dice)
    changes += ["other changes"] * (rest != preset)
    return " + ".join([worded("$based_on__", preset), *changes])


@remembered(16)
def others_beside(settings: Settings) -> dict[str, Settings]:
    """What a page offers to set beside these rules, by name."""
    on = settings.house_rules
    toggled = ([x for x in on if x != name] if name in on else [*on, name] for name in RULES)
    offered = [
        *(replace(settings, house_rules=tuple(each)) for each in toggled),
        *(replace(settings, ties=ties) for ties in TIE_RULES),
        *PRESETS.values(),
    ]
    named = {name_of(each): each for each in reversed(offered) if each != settings}
    return dict(reversed(named.items()))


def _percent(chance: Fraction | float) -> str:
    return f"{round(100 * float(chance), 2):g}%"


def _both(sets: list[T], figure: Callable[[T], str]) -> str:
    one, two = map(figure, sets)
    return f"{one} under both" if one == two else f"{one} under A and {two} under B"


def d20_comparison(match: Match, beside: Settings) -> ComparisonPage:
    matches, ratings = [match, replace(match, settings=beside)], ratings_around(match.resistance)
    curves = [_ranks(each.resistance, each.settings, each.instigator) for each in matches]
    wins = [[sum(chance for rank, chance in at if rank > 0) for at in curve] for curve in curves]
    widest = max(range(len(ratings)), key=lambda at: round(abs(wins[0][at] - wins[1][at]), 9))
    odds, counts = [each.odds() for each in matches], [_counted(each) for each in matches]

    written = partial(notated, settings=match.settings)

    def gain(more: int) -> Callable[[Match], str]:
        def points(each: Match) -> str:
            raised = replace(each, rating=min(each.rating + more, MAX_RATING))
            return _percent(raised.odds().victory - each.odds().victory)

        return points

    def large(found: Odds) -> str:
        return _percent(sum(chance for outcome, chance in found.items() if outcome.rank > 1))

    return {
        "sets": [
            {"name": name_of(each.settings), "odds": odds_view(found), "ranks": curve}
            for each, found, curve in zip(matches, odds, curves, strict=True)
        ],
        "ratings": [rating_view(each, match.settings) for each in ratings],
        "sentences": [
            f"At {written(match.rating)} against {written(match.resistance)}, you win "
            f"{_both(odds, lambda each: _percent(each.victory))}.",
            f"You win by more than the least margin {_both(odds, large)}.",
            f"The chance of victory differs most at {written(ratings[widest])}, where it is "
            f"{_both(wins, lambda each: _percent(each[widest]))}."
            if abs(wins[0][widest] - wins[1][widest]) > 1e-9
            else "The chance of victory is the same at every rating shown.",
            f"Another +3 adds {_both(matches, gain(3))}.",
            f"A mastery adds {_both(matches, gain(MASTERY))}.",
            "The whiff, in which you succeed on the die and still lose, takes "
            f"{_both(counts, lambda each: _percent(each['whiff'] / _ROLLS))}.",
            f"The tie rule decides {_both(counts, lambda each: _percent(each['tie rule'] / _ROLLS))}.",
        ],
    }


@remembered(256)
def _ranks(resistance: int, settings: Settings, instigator: Instigator) -> list[list[tuple[int, float]]]:
    ways = (ways_between(each, resistance, settings, instigator) for each in ratings_around(resistance))
    return [sorted(((x.rank, count / _ROLLS) for x, count in each.items()), reverse=True) for each in ways]


def _counted(match: Match) -> Counter[str]:
    ratings, settings = (match.rating, match.resistance), match.settings
    least = 1 if settings.features.successes else SUCCESS
    counts: Counter[str] = Counter()
    for same in distinct_rolls(ratings, settings):
        roll, ways = SimpleContest(ratings, same[0], settings, match.instigator), len(same)
        counts["whiff"] += ways * (roll.stages["rolled"][0] >= least and roll.outcome.is_defeat)
        counts[roll._decided_by] += ways
    return counts


def coin_comparison(
    sides: Sides, sets: list[Settings], instigator: Instigator, stalemate: Stalemate
) -> ComparisonPage:
    odds = [match_odds(sides, each, instigator, stalemate) for each in sets]

    def length(found: Odds) -> str:
        endless = stalemate == "continue" and "stalemate" in found
        return "without end" if endless else f"{float(found._exchanges):.2f} exchanges"

    return {
        "sets": [{"name": name_of(x), "odds": odds_view(found)} for x, found in zip(sets, odds, strict=True)],
        "sentences": [
            f"You win {_both(odds, lambda each: _percent(each.victory))}.",
            f"On average it runs {_both(odds, length)}.",
            f"It stalls in a stalemate {_both(odds, lambda each: _percent(each.stalemate))}.",
        ],
    }
