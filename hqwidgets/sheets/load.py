"""The ways in. A file's content decides how it is read, since names and endings are often wrong."""

from __future__ import annotations

import gc
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from ..rules.errors import Refused
from ..rules.sheet.character import Character
from ..rules.text import plural, sanitised
from .exports import read_json
from .files import decode, encoding_doubts, xml_parts
from .limits import MAX_FILE, MAX_PDF, check_size
from .party import Party
from .printing import HEADINGS, PRINTED
from .reading import Doubt, Reading
from .spreadsheets import read_csv, read_xlsx, separator_of
from .text.marking import Marked, read_marked

if TYPE_CHECKING:
    from .pdf import Pages

_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+["}]')
_HTML = re.compile(r"(?i)\s*+<(?:!doctype|!--|\?xml|html|head|body|meta|div|table|h[1-6]|[uo]l|p)\b")
_COLOUR_CODES = re.compile(r"\x1b\[[\d;]{0,20}m")
_FENCED = re.compile(r"\s*+```\w*+(\s.*)```", re.DOTALL)
_RTF_HIDDEN = re.compile(r"(?<!\\)\\v(?![a-z0-9])")
_PRINTED = re.compile(rf'(?:href="|^){re.escape(PRINTED)}([^"]*)')
_PORTRAYED = re.compile(
    rf';base64,([\w+/=]*+)" alt=""><div><h1>[^<]*+</h1>\s*+<a [^<>]{{0,80}}?{_PRINTED.pattern}'
)
_DOUBTS_IN_A_WARNING = 10
NOBODY_FOUND = "No character was found. Write one like “Maren: Haggle 5W, Honest Face 17”."


def read_text(text: str) -> Reading:
    """Read the characters in a text: a write-up, or pasted CSV, HTML or JSON.

    >>> read_text("Maren: Haggle 5W, Honest Face 17, Swim 7Q")
    <Reading: Maren (2 abilities); 0 guesses, 1 unread>
    """
    if not isinstance(text, str):
        raise Refused("This takes the text itself. For a file, use load_characters.")
    check_size(len(text), "This text")
    return _read(text.lstrip("\ufeff"), suffix="")


def read_corrected(text: str, marks: Sequence[Marked]) -> Reading:
    """Read write-ups as the Narrator has marked them.

    >>> read_corrected("Maren\\nHaggle 5W\\nTobin\\nRun 17", [Marked("character", "Tobin")])
    <Reading: Maren (1 ability), Tobin (1 ability); 0 guesses, 0 unread>
    """
    check_size(len(text), "This text")
    return _read_sheets(sanitised(text), marks)


def read_character(text: str) -> Character:
    """Read a text that holds one character. Any guesses and unread lines are given as a warning.

    >>> read_character("Maren: Haggle 5W, Honest Face 17")["Haggle"].rating
    25
    """
    reading = read_text(text)
    if not reading.characters:
        raise Refused(NOBODY_FOUND)
    if len(reading.characters) > 1:
        raise Refused(f"This text holds {len(reading.characters)} characters. Use read_text to get them all.")
    if doubts := sorted(reading.guesses + reading.unread, key=lambda doubt: doubt.line):
        shown = [str(doubt) for doubt in doubts[:_DOUBTS_IN_A_WARNING]]
        more = ["read_text lists them all."] if len(doubts) > len(shown) else []
        opening = f"This sheet was read with {plural(len(doubts), 'doubt', 'doubts')}:"
        warnings.warn("\n  ".join([opening, *shown, *more]), stacklevel=2)
    return reading.characters[0]


def read_file(name: str, data: bytes, *, pages: Pages | None = None, encoding: str | None = None) -> Reading:
    """Read the characters in a file's bytes, as they come from an upload. See `load_characters`.

    >>> read_file("party.csv", b"Character;Ability;Rating\\nMaren;Haggle;5W")
    <Reading: Maren (1 ability); 0 guesses, 0 unread>
    """
    check_size(len(data), name, _limit(data))
    if is_pdf(data):
        reading = _read_pdf(name, data, pages)
    elif pages is not None:
        raise Refused(f"Pages can be chosen only from a PDF, which {name} is not.")
    elif data.startswith((b"PK\x03\x04", b"PK\x05\x06", b"{\\rtf")):
        reading = _read_document(name, data)
    else:
        reading = _read_decoded(name, data, encoding)
    if not reading.characters:
        raise Refused(f"No character was found in {name}: it has no abilities that could be read.")
    return reading


def load_characters(
    path: str | os.PathLike[str], *, pages: Pages | None = None, encoding: str | None = None
) -> Reading:
    """Read the characters in a file.

    `pages` chooses from a PDF, as in "2-4, 9" or [2, 9]. `encoding` overrules what is detected.

    >>> load_characters("nobody.txt")
    Traceback (most recent call last):
    hqwidgets.rules.errors.Refused: There is no file nobody.txt.
    """
    file = Path(os.path.expanduser(path))  # noqa: PTH111 - unlike Path's, it bears an unknown user
    try:
        if file.is_dir():
            raise Refused(f"{path} is a folder. Name a file in it.")
        with file.open("rb") as stream:
            data = stream.read(_limit(stream.peek()) + 1)
    except FileNotFoundError:
        raise Refused(f"There is no file {path}.") from None
    except OSError as error:
        raise Refused(f"{path} cannot be opened: {error.strerror}.") from error
    return read_file(file.name, data, pages=pages, encoding=encoding)


def is_pdf(data: bytes) -> bool:
    return data[:64].lstrip().startswith(b"%PDF")


def _limit(data: bytes) -> int:
    return MAX_PDF if is_pdf(data) else MAX_FILE


def printed_in(name: str, data: bytes, pages: Pages | None) -> dict[int, list[str]]:
    """By page, the exact text of any sheets that hqwidgets printed."""
    from .pdf import pdf_links

    return {page: _PRINTED.findall(link) for page, link in pdf_links(name, data, pages).items()}


def _read_pdf(name: str, data: bytes, pages: Pages | None) -> Reading:
    pages = list(pages) if isinstance(pages, Iterator) else pages  # they are gone through twice
    from .pdf import pdf_pages  # here, so that the site fetches it only when it is needed

    printed = printed_in(name, data, pages)
    if any(printed.values()):
        reading = read_printed([text for texts in printed.values() for text in texts])
        rest = [page for page, texts in printed.items() if not texts]
        others = pdf_pages(name, data, rest) if rest else {}
        if left := ", ".join(str(n) for n, x in others.items() if not _runs_over(x, reading.source)):
            why = "This is no sheet that hqwidgets printed, so it was not read. Choose it by itself."
            reading.unread.append(Doubt(0, f"Page {left}", why))
        return reading
    written = pdf_pages(name, data, pages)
    reading = _read_sheets(sanitised("\n".join(x for lines in written.values() for x in lines)), private=True)
    if scanned := ", ".join(str(number) for number, lines in written.items() if not lines):
        reading.unread.append(Doubt(0, f"Page {scanned}", "There is no text here. It may be a scan."))
    return reading


def _runs_over(lines: list[str], sheets: str) -> bool:
    """Whether a page is only the end of a long printed sheet, since its every word is that sheet's."""
    own, known = (set(re.findall(r"[^\W\d]{3,}", x.casefold())) for x in (" ".join(lines), sheets + HEADINGS))
    return bool(own) and len(own - known) <= len(own) // 20


def read_printed(links: list[str]) -> Reading:
    check_size(sum(map(len, links)), "The text of these sheets")
    return _read_sheets(sanitised(unquote("\n".join(links))))


def _read_decoded(name: str, data: bytes, chosen: str | None) -> Reading:
    text, encoding = decode(name, data, chosen)
    if not text.strip():
        raise Refused(f"{name} is empty.")
    reading = replace(_read(text, Path(name).suffix.lower()), encoding=encoding)
    reading.guesses[:0] = encoding_doubts(name, text, encoding, chosen=bool(chosen))
    return reading


def _read(text: str, suffix: str) -> Reading:
    text = sanitised(_COLOUR_CODES.sub("", text))
    text = fenced[1] if (fenced := _FENCED.fullmatch(text.rstrip())) else text  # as chats put around it
    if _JSON.match(text) or suffix == ".json":
        return read_json(text)
    if _HTML.match(text) and (printed := _PRINTED.findall(text)):
        portraits = {
            x.name: found for found, link in _PORTRAYED.findall(text) for x in read_printed([link]).characters
        }
        return replace(read_printed(printed), _portraits=portraits)
    if _HTML.match(text) or (suffix in (".html", ".htm") and "</" in text):
        from .documents import html_to_text

        return _read_sheets(html_to_text(text), private=bool(suffix))
    if separator := separator_of(text, named_csv=suffix in (".csv", ".tsv")):
        return read_csv(text, separator)
    return _read_sheets(text)


def _read_sheets(text: str, marks: Sequence[Marked] = (), *, private: bool = False) -> Reading:
    party = Party(in_turn=True, private=private)
    collecting = gc.isenabled()
    gc.disable()  # looking for cycles among a long text’s many objects takes a third of the time
    try:
        read_marked(text, marks, party)
        return party.reading(text)
    finally:
        if collecting:
            gc.enable()


def _plain_fonts(table: str) -> str:
    """An RTF font table cut down to its character sets. striprtf takes quadratic time over any more."""
    fonts = ((re.search(r"\\f\d{1,9}", x), re.search(r"\\fcharset\d{1,3}", x)) for x in table.split(";"))
    kept = "".join(f"{{{font[0]}{charset[0]} x;}}" for font, charset in fonts if font and charset)
    return rf"{{\fonttbl{kept}}}"


def _read_document(name: str, data: bytes) -> Reading:
    try:
        if data.startswith(b"{"):
            from striprtf.striprtf import font_table_group, rtf_to_text

            # Pandoc has written \bin with no length after it, which striprtf fails on.
            rtf = data.replace(rb"\bin ", b" ").decode("cp1252", errors="replace")
            if table := font_table_group(rtf):  # type: ignore[no-untyped-call]
                rtf = rtf.replace(table, _plain_fonts(table), 1)
            rtf = _RTF_HIDDEN.sub(r"\\line GM only: ", rtf)
            text = rtf_to_text(rtf, errors="replace")  # type: ignore[no-untyped-call]
            return _read_sheets(sanitised(text), private=True)
        parts = xml_parts(name, data)
        if any(part.startswith("word/") for part in parts):
            from .documents import docx_to_text

            return _read_sheets(docx_to_text(parts), private=True)
        if "xl/workbook.xml" in parts:
            return read_xlsx(data, parts)
    except Refused:
        raise
    except Exception as error:  # zipfile, zlib, the XML parsers and the converters each fail in many ways
        raise Refused(f"{name} cannot be read: it is a damaged zip, Word, Excel or RTF file.") from error
    raise Refused(f"{name} is a zip file, but not .docx or .xlsx. Unpack it, or save it as one of those.")
