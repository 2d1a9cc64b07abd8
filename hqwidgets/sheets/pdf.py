"""PDFs, as text in reading order. A PDF only places letters, so lines and columns are found here."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from statistics import median, median_low
from threading import Lock
from typing import Any, NamedTuple

from ..rules.errors import Refused
from .limits import MAX_PAGES, check_count, check_size
from .tables import header_of
from .text.marks import only_mark
from .vocabulary import WORDS

Pages = str | int | Iterable[int]
_PDFIUM = Lock()  # it serves one thread at a time
_MOST_LETTERS = 50_000  # on one page
_MOST_SURVEYED = 2_000
#: The last word of a name, where its rating ends an item of a list and not just a clause.
_LISTED = re.compile(
    r"(?m)\b([^\W\d]++)[)”:]?[ .…–—-]++\(?(?:\d\d?(?:[WMwm\ue000-\uf8ff]\d?)|[1-5]\d)\)?"
    r"(?=\^|[,;]\s+[A-ZÀ-Þ]|, [^\d.]{3,40} \d| \(|\.? *\r?$)"
)


class _Piece(NamedTuple):
    """Words that stand close together on one line."""

    left: float
    right: float
    foot: float
    size: float
    text: str


Row = list[_Piece]


@contextmanager
def _opened(name: str, data: bytes) -> Iterator[Any]:
    from pypdfium2 import PdfDocument, PdfiumError

    try:
        with _PDFIUM, closing(PdfDocument(data)) as document:
            document.init_forms()
            yield document
    except PdfiumError as error:
        why = "it needs a password" if "password" in str(error).lower() else "it is a PDF that is damaged"
        raise Refused(f"{name} cannot be read: {why}.") from error


def survey(name: str, data: bytes) -> tuple[int, str]:
    """How many pages a PDF has, and those that seem to hold stat blocks, written like "2-4, 9"."""
    with _opened(name, data) as document:
        return len(document), _rated_pages(document)


def _rated_pages(document: Any) -> str:
    runs: list[list[int]] = []
    for index in range(min(len(document), _MOST_SURVEYED)):
        with closing(document[index]) as page:
            text = page.get_textpage().get_text_bounded()[:_MOST_LETTERS]
        if sum(word not in WORDS["links"] | WORDS["clauses"] for word in _LISTED.findall(text)) > 3:
            runs += [] if runs and runs[-1][-1] == index else [[]]
            runs[-1].append(index + 1)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def pdf_to_text(name: str, data: bytes, pages: Pages | None) -> tuple[str, list[int]]:
    """The text of the chosen pages, with large type as headings, and the numbers of any that have none."""
    read, length = dict[int, list[Row]](), 0
    with _opened(name, data) as document:
        if pages is None and len(document) > MAX_PAGES:
            raise Refused(
                f"{name} is past the limit of {MAX_PAGES} pages at once, so choose some. "
                f"Those that seem to hold stat blocks: {_rated_pages(document) or 'none'}."
            )
        for number in _chosen(pages, name, len(document)):
            read[number] = _rows(document, number - 1)
            check_size(
                length := length + sum(len(x.text) for row in read[number] for x in row),
                "The text of this PDF",
            )
    if not length:
        raise Refused(
            f"{name} has no text{' on those pages' if pages else ''}: it seems to be a scan. "
            "Run it through text recognition (OCR), or type the sheet in."
        )
    sizes = Counter[float]()
    for piece in (piece for rows in read.values() for row in rows for piece in row):
        sizes[piece.size] += len(piece.text)
    lines = _written([row for rows in read.values() for row in rows], sizes.most_common(1)[0][0])
    return "\n".join(lines), [number for number, rows in read.items() if not rows]


def _chosen(pages: Pages | None, name: str, count: int) -> list[int]:
    written = (
        "1-" if pages is None else str(pages) if isinstance(pages, str | int) else ",".join(map(str, pages))
    )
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


def _rows(document: Any, index: int) -> list[Row]:
    """A page's lines in reading order, without its number and running heads."""
    if document.formenv:
        with closing(document[index]) as page:
            page.flatten()  # what was typed into a form becomes part of the page
    with closing(document[index]) as page:
        (left, bottom, right, top), words = page.get_cropbox(), list(_words(page.get_textpage()))
    rows: list[Row] = []
    for word in sorted(words, key=lambda each: -each.foot):
        rows += [] if rows and rows[-1][0].foot - word.foot < word.size / 2 else [[]]
        rows[-1].append(word)
    margin = (top - bottom) * 0.055
    rows = [_pieces(row) for row in rows]
    inside = [row for row in rows if bottom + margin < row[0].foot < top - margin or _is_content(row, rows)]
    return list(_in_columns(inside, left, right))


def _is_content(row: Row, rows: list[Row]) -> bool:
    """Whether a line in a page's margin belongs with those next to it."""
    return len(rows) == 1 or any(0 < abs(other[0].foot - row[0].foot) < 2.2 * row[0].size for other in rows)


def _words(text: Any) -> Iterator[_Piece]:
    from pypdfium2.raw import FPDFText_GetUnicode

    check_count(text.count_chars(), _MOST_LETTERS, "letters on a page")
    word = None
    for at in range(text.count_chars()):
        letter = chr(min(FPDFText_GetUnicode(text.raw, at), 0x10FFFF))
        # PDFium gives a hyphen at the end of a line as a control code.
        letter = (
            "-" if letter in "\x02\ufffe" else "\ufffd" if letter < " " and not letter.isspace() else letter
        )
        left, foot, right, top = text.get_charbox(at, loose=True)
        if (
            word
            and not letter.isspace()
            and abs(foot - word.foot) < word.size / 2
            and word.left <= left < word.right + word.size / 2
        ):
            word = _Piece(word.left, right, word.foot, word.size, word.text + letter)
        else:
            yield from [word] if word else []
            word = None if letter.isspace() else _Piece(left, right, foot, max(1, round(top - foot)), letter)
    yield from [word] if word else []


def _pieces(words: Row) -> Row:
    groups: list[Row] = []
    for word in sorted(words):
        groups += [] if groups and word.left - groups[-1][-1].right < word.size else [[]]
        groups[-1].append(word)
    return [
        _Piece(x[0].left, x[-1].right, x[0].foot, median_low(y.size for y in x), " ".join(y.text for y in x))
        for x in groups
    ]


def _in_columns(rows: list[Row], left: float, right: float) -> Iterator[Row]:
    """Rows column by column. One that crosses the gutter, such as a title, ends the columns above it."""
    starts = Counter(
        round(piece.left) for row in rows for piece in row if not only_mark(piece.text.split()[0])
    )
    edges = [x - 1 for x, count in starts.items() if count > 1 and left + 140 < x < right - 140]

    def crosses(row: Row, edge: float) -> bool:
        return any(piece.left < edge < piece.right for piece in row)

    edge = max(edges, key=lambda x: starts[x + 1] - sum(crosses(row, x) for row in rows) / 4, default=None)
    if edge is None:
        yield from rows
        return
    edge = min(
        x for x in edges if edge - 30 < x <= edge
    )  # the column's own edge, and not that of its indents
    band: list[Row] = []
    in_a_table = False
    for above, row in zip([[], *rows], [*rows, []], strict=True):
        header = header_of(tuple(piece.text for piece in row[:20]))
        in_a_table = bool(header and not header.wide and row[0].left < edge < row[-1].left) or (
            in_a_table and len(row) > 1 and len(above) > 1
        )
        if row and not in_a_table and not crosses(row, edge):
            band.append(row)
            continue
        yield from _in_columns([x for each in band if (x := [y for y in each if y.left < edge])], left, edge)
        yield from _in_columns(
            [x for each in band if (x := [y for y in each if y.left >= edge])], edge, right
        )
        yield from [row] if row else []
        band = []


def _written(rows: list[Row], body: float) -> Iterator[str]:
    drops = [above[0].foot - row[0].foot for above, row in zip(rows[:1] + rows, rows, strict=False)]
    leading = min(median([drop for drop in drops if drop > 0] or [body]), 1.7 * body)
    for row, drop in zip(rows, drops, strict=True):
        size = min(piece.size for piece in row)
        heading = "## " if size > 1.5 * body else "### " if size > 1.15 * body else ""
        yield from [""] if heading or drop > 1.3 * leading else []
        yield heading + "   ".join(piece.text for piece in row)
