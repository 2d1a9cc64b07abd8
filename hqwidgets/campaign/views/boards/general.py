"""The board for a table's own kind of contest, which draws little but its offers."""

from typing_extensions import TypedDict

from ....rules.contest.throw import Throw
from ....rules.kinds.house import HouseContest
from ....rules.roll.simple import Pair
from .onlooker import Onlooker
from .throw import ThrowView, throw_view


class GeneralBoard(TypedDict):
    throw: ThrowView
    last: ThrowView | None
    rolling: bool
    score: Pair | None


def general_board(contest: HouseContest, onlooker: Onlooker) -> GeneralBoard:
    lineup = contest.lineup
    return {
        "throw": throw_view(
            contest.throw or Throw(lineup.settings, lineup.leads, lineup.instigator), onlooker
        ),
        "last": throw_view(contest.last, onlooker) if contest.last else None,
        "rolling": contest.throw is not None,
        "score": contest.score,
    }
