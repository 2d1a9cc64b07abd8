"""Best play in a coin contest, solved exactly by working back from its endings."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import prod
from typing import Literal, NamedTuple

from ..rules.contest import put
from ..rules.frame import Side, other
from ..rules.outcome import Outcome
from ..rules.simple import Pair
from ..rules.stakes import COIN, HEADS, Stakes, coup_outcome
from .distribution import Odds, from_counts

Play = Literal["best", "always", "never"]
Stalemate = Literal["end", "continue"]
Pools = tuple[Pair, Pair]  # for each side, the uses left to its lead and to its allies

# Every chance here is a whole number of halvings, so integers hold it exactly and far faster than fractions.
# A tally holds, from the lowest bits up: the chance of meeting a stalemate that play goes on from, with no
# draw running and with one; the chance of each ending; and the worth that best play goes by. All are for the
# first side and out of _CERTAIN. They lie side by side in one integer, so that one addition sums them all.
Tally = int
MOST_USES = 120  # in all the pools of a contest that is played to a finish
_SHALLOW = 30  # uses, past which recursion would go too deep
_CERTAIN = 2**400  # more halvings than such a contest can need: three for a use, and two for a coin
_BITS = _CERTAIN.bit_length()
_FIELD = 2**_BITS - 1
_ENDINGS = (Outcome("stalemate"), *(Outcome.of(lead, degree) for lead in (1, -1) for degree in (1, 2, 3)))
_PLACES = {ending: _BITS * place for place, ending in enumerate(_ENDINGS, 2)}
_WORTH = _BITS * (2 + len(_ENDINGS))

HOLD: Pair = (0, 0)
EITHER: Pair = (1, 1)


class Moment(NamedTuple):
    """A moment in an exchange. There are no `stakes` in a coup de grâce."""

    stakes: Stakes | None
    pools: Pools
    lead: int = 0  # the first side's, in Victory Points


class Solver:
    """Values the moments of a coin contest, for one way of playing and one side Active.

    A stalemate ends the contest, and best play goes by the chance of victory less that of defeat.
    """

    def __init__(self, play: tuple[Play, Play], active: Side, extra_toss: bool) -> None:
        self.play, self.active, self.extra_toss = play, active, extra_toss
        self._exchange = cache(self._solve_exchange)
        self._after_turn = cache(self._end_turn)
        self._after_tosses = cache(self._toss)

    def opening(self, stakes: Stakes, pools: Pools) -> Moment:
        """The start of an exchange. Uses beyond one for each exchange still possible make no difference."""
        return _opening(stakes, pools)

    def odds(self, tally: Tally, assumption: str, draws: int = 0) -> Odds:
        """The odds that a tally holds, with so many `draws` running."""
        return from_counts(_counts(tally), assumption)

    def before_tosses(self, moment: Moment, tosses: tuple[int | None, int | None] = (None, None)) -> Tally:
        """The value of an exchange whose opening tosses are not all made."""
        faces = product(*(COIN if face is None else [face] for face in tosses))
        leads = [one - two for one, two in faces]
        values = {
            lead: self.turn(Moment(moment.stakes, moment.pools, lead), self.active) for lead in set(leads)
        }
        return _mean([values[lead] for lead in leads])

    def turn(self, moment: Moment, side: Side, free: Pair = EITHER, held: Tally | None = None) -> Tally:
        """The value of a side's turn, in which its lead, an ally or both are `free` to bring an ability.

        `held` is the value of holding back, where the caller knows it.
        """
        choices = choices_of(moment.pools[side], free)
        if self.play[side] != "best":
            choices = choices[-1:] if self.play[side] == "always" else (HOLD,)
        values = [self.using(moment, side, x) if held is None or x != HOLD else held for x in choices]
        return (min if side else max)(values, key=measure(moment))

    def before_extra_toss(self, moment: Moment, side: Side, free: Pair) -> Tally:
        """The value of a side's turn while the toss that an ability bought is due."""
        return _mean([self.turn(each, side, free) for each in _tossed(moment, side)])

    def using(self, moment: Moment, side: Side, choice: Pair) -> Tally:
        """The value of ending a side's turn with so many uses by its lead and by an ally."""
        if choice == HOLD:
            return self._after_turn(moment, side)
        stakes, pools, lead = moment
        pools = put(pools, side, (pools[side][0] - choice[0], pools[side][1] - choice[1]))
        uses = choice[0] + choice[1]
        if self.extra_toss:
            return self._after_tosses(Moment(stakes, pools, lead), side, uses)
        return self._after_turn(Moment(stakes, pools, lead - uses if side else lead + uses), side)

    def _toss(self, moment: Moment, side: Side, tosses: int) -> Tally:
        if tosses > 1:
            return _mean([self._after_tosses(each, side, tosses - 1) for each in _tossed(moment, side)])
        return _mean([self._after_turn(each, side) for each in _tossed(moment, side)])

    def _end_turn(self, moment: Moment, side: Side) -> Tally:
        if side == self.active:
            return self.turn(moment, other(side))
        if moment.stakes is None:
            return _certain(coup_outcome(-moment.lead if self.active else moment.lead).for_side(self.active))
        return self._compare(moment.stakes, moment.pools, moment.lead)

    def _compare(self, stakes: Stakes, pools: Pools, lead: int) -> Tally:
        stakes, outcome = _compared(stakes, lead)
        return _certain(outcome) if outcome else self._exchange(_opening(stakes, _larger_first(pools)))

    def _solve_exchange(self, moment: Moment) -> Tally:
        return self.before_tosses(moment)


class Finisher(Solver):
    """Play goes on from every stalemate, and best play goes by the chance of victory, then by its size.

    The draws running then change nothing but the chance of a stalemate, so no moment counts them.
    """

    def opening(self, stakes: Stakes, pools: Pools) -> Moment:
        stakes = Stakes(stakes.coins)
        if sum(pools[0]) + sum(pools[1]) > _SHALLOW:  # so work up to it from the fewest uses
            for a, b, c, d in product(*(range(uses + 1) for pool in _larger_first(pools) for uses in pool)):
                if a >= b and c >= d:
                    self._exchange(Moment(stakes, ((a, b), (c, d))))
        return Moment(stakes, pools)

    def odds(self, tally: Tally, assumption: str, draws: int = 0) -> Odds:
        meets = Fraction(tally >> _BITS * draws & _FIELD, _CERTAIN)
        return from_counts(_counts(tally), assumption, stalemate=meets)

    def _compare(self, stakes: Stakes, pools: Pools, lead: int) -> Tally:
        stakes, outcome = _compared(stakes, lead)
        if outcome:
            return _finished(outcome)
        later = self._exchange(Moment(Stakes(stakes.coins), _larger_first(pools)))
        if lead:
            return _meeting(later, later & _FIELD, later & _FIELD)
        return _meeting(later, later >> _BITS & _FIELD, _CERTAIN)

    def _solve_exchange(self, moment: Moment) -> Tally:
        """Level tosses with no use lead back to this very moment.

        If both sides would let that happen, the moment is worth just what uneven tosses are. If either would
        not, it is worth something between that and their choice, so comparing with that picks the same.
        """
        stakes, pools, _ = moment
        uneven = _mean([self.turn(Moment(stakes, pools, lead), self.active) for lead in (-HEADS, HEADS)])
        again = _meeting(uneven, _mean([uneven >> _BITS & _FIELD, _CERTAIN]), _CERTAIN)
        answered = self.turn(moment, other(self.active), held=again)
        return _mean([uneven, self.turn(moment, self.active, held=answered)])


@lru_cache(maxsize=16)
def solver(play: tuple[Play, Play], active: Side, extra_toss: bool, stalemate: Stalemate) -> Solver:
    return (Solver if stalemate == "end" else Finisher)(play, active, extra_toss)


@lru_cache(maxsize=4096)
def trimmed(coins: Pair, pools: Pools, room: int) -> Pools:
    """The pools with the largest cut down, until a `Finisher` has at most `room` exchanges to solve."""
    sizes, most = [*pools[0], *pools[1]], MOST_USES
    while sum(sizes) > MOST_USES or prod(coins) * prod(uses + 1 for uses in sizes) > room:
        most = min(most, max(sizes) - 1)
        sizes = [min(uses, most) for uses in sizes]
    return (sizes[0], sizes[1]), (sizes[2], sizes[3])


@lru_cache(maxsize=16384)
def _opening(stakes: Stakes, pools: Pools) -> Moment:
    most = _longest(stakes)
    one, two = ((min(own, most), min(allies, most)) for own, allies in pools)
    return Moment(stakes, (one, two))


@lru_cache(maxsize=16384)
def _larger_first(pools: Pools) -> Pools:
    """Each pool gives one use an exchange, so between exchanges it does not matter which is the lead's."""
    one, two = ((max(pool), min(pool)) for pool in pools)
    return one, two


@lru_cache(maxsize=1024)
def choices_of(pool: Pair, free: Pair) -> tuple[Pair, ...]:
    """What a side can use now. The thriftiest is first, so that it wins where the choices are level."""
    own, allies = (min(left, room) for left, room in zip(pool, free, strict=True))
    return tuple(each for each in (HOLD, (1, 0), (0, 1), EITHER) if each[0] <= own and each[1] <= allies)


def measure(moment: Moment) -> Callable[[Tally], int]:
    """What the first side plays to raise, and the second to lower."""
    return _worth if moment.stakes else _worth_and_harm


def _worth(tally: Tally) -> int:
    return tally >> _WORTH


def _worth_and_harm(tally: Tally) -> int:
    """A coup de grâce leaves nothing to save a use for, so the size of a failure settles level margins."""
    counts = _counts(tally)
    harm = counts[Outcome("major_victory")] - counts[Outcome("major_defeat")]
    return 4 * _CERTAIN * _worth(tally) + harm


def _counts(tally: Tally) -> dict[Outcome, int]:
    return {ending: tally >> place & _FIELD for ending, place in _PLACES.items()}


def is_won(tally: Tally, side: Side) -> bool:
    """Whether a side's victory is certain."""
    return all(ending.for_side(side).is_victory for ending, count in _counts(tally).items() if count)


def _meeting(tally: Tally, with_no_draw: int, with_one: int) -> Tally:
    """A tally with other chances of meeting a stalemate."""
    return tally >> 2 * _BITS << 2 * _BITS | with_one << _BITS | with_no_draw


def _tossed(moment: Moment, side: Side) -> tuple[Moment, Moment]:
    """After tails, and after heads."""
    stakes, pools, lead = moment
    return moment, Moment(stakes, pools, lead - HEADS if side else lead + HEADS)


def _mean(tallies: list[Tally]) -> Tally:
    return sum(tallies) // len(tallies)


@cache
def _certain(outcome: Outcome) -> Tally:
    return _ending(outcome, outcome.is_victory - outcome.is_defeat)


@cache
def _finished(outcome: Outcome) -> Tally:
    """The least gain in the chance of victory outweighs any in the size of the result."""
    return _ending(outcome, 16 * _CERTAIN * outcome.is_victory + outcome.rank)


def _ending(outcome: Outcome, worth: int) -> Tally:
    return _CERTAIN * ((worth << _WORTH) + (1 << _PLACES[outcome]))


@cache
def _compared(stakes: Stakes, lead: int) -> tuple[Stakes, Outcome | None]:
    after = stakes.after((max(0, lead), max(0, -lead)))
    return after, after.outcome


@cache
def _longest(stakes: Stakes) -> int:
    """The most exchanges that can still be played."""
    return 0 if stakes.outcome else 1 + max(_longest(_compared(stakes, lead)[0]) for lead in (-1, 0, 1))
