"""What a saved scene comes to, with the cast and the rules as they are now."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count, takewhile

from ...adventure.sections import OWN_MARK
from ...adventure.words import Passage, plain, public_title
from ...rules.contest.frame import SIDES, Entry, Frame, best_of, fitting
from ...rules.kinds.known import saved_kind
from ...rules.sheet.character import Category, Character, Key, is_among
from ...rules.sheet.rating import MASTERY
from ...rules.text import MAX_NAME, numbered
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
    first = first or [x for x in party.values() if x.bare or _can_come(state, frame, int(x.who))]
    if not first:
        first = best_first(state, frame)[:1] if not (kind.many and kind.rated) else _all_free(state, frame)
    if first and not (kind.rated or frame.category or first[0].bare):
        frame = replace(frame, category=_opening_category(state, frame, first[0]))
    copies = _with_copies(state, frame)
    second = [x for each in frame.entries if each.side and each.who not in heroes for x in copies[each.who]]
    benched = tuple(x for each in frame.benched for x in copies[each.who])
    return without_spare_foes(replace(frame, entries=(*first, *second), benched=benched))


def without_spare_foes(frame: Frame) -> Frame:
    """Where each hero rolls once, foes beyond the number of heroes wait on the bench."""
    first, second = ([each for each in frame.entries if each.side == side] for side in SIDES)
    spare = second[len(first) :] if first and saved_kind(frame.kind).rolls_once else []
    staying = tuple(each for each in frame.entries if each not in spare)
    return replace(frame, entries=staying, benched=(*spare, *frame.benched))


def _opening_category(state: State, frame: Frame, lead: Entry) -> Category | None:
    """For a coin contest that names no category, that of the ability which its hero would lead with."""
    sheet = state.sheet(lead.who)
    suited = [each for each in sheet if is_among(each, frame.suitable)]
    usual = fitting(sheet, frame.coin_category) or fitting(sheet, None)
    best = sheet[lead.ability] if lead.ability else best_of(suited or usual, state.settings)
    return best.category if best else None


def _with_copies(state: State, frame: Frame) -> dict[Key, list[Entry]]:
    """Each entry, followed by as many copies as make up its count."""
    everyone, found = (*frame.entries, *frame.benched), dict[Key, list[Entry]]()
    keys = count(min([0, *(int(each.who) for each in everyone)]) - 1, -1)
    names = {each.name for each in everyone}
    for entry in everyone:
        one = replace(entry, count=1)
        if one.bare and one.uses is not None:
            one = replace(one, abilities=one.uses, hero_points=0, uses=None)
        found[one.who] = [one]
        copy = _as_an_obstacle(state, frame, one) if entry.count > 1 and not one.bare else one
        for _ in range(entry.count - 1):
            names.add(name := numbered(copy.name, lambda each: each in names or state.has(each), "{} {}"))
            found[one.who].append(replace(copy, who=next(keys), name=name, stopgap=False))
    return found


def _as_an_obstacle(state: State, frame: Frame, foe: Entry) -> Entry:
    """A copy of a foe has no sheet, but has their total, uses and resolve."""
    sheet, [first] = state.sheet(foe.who), contestants_of(state, replace(frame, entries=(foe,)))
    total = first.rating - first.part("condition")
    return Entry(
        0,
        1,
        first.ability,
        name=sheet.name,
        resistance=total,
        abilities=len(fitting(sheet, frame.coin_category)) if foe.uses is None else foe.uses,
        hero_points=sheet.points if foe.uses is None else 0,
        resolve=foe.resolve or sheet._most_resolve(False),
        difficulty=foe.difficulty * (total == foe.total),
    )


def is_fit_for(frame: Frame, sheet: Character, *, hero: bool) -> bool:
    is_spent = hero and saved_kind(frame.kind).takes_resolve and sheet._resolve(True) <= 0
    return not (sheet.out_of_play or is_spent)


def _can_come(state: State, frame: Frame, key: int) -> bool:
    is_fit = is_fit_for(frame, state.sheet(key), hero=key in state.heroes)
    return is_fit and state.cast[key].standing != "retired"


def _all_free(state: State, frame: Frame) -> list[Entry]:
    opposing = {entry.who for entry in frame.entries if entry.side}
    return [hero_entry(key) for key in state.heroes if _can_come(state, frame, key) and key not in opposing]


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
    public = public_title(OWN_MARK.sub("", title))
    return OWN_MARK.sub("", public) or "A scene"  # a mark may have stood before the Narrator's words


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
