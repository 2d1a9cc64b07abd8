"""The odds of a wagered contest, to a stated bound.

Transfers let advantage points go back and forth without end, but their total never rises. So the chance of
each score is passed on from the highest total down, and set aside once it is too small to matter. What was
set aside bounds the error.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import ceil, log10

from ..rules.editions.settings import Settings, Ties
from ..rules.errors import Refused
from ..rules.kinds.wagered import DEFAULT_BID, Wager, WageredContest, largest_bid, wagered_outcome
from ..rules.outcome import Outcome
from ..rules.registering import remembered
from ..rules.roll.simple import Instigator, Pair
from .arguments import begun, count, settings_with
from .dice import Dice, dice_of
from .distribution import Odds, from_counts
from .playout import DuelPlayout
from .rolls import none_spent, tie_rule

MAX_POINTS = 200
_ENDLESS = 3_000_000  # scores followed: five times what the largest contest takes under any preset
_GRAIN = 10**15  # chances are rounded to one part in this many before they become fractions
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
    opening = replace(contest, bid=min(bid, contest.most))
    if not (odds := odds_from(opening, bid, (False, capped), negligible=1e-14, effort=_ENDLESS)):
        raise Refused("Neither side can be expected to run out, so this contest might never end.")
    return odds


def odds_from(
    contest: WageredContest, bid: int, capped: tuple[bool, bool], *, negligible: float, effort: float
) -> Odds | None:
    """The odds if every later bid is `bid`, or None if that means following over `effort` scores."""
    wager, later = contest.position._replace(capped=capped), DuelPlayout(contest)
    dice = dice_of(contest.throw), later.later((0, 0), 0)[0], later.later((0, 0), 1)[0]
    ends = _endings(wager, dice, contest.lineup.settings, contest.bid, bid, negligible, effort)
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
    wager: Wager,
    dice: tuple[Dice, ...],
    settings: Settings,
    bid_now: int,
    bid: int,
    negligible: float,
    effort: float,
) -> dict[Outcome, float] | None:
    """A lower bound on each outcome's chance, or None if the `effort` runs out."""
    # layers[both sides' total, side to act][first side's points] is a chance yet to be passed on.
    layers: defaultdict[Pair, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
    ended: defaultdict[Pair, float] = defaultdict(float)
    later = cache(lambda side, stake: _transfers(wager._replace(acting=side), dice[1 + side], stake))
    opening = wager.points

    for (one, two, then), share in _transfers(wager, dice[0], bid_now):
        layers[sum(opening) + one + two, then][opening[0] + one] += share
    while layers:
        total, acting = max(layers)
        by_bid: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
        rating, capped = wager.openings[acting], wager.capped[acting]
        for first, chance in layers.pop((total, acting)).items():
            if not 0 < first < total:
                ended[first, total - first] += chance
            elif chance > negligible:
                most = largest_bid(rating, total - first if acting else first, capped)
                by_bid[min(bid, most)].append((first, chance))
        for stake, scores in by_bid.items():
            effort -= len(scores) + 10  # a layer costs about ten scores, however few it holds
            for (one, two, then), share in later(acting, stake):
                layer = layers[total + one + two, then]
                for first, chance in scores:
                    layer[first + one] += chance * share
        if effort < 0:
            return None
    return _by_outcome(ended, settings)


def _transfers(wager: Wager, dice: Dice, bid: int) -> list[tuple[tuple[int, int, int], float]]:
    """How one exchange changes each side's points, and who acts next, with the chance of that."""
    ways: Counter[tuple[int, int, int]] = Counter()
    for landed, number in dice.ways:
        after = wager.next(landed.roll, bid)
        ways[after.points[0] - wager.points[0], after.points[1] - wager.points[1], after.acting] += number
    return [(moved, number / dice.count) for moved, number in ways.items()]


def _by_outcome(ended: dict[Pair, float], settings: Settings) -> dict[Outcome, float]:
    outcomes: defaultdict[Outcome, float] = defaultdict(float)
    for points, chance in ended.items():
        if outcome := wagered_outcome(points, settings):
            outcomes[outcome] += chance
    return outcomes
