"""A contest played to its end with nobody at the table, by the same moves and the same rules."""

from __future__ import annotations

from functools import lru_cache
from random import Random
from typing import Literal

from ..rules.character import Ability, Character, Key, ability_key
from ..rules.coins import CoinContest
from ..rules.contest import ContestState, Move, Offer
from ..rules.frame import SIDES, Contestant, Sheets, Side
from ..rules.group import GroupContest
from ..rules.outcome import Outcome
from ..rules.scored import ScoredContest
from ..rules.simple import Pair
from ..rules.stakes import Stakes
from ..rules.throw import Throw
from .coins import price, uses_from
from .position import QUICK, own_points, relevant_to
from .solver import HOLD, Pools, Solver, choices_of, is_won, measure, solver, trimmed

Spending = Literal["never", "needed", "freely"]

MOST_MOVES = 2_000  # after which a contest that neither side can end is called a tie
_AT_RANDOM = ("engage", "choose")  # whom to take on, and the choices of a table's own kind


class Playout:
    """It makes only the moves that a contest waits for, so it needs to know of no optional one.

    The heroes `spend` their points never, when `needed` against a defeat or a tie, or freely.
    """

    def __init__(self, contest: ContestState, sheets: Sheets, dice: Random, spend: Spending) -> None:
        self.contest, self.sheets, self.dice, self.spend = contest, dict(sheets), dice, spend
        self.moves = self.exchanges = 0
        self.stalemate = False
        self.acted: set[Key] = set()  # those who threw a die or used an ability
        self.spent: dict[Key, int] = {}

    @property
    def outcome(self) -> Outcome:
        return self.contest.outcome or Outcome("tie")

    def run(self) -> Playout:
        while not self.contest.over and self.moves < MOST_MOVES:
            self._step()
        return self

    def _step(self) -> None:
        offers = (x for x in self.contest._offers(self.sheets) if not (x.optional or x.blocked))
        offer = next(offers)
        if offer.move.verb == "spend" and not self._is_worth_a_point(offer.move):
            offer = next(offers)
        elif offer.move.verb in _AT_RANDOM:
            offer = self.dice.choice([offer, *(x for x in offers if x.move.verb == offer.move.verb)])
        self._take(offer)

    def _take(self, offer: Offer) -> None:
        move = offer.move
        if offer.dice:
            self.acted.update(offer.dice)
            self.exchanges += len(offer.dice) > 1
            faces = tuple([self.dice.choice(self.contest.faces) for _ in offer.dice])
            move = Move(move.verb, move.by, move.choice, move.pairing, faces)
        self._make(move)

    def _make(self, move: Move) -> None:
        played = self.contest._play(move, self.sheets)  # without `play`'s search for it among the offers
        self.contest, self.moves = played.state, self.moves + 1
        for who, sheet in played.sheets.items():
            paid = self.sheets[who].points - sheet.points
            self.sheets[who] = sheet
            if paid:
                self._paid(who, paid)

    def _paid(self, who: Key, points: int) -> None:
        self.spent[who] = self.spent.get(who, 0) + points
        lineup = self.contest.lineup
        if lineup.settings.shared_pool and lineup[who].hero:
            for hero in (each.key for each in lineup.contestants if each.hero and each.key != who):
                self.sheets[hero] = self.sheets[hero].spending(points)

    def _is_worth_a_point(self, spend: Move) -> bool:
        if self.spend != "needed":
            return self.spend == "freely"
        throw = _throw_at(self.contest, spend.pairing)
        if not (throw and throw.result and throw.asked is not None):
            return False
        now, bumped = (x.outcome.for_side(throw.asked) for x in (throw.result, throw._bumped(throw.asked)))
        return not now.is_victory and bumped.rank > now.rank


def _throw_at(contest: ContestState, pairing: int) -> Throw | None:
    if isinstance(contest, GroupContest):
        return contest.throws[pairing]
    if isinstance(contest, ScoredContest):
        return contest.pairings[pairing].throw
    return getattr(contest, "throw", None)


class CoinPlayout(Playout):
    """Both sides play their best, on the abilities likely to be ruled relevant, and on from any stalemate.

    Nobody tries a coup de grâce, since sparing the victim is the first offer.
    """

    contest: CoinContest

    def __init__(self, contest: CoinContest, sheets: Sheets, dice: Random, spend: Spending) -> None:
        super().__init__(contest, sheets, dice, spend)
        lineup = contest.lineup
        self._sides = [lineup.side(side) for side in SIDES]
        self._solver = solver(
            ("best", "best"), lineup.opener, lineup.settings.ability_gives == "toss", "continue"
        )
        self._left = {each.key: self._uses(each) for each in lineup.contestants}

    def _uses(self, who: Contestant) -> int:
        sheet = self.sheets[who.key]
        points = 0 if who.hero and self.spend == "never" else own_points(self.contest, who, sheet)
        relevant = relevant_to(self.contest, who, sheet)
        return uses_from(sheet, relevant, self.contest.lineup.category, points, False)

    def _step(self) -> None:
        if self.contest.phase == "stalemate":
            self.stalemate = self.stalemate or self.moves > 0  # one already on the table is not to come
            self._make(Move("continue"))
        elif self.contest.phase == "use" and not self.contest.toss_due:
            self._take_turn()
        else:
            super()._step()

    def _take_turn(self) -> None:
        contest, left = self.contest, self._left
        side, may_use = contest.turn, contest.may_use
        lead, *allies = self._sides[side]
        helpers = [each for each in allies if left[each.key] and each.key in may_use]
        first, second = ((left[x[0].key], sum([left[ally.key] for ally in x[1:]])) for x in self._sides)
        one, two = contest.exchange.points
        free = int(lead.key in may_use), int(bool(helpers))
        choice, won = _best(self._solver, contest.stakes.coins, (first, second), one - two, side, free)
        users = [lead] if choice[0] else []
        if choice[1]:  # one with a clear box, and of those the one who has most to give
            users.append(min(helpers, key=lambda each: (self._cheapest(each)[0], -left[each.key])))
        for user in users:
            points, ability = self._cheapest(user)
            if not (points and won and user.hero and self.spend == "needed"):
                self._use(user, ability, pays=bool(points) and user is not lead)
        after = self.contest
        if (after.phase, after.turn, after.exchange.number) == ("use", side, contest.exchange.number):
            self._make(Move("pass", lead.key))

    def _cheapest(self, user: Contestant) -> tuple[int, Ability]:
        sheet: Character = self.sheets[user.key]
        category = self.contest.lineup.category
        costs = (
            (price(each.checked, (each.category or category) in sheet.downgraded, False), each)
            for each in relevant_to(self.contest, user, sheet)
        )
        return min(((cost.hero_points, each) for cost, each in costs if cost), key=lambda pair: pair[0])

    def _use(self, user: Contestant, ability: Ability, *, pays: bool) -> None:
        self._make(Move("offer", user.key, ability_key(ability)))
        if pays:
            self._make(Move("pay", user.key))
        self._make(Move("rule", choice="relevant"))
        self.acted.add(user.key)
        self._left[user.key] -= 1
        if self.contest.toss_due:
            super()._step()


@lru_cache(maxsize=65_536)
def _best(solving: Solver, coins: Pair, pools: Pools, lead: int, side: Side, free: Pair) -> tuple[Pair, bool]:
    """The uses that best play makes now, and whether the side is sure of victory without them."""
    moment = solving.opening(Stakes(coins), trimmed(coins, pools, QUICK))._replace(lead=lead)
    values = {each: solving.using(moment, side, each) for each in choices_of(moment.pools[side], free)}
    worth = measure(moment)
    return (min if side else max)(values, key=lambda each: worth(values[each])), is_won(values[HOLD], side)


def play_out(contest: ContestState, sheets: Sheets, dice: Random, spend: Spending) -> Playout:
    if isinstance(contest, CoinContest):
        return CoinPlayout(contest, sheets, dice, spend).run()
    return Playout(contest, sheets, dice, spend).run()
