"""The README's first command, as written, on the system's own Python."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from tests.serving import Socket, fetch, needed, until

ROOT = Path(__file__).parents[1]
SYSTEM = "/usr/bin:/bin"
FOR_DEVELOPMENT = {"hypothesis", "jupyterlab", "mypy", "playwright", "pytest", "ruff", "selenium", "uv"}


def commands(shell):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    return readme.partition(f"```{shell}\n")[2].partition("```")[0].splitlines()


def test_the_windows_commands_differ_only_in_spelling():
    spelt = [each.replace("python3", "py").replace("/bin/", "\\Scripts\\") for each in commands("sh")]
    assert len(spelt) == 2 and commands("bat") == spelt


@pytest.mark.install
def test_it_opens_the_sample_in_a_browser_and_brings_no_development_tools(tmp_path):
    needed(shutil.which("python3", path=SYSTEM), "This needs the system's own Python.")
    clone, opened, log = tmp_path / "clone", tmp_path / "opened", tmp_path / "log"
    subprocess.run(["git", "checkout-index", "--all", f"--prefix={clone}/"], cwd=ROOT, check=True)
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    env = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "VIRTUAL_ENV"))
    }
    env |= {"PATH": SYSTEM, "BROWSER": str(browser), "XDG_DATA_HOME": str(tmp_path / "data")}
    with log.open("w") as output:
        shell = subprocess.Popen(
            commands("sh")[0], shell=True, cwd=clone, env=env, stdout=output, stderr=output, process_group=0
        )

    def link_opened():
        assert shell.poll() is None, log.read_text()
        return opened.exists() and opened.read_text().strip()

    try:
        link = until(link_opened, seconds=900)
        assert link.startswith("http://127.0.0.1:8866/?key=") and "The Salt Road" in fetch(link)
        assert Socket(link).view["seat"]["role"] == "narrator"
    finally:
        if shell.poll() is None:
            os.killpg(shell.pid, signal.SIGTERM)
        shell.wait()
    assert "home = /usr/bin" in (clone / ".venv" / "pyvenv.cfg").read_text()
    installed = {each.name.partition("-")[0] for each in clone.glob(".venv/lib/*/site-packages/*.dist-info")}
    assert "hqwidgets" in installed and not installed & FOR_DEVELOPMENT
