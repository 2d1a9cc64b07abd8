"""The fields that only earlier formats had. No record holds them, so they travel beside its body.

- A bout of format 1 or 2 has a copy of its scene's `notes`.
- A scene of those formats has the title and text that it was last `seen_as`.
- What was prepared under `format3` has a digest of each field in place of a text, until it is prepared again.
"""

from typing import Any

_FIELDS = {"bouts": "notes", "scenes": "seen_as", "prepared": "format3"}


def taken_from(kind: str, body: dict[str, Any]) -> Any:
    """Take the leftover out of a body, and give it, or None if there is none."""
    return body.pop(_FIELDS[kind], None) if kind in _FIELDS else None


def put_back(kind: str, body: dict[str, Any], leftover: object) -> dict[str, Any]:
    return body | {_FIELDS[kind]: leftover} if leftover else body
