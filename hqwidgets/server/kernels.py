"""Kernels that have already run the dashboard notebook, kept warm for whoever comes next."""

from __future__ import annotations

import asyncio
import logging
import sys
from collections.abc import AsyncIterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from queue import Empty
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from voila.execute import VoilaExecutor

from ..rules.contest import Json

NOTEBOOK = Path(__file__).with_name("dashboard.ipynb")
WARM = 2
log = logging.getLogger("hqwidgets")


class OwnPython(KernelSpecManager):
    """Always this Python, whichever kernels the machine has."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        quiet = ["--HistoryManager.enabled=False", "--IPKernelApp.log_level=ERROR"]
        # -P keeps the current folder off the import path.
        argv = [sys.executable, "-P", "-m", f"{__package__}.kernel", "-f", "{connection_file}", *quiet]
        return KernelSpec(argv=argv, language="python", display_name="hqwidgets")


@dataclass(frozen=True)
class Kernel:
    """One kernel's dashboard widget, which is all of it that a page can reach."""

    id: str
    manager: Any
    client: Any
    widget: str

    def send(self, message: object) -> None:
        content = {"comm_id": self.widget, "data": {"method": "custom", "content": message}}
        self.client.shell_channel.send(self.client.session.msg("comm_msg", content))

    async def news(self) -> AsyncIterator[Json]:
        """The widget's views and replies, until the kernel dies. Output and tracebacks are not passed on."""
        while True:
            try:
                content = (await self.client.get_iopub_msg(timeout=0.5))["content"]
            except Empty:
                if not await self.manager.is_alive():
                    return
                continue
            data = content.get("data", {}) if content.get("comm_id") == self.widget else {}
            if data.get("method") == "custom":
                yield data["content"]
            elif "_view" in data.get("state", {}):
                yield {"view": data["state"]["_view"]}


class Kernels:
    def __init__(self, manager: Any, env: dict[str, str]) -> None:
        self._manager, self._env = manager, env
        self._notebook = nbformat.read(NOTEBOOK, as_version=4)  # type: ignore[no-untyped-call]
        self._ready: asyncio.Queue[tuple[Kernel, asyncio.Event]] = asyncio.Queue()
        self._closing = False
        self._ids = count()
        self._stokers = [asyncio.create_task(self._keep_one_warm()) for _ in range(WARM)]

    async def _keep_one_warm(self) -> None:
        while True:
            taken = asyncio.Event()
            try:
                self._ready.put_nowait((await self._start(), taken))
            except Exception as error:
                if self._closing:  # nbclient turns a cancellation into an error of its own
                    return
                log.error(
                    "A kernel did not start, and will be tried again: %s", getattr(error, "evalue", error)
                )
                await asyncio.sleep(3)
            else:
                await taken.wait()

    async def _start(self) -> Kernel:
        id = str(next(self._ids))  # short, since its sockets are named after it
        await self._manager.start_kernel(kernel_id=id, kernel_name="python3", env=self._env)
        executor = VoilaExecutor(deepcopy(self._notebook), km=self._manager.get_kernel(id), timeout=120)
        try:
            await executor.async_start_new_kernel_client()
            executor.reset_execution_trackers()
            cell = await executor.async_execute_cell(executor.nb.cells[0], 0, store_history=False)
            widget = cell.outputs[-1]["data"]["application/vnd.jupyter.widget-view+json"]["model_id"]
        except BaseException:
            await self._shut_down(id, executor.kc)
            raise
        # Decoding is most of the server's work, so hear only the widget, and hear it only once.
        self._manager.stop_watching_activity(id)
        executor.kc.iopub_channel.socket.subscribe(f"comm-{widget}")
        executor.kc.iopub_channel.socket.unsubscribe("")
        return Kernel(id, executor.km, executor.kc, widget)

    async def take(self) -> Kernel:
        while True:
            kernel, taken = await self._ready.get()
            taken.set()
            if await kernel.manager.is_alive():
                return kernel
            await self.free(kernel)

    async def free(self, kernel: Kernel) -> None:
        await self._shut_down(kernel.id, kernel.client)

    async def _shut_down(self, id: str, client: Any) -> None:
        if client:
            client.stop_channels()
        if id in self._manager:
            await self._manager.shutdown_kernel(id, now=True)  # a kernel holds nothing that needs saving

    async def close(self) -> None:
        self._closing = True
        while running := [stoker for stoker in self._stokers if not stoker.done()]:
            for stoker in running:
                stoker.cancel()
            await asyncio.wait(running, timeout=1)
        while not self._ready.empty():
            await self.free(self._ready.get_nowait()[0])
        await self._manager.shutdown_all(now=True)
