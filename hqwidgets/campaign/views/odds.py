"""Odds, as a page draws them."""

from typing import NotRequired

from typing_extensions import TypedDict

from ...odds import Forecast, Odds
from ...odds.d20 import roll_ranks
from ...odds.distribution import range_of
from ...rules.contest.frame import Side
from ...rules.editions.settings import Settings
from ...rules.roll.simple import D20, Instigator, Pair, result_name, result_of


class ChanceView(TypedDict):
    label: str
    rank: int
    chance: float


class HelpedView(TypedDict):
    """The chance of victory with points spent as needed."""

    victory: float
    margin: float
    range: str


class OddsView(TypedDict):
    victory: float
    defeat: float
    stalemate: float  # the chance of meeting one
    margin: float  # of an estimate, or 0
    range: str  # in which an estimate's chance of victory lies, in words
    with_points: NotRequired[HelpedView]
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


def _victory(odds: Odds) -> HelpedView:
    margin = float(odds.error) if odds.samples else 0
    return {"victory": float(odds.victory), "margin": margin, "range": range_of(odds.victory, odds.samples)}


def odds_view(odds: Odds) -> OddsView:
    shown: OddsView = {
        **_victory(odds),
        "defeat": float(odds.defeat),
        "stalemate": float(odds.stalemate),
        "assumption": odds.assumption,
        "outcomes": [
            {"label": odds.label(x), "rank": x.rank, "chance": float(chance)} for x, chance in odds.items()
        ],
    }
    if helped := odds.with_points:
        shown["with_points"] = _victory(helped)
    return shown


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
