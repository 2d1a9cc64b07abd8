"""What a defeat or a victory may do to a sheet. These are proposals: the Narrator has the last word."""

from __future__ import annotations

from dataclasses import dataclass, field

from .character import MAX_NAME, MAX_XP, XP_A_SESSION, Category, Character, Condition, Key
from .outcome import Outcome
from .settings import BONUSES, BUMP_DOWN, OUT, PENALTIES, Settings
from .text import plural
from .values import replace


@dataclass(frozen=True)
class Consequence:
    """A change to one sheet that a contest proposes, as in `Contest.consequences`."""

    who: str
    """The name of the character."""
    reason: str = ""
    """The outcome that earned it, in words."""
    category: Category | None = None
    """That of the boxes or the downgrade."""
    check: tuple[Key, ...] | None = None
    """The abilities whose boxes are checked."""
    downgrade: bool = False
    """Whether the category is downgraded."""
    condition: Condition | None = None
    """A condition to take."""
    out_of_play: bool = False
    """Whether they leave play."""
    mend: str = ""
    """The name of a condition to lose."""
    xp: tuple[Key, ...] = ()
    """The abilities that earn an experience point each."""
    resource: tuple[str, int] | None = None
    """A community's resource, and the change to it."""
    key: int = field(default=0, compare=False, repr=False)
    """The character's lasting number in a campaign."""

    def applied(self, sheet: Character) -> Character:
        """A copy of a sheet with this done to it."""
        for label in self.check or ():
            sheet = sheet.with_changed(label, checked=True, category=sheet[label].category or self.category)
        if self.downgrade and self.category and self.category not in sheet.downgraded:
            sheet = replace(sheet, downgraded=(*sheet.downgraded, self.category))
        if self.condition:
            sheet = sheet.with_condition(self.condition)
        if self.mend:
            sheet = sheet.without_condition(self.mend)
        if self.resource:
            label, change = self.resource
            sheet = sheet.with_changed(label, shift=sheet[label].shift + change)
        for ability in self.xp:
            sheet = earning(sheet, ability)
        return replace(sheet, out_of_play=sheet.out_of_play or self.out_of_play)

    def _only_xp(self) -> Consequence:
        return Consequence(self.who, self.reason, xp=self.xp, key=self.key)

    @property
    def sentence(self) -> str:
        """What it does, in words."""
        effects = []
        if self.check:
            effects.append(f"checks {plural(len(self.check), 'box', 'boxes')}")
        if self.downgrade and self.category:
            effects.append(f"has {self.category.title()} abilities downgraded")
        if self.condition:
            effects.append(f"takes “{self.condition.name}” ({self.condition.effect})")
        if self.out_of_play:
            effects.append("is out of play")
        if self.mend:
            effects.append(f"no longer has “{self.mend}”")
        if self.resource:
            label, change = self.resource
            effects.append(f"has {label} {'raised' if change > 0 else 'lowered'} by {abs(change)}")
        if self.xp:
            effects.append(f"gains {len(self.xp)} XP")
        if not effects and self.check is not None and self.category:
            return f"{self.who} checks no box, having no clear one that is marked {self.category.title()}."
        return f"{self.who} {' and '.join(effects) or 'is unharmed'}."


def earning(sheet: Character, ability: Key) -> Character:
    """A sheet with the XP that an ability has earned, unless it or its owner has had a session's fill."""
    taught = sheet.career.taught_by
    if ability in taught or len(taught) >= XP_A_SESSION or sheet.xp == MAX_XP:
        return sheet
    return replace(sheet, xp=sheet.xp + 1, career=replace(sheet.career, taught_by=(*taught, ability)))


def without_passing_conditions(sheet: Character) -> Character:
    """A sheet without the conditions that count only once."""
    return replace(sheet, conditions=tuple(each for each in sheet.conditions if not each.once))


def coin_consequence(sheet: Character, outcome: Outcome, category: Category) -> Consequence | None:
    if not outcome.is_defeat:
        return None
    proposal = Consequence(sheet.name, outcome.label, category)
    if outcome == "complete_defeat":
        return replace(proposal, out_of_play=True)
    if outcome == "major_defeat":
        return replace(proposal, downgrade=True)
    clear = (each.label for each in sheet.abilities if each.category == category and not each.checked)
    return replace(proposal, check=tuple(clear))


def d20_consequence(sheet: Character, outcome: Outcome, settings: Settings, goal: str) -> Consequence | None:
    given, tables = (settings.bonuses, BONUSES) if outcome.is_victory else (settings.penalties, PENALTIES)
    effect = (tables[given] if isinstance(given, str) else given)[min(outcome.degree, 3)]
    name = f"{outcome.label}: {goal}"[:MAX_NAME]
    if not outcome.rank or effect.rstrip("%") == "0":
        return None
    if effect == OUT:
        return Consequence(sheet.name, outcome.label, out_of_play=True)
    if effect == BUMP_DOWN:
        condition = Condition(name, bump_down=True)
    else:
        condition = (
            Condition(name, percent=int(effect[:-1])) if "%" in effect else Condition(name, int(effect))
        )
    return Consequence(sheet.name, outcome.label, condition=condition)
