"""What a seat may see, built up field by field. Nothing reaches a browser but through a view or a query."""

from __future__ import annotations

from dataclasses import dataclass

from ...rules.contest import Json
from ..bouts import is_unfinished
from ..records import Bout
from ..state import State
from .bout import bout_view, results_view
from .sheet import hero_view, sheet_view
from .table import chronicle_view, requests_view, rules_view, scenes_view

RECENT_LINES = 30


@dataclass(frozen=True)
class Look:
    """What the Narrator's page has open. Other seats always get the table and their own sheet."""

    sheets: tuple[str | int, ...] = ()  # by name or key
    bout: int | None = None  # instead of the one on the table
    board: bool = True
    whole: bool = True  # a dashboard, rather than one sheet or board


def view(state: State, look: Look) -> Json:
    table, narrator, own = state.table, state.seat.is_narrator, state.own_name
    look = look if narrator else Look(sheets=(own,) if own else ())
    key = (look.bout or table.bout) if look.board else None
    bout = state.find(Bout, key)
    shown: Json = {
        "seat": {"role": state.seat.role, "name": own},
        "title": state.title,
        "session": table.session,
        "rules": rules_view(state),
        "heroes": [hero_view(sheet) for sheet in state.heroes.values()] if look.board else [],
        "bout": bout_view(state, key, bout) if key and bout else None,
    }
    wanted = list(look.sheets)
    if narrator and bout:
        wanted += [
            each.name for each in (bout.contest.lineup.contestants if bout.contest else bout.frame.entries)
        ]
    keys = (who if isinstance(who, int) else state.key_of(who) if state.has(who) else 0 for who in wanted)
    shown["sheets"] = [sheet_view(state, key) for key in dict.fromkeys(keys) if key in state.cast]
    if look.whole:
        shown["chronicle"] = chronicle_view(state, RECENT_LINES)
        shown["requests"] = requests_view(state)
    if state.seat.role == "screen":
        shown["results"] = results_view(state)
    if narrator:
        shown["narrator"] = _narrator_view(state, look)
    return shown


def _narrator_view(state: State, look: Look) -> Json:
    undo, redo = state.store.undoable(), state.store.redoable()
    waiting = ((key, state.get(Bout, key)) for key in state.table.waiting)
    return {
        "undo": undo and undo._asdict(),
        "redo": redo and redo._asdict(),
        "opposition": [each.character.name for each in state.cast.values() if each.hidden and look.board],
        "waiting": [
            {
                "key": key,
                "title": bout.frame.goal or " against ".join(x.name for x in bout.contest.lineup.leads),
            }
            for key, bout in waiting
            if look.whole and bout.contest and is_unfinished(state, bout)
        ],
        "scenes": scenes_view(state) if look.whole else [],
    }
