"""Odds and best play, from the rules that play the game: exact, or else an estimate that says so."""

from .coins import coin_odds, coup_odds, uses_of
from .d20 import d20_odds
from .distribution import Odds
from .group import group_odds
from .live import Forecast, forecast
from .position import Hint
from .scored import scored_odds
from .solver import Play
from .wagered import wagered_odds

__all__ = [
    "Forecast",
    "Hint",
    "Odds",
    "Play",
    "coin_odds",
    "coup_odds",
    "d20_odds",
    "forecast",
    "group_odds",
    "scored_odds",
    "uses_of",
    "wagered_odds",
]
