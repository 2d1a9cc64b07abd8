"""The whole table in one widget."""

from __future__ import annotations

from typing import Any

from ..campaign import NARRATOR, Campaign, Look
from .pictures import card
from .seated import Seated


class Dashboard(Seated):
    """The Narrator's view of a campaign: table, cast, scenes, chronicle, lessons and settings.

    >>> Dashboard(Campaign()).campaign.session
    1
    """

    _bundle = "dashboard"

    def __init__(self, campaign: Campaign | None = None, *, seed: int | None = None, **traits: Any) -> None:
        super().__init__(campaign, seed, **traits)
        self._take_seat()

    def _take_seat(self) -> None:
        self._sit(NARRATOR, Look())

    def _picture(self) -> str:
        game = self.campaign
        return card(game.title, [f"Session {game.session}", ", ".join(game.heroes)])
