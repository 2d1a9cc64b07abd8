"""Find the tables in a text: one row an ability, one column a character, or one row a character."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from .draft import FACTS, ReadSheet
from .headers import Header, column_of, header_of
from .limits import MAX_COLUMNS
from .party import Party
from .reading import Doubt
from .rows import Rows
from .text.marks import find_marks, only_mark
from .text.markup import Line
from .text.reader import SheetReader
from .text.words import label_of, opening_label, plain


def read_lines(lines: list[Line], party: Party, starts: int | None = None) -> None:
    """Read a text in which some lines may be the rows of tables. Given where it `starts`, it is one sheet."""
    lines = list(_stacked(list(_with_aligned_cells(lines))))
    reader = SheetReader(party, starts)
    named: dict[str, ReadSheet] = {}
    text: list[Line] = []
    index = 0
    while index < len(lines):
        header = _header_at(lines, index)
        if header is None:
            end = _end_of_rows(lines, index) if _heads_columns(lines, index) else index
            text += _by_column(lines[index:end]) if end > index else [lines[index]]
            party.in_turn &= end == index or all(map(label_of, filter(None, lines[index].cells)))
            index = max(end, index + 1)
            continue
        if text and not lines[index].gap and _spans_columns(text[-1]):
            above = text.pop()
            party.unread.append(Doubt(above.number, above.text, "This seems to head groups of columns."))
        reader.read(text)
        end = _end_of_rows(lines, index)
        table = Rows(header, party, reader.draft, named)
        for row in lines[index + 1 : end]:
            if row.cells != lines[index].cells:
                table.read(row)
        text, index = [], end
    reader.read(text)
    party.in_turn &= not named
    reader.draft.certain |= reader.single and party.in_turn


def _with_aligned_cells(lines: list[Line]) -> Iterator[Line]:
    """Spaces cannot show an empty cell, so columns lined up with them count only if the rating is second."""
    aligned = False
    for line in lines:
        cells = tuple(line.text.split("\t", MAX_COLUMNS - 1))
        header = None if line.cells else header_of(cells)
        opens = header is not None and (header.columns.get("ability"), header.columns.get("rating")) == (0, 1)
        aligned = opens or (aligned and len(cells) > 1 and only_mark(cells[1]) is not None)
        yield replace(line, cells=cells) if aligned else line


def _stacked(lines: list[Line]) -> Iterator[Line]:
    """Tables side by side, one under another. Without a column of masteries they read well as text."""
    index = 0
    while index < len(lines):
        kinds = [column_of(cell) for cell in lines[index].cells[:MAX_COLUMNS]]
        starts = [at for at, kind in enumerate(kinds) if kind == "ability"]
        if len(starts) < 2 or "masteries" not in kinds:
            yield lines[index]
            index += 1
            continue
        below = (lines[at] for at in range(index + 1, len(lines)))
        rows = [lines[index], *takewhile(lambda row: row.cells and not row.gap, below)]
        for start, end in pairwise([0, *starts[1:], MAX_COLUMNS]):
            for row in (row for row in rows if any(row.cells[start:end])):
                cells = row.cells[start:end]
                yield replace(row, text="\t".join(filter(None, cells)), cells=cells)
        index += len(rows)


def _header_at(lines: list[Line], index: int) -> Header | None:
    header = header_of(lines[index].cells)
    if header is None or not header.wide:
        return header
    # Only the numbers below tell a wide header from a label followed by a list.
    below = [row.cells for row in lines[index + 1 : index + 8]]
    if any(only_mark(cells[at]) for cells in below for at in header.others if at < len(cells)):
        named_only = len(header.others) == 1 and "character" in header.columns
        return None if named_only else header
    return replace(header, wide=False) if "ability" in header.columns and len(header.columns) > 1 else None


def _spans_columns(line: Line) -> bool:
    """Whether a row is only a few words set well apart, as merged cells over a header are."""
    filled = [at for at, cell in enumerate(line.cells) if cell]
    apart = len(filled) > 1 and filled[1] - filled[0] > 1
    labelled = apart and opening_label(line.cells[filled[0]]) in (*FACTS, "name", "detail")
    return apart and not labelled and not next(find_marks(line.text), None)


def _end_of_rows(lines: list[Line], start: int) -> int:
    end = start + 1
    while end < len(lines) and lines[end].cells:
        header = header_of(lines[end].cells)
        if header and not header.wide and lines[end].cells != lines[start].cells:
            break
        end += 1
    return end


def _heads_columns(lines: list[Line], index: int) -> bool:
    """Whether a row is names or labels, each over a list of its own."""
    if index + 1 == len(lines) or (
        index and not lines[index].gap and sum(map(bool, lines[index - 1].cells)) > 1
    ):
        return False
    heads, below = lines[index], lines[index + 1]
    if sum(map(bool, heads.cells)) < 2 or next(find_marks(heads.text), None) or ":" in heads.text:
        return False
    if label_of(heads.cells[0]) in (*FACTS, "name", "detail") or header_of(below.cells):
        return False
    return (
        len(below.cells) > 1 and len(list(find_marks(below.text))) > 1 and "ability" not in plain(heads.text)
    )


def _by_column(rows: list[Line]) -> Iterator[Line]:
    starts = [index for index, cell in enumerate(rows[0].cells) if cell]
    for start, end in pairwise([0, *starts[1:], MAX_COLUMNS]):
        head = next(filter(None, rows[0].cells[start:end]))
        yield Line(rows[0].number, head, heading=3 if label_of(head) else 2, gap=True)
        for row in rows[1:]:
            if text := "\t".join(row.cells[start:end]).strip():
                yield Line(row.number, text)
