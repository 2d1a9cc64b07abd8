"""Characters, as a seat sees them."""

from __future__ import annotations

from ...rules.character import Ability, Character
from ...rules.contest import Json
from ...rules.frame import augment_of
from ...rules.rating import Rating
from ...rules.settings import Settings
from ..records import Member, Portrait
from ..state import State


def rating_view(rating: int, settings: Settings) -> Json:
    return {"total": rating, "written": Rating(rating).written(settings.notation)}


def hero_view(sheet: Character) -> Json:
    """What the whole table knows of a hero."""
    return {
        "name": sheet.name,
        "points": sheet.points,
        "fresh": sum(not ability.checked for ability in sheet.abilities),
        "count": len(sheet.abilities),
        "downgraded": sheet.downgraded,
        "conditions": [
            {"name": each.name, "effect": each.effect, "benefit": each.modifier + each.percent > 0}
            for each in sheet.conditions
        ],
        "out_of_play": sheet.out_of_play,
    }


def ability_view(ability: Ability, settings: Settings) -> Json:
    """An ability, without the fields that are empty: a sheet may have hundreds."""
    fields = {
        "category": ability.category,
        "keyword": ability.keyword,
        "is_keyword": ability.is_keyword,
        "flaw": ability.flaw,
        "follower": ability.follower,
        "checked": ability.checked,
        "note": ability.note,
    }
    shown: Json = {"label": ability.label, "name": ability.name, "augment": augment_of(ability, settings)}
    if ability.rating is not None:
        shown["rating"] = rating_view(ability.rating, settings)
    if ability.bonus is not None:
        shown["bonus"] = ability.bonus
    return shown | {field: value for field, value in fields.items() if value}


def sheet_view(state: State, key: int) -> Json:
    """A whole sheet, for its player or the Narrator."""
    sheet = state.sheet(key)
    shown = hero_view(sheet) | {
        "revision": state.revision(Member, key),
        "abilities": [ability_view(ability, state.settings) for ability in sheet.abilities],
        "description": sheet.description,
        "notes": sheet.notes,
        "portrait": state.revision(Portrait, key),
    }
    if state.seat.is_narrator:
        shown |= {"key": key, "hidden": state.cast[key].hidden, "secrets": sheet.secrets}
    return shown
