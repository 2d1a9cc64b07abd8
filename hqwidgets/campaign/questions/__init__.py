"""What a page asks for only when it needs it. Importing a module registers its questions."""

from . import drafts, earlier, queries, rehearsal, scene_odds, search

__all__ = ["drafts", "earlier", "queries", "rehearsal", "scene_odds", "search"]
