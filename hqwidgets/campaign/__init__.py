"""The campaign: it takes every command, hands out every view, and keeps both in one SQLite file."""

from .advances import Improvement
from .campaign import Campaign, keeper_of
from .contest import Contest
from .keeper import Keeper
from .moves import LegalMove
from .observing import SavedStep
from .seats import NARRATOR, SCREEN, Seat
from .views import Look

__all__ = [
    "NARRATOR",
    "SCREEN",
    "Campaign",
    "Contest",
    "Improvement",
    "Keeper",
    "LegalMove",
    "Look",
    "SavedStep",
    "Seat",
    "keeper_of",
]
