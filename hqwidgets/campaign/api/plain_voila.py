"""What `hqwidgets serve` does at its door, done from inside a kernel that plain Voila has started."""

import os
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NoReturn

from ...rules.errors import Refused
from ..keeper import NO_SEAT, Keeper

_ASK = "Open your link. The Narrator will find every seat’s in the terminal where Voila was started."
_PREHEATED = "Voila’s preheated kernels are not told who is visiting. Start it without --preheat_kernel."
_OPEN_TO_ALL = (
    "Plain Voila gives anyone this notebook’s Markdown cells, and by default the pictures in its folder. "
    "Keep secrets elsewhere, or use `hqwidgets serve --notebook`."
)
_PAGE = """<style>.jp-MarkdownCell {{ display: none }} * {{ contain: none !important }}</style>
<div style="position: fixed; inset: 0; padding: 20vh max(24px, 50vw - 16em); color-scheme: light dark;
background: Canvas; color: CanvasText; font: 18px/1.5 system-ui, sans-serif">
<h1 style="color: inherit">Take your seat</h1><p>{}</p></div>"""


class _TurnedAway(Refused): ...


def _address() -> str:
    """A visitor can claim any host, and a link to theirs would hand them its key."""
    import ifaddr  # which a browser lacks

    own = {each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips} | {"localhost"}
    host, port = os.environ.get("SERVER_NAME"), os.environ.get("SERVER_PORT")
    path = os.environ.get("SCRIPT_NAME", "/")
    return f"http://{host if host in own else 'localhost'}{f':{port}' if port else ''}{path}"


def links(keeper: Keeper) -> list[tuple[str, str]]:
    return [(label, f"{_address()}?key={key}") for _, label, key in keeper.invitations()]


def announce(keeper: Keeper) -> None:
    """Print each link that no kernel of this Voila has printed yet."""
    if "ipykernel" not in sys.modules or "SERVER_NAME" not in os.environ:
        return
    from ipykernel.connect import get_connection_file

    # Whatever is written to the kernel's own output goes to the visitor's page too.
    terminal = 1
    with suppress(OSError):
        terminal = sys.stdout.fileno()
    folder = Path(get_connection_file()).parent
    for line in (_OPEN_TO_ALL, *map(": ".join, links(keeper))):
        said = folder / f"hqwidgets-{sha256(f'{os.getppid()} {line}'.encode()).hexdigest()}"
        with suppress(FileExistsError):
            said.touch(exist_ok=False)
            os.write(terminal, f"{line}\n".encode())


def turn_away(key: str) -> NoReturn:
    """Refuse a visitor. Unless the notebook catches that, they get a page of words and no later cell runs."""
    words = _PREHEATED if os.environ.get("VOILA_PREHEAT") == "True" else NO_SEAT if key else _ASK
    shell: Any = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()

    def end_calmly(*_: object, **__: object) -> list[str]:
        shell.display_pub.publish({"text/html": _PAGE.format(words), "text/plain": words})
        shell.input_transformers_cleanup.append(lambda lines: [])
        shell.events.register("post_run_cell", lambda result: setattr(result, "error_in_exec", None))
        return []

    if shell:
        shell.set_custom_exc((_TurnedAway,), end_calmly)
    raise _TurnedAway(words if shell else NO_SEAT)
