"""Saving sections of text. The characters and handouts that they describe are made to agree with them."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count, groupby

from ...adventure.abilities import as_prepared
from ...adventure.characters import described
from ...adventure.handouts import handout_words, picture_of
from ...adventure.outline import relinked
from ...adventure.sections import MAX_SECTIONS, section, split
from ...rules.errors import Refused
from ...rules.sheet.character import MAX_HERO_POINTS, Ability, Character, freed
from ..adventures.contents import adventure_of, outlines, picture_key, sections
from ..adventures.contests import serials
from ..model.records import WRITINGS, Handout, Portrait, Scene
from ..model.step import Step
from ..story.handouts import stored_picture
from ..story.pictures import picture_bytes, picture_url
from . import cast, handouts

MAX_IN_ALL = 5 * MAX_SECTIONS


def places(step: Step, order: Sequence[int]) -> dict[int, Fraction]:
    """For sections in this order: the places that they have, dealt out again, and new ones in between."""
    records, wanted = sections(step), set(order)
    dealt = iter([each.place for key, each in records.items() if key in wanted])
    found = {key: next(dealt) for key in order if key in records}
    everywhere, start = [each.place for each in records.values()], 0
    for is_old, run in groupby(order, records.__contains__):
        keys = list(run)
        if not is_old:  # they go straight after the one before them, or else before the one after
            if start:
                at = bisect_right(everywhere, found[order[start - 1]])
            else:
                at = bisect_left(everywhere, found[order[len(keys)]]) if found else len(everywhere)
            low = everywhere[at - 1] if at else min(everywhere, default=Fraction(1)) - 1
            gap = (everywhere[at] - low) / (len(keys) + 1) if at < len(everywhere) else 1
            found |= {key: low + gap * number for number, key in enumerate(keys, 1)}
        start += len(keys)
    return found


def _serials(old: Scene, text: str) -> tuple[int, ...]:
    """A contest keeps its number while its bullets, its goal or its opposition stay, or else its place."""
    before, after = section(old.text).contests, section(text).contests
    free, found = dict(zip(serials(old), before, strict=True)), dict[int, int]()
    for way in (lambda x: x.source, lambda x: x.value("Goal"), lambda x: x.value("Against"), bool):
        for place, block in enumerate(after):
            same = [serial for serial, each in free.items() if way(each) == way(block) != ""]
            if same and place not in found and (way is not bool or len(before) == len(after)):
                found[place] = same[0]
                del free[same[0]]
    fresh = count(1 + max([-1, *serials(old), *old.bouts]))
    new = tuple(found[place] if place in found else next(fresh) for place in range(len(after)))
    return () if new == tuple(range(len(new))) else new


def _abilities(live: Character, old: Character, new: Character) -> Iterator[Ability]:
    """Boxes are play, and stay. So does anything that the text has not changed."""
    for each in live:
        if each.label in old and each.label in new:
            was, now = as_prepared(old[each.label]), as_prepared(new[each.label])
            yield replace(each, **{field: value for field, value in now.items() if value != was[field]})
        elif each.label not in old:
            yield each
    yield from (each for each in new if each.label not in live and each.label not in old)


def with_changes(live: Character, old: Character, new: Character) -> Character:
    words = {field: getattr(new, field) for field in WRITINGS if getattr(new, field) != getattr(old, field)}
    return replace(live, abilities=freed(list(_abilities(live, old, new))), **words)


def _character(step: Step, key: int, old_text: str, text: str) -> int:
    new = described(section(text))
    if key not in step.cast:
        return cast.add(step, [cast.Arrival(new.sheet, standing=new.standing)], "keep_both")[0]
    live = step.sheet(key)
    if not old_text:  # another adventure's character, who gains only the abilities that they lack
        if (sheet := with_changes(live, replace(new.sheet, abilities=()), new.sheet)) != live:
            step.put_sheet(key, sheet)
        return key
    old = described(section(old_text))
    sheet = with_changes(live, old.sheet, new.sheet)
    if key not in step.heroes:
        points = live.points + new.sheet.points - old.sheet.points
        sheet = replace(sheet, hero_points=max(0, min(points, MAX_HERO_POINTS)))
    if sheet != live:
        step.put_sheet(key, sheet)
    if new.standing != old.standing:
        cast.set_standing(step, key, new.standing)
    is_free = not step.has(new.sheet.name) or step.key_of(new.sheet.name) == key
    if new.sheet.name != old.sheet.name and is_free:
        cast.rename(step, key, new.sheet.name)
    return key


def _portrait(step: Step, key: int, picture: int) -> None:
    if found := stored_picture(step, picture):
        step.put(key, Portrait(picture_url(picture_bytes(found.url), "portrait"), clean=True))
    elif step.find(Portrait, key):
        step.drop(Portrait, key)


def _handout(step: Step, key: int, old_text: str, text: str, picture: int) -> int:
    old, new = section(old_text), section(text)
    if not (live := step.find(Handout, key)):
        return handouts.new_handout(step, Handout(new.heading.name, handout_words(new), picture))
    changed = replace(
        live,
        title=live.title if old.heading.name == new.heading.name else new.heading.name,
        text=live.text if handout_words(old) == handout_words(new) else handout_words(new),
        picture=picture if picture or picture_of(old) != picture_of(new) else live.picture,
    )
    if changed != live:
        step.put(key, changed)
    return key


def save_sections(
    step: Step,
    adventure: int,
    texts: Mapping[int, str],
    *,
    earlier: Mapping[int, Scene],
    earlier_pictures: Mapping[str, int] | None = None,
    held_back: Collection[int] = (),
) -> None:
    """`texts` are sections of one adventure in their order, and `earlier` is what any of them were.

    What a section that is `held_back` describes stays as it is.
    """
    if len(step.saved_keys(Scene)) + len(texts.keys() - earlier.keys()) > MAX_IN_ALL:
        raise Refused(f"A campaign holds {MAX_IN_ALL:,} headings at most.")
    at, records = places(step, list(texts)), sections(step)
    for key, text in texts.items():
        old, kind = earlier.get(key) or Scene("", at[key]), section(text).heading.kind
        new = replace(old, text=text, place=at[key], adventure=adventure)
        if old.text and old.text != text:
            is_same = section(old.text).heading.kind == kind
            new = replace(new, serials=_serials(old, text), describes=old.describes * is_same)
        if kind in ("character", "handout") and key not in held_back:
            was = picture_of(section(old.text))
            picture = picture_key(step, adventure, picture_of(section(text)))
            was_picture = (earlier_pictures or {}).get(was) or picture_key(step, adventure, was)
            if kind == "handout":
                new = replace(new, describes=_handout(step, new.describes, old.text, text, picture))
            else:
                is_new = new.describes not in step.cast
                new = replace(new, describes=_character(step, new.describes, old.text, text))
                is_changed = picture != (0 if is_new else was_picture)
                if is_changed and (old.text or not step.find(Portrait, new.describes)):
                    _portrait(step, new.describes, picture)
        if new != records.get(key):
            step.put(key, new)


def save_text(step: Step, key: int, text: str, *, undoable: bool = False) -> None:
    """Give one section a new text. Any further headings in it make sections of their own, after it."""
    old = step.get(Scene, key)
    if text == old.text:
        return
    first, *more = split(text) or [""]
    if section(old.text).heading.level and not section(first).heading.level:
        raise Refused("Keep the heading as the first line. To take the whole of it out, remove it.")
    was_play, adventure = step.is_play, adventure_of(step, key)
    texts = {key: first} | dict(zip(count(step.new_key(Scene)), more, strict=False))
    before = outlines(step)[adventure]
    save_sections(step, adventure, texts, earlier={key: old})
    for origin, exits in before.exits.items() if section(first).heading != section(old.text).heading else ():
        if any(each.to == key for each in exits):
            record = step.get(Scene, origin)
            step.put(
                origin,
                replace(record, text=relinked(record.text, before, outlines(step)[adventure], origin, key)),
            )
    if not (undoable or was_play):
        step.count_as_writing()
