"""The d20 contest: a single simple contest."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from .contest import ContestState, Lineup, Move, Offer, Played
from .frame import Sheets
from .outcome import Outcome
from .throw import Throw


@dataclass(frozen=True)
class D20Contest(ContestState):
    kind = "d20"
    title = "Simple contest"

    throw: Throw

    @classmethod
    def begin(cls, lineup: Lineup) -> Self:
        return cls(lineup, Throw(lineup.settings, lineup.leads, lineup.instigator))

    def _offers(self, sheets: Sheets) -> Iterator[Offer]:
        return self.throw.offers(sheets)

    def _play(self, move: Move, sheets: Sheets) -> Played[Self]:
        played = self.throw.play(move, sheets)
        return Played(replace(self, throw=played.state), played.lines, played.sheets)

    def depends_on(self, move: Move) -> object:
        return self.throw.depends_on(move)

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
