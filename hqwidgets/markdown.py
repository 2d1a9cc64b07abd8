"""People's Markdown as HTML and as plain words, and plain words made safe to put in Markdown."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


_MOST_GROWTH = 20
_MAY_RUN_OR_LOAD = re.compile(r"<|\][(:\[]|!\[")


@cache
def _parser(*, breaks: bool) -> MarkdownIt:
    from markdown_it import MarkdownIt  # a campaign with no prose starts without it

    # With raw HTML and pictures off, no text can run a script or load anything.
    return (
        MarkdownIt("commonmark", {"html": False, "breaks": breaks})
        .enable(["table", "strikethrough"])
        .disable("image")
    )


def html(markdown: str) -> str:
    """Markdown as HTML that is safe to put on a page.

    >>> html("**Heads** <script>")
    '<p><strong>Heads</strong> &lt;script&gt;</p>'
    """
    rendered: str = _parser(breaks=False).render(markdown)
    return rendered.strip()


@lru_cache(256)
def typed_html(markdown: str) -> str:
    """As `html`, for what is typed at the table: its lines stay lines, and a link leaves the page open."""
    rendered: str = _parser(breaks=True).render(markdown)
    if len(rendered) > _MOST_GROWTH * len(markdown) + 1_000:  # as when one long link is used again and again
        return f'<p class="prose">{escape(markdown)}</p>'
    # Anything that was typed is escaped by now, so these can only be the renderer's own tags.
    linked = rendered.replace("<a href=", '<a target="_blank" rel="noreferrer" href=')
    return re.sub(r"(</?h)(\d)>", lambda tag: f"{tag[1]}{2 if tag[2] == '1' else 3}>", linked).strip()


def paragraphs(markdown: str) -> list[str]:
    r"""The words alone, a paragraph at a time.

    >>> paragraphs("# The *ford*\nDeep\nand cold.")
    ['The ford', 'Deep and cold.']
    """
    blocks = (
        "".join(" " if each.type.endswith("break") else each.content for each in block.children or [block])
        for block in _parser(breaks=False).parse(markdown)
    )
    return [words for each in blocks if (words := each.strip())]


def quoted(markdown: str) -> str:
    r"""Users' Markdown as a quotation, which holds in an unclosed block. Its HTML and scripts stay text.

    >>> print(quoted("- <b>one `a < b`\n- ![two](far.png) [three](javascript:go)"))
    > - \<b>one `a < b`
    > - \![two](far.png) \[three\](javascript:go)
    """
    if _MAY_RUN_OR_LOAD.search(markdown):
        markdown = _as_the_page_reads_it(markdown)
    return "\n".join(f"> {line}".rstrip() for line in markdown.splitlines())


@lru_cache(256)
def _as_the_page_reads_it(markdown: str) -> str:
    """Written out again from the page's own reading, so that another program finds no more in it."""
    from markdown_it import MarkdownIt
    from mdformat.renderer import MDRenderer

    tokens = MarkdownIt("commonmark", {"html": False}).disable("image").parse(markdown)
    written: str = MDRenderer().render(tokens, {"parser_extension": [], "mdformat": {"number": True}}, {})
    return written if len(written) <= _MOST_GROWTH * len(markdown) else escaped(markdown)


def escaped(words: str) -> str:
    """Users' words, with nothing left in them that Markdown would take as markup."""
    inline = re.sub(r"[\\`*_\[\]<>#|~&$]", r"\\\g<0>", " ".join(words.split()))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", inline)
