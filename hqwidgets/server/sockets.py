"""A seat's websocket, which carries one connection."""

import asyncio
import json
import threading
import time
from contextlib import suppress

from tornado import websocket

from ..connection import Connection, Reply
from . import limits
from .handlers import SeatHandler
from .venue import FULL, OPENED_ELSEWHERE

_RETRY_SECONDS = 0.5


def _is_worth_retrying(reply: Reply | None, since: float) -> bool:
    return bool(reply and reply.get("busy")) and time.monotonic() - since < limits.LOCK_PATIENCE


class SeatSocket(SeatHandler, websocket.WebSocketHandler):
    """Commands are carried out as they come. Questions go to a thread, so that no tap waits for one."""

    _connection: Connection | None = None

    @property
    def max_message_size(self) -> int:
        return limits.NARRATOR_MESSAGE if self.seat.is_narrator else limits.PLAYER_MESSAGE

    def check_origin(self, origin: str) -> bool:
        # A proxy may change the host.
        return origin == self.venue.public_origin or super().check_origin(origin)

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self._allowance, self._last = float(limits.BURST), time.monotonic()
        self._questions: list[object] = []
        self._commands: list[tuple[object, float]] = []  # each with the time at which it came
        others = [
            page for page in self.venue.pages if page.seat == self.seat and isinstance(page, SeatSocket)
        ]
        if self.venue.learning and len(others) >= limits.LEARNERS:  # the others are classmates, not old tabs
            return self.close(FULL)
        if not self.venue.learning and len(others) >= limits.PAGES_PER_SEAT:
            others[0].leave(OPENED_ELSEWHERE)
        self.venue.pages.append(self)
        self._connection = Connection(
            self.venue.keeper, self.seat, lambda view: self.tell(f'{{"view":{view}}}'), self.venue.look
        )
        return self._connection.open()

    def tell(self, news: str) -> None:
        with suppress(websocket.WebSocketClosedError):
            self.write_message(news).add_done_callback(lambda sent: sent.cancelled() or sent.exception())

    def on_message(self, message: str | bytes) -> None:
        if not (connection := self._connection):
            return None
        now = time.monotonic()
        self._allowance = min(limits.BURST, self._allowance + (now - self._last) * limits.MESSAGES_PER_SECOND)
        self._last = now
        try:
            parsed = json.loads(message)
        except (ValueError, RecursionError):
            return self.tell(json.dumps({"error": "That message was not understood."}))
        if self._allowance < 1 or len(self._questions) + len(self._commands) >= limits.BURST:
            id = str(parsed.get("id"))[:64] if isinstance(parsed, dict) else None
            return self.tell(
                json.dumps({"id": id, "error": "That was too much at once. Wait a moment and try again."})
            )
        self._allowance -= 1
        if connection.may_be_slow(parsed):
            self._questions.append(parsed)
            if len(self._questions) == 1:
                self._answer_next(connection)
        else:
            self._commands.append((parsed, now))
            if len(self._commands) == 1:
                self._carry_out()
        return None

    def _carry_out(self) -> None:
        """While another program has the file, this page's commands wait in order, and other pages go on."""
        while self._commands and self._connection:
            message, came = self._commands[0]
            reply = self._connection.receive(message)
            if _is_worth_retrying(reply, came):
                asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._carry_out)
                return
            del self._commands[0]
            if reply:
                self.tell(json.dumps(reply))

    def _answer_next(self, connection: Connection) -> None:
        """One question at a time, so that no page can take more than one thread."""
        loop, question = asyncio.get_running_loop(), self._questions[0]

        def answer() -> None:
            began = time.monotonic()
            while _is_worth_retrying(reply := connection.receive(question), began):
                time.sleep(_RETRY_SECONDS)
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(answered, reply and json.dumps(reply))

        def answered(reply: str | None) -> None:
            if reply:
                self.tell(reply)
            del self._questions[0]
            if self._questions and self._connection:
                self._answer_next(connection)

        threading.Thread(target=answer, name="hqwidgets question", daemon=True).start()

    def leave(self, code: int | None = None) -> None:
        self.close(code)
        self.on_close()

    def on_close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
            self.venue.pages.remove(self)
