"""A Word file of notes as Markdown. Its libraries are slow to load, so only such a file imports it."""

import io
import zipfile

import mammoth
from bs4 import BeautifulSoup
from markdownify import MarkdownConverter

from ..rules.errors import Refused
from ..sheets.documents import WORD_STYLES, rezipped
from ..sheets.files import xml_parts
from ..sheets.limits import MAX_PDF, check_size

_QUOTATIONS = ("Quote", "Intense Quote", "Block Text", "Quotations", "Read Aloud", "Boxed Text")
_STYLES = "\n".join(
    [
        WORD_STYLES,
        "strike => del",
        *(f"p[style-name='{each}'] => blockquote > p:fresh" for each in _QUOTATIONS),
    ]
)


def docx_to_markdown(name: str, data: bytes) -> str:
    """Its headings, quotations, lists, tables and pictures."""
    converter = MarkdownConverter(heading_style="atx", bullets="-", table_infer_header=True)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            media = [each for each in archive.infolist() if "media/" in each.filename]
            check_size(sum(each.file_size for each in media), f"Once unpacked, {name}", MAX_PDF)
            pictures = {each.filename: archive.open(each).read(each.file_size) for each in media}
        page = mammoth.convert_to_html(rezipped(xml_parts(name, data, MAX_PDF), pictures), style_map=_STYLES)
        text: str = converter.convert_soup(BeautifulSoup(page.value, "html.parser"))
    except Refused:
        raise
    except Exception as error:  # zipfile, zlib, the XML parsers and the converters each fail in many ways
        raise Refused(f"{name} cannot be read: it is a damaged Word file.") from error
    return text.strip() + "\n"
