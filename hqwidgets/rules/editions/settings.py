"""The settings that a Narrator can change, and the presets, which are files of them."""

from __future__ import annotations

import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from operator import index
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

from ...saving import write_keeping_a_copy
from ..errors import Refused, suggestion, using_file
from ..outcome import Outcome
from ..sheet.rating import Notation, Rating
from ..text import tidy_name
from .features import FEATURES, Features, checked_feature, following
from .in_force import RULES
from .writing import from_toml, packaged, to_toml

Preset = Literal["lite", "hq1", "hq2", "glorantha", "questworlds"]
Ties = Literal["instigator", "lowest", "highest"]
TIE_RULES: dict[Ties, str] = {
    "instigator": "instigator wins ties",
    "lowest": "lowest roll wins",
    "highest": "highest roll wins",
}
Effects = tuple[str, str, str, str]  # one effect for each size of result, smallest first
STEP = 5  # every QuestWorlds modifier is a multiple of this
BUMP_DOWN, OUT = "bump down", "out"
PENALTIES: dict[str, Effects] = {
    "hq1": ("-1", "-10%", "-50%", OUT),
    "hq2": ("-3", "-6", BUMP_DOWN, OUT),
    "questworlds": ("-5", "-10", "-15", "-20"),
}
BONUSES: dict[str, Effects] = {
    "none": ("0", "0", "0", "0"),
    "hq2": ("0", "3", "6", "9"),
    "questworlds": ("5", "10", "15", "20"),
}
_EFFECT = re.compile(rf"-?\d{{1,3}}%?|{BUMP_DOWN}|{OUT}")
_MOST_RUNGS = 12
_RUNGS = "simple easy routine straightforward base challenging hard punishing exceptional"


def _effects(name: str, given: object, named: Collection[str]) -> object:
    if isinstance(given, str) and given in named:
        return given
    listed = given if isinstance(given, list | tuple) else ()
    effects = tuple(str(each or 0).strip().lower().replace("−", "-").removeprefix("+") for each in listed)
    if len(effects) != 4 or not all(map(_EFFECT.fullmatch, effects)):
        raise Refused(
            f"{name} cannot be {given!r}: choose {', '.join(named)}, or list four effects from the least "
            f'result to the greatest, each like -3, "-10%", "{BUMP_DOWN}", "{OUT}" or 0.'
        )
    return effects


def _ladder(given: Any) -> tuple[tuple[str, int], ...]:
    try:
        rungs = {tidy_name(name, "a resistance"): index(step) for name, step in dict(given).items()}
    except (TypeError, ValueError):
        rungs = {"": 0}
    if "" in rungs or len(rungs) > _MOST_RUNGS or any(abs(step) > 900 for step in rungs.values()):
        raise Refused(
            f'A ladder has up to {_MOST_RUNGS} names with what each adds, as in {{"easy": -5, "hard": 5}}.'
        )
    return tuple(sorted(rungs.items(), key=lambda rung: rung[1]))


def _names(given: object) -> tuple[str, ...]:
    names = [given] if isinstance(given, str) else given
    if not isinstance(names, list | tuple) or not all(isinstance(x, str) and x.isidentifier() for x in names):
        raise Refused('house_rules takes the names of registered rules, as in ["defender"].')
    return tuple(dict.fromkeys(names))


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A table's rules. The defaults are the Lite preset; a limit of None is no limit.

    >>> Settings.of("hq2", ties="instigator").augment
    'fifth'
    >>> Settings(penalties=[0, -2, "-25%", "out"], ladder={"easy": -4, "grim": 10}).resistances
    {'easy': 10, 'grim': 24}
    """

    based_on: Preset = "lite"
    """The preset that the settings began from: "lite", "hq1", "hq2", "glorantha" or "questworlds"."""
    board: Literal["coins", "d20"] = "coins"
    """The kind of contest offered first: "coins" or "d20"."""
    dice: Literal["results", "successes"] = "results"
    """Whether a d20 gives "results" from Fumble to Critical, or counted "successes"."""
    ties: Ties = "instigator"
    """Who wins on level results: the "instigator", or the "lowest" or "highest" die."""
    double_fumble: Literal["tie", "instigator"] = "tie"
    """Whether two Fumbles are a "tie", or go to the "instigator"."""
    ability_gives: Literal["point", "toss"] = "point"
    """Whether an ability in a coin contest gives a Victory "point", or one more "toss"."""
    augment: Literal["tenth", "fifth", "flat"] = "tenth"
    """What an augment adds: a "tenth" or a "fifth" of its rating, or a "flat" 5 or 10."""
    augment_limit: int | None = None
    """The most augments on one roll. With `ally_augments`, it counts only a hero's own."""
    hero_point_limit: int | None = 1
    """The most points that a hero can spend on one roll."""
    penalties: Literal["hq1", "hq2", "questworlds"] | Effects = "hq1"
    """What defeats cost: "hq1", "hq2", "questworlds", or four effects of your own."""
    bonuses: Literal["none", "hq2", "questworlds"] | Effects = "none"
    """What victories give: "none", "hq2", "questworlds", or four effects of your own."""
    creation: Literal["keywords", "one_best", "questworlds"] = "keywords"
    """How a new hero is rated: "keywords", "one_best" or "questworlds"."""
    raise_abilities: bool = False
    """Whether points can raise an ability."""
    notation: Notation = "W"
    """The letter that masteries are written with: "W" or "M"."""
    resistance: int = 14
    """The base resistance."""
    no_ability: int = 6
    """What a contestant with no fitting ability rolls on."""
    new_ability: int = 13
    """The rating of a new or unrated ability."""
    starting_points: int = 3
    """A new hero's points."""
    session_points: int = 3
    """Each hero's points for a session."""
    shared_pool: bool = False
    """Whether the heroes spend from one pool of points."""
    real_dice: bool = False
    """Whether players may enter the faces of real dice and coins."""
    ladder: tuple[tuple[str, int], ...] = ()
    """Resistances of your own, named by what they add to the base."""
    very_high: int = 9
    """What a very high resistance adds to the base."""
    carry_over: bool = True
    """Whether points last between sessions. If not, each hero starts a session with `session_points`."""
    ally_augments: int | None = None
    """The most augments from allies on one roll, or None to count them in `augment_limit`."""
    long_contests: Literal["heroquest", "questworlds"] = "heroquest"
    """Whose rules scored and wagered contests follow: "heroquest" or "questworlds"."""
    consequences_for: Literal["everyone", "heroes"] = "everyone"
    """Who takes a d20 contest's consequences: "everyone" or only the "heroes"."""
    improvement: Literal["points", "experience", "milestones"] = "points"
    """How heroes grow: by "points", "experience" or "milestones"."""
    advance_cost: int = 10
    """The experience points that an advance costs."""
    house_rules: tuple[str, ...] = ()
    """The names of the registered `Rule`s that are in force, in the order that they apply."""
    features: Features = field(default_factory=Features, hash=False)
    """The rules that differ between editions, such as `plot_edits`. `Settings.of` takes each by name."""

    def __post_init__(self) -> None:
        for name in ("resistance", "no_ability", "new_ability"):
            if isinstance(written := getattr(self, name), str):
                object.__setattr__(self, name, int(Rating.parse(written)))
        object.__setattr__(self, "penalties", _effects("penalties", self.penalties, PENALTIES))
        object.__setattr__(self, "bonuses", _effects("bonuses", self.bonuses, BONUSES))
        object.__setattr__(self, "ladder", _ladder(self.ladder))
        object.__setattr__(self, "house_rules", _names(self.house_rules))
        for name, hint in _HINTS.items():
            if name in ("penalties", "bonuses", "ladder", "house_rules", "features"):
                continue
            value = getattr(self, name)
            if get_origin(hint) is Literal:
                if value not in get_args(hint):
                    raise Refused(f"{name} cannot be {value!r}: choose {', '.join(get_args(hint))}.")
            elif not isinstance(value, hint) or isinstance(value, bool) != (hint is bool):
                wanted = "True or False" if hint is bool else "a whole number"
                given = "left empty" if value is None else f"“{str(value)[:40]}”"
                raise Refused(f"{name} cannot be {given}: give {wanted}.")
            elif isinstance(value, int) and not 0 <= value <= 99:
                raise Refused(f"{name} runs from 0 to 99, so {value} is not possible.")
        if not isinstance(self.features, Features):
            raise Refused('Give each feature by its name, as in Settings.of("lite", plot_edits=True).')
        features = following(self.features, dice=self.dice, long_contests=self.long_contests)
        object.__setattr__(self, "features", features)

    @staticmethod
    def of(rules: str | Settings = "lite", **changes: Any) -> Settings:
        """A preset by name, or settings as they are, with any changes."""
        settings = rules if isinstance(rules, Settings) else PRESETS.get(str(rules))
        if settings is None:
            raise Refused(f"“{str(rules)[:40]}” is not a preset: choose {', '.join(PRESETS)}.")
        for name in (each for each in changes if each not in _NAMES):
            raise Refused(f"“{name[:40]}” is not a setting.{suggestion(name, _NAMES)}")
        features: dict[str, Any] = {x: checked_feature(x, changes.pop(x)) for x in FEATURES if x in changes}
        if features:
            changes["features"] = replace(settings.features, **features)
        changed = replace(settings, **changes) if changes else settings
        for name in (x for x in changed.house_rules if x not in RULES and x not in settings.house_rules):
            raise Refused(f"No house rule called “{name[:40]}” is registered.{suggestion(name, RULES)}")
        return changed

    def save(self, path: str | os.PathLike[str]) -> Path | None:
        """Write a TOML file for `set_rules`. If it replaces a different file, return the path of a copy."""
        with using_file(path, "written"):
            return write_keeping_a_copy(Path(path).expanduser(), to_toml(values_of(self)).encode())

    @property
    def counted(self) -> bool:
        """Whether the d20 counts successes, as in QuestWorlds."""
        return self.features.successes

    @property
    def point_name(self) -> str:
        """What this table calls a Hero Point."""
        return self.features.point_name

    @property
    def resistances(self) -> dict[str, int]:
        """The named resistances, easiest first."""
        base = self.resistance
        if self.ladder:
            return {name: base + step for name, step in self.ladder}
        if self.features.even_ladder:
            return {name: max(0, base + STEP * step) for step, name in enumerate(_RUNGS.split(), -4)}
        steps = {"low": -6, "moderate": 0, "high": 6, "very high": self.very_high, "nearly impossible": 40}
        return {"very low": min(6, base - 6)} | {name: base + step for name, step in steps.items()}


def label_of(outcome: Outcome, settings: Settings) -> str:
    """What a table calls an outcome."""
    return "Standoff" if outcome == "tie" and settings.features.degrees else outcome.label


def notated(rating: int, settings: Settings) -> str:
    """A rating as this table writes it."""
    return Rating(rating).written(settings.notation)


def outcome_of(lead: int, degree: int, settings: Settings) -> Outcome:
    """A victory for a lead above 0 and a defeat for one below, with its size as these rules give it."""
    return Outcome.of(lead, degree, counted=settings.features.degrees)


def values_of(settings: Settings) -> dict[str, Any]:
    """Every setting by name, as `Settings.of` takes it."""
    return {name: getattr(settings.features if name in FEATURES else settings, name) for name in _NAMES}


def rules_in(source: str, **unless_given: Any) -> Settings:
    """The settings that `source` gives: a preset's name, or the text of a file of rules."""
    given = unless_given | (from_toml(source) if "\n" in source else {"based_on": source})
    if "rules" in given:  # `Settings.of` would take this key for its own first argument
        raise Refused("“rules” is not a setting. Try based_on.")
    return Settings.of(given.pop("based_on", "lite"), **given)


_HINTS = get_type_hints(Settings)
_NAMES = [*(name for name in _HINTS if name != "features"), *FEATURES]

PRESETS: dict[str, Settings] = {
    name: Settings.of(Settings(), **from_toml(packaged(name))) for name in get_args(Preset)
}
