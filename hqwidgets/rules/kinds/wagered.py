"""The wagered contest: the sides take turns to bid advantage points until one has none."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from ..aftermath.aims import Aim
from ..contest.frame import SIDES, Contestant, Sheets, Side, other
from ..contest.state import NARRATORS, Amount, ChronicleLine, Lineup, Move, Offer, Played, put
from ..contest.throw import Throw
from ..copying import copy_with
from ..editions.settings import Settings, outcome_of
from ..errors import Refused
from ..outcome import Outcome
from ..roll.simple import CRITICAL, Pair, SimpleContest
from ..sheet.character import Key
from ..sheet.rating import Rating, signed
from .long import LongContest, resistance

DEFAULT_BID = 3


def loss(degree: int, bid: int) -> int:
    return degree * bid or (bid + 1) // 2


def largest_bid(opening: int, present: int, capped: bool = False) -> int:
    """The most that a side can bid, given its advantage points at the start and now."""
    return present if capped else max(opening, present)


def transfer(result: SimpleContest, bid: int) -> Pair:
    """How one roll changes each side's advantage points."""
    lost, features = loss(result.outcome.degree, bid), result.settings.features
    if not result.outcome.rank:
        return (-lost, -lost) if features.degrees else (0, 0)
    winner = int(result.outcome.is_defeat)
    if features.successes:
        gains = result.rolls[winner] == Rating(result.ratings[winner]).target
    else:
        gains = result.results[winner] == CRITICAL
    return put((-lost, -lost), winner, lost * gains)


def _degree(left: int) -> int:
    return min(4, max(0, (-left - 1) // 10))


def wagered_outcome(points: Pair, settings: Settings) -> Outcome | None:
    if min(points) > 0:
        return None
    return outcome_of(points[0] - points[1], _degree(min(points)), settings)


class Wager(NamedTuple):
    points: Pair
    acting: Side
    openings: Pair  # the advantage points that each side began with
    capped: tuple[bool, bool]

    @property
    def facing(self) -> Pair:
        return 0, 0

    @property
    def stage(self) -> tuple[int, ...]:
        return self.points

    def most_for(self, side: Side) -> int:
        return largest_bid(self.openings[side], self.points[side], self.capped[side])

    def next(self, roll: SimpleContest, bid: int | None = None) -> Wager:
        one, two = transfer(roll, bid or max(1, min(DEFAULT_BID, self.most_for(self.acting))))
        return self._replace(points=(self.points[0] + one, self.points[1] + two), acting=other(self.acting))

    def outcome(self, settings: Settings) -> Outcome | None:
        return wagered_outcome(self.points, settings)


def _staked(name: str, amount: int | None, most: int) -> int:
    amount = min(DEFAULT_BID, most) if amount is None else amount
    if not 1 <= amount <= most:
        raise Refused(f"{name} can bid from 1 to {most}.")
    return amount


@dataclass(frozen=True)
class WageredContest(LongContest):
    kind = "wagered"
    title = "Wagered contest"
    as_a_sequence = "Wagered sequence"
    plain_play = f"Every new bid is {DEFAULT_BID}."

    throw: Throw
    points: Pair
    bid: int
    exchange: int = 1
    last: Throw | None = None
    moved: Pair = (0, 0)
    yielded: Side | None = None

    @classmethod
    def check(cls, lineup: Lineup) -> None:
        super().check(lineup)
        if min(each.rating for each in lineup.contestants) <= 0:
            raise Refused("A total of 0 or less leaves nothing to wager.")

    @classmethod
    def begin(cls, lineup: Lineup) -> Self:
        throw = Throw(lineup.settings, lineup.leads, "second" if lineup.opener else "first")
        points = lineup.leads[0].rating, lineup.leads[1].rating
        return cls(lineup, throw, points, DEFAULT_BID)._within_means()

    @property
    def acting(self) -> Side:
        return self.throw.acting

    def capped(self, side: Side) -> bool:
        """Whether a side may bid no more than it has left."""
        return self.features.capped_bids and not self.lineup.leads[side].hero

    def most_for(self, side: Side) -> int:
        return self.position.most_for(side)

    @property
    def position(self) -> Wager:
        first, second = self.lineup.leads
        return Wager(
            self.points, self.acting, (first.rating, second.rating), (self.capped(0), self.capped(1))
        )

    def at(self, wager: Wager) -> Self:
        moved = wager.points[0] - self.points[0], wager.points[1] - self.points[1]
        throw = self.throw.afresh("second" if wager.acting else "first")
        return copy_with(self, throw=throw, bid=DEFAULT_BID)._moving(moved)

    @property
    def next_throw(self) -> Throw:
        return self.throw

    def position_after(self, roll: SimpleContest) -> Wager:
        return self.position.next(roll, self.bid)

    def throws_on_board(self) -> Iterator[tuple[str, Throw | None]]:
        yield from ((f"{self.exchange - 1}", self.last), (f"{self.exchange}", self.throw))
        yield from super().throws_on_board()

    @property
    def most(self) -> int:
        """The largest bid open to the acting side."""
        return self.most_for(self.acting)

    def _within_means(self) -> Self:
        return copy_with(self, bid=max(1, min(self.bid, self.most)))

    def _rated(self) -> Self:
        one, two = map(self.now, self.throw.keys)
        return copy_with(self, throw=copy_with(self.throw, pair=(one, two))) if self.throw.untouched else self

    @property
    def _ready(self) -> Collection[Key]:
        return self.throw.keys if self.throw.untouched else ()

    @property
    def _may_switch(self) -> bool:
        return self.exchange > 1  # the first exchange uses the abilities that set the advantage points

    def _exchanges(self, sheets: Sheets) -> Iterator[Offer]:
        if self.over:
            return
        actor = self.throw.keys[self.acting]
        if self.throw.untouched:
            yield Offer(Move("bid", actor), "Bid", optional=True)
            if not self.throw.pair[self.acting].hero and self.throw.pair[1 - self.acting].hero:
                yield Offer(Move("roll", actor), "Let the player roll", dice=(actor,), optional=True)
        # The side that bids rolls first, so that nobody's die cuts the bidding short.
        for offer in self.throw.offers(sheets):
            if offer.move.by in (NARRATORS, actor) or not self.throw.untouched:
                yield offer

    def _exchange(self, move: Move, sheets: Sheets) -> Played[Self]:
        if move.verb == "bid":
            name = self.throw.names[self.acting]
            bid = _staked(name, self.bid if move.amount is None else move.amount, self.most)
            return Played(copy_with(self, bid=bid), [ChronicleLine(f"{name} bids {bid}.")])
        played = self.throw.play(move, sheets)
        throw = played.state
        if not (result := throw.settled):
            return Played(copy_with(self, throw=throw), played.lines, played.sheets)
        after = copy_with(self.at(self.position_after(result)), exchange=self.exchange + 1, last=throw)
        after = after._after_roll(throw)
        line = ChronicleLine(f"{result.reason(throw.names)} On a bid of {self.bid}: {after._changes}.")
        return Played(copy_with(after, reeling=after.over), [*played.lines, line], played.sheets)

    def _moving(self, moved: Pair) -> Self:
        points = self.points[0] + moved[0], self.points[1] + moved[1]
        return copy_with(self, points=points, moved=moved)._within_means()

    @property
    def _changes(self) -> str:
        changes = (
            f"{self.throw.names[side]} {signed(self.moved[side])}" for side in SIDES if self.moved[side]
        )
        return ", ".join(changes) or "nothing moves"

    def _aims(self, sheets: Sheets) -> Iterator[tuple[Key, Aim]]:
        keys, outcome = self.throw.keys, self.outcome
        is_open = self.reeling and self.features.free_parting_shots
        if is_open and outcome and outcome.rank and self.points[outcome.is_defeat] > 0:
            yield keys[outcome.is_defeat], Aim("parting", keys[outcome.is_victory])
        for each in self.throw.pair if self.throw.untouched and not outcome else ():
            if self.features.giving_up:
                yield each.key, Aim("disengage", keys[other(each.side)])
            helpers = self._bystanders(sheets) if each.hero else []
            yield from ((who, Aim("assist", each.key)) for who in helpers if self._purse(who) != 0)

    @property
    def _assisting(self) -> str:
        if self.features.even_assists:
            return "Win a roll against the stake, and they gain it. It costs the helper as much either way."
        return "Win a roll against twice the stake, and they gain by it. Lose, and their opponent does."

    def _stake(self, aim: Aim) -> Amount | None:
        return None if aim.deed == "disengage" else Amount("Advantage points to stake", DEFAULT_BID)

    def _purse(self, helper: Key) -> int | None:
        """What a helper has left to stake, from their total at their first assist. Even assists only."""
        given = [(maker.rating, aim.amount) for maker, aim in self._assists() if maker.key == helper]
        if not (given and self.features.even_assists):
            return None
        return max(0, given[0][0] - sum(amount for _, amount in given))

    def _opposed(self, maker: Contestant, aim: Aim, amount: int | None) -> tuple[Aim, Contestant]:
        if aim.deed == "parting":
            return copy_with(aim, amount=_staked(maker.name, amount, self.most_for(maker.side))), self.now(
                aim.at
            )
        stake = _staked(maker.name, amount, self._purse(maker.key) or maker.rating)
        against = resistance(stake if self.features.even_assists else 2 * stake, other(maker.side))
        return copy_with(aim, amount=stake), against

    def _attempted(self, throw: Throw, aim: Aim, outcome: Outcome, sheets: Sheets) -> Played[Self]:
        side, contest, moved = throw.acting, self, (0, 0)
        if aim.deed == "parting" and throw.settled and outcome.rank:
            moved = transfer(throw.settled, aim.amount)
            # A victim who is back in it acts next.
            contest = copy_with(self, throw=self.throw.afresh("first" if side else "second"), bid=DEFAULT_BID)
        elif aim.deed == "assist" and self.features.even_assists:
            moved = put(moved, side, aim.amount * outcome.is_victory)
        elif aim.deed == "assist" and outcome.rank:
            gift = loss((0, 1, 1, 2)[min(outcome.degree, 3)], aim.amount)
            moved = put(moved, side if outcome.is_victory else other(side), gift)
        after = contest._moving(moved)
        back = (
            f" {self.lineup[aim.at].name} is back in it." if aim.deed == "parting" and not after.over else ""
        )
        return Played(after, [ChronicleLine(f"Advantage points: {after._changes}.{back}")])

    def _yielding(self, who: Key) -> Self:
        return copy_with(self, yielded=self.lineup[who].side, moved=(0, 0), reeling=True)

    def _exchange_for(self, move: Move) -> object:
        # A bid that is typed just before tapping Roll must not make that tap stale.
        return self.exchange, self.throw.depends_on(move)

    @property
    def outcome(self) -> Outcome | None:
        if self._parting:
            return None
        if self.yielded is None:
            return wagered_outcome(self.points, self.lineup.settings)
        # A side that gives up is scored as having 0 points, less any that a parting shot took.
        degree = _degree(self.moved[self.yielded])
        return outcome_of(1 if self.yielded else -1, degree, self.lineup.settings)

    @property
    def why(self) -> str:
        if not self.outcome:
            return ""
        if not self.outcome.rank:
            return "Both run out of advantage points together."
        loser, past = self.throw.names[self.outcome.is_victory], 10 * self.outcome.degree
        if self.yielded is not None:
            return f"{loser} disengages{f', and a parting shot costs more than {past}' if past else ''}."
        return f"{loser} runs out of advantage points{f', by more than {past}' if past else ''}."
