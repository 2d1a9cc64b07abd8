"""The campaign: it takes every command, hands out every view, and keeps both in one SQLite file."""

from ..rules.growth.advances import Improvement
from .api.campaign import Campaign, keeper_of
from .api.contest import Contest
from .api.observing import SavedStep
from .keeper import Keeper
from .model.seats import NARRATOR, SCREEN, Seat
from .play.moves import LegalMove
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
