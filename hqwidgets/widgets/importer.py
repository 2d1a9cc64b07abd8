"""Bringing characters into a campaign."""

from typing import Any

import traitlets

from ..campaign import Campaign, Look
from ..campaign.commands.cast import add
from ..campaign.model.records import Member
from ..connection import Connection
from ..stills import card
from .base import Widget


class _Importing(Connection):
    """Remembers the revision that it gave each member, so that Undo is seen to take them out again."""

    def open(self) -> None:
        self.added: dict[int, int] = {}
        super().open()

    def do(self, name: str, arguments: dict[str, Any], id: str | None = None) -> Any:
        result = super().do(name, arguments, id)
        if name == add.name and result:
            state = self.keeper.state()
            self.added = {key: state.revision(Member, key) for key in result} | self.added
            self.keeper.watcher.notify()
        return result


class CharacterImporter(Widget):
    """Paste a write-up, drop a file or build a new hero, look it over, and add it to `campaign`.

    Observe `characters` to hear of those that it adds. From a player's seat it builds a sheet for the
    Narrator to accept.

    >>> importer = CharacterImporter(Campaign())
    >>> importer.observe(lambda change: print(change.new), "characters")
    >>> importer.characters
    ()
    """

    _piece = "importer"
    _connection: _Importing
    characters = traitlets.Tuple(
        read_only=True, help="Those that this widget has added, as they are now. Undoing takes them out."
    )

    def __init__(self, campaign: Campaign | None = None, *, seed: int | None = None, **traits: Any) -> None:
        self._connect(campaign, seed, Look("importer"), _Importing)
        super().__init__(**traits)

    def _follow(self) -> None:
        state, added = self._connection.keeper.state(), sorted(self._connection.added.items())
        self.set_trait(
            "characters", tuple(state.sheet(key) for key, at in added if state.revision(Member, key) >= at)
        )

    def _picture(self) -> str:
        added = [f"Added {each.name}." for each in self.characters]
        return card("Bring a character", added or ["Run this cell to paste a write-up or drop a file."])
