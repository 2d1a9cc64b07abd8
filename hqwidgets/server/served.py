"""The dashboard as it runs in a served kernel."""

from __future__ import annotations

import logging
import os

from ..campaign import Campaign, Look, Seat
from ..rules.errors import Refused
from ..widgets.dashboard import Dashboard

CAMPAIGN_VARIABLE = "HQWIDGETS_CAMPAIGN"
CHANGED = "changed"  # the server's word that the file has been saved


class ServedDashboard(Dashboard):
    """Starts empty, so that it can be kept warm for anyone. The server's first message seats it for good."""

    _bundle = ""  # the page has its script already

    def __init__(self) -> None:
        # Standard error is the server's terminal, whereas the kernel's own would be sent to pages.
        logging.getLogger("hqwidgets").addHandler(logging.StreamHandler(open(2, "w", closefd=False)))  # noqa: SIM115
        path = os.environ.get(CAMPAIGN_VARIABLE)
        self._seated = False
        super().__init__(Campaign.open(path) if path else None)
        self._keeper.watcher.polls = False  # the server looks once for every seat
        self._keeper.store.defer_checkpoints()

    def _take_seat(self) -> None:
        # Reading once and rehearsing a command now, while nobody waits, makes the first view and tap quick.
        self._keeper.view()
        try:
            self._keeper.do("move", {})
        except Refused:
            return

    def _on_message(self, widget: object, message: object, buffers: object) -> None:
        if message == CHANGED:
            self._keeper.watcher.look()
        elif self._seated:
            super()._on_message(widget, message, buffers)
        elif isinstance(message, dict):
            self._seated = True
            self._sit(Seat(**message), Look())
