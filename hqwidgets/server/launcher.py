"""Voila, with only the routes that a table needs."""

from __future__ import annotations

import asyncio
import logging
import os
import signal
import socket
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tornado import httpserver, ioloop, web
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration

from ..campaign import Campaign, keeper_of
from ..widgets.base import STATIC
from . import limits
from .handlers import Invitations, Nowhere, Page, QrCode, SeatSocket, Venue
from .kernels import NOTEBOOK, Kernels, OwnPython
from .served import CAMPAIGN_VARIABLE

SWEEP_MS = 2_000
LOOK_MS = 200  # for what a notebook saves; a seat's own steps are passed on at once
_LONGEST_SOCKET_FOLDER = 80  # of the 104 bytes that macOS allows a socket's path


class Launcher(Voila):  # type: ignore[misc]
    """Voila runs the notebook and keeps the kernels. In place of its JupyterLab front end, which is megabytes
    and seconds to load, pages get the dashboard's own script."""

    venue: Venue

    def __init__(self, connection_dir: str) -> None:
        config = Config()
        config.KernelManager.autorestart = False  # a page whose kernel dies takes a warm one instead
        # Another socket may take a port between its being chosen and bound, which cannot happen to a path.
        if os.name == "posix" and len(os.fsencode(connection_dir)) <= _LONGEST_SOCKET_FOLDER:
            config.KernelManager.transport = "ipc"
        super().__init__(config=config, notebook_path=str(NOTEBOOK), log_level=logging.ERROR)
        # Not `initialize`, which would run any voila.py in the current folder.
        self.voila_configuration = VoilaConfiguration(parent=self, kernel_spec_manager_class=OwnPython)
        self.template_paths = [str(Path(__file__).with_name("templates"))]
        self.connection_dir = connection_dir
        # Unused, but Voila would otherwise save one in the user's folders.
        self.cookie_secret = os.urandom(32)

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        return settings | {
            "compress_response": True,
            "static_path": str(STATIC),  # named by their hash, and so cached for good
            "websocket_ping_interval": 15,
            "log_function": lambda _: None,  # addresses hold keys
        }

    def init_handlers(self) -> list[Any]:
        routes = {"/": Page, "/seat": SeatSocket, "/invitations": Invitations, "/qr": QrCode, ".*": Nowhere}
        return [(route, handler, {"venue": self.venue}) for route, handler in routes.items()]

    async def serve(
        self,
        campaign: Campaign,
        sockets: list[socket.socket],
        origin: str,
        lan: bool,
        ready: Callable[[], None],
    ) -> None:
        stopping, loop = asyncio.Event(), asyncio.get_running_loop()
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stopping.set))
        settings = self.init_settings()
        kernels = Kernels(self.kernel_manager, os.environ | {CAMPAIGN_VARIABLE: str(campaign.path or "")})
        self.venue = Venue(keeper_of(campaign), kernels, origin, lan, learning=campaign.path is None)
        application = web.Application(self.init_handlers(), **settings)
        server = httpserver.HTTPServer(application, max_body_size=limits.PLAYER_MESSAGE)
        try:
            server.add_sockets(sockets)
            ioloop.PeriodicCallback(self.venue.sweep, SWEEP_MS).start()
            ioloop.PeriodicCallback(self.venue.keeper.watcher.look, LOOK_MS).start()
            ready()
            await stopping.wait()
        finally:
            server.stop()
            pages = list(self.venue.pages)
            for page in pages:
                page.leave()
            await asyncio.gather(*(page.relay for page in pages), return_exceptions=True)
            await kernels.close()


def launch(
    campaign: Campaign, sockets: list[socket.socket], origin: str, lan: bool, ready: Callable[[], None]
) -> None:
    """Serve a campaign until Ctrl-C, or only the lessons if it has no file. No kernel outlives the call."""
    with tempfile.TemporaryDirectory(prefix="hqwidgets-") as folder:
        launcher = Launcher(folder)
        launcher._init_asyncio_patch()
        asyncio.run(launcher.serve(campaign, sockets, origin, lan, ready))
