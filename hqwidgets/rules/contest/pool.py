"""A pool of points that the heroes share. While there is one, each hero's sheet shows the whole of it."""

from collections.abc import Collection, Iterable

from ..copying import copy_with
from ..editions.settings import Settings
from ..sheet.character import Key
from .frame import Sheets


def party_points(held: Iterable[int], settings: Settings) -> int:
    """What the heroes have between them, given the points on each one's sheet."""
    return max(held, default=0) if settings.shared_pool else sum(held)


def pooled(sheets: Sheets, changed: Sheets, heroes: Collection[Key], settings: Settings) -> Sheets:
    """The sheets that a move `changed`, plus every hero's if the move spent from the shared pool."""
    paying = [who for who in changed if who in heroes] if settings.shared_pool else []
    if not (spent := sum(sheets[who].points - changed[who].points for who in paying)):
        return changed
    left = sheets[paying[0]].points - spent
    return {**changed, **{x: copy_with(changed.get(x, sheets[x]), hero_points=left) for x in heroes}}
