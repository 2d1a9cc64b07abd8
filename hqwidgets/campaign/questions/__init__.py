"""What a page asks for only when it needs it. Importing a module registers its questions."""

from . import book, drafts, earlier, queries, readings, rehearsal, scene_odds, search

__all__ = ["book", "drafts", "earlier", "queries", "readings", "rehearsal", "scene_odds", "search"]
