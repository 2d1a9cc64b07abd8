"""The files that hold the lessons' words, and Markdown as HTML."""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

from ..rules.contest import Json

# With raw HTML and pictures off, no lesson can run a script or load anything.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def read(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


@cache
def data(name: str) -> Json:
    return tomllib.loads(read(f"data/{name}.toml"))


def html(markdown: str) -> str:
    """Markdown as HTML that is safe to put on a page.

    >>> html("**Heads** <script>")
    '<p><strong>Heads</strong> &lt;script&gt;</p>'
    """
    rendered: str = _MARKDOWN.render(markdown)
    return rendered.strip()
