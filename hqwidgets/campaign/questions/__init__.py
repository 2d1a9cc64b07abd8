"""What a page asks for only when it needs it. Importing a module registers its questions."""

from . import drafts, queries, rehearsal, scene_odds, search

__all__ = ["drafts", "queries", "rehearsal", "scene_odds", "search"]
