"""Characters, as a seat sees them."""

from __future__ import annotations

import re
from typing import Final, NotRequired, Required

from typing_extensions import TypedDict

from ...rules.aftermath.aims import healing_resistance
from ...rules.aftermath.conditions import next_session, wanes
from ...rules.contest.frame import figure_on, follows_the_sheet
from ...rules.editions.settings import Settings, notated
from ...rules.growth.advances import advances_due
from ...rules.sheet.character import Ability, Category, Character, Standing
from ...rules.sheet.condition import LASTS, Condition, Lapse
from ...sheets.vocabulary import WORDS
from ..model.records import Member, Portrait
from ..model.state import State, lasting
from ..play.scenes import at_hand


class RatingView(TypedDict):
    total: int
    written: str


class FigureView(RatingView):
    aside: str


class AbilityView(TypedDict, total=False):
    """Without the fields that are empty, since a sheet may have hundreds."""

    key: Required[int]
    label: Required[str]
    name: Required[str]
    rating: RatingView
    bonus: int
    category: Category
    keyword: str
    is_keyword: bool
    flaw: bool
    follower: str
    checked: bool
    note: str
    figure: FigureView  # what stands beside it, where that is not its own rating
    shift: int
    section: str
    follows_sheet: bool  # a flaw whose rating does, so that it cannot be raised
    raised: bool  # as often as it can be this session
    about: list[FaceView]  # those of the cast whom it names


class ConditionView(TypedDict):
    name: str
    effect: str
    benefit: bool
    modifier: int
    once: bool
    bears_on: tuple[str, ...]
    lapses: Lapse
    lasts: str
    disables: bool
    healed_against: int | None  # if it can be recovered from
    next_session: str | None  # what it then is, if it changes: its effect, or "" for nothing


class MemberView(TypedDict):
    key: int
    name: str


class OtherView(MemberView):
    """Anyone but a hero, in the Narrator's lists."""

    standing: Standing
    portrait: int
    at_hand: int  # their place among the opponents to offer first, from 1, or else 0


class FaceView(MemberView):
    """What the table sees of anyone who is not hidden."""

    standing: Standing
    description: str
    portrait: int


class CareerView(TypedDict):
    due: int  # the advances that can be taken now
    xp: int
    xp_spent: int
    banked: int
    advances: NotRequired[tuple[str, ...]]


class HeroView(MemberView):
    """What the whole table knows of a hero."""

    points: int
    fresh: int
    count: int
    downgraded: tuple[Category, ...]
    conditions: list[ConditionView]
    out_of_play: bool
    portrait: int
    resolve: NotRequired[tuple[int, int]]  # and its limit, once they have been in a chained sequence
    career: NotRequired[CareerView]  # of a hero, at a table that plays with advances


class SheetView(HeroView):
    """A whole sheet, for the Narrator or the table."""

    abilities: list[AbilityView]
    description: str
    notes: str
    standing: Standing
    earned: tuple[int, ...]
    read_only: NotRequired[bool]  # another hero's, which a notebook has put on this seat's page
    revision: NotRequired[int]
    secrets: NotRequired[str]


def rating_view(rating: int, settings: Settings) -> RatingView:
    return {"total": rating, "written": notated(rating, settings)}


def opposition_view(state: State) -> list[OtherView]:
    return _opposition_view(state, at_hand(state))


@lasting(Member, Portrait)
def _opposition_view(state: State, first: list[int]) -> list[OtherView]:
    places = {key: place for place, key in enumerate(first, 1)}
    return [
        {
            "key": key,
            "name": each.character.name,
            "standing": each.standing,
            "portrait": state.revision(Portrait, key),
            "at_hand": places.get(key, 0),
        }
        for key, each in state.cast.items()
        if not each.is_hero
    ]


def face_view(state: State, key: int) -> FaceView:
    sheet = state.sheet(key)
    return {
        "key": state.shown_key(key),
        "name": sheet.name,
        "standing": state.cast[key].standing,
        "description": sheet.description,
        "portrait": state.revision(Portrait, key),
    }


def _condition_view(condition: Condition, settings: Settings) -> ConditionView:
    later = next_session(condition, settings)
    return {
        "name": condition.name,
        "effect": condition.effect,
        "benefit": condition.modifier + condition.percent > 0,
        "modifier": condition.modifier,
        "once": condition.once,
        "bears_on": condition.bears_on,
        "lapses": condition.lapses,
        "lasts": "waning each session" if wanes(condition, settings) else LASTS[condition.lapses],
        "disables": condition._disables,
        "healed_against": healing_resistance(condition, settings) if settings.features.attempts else None,
        "next_session": None if later == condition else later.effect if later else "",
    }


def hero_view(sheet: Character, settings: Settings, key: int = 0, portrait: int = 0) -> HeroView:
    return {
        "key": key,
        "name": sheet.name,
        "points": sheet.points,
        "fresh": sum(not ability.checked for ability in sheet.abilities),
        "count": len(sheet.abilities),
        "downgraded": sheet.downgraded,
        "conditions": [_condition_view(each, settings) for each in sheet.conditions],
        "out_of_play": sheet.out_of_play,
        "portrait": portrait,
    }


def member_view(state: State, key: int, sheet: Character) -> HeroView:
    shown = hero_view(sheet, state.settings, state.shown_key(key), state.revision(Portrait, key))
    if sheet.resolve is not None:
        shown["resolve"] = sheet.resolve, sheet._most_resolve(state.cast[key].is_hero)
    if state.settings.improvement != "points" and state.cast[key].is_hero:
        career, due = sheet.career, advances_due(sheet, state.settings)
        shown["career"] = CareerView(
            due=due, xp=sheet.xp, xp_spent=career.xp_spent, banked=sum(career.banked)
        )
    return shown


_IF_SET: Final = (
    "category",
    "keyword",
    "is_keyword",
    "flaw",
    "follower",
    "checked",
    "note",
    "shift",
    "section",
)


def ability_view(ability: Ability, settings: Settings) -> AbilityView:
    shown = AbilityView(key=ability.key, label=ability.label, name=ability.name)
    if ability.rating is not None:
        shown["rating"] = rating_view(ability.rating, settings)
    if ability.bonus is not None:
        shown["bonus"] = ability.bonus
    if follows_the_sheet(ability, settings):
        shown["follows_sheet"] = True
    for field in _IF_SET:
        if value := getattr(ability, field):
            shown[field] = value
    return shown


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


@lasting(Member)
def _by_first_word(state: State) -> dict[str, list[tuple[list[str], int]]]:
    """The words of each character's name. A hero is known by their first name alone too."""
    index: dict[str, list[tuple[list[str], int]]] = {}
    for key, member in state.cast.items():
        words = _words(member.character.name)
        words = words[1:] if len(words) > 1 and words[0] in WORDS["openers"] else words
        if words:
            index.setdefault(words[0], []).append((words[:1] if member.is_hero else words, key))
    return index


def _named_in(state: State, name: str) -> list[int]:
    words, index = _words(name), _by_first_word(state)
    found = (
        key for at, x in enumerate(words) for own, key in index.get(x, ()) if words[at : at + len(own)] == own
    )
    return list(dict.fromkeys(found))


def sheet_view(state: State, key: int, *, written: bool = True) -> SheetView:
    """A sheet as this seat sees it. `written=False` omits its description, notes, secrets and advances."""
    sheet = state.visible_sheet(key)
    shown: SheetView = {
        **member_view(state, key, sheet),
        "abilities": [ability_view(ability, state.settings) for ability in sheet.abilities],
        "description": sheet.description if written else "",
        "notes": sheet.notes if written else "",
        "earned": state.cast[key].earned if sheet.abilities else (),
        "standing": state.cast[key].standing,
    }
    for ability, listed in zip(sheet.abilities, shown["abilities"], strict=True):
        figure = figure_on(sheet, ability, state.settings, community=shown["standing"] == "community")
        if figure and figure.written != (listed["rating"]["written"] if "rating" in listed else None):
            listed["figure"] = {"total": figure.total, "written": figure.written, "aside": figure.aside}
        if ability.key in state.cast[key].raised:
            listed["raised"] = True
        if written and (named := [x for x in _named_in(state, ability.name) if x != key and state.sees(x)]):
            listed["about"] = [face_view(state, each) for each in named]
    for listed in () if written else shown["abilities"]:
        listed.pop("note", None)
    if "career" in shown and written:
        shown["career"]["advances"] = sheet.career.advances
    if not state.seat.is_narrator and key != state.seat.member:
        shown["read_only"] = True
    if state.seat.is_narrator:
        shown["revision"] = state.revision(Member, key)
        shown["secrets"] = sheet.secrets if written else ""
    return shown
