"""Every benchmark, or those named, as a Markdown table: `python -m tests.benchmarks [table] [odds]`."""

import sys
from importlib import import_module

print("| Measure | Result | Target |\n|---|---|---|")
for name in sys.argv[1:] or ("table", "notebook", "engine", "odds", "explorer"):
    for row in import_module(f"tests.benchmarks.{name}").run():
        print(f"| {' | '.join(row)} |", flush=True)
