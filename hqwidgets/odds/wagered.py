"""The odds of a wagered contest, to a stated bound.

Transfers let advantage points go back and forth without end, but their total never rises. So the chance of
each score is passed on from the highest total down, and set aside once it is too small to matter. What was
set aside bounds the error.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import ceil, inf, log10

from ..rules.contest.throw import Throw
from ..rules.editions.settings import Settings, Ties
from ..rules.errors import Refused
from ..rules.kinds.wagered import DEFAULT_BID, WageredContest, largest_bid, transfer, wagered_outcome
from ..rules.outcome import Outcome
from ..rules.registering import remembered
from ..rules.roll.simple import Instigator, Pair
from .arguments import begun, count, settings_with
from .distribution import Odds, from_counts
from .rolls import acted_by, none_spent, tie_rule, ways_of

Limits = tuple[tuple[int, bool], ...]  # what each side's largest bid goes by

MAX_POINTS = 200
_GRAIN = 10**15  # chances become whole numbers of these before they become fractions
_ROUNDING = 1e-10  # far more than doubles and the grain can lose between them


def wagered_odds(
    first: int | str,
    second: int | str,
    *,
    bid: int = DEFAULT_BID,
    ties: Ties | None = None,
    instigator: Instigator = "first",
    rules: str | Settings = "lite",
    capped: bool = False,
) -> Odds:
    """The first side's odds in a wagered contest in which every bid is the same, for ratings up to 200.

    The `instigator` acts first. A side that cannot bid so much bids all that it may. If the second side is
    `capped`, as the Narrator's is under QuestWorlds, that is only what it has left.

    >>> odds = wagered_odds(14, 14, ties="lowest")
    >>> round(float(odds.victory), 6), float(odds.error)
    (0.5, 1e-09)
    """
    contest = begun(WageredContest, ([first], [second]), settings_with(rules, "ties", ties), instigator)
    bid = count("bid", bid, 1, MAX_POINTS)
    if max(contest.points) > MAX_POINTS:
        raise Refused(f"The odds of a wagered contest are worked out for ratings up to {MAX_POINTS}.")
    odds = odds_from(replace(contest, bid=min(bid, contest.most)), bid, (False, capped), negligible=1e-14)
    assert odds is not None  # there is no limit on the effort
    return odds


def odds_from(
    contest: WageredContest, bid: int, capped: tuple[bool, bool], *, negligible: float, effort: float = inf
) -> Odds | None:
    """The odds if every bid after this one is `bid`, or None if that takes over `effort` scores to follow."""
    limits = tuple((lead.rating, capped[lead.side]) for lead in contest.lineup.leads)
    ends = _endings(contest.throw, contest.points, limits, contest.bid, bid, negligible, effort)
    if ends is None:
        return None
    settings = contest.lineup.settings
    places = -ceil(log10(max(0, 1 - sum(ends.values())) + _ROUNDING))
    bids = f"Every bid {'' if contest.bid == bid else 'after this one '}is {bid}."
    bound = f"Each chance is right to within {100 / 10**places:.{max(0, places - 2)}f}%."
    assumption = f"{tie_rule(settings, 'the sides act in turn')} {bids} {none_spent(settings)} {bound}"
    # Sharing out what was set aside makes the odds sum to 1, and keeps each within the same bound.
    grains = {outcome: ceil(chance * _GRAIN) for outcome, chance in ends.items()}
    return from_counts(grains, assumption, error=Fraction(1, 10**places), _rules=settings)


@remembered(64)
def _endings(
    throw: Throw, opening: Pair, limits: Limits, bid_now: int, bid: int, negligible: float, effort: float
) -> dict[Outcome, float] | None:
    """A chance that each outcome has at the least."""
    # layers[both sides' total, side to act][first side's points] is a chance yet to be passed on.
    layers: defaultdict[Pair, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
    ended: defaultdict[Pair, float] = defaultdict(float)
    later = cache(lambda side, stake: _transfers(acted_by(throw, side), stake))

    for (one, two), share in _transfers(throw, bid_now):
        layers[sum(opening) + one + two, throw.instigator == "first"][opening[0] + one] += share
    while layers:
        total, acting = max(layers)
        by_bid: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
        rating, capped = limits[acting]
        for first, chance in layers.pop((total, acting)).items():
            if not 0 < first < total:
                ended[first, total - first] += chance
            elif chance > negligible:
                most = largest_bid(rating, total - first if acting else first, capped)
                by_bid[min(bid, most)].append((first, chance))
        for stake, scores in by_bid.items():
            effort -= len(scores) + 10  # a layer costs about ten scores, however few it holds
            for (one, two), share in later(acting, stake):
                layer = layers[total + one + two, 1 - acting]
                for first, chance in scores:
                    layer[first + one] += chance * share
        if effort < 0:
            return None
    return _by_outcome(ended, throw.settings)


def _transfers(throw: Throw, bid: int) -> list[tuple[Pair, float]]:
    ways = ways_of(throw, lambda result: transfer(result, bid))
    return [(moved, number / ways.total()) for moved, number in ways.items()]


def _by_outcome(ended: dict[Pair, float], settings: Settings) -> dict[Outcome, float]:
    outcomes: defaultdict[Outcome, float] = defaultdict(float)
    for points, chance in ended.items():
        if outcome := wagered_outcome(points, settings):
            outcomes[outcome] += chance
    return outcomes
