"""The campaign as files to keep, print or share."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Literal

from .. import sheets
from ..rules.errors import Refused
from .archive import to_archive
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
    keys = [key for key, member in state.cast.items() if secrets or not member.hidden]
    if state.seat.role == "player":
        keys = [state.seat.member]
    cast = [state.sheet(key) if secrets else replace(state.sheet(key), secrets="") for key in keys]
    if format == "html":
        portraits = {state.sheet(key).name: each.url for key in keys if (each := state.find(Portrait, key))}
        return sheets.to_html(cast, state.settings, portraits).encode()
    hidden = {each.name for each in cast} - state.heroes.keys()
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
        text, aside = _as_text(line.text), f"*(Narrator only: {_as_text(line.aside)})*" * bool(line.aside)
        shape = {"session": "\n## {}\n", "contest": "\n### {}\n", "result": "- **{}**"}.get(line.mark, "- {}")
        parts.append(shape.format(text) + f"\n- {aside}" * bool(aside) if text else f"- {aside}")
    return "\n".join(parts) + "\n"
