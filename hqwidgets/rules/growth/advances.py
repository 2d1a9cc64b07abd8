"""Advances, which are how a hero improves in QuestWorlds."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ..contest.frame import rating_of
from ..editions.settings import STEP, Settings, notated
from ..errors import Refused
from ..sheet.character import Ability, Career, Character, Key
from ..sheet.rating import signed
from ..text import plural
from .creation import CEILING, MOST_FLAWS, banks_points, budget

Gain = Literal[
    "abilities",
    "keywords",
    "breakout",
    "new_breakout",
    "new_ability",
    "new_keyword",
    "drop_flaw",
    "turn_flaw",
    "replace",
]
PICKS = 2
_CHECKED = {"revalidate_instances": "always"}  # so that a program's advance is checked as a page's is
BANKS = {"abilities": (10, 0), "keywords": (0, 5)}


@dataclass(frozen=True)
class Improvement:
    """One of an advance's two picks.

    "abilities" gives 10 points for standalone abilities, and "keywords" 5 for keywords. "breakout" adds 5 to
    one. "new_breakout" goes under a keyword, "new_ability" stands alone, and "new_keyword" makes an ability a
    keyword over a new breakout. "drop_flaw" removes a flaw, and "turn_flaw" makes it an ability. "replace"
    gives a lost supporting character's rating to a new one.
    """

    __pydantic_config__ = _CHECKED

    kind: Gain
    """What is gained, such as "abilities", "breakout" or "drop_flaw". `help(hq.Improvement)` has them all."""
    ability: Key = ""
    """The ability that it acts on."""
    name: str = ""
    """The name of an ability that it adds."""


@dataclass(frozen=True)
class Advance:
    """Two picks and an optional free flaw, or no picks to spend banked points. Unspent points are banked."""

    __pydantic_config__ = _CHECKED

    picks: tuple[Improvement, ...] = ()
    raises: tuple[tuple[Key, int], ...] = ()
    flaw: str = ""


class Gains(NamedTuple):
    words: str
    fits: Callable[[Ability], bool] | None = None  # the abilities that it can act on
    naming: str = ""  # what the player must name, such as "The breakout"


def stands_alone(ability: Ability) -> bool:
    return not (ability.keyword or ability.is_keyword or ability.flaw)


def can_be_raised(ability: Ability) -> bool:
    return not (ability.keyword or ability.flaw)


def _sources(ability: Ability, career: Career, settings: Settings) -> tuple[int, int, int]:
    """The banked points open to an ability, in spending order: from creation, standalone only, general."""
    alone, anywhere = career.banked
    room = max(0, CEILING - rating_of(ability, settings))
    return min(career.held_back, room), alone * stands_alone(ability), anywhere - career.held_back


def points_for(ability: Ability, career: Career, settings: Settings) -> int:
    return sum(_sources(ability, career, settings))


GAINS: dict[Gain, Gains] = {
    "abilities": Gains("10 points for standalone abilities"),
    "keywords": Gains("5 points for keywords"),
    "breakout": Gains("+5 to a breakout", lambda x: bool(x.keyword) and not x.flaw),
    "new_breakout": Gains("A new breakout at +5", lambda x: x.is_keyword, "The breakout"),
    "new_ability": Gains("A new standalone ability", None, "The ability"),
    "new_keyword": Gains("Make an ability a keyword, with a breakout", stands_alone, "The breakout"),
    "drop_flaw": Gains("Drop a flaw", lambda x: x.flaw),
    "turn_flaw": Gains("Make a flaw an ability", lambda x: x.flaw),
    "replace": Gains("Replace a lost supporting character", stands_alone, "The new character"),
}


def advances_due(sheet: Character, settings: Settings) -> int:
    bought = sheet.xp // max(1, settings.advance_cost) if settings.improvement == "experience" else 0
    return sheet.career.milestones + bought


def with_points_held_back(sheet: Character, settings: Settings) -> Character:
    """A new hero banks the points that creation left unspent, where the rules allow that."""
    if not banks_points(settings):
        return sheet
    spending = budget(sheet, settings)
    left = max(0, spending.allowed - spending.spent)
    return replace(sheet, career=replace(sheet.career, banked=(0, left), held_back=left))


def has_room_for_a_flaw(sheet: Character) -> bool:
    return sum(each.flaw and not (each.keyword or each.follower) for each in sheet) < MOST_FLAWS


def may_pick(kind: Gain, earlier: tuple[Improvement, ...]) -> bool:
    """Only points can be picked twice. Dropping a flaw and turning one count as the same pick."""
    taken = {each.kind.replace("turn", "drop") for each in earlier}
    return kind in BANKS or kind.replace("turn", "drop") not in taken


def _picked(sheet: Character, pick: Improvement, settings: Settings) -> tuple[Character, str]:
    gains, name = GAINS[pick.kind], " ".join(pick.name.split())
    if gains.naming and not name:
        raise Refused(f"{gains.naming} needs a name.")
    if pick.kind in BANKS:
        (one, two), (more, others) = sheet.career.banked, BANKS[pick.kind]
        return replace(sheet, career=replace(sheet.career, banked=(one + more, two + others))), ""
    if not gains.fits:
        return sheet.with_ability(Ability(name, settings.new_ability)), f"{name}, a new ability"
    if not pick.ability:
        raise Refused(f"Choose the ability for “{gains.words}”.")
    if not gains.fits(old := sheet[pick.ability]):
        raise Refused(f"“{gains.words}” cannot be done with {old.label}.")
    match pick.kind:
        case "breakout":
            higher = (
                {"rating": rating_of(old, settings) + STEP}
                if old.bonus is None
                else {"bonus": old.bonus + STEP}
            )
            return sheet.with_changed(old.label, **higher), f"{old.label} {signed(STEP)}"
        case "drop_flaw":
            return sheet.without(old.label), f"{old.label} is overcome"
        case "turn_flaw":
            turned = sheet.with_changed(
                old.label, flaw=False, keyword=None, bonus=None, rating=settings.new_ability
            )
            return turned, f"{old.label} becomes an ability"
        case "replace":
            return sheet.with_changed(old.label, name=name), f"{name} takes the place of {old.label}"
        case _:
            breakout = Ability(name, keyword=old.label, bonus=STEP, follower=old.follower)
            return sheet.with_ability(breakout), f"{name}, a new breakout of {old.label}"


def _raised(sheet: Character, which: Key, by: int, settings: Settings) -> tuple[Character, str]:
    old, (alone, keywords) = sheet[which], sheet.career.banked
    if not can_be_raised(old):
        raise Refused(f"Points never go on a {'flaw' if old.flaw else 'breakout'}, which {old.label} is.")
    from_creation, for_its_kind, _ = sources = _sources(old, sheet.career, settings)
    if not 1 <= by <= sum(sources):
        capped = sheet.career.held_back > from_creation
        raise Refused(
            f"{sheet.name} has {plural(sum(sources), 'point')} left for {old.label}, so {by} is not possible."
            + capped * f" Points held back at creation stop at {notated(CEILING, settings)}."
        )
    rating, held = rating_of(old, settings) + by, min(by, from_creation)
    own = min(by - held, for_its_kind)
    career = replace(
        sheet.career, banked=(alone - own, keywords - by + own), held_back=sheet.career.held_back - held
    )
    told = f"{old.label} {signed(by)}, to {notated(rating, settings)}"
    return replace(sheet.with_changed(which, rating=rating), career=career), told


def improved(sheet: Character, advance: Advance, settings: Settings) -> tuple[Character, str]:
    """The sheet after an unpaid advance, which may lack picks, and the gains in words."""
    if len(advance.picks) > PICKS or len(advance.raises) > len(sheet.abilities) + PICKS:
        raise Refused(f"An advance is {PICKS} picks, and names each ability that it raises once.")
    gained = []
    for place, pick in enumerate(advance.picks):
        if not may_pick(pick.kind, advance.picks[:place]):
            raise Refused(
                "Only points can be picked twice in one advance, and only one pick can be a flaw’s."
            )
        sheet, told = _picked(sheet, pick, settings)
        gained.append(told)
    for which, by in advance.raises:
        sheet, told = _raised(sheet, which, by, settings)
        gained.append(told)
    if advance.flaw.strip():
        if not has_room_for_a_flaw(sheet):
            raise Refused(f"{sheet.name} already has {MOST_FLAWS} flaws.")
        sheet = sheet.with_ability(flaw := Ability(advance.flaw, flaw=True))
        gained.append(f"{flaw.name}, a new flaw")
    if left := sum(sheet.career.banked):
        gained.append(f"{plural(left, 'point')} banked")
    return sheet, "; ".join(filter(None, gained))


def advanced(sheet: Character, advance: Advance, settings: Settings, session: int) -> tuple[Character, str]:
    """The sheet after an advance that is paid for and written down, or after banked points are spent."""
    if len(advance.picks) != PICKS and (advance.picks or advance.flaw or not advance.raises):
        raise Refused(f"An advance is {PICKS} picks, and this has {len(advance.picks)}.")
    if advance.picks and not advances_due(sheet, settings):
        lacking = f"{sheet.xp} of the {settings.advance_cost} XP that an advance costs"
        raise Refused(
            f"{sheet.name} has {lacking if settings.improvement == 'experience' else 'no advance due'}."
        )
    sheet, gains = improved(sheet, advance, settings)
    career = sheet.career
    given = bool(advance.picks and career.milestones)
    cost = settings.advance_cost if advance.picks and not given else 0
    entry = f"Session {session}{'' if advance.picks else ', from banked points'}: {gains}."
    career = replace(
        career,
        advances=(*career.advances, entry),
        xp_spent=career.xp_spent + cost,
        milestones=career.milestones - given,
    )
    return replace(sheet, xp=sheet.xp - cost, career=career), gains
