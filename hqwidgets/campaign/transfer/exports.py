"""The campaign as files to keep, print or share."""

from dataclasses import replace
from typing import Literal

from ...adventure.pictures import zipped
from ...rules.errors import Refused
from ...sheets.plain import to_text
from ...sheets.printing import to_html
from ...sheets.spreadsheets import to_csv, to_xlsx
from ..model.records import Portrait
from ..model.seats import SCREEN
from ..model.state import State
from ..play.pool import shares
from ..preparing.whole import adventure_key, whole_adventure
from ..story.pictures import shown_url
from ..story.recap import chronicle_text, recap
from .archive import to_archive
from .booklet import booklet

Format = Literal["json", "text", "csv", "xlsx", "html", "chronicle", "recap", "adventure", "booklet"]
SUFFIXES: dict[Format, str] = {
    "json": ".json",
    "text": ".txt",
    "csv": ".csv",
    "xlsx": ".xlsx",
    "html": ".html",
    "chronicle": ".md",
    "recap": ".md",
    "adventure": ".zip",
    "booklet": ".html",
}


WHOLE = {
    "json": "The JSON export is the whole campaign",
    "adventure": "An adventure is the Narrator’s",
    "booklet": "The booklet is the Narrator’s",
}


def export(state: State, format: Format, *, secrets: bool, adventure: str | None = None) -> bytes:
    """Without `secrets` a file holds only the heroes and what the players were told."""
    if format not in SUFFIXES:
        raise Refused(f"“{format}” is not a format: choose {', '.join(SUFFIXES)}.")
    if format in WHOLE and not secrets:
        raise Refused(f"{WHOLE[format]}, so it always holds the secrets.")
    if adventure is not None and format not in ("booklet", "adventure"):
        raise Refused("Only a booklet or an adventure’s text can be limited to one adventure.")
    if format == "json":
        return to_archive(state)
    if format == "booklet":
        return booklet(state, adventure_key(state, adventure)).encode()
    if format == "adventure":
        whole = whole_adventure(state, adventure_key(state, adventure))
        return (
            zipped(whole.text, whole._beside)
            if any(x.path for x in whole._beside.values())
            else whole.text.encode()
        )
    if format == "chronicle":
        return chronicle_text(state, secrets=secrets).encode()
    if format == "recap":
        return recap(state).encode()
    visible = state.visible_sheets()
    keys = (
        [own]
        if (own := state.own_hero)
        else [key for key in visible if secrets or state.cast[key].sheet_is_public]
    )
    cast = [visible[key] for key in keys]
    if not secrets:
        # A hero's notes are their player's. Anyone else's are the Narrator's.
        cast = [
            replace(sheet, secrets="", notes=sheet.notes if key in state.heroes else "")
            for key, sheet in zip(keys, cast, strict=True)
        ]
    if format == "html":
        public = State(state.store, SCREEN)  # whoever asks for it, print goes to the players
        portraits = {state.name(key): shown_url(public, state.find(Portrait, key)) or "" for key in keys}
        parts = {state.name(key): state.cast[key].standing for key in keys}
        return to_html(cast, state.settings, portraits, parts).encode()
    own_points = shares(state)  # or a pool would be read back once for each hero
    cast = [
        replace(x, hero_points=own_points.get(key, x.hero_points)) for key, x in zip(keys, cast, strict=True)
    ]
    hidden = {state.name(key) for key in keys if key not in state.heroes}
    standings = {state.name(key): role for key in keys if (role := state.cast[key].role)}
    points = f"{state.settings.point_name}s"
    if format == "text":
        return to_text(cast, state.settings.notation, hidden, standings, points).encode()
    write = to_csv if format == "csv" else to_xlsx
    return write(cast, state.settings.notation, hidden, standings, points)
