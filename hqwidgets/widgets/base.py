"""What every widget shares: one view trait going down, and one handler for messages coming up."""

from __future__ import annotations

import json
import logging
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets

from ..rules.contest import Json
from ..rules.errors import Refused

STATIC = Path(__file__).parent.parent / "static"
log = logging.getLogger("hqwidgets")


@cache
def bundle(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


class Widget(anywidget.AnyWidget):
    """A page sends `{id, do | ask, args}` and gets `{id, result | error}`."""

    _bundle: ClassVar[str]
    _view = traitlets.Unicode("null").tag(sync=True)  # JSON as text, which ipywidgets need not walk

    def __init__(self, **traits: Any) -> None:
        for name in traits.keys() - self.class_trait_names():
            raise TypeError(f"{type(self).__name__}() got an unexpected keyword argument {name!r}")
        if self._bundle:
            self._esm, self._css = bundle(f"{self._bundle}.js"), bundle("widgets.css")
        super().__init__(**traits)
        self.on_msg(self._on_message)

    def set_state(self, sync_data: Json) -> None:
        """Ignore the page, which could otherwise write any synced trait, read-only or not."""

    def _show(self, view: object) -> None:
        self._view = json.dumps(view, ensure_ascii=False, separators=(",", ":"))

    def _on_message(self, _widget: object, message: object, _buffers: object) -> None:
        if not isinstance(message, dict) or not isinstance(message.get("id"), str):
            return
        id, reply = message["id"][:64], dict[str, object]()
        try:
            verb = "do" if "do" in message else "ask"
            name, arguments = message.get(verb), message.get("args", {})
            if not isinstance(name, str) or not isinstance(arguments, dict):
                raise Refused("That message was not understood.")
            reply["result"] = self._do(name, arguments, id) if verb == "do" else self._ask(name, arguments)
        except Refused as refusal:
            reply["error"] = str(refusal)
        except Exception:  # a traceback would be sent to the page, and might hold a secret
            log.exception("A message from the page failed")
            reply["error"] = "Something went wrong, and nothing was changed."
        self.send({"id": id} | reply)

    def _do(self, name: str, arguments: Json, id: str | None = None) -> Any:
        raise Refused("Nothing can be changed here.")

    def _ask(self, name: str, arguments: Json) -> Any:
        raise Refused("Nothing can be asked here.")

    def _picture(self) -> str:
        """HTML to show where no kernel runs."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[Json, Json] | None:
        found = super()._repr_mimebundle_(**kwargs)
        return found and (found[0] | {"text/html": self._picture()}, found[1])
