"""What each kind of contest's board draws. Without secrets, none holds a number of a hidden contestant's."""

from collections.abc import Callable, Mapping
from typing import Any

from ....rules.contest.state import ContestState
from .chained import ChainedBoard, chained_board
from .coins import CoinsBoard, coins_board
from .d20 import D20Board, d20_board
from .general import GeneralBoard, general_board
from .group import GroupBoard, group_board
from .onlooker import Onlooker
from .scored import ScoredBoard, scored_board
from .wagered import WageredBoard, wagered_board

__all__ = ["BoardView", "Onlooker", "board_view", "score_on", "throws_on"]

BoardView = CoinsBoard | D20Board | GroupBoard | ScoredBoard | WageredBoard | ChainedBoard | GeneralBoard
_BOARDS: dict[str, Callable[[Any, Onlooker], BoardView]] = {
    "coins": coins_board,
    "d20": d20_board,
    "group": group_board,
    "scored": scored_board,
    "wagered": wagered_board,
    "chained": chained_board,
}


def board_view(contest: ContestState, onlooker: Onlooker) -> BoardView:
    return _BOARDS.get(contest.kind, general_board)(contest, onlooker)


def score_on(board: Mapping[str, Any]) -> tuple[int | None, ...] | None:
    """The two numbers that a board's view gives as its score. Those of several pairings are added up."""
    if "pairings" in board:
        return tuple(sum(each["points"][side] for each in board["pairings"]) for side in (0, 1))
    score = next((board[name] for name in ("coins", "totals", "points", "score") if name in board), None)
    return tuple(score) if score else None


def throws_on(board: Mapping[str, Any]) -> list[Any]:
    """Each throw in a board's view, whether or not its dice are down."""
    parts = board.get("pairings", [board])
    return [x for part in parts for x in (*part.get("throws", ()), part.get("throw"), part.get("last")) if x]
