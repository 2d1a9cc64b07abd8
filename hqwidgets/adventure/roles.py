"""A scene's contestants, to and from the items of a field."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..rules.character import Character, tidy_name
from ..rules.errors import Refused, suggestion
from ..rules.frame import MAX_ENTRIES, OBSTACLE
from ..rules.ladder import named_resistance
from ..rules.rating import Notation, Rating
from ..rules.settings import PRESETS, Settings
from .phrases import as_name, detailed, folded, match, one_of, unquoted, with_details
from .values import Help, Role

Cast = Mapping[str, Character]  # by folded name
_SIGNED = r"([+−-]?\d{1,3})"
_NUMBERS = {
    "modifier": rf"(?:modifier )?{_SIGNED}",
    "stretch": rf"stretch {_SIGNED}",
    "situation": rf"situation {_SIGNED}",
    "abilities": r"(\d\d?) abilit(?:y|ies)",
    "uses": r"(\d\d?) uses?",
    "hero_points": r"(\d\d?) (?:hero |story )?points?",
}
_WORDS: dict[str, dict[str, Any]] = {
    "hero": {"hero": True},
    "no ability": {"ability": None},
    "fully appropriate": {"appropriate": True},
    "not appropriate": {"appropriate": False},
}


def _resistance(words: str, rules: str) -> dict[str, Any] | None:
    """The fields that a rating or a name sets. A name that no preset has comes with a number: grim = 24."""
    if found := match(r"(.+)=(.+)", words):
        return {"resistance": unquoted(found[0]), "worth": int(Rating.parse(found[1]))}
    if match(r"([−-]?\d\S*)", words):
        return {"resistance": int(Rating.parse(words))}
    for preset in filter(None, (rules, *PRESETS)):
        if named := named_resistance(Settings.of(preset), words):
            return {"resistance": named.name, "worth": named.total}
    return None


def _label(who: str, given: str, cast: Cast) -> str:
    """An ability's. A hero who is not in the adventure can be checked only at a table."""
    if not (sheet := cast.get(folded(who))):
        return unquoted(given)
    labels = [each.label for each in sheet]
    try:
        return one_of(unquoted(given), labels, f"one of {sheet.name}’s abilities")
    except Refused as refusal:
        raise Refused(f"{refusal}{suggestion(given[:200], _WORDS)}") from None


def _with_detail(role: Role, detail: str, cast: Cast) -> Role:
    if folded(detail) in _WORDS:
        return replace(role, **_WORDS[folded(detail)])
    for field, pattern in _NUMBERS.items():
        if found := match(pattern, detail):
            number = int(found[0].replace("−", "-"))
            return replace(role, **{field: -abs(number) if field == "stretch" else number})  # type: ignore[arg-type]
    if found := match(r"counting (.+)", detail):
        return replace(role, conditions=(*role.conditions, unquoted(found[0])))
    if found := match(r"(strongly |)(helped|hindered) by (?:(.+?)['’]s )?(.+)", detail):
        owner = unquoted(found[2]) or role.name
        owner = cast[folded(owner)].name if folded(owner) in cast else owner
        help = Help(owner, _label(owner, found[3], cast), bool(found[0]), found[1].lower() == "hindered")
        return replace(role, augments=(*role.augments, help))
    if role.ability != "":
        raise Refused(f"{role.name} can lead with one ability, so “{detail[:80]}” is not understood.")
    return replace(role, ability=_label(role.name, detail, cast))


def read_role(item: str, side: int, cast: Cast, rules: str) -> Role:
    """
    >>> read_role("Mud x2 (base+6, 3 abilities)", 1, {}, "lite")  # doctest: +ELLIPSIS
    Role(name='Mud', count=2, hero=False, resistance='base+6', worth=20, ...)
    """
    head, details = (item, []) if folded(item) in cast else with_details(item)
    several = None if folded(head) in cast else match(r"(.*\S)(?:\s+x|\s*×)\s*(\d{1,9})", head)
    head, count = several or (head, "1")
    role = Role(tidy_name(unquoted(head), "a contestant"), int(count))
    if not 1 <= role.count <= (MAX_ENTRIES if side else 1):
        raise Refused(f"There can be 1 to {MAX_ENTRIES} of one foe, and one of anyone in the party.")
    if sheet := cast.get(folded(role.name)):
        role = replace(role, name=sheet.name)
    elif details and (bare := _resistance(details[0], rules)):
        role, details = replace(role, **bare), details[1:]
    elif bare := _resistance(head, rules):
        role = replace(role, name=OBSTACLE if side else "Challenger", stopgap=bool(side), **bare)
    elif not side or "hero" in map(folded, details):
        role = replace(role, hero=True)
    else:
        near = suggestion(role.name, [each.name for each in cast.values()])
        near = near or suggestion("".join(details[:1])[:200], Settings.of(rules or "lite").resistances)
        advice = near or f" Give them a section, or a resistance, as in “{role.name} (14)”."
        raise Refused(f"{role.name} is not a character here, and has no resistance that is known.{advice}")
    for detail in details:
        role = _with_detail(role, detail, cast)
    return role


def written_role(role: Role, side: int, notation: Notation) -> str:
    def help(each: Help) -> str:
        owner = "" if each.owner == role.name else f"{_owner(each.owner)}’s "
        deed = f"{'strongly ' * each.strong}{'hindered' if each.hinders else 'helped'}"
        return f"{deed} by {owner}{_owner(each.ability)}"

    resistance = role.resistance
    if isinstance(resistance, int):
        resistance = Rating(resistance).written(notation) if resistance > 0 else str(resistance)
    elif resistance and (_resistance(as_name(resistance), "") or {}).get("resistance") != resistance:
        resistance = (
            resistance
            if match(r"(base[+-]\d+|base)", resistance)
            else f"{as_name(resistance)} = {role.worth}"
        )
    unnamed = role.stopgap and role.name == OBSTACLE
    details = (
        not unnamed and resistance,
        role.hero and side and "hero",
        "no ability" if role.ability is None else role.ability and _ability(role.ability),
        role.appropriate is not None and f"{'fully' if role.appropriate else 'not'} appropriate",
        *(f"{x} {getattr(role, x):+}" for x in ("modifier", "stretch", "situation") if getattr(role, x)),
        role.abilities != Role.abilities and f"{role.abilities} abilities",
        role.hero_points and f"{role.hero_points} points",
        role.uses is not None and f"{role.uses} uses",
        *(f"counting {as_name(each)}" for each in role.conditions),
        *map(help, role.augments),
    )
    name = resistance if unnamed else _ability(role.name)
    return detailed(f"{name} × {role.count}" if role.count > 1 else f"{name}", details)


def _ability(name: str) -> str:
    """Quoted too where it could be taken for a resistance."""
    return f'"{name}"' if as_name(name) == name and _resistance(name, "") else as_name(name)


def _owner(name: str) -> str:
    """Quoted too where its own apostrophe could be taken for the one after an owner."""
    return f'"{name}"' if as_name(name) == name and "'s " in f"{folded(name)} " else as_name(name)
