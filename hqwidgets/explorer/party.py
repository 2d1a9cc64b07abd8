"""Each hero against each of the opposition, in each category."""

from __future__ import annotations

from dataclasses import dataclass

from typing_extensions import TypedDict

from ..campaign.model.state import State
from ..campaign.views.sheet import RatingView, rating_view
from ..odds import Odds
from ..rules.contest.frame import fitting, rating_of
from ..rules.editions.settings import Settings
from ..rules.lineup import best_fit
from ..rules.roll.simple import Instigator
from ..rules.sheet.character import CATEGORIES, Category, Character
from .coins import CoinSide, match_odds
from .d20 import Match

MOST_SHOWN = 24  # of the heroes, and of the opposition
THIN = 1  # abilities in a category, or fewer
OUTMATCHED = 2  # times as likely to lose as to win, or more
_OBSTACLE_USES = 2


class StrengthView(TypedDict):
    rating: RatingView
    best: str
    relevant: tuple[str, ...]
    uses: int
    unsorted: bool


class MatchupView(StrengthView):
    victory: float
    with_point: float | None  # on the d20, the chance of victory with one held ready
    defeat: float
    outmatched: bool


class PartyRow(StrengthView):
    category: Category
    thin: bool
    cells: list[MatchupView]


class PartyHero(TypedDict):
    name: str
    rows: list[PartyRow]


class PartyPage(TypedDict):
    opposition: list[str]
    heroes: list[PartyHero]
    left_out: int
    assumption: str


@dataclass(frozen=True)
class _Strength:
    """What someone brings to a contest of one category."""

    rating: int
    side: CoinSide
    best: str = ""
    unsorted: bool = False

    @classmethod
    def of(cls, sheet: Character, category: Category, settings: Settings, *, hero: bool) -> _Strength:
        able, best = fitting(sheet, category), best_fit(sheet, category, settings, hero=hero)
        rating = rating_of(best, settings) if best else settings.no_ability
        side = CoinSide.of(sheet, category, [each.label for each in able])
        return cls(max(1, rating), side, best.label if best else "", bool(best and not best.category))

    @classmethod
    def of_obstacle(cls, category: Category, settings: Settings) -> _Strength:
        return cls(max(1, settings.resistance), CoinSide.bare(_OBSTACLE_USES, category))


def party_page(state: State, settings: Settings, kind: str, instigator: Instigator) -> PartyPage:
    heroes = list(state.heroes.values())
    hidden = [
        member.character
        for member in state.cast.values()
        if member.standing in ("known", "hidden") and state.seat.is_narrator
    ]
    opposition = {
        category: [
            *(_Strength.of(sheet, category, settings, hero=False) for sheet in hidden[:MOST_SHOWN]),
            _Strength.of_obstacle(category, settings),
        ]
        for category in CATEGORIES
    }

    def odds(hero: _Strength, foe: _Strength) -> Odds:
        if kind == "coins":
            return match_odds((hero.side, foe.side), settings, instigator)
        return Match(hero.rating, foe.rating, settings, instigator).odds()

    def cell(hero: _Strength, foe: _Strength) -> MatchupView:
        found, match = odds(hero, foe), Match(hero.rating, foe.rating, settings, instigator)
        return {
            "with_point": None if kind == "coins" else float(match.odds(hero_point=True).victory),
            **_strength_view(foe, settings),
            "victory": float(found.victory),
            "defeat": float(found.defeat),
            "outmatched": found.defeat >= OUTMATCHED * found.victory and found.defeat > 0,
        }

    def row(sheet: Character, category: Category) -> PartyRow:
        hero = _Strength.of(sheet, category, settings, hero=True)
        return {
            **_strength_view(hero, settings),
            "category": category,
            "thin": len(hero.side.relevant) <= THIN,
            "cells": [cell(hero, foe) for foe in opposition[category]],
        }

    obstacle = opposition["physical"][-1]
    return {
        "opposition": [sheet.name for sheet in hidden[:MOST_SHOWN]],
        "heroes": [
            {"name": sheet.name, "rows": [row(sheet, category) for category in CATEGORIES]}
            for sheet in heroes[:MOST_SHOWN]
        ],
        "left_out": len(heroes[MOST_SHOWN:]) + len(hidden[MOST_SHOWN:]),
        "assumption": odds(obstacle, obstacle).assumption,
    }


def _strength_view(strength: _Strength, settings: Settings) -> StrengthView:
    return {
        "rating": rating_view(strength.rating, settings),
        "best": strength.best,
        "relevant": strength.side.relevant,
        "uses": strength.side.uses,
        "unsorted": strength.unsorted,
    }
