"""The states that a defeat leaves and the benefits that a victory gives, and how each comes to an end."""

from dataclasses import replace

from ..editions.settings import BONUSES, BUMP_DOWN, OUT, PENALTIES, Settings
from ..sheet.character import Ability, Character
from ..sheet.condition import Condition

#: Indexes into `Features.states`. The four steps from HURT on are a Marginal to a Complete Defeat.
DAZED, HURT, DEAD = 0, 1, 5
_TYPICAL = 20  # the rating at which a percentage is compared with a number


def _with_effect(name: str, effect: str) -> Condition | None:
    if effect == BUMP_DOWN:
        return Condition(name, bump_down=True)
    if effect == OUT or not (amount := int(effect.removesuffix("%"))):
        return None
    return Condition(name, percent=amount) if "%" in effect else Condition(name, amount)


def state(step: int, settings: Settings, bears_on: tuple[str, ...] = ()) -> tuple[Condition | None, bool]:
    """The condition for a step from DAZED to DEAD, if any, and whether it puts its owner out of play."""
    features, penalties = settings.features, settings.penalties
    name = features.states[step]
    if step in (DAZED, DEAD):
        return Condition(name, lapses="never" if step else "session"), step == DEAD
    effect = (PENALTIES[penalties] if isinstance(penalties, str) else penalties)[step - HURT]
    if effect == OUT:
        return Condition(name, bears_on=bears_on, lapses="healing") if features.healing else None, True
    if penalty := _with_effect(name, effect):
        penalty = replace(penalty, bears_on=bears_on * features.conditions_count)
    if penalty and features.lapsing:
        penalty = replace(penalty, lapses="session" if step == HURT else "rest")
    return penalty, False


def step_of(condition: Condition, settings: Settings) -> int | None:
    """The step that a penalty heals as, whatever its name: the mildest state that is at least as bad."""

    def size(each: Condition) -> tuple[bool, bool, int]:
        return each._disables, each.bump_down, -each.amount(_TYPICAL)

    if condition.once or not (condition.lapses == "healing" or condition._is_penalty):
        return None
    states = {step: each for step in range(HURT, DEAD) if (each := state(step, settings)[0])}
    alike = {step: each for step, each in states.items() if each._disables == condition._disables}
    return next(
        (step for step, each in alike.items() if size(each) >= size(condition)), max(alike, default=None)
    )


def benefit(degree: int, settings: Settings, ability: Ability | None) -> Condition | None:
    features, bonuses, degree = settings.features, settings.bonuses, min(degree, 3)
    effect = (BONUSES[bonuses] if isinstance(bonuses, str) else bonuses)[degree]
    if not (found := _with_effect(features.benefits[degree], effect)):
        return None
    bears_on = (ability.label,) if ability and features.conditions_count else ()
    return replace(found, bears_on=bears_on, lapses="defeat" if features.lapsing else "")


def rival_of(new: Condition, sheet: Character, settings: Settings) -> Condition | None:
    """The sheet's benefit on the same ability as `new`, under rules that keep only the larger of the two."""
    rivals = (
        x for x in sheet.conditions if x.bears_on == new.bears_on and x.amount(_TYPICAL) > 0 and not x.once
    )
    return next(rivals, None) if new.bears_on and not settings.features.benefits_stack else None


def is_larger(one: Condition, other: Condition) -> bool:
    return one.amount(_TYPICAL) > other.amount(_TYPICAL)


def eased(condition: Condition, settings: Settings) -> Condition | None:
    """A condition made one step milder, or None if nothing is left of it.

    >>> eased(Condition("Sprain", percent=-50), Settings()).effect
    '−10%'
    """
    if condition.bump_down:
        return replace(condition, bump_down=False, modifier=condition.modifier or -6)
    if percent := condition.percent:
        sign = 1 if percent > 0 else -1
        if abs(percent) > 10:
            return replace(condition, percent=10 * sign)
        return replace(condition, percent=0, modifier=condition.modifier or sign)
    left = abs(condition.modifier) - settings.features.condition_step
    return replace(condition, modifier=left if condition.modifier > 0 else -left) if left > 0 else None


def wanes(condition: Condition, settings: Settings) -> bool:
    return (
        settings.features.waning
        and not (condition.lapses or condition.once)
        and condition.amount(_TYPICAL) != 0
    )


def next_session(condition: Condition, settings: Settings) -> Condition | None:
    """What is left of a condition once a session has ended."""
    if condition.lapses == "session":
        return None
    return eased(condition, settings) if wanes(condition, settings) else condition
