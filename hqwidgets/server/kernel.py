"""A served notebook's kernel: `python -m hqwidgets.server.kernel -f CONNECTION_FILE`.

It loads the widgets and the notebook's libraries while nobody is waiting, and keeps its failures from any
page but the Narrator's.
"""

import json
import logging
import os
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from typing import Any

from ..campaign.api.visiting import visit
from ..table_files import take_in

OWN_VARIABLE = "HQWIDGETS_OWN"
OPENING_VARIABLE = "HQWIDGETS_OPENING"  # the notebook's first imports
FOR_PLAYERS = "Part of this page could not be shown. The Narrator has been told."


def _tell_only_the_narrator(shell: Any) -> None:
    terminal, show = sys.__stderr__, shell._showtraceback
    assert terminal

    def show_traceback(kind: type[BaseException], error: BaseException, lines: list[str]) -> None:
        visitor = visit()
        told = "".join(traceback.format_exception_only(error))
        print(
            f"The notebook failed on the page of: {visitor and visitor.label}\n  {told}",
            file=terminal,
            flush=True,
        )
        if visitor and visitor.is_narrator:
            show(kind, error, lines)
        else:
            show(RuntimeError, RuntimeError(FOR_PLAYERS), [FOR_PLAYERS])

    shell._showtraceback = show_traceback
    sys.stderr = terminal  # warnings and logs, which may quote a secret


def _import_ahead(modules: list[str]) -> None:
    with suppress(Exception):  # the notebook will meet the same fault, and tell of it
        for name in modules:
            import_module(name)


def main() -> None:
    # Nobody debugs or completes code here, and these are a third of a kernel's start-up time and memory.
    for unused in ("debugpy", "jedi"):
        sys.modules[unused] = None  # type: ignore[assignment]
    from ipykernel.kernelapp import IPKernelApp

    kernel: Any = IPKernelApp.instance(capture_fd_output=False, log_level="ERROR")
    kernel.initialize([*sys.argv[1:], "--HistoryManager.enabled=False"])
    _tell_only_the_narrator(kernel.shell)
    for chatty in ("Comm", "ipykernel.comm"):
        logging.getLogger(chatty).setLevel(logging.ERROR)
    from ..widgets import board, pieces, sheet  # noqa: F401

    take_in(*json.loads(os.environ[OWN_VARIABLE]))
    _import_ahead(os.environ[OPENING_VARIABLE].split())
    kernel.start()


if __name__ == "__main__":
    main()
