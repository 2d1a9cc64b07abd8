"""A new sheet for someone already in the cast: what it keeps of the old one, and what it changes."""

from collections.abc import Collection
from dataclasses import fields, replace

from ..editions.settings import Settings, notated
from ..sheet.character import Ability, Career, Character, freed

_OF_PLAY = ("career", "resolve", "resolve_limit")
#: What a written sheet holds besides its name, abilities and points.
DETAILS = tuple(each.name for each in fields(Character) if each.kw_only and each.name not in _OF_PLAY)


def is_edited_copy(old: Character, new: Character) -> bool:
    """Whether `new` is an edited copy of the campaign's own sheet, so that its omissions are deliberate."""
    return any(each.key and each.label in old and old[each.label].key == each.key for each in new)


def merged(old: Character, new: Character, lasting: Collection[int]) -> Character:
    """The new sheet, with whatever it leaves blank taken from the old one.

    An ability that the new sheet omits is dropped, unless it is a follower's or its key is in `lasting`.
    """
    abilities = [_merged(old, new, each) if each.label in old else replace(each, key=0) for each in new]
    abilities += [each for each in old if each.label not in new and (each.follower or each.key in lasting)]
    points = old.hero_points if new.hero_points is None else new.hero_points
    details = {field: getattr(new, field) or getattr(old, field) for field in DETAILS}
    told = {name: value for name, value in vars(new.career).items() if value != getattr(Career(), name)}
    career = replace(replace(old.career, **told), taught_by=old.career.taught_by)
    worn = old if new.resolve is None else new
    details |= {"resolve": worn.resolve, "resolve_limit": worn.resolve_limit}
    return Character(old.name, freed(abilities), points, career=career, **details)


def _merged(was: Character, now: Character, new: Ability) -> Ability:
    old = was[new.label]
    keyword = old.keyword or ""
    same_keyword = keyword not in now or now[keyword].rating in (None, was[keyword].rating)
    silent = ("category", "is_keyword", "flaw", "checked", "note", "shift", "section")
    ability = replace(
        new, key=old.key, **{field: getattr(new, field) or getattr(old, field) for field in silent}
    )
    if new.keyword:
        return ability
    if new.rating is None:
        ability = replace(ability, rating=old.rating)
    if new.is_keyword:
        return ability
    follows = new.rating is None or (new.rating == old.rating and same_keyword)
    return replace(ability, keyword=old.keyword, bonus=old.bonus if follows else None)


def changes(old: Character, new: Character, settings: Settings, subject: str = "It") -> list[str]:
    """What would be different, a sentence for each kind of difference."""

    def written(ability: Ability) -> str:
        return "unrated" if ability.rating is None else notated(ability.rating, settings)

    rated = [(old[each.label], each) for each in new if each.label in old]
    rewritten = [field for field in ("description", "notes", "secrets") if getattr(old, field)]
    differences = {
        "removes": [each.label for each in old if each.label not in new],
        "adds": [each.label for each in new if each.label not in old],
        "changes": [
            *(
                f"{now.label} from {written(was)} to {written(now)}"
                for was, now in rated
                if was.rating != now.rating
            ),
            *(
                [f"{settings.point_name}s from {old.points} to {new.points}"]
                if old.points != new.points
                else []
            ),
            *([f"XP from {old.xp} to {new.xp}"] if old.xp != new.xp else []),
            *(["the record of advances"] if old.career != new.career else []),
            *(f"the {field}" for field in rewritten if getattr(old, field) != getattr(new, field)),
            *(["the conditions"] if old.conditions and old.conditions != new.conditions else []),
        ],
    }
    return [f"{subject} {verb} {', '.join(items)}." for verb, items in differences.items() if items]
