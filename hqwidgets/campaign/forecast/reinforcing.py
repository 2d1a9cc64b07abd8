"""A harder or easier coin contest, where ratings count for nothing and uses are what can be changed."""

from dataclasses import replace

from ...odds.position import stand_in, uses_left
from ...rules.contest.frame import Contestant, Sheets
from ...rules.kinds.coins import CoinContest
from ...rules.roll.simple import Pair

NEW_ALLY = Contestant("new ally", "An ally", 1, bare=True)


def uses_with(contest: CoinContest, sheets: Sheets, more: int) -> Pair:
    """The uses of the opposition's lead and of a new ally, once it has so many `more` between them.

    A party with allies brings two uses to an exchange, which a lead alone can never answer. Against one,
    the new uses even up the lead's and its allies'.
    """
    lead, *allies = (uses_left(contest, each, sheets[each.key]) for each in contest.lineup.side(1))
    helped = len(contest.lineup.side(0)) > 1
    to_ally = max(0, min(more, (lead + more - sum(allies)) // 2)) if helped else 0
    return max(0, lead + more - to_ally), to_ally


def reinforced(contest: CoinContest, sheets: Sheets, more: int) -> tuple[CoinContest, Sheets]:
    """The contest, and its sheets with stand-ins that have those uses."""
    lineup, (own, to_ally) = contest.lineup, uses_with(contest, sheets, more)
    lead = lineup.leads[1]
    sheets = {**sheets, lead.key: stand_in(lead.name, own, lineup.category)}
    if not to_ally:
        return contest, sheets
    joined = replace(contest, lineup=replace(lineup, contestants=(*lineup.contestants, NEW_ALLY)))
    return joined, {**sheets, NEW_ALLY.key: stand_in(NEW_ALLY.name, to_ally, lineup.category)}
