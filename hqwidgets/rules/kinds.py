"""Every kind of contest, and how a frame becomes one."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import MISSING, fields, is_dataclass, replace
from typing import TypeVar

from .character import Key, tidy_name
from .coins import CoinContest
from .consequence import without_passing_conditions
from .contest import ContestState, Lineup
from .d20 import D20Contest
from .errors import Refused
from .frame import SIDES, Frame, Sheets, check_names, reckon
from .group import GroupContest
from .house import REGISTERED, Kind, house_contest
from .long import LongContest
from .scored import ScoredContest
from .settings import Settings
from .stakes import is_downgraded
from .wagered import WageredContest

K = TypeVar("K", bound=Kind)
KINDS: dict[str, type[ContestState]] = {
    each.kind: each for each in (CoinContest, D20Contest, GroupContest, ScoredContest, WageredContest)
}


def kind_of(name: str) -> type[ContestState]:
    if name not in KINDS:
        raise Refused(f"“{name}” is not a kind of contest: choose {', '.join(KINDS)}.")
    return KINDS[name]


def saved_kind(name: str) -> type[ContestState]:
    """The kind that a record names, which may be a table's own that is not registered here."""
    return KINDS.get(name) or house_contest(name)


def title_under(kind: type[ContestState], settings: Settings) -> str:
    """QuestWorlds calls a long contest a sequence."""
    renamed = settings.counted and issubclass(kind, LongContest)
    return kind.title.replace("contest", "sequence") if renamed else kind.title


def register_kind(kind: type[K]) -> type[K]:
    """Add a `Kind` of contest of your own. It works as a decorator, and again for the same name."""
    if not (isinstance(kind, type) and issubclass(kind, Kind) and is_dataclass(kind)):
        raise Refused("A kind of contest is a dataclass that extends Kind.")
    name, title = getattr(kind, "name", ""), getattr(kind, "title", "")
    if not (isinstance(name, str) and name.isidentifier() and title):
        raise Refused('A kind needs a `title`, and a `name` of one word, such as "best_of_three".')
    if name in KINDS.keys() - REGISTERED.keys():
        raise Refused(f"“{name}” is one of the game’s own kinds. Choose another name.")
    if any(each.default is MISSING for each in fields(kind)):
        raise Refused(f"Give every field of {kind.__name__} a default, which is its opening value.")
    REGISTERED[name], KINDS[name] = kind, house_contest(name)
    KINDS[name].title = tidy_name(title, "a kind of contest")
    return kind


def line_up(frame: Frame, sheets: Sheets, settings: Settings, heroes: Collection[Key]) -> Lineup:
    """Do a frame's sums. `sheets` needs one for every entry, a bare obstacle's too."""
    if any(all(entry.side != side for entry in frame.entries) for side in SIDES):
        raise Refused("Choose someone for each side.")
    check_names(sheets[entry.who].name for entry in frame.entries)
    contestants = []
    assured, aim = (frame.assured, frame.aim) if frame.kind == D20Contest.kind else (False, None)
    for entry in frame.entries:
        sheet = sheets[entry.who]
        if sheet.out_of_play:
            raise Refused(f"{sheet.name} is out of play.")
        if aim:  # one-use conditions do not apply to a recovery, a flaw's roll or a resource's
            sheets = {**sheets, entry.who: without_passing_conditions(sheet)}
        downgraded = is_downgraded(sheet, entry.ability, frame.category)
        entry = replace(entry, appropriate=entry.appropriate and not downgraded)
        contestants.append(reckon(entry, sheets, settings, hero=entry.who in heroes))
    first, second = (next(each for each in contestants if each.side == side) for side in SIDES)
    assured |= (
        frame.kind == D20Contest.kind and first.hero and second.bare and second.rating <= 0 < first.rating
    )
    return Lineup(settings, tuple(contestants), frame.instigator, frame.category, frame.goal, assured, aim)
