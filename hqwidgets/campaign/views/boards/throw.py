"""One simple contest, which every d20 board is made of."""

from typing import NotRequired

from typing_extensions import TypedDict

from ....rules.contest.frame import SIDES, Contestant, Side, other
from ....rules.contest.throw import Throw
from ....rules.editions.settings import TIE_RULES, label_of
from ....rules.kinds.long import RESISTANCE
from ....rules.outcome import Outcome
from ....rules.roll.simple import Instigator, SimpleContest, result_name
from ....rules.sheet.rating import signed
from ....rules.text import before_a_number
from ..sheet import RatingView, rating_view
from .onlooker import Onlooker


class ResultStageView(TypedDict):
    cause: str
    result: str


class ThrowOutcomeView(TypedDict):
    label: str
    rank: int


class ThrowView(TypedDict):
    names: tuple[str, str]
    ratings: tuple[RatingView | None, RatingView | None]  # as rolled, which a pairing may have lowered
    abilities: tuple[str, str]
    sums: tuple[str, str]  # how each rating was reached, where there is more to it than the ability
    instigator: Instigator
    faces: tuple[int | None, int | None]
    results: NotRequired[tuple[list[ResultStageView], list[ResultStageView]]]
    outcome: NotRequired[ThrowOutcomeView]
    why: NotRequired[str]
    otherwise: NotRequired[str]
    tied: NotRequired[bool]


def throw_view(throw: Throw, onlooker: Onlooker) -> ThrowView:
    one, two = (
        rating_view(x.rating, throw.settings) if onlooker.knows_rating(x) else None for x in throw.pair
    )
    left, right = throw.pair
    shown = ThrowView(
        names=throw.names,
        ratings=(one, two),
        abilities=(_ability(left), _ability(right)),
        sums=(_sums(left, onlooker), _sums(right, onlooker)),
        instigator=throw.instigator,
        faces=throw.faces,
    )
    if not (result := throw.result):
        return shown
    first, second = (_stages(throw, result, side, onlooker) for side in SIDES)
    otherwise = (
        f"It would be a {_for_winner(throw, result.under(ties))} under “{words}”."
        for ties, words in TIE_RULES.items()
        if not (throw.settings.features.successes or throw.ruled) and result.under(ties) != result.outcome
    )
    return {
        **shown,
        "results": (first, second),
        "outcome": {
            "label": _for_winner(throw, result.outcome)
            if right.hero
            else label_of(result.outcome, throw.settings),
            "rank": result.outcome.rank,
        },
        "why": result.reason(throw.names),
        "otherwise": " ".join(otherwise),
        "tied": result.results[0] == result.results[1],
    }


def _for_winner(throw: Throw, outcome: Outcome) -> str:
    """An outcome that names who has it, so that it reads truly from either side."""
    winner = int(outcome.is_defeat)
    whose = f" for {throw.names[winner]}" if outcome.rank else ""
    return label_of(outcome.for_side(winner), throw.settings) + whose


def _ability(each: Contestant) -> str:
    """The nameless resistance to an assist is called that already."""
    lacking = "No fitting ability" if each.hero else "" if each.key == RESISTANCE else "Resistance"
    return each.ability or lacking


def _sums(each: Contestant, onlooker: Onlooker) -> str:
    added = [f"{before_a_number(part.label)} {signed(part.amount)}" for part in each.parts[1:]]
    if each.bumps_down:
        added.append("a bump down")
    return (
        ", ".join([f"From {each.parts[0].amount}", *added])
        if added and (each.hero or onlooker.is_narrator)
        else ""
    )


def _stages(throw: Throw, result: SimpleContest, side: Side, onlooker: Onlooker) -> list[ResultStageView]:
    """Each result that a die went through. A hidden side's masteries are never named."""
    if not onlooker.knows_rating(throw.pair[side]):
        return [{"cause": "rolled", "result": result_name(result.results[side], throw.settings)}]
    causes = {"point": throw.settings.point_name}
    bumped_down = result.stages["mastery"][side] < result.stages["rolled"][side]
    if bumped_down and not onlooker.knows_rating(throw.pair[other(side)]):
        causes["mastery"] = "the opposition"
    stages: list[ResultStageView] = []
    for cause, results in result.stages.items():
        name = result_name(results[side], throw.settings)
        if not stages or stages[-1]["result"] != name:
            stages.append({"cause": causes.get(cause, cause), "result": name})
    return stages
