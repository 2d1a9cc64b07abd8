"""A thousand contests rolled by the rules, to set beside the exact odds."""

import random
from collections.abc import Callable

from typing_extensions import TypedDict

from ..campaign.views.odds import OddsView, odds_view
from ..odds import Odds, coin_odds, d20_odds
from ..rules.editions.in_force import in_force
from ..rules.editions.settings import Settings
from ..rules.kinds.stakes import COIN, Stakes, coins_lost
from ..rules.outcome import Outcome
from ..rules.roll.simple import D20, Pair, simple_contest

CONTESTS = 1_000
_COINS = (2, 2)
_ENDLESS = 200  # exchanges, which only a house rule can lead to


class TrialsView(TypedDict):
    odds: OddsView
    trials: list[int]  # how each contest came out, as a place in the odds' list of outcomes


def d20_trials(first: str, second: str, settings: Settings, seed: int) -> TrialsView:
    roll = random.Random(seed).choice
    return _trials(
        d20_odds(first, second, rules=settings),
        lambda: simple_contest(first, second, rolls=(roll(D20), roll(D20)), rules=settings).outcome,
    )


def coin_trials(uses: Pair, settings: Settings, seed: int) -> TrialsView:
    """Contests to a finish at two coins each, in which each side uses an ability whenever it can."""
    toss = random.Random(seed).choice

    def points(has_use: bool) -> int:
        return toss(COIN) + (has_use and (toss(COIN) if settings.ability_gives == "toss" else 1))

    def contest() -> Outcome:
        stakes, exchanges = Stakes(_COINS), 0
        while stakes.outcome is None and exchanges < _ENDLESS:
            both = points(uses[0] > exchanges), points(uses[1] > exchanges)
            stakes = Stakes(stakes.coins).next(coins_lost(both, in_force(settings, "exchange"))[0])
            exchanges += 1
        return stakes.outcome or Outcome("stalemate")

    odds = coin_odds(_COINS, uses, ("always", "always"), stalemate="continue", rules=settings)
    return _trials(odds, contest)


def _trials(odds: Odds, contest: Callable[[], Outcome]) -> TrialsView:
    outcomes = list(odds)
    return {"odds": odds_view(odds), "trials": [outcomes.index(contest()) for _ in range(CONTESTS)]}
