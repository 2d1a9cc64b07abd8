"""The first time that something of format 3 is prepared again.

That format kept no text, but only a digest of each field as it was last given. Those tell which side has
changed what, so both the table's text and the last one are made up here, in the layout of the new one.
"""

from ast import literal_eval
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from hashlib import blake2b
from itertools import chain, count
from typing import Any, NamedTuple

from ...adventure.blocks import OF_A_SCENE, OF_A_SET_UP, Field
from ...adventure.characters import Line, described, with_fact, with_sheet
from ...adventure.contestants import Cast
from ...adventure.contests import fields_of, read_contest, with_contest, without_contest
from ...adventure.editing import with_field, with_name, with_notes, with_opening, with_picture
from ...adventure.handouts import handout_words, with_handout_words
from ...adventure.merge import called
from ...adventure.outline import bare_name, named_in
from ...adventure.phrases import folded, items
from ...adventure.sections import Section, section
from ...rules.contest.frame import Entry, Frame
from ...rules.sheet.character import Ability, Character, Key, Standing
from ...rules.sheet.rating import Rating
from ..adventures.contents import added_picture, outlines, prepared_adventures, said_in_format3
from ..adventures.names import cast_of, handouts_of
from ..adventures.renaming import Handouts, renamed
from ..model.records import RECORDS, Handout, Member, Prepared, Scene
from ..model.state import State

Said = Mapping[str, str]
_UNKNOWN = "(as it was last prepared)"
_OF_A_FRAME = {"Contest": ("kind", ""), "Goal": ("goal", ""), "Category": ("category", None)}
_OF_A_FRAME |= {"Instigator": ("instigator", "first"), "Assured": ("assured", False)}  # type: ignore[dict-item]
_OF_AN_ENTRY = "ability count modifier stretch situation conditions abilities hero_points uses"
_OF_AN_ABILITY = {"category": None, "is_keyword": False, "flaw": False, "note": ""}
_LISTS = {"Present": "present", "Handouts": "handouts", "Opens with": "opens_with"}


class Augment(NamedTuple):
    """With just the fields that it had, since its digest was of its `repr`."""

    owner: Key
    ability: Key
    strong: bool
    hinders: bool


def digest(value: object) -> str:
    """As format 3 made it. A short value stood for itself."""
    said = repr(value.strip() if isinstance(value, str) else value).encode()
    return said.decode() if len(said) <= 24 else blake2b(said, digest_size=8).hexdigest()


def _was(said: Said, place: str, blank: object, *candidates: object) -> Any:
    """What a field was last given as."""
    kept = said.get(place, digest(blank))
    for each in candidates:
        if digest(each) == kept:
            return each
    with suppress(ValueError, SyntaxError):
        return literal_eval(kept) if len(kept) != 16 or kept[0] in "'(\"" else _UNKNOWN
    return _UNKNOWN


def _of_a_side(frame: Frame | None, side: int, cast: Cast) -> Iterator[tuple[str, object, object]]:
    entries = {x.name or x.who: x for x in (frame.entries if frame else ()) if x.side == side}
    yield f"side {side}", list(entries), []
    for who, entry in entries.items():
        place = f"{who!r} {side}"
        resistance = entry.bare and (entry.difficulty or str(Rating(entry.resistance or 0)))
        yield from ((f"{place} {x}", getattr(entry, x), getattr(Entry, x)) for x in _OF_AN_ENTRY.split())
        helps = tuple(Augment(x.owner, x.ability, x.strong, x.hinders) for x in entry.augments)
        yield f"{place} augments", helps, ()
        yield (
            f"{place} appropriate",
            entry.appropriate,
            None if entry.who in cast.heroes and not side else False,
        )
        yield f"{place} resistance", resistance or "", ""


def _quotations(text: Section) -> str:
    return "\n\n".join(each.source for each in text.blocks if each.kind in ("box", "callout"))


def _as_typed(text: Section, fields: Iterable[Field | Line]) -> str:
    """A section's prose as format 3 took it: every line that is in no quotation and no field."""
    quotations = (each for each in text.blocks if each.kind in ("box", "callout"))
    taken = {n for each in chain(quotations, fields) for n in range(each.start, each.end)}
    return "\n".join(line for n, line in enumerate(text.source.lines) if n and n not in taken)


def _changed(said: Said, key: int, text: Section, cast: Cast, handouts: Handouts) -> set[str]:
    """The parts of a scene that are not as they were last given."""

    def differs(field: str, value: object, blank: object) -> bool:
        return digest(value) != said.get(f"scene {key} {field}", digest(blank))

    def keys(label: str, known: Mapping[str, Any]) -> tuple[Any, ...]:
        return tuple(known[x] for _, each in named_in(text, label, known) if (x := bare_name(each)) in known)

    frame = read_contest(text.contests[0], cast).frame if text.contests else None
    fields = (x for block in text.blocks for x in block.fields if x.label in (*OF_A_SET_UP, *OF_A_SCENE))
    notes = _as_typed(text, fields)
    opening = keys("Opens with", handouts[0])
    found = {
        "text": differs("text", text.opening_words, "") and differs("text", _quotations(text), ""),
        "notes": differs("notes", text.notes, "") and differs("notes", notes, ""),
        "Present": differs("present", keys("Present", cast.keys), ()),
        "Handouts": differs("handouts", tuple(dict.fromkeys((*keys("Handouts", handouts[0]), *opening))), ()),
        "Opens with": differs("opens_with", next(iter(opening), 0), 0),
    }
    found |= {
        x: differs(name, getattr(frame, name, blank), blank) for x, (name, blank) in _OF_A_FRAME.items()
    }
    for side, label in enumerate(("Party", "Against")):
        found[label] = any(differs(*each) for each in _of_a_side(frame, side, cast))
    return {part for part, is_changed in found.items() if is_changed}


def _with_part(text: str, part: str, value: str) -> str:
    if part in ("text", "notes"):
        return (with_opening if part == "text" else with_notes)(text, value)
    if part in _LISTS:
        return with_field(text, part, value)
    return with_field(text, part, value, 0) if section(text).contests else text


def rebased_scene(
    state: State, said: Said, key: int, text: str, cast: Cast, handouts: Handouts
) -> tuple[str, str]:
    """The last text and the table's. `cast` and `handouts` are as the new text calls them."""
    table, now = section(state.get(Scene, key).text), (cast_of(state, None), handouts_of(state, None))
    at_the_table = _changed(said, key, table, *now)
    in_the_text = _changed(said, key, section(text), cast, handouts)
    base, ours = text, with_name(renamed(text, (cast, now[0]), (handouts, now[1])), table.heading.name)
    values = {"text": table.opening_words, "notes": table.notes}
    values |= {
        label: ", ".join(x for each in table.fields(label) for x in items(each.value)) for label in _LISTS
    }
    if table.contests:
        frame = read_contest(table.contests[0], now[0]).frame
        values |= fields_of(frame, now[0])
        if not section(ours).contests and at_the_table - {"text", "notes", *_LISTS}:
            ours = with_contest(ours, len(section(ours).lines), frame, now[0])
    elif "Contest" in at_the_table and section(ours).contests:
        ours = without_contest(ours, 0)
    for part in (each for each in values if each in at_the_table):
        ours = _with_part(ours, part, values[part])
        base = _with_part(base, part, _UNKNOWN) if part in in_the_text else base
    return base, ours


def _keyed(record: Prepared, who: int, sheet: Character) -> Character:
    keys = (record.keys.get(f"ability {who} {folded(each.label)}", 0) for each in sheet)
    return replace(sheet, abilities=tuple(replace(x, key=key) for x, key in zip(sheet, keys, strict=True)))


def _last_abilities(
    record: Prepared, said: Said, who: int, text: Character, live: Character
) -> Iterator[Ability]:
    labels = {key: place for place, key in record.keys.items() if place.startswith(f"ability {who} ")}
    for each in {x.key: x for x in (*live, *text) if labels.get(x.key) in said}.values():
        place, others = labels[each.key], [x[each.key] for x in (text, live) if each.key in x]
        worths = ((None if x.bonus is not None else x.rating, x.bonus, x.keyword) for x in others)
        worth = _was(said, f"{place}\trating", (None, None, None), *worths)
        rating, bonus, keyword = worth if worth != _UNKNOWN else (0, None, None)
        details = {
            name: _was(said, f"{place}\t{name}", blank, *(getattr(x, name) for x in others))
            for name, blank in _OF_AN_ABILITY.items()
        }
        yield replace(each, rating=rating, bonus=bonus, keyword=keyword and each.keyword, **details)


def _rebased_character(state: State, record: Prepared, said: Said, who: int, text: str) -> tuple[str, str]:
    notation, live = state.settings.notation, state.sheet(who)
    new = described(section(text))
    sheet = _keyed(record, who, new.sheet)
    words = {
        field: _was(said, f"character {who} {field}", "", getattr(sheet, field), getattr(live, field))
        for field in ("description", "secrets", "notes")
    }
    typed = {"description": _quotations(section(text)), "secrets": _as_typed(section(text), new.lines)}
    for field in (x for x in typed if digest(typed[x]) == said.get(f"character {who} {x}")):
        words[field] = getattr(sheet, field)  # the file is as it was, though it is read otherwise now
        if getattr(live, field).strip() == typed[field].strip():
            live = replace(live, **{field: words[field]})
    last = sheet
    with suppress(ValueError):  # its keywords may have changed on both sides, past putting together
        last = replace(sheet, abilities=tuple(_last_abilities(record, said, who, sheet, live)), **words)
    if (standing := _was(said, f"character {who} standing", "hidden")) != new.standing:
        text = with_fact(text, "Standing", standing)
    if (points := _was(said, f"character {who} points", 0)) != sheet.points and who not in state.heroes:
        text = with_fact(text, "Hero Points", str(points or ""))
    base = with_sheet(text, sheet, last, notation)
    ours = base if who in state.heroes else with_sheet(base, last, live, notation)
    return base, with_name(ours, live.name) if live.name != f"{sheet.name} (2)" else ours


def began(state: State, who: int) -> tuple[Standing, int]:
    """A foe's standing and points before any play: as an adventure gave them, or else as first saved."""
    place = f"character {who}"
    adventures = (said_in_format3(state, key) for key in prepared_adventures(state))
    if said := next((each for each in adventures if place in each), None):
        return _was(said, f"{place} standing", "hidden"), _was(said, f"{place} points", 0)
    revision = state.store.lineage(RECORDS[Member], who, state.revision(Member, who))[0]
    first = state.read(Member, who, revision) or state.cast[who]
    return first.standing, first.character.points


def owners(state: State, kind: str) -> dict[int, int]:
    """The adventure that described each "character" or "handout"."""
    return {
        key: owner
        for owner, each in prepared_adventures(state).items()
        for place, key in each.keys.items()
        if place.startswith(kind) and f"{kind} {key}" in said_in_format3(state, owner)
    }


def last_handout(said: Said, key: int, *candidates: str) -> str:
    words: str = _was(said, f"handout {key} text", "", *candidates)
    return words


def _rebased_handout(said: Said, key: int, live: Handout, text: str) -> tuple[str, str]:
    words, body = handout_words(section(text)), text.partition("\n")[2].strip()
    last = last_handout(said, key, live.text, words, body)
    base = with_handout_words(text, words if last == body else last)
    ours = with_name(base if last == live.text else with_handout_words(text, live.text), live.title)
    is_replaced = _was(said, f"handout {key} picture", 0) != live.picture
    return base, with_picture(ours, added_picture(live.picture)) if is_replaced else ours


def _in_order(keys: Sequence[int], order: Sequence[int]) -> list[int]:
    """With those that are in `order` dealt into their places in that order."""
    dealt = iter([each for each in order if each in keys])
    return [next(dealt) if each in order else each for each in keys]


def rebased(
    state: State, adventure: int, text: Sequence[str], fresh: int, changed: list[str]
) -> tuple[dict[int, str], dict[int, Scene], dict[int, str]]:
    """The last text's sections, the table's, and the new text's, by the same keys.

    Scenes that only the new text has changed are taken here, and so are added to `changed`.
    """
    record, scenes, new = state.get(Prepared, adventure), outlines(state)[adventure].sections, count(fresh)
    named = {f"scene {folded(each.heading.name)}": key for key, each in scenes.items()} | record.keys
    older, headings = said_in_format3(state, adventure), [section(each).heading for each in text]
    things = [named.pop(f"{each.kind} {folded(each.in_full)}", 0) for each in headings]
    now, (handout_keys, titles) = cast_of(state, None), handouts_of(state, None)
    own = [(x, key, section(said)) for x, key, said in zip(headings, things, text, strict=True) if key]
    sheets: dict[Key, Character] = {
        key: _keyed(record, key, described(said).sheet)
        for x, key, said in own
        if x.kind == "character"  # one who has been removed too, or the text would seem to have changed
    }
    names = {key: each.name for key, each in sheets.items()}
    keys = {**now.keys, **{folded(name): key for key, name in names.items()}}
    cast = replace(
        now, keys=keys, names={**now.names, **names}, sheet=lambda x: sheets.get(x) or now.sheet(x)
    )
    given = {key: x.name for x, key, _ in own if x.kind == "handout" and key in titles}
    handouts = handout_keys | {folded(title): key for key, title in given.items()}, titles | given
    base, table, keyed = dict[int, str](), dict[int, Scene](), dict[int, str]()
    for heading, thing, said in zip(headings, things, text, strict=True):
        key = thing if heading.kind == "scene" and thing in scenes else next(new)
        keyed[key] = said
        if key == thing:
            base[key], ours = rebased_scene(state, older, key, said, cast, handouts)
            table[key] = replace(state.get(Scene, key), text=ours)
            if _changed(older, key, section(said), cast, handouts) and base[key] == said:
                changed.append(called(ours))
        elif heading.kind == "character" and thing in state.cast:
            base[key], ours = _rebased_character(state, record, older, thing, said)
            table[key] = Scene(ours, Fraction(), describes=thing)
        elif heading.kind == "handout" and (live := state.find(Handout, thing)):
            base[key], ours = _rebased_handout(older, thing, live, said)
            table[key] = Scene(ours, Fraction(), describes=thing)
        elif heading.kind == "part":
            base[key], table[key] = said, Scene(said, Fraction())
        elif thing and not (heading.kind == "scene" and state.find(Scene, thing)):  # removed at the table
            base[key] = said
    for key in (each for each in scenes if each not in table):
        base[key], table[key] = scenes[key].text, state.get(Scene, key)
    order = [int(each) for each in older.get("order", "").split()]
    return (
        {key: base[key] for key in _in_order(list(base), order)},
        {key: table[key] for key in _in_order(list(table), list(scenes))},
        keyed,
    )
