"""The odds of a group contest: its rolls are independent, so only the running lead matters."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from ..rules.editions.settings import Settings, Ties
from ..rules.errors import Refused
from ..rules.kinds.group import GroupContest, group_outcome
from ..rules.outcome import Outcome
from ..rules.roll.simple import Instigator
from .arguments import begun, settings_with, several
from .dice import dice_of
from .distribution import Odds, from_counts
from .rolls import none_spent, tie_rule, who_started

MAX_GROUP = 30


def group_odds(
    first: Sequence[int | str],
    second: Sequence[int | str],
    *,
    ties: Ties | None = None,
    instigator: Instigator = "first",
    rules: str | Settings = "lite",
) -> Odds:
    """The first side's exact odds in a group contest, with up to 30 a side.

    Each of `first` rolls once. Where `second` is shorter, its members take the rolls in rotation.

    >>> f"{float(group_odds([17, 13, '5W'], [14]).victory):.0%}"
    '78%'
    """
    sides = [
        several(name, side, "a list of ratings") for name, side in (("first", first), ("second", second))
    ]
    if not all(1 <= len(side) <= MAX_GROUP for side in sides):
        raise Refused(f"Each side of a group contest takes from 1 to {MAX_GROUP} ratings.")
    return odds_from(begun(GroupContest, sides, settings_with(rules, "ties", ties), instigator))


def odds_from(contest: GroupContest) -> Odds:
    """The odds from any moment, with the rolls already made counted as they stand."""
    settings, leads = contest.lineup.settings, Counter({0: 1})
    for throw in contest.throws:
        before, leads = leads, Counter()
        for (lead, ways), (gain, more) in product(
            before.items(), dice_of(throw).counted(lambda x: x.lead).items()
        ):
            leads[lead + gain] += ways * more
    outcomes: Counter[Outcome] = Counter()
    for lead, ways in leads.items():
        outcomes[group_outcome(lead, settings)] += ways
    started = who_started(contest.lineup.instigator)
    rule = (
        "Every success counts, whoever wins the roll."
        if settings.features.successes
        else tie_rule(settings, started)
    )
    return from_counts(outcomes, f"{rule} {none_spent(settings)}", _rules=settings)
