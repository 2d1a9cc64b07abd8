"""Actors exported from the two Foundry VTT systems that share the id `questworlds`."""

import re
from collections.abc import Callable
from typing import Any
from unicodedata import normalize

from ..rules.sheet.rating import MASTERY
from .draft import ReadAbility, ReadSheet
from .party import Party

Json = dict[str, Any]
_PENALTY_A_DEGREE = -5


def is_actor(data: Any) -> bool:
    return isinstance(data, dict) and "name" in data and not {"items", "system", "data"}.isdisjoint(data)


def read_actor(actor: Json, party: Party, line_of: Callable[[str], int]) -> None:
    """Add an actor to the party. `line_of` finds a name in the source."""
    system, name = _system(actor), _text(actor.get("name"))
    draft = party.begin(name, line_of(name), certain=True)
    draft.hidden = actor.get("type") == "npc"
    for key in ("homeland", "occupation", "community"):
        if text := _prose(system.get(key)):
            draft.state("description", f"{key.title()}: {text}", draft.line)
    for key in ("concept", "description", "biography", "notes"):
        if text := _prose(system.get(key)):
            kind = "description" if key != "notes" else "secrets" if draft.hidden else "notes"
            draft.state(kind, text, draft.line)
    points = _object(system.get("points"))
    xp = system.get("xp", system.get("experiencePoints", system.get("experience")))
    held = {"points": points.get("hero", system.get("storyPoints")), "xp": points.get("xp", xp)}
    for fact, value in held.items():
        if (value := _object(value).get("value", value)) not in (None, "", {}):
            draft.state(fact, str(value), draft.line)
    if (resistance := _number(system.get("resistanceRating"))) is not None:
        draft.add(ReadAbility("Resistance", resistance, line=draft.line, text=name))
    items = _objects(actor.get("items"))
    reader = _Items(draft, line_of)
    if "points" in system or any("masteries" in _system(item) for item in items):
        for item in items:
            reader.nested(item | _system(item) | {"name": item.get("name"), "type": item.get("type")})
    else:
        reader.flat(items)


class _Items:
    def __init__(self, draft: ReadSheet, line_of: Callable[[str], int]) -> None:
        self.draft, self.line_of = draft, line_of

    def nested(self, item: Json, under: ReadAbility | None = None, follower: str | None = None) -> None:
        """An item whose rating is a target and masteries, with breakouts embedded in it."""
        entry = self._entry(item, item)
        rating, masteries = _number(item.get("rating")) or 0, _number(item.get("masteries")) or 0
        total = (abs(rating) + MASTERY * abs(masteries)) * (-1 if min(rating, masteries) < 0 else 1)
        kind, variant = item.get("type") or "breakout", item.get("variant") or item.get("type")
        entry.under, entry.follower, entry.is_keyword = under, follower, variant in ("keyword", "magicgroup")
        if kind in ("benefit", "consequence"):
            self._condition(entry, total)
            return
        if kind == "info":
            text = ": ".join(filter(None, (entry.name, entry.note)))
            if under:
                under.remark(text)
            else:
                self.draft.state("notes", text, entry.line)
        elif variant == "sidekick" and item.get("embeds"):
            follower = entry.name
            self.draft.followers[follower] = entry.line
            if entry.note:
                self.draft.state("notes", f"{follower}: {entry.note}", entry.line)
        else:
            if kind == "breakout":
                entry.bonus = total
            elif variant not in ("magicgroup", "sidekick"):
                entry.rating, entry.unrated = total or None, not total
            under = entry if self.draft.add(entry) else under
        for embed in _objects(item.get("embeds")):
            self.nested(embed, under, follower)

    def flat(self, items: list[Json]) -> None:
        """Items whose ratings are totals, and whose breakouts name a keyword by its id."""
        listed: list[tuple[ReadAbility, Json]] = []
        by_id: dict[str, ReadAbility] = {}
        for item in items:
            system = _system(item)
            entry = self._entry(item, system)
            if item.get("type") == "consequence":
                self._condition(entry, _PENALTY_A_DEGREE * (_number(system.get("degree")) or 0))
            elif item.get("type") == "benefit":
                self._condition(entry, _number(system.get("bonus")) or 0)
            elif self.draft.add(entry):
                entry.rating = _number(system.get("rating")) or None
                entry.is_keyword = system.get("abilityType") == "keyword"
                by_id[_text(item.get("_id"))] = entry
                listed.append((entry, system))
        by_id.pop("", None)
        for entry, system in listed:
            if system.get("abilityType") != "breakout":
                continue
            keyword = by_id.get(_text(system.get("keywordId")))
            if keyword and keyword is not entry:
                entry.under, entry.rating, entry.bonus = keyword, None, _number(system.get("breakoutBonus"))
            else:
                entry.guesses.append("Its keyword is missing, so it keeps the rating stored with it.")

    def _entry(self, item: Json, system: Json) -> ReadAbility:
        written = _text(item.get("name"))
        # A rune token is dropped, unless it is all the name there is.
        name = re.sub(r"\[\[\w{1,40}\]\]", "", written).strip() or written.strip("[]").title()
        note, flaw = _prose(system.get("description")), item.get("type") == "flaw"
        entry = ReadAbility(name, flaw=flaw, note=note, line=self.line_of(written), text=written)
        if system.get("rating") not in (None, "") and _number(system["rating"]) is None:
            entry.guesses.append(f"Left unrated: “{str(system['rating'])[:40]}” is not a number.")
        return entry

    def _condition(self, entry: ReadAbility, modifier: int) -> None:
        self.draft.state("condition", f"{entry.name} ({modifier:+})", entry.line)


def _system(document: Json) -> Json:
    return _object(document.get("system")) or _object(document.get("data"))  # "data" before Foundry 10


def _object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def _objects(value: Any) -> list[Json]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _text(value: Any) -> str:
    return "" if value is None else normalize("NFC", str(value))


def _prose(value: Any) -> str:
    from .documents import html_to_text

    text = html_to_text(_text(_object(value).get("value", value or "")))
    return re.sub(r"\[\[(\w{1,40})\]\]", r"\1", text)


def _number(value: Any) -> int | None:
    match = re.fullmatch(r"([+-]?[0-9]{1,9})(?:\.0+)?", _text(value).strip())
    return int(match[1]) if match else None
