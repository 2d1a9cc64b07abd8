"""A harder or easier coin contest, where ratings count for nothing and uses are what can be changed."""

from dataclasses import replace

from ...rules.contest.frame import Contestant, Sheets
from ...rules.contest.state import Lineup
from ...rules.kinds.uses import stand_in, uses_left
from ...rules.roll.simple import Pair

NEW_ALLY = Contestant("new ally", "An ally", 1, bare=True)


def uses_with(lineup: Lineup, sheets: Sheets, more: int) -> Pair:
    """The uses of the opposition's lead and of a new ally, once it has so many `more` between them.

    A party with allies brings two uses to an exchange, which a lead alone can never answer. Against one,
    the new uses even up the lead's and its allies'.
    """
    lead, *allies = (uses_left(lineup, each, sheets[each.key]) for each in lineup.side(1))
    helped = len(lineup.side(0)) > 1
    to_ally = max(0, min(more, (lead + more - sum(allies)) // 2)) if helped else 0
    return max(0, lead + more - to_ally), to_ally


def reinforced(lineup: Lineup, sheets: Sheets, more: int) -> tuple[Lineup, Sheets]:
    """The line-up with any new ally, and stand-in sheets that have those uses."""
    lead = lineup.leads[1]
    own, to_ally = uses_with(lineup, sheets, more)
    stand_ins = {lead.key: stand_in(lead.name, own, lineup.category)}
    if to_ally:
        lineup = replace(lineup, contestants=(*lineup.contestants, NEW_ALLY))
        stand_ins[NEW_ALLY.key] = stand_in(NEW_ALLY.name, to_ally, lineup.category)
    return lineup, stand_ins
