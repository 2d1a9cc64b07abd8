"""What every widget shares: it carries one connection's views down in a trait, and its messages up."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from threading import current_thread
from typing import Any, ClassVar
from uuid import uuid4
from zlib import crc32

import anywidget
import traitlets
from IPython.display import publish_display_data
from ipywidgets import widget_serialization

from ..campaign import Campaign, Look, keeper_of
from ..campaign.api.visiting import visit
from ..campaign.storage.watch import WATCHER
from ..campaign.views.page import Piece
from ..connection import Connection

STATIC = Path(__file__).parent.parent / "static"


@cache
def _static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


_in_a_tap = ContextVar("in a tap", default=False)


@contextmanager
def _tap() -> Iterator[None]:
    token = _in_a_tap.set(True)
    try:
        yield
    finally:
        _in_a_tap.reset(token)


class _Kit(anywidget.AnyWidget):
    """Holds the code and styles for all the others, so that a notebook sends and saves them once."""

    _esm = "export default {};"
    script = traitlets.Unicode().tag(sync=True)
    styles = traitlets.Unicode().tag(sync=True)
    _shared: ClassVar[_Kit | None] = None

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Ignore the page, which could otherwise write any synced trait."""

    @classmethod
    def shared(cls) -> _Kit:
        # marimo closes it with the cell that made it.
        if not (cls._shared and cls._shared.comm) or getattr(cls._shared.comm, "_closed", False):
            cls._shared = cls(script=_static("kit.js"), styles=_static("widgets.css"))
        return cls._shared


class Widget(anywidget.AnyWidget):
    _piece: ClassVar[Piece]
    _keeps_taps: ClassVar[bool] = True  # whether it sends the campaign's commands, and so those left unsent
    _shows = traitlets.Unicode().tag(sync=True)
    _kit = traitlets.Instance(_Kit).tag(sync=True, **widget_serialization)
    _kit_version = traitlets.Unicode().tag(sync=True)
    _still = traitlets.Unicode().tag(sync=True)  # the class of its picture
    _home = traitlets.Unicode().tag(sync=True)
    _view = traitlets.Unicode("null").tag(sync=True)  # JSON as text, which ipywidgets need not walk
    _news = traitlets.Int().tag(sync=True)  # marimo runs cells again when the page copies this to `_heard`
    _heard = traitlets.Int().tag(sync=True)
    disabled = traitlets.Bool(help="Whether it only shows. Python can still change it.").tag(sync=True)
    campaign: Campaign
    """The campaign shown, from its seat. A widget given none keeps one of its own, in memory."""

    def _connect(
        self, campaign: Campaign | None, seed: int | None, look: Look, kind: type[Connection] = Connection
    ) -> None:
        # Plain attributes, so that no page can read or write them.
        self.campaign = Campaign() if campaign is None else campaign
        self._connection = kind(keeper_of(self.campaign), self.campaign._seat, self._show, look, seed)

    def _check_keywords(self, traits: dict[str, Any]) -> None:
        for name in traits.keys() - self.class_trait_names():
            raise TypeError(f"{type(self).__name__}() got an unexpected keyword argument {name!r}")

    def __init__(self, **traits: Any) -> None:
        self._check_keywords(traits)
        self._esm, self._shows, self._kit = _static("loader.js"), self._piece, _Kit.shared()
        self._kit_version = f"{crc32((self._kit.script + self._kit.styles).encode()):x}"
        self._home = self._connection.keeper.home_of(self._connection.seat) if self._keeps_taps else ""
        self._still = f"hq-still-{uuid4().hex}"
        self._connection.open()  # first, so that no page ever has the widget without its view
        super().__init__(**traits)
        self.on_msg(self._on_message)
        self._stop_following = self._connection.keeper.listen(self._follow)
        self._follow()

    def close(self) -> None:
        """Stop following the campaign, and remove the widget from the page."""
        if hasattr(self, "_stop_following"):  # a refused constructor leaves a widget without it
            self._stop_following()
            self._connection.close()
        super().close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """A page may write only what is chosen on it. Whatever else it writes is put back."""
        names = sync_data.keys() & set(self.keys) - {"_heard", "_view_count"}
        allowed = set() if self.disabled else names & set(self.trait_names(chosen=True))
        try:
            with _tap():
                super().set_state({name: sync_data[name] for name in allowed})
        except traitlets.TraitError:
            allowed = set()
        if refused := names - allowed:
            self.send_state(refused)

    def notify_change(self, change: traitlets.Bunch) -> None:
        super().notify_change(change)
        # A cell's own change is no news, or a cell that makes one would run for ever.
        if getattr(self.comm, "kernel", None) == "marimo" and change["name"] != "_news":
            self._news += _in_a_tap.get() or current_thread().name == WATCHER

    def _show(self, view: str) -> None:
        self._view = view

    def _follow(self) -> None:
        """Bring the Python-side traits into step with the campaign."""

    def _on_message(self, _widget: object, message: object, _buffers: object) -> None:
        with _tap():
            reply = self._connection.receive(message, acts=not self.disabled)
        if reply:
            self.send(reply)

    def _picture(self) -> str:
        """HTML to show where no kernel runs."""
        raise NotImplementedError

    def _ipython_display_(self) -> None:
        """The picture is an output of its own, which the live widget hides.

        As one more form of the widget's output it would be lost to nbconvert, which prefers the live form
        even where that cannot load.
        """
        forms, about = self._repr_mimebundle_() or ({}, {})
        publish_display_data(forms | {"text/plain": f"<{type(self).__name__}>"}, about)  # type: ignore[no-untyped-call]
        if not visit():  # a served page always has its kernel
            still = f'<div class="{self._still}">{self._picture()}</div>'
            publish_display_data({"text/html": still})  # type: ignore[no-untyped-call]
