"""Every kind of contest, built in or a table's own."""

from dataclasses import MISSING, fields, is_dataclass
from typing import TypeVar

from ..contest.state import ContestState
from ..editions.settings import Settings
from ..errors import Refused
from ..registering import registered
from ..text import tidy_name
from .chained import ChainedContest
from .coins import CoinContest
from .d20 import D20Contest
from .group import GroupContest
from .house import REGISTERED, Kind, house_contest
from .scored import ScoredContest
from .wagered import WageredContest

K = TypeVar("K", bound=Kind)
KINDS: dict[str, type[ContestState]] = {
    each.kind: each
    for each in (CoinContest, D20Contest, GroupContest, ScoredContest, WageredContest, ChainedContest)
}


def kind_of(name: str) -> type[ContestState]:
    if name not in KINDS:
        raise Refused(f"“{name}” is not a kind of contest: choose {', '.join(KINDS)}.")
    return KINDS[name]


def saved_kind(name: str) -> type[ContestState]:
    """The kind that a record names, which may be a table's own that is not registered here."""
    return KINDS.get(name) or house_contest(name)


def title_under(kind: type[ContestState], settings: Settings) -> str:
    return (settings.features.sequences and kind.as_a_sequence) or kind.title


def register_kind(kind: type[K]) -> type[K]:
    """Add a `Kind` of contest of your own. Works as a decorator, and replaces your kind of that name."""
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
    registered()
    return kind
