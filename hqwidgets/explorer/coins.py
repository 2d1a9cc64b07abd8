"""A coin contest between two sheets, and what one more of anything is worth in it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from typing_extensions import TypedDict

from ..campaign.views.odds import OddsView, odds_view
from ..odds import Odds, Play, coin_odds, uses_of
from ..odds.coins import MAX_COINS
from ..odds.solver import Stalemate, trimmed
from ..rules.contest.state import put
from ..rules.editions.in_force import in_force
from ..rules.editions.settings import Settings
from ..rules.roll.simple import Instigator
from ..rules.sheet.character import MAX_ABILITIES, MAX_HERO_POINTS, Ability, Category, Character

ROOM = 8_000  # the exchanges that are solved at most, so that a slider keeps up


class BoxView(TypedDict):
    label: str
    checked: bool


class CoinWorthView(TypedDict):
    label: str
    odds: OddsView


class CoinSideView(TypedDict):
    name: str
    points: int
    uses: int
    downgraded: bool
    abilities: list[BoxView]
    relevant: tuple[str, ...]
    worth: list[CoinWorthView]


class CoinPage(TypedDict):
    odds: OddsView
    sides: tuple[CoinSideView, CoinSideView]


@dataclass(frozen=True)
class CoinSide:
    sheet: Character
    relevant: tuple[str, ...]
    category: Category
    coins: int = 2
    play: Play = "best"

    @classmethod
    def of(cls, sheet: Character, category: Category, ticked: Iterable[str] | None = None) -> CoinSide:
        """A real sheet. Until others are `ticked`, its abilities in the category are the relevant ones."""
        if ticked is None:
            ticked = (each.label for each in sheet.abilities if each.category == category and not each.flaw)
        return cls(sheet, tuple(sheet[label].label for label in ticked if label in sheet), category)

    @classmethod
    def bare(cls, uses: int, category: Category) -> CoinSide:
        """A nameless side with a fresh ability for each use."""
        abilities = tuple(Ability(str(number), category=category) for number in range(uses))
        return cls.of(Character("", abilities), category)

    @cached_property
    def uses(self) -> int:
        return uses_of(self.sheet, self.relevant, self.category)

    def gains(self, settings: Settings) -> dict[str, CoinSide]:
        """This side with one more of each thing, as far as the limits allow."""
        sheet, gains = self.sheet, {}
        if len(sheet.abilities) < MAX_ABILITIES:
            new = next(name for name in map(str, count()) if name not in sheet)
            gains["ability"] = replace(
                self, sheet=sheet.with_ability(Ability(new)), relevant=(*self.relevant, new)
            )
        if sheet.points < MAX_HERO_POINTS:
            gains[settings.point_name] = replace(self, sheet=replace(sheet, hero_points=sheet.points + 1))
        if self.coins < MAX_COINS:
            gains["coin"] = replace(self, coins=self.coins + 1)
        return gains


Sides = tuple[CoinSide, CoinSide]


def match_odds(
    sides: Sides, settings: Settings, instigator: Instigator, stalemate: Stalemate = "continue"
) -> Odds:
    """The first side's odds. It is Active unless the second instigates."""
    active = int(instigator == "second")
    one, two = sides[active], sides[1 - active]
    coins, uses = (one.coins, two.coins), (one.uses, two.uses)
    if stalemate == "continue":
        pools = trimmed(coins, ((one.uses, 0), (two.uses, 0)), ROOM, in_force(settings, "exchange"))
        uses = pools[0][0], pools[1][0]
    odds = coin_odds(coins, uses, (one.play, two.play), stalemate=stalemate, rules=settings)
    if uses != (one.uses, two.uses):
        odds.assumption += f" Only a side’s first {max(uses)} uses are counted."
    return odds.for_side(active)


def coin_page(sides: Sides, settings: Settings, instigator: Instigator, stalemate: Stalemate) -> CoinPage:
    def odds_of(these: Sides) -> OddsView:
        return odds_view(match_odds(these, settings, instigator, stalemate))

    def side_view(number: int) -> CoinSideView:
        side, sheet = sides[number], sides[number].sheet
        return {
            "name": sheet.name,
            "points": sheet.points,
            "uses": side.uses,
            "downgraded": side.category in sheet.downgraded,
            "abilities": [
                {"label": x.label, "checked": x.checked} for x in sheet if sheet.name and not x.flaw
            ],
            "relevant": side.relevant,
            "worth": [
                {"label": f"One more {gain}", "odds": odds_of(put(sides, number, stronger))}
                for gain, stronger in side.gains(settings).items()
            ],
        }

    return {"odds": odds_of(sides), "sides": (side_view(0), side_view(1))}
