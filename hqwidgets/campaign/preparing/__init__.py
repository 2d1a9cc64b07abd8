"""Adventures in and out of a campaign. Importing it registers their command and questions."""

from . import uploads

__all__ = ["uploads"]
