"""Plain HTML for where no kernel runs, such as a notebook viewer."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

_CARD = (
    "background:#fffdf8;color:#26211b;border:1px solid #ddd2bd;border-radius:12px;"
    "padding:12px 16px;max-width:640px;font:15px/1.6 system-ui,sans-serif"
)


def card(title: str, lines: Iterable[str]) -> str:
    body = "".join(f"<div>{escape(line)}</div>" for line in lines if line)
    return f'<div style="{_CARD}"><div style="font:24px Georgia,serif">{escape(title)}</div>{body}</div>'
