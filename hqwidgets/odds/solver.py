"""Best play in a coin contest, solved exactly by working back from its endings."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product
from typing import Literal, NamedTuple

from ..rules.contest import put
from ..rules.frame import Side, other
from ..rules.outcome import Outcome
from ..rules.simple import Pair
from ..rules.stakes import COIN, HEADS, Stakes, coup_outcome
from .distribution import Odds, from_counts

Play = Literal["best", "always", "never"]
Pools = tuple[Pair, Pair]  # for each side, the uses left to its lead and to its allies

# Every chance here is a whole number of halvings, so integers hold it exactly and far faster than fractions.
# A tally is the chance of each ending and, above them, P(victory) − P(defeat), all for the first side and
# out of _CERTAIN, which can be halved more often than the longest contest has tosses. They lie side by side
# in one integer, so that one addition sums them all.
Tally = int
_CERTAIN = 2**160
_BITS = _CERTAIN.bit_length()
_ENDINGS = (Outcome("stalemate"), *(Outcome.of(lead, degree) for lead in (1, -1) for degree in (1, 2, 3)))

HOLD: Pair = (0, 0)
EITHER: Pair = (1, 1)


class Moment(NamedTuple):
    """A moment in an exchange. There are no `stakes` in a coup de grâce."""

    stakes: Stakes | None
    pools: Pools
    lead: int = 0  # the first side's, in Victory Points


class Solver:
    """Values the moments of a coin contest, for one way of playing and one side Active."""

    def __init__(self, play: tuple[Play, Play], active: Side, extra_toss: bool) -> None:
        self.play, self.active, self.extra_toss = play, active, extra_toss
        self._exchange = cache(self.before_tosses)
        self._after_turn = cache(self._end_turn)
        self._after_tosses = cache(self._toss)

    def before_tosses(self, moment: Moment, tosses: tuple[int | None, int | None] = (None, None)) -> Tally:
        """The value of an exchange whose opening tosses are not all made."""
        faces = product(*(COIN if face is None else [face] for face in tosses))
        leads = [one - two for one, two in faces]
        values = {
            lead: self.turn(Moment(moment.stakes, moment.pools, lead), self.active) for lead in set(leads)
        }
        return _mean([values[lead] for lead in leads])

    def turn(self, moment: Moment, side: Side, free: Pair = EITHER) -> Tally:
        """The value of a side's turn, in which its lead, an ally or both are `free` to bring an ability."""
        choices = choices_of(moment.pools[side], free)
        if self.play[side] != "best":
            return self.using(moment, side, choices[-1] if self.play[side] == "always" else HOLD)
        values = [self.using(moment, side, each) for each in choices]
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
        stakes, outcome = _compared(moment.stakes, moment.lead)
        return _certain(outcome) if outcome else self._exchange(_afresh(stakes, moment.pools))


solver = lru_cache(maxsize=16)(Solver)


def opening(stakes: Stakes, pools: Pools) -> Moment:
    """The start of an exchange. Uses beyond one for each exchange that could remain make no difference."""
    most = _longest(stakes)
    one, two = ((min(own, most), min(allies, most)) for own, allies in pools)
    return Moment(stakes, (one, two))


@lru_cache(maxsize=16384)
def _afresh(stakes: Stakes, pools: Pools) -> Moment:
    """A later exchange. Each pool gives one use an exchange, so it does not matter which is the lead's."""
    one, two = ((max(pool), min(pool)) for pool in pools)
    return opening(stakes, (one, two))


@lru_cache(maxsize=1024)
def choices_of(pool: Pair, free: Pair) -> tuple[Pair, ...]:
    """What a side can use now. The thriftiest is first, so that it wins where the choices are level."""
    own, allies = (min(left, room) for left, room in zip(pool, free, strict=True))
    return tuple(each for each in (HOLD, (1, 0), (0, 1), EITHER) if each[0] <= own and each[1] <= allies)


def measure(moment: Moment) -> Callable[[Tally], int]:
    """What the first side plays to raise, and the second to lower."""
    return _margin if moment.stakes else _margin_and_harm


def _margin(tally: Tally) -> int:
    return tally >> _BITS * len(_ENDINGS)


def _margin_and_harm(tally: Tally) -> int:
    """A coup de grâce leaves nothing to save a use for, so the size of a failure settles level margins."""
    counts = _counts(tally)
    harm = counts[Outcome("major_victory")] - counts[Outcome("major_defeat")]
    return 4 * _CERTAIN * _margin(tally) + harm


def _counts(tally: Tally) -> dict[Outcome, int]:
    return {ending: (tally >> _BITS * place) % 2**_BITS for place, ending in enumerate(_ENDINGS)}


def odds_of(tally: Tally, assumption: str) -> Odds:
    return from_counts(_counts(tally), assumption)


def _tossed(moment: Moment, side: Side) -> tuple[Moment, Moment]:
    """After tails, and after heads."""
    stakes, pools, lead = moment
    return moment, Moment(stakes, pools, lead - HEADS if side else lead + HEADS)


def _mean(tallies: list[Tally]) -> Tally:
    return sum(tallies) // len(tallies)


@cache
def _certain(outcome: Outcome) -> Tally:
    lead = outcome.is_victory - outcome.is_defeat
    return _CERTAIN * ((lead << _BITS * len(_ENDINGS)) + (1 << _BITS * _ENDINGS.index(outcome)))


@cache
def _compared(stakes: Stakes, lead: int) -> tuple[Stakes, Outcome | None]:
    after = stakes.after((max(0, lead), max(0, -lead)))
    return after, after.outcome


@cache
def _longest(stakes: Stakes) -> int:
    """The most exchanges that can still be played."""
    return 0 if stakes.outcome else 1 + max(_longest(_compared(stakes, lead)[0]) for lead in (-1, 0, 1))
