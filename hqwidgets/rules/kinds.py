"""Every kind of contest, and how a frame becomes one."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from .coins import CoinContest
from .contest import Contest, Lineup
from .d20 import D20Contest
from .errors import Refused
from .frame import SIDES, Frame, Sheets, reckon
from .group import GroupContest
from .scored import ScoredContest
from .settings import Settings
from .stakes import is_downgraded
from .wagered import WageredContest

KINDS: dict[str, type[Contest]] = {
    each.kind: each for each in (CoinContest, D20Contest, GroupContest, ScoredContest, WageredContest)
}


def kind_of(name: str) -> type[Contest]:
    if name not in KINDS:
        raise Refused(f"“{name}” is not a kind of contest: choose {', '.join(KINDS)}.")
    return KINDS[name]


def line_up(frame: Frame, sheets: Sheets, settings: Settings, heroes: Collection[str]) -> Lineup:
    """Do a frame's sums. `sheets` needs one for every entry, a bare obstacle's too."""
    if any(all(entry.side != side for entry in frame.entries) for side in SIDES):
        raise Refused("Choose someone for each side.")
    frame.check_names()
    contestants = []
    for entry in frame.entries:
        if sheets[entry.name].out_of_play:
            raise Refused(f"{entry.name} is out of play.")
        downgraded = is_downgraded(sheets[entry.name], entry.ability, frame.category)
        entry = replace(entry, appropriate=entry.appropriate and not downgraded)
        contestants.append(reckon(entry, sheets, settings, hero=entry.name in heroes))
    return Lineup(settings, tuple(contestants), frame.instigator, frame.category, frame.goal)
