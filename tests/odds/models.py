"""The game written a second time, in icepool and apart from the package, to check the odds against."""

from fractions import Fraction
from itertools import product

import icepool

LEVELS = ("marginal", "minor", "major", "complete")


def split(rating):
    masteries = (rating - 1) // 20
    return rating - 20 * masteries, masteries


def heroquest(one, two, first, second, ties="instigator", starter=1, points=(0, 0)):
    """The first side's rank (±1 Marginal to ±4 Complete), and whether the winner has a Critical."""
    (target_a, masteries_a), (target_b, masteries_b) = split(first), split(second)
    a = 3 if one == 1 else 0 if one == 20 else 2 if one <= target_a else 1
    b = 3 if two == 1 else 0 if two == 20 else 2 if two <= target_b else 1
    for _ in range(masteries_a - masteries_b):
        a, b = (a + 1, b) if a < 3 else (a, max(0, b - 1))
    for _ in range(masteries_b - masteries_a):
        a, b = (a, b + 1) if b < 3 else (max(0, a - 1), b)
    a, b = min(3, a + points[0]), min(3, b + points[1])
    if a != b:
        return a - b + (1 if a > b else -1), max(a, b) == 3
    higher = (one > two) - (one < two)
    return (0 if a == 0 else {"instigator": starter, "highest": higher, "lowest": -higher}[ties]), a == 3


def successes(die, rating):
    target, masteries = split(rating)
    return masteries + (2 if die == target else 1 if die < target else 0)


def questworlds(one, two, first, second):
    """The first side's rank (its degree + 1), and whether the winner rolled its target."""
    lead = successes(one, first) - successes(two, second)
    rank = lead + (1 if lead > 0 else -1) if lead else (one > two) - (one < two)
    return rank, (one == split(first)[0] if rank > 0 else two == split(second)[0])


def rolled(rule):
    return icepool.map(rule, icepool.d20, icepool.d20)


def named(ranks, counted=False):
    """A die of ranks as a plain dict of odds."""

    def name(rank):
        word = "victory" if rank > 0 else "defeat"
        return (
            "tie" if not rank else f"{word}_{abs(rank) - 1}" if counted else f"{LEVELS[abs(rank) - 1]}_{word}"
        )

    return {name(rank): Fraction(ways, ranks.denominator()) for rank, ways in ranks.items() if ways}


def simple(first, second, ties="instigator", starter=1):
    return rolled(lambda one, two: heroquest(one, two, first, second, ties, starter)[0])


def signed(lead, size):
    return size if lead > 0 else -size if lead else 0


def score(rank):
    return signed(rank, (0, 1, 2, 3, 5)[abs(rank)])


def group(pairs, ties):
    lead = sum(simple(first, second, ties).map(score) for first, second in pairs)
    return lead.map(lambda gap: signed(gap, (0, 1, 2, 3, 3, 4)[min(abs(gap), 5)]))


def scored(first, second, ties):
    rolls = {starter: simple(first, second, ties, starter).map(score) for starter in (1, -1)}

    def a_round(a, b):
        """Both sides act, so that the only loop is a round that changes nothing."""

        def exchange(a, b, starter):
            if max(a, b) >= 5:
                return a, b
            return rolls[starter].map(lambda points: (a + max(0, points), b + max(0, -points)))

        return icepool.Die([exchange(a, b, 1)]).map(lambda a, b: exchange(a, b, -1), star=True)

    ends = icepool.Die([(0, 0)]).map(a_round, star=True, repeat="inf")
    return ends.map(lambda a, b: signed(a - b, min(4, (abs(a - b) + 1) // 2)), star=True)


def wagered(first, second, bid, counted, exchanges, capped=False):
    """The ranks after so many exchanges, with 99 for a contest still going."""
    rolls = {
        starter: rolled(
            lambda one, two, starter=starter: (
                questworlds(one, two, first, second)
                if counted
                else heroquest(one, two, first, second, starter=starter)
            )
        )
        for starter in (1, -1)
    }

    def exchange(a, b, starter):
        if min(a, b) <= 0:
            return a, b, 0
        stake = min(bid, max(first, a) if starter == 1 else b if capped else max(second, b))

        def moved(rank, gains):
            lost = (abs(rank) - 1) * stake if abs(rank) > 1 else -(-stake // 2)
            if not rank:
                return a - lost * counted, b - lost * counted, -starter
            return (
                (a + lost * gains, b - lost, -starter) if rank > 0 else (a - lost, b + lost * gains, -starter)
            )

        return rolls[starter].map(moved, star=True)

    def rank(a, b, _):
        bands = (-10, -20, -30, -40) if counted else (-10, -20, -30)
        return 99 if min(a, b) > 0 else signed(a - b, 1 + sum(min(a, b) < band for band in bands))

    return icepool.Die([(first, second, 1)]).map(exchange, star=True, repeat=exchanges).map(rank, star=True)


def coins_always(coins, uses, allies, toss):
    """A coin contest in which both sides use all that they can, with a stalemate as a Tie."""
    coin = icepool.Die([0, 1])

    def exchange(a, b, draws, number):
        if min(a, b) <= 0 or draws == 2:
            return a, b, draws, number
        extra = [(number < uses[side]) + (number < allies[side]) for side in (0, 1)]
        one, two = (coin + (count @ coin if toss else count) for count in extra)
        return (one - two).map(lambda d: (a + min(0, d), b - max(0, d), 0 if d else draws + 1, number + 1))

    ends = icepool.Die([(*coins, 0, 0)]).map(exchange, star=True, repeat=2 * sum(coins))
    return ends.map(lambda a, b, *_: 0 if min(a, b) > 0 else signed(a - b, 2 - min(a, b)), star=True)


def coins_to_a_finish(coins, uses, toss):
    """The Active side's chance of victory with best play, by going over every position until none moves."""
    positions = list(product(*(range(1, each + 1) for each in coins), *(range(each + 1) for each in uses)))
    value = dict.fromkeys(positions, 0.0)
    gains = (0, 1) if toss else (1,)

    def compared(a, b, x, y, lead):
        a, b = a + min(0, lead), b - max(0, lead)
        return 0 if a <= 0 else 1 if b <= 0 else value[a, b, x, y]

    def resisting(a, b, x, y, lead):
        used = sum(compared(a, b, x, y - 1, lead - gain) for gain in gains) / len(gains) if y else 1
        return min(used, compared(a, b, x, y, lead))

    def active(a, b, x, y, lead):
        used = sum(resisting(a, b, x - 1, y, lead + gain) for gain in gains) / len(gains) if x else 0
        return max(used, resisting(a, b, x, y, lead))

    for _ in range(60):
        for each in positions:
            value[each] = sum(active(*each, lead) for lead in (-1, 0, 0, 1)) / 4
    return value
