"""The kind of contest that the example notebook adds."""

from pathlib import Path

import nbformat

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "own-contest.ipynb"
CHASE = next(each.source for each in nbformat.read(NOTEBOOK, as_version=4).cells if each.cell_type == "code")
