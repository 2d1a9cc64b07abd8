"""All that an adventure will show the players with no tap but the one that prepares it or starts a scene."""

from collections.abc import Iterator
from typing import Literal

from typing_extensions import TypedDict

from ...markdown import escaped, typed_html
from ...rules.contest.frame import Frame
from ...rules.text import listed
from ..adventures.contents import adventure_of, outlines, picture_key
from ..adventures.contests import planned_in
from ..adventures.names import described, handouts_in, present_in
from ..model.records import Handout, Portrait
from ..model.state import State
from ..play.bouts import contestants_of
from ..play.scenes import heading_in
from ..story.handouts import audience, stored_picture

_MOST_PICTURES = 6_000_000  # characters. Those past it are only counted


class PublicView(TypedDict):
    when: Literal["now", "scene"]
    title: str
    html: str
    pictures: list[str]
    also: list[str]


def _character(state: State, key: int) -> str:
    sheet = state.sheet(key)
    if not state.cast[key].sheet_is_public:
        return sheet.description
    abilities = ", ".join(x.label + f" ({x.note})" * bool(x.note) for x in sheet)
    return "\n\n".join(filter(None, (sheet.description, escaped(abilities))))


def _seen(state: State, key: int) -> tuple[str, str, str] | None:
    if key not in state.cast or not state.cast[key].name_is_public:
        return None
    return state.name(key), _character(state, key), (state.find(Portrait, key) or Portrait("")).url


def _as_it_starts(state: State, frame: Frame) -> Iterator[str]:
    """What a contest tells the players once it begins."""
    if frame.goal:
        yield f"When its contest starts: “{frame.goal}”"
    unnamed = {each.who for each in frame.entries if each.stopgap}
    foes = (each for each in contestants_of(state, frame) if each.side and each.key not in unnamed)
    if named := [f"{each.name} ({each.ability})" if each.ability else each.name for each in foes]:
        yield f"Once it begins, they are told that it is against {listed(named)}."


def public_view(before: State, after: State, adventure: int) -> list[PublicView]:
    shown, room = list[PublicView](), _MOST_PICTURES

    def add(when: Literal["now", "scene"], title: str, words: str, urls: list[str], also: list[str]) -> None:
        nonlocal room
        room -= sum(map(len, urls := list(filter(None, urls))))
        also = [*also, "With a picture."] if urls and room < 0 else also
        shown.append(
            PublicView(when=when, title=title, html=typed_html(words), pictures=urls * (room >= 0), also=also)
        )

    def url(key: int) -> str:
        return found.url if (found := stored_picture(after, key)) else ""

    if before.title != after.title:
        add("now", after.title, "", [], ["The campaign’s title."])
    for key in described(after, adventure, "character").values():
        if (seen := _seen(after, key)) and seen != _seen(before, key):
            add("now", seen[0], seen[1], [seen[2]], [])
    for key in described(after, adventure, "handout").values():
        if audience(after, key).order and (handout := after.get(Handout, key)) != before.find(Handout, key):
            add("now", handout.title, handout.text, [url(handout.picture)], [])
    for key in outlines(after)[adventure].scenes:
        title, opening = heading_in(after, key)
        held_up = [after.get(Handout, each) for each in handouts_in(after, key, "Opens with")[:1]]
        pictures = [picture_key(after, adventure_of(after, key), each) for each in opening.pictures]
        words = [opening.words, *(f"**{escaped(each.title)}**\n\n{each.text}" for each in held_up)]
        there = [after.name(each) for each in present_in(after, key) if after.cast[each].name_is_public]
        also = [f"Who is there: {', '.join(there)}."] * bool(there)
        also += [said for each in planned_in(after, key) for said in _as_it_starts(after, each.frame)]
        add(
            "scene",
            title,
            "\n\n".join(words),
            list(map(url, (*pictures, *(x.picture for x in held_up)))),
            also,
        )
    return shown
