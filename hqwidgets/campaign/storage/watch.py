"""Hearing of changes, whether they are made here or by another process."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from ...rules.errors import Refused
from .store import Store

POLL_SECONDS = 0.04
WATCHER = "hqwidgets"  # the name of its thread
log = logging.getLogger("hqwidgets")


class Watcher:
    """Polls on a thread, because an asyncio poller would stall while a notebook cell runs."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.polls = store.path is not None  # turned off by an owner who calls `look` itself
        self.lock = threading.RLock()  # held while listeners run, so that none hears older news after newer
        self._listeners: list[Callable[[], None]] = []
        self._stopped: threading.Event | None = None
        self._seen = store.generation

    def add(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)
        if self.polls and not self._stopped:
            self._stopped = threading.Event()
            with suppress(RuntimeError):  # where there are no threads, there is no other process either
                threading.Thread(target=self._poll, args=[self._stopped], name=WATCHER, daemon=True).start()

    def remove(self, listener: Callable[[], None]) -> None:
        self._listeners = [each for each in self._listeners if each != listener]
        if not self._listeners and self._stopped:
            self._stopped.set()
            self._stopped = None

    def notify(self) -> None:
        with self.lock:
            self._seen = self._store.generation
            for listener in list(self._listeners):
                try:
                    listener()
                except Exception:  # the step is saved, and one broken listener must not say otherwise
                    log.exception("A listener to the campaign failed")

    def tell_again(self) -> None:
        """For a listener that could not read the file: notify again at the next look."""
        self._seen = -1

    def look(self) -> None:
        """Notify if anything else has changed the file since the listeners last heard."""
        with suppress(Refused), self._store.transaction():  # a busy file is looked at again next time
            pass
        if self._seen != self._store.generation:
            self.notify()

    def _poll(self, stopped: threading.Event) -> None:
        while not stopped.wait(POLL_SECONDS):
            self.look()
