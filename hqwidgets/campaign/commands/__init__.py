"""Everything that changes a campaign. Importing a module registers its commands.

A command that sets a field or adds to a count needs no revision, since doing it late is harmless. One that
builds on what the page showed (a move, a purchase) carries the revision shown, and is refused if stale.
"""

from . import (  # noqa: F401
    aims,
    cast,
    conditions,
    earlier,
    experience,
    framing,
    handouts,
    journal,
    learning,
    play,
    requests,
    scenes,
    settling,
    sheet,
    table,
    texts,
    tuning,
    undoing,
    values,
)
