"""The campaign: it takes every command, hands out every view, and keeps both in one SQLite file."""

from .campaign import Campaign, keeper_of
from .keeper import Keeper
from .seats import NARRATOR, SCREEN, Seat
from .views import Look

__all__ = ["NARRATOR", "SCREEN", "Campaign", "Keeper", "Look", "Seat", "keeper_of"]
