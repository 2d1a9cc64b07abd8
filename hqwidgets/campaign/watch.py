"""Hearing of changes, whether they are made here or by another process."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable

from ..rules.errors import Refused
from .store import Store

POLL_SECONDS = 0.04
log = logging.getLogger("hqwidgets")


class Watcher:
    """Polls on a thread, because an asyncio poller would stall while a notebook cell runs."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.polls = store.path is not None  # turned off by an owner who knows when to call `look`
        self._listeners: list[Callable[[], None]] = []
        self._stopped: threading.Event | None = None
        self._seen = 0

    def add(self, listener: Callable[[], None]) -> None:
        if not self._listeners:
            self._seen = self._store.data_version()
        self._listeners.append(listener)
        if self.polls and not self._stopped:
            self._stopped = threading.Event()
            threading.Thread(target=self._poll, args=[self._stopped], name="hqwidgets", daemon=True).start()

    def remove(self, listener: Callable[[], None]) -> None:
        self._listeners = [each for each in self._listeners if each != listener]
        if not self._listeners:
            self.stop()

    def stop(self) -> None:
        if self._stopped:
            self._stopped.set()
        self._stopped = None

    def notify(self) -> None:
        # Under the lock, so that an older view can never be sent after a newer one.
        with self._store.lock:
            for listener in list(self._listeners):
                try:
                    listener()
                except Exception:  # the step is saved, and one broken listener must not say otherwise
                    log.exception("A listener to the campaign failed")

    def look(self) -> None:
        """Notify if another process has saved since the last look."""
        try:
            seen, self._seen = self._seen, self._store.data_version()
        except Refused:  # the file is busy or closing, and the next look will do
            return
        if seen != self._seen:
            self.notify()

    def _poll(self, stopped: threading.Event) -> None:
        while not stopped.wait(POLL_SECONDS):
            self.look()
