"""What a defeat or a victory may do to a sheet. These are proposals: the Narrator has the last word."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ..copying import copy_with
from ..editions.in_force import HouseRule, asked
from ..editions.settings import Settings
from ..errors import Refused
from ..outcome import Outcome
from ..sheet.character import (
    CATEGORIES,
    MAX_HERO_POINTS,
    MAX_XP,
    XP_A_SESSION,
    Category,
    Character,
    Key,
    ability_key,
)
from ..sheet.condition import Condition
from ..text import plural
from .conditions import HURT, benefit, is_larger, rival_of, state

#: The type of each field of a consequence, checked because a program or a house rule may have made it.
_KINDS: dict[str, Any] = {
    **dict.fromkeys(("who", "reason", "mend"), str),
    **dict.fromkeys(("downgrade", "out_of_play"), bool),
    **dict.fromkeys(("check", "resource"), tuple | list | None),
    "xp": tuple | list,
    "condition": Condition | None,
    **dict.fromkeys(("points", "resolve"), int),
}


@dataclass(frozen=True)
class Consequence:
    """A change to one sheet that a contest proposes, as in `Contest.consequences`."""

    who: str = ""
    """The name of the character."""
    reason: str = ""
    """The outcome that earned it, in words."""
    category: Category | None = None
    """The category of the boxes that are checked, or of the downgrade."""
    check: tuple[Key, ...] | None = None
    """The abilities whose boxes are checked."""
    downgrade: bool = False
    """Whether the category is downgraded."""
    condition: Condition | None = None
    """A condition to take."""
    out_of_play: bool = False
    """Whether the character leaves play."""
    mend: str = ""
    """The name of a condition to lose."""
    xp: tuple[Key, ...] = ()
    """The abilities that earn an experience point each."""
    resource: tuple[str, int] | None = None
    """A community's resource, and the change to it."""
    key: int = field(default=0, compare=False, repr=False)
    """The character's lasting number in a campaign."""
    points: int = 0
    """The Hero Points gained, or lost if below 0."""
    resolve: int = 0
    """The resolve regained."""

    def __post_init__(self) -> None:
        if self.category not in (None, *CATEGORIES):
            raise Refused(
                f"A consequence’s category cannot be {self.category!r}: choose {', '.join(CATEGORIES)}."
            )
        for name, kind in _KINDS.items():
            if not isinstance(value := getattr(self, name), kind):
                raise Refused(f"A consequence’s {name} cannot be {value!r}.")

    def applied(self, sheet: Character) -> Character:
        """A copy of a sheet with this consequence applied."""
        for label in self.check or ():
            sheet = sheet.with_changed(label, checked=True, category=sheet[label].category or self.category)
        if self.downgrade and self.category and self.category not in sheet.downgraded:
            sheet = copy_with(sheet, downgraded=(*sheet.downgraded, self.category))
        if self.mend:
            sheet = sheet.without_condition(self.mend)
        if self.condition:
            sheet = sheet.with_condition(self.condition)
        if self.resource:
            label, change = self.resource
            sheet = sheet.with_changed(label, shift=sheet[label].shift + change)
        for ability in self.xp:
            sheet = earning(sheet, ability)
        sheet = _gaining(sheet._recovering(self.resolve) if self.resolve else sheet, self.points)
        return copy_with(sheet, out_of_play=sheet.out_of_play or self.out_of_play)

    def _only_xp(self) -> Consequence:
        return Consequence(self.who, self.reason, xp=self.xp, key=self.key)

    @property
    def _effects(self) -> str:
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
        if self.points:
            effects.append(f"{'gains' if self.points > 0 else 'loses'} {plural(abs(self.points), 'point')}")
        if self.resolve:
            effects.append(f"regains {self.resolve} resolve")
        if self.xp:
            effects.append(f"gains {len(self.xp)} XP")
        return " and ".join(effects)

    @property
    def sentence(self) -> str:
        """What it does, in words."""
        if not self._effects and self.check is not None and self.category:
            return f"{self.who} checks no box, having no clear one that is marked {self.category.title()}."
        return f"{self.who} {self._effects or 'is unharmed'}."


def _gaining(sheet: Character, points: int) -> Character:
    return (
        copy_with(sheet, hero_points=max(0, min(MAX_HERO_POINTS, sheet.points + points))) if points else sheet
    )


def ruled(usual: Consequence, outcome: Outcome, rules: Iterable[HouseRule]) -> Consequence:
    """A consequence after the house rules. Its reason names each rule that changed it."""

    def read(answer: object) -> Consequence:
        given = Consequence() if answer is None else answer
        if not isinstance(given, Consequence):
            raise Refused(f"It gave {answer!r}, and not a Consequence or None.")
        return copy_with(given, who=usual.who, reason=usual.reason, key=usual.key)

    for rule in rules:
        if (given := asked(rule, "consequences", outcome, usual, read)) != usual:
            usual = copy_with(given, reason=f"{usual.reason}, by the house rule “{rule.title}”")
    return usual


def as_it_fell(consequence: Consequence, before: Character, after: Character) -> Consequence:
    """A consequence cut down to what it changed on a sheet."""
    checked = tuple(ability_key(x) for x in after if x.checked and not before[ability_key(x)].checked)
    return copy_with(
        consequence,
        check=checked or None,
        downgrade=after.downgraded != before.downgraded,
        points=after.points - before.points,
        condition=consequence.condition and after.conditions[-1],
        out_of_play=after.out_of_play and not before.out_of_play,
    )


def taken_back(consequence: Consequence, sheet: Character, mended: Condition | None) -> Character:
    """A sheet with a consequence undone, as far as its effects are still there."""
    for ability in (each for each in consequence.check or () if each in sheet):
        sheet = sheet.with_changed(ability, checked=False)
    if consequence.condition:
        sheet = sheet.without_condition(consequence.condition.name)
    if consequence.resolve:
        sheet = sheet._recovering(-consequence.resolve)
    if mended:
        sheet = sheet.with_condition(mended)
    if consequence.resource and (label := consequence.resource[0]) in sheet:
        sheet = sheet.with_changed(label, shift=sheet[label].shift - consequence.resource[1])
    taught_by = tuple(each for each in sheet.career.taught_by if each not in consequence.xp)
    return copy_with(
        _gaining(sheet, -consequence.points),
        downgraded=tuple(
            x for x in sheet.downgraded if not (consequence.downgrade and x == consequence.category)
        ),
        out_of_play=sheet.out_of_play and not consequence.out_of_play,
        xp=max(0, sheet.xp - len(consequence.xp)),
        career=copy_with(sheet.career, taught_by=taught_by),
    )


def earning(sheet: Character, ability: Key) -> Character:
    """A sheet with 1 XP for an ability, unless it has earned this session or the hero is at a limit."""
    taught = sheet.career.taught_by
    if ability in taught or len(taught) >= XP_A_SESSION or sheet.xp == MAX_XP:
        return sheet
    return copy_with(sheet, xp=sheet.xp + 1, career=copy_with(sheet.career, taught_by=(*taught, ability)))


def without_passing_conditions(sheet: Character) -> Character:
    """A sheet without the conditions that count only once."""
    return copy_with(sheet, conditions=tuple(each for each in sheet.conditions if not each.once))


def coin_consequence(sheet: Character, outcome: Outcome, category: Category) -> Consequence | None:
    if not outcome.is_defeat:
        return None
    proposal = Consequence(sheet.name, outcome.label, category)
    if outcome == "complete_defeat":
        return copy_with(proposal, out_of_play=True)
    if outcome == "major_defeat":
        return copy_with(proposal, downgrade=True)
    clear = (each.label for each in sheet.abilities if each.category == category and not each.checked)
    return copy_with(proposal, check=tuple(clear))


def suffering(
    sheet: Character, step: int, settings: Settings, reason: str, bears_on: tuple[str, ...]
) -> Consequence | None:
    """The proposal that someone takes one of the states, from DAZED to DEAD."""
    condition, is_out = state(step, settings, bears_on)
    return (
        Consequence(sheet.name, reason, condition=condition, out_of_play=is_out)
        if condition or is_out
        else None
    )


def related(sheet: Character, ability: Key) -> tuple[str, ...]:
    """What a penalty bears on: the ability that was used, or the whole of the keyword that it is under."""
    return (sheet[ability].keyword or sheet[ability].label,) if ability in sheet else ()


def d20_consequence(
    sheet: Character, outcome: Outcome, settings: Settings, ability: Key = ""
) -> Consequence | None:
    """The state or the benefit that an outcome brings to whoever used this ability."""
    if outcome.is_defeat:
        return suffering(
            sheet, HURT + min(outcome.degree, 3), settings, outcome.label, related(sheet, ability)
        )
    used = sheet._find(ability)
    if not (outcome.is_victory and (gained := benefit(outcome.degree, settings, used))):
        return None
    if (rival := rival_of(gained, sheet, settings)) and not is_larger(gained, rival):
        return None
    return Consequence(sheet.name, outcome.label, condition=gained, mend=rival.name if rival else "")
