"""The rules that an adventure or a Narrator names: a preset, or a file of them."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..rules.editions.settings import PRESETS, rules_in
from ..rules.editions.writing import MAX_RULES
from ..rules.errors import Refused, using_file
from ..sheets.files import decode
from .blocks import Field
from .outline import Outline
from .phrases import unquoted


class NamedRules(NamedTuple):
    """`source` is a preset's name or the text of the file at `path`. It is empty if there is a `doubt`."""

    source: str = ""
    path: str = ""
    doubt: str = ""


def is_a_file(name: str) -> bool:
    return name.casefold().endswith(".toml")


def rules_text(name: str, data: bytes) -> str:
    try:
        text = decode(name, data[: 4 * MAX_RULES + 4])[0]
        # Without a line ending, the text would be taken for a preset's name.
        rules_in(text := text if "\n" in text else f"{text}\n")
    except Refused as refusal:
        raise Refused(f"{name}: {refusal}") from None
    return text


def rules_source(given: str | os.PathLike[str]) -> str:
    """A preset's name as it is, or the text of the file at a path."""
    if isinstance(given, str) and given in PRESETS:
        return given
    if not (is_a_file((path := Path(given).expanduser()).name) or path.suffix):
        raise Refused(f"“{str(given)[:40]}” is not a preset: choose {', '.join(PRESETS)}, or a .toml file.")
    with using_file(given, "read"), path.open("rb") as file:
        return rules_text(path.name, file.read(4 * MAX_RULES + 4))


def _fields(outline: Outline) -> Iterator[Field]:
    for found in outline.sections.values():
        yield from found.fields("Rules") if found.heading.kind == "part" else ()


def rules_of(outline: Outline, read: Callable[[str], bytes]) -> NamedRules:
    """The rules that an adventure's Rules field names. `read` gives a file from beside the text."""
    for name in (unquoted(field.value) for field in _fields(outline)):
        if name.casefold() in PRESETS:
            return NamedRules(name.casefold())
        if is_a_file(name):
            try:
                return NamedRules(rules_text(name, read(name)), name)
            except Refused as refusal:
                return NamedRules("", name, str(refusal))
    return NamedRules()
