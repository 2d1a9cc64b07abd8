"""A widget that shows a campaign from one seat, and follows it."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from ..campaign import NARRATOR, Campaign, Look, Seat, keeper_of
from ..campaign.keeper import dice_from
from ..campaign.records import Bout
from ..campaign.registry import Name, explain
from ..campaign.state import State
from ..rules.character import Character
from ..rules.contest import Json
from ..rules.errors import Refused
from .base import Widget

_NAMES = TypeAdapter(Annotated[tuple[Name, ...], Field(max_length=32)])


def warn_of_namesakes(state: State, sheets: Iterable[Character]) -> None:
    """Say so when a widget is given a sheet, and will show the campaign's different one of that name."""

    def rated(sheet: Character) -> set[tuple[str, int | None]]:
        return {(each.label, each.rating) for each in sheet.abilities}

    for sheet in sheets:
        if state.has(sheet.name) and rated(sheet) - rated(state.sheet(sheet.name)):
            warnings.warn(
                f"The campaign has another sheet for {sheet.name}, and that one is used. To change it, use "
                'add(..., if_present="replace").',
                stacklevel=3,
            )


class Seated(Widget):
    campaign: Campaign
    """The campaign shown. A widget given none keeps one of its own, in memory."""

    def __init__(self, campaign: Campaign | None, seed: int | None, **traits: Any) -> None:
        self.campaign = Campaign() if campaign is None else campaign
        self._keeper = keeper_of(self.campaign)
        self._dice = None if seed is None else dice_from(seed)
        # Plain attributes, so that no page can read or write them.
        self._seat = NARRATOR
        self._look = Look()
        self._opened: tuple[str, ...] = ()
        super().__init__(**traits)

    def _sit(self, seat: Seat, look: Look) -> None:
        self._seat, self._look = seat, look
        self._keeper.watcher.add(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        with self._keeper.store.lock:
            try:
                look = replace(self._look, sheets=(*self._look.sheets, *self._opened))
                view = self._keeper.view(self._seat, look)
            except Refused as refusal:
                self._show({"refused": str(refusal)})
            else:
                self._show(view)
                self._follow(view)

    def _follow(self, view: Json) -> None:
        """Bring the Python-side traits into step with a new view."""

    def _do(self, name: str, arguments: Json, id: str | None = None) -> Any:
        return self._keeper.do(name, arguments, self._seat, id, self._dice)

    def _ask(self, name: str, arguments: Json) -> Any:
        if name == "rule":
            from ..lessons.rulebook import rule  # few pages ask, so the rest need not load it

            with self._keeper.reading() as state:  # a contest keeps the rules that it began with
                bout = state.find(Bout, self._look.bout or state.table.bout)
                settings = bout.contest.lineup.settings if bout and bout.contest else state.settings
            return rule(str(arguments.get("topic")), settings)
        if name != "open_sheets":
            return self._keeper.ask(name, arguments, self._seat)
        try:
            self._opened = _NAMES.validate_python(arguments.get("names"))
        except ValidationError as error:
            raise explain(error) from None
        return self._refresh()

    def close(self) -> None:
        """Stop following the campaign, and remove the widget from the page."""
        if hasattr(self, "_keeper"):  # a refused constructor leaves a widget without one
            self._keeper.watcher.remove(self._refresh)
        super().close()
