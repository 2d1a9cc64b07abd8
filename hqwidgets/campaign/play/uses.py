"""A foe whom a scene gives so many uses. The table, the odds and a rehearsal get their sheet from here."""

from dataclasses import replace
from functools import partial

from ...rules.contest.frame import Frame, Sheets, fitting, rating_of
from ...rules.contest.state import Lineup
from ...rules.kinds.known import saved_kind
from ...rules.kinds.uses import relevant_to, uses_left
from ...rules.sheet.character import Character, Key, ability_key


def readied(frame: Frame, lineup: Lineup, sheets: Sheets) -> dict[Key, Character]:
    """The lead's sheet, if a frame sets it. Points come and go first, then the weakest boxes are checked."""
    lead = lineup.leads[1]
    uses = next((each.uses for each in frame.entries if each.who == lead.key), None)
    if uses is None or saved_kind(frame.kind).rated:
        return {}
    sheet = sheets[lead.key]
    # On a sheet with no categories, the Narrator can rule any ability relevant.
    usable = [(lead.key, ability_key(each)) for each in fitting(sheet, lineup.category)]
    left = partial(uses_left, lineup, lead, proven=usable)
    for _ in range(uses):
        richer = replace(sheet, hero_points=sheet.points + 1)
        if not left(sheet) < left(richer) <= uses:
            break
        sheet = richer
    fresh = (each for each in relevant_to(lineup, lead, sheet, usable) if not each.checked)
    weakest = iter(sorted(fresh, key=lambda each: rating_of(each, lineup.settings)))
    while left(sheet) > uses:
        sheet = sheet.spending(1) if sheet.points else sheet.with_changed(next(weakest).label, checked=True)
    return {lead.key: sheet}
