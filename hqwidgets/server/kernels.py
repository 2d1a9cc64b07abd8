"""The kernels of a served notebook: one a page, bound to its seat, and one started ahead of need."""

from __future__ import annotations

import asyncio
import json
import os
import sys
import time
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager

from ..campaign import Seat
from ..campaign.api.visiting import VISIT_VARIABLE, Visit
from ..rules.errors import Refused
from . import limits
from .venue import OPENED_ELSEWHERE, Venue


class OwnPython(KernelSpecManager):
    """Always this Python, whichever kernels the machine has and the notebook names."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        argv = [sys.executable, "-P", "-m", f"{__package__}.kernel", "-f", "{connection_file}"]
        return KernelSpec(argv=argv, language="python", display_name="hqwidgets")


class _Starting(NamedTuple):
    id: str
    started: asyncio.Task[Any]


@dataclass(eq=False)
class Kernel:
    """It counts as one of the venue's pages, so it is turned out with its key."""

    kernels: Kernels
    id: str
    seat: Seat
    key: str
    started: asyncio.Task[Any]
    sockets: int = 0
    heard: float = field(default_factory=time.monotonic)

    def tell(self, news: str) -> None:
        """On the venue's heartbeat, free a kernel whose page has gone without a word."""
        if self.sockets:
            self.heard = time.monotonic()
        if time.monotonic() - self.heard > limits.KERNEL_PATIENCE:
            self.leave()

    def leave(self, code: int | None = None) -> None:
        self.kernels.free(self, evicted=code == OPENED_ELSEWHERE)


class Kernels:
    def __init__(self, manager: Any, venue: Venue, folder: Path, env: dict[str, str]) -> None:
        self.manager, self.venue, self._folder, self._env = manager, venue, folder, env
        self.seated: dict[str, Kernel] = {}
        self.evicted: deque[str] = deque(maxlen=limits.KERNELS)
        self._work: set[asyncio.Task[Any]] = set()
        self._spare: _Starting | None = None

    def _in_background(self, work: Any) -> asyncio.Task[Any]:
        self._work.add(task := asyncio.create_task(work))
        task.add_done_callback(self._work.discard)
        return task

    def _visit_file(self, id: str) -> Path:
        return Path(self.manager.connection_dir, f"{id}.visit")

    def _start(self) -> _Starting:
        id = str(uuid4())
        env = os.environ | self._env | {VISIT_VARIABLE: str(self._visit_file(id))}
        start = self.manager.start_kernel(kernel_id=id, kernel_name="python3", env=env, cwd=str(self._folder))
        return _Starting(id, self._in_background(start))

    async def is_alive(self, id: str) -> bool:
        return id in self.manager and await self.manager.get_kernel(id).is_alive()

    def keep_one_ready(self, after: float = 0) -> None:
        """A page that is still loading needs the processor more, so this can be put off."""
        if after:
            asyncio.get_running_loop().call_later(after, self.keep_one_ready)
        elif not self._spare:
            self._spare = self._start()

    async def take(self, seat: Seat, key: str, label: str) -> Kernel:
        own = [each for each in self.seated.values() if each.seat == seat]
        # A whole club may share the screen's link, and they are not one person's old tabs.
        if len(own) >= (limits.KERNELS_FOR_SCREENS if seat.role == "screen" else limits.KERNELS_PER_SEAT):
            own[0].leave(OPENED_ELSEWHERE)
        if len(self.seated) >= limits.KERNELS:
            raise Refused(f"{limits.KERNELS} pages of this notebook are open, which is the limit. Close one.")
        spare, self._spare = self._spare, None
        id, started = spare or self._start()
        # Seated before it has started, so that requests which arrive together are counted.
        kernel = self.seated[id] = Kernel(self, id, seat, key, started, sockets=1)
        self.venue.pages.append(kernel)
        try:
            await started
            died_waiting = spare and not await self.is_alive(id)
        except BaseException:
            kernel.leave()
            raise
        if id not in self.seated:  # it was turned out while it started
            raise Refused("This seat is open in too many places. Reload to use it here.")
        if died_waiting:  # Voila would wait for it in vain
            kernel.leave()
            return await self.take(seat, key, label)
        visit = Visit(key, str(self.venue.keeper.store.path), label, seat.is_narrator)
        self._visit_file(id).write_text(json.dumps(visit), encoding="utf-8")
        return kernel

    def free(self, kernel: Kernel, *, evicted: bool = False) -> None:
        if self.seated.pop(kernel.id, None):
            self.venue.pages.remove(kernel)
            self.evicted.extend([kernel.id] if evicted else [])
            self._in_background(self._shut_down(kernel))

    async def _shut_down(self, kernel: Kernel) -> None:
        await asyncio.wait([kernel.started])
        self._visit_file(kernel.id).unlink(missing_ok=True)
        if kernel.id in self.manager:
            await self.manager.shutdown_kernel(kernel.id, now=True)  # it holds nothing that needs saving

    async def close(self) -> None:
        await asyncio.gather(*self._work, return_exceptions=True)
        await self.manager.shutdown_all(now=True)
