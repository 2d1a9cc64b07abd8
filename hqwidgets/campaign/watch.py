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
        self.polls = store.path is not None  # turned off where someone else looks, and calls `notify`
        self._listeners: list[Callable[[], None]] = []
        self._stopped: threading.Event | None = None

    def add(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)
        if self.polls and not self._stopped:
            self._stopped = threading.Event()
            arguments = self._stopped, self._store.data_version()
            threading.Thread(target=self._poll, args=arguments, name="hqwidgets", daemon=True).start()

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

    def _poll(self, stopped: threading.Event, seen: int) -> None:
        while not stopped.wait(POLL_SECONDS):
            try:
                version = self._store.data_version()
            except Refused:  # the file is busy or closing: look again, unless stopped
                continue
            if version != seen:
                seen = version
                self.notify()
