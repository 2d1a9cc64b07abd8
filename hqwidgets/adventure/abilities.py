"""A character's abilities, to and from the items of a field."""

from __future__ import annotations

from typing import Any

from ..rules.character import CATEGORIES, Ability
from ..rules.errors import Refused
from ..rules.rating import Notation, Rating
from .phrases import as_name, detailed, match, one_of, unquoted, with_details

RATED = r"(.*\S)\s+([+−-]?\d\S*)"
_DETAILS = ("keyword", "flaw", *CATEGORIES, "under", "follower", "note", "rated")


def read_ability(item: str, earlier: list[Ability], **fields: Any) -> Ability:
    """A bonus adds to the keyword that it names, or else to the latest ability that stands alone.

    >>> read_ability("Shoeing +5 (physical)", [Ability("Smith", 25)]).keyword
    'Smith'
    """
    head, details = with_details(item)
    name, number = match(RATED, head) or (head, "")
    if match(r"(.*\s\d+([WM]\d*)?(\s.*)?)", name):
        raise Refused(f"Put commas between the abilities in “{head[:80]}”, or its one name in double quotes.")
    for detail in details:
        word, _, rest = detail.partition(" ")
        word = one_of(word.rstrip(":"), _DETAILS, "something that can be said of an ability")
        if word in CATEGORIES:
            fields["category"] = word
        elif word in ("keyword", "flaw"):
            fields["is_keyword" if word == "keyword" else word] = True
        else:
            fields[{"under": "keyword", "rated": "rating"}.get(word, word)] = unquoted(rest.strip())
    if number.startswith(tuple("+−-")):
        alone = (each.label for each in reversed(earlier) if not each.keyword)
        if not fields.setdefault("keyword", next(alone, None)):
            raise Refused(f"{name} has a bonus, but no keyword before it to add that to.")
        fields["bonus"] = int(Rating.parse(number.removeprefix("+")))
    elif number:
        fields["rating"] = number
    return Ability(unquoted(name), **fields)


def written_ability(ability: Ability, notation: Notation) -> str:
    """Without its category, which its field gives."""
    rating = None if ability.bonus is not None else ability.rating
    number = f" {ability.bonus:+}" if ability.bonus else ""
    number = f" {Rating(rating).written(notation)}" if rating and rating > 0 else number
    details = (
        rating is not None and rating <= 0 and f"rated {rating}",
        ability.is_keyword and "keyword",
        ability.flaw and "flaw",
        ability.keyword and f"under {as_name(ability.keyword)}",
        ability.follower and f"follower {as_name(ability.follower)}",
        ability.note and f"note {as_name(ability.note)}",
    )
    return detailed(as_name(ability.name) + number, details)
