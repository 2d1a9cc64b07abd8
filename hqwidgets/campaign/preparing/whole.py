"""An adventure's whole text: its sections, and one for each thing of its own that no section describes."""

from dataclasses import replace
from fractions import Fraction

from ...adventure import Adventure
from ...adventure.characters import written_character
from ...adventure.editing import tidy, with_field, with_name, with_notes, with_picture
from ...adventure.files import Loaded
from ...adventure.handouts import written_handout
from ...adventure.outline import distinct
from ...adventure.phrases import as_line
from ...adventure.pictures import STAND_IN, File, digest
from ...adventure.rules import is_a_file
from ...adventure.sections import joined, section
from ...rules.editions.settings import PRESETS
from ...rules.errors import Refused, suggestion
from ..adventures.contents import (
    OWN,
    added_picture,
    adventure_of,
    adventure_titles,
    introduction,
    outlines,
    picture_key,
    prepared_adventures,
    said_in_format3,
    scene_titles,
    sections,
    text_pictures,
)
from ..adventures.names import cast_of, described, handouts_of
from ..adventures.renaming import renamed
from ..model.records import Handout, Portrait, Prepared, Scene
from ..model.seats import SCREEN
from ..model.state import State
from ..play.scenes import who_is_there
from ..story.handouts import stored_picture
from ..story.pictures import picture_bytes, shown_url
from . import format3


def adventure_key(state: State, title: str | None) -> int | None:
    """With no title it is the only one, or else None for all of them."""
    titles = adventure_titles(state) or {OWN: state.title}
    if title is None:
        return next(iter(titles)) if len(titles) == 1 else None
    keys = {each: key for key, each in titles.items()}
    if (title := str(title)) not in keys:
        raise Refused(f"There is no adventure called “{title}”.{suggestion(title, keys)}")
    return keys[title]


def _public(state: State) -> State:
    return State(state.store, SCREEN)  # whose pictures have no metadata


def portrait_of(state: State, key: int) -> bytes:
    return picture_bytes(shown_url(_public(state), state.find(Portrait, key)))


def _character(state: State, key: int) -> str:
    """Play makes a foe known and spends their points, so those are as they were when they joined."""
    member, sheet = state.cast[key], state.sheet(key)
    began, points = member.began or format3.began(state, key)
    standing = "hidden" if member.standing in ("known", "retired") and began != "known" else member.standing
    text = written_character(
        replace(sheet, hero_points=max(points, sheet.points)), standing, state.settings.notation
    )
    return with_picture(text, added_picture(digest(data)) if (data := portrait_of(state, key)) else "")


def _undescribed(state: State, adventure: int | None, kind: str) -> list[int]:
    """An adventure of format 3 has no sections for its own things, and the campaign's has the rest."""
    there = (
        list(state.all(Handout)) if kind == "handout" else [x for x in state.cast if x not in state.heroes]
    )
    owners = format3.owners(state, kind)
    written = {key for each in outlines(state) for key in described(state, each, kind).values()}
    there = [x for x in there if x not in written and adventure in (None, owners.get(x, OWN))]
    if kind == "handout":  # one that only shows a text's picture is in that text already
        return [
            x for x in there if (h := state.get(Handout, x)).text or h.picture not in text_pictures(state)
        ]
    retired = {key for key in there if state.cast[key].standing == "retired"}
    needed = {who for key in (scene_titles(state) if retired else ()) for who in who_is_there(state, key)}
    return [key for key in there if key not in retired - needed]


def _for_another_table(state: State, key: int, title: str) -> str:
    """A section among those of every adventure, where each name is the campaign's, with no heroes."""
    record, adventure, everyone = state.get(Scene, key), adventure_of(state, key), cast_of(state, None)
    names = {who: name for who, name in everyone.names.items() if who not in everyone.heroes}
    casts = cast_of(state, adventure), replace(everyone, names=names)
    text = renamed(record.text, casts, (handouts_of(state, adventure), handouts_of(state, None)))
    kind = section(text).heading.kind
    if key in described(state, adventure, kind) and kind in ("character", "handout"):
        title = (everyone.names if kind == "character" else handouts_of(state, None)[1])[record.describes]
    if text.startswith("---") and not section(text).body:  # front matter, which is no longer at the top
        return f"<!--\n{tidy(text)}\n-->\n\n"
    return with_name(text, title) if title and section(text).heading.level else text


def whole_sections(state: State, adventure: int | None, *, as_played: bool = False) -> dict[int, Scene]:
    """With None, those of every adventure. The ones that are made up here have keys below 0.

    Unless it is `as_played` at this table, what was made by hand leaves the heroes out.
    """
    record = state.find(Prepared, adventure)
    keys = sections(state) if adventure is None else outlines(state)[adventure].sections
    own = {key: sections(state)[key] for key in keys}
    if record and not said_in_format3(state, adventure):
        return own
    if not (record or as_played):
        titles = distinct(
            {key: section(x.text).heading.name for key, x in own.items() if key in scene_titles(state)}
        )
        own = {
            key: replace(x, text=_for_another_table(state, key, titles.get(key, "")))
            for key, x in own.items()
        }
    title = state.title if adventure is None else adventure_titles(state).get(adventure, state.title)
    covered = prepared_adventures(state) if adventure is None else [adventure]
    notes = "\n\n".join(filter(None, (introduction(state, each) for each in covered)))
    front = with_field(with_notes(f"# {as_line(title)}\n\n", notes), "Rules", state.settings.based_on)
    handouts = {key: state.get(Handout, key) for key in _undescribed(state, adventure, "handout")}
    titles = distinct({key: each.title for key, each in reversed(handouts.items())})
    made = [(key, _character(state, key)) for key in _undescribed(state, adventure, "character")]
    made += [
        (key, written_handout(titles[key], x.text, added_picture(x.picture))) for key, x in handouts.items()
    ]
    rest = {-place: Scene(text, Fraction(), describes=key) for place, (key, text) in enumerate(made, 2)}
    return ({} if as_played and not notes else {-1: Scene(front, Fraction())}) | own | rest


def picture_file(state: State, key: int, scene: Scene, name: str) -> File | None:
    adventure = adventure_of(state, key) if key > 0 else OWN
    if key < 0 and section(scene.text).heading.kind == "character":
        data = portrait_of(state, scene.describes)
    else:
        data = picture_bytes(
            shown_url(_public(state), stored_picture(state, picture_key(state, adventure, name)))
        )
    record = state.find(Prepared, adventure)
    _, origin, path = record.pictures[name] if record and name in record.pictures else (0, digest(data), name)
    return File(data, origin, path) if data else None


def whole_adventure(state: State, adventure: int | None) -> Adventure:
    own = whole_sections(state, adventure)
    named = ((name, key, each) for key, each in own.items() for _, name in section(each.text).pictures)
    files = {name: found for name, key, each in named if (found := picture_file(state, key, each, name))}
    text = STAND_IN.sub(
        lambda found: picture.url if (picture := stored_picture(state, int(found[1]))) else found[0],
        joined(each.text for each in own.values()),
    )

    def missing(path: str) -> bytes:
        if is_a_file(path) and (record := state.find(Prepared, adventure)) and record.rules not in PRESETS:
            return record.rules.encode()
        raise Refused(f"{path[:200]} did not come with the text.")

    title = state.title if adventure is None else adventure_titles(state).get(adventure, state.title)
    return Adventure._of(Loaded(text, title, missing), files)
