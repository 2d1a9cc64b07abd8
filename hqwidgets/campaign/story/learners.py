"""Who is learning, and how far each has got."""

from collections.abc import Iterator

from ...rules.text import numbered
from ..model.records import Learner
from ..model.state import State, derived, fingerprint

_SEATS = ("narrator", "screen")


@derived
def _keys(state: State) -> dict[tuple[int, str], int]:
    return {(each.member, each.guest): key for key, each in state.all(Learner).items()}


def learner_at(state: State, device: str = "") -> tuple[int | None, Learner]:
    """This seat's learner, and their key if they have one yet. In a club, each `device` has its own."""
    seat, shared = state.seat, state.table.club and state.seat.role == "screen"
    guest = "" if seat.member else f"device {device}" if shared else seat.role
    key = _keys(state).get((seat.member, guest))
    return key, state.find(Learner, key) or Learner(seat.member, guest)


def pupils(state: State) -> dict[str, Learner]:
    """By name: every hero's player or a club's guests for the Narrator, and for a player only themself."""
    known = {key: state.get(Learner, key) for key in _keys(state).values()}
    named = {
        sheet.name: known.get(_keys(state).get((hero, ""), 0), Learner(hero))
        for hero, sheet in state.heroes.items()
        if state.seat.is_narrator or hero == state.seat.member
    }
    for each in known.values():
        if state.seat.is_narrator and each.guest and each.guest not in _SEATS:
            named[numbered(each.name or "Unnamed", named.__contains__)] = each
    return named


def key_of_learner(state: State, learner: Learner) -> int | None:
    return _keys(state).get((learner.member, learner.guest))


def progress_rows(name: str | None, learner: Learner) -> Iterator[dict[str, str | int | bool | None]]:
    for lesson, each in learner.lessons.items():
        counts = {"answered": len(each.answers), "right": sum(each.answers.values())}
        yield {"name": name, "lesson": lesson, "finished": each.finished, **counts}


@derived
def progress_revision(state: State) -> int:
    """A number that changes whenever anyone's progress does."""
    return fingerprint([(key, state.revision(Learner, key)) for key in state.keys(Learner)])
