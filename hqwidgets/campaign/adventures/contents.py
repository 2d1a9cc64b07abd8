"""Which sections there are, whose they are, and what they are called."""

import re
from functools import lru_cache

from ...adventure.outline import Outline, distinct
from ...adventure.pictures import STAND_IN
from ...adventure.sections import Section, section
from ..model.records import RECORDS, Picture, Prepared, Scene
from ..model.state import State, derived, fingerprint, lasting

OWN = 0  # the adventure of whatever is made by hand
_OWN_TITLE = "Your own scenes"
#: How a text refers to a picture that was added at the table.
_ADDED = re.compile(r"pictures/(\d{1,15})\.webp")


@lasting(Prepared)
def prepared_adventures(state: State) -> dict[int, Prepared]:
    return {key: each for key, each in state.all(Prepared).items() if each.source == "adventure"}


def said_in_format3(state: State, key: int | None) -> dict[str, str]:
    """What that format kept of an adventure or a call. It is empty once that has been prepared again."""
    return (key and state.find(Prepared, key) and state.leftover(Prepared, key)) or {}


def introduction(state: State, adventure: int) -> str:
    """The opening notes of an adventure from format 3, which are in no section."""
    return said_in_format3(state, adventure).get("notes", "")


@derived
@lasting(Scene)
def sections(state: State) -> dict[int, Scene]:
    """All of them, in order."""
    return dict(sorted(state.all(Scene).items(), key=lambda each: (float(each[1].place), each[1].place)))


def text_of(state: State, key: int) -> Section:
    return section(state.get(Scene, key).text)


def adventure_of(state: State, key: int) -> int:
    """A section that outlasts the undoing of its adventure is the campaign's own."""
    adventure = state.get(Scene, key).adventure
    return adventure if state.find(Prepared, adventure) else OWN


_outline = lru_cache(maxsize=64)(lambda texts: Outline(dict(texts)))  # play changes records, but no text


@derived
@lasting(Scene, Prepared)
def outlines(state: State) -> dict[int, Outline]:
    """Each adventure's, in the order of their first sections. The campaign's own is always there."""
    texts, known = dict[int, list[tuple[int, str]]](), prepared_adventures(state)
    for key, each in sections(state).items():
        texts.setdefault(each.adventure if each.adventure in known else OWN, []).append((key, each.text))
    return {key: _outline(tuple(texts.get(key, ()))) for key in dict.fromkeys((*texts, *known, OWN))}


def adventure_titles(state: State) -> dict[int, str]:
    """The campaign's own is among them only if it has a section."""
    found = outlines(state)
    titles = {key: found[key].title or each.title for key, each in prepared_adventures(state).items()}
    own = _OWN_TITLE if state.title in titles.values() else state.title
    titles = distinct(titles | ({OWN: own} if found[OWN].sections else {}))
    return {key: titles[key] for key in found if key in titles}


@derived
@lasting(Scene, Prepared)
def scene_titles(state: State) -> dict[int, str]:
    """The scenes of every adventure, in order. A title that repeats is numbered."""
    scenes = {key for each in outlines(state).values() for key in each.scenes}
    return distinct({key: title_of(each) for key, each in sections(state).items() if key in scenes})


def title_of(scene: Scene) -> str:
    return section(scene.text).heading.name or "The opening lines"


@lasting(Scene, Prepared)
def text_revision(state: State) -> int:
    """A number that changes with any section, for a page that asks for them only then."""
    revisions = [state.revision(kind, key) for kind in (Scene, Prepared) for key in state.keys(kind)]
    return fingerprint(revisions, state.keys(Scene))


def added_picture(key: int) -> str:
    return f"pictures/{key}.webp" if key else ""


def picture_key(state: State, adventure: int, name: str) -> int:
    """The picture that an adventure's text calls this, or 0 if it is missing."""
    if (record := state.find(Prepared, adventure)) and name in record.pictures:
        return record.pictures[name][0]
    key = int(found[1]) if (found := _ADDED.fullmatch(name)) else 0
    return (
        key if key and (state.store.last_revision(RECORDS[Picture], key) or state.find(Picture, key)) else 0
    )


@lasting(Scene, Prepared)
def text_pictures(state: State) -> set[int]:
    """The keys of all the pictures that texts use, and of the data addresses that they were written with."""
    texts = [each.text for each in sections(state).values() if "picture" in each.text]
    within = {int(key) for text in texts for pattern in (_ADDED, STAND_IN) for key in pattern.findall(text)}
    brought = (each.pictures.values() for each in prepared_adventures(state).values())
    return within | {key for pictures in brought for key, *_ in pictures}
