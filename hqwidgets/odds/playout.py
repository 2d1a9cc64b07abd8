"""A contest played to its end with nobody at the table, by the same moves and the same rules."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import lru_cache
from random import Random
from typing import Literal

from ..rules.contest.frame import SIDES, Contestant, Sheets, Side, other
from ..rules.contest.pool import pooled
from ..rules.contest.state import ContestState, Move
from ..rules.contest.throw import Throw
from ..rules.kinds.coins import CoinContest
from ..rules.kinds.d20 import D20Contest
from ..rules.kinds.group import GroupContest, group_score
from ..rules.kinds.house import HouseContest
from ..rules.kinds.long import LongContest
from ..rules.kinds.pairing import TRACK, Pairing
from ..rules.kinds.scored import ScoredContest
from ..rules.kinds.stakes import Stakes
from ..rules.kinds.wagered import WageredContest
from ..rules.outcome import Outcome
from ..rules.roll.simple import Pair
from ..rules.sheet.character import Ability, Character, Key, ability_key
from .coins import price
from .position import QUICK, relevant_to, uses_left
from .rolls import point_helps
from .scored import Scores, scores_of
from .solver import HOLD, Pools, Solver, choices_of, is_won, solver, trimmed

Spending = Literal["never", "needed", "freely"]

MOST_MOVES = 2_000  # after which a contest that neither side can end is called a tie


def throw_dice(dice: Random, faces: range, count: int) -> tuple[int, ...]:
    if count == 2:  # as `choices` would, in a third of the time
        return faces[int(dice.random() * len(faces))], faces[int(dice.random() * len(faces))]
    return tuple(dice.choices(faces, k=count))


class Playout:
    """It makes only the moves that a contest waits for, so it needs to know of no optional one.

    The heroes `spend` their points never, when `needed` against a defeat or a tie, or freely.
    """

    def __init__(
        self, contest: ContestState, sheets: Sheets, dice: Random, spend: Spending, heroes: Collection[Key]
    ) -> None:
        self._heroes = heroes
        self.contest, self.sheets, self.dice, self.spend = contest, dict(sheets), dice, spend
        self.moves = self.exchanges = 0
        self.stalemate = False
        self.acted: set[Key] = set()  # those who threw a die or used an ability
        self.spent: dict[Key, int] = {}
        self.thrown: list[tuple[int, ...]] = []

    @property
    def outcome(self) -> Outcome:
        return self.contest.outcome or Outcome("tie")

    def run(self) -> Playout:
        while not self.contest.over and self.moves < MOST_MOVES:
            self._step()
        return self

    def _step(self) -> None:
        contest = self.contest
        if isinstance(contest, LongContest) and contest.attempt:
            self._go_on_with(contest.attempt)
        elif isinstance(contest, D20Contest | WageredContest | HouseContest) and contest.throw:
            self._go_on_with(contest.throw)
        else:
            self._take_offer()

    def _take_offer(self) -> None:
        """The first that is awaited, or any one of the choices in a table's own kind."""
        offers = (x for x in self.contest._offers(self.sheets) if not (x.optional or x.blocked))
        offer = next(offers)
        if offer.move.verb == "choose":
            offer = self.dice.choice([offer, *offers])
        move = offer.move
        self._make(Move(move.verb, move.by, move.choice, move.pairing, self._thrown(offer.dice)))

    def _go_on_with(self, throw: Throw, pairing: int = 0) -> None:
        if throw.asked is None:
            due = [who for who, face in zip(throw.keys, throw.faces, strict=True) if face is None]
            self._make(Move("roll", pairing=pairing, faces=self._thrown(due)))
        else:
            verb = "spend" if self._would_spend(throw, throw.asked) else "pass"
            self._make(Move(verb, throw.keys[throw.asked], pairing=pairing))

    def _would_spend(self, throw: Throw, side: Side) -> bool:
        if self.spend == "never" or not self.sheets[throw.keys[side]].points:
            return False
        return self.spend == "freely" or self._is_needed(throw, side)

    def _thrown(self, by: Sequence[Key]) -> tuple[int, ...]:
        self.acted.update(by)
        self.exchanges += len(by) > 1
        self.thrown.append(faces := throw_dice(self.dice, self.contest.faces, len(by)))
        return faces

    def _make(self, move: Move) -> None:
        played = self.contest._play(move, self.sheets)  # without `play`'s search for it among the offers
        self.contest, self.moves = played.state, self.moves + 1
        if not played.sheets:
            return
        for who, sheet in played.sheets.items():
            if paid := self.sheets[who].points - sheet.points:
                self.spent[who] = self.spent.get(who, 0) + paid
        self.sheets.update(pooled(self.sheets, played.sheets, self._heroes, self.contest.lineup.settings))

    def _is_needed(self, throw: Throw, side: Side) -> bool:
        if self.contest.lineup.assured:
            return False
        return point_helps(throw._with(throw.spent), throw._bumped(side), side)


class GroupPlayout(Playout):
    """Everyone rolls first. A point is then needed only while its owner's side is not winning."""

    contest: GroupContest

    def _step(self) -> None:
        for pairing, throw in enumerate(self.contest.throws):
            if None in throw.faces:
                self._go_on_with(throw, pairing)
        for pairing in range(len(self.contest.throws)):
            while (throw := self.contest.throws[pairing]).asked is not None:
                self._go_on_with(throw, pairing)

    def _is_needed(self, throw: Throw, side: Side) -> bool:
        if self.outcome.for_side(side).is_victory:
            return False
        (one, two), (first, second) = group_score(throw._with(throw.spent)), group_score(throw._bumped(side))
        return first - second != one - two


class ScoredPlayout(Playout):
    """Whoever is free takes on an opponent at random, and then the pairings have an exchange each in turn.

    Most exchanges only add to a score. Those are looked up in a table that the rules have filled, and the
    contest is told of them when something more happens in that pairing.
    """

    contest: ScoredContest
    _next = 0  # the first pairing that has yet to play in this round

    def __init__(
        self, contest: ScoredContest, sheets: Sheets, dice: Random, spend: Spending, heroes: Collection[Key]
    ) -> None:
        super().__init__(contest, sheets, dice, spend, heroes)
        self._untold: dict[int, tuple[Pair, int]] = {}  # by pairing: the score, and the exchanges since
        self._tabled: dict[int, tuple[Pairing, Sequence[Scores] | Literal[False]]] = {}

    def _step(self) -> None:
        if self.contest.attempt:
            return super()._step()
        while free := self.contest.free:
            for index in (
                list(self._untold) if self.contest.features.shared_pairings else ()
            ):  # where one joins in a score
                self._tell(index)
            opponent = self.dice.choice(self.contest.standing(other(free[0].side)))
            self._make(Move("engage", free[0].key, opponent.key))
            if not free[1:]:
                break
        live, decided = self.contest.live, self.contest.decided
        while self.moves < MOST_MOVES:
            for index in [each for each in live if each >= self._next] or live:
                self._exchange_in(index)
                if self.contest.decided != decided:  # so someone may be free, or it may be over
                    return None
        return None

    def _exchange_in(self, index: int) -> None:
        pairing, self._next = self.contest.pairings[index], index + 1
        (one, two), since = self._untold.get(index) or (pairing.points, 0)
        if self._tabled.get(index, (None,))[0] is not pairing:
            self._tabled[index] = (
                pairing,
                pairing.is_plain and scores_of(pairing.throw, spending=self.spend != "never"),
            )
        if tables := self._tabled[index][1]:
            first, second = pairing.throw.pair
            faces = self._thrown((first.key, second.key))
            gains, helps = tables[since % 2][faces]
            if self.spend == "never" or not (self._spends(first, helps[0]) or self._spends(second, helps[1])):
                points = one + gains[0], two + gains[1]
                self._untold[index], self.moves = (points, since + 1), self.moves + 1
                return self._tell(index) if max(points) >= TRACK else None
            self._tell(index)
            self._make(Move("roll", pairing=index, faces=faces))
        while (playing := self.contest.pairings[index]).exchange == pairing.exchange + since:
            self._go_on_with(playing.throw, index)
        return None

    def _spends(self, who: Contestant, is_needed: bool) -> bool:
        return who.hero and (is_needed or self.spend == "freely") and self.sheets[who.key].points > 0

    def _tell(self, index: int) -> None:
        if untold := self._untold.pop(index, None):
            self.contest = self.contest._with(index, self.contest.pairings[index].later(*untold))


class CoinPlayout(Playout):
    """Both sides play their best, on the abilities likely to be ruled relevant, and on from any stalemate.

    Nobody tries a coup de grâce, since sparing the victim is the first offer.
    """

    contest: CoinContest

    def __init__(
        self, contest: CoinContest, sheets: Sheets, dice: Random, spend: Spending, heroes: Collection[Key]
    ) -> None:
        super().__init__(contest, sheets, dice, spend, heroes)
        lineup = contest.lineup
        self._sides = [lineup.side(side) for side in SIDES]
        self._solver = solver(("best", "best"), lineup.opener, lineup.settings, "continue")
        self._left = {each.key: self._uses(each) for each in lineup.contestants}

    def _uses(self, who: Contestant) -> int:
        spends = not (who.hero and self.spend == "never")
        return uses_left(self.contest, who, self.sheets[who.key], points=spends)

    def _step(self) -> None:
        if self.contest.phase == "stalemate":
            self.stalemate = self.stalemate or self.moves > 0  # one already on the table is not to come
            self._make(Move("continue"))
        elif self.contest.phase == "use" and not self.contest.toss_due:
            self._take_turn()
        else:
            self._take_offer()

    def _take_turn(self) -> None:
        contest, left = self.contest, self._left
        side, may_use = contest.turn, contest.may_use
        lead, *allies = self._sides[side]
        helpers = [each for each in allies if left[each.key] and each.key in may_use]
        first, second = ((left[x[0].key], sum([left[ally.key] for ally in x[1:]])) for x in self._sides)
        ahead = self._solver.lead_of(contest.exchange.points)
        free = int(lead.key in may_use), int(bool(helpers))
        choice, won = _best(self._solver, contest.stakes.coins, (first, second), ahead, side, free)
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
            self._take_offer()


@lru_cache(maxsize=65_536)
def _best(solving: Solver, coins: Pair, pools: Pools, lead: int, side: Side, free: Pair) -> tuple[Pair, bool]:
    """The uses that best play makes now, and whether the side is sure of victory without them."""
    moment = solving.opening(Stakes(coins), trimmed(coins, pools, QUICK, solving.rules))._replace(lead=lead)
    choice, values = solving.best(moment, side, choices_of(moment.pools[side], free))
    return choice, is_won(values[HOLD], side) and (choice == HOLD or not solving.rules)


_PLAYOUTS: dict[type[ContestState], type[Playout]] = {
    CoinContest: CoinPlayout,
    GroupContest: GroupPlayout,
    ScoredContest: ScoredPlayout,
}


def play_out(
    contest: ContestState, sheets: Sheets, dice: Random, spend: Spending, heroes: Collection[Key] = ()
) -> Playout:
    """`heroes` share any pool. By default they are those in the contest."""
    heroes = heroes or [each.key for each in contest.everyone if each.hero]
    return _PLAYOUTS.get(type(contest), Playout)(contest, sheets, dice, spend, heroes).run()
