"""The simple contest: two d20s, bumps and a tie rule. Every other d20 contest is made of these."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from ..editions.in_force import HouseRule, asked, in_force
from ..editions.settings import Settings, Ties, outcome_of
from ..errors import Refused
from ..outcome import Outcome
from ..sheet.rating import Rating

Instigator = Literal["first", "second", "both"]
Pair = tuple[int, int]

D20 = range(1, 21)
INSTIGATOR_LEAD = {"first": 1, "second": -1, "both": 0}
FUMBLE, FAILURE, SUCCESS, CRITICAL = range(4)
RESULTS = ("Fumble", "Failure", "Success", "Critical")


def result_of(roll: int, rating: int, settings: Settings) -> int:
    """What one die shows before any bump: Fumble to Critical as 0 to 3, or a count of successes."""
    target = Rating(rating).target
    if settings.features.successes:
        return (roll <= target) + (roll == target)
    return CRITICAL if roll == 1 else FUMBLE if roll == 20 else SUCCESS if roll <= target else FAILURE


def result_name(result: int, settings: Settings) -> str:
    return f"{result} success{'es' * (result != 1)}" if settings.features.successes else RESULTS[result]


def check_rollable(rating: int, settings: Settings) -> None:
    if rating <= 0 and not settings.features.zero_is_rolled:
        raise Refused("A total of 0 or less is not rolled: pick another ability, or declare the defeat.")


@dataclass(frozen=True)
class SimpleContest:
    """A simple contest with both dice on the table. Pairs hold the first side, then the second.

    >>> simple_contest(17, 14, rolls=(8, 4)).why
    'Both have a Success, and the first side started it.'
    """

    ratings: Pair
    """Each side's total."""
    rolls: Pair
    """Each side's die."""
    settings: Settings
    """The rules that it is played by."""
    instigator: Instigator = "first"
    """Who started it: "first", "second" or "both"."""
    hero_points: Pair = (0, 0)
    """How many each side has spent on it."""
    bumps_down: Pair = (0, 0)
    """How many steps each side's conditions take off its result."""

    @cached_property
    def stages(self) -> dict[str, Pair]:
        """Both results as "rolled", and after the bumps for "mastery", "condition" and a Hero "point"."""
        (one, two), settings = self.ratings, self.settings
        rolled = result_of(self.rolls[0], one, settings), result_of(self.rolls[1], two, settings)
        return dict(
            _stages(rolled, (one, two), self.bumps_down, tuple(self.hero_points), settings.features.successes)
        )

    @property
    def results(self) -> Pair:
        """Both results after every bump: Fumble to Critical as 0 to 3, or counts of successes."""
        return self.stages["point"]

    @cached_property
    def outcome(self) -> Outcome:
        """The outcome for the first side."""
        return self._ruling.outcome if self.settings.house_rules else self._usual

    @property
    def _usual(self) -> Outcome:
        """The outcome before any house rule."""
        one, two = self.results
        return outcome_of(one - two or self._tie_break, abs(one - two), self.settings)

    @property
    def _tie_break(self) -> int:
        """Above 0 if the first side wins on level results, and below 0 if the second does."""
        if min(self.ratings) <= 0:  # a side with nothing to roll under wins no tie
            return (self.ratings[0] > 0) - (self.ratings[1] > 0)
        started, higher = INSTIGATOR_LEAD[self.instigator], self.rolls[0] - self.rolls[1]
        if self._both_fumble:
            return started if self.settings.double_fumble == "instigator" else 0
        return {"instigator": started, "lowest": -higher, "highest": higher}[self.settings.ties]

    @cached_property
    def _ruling(self) -> Ruling:
        return ruling_on(self, in_force(self.settings, "outcome"))

    @property
    def _ruled_by(self) -> str:
        return self._ruling.by if self.settings.house_rules else ""

    @property
    def _both_fumble(self) -> bool:
        return not self.settings.features.successes and self.results == (FUMBLE, FUMBLE)

    @property
    def _decided_by(self) -> str:
        """What decided the winner: the dice, the last bump to change the lead, a tie rule or a house rule."""
        if not self.outcome.rank:
            return "nothing"
        leads = {stage: (one > two) - (one < two) for stage, (one, two) in self.stages.items()}
        if not (leads["point"] or self.outcome.degree):  # a house rule may act as a tie rule too
            return "tie rule"
        if not leads["point"] or self.outcome.is_victory != (leads["point"] > 0):
            return "house rule"
        changes = [stage for before, stage in pairwise(leads) if leads[stage] != leads[before]]
        return changes[-1] if changes else "dice"

    def under(self, ties: Ties) -> Outcome:
        """What the same dice give under another tie rule."""
        return replace(self, settings=replace(self.settings, ties=ties)).outcome

    @property
    def why(self) -> str:
        """The reason for the outcome, in a sentence."""
        return self.reason(("the first side", "the second side"))

    def reason(self, names: tuple[str, str]) -> str:
        """The same sentence with the sides' names in it. It gives no rating away."""
        winner = int(self.outcome.is_defeat)
        high, low = (result_name(self.results[side], self.settings) for side in (winner, 1 - winner))
        if rule := self._ruled_by:
            both = f"It is {high} for {names[winner]} against {low} for {names[1 - winner]}"
            return f"{both}, and the house rule “{rule}” decides it."
        if high != low and self.settings.features.successes:
            return f"It is {high} for {names[winner]} against {low} for {names[1 - winner]}."
        if high != low:
            steps = ("one step", "two steps", "three steps")[self.outcome.degree - 1]
            return f"A {high} for {names[winner]} is {steps} above a {low} for {names[1 - winner]}."
        both = f"Both have {high}" if self.settings.features.successes else f"Both have a {high}"
        if min(self.ratings) <= 0:
            return f"{both}, and a side with nothing to roll under wins no tie."
        fumbled = self._both_fumble
        if self.outcome == "tie":
            even = "both started it" if self.settings.ties == "instigator" else "the dice are equal"
            return f"{both}, {'which nobody wins' if fumbled else f'and {even}'}."
        if self.settings.ties == "instigator" or fumbled:
            return f"{both}, and {names[winner]} started it."
        return (
            f"{both}, and {names[winner]} rolled {'lower' if self.settings.ties == 'lowest' else 'higher'}."
        )


class Ruling(NamedTuple):
    """A roll's outcome under house rules, and whether they read its dice or ratings, for the odds' caches."""

    outcome: Outcome
    by: str = ""  # the title of the last rule that changed it
    saw_rolls: bool = True
    saw_ratings: bool = True


class _Watched(SimpleContest):
    """The roll that a house rule is given. It records whether the rule reads the dice or the ratings."""

    def __getattr__(self, name: str) -> Any:
        if name not in ("rolls", "ratings"):
            raise AttributeError(f"A roll has no {name!r}.")
        return vars(self).setdefault(name, getattr(vars(self)["_real"], name))


@lru_cache(maxsize=64)
def _without_house_rules(settings: Settings) -> Settings:
    return replace(settings, house_rules=())


def ruling_on(roll: SimpleContest, rules: Iterable[HouseRule]) -> Ruling:
    def read(answer: object) -> Outcome:
        if not isinstance(answer, str) or answer == "stalemate":
            raise Refused(f"It gave {answer!r}, and not an outcome such as minor_victory or tie.")
        return outcome_of((given := Outcome(answer)).rank, given.degree, roll.settings)

    outcome, by, seen = roll._usual, "", vars(watched := object.__new__(_Watched))
    seen.update(vars(roll), _real=roll, outcome=outcome, settings=_without_house_rules(roll.settings))
    del seen["rolls"], seen["ratings"]
    for rule in rules:
        if (ruled := asked(rule, "outcome", watched, outcome, read)) != outcome:
            outcome, by = ruled, rule.title
    return Ruling(outcome, by, "rolls" in seen, "ratings" in seen)


@lru_cache(maxsize=16_384)
def _stages(rolled: Pair, ratings: Pair, bumps_down: Pair, points: Pair, successes: bool) -> dict[str, Pair]:
    def bumped(results: Pair, *steps: int) -> Pair:
        one, two = (max(0, results[side] + steps[side]) for side in (0, 1))
        if successes:
            return one * (ratings[0] > 0), two * (ratings[1] > 0)
        return min(one, CRITICAL), min(two, CRITICAL)

    (one, two), (mine, theirs) = rolled, (Rating(rating).masteries for rating in ratings)
    if successes:
        mastered = (one + mine, two + theirs)
    else:
        one_up, two_up = one + max(0, mine - theirs), two + max(0, theirs - mine)
        mastered = bumped((one_up, two_up), -max(0, two_up - CRITICAL), -max(0, one_up - CRITICAL))
    hurt = bumped(mastered, -bumps_down[0], -bumps_down[1])
    return {"rolled": rolled, "mastery": mastered, "condition": hurt, "point": bumped(hurt, *points)}


def _is_pair(given: object, allowed: range) -> bool:
    return isinstance(given, Collection) and len(given) == 2 and all(each in allowed for each in given)


def simple_contest(
    first: int | str,
    second: int | str,
    *,
    rolls: Pair,
    ties: Ties | None = None,
    instigator: Instigator = "first",
    hero_points: Pair = (0, 0),
    rules: str | Settings = "lite",
) -> SimpleContest:
    """Settle a simple contest from two ratings and two dice. `hero_points` is the number spent.

    `ties` defaults to the rule of the preset that `rules` names.

    >>> simple_contest(17, 14, rolls=(8, 4)).outcome
    'marginal_victory'
    >>> simple_contest(17, 14, rolls=(8, 4), ties="lowest").outcome
    'marginal_defeat'
    """
    settings = Settings.of(rules, ties=ties) if ties else Settings.of(rules)
    ratings = int(Rating.parse(first)), int(Rating.parse(second))
    check_rollable(min(ratings), settings)
    if not _is_pair(rolls, D20):
        raise Refused(f"rolls must be two numbers from 1 to 20, not {rolls!r}.")
    if not _is_pair(hero_points, range(100)):
        raise Refused(f"hero_points must be two numbers from 0 to 99, not {hero_points!r}.")
    if instigator not in INSTIGATOR_LEAD:
        raise Refused(f"instigator cannot be {instigator!r}: choose first, second or both.")
    return SimpleContest(ratings, rolls, settings, instigator, hero_points)
