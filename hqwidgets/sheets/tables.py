"""Finds the tables in a text: one row an ability, one column a character, or one row a character."""

from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from .draft import FACTS
from .limits import MAX_COLUMNS, check_count
from .party import Party
from .reading import Doubt
from .text.grammar import is_clause, read_entries
from .text.lines import Line
from .text.marks import has_mark, only_mark
from .vocabulary import column_of, label_of, plain

_FIELDS = (*FACTS, "name", "detail", "count")
_OF_A_LIST = {"ability", "character", "rating", "bonus"}  # any of these columns says which way a table goes
_OF_A_ROSTER = {"name", "note", "secrets", "points", "xp", "is_hero"}
_IN_PAIRS = ("", "ability", "flaw", "keyword")
_OWN_LISTS = ("flaw", "rating"), ("keyword", "rating")
#: Whether to read the other way any table that could be read in two.
turned = ContextVar("turned", default=False)


@dataclass(frozen=True)
class Header:
    """A table's known `columns` by position. The `others` are characters or abilities if it is `wide`."""

    columns: dict[str, int]
    others: dict[int, str]
    wide: bool
    is_a_guess: bool = False  # whether nothing says which of its rows and its columns are the characters
    pairs: tuple[int, ...] = ()  # in a roster, each column of abilities' names that has their ratings next


@dataclass(slots=True)
class Table(Line):
    """Stands among a text's lines for a whole table."""

    header: Header = field(kw_only=True)
    rows: list[Line] = field(kw_only=True)


def header_of(cells: tuple[str, ...]) -> Header | None:
    """The header that a row is, if it is one.

    >>> header_of(("Hero", "SKILL ", "rating")).columns
    {'character': 0, 'ability': 1, 'rating': 2}
    """
    check_count(len(cells), MAX_COLUMNS, "columns")
    if len(cells) < 2 or any(map(only_mark, cells)):
        return None
    if [label_of(cell) for cell in cells if cell] == ["name", "", "detail", ""]:  # "Name, Ketil, Player, Tom"
        return None
    kinds = [column_of(cell) for cell in cells]
    if kinds[:3] == ["name", "character", "ability"] and plain(cells[1]) == "hero":  # as `abilities()` gives
        kinds[1] = "is_hero"
    if "breakout" in kinds:  # their names if no other column has names, and otherwise what they add
        named = "keyword" in kinds and not {"ability", "name"} & set(kinds)
        kinds[kinds.index("breakout")] = "ability" if named else "bonus"
    if kinds.count("ability") > 1 or (kinds.count("rating") > 1 and len(set(kinds) - {""}) == 1):
        return None  # lists side by side, which read well as text
    columns = {kind: kinds.index(kind) for kind in kinds if kind}
    if kinds.count("rating") > 1:  # of "Base Rating" and "Total", the later is what it comes to
        columns["rating"] = max(at for at, kind in enumerate(kinds) if kind == "rating")
    others = {at: cell for at, cell in enumerate(cells) if cell and at not in columns.values()}
    is_a_grid = ("name" in columns or not cells[0]) and columns.keys().isdisjoint(_OF_A_LIST)
    if is_a_grid and others and len(others) + len(columns.keys() - {"name"}) > 1:
        is_of_people = columns.keys() <= _OF_A_ROSTER or columns.keys() & {"points", "xp", "is_hero"}
        is_a_roster = bool("name" in columns and len(others) > 1 and is_of_people)
        axis = {"character" if is_a_roster != turned.get() else "ability": columns.pop("name", 0)}
        return Header(axis | columns, others, wide=True, is_a_guess=True)
    if "name" in columns and len(columns) > 1:
        columns.setdefault("character" if "ability" in columns else "ability", columns.pop("name"))
    for kind in ("keyword", "flaw"):
        if columns.keys() >= {kind, "rating"} and columns.keys().isdisjoint({"ability", "character"}):
            columns["ability"] = columns.pop(kind)
    is_unnamed = columns.keys() >= {"character", "rating"} and "ability" not in columns
    if is_unnamed and columns["rating"] - 1 in others:
        del others[columns.setdefault("ability", columns["rating"] - 1)]  # whatever heads it
    described = not others or not columns.keys().isdisjoint({"rating", "bonus", "character"})
    if ("ability" in columns and described) or columns.keys() >= {"character", "rating"}:
        return Header(columns, others, wide=False)
    is_wide = others and columns.keys() & {"ability", "character"}
    return Header(columns, others, wide=True) if is_wide else None


def with_tables(lines: list[Line], party: Party) -> list[Line]:
    """The lines, with each table as one, and with lists that stand side by side put one under another."""
    lines, found, index = list(_stacked(list(_with_aligned_cells(lines)))), list[Line](), 0
    while index < len(lines):
        line, end = lines[index], index + 1
        if line.cells and (header := _header_at(lines, index)):
            if found and not line.gap and _spans_columns(found[-1]):
                above = found.pop()
                party.unread.append(Doubt(above.number, above.text, "This seems to head groups of columns."))
            end = _end_of_rows(lines, index)
            rows = [row for row in lines[index + 1 : end] if row.cells != line.cells]
            table = Table(line.number, line.text, gap=line.gap, header=header, rows=rows)
            found.append(replace(table, cells=line.cells, unseen=line.unseen))
        elif line.cells and _heads_columns(lines, index):
            end = _end_of_rows(lines, index)
            found += _by_column(lines[index:end])
            party.in_turn &= all(map(label_of, filter(None, line.cells)))
        else:
            found.append(line)
        index = end
    return found


def _with_aligned_cells(lines: list[Line]) -> Iterator[Line]:
    """Spaces cannot show an empty cell, so columns lined up with them count only if the rating is second."""
    aligned = False
    for line in lines:
        cells = tuple(line.text.split("\t", MAX_COLUMNS - 1))
        if len(cells) > 1 and not line.cells and [*map(column_of, cells[:2])] == ["ability", "rating"]:
            aligned = True
        else:
            aligned = aligned and len(cells) > 1 and only_mark(cells[1]) is not None
        yield replace(line, cells=cells) if aligned else line


def _stacked(lines: list[Line]) -> Iterator[Line]:
    """Tables side by side, one under another."""
    end = 0
    for index, line in enumerate(lines):
        kinds = [*map(column_of, line.cells)] if 3 < len(line.cells) <= MAX_COLUMNS else []
        starts = [at for at, kind in enumerate(kinds) if kind == "ability"]
        if kinds.count("rating") > 1:  # then flaws and keywords may have lists of their own
            starts = [at for at, pair in enumerate(pairwise(kinds)) if at in starts or pair in _OWN_LISTS]
        owners = [at for at, kind in enumerate(kinds) if kind == "character"]
        if index >= end and len(starts) > 1 and "rating" in kinds and not _of_pairs(line.cells):
            below = (lines[at] for at in range(index + 1, len(lines)))
            rows = [line, *takewhile(lambda row: row.cells and not row.gap, below)]
            end = index + len(rows)
            for left, right in pairwise([0, *starts[1:], MAX_COLUMNS]):
                # Each part needs its owner: the nearest to the left of its abilities, or else the first.
                whose = [at for at in owners if at < max(left, starts[0])][-1:] or owners[:1]
                kept = [*whose, *(at for at in range(left, right) if at not in owners)]
                parts = ((row, tuple(row.cells[at] for at in kept if at < len(row.cells))) for row in rows)
                filled = ((row, cells) for row, cells in parts if any(cells))
                yield from (replace(row, text="\t".join(filter(None, x)), cells=x) for row, x in filled)
        elif index >= end:
            yield line


def _of_pairs(heads: tuple[str, ...]) -> Header | None:
    """The header of a roster such as "Character, Ability 1, Rating 1, Ability 2, Rating 2"."""
    kinds = [column_of(head) or column_of(head.rpartition(" ")[2]) for head in heads]  # as "Job rating"
    pairs = tuple(at for at, kind in enumerate(kinds[1:]) if kind == "rating" and kinds[at] in _IN_PAIRS)
    rest = {at: column_of(head) for at, head in enumerate(heads) if at not in pairs and at - 1 not in pairs}
    owners = [at for at, kind in rest.items() if kind in ("character", "name")]
    if len(pairs) < 2 or len(owners) != 1 or set(rest.values()) - {"", "character", "flaw", *_OF_A_ROSTER}:
        return None
    facts = {kind: at for at, kind in rest.items() if kind in _OF_A_ROSTER - {"name"}}
    return Header({"character": owners[0]} | facts, {}, wide=True, pairs=pairs)


def _over_lists(heads: tuple[str, ...], below: list[tuple[str, ...]]) -> Header | None:
    """The header of a roster whose cells name their abilities, as in "Ugo, Wrestler 5W"."""
    kinds = {column_of(head): at for at, head in enumerate(heads)}
    if (at := kinds.get("character", kinds.get("name"))) is None or "rating" in kinds:
        return None
    named = (row for row in takewhile(bool, below) if any(row[at : at + 1]))
    rows = [row for row in named if not (label_of(row[at]) or has_mark(row[at]))]
    if not rows or any(has_mark(x.partition("(")[0]) for x in heads) or any(map(only_mark, rows[0])):
        return None
    facts = {kind: place for kind, place in kinds.items() if kind in _OF_A_ROSTER - {"name"}}
    rated = [sum(len(read_entries(cell)) for cell in row if lists_abilities(cell)) for row in rows]
    are_lists = max(rated) > 1 if "ability" in kinds else len(rows) > 1 and all(rated[:2])
    return Header({"character": at} | facts, {}, wide=True) if are_lists else None


def lists_abilities(cell: str) -> bool:
    is_named = cell[:1].isalpha() and has_mark(cell)
    return is_named and all(each.marks and not is_clause(each) for each in read_entries(cell))


def _header_at(lines: list[Line], index: int) -> Header | None:
    # Only the numbers below tell a wide header from a label followed by a list.
    below, heads = [row.cells for row in lines[index + 1 : index + 8]], lines[index].cells
    if (header := _of_pairs(heads) or _over_lists(heads, below)) or not (header := header_of(heads)):
        return header
    rated = {at for cells in below for at in header.others if at < len(cells) and only_mark(cells[at])}
    if not header.wide:
        first = header.columns.get("ability", 0)
        if len(rated) < 2 or "character" in header.columns or column_of(heads[first]) != "name":
            return header
        facts = {kind: at for kind, at in header.columns.items() if kind in _OF_A_ROSTER}
        roster = Header({"character": first} | facts, header.others, wide=True)  # as "Name, Axe, Swim, Total"
        return replace(roster if turned.get() else header, is_a_guess=True)
    if rated:
        is_a_pair = len(header.others) == 1 and "character" in header.columns and not header.is_a_guess
        return None if is_a_pair else header
    rows_are = {"character": "ability"} if header.is_a_guess else {}
    columns = {rows_are.get(kind, kind): at for kind, at in header.columns.items()}
    return Header(columns, header.others, wide=False) if "ability" in columns and len(columns) > 1 else None


def _spans_columns(line: Line) -> bool:
    """Whether a row is only a few words set well apart, as merged cells over a header are."""
    filled = [at for at, cell in enumerate(line.cells) if cell]
    if len(filled) < 2 or filled[1] - filled[0] == 1 or isinstance(line, Table):
        return False
    return label_of(line.cells[filled[0]].partition(":")[0]) not in _FIELDS and not has_mark(line.text)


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
    heads = lines[index]
    in_a_table = index and not heads.gap and sum(map(bool, lines[index - 1].cells)) > 1
    if index + 1 == len(lines) or in_a_table or sum(map(bool, heads.cells)) < 2 or has_mark(heads.text):
        return False
    if ":" in heads.text or label_of(heads.cells[0]) in _FIELDS or "ability" in plain(heads.text):
        return False
    return sum(map(has_mark, lines[index + 1].cells)) > 1


def _by_column(rows: list[Line]) -> Iterator[Line]:
    starts = [index for index, cell in enumerate(rows[0].cells) if cell]
    for start, end in pairwise([0, *starts[1:], MAX_COLUMNS]):
        head = next(filter(None, rows[0].cells[start:end]))
        yield Line(rows[0].number, head, heading=3 if label_of(head) else 2, gap=True)
        for row in rows[1:]:
            if text := "\t".join(row.cells[start:end]).strip():
                yield Line(row.number, text)
