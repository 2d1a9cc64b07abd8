"""Which handouts a seat has, and their pictures."""

from ...rules.text import numbered
from ..adventures.contents import text_pictures
from ..model.records import RECORDS, Audience, Handout, Picture
from ..model.state import State


def audience(state: State, key: int) -> Audience:
    return state.find(Audience, key) or Audience()


def visible_handouts(state: State) -> dict[int, Handout]:
    """The Narrator's in the order that they were prepared, and another seat's as they were shown."""
    if state.seat.is_narrator:
        return state.all(Handout)
    audiences = sorted(state.all(Audience).items(), key=lambda each: each[1].order)
    shown = (key for key, each in audiences if each.everyone or state.seat.member in each.given)
    return {key: handout for key in shown if (handout := state.find(Handout, key))}


def by_title(state: State) -> dict[str, int]:
    """The keys of a seat's handouts. The latest with a title has it, and earlier ones are numbered."""
    keys: dict[str, int] = {}
    for key, handout in reversed(visible_handouts(state).items()):
        keys[numbered(handout.title, keys.__contains__)] = key
    return dict(reversed(keys.items()))


def pictures_in_use(state: State) -> list[int]:
    return sorted({each.picture for each in state.all(Handout).values()} - {0} | text_pictures(state))


def stored_picture(state: State, key: int) -> Picture | None:
    """Several handouts may share it, so it is found even if the step that saved it was undone."""
    unsaved = state.find(Picture, key) if not state.revision(Picture, key) else None
    return unsaved or state.read(Picture, key, state.store.last_revision(RECORDS[Picture], key))
