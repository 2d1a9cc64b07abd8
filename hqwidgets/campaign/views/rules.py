"""The rules in force, as a page needs to know them."""

from typing import Annotated, Any

from pydantic import GetPydanticSchema
from typing_extensions import TypedDict

from ...rules import registering
from ...rules.editions.features import Features
from ...rules.editions.in_force import RULES, title_of, words_of
from ...rules.editions.settings import PRESETS, Settings
from ...rules.kinds.known import KINDS, title_under
from ..model.state import State
from ..play.bouts import plays_coins
from .sheet import RatingView, rating_view


def fields_of(kind: type) -> GetPydanticSchema:
    """For a dict that holds a dataclass's fields, so that the front end gets that class's type."""
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(kind))


class ResistanceView(RatingView):
    name: str


class KindView(TypedDict):
    kind: str
    title: str
    many: bool
    rated: bool


class OwnRuleView(TypedDict):
    name: str
    title: str
    words: str


class RulesView(TypedDict):
    settings: Annotated[dict[str, Any], fields_of(Settings)]
    house_rules: bool
    features: Annotated[dict[str, Any], fields_of(Features)]
    point_name: str
    raises: bool  # whether points can raise an ability
    resistances: list[ResistanceView]
    kinds: list[KindView]
    boxes: bool  # whether this table has any use for boxes and categories
    own: list[OwnRuleView]  # the house rules that the Narrator can turn on or off
    registered: int  # it changes whenever a rule or a kind may have, and so any figure


def rules_view(state: State) -> RulesView:
    settings = state.settings
    return {
        "settings": {name: value for name, value in vars(settings).items() if name != "features"},
        "features": vars(settings.features),
        "house_rules": vars(settings) != vars(PRESETS[settings.based_on]) | {"real_dice": settings.real_dice},
        "point_name": settings.point_name,
        "raises": settings.raise_abilities and settings.improvement == "points",
        "resistances": [
            {"name": name, **rating_view(x, settings)} for name, x in settings.resistances.items()
        ],
        "kinds": [
            {"kind": k.kind, "title": title_under(k, settings), "many": k.many, "rated": k.rated}
            for k in KINDS.values()
            if settings.features.chained_sequences or not k.takes_resolve
        ],
        "boxes": plays_coins(state),
        "own": [
            {"name": name, "title": title_of(name), "words": words_of(name)}
            for name in dict.fromkeys((*RULES, *settings.house_rules))
            if state.seat.is_narrator
        ],
        "registered": registering.times_registered,
    }
