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
    assert [(each, each.read_text()) for each in folder.iterdir()] == [(file, "Before")]
