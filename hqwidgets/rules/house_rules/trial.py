"""Registering a house rule, after a trial on many rolls to catch one that fails or is not repeatable."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import TypeVar

from ..aftermath.consequence import Consequence, coin_consequence, d20_consequence, ruled
from ..editions.in_force import HOOKS, RULES, RuleTrouble
from ..editions.settings import PRESETS, outcome_of
from ..errors import Refused
from ..kinds.stakes import coins_lost
from ..outcome import Outcome
from ..registering import registered
from ..roll.simple import D20, Instigator, Pair, SimpleContest, ruling_on
from ..sheet.character import Character
from ..text import tidy_name
from .rule import Rule

R = TypeVar("R", bound=Rule)
Case = tuple[str, Callable[[], object]]

#: Matches to try with all 400 rolls: a preset, the ratings, the instigator, and the points spent.
_MATCHES: tuple[tuple[str, Pair, Instigator, Pair], ...] = (
    ("lite", (14, 14), "first", (0, 0)),
    ("hq2", (17, 6), "second", (0, 0)),
    ("hq2", (25, 14), "both", (0, 1)),
    ("glorantha", (1, 60), "first", (1, 0)),
    ("questworlds", (45, 20), "first", (1, 0)),
    ("questworlds", (10, 0), "second", (0, 0)),
)
_MOST_POINTS = 3  # a toss, a lead's ability and an ally's


def _cases(rule: Rule) -> Iterator[Case]:
    matches = _MATCHES if rule._has("outcome") else ()
    for (preset, ratings, instigator, points), rolls in product(matches, product(D20, D20)):
        case = f"{ratings=}, {rolls=}, {instigator=} and hero_points={points} under {preset}"
        roll = SimpleContest(ratings, rolls, PRESETS[preset], instigator, points)
        yield case, partial(ruling_on, roll, [rule])
    for one, two in product(range(_MOST_POINTS + 1), repeat=2):
        yield f"Victory Points of {one} : {two}", partial(coins_lost, (one, two), [rule])
    sheet = Character("Anyone")

    def applied(usual: Consequence | None, outcome: Outcome) -> Character:
        return ruled(usual or Consequence(sheet.name), outcome, [rule]).applied(sheet)

    for settings, lead, degree in product(PRESETS.values(), (1, 0, -1), range(5)):
        outcome = outcome_of(lead, degree, settings)
        for usual in (
            d20_consequence(sheet, outcome, settings),
            coin_consequence(sheet, outcome, "social"),
        ):
            yield (
                f"the consequences of a {outcome} under {settings.based_on}",
                partial(applied, usual, outcome),
            )


def register_rule(rule: type[R]) -> type[R]:
    """Add a house `Rule` for `house_rules` to name. Works as a decorator, and replaces a rule of that name.

    >>> from hqwidgets import Settings, d20_odds
    >>> @register_rule
    ... class Timid(Rule):
    ...     name, title = "timid", "Nobody wins a tie"
    ...     def outcome(self, roll, usual):
    ...         return "tie" if roll.results[0] == roll.results[1] else usual
    >>> d20_odds(14, 14, rules=Settings(house_rules=["timid"]))["tie"]
    Fraction(49, 100)
    """
    if not (isinstance(rule, type) and issubclass(rule, Rule)):
        raise Refused("A house rule is a class that extends Rule.")
    name, title = getattr(rule, "name", ""), getattr(rule, "title", "")
    if not (isinstance(name, str) and name.isidentifier() and isinstance(title, str) and title.strip()):
        raise Refused('A house rule needs a `title`, and a `name` of one word, such as "defender".')
    rule.title, trying = tidy_name(title, "a house rule"), rule()
    # Rules are cache keys, so even a dataclass must compare and hash by identity.
    rule.__eq__, rule.__hash__ = object.__eq__, object.__hash__  # type: ignore[method-assign]
    if not any(trying._has(hook) for hook in HOOKS):
        raise Refused(f"“{title}” changes nothing. Give it any of these methods: {', '.join(HOOKS)}.")
    for case, answer in _cases(trying):
        try:
            steady = answer() == answer()
        except RuleTrouble as trouble:
            raise Refused(f"{trouble} That was with {case}, so it is not registered.") from trouble
        if not steady:
            raise Refused(f"“{title}” gave two answers for {case}. It may depend only on what it is given.")
    RULES[name] = trying
    registered()
    return rule
