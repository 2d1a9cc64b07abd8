"""The odds explorer's controls, and its view."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from ..campaign.views.sheet import RatingView
from ..odds import Play
from ..odds.solver import Stalemate
from ..rules.editions.settings import Ties
from ..rules.roll.simple import Instigator, Pair
from ..rules.sheet.character import Category
from .coins import CoinPage
from .compare import ComparisonPage
from .d20 import D20Page
from .party import PartyPage


class Controls(TypedDict):
    kind: Literal["d20", "coins"]
    party: bool
    rules: str | None
    beside: str | None  # one of `others`
    instigator: Instigator
    rating: int | str  # a total, or on its way up whatever was typed
    resistance: int | str
    ties: Ties | None
    wanted: float
    coins: Pair
    uses: Pair
    play: tuple[Play, Play]
    stalemate: Stalemate
    sheets: tuple[str | None, str | None]
    category: Category
    relevant: dict[str, list[str]]


class ExplorerView(TypedDict):
    controls: Controls
    ratings: tuple[RatingView, RatingView]
    own_preset: str
    point_name: str
    cast_revision: int
    others: list[str]  # the rules to set beside these, where anyone has a use for that
    comparison: NotRequired[ComparisonPage]
    d20: NotRequired[D20Page]
    coins: NotRequired[CoinPage]
    party: NotRequired[PartyPage]
    problem: NotRequired[str]
