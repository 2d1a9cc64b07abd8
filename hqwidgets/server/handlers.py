"""A seat's page, and what all routes share: each needs a seat's key."""

import json
from pathlib import Path, PurePath
from secrets import compare_digest
from typing import Any

from tornado import template, web

from ..campaign import Seat
from ..campaign.sample import sample_path
from ..connection import log
from ..rules.errors import Refused
from .network import LOOPBACK
from .venue import Venue

_PAGE = template.Template(
    (Path(__file__).with_name("templates") / "hqwidgets.html").read_text(encoding="utf-8")
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; connect-src 'self' ws: wss:; img-src 'self' data: blob:; "
    "font-src data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_RELAYED = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")


class Bundles(web.StaticFileHandler):
    def get_content_type(self) -> str:
        # Windows's own table may call a script plain text, which browsers will not run.
        kind = {".js": "javascript", ".css": "css"}.get(PurePath(self.path).suffix, "plain")
        return f"text/{kind}; charset=utf-8"


class SeatHandler(web.RequestHandler):
    seat: Seat
    key = ""

    def initialize(self, venue: Venue) -> None:
        self.venue = venue

    def set_default_headers(self) -> None:
        for name, value in _HEADERS.items():
            self.set_header(name, value)

    @property
    def is_local(self) -> bool:
        """Whether a browser on this machine is asking. A tunnel or a proxy connects from here too."""
        request = self.request
        own_origin = f"http://{request.host}"
        return (
            request.remote_ip == LOOPBACK
            and request.host_name in (LOOPBACK, "localhost")
            and request.headers.get("Origin", own_origin) == own_origin
            and not any(name in request.headers for name in _RELAYED)
        )

    def prepare(self) -> None:
        self.venue.reached |= self.request.remote_ip != LOOPBACK
        self.key = self.get_query_argument("key", "")
        seat = self.venue.keeper.seat_of(self.key)
        if seat is None:
            raise web.HTTPError(403)
        self.seat = seat

    def page(self, title: str = "", start: str = "", *, refused: bool = False, cause: str = "") -> None:
        def static(name: str) -> str:  # relative, since a proxy may have put the table under a path
            return Bundles.make_static_url(self.settings, name).lstrip("/")

        sample = start and self.venue.campaign.path == sample_path()
        given = self.key.encode(errors="replace")
        elsewhere = refused and any(
            compare_digest(each.encode(), given) for each in self.venue.keys_elsewhere
        )
        if elsewhere:
            self.set_header("Hqwidgets-Elsewhere", "1")  # for a page that asks why its socket was refused
        # A page that failed with a good key would only fail again, so just one that has no seat keeps trying.
        knocks = self.get_status() == 403 and not hasattr(self, "seat")
        details = {
            "knocks": knocks,
            "sample": sample,
            "refused": refused,
            "elsewhere": elsewhere,
            "cause": cause,
        }
        self.finish(_PAGE.generate(static=static, title=title, start=start, **details))

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        # Tornado's own line would give the address, and its key.
        if not isinstance(error, web.HTTPError | Refused):
            log.error("A request failed", exc_info=error)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        error = kwargs.get("exc_info", (None, None))[1]
        self.page(refused=status_code < 500, cause=str(error) if isinstance(error, Refused) else "")


class Nowhere(SeatHandler):
    def prepare(self) -> None:
        raise web.HTTPError(404)


class SeatPage(SeatHandler):
    def get(self) -> None:
        # The seat's own view comes with the page, so that it is painted before its socket opens.
        view, learning = self.venue.keeper.view(self.seat, self.venue.look), self.venue.learning
        opening = {"view": view, "learning": learning, "home": self.venue.keeper.home_of(self.seat)}
        start = json.dumps(opening).replace("<", "\\u003c")
        self.page("Learn the rules" if learning else view["seat"]["name"] or view["title"], start)
