"""What a lesson may ask of the rules. In its prose, `{outcome}` or `{d20_odds: 17, 14}` is filled in here."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ..odds import Forecast, coin_odds, coup_odds, d20_odds, forecast
from ..odds.distribution import percent
from ..rules.contest.frame import worth
from ..rules.editions.settings import Ties, label_of
from ..rules.errors import Refused
from ..rules.kinds.coins import CoinContest
from ..rules.kinds.d20 import D20Contest
from ..rules.kinds.group import GroupContest
from ..rules.kinds.scored import ScoredContest
from ..rules.kinds.stakes import Relevance, cost_of, is_downgraded
from ..rules.kinds.wagered import WageredContest
from ..rules.outcome import Outcome
from ..rules.roll.simple import SimpleContest, result_name
from ..rules.sheet.rating import Rating, signed
from .prose import data
from .table import LessonTable

_SLOT = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_SIDES = {"first": 0, "second": 1}
_FACTS: dict[str, Callable[..., object]] = {}


def fact(function: Callable[..., object]) -> Callable[..., object]:
    _FACTS[function.__name__.lstrip("_")] = function
    return function


def fill(text: str, table: LessonTable) -> str:
    """Prose with each of its facts filled in from a table."""

    def told(slot: re.Match[str]) -> str:
        if slot[1] not in _FACTS:
            raise Refused(f"{slot[0]} is not a fact: choose {', '.join(_FACTS)}.")
        given = [each.strip().rpartition("=") for each in (slot[2] or "").split(",") if each.strip()]
        named = {name: _value(value) for name, _, value in given if name}
        try:
            value = _FACTS[slot[1]](table, *(_value(value) for name, _, value in given if not name), **named)
        except (TypeError, KeyError):
            raise Refused(f"{slot[0]} does not take what it is given.") from None
        return re.sub(r"^-", "−", str(value))

    return _SLOT.sub(told, text)


def _value(word: str) -> Any:
    """A number, a pair such as 2/1, or a word."""
    if re.fullmatch(r"\d+/\d+", word):
        return tuple(map(int, word.split("/")))
    return int(word) if word.isdecimal() else word


def figure(chance: Fraction) -> str:
    """A chance, exactly if it is a share of the 400 rolls.

    >>> figure(Fraction(297, 400)), figure(Fraction(3, 4)), figure(Fraction(1, 3))
    ('74.25%', '75%', '33.3%')
    """
    return f"{float(100 * chance):g}%" if (400 * chance).denominator == 1 else percent(chance)


def outlook(table: LessonTable) -> Forecast:
    if found := forecast(table.contest, table.sheets):
        return found
    raise Refused("This contest has no odds from here.")


def _throw(table: LessonTable) -> SimpleContest:
    contest = table.contest
    if isinstance(contest, D20Contest) and contest.throw.result:
        return contest.throw.result
    raise Refused("That fact needs a d20 contest with both dice rolled.")


@fact
def _outcome(table: LessonTable, ties: Ties | None = None, side: str = "first") -> str:
    outcome: Outcome | None = _throw(table).under(ties) if ties else table.contest.outcome
    if isinstance(contest := table.contest, CoinContest):
        outcome = outcome or contest.stakes.outcome  # a stalemate, while the Narrator has yet to end it
    return (
        label_of(outcome.for_side(_SIDES[side]), contest.lineup.settings)
        if outcome
        else data("words")["going_on"]
    )


@fact
def _own_defeat(table: LessonTable) -> str:
    """The defeat whose consequences the learner has earned, as even a victor can in a coup de grâce."""
    earned = [
        Outcome(outcome)
        for who, outcome in table.contest.verdicts
        if who == table.contest.lineup.leads[0].key
    ]
    nothing: str = data("words")["nothing"]
    return next((outcome.label for outcome in earned if outcome.is_defeat), nothing)


@fact
def _state(table: LessonTable) -> str:
    """The name of the penalty that the contest proposes for the learner's hero."""
    left = (x.condition for x in table.proposed if x.who == table.hero and x.condition)
    return next((each.name for each in left if each.modifier <= 0), str(data("words")["nothing"]))


@fact
def _reason(table: LessonTable) -> str:
    return table.contest.why


@fact
def _result(table: LessonTable, side: str = "first") -> str:
    return result_name(_throw(table).results[_SIDES[side]], table.settings)


@fact
def _score(table: LessonTable) -> str:
    match table.contest:
        case CoinContest(exchange=exchange):
            one, two = exchange.points
        case GroupContest(totals=totals):
            one, two = totals
        case ScoredContest(pairings=pairings):
            one, two = pairings[0].points
        case _:
            raise Refused("Only a coin, group or scored contest has a score.")
    return f"{one} : {two}"


@fact
def _left(table: LessonTable, side: str = "first") -> int:
    match table.contest:
        case CoinContest(stakes=stakes):
            return max(0, stakes.coins[_SIDES[side]])
        case WageredContest(points=points):
            return points[_SIDES[side]]
    raise Refused("Only a coin or wagered contest has something to run out of.")


@fact
def _cost(table: LessonTable, ability: str, relevance: Relevance = "relevant") -> str:
    """What an ability cost as the screen began, before its box was checked."""
    sheet, words = table.sheet_before, data("words")["costs"]
    checked, downgraded = sheet[ability].checked, is_downgraded(sheet, ability, table.contest.lineup.category)
    try:
        cost = cost_of(relevance, checked=checked, downgraded=downgraded)
    except Refused:
        return str(words["refused"])
    return str(words["both" if cost.box and cost.hero_points else "box" if cost.box else "point"])


@fact
def _hero_points(table: LessonTable) -> int:
    return table.sheet.points


@fact
def _resolve(table: LessonTable) -> int:
    return table.sheet._resolve(True)


@fact
def _xp(table: LessonTable) -> int:
    return table.sheet.xp


@fact
def _rating(table: LessonTable, side: str = "first") -> int:
    return table.contest.now(table.contest.lineup.leads[_SIDES[side]].key).rating


@fact
def _modifier(table: LessonTable) -> str:
    """That of the first condition proposed for the learner."""
    found = (each.condition for each in table.proposed if each.who == table.hero)
    return next((signed(each.modifier) for each in found if each), data("words")["nothing"])


@fact
def _worth(table: LessonTable, resource: str) -> int:
    return worth(table.community[resource])


@fact
def _checked(table: LessonTable) -> int:
    return sum(each.checked for each in table.sheet.abilities)


@fact
def _total(_: LessonTable, rating: int | str) -> int:
    return int(Rating.parse(rating))


@fact
def _target(_: LessonTable, rating: int | str) -> int:
    return Rating.parse(rating).target


@fact
def _masteries(_: LessonTable, rating: int | str) -> int:
    return Rating.parse(rating).masteries


@fact
def _odds(table: LessonTable, side: str = "first") -> str:
    return figure(outlook(table).odds.for_side(_SIDES[side]).victory)


@fact
def _favourite(table: LessonTable) -> str:
    odds = outlook(table).odds
    level: str = data("words")["level"]
    return (
        level if odds.victory == odds.defeat else table.contest.lineup.leads[odds.defeat > odds.victory].name
    )


@fact
def _d20_odds(_: LessonTable, *ratings: Any, **options: Any) -> str:
    return figure(d20_odds(*ratings, **options).victory)


@fact
def _coin_odds(_: LessonTable, *pairs: Any, **options: Any) -> str:
    options.setdefault("stalemate", "continue")
    return figure(coin_odds(*pairs, **options).victory)


@fact
def _coup_odds(_: LessonTable, *pairs: Any, **options: Any) -> str:
    return figure(coup_odds(*pairs, **options).victory)
