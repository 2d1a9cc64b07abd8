"""Who wins on level results. These are written as a table's own rules are, and apply before those."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .outcome import Outcome
from .rule import Rule
from .settings import Ties, outcome_of

if TYPE_CHECKING:
    from .simple import SimpleContest

INSTIGATOR_LEAD = {"first": 1, "second": -1, "both": 0}


def _narrowly(lead: int, roll: SimpleContest, usual: Outcome) -> Outcome:
    return outcome_of(lead, 0, roll.settings) if roll.results[0] == roll.results[1] else usual


class InstigatorWins(Rule):
    def outcome(self, roll: SimpleContest, usual: Outcome) -> Outcome:
        return _narrowly(INSTIGATOR_LEAD[roll.instigator], roll, usual)


class LowestWins(Rule):
    def outcome(self, roll: SimpleContest, usual: Outcome) -> Outcome:
        return _narrowly(roll.rolls[1] - roll.rolls[0], roll, usual)


class HighestWins(Rule):
    def outcome(self, roll: SimpleContest, usual: Outcome) -> Outcome:
        return _narrowly(roll.rolls[0] - roll.rolls[1], roll, usual)


class Exceptions(Rule):
    """Under any tie rule, a side with nothing to roll under wins no tie, and two Fumbles have their own."""

    def outcome(self, roll: SimpleContest, usual: Outcome) -> Outcome:
        if min(roll.ratings) <= 0:
            return _narrowly((roll.ratings[0] > 0) - (roll.ratings[1] > 0), roll, usual)
        if roll._both_fumble:
            wins = roll.settings.double_fumble == "instigator"
            return _narrowly(INSTIGATOR_LEAD[roll.instigator] * wins, roll, usual)
        return usual


TIES: dict[Ties, tuple[Rule, Rule]] = {
    "instigator": (InstigatorWins(), Exceptions()),
    "lowest": (LowestWins(), Exceptions()),
    "highest": (HighestWins(), Exceptions()),
}
