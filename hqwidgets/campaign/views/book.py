"""An adventure as the Narrator reads it: its outline, and a section set out as a page."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NotRequired

from typing_extensions import TypedDict

from ...adventure.blocks import Block, Kind, dice_of
from ...adventure.outline import MENTION
from ...adventure.phrases import folded
from ...adventure.sections import ending_told
from ...adventure.words import Passage, as_shown, passage, plain, web_link
from ...adventure.written import is_marked
from ...markdown import typed_html
from ..adventures.contents import (
    adventure_of,
    adventure_titles,
    introduction,
    outlines,
    picture_key,
    scene_titles,
    text_of,
    title_of,
)
from ..adventures.contests import onward_from, passed_over, planned_in, to_play, way_taken
from ..adventures.names import cast_of, doubts_of, handouts_in, present_in
from ..model.records import Aloud, Bout, Handout, Scene
from ..model.state import State, lasting
from ..play.scenes import heading_in, scene_frame, tellings, who_is_there
from ..story.handouts import audience
from .frame import FrameView, frame_view
from .sheet import FaceView, face_view
from .story import HandoutView, handout_view

_PAGE = 24_000  # characters of smaller parts that are read on with the one above them
_TEXT_BETWEEN_TAGS = re.compile(r"<a .*?</a>|<code>.*?</code>|<[^>]*>|([^<]+)", re.DOTALL)


class HeadingView(TypedDict):
    key: int
    title: str
    number: str
    level: int
    kind: str
    contests: NotRequired[bool]
    stage: NotRequired[str]  # of a scene: "played" or "passed"


class OutlineView(TypedDict):
    key: int
    title: str
    finished: bool
    headings: list[HeadingView]
    html: str  # the introduction of one from format 3, which is in no section


class WordsView(TypedDict):
    """`html` is the Narrator's, with links. `told` is what players would get, and `shown` who has."""

    id: str
    html: str
    told: NotRequired[str]  # only where it differs
    aside: NotRequired[str]
    pictures: NotRequired[list[int]]
    pictures_aside: NotRequired[list[int]]
    shown: NotRequired[list[str]]


class NextView(TypedDict):
    """A scene that a tap starts, with all that players then read."""

    key: int
    title: str
    html: str


class EndingView(TypedDict):
    way: str
    source: str
    words: WordsView
    exits: list[NextView]


class PlannedView(TypedDict):
    id: int
    number: int
    frame: FrameView  # as it is written
    party: FrameView  # as it would start
    hindrance: str
    marks: list[str]
    suitable: str
    endings: list[EndingView]
    bout: int | None
    ended: str | None  # the way that it went


class DiceView(TypedDict):
    headings: list[str]
    rows: list[tuple[str, list[WordsView]]]


class BlockView(WordsView):
    kind: Kind
    start: int
    end: int
    source: str
    level: NotRequired[int]
    title: NotRequired[str]
    opening: NotRequired[bool]
    doubts: NotRequired[list[str]]
    contest: NotRequired[PlannedView]
    dice: NotRequired[DiceView]


class SectionView(TypedDict):
    key: int
    revision: int
    kind: str
    title: str
    text: str
    lines: int
    played: bool
    describes: int
    blocks: list[BlockView]
    doubts: list[str]  # those that are in no block


class PageView(TypedDict):
    adventure: int
    sections: list[SectionView]
    present: list[int]
    faces: list[FaceView]
    handouts: list[HandoutView]
    opens_with: int
    place: tuple[int, int]  # among all the scenes, and how many they are
    onward: list[NextView]
    neighbours: tuple[HeadingView | None, HeadingView | None]


def _heading(state: State, key: int) -> HeadingView:
    record, heading = state.get(Scene, key), text_of(state, key).heading
    number = heading.number if heading.kind == "scene" and heading.name != heading.words else ""
    shown = HeadingView(
        key=key, title=title_of(record), number=number, level=heading.level, kind=heading.kind
    )
    if heading.kind != "handout" and text_of(state, key).contests:
        shown["contests"] = True
    if record.played or key in passed_over(state):
        shown["stage"] = "played" if record.played else "passed"
    return shown


def _is_blank(state: State, key: int) -> bool:
    """Such as front matter alone."""
    text = text_of(state, key)
    return not (text.heading.level or text.blocks)


def outline_view(state: State, key: int) -> OutlineView:
    outline = outlines(state)[key]
    is_on = state.table.scene in outline.sections
    return {
        "key": key,
        "title": adventure_titles(state)[key],
        "finished": bool(outline.scenes) and not is_on and set(outline.scenes).isdisjoint(to_play(state)),
        "headings": [_heading(state, each) for each in outline.sections if not _is_blank(state, each)],
        "html": typed_html(introduction(state, key)),
    }


def next_view(state: State, key: int) -> NextView:
    title, opening = heading_in(state, key)
    return {"key": key, "title": title, "html": typed_html(opening.words)}


@lasting(Aloud)
def _shown_to(state: State) -> dict[tuple[int, str], list[int]]:
    found: dict[tuple[int, str], list[int]] = {}
    for each in state.all(Aloud).values():
        found.setdefault((each.scene, each.text), []).append(each.to)
    return found


class Page:
    """The HTML of one section's blocks, with a link for each scene and character that they name."""

    def __init__(self, state: State, key: int) -> None:
        self.state, self.key, self.adventure = state, key, adventure_of(state, key)
        self.text, self.outline = text_of(state, key), outlines(state)[self.adventure]
        self.cast, said = cast_of(state, self.adventure), folded(self.text.text)
        names = [
            self.cast.names[who] for name, who in self.cast.keys.items() if len(name) > 2 and name in said
        ]
        patterns = (re.escape(each).replace("’", "['’]") for each in sorted(names, key=len, reverse=True))
        self._named = re.compile("|".join([rf"(?i:{MENTION.pattern[4:]})", *(rf"\b{x}\b" for x in patterns)]))

    def address(self, target: str) -> str:
        if who := target.startswith("[[") and self.cast.keys.get(folded(target[2:])):
            return f"#character-{who}"
        found = self.outline.linked(target, self.key)
        return web_link(target) or (f"#section-{found}" if found and found != self.key else "")

    def html(self, markdown: str) -> str:
        def linked(found: re.Match[str]) -> str:
            address = self.address(f"[[{found[0]}")
            return f'<a href="{address}">{found[0]}</a>' if address else found[0]

        return _TEXT_BETWEEN_TAGS.sub(
            lambda x: self._named.sub(linked, x[1]) if x[1] else x[0], typed_html(markdown)
        )

    def words(self, told: Passage, own: Passage | None = None) -> WordsView:
        state, own = self.state, own or told
        shown = WordsView(id=told.id, html=self.html(own.words))
        if shown["html"] != (html := typed_html(told.words)):
            shown["told"] = html
        if own.aside:
            shown["aside"] = self.html(own.aside)
        keys = (picture_key(state, self.adventure, name) for name in told.pictures_aside)
        if aside := [key for key in keys if key]:
            shown["pictures_aside"] = aside
        to = list(_shown_to(state).get((self.key, told.words), ()))
        if pictures := [key for name in told.pictures if (key := picture_key(state, self.adventure, name))]:
            shown["pictures"] = pictures
            held = (
                audience(state, key) for key, each in state.all(Handout).items() if each.picture in pictures
            )
            to += [who for each in held for who in ((0,) if each.everyone else each.given) if not told.words]
        if told.words and told.words == getattr(tellings(state).get(self.key), "text", None):
            to.append(0)
        if to:
            shown["shown"] = (
                ["everyone"] if 0 in to else [state.name(x) for x in dict.fromkeys(to) if x in state.cast]
            )
        return shown

    def _cell(self, source: str) -> WordsView:
        return self.words(as_shown(source), Passage(source))

    def _contest(self, block: Block) -> PlannedView:
        state, record = self.state, self.state.get(Scene, self.key)
        [found] = (each for each in planned_in(state, self.key) if each.block is block)
        exits = [each for each in self.outline.exits.get(self.key, ()) if each.contest == found.place]
        bout, as_started = record.bouts.get(found.serial), scene_frame(state, found.frame)

        def ending(way: str) -> EndingView:
            source, leads = block.value(way), [next_view(state, each.to) for each in exits if each.way == way]
            words = self.words(ending_told(source), passage(source, self.address))
            return {"way": way, "source": source, "words": words, "exits": leads}

        return {
            "id": found.id,
            "number": found.place + 1,
            "frame": frame_view(state, replace(found.frame, category=as_started.category)),
            "party": frame_view(state, as_started),
            "hindrance": found.hindrance,
            "marks": [each for each in ("Optional", "Climax") if is_marked(block, each)],
            "suitable": block.value("Suitable"),
            "endings": [ending(way) for way in ("Victory", "Defeat", "Next")],
            "bout": bout if state.find(Bout, bout) else None,
            "ended": way_taken(state, record, found.place),
        }

    def _placed(self, block: Block, words: WordsView, kind: Kind) -> BlockView:
        source = "".join(self.text.lines[block.start : block.end])
        return {**words, "kind": kind, "start": block.start, "end": block.end, "source": source}

    def of_a_handout(self, block: Block) -> BlockView:
        """With whatever players do not get of it set apart."""
        given = next((read for each, read in self.text.given if each is block), None)
        private = Passage("", self.text.words_of(block), pictures_aside=block.pictures)
        return self._placed(block, self.words(given or private), "note")

    def block(self, block: Block) -> BlockView:
        is_contest = block.kind == "contest"
        told, own = (
            (Passage(""), passage(block.remarks, self.address)) if is_contest else (block.passage, None)
        )
        if self.text.heading.kind == "handout" and block.start and block.kind != "callout":
            return self.of_a_handout(block)
        if block.kind == "heading":
            own = Passage("")
        elif not own and (told.aside or re.search(r"\[|<a ", block.source)):
            own = block.read(self.address)
        shown = self._placed(block, self.words(told, own), block.kind)
        if block.kind == "heading":
            shown["level"], shown["title"] = block.level, plain(block.source)
        elif block.title:
            shown["title"] = block.title
        if block is self.text.opening:
            shown["opening"] = True
        if is_contest:
            shown["contest"] = self._contest(block)
        if block.kind == "dice":
            dice = dice_of(block)
            rows = [(plain(faces), [*map(self._cell, cells)]) for faces, *cells in dice.rows]
            shown["dice"] = {"headings": list(map(plain, dice.headings)), "rows": rows}
        return shown

    def view(self) -> SectionView:
        state, record = self.state, self.state.get(Scene, self.key)
        blocks, loose = [self.block(each) for each in self.text.blocks], list[str]()
        for doubt in doubts_of(state, self.key):
            block = next((each for each in blocks if each["start"] <= doubt.line < each["end"]), None)
            said = str(replace(doubt, line=0))  # it is shown in place
            (block.setdefault("doubts", []) if block else loose).append(said)
        return {
            "key": self.key,
            "revision": state.revision(Scene, self.key),
            "kind": self.text.heading.kind,
            "title": title_of(record),
            "text": record.text,
            "lines": len(self.text.lines),
            "played": record.played,
            "describes": record.describes,
            "blocks": [
                x
                for x in blocks
                if x["kind"] != "note"
                or x.keys() & {"aside", "pictures", "pictures_aside", "doubts"}
                or x["html"]
            ],
            "doubts": loose,
        }


def _read_with(state: State, key: int, following: list[int]) -> Iterator[int]:
    """A plain part is read on through the smaller ones under it, if they are short and none is a scene."""
    yield key
    heading, under = text_of(state, key).heading, list[int]()
    for each in following if heading.kind == "part" and heading.level else ():
        if text_of(state, each).heading.level <= heading.level:
            break
        under.append(each)
    texts = [text_of(state, each) for each in under]
    if sum(len(each.text) for each in texts) <= _PAGE and all(each.heading.kind == "part" for each in texts):
        yield from under


def page_view(state: State, key: int) -> PageView:
    adventure = adventure_of(state, key)
    order = [
        each for each in outlines(state)[adventure].sections if each == key or not _is_blank(state, each)
    ]
    place = order.index(key)
    keys = list(_read_with(state, key, order[place + 1 :]))
    before, after = order[:place][-1:], order[place + len(keys) :][:1]
    scenes, own = list(scene_titles(state)), text_of(state, key).heading.kind == "handout"
    handouts = [state.get(Scene, key).describes] if own else handouts_in(state, key)
    is_scene = text_of(state, key).heading.kind == "scene" or state.table.scene == key
    return {
        "adventure": adventure,
        "sections": [Page(state, each).view() for each in keys],
        "present": present_in(state, key),
        "faces": [face_view(state, who) for who in who_is_there(state, key)],
        "handouts": [
            handout_view(state, each, found) for each in handouts if (found := state.find(Handout, each))
        ],
        "opens_with": next(iter(handouts_in(state, key, "Opens with")), 0),
        "place": (scenes.index(key) if key in scenes else 0, len(scenes)),
        "onward": [next_view(state, each) for each in onward_from(state, key)] if is_scene else [],
        "neighbours": (
            _heading(state, before[0]) if before else None,
            _heading(state, after[0]) if after else None,
        ),
    }
