"""The rest of the table: rules, chronicle, requests and scenes."""

from __future__ import annotations

from ...rules.contest import Json
from ...rules.kinds import KINDS
from ...rules.settings import Settings
from ...sheets.creation import budget
from ..bouts import current
from ..commands.requests import dropped
from ..commands.sheet import RAISE_COSTS, points_text
from ..records import Request, Scene
from ..state import State
from .sheet import ability_view, rating_view


def rules_view(state: State) -> Json:
    settings = state.settings
    return {
        "settings": vars(settings),
        "house_rules": settings != Settings.of(settings.based_on, real_dice=settings.real_dice),
        "point_name": settings.point_name,
        "raise_costs": list(RAISE_COSTS.items()) if settings.raise_abilities else [],
        "resistances": [
            {"name": name} | rating_view(each, settings) for name, each in settings.resistances.items()
        ],
        "kinds": [
            {"kind": k.kind, "title": k.title, "many": k.many, "rated": k.rated} for k in KINDS.values()
        ],
    }


def chronicle_view(state: State, last: int) -> list[Json]:
    return [line._asdict() for line in state.store.lines(secrets=state.seat.is_narrator, last=last)]


def requests_view(state: State) -> list[Json]:
    """The Narrator sees every request, and a player their own."""
    return [
        {"key": key} | _request_view(state, request)
        for key, request in state.all(Request).items()
        if state.seat.is_narrator or request.member == state.seat.member
    ]


def _request_view(state: State, request: Request) -> Json:
    name, settings = state.sheet(request.member).name, state.settings
    if frame := request.frame:
        own, other = frame.entries
        details = f" with {own.ability}" if own.ability else ""
        details += f" against {other.name}" if other.resistance is None else ""
        goal = f": “{frame.goal}”" if frame.goal else "."
        return {
            "text": f"{name} proposes a {KINDS[frame.kind].title.lower()}{details}{goal}",
            "yes": "Set it up",
        }
    if ability := request.ability:
        wish = f"raise {ability.label} by {request.raise_by}" if request.raise_by else f"buy {ability.label}"
        cost = RAISE_COSTS.get(request.raise_by, 1)
        return {
            "text": f"{name} asks to {wish}.",
            "yes": f"Allow: {points_text(state, cost)}",
        }
    built = request.character or state.sheet(request.member)
    renamed = f", as {built.name}" if built.name != name else ""
    spending, lost = budget(built, settings), dropped(state.sheet(request.member), built)
    return {
        "text": f"{name} sends a new sheet{renamed}: {spending.spent} of {spending.allowed} points spent.",
        "yes": "Accept the sheet",
        "description": built.description,
        "abilities": [ability_view(each, settings) for each in built.abilities],
        "warnings": [f"Accepting it removes {lost}."] * bool(lost) + list(spending.warnings),
    }


def scenes_view(state: State) -> list[Json]:
    scenes = state.all(Scene)
    return [
        {
            "key": key,
            "revision": state.revision(Scene, key),
            "title": scenes[key].title,
            "goal": scenes[key].frame.goal,
            "kind": KINDS[scenes[key].frame.kind].title,
            "opposition": [entry.name for entry in current(state, scenes[key].frame).entries if entry.side],
            "played": scenes[key].played,
        }
        for key in state.table.scenes
    ]
