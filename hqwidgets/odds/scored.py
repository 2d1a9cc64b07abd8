"""The exact odds of a long contest of one against one, whose score never goes back: scored or chained.

The one loop is an exchange that changes nothing but who acts. Its repeats are a geometric series, summed
exactly.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from ..rules.contest.position import Position
from ..rules.editions.settings import Settings, Ties
from ..rules.errors import Refused
from ..rules.kinds.long import LongContest
from ..rules.kinds.scored import ScoredContest
from ..rules.outcome import Outcome
from ..rules.roll.simple import Instigator
from .arguments import begun, settings_with
from .dice import dice_of
from .distribution import Odds
from .playout import DuelPlayout
from .rolls import none_spent, tie_rule

MOST_POSITIONS = 400


def scored_odds(
    first: int | str,
    second: int | str,
    *,
    ties: Ties | None = None,
    instigator: Instigator = "first",
    rules: str | Settings = "lite",
) -> Odds:
    """The first side's exact odds in a scored contest, one on one. The `instigator` acts first.

    >>> scored_odds(14, 14, ties="lowest").victory
    Fraction(1, 2)
    """
    odds = odds_from(
        begun(ScoredContest, ([first], [second]), settings_with(rules, "ties", ties), instigator)
    )
    if odds is None:
        raise Refused("Neither side can ever score, so this contest would never end.")
    return odds


def odds_from(contest: LongContest) -> Odds | None:
    """The odds from any moment, or None if it would go on for ever or has too many positions."""
    settings, playout, dice = contest.lineup.settings, DuelPlayout(contest), dice_of(contest.next_throw)

    @cache
    def onward(position: Position) -> dict[Position, Fraction]:
        later = playout.later(position.facing, position.acting)[0]
        ways = later.counted(lambda landed: landed.after(position)[0])
        return {each: Fraction(count, later.count) for each, count in ways.items()}

    arriving = defaultdict[Position, Fraction](Fraction)
    for landed, count in dice.ways:
        arriving[contest.position_after(landed.roll)] += Fraction(count, dice.count)
    ends = defaultdict[Outcome, Fraction](Fraction)
    while arriving:
        stage = min(each.stage for each in arriving)
        here = {each: arriving.pop(each) for each in list(arriving) if each.stage == stage}
        if outcome := next(iter(here)).outcome(settings):
            ends[outcome] += sum(here.values())
            continue
        idle = {x: {to: p for to, p in onward(x).items() if to.stage == stage} for x in here}
        idle |= {
            x: {to: p for to, p in onward(x).items() if to.stage == stage} for y in idle.values() for x in y
        }
        if onward.cache_info().currsize > MOST_POSITIONS or not (visits := _visits(here, idle)):
            return None
        for position, times in visits.items():
            for to, chance in onward(position).items():
                if to.stage != stage:
                    arriving[to] += times * chance
    said = f"{tie_rule(settings, 'the sides act in turn')} {contest.plain_play} {none_spent(settings)}"
    return Odds(ends, said, _rules=settings)


def _visits(
    arrivals: dict[Position, Fraction], idle: dict[Position, dict[Position, Fraction]]
) -> dict[Position, Fraction] | None:
    """The expected visits to each of a stage's one or two positions, or None if play never leaves them."""
    one, two = [*idle, None][:2]
    assert one
    to_one, to_two = (arrivals.get(each, Fraction(0)) if each else Fraction(0) for each in (one, two))
    stays = 1 - idle[one].get(one, 0), 1 - (idle[two].get(two, 0) if two else 0)
    crosses = (idle[one].get(two, 0), idle[two].get(one, 0)) if two else (0, 0)
    if not (leaving := stays[0] * stays[1] - crosses[0] * crosses[1]):
        return None
    visits = {one: (to_one * stays[1] + to_two * crosses[1]) / leaving}
    return visits | ({two: (to_two * stays[0] + to_one * crosses[0]) / leaving} if two else {})
