"""What the odds explorer draws. Every figure comes from `hqwidgets.odds`."""

from .coins import CoinSide, coin_page, match_odds
from .d20 import Match, d20_page
from .party import party_page

__all__ = ["CoinSide", "Match", "coin_page", "d20_page", "match_odds", "party_page"]
