"""The whole table in one widget."""

from __future__ import annotations

from typing import Any

from ..campaign import Campaign, Look
from .base import Widget
from .pictures import card


class Dashboard(Widget):
    """The Narrator's view of a campaign: table, cast, scenes, chronicle, lessons and settings.

    >>> Dashboard(Campaign()).campaign.session
    1
    """

    _bundle = "dashboard"

    def __init__(self, campaign: Campaign | None = None, *, seed: int | None = None, **traits: Any) -> None:
        self._connect(campaign, seed, Look())
        super().__init__(**traits)

    def _picture(self) -> str:
        game = self.campaign
        return card(game.title, [f"Session {game.session}", ", ".join(game.heroes)])
