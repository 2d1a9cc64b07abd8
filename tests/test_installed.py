"""The package as users get it: installed outside the checkout, with no Node."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.serving import Server, Socket, fetch, needed

ROOT = Path(__file__).parents[1]
UV = os.environ.get("UV") or shutil.which("uv")
RUN_NOTEBOOKS = """
import pathlib, nbclient, nbformat
for path in sorted(pathlib.Path().glob("*.ipynb")) * 2:  # twice, as a cell run again must do no harm
    nbclient.execute(nbformat.read(path, as_version=4), timeout=300)
    print(path.stem)
"""


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_and_runs_the_notebooks(tmp_path, source):
    needed(UV and (source == "wheel" or (ROOT / ".git").exists()), "This needs uv, and a git checkout.")
    tools = tmp_path / "tools"  # all that is on the PATH: git and its neighbours, but no Node
    tools.mkdir()
    for program in Path(shutil.which("git")).parent.iterdir():
        if not program.name.startswith(("node", "npm", "npx")):
            (tools / program.name).symlink_to(program)
    env = {"PATH": str(tools), "XDG_DATA_HOME": str(tmp_path / "data"), "PYTHONPATH": "", "VIRTUAL_ENV": ""}

    def run(*command, cwd=tmp_path):
        done = subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    python = tmp_path / "env" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run(UV, "venv", "env", "--python", sys.executable)
    if source == "wheel":
        run(UV, "build", ROOT, "--out-dir", "dist", "--python", python)
    package = next(tmp_path.glob("dist/*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(UV, "pip", "install", "--python", python, package)

    with Server("serve", env=env, python=python.with_name("hqwidgets"), launch=()) as server:
        script = re.search(r'src="/?(static/page\.js[^"]*)"', fetch(server.links["Narrator"]))[1]
        assert "Invite players" in fetch(f"http://127.0.0.1:{server.port}/{script}")
        page = Socket(server.links["Narrator"])
        page.do("award", who="Maren", points=1)
        assert page.view["heroes"][0]["points"] == 4
    run(python, "-m", "hqwidgets", "notebooks", "examples")
    run(UV, "pip", "install", "--python", python, "matplotlib", "pandas")  # as the `lab` extra does
    ran = run(python, "-c", RUN_NOTEBOOKS, cwd=tmp_path / "examples")
    assert ran.split() == ["house-rules", "own-dashboard", "prep", "quick-start", "table", "teaching"] * 2
    assert next(tmp_path.glob("env/**/hqwidgets/py.typed")).is_file()
