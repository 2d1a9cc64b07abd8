"""The odds of a scored contest, one on one.

Scores only rise, so each is visited in turn. The one loop is an exchange that scores nothing and hands over
the initiative; its repeats are a geometric series, summed exactly.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from ..rules.contest.frame import SIDES
from ..rules.contest.state import put
from ..rules.contest.throw import Throw
from ..rules.editions.settings import Settings, Ties
from ..rules.errors import Refused
from ..rules.kinds.pairing import Pairing, points_scored, scored_outcome
from ..rules.kinds.scored import ScoredContest
from ..rules.outcome import Outcome
from ..rules.registering import remembered
from ..rules.roll.simple import Instigator, Pair, SimpleContest
from .arguments import begun, settings_with
from .distribution import Odds
from .rolls import acted_by, alike_rolls, none_spent, point_helps, tie_rule, ways_of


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
    contest = begun(ScoredContest, ([first], [second]), settings_with(rules, "ties", ties), instigator)
    odds = odds_from(contest.pairings[0])
    if odds is None:
        raise Refused("Neither side can ever score, so this contest would never end.")
    return odds


def odds_from(pairing: Pairing) -> Odds | None:
    """The odds from any moment of a pairing, or None if it would go on for ever."""
    settings = pairing.throw.settings
    gains = [_gains(Pairing(acted_by(pairing.throw, side))) for side in SIDES]
    idle = [each.pop((0, 0), Fraction(0)) for each in gains]
    if idle[0] * idle[1] == 1:
        return None

    # The chance of arriving at each score with each side to act.
    arrivals: defaultdict[Pair, list[Fraction]] = defaultdict(lambda: [Fraction(0), Fraction(0)])

    def exchange(points: Pair, acting: int, chance: Fraction, scores: dict[Pair, Fraction]) -> None:
        for (one, two), share in scores.items():
            arrivals[points[0] + one, points[1] + two][1 - acting] += chance * share

    exchange(pairing.points, pairing.throw.instigator == "second", Fraction(1), _gains(pairing))
    outcomes: defaultdict[Outcome, Fraction] = defaultdict(Fraction)
    while arrivals:
        points = min(arrivals)
        chances = arrivals.pop(points)
        if outcome := scored_outcome(points, settings):
            outcomes[outcome] += sum(chances)
            continue
        for side in SIDES:
            visits = (chances[side] + chances[1 - side] * idle[1 - side]) / (1 - idle[0] * idle[1])
            exchange(points, side, visits, gains[side])
    stances = "No new stance is taken." if set(pairing.stances) != {"normal"} else "Stances are normal."
    return Odds(
        outcomes,
        f"{tie_rule(settings, 'the sides act in turn')} {stances} {none_spent(settings)}",
        _rules=settings,
    )


def _gains(pairing: Pairing) -> dict[Pair, Fraction]:
    """The chance of each score in a pairing's present exchange."""
    ways = ways_of(pairing.throw, lambda roll: points_scored(roll.outcome, roll.settings, pairing.stances))
    return {gain: Fraction(count, ways.total()) for gain, count in ways.items()}


class Scores(dict[tuple[int, ...], tuple[Pair, tuple[bool, ...]]]):
    """For each throw of two dice: what it scores, and whether a point would help a side that has not won.

    It is filled as throws come up, and asks the rules once for all the throws that are alike.
    """

    def __init__(self, roll: SimpleContest, *, spending: bool) -> None:
        self._roll, self._sides = roll, SIDES if spending else ()
        self._groups = _groups(roll.ratings, roll.settings)

    def __missing__(self, faces: tuple[int, ...]) -> tuple[Pair, tuple[bool, ...]]:
        roll = replace(self._roll, rolls=(faces[0], faces[1]))
        helps = tuple(point_helps(roll, replace(roll, hero_points=put((0, 0), x, 1)), x) for x in self._sides)
        found = points_scored(roll.outcome, roll.settings), helps
        self.update(dict.fromkeys(self._groups.get(faces, [faces]), found))
        return found


@remembered(1024)
def _groups(ratings: Pair, settings: Settings) -> dict[tuple[int, ...], tuple[Pair, ...]]:
    """The throws that are like each. A house rule may tell any two apart."""
    groups = () if settings.house_rules else alike_rolls(ratings, settings)
    return {faces: group.rolls for group in groups for faces in group.rolls}


def scores_of(throw: Throw, *, spending: bool) -> Sequence[Scores]:
    """The tables of this exchange and of the next, in which the other side acts."""
    one, two = throw.pair
    tables = _scores((one.rating, two.rating), (one.bumps_down, two.bumps_down), throw.settings, spending)
    return tables[::-1] if throw.acting else tables


@remembered(1024)
def _scores(ratings: Pair, bumps_down: Pair, settings: Settings, spending: bool) -> list[Scores]:
    sides: tuple[Instigator, ...] = "first", "second"
    rolls = (SimpleContest(ratings, (1, 1), settings, each, (0, 0), bumps_down) for each in sides)
    return [Scores(roll, spending=spending) for roll in rolls]
