"""A Narrator's own notebook, served through Voila to each seat. Only the routes that it needs are open."""

from __future__ import annotations

import ast
import json
import logging
import os
import secrets
import tempfile
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from hashlib import sha256
from importlib.machinery import PathFinder
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import nbformat
from tornado import web
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from ..rules.errors import Refused
from . import limits
from .client import Client
from .handlers import SeatHandler
from .kernel import FOR_PLAYERS, OPENING_VARIABLE, OWN_VARIABLE
from .kernels import Kernel, Kernels, OwnPython
from .venue import Venue

_ASSETS = ("/voila/templates/", "/voila/static/", "/voila/api/themes/", "/voila/labextensions/")
_KERNEL = r"(?P<kernel_id>[\w-]+)"
_NEED_THE_INTERNET = ["@jupyterlab/mathjax2-extension:plugin"]
# Jupyter counts the timeout from the last answer, so it must be well above the interval.
_PINGS = {"ws_ping_interval": 10_000, "ws_ping_timeout": 40_000}
_LOADING_SECONDS = 3
_LONGEST_SOCKET_FOLDER = 50  # a kernel's id takes the rest of the 104 bytes that macOS allows a socket's path


def check_notebook(path: Path) -> None:
    try:
        nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    except OSError:
        raise
    except Exception as error:  # nbformat fails in many ways on what is no notebook
        raise Refused(f"{path} is not a Jupyter notebook.") from error


def opening_imports(path: Path) -> Iterator[str]:
    """The modules that a notebook imports before it does anything else.

    It stops at any from the notebook's own folder, which may need a seat.
    """
    cells = nbformat.read(path, as_version=4).cells  # type: ignore[no-untyped-call]
    with suppress(SyntaxError, ValueError):
        for line in ast.parse(next((x.source for x in cells if x.cell_type == "code"), "")).body:
            if not isinstance(line, ast.Import | ast.ImportFrom):
                return
            for name in [x.name for x in line.names] if isinstance(line, ast.Import) else [line.module or ""]:
                if PathFinder.find_spec(name.partition(".")[0], [str(path.parent)]):
                    return
                yield name


def _cookie_for(key: str) -> str:
    """One browser may hold several seats, so each has a cookie of its own."""
    return f"hqwidgets-{sha256(key.encode()).hexdigest()[:12]}"


def _own_kernel(handler: web.RequestHandler) -> Kernel:
    """The kernel that a request names, if the request comes from that kernel's seat."""
    kernels: Kernels = handler.settings["kernels"]
    id = handler.path_kwargs["kernel_id"]
    if not (kernel := kernels.seated.get(id)):
        raise web.HTTPError(410 if id in kernels.evicted else 404)
    cookie = handler.get_cookie(_cookie_for(kernel.key), "")
    if not secrets.compare_digest(cookie.encode(), kernel.key.encode()):
        raise web.HTTPError(403)
    return kernel


class NotebookPage(SeatHandler, TornadoVoilaHandler):  # type: ignore[misc]
    _kernel: Kernel | None = None

    def initialize(self, venue: Venue, voila: _Voila) -> None:  # type: ignore[override]
        self.venue, self._voila = venue, voila

    async def prepare(self) -> None:  # type: ignore[override]
        SeatHandler.prepare(self)  # before anything else: no key, no kernel
        await TornadoVoilaHandler.prepare(self)
        voila, kernels = self._voila, self.settings["kernels"]
        label = next(label for seat, label, _ in self.venue.keeper.invitations() if seat == self.seat)
        self._kernel = kernel = await kernels.take(self.seat, self.key, label)
        self.set_cookie(_cookie_for(self.key), self.key, httponly=True, samesite="Lax")
        # Other people's notebooks draw with all manner of scripts, which the table's own policy would stop.
        self.set_header("Content-Security-Policy", "frame-ancestors 'none'")
        own = {
            "disabledExtensions": _NEED_THE_INTERNET,
            "hqwidgetsKernel": f"{voila.base_url}api/kernels/{kernel.id}",
            "hqwidgetsTable": self.seat.is_narrator and f"{voila.base_url}table?key={self.key}",
        }
        TornadoVoilaHandler.initialize(
            self,
            notebook_path=Path(voila.notebook_path).name,
            template_paths=voila.template_paths,
            config=voila.config,
            voila_configuration=VoilaConfiguration(
                parent=voila,
                show_tracebacks=self.seat.is_narrator,
                page_config_hook=lambda page_config, **_: page_config | own,
            ),
        )

    @property
    def kernel_manager(self) -> Any:
        """Voila asks this for a new kernel, and gets the one that is already seated."""
        assert self._kernel
        id = self._kernel.id
        return SimpleNamespace(
            start_kernel=lambda **_: id, get_kernel=self.settings["kernel_manager"].get_kernel
        )

    def on_finish(self) -> None:
        if self._kernel:
            self._kernel.sockets -= 1
            self.settings["kernels"].keep_one_ready(after=_LOADING_SECONDS)


class KernelStatus(web.RequestHandler):
    async def get(self, kernel_id: str) -> None:
        kernel, manager = _own_kernel(self), self.settings["kernel_manager"]
        if not await kernel.kernels.is_alive(kernel_id):
            kernel.leave()
            raise web.HTTPError(404)
        self.finish(manager.kernel_model(kernel_id))


class KernelShutdown(web.RequestHandler):
    def post(self, kernel_id: str) -> None:
        _own_kernel(self).leave()


class KernelSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    _kernel: Kernel | None = None

    async def prepare(self) -> None:
        self._asked_for = _own_kernel(self)
        await super().prepare()

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.finish()  # Jupyter's own error page needs a user, whom a refused request does not have

    @property
    def max_message_size(self) -> int:
        return limits.NARRATOR_MESSAGE if self._asked_for.seat.is_narrator else limits.PLAYER_MESSAGE

    async def open(self, kernel_id: str) -> None:
        if kernel_id not in self._asked_for.kernels.seated:  # it was freed during the handshake
            self.close()
            return
        self.set_nodelay(True)
        self._kernel = self._asked_for
        self._kernel.sockets += 1
        await super().open(kernel_id)

    def on_close(self) -> None:
        if self._kernel:
            self._kernel.sockets -= 1
            super().on_close()


class _Voila(Voila):  # type: ignore[misc]
    template_paths: list[str]

    def __init__(self, notebook: Path, base_url: str, connection_dir: str) -> None:
        config = Config()
        config.KernelManager.autorestart = False  # a page whose kernel dies loads again instead
        # Another socket may take a port between its being chosen and bound, which cannot happen to a path.
        if os.name == "posix" and len(os.fsencode(connection_dir)) <= _LONGEST_SOCKET_FOLDER:
            config.KernelManager.transport = "ipc"
        config.KernelManager.client_factory = Client
        config.ZMQChannelsWebsocketConnection.limit_rate = False  # it would drop views in silence
        config.VoilaExecutor.cell_error_instruction = FOR_PLAYERS
        config.VoilaConfiguration.allow_template_override = "NO"
        config.VoilaConfiguration.allow_theme_override = "NOTEBOOK"
        config.VoilaConfiguration.kernel_spec_manager_class = OwnPython
        config.VoilaConfiguration.extension_denylist = ["@jupyter-notebook/lab-extension"]
        super().__init__(config=config, notebook_path=str(notebook), base_url=base_url, server_url="/")
        self.log_level, self.root_dir = logging.CRITICAL, str(notebook.parent)
        # Not `initialize`, which would run any voila.py in the current folder.
        self.voila_configuration = VoilaConfiguration(parent=self)
        self.setup_template_dirs()
        self.template_paths = [str(Path(__file__).with_name("templates") / "voila"), *self.template_paths]
        self.connection_dir = connection_dir
        self.cookie_secret = os.urandom(32)  # or Voila would save one in the user's folders


@asynccontextmanager
async def serving(
    venue: Venue, notebook: Path, own: tuple[Sequence[Path], Sequence[Path]]
) -> AsyncIterator[tuple[list[Any], dict[str, Any]]]:
    """The routes and settings that a notebook adds to the table's. No kernel outlives the context."""
    with tempfile.TemporaryDirectory(prefix="hqwidgets-") as folder:
        voila = _Voila(notebook, f"{venue.prefix}/", folder)
        settings = voila.init_settings()
        # Its warnings quote addresses, and so keys.
        logging.getLogger("tornado.general").setLevel(logging.ERROR)
        env = {
            OWN_VARIABLE: json.dumps(own, default=str),
            OPENING_VARIABLE: " ".join(opening_imports(notebook)),
        }
        kernels = Kernels(voila.kernel_manager, venue, notebook.parent, env)
        routes = [
            ("/", NotebookPage, {"venue": venue, "voila": voila}),
            (f"/api/kernels/{_KERNEL}", KernelStatus),
            (f"/api/kernels/{_KERNEL}/channels", KernelSocket),
            (f"/voila/api/shutdown/{_KERNEL}", KernelShutdown),
            *(route for route in voila.init_handlers() if route[0].startswith(_ASSETS)),
        ]
        kernels.keep_one_ready()
        more = {"kernels": kernels, "allow_origin": venue.public_origin}
        try:
            yield routes, settings | more | _PINGS
        finally:
            await kernels.close()
