"""CSV and xlsx: files into rows for the table reader, and characters into files."""

import csv
import html
import io
import re
import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any
from unicodedata import normalize

from ..rules.errors import Refused
from ..rules.sheet.character import Character
from ..rules.sheet.rating import MASTERY, Notation, Rating
from .limits import MAX_COLUMNS, MAX_LINES, check_count, check_size
from .party import Party
from .plain import NONE, Standings, facts, tags
from .reading import Doubt, Reading
from .tables import header_of
from .text.build import read_lines
from .text.lines import Line, source_lines
from .vocabulary import label_of, split_secret

_Row = tuple[int, tuple[str, ...]]  # its number and its cells
_SEPARATORS = ",;\t|"
#: A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
#: Where CSV is split on semicolons or tabs, a cell starts after any of those too, or after a line's end.
_CELL_START = r"""((?:^|[;\t\n])"*)"""
_FORMULA = re.compile(_CELL_START + r"(?='*[=+\-@\t\r])")
_DEFUSED = re.compile(_CELL_START + r"'(?='*[=+\-@\t\r])")
_QUOTED_CELL = re.compile(r'(?<=[,;\t])(?:"[^"]*+")++(?=[,;\t\r\n]|$)')
_OF_A_LINE = ("Ability", "Rating", "Bonus", "Category", "Keyword", "Type", "Follower", "Checked", "Note")
_HEADER = ("Character", *_OF_A_LINE)
_ROWS = ("name", "hero", "ability")  # how `Campaign.abilities()` starts
_WIDTHS = (22, 34, 8, 8, 11, 22, 16, 16, 9, 60, 16)
_HIDDEN = re.compile(rb'<(?:\w+:)?(?:row|col) [^<>]*\bhidden="(?:1|true)"[^<>]*>')
_ATTRIBUTE = re.compile(rb'\b(r|min|max)="(\d{1,9})"')
#: What is left in cells that were copied from a web page.
_MARKUP = re.compile(r"(?i)</?(?:[bipu]|em|strong|span|font|div|br)(?: [^<>]{0,200})?/?>|&#?\w{1,10};")
_UNNAMED_SHEET = re.compile(r"(?:sheet|feuille?|tabelle|blatt|characters|data) ?\d*", re.IGNORECASE)


def separator_of(text: str, *, named_csv: bool) -> str | None:
    """What parts the cells, if a text is CSV. Pasted text counts only when it has a table's header."""
    unbroken = _QUOTED_CELL.sub(lambda cell: " ".join(cell[0].splitlines()), text[:20_000])
    top = [line for line in unbroken.splitlines()[:30] if line.strip()]
    for index, line in enumerate(top):
        for separator in _SEPARATORS if named_csv else ",;\t":
            cells = _cells(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
            header = header_of(cells[:MAX_COLUMNS])
            below = top[index + 1 : index + 4]
            if header and named_csv:
                return separator
            # A table within a longer sheet is left to the text reader.
            stands_alone = index < 4 and not top[0].startswith("# ")
            if header and stands_alone and all(separator in row for row in top[index:]):
                return separator if below and (not header.wide or separator != "\t") else None
    counts = {separator: sum(separator in line for line in top) for separator in _SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    return best if named_csv and counts[best] else None


def read_csv(text: str, separator: str) -> Reading:
    ended = (f"{line}\n" for line in source_lines(text))
    rows = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    numbered, start = [], 1
    try:
        for row in rows:
            cells = [_DEFUSED.sub(r"\1", cell) if "'" in cell else cell for cell in row]
            if start > 1 or not row or not row[0].lower().startswith("sep="):
                numbered.append((start, _cells(cells)))
            start = rows.line_num + 1
    except csv.Error as error:
        raise Refused(f"The row at line {start} cannot be read. Is a quotation mark left open?") from error
    party = Party()
    read_lines(_lines(numbered), party)
    return party.reading(text)


def read_xlsx(data: bytes, parts: dict[str, bytes]) -> Reading:
    """Read every sheet of a workbook. Its source is their rows, one sheet after another."""
    from openpyxl import load_workbook

    party, source = Party(), list[str]()
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not needed
        saved, typed = (load_workbook(io.BytesIO(data), read_only=True, data_only=x) for x in (True, False))
        for sheet, formulas in zip(saved.worksheets, typed.worksheets, strict=True):
            first, top = len(party.drafts), len(source) + 1
            lines = _lines(list(_worksheet(sheet, formulas, source, party)))
            _hide(lines, parts.get(vars(sheet)["_worksheet_path"], b""), top, party)
            is_private = sheet.sheet_state != "visible" or label_of(sheet.title) == "secrets"
            for line in lines if is_private else ():
                line.secret = True
            read_lines(lines, party)
            for draft in party.drafts[first : first + 1]:
                if draft.entries and not draft.name and not _UNNAMED_SHEET.fullmatch(sheet.title):
                    draft.name = sheet.title
            if is_private and any(source[top - 1 :]):
                for draft in party.drafts[first:]:
                    draft.hidden = True
                advice = "This worksheet is the Narrator’s, so it is secret, and anyone only on it is hidden."
                party.guesses.append(Doubt(top, sheet.title, advice))
    return party.reading("\n".join(source))


def _hide(lines: list[Line], xml: bytes, top: int, party: Party) -> None:
    """Mark the rows and columns that a worksheet hides, which openpyxl does not tell as it streams."""
    hidden = [dict(_ATTRIBUTE.findall(tag)) for tag in _HIDDEN.findall(xml)]
    rows = {top - 1 + int(each[b"r"]) for each in hidden if b"r" in each}
    spans = (range(int(x[b"min"]) - 1, min(int(x[b"max"]), MAX_COLUMNS)) for x in hidden if b"min" in x)
    columns = frozenset(at for span in spans for at in span)
    for line in lines if hidden else ():
        line.secret, line.unseen = line.number in rows, columns
        unseen = [cell for at, cell in enumerate(line.cells) if cell and at in columns]
        if unseen:
            seen = (cell for at, cell in enumerate(line.cells) if cell and at not in columns)
            line.text = "\t".join([*seen, f"GM only: {' '.join(unseen)}"])
        if line.secret or (unseen and line is lines[0]):
            why = "The workbook hides this, so players will not see it."
            party.guesses.append(Doubt(line.number, line.text, why))


def _worksheet(sheet: Any, formulas: Any, source: list[str], party: Party) -> Iterator[_Row]:
    """A worksheet's rows with their numbers in the `source`, which they are added to."""
    for each in (sheet, formulas):
        each.reset_dimensions()  # some programs record a wrong size
    size = sum(map(len, source))
    for cells, typed in zip(sheet.iter_rows(), formulas.iter_rows(values_only=True), strict=True):
        row = _cells(_as_text(each.value) for each in cells)
        source.append("\t".join(" ".join(cell.split()) for cell in row).rstrip())
        check_count(len(source), MAX_LINES, "rows")
        check_size(size := size + len(row) + len(source[-1]), "The text of this workbook")
        for cell, formula in zip(cells, typed, strict=True):
            if cell.value is None and formula is not None and cell.data_type != "str":  # "str" is a saved ""
                advice = "This formula has no saved value. Open the workbook, save it, and try again."
                party.unread.append(Doubt(len(source), f"{cell.coordinate}: {formula}", advice))
        yield len(source), row


def _as_text(value: object) -> str:
    return "" if value is None else str(value).removesuffix(".0" if isinstance(value, float) else "")


def _cells(row: Iterable[str]) -> tuple[str, ...]:
    return tuple(normalize("NFC", cell).replace("\xa0", " ").strip().strip("\u200b\ufeff") for cell in row)


def _unmarked(cell: str) -> str:
    plain = _MARKUP.sub(lambda found: html.unescape(found[0]) if found[0][0] == "&" else " ", cell)
    return cell if plain == cell else " ".join(plain.split())


def _lines(rows: Sequence[_Row]) -> list[Line]:
    lines, gap = [], True
    own = any(cells[: len(_HEADER)] == _HEADER or cells[:3] == _ROWS for _, cells in rows[:1])
    for number, written in rows:
        cells = written if own else tuple(map(_unmarked, written))
        text = "\t".join(" ".join(cell.split()) for cell in cells if cell)
        if text:
            cells = cells if any(cells[MAX_COLUMNS:]) else cells[:MAX_COLUMNS]
            lines.append(Line(number, text, gap=gap, cells=cells))
        gap = not text
    return lines


def to_csv(
    characters: Iterable[Character],
    notation: Notation = "W",
    hidden: Collection[str] = (),
    standings: Standings = NONE,
    points: str = "Hero Points",
) -> bytes:
    """One row an ability, in UTF-8 with the mark that Excel needs to see that.

    >>> from hqwidgets.rules.sheet.character import Ability
    >>> to_csv([Character("Maren", (Ability("=Haggle", 25),))]).splitlines()[1]
    b"Maren,'=Haggle,5W,,,,ability,,,"
    """
    out = io.StringIO()
    csv.writer(out).writerows(
        [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in _rows(characters, notation, hidden, standings, points)
    )
    return out.getvalue().encode("utf-8-sig", errors="replace")


def to_xlsx(
    characters: Iterable[Character],
    notation: Notation = "W",
    hidden: Collection[str] = (),
    standings: Standings = NONE,
    points: str = "Hero Points",
) -> bytes:
    """A workbook with the same rows as `to_csv`, in which no cell is a formula.

    >>> to_xlsx([Character("Maren")])[:2]
    b'PK'
    """
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Characters", "A2"
    for number, row in enumerate(_rows(characters, notation, hidden, standings, points), 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, int):
                sheet.cell(number, column, value)
            elif value:
                sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub("", value)).data_type = "s"
    for letter, width in zip("ABCDEFGHIJK"[: sheet.max_column], _WIDTHS, strict=False):
        sheet[f"{letter}1"].font = Font(bold=True)
        sheet.column_dimensions[letter].width = width
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def _rows(
    characters: Iterable[Character],
    notation: Notation,
    hidden: Collection[str],
    standings: Standings,
    points: str,
) -> Iterator[Sequence[str | int]]:
    characters = list(characters)
    sectioned = any(each.section for character in characters for each in character)
    yield (*_HEADER, *["Section"] * sectioned)
    # An empty name would read as "the same as above", so a sheet without one goes first.
    for character in sorted(characters, key=lambda each: bool(each.name)):
        for each in character.abilities:
            is_mastered = each.rating is not None and each.rating > MASTERY
            rating = Rating(each.rating or 0).written(notation) if is_mastered else each.rating
            kind = ", ".join(tag for tag in tags(each) if tag != each.category) or "ability"
            note = f"“{each.note}”" if split_secret(each.note)[1] else each.note
            row = [character.name, each.name, rating, each.bonus, each.category, each.keyword, kind]
            row += [each.follower, "yes" * each.checked, note, *[each.section] * sectioned]
            yield ["" if cell is None else cell for cell in row]
        stated = list(facts(character, hidden, standings, points))
        for label, value in stated if stated or character.abilities else [("", "")]:
            yield (character.name, "", "", "", "", "", label, "", "", value, *[""] * sectioned)
