"""The routes: a seat's page, and the Narrator's invitations. Each needs a seat's key."""

from __future__ import annotations

import json
from pathlib import Path, PurePath
from typing import Any

from tornado import template, web
from typing_extensions import TypedDict

from ..campaign import NARRATOR, Seat
from ..connection import log
from ..rules.errors import Refused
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


class Invitation(TypedDict):
    seat: str
    label: str
    key: str
    url: str
    here: bool


class InvitationsView(TypedDict):
    lan: bool
    addresses: list[str]
    seats: list[Invitation]


class Bundles(web.StaticFileHandler):
    def get_content_type(self) -> str:
        # Windows's own table may call a script plain text, which browsers will not run.
        kind = {".js": "javascript", ".css": "css"}.get(PurePath(self.path).suffix, "plain")
        return f"text/{kind}; charset=utf-8"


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

    def page(self, title: str = "", start: str = "", *, refused: bool = False, cause: str = "") -> None:
        def static(name: str) -> str:  # relative, since a proxy may have put the table under a path
            return Bundles.make_static_url(self.settings, name).lstrip("/")

        self.finish(_PAGE.generate(static=static, title=title, start=start, refused=refused, cause=cause))

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        if not isinstance(
            error, web.HTTPError | Refused
        ):  # Tornado's own line would give the address, and its key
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
        view, learning = self.venue.keeper.view(self.seat), self.venue.learning
        start = json.dumps({"view": view, "learning": learning}).replace("<", "\\u003c")
        self.page("Learn the rules" if learning else view["seat"]["name"] or view["title"], start)


class Invitations(SeatHandler):
    def prepare(self) -> None:
        super().prepare()
        if self.seat != NARRATOR:
            raise web.HTTPError(403)

    def get(self) -> None:
        venue, here = self.venue, {page.seat for page in self.venue.pages}
        seats = [
            Invitation(seat=str(seat), label=label, key=key, url=venue.link(key, seat), here=seat in here)
            for seat, label, key in venue.keeper.invitations()
        ]
        self.finish(
            dict(
                InvitationsView(
                    lan=venue.lan or bool(venue.url),
                    addresses=[] if venue.url else venue.addresses,
                    seats=seats,
                )
            )
        )

    def post(self) -> None:
        """Replace a seat's key, or choose the address that links give."""
        venue, named, address = (
            self.venue,
            self.get_query_argument("seat", ""),
            self.get_query_argument("address", ""),
        )
        venue.addresses.sort(key=lambda each: each != address)
        try:
            for seat in [seat for seat, _, _ in venue.keeper.invitations() if str(seat) == named]:
                venue.keeper.replace_key(seat)
                venue.announce(seat)
        except Refused as refusal:
            self.set_status(507)
            self.finish({"error": str(refusal)})
        else:
            venue.sweep()
            self.get()


class QrCode(Invitations):
    SUPPORTED_METHODS = ("GET",)

    def get(self) -> None:
        import segno  # few evenings need a new code

        self.set_header("Content-Type", "image/svg+xml")
        code = segno.make(self.venue.link(self.get_query_argument("of")[:64]), micro=False)
        code.save(self, kind="svg", light="white", omitsize=True)  # type: ignore[arg-type]
