"""The chained sequence's board."""

from typing_extensions import TypedDict

from ....rules.contest.frame import SIDES, Side
from ....rules.kinds.chained import ChainedContest
from .attempt import AttemptView, attempt_view
from .onlooker import Onlooker
from .throw import ThrowView, throw_view


class ResolveView(TypedDict):
    name: str
    side: Side
    left: int | None  # of a contestant whose rating is secret, only the loss is known
    lost: int
    out: bool


class ChainedBoard(TypedDict):
    throw: ThrowView
    last: ThrowView | None
    exchange: int
    resolve: list[ResolveView]
    attempt: AttemptView | None


def chained_board(contest: ChainedContest, onlooker: Onlooker) -> ChainedBoard:
    chain = contest.chain
    return {
        "throw": throw_view(contest.throw, onlooker),
        "last": throw_view(contest.last, onlooker) if contest.last else None,
        "exchange": contest.exchange,
        "resolve": [
            {
                "name": each.name,
                "side": side,
                "left": chain.resolve[side][place] if onlooker.knows_rating(each) else None,
                "lost": chain.lost[side][place],
                "out": place not in chain.standing(side),
            }
            for side in SIDES
            for place, each in enumerate(contest.lineup.side(side))
        ],
        "attempt": attempt_view(contest, onlooker),
    }
