"""What the importer's page is told of a paste or a file: drafts of its characters, and the doubts."""

from __future__ import annotations

import base64
from collections.abc import Callable, Sequence
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, NotRequired, get_args

from pydantic import Field
from typing_extensions import TypedDict

from ... import sheets
from ...rules.errors import Refused
from ...rules.sheet.character import Standing
from ...sheets.limits import MAX_CHARACTERS
from ...sheets.load import NOBODY_FOUND, read_corrected
from ...sheets.party import MAY_BE_A_NAME
from ...sheets.rows import TwoWays
from ...sheets.tables import turned
from ...sheets.text.marking import Marked, after_edit
from ..model.records import dump
from ..model.state import State, query
from ..transfer.archive import is_archive, is_blank
from ..views.rules import fields_of
from .drafts import Draft, draft_of, typed_rating


class SuggestionView(TypedDict):
    name: str
    rating: str


class PartView(TypedDict):
    """One doubt, with abilities that its text may hold and other names that its character may have."""

    line: int
    text: str
    message: str
    character: int | None
    row: int | None
    unread: bool
    may_turn: bool  # whether it is of a table that could be read the other way
    may_start: bool  # whether its line may be another character's name
    suggestions: list[SuggestionView]
    names: tuple[str, ...]


class DoubtView(PartView):
    parts: list[PartView]  # if it stands for several of one kind


class BlockView(TypedDict):
    name: str
    abilities: int
    pages: list[int]


class PagesView(TypedDict):
    count: int
    blocks: list[BlockView]


class ReadingView(TypedDict):
    source: str
    drafts: list[Annotated[dict[str, Any], fields_of(Draft)]]
    standings: list[Standing]
    encoding: str | None
    starts: tuple[int, ...]  # the line at which each draft begins, if they are write-ups and not a table
    doubts: list[DoubtView]
    marks: NotRequired[list[Annotated[dict[str, Any], fields_of(Marked)]]]
    turned: NotRequired[ReadingView]  # with its tables read the other way
    restorable: NotRequired[bool]  # for a campaign's export: whether this campaign is blank enough to take it


@query()
def read_pasted(
    state: State,
    text: str,
    marks: Annotated[Sequence[Marked], Field(max_length=MAX_CHARACTERS)] = (),
    marked_in: str | None = None,
) -> ReadingView:
    """`marked_in` is the text as it was when it had those marks, if it has been edited since."""
    marks = marks if marked_in is None else after_edit(marks, marked_in, text)
    read = partial(read_corrected, text, marks) if marks else partial(sheets.read_text, text)
    return {**_either_way(state, read, text[:200].encode(errors="replace")), "marks": [*map(dump, marks)]}


def _either_way(state: State, read: Callable[[], sheets.Reading], content: bytes) -> ReadingView:
    if not (reading := read()).characters:
        raise Refused(NOBODY_FOUND)
    shown = _reading_view(state, reading, content)
    if any(each["may_turn"] for each in shown["doubts"]):
        (turning := copy_context()).run(turned.set, True)
        shown["turned"] = _reading_view(state, turning.run(read), content)
    return shown


@query()
def read_upload(state: State, name: str, data: str, pages: str | None = None) -> ReadingView:
    """`data` is in base64."""
    content = _uploaded(name, data)
    return _either_way(state, partial(sheets.read_file, name, content, pages=pages), content)


@query()
def pdf_pages(state: State, name: str, data: str) -> PagesView:
    from ...sheets.survey import survey  # here, so that the site fetches it only when it is needed

    count, found = survey(name, _uploaded(name, data))
    return {
        "count": count,
        "blocks": [{"name": x.name, "abilities": x.abilities, "pages": [*x.pages]} for x in found],
    }


def _uploaded(name: str, data: str) -> bytes:
    try:
        return base64.b64decode(data, validate=True)
    except ValueError:
        raise Refused(f"{name} did not arrive whole. Try it again.") from None


def marked_standing(reading: sheets.Reading, name: str) -> Standing | None:
    """The standing that a file gives one of its characters, if it gives one."""
    marked = "hidden" if name in reading.hidden else reading.standings.get(name)
    return next((each for each in get_args(Standing) if each == marked), None)


def _reading_view(state: State, reading: sheets.Reading, content: bytes) -> ReadingView:
    ids = [{each.label: id for id, each in enumerate(sheet.abilities)} for sheet in reading.characters]

    def part_view(doubt: sheets.Doubt, *, unread: bool) -> PartView:
        return {
            "line": doubt.line,
            "text": doubt.text,
            "message": doubt.message,
            "character": doubt.character,
            "row": None if doubt.character is None else ids[doubt.character].get(doubt.ability or ""),
            "unread": unread,
            "may_turn": isinstance(doubt, TwoWays),
            "may_start": doubt.message == MAY_BE_A_NAME,
            "suggestions": [
                {"name": x.name, "rating": typed_rating(x, state.settings)} for x in doubt.suggestions
            ],
            "names": doubt.names,
        }

    def doubt_view(doubt: sheets.Doubt, *, unread: bool) -> DoubtView:
        return {
            **part_view(doubt, unread=unread),
            "parts": [part_view(x, unread=unread) for x in doubt.parts],
        }

    doubts = [doubt_view(each, unread=False) for each in reading.guesses]
    doubts += [doubt_view(each, unread=True) for each in reading.unread]
    shown: ReadingView = {
        "source": reading.source,
        "drafts": [
            dump(replace(draft_of(each, state.settings), portrait=reading._portraits.get(each.name, "")))
            for each in reading.characters
        ],
        "standings": [marked_standing(reading, each.name) or "hero" for each in reading.characters],
        "encoding": reading.encoding,
        "starts": reading.starts,
        "doubts": sorted(doubts, key=lambda doubt: doubt["line"]),
    }
    if is_archive(content):
        shown["restorable"] = is_blank(state)
    return shown
