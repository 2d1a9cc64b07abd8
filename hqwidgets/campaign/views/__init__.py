"""What a seat may see, built up field by field. Nothing reaches a browser but through a view or a query.

Each view is a TypedDict, from which the front end's types are generated.
"""

from .page import Look, View, view

__all__ = ["Look", "View", "view"]
