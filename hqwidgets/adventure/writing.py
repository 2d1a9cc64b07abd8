"""An adventure's values as text that reads back unchanged."""

from __future__ import annotations

import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import groupby

from ..rules.rating import Notation
from ..rules.settings import Settings
from .abilities import written_ability
from .phrases import as_line, as_name, quoted
from .reading import INSTIGATORS, parts_of
from .roles import written_role
from .sections import VERBATIM, sections
from .values import Script, WrittenCharacter, WrittenScene


def _prose(kind: str, text: str) -> str:
    """Fenced, if the reader would take any of it for something else."""
    (_, _, section, *more), mistakes = sections(f"# Title\n## {kind}: It\n{text}")
    if not (more or mistakes) and parts_of(kind, section) == ("", text, [], []):
        return text
    fence = "`" * max([2, *map(len, re.findall("`+", text))]) + "`"
    return f"{fence}{VERBATIM}\n{text}\n{fence}"


def _quotation(text: str) -> str:
    # At the table, what looks like a picture or a comment is only words. A backslash keeps it so.
    lines = re.sub(r"(?<=!)(?=\\*\[)|(?<=<)(?=\\*!--)", r"\\", text).split("\n") if text else []
    return "\n".join(f"> {line}" if line else ">" for line in lines)


def _fields(*fields: tuple[str, object]) -> str:
    return "\n".join(f"- {label}: {value}" for label, value in fields if value)


class _Writer:
    def __init__(self, script: Script) -> None:
        self.notation: Notation = Settings.of(script.rules or "lite").notation
        self.cast = {each.sheet.name for each in script.characters}
        self.pictures: dict[str, bytes] = {}

    def image(self, name: str, data: bytes) -> str:
        if not data:
            return ""
        # Named for what it holds, so that saving again never overwrites another picture.
        stem = re.sub(r"[^a-z0-9]+", "-", name.lower())[:40].strip("-") or "picture"
        self.pictures[path := f"pictures/{stem}-{sha256(data).hexdigest()[:8]}.webp"] = data
        return f"![]({path})"

    def scene(self, scene: WrittenScene) -> Iterator[str]:
        party, against = (
            ", ".join(written_role(each, side, self.notation) for each in roles)
            for side, roles in enumerate(scene._sides)
        )
        started = next(words for words, side in INSTIGATORS.items() if side == scene.instigator)
        yield f"## Scene: {as_line(scene.title)}"
        yield _quotation(scene.text)
        yield _prose("Scene", scene.notes)
        yield _fields(
            ("Contest", scene.kind),
            ("Category", scene.category),
            ("Goal", scene.goal and as_line(scene.goal)),
            ("Party", party),
            ("Against", scene.kind and (against or "nobody")),
            ("Instigator", scene.instigator != "first" and started),
            ("Assured", scene._assured and "yes"),
            ("Present", ", ".join(as_name(x) + " (hero)" * (x not in self.cast) for x in scene.present)),
            ("Handouts", scene.handouts != (scene.opens_with,) and ", ".join(map(as_name, scene.handouts))),
            ("Opens with", scene.opens_with and as_name(scene.opens_with)),
        )

    def character(self, character: WrittenCharacter) -> Iterator[str]:
        sheet = character.sheet
        runs = groupby(sheet.abilities, lambda each: (each.category or "abilities").title())
        yield f"## Character: {as_line(sheet.name)}"
        yield self.image(sheet.name, character.picture)
        yield _quotation(sheet.description)
        yield _prose("Character", sheet.secrets)
        yield _fields(
            ("Standing", character.standing),
            *((label, ", ".join(written_ability(x, self.notation) for x in run)) for label, run in runs),
            ("Hero Points", "" if sheet.hero_points is None else str(sheet.hero_points)),
            ("Notes", sheet.notes and quoted(sheet.notes)),
        )


def write(script: Script) -> tuple[str, dict[str, bytes]]:
    """The text, and its pictures by their paths."""
    writer = _Writer(script)
    blocks = [
        f"# {as_line(script.title)}",
        _prose("Adventure", script.notes),
        _fields(("Rules", script.rules)),
    ]
    for scene in script.scenes:
        blocks += writer.scene(scene)
    for character in script.characters:
        blocks += writer.character(character)
    for each in script.handouts:
        picture = writer.image(each.title, each.picture)
        blocks += [f"## Handout: {as_line(each.title)}", _prose("Handout", each.text), picture]
    return "\n\n".join(filter(None, blocks)) + "\n", writer.pictures
