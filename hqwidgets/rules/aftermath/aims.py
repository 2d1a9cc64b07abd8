"""Simple contests that are rolled for their effect on something else, and the rule for each."""

from dataclasses import dataclass, replace
from typing import Literal

from ..editions.features import for_outcome
from ..editions.settings import STEP, Settings
from ..outcome import Outcome
from ..sheet.character import Character, Key
from ..sheet.condition import Condition
from ..sheet.rating import signed
from ..text import MAX_NAME, plural
from .conditions import DEAD, HURT, step_of
from .consequence import Consequence, d20_consequence, suffering

#: Assists, parting shots and disengaging happen inside a long contest. The other deeds stand alone.
Deed = Literal[
    "assist", "parting", "disengage", "recovery", "hindrance", "resist", "draw", "bolster", "augment"
]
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
    name: str = ""  # the name of `what`, as the table was told it
    amount: int = 0  # the advantage points at stake, a resource's worth, or the resolve that is missing
    contest: int = 0  # the contest that a rolled augment is for

    def points(self, outcome: Outcome, settings: Settings) -> int:
        """How far an assist or a parting shot moves a score in its maker's favour."""
        if self.deed == "assist" and not settings.features.even_assists:
            return outcome.rank + outcome.is_defeat
        return score_of(outcome, settings) * (-1 if outcome.is_defeat else 1)

    def for_maker(self, sheet: Character, outcome: Outcome, settings: Settings) -> Consequence | None:
        """The roller's consequence: a hindrance or drawn bonus for their next contest, or a backfire."""
        if self.deed == "augment" and outcome.is_defeat and settings.features.augments_backfire:
            return d20_consequence(sheet, outcome, settings, self.what)
        amount = {"hindrance": -STEP * min(4, outcome.rank), "draw": self.amount}.get(self.deed)
        if not (outcome.is_victory and amount):
            return None
        return Consequence(
            sheet.name, outcome.label, condition=Condition(self.name[:MAX_NAME], amount, once=True)
        )

    def for_target(self, sheet: Character, outcome: Outcome, settings: Settings) -> Consequence | None:
        """The target's consequence: resolve regained, a condition healed, or a resource changed."""
        if self.deed == "recovery" and self.amount:  # a recovery of resolve, not from a condition
            regained = max(0, min(outcome.rank, self.amount, sheet.resolve_limit - sheet._resolve(True)))
            return Consequence(sheet.name, outcome.label, resolve=regained) if regained else None
        if self.deed == "recovery":
            hurt = next((each for each in sheet.conditions if each.name == self.what), None)
            return _healed(sheet, hurt, outcome, settings) if hurt else None
        if outcome.is_victory and self.deed in ("draw", "bolster") and not settings.features.depletion:
            shift = sheet[self.what].shift if self.what in sheet else 0
            # A bolster restores a resource that has been lowered. Otherwise it adds one step, and never two.
            change = -STEP if self.deed == "draw" else -shift if shift < 0 else max(0, STEP - shift)
            if change and self.what in sheet:
                return Consequence(sheet.name, outcome.label, resource=(sheet[self.what].label, change))
        return None

    def told(self, outcome: Outcome, settings: Settings) -> str:
        """What the outcome means, in a sentence, for a deed outside a long contest."""
        if self.deed == "recovery" and self.amount:
            return "Resolve comes back." if outcome.is_victory else "Only time is lost."
        if self.deed == "augment":
            amount = for_outcome(settings.features.rolled_augments, outcome)
            return f"{self.name} adds {signed(amount) if amount else 'nothing'}."
        if self.deed == "recovery" and settings.features.healing and (steps := _steps_worse(outcome)):
            return f"“{self.name}” gets {plural(abs(steps), 'step')} {'worse' if steps > 0 else 'better'}."
        won, lost = {
            "recovery": ("“{}” is mended.", "“{}” stays, until a new way is tried."),
            "hindrance": ("{} gets in the way.", "{} does not get in the way."),
            "resist": ("{} is resisted.", "{} has its way."),
            "draw": ("{} can be drawn on.", "{} is withheld."),
            "bolster": ("{} is bolstered.", "{} stays as it is."),
        }[self.deed]
        return (won if outcome.is_victory else lost).format(self.name)


def healing_resistance(hurt: Condition, settings: Settings) -> int | None:
    """The resistance to recovering from a condition, or None if no roll can mend it."""
    if healing := settings.features.healing:
        return healing[step - HURT] if (step := step_of(hurt, settings)) else None
    return settings.resistance - hurt.modifier if hurt.modifier < 0 and not hurt.once else None


def _steps_worse(outcome: Outcome) -> int:
    """Each level of victory heals a step. A Major Defeat adds one, and a Complete Defeat two."""
    return -outcome.rank if outcome.is_victory else max(0, min(outcome.degree, 3) - 1)


def _healed(sheet: Character, hurt: Condition, outcome: Outcome, settings: Settings) -> Consequence | None:
    mended = Consequence(sheet.name, outcome.label, mend=hurt.name)
    if not (settings.features.healing and (step := step_of(hurt, settings))):
        return mended if outcome.is_victory else None
    if not (worse := _steps_worse(outcome)):
        return None
    left = step + worse >= HURT and suffering(
        sheet, min(step + worse, DEAD), settings, outcome.label, hurt.bears_on
    )
    return replace(left, mend=hurt.name) if left else mended
