"""Opening a Narrator's own notebook, beside stock Voila serving the same one."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import hqwidgets as hq
from tests.benchmarks.campaigns import build
from tests.benchmarks.table import compared, opening
from tests.chromium import launch
from tests.serving import Server, jupyter

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "own-dashboard.ipynb"
PAUSES = {"8 s apart": 8, "one straight after another": 0}  # the first lets a spare kernel start


def run():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, browser = Path(name), launch(playwright)
        notebook, path = shutil.copy(NOTEBOOK, folder), build(folder / "table.hq", steps=1_000)
        for how, pause in PAUSES.items():
            with jupyter("voila", NOTEBOOK.name, folder=folder) as address, hq.Campaign.open(path) as game:
                stock = opening(browser, game.links(address)["Narrator"], ".bout", pause)
            with Server("serve", path, "--notebook", notebook) as server:
                ours = opening(browser, server.links["Narrator"], ".bout", pause)
            yield compared(f"Opening a served notebook, {how}", ours, stock, "stock Voila's", 1)
