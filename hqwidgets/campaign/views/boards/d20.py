"""The simple contest's board: its dice, and the chart of results."""

from typing import NotRequired

from typing_extensions import TypedDict

from ....rules.contest.frame import Side
from ....rules.editions.in_force import in_force, missing_rules
from ....rules.kinds.d20 import D20Contest
from ....rules.roll.simple import CRITICAL, FAILURE, FUMBLE, RESULTS, SUCCESS, SimpleContest
from .onlooker import Onlooker
from .throw import ThrowView, throw_view

# A face that gives each result against a rating of 10, best first.
_FACES = {CRITICAL: 1, SUCCESS: 5, FAILURE: 15, FUMBLE: 20}


class CellView(TypedDict):
    label: str
    rank: NotRequired[int]
    lit: NotRequired[bool]


class ChartView(TypedDict):
    """Every pair of results, with the instigator's as rows and the present one lit."""

    rows: Side
    results: list[str]
    cells: list[list[CellView]]


class D20Board(TypedDict):
    throw: ThrowView
    chart: ChartView | None


def d20_board(contest: D20Contest, onlooker: Onlooker) -> D20Board:
    settings = contest.lineup.settings
    # A house rule may go by more than the two results.
    charted = not (settings.features.successes or missing_rules(settings) or in_force(settings, "outcome"))
    chart = _chart(contest) if charted else None
    return {"throw": throw_view(contest.throw, onlooker), "chart": chart}


def _chart(contest: D20Contest) -> ChartView:
    rows, result, settings = contest.lineup.opener, contest.throw.result, contest.lineup.settings
    both = contest.lineup.instigator == "both"

    def cell(row: int, column: int) -> CellView:
        if result and (row, column) == (result.results[rows], result.results[1 - rows]):
            return {"label": result.outcome.for_side(rows).label, "rank": result.outcome.rank, "lit": True}
        if row == column != FUMBLE and settings.ties != "instigator":
            return {"label": f"{settings.ties.title()} die wins"}
        rolls = _FACES[row], _FACES[column]
        return {"label": SimpleContest((10, 10), rolls, settings, "both" if both else "first").outcome.label}

    cells = [[cell(row, column) for column in _FACES] for row in _FACES]
    return {"rows": rows, "results": [RESULTS[each] for each in _FACES], "cells": cells}
