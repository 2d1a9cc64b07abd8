"""The header row of a table, in whatever spelling and order."""

from __future__ import annotations

from dataclasses import dataclass

from .limits import MAX_COLUMNS, check_count
from .text.marks import only_mark
from .text.words import label_of, plain, word_table

_COLUMNS = word_table(
    character="""character characters charactername char hero heroname pc npc who personnage heros charakter
        held figur""",
    name="name nom",
    ability="""ability abilities abilityname skill skills skillname trait traits competence competences
        capacite aptitude fahigkeit fahigkeiten fertigkeit""",
    rating="rating ratings abilityrating score value level total rank tn targetnumber niveau valeur wert",
    masteries="masteries mastery maitrises meisterschaften",
    bonus="bonus breakoutbonus modifier mod",
    breakout="breakout breakouts",
    category="category cat categorie kategorie",
    keyword="keyword parent parentkeyword under motcle schlusselwort",
    type="type kind typ art",
    flaw="flaw isflaw defaut schwache",
    follower="follower sidekick suivant begleiter",
    checked="checked box used",
    note="note notes comment comments remarks description remarques notiz notizen",
    points="heropoints hp storypoints pointsdheroisme heldenpunkte",
)


@dataclass(frozen=True)
class Header:
    """A table's known `columns` by position. The `others` are characters or abilities if it is `wide`."""

    columns: dict[str, int]
    others: dict[int, str]
    wide: bool


def column_of(cell: str) -> str | None:
    return _COLUMNS.get(plain(cell[:60].partition("(")[0]).replace(" ", ""))


def _is_a_form(cells: tuple[str, ...]) -> bool:
    """Whether a row is labels with their values, as "Name, Ketil, Player, Tom" is."""
    filled = [cell for cell in cells if cell]
    form = ("name", None, "detail", None)
    return len(filled) == len(form) and all(
        label_of(x) == label for x, label in zip(filled, form, strict=True)
    )


def header_of(cells: tuple[str, ...]) -> Header | None:
    """The header that a row is, if it is one.

    >>> header_of(("Hero", "SKILL ", "rating")).columns
    {'character': 0, 'ability': 1, 'rating': 2}
    """
    if len(cells) < 2:
        return None
    check_count(len(cells), MAX_COLUMNS, "columns")
    if _is_a_form(cells):
        return None
    columns: dict[str, int] = {}
    others: dict[int, str] = {}
    kinds = [column_of(cell) for cell in cells]
    if "breakout" in kinds:  # their names if no other column has names, and otherwise what they add
        named = "keyword" in kinds and not {"ability", "name"} & set(kinds)
        kinds[kinds.index("breakout")] = "ability" if named else "bonus"
    for index, (cell, kind) in enumerate(zip(cells, kinds, strict=True)):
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
