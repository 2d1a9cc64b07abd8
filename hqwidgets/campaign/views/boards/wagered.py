"""The wagered contest's board."""

from typing_extensions import TypedDict

from ....rules.contest.frame import SIDES, Side
from ....rules.kinds.wagered import WageredContest, loss
from ....rules.roll.simple import Pair
from .attempt import AttemptView, attempt_view
from .onlooker import Onlooker
from .throw import ThrowView, throw_view


class WageredBoard(TypedDict):
    throw: ThrowView
    last: ThrowView | None
    exchange: int
    acting: Side
    points: tuple[int | None, int | None]  # of a side whose rating is secret, only the change is known
    change: Pair
    moved: Pair
    bid: int
    most: int | None
    losses: list[int]
    attempt: AttemptView | None


def wagered_board(contest: WageredContest, onlooker: Onlooker) -> WageredBoard:
    points, pair = contest.points, contest.lineup.leads
    known = [onlooker.knows_rating(each) for each in pair]
    one, two = (points[side] if known[side] else None for side in SIDES)
    return {
        "throw": throw_view(contest.throw, onlooker),
        "last": throw_view(contest.last, onlooker) if contest.last else None,
        "exchange": contest.exchange,
        "acting": contest.acting,
        "points": (one, two),
        "change": (points[0] - pair[0].rating, points[1] - pair[1].rating),
        "moved": contest.moved,
        "bid": contest.bid,
        "most": contest.most if known[contest.acting] else None,
        "losses": [loss(degree, contest.bid) for degree in range(4)],
        "attempt": attempt_view(contest, onlooker),
    }
