"""The routes: a seat's page, its socket, and the Narrator's invitations. Each needs a seat's key."""

from __future__ import annotations

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import segno
from tornado import web, websocket

from ..campaign import NARRATOR, Keeper, Seat
from ..rules.errors import Refused
from . import limits
from .kernels import Kernel, Kernels
from .served import CHANGED

NO_SEAT, OPENED_ELSEWHERE = 4003, 4009  # close codes after which a page does not reconnect by itself
_HEAD_START = 0.01  # seconds for the page that tapped to draw, before every other kernel wants the processor
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; connect-src 'self' ws:; img-src 'self' data: blob:; "
    "font-src data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@dataclass
class Venue:
    """What the routes share."""

    keeper: Keeper
    kernels: Kernels
    origin: str  # as players reach it
    lan: bool
    learning: bool
    pages: list[SeatSocket] = field(default_factory=list)

    def link(self, key: str) -> str:
        return f"{self.origin}/?key={key}"

    def __post_init__(self) -> None:
        self.keeper.watcher.polls = False
        self.keeper.watcher.add(self._refresh)

    def _refresh(self) -> None:
        for page in self.pages:
            asyncio.get_running_loop().call_later(_HEAD_START, page.refresh)

    def sweep(self) -> None:
        """Turn out pages whose key no longer opens a seat, checkpoint the file, and send a heartbeat."""
        with suppress(Refused):  # a file that is busy now is looked at again next time
            seats = {key: self.keeper.seat_of(key) for key in {page.key for page in self.pages}}
            for page in list(self.pages):
                if seats[page.key] != page.seat:
                    page.leave(NO_SEAT)
            self.keeper.store.checkpoint()
        for page in self.pages:
            page.tell({})


class SeatHandler(web.RequestHandler):
    seat: Seat

    def initialize(self, venue: Venue) -> None:
        self.venue = venue

    def set_default_headers(self) -> None:
        for name, value in _HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        self.key = self.get_query_argument("key", "")
        seat = self.venue.keeper.seat_of(self.key)
        if seat is None:
            raise web.HTTPError(403)
        self.seat = seat

    def page(self, **values: object) -> str:
        template = self.settings["voila_jinja2_env"].get_template("hqwidgets.html")
        return str(template.render(static=self.static_url, **values))

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.finish(self.page(refused=status_code < 500))


class Nowhere(SeatHandler):
    def prepare(self) -> None:
        raise web.HTTPError(404)


class Page(SeatHandler):
    def get(self) -> None:
        # The seat's own view comes with the page, so that it is painted before any kernel answers.
        view = self.venue.keeper.view(self.seat)
        title = "Learn the rules" if self.venue.learning else view["seat"]["name"] or view["title"]
        self.finish(self.page(title=title, start={"view": view, "learning": self.venue.learning}))


class Invitations(SeatHandler):
    def prepare(self) -> None:
        super().prepare()
        if self.seat != NARRATOR:
            raise web.HTTPError(403)

    def get(self) -> None:
        venue, seats = self.venue, []
        for seat, label, key in venue.keeper.invitations():
            here = any(page.seat == seat for page in venue.pages)
            seats.append(
                {"seat": str(seat), "label": label, "key": key, "url": venue.link(key), "here": here}
            )
        self.finish({"lan": venue.lan, "seats": seats})

    def post(self) -> None:
        """Replace a seat's key."""
        keeper, named = self.venue.keeper, self.get_query_argument("seat")
        try:
            for seat, _, _ in keeper.invitations():
                if str(seat) == named:
                    keeper.replace_key(seat)
        except Refused as refusal:
            self.set_status(507)
            self.finish({"error": str(refusal)})
        else:
            self.venue.sweep()
            self.get()


class QrCode(Invitations):
    SUPPORTED_METHODS = ("GET",)

    def get(self) -> None:
        self.set_header("Content-Type", "image/svg+xml")
        code = segno.make(self.venue.link(self.get_query_argument("of")[:64]), micro=False)
        code.save(self, kind="svg", light="white", omitsize=True)  # type: ignore[arg-type]


class SeatSocket(SeatHandler, websocket.WebSocketHandler):
    """Joins one page to a kernel of its own, which is freed when the page goes.

    A page never learns of a kernel, and all that it sends arrives as a message to the dashboard widget.
    So it cannot run code, write a trait or reach another seat's kernel.
    """

    @property
    def max_message_size(self) -> int:
        return limits.NARRATOR_MESSAGE if self.seat.is_narrator else limits.PLAYER_MESSAGE

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self._kernel: Kernel | None = None
        self._allowance, self._last = float(limits.BURST), time.monotonic()
        self.venue.pages.append(self)
        most = limits.LEARNERS if self.venue.learning else limits.PAGES_PER_SEAT
        for page in [each for each in self.venue.pages if each.seat == self.seat][:-most]:
            page.leave(OPENED_ELSEWHERE)
        self.relay = asyncio.create_task(self._relay())

    async def _relay(self) -> None:
        kernel = await self.venue.kernels.take()
        try:
            kernel.send(vars(self.seat))
            self._kernel = kernel
            async for news in kernel.news():
                self.tell(news)
                if "result" in news:
                    self.venue.keeper.watcher.look()
        finally:
            self._kernel = None
            self.close()
            await asyncio.shield(self.venue.kernels.free(kernel))

    def refresh(self) -> None:
        if self._kernel:
            self._kernel.send(CHANGED)

    def tell(self, news: dict[str, Any]) -> None:
        with suppress(websocket.WebSocketClosedError):
            # A view is JSON already, and is passed on as it is.
            sent = self.write_message(f'{{"view":{news["view"]}}}' if "view" in news else json.dumps(news))
            sent.add_done_callback(lambda done: done.cancelled() or done.exception())

    def on_message(self, message: str | bytes) -> None:
        now = time.monotonic()
        self._allowance = min(limits.BURST, self._allowance + (now - self._last) * limits.MESSAGES_PER_SECOND)
        self._last = now
        try:
            parsed = json.loads(message)
            json.dumps(parsed, ensure_ascii=False, allow_nan=False).encode()
        except (ValueError, RecursionError):
            return self.tell({"error": "That message was not understood."})
        id = parsed.get("id") if isinstance(parsed, dict) else None
        if self._allowance < 1:
            return self.tell({"id": id, "error": "That was too much at once. Wait a moment and try again."})
        self._allowance -= 1
        if self._kernel is None:
            return self.tell({"id": id, "error": "The table is not ready yet."})
        return self._kernel.send(parsed)

    def leave(self, code: int | None = None) -> None:
        self.close(code)
        self.on_close()

    def on_close(self) -> None:
        if self in self.venue.pages:
            self.venue.pages.remove(self)
            self._kernel = None
            self.relay.cancel()
