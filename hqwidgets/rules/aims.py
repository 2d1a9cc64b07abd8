"""Simple contests that are rolled for their effect on something else, and the rule for each."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from .character import MAX_NAME, Character, Condition, Key
from .consequence import Consequence
from .outcome import Outcome
from .settings import STEP, Settings

#: The first three are made inside a long contest, and the rest stand alone.
Deed = Literal["assist", "parting", "disengage", "recovery", "hindrance", "resist", "draw", "bolster"]
VICTORY_SCORES = (1, 2, 3, 5)


def score_of(outcome: Outcome, settings: Settings) -> int:
    """What a roll scores for its winner."""
    if not outcome.rank:
        return 0
    return outcome.degree + 1 if settings.features.degrees else VICTORY_SCORES[outcome.degree]


@dataclass(frozen=True)
class Aim:
    """A deed aimed `at` a character, or at `what` on their sheet: a condition, a flaw or a resource."""

    deed: Deed
    at: Key
    what: Key = ""
    name: str = ""  # of that thing, as the table was told it
    amount: int = 0  # the advantage points at stake, or a resource's worth

    def points(self, outcome: Outcome, settings: Settings) -> int:
        """How far an assist or a parting shot moves a score in its maker's favour."""
        if self.deed == "assist" and settings.long_contests == "heroquest":
            return outcome.rank + outcome.is_defeat
        return score_of(outcome, settings) * (-1 if outcome.is_defeat else 1)

    def for_maker(self, sheet: Character, outcome: Outcome) -> Consequence | None:
        """The modifier that a hindrance or a drawn resource puts on its maker's next contest."""
        amount = {"hindrance": -STEP * min(4, outcome.rank), "draw": self.amount}.get(self.deed)
        if not (outcome.is_victory and amount):
            return None
        return Consequence(
            sheet.name, outcome.label, condition=Condition(self.name[:MAX_NAME], amount, once=True)
        )

    def for_target(self, sheet: Character, outcome: Outcome) -> Consequence | None:
        """What a victory mends, or does to a resource."""
        if not outcome.is_victory:
            return None
        if self.deed == "recovery" and any(each.name == self.what for each in sheet.conditions):
            return Consequence(sheet.name, outcome.label, mend=str(self.what))
        if self.deed in ("draw", "bolster") and self.what in sheet:
            shift = sheet[self.what].shift
            # A bolster restores a resource that has been lowered. Otherwise it adds one step, and never two.
            change = -STEP if self.deed == "draw" else -shift if shift < 0 else max(0, STEP - shift)
            if change:
                return Consequence(sheet.name, outcome.label, resource=(sheet[self.what].label, change))
        return None

    def told(self, outcome: Outcome) -> str:
        """What the outcome of one that stands alone means, in a sentence."""
        won, lost = {
            "recovery": ("“{}” is mended.", "“{}” stays, until a new way is tried."),
            "hindrance": ("{} gets in the way.", "{} does not get in the way."),
            "resist": ("{} is resisted.", "{} has its way."),
            "draw": ("{} can be drawn on.", "{} is withheld."),
            "bolster": ("{} is bolstered.", "{} stays as it is."),
        }[self.deed]
        return (won if outcome.is_victory else lost).format(self.name)
