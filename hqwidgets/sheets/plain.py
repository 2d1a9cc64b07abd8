"""Characters as plain text that reads back unchanged."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType

from ..rules.sheet.character import Ability, Character
from ..rules.sheet.rating import Notation, Rating
from .draft import NUMBERS, PROSE
from .party import Party
from .text.build import read_lines
from .text.lines import LITERAL, clean_lines
from .text.marks import ratings_in
from .vocabulary import WORDS, label_of, section_named, split_secret

#: By name, whether each is "known", a "community" or "retired".
Standings = Mapping[str, str]
NONE: Standings = MappingProxyType({})
_WORDS = re.compile(r"[^\W\d_]+(?:(?:[ '’-]| & |' )[^\W\d_]+)*")


def to_text(
    characters: Iterable[Character],
    notation: Notation = "W",
    hidden: Collection[str] = (),
    standings: Standings = NONE,
    points: str = "Hero Points",
) -> str:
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
    sheets, after_an_empty_one = [], False
    for each in characters:
        # With no abilities between them, two headings could be a page's title and one name.
        name = _quoted(each.name) if after_an_empty_one else _name(each.name)
        lines = [f"# {name}", *_sheet(each, notation, facts(each, hidden, standings, points))]
        sheets.append("\n".join(lines).rstrip("\n") + "\n")
        after_an_empty_one = not each.abilities
    return "\n".join(sheets)


def facts(
    character: Character, hidden: Collection[str], standings: Standings, points: str
) -> Iterator[tuple[str, str]]:
    """What a sheet says besides its abilities, by the labels that the readers know."""
    if character.name in standings:
        yield "Standing in the Cast", standings[character.name]
    elif character.name in hidden:
        yield "Hidden from Players", "yes"
    if character.hero_points is not None:
        yield points, str(character.hero_points)
    career = character.career
    counts = {"xp": character.xp, "xp_spent": career.xp_spent, "milestones": career.milestones}
    yield from ((NUMBERS[fact], str(count)) for fact, count in counts.items() if count)
    if any(career.banked):
        held_back = f", {career.held_back} of them from creation" if career.held_back else ""
        yield "Banked Points", "{} for abilities, {} for keywords too".format(*career.banked) + held_back
    yield from (("Advance Taken", each) for each in career.advances)
    yield from (("Earned XP This Session", character[x].label) for x in career.taught_by if x in character)
    labels = {"description": "Description", "notes": "Notes", "secrets": "Narrator's Notes"}
    yield from ((labels[kind], text) for kind in PROSE if (text := getattr(character, kind)))
    for condition in character.conditions:
        yield "Condition", f"{condition.name} ({condition.effect.replace('−', '-')})"
        yield from (("Bears On", each) for each in condition.bears_on)
        if condition.lapses:
            yield "Lapses With", condition.lapses
    yield from (("Resource Shift", f"{each.label} ({each.shift:+})") for each in character if each.shift)
    if character.resolve is not None:
        yield "Resolve Left", f"{character.resolve} of {character.resolve_limit}"
    if character.downgraded:
        yield "Downgraded", ", ".join(character.downgraded)
    if character.out_of_play:
        yield "Out of Play", "yes"


def tags(ability: Ability) -> list[str]:
    """The words that describe an ability after its rating."""
    flags = {"keyword": ability.is_keyword, "flaw": ability.flaw}
    return [tag for tag, on in flags.items() if on] + ([ability.category] if ability.category else [])


def _sheet(character: Character, notation: Notation, stated: Iterable[tuple[str, str]]) -> Iterator[str]:
    for label, value in stated:
        lines = value.split("\n") if label_of(label) in PROSE else [value]
        yield from (f"{label}: {_value(label, line)}" for line in lines)
    yield ""
    heading, keyword = "Abilities", None
    for ability in character.abilities:
        # Any other word might be read back as another character's name, so it is given under each ability.
        is_headed = not ability.follower and _heads_a_section(ability.section)
        section = ability.section if is_headed else "Abilities"
        own = f"Follower: {_name(ability.follower)}" if ability.follower else section
        if own != heading:
            heading, keyword = own, None
            yield from ("", f"## {heading}")
        nested = ability.keyword is not None and ability.keyword == keyword
        keyword = keyword if nested else None if ability.keyword else ability.label
        lines = [*_ability(ability, nested, notation)]
        lines += [f"  Section: {_prose(ability.section)}"] * bool(ability.section and not is_headed)
        yield from (f"  {line}" if nested else line for line in lines)


def _heads_a_section(name: str) -> bool:
    return bool(_WORDS.fullmatch(name)) and label_of(name) == "abilities" and section_named(name) == name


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
    # A word such as "is" can make a sentence of a name, once its tags are written after it.
    plain = _WORDS.fullmatch(name) and WORDS["clauses"].isdisjoint(name.lower().split())
    return name if plain and _reads_as_a_name(name) else _quoted(name)


@lru_cache(maxsize=1024)
def _reads_as_a_name(name: str) -> bool:
    """Ask the reader, in each place where a name is written, rather than keep a second copy of its rules."""
    party = Party()
    sheet = f"# {name}\n- {name}\n## Follower: {name}\n- {name} 17\n  - {name} +1\n\n"
    read_lines(clean_lines(f"{sheet}# {name}\n- Run 13"), party)
    draft = party.drafts[0]
    read = [(each.follower, each.name, each.total, each.is_keyword) for each in draft.entries]
    meant = [(None, name, None, False), (name, name, 17, False), (name, name, 18, False)]
    return [each.name for each in party.drafts] == [name, name] and read == meant


def _value(label: str, text: str) -> str:
    is_named = label in ("Condition", "Resource Shift") and _WORDS.fullmatch(text.rpartition(" (")[0])
    if is_named or label in (*NUMBERS.values(), "Story Points", "Banked Points", "Resolve Left"):
        return text if _survives(text) else _quoted(text)
    return _prose(text)


def _prose(text: str) -> str:
    # A line that ends in mid-sentence is safe, since a label or a bullet starts the next.
    mistakable = any(ratings_in(text)) or split_secret(text)[1] or re.search(r"^[\W\d_]|[:\t(\[]", text)
    return text if _survives(text) and not mistakable else _quoted(text)


def _survives(text: str) -> bool:
    """Whether text is the same once markup is taken off."""
    line = f"Note: {text}"
    return text.isprintable() and LITERAL not in text and [each.text for each in clean_lines(line)] == [line]


def _quoted(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in quoted)
