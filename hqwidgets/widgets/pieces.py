"""Parts of the dashboard, to lay out as you please."""

from __future__ import annotations

from typing import Any

from ..campaign import Campaign, Look
from ..rules.text import plural
from .base import Widget
from .pictures import card

_LATEST_LINES = 10


class _Piece(Widget):
    def __init__(self, campaign: Campaign | None = None, *, seed: int | None = None, **traits: Any) -> None:
        self._connect(campaign, seed, Look(self._piece))
        super().__init__(**traits)


class Dashboard(_Piece):
    """The whole page of a campaign's seat: the Narrator's, a player's or the shared screen's.

    >>> Dashboard(Campaign().as_screen()).campaign.seat
    'screen'
    """

    _piece = "dashboard"

    def _picture(self) -> str:
        game = self.campaign
        return card(game.title, [f"Session {game.session}", ", ".join(game.heroes)])


class Party(_Piece):
    """The heroes at a glance: their points, their fresh abilities, and what ails them."""

    _piece = "party"

    def _picture(self) -> str:
        point, heroes = self.campaign.settings.point_name, self.campaign.heroes.values()
        return card("The party", (f"{each.name}: {plural(each.points, point)}" for each in heroes))


class Chronicle(_Piece):
    """The story so far, newest first. Only the Narrator's has the asides."""

    _piece = "chronicle"

    def _picture(self) -> str:
        return card("Chronicle", reversed(self.campaign.chronicle()[-_LATEST_LINES:]))


class Handouts(_Piece):
    """The Narrator's handouts, to prepare and show. Another seat has those that it has been shown."""

    _piece = "handouts"

    def _picture(self) -> str:
        shown = self.campaign.as_screen() if self.campaign.seat == "narrator" else self.campaign
        return card("Handouts", shown.handouts)


class SceneList(_Piece):
    """The prepared scenes, to edit, weigh up and start. It shows nothing to any seat but the Narrator's."""

    _piece = "scenes"

    def _picture(self) -> str:
        return card("Scenes", self.campaign.scenes) if self.campaign.seat == "narrator" else ""
