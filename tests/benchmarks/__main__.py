"""Every benchmark, or those named, as a Markdown table: `python -m tests.benchmarks [table] [odds]`."""

import os
import sys
from importlib import import_module

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start-up would be timed compiling

print("| Measure | Result | Target |\n|---|---|---|")
for name in sys.argv[1:] or (
    "table",
    "notebook",
    "engine",
    "story",
    "odds",
    "scale",
    "features",
    "explorer",
    "house_rules",
    "rehearsal",
    "sheets",
    "adventures",
    "site",
):
    for row in import_module(f"tests.benchmarks.{name}").run():
        print(f"| {' | '.join(row)} |", flush=True)
