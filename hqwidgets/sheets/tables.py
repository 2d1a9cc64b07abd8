"""Tables, from any source: one row an ability, one column a character, or one row a character."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from unicodedata import normalize

from .draft import FACTS, Draft, Entry, Party
from .limits import MAX_COLUMNS, check_count
from .text.entries import apply_tag, split_entries, tag_of
from .text.marks import find_marks, only_mark
from .text.markup import Line
from .text.reader import SheetReader
from .text.words import label_of, plain, word_set, word_table

_COLUMNS = word_table(
    character="""character characters charactername char hero heroname pc npc who personnage heros charakter
        held figur""",
    name="name nom",
    ability="""ability abilities abilityname skill skills skillname trait traits competence competences
        capacite aptitude fahigkeit fahigkeiten fertigkeit""",
    rating="rating ratings abilityrating score value level total rank tn targetnumber niveau valeur wert",
    masteries="masteries mastery maitrises meisterschaften",
    bonus="bonus breakout breakoutbonus modifier mod",
    category="category cat categorie kategorie",
    keyword="keyword parent parentkeyword under motcle schlusselwort",
    type="type kind typ art",
    flaw="flaw isflaw defaut schwache",
    follower="follower sidekick suivant begleiter",
    checked="checked box used",
    note="note notes comment comments remarks description remarques notiz notizen",
    points="heropoints hp storypoints pointsdheroisme heldenpunkte",
)
_NOTHING = word_set("none null nan n-a na no false 0 non nein") | {""}


@dataclass(frozen=True)
class Header:
    """A table's known `columns` by position. The `others` are characters or abilities if it is `wide`."""

    columns: dict[str, int]
    others: dict[int, str]
    wide: bool


def header_of(cells: tuple[str, ...]) -> Header | None:
    """The header that a row is, if it is one.

    >>> header_of(("Hero", "SKILL ", "rating")).columns
    {'character': 0, 'ability': 1, 'rating': 2}
    """
    if len(cells) < 2:
        return None
    check_count(len(cells), MAX_COLUMNS, "columns")
    columns: dict[str, int] = {}
    others: dict[int, str] = {}
    for index, cell in enumerate(cells):
        kind = _COLUMNS.get(plain(cell[:60].partition("(")[0]).replace(" ", ""))
        if kind in columns and kind in ("ability", "rating"):
            return None  # lists side by side, which read well as text
        if kind and kind not in columns:
            columns[kind] = index
        elif only_mark(cell):
            return None
        elif cell:
            others[index] = cell
    if "name" in columns and (len(columns) > 1 or len(others) > 1):
        columns.setdefault("character" if "ability" in columns else "ability", columns["name"])
        del columns["name"]
    if "ability" in columns and not {"rating", "bonus", "character"}.isdisjoint(columns):
        return Header(columns, others, wide=False)
    if ("ability" in columns and not others) or {"character", "rating"} <= columns.keys():
        return Header(columns, others, wide=False)
    if not cells[0] and not columns and len(others) > 1:
        columns["ability"] = 0
    if others and ("ability" in columns or "character" in columns):
        return Header(columns, others, wide=True)
    return None


def read_lines(lines: list[Line], party: Party) -> None:
    """Read a text in which some lines may be the rows of tables."""
    reader = SheetReader(party)
    named: dict[str, Draft] = {}
    text: list[Line] = []
    index = 0
    while index < len(lines):
        header = _header_at(lines, index)
        if header is None:
            end = _end_of_rows(lines, index) if _heads_columns(lines, index) else index
            text += _by_column(lines[index:end]) if end > index else [lines[index]]
            index = max(end, index + 1)
            continue
        reader.read(text)
        end = _end_of_rows(lines, index)
        table = _Table(header, party, reader.draft, named)
        for row in lines[index + 1 : end]:
            if row.cells != lines[index].cells:
                table.read(row)
        text, index = [], end
    reader.read(text)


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


class _Table:
    """Reads the rows under one header."""

    def __init__(self, header: Header, party: Party, draft: Draft, named: dict[str, Draft]) -> None:
        self.header, self.party, self.draft, self.named = header, party, draft, named
        self.nearest: Entry | None = None

    def read(self, row: Line) -> None:
        cells = dict(enumerate(row.cells))
        given = {kind: cells.get(index, "") for kind, index in self.header.columns.items()}
        others = [(head, cells[index]) for index, head in self.header.others.items() if cells.get(index)]
        if given.get("character"):
            self._turn_to(given["character"], row)
        if plain(given.get("points", "")) not in _NOTHING - {"0"}:
            self.draft.state("points", given["points"], row.number)
        if not self.header.wide:
            beyond = row.cells[max(*self.header.columns.values(), *self.header.others, 0) + 1 :]
            extra = [f"{head}: {cell}" for head, cell in others] + list(filter(None, beyond))
            self._ability(given, row, extra)
        for head, cell in others if self.header.wide else ():
            if "ability" in given:
                self._turn_to(head, row)
            if any(map(str.isalnum, cell)):
                rating = "" if cell.lower() in ("x", "yes") else cell
                self._ability({"ability": head} | given | {"rating": rating}, row, [])

    def _turn_to(self, name: str, row: Line) -> None:
        key = " ".join(normalize("NFKC", name).split()).casefold().rstrip(".")
        if key not in self.named:
            self.named[key] = self.party.begin(name, row.number, certain=True)
        if self.named[key] is not self.draft:
            self.draft, self.nearest = self.named[key], None

    def _ability(self, given: dict[str, str], row: Line, extra: list[str]) -> None:
        name, written = given.get("ability", ""), given.get("rating", "")
        fact = label_of(name or given.get("type", ""))
        if fact in FACTS and not name:
            self.draft.state(fact, given.get("note", ""), row.number)
        elif fact == "points" and written and not given.get("type"):
            self.draft.state("points", written, row.number)
        elif not name:
            if extra or any(cell for kind, cell in given.items() if kind not in ("character", "points")):
                self.draft.skip(row.number, row.text, "This row names no ability.")
        else:
            entry = Entry(name, note=given.get("note", ""), line=row.number, text=row.text)
            self._rate(entry, given)
            self._describe(entry, given)
            for remark in extra:
                entry.remark(remark)
            if self.draft.add(entry) and entry.rating is not None and not entry.under_name:
                self.nearest = entry

    def _rate(self, entry: Entry, given: dict[str, str]) -> None:
        written = _number(given.get("rating", ""))
        if (masteries := _number(given.get("masteries", ""))).strip("0") and written.isdigit():
            written += "W" + masteries.upper().lstrip("WM")
        if "rating" not in given and "bonus" not in given:
            parts = split_entries(entry.name)
            if len(parts) == 1 and not parts[0].bare:
                entry.name, written = parts[0].name, entry.name.removeprefix(parts[0].name)
        if plain(written) not in _NOTHING - {"0"}:
            read = split_entries(f"_ {written}")[0]
            entry.rating, entry.bonus = read.rating, read.bonus
            entry.remark(read.note)
            entry.guesses += (
                [f"Left unrated: “{written[:40]}” is not a rating."] if read.bare else read.guesses
            )
            entry.unrated = read.bare
            if "bonus" in given and read.rating is None and (read.bonus or 0) < 0:
                entry.rating, entry.bonus = read.bonus, None
        bonus = _number(given.get("bonus", ""))
        if re.fullmatch(r"[+-]?[0-9]{1,4}", bonus):
            entry.bonus = int(bonus) if int(bonus) or given.get("keyword") else None
        elif plain(bonus) not in _NOTHING:
            entry.guesses.append(f"Left out “{bonus[:40]}”, which is not a bonus.")

    def _describe(self, entry: Entry, given: dict[str, str]) -> None:
        for word in f"{given.get('category', '')},{given.get('type', '')}".split(","):
            apply_tag(entry, tag_of(word))
            if not tag_of(word) and plain(word) not in _NOTHING | {"ability", "breakout"}:
                entry.remark(word.strip())
        entry.flaw |= plain(given.get("flaw", "")) not in _NOTHING
        entry.checked = plain(given.get("checked", "")) not in _NOTHING
        entry.follower = given.get("follower", "").strip("—–-") and given["follower"]
        keyword = given.get("keyword", "")
        if plain(keyword) in ("yes", "true", "x"):
            entry.is_keyword = True
        elif keyword.strip("—–-") and keyword.lower() not in ("no", "false", "n/a", "na", "null", "none"):
            entry.under_name = keyword
            # A spreadsheet turns a typed "+3" into 3.
            if entry.bonus is None and "bonus" not in given and 0 < (entry.rating or 0) < 6:
                entry.rating, entry.bonus = None, entry.rating
                entry.guesses = [f"Read {entry.bonus} as a bonus to {keyword}."]
        elif entry.bonus is not None and entry.rating is None:
            entry.under = self.nearest


def _number(cell: str) -> str:
    """A number without the decimals that a spreadsheet gives it."""
    return re.sub(r"(?<=\d)[.,]0+$", "", cell[:200].replace("−", "-").lstrip("'"))
