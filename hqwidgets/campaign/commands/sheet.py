"""Changes to one character's sheet."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from ...rules.editions.settings import notated
from ...rules.errors import Refused
from ...rules.growth import raising
from ...rules.sheet.character import Ability, Category, Character, Key
from ...rules.sheet.rating import Rating
from ...rules.text import listed, tidy_name
from ..model.records import WRITINGS, Member
from ..model.registry import Id, Name, Named, Number, Prose, Saying
from ..model.state import State, check_unchanged
from ..model.step import Step, command
from ..play.cast import points_text

PlotCost = Annotated[int, Field(ge=1, le=3)]
Raise = Annotated[int, Field(ge=1, le=9)]


def _sheet(step: Step, who: Key, revision: int | None = None) -> tuple[int, Character]:
    step.get(Member, key := step.acting_for(who), revision)
    return key, step.sheet(key)


def _put_with_new_ability(step: Step, key: int, sheet: Character) -> None:
    """Save a sheet whose last ability has just been gained in play."""
    step.put_sheet(key, sheet)
    member = step.cast[key]
    step.put(key, replace(member, earned=(*member.earned, member.character.abilities[-1].key)))


def _rated(text: str, *, under_keyword: bool) -> dict[str, int | None]:
    """The fields that a typed rating sets: under a keyword, "+2" or nothing makes a breakout."""
    text = text.strip().replace("−", "-")
    if under_keyword and (not text or text[0] in "+-"):
        return {"bonus": int(Rating.parse(text.removeprefix("+") or 0))}
    if text.startswith("+"):
        raise Refused(f"“{text}” adds to a keyword, so put the ability under one first.")
    return {"bonus": None, "rating": int(Rating.parse(text)) if text else None}


def _as_resource(state: State, key: int, rating: str, keyword: Key | None) -> str:
    """A community's resources are written as bonuses, such as "+15"."""
    is_resource = state.cast[key].standing == "community" and not keyword
    return rating.strip().removeprefix("+") if is_resource else rating


@command()
def add_ability(
    step: Step,
    who: Named,
    name: Name,
    rating: Name = "",
    category: Category | None = None,
    follower: Name = "",
    keyword: Named = "",
    section: Name = "",
) -> None:
    key, sheet = _sheet(step, who)
    rating = _as_resource(step, key, rating, keyword)
    under, rated = sheet[keyword].label if keyword else None, _rated(rating, under_keyword=bool(keyword))
    ability = Ability(
        name,
        rated.get("rating"),
        category,
        keyword=under,
        bonus=rated["bonus"],
        follower=follower,
        section=section,
    )
    _put_with_new_ability(step, key, sheet.with_ability(ability))
    step.tell_of(key, f"{sheet.name} gains {ability.label}.")


@command()
def add_follower(step: Step, who: Named, name: Name, abilities: list[tuple[Name, Name]]) -> None:
    """`abilities` are names, each with a rating or none."""
    key, sheet = _sheet(step, who)
    if not (name := tidy_name(name, "a follower")) or not abilities:
        raise Refused("A follower needs a name, and an ability or more, such as “Spear 15”.")
    for ability, rating in abilities:
        rated = Ability(ability, _rated(rating, under_keyword=False)["rating"], follower=name)
        _put_with_new_ability(step, key, step.sheet(key).with_ability(rated))
    step.tell_of(key, f"{name} becomes {sheet.name}’s follower.", "story")


@command()
def rename_follower(step: Step, who: Named, follower: Name, name: Name) -> None:
    key, sheet = _sheet(step, who)
    theirs = [each.key for each in sheet if (each.follower or "").casefold() == follower.casefold()]
    if not (follower and theirs):
        raise Refused(f"{sheet.name} has no follower called {follower}.")
    if not (name := tidy_name(name, "a follower")):
        raise Refused("A follower needs a name.")
    for ability in theirs:
        sheet = sheet.with_changed(ability, follower=name)
    step.put_sheet(key, sheet)
    step.tell_of(key, f"{sheet.name}’s follower {follower} is now called {name}.")


@command()
def edit_ability(
    step: Step,
    who: Named,
    ability: Named,
    name: Name | None = None,
    rating: Name | None = None,
    category: Category | Literal[""] | None = None,
    keyword: Named | None = None,
    follower: Name | None = None,
    flaw: bool | None = None,
    note: Prose | None = None,
    section: Name | None = None,
) -> None:
    """Change the fields given; an empty one is cleared."""
    key, sheet = _sheet(step, who)
    old = sheet[ability]
    kept = {"name": name, "flaw": flaw, "note": note, "section": section}
    cleared = {"category": category, "keyword": keyword and sheet[keyword].label, "follower": follower}
    changes: dict[str, Any] = {field: value for field, value in kept.items() if value is not None}
    changes |= {field: value or None for field, value in cleared.items() if value is not None}
    if keyword is not None:
        changes["bonus"] = 0 if keyword and old.rating is None else None
    if rating is not None:
        under = changes.get("keyword", old.keyword)
        changes |= _rated(_as_resource(step, key, rating, under), under_keyword=bool(under))
    after = sheet.with_changed(ability, **changes)
    if after == sheet:
        return
    step.put_sheet(key, after)
    new = after[old.key]
    if replace(new, note=old.note) == old:
        step.count_as_writing()
    if new.rating not in (old.rating, None):
        written = notated(new.rating or 0, step.settings)
        step.tell_of(key, f"The Narrator rates {sheet.name}’s {new.label} at {written}.")
    else:
        step.label = f"{sheet.name}’s {old.label} is edited."


@command()
def remove_ability(step: Step, who: Named, ability: Named) -> None:
    key, sheet = _sheet(step, who)
    step.put_sheet(key, sheet.without(ability))
    step.tell_of(key, f"{sheet.name} loses {sheet[ability].label}.")


@command()
def check(step: Step, who: Named, ability: Named, checked: bool = True) -> None:
    key, sheet = _sheet(step, who)
    step.put_sheet(key, sheet.with_changed(ability, checked=checked))
    deed = "checks" if checked else "clears"
    step.tell_of(key, f"The Narrator {deed} {sheet.name}’s box for {sheet[ability].label}.")


@command()
def clear_boxes(step: Step, who: Named) -> None:
    key, sheet = _sheet(step, who)
    step.put_sheet(key, sheet.rested())
    step.tell_of(key, f"{sheet.name}’s boxes are cleared.")


@command("player", repeats=True)
def award(step: Step, who: Named, points: Number) -> None:
    """Award Hero Points, or with a number below 0 spend them."""
    key, sheet = _sheet(step, who)
    if points > 0 and not step.seat.is_narrator:
        raise Refused("Only the Narrator can do that.")
    if points:
        step.put_sheet(key, sheet.spending(-points))
        deed = "is awarded" if points > 0 else "spends"
        step.tell_of(key, f"{sheet.name} {deed} {points_text(step, abs(points))}.")


def plot_edited(state: State, sheet: Character, fact: str, cost: int) -> Character:
    if not state.settings.features.plot_edits:
        raise Refused("This table’s rules have no plot edits.")
    if not fact.strip():
        raise Refused("Say what lucky fact is to be true.")
    if cost > sheet.points:
        raise Refused(f"That costs {points_text(state, cost)}, and there are only {sheet.points} left.")
    return sheet.spending(cost)


@command()
def edit_plot(step: Step, who: Named, fact: Saying, cost: PlotCost = 1) -> None:
    key, sheet = _sheet(step, who)
    step.put_sheet(key, plot_edited(step, sheet, fact, cost))
    step.label = f"{sheet.name} edits the plot."
    step.tell_of(key, f"{sheet.name} edits the plot for {points_text(step, cost)}: {fact.strip()}", "story")


def bought(step: Step, sheet: Character, ability: Ability) -> Character:
    if step.settings.improvement != "points":
        raise Refused(
            f"Under these rules a new ability comes with an advance, not for a {step.settings.point_name}."
        )
    return sheet.spending(1).with_ability(Ability(ability.name, step.settings.new_ability, ability.category))


def raised(step: Step, key: int, which: Key, by: int) -> tuple[Character, list[str]]:
    sheet = step.sheet(key)
    if step.settings.features.raise_once and sheet[which].key in step.cast[key].raised:
        raise Refused(f"{sheet[which].label} has already been raised this session.")
    return raising.raised(sheet, which, by, step.settings)


@command()
def buy(step: Step, who: Named, name: Name, category: Category | None = None) -> None:
    key, sheet = _sheet(step, who)
    _put_with_new_ability(step, key, bought(step, sheet, ability := Ability(name, category=category)))
    step.tell_of(key, f"{sheet.name} buys {ability.label} for {points_text(step, 1)}.")


@command()
def raise_ability(step: Step, who: Named, ability: Named, by: Raise = 1, revision: Id | None = None) -> None:
    key, sheet = _sheet(step, who, revision)
    after, caught_up = raised(step, key, ability, by)
    step.put_sheet(key, after)
    if step.settings.features.raise_once:
        step.put(key, replace(step.cast[key], raised=(*step.cast[key].raised, sheet[ability].key)))
    cost = points_text(step, sheet.points - after.points)
    step.tell_of(key, f"{sheet.name} raises {sheet[ability].label} by {by} for {cost}.")
    if caught_up:
        gain = step.settings.features.catch_up[1]
        mastery = f"{sheet.name} gains a mastery in {sheet[ability].label}"
        step.tell_of(key, f"{mastery}, which lifts {listed(caught_up)} by {gain}.", "story")


@command("player")
def describe(
    step: Step,
    who: Named,
    description: Prose | None = None,
    notes: Prose | None = None,
    was: Prose | None = None,
) -> None:
    """`was` is what an edit of either began from."""
    _rewrite(step, who, "description", description, was)
    _rewrite(step, who, "notes", notes, was)


@command()
def keep_secrets(step: Step, who: Named, secrets: Prose, was: Prose | None = None) -> None:
    _rewrite(step, who, "secrets", secrets, was)


def _rewrite(step: Step, who: Key, field: str, text: str | None, was: str | None) -> None:
    key, sheet = _sheet(step, who)
    if text is not None and text != getattr(sheet, field):
        check_unchanged(was, getattr(sheet, field))
        step.write(key, WRITINGS[field](text))
        step.label = f"A change to {sheet.name}’s {field}."
