"""Every kind of contest, and how a frame becomes one."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from .character import Key
from .coins import CoinContest
from .contest import ContestState, Lineup
from .d20 import D20Contest
from .errors import Refused
from .frame import SIDES, Frame, Sheets, check_names, reckon
from .group import GroupContest
from .scored import ScoredContest
from .settings import Settings
from .stakes import is_downgraded
from .wagered import WageredContest

KINDS: dict[str, type[ContestState]] = {
    each.kind: each for each in (CoinContest, D20Contest, GroupContest, ScoredContest, WageredContest)
}


def kind_of(name: str) -> type[ContestState]:
    if name not in KINDS:
        raise Refused(f"“{name}” is not a kind of contest: choose {', '.join(KINDS)}.")
    return KINDS[name]


def line_up(frame: Frame, sheets: Sheets, settings: Settings, heroes: Collection[Key]) -> Lineup:
    """Do a frame's sums. `sheets` needs one for every entry, a bare obstacle's too."""
    if any(all(entry.side != side for entry in frame.entries) for side in SIDES):
        raise Refused("Choose someone for each side.")
    check_names(sheets[entry.who].name for entry in frame.entries)
    contestants = []
    for entry in frame.entries:
        sheet = sheets[entry.who]
        if sheet.out_of_play:
            raise Refused(f"{sheet.name} is out of play.")
        downgraded = is_downgraded(sheet, entry.ability, frame.category)
        entry = replace(entry, appropriate=entry.appropriate and not downgraded)
        contestants.append(reckon(entry, sheets, settings, hero=entry.who in heroes))
    return Lineup(settings, tuple(contestants), frame.instigator, frame.category, frame.goal)
