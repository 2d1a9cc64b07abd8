"""Characters as plain text that reads back unchanged."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator

from ..rules.character import Ability, Character
from ..rules.rating import Notation, Rating
from .text.entries import is_sentence, split_entries
from .text.marks import find_marks
from .text.markup import LITERAL, Line, clean_lines
from .text.statements import statement
from .text.words import label_of

_WORDS = re.compile(r"[^\W\d_]+(?:(?:[ '’-]| & |' )[^\W\d_]+)*")


def to_text(characters: Iterable[Character], notation: Notation = "W") -> str:
    """Sheets as a Markdown list. Whatever the reader could mistake is put in quotation marks.

    >>> abilities = (Ability("Smith", 25), Ability("Shoeing", keyword="Smith", bonus=5), Ability("Catch 22"))
    >>> print(to_text([Character("Brannoc", abilities, hero_points=3)]))
    # Brannoc
    Hero Points: 3
    <BLANKLINE>
    - Smith 5W (keyword)
      - Shoeing +5
    - "Catch 22"
    """
    return "\n".join("\n".join(_sheet(character, notation)).rstrip("\n") + "\n" for character in characters)


def facts(character: Character) -> Iterator[tuple[str, str]]:
    """What a sheet says besides its abilities, by the labels that the readers know."""
    if character.hero_points is not None:
        yield "Hero Points", str(character.hero_points)
    prose = {
        "Description": character.description,
        "Notes": character.notes,
        "Narrator's Notes": character.secrets,
    }
    yield from ((label, text) for label, text in prose.items() if text)
    for condition in character.conditions:
        yield "Condition", f"{condition.name} ({condition.effect})"
    if character.downgraded:
        yield "Downgraded", ", ".join(character.downgraded)
    if character.out_of_play:
        yield "Out of Play", "yes"


def tags(ability: Ability) -> list[str]:
    """The words that describe an ability after its rating."""
    unrated = bool(ability.keyword) and ability.rating is None and ability.bonus is None
    flags = {"keyword": ability.is_keyword, "flaw": ability.flaw, "unrated": unrated}
    return [tag for tag, on in flags.items() if on] + ([ability.category] if ability.category else [])


def _sheet(character: Character, notation: Notation) -> Iterator[str]:
    yield f"# {_name(character.name)}"
    for label, value in facts(character):
        yield from (f"{label}: {_prose(line)}" for line in value.split("\n"))
    yield ""
    follower = keyword = None
    for ability in character.abilities:
        if ability.follower != follower:
            follower, keyword = ability.follower, None
            yield ""
            yield f"## Follower: {_name(follower)}" if follower else "## Abilities"
        nested = ability.keyword is not None and ability.keyword == keyword
        keyword = keyword if nested else None if ability.keyword else ability.label
        yield from (f"  {line}" if nested else line for line in _ability(ability, nested, notation))


def _ability(ability: Ability, nested: bool, notation: Notation) -> Iterator[str]:
    words = ["- [x]" if ability.checked else "-", _name(ability.name)]
    rating = None if ability.bonus is not None else ability.rating
    if ability.bonus:
        words.append(f"{ability.bonus:+}")
    elif rating is not None and rating > 0:
        words.append(Rating(rating).written(notation))
    if described := tags(ability):
        words.append(f"({', '.join(described)})")
    yield " ".join(words)
    if rating is not None and rating <= 0:
        yield f"  Rating: {rating}"
    if ability.keyword and not nested:
        yield f"  Under: {_prose(ability.keyword)}"
    if ability.note:
        yield f"  Note: {_prose(ability.note)}"


def _name(name: str) -> str:
    if not _WORDS.fullmatch(name) or label_of(name) or is_sentence(f"{name} 17 .") or not _survives(name):
        return _quoted(name)
    said = statement(Line(1, f"{name} 17"))
    read = [(entry.name, entry.rating) for entry in (*said.entries, *split_entries(name))]
    return (
        name if read == [(name, 17), (name, None)] and not statement(Line(1, name)).prose else _quoted(name)
    )


def _prose(text: str) -> str:
    has_rating = any(mark.rating and (mark.sure or "(" in text) for mark in find_marks(text))
    # A line that ends in mid-sentence is safe, since a label or a bullet starts the next.
    return text if _survives(text) and not has_rating and not re.search(r'^"|[:\t]', text) else _quoted(text)


def _survives(text: str) -> bool:
    """Whether text is the same once markup is taken off."""
    line = f"Note: {text}"
    return text.isprintable() and LITERAL not in text and [each.text for each in clean_lines(line)] == [line]


def _quoted(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in quoted)
