"""The wagered contest: the sides take turns to bid advantage points until one has none."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from .contest import NARRATORS, ChronicleLine, ContestState, Lineup, Move, Offer, Played, put
from .errors import Refused
from .frame import SIDES, Sheets, Side
from .outcome import Outcome
from .rating import Rating, signed
from .settings import Settings
from .simple import CRITICAL, Pair, SimpleContest
from .throw import Throw

DEFAULT_BID = 3


def loss(degree: int, bid: int) -> int:
    return degree * bid or (bid + 1) // 2


def largest_bid(opening: int, present: int) -> int:
    """The most that a side can bid, given its advantage points at the start and now."""
    return max(opening, present)


def transfer(result: SimpleContest, bid: int) -> Pair:
    """How one roll changes each side's advantage points."""
    lost, counted = loss(result.outcome.degree, bid), result.settings.counted
    if not result.outcome.rank:
        return (-lost, -lost) if counted else (0, 0)
    winner = int(result.outcome.is_defeat)
    if counted:
        gains = result.rolls[winner] == Rating(result.ratings[winner]).target
    else:
        gains = result.results[winner] == CRITICAL
    return put((-lost, -lost), winner, lost * gains)


def wagered_outcome(points: Pair, settings: Settings) -> Outcome | None:
    if min(points) > 0:
        return None
    degree = min(4, max(0, (-min(points) - 1) // 10))
    return Outcome.of(points[0] - points[1], degree, counted=settings.counted)


@dataclass(frozen=True)
class WageredContest(ContestState):
    kind = "wagered"
    title = "Wagered contest"

    throw: Throw
    points: Pair
    bid: int
    exchange: int = 1
    last: Throw | None = None
    moved: Pair = (0, 0)

    @classmethod
    def check(cls, lineup: Lineup) -> None:
        super().check(lineup)
        if min(each.rating for each in lineup.contestants) <= 0:
            raise Refused("A total of 0 or less leaves nothing to wager.")

    @classmethod
    def begin(cls, lineup: Lineup) -> Self:
        throw = Throw(lineup.settings, lineup.leads, "second" if lineup.opener else "first")
        return cls(
            lineup, throw, (lineup.leads[0].rating, lineup.leads[1].rating), DEFAULT_BID
        )._within_means()

    @property
    def acting(self) -> Side:
        return 1 if self.throw.instigator == "second" else 0

    @property
    def most(self) -> int:
        """The largest bid open to the acting side."""
        return largest_bid(self.throw.pair[self.acting].rating, self.points[self.acting])

    def _within_means(self) -> Self:
        return replace(self, bid=min(self.bid, self.most))

    def _offers(self, sheets: Sheets) -> Iterator[Offer]:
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

    def _play(self, move: Move, sheets: Sheets) -> Played[Self]:
        if move.verb == "bid":
            name, bid = self.throw.names[self.acting], self.bid if move.amount is None else move.amount
            if not 1 <= bid <= self.most:
                raise Refused(f"{name} can bid from 1 to {self.most}.")
            return Played(replace(self, bid=bid), [ChronicleLine(f"{name} bids {bid}.")])
        played = self.throw.play(move, sheets)
        throw = played.state
        if not (result := throw.settled):
            return Played(replace(self, throw=throw), played.lines, played.sheets)
        moved = transfer(result, self.bid)
        turn = throw.afresh("first" if self.acting else "second")
        points = self.points[0] + moved[0], self.points[1] + moved[1]
        after = type(self)(self.lineup, turn, points, DEFAULT_BID, self.exchange + 1, throw, moved)
        changes = ", ".join(f"{throw.names[side]} {signed(moved[side])}" for side in SIDES if moved[side])
        line = ChronicleLine(
            f"{result.reason(throw.names)} On a bid of {self.bid}: {changes or 'nothing moves'}."
        )
        return Played(after._within_means(), [*played.lines, line], played.sheets)

    def depends_on(self, move: Move) -> object:
        # A bid that is typed just before tapping Roll must not make that tap stale.
        return self.exchange, self.throw.depends_on(move)

    @property
    def outcome(self) -> Outcome | None:
        return wagered_outcome(self.points, self.lineup.settings)

    @property
    def why(self) -> str:
        if not self.outcome:
            return ""
        if not self.outcome.rank:
            return "Both run out of advantage points together."
        loser, degree = self.throw.pair[self.outcome.is_victory], self.outcome.degree
        return (
            f"{loser.name} runs out of advantage points{f', by more than {10 * degree}' if degree else ''}."
        )
