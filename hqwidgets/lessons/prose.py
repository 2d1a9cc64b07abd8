"""The files that hold the lessons' words, and Markdown as HTML."""

from __future__ import annotations

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any


def read(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads(read(f"data/{name}.toml"))


@cache
def _renderer() -> Callable[[str], str]:
    from markdown_it import MarkdownIt  # most pages never show prose, so they start without it

    # With raw HTML and pictures off, no lesson can run a script or load anything.
    return MarkdownIt("commonmark", {"html": False}).enable("table").disable("image").render


def html(markdown: str) -> str:
    """Markdown as HTML that is safe to put on a page.

    >>> html("**Heads** <script>")
    '<p><strong>Heads</strong> &lt;script&gt;</p>'
    """
    return _renderer()(markdown).strip()
