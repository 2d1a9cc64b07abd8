"""A character's abilities, to and from the items of a line. The grammar is the sheet reader's."""

import re
from collections.abc import Iterator
from typing import Any

from ..rules.errors import Refused
from ..rules.sheet.character import Ability
from ..rules.sheet.rating import Notation, Rating
from ..sheets.text.grammar import Phrase, is_clause, mostly_lower, read_entries
from ..sheets.vocabulary import tag_of
from .phrases import QUOTED, as_name, detailed, items, unquoted
from .words import plain

_DETAIL = re.compile(r"\b(under|follower|note|rated|section):? ([^,()]+?) ?(?:,|(?=\)))")
_STAND_IN = re.compile("Zqz*q")  # replaces quoted words, so that the grammar does not parse them


def is_a_list(line: str) -> bool:
    """Whether a line without a known label is a list of abilities, each with a name and a rating."""
    if not re.search(r"\d", line) or len(line) > 2_000:
        return False
    entries = read_entries(plain(line))
    named = (each.marks and each.name[:1].isupper() for each in entries)
    told = (is_clause(each) or each.trailing or mostly_lower(each.name, 2) for each in entries)
    return bool(entries) and all(named) and not any(told)


def _with_members(phrases: list[Phrase]) -> Iterator[Phrase]:
    for phrase in phrases:
        yield phrase
        for member in phrase.members:
            member.under_name = phrase.name
            yield member


def read_abilities(item: str, earlier: list[Ability], **fields: Any) -> Iterator[tuple[Ability, list[str]]]:
    """An item's abilities, each with any guesses. A bonus with no keyword adds to the last standalone one.

    >>> [each.keyword for each, _ in read_abilities("Shoeing +5 (physical)", [Ability("Smith", 25)])]
    ['Smith']
    """
    literals, details = dict[str, str](), dict[str, str]()

    def stand_in(found: re.Match[str]) -> str:
        literals[word := "Zq" + "z" * len(literals) + "q"] = unquoted(found[0])
        return word

    def meant(words: str) -> str:
        return _STAND_IN.sub(lambda found: literals.get(found[0], found[0]), words)

    head, bracket, rest = plain(QUOTED.sub(stand_in, item)).partition("(")
    rest = _DETAIL.sub(lambda found: details.update({found[1]: meant(found[2])}) or "", rest)
    tags = items(rest.removesuffix(")"))
    is_tagged = rest.endswith(")") and all(map(tag_of, tags))
    for phrase in _with_members(read_entries(head if is_tagged else head + bracket + rest)):
        if phrase.garbled:
            raise Refused(
                f"“{meant(phrase.name.split()[-1])}” is not a rating. Write one like 17, 5W or 5W2."
            )
        phrase.tag(*tags if is_tagged else ())
        keyword = details.get("under") or meant(phrase.under_name) or None
        if phrase.bonus is not None and not keyword:
            keyword = next((each.label for each in reversed(earlier) if not each.keyword), None)
        own: dict[str, Any] = {
            "category": phrase.category,
            "is_keyword": phrase.is_keyword,
            "flaw": phrase.flaw,
            "section": details.get("section"),
        }
        ability = Ability(
            meant(phrase.name),
            details.get("rated", phrase.rating),  # type: ignore[arg-type]
            keyword=keyword,
            bonus=phrase.bonus,
            follower=details.get("follower"),
            note=details.get("note", meant(phrase.note)),
            **fields | {name: value for name, value in own.items() if value},
        )
        yield ability, phrase.guesses


def _name(name: str) -> str:
    """An ability's name as written, quoted if the grammar would read more than a name in it."""
    found = [(each.name, each.marks, each.is_keyword) for each in read_entries(name)]
    return f'"{name}"' if as_name(name) == name and found != [(name, [], False)] else as_name(name)


def written_ability(ability: Ability, notation: Notation, *, brief: bool = False, **given: Any) -> str:
    """An ability as an item. It omits what the line's label has `given`, and if `brief` its keyword."""
    rating = None if ability.bonus is not None else ability.rating
    number = f" {ability.bonus:+}" if ability.bonus is not None else ""
    number = f" {Rating(rating).written(notation)}" if rating and rating > 0 else number
    details = (
        rating is not None and rating <= 0 and f"rated {rating}",
        ability.is_keyword and not (brief or given.get("is_keyword")) and "keyword",
        ability.flaw and not given.get("flaw") and "flaw",
        ability.category != given.get("category") and ability.category,
        ability.keyword and not brief and f"under {as_name(ability.keyword)}",
        ability.follower and f"follower {as_name(ability.follower)}",
        ability.section != given.get("section", "") and f"section {as_name(ability.section)}",
        ability.note and f"note {as_name(ability.note)}",
    )
    return detailed(_name(ability.name) + number, details)


def as_prepared(ability: Ability) -> dict[str, Any]:
    """The fields of an ability that a text can set, leaving out those that play changes."""
    fields = ("name", "category", "is_keyword", "keyword", "bonus", "flaw", "follower", "note", "section")
    rating = None if ability.bonus is not None else ability.rating
    return {name: getattr(ability, name) for name in fields} | {"rating": rating}
