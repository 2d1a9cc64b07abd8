"""PDFs: their pages, and the words on each."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from ctypes import c_int, create_string_buffer
from threading import Lock
from typing import Any

from ..rules.errors import Refused
from .layout import Frame, Piece, Row, laid_out, rows_of
from .limits import MAX_PAGES, check_count, check_size
from .vocabulary import WORDS

Pages = str | int | Iterable[int]
_PDFIUM = Lock()  # it serves one thread at a time
_MOST_LETTERS = 50_000  # on one page
_BOLD = re.compile(rb"(?i)bold|black|heavy|demi")
_MOST_SURVEYED = 2_000
#: The last word of a name, where its rating ends an item of a list and not just a clause.
_LISTED = re.compile(
    r"(?m)\b([^\W\d]++)[)”:]?[ .…–—-]++\(?(?:\d\d?(?:[WMwm\ue000-\uf8ff]\d?)|[1-5]\d)\)?"
    r"(?=\^|[,;]\s+[A-ZÀ-Þ]|, [^\d.]{3,40} \d| \(|\.? *\r?$)"
)


@contextmanager
def _opened(name: str, data: bytes) -> Iterator[Any]:
    from pypdfium2 import PdfDocument, PdfiumError, raw

    try:
        with _PDFIUM, closing(PdfDocument(data)) as document:
            document.init_forms()
            yield document
    except PdfiumError as error:
        is_locked = error.err_code == raw.FPDF_ERR_PASSWORD
        why = "it needs a password" if is_locked else "it is a PDF that is damaged"
        raise Refused(f"{name} cannot be read: {why}.") from error


def rated_pages(name: str, data: bytes) -> tuple[int, list[int]]:
    """How many pages a PDF has, and those with something like a rating on them. It is quick, and generous."""
    with _opened(name, data) as document:
        return len(document), list(_rated_pages(document, 1))


def _rated_pages(document: Any, at_least: int) -> Iterator[int]:
    no_names = WORDS["links"] | WORDS["clauses"]
    for index in range(min(len(document), _MOST_SURVEYED)):
        with closing(document[index]) as page:
            text = page.get_textpage().get_text_bounded()[:_MOST_LETTERS]
        if sum(word not in no_names for word in _LISTED.findall(text)) >= at_least:
            yield index + 1


def runs_of(pages: Iterable[int]) -> list[range]:
    runs: list[range] = []
    for page in sorted(pages):
        follows = runs and runs[-1].stop == page and len(runs[-1]) < MAX_PAGES
        runs.append(range(runs.pop().start if follows else page, page + 1))
    return runs


def written_pages(pages: Iterable[int]) -> str:
    """Pages written like "2-4, 9"."""
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs_of(pages))


def pdf_pages(name: str, data: bytes, pages: Pages | None) -> dict[int, list[str]]:
    """The lines of each chosen page, with large type as headings."""
    read, length = dict[int, list[Row]](), 0
    with _opened(name, data) as document:
        if pages is None and len(document) > MAX_PAGES:
            raise Refused(
                f"{name} is past the limit of {MAX_PAGES} pages at once, so choose some. "
                f"Those that seem to hold stat blocks: {written_pages(_rated_pages(document, 2)) or 'none'}."
            )
        frames = {}
        for number in _chosen(pages, name, len(document)):
            read[number], frames[number] = _rows(document, number - 1)
            length += sum(len(piece.text) for row in read[number] for piece in row)
            check_size(length, "The text of this PDF")
    if not length:
        raise Refused(
            f"{name} has no text{' on those pages' if pages else ''}: it seems to be a scan. "
            "Run it through text recognition (OCR), or type the sheet in."
        )
    return laid_out(read, frames)


def pdf_links(name: str, data: bytes, pages: Pages | None) -> dict[int, str]:
    """Where the first link on each chosen page leads, if it has one."""
    from pypdfium2 import raw

    links = {}
    with _opened(name, data) as document:
        for number in _chosen(pages, name, len(document)) if pages or len(document) <= MAX_PAGES else ():
            links[number] = ""
            with closing(document[number - 1]) as page:
                if raw.FPDFLink_Enumerate(page.raw, c_int(0), link := raw.FPDF_LINK()):
                    action = raw.FPDFLink_GetAction(link)
                    address = create_string_buffer(raw.FPDFAction_GetURIPath(document.raw, action, None, 0))
                    raw.FPDFAction_GetURIPath(document.raw, action, address, len(address))
                    links[number] = address.value.decode(errors="replace")
    return links


def _chosen(pages: Pages | None, name: str, count: int) -> list[int]:
    pages = "1-" if pages is None else pages
    written = str(pages) if isinstance(pages, str | int) else ",".join(map(str, pages))
    chosen = set[int]()
    for part in re.split("[,; ]+", re.sub(" *[-–] *", "-", written.strip(" ,"))):
        run = re.fullmatch(r"([0-9]{1,6})(-([0-9]{1,6})?)?", part)
        if not run or not 1 <= int(run[1]) <= (last := int(run[3] or (count if run[2] else run[1]))) <= count:
            raise Refused(
                f"“{part[:20]}” is not among the pages of {name}, 1 to {count}. Write them like 2-4, 9."
            )
        chosen.update(range(int(run[1]), last + 1))
        check_count(len(chosen), MAX_PAGES, "pages at once")
    return sorted(chosen)


def _rows(document: Any, index: int) -> tuple[list[Row], Frame]:
    if document.formenv:
        with closing(document[index]) as page:
            page.flatten()  # what was typed into a form becomes part of the page
    with closing(document[index]) as page:
        return rows_of(_words(page.get_textpage())), Frame(*page.get_cropbox())


def _words(text: Any) -> Iterator[Piece]:
    from pypdfium2.raw import FPDFText_GetFontInfo, FPDFText_GetUnicode

    check_count(text.count_chars(), _MOST_LETTERS, "letters on a page")
    word, font = None, create_string_buffer(128)
    for at in range(text.count_chars()):
        letter = chr(min(FPDFText_GetUnicode(text.raw, at), 0x10FFFF))
        if letter in "\x02\ufffe":  # how PDFium gives a hyphen at the end of a line
            letter = "-"
        elif letter < " " and not letter.isspace():
            letter = "\ufffd"
        left, foot, right, top = text.get_charbox(at, loose=True)
        is_level = word and not letter.isspace() and abs(foot - word.foot) < word.size / 2
        if word and is_level and word.left <= left < word.right + word.size / 2:
            word = Piece(word.left, right, word.foot, word.size, word.text + letter, word.bold)
        else:
            yield from [word] if word else []
            word = None
            if not letter.isspace():
                FPDFText_GetFontInfo(text.raw, at, font, len(font), None)
                size = max(1, round(top - foot))
                word = Piece(left, right, foot, size, letter, bool(_BOLD.search(font.value)))
    yield from [word] if word else []
