"""A coin contest played out, with both sides playing their best."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..rules.contest.frame import SIDES, Contestant, Sheets, Side, other
from ..rules.contest.state import ContestState, Verdict
from ..rules.kinds.coins import CoinContest
from ..rules.kinds.stakes import Stakes, coins_lost, is_downgraded
from ..rules.kinds.uses import price, relevant_to, uses_from
from ..rules.outcome import Outcome
from ..rules.roll.simple import Pair
from ..rules.sheet.character import MAX_HERO_POINTS, Character, Key, ability_key
from .dice import Chance, Purse
from .playout import MOST_EXCHANGES, TIE, Ending, Playout, quick_playout
from .position import QUICK
from .solver import HOLD, Pools, Solver, choices_of, is_won, solver, trimmed


class _Hand(NamedTuple):
    """The ability uses that one sheet can bring to a coin contest."""

    boxes: list[tuple[int, Key]]  # each clear box's price in points and its ability, cheapest first
    free: int  # the uses that cost no point
    paid: int  # the most uses that points can add


@quick_playout.register(CoinContest)
class CoinPlayout(Playout[CoinContest]):
    assumption = (
        "With coins, both sides play their best, on the abilities of the scene’s category. Play goes on "
        "after a stalemate, and nobody tries a coup de grâce."
    )

    def __init__(self, contest: CoinContest) -> None:
        super().__init__(contest)
        lineup = contest.lineup
        self._sides = [lineup.side(side) for side in SIDES]
        self._order = (lineup.opener, other(lineup.opener))
        self._solver = solver(("best", "best"), lineup.opener, self.settings, "continue")
        self._leads = [each.key for each in lineup.leads]
        self._allies = [[each.key for each in side[1:]] for side in self._sides]
        self._hands: dict[tuple[Key, int], tuple[Character, _Hand]] = {}
        self._stakes: dict[tuple[Stakes, int, int], tuple[Stakes, Outcome | None]] = {}

    def _hand(self, who: Contestant, sheet: Character) -> _Hand:
        if not (found := self._hands.get((who.key, id(sheet)))):
            lineup = self.contest.lineup
            relevant, category = relevant_to(lineup, who, sheet, self.contest.proven), lineup.category
            clear = (ability_key(each) for each in relevant if not each.checked)
            costs = ((price(False, is_downgraded(sheet, key, category), False), key) for key in clear)
            boxes = sorted(((cost.hero_points, key) for cost, key in costs if cost), key=lambda each: each[0])
            free, most = (uses_from(sheet, relevant, category, x, False) for x in (0, MAX_HERO_POINTS))
            # The cache holds the sheet, so that Python cannot reuse its id.
            found = self._hands[who.key, id(sheet)] = sheet, _Hand(boxes, free, most - free)
        return found[1]

    def _after(self, stakes: Stakes, one: int, two: int) -> tuple[Stakes, Outcome | None]:
        if not (found := self._stakes.get((stakes, one, two))):
            after = stakes.next(coins_lost((one, two), self._solver.rules, self._order[0])[0])
            found = self._stakes[stakes, one, two] = after, after.outcome
        return found

    def play(self, chance: Chance, purse: Purse, sheets: Sheets) -> Ending:
        contest, play = self.contest, _Play(self, chance, purse, sheets)
        stakes, earned, exchanges, outcome = contest.stakes, list[Outcome](), 0, None
        is_under_way = contest.phase != "stalemate"
        stakes = stakes if is_under_way else Stakes(stakes.coins)
        while not outcome and exchanges < MOST_EXCHANGES:
            if is_under_way and not exchanges:
                points = play.rest_of_the_exchange(stakes)
            else:
                points = play.turns(stakes, [chance() < 0.5, chance() < 0.5], self._order)
            (stakes, outcome), exchanges = self._after(stakes, *points), exchanges + 1
            if outcome:
                earned.append(outcome)
            if outcome == "stalemate":
                stakes, outcome = Stakes(stakes.coins), None
        checked = {who: tuple([key for _, key in play.hands[who].boxes[:n]]) for who, n in play.uses.items()}
        acted = [*self._leads, *play.uses]
        return Ending(outcome or TIE, tuple(earned), exchanges, acted, "stalemate" in earned, checked)

    def part_of(self, ending: Ending, who: Key) -> Hashable:
        return ending.position if who in self._leads else None

    def finished(self, ending: Ending) -> tuple[ContestState, Sequence[Verdict]]:
        return self.contest, [x for outcome in ending.position for x in self.contest.verdicts_of(outcome)]


class _Play:
    """Tracks the ability uses through one play of the contest."""

    def __init__(self, playout: CoinPlayout, chance: Chance, purse: Purse, sheets: Sheets) -> None:
        self._playout, self._chance, self._purse = playout, chance, purse
        self.hands, self._left, self.uses = dict[Key, _Hand](), dict[Key, int](), dict[Key, int]()
        self._heroes = set[Key]()
        for side in playout._sides:
            for who in side:
                hand = self.hands[who.key] = playout._hand(who, sheets[who.key])
                # A shared pool of points is counted once, as the lead's.
                is_from_the_pool = who is not side[0] and who.key in purse.pool
                is_barred = who.hero and (purse.spending == "never" or is_from_the_pool)
                self._left[who.key] = hand.free + (0 if is_barred else min(hand.paid, purse.points[who.key]))
                if who.hero:
                    self._heroes.add(who.key)

    def rest_of_the_exchange(self, stakes: Stakes) -> Pair:
        contest, order = self._playout.contest, self._playout._order
        if contest.phase == "toss":
            return self.turns(
                stakes, [self._chance() < 0.5 if x is None else x for x in contest.exchange.tosses], order
            )
        points = list(contest.exchange.points)
        points[contest.turn] += bool(contest.toss_due) and self._chance() < 0.5
        return self.turns(stakes, points, order[order.index(contest.turn) :], contest.may_use)

    def turns(
        self, stakes: Stakes, points: list[int], order: Sequence[Side], may_use: list[Key] | None = None
    ) -> Pair:
        """The Victory Points after the sides in `order` have had their turns. `may_use` limits the first."""
        playout, left = self._playout, self._left
        (first, second), allies = playout._leads, playout._allies
        for side in order:
            lead = second if side else first
            helpers = [x for x in allies[side] if left[x] and (may_use is None or x in may_use)]
            free, may_use = (int(may_use is None or lead in may_use), int(bool(helpers))), None
            if not (left[lead] or helpers):
                continue
            pools = (
                (left[first], sum([left[x] for x in allies[0]])),
                (left[second], sum([left[x] for x in allies[1]])),
            )
            (by_lead, by_ally), is_sure = _best(
                playout._solver, stakes.coins, pools, (points[0], points[1]), side, free
            )
            users = [lead] * by_lead
            if by_ally:  # the ally whose use is cheapest, and then the one with the most uses left
                users.append(min(helpers, key=lambda each: (self._price(each), -left[each])))
            for user in users:
                points[side] += self._use(user, is_sure=is_sure)
        return points[0], points[1]

    def _price(self, who: Key) -> int:
        boxes, used = self.hands[who].boxes, self.uses.get(who, 0)
        return boxes[used][0] if used < len(boxes) else 1

    def _use(self, who: Key, *, is_sure: bool) -> int:
        """The Victory Points that an ability gives. A hero keeps a point that is not needed to win."""
        if self._price(who):
            if is_sure and who in self._heroes and self._purse.spending == "needed":
                return 0
            self._purse.pay(who)
        self.uses[who] = self.uses.get(who, 0) + 1
        self._left[who] -= 1
        return self._chance() < 0.5 if self._playout.settings.ability_gives == "toss" else 1


@lru_cache(maxsize=65_536)
def _best(
    solving: Solver, coins: Pair, pools: Pools, points: Pair, side: Side, free: Pair
) -> tuple[Pair, bool]:
    """The uses that best play makes now, and whether the side is sure of victory without them."""
    opening = solving.opening(Stakes(coins), trimmed(coins, pools, QUICK, solving.rules))
    moment = opening._replace(lead=solving.lead_of(points))
    choice, values = solving.best(moment, side, choices_of(moment.pools[side], free))
    return choice, is_won(values[HOLD], side) and (choice == HOLD or not solving.rules)
