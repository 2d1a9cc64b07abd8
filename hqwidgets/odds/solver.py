"""Best play in a coin contest, solved exactly by working back from its endings."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import cache, lru_cache
from itertools import chain, product
from math import prod
from typing import Literal, NamedTuple

from ..rules.contest.frame import Side, other
from ..rules.contest.state import put
from ..rules.editions.in_force import HouseRule, in_force
from ..rules.editions.settings import Settings
from ..rules.kinds.stakes import COIN, HEADS, Stakes, coins_lost, coup_outcome
from ..rules.outcome import Outcome
from ..rules.registering import remembered
from ..rules.roll.simple import Pair
from .distribution import Odds, from_counts

Play = Literal["best", "always", "never"]
Stalemate = Literal["end", "continue"]
Pools = tuple[Pair, Pair]  # for each side, the uses left to its lead and to its allies

# Every chance here is a whole share of _CERTAIN, so integers hold it exactly and far faster than fractions.
# A tally holds, from the lowest bits up: the chance of meeting a stalemate that play goes on from, with no
# draw running and with one; the chance of each ending; the exchanges to come; and the worth that best play
# goes by. All are for the first side and out of _CERTAIN. They lie side by side in one integer, so that one
# addition sums them all.
Tally = int
MOST_USES = 120  # in all the pools of a contest that is played to a finish
_SHALLOW = 30  # with more uses than this, recursion would go too deep
_MOST_RULED_USES = 60
# Divisible by 2 for every toss. Where a house rule has one of the four tosses played again, the other three
# share its chance, so it is also divisible by 3 for each use and coin.
_CERTAIN: int = 2**400 * 3 ** (_MOST_RULED_USES + 12)
_BITS = _CERTAIN.bit_length() + 12  # with room for a count of exchanges
_FIELD = 2**_BITS - 1
_ENDINGS = (
    *map(Outcome, ("stalemate", "tie")),
    *(Outcome.of(lead, degree) for lead in (1, -1) for degree in (1, 2, 3)),
)
_PLACES = {ending: _BITS * place for place, ending in enumerate(_ENDINGS, 2)}
_LENGTH = _BITS * (2 + len(_ENDINGS))
_EXCHANGE = _CERTAIN << _LENGTH
_WORTH = _LENGTH + _BITS
_BEYOND = 32 * _CERTAIN**2  # larger than any worth

HOLD: Pair = (0, 0)
EITHER: Pair = (1, 1)


class Moment(NamedTuple):
    """A moment in an exchange. There are no `stakes` in a coup de grâce."""

    stakes: Stakes | None
    pools: Pools
    lead: int = 0  # the Victory Points so far, as `Solver.lead_of` gives them


class Solver:
    """Values the moments of a coin contest, for one way of playing and one side Active.

    A stalemate ends the contest, and best play goes by the chance of victory less that of defeat.
    """

    def __init__(
        self, play: tuple[Play, Play], active: Side, extra_toss: bool, rules: tuple[HouseRule, ...]
    ) -> None:
        self.play, self.active, self.extra_toss, self.rules = play, active, extra_toss, rules
        # Usually only the difference matters. A house rule sees both scores, so `lead` must tell them apart.
        self._weights = (8 if rules else 1), -1
        self._compared = cache(self._stakes_after)
        self._exchange = cache(self._solve_exchange)
        self._answered = cache(self._answer)
        self._arriving = cache(self._arrive)
        self._after_tosses = cache(self._toss)

    def lead_of(self, points: Pair) -> int:
        return self._weights[0] * points[0] - points[1]

    def _points(self, lead: int) -> Pair:
        one = max(0, -(-lead // self._weights[0]))
        return one, self._weights[0] * one - lead

    def _stakes_after(self, stakes: Stakes, lead: int) -> Stakes:
        return stakes.next(coins_lost(self._points(lead), self.rules, self.active)[0])

    def _tossed(self, lead: int, side: Side) -> Pair:
        """The lead after tails, and after heads."""
        return lead, lead + HEADS * self._weights[side]

    def opening(self, stakes: Stakes, pools: Pools) -> Moment:
        """The start of an exchange. Uses beyond one for each exchange still possible make no difference."""
        return _opening(stakes, pools)

    def odds(self, tally: Tally, assumption: str, draws: int = 0) -> Odds:
        """The odds that a tally holds, with so many `draws` running."""
        return from_counts(_counts(tally), assumption, _exchanges=_length(tally))

    def before_tosses(self, moment: Moment, tosses: tuple[int | None, int | None] = (None, None)) -> Tally:
        """The value of an exchange whose opening tosses are not all made."""
        faces = product(*(COIN if face is None else [face] for face in tosses))
        leads = [self.lead_of((one, two)) for one, two in faces]
        values = {
            lead: self.turn(Moment(moment.stakes, moment.pools, lead), self.active) for lead in set(leads)
        }
        return _mean([values[lead] for lead in leads])

    def turn(self, moment: Moment, side: Side, free: Pair = EITHER, held: Tally | None = None) -> Tally:
        """The value of a side's turn, in which its lead, an ally or both are `free` to bring an ability.

        `held` is the value of holding back, where the caller knows it.
        """
        stakes, pools, lead = moment
        worth = measure(moment)
        best, most = 0, None
        for left, uses in _options(pools, side, free, self.play[side]):
            value = self._used(stakes, left, lead, side, uses) if uses or held is None else held
            gain = worth(value)
            if most is None or (gain < most if side else gain > most):
                best, most = value, gain
        return best

    def before_extra_toss(self, moment: Moment, side: Side, free: Pair) -> Tally:
        """The value of a side's turn while the toss that an ability bought is due."""
        return _mean(
            [self.turn(moment._replace(lead=x), side, free) for x in self._tossed(moment.lead, side)]
        )

    def using(self, moment: Moment, side: Side, choice: Pair) -> Tally:
        """The value of ending a side's turn with so many uses by its lead and by an ally."""
        return self._used(moment.stakes, _less(moment.pools, side, choice), moment.lead, side, sum(choice))

    def best(self, moment: Moment, side: Side, choices: Iterable[Pair]) -> tuple[Pair, dict[Pair, Tally]]:
        """The best choice, with the fewest uses among equals, and the value of every choice.

        Under a house rule, holding back may only repeat this moment, so a side that is ahead acts on a tie.
        """
        values = {each: self.using(moment, side, each) for each in choices}
        gains = {each: measure(moment)(value) * (-1 if side else 1) for each, value in values.items()}
        idle = self.rules and moment.stakes and self._compared(moment.stakes, moment.lead).draws
        return max(gains, key=lambda x: (gains[x], bool(idle) and gains[x] > 0 and x != HOLD)), values

    def _used(self, stakes: Stakes | None, pools: Pools, lead: int, side: Side, uses: int) -> Tally:
        if uses and self.extra_toss:
            return self._after_tosses(stakes, pools, lead, side, uses)
        lead += uses * self._weights[side]
        if side == self.active:
            return self._answered(stakes, pools, lead)
        if stakes is None:
            one, two = self._points(lead)
            return _certain(coup_outcome(two - one if self.active else one - two).for_side(self.active))
        return self._arriving(self._compared(stakes, lead), pools)

    def _toss(self, stakes: Stakes | None, pools: Pools, lead: int, side: Side, tosses: int) -> Tally:
        return _mean([self._used(stakes, pools, each, side, tosses - 1) for each in self._tossed(lead, side)])

    def _answer(self, stakes: Stakes | None, pools: Pools, lead: int) -> Tally:
        return self.turn(Moment(stakes, pools, lead), other(self.active))

    def _arrive(self, stakes: Stakes, pools: Pools) -> Tally:
        """The value of the rest of the contest, after an exchange that leaves these stakes and pools."""
        outcome = stakes.outcome
        return _certain(outcome) if outcome else self._exchange(_opening(stakes, pools)) + _EXCHANGE

    def _solve_exchange(self, moment: Moment) -> Tally:
        return self.before_tosses(moment)


class Finisher(Solver):
    """Play goes on from every stalemate, and best play goes by the chance of victory, then by its size.

    Draws in a row then affect only the chance of meeting a stalemate, so a moment leaves them out.
    """

    def opening(self, stakes: Stakes, pools: Pools) -> Moment:
        stakes = Stakes(stakes.coins)
        if sum(pools[0]) + sum(pools[1]) > _SHALLOW:  # fill the cache from the fewest uses up
            for a, b, c, d in product(*(range(uses + 1) for pool in _larger_first(pools) for uses in pool)):
                if a >= b and c >= d:
                    self._exchange(Moment(stakes, ((a, b), (c, d))))
        return Moment(stakes, pools)

    def odds(self, tally: Tally, assumption: str, draws: int = 0) -> Odds:
        meets = Fraction(tally >> _BITS * draws & _FIELD, _CERTAIN)
        return from_counts(_counts(tally), assumption, stalemate=meets, _exchanges=_length(tally))

    def _arrive(self, stakes: Stakes, pools: Pools) -> Tally:
        if outcome := stakes.outcome:
            return _finished(outcome)
        later = self._exchange(Moment(Stakes(stakes.coins), pools)) + _EXCHANGE
        if not stakes.draws:
            return _meeting(later, later & _FIELD, later & _FIELD)
        return _meeting(later, later >> _BITS & _FIELD, _CERTAIN)

    def _solve_exchange(self, moment: Moment) -> Tally:
        """The value of an exchange, in which level tosses with no ability used lead back to the same moment.

        If both sides would hold back, the moment is worth the same as uneven tosses. If not, its worth lies
        between that and the use, so valuing a hold as uneven tosses still picks the right choice.
        """
        stakes, pools, _ = moment
        uneven = _mean([self.turn(Moment(stakes, pools, lead), self.active) for lead in (-HEADS, HEADS)])
        again = _meeting(uneven + 2 * _EXCHANGE, _mean([uneven >> _BITS & _FIELD, _CERTAIN]), _CERTAIN)
        answered = self.turn(moment, other(self.active), held=again)
        return _mean([uneven, self.turn(moment, self.active, held=answered)])


class RuledFinisher(Finisher):
    """Under a house rule, any of the four tosses may cost nothing, and so lead back to the same moment."""

    def _solve_exchange(self, moment: Moment) -> Tally:
        stakes, pools, _ = moment
        assert stakes
        tossed = [Moment(stakes, pools, self.lead_of((one, two))) for one, two in product(COIN, COIN)]
        drawn = [each for each in tossed if self._compared(stakes, each.lead).draws]
        onward = [self.turn(each, self.active) for each in tossed if each not in drawn]

        def given(worth: int) -> list[Tally | None]:
            """What each drawn toss comes to if this moment has that worth, or None if both sides hold."""
            again, second = worth << _WORTH, other(self.active)
            found = (self.turn(x, self.active, held=self.turn(x, second, held=again)) for x in drawn)
            return [None if each is again else each for each in found]

        onward += [each for each in given(self._own_worth(onward, given)) if each is not None]
        if not onward:
            return _meeting(_finished(Outcome("stalemate")), _CERTAIN, _CERTAIN)
        total, held = sum(onward), len(tossed) - len(onward)
        with_one = ((total >> _BITS & _FIELD) + held * _CERTAIN) // len(tossed)
        with_none = ((total & _FIELD) + held * with_one) // len(tossed)
        return _meeting((_meeting(total, 0, 0) + held * _EXCHANGE) // len(onward), with_none, with_one)

    @staticmethod
    def _own_worth(onward: list[Tally], given: Callable[[int], list[Tally | None]]) -> int:
        """A number that leads to the same choices as this moment's true worth, the mean of its four tosses.

        A drawn toss is worth this moment itself, clamped to what each side can force by using an ability.
        If every toss is drawn and nobody can force anything, the contest never ends and is worth 0.
        """
        bounds = [
            (-_BEYOND if least is None else _worth(least), _BEYOND if most is None else _worth(most))
            for least, most in zip(given(-_BEYOND), given(_BEYOND), strict=True)
        ]

        def excess(worth: int) -> int:
            drawn = sum(min(max(worth, least), most) - worth for least, most in bounds)
            return drawn + sum(_worth(each) - worth for each in onward)

        if not (sign := (excess(0) > 0) - (excess(0) < 0)):
            return 0
        near = 0
        for far in sorted((x for x in (*chain(*bounds), sign * _BEYOND) if sign * x > 0), key=abs):
            if sign * excess(far) <= 0:
                return far if onward and not excess(far) else (near + far) // 2
            near = far
        raise AssertionError("The excess has changed sign by _BEYOND, so the loop returns.")


def solver(play: tuple[Play, Play], active: Side, settings: Settings, stalemate: Stalemate) -> Solver:
    rules = in_force(settings, "exchange")
    kind = Solver if stalemate == "end" else RuledFinisher if rules else Finisher
    return _solver(kind, play, active, settings.ability_gives == "toss", rules)


@remembered(16)
def _solver(kind: Callable[..., Solver], *arguments: Hashable) -> Solver:
    return kind(*arguments)


@lru_cache(maxsize=4096)
def trimmed(coins: Pair, pools: Pools, room: int, rules: tuple[HouseRule, ...] = ()) -> Pools:
    """The pools with the largest cut down, until a `Finisher` has at most `room` exchanges to solve."""
    sizes, most = [*pools[0], *pools[1]], MOST_USES
    while (
        sum(sizes) > (_MOST_RULED_USES if rules else MOST_USES)
        or prod(coins) * prod(uses + 1 for uses in sizes) > room
    ):
        most = min(most, max(sizes) - 1)
        sizes = [min(uses, most) for uses in sizes]
    return (sizes[0], sizes[1]), (sizes[2], sizes[3])


@lru_cache(maxsize=16384)
def _opening(stakes: Stakes, pools: Pools) -> Moment:
    most = 2 * (sum(stakes.coins) - 1) - stakes.draws  # the most exchanges left, as two draws running end it
    one, two = ((min(own, most), min(allies, most)) for own, allies in pools)
    return Moment(stakes, (one, two))


@lru_cache(maxsize=16384)
def _larger_first(pools: Pools) -> Pools:
    """Each side's larger pool first. A lead's and the allies' are interchangeable between exchanges."""
    one, two = ((max(pool), min(pool)) for pool in pools)
    return one, two


@lru_cache(maxsize=1024)
def choices_of(pool: Pair, free: Pair) -> tuple[Pair, ...]:
    """The uses that a side can choose now, fewest first so that a tie goes to the cheaper choice."""
    own, allies = (min(left, room) for left, room in zip(pool, free, strict=True))
    return tuple(each for each in (HOLD, (1, 0), (0, 1), EITHER) if each[0] <= own and each[1] <= allies)


def _less(pools: Pools, side: Side, choice: Pair) -> Pools:
    """The pools after a side's choice, with its larger pool first as in `_larger_first`."""
    own, allies = pools[side][0] - choice[0], pools[side][1] - choice[1]
    return put(pools, side, (max(own, allies), min(own, allies)))


@lru_cache(maxsize=65_536)
def _options(pools: Pools, side: Side, free: Pair, play: Play) -> tuple[tuple[Pools, int], ...]:
    """The pools left and the number of uses, for each choice that this way of playing allows."""
    choices = choices_of(pools[side], free)
    allowed = choices if play == "best" else choices[-1:] if play == "always" else (HOLD,)
    return tuple(dict.fromkeys((_less(pools, side, each), sum(each)) for each in allowed))


def measure(moment: Moment) -> Callable[[Tally], int]:
    """The function that scores a tally. The first side plays to raise the score, the second to lower it."""
    return _worth if moment.stakes else _worth_and_harm


def _worth(tally: Tally) -> int:
    return tally >> _WORTH


def _worth_and_harm(tally: Tally) -> int:
    """The worth in a coup de grâce, with ties broken by Major Defeats, since a saved use is worthless."""
    counts = _counts(tally)
    harm = counts[Outcome("major_victory")] - counts[Outcome("major_defeat")]
    return 4 * _CERTAIN * _worth(tally) + harm


def _counts(tally: Tally) -> dict[Outcome, int]:
    return {ending: tally >> place & _FIELD for ending, place in _PLACES.items()}


def is_won(tally: Tally, side: Side) -> bool:
    """Whether a side's victory is certain."""
    return all(ending.for_side(side).is_victory for ending, count in _counts(tally).items() if count)


def _meeting(tally: Tally, with_no_draw: int, with_one: int) -> Tally:
    """A copy of a tally with its two chances of meeting a stalemate replaced."""
    return tally >> 2 * _BITS << 2 * _BITS | with_one << _BITS | with_no_draw


def _length(tally: Tally) -> Fraction:
    return Fraction(tally >> _LENGTH & _FIELD, _CERTAIN)


def _mean(tallies: list[Tally]) -> Tally:
    """The mean of one, two or four tallies."""
    return sum(tallies) >> len(tallies) // 2


@cache
def _certain(outcome: Outcome) -> Tally:
    return _ending(outcome, outcome.is_victory - outcome.is_defeat)


@cache
def _finished(outcome: Outcome) -> Tally:
    """An ending's tally for a `Finisher`. Any gain in the chance of victory outweighs the result's size."""
    return _ending(outcome, 16 * _CERTAIN * outcome.is_victory + outcome.rank)


def _ending(outcome: Outcome, worth: int) -> Tally:
    return _CERTAIN * ((worth << _WORTH) + (1 << _PLACES[outcome])) + _EXCHANGE
