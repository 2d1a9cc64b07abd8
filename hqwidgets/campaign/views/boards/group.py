"""The group contest's board."""

from typing_extensions import TypedDict

from ....rules.kinds.group import GroupContest
from ....rules.roll.simple import Pair
from .onlooker import Onlooker
from .throw import ThrowView, throw_view


class GroupBoard(TypedDict):
    throws: list[ThrowView]
    scores: list[Pair]
    totals: Pair


def group_board(contest: GroupContest, onlooker: Onlooker) -> GroupBoard:
    throws = [throw_view(each, onlooker) for each in contest.throws]
    return {"throws": throws, "scores": list(contest.scores), "totals": contest.totals}
