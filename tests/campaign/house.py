"""The kind of contest and the house rules that the example notebook adds."""

from pathlib import Path

import nbformat

from hqwidgets.rules.editions.in_force import RULES
from hqwidgets.rules.kinds.house import REGISTERED
from hqwidgets.rules.kinds.known import KINDS
from hqwidgets.rules.registering import registered

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "house-rules.ipynb"
CHASE, INSTIGATOR, DEFENDER = (
    next(
        each.source for each in nbformat.read(NOTEBOOK, as_version=4).cells if f"class {name}(" in each.source
    ).removeprefix("%%writefile my_rules.py")
    for name in ("Chase", "Instigator", "Defender")
)


def forget_own_rules():
    """As if the campaign were opened where no rule or kind of a table's own is registered."""
    RULES.clear()
    while REGISTERED:
        del KINDS[REGISTERED.popitem()[0]]
    registered()
