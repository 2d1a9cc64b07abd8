"""The whole table in one widget."""

from __future__ import annotations

from typing import Any

from ..campaign import NARRATOR, Campaign, Look
from ..rules.contest import Json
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
        self._seed = seed
        self._take_seat()

    def _take_seat(self) -> None:
        self._sit(NARRATOR, Look())

    def _ask(self, name: str, arguments: Json) -> Any:
        if not name.startswith("learn."):
            return super()._ask(name, arguments)
        from ..lessons.tutor import Tutor  # most seats never open the Learn tab, so they do not load it

        return Tutor(self._keeper, self._seat, self._seed).answer(name.removeprefix("learn."), arguments)

    def _picture(self) -> str:
        game = self.campaign
        return card(game.title, [f"Session {game.session}", ", ".join(game.heroes)])
