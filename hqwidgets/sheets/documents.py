"""Web pages and Word documents, turned into the Markdown that the text reader knows.

Its libraries are slow to load, so this is imported only when such a file arrives.
"""

import io
import re
import sys
import warnings
import zipfile
from typing import Any
from xml.etree import ElementTree

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from ..rules.errors import Refused
from .limits import MAX_TAGS, check_count

_UNSEEN = re.compile("script|style|title|nav|footer|noscript|template|svg|select|button|del|s|strike")
_BLOCKS = ("p", "div", "br", "li", "table", "h1", "h2", "h3", "h4")
#: These say nothing of a sheet's structure, and old pages open thousands without closing one.
_INLINE = re.compile(r"</?(?:a|i|u|em|font|span|code|sub|sup)(?:\s[^<>]*+)?>", re.IGNORECASE)
WORD_STYLES = "\n".join(
    ["p[style-name='Title'] => h1:fresh", "p[style-name='Indented'] => div.indented:fresh"]
    + [f"p.Heading{n} => h{n + 1}:fresh\np[style-name='Heading {n}'] => h{n + 1}:fresh" for n in range(1, 6)]
    + ["p.ListBullet => ul > li:fresh", "p.ListBullet2 => ul|ol > li > ul > li:fresh"]
)
#: Mammoth drops a symbol from a font that it does not know, and the mastery rune is one.
_SYMBOL = re.compile(rb'<w:sym [^<>]*?w:char="(?:00|[Ff]0)?([0-9A-Fa-f]{2})"[^<>]*/>')
#: Mammoth drops a field's text with the field.
_FIELD = re.compile(rb"</?w:fldSimple\b[^<>]*>")
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
#: Stand-ins for white space that HTML would fold away.
_TAB, _INDENT, _BREAK = "\ufdd0", "\ufdd1", "\ufdd2"


class _Converter(MarkdownConverter):
    """Writes each row as it stands, where Markdown's own tables would need a header."""

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "W" if re.search(r"mastery|'alt': '[wm]'", str(el.attrs), re.IGNORECASE) else ""

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return " " if "_inline" in parent_tags else _BREAK

    def convert_div(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        indent = _INDENT if "indented" in el.get_attribute_list("class") else ""
        return f" {text} " if "_inline" in parent_tags else f"\n{indent}{text.strip(' ')}\n"

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "- " + re.sub(f"[\n{_BREAK}]+", "\n  ", text.strip()) + "\n"

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"|{text}\n"

    convert_dd = convert_li
    convert_dt = convert_div


def html_to_text(page: str) -> str:
    """A page's text, with its headings, lists and tables in Markdown.

    >>> print(html_to_text("<h1>Maren</h1><ul><li>Haggle <b>5W</b><li>Shy 14</ul>"))
    # Maren
    <BLANKLINE>
    - Haggle **5W**
    - Shy 14
    """
    page = _INLINE.sub("", page)
    check_count(page.count("<"), MAX_TAGS, "tags in a page or document")
    with warnings.catch_warnings(action="ignore"):  # that it looks like XML, or like a file's name
        soup = BeautifulSoup(page, "html5lib" if sys.platform == "emscripten" else "lxml")
    try:
        for tag in soup.find_all(True):
            if _UNSEEN.fullmatch(tag.name):
                tag.name = "script"  # which is left out
            elif tag.name == "tr" and _lays_out_a_page(cells := tag.find_all(("td", "th"), recursive=False)):
                for each in (tag, *cells):
                    each.name = "p"
        converter = _Converter(
            heading_style="atx", wrap=True, wrap_width=None, escape_asterisks=False, escape_underscores=False
        )
        text = converter.convert_soup(soup)
    except RecursionError:
        raise Refused("This page is nested too deeply to read. Paste its text instead.") from None
    text = re.sub(f"(?m)^```$|(?<=\n){_BREAK} ?(?=\n)|{_BREAK} ?(?=\n)", "", text)
    return re.sub(f"{_BREAK} ?", "\n", text).replace(_TAB, "\t").replace(_INDENT, "  ").strip()


def _lays_out_a_page(cells: list[Tag]) -> bool:
    """Whether a row has only one cell, or cells of several lines."""
    lines = (sum(2 if x.name == "br" else x.name in _BLOCKS for x in cell.find_all(True)) for cell in cells)
    return len(cells) == 1 or any(count > 1 for count in lines)


def rezipped(parts: dict[str, bytes], pictures: dict[str, bytes]) -> io.BytesIO:
    """A Word file with nothing in it that Mammoth would drop, and with its hidden text labelled."""
    check_count(sum(part.count(b"<") for part in parts.values()), MAX_TAGS, "tags in a page or document")
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            shown = _FIELD.sub(b"", _SYMBOL.sub(rb"<w:t>&#xF0\1;</w:t>", part))
            archive.writestr(name, _with_secrets(shown, parts) if name.startswith("word/document") else shown)
        for name, picture in pictures.items():
            archive.writestr(name, picture)
    return file


def docx_to_text(parts: dict[str, bytes]) -> str:
    """The text of a Word file, given its XML parts, as it reads with all tracked changes accepted."""
    import mammoth

    page = mammoth.convert_to_html(
        rezipped(parts, {}),
        style_map=WORD_STYLES,
        transform_document=mammoth.transforms.paragraph(_with_its_indent),
        convert_image=mammoth.images.img_element(lambda image: {}),
        ignore_empty_paragraphs=False,
    ).value
    # In Word a paragraph is a line, and only an empty one leaves a gap.
    page = page.replace("<p></p>", "<hr>").replace("<p>", "<div>").replace("</p>", "</div>")
    return re.sub("\n+---(?:\n+---)*\n+", "\n\n", html_to_text(page.replace("\t", _TAB)))


def _with_secrets(part: bytes, parts: dict[str, bytes]) -> bytes:
    """A document with its hidden text labelled for the Narrator."""
    styles = parts.get("word/styles.xml", b"<none/>")
    if b"vanish" not in part + styles:
        return part
    hiding = {x.get(f"{_W}styleId") for x in ElementTree.fromstring(styles) if _vanishes(x)}
    document = ElementTree.fromstring(part)

    def styled(element: ElementTree.Element, path: str) -> bool:
        return any(each.get(f"{_W}val") in hiding for each in element.findall(path))

    for body in document.findall(f"{_W}body"):
        for at, block in reversed(list(enumerate(body))):
            texts = [
                text
                for paragraph in block.iter(f"{_W}p")
                for run in paragraph.iter(f"{_W}r")
                if _vanishes(run) or styled(run, f"*/{_W}rStyle") or styled(paragraph, f"*/{_W}pStyle")
                for text in run.iter(f"{_W}t")
            ]
            is_one_line = block.tag == f"{_W}p" and block.find(f".//{_W}br") is None
            if texts and is_one_line and len(texts) == len(list(block.iter(f"{_W}t"))):
                texts[-1].text = f"{texts[-1].text or ''} (GM only)"
            elif texts:
                body.insert(at + 1, note := ElementTree.Element(f"{_W}p"))
                words = ("" if block.tag == f"{_W}p" else " ").join(each.text or "" for each in texts)
                added = ElementTree.SubElement(note, f"{_W}r")
                ElementTree.SubElement(added, f"{_W}t").text = f"GM only: {words}"
                for each in texts:
                    each.text = ""
    return bytes(ElementTree.tostring(document))


def _vanishes(element: ElementTree.Element) -> bool:
    return any(x.get(f"{_W}val") not in ("0", "false") for x in element.findall(f"{_W}rPr/{_W}vanish"))


def _with_its_indent(paragraph: Any) -> Any:
    plain = not (paragraph.numbering or (paragraph.style_id or "").startswith(("Head", "Tit", "ListBullet")))
    is_indented = plain and (paragraph.indent.start or "0") != "0"
    return paragraph.copy(style_name="Indented") if is_indented else paragraph
