"""Bringing characters into a campaign."""

from __future__ import annotations

from typing import Any

import traitlets

from ..campaign import NARRATOR, Campaign, Look
from ..campaign.records import Member
from ..rules.contest import Json
from .pictures import card
from .seated import Seated


class CharacterImporter(Seated):
    """Paste a write-up, drop a file or build a new hero, look it over, and add it to `campaign`.

    Observe `characters` to hear of those that it adds.

    >>> importer = CharacterImporter(Campaign())
    >>> importer.observe(lambda change: print(change.new), "characters")
    >>> importer.characters
    ()
    """

    _bundle = "importer"
    characters = traitlets.Tuple(
        read_only=True, help="Those that this widget has added, as they are now. Undoing takes them out."
    )

    def __init__(self, campaign: Campaign | None = None, *, seed: int | None = None, **traits: Any) -> None:
        super().__init__(campaign, seed, **traits)
        self._replaced: dict[int, int] = {}  # for each member added, the revision that Undo would go back to
        self._sit(NARRATOR, Look(whole=False))

    def _revisions(self) -> dict[int, int]:
        with self._keeper.reading() as state:
            return {key: state.revision(Member, key) for key in state.cast}

    def _do(self, name: str, arguments: Json, id: str | None = None) -> Any:
        if name != "add":
            return super()._do(name, arguments, id)
        with self._keeper.store.lock:
            before = self._revisions()
            result = super()._do(name, arguments, id)
            for key, _ in sorted(self._revisions().items() - before.items()):
                self._replaced.setdefault(key, before.get(key, 0))
            self._refresh()
        return result

    def _follow(self, view: Json) -> None:
        with self._keeper.reading() as state:
            added = tuple(
                state.sheet(key)
                for key, replaced in self._replaced.items()
                if key in state.cast and state.revision(Member, key) > replaced
            )
        self.set_trait("characters", added)

    def _picture(self) -> str:
        added = [f"Added {each.name}." for each in self.characters]
        return card("Bring a character", added or ["Run this cell to paste a write-up or drop a file."])
