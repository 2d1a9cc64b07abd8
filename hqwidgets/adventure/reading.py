"""An adventure's text as values. Every mistake is found before any is reported."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, get_args

from ..rules.character import CATEGORIES, MAX_PROSE, Ability, Character, Standing, numbered, tidy_name
from ..rules.errors import Refused
from ..rules.frame import MAX_ENTRIES, MAX_SAYING, OBSTACLE, check_names
from ..rules.kinds import KINDS
from ..rules.settings import PRESETS, Settings
from ..rules.text import sanitised
from .abilities import read_ability
from .phrases import folded, items, match, one_of, unquoted
from .roles import read_role
from .sections import Field, Image, Parts, Section, parts, sections
from .values import Role, Script, WrittenCharacter, WrittenHandout, WrittenScene

MAX_TEXT = 2_000_000
MAX_OF_A_KIND = 1_000
_MOST_MISTAKES = 50
_LONGEST_LINE = 2 * MAX_PROSE

_LISTS: dict[str, dict[str, Any]] = {
    **{each.title(): {"category": each} for each in CATEGORIES},
    "Abilities": {},
    "Keywords": {"is_keyword": True},
    "Flaws": {"flaw": True},
}
_SYNONYMS = {"Standing in the Cast": "Standing", "Story Points": "Hero Points"}  # of the text export
_PROSE = {"Description": "description", "Notes": "notes", "Narrator's Notes": "secrets"}
_OF_A_CONTEST = ("Contest", "Category", "Goal", "Party", "Against", "Instigator", "Assured")
FIELDS = {
    "Adventure": ("Rules",),
    "Scene": (*_OF_A_CONTEST, "Present", "Handouts", "Opens with"),
    "Character": ("Standing", "Hero Points", *_LISTS, *_PROSE, "Hidden from Players", *_SYNONYMS),
    "Handout": (),
}
_REPEATED = (*_LISTS, *_PROSE, "Party", "Against", "Present", "Handouts")
_ABILITY = r"[^.:]*\S\s+\+?\d\w*(\s*\([^()]*\))?"  # a bullet of the text export
INSTIGATORS = {"heroes": "first", "opposition": "second", "both": "both"}


def parts_of(kind: str, section: Section) -> Parts:
    known, quotations = frozenset(map(folded, FIELDS[kind])), kind in ("Scene", "Character")
    return parts(section, known or None, quotations=quotations, unlabelled=_ABILITY * (kind == "Character"))


def _yes(words: str) -> bool:
    return one_of(words, ("yes", "no"), "an answer") == "yes"


class _Reader:
    def __init__(self, picture_at: Callable[[str], bytes]) -> None:
        self.picture_at = picture_at
        self.mistakes: list[tuple[int, str]] = []
        self.rules = ""
        self.cast: dict[str, Character] = {}
        self.handouts: dict[str, WrittenHandout] = {}
        self.lines: dict[bytes, int] = {}

    def mistake(self, line: int, words: str) -> None:
        self.mistakes.append((line, words))
        if len(self.mistakes) == _MOST_MISTAKES:
            self.refuse("\nThere may be more.")

    def refuse(self, ending: str = "") -> None:
        if self.mistakes:
            listed = "\n".join(f"Line {line}: {words}" for line, words in sorted(set(self.mistakes)))
            raise Refused(listed + ending) from None

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            if len(self.mistakes) >= _MOST_MISTAKES:
                raise
            self.mistake(line, str(refusal))

    def cut(self, kind: str, section: Section) -> Parts:
        """A section's parts, with only the fields that it can have, under their proper labels."""
        found, fields = parts_of(kind, section), list[Field]()
        if max(len(found.quotation), len(found.prose)) > MAX_PROSE:
            self.mistake(section.line, f"A quotation or notes can have {MAX_PROSE:,} characters at most.")
            found = found._replace(quotation="", prose="")
        for each in found.fields:
            with self.at(each.line):
                if not each.bulleted:
                    raise Refused(
                        f"Put “- ” before “{each.label}:” to make it a field, or reword it as a note."
                    )
                what = "a field of an adventure" if kind == "Adventure" else f"a field of a {kind.lower()}"
                label = one_of(each.label or "Abilities", FIELDS[kind], what)
                if (label := _SYNONYMS.get(label, label)) not in _REPEATED and any(
                    x.label == label for x in fields
                ):
                    raise Refused(f"{label} is given twice.")
                fields += [each._replace(label=label)] if each.value else []
        return found._replace(fields=fields)

    def picture(self, images: list[Image]) -> bytes:
        for extra in images[1:]:
            self.mistake(extra.line, "A character or a handout has one picture at most.")
        for image in images[:1]:
            with self.at(image.line):
                self.lines[data := self.picture_at(image.path)] = image.line
                return data
        return b""

    def character(self, name: str, section: Section) -> WrittenCharacter:
        found, abilities = self.cut("Character", section), list[Ability]()
        words = {"description": [found.quotation], "notes": [], "secrets": [found.prose]}
        standing: Standing = "hidden"
        sheet = Character(name)
        for line, label, value, _ in found.fields:
            with self.at(line):
                if label in _LISTS:
                    for item in items(value):
                        with self.at(line):
                            abilities.append(read_ability(item, abilities, **_LISTS[label]))
                elif label in _PROSE:
                    words[_PROSE[label]].append(unquoted(value))
                elif label == "Standing":
                    standing = one_of(value, get_args(Standing), "a standing")
                elif label == "Hidden from Players":
                    standing = "hidden" if _yes(value) else "known"
                elif match(r"(\d{1,9})", value):
                    sheet = replace(sheet, hero_points=int(value))
                else:
                    raise Refused(f"Hero Points are a whole number, and not “{value[:40]}”.")
        with self.at(section.line):
            prose: dict[str, Any] = {field: "\n".join(filter(None, x)) for field, x in words.items()}
            sheet = replace(sheet, abilities=tuple(abilities), **prose)
        self.cast[folded(name)] = sheet
        return WrittenCharacter(sheet, standing, self.picture(found.images))

    def handout(self, title: str, section: Section) -> None:
        found = self.cut("Handout", section)
        self.handouts[folded(title)] = WrittenHandout(title, found.prose, self.picture(found.images))

    def named(self, label: str, value: str) -> Iterator[str]:
        """The characters or the handouts in a field. One name that has a comma needs no quotation marks."""
        known = {key: x.name for key, x in self.cast.items()} if label == "Present" else None
        names = {key: x.title for key, x in self.handouts.items()} if known is None else known
        for item in [value] if folded(value) in names else items(value):
            if label == "Present" and (hero := match(r"(.+)\(hero\)", item)):
                yield unquoted(hero[0])
            else:
                what = "a character" if label == "Present" else "a handout"
                given = unquoted(item)
                yield names.get(folded(given)) or one_of(
                    given, list(names.values()), f"{what} in this adventure"
                )

    def scene(self, title: str, section: Section) -> WrittenScene:
        found = self.cut("Scene", section)
        said: dict[str, Any] = {"present": (), "handouts": ()}
        sides: tuple[list[Role], list[Role]] = ([], [])
        for line, label, value, _ in found.fields:
            with self.at(line):
                if label in ("Party", "Against"):
                    for item in [value] if folded(value) in self.cast else items(value):
                        with self.at(line):
                            side = int(label == "Against")
                            if folded(item) != "nobody":
                                sides[side].append(read_role(item, side, self.cast, self.rules))
                elif label in ("Present", "Handouts"):
                    said[label.lower()] += tuple(self.named(label, value))
                else:
                    said |= self.setting(label, value)
        for image in found.images:  # a scene's picture is a handout, and a quoted one is shown as it starts
            with self.at(image.line):
                name = numbered(
                    tidy_name(image.words, "a handout") or title, lambda x: folded(x) in self.handouts
                )
                self.handouts[folded(name)] = WrittenHandout(name, "", self.picture([image]))
                said["handouts"] += (name,)
                said |= {"opens_with": name} if image.public and "opens_with" not in said else {}
        said["handouts"] = tuple(dict.fromkeys(filter(None, (*said["handouts"], said.get("opens_with")))))
        said["present"] = tuple(dict.fromkeys(said["present"]))
        lines = {each.label: each.line for each in found.fields if each.label in _OF_A_CONTEST}
        if lines:
            if "Against" not in lines:
                sides[1].append(Role(OBSTACLE, resistance="base", stopgap=True))
            crowded = max(sum(each.count for each in side) for side in sides) > 1
            usual = Settings.of(self.rules or "lite").board
            kind = said.setdefault("kind", "group" if crowded and usual == "d20" else usual)
            with self.at(lines.get("Against", min(lines.values()))):
                everyone = [each for side in sides for each in side]
                check_names(each.name for each in everyone)
                if sum(each.count for each in everyone) > MAX_ENTRIES:
                    raise Refused(f"A contest holds {MAX_ENTRIES} contestants at most.")
                if crowded and not KINDS[kind].many:
                    raise Refused(f"A {KINDS[kind].title.lower()} is one against one. Try “Contest: group”.")
        return WrittenScene(
            title, found.quotation, found.prose, _sides=(tuple(sides[0]), tuple(sides[1])), **said
        )

    def setting(self, label: str, value: str) -> dict[str, Any]:
        if label == "Contest":
            given = {"simple": "d20", "coin": "coins"}.get(
                words := folded(value).removesuffix(" contest"), words
            )
            return {"kind": one_of(given, KINDS, "a kind of contest")}
        if label == "Category":
            category = one_of(value, (*CATEGORIES, "any"), "a category")
            return {"category": None if category == "any" else category}
        if label == "Instigator":
            sides = INSTIGATORS | {"party": "first", "first": "first", "second": "second"}
            return {"instigator": sides[one_of(folded(value).removeprefix("the "), sides, "an instigator")]}
        if label == "Assured":
            return {"_assured": _yes(value)}
        if label == "Opens with":
            if len(titles := list(self.named(label, value))) != 1:
                raise Refused("A scene opens with one handout.")
            return {"opens_with": titles[0]}
        if len(goal := unquoted(value)) > MAX_SAYING:
            raise Refused(f"A goal can have {MAX_SAYING} characters at most.")
        return {"goal": goal}

    def headed(self, found: list[Section]) -> dict[str, dict[str, Section]]:
        """The sections of each kind, by name."""
        kinds: dict[str, dict[str, Section]] = {"Scene": {}, "Character": {}, "Handout": {}}
        seen: dict[tuple[str, str], int] = {}
        for section in found:
            with self.at(section.line):
                word, colon, rest = section.heading.partition(":")
                if not (colon and rest.strip()):
                    raise Refused(
                        "A “##” heading is “Scene:”, “Character:” or “Handout:”, and a name. "
                        "For a heading within notes, use “###”."
                    )
                kind = one_of(word.strip(), kinds, "a kind of section")
                name = tidy_name(unquoted(rest.strip()), f"a {kind.lower()}")
                if not name or seen.setdefault((kind, folded(name)), section.line) != section.line:
                    raise Refused(f"Each {kind.lower()} needs a name of its own, and “{name}” is taken.")
                kinds[kind][name] = section
            if any(len(each) > MAX_OF_A_KIND for each in kinds.values()):
                raise Refused(f"An adventure has {MAX_OF_A_KIND:,} scenes, characters or handouts at most.")
        return kinds


def read(text: str, picture_at: Callable[[str], bytes]) -> Script:
    if len(text) > MAX_TEXT:
        raise Refused(f"An adventure’s text can have {MAX_TEXT:,} characters at most.")
    text = sanitised(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    reader, (found, mistakes) = _Reader(picture_at), sections(text)
    for line in (x for each in found for x in each.body if len(x.text) > _LONGEST_LINE):
        raise Refused(f"Line {line.number}: A line can have {_LONGEST_LINE:,} characters at most.")
    if len(found) < 2 or found[1].level != 1:
        first = found[1].line if found[1:] else 1
        raise Refused(f"Line {first}: An adventure begins with its title, as in “# The Last Ferry”.")
    for mistake in mistakes:
        reader.mistake(*mistake)
    before, top, *rest = found
    front, title = reader.cut("Adventure", replace(top, body=before.body + top.body)), ""
    with reader.at(top.line):
        title = tidy_name(unquoted(top.heading), "an adventure")
    for each in front.fields:
        with reader.at(each.line):
            reader.rules = one_of(each.value, PRESETS, "a preset")
    kinds = reader.headed(rest)
    characters = tuple(reader.character(*each) for each in kinds["Character"].items())
    for handout in kinds["Handout"].items():
        reader.handout(*handout)
    for image in front.images:  # a cover
        name = numbered(image.words[:80].strip() or title, lambda x: folded(x) in reader.handouts)
        reader.handouts[folded(name)] = WrittenHandout(name, "", reader.picture([image]))
    scenes = tuple(reader.scene(*each) for each in kinds["Scene"].items())
    reader.refuse()
    return Script(
        title, front.prose, reader.rules, scenes, characters, tuple(reader.handouts.values()), reader.lines
    )
