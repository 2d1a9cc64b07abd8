"""Making ipywidgets' `Output` work in a function that hears of a step.

A page puts into an `Output` only what answers a request of its own, and another seat's step answers none. So
what is drawn there is caught in the kernel, and sent as the widget's state.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

from ..storage.watch import log

_drawing = threading.RLock()


def _wait_for_drawing() -> None:
    """After each message from a page, matplotlib shows and closes every figure, even one half drawn."""
    with _drawing:
        pass


class _Catcher:
    def __init__(self) -> None:
        self._stdout, self._thread = sys.stdout, threading.current_thread()
        self.drawn: dict[Any, list[dict[str, Any]]] = {}
        self._around = self._entered()  # by whatever made the step, which the page is listening to

    def _entered(self) -> list[Any]:
        widgets = sys.modules["ipywidgets"]
        find = widgets.widget_serialization["from_json"]
        comms = list(sys.modules["comm"].get_comm_manager().comms)
        everything = (find(f"IPY_MODEL_{each}", None) for each in comms)
        return [each for each in everything if isinstance(each, widgets.Output) and each.msg_id]

    def _outputs(self) -> list[dict[str, Any]] | None:
        entered = [each for each in self._entered() if each not in self._around]
        if not entered or threading.current_thread() is not self._thread:
            return None
        return self.drawn.setdefault(entered[-1], list(entered[-1].outputs))

    def hook(self, message: dict[str, Any]) -> dict[str, Any] | None:
        kind, content = message["msg_type"], message["content"]
        if kind == "update_display_data" or (outputs := self._outputs()) is None:
            return message
        if kind == "clear_output":
            outputs.clear()
        else:
            outputs.append({"output_type": kind, "data": content["data"], "metadata": content["metadata"]})
        return None

    def write(self, text: str) -> int:
        if not text.strip("\r") or (outputs := self._outputs()) is None:
            return self._stdout.write(text)
        before = outputs.pop()["text"] if outputs and outputs[-1].get("name") == "stdout" else ""
        outputs.append({"output_type": "stream", "name": "stdout", "text": before + text})
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stdout, name)


@contextmanager
def reaching_outputs() -> Iterator[None]:
    shell = "ipywidgets" in sys.modules and sys.modules["IPython"].get_ipython()
    if not (shell and hasattr(publisher := shell.display_pub, "register_hook")):
        yield
        return
    if _wait_for_drawing not in (afterwards := shell.events.callbacks["post_execute"]):
        afterwards.insert(0, _wait_for_drawing)
    catcher, last_error = _Catcher(), getattr(sys, "last_value", None)
    publisher.register_hook(catcher.hook)
    try:
        with _drawing, redirect_stdout(catcher):
            yield
    finally:
        publisher.unregister_hook(catcher.hook)
        for widget, outputs in catcher.drawn.items():
            widget.outputs = tuple(outputs)
        if (error := getattr(sys, "last_value", None)) is not last_error:  # an `Output` swallowed it
            log.error("A callback given to observe failed", exc_info=error)
