"""The Narrator's routes: invitations, letting phones join, and changing campaign."""

import asyncio
from collections.abc import Callable
from typing import Any

from tornado import web
from tornado.http1connection import HTTP1Connection
from typing_extensions import TypedDict

from ..campaign import NARRATOR, Campaign
from ..campaign.transfer.archive import MAX_ARCHIVE
from ..rules.errors import Refused
from . import shelf
from .handlers import SeatHandler


class Invitation(TypedDict):
    seat: str
    label: str
    key: str
    url: str
    here: bool


class InvitationsView(TypedDict):
    lan: bool  # whether other devices may join, over the network or through `--url`
    proxied: bool
    host: bool  # whether this page may change that
    reached: bool  # whether any other device has got through
    addresses: list[str]
    seats: list[Invitation]


class CampaignsView(TypedDict):
    open: str
    folder: str
    largest_export: int  # in bytes
    campaigns: list[shelf.Shelved]


class NarratorHandler(SeatHandler):
    """Answers in JSON, a refusal too."""

    def prepare(self) -> None:
        super().prepare()
        if self.seat != NARRATOR:
            raise web.HTTPError(403)

    @property
    def is_host(self) -> bool:
        """Behind `--url` every request comes from this machine, and the Narrator's cannot be told apart."""
        return self.is_local and not self.venue.url

    def check_host(self) -> None:
        if self.venue.url:
            raise Refused("This cannot be done from the page while the table is served with --url.")
        if not self.is_host:
            raise Refused(
                "This can be done only on the computer that runs hqwidgets, from the Narrator’s link."
            )

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        error = kwargs.get("exc_info", (None, None))[1]
        if isinstance(error, Refused):
            self.set_status(409)
            self.finish({"error": str(error)})
        else:
            super().write_error(status_code, **kwargs)

    def send_invitations(self) -> None:
        venue, here = self.venue, {page.seat for page in self.venue.pages}
        seats = [
            Invitation(seat=str(seat), label=label, key=key, url=venue.link(key, seat), here=seat in here)
            for seat, label, key in venue.keeper.invitations()
        ]
        view = InvitationsView(
            lan=venue.door.lan or bool(venue.url),
            proxied=bool(venue.url),
            host=self.is_host,
            reached=venue.reached,
            addresses=[] if venue.url else venue.door.addresses,
            seats=seats,
        )
        self.finish(dict(view))


class Invitations(NarratorHandler):
    def get(self) -> None:
        self.venue.door.find_addresses()  # the laptop may have joined a network since
        self.send_invitations()

    async def post(self) -> None:
        """Replace a seat's key, or choose the address that links give."""
        venue, named = self.venue, self.get_argument("seat", "")
        venue.door.prefer(self.get_argument("address", ""))
        for seat in [seat for seat, _, _ in venue.keeper.invitations() if str(seat) == named]:
            venue.keeper.replace_key(seat)
            venue.announce(seat)
        venue.sweep()
        if named:  # or the newest backup would bring the old link back, should the file be lost
            await asyncio.to_thread(venue.back_up, venue.campaign)
        self.send_invitations()


class QrCode(NarratorHandler):
    def get(self) -> None:
        import segno  # few evenings need a new code

        self.set_header("Content-Type", "image/svg+xml")
        code = segno.make(self.venue.link(self.get_query_argument("of")[:64]), micro=False)
        code.save(self, kind="svg", light="white", omitsize=True)  # type: ignore[arg-type]


class Lan(NarratorHandler):
    def post(self) -> None:
        """Let other devices on this machine's networks join, or stop letting them."""
        self.check_host()
        self.venue.set_lan(self.get_argument("on") == "true")
        self.send_invitations()


class ShelfHandler(NarratorHandler):
    def prepare(self) -> None:
        super().prepare()
        self.check_host()

    async def change_to(self, opening: Callable[..., Campaign], *arguments: object) -> None:
        """Serve another campaign in place of this, and answer with the key of its Narrator's seat."""
        try:
            campaign = await asyncio.to_thread(opening, *arguments)
        except OSError as error:
            raise Refused(f"{error.filename} cannot be used: {error.strerror}.") from error
        self.finish({"key": await self.venue.change_to(campaign)})


class Campaigns(ShelfHandler):
    async def get(self) -> None:
        path = self.venue.campaign.path
        assert path
        listed = await asyncio.to_thread(shelf.campaigns)
        self.finish(
            dict(
                CampaignsView(
                    open=shelf.id_of(path),
                    folder=str(shelf.own_folder()),
                    largest_export=MAX_ARCHIVE,
                    campaigns=listed,
                )
            )
        )

    async def post(self) -> None:
        """Open a listed campaign, or start one."""
        if id := self.get_argument("id", ""):
            await self.change_to(shelf.reopen, id)
        else:
            await self.change_to(shelf.start, self.get_argument("title"), self.get_argument("rules"))


@web.stream_request_body  # so that only the Narrator can send a body this large
class Restoring(ShelfHandler):
    def prepare(self) -> None:
        super().prepare()
        assert isinstance(self.request.connection, HTTP1Connection)
        self.request.connection.set_max_body_size(MAX_ARCHIVE)
        self.exported = bytearray()

    def data_received(self, chunk: bytes) -> None:
        self.exported += chunk

    async def post(self) -> None:
        await self.change_to(shelf.restore, bytes(self.exported))
