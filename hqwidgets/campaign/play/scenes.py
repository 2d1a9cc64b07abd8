"""What a saved scene comes to, with the cast and the rules as they are now."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, takewhile

from ...adventure.sections import OWN_MARK
from ...adventure.words import Passage, plain
from ...rules.contest.frame import Entry, Frame
from ...rules.kinds.known import saved_kind
from ...rules.sheet.character import is_among
from ...rules.sheet.rating import MASTERY
from ...rules.text import MAX_NAME, numbered
from ...sheets.vocabulary import split_secret
from ..adventures.contents import sections, text_of, title_of
from ..adventures.contests import planned_in
from ..adventures.names import present_in
from ..model.records import Bout, Scene, Telling
from ..model.state import Stale, State, derived, lasting
from .bouts import contestants_of, without_departed

AT_HAND = 6
_LATELY = 20  # contests


def hero_entry(hero: int) -> Entry:
    """A hero in a scene starts on the ability that fits it best, which earns a second coin."""
    return Entry(hero, 0, appropriate=None)


def scene_frame(state: State, frame: Frame, heroes: Sequence[int] = ()) -> Frame:
    """The frame that a prepared contest starts with. Odds, rehearsal and table all begin from this.

    It is for these heroes, or else for those of its party who can come, or else for those best suited.
    """
    frame, kind = without_departed(state, frame), saved_kind(frame.kind)
    party = {entry.who: entry for entry in frame.entries if not entry.side}
    first = [party.get(who) or hero_entry(who) for who in heroes]
    first = first or [x for x in party.values() if x.bare or _can_come(state, int(x.who))]
    second = [entry for entry in _with_extras(state, frame) if entry.side and entry.who not in heroes]
    if not first:
        first = best_first(state, frame)[:1] if not (kind.many and kind.rated) else _all_free(state, frame)
    if first and kind.rolls_once:
        second = second[: len(first)]
    return replace(frame, entries=(*first, *second))


def _with_extras(state: State, frame: Frame) -> Iterator[Entry]:
    """Of several of one foe, the first keeps the sheet. The rest have its total, uses and resolve."""
    many, everyone = saved_kind(frame.kind).many, (*frame.entries, *frame.benched)
    keys = count(min([0, *(int(each.who) for each in everyone)]) - 1, -1)
    names = {each.name for each in everyone}
    for entry in frame.entries:
        yield (one := replace(entry, count=1))
        if entry.count > 1 and many and not one.bare:
            sheet, [first] = state.sheet(one.who), contestants_of(state, replace(frame, entries=(one,)))
            uses = sum(each.category == frame.coin_category and not each.flaw for each in sheet)
            total = first.rating - first.part("condition")
            one = Entry(
                0,
                1,
                first.ability,
                name=sheet.name,
                resistance=total,
                abilities=uses,
                hero_points=sheet.points,
                resolve=one.resolve or sheet._most_resolve(False),
                difficulty=one.difficulty * (total == one.total),
            )
        for _ in range(entry.count - 1 if many else 0):
            names.add(name := numbered(one.name, lambda each: each in names or state.has(each), "{} {}"))
            yield replace(one, who=next(keys), name=name, stopgap=False)


def _can_come(state: State, key: int) -> bool:
    return state.cast[key].standing != "retired" and not state.sheet(key).out_of_play


def _all_free(state: State, frame: Frame) -> list[Entry]:
    opposing = {entry.who for entry in frame.entries if entry.side}
    return [hero_entry(key) for key, x in state.heroes.items() if not x.out_of_play and key not in opposing]


def best_first(state: State, frame: Frame) -> list[Entry]:
    """Every hero who could step into a frame: those with a suitable ability first, then by total."""

    def fitness(entry: Entry) -> tuple[bool, int]:
        (hero,) = contestants_of(state, replace(frame, entries=(entry,)))
        is_suitable = any(is_among(each, frame.suitable) for each in state.sheet(entry.who))
        return is_suitable, hero.rating - MASTERY * hero.bumps_down  # a bump down costs as much as a mastery

    return sorted(_all_free(state, frame), key=fitness, reverse=True)


def who_is_there(state: State, scene: int) -> list[int]:
    """Those put in the scene, and then the opposition in its contests."""
    opposing = (entry.who for each in planned_in(state, scene) for entry in each.frame.entries if entry.side)
    return [int(key) for key in dict.fromkeys((*present_in(state, scene), *opposing)) if key in state.cast]


def _told_title(title: str) -> str:
    """Without its marks, or anything in it that is labelled for the Narrator."""
    return OWN_MARK.sub("", split_secret(title)[0] or title)


def heading_in(state: State, scene: int, line: int = 0) -> tuple[str, Passage]:
    """The title and the opening that players are told on starting a section, or a smaller heading in it."""
    text = text_of(state, scene)
    if not line:
        is_opened = text.opening and text.heading.kind == "scene"
        title = _told_title(title_of(state.get(Scene, scene)))
        return title, text.opening.passage if is_opened and text.opening else Passage("")
    if not (block := next((x for x in text.blocks if x.start == line and x.kind == "heading"), None)):
        raise Stale
    return _told_title(plain(block.source)[:MAX_NAME]), Passage("")


@derived
def at_hand(state: State) -> list[int]:
    """The opposition to offer first: all who are in the scene, then those lately used, then the newest."""
    scene = state.table.scene if state.find(Scene, state.table.scene) else None
    there = [key for key in (who_is_there(state, scene) if scene else ()) if key not in state.heroes]
    bouts = (state.get(Bout, key) for key in reversed(state.keys(Bout)[-_LATELY:]))
    lately = [int(who) for bout in bouts if bout.contest for who in bout.everyone]
    cast, found = state.cast, dict.fromkeys(there)
    for key in takewhile(lambda _: len(found) < AT_HAND, chain(lately, reversed(cast))):
        if key in cast and cast[key].standing in ("known", "hidden"):
            found[key] = None
    return list(found)


def telling_on_stage(state: State) -> tuple[int, Telling] | None:
    """What the table was told of its scene. Undo may bring back one that has since been rewritten."""
    told = state.find(Telling, latest := max(state.keys(Telling), default=0))
    return (latest, told) if told and told.scene == state.table.scene else None


def told_in_format2(state: State, scene: int) -> Telling | None:
    """Formats 1 and 2 saved no telling, but only what a scene was last seen as."""
    seen_as = state.latest(Scene, scene) and state.leftover(Scene, scene)
    return Telling(scene, *seen_as) if seen_as else None


def told_of(state: State, scene: int) -> tuple[str, str]:
    """The title and the opening that the table has of its scene."""
    if found := telling_on_stage(state):
        return found[1].title, found[1].text
    return (
        (told.title, told.text)
        if (told := told_in_format2(state, scene))
        else (heading_in(state, scene)[0], "")
    )


@lasting(Scene, Telling)
def tellings(state: State) -> dict[int, Telling]:
    """What the table was last told of each scene, by the scene's key."""
    earlier = {key: told for key in sections(state) if (told := told_in_format2(state, key))}
    return earlier | {each.scene: each for each in state.all(Telling).values()}
