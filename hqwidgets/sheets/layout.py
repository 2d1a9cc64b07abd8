"""Lines in reading order. A PDF only places words, so its lines, columns and headings are found here.

pdfminer.six is not used for it, since it reads a table column by column, which parts names from ratings.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import median, median_low
from typing import NamedTuple

from .tables import header_of
from .text.marks import only_mark
from .vocabulary import WORDS, label_of, plain

_MARGIN, _WIDE_MARGIN = 0.055, 0.13  # as shares of a page's height


class Piece(NamedTuple):
    """Words that stand close together on one line."""

    left: float
    right: float
    foot: float
    size: float
    text: str
    bold: bool


class Frame(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


Row = list[Piece]


def rows_of(words: Iterable[Piece]) -> list[Row]:
    """A page's rows from the top down, each right across the page."""
    rows: list[Row] = []
    for word in sorted(words, key=lambda each: -each.foot):
        rows += [] if rows and rows[-1][0].foot - word.foot < word.size / 2 else [[]]
        rows[-1].append(word)
    return [_pieces(row) for row in rows]


def laid_out(pages: dict[int, list[Row]], frames: dict[int, Frame]) -> dict[int, list[str]]:
    """Each page's lines, without its number and running heads."""
    sizes = Counter[float]()
    for piece in (piece for rows in pages.values() for row in rows for piece in row):
        sizes[piece.size] += len(piece.text)
    body, running = sizes.most_common(1)[0][0], set(_running(pages, frames))
    kept = {number: [row for row in rows if id(row) not in running] for number, rows in pages.items()}
    ordered = {at: list(_in_columns(rows, frames[at].left, frames[at].right)) for at, rows in kept.items()}
    drops = [a[0].foot - b[0].foot for rows in ordered.values() for a, b in pairwise(rows)]
    leading = min(median([drop for drop in drops if drop > 0] or [body]), 1.7 * body)
    gaps = {at: [""] for at, rows in ordered.items() if rows and at - 1 not in pages and at > min(pages)}
    return {at: [*gaps.get(at, ()), *_written(rows, body, leading)] for at, rows in ordered.items()}


def _running(pages: dict[int, list[Row]], frames: dict[int, Frame]) -> Iterator[int]:
    """The ids of rows that stand apart at a page's top or foot: at its very edge, or on page after page."""
    outer = []
    for number, rows in pages.items():
        frame = frames[number]
        for row, inner in (rows[:2], rows[:-3:-1]) if rows[1:] else ():
            foot, text = row[0].foot, " ".join(each.text for each in row)
            edge = min(foot - frame.bottom, frame.top - foot) / max(1, frame.top - frame.bottom)
            apart, labelled = abs(foot - inner[0].foot) / row[0].size, label_of(re.split(r"[:\d]", text)[0])
            is_of_a_sheet = labelled or "," in text or "ability" in plain(text)
            if edge < _MARGIN and apart > 2.2:
                yield id(row)
            elif edge < _WIDE_MARGIN and apart > 1.6 and not is_of_a_sheet:
                numbered_at = round(foot) if re.match(r"\d|.*\d$", text) else 0
                outer.append((id(row), re.sub(r"\d+", "", text), numbered_at))
    texts, feet = Counter(text for _, text, _ in outer), Counter(foot for *_, foot in outer)
    often = max(6, len(pages)) / 3
    yield from (row for row, text, foot in outer if texts[text] > 1 or (foot and feet[foot] > often))


def _pieces(words: Row) -> Row:
    groups: list[Row] = []
    for word in sorted(words):
        groups += [] if groups and word.left - groups[-1][-1].right < word.size else [[]]
        groups[-1].append(word)
    return [*map(_joined, groups)]


def _joined(words: Row) -> Piece:
    size, text = median_low(each.size for each in words), " ".join(each.text for each in words)
    return Piece(words[0].left, words[-1].right, words[0].foot, size, text, all(each.bold for each in words))


def _in_columns(rows: list[Row], left: float, right: float) -> Iterator[Row]:
    """Rows column by column. One that crosses the gutter, such as a title, ends the columns above it."""
    starts = Counter(round(x.left) for row in rows for x in row if not only_mark(x.text.split()[0]))
    edges = [x - 1 for x, count in starts.items() if count > 1 and left + 140 < x < right - 140]

    def crosses(row: Row, edge: float) -> bool:
        return any(piece.left < edge < piece.right for piece in row)

    edge = max(edges, key=lambda x: starts[x + 1] - sum(crosses(row, x) for row in rows) / 4, default=None)
    if edge is None:
        yield from rows
        return
    edge = min(x for x in edges if edge - 30 < x <= edge)  # the column's own, and not that of its indents
    band: list[Row] = []
    in_a_table = False
    for above, row in zip([[], *rows], [*rows, []], strict=True):
        header = header_of(tuple(piece.text for piece in row[:20]))
        ruled = row[1:] and plain(row[0].text) in WORDS["rules"] and all(x.text.count(" ") < 3 for x in row)
        heads = bool(ruled or (header and not header.wide)) and row[0].left < edge < row[-1].left
        in_a_table = heads or (in_a_table and len(row) > 1 and len(above) > 1)
        if row and not in_a_table and not crosses(row, edge):
            band.append(row)
            continue
        for start, end in ((left, edge), (edge, right)):
            sides = ([x for x in each if (x.left < edge) == (end == edge)] for each in band)
            yield from _in_columns([*filter(None, sides)], start, end)
        yield from [row] if row else []
        band = []


def _written(rows: list[Row], body: float, leading: float) -> Iterator[str]:
    for above, row in zip(rows[:1] + rows, rows, strict=False):
        size, text = min(piece.size for piece in row), "   ".join(piece.text for piece in row)
        heading = "## " if size > 1.5 * body else "### " if size > 1.15 * body else ""
        bold = len(row) == 1 and row[0].bold and not (heading or above[-1].bold or re.search(r"[\d:*]", text))
        yield from [""] if heading or bold or above[0].foot - row[0].foot > 1.3 * leading else []
        yield f"**{text}**" if bold else heading + text
