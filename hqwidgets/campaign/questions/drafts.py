"""Sheets still on a page, being corrected or built. The page keeps what is typed, and it is checked here."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from ...rules.editions.settings import Settings, notated
from ...rules.errors import Refused
from ...rules.growth.advances import with_points_held_back
from ...rules.growth.creation import budget
from ...rules.growth.replacing import DETAILS, changes
from ...rules.sheet.character import (
    HEROIC_RESOLVE,
    MAX_ABILITIES,
    MAX_HERO_POINTS,
    Ability,
    Career,
    Category,
    Character,
    Standing,
)
from ...rules.sheet.condition import Condition
from ...rules.sheet.rating import Rating, signed
from ...sheets.limits import MAX_CHARACTERS
from ..model.records import UNNAMED, Member, dump
from ..model.registry import Count
from ..model.seats import SCREEN, Seat
from ..model.state import State, query
from ..model.step import Step
from ..play.cast import replacement
from ..views.rules import fields_of
from ..views.sheet import HeroView, RatingView, SheetView, hero_view, rating_view, sheet_view

_OWN_RATING = "="  # before a rating below 0, which under a keyword would pass for a bonus


@dataclass(frozen=True)
class Row:
    """An ability as typed. It is `under` a keyword by that row's `id`, which survives a change of name."""

    id: int
    name: str
    rating: str = ""
    spent: Count = 0  # a new character's points, on top of the rating
    category: Category | None = None
    is_keyword: bool = False
    under: int | None = None
    flaw: bool = False
    follower: str = ""
    checked: bool = False
    note: str = ""
    shift: int = 0
    section: str = ""


@dataclass(frozen=True)
class Draft:
    """A character as typed."""

    name: str
    rows: Annotated[tuple[Row, ...], Field(max_length=MAX_ABILITIES)]
    hero_points: str = ""
    description: str = ""
    notes: str = ""
    secrets: str = ""
    conditions: tuple[Condition, ...] = ()
    downgraded: tuple[Category, ...] = ()
    out_of_play: bool = False
    xp: int = 0
    career: Career = field(default_factory=Career)
    resolve: int | None = None
    resolve_limit: int = HEROIC_RESOLVE
    portrait: str = ""  # in base64, if its file had one


class BudgetView(TypedDict):
    spent: int
    allowed: int
    rule: str
    warnings: list[str]


class CheckedDraft(TypedDict):
    """`character` is None while there are `problems`, which are listed by row, or under "sheet"."""

    character: Annotated[dict[str, Any], fields_of(Character)] | None
    problems: dict[str, str]
    ratings: dict[str, RatingView]
    hero: NotRequired[HeroView]
    budget: NotRequired[BudgetView]


class CheckedArrival(CheckedDraft):
    """A name is `taken` by one of the cast or an earlier draft. The lists say what would then change."""

    taken: str | None
    if_replaced: list[str]
    if_updated: list[str]


_OF_A_ROW = (
    "name",
    "category",
    "is_keyword",
    "flaw",
    "checked",
    "note",
    "shift",
    "section",
)  # as an ability has
_SHARED = ("name", "career", "resolve", "resolve_limit", *DETAILS)


@query("player")
def check_draft(state: State, draft: Draft, creating: bool = False) -> CheckedDraft:
    """What a draft comes to. The cast is never looked at, so that no hidden name can be guessed."""
    return _checked(state, draft, creating=creating)[1]


@query()
def as_players_see(state: State, draft: Draft, standing: Standing) -> SheetView | None:
    """A draft as its hero's own player would be sent it, or any player. A hidden one is shown as known."""
    if not (sheet := _checked(state, draft, creating=False)[0]):
        return None
    step = Step(state.store, SCREEN, min)  # which is never saved
    member = Member(sheet).with_standing("known" if standing == "hidden" else standing)
    step.put_member(key := step.new_key(Member), member)
    step.seat = Seat("player", key) if standing == "hero" else SCREEN
    return sheet_view(step, key)


def _checked(state: State, draft: Draft, *, creating: bool) -> tuple[Character | None, CheckedDraft]:
    settings, problems = state.settings, dict[str, str]()
    abilities = _abilities(draft.rows, problems)
    try:
        fields = {name: getattr(draft, name) for name in _SHARED}
        sheet = Character(abilities=tuple(abilities.values()), hero_points=_points(draft), **fields)
        if creating:
            rows = {abilities[row.id].label: row for row in draft.rows if row.id in abilities}
            sheet = _created(sheet, rows, settings)
    except Refused as refusal:
        return None, {"character": None, "problems": problems | {"sheet": str(refusal)}, "ratings": {}}
    rated = zip(abilities, sheet.abilities, strict=True)
    checked: CheckedDraft = {
        "character": None if problems else dump(sheet),
        "problems": problems,
        "hero": hero_view(sheet, settings),
        "ratings": {str(id): rating_view(x.rating, settings) for id, x in rated if x.rating is not None},
    }
    if creating:
        found = budget(sheet, settings)
        checked["budget"] = BudgetView(
            spent=found.spent, allowed=found.allowed, rule=found.rule, warnings=found.warnings
        )
    return sheet, checked


@query()
def check_arrivals(
    state: State, drafts: Annotated[list[Draft], Field(max_length=MAX_CHARACTERS)], creating: bool = False
) -> list[CheckedArrival]:
    """Drafts about to be added."""
    names = {name.casefold(): name for name in cast_names(state)}
    arrivals, arrived = list[CheckedArrival](), set[str]()
    for draft in drafts:
        name = " ".join(draft.name.split()) or UNNAMED
        sheet, checked = _checked(state, draft, creating=creating)
        replaced = updated = list[str]()
        if sheet and state.has(name):
            after = (replacement(state, state.key_of(name), sheet, keep_all=each) for each in (False, True))
            replaced, updated = (changes(state.sheet(name), each, state.settings) for each in after)
        if name.casefold() in arrived:
            replaced = updated = ["Two of this name arrive together, so this one is kept beside the other."]
        arrived.add(name.casefold())
        arrivals.append(
            {**checked, "taken": names.get(name.casefold()), "if_replaced": replaced, "if_updated": updated}
        )
        names.setdefault(name.casefold(), name)
    return arrivals


@query("player", "screen")
def cast_names(state: State) -> list[str]:
    return [sheet.name for sheet in state.visible_sheets().values()]


def draft_of(sheet: Character, settings: Settings) -> Draft:
    ids = {ability.label: id for id, ability in enumerate(sheet.abilities)}
    rows = tuple(
        Row(
            id,
            rating=typed_rating(ability, settings),
            under=ids.get(ability.keyword or ""),
            follower=ability.follower or "",
            **{field: getattr(ability, field) for field in _OF_A_ROW},
        )
        for id, ability in enumerate(sheet.abilities)
    )
    points = "" if sheet.hero_points is None else str(sheet.hero_points)
    return Draft(rows=rows, hero_points=points, **{name: getattr(sheet, name) for name in _SHARED})


def typed_rating(ability: Ability, settings: Settings) -> str:
    if ability.bonus is not None:
        return signed(ability.bonus)
    if ability.rating is None:
        return ""
    written = notated(ability.rating, settings)
    return f"{_OWN_RATING}{written}" if ability.rating < 0 else written


def _abilities(rows: tuple[Row, ...], problems: dict[str, str]) -> dict[int, Ability]:
    """The rows that can be read, by id and in order. What is wrong with the others goes into `problems`."""
    read: dict[int, Ability] = {}
    labels = set()
    for row in sorted(rows, key=lambda row: row.under is not None):  # keywords before those under them
        try:
            if row.under is not None and row.under not in read:
                raise Refused("Its keyword needs mending first.")
            ability = _ability(row, None if row.under is None else read[row.under])
            if ability.label.casefold() in labels:
                raise Refused(f"{ability.label} is on the sheet twice. Rename or remove one.")
        except Refused as refusal:
            problems[str(row.id)] = str(refusal)
        else:
            read[row.id] = ability
            labels.add(ability.label.casefold())
    return {row.id: read[row.id] for row in rows if row.id in read}


def _ability(row: Row, keyword: Ability | None) -> Ability:
    typed = row.rating.strip()
    if typed.startswith("+") and not keyword:
        raise Refused(f"“{typed[:40]}” adds to a keyword, so put the ability under one first.")
    is_bonus = keyword is not None and typed.startswith(("+", "-", "−"))
    number = int(Rating.parse(typed.lstrip(f"+{_OWN_RATING}"))) if typed else None
    fields = {field: getattr(row, field) for field in _OF_A_ROW}
    fields["bonus" if is_bonus else "rating"] = number
    return Ability(keyword=keyword.label if keyword else None, follower=row.follower, **fields)


def _points(draft: Draft) -> int | None:
    typed = draft.hero_points.strip()
    if typed and not (typed.isdecimal() and len(typed) <= len(str(MAX_HERO_POINTS))):
        raise Refused(f"Hero Points run from 0 to {MAX_HERO_POINTS}, so “{typed[:40]}” is not possible.")
    return int(typed) if typed else None


def _created(sheet: Character, rows: dict[str, Row], settings: Settings) -> Character:
    """The sheet with its points added, on top of the starting rating wherever none was typed."""
    starting = budget(sheet, settings).starting

    def bought(ability: Ability) -> Ability:
        row, breakout = rows[ability.label], ability.bonus is not None
        if ability.label not in starting:  # a flaw that follows the sheet
            return ability
        typed = ability.bonus if breakout else ability.rating
        total = ((typed or 0) if row.rating.strip() else starting[ability.label]) + row.spent
        return replace(ability, bonus=total) if breakout else replace(ability, rating=total)

    return with_points_held_back(replace(sheet, abilities=tuple(map(bought, sheet.abilities))), settings)
