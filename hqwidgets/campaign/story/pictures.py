"""Portraits and handouts' pictures are kept as data URLs, so that a page loads nothing from elsewhere."""

from __future__ import annotations

import base64
import re

from ...rules.errors import Refused

_KINDS = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif", b"RIFF....WEBP": "webp"}


def check_size(size: int, what: str, limit: int) -> None:
    if size > limit:
        most = f"{limit // 1_000_000} MB" if limit >= 1_000_000 else f"{limit // 1000} KB"
        raise Refused(f"{what} can be {most} at most.")


def picture_url(encoded: str, what: str, limit: int) -> str:
    """From a file in base64."""
    try:
        data = base64.b64decode(encoded, validate=True)
    except ValueError:
        data = b""
    kind = next((kind for start, kind in _KINDS.items() if re.match(start, data, re.DOTALL)), None)
    if kind is None:
        raise Refused(f"{what} must be a PNG, JPEG, GIF or WebP picture.")
    check_size(len(data), what, limit)
    return f"data:image/{kind};base64,{encoded}"


def picture_bytes(url: str) -> bytes:
    return base64.b64decode(url.partition(",")[2])
