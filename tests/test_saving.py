"""A file appears whole or not at all."""

import resource
import subprocess
import sys

import hqwidgets as hq


def test_a_full_disk_leaves_the_export_that_was_there(tmp_path):
    with hq.Campaign.open(tmp_path / "a.hq") as game:
        game.note("Salt. " * 3_000)
    (folder := tmp_path / "out").mkdir()
    (file := folder / "all.json").write_text("Before")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "hqwidgets", "export", game.path, "-o", file],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000)),
        capture_output=True,
        text=True,
    )
    assert done.returncode and "all.json" in done.stderr and "Traceback" not in done.stderr
    assert file.exists() and {each.read_text() for each in folder.iterdir()} == {"Before"}


def test_an_export_keeps_a_copy_of_a_file_that_held_something_else(tmp_path):
    with hq.Campaign.open(tmp_path / "a.hq") as game:
        game.add(hq.Character("Ann"))
    (file := tmp_path / "party.csv").write_text("Mine")
    command = [sys.executable, "-m", "hqwidgets", "export", game.path, "-o", file]
    said = [subprocess.run(command, capture_output=True, text=True, check=True).stderr for _ in range(2)]
    assert "party.csv.1.bak" in said[0] and not said[1]
    assert (tmp_path / "party.csv.1.bak").read_text() == "Mine" and "Ann" in file.read_text("utf-8")
