"""The points that a new character may spend, by the table's rules of creation."""

from collections import Counter
from dataclasses import dataclass

from ..editions.settings import STEP, Settings, notated
from ..sheet.character import Ability, Character

POINTS = 20
MOST_ON_ONE = 10
# The rest are QuestWorlds' limits.
CEILING = 25
SLOTS = 12
MOST_FLAWS = 3
DISTINGUISHING = 2 * STEP  # the bonus of the one breakout that sets a hero apart
SIDEKICK_ABILITIES, SIDEKICK_POINTS = 3, 10


@dataclass(frozen=True)
class Budget:
    """What a sheet has spent. `starting` is each ability's free rating, or its free bonus if a breakout.

    In QuestWorlds a flaw has no starting rating, since its rating follows the sheet.
    """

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
    has_slots: bool = False  # a limited number of abilities, a ceiling, and a bank for points left over


_STARTS = {
    "keywords": _Start(13, 17, 0, 0, "Keywords start at 17 and other abilities at 13"),
    "one_best": _Start(13, 17, 1, 0, "One ability starts at 17 and the rest at 13"),
    "questworlds": _Start(
        10, 15, 2, STEP, "Two abilities start at 15, the rest at 10 and breakouts at +5", True
    ),
}


def banks_points(settings: Settings) -> bool:
    return _STARTS[settings.creation].has_slots and settings.improvement != "points"


def budget(character: Character, settings: Settings) -> Budget:
    """Count a new character's points. Flaws cost nothing, and over-spending is only a warning.

    >>> from hqwidgets.rules.sheet.character import Ability
    >>> maren = Character("Maren", (Ability("Trader", 20, is_keyword=True), Ability("Haggle", 25)))
    >>> spending = budget(maren, Settings())
    >>> spending.spent, spending.starting, spending.warnings
    (15, {'Trader': 17, 'Haggle': 13}, ['Haggle has 12 points on it, and 10 is the most on one ability.'])
    """
    start = _STARTS[settings.creation]
    if start.has_slots:
        return _in_slots(character, start, settings)
    able = [each for each in character if not each.flaw]
    starting = _starting(character, list(character), start, start.how_many_best)
    costs = {each.label: _cost(each, starting) for each in able}
    warnings = [
        f"{label} has {cost} points on it, and {MOST_ON_ONE} is the most on one ability."
        for label, cost in costs.items()
        if cost > MOST_ON_ONE
    ]
    rule = f"{start.rule}; then spend {POINTS} points, at most {MOST_ON_ONE} on one ability."
    return Budget(spent := sum(costs.values()), POINTS, starting, rule, _overspent(spent) + warnings)


def _cost(ability: Ability, starting: dict[str, int]) -> int:
    bought = ability.rating if ability.bonus is None else ability.bonus
    return 0 if bought is None else max(0, bought - starting[ability.label])


def _overspent(spent: int) -> list[str]:
    if spent <= POINTS:
        return []
    return [f"{spent} points are spent, which is {spent - POINTS} more than the {POINTS} allowed."]


def _in_slots(character: Character, start: _Start, settings: Settings) -> Budget:
    """A follower with one ability is a retainer, who is paid for as that ability. Any other is a sidekick."""
    able = [each for each in character if not each.flaw]
    sidekicks = [name for name, count in Counter(x.follower for x in able).items() if name and count > 1]
    own = [each for each in able if each.follower not in sidekicks]
    bonuses = {
        x.label: (x.rating or 0) - (character[x.keyword].rating or start.usual)
        if x.bonus is None
        else x.bonus
        for x in able
        if x.keyword
    }
    # The distinguishing characteristic may be a breakout, which then takes the place of the second 15.
    special = next((each.label for each in own if bonuses.get(each.label) == DISTINGUISHING), None)
    starting = _starting(character, own, start, start.how_many_best - bool(special))
    ceiling = notated(CEILING, settings)
    warnings = [
        f"{x.label} is above {ceiling}, the most for a new character."
        for x in able
        if not x.keyword and (x.rating or 0) > CEILING
    ]
    warnings += [
        f"{label} is at +{bonus}. Points cannot raise a breakout: it is +{STEP}, or +{DISTINGUISHING} for "
        "the one that is the distinguishing characteristic."
        for label, bonus in bonuses.items()
        if bonus > STEP and label != special
    ]
    for name in sidekicks:
        theirs = [each for each in able if each.follower == name]
        starting |= _starting(character, theirs, start, 1)
        cost = sum(_cost(each, starting) for each in theirs if not each.keyword)
        if len(theirs) > SIDEKICK_ABILITIES or cost > SIDEKICK_POINTS:
            most = f"three abilities at 15, 10 and 10, with {SIDEKICK_POINTS} points"
            warnings.append(f"{name} has more than a sidekick’s {most}.")
    counts = {
        "abilities": (len(own) + len(sidekicks), SLOTS),
        "sidekicks": (len(sidekicks), 1),
        "flaws": (sum(each.flaw and not (each.keyword or each.follower) for each in character), MOST_FLAWS),
    }
    warnings += [
        f"There are {n} {what}, and {most} is the most." for what, (n, most) in counts.items() if n > most
    ]
    spent = sum(_cost(each, starting) for each in own if not each.keyword)
    rule = (
        f"{start.rule}, up to {SLOTS} in all. One breakout may be +{DISTINGUISHING} in place of the second "
        f"{start.best}. Then spend {POINTS} points, now or in play, never on a breakout and "
        f"not past {ceiling}."
    )
    return Budget(spent, POINTS, starting, rule, _overspent(spent) + warnings)


def _starting(
    character: Character, abilities: list[Ability], start: _Start, how_many_best: int
) -> dict[str, int]:
    own = [each for each in abilities if not (each.keyword or each.flaw)]
    # The higher starting ratings go to the highest abilities, where they save the most points.
    highest = sorted(own, key=lambda each: -(each.rating or 0))[:how_many_best]
    best = highest if start.how_many_best else [each for each in own if each.is_keyword]
    labels = {each.label for each in best}
    starting = {}
    for ability in abilities:
        if ability.bonus is not None:
            starting[ability.label] = start.breakout
        elif ability.keyword:
            keyword = character[ability.keyword].rating
            starting[ability.label] = (start.usual if keyword is None else keyword) + start.breakout
        else:
            starting[ability.label] = start.best if ability.label in labels else start.usual
    return starting
