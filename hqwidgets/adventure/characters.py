"""A character's section, to and from a sheet."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple, get_args

from ..rules.errors import Refused
from ..rules.sheet.character import CATEGORIES, MAX_PROSE, Ability, Character, Standing
from ..rules.sheet.rating import Notation
from ..sheets.reading import Doubt
from ..sheets.text.marks import ratings_in
from ..sheets.vocabulary import column_of, label_of, section_named
from .abilities import as_prepared, is_a_list, read_abilities, written_ability
from .blocks import BULLET, LABELLED, Block
from .contests import is_yes
from .editing import (
    first_that,
    inserted,
    keeping_private,
    removed,
    spliced,
    tidy,
    with_opening,
    with_prose,
)
from .phrases import folded, items, one_of, quoted, told, unquoted, with_items
from .sections import Piece, Section, as_heading, prose, section
from .words import passage, plain

#: The fields that each kind of list gives to the abilities in it.
_LISTS: dict[str, dict[str, Any]] = {each: {"category": each} for each in CATEGORIES}
_LISTS |= {"abilities": {}, "keyword": {"is_keyword": True}, "flaw": {"flaw": True}}
_FACTS = {"standing": "standing", "standing in the cast": "standing", "hidden from players": "hidden"}
_FACTS |= {"hero points": "points", "story points": "points", "description": "description", "notes": "notes"}
_ROW = re.compile(r"\|([^|]*)\|([^|]*)(.*)")
_BEFORE_A_RATING = r" (?=\+?\d\S*(?: \(|$))|$"


class Line(NamedTuple):
    """A line that describes part of a sheet. `kind` is a key of `_LISTS` or a value of `_FACTS`."""

    start: int
    end: int
    lead: str
    value: str
    kind: str
    section: str = ""
    rest: str | None = None  # in a table's row, all that follows the cell with the rating

    @property
    def given(self) -> dict[str, Any]:
        """The fields that the line's label gives to the abilities in it."""
        return _LISTS[self.kind] | {"section": self.section}


class Described(NamedTuple):
    sheet: Character
    standing: Standing
    doubts: list[Doubt]
    lines: list[Line]
    places: dict[str, tuple[Line, int]]  # each ability's line and item number, by folded label
    secrets: list[Piece]

    @property
    def remarks(self) -> dict[str, str]:
        """The further cells in each ability's row of a table, by folded label. They are the Narrator's."""
        rows = {label: line.rest.split("|") for label, (line, _) in self.places.items() if line.rest}
        return {label: "; ".join(filter(None, map(plain, cells))) for label, cells in rows.items()}


def _lines(found: Section, block: Block) -> Iterator[Line]:
    lines, start, heading, titled = found.source.lines, block.start, "", ""
    while start < block.end:
        bullet, end = BULLET.match(lines[start]), start + 1
        at = bullet.end() if bullet else len(lines[start]) - len(lines[start].lstrip())
        labelled = LABELLED.match(lines[start], at)
        lead, label = lines[start][: labelled.end() if labelled else at], labelled[1] if labelled else ""
        value = lines[start][len(lead) :].strip()
        while end < block.end and value.endswith((",", ";")) and not BULLET.match(lines[end]):
            value, end = f"{value} {lines[end].strip()}", end + 1
        kind = label_of(label) if label_of(label) in _LISTS else _FACTS.get(folded(label), "") * bool(bullet)
        if kind in _LISTS and not (bullet or is_a_list(value) or not value):
            kind = ""  # as in a paragraph that starts "Social: she is shy"
        elif not kind and ((heading and bullet) or (not label_of(label) and is_a_list(value))):
            kind = heading or "abilities"
        own = section_named(label) if label_of(label) == "abilities" else "" if label_of(label) else titled
        heading, titled = (kind, own) if kind in _LISTS and not value else (heading, titled)
        if kind:
            yield Line(start, end, lead, value, kind, own)
        start = end


def _rows(found: Section, block: Block) -> Iterator[Line]:
    """The rows of a table whose first two columns are abilities and their ratings."""
    lines = found.source.lines
    if (heads := _ROW.match(lines[block.start])) and column_of(plain(heads[2])) == "rating":
        yield Line(block.start, block.start + 2, "| ", "", "abilities")
        for at in range(block.start + 2, block.end):
            if (row := _ROW.match(lines[at])) and is_a_list(value := f"{row[1].strip()} {row[2].strip()}"):
                yield Line(at, at + 1, "| ", value, "abilities", rest=row[3])


def _secrets(found: Section, lines: list[Line]) -> Iterator[Piece]:
    """The rest of the section, as the Narrator's secrets, up to the most that a sheet can hold."""
    taken, room = {n for each in lines for n in range(each.start, each.end)}, MAX_PROSE
    for block in (each for each in found.body if each is not found.opening and each.kind != "rule"):
        pieces = found.pieces([block])
        if taken.intersection(own := range(block.start, block.end)):
            left = ((n, found.source.lines[n].strip()) for n in own if n not in taken)
            pieces = [Piece(n, n + 1, words) for n, line in left if (words := passage(line).words)]
        for piece in pieces:
            if (room := room - len(piece.words) - 2) >= -2:
                yield piece


@lru_cache(maxsize=4_096)
def described(found: Section) -> Described:
    notes = (x for x in found.body if x.kind == "note" and not x.source.startswith(("```", "~~~")))
    lines = [line for x in notes for line in (_rows if x.source[:1] == "|" else _lines)(found, x)]
    abilities, places, doubts = list[Ability](), dict[str, tuple[Line, int]](), list[Doubt]()
    words = {"description": [found.opening_words], "notes": []}
    standing: Standing = "hidden"
    points = None
    for line in lines:
        for place, item in enumerate(items(line.value) if line.kind in _LISTS else [line.value]):
            try:
                if line.kind in _LISTS:
                    for ability, guesses in read_abilities(item, abilities, **line.given):
                        if ability.label.casefold() in places:
                            raise Refused(f"{ability.label} is given twice. The first is taken.")
                        abilities.append(ability)
                        places[ability.label.casefold()] = line, place
                        doubts += [Doubt(line.start, item, each) for each in guesses]
                elif line.kind in words:
                    words[line.kind].append((told if line.kind == "description" else unquoted)(item))
                elif line.kind == "standing":
                    standing = one_of(unquoted(item), get_args(Standing), "a standing")
                elif line.kind == "hidden":
                    standing = "hidden" if is_yes(item) else "known"
                elif not (item.isascii() and item.isdigit() and len(item) < 4):
                    raise Refused(f"Hero Points are a whole number, and not “{item[:40]}”.")
                else:
                    points = int(item)
            except Refused as refusal:
                doubts.append(Doubt(line.start, item, str(refusal)))
    secrets = list(_secrets(found, lines))
    for piece in secrets:  # one number in prose is little to go on, unless the sheet has nothing else
        is_fenced = found.lines[piece.start].startswith("```")
        if not is_fenced and len([*ratings_in(piece.words)]) > bool(abilities):
            why = "No ability is read from this. If it holds any, put them on a line of their own."
            doubts.append(Doubt(piece.start, piece.words[:200], why))
    written = {field: "\n".join(filter(None, each))[:MAX_PROSE] for field, each in words.items()}
    sheet = Character(found.heading.name, (), points, secrets=prose(secrets), **written)  # type: ignore[arg-type]
    try:
        sheet = replace(sheet, abilities=tuple(abilities))
    except Refused as refusal:  # an ability names a keyword that is not there
        doubts.append(Doubt(0, found.heading.words, f"{refusal} Those under keywords are left out."))
        sheet = replace(sheet, abilities=tuple(each for each in abilities if not each.keyword)[:2_000])
    return Described(sheet, standing, doubts, lines, places, secrets)


def _with_line(text: str, line: Line, value: str) -> str:
    if value and line.rest is not None:
        value = re.sub(_BEFORE_A_RATING, " | ", value, count=1) + f" {line.rest}"
    if value:
        return spliced(text, line.start, line.end, line.lead + value)
    return keeping_private(text, removed(text, line.start, line.end))


def _with_new_line(text: str, bullet: str) -> str:
    lines = [each for each in described(section(text)).lines if each.lead.startswith("- ")]
    if not lines:
        return inserted(text, len(section(text).lines), bullet)
    end = next(each.end for each in section(text).body if each.start <= lines[-1].start < each.end)
    return spliced(text, end, end, bullet)


def with_fact(text: str, label: str, value: str) -> str:
    for line in reversed([x for x in described(section(text)).lines if x.kind == _FACTS[folded(label)]]):
        text, value = _with_line(text, line, value), ""
    return _with_new_line(text, f"- {label}: {value}") if value else text


def _with_abilities(text: str, changes: dict[str, Ability | None], notation: Notation, *, brief: bool) -> str:
    """The text with abilities changed by folded label. None removes one, and a new one gets a new line."""
    old, new_items = described(section(text)), dict[Line, dict[int, str]]()
    added = [each for label, each in changes.items() if each and label not in old.places]
    for line, place in {old.places[label] for label in changes.keys() & old.places.keys()}:
        sharing = (label for label, at in old.places.items() if at == (line, place) and label in old.sheet)
        abilities = list(filter(None, (changes.get(label, old.sheet[label]) for label in sharing)))
        given = line.given
        misfits = [
            x for x in abilities if any(value and not getattr(x, name) for name, value in given.items())
        ]
        fitting = (written_ability(x, notation, brief=brief, **given) for x in abilities if x not in misfits)
        new_items.setdefault(line, {})[place] = ", ".join(fitting)
        added += misfits
    for line, changed in sorted(new_items.items(), reverse=True):
        text = _with_line(text, line, with_items(line.value, changed))
    bullets = []
    for category, run in groupby(added, lambda each: each.category):
        said = ", ".join(written_ability(each, notation, category=category) for each in run)
        bullets.append(f"- {(category or 'abilities').title()}: {said}")
    return _with_new_line(text, "\n".join(bullets)) if bullets else text


def with_sheet(text: str, before: Character, after: Character, notation: Notation) -> str:
    """A section edited by the differences between two sheets, except the name and what play changes."""
    if before.description != after.description:
        text = with_opening(with_fact(text, "Description", ""), after.description)
    if before.secrets != after.secrets:
        text = with_prose(text, lambda found: described(found).secrets, after.secrets)
    if before.notes != after.notes:
        text = with_fact(text, "Notes", after.notes and quoted(after.notes))
    was, now = ({each.key or each.label: each for each in sheet} for sheet in (before, after))
    changes: dict[str, Ability | None] = {
        x.label.casefold(): None for key, x in was.items() if key not in now
    }
    for key, each in now.items():
        if key not in was or as_prepared(was[key]) != as_prepared(each):
            changes[was.get(key, each).label.casefold()] = each

    def reads_back(new: str) -> bool:
        sheet = described(section(new)).sheet
        return all(as_prepared(sheet[x.label]) == as_prepared(x) for x in after if x.label in sheet)

    if not changes:
        return text
    # A breakout may rely on coming after its keyword. If that has moved or gone, it must be named.
    spelt_out = {each.label.casefold(): each for key, each in now.items() if each.keyword and key in was}
    ways = ((changes, True), (changes, False), (spelt_out | changes, False))
    return first_that(reads_back, (_with_abilities(text, x, notation, brief=brief) for x, brief in ways))


def written_character(sheet: Character, standing: Standing, notation: Notation) -> str:
    text = f"## Character: {as_heading(sheet.name)}\n\n- Standing: {standing}\n\n"
    sheet = replace(sheet, description=tidy(sheet.description), secrets=tidy(sheet.secrets))
    text = with_sheet(text, Character(""), sheet, notation)
    return with_fact(text, "Hero Points", str(sheet.hero_points or ""))
