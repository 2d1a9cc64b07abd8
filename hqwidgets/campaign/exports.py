"""The campaign as files to keep, print or share."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Literal

from .. import sheets
from ..rules.errors import Refused
from .archive import to_archive
from .pool import shares
from .records import Portrait
from .state import State

Format = Literal["json", "text", "csv", "xlsx", "html", "chronicle"]
SUFFIXES: dict[Format, str] = {
    "json": ".json",
    "text": ".txt",
    "csv": ".csv",
    "xlsx": ".xlsx",
    "html": ".html",
    "chronicle": ".md",
}
_SHAPES = {"session": "\n## {}\n", "contest": "\n### {}\n", "result": "- **{}**"}


def export(state: State, format: Format, *, secrets: bool) -> bytes:
    """Without `secrets` a file holds only the heroes and what the players were told."""
    if format not in SUFFIXES:
        raise Refused(f"“{format}” is not a format: choose {', '.join(SUFFIXES)}.")
    if format == "json":
        if not secrets:
            raise Refused("The JSON export is the whole campaign, so it always holds the secrets.")
        return to_archive(state)
    if format == "chronicle":
        return recap(state, secrets=secrets).encode()
    visible, points = state.visible_sheets(), shares(state)  # or a pool would be read back once for each hero
    keys = [own] if (own := state.own_hero) else [key for key in visible if secrets or key in state.heroes]
    cast = [replace(visible[key], hero_points=points.get(key, visible[key].hero_points)) for key in keys]
    if not secrets:
        cast = [replace(sheet, secrets="") for sheet in cast]
    if format == "html":
        portraits = {state.name(key): each.url for key in keys if (each := state.find(Portrait, key))}
        return sheets.to_html(cast, state.settings, portraits).encode()
    hidden = {state.name(key) for key in keys if key not in state.heroes}
    if format == "text":
        return sheets.to_text(cast, state.settings.notation, hidden).encode()
    return (sheets.to_csv if format == "csv" else sheets.to_xlsx)(cast, state.settings.notation, hidden)


def _as_text(words: str) -> str:
    """Users' words, with nothing left in them that Markdown would take as markup."""
    escaped = re.sub(r"[\\`*_\[\]<>#|~&$]", r"\\\g<0>", " ".join(words.split()))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escaped)


def recap(state: State, *, secrets: bool) -> str:
    parts = [f"# {_as_text(state.title)}\n\n## Session 1\n"]
    for line in state.store.lines(secrets=secrets):
        if line.text:
            parts.append(_SHAPES.get(line.mark, "- {}").format(_as_text(line.text)))
        if line.aside:
            parts.append(f"- *(Narrator only: {_as_text(line.aside)})*")
    return "\n".join(parts) + "\n"
