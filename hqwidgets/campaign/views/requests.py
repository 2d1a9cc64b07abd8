"""What the players have asked for, in words."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from ...rules.contest.frame import Frame
from ...rules.errors import Refused
from ...rules.growth.advances import Advance, advanced
from ...rules.growth.creation import budget
from ...rules.growth.raising import raise_costs
from ...rules.growth.replacing import changes
from ...rules.kinds.known import saved_kind, title_under
from ...rules.sheet.character import Character, ability_key
from ...rules.sheet.rating import signed
from ..model.records import Bout, Help, Request
from ..model.state import State
from ..play.bouts import without_departed
from ..play.cast import points_text, replacement
from ..play.helping import help_in_words, worth_of
from .sheet import AbilityView, ability_view


class RequestView(TypedDict):
    key: int
    text: str
    yes: str
    description: NotRequired[str]
    abilities: NotRequired[list[AbilityView]]
    warnings: NotRequired[list[str]]
    other_ways: NotRequired[list[tuple[Literal["doubled", "rolled"], str]]]  # to grant it, with their words


def requests_view(state: State) -> list[RequestView]:
    """The Narrator sees every request, and a player their own."""
    return [
        _request_view(state, key, request)
        for key, request in state.all(Request).items()
        if (state.seat.is_narrator or request.member == state.seat.member)
        and _is_current(state, request.help)
    ]


def _is_current(state: State, help: Help | None) -> bool:
    """An augment goes with its contest. Until then, its player is shown that it came too late."""
    if not help:
        return True
    is_known = help.to in state.heroes and help.augment.ability in state.sheet(help.augment.owner)
    is_there = is_known and help.bout == state.table.bout
    return is_there and not (state.seat.is_narrator and state.get(Bout, help.bout).over)


def _help_view(state: State, key: int, help: Help) -> RequestView:
    shown = RequestView(key=key, text=help_in_words(state, help), yes="")
    try:
        amount = worth_of(state, help)
    except Refused as problem:
        return {**shown, "warnings": [str(problem)]}
    shown["yes"] = f"Grant {signed(amount)}"
    shown["other_ways"] = [("doubled", f"Double it: {signed(2 * amount)}")]
    if state.settings.features.rolled_augments and not state.get(Bout, help.bout).contest:
        shown["other_ways"].append(("rolled", "Roll for it"))
    return shown


def _request_view(state: State, key: int, request: Request) -> RequestView:
    sheet, settings = state.sheet(request.member), state.settings
    if request.frame:
        return {"key": key, "text": _proposal(state, request.frame), "yes": "Set it up"}
    if request.help:
        return _help_view(state, key, request.help)
    if request.advance:
        return _advance_view(state, key, sheet, request.advance)
    if request.plot_edit:
        fact, price = request.plot_edit
        text = f"{sheet.name} asks for a plot edit: “{fact}”"
        return {"key": key, "text": text, "yes": f"Allow: {points_text(state, price)}"}
    if ability := request.ability:
        label = sheet[ability_key(ability)].label if ability.key in sheet else ability.label
        wish = f"raise {label} by {request.raise_by}" if request.raise_by else f"buy {label}"
        cost = points_text(state, raise_costs(ability, settings).get(request.raise_by, 1))
        return {"key": key, "text": f"{sheet.name} asks to {wish}.", "yes": f"Allow: {cost}"}
    built = request.character or sheet
    renamed = f", as {built.name}" if built.name not in ("", sheet.name) else ""
    spending = budget(built, settings)
    spent = f"{spending.spent} of {spending.allowed}"
    differences = (
        changes(sheet, replacement(state, request.member, built), settings, "Accepting it")
        if sheet.abilities
        else []
    )
    return {
        "key": key,
        "text": f"{sheet.name} sends a new sheet{renamed}: {spent} points spent.",
        "yes": "Accept the sheet",
        "description": built.description,
        "abilities": [ability_view(each, settings) for each in built.abilities],
        "warnings": [*differences, *spending.warnings],
    }


def _advance_view(state: State, key: int, sheet: Character, advance: Advance) -> RequestView:
    wish = f"{sheet.name} asks to {'advance' if advance.picks else 'spend banked points'}"
    try:
        gains = advanced(sheet, advance, state.settings, state.table.session)[1]
    except Refused as problem:  # the sheet has changed since
        return {"key": key, "text": f"{wish}.", "yes": "Accept", "warnings": [str(problem)]}
    return {"key": key, "text": f"{wish}: {gains}.", "yes": "Accept"}


def _proposal(state: State, frame: Frame) -> str:
    own, *others = without_departed(state, frame).entries
    words = f"{state.name(own.who)} proposes a {title_under(saved_kind(frame.kind), state.settings).lower()}"
    if own.ability:
        words += f" with {state.sheet(own.who)[own.ability].label}"
    for rival in others:
        if rival.who in (state.cast if state.seat.is_narrator else state.heroes):
            words += f" against {state.name(rival.who)}"
    return f"{words}: “{frame.goal}”" if frame.goal else f"{words}."
