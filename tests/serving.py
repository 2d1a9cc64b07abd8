"""Real servers on loopback, for tests and benchmarks."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

import nbformat
import psutil
import pytest
import websocket

from tests.forking import Forked

PATIENCE = int(os.environ.get("HQWIDGETS_PATIENCE_MS", 30_000))  # less, to see a failure sooner
CLIENT = "hqwidgets.server.client.Client"
# A second loopback address stands in for this machine's on the Wi-Fi, and the two for "every interface".
WIFI = "127.0.0.2"
WIFI_ON_LOOPBACK = (
    "-c",
    f"""
from hqwidgets import cli
from hqwidgets.server import network
def bind_sockets(port, address, family, real=network.bind_sockets):
    on_wifi = [] if address else real(port, "{WIFI}", family)
    return real(port, "127.0.0.1", family) + on_wifi
network.bind_sockets, network.lan_addresses = bind_sockets, lambda: ["{WIFI}"]
cli.main()
""",
)


def needed(found, advice):
    """What a test cannot do without. If it is missing the test is skipped, except in CI, where it fails."""
    return found or (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def until(condition, seconds=60, every=0.02):
    """Wait for something that is bound to happen. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(every)
    return result


class Server:
    """`hqwidgets serve` or `learn`, started as a user would. `links` maps each printed label to its URL."""

    start_process = subprocess.Popen

    def __init__(self, *arguments, env=None, python=sys.executable, launch=("-m", "hqwidgets")):
        self.port = free_port()
        self.command = [python, *launch, *map(str, arguments), "--port", str(self.port), "--no-browser"]
        self.env = os.environ | (env or {})
        self.start()

    def start(self):
        self._log = Path(tempfile.mkdtemp()) / "output"
        with self._log.open("w") as log:
            self.process = self.start_process(
                self.command, stdout=log, stderr=log, env=self.env, cwd=self._log.parent
            )
        until(lambda: "Ctrl-C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        lines = (line.rpartition(": ") for line in self.output.splitlines() if ": http://" in line)
        self.links = {label: url for label, _, url in lines}

    @property
    def output(self):
        return self._log.read_text()

    def processes(self):
        own = psutil.Process(self.process.pid)
        return [own, *own.children(recursive=True)]

    def stop(self, how=signal.SIGINT):
        if self.process.poll() is None:
            self.process.send_signal(how)
            try:
                self.process.wait(30)
            finally:
                self.process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class ForkedServer(Server):
    """A process of its own too, but one that shares its imports, and so starts in a fifth of the time."""

    start_process = Forked


class Socket:
    """A seat's page without the browser. `frames` holds all that it was sent but heartbeats."""

    def __init__(self, link, wait=True, **options):
        self.socket = websocket.create_connection(
            link.replace("http", "ws").replace("/?", "/seat?"),
            timeout=60,
            skip_utf8_validation=True,
            **options,
        )
        self.frames, self.view, self.sent = [], None, 0
        if wait:
            self.until(lambda view: view)

    def receive(self):
        frame = self.socket.recv()
        if not frame:
            raise ConnectionError("the server closed the socket")
        news = json.loads(frame)
        if news:
            self.frames.append(frame)
        self.view = news.get("view", self.view)
        return news

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition(self.view):
            assert time.monotonic() < deadline, "the view never came"
            self.receive()

    def call(self, message):
        self.sent += 1
        message = {"id": f"{id(self)}-{self.sent}"} | message
        self.socket.send(json.dumps(message))
        while (news := self.receive()).get("id") != message["id"]:
            pass
        return news

    def do(self, command, /, **args):
        return self.call({"do": command, "args": args})

    def closing_code(self):
        while (frame := self.socket.recv_data(control_frame=True))[0] != websocket.ABNF.OPCODE_CLOSE:
            pass
        return int.from_bytes(frame[1][:2])

    def close(self):
        self.socket.close()


def write_notebook(path, *code, markdown=""):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    cells = [nbformat.v4.new_markdown_cell(markdown), *map(nbformat.v4.new_code_cell, code)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells if markdown else cells[1:], metadata=kernel), path)


def readme_dashboard():
    readme = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
    return readme.partition("## A dashboard of your own")[2].partition("```python\n")[2].partition("```")[0]


@contextmanager
def jupyter(module, *arguments, folder):
    """JupyterLab, Notebook, marimo or stock Voila in `folder`, with its own settings. Gives its address.

    What it prints is kept in the folder, as `terminal.txt`.
    """
    port, home = free_port(), Path(tempfile.mkdtemp())
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME")
    env = os.environ | {name: str(home / name) for name in names} | {"MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"}
    env.pop("PYTEST_CURRENT_TEST", None)  # with it, a kernel treats its output as it does for no user
    terminal = folder / "terminal.txt"
    options = {
        # With Jupyter's own client, about one page in a hundred that has an Output widget never loads.
        "voila": ["--no-browser", "--Voila.ip=127.0.0.1", f"--KernelManager.client_factory={CLIENT}"],
        "marimo": ["--headless", "--host=127.0.0.1", "--no-token"],
    }.get(module) or [
        *("--no-browser", "--ip=127.0.0.1", "--allow-root", "--IdentityProvider.token="),
        *("--LabApp.news_url=", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command = [sys.executable, "-m", module, *arguments, f"--port={port}", *options]
    with terminal.open("w") as log:
        process = subprocess.Popen(
            command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )

    def listening():
        assert process.poll() is None, terminal.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        until(listening)
        yield f"http://127.0.0.1:{port}"
    finally:
        children = psutil.Process(process.pid).children(recursive=True) if process.poll() is None else []
        for each in (process, *children):
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.wait()


def fetch(url):
    with urlopen(url, timeout=60) as response:
        return response.read().decode()
