"""Changes to one character's sheet."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from ...rules.character import Ability, Category, Character, Condition
from ...rules.errors import Refused
from ...rules.frame import rating_of
from ...rules.rating import Rating
from ..records import Member
from ..registry import Key, Name, Number, Prose, command
from ..state import State, Step
from .framing import rename_in_frames

RAISE_COSTS = {1: 1, 2: 3, 3: 6, 4: 10}
Raise = Annotated[int, Field(ge=1, le=len(RAISE_COSTS))]


def _sheet(step: Step, who: str, revision: int | None) -> Character:
    step.check_acts_for(who)
    step.get(Member, step.key_of(who), revision)
    return step.sheet(who)


def points_text(state: State, points: int) -> str:
    return f"{points} {state.settings.point_name}{'s' * (points != 1)}"


def _rated(text: str, *, under_keyword: bool) -> dict[str, int | None]:
    """The fields that a typed rating sets: under a keyword, "+2" or nothing makes a breakout."""
    text = text.strip().replace("−", "-")
    if under_keyword and (not text or text[0] in "+-"):
        return {"bonus": int(Rating.parse(text.removeprefix("+") or 0))}
    if text.startswith("+"):
        raise Refused(f"“{text}” adds to a keyword, so put the ability under one first.")
    return {"bonus": None, "rating": int(Rating.parse(text)) if text else None}


@command()
def add_ability(
    step: Step,
    who: Name,
    name: Name,
    rating: Name = "",
    category: Category | None = None,
    follower: Name = "",
) -> None:
    ability = Ability(name, _rated(rating, under_keyword=False)["rating"], category, follower=follower)
    step.put_sheet(step.sheet(who).with_ability(ability))
    step.tell_of(who, f"{who} gains {ability.label}.")


@command()
def edit_ability(
    step: Step,
    who: Name,
    ability: Name,
    name: Name | None = None,
    rating: Name | None = None,
    category: Category | Literal[""] | None = None,
    keyword: Name | None = None,
    follower: Name | None = None,
    flaw: bool | None = None,
    note: Prose | None = None,
) -> None:
    """Change the fields given; an empty one is cleared."""
    sheet = step.sheet(who)
    old = sheet[ability]
    kept = {"name": name, "flaw": flaw, "note": note}
    cleared = {"category": category, "keyword": keyword, "follower": follower}
    changes: dict[str, Any] = {field: value for field, value in kept.items() if value is not None}
    changes |= {field: value or None for field, value in cleared.items() if value is not None}
    if keyword is not None:
        changes["bonus"] = 0 if keyword and old.rating is None else None
    if rating is not None:
        changes |= _rated(rating, under_keyword=bool(changes.get("keyword", old.keyword)))
    after = sheet.with_changed(ability, **changes)
    new = after.abilities[sheet.abilities.index(old)]
    step.put_sheet(after)
    if new.label != old.label:
        rename_in_frames(step, sheet.name, ability=(old.label, new.label))
    if new.rating not in (old.rating, None):
        written = Rating(new.rating or 0).written(step.settings.notation)
        step.tell_of(who, f"The Narrator rates {who}’s {new.label} at {written}.")


@command()
def remove_ability(step: Step, who: Name, ability: Name) -> None:
    step.put_sheet(step.sheet(who).without(ability))
    step.tell_of(who, f"{who} loses {ability}.")


@command()
def check(step: Step, who: Name, ability: Name, checked: bool = True) -> None:
    step.put_sheet(step.sheet(who).with_changed(ability, checked=checked))
    step.tell_of(who, f"The Narrator {'checks' if checked else 'clears'} {who}’s box for {ability}.")


@command()
def clear_boxes(step: Step, who: Name) -> None:
    step.put_sheet(step.sheet(who).rested())
    step.tell_of(who, f"{who}’s boxes are cleared.")


@command("player")
def award(step: Step, who: Name, points: Number, revision: Key | None = None) -> None:
    """Award Hero Points, or with a number below 0 spend them."""
    sheet = _sheet(step, who, revision)
    if points > 0 and not step.seat.is_narrator:
        raise Refused("Only the Narrator can do that.")
    if points:
        step.put_sheet(sheet.spending(-points))
        step.tell_of(
            who, f"{who} {'is awarded' if points > 0 else 'spends'} {points_text(step, abs(points))}."
        )


def bought(step: Step, sheet: Character, ability: Ability) -> Character:
    return sheet.spending(1).with_ability(Ability(ability.name, step.settings.new_ability, ability.category))


def raised(step: Step, sheet: Character, label: str, by: int) -> Character:
    if not step.settings.raise_abilities:
        raise Refused(
            f"Under these rules a {step.settings.point_name} buys a new ability, but never raises one."
        )
    ability = sheet[label]
    if ability.bonus is not None:
        return sheet.spending(RAISE_COSTS[by]).with_changed(label, bonus=ability.bonus + by)
    return sheet.spending(RAISE_COSTS[by]).with_changed(label, rating=rating_of(ability, step.settings) + by)


@command()
def buy(
    step: Step, who: Name, name: Name, category: Category | None = None, revision: Key | None = None
) -> None:
    step.put_sheet(bought(step, _sheet(step, who, revision), Ability(name, category=category)))
    step.tell_of(who, f"{who} buys {name} for {points_text(step, 1)}.")


@command()
def raise_ability(step: Step, who: Name, ability: Name, by: Raise = 1, revision: Key | None = None) -> None:
    step.put_sheet(raised(step, _sheet(step, who, revision), ability, by))
    step.tell_of(who, f"{who} raises {ability} by {by} for {points_text(step, RAISE_COSTS[by])}.")


@command("player")
def describe(step: Step, who: Name, description: Prose | None = None, notes: Prose | None = None) -> None:
    sheet = _sheet(step, who, None)
    step.kept = not step.seat.is_narrator
    description = sheet.description if description is None else description
    step.put_sheet(replace(sheet, description=description, notes=sheet.notes if notes is None else notes))


@command()
def keep_secrets(step: Step, who: Name, secrets: Prose) -> None:
    step.put_sheet(replace(step.sheet(who), secrets=secrets))


@command()
def add_condition(step: Step, who: Name, condition: Condition) -> None:
    step.put_sheet(step.sheet(who).with_condition(condition))
    step.tell_of(who, f"{who} takes “{condition.name}” ({condition.effect}).")


@command()
def mend(step: Step, who: Name, what: Name, revision: Key | None = None) -> None:
    """Mend a downgraded category, a condition by name, or being "out of play"."""
    sheet = _sheet(step, who, revision)
    names = [each.name for each in sheet.conditions]
    if what in sheet.downgraded:
        sheet = replace(sheet, downgraded=tuple(each for each in sheet.downgraded if each != what))
        news = f"{who}’s {what.title()} abilities are mended."
    elif what in names:
        index = names.index(what)
        sheet = replace(sheet, conditions=sheet.conditions[:index] + sheet.conditions[index + 1 :])
        news = f"{who} no longer has “{what}”."
    elif what == "out of play" and sheet.out_of_play:
        sheet, news = replace(sheet, out_of_play=False), f"{who} is back in play."
    else:
        raise Refused(f"{who} has no “{what}” to mend.")
    step.put_sheet(sheet)
    step.tell_of(who, news)
