"""The points that a new character may spend, by the table's rules of creation."""

from __future__ import annotations

from dataclasses import dataclass

from ..rules.character import Character
from ..rules.rating import Rating
from ..rules.settings import Settings

POINTS = 20
MOST_ON_ONE = 10
QUESTWORLDS_CEILING = 25


@dataclass(frozen=True)
class Budget:
    """What a sheet has spent. `starting` is each ability's free rating, or its free bonus if a breakout."""

    spent: int
    allowed: int
    starting: dict[str, int]
    rule: str
    warnings: list[str]


@dataclass(frozen=True)
class _Start:
    usual: int
    best: int
    how_many_best: int
    breakout: int
    rule: str


_STARTS = {
    "keywords": _Start(13, 17, 0, 0, "Keywords start at 17 and other abilities at 13"),
    "one_best": _Start(13, 17, 1, 0, "One ability starts at 17 and the rest at 13"),
    "questworlds": _Start(10, 15, 2, 5, "Two abilities start at 15, the rest at 10 and breakouts at +5"),
}


def budget(character: Character, settings: Settings) -> Budget:
    """Count a new character's points. Flaws cost nothing, and over-spending is only a warning.

    >>> from hqwidgets.rules.character import Ability
    >>> maren = Character("Maren", (Ability("Trader", 20, is_keyword=True), Ability("Haggle", 25)))
    >>> counted = budget(maren, Settings())
    >>> counted.spent, counted.starting, counted.warnings
    (15, {'Trader': 17, 'Haggle': 13}, ['Haggle has 12 points on it, and 10 is the most on one ability.'])
    """
    start = _STARTS[settings.creation]
    capped = settings.creation == "questworlds"
    ceiling = Rating(QUESTWORLDS_CEILING).written(settings.notation)
    starting = _starting(character, start)
    spent, warnings = 0, []
    for ability in character.abilities:
        if ability.flaw:
            continue
        bought = ability.rating if ability.bonus is None else ability.bonus
        cost = 0 if bought is None else max(0, bought - starting[ability.label])
        spent += cost
        if capped and (ability.rating or 0) > QUESTWORLDS_CEILING:
            warnings.append(f"{ability.label} is above {ceiling}, the most for a new character.")
        elif not capped and cost > MOST_ON_ONE:
            warnings.append(
                f"{ability.label} has {cost} points on it, and {MOST_ON_ONE} is the most on one ability."
            )
    if spent > POINTS:
        warnings.insert(
            0, f"{spent} points are spent, which is {spent - POINTS} more than the {POINTS} allowed."
        )
    limit = f"with nothing above {ceiling}" if capped else f"at most {MOST_ON_ONE} on one ability"
    return Budget(spent, POINTS, starting, f"{start.rule}; then spend {POINTS} points, {limit}.", warnings)


def _starting(character: Character, start: _Start) -> dict[str, int]:
    own = [each for each in character.abilities if not (each.keyword or each.flaw)]
    # The better starts go to the highest ratings, where they save the most.
    highest = sorted(own, key=lambda each: -(each.rating or 0))[: start.how_many_best]
    best = highest if start.how_many_best else [each for each in own if each.is_keyword]
    labels = {each.label for each in best}
    starting = {}
    for ability in character.abilities:
        if ability.bonus is not None:
            starting[ability.label] = start.breakout
        elif ability.keyword:
            keyword = character[ability.keyword].rating
            starting[ability.label] = (start.usual if keyword is None else keyword) + start.breakout
        else:
            starting[ability.label] = start.best if ability.label in labels else start.usual
    return starting
