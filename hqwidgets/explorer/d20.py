"""One rating against a resistance: tie rules, the 400 rolls, curves, and the resistance for a chance."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache

from typing_extensions import TypedDict

from ..campaign.views.odds import GridView, OddsView, grid_view, odds_view
from ..campaign.views.sheet import RatingView, rating_view
from ..odds import Odds, d20_odds
from ..odds.d20 import win_chance
from ..rules.editions.settings import Settings, Ties
from ..rules.registering import remembered
from ..rules.roll.simple import Instigator
from ..rules.sheet.rating import MASTERY, MAX_RATING, Rating

_TIES: tuple[Ties, ...] = ("instigator", "lowest", "highest")
_ROLES: tuple[Instigator, ...] = ("first", "second")
_SPAN = 3 * MASTERY  # of a curve, and of the search on each side of a rating


class Way(TypedDict):
    ties: Ties
    instigator: Instigator


class BarView(Way):
    odds: OddsView


class CurveView(Way):
    victory: list[float]


class CurvesView(TypedDict):
    ratings: list[RatingView]
    lines: list[CurveView]


class WorthView(TypedDict):
    label: str
    victory: float


class FoundView(RatingView):
    victory: float


class D20Page(TypedDict):
    odds: OddsView
    with_point: float  # the chance of victory with one held ready
    bars: list[BarView]
    worth: list[WorthView]
    grid: GridView
    curves: CurvesView
    found: FoundView  # the resistance that gives the wanted chance


@dataclass(frozen=True)
class Match:
    rating: int
    resistance: int
    settings: Settings
    instigator: Instigator

    def odds(self, *, hero_point: bool = False) -> Odds:
        return d20_odds(
            self.rating,
            self.resistance,
            instigator=self.instigator,
            rules=self.settings,
            hero_point=hero_point,
        )

    def under(self, ties: Ties, instigator: Instigator) -> Match:
        return replace(self, settings=_with_ties(self.settings, ties), instigator=instigator)

    def resistance_for(self, chance: float) -> int:
        """The resistance that comes nearest to a chance of victory; of equals, the nearest to the rating."""
        near = range(max(1, self.rating - _SPAN), min(max(self.rating, 1) + _SPAN, MAX_RATING) + 1)
        chances = _against(self.rating, near, self.settings, self.instigator)
        return min(near, key=lambda each: (abs(chances[each] - chance), abs(each - self.rating)))


def d20_page(match: Match, wanted: float) -> D20Page:
    found = replace(match, resistance=match.resistance_for(wanted))
    return {
        "odds": odds_view(match.odds()),
        "with_point": float(match.odds(hero_point=True).victory),
        "bars": [
            {"ties": ties, "instigator": role, "odds": odds_view(match.under(ties, role).odds())}
            for ties in _TIES
            for role in _ROLES
        ],
        "worth": _worth(match),
        "grid": grid_view((match.rating, match.resistance), match.settings, match.instigator),
        "curves": _curves(match.resistance, _with_ties(match.settings, "instigator")),
        "found": {**rating_view(found.resistance, match.settings), "victory": float(found.odds().victory)},
    }


@lru_cache(maxsize=64)
def _with_ties(settings: Settings, ties: Ties) -> Settings:
    return replace(settings, ties=ties)


@remembered(1024)
def _against(rating: int, resistances: range, settings: Settings, instigator: Instigator) -> dict[int, float]:
    return {each: win_chance(rating, each, settings, instigator) for each in resistances}


def _worth(match: Match) -> list[WorthView]:
    raised = {
        label: replace(match, rating=min(match.rating + more, MAX_RATING)).odds()
        for label, more in (("+3 to the rating", 3), ("A mastery", MASTERY))
    }
    ready = {f"A {match.settings.point_name} held ready": match.odds(hero_point=True)}
    return [{"label": label, "victory": float(odds.victory)} for label, odds in (raised | ready).items()]


def ratings_around(resistance: int) -> range:
    lowest = 1 + MASTERY * max(0, Rating(resistance).masteries - 1)
    return range(lowest, min(lowest + _SPAN, MAX_RATING + 1))


@remembered(256)
def _curves(resistance: int, settings: Settings) -> CurvesView:
    """The chance of victory at each rating, through the masteries around the resistance."""
    ratings = ratings_around(resistance)

    def curve(ties: Ties, instigator: Instigator) -> CurveView:
        rules = _with_ties(settings, ties)
        chances = [win_chance(each, resistance, rules, instigator) for each in ratings]
        return {"ties": ties, "instigator": instigator, "victory": chances}

    return {
        "ratings": [rating_view(each, settings) for each in ratings],
        "lines": [curve(ties, "first") for ties in _TIES] + [curve("instigator", "second")],
    }
