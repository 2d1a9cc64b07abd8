"""What every widget shares: it carries one connection's views down in a trait, and its messages up."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any, ClassVar
from zlib import crc32

import anywidget
import traitlets
from ipywidgets import widget_serialization

from ..campaign import Campaign, Look, keeper_of
from ..campaign.views.page import Piece
from ..connection import Connection

STATIC = Path(__file__).parent.parent / "static"


@cache
def _static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


class _Sealed(anywidget.AnyWidget):
    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Ignore the page, which could otherwise write any synced trait, read-only or not."""


class _Kit(_Sealed):
    """Holds the code and styles for all the others, so that a notebook sends and saves them once."""

    _esm = "export default {};"
    script = traitlets.Unicode().tag(sync=True)
    styles = traitlets.Unicode().tag(sync=True)
    _shared: ClassVar[_Kit | None] = None

    @classmethod
    def shared(cls) -> _Kit:
        # marimo closes it with the cell that made it.
        if not (cls._shared and cls._shared.comm) or getattr(cls._shared.comm, "_closed", False):
            cls._shared = cls(script=_static("kit.js"), styles=_static("widgets.css"))
        return cls._shared


class Widget(_Sealed):
    _piece: ClassVar[Piece]
    _keeps_taps: ClassVar[bool] = True  # whether it sends the campaign's commands, and so those left unsent
    _shows = traitlets.Unicode().tag(sync=True)
    _kit = traitlets.Instance(_Kit).tag(sync=True, **widget_serialization)
    _kit_version = traitlets.Unicode().tag(sync=True)
    _home = traitlets.Unicode().tag(sync=True)
    _view = traitlets.Unicode("null").tag(sync=True)  # JSON as text, which ipywidgets need not walk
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

    def _show(self, view: str) -> None:
        self._view = view

    def _follow(self) -> None:
        """Bring the Python-side traits into step with the campaign."""

    def _on_message(self, _widget: object, message: object, _buffers: object) -> None:
        if reply := self._connection.receive(message):
            self.send(reply)

    def _picture(self) -> str:
        """HTML to show where no kernel runs."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        found = super()._repr_mimebundle_(**kwargs)
        return found and (found[0] | {"text/html": self._picture()}, found[1])
