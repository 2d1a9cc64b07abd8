"""Running the table's server until it is stopped."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path
from typing import Any

from tornado import httpserver, httputil, ioloop, web

from . import limits
from .handlers import Bundles, Nowhere, SeatPage
from .hosting import Campaigns, Invitations, Lan, QrCode, Restoring
from .sockets import SeatSocket
from .venue import Venue

SWEEP_MS = 2_000
LOOK_MS = 100  # for what another process saves; this one's own steps are passed on at once
BACKUP_MS = 10 * 60_000
# Python lets a busy thread run this long before another's turn. A tap needs a turn after each call to SQLite,
# so at the usual 5 ms it would crawl behind an import.
_TURN_SECONDS = 0.0002
_ROUTES = {
    "/(?:table)?": SeatPage,
    "/seat": SeatSocket,
    "/invitations": Invitations,
    "/qr": QrCode,
    "/lan": Lan,
    "/campaigns": Campaigns,
    "/restore": Restoring,
    ".*": Nowhere,
}
#: Gives more routes and settings for as long as the server runs, as serving a notebook does.
Addition = AbstractAsyncContextManager[tuple[list[Any], dict[str, Any]]]


class _Application(web.Application):
    def find_handler(self, request: httputil.HTTPServerRequest, **more: Any) -> Any:
        # Some proxies pass their path on, and some take it off.
        if request.path.startswith(f"{self.settings['prefix']}/"):
            request.path = request.path.removeprefix(self.settings["prefix"])
        return super().find_handler(request, **more)


async def _serve(venue: Venue, ready: Callable[[], None], addition: Addition) -> None:
    async def back_up() -> None:
        await asyncio.to_thread(venue.back_up, venue.campaign)

    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stopping.set))
    async with addition as (routes, settings):
        application = _Application(
            [*routes, *((route, handler, {"venue": venue}) for route, handler in _ROUTES.items())],
            **settings,
            prefix=venue.prefix,
            compress_response=True,
            static_path=Path(__file__).parent.with_name("static"),
            static_handler_class=Bundles,
            websocket_ping_interval=15,
            log_function=lambda _: None,  # addresses hold keys
        )
        server = httpserver.HTTPServer(application, max_body_size=limits.PLAYER_MESSAGE)
        venue.door.lead_to(server)
        ioloop.PeriodicCallback(lambda: venue.keeper.watcher.look(), LOOK_MS).start()
        ioloop.PeriodicCallback(venue.sweep, SWEEP_MS).start()
        ioloop.PeriodicCallback(back_up, BACKUP_MS).start()
        try:
            ready()  # which makes the seats' keys, so that the backup holds them
            await back_up()
            await stopping.wait()
        finally:
            venue.door.close()
            # Or a page would still be answered, and reload itself into the browser's error page.
            await server.close_all_connections()
            for page in list(venue.pages):
                page.leave()
    await back_up()


def launch(venue: Venue, ready: Callable[[], None], addition: Addition | None = None) -> None:
    """Serve a campaign until Ctrl-C, or only the lessons if it is a club's."""
    sys.setswitchinterval(_TURN_SECONDS)
    if addition and sys.platform == "win32":  # kernels' sockets need this kind of loop
        asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())
    try:
        asyncio.run(_serve(venue, ready, addition or nullcontext(([], {}))))
    finally:
        venue.campaign.close()  # which may not be the one that it began with
