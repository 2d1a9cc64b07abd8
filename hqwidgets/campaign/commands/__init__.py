"""Everything that changes a campaign. Importing a module registers its commands.

A command that sets a field needs no revision, since doing it twice or late is harmless. One that builds on
what the page showed (a move, an award, a purchase) carries the revision shown, and is refused if stale.
"""

from . import cast, framing, play, requests, scenes, sheet, table

__all__ = ["cast", "framing", "play", "requests", "scenes", "sheet", "table"]
