"""Odds, as a page draws them."""

from __future__ import annotations

from typing import NotRequired

from typing_extensions import TypedDict

from ...odds import Forecast, Odds
from ...odds.d20 import roll_ranks
from ...rules.frame import Side
from ...rules.settings import Settings
from ...rules.simple import D20, Instigator, Pair, result_name, result_of


class ChanceView(TypedDict):
    label: str
    rank: int
    chance: float


class OddsView(TypedDict):
    victory: float
    defeat: float
    stalemate: float  # the chance of meeting one
    margin: float  # of an estimate, or 0
    assumption: str
    outcomes: list[ChanceView]


class ForecastView(OddsView):
    attacker: Side | None
    more: bool  # whether asking again gives a closer estimate
    uses: NotRequired[Pair]
    hint: NotRequired[str]


class GridView(TypedDict):
    """The 400 rolls, with the first side's faces as rows, and what each side's faces show."""

    ranks: list[int]
    results: tuple[list[str], list[str]]


def odds_view(odds: Odds) -> OddsView:
    return {
        "victory": float(odds.victory),
        "defeat": float(odds.defeat),
        "stalemate": float(odds.stalemate),
        "margin": float(odds.error) if odds.samples else 0,
        "assumption": odds.assumption,
        "outcomes": [
            {"label": odds.label(x), "rank": x.rank, "chance": float(chance)} for x, chance in odds.items()
        ],
    }


def forecast_view(found: Forecast, *, secrets: bool) -> ForecastView:
    """The odds of a coup de grâce are the attacker's, whose risk it is."""
    shown: ForecastView = {
        **odds_view(found.odds_so_far().for_side(found.attacker or 0)),
        "attacker": found.attacker,
        "more": not found.done,
    }
    if secrets and found.uses:
        shown["uses"] = found.uses
    if secrets and found.hint:
        shown["hint"] = found.hint.sentence
    return shown


def grid_view(ratings: Pair, settings: Settings, instigator: Instigator) -> GridView:
    one, two = ([result_name(result_of(face, each, settings), settings) for face in D20] for each in ratings)
    return {"ranks": roll_ranks(ratings, settings, instigator), "results": (one, two)}
