"""An advance that is still being chosen."""

from typing_extensions import TypedDict

from ...rules.contest.frame import rating_of
from ...rules.errors import Refused
from ...rules.growth.advances import (
    BANKS,
    GAINS,
    Advance,
    Gain,
    Improvement,
    advanced,
    can_be_raised,
    has_room_for_a_flaw,
    improved,
    may_pick,
    points_for,
)
from ...rules.sheet.character import Character, Key, ability_key
from ..model.state import State
from .sheet import RatingView, rating_view


class GainView(TypedDict):
    kind: Gain
    words: str
    abilities: list[tuple[Key, str]] | None  # those that it can act on, if it acts on one
    naming: str


class RaiseView(TypedDict):
    ability: Key
    label: str
    rating: RatingView
    open: bool  # whether any of the points are for its kind
    room: int  # those that could still go on it


class PlanView(TypedDict):
    gains: list[list[GainView]]  # for each pick, in the light of the one before
    raises: list[RaiseView]
    points: int  # to spread
    may_add_flaw: bool
    words: str
    problem: str


def _gains(sheet: Character, earlier: tuple[Improvement, ...]) -> list[GainView]:
    shown: list[GainView] = []
    for kind, (words, fits, naming) in GAINS.items():
        abilities = [(ability_key(each), each.label) for each in sheet if fits(each)] if fits else None
        has_a_use = abilities != [] and (kind != "keywords" or any(x.is_keyword for x in sheet))
        if may_pick(kind, earlier) and has_a_use:
            shown.append({"kind": kind, "words": words, "abilities": abilities, "naming": naming})
    return shown


def plan_view(state: State, hero: int, advance: Advance) -> PlanView:
    """As much of it as can be done is shown done, so that points can be spread before all is named."""
    sheet, settings = state.sheet(hero), state.settings

    def after(part: Advance) -> Character | None:
        try:
            return improved(sheet, part, settings)[0]
        except Refused:
            return None

    first, points = advance.picks[:1], tuple(each for each in advance.picks if each.kind in BANKS)
    parts = (Advance(advance.picks, advance.raises), Advance(points, advance.raises), Advance(points))
    now = next(filter(None, map(after, parts)), sheet)
    try:
        words, problem = advanced(sheet, advance, settings, state.table.session)[1], ""
    except Refused as refusal:
        words, problem = "", str(refusal)
    before = {each.key: each for each in sheet}
    career = (after(Advance(points)) or sheet).career
    return {
        "gains": [_gains(sheet, ()), _gains(after(Advance(first)) or sheet, first)],
        "raises": [
            {
                "ability": ability_key(each),
                "label": each.label,
                "rating": rating_view(rating_of(each, settings), settings),
                "open": bool(points_for(before.get(each.key, each), career, settings)),
                "room": points_for(each, now.career, settings),
            }
            for each in now
            if can_be_raised(each)
        ],
        "points": sum(career.banked),
        "may_add_flaw": has_room_for_a_flaw(now),
        "words": words,
        "problem": problem,
    }
