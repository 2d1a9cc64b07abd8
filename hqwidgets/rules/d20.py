"""The d20 contest: a single simple contest."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from .contest import Contest, Json, Lineup, Move, Offer, Played
from .frame import Sheets
from .outcome import Outcome
from .simple import CRITICAL, FAILURE, FUMBLE, RESULTS, SUCCESS, SimpleContest
from .throw import Throw

# A face that gives each result against a rating of 10, best first.
_CHART_FACES = {CRITICAL: 1, SUCCESS: 5, FAILURE: 15, FUMBLE: 20}


@dataclass(frozen=True)
class D20Contest(Contest):
    kind = "d20"
    title = "Simple contest"

    throw: Throw

    @classmethod
    def begin(cls, lineup: Lineup) -> Self:
        return cls(lineup, Throw(lineup.settings, lineup.leads, lineup.instigator))

    def offers(self, sheets: Sheets) -> Iterator[Offer]:
        return self.throw.offers(sheets)

    def _play(self, move: Move, sheets: Sheets) -> Played[Self]:
        played = self.throw.play(move, sheets)
        return Played(replace(self, throw=played.state), played.lines, played.sheets)

    def part(self, move: Move) -> object:
        return self.throw.moment(move)

    @property
    def outcome(self) -> Outcome | None:
        return result.outcome if (result := self.throw.result) else None

    @property
    def over(self) -> bool:
        return self.throw.settled is not None

    @property
    def can_be_left(self) -> bool:
        return self.outcome is not None

    @property
    def why(self) -> str:
        return result.reason(self.throw.names) if (result := self.throw.result) else ""

    def shown(self, secrets: bool) -> Json:
        return {
            "throw": self.throw.shown(secrets),
            "chart": None if self.lineup.settings.counted else self._chart(),
        }

    def _chart(self) -> Json:
        """Every pair of results, with the instigator's as rows and the present one lit."""
        rows, result = self.lineup.opener, self.throw.result
        lit = (result.results[rows], result.results[1 - rows]) if result else None

        def cell(row: int, column: int) -> Json:
            if result and lit == (row, column):
                outcome = result.outcome.for_side(rows)
                return {"label": outcome.label, "rank": result.outcome.rank, "lit": True}
            settings = self.lineup.settings
            if row == column != FUMBLE and settings.ties != "instigator":
                return {"label": f"{settings.ties.title()} die wins"}
            rolls, both = (_CHART_FACES[row], _CHART_FACES[column]), self.lineup.instigator == "both"
            return {
                "label": SimpleContest((10, 10), rolls, settings, "both" if both else "first").outcome.label
            }

        return {
            "rows": rows,
            "results": [RESULTS[each] for each in _CHART_FACES],
            "cells": [[cell(row, column) for column in _CHART_FACES] for row in _CHART_FACES],
        }
