"""Web pages and Word documents, turned into the marked-up text that the text reader knows."""

from __future__ import annotations

import re
from html import unescape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterator
    from xml.etree.ElementTree import Element

_TOKEN = re.compile(r"<(/?)([a-zA-Z][\w:-]*+)([^<>]*+)>|<!--|<[!?][^<>]*+>")
_UNSEEN = ("script", "style", "title", "nav", "footer", "noscript", "template", "svg", "select", "button")
_PARAGRAPHS = ("p", "table", "blockquote", "section", "article", "hr", "pre", "dl")
_LINES = ("br", "div", "dt", "dd", "caption", "header", "ul", "ol", "li", "tr")
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def html_to_text(page: str) -> str:
    """A page's text, with its headings, lists and tables in Markdown.

    >>> print(html_to_text("<h1>Maren</h1><ul><li>Haggle <b>5W</b><li>Shy 14</ul>"))
    # Maren
    - Haggle 5W
    - Shy 14
    """
    writer = _PageWriter()
    position = 0
    # The standard library's parser takes quadratic time over unclosed tags in most supported versions.
    while token := _TOKEN.search(page, position):
        writer.text(page[position : token.start()])
        position, tag = token.end(), (token[2] or "").lower()
        if token[0] == "<!--" or (tag in _UNSEEN and not token[1] and not token[3].endswith("/")):
            end = re.compile(f"</{tag}[^<>]*+>" if tag else "-->", re.IGNORECASE).search(page, position)
            position = end.end() if end else len(page)
        elif tag:
            writer.tag(tag, token[3], closing=bool(token[1]))
    writer.text(page[position:])
    writer.end_line()
    return "\n".join(writer.lines).strip()


class _PageWriter:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.words: list[str] = []
        self.prefix = ""
        self.lists = 0
        self.preformatted = False

    def text(self, raw: str) -> None:
        text = re.sub(r"&#?\w{1,10};?", lambda entity: unescape(entity[0]), raw)
        first, *rest = text.split("\n") if self.preformatted else [re.sub(r"[ \t\r\n]+", " ", text)]
        self.words.append(first)
        for line in rest:
            self.end_line(gap=not "".join(self.words).strip())
            self.words.append(line)

    def tag(self, tag: str, attributes: str, *, closing: bool) -> None:
        if re.fullmatch("h[1-6]", tag):
            self.end_line(gap=not closing)
            self.prefix = "" if closing else "#" * int(tag[1]) + " "
        elif tag in ("td", "th") and not closing:
            self.words.append(" | ")
        elif tag == "img" and re.search(r'mastery|alt="[wm]"', attributes, re.IGNORECASE):
            self.words.append("W")
        elif tag in _PARAGRAPHS or tag in _LINES:
            in_row = self.words[:2].count(" | ") and tag in ("p", "div")
            if in_row:
                self.words.append(" ")
                return
            empty = not "".join(self.words).strip()
            self.end_line(gap=(tag in _PARAGRAPHS and not self.lists) or (tag == "br" and empty))
            if tag in ("ul", "ol"):
                self.lists = min(8, max(0, self.lists + (-1 if closing else 1)))
            elif tag == "pre":
                self.preformatted = not closing
            elif tag in ("li", "dd"):
                self.prefix = "" if closing else "  " * (self.lists - 1) + "- "

    def end_line(self, *, gap: bool = False) -> None:
        text, self.words = "".join(self.words).rstrip(), []
        if text.strip("| "):
            text = text if self.preformatted else text.lstrip(" ")
            # A row of one cell is only layout.
            text = text.lstrip("| ") if text.count("|") == 1 and text[0] == "|" else text
            self.lines.append(self.prefix + text + (" |" if text[0] == "|" else ""))
            self.prefix = ""
        if gap and self.lines and self.lines[-1]:
            self.lines.append("")


def docx_to_text(document: bytes) -> str:
    """The text of a Word file's `document.xml`, with its headings, lists and tables in Markdown."""
    from defusedxml.ElementTree import fromstring

    return "\n".join(_blocks(fromstring(document)))


def _blocks(parent: Element) -> Iterator[str]:
    for element in parent:
        if element.tag == f"{_WORD}p":
            yield _prefix(element) + "".join(_runs(element))
        elif element.tag == f"{_WORD}tr":
            cells = ["\n".join(_blocks(cell)).strip() for cell in element.findall(f"{_WORD}tc")]
            # Cells of several lines lay out a page rather than hold a table.
            laid_out = len(cells) == 1 or any("\n" in cell for cell in cells)
            yield "\n\n".join(cells) if laid_out else f"| {' | '.join(cells)} |"
        else:
            yield from _blocks(element)


def _runs(parent: Element) -> Iterator[str]:
    for element in parent:
        tag = element.tag.rpartition("}")[2]
        if tag == "t":
            yield element.text or ""
        elif tag == "txbxContent":
            yield "\n" + "\n".join(_blocks(element))
        elif tag not in ("pPr", "Fallback", "del"):
            yield {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}.get(tag, "")
            yield from _runs(element)


def _prefix(paragraph: Element) -> str:
    def setting(path: str, attribute: str = "val") -> str:
        found = paragraph.find(f"{_WORD}pPr//{_WORD}{path}")
        return "" if found is None else found.get(_WORD + attribute, "")

    style, level, indent = setting("pStyle"), setting("ilvl"), setting("ind", "left")
    if heading := re.fullmatch(r"(?:Heading|Titre|berschrift)([1-5])|Tit(?:le|re|el)", style):
        return "#" * (int(heading[1] or 0) + 1) + " "
    if level.isdigit() or style.startswith("ListBullet"):
        return "  " * int(level[:1] or 0) + "- "
    return "  " if indent.isdigit() and indent.strip("0") else ""
