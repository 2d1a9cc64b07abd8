"""The list of what has been removed or replaced."""

from itertools import islice

from typing_extensions import TypedDict

from ..model.records import Member, Portrait
from ..model.registry import Id, Saying
from ..model.state import State, query
from ..story import earlier as story
from ..story.handouts import stored_picture
from .search import folded, matches

LISTED = 30


class EarlierView(TypedDict):
    number: int
    what: str
    at: str  # when it was saved
    text: str
    picture: bool


def earlier_view(each: story.Earlier) -> EarlierView:
    return {
        "number": each.number,
        "what": each.what,
        "at": each.at,
        "text": each.text,
        "picture": bool(each.picture),
    }


@query("player")
def earlier(state: State, find: Saying = "") -> list[EarlierView]:
    """The latest that hold every word of `find`."""
    found = (each for each in story.earlier(state) if matches(folded(find).split(), each.what, each.text))
    return list(map(earlier_view, islice(found, LISTED)))


@query()
def earlier_picture(state: State, number: Id) -> str | None:
    for each in story.earlier(state):
        if each.number == number and each.picture:
            found = (
                state.read(Portrait, each.key, each.picture)
                if each.owner is Member
                else stored_picture(state, each.picture)
            )
            return found.url if found else None
    return None
