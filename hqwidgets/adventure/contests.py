"""A contest's bullets, to and from a frame."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, NamedTuple

from ..rules.contest.frame import MAX_ENTRIES, MAX_SAYING, SIDES, Entry, Frame, Side, check_names
from ..rules.editions.ladder import named_resistance
from ..rules.editions.settings import Settings
from ..rules.errors import Refused, suggestion
from ..rules.kinds.known import KINDS
from ..rules.sheet.character import CATEGORIES
from ..sheets.reading import Doubt
from .blocks import MAKES_A_CONTEST, OF_A_CONTEST, OF_A_SCENE, OF_A_SET_UP, Block, Field
from .contestants import Absent, Cast, parted, read_entry, written_entry
from .editing import inserted, keeping_private, removed, with_field
from .phrases import as_line, folded, one_of, spans, told, unquoted
from .sections import section

_INSTIGATORS = {"heroes": "first", "opposition": "second", "both": "both"}
_OTHER_NAMES = {"simple": "d20", "coin": "coins", "group simple": "group", "group extended": "scored"}
_SIDES: dict[str, Side] = {"Party": 0, "Against": 1}
_LIKE_AGAINST = ("difficulty", "resistance", "opposition", "opponent", "obstacle", "versus", "vs")
#: Labels that resemble known ones, but that authors use on purpose, so they raise no doubt.
_OWN_LABELS = ("context", "content", "contents", "part", "parts", "goals", "text", "presence", "defeated")


class Item(NamedTuple):
    """One contestant as written. It has no entry if it is in doubt, or names a hero who is `absent`."""

    side: Side
    source: str
    remark: str = ""
    entry: Entry | None = None
    benched: bool = False
    absent: bool = False


class SetUp(NamedTuple):
    """A contest as read. `hindrance` is the first doubt that stops it starting. Lines count from 0."""

    frame: Frame
    items: list[Item]
    doubts: list[Doubt]
    hindrance: str


def near_miss(field: Field) -> str:
    """The known label that a field's label may be a misspelling of, or ""."""
    label, known = folded(field.label), {folded(each): each for each in (*OF_A_CONTEST, *OF_A_SCENE)}
    if label in known or label in _OWN_LABELS:
        return ""
    if graded := re.fullmatch(r"\w+ (victory|defeat)", label):
        return known[graded[1]]
    shuffled = [each for each in known if sorted(each) == sorted(label)]
    return next((known[each] for each in shuffled or get_close_matches(label, known, 1, 0.8)), "")


def is_yes(words: str) -> bool:
    answers = ("yes", "no", "true", "false")
    return one_of(unquoted(words).rstrip("."), answers, "an answer") in answers[::2] if words else False


def _setting(label: str, value: str, settings: Settings) -> dict[str, Any]:
    words = unquoted(value)
    if label == "Contest":
        kind = folded(words).rstrip(".").removesuffix(" contest").removesuffix(" sequence")
        kind = _OTHER_NAMES.get(kind, kind)
        if kind == "extended" and not settings.features.rising_action:  # HeroQuest 2 calls a scored one that
            raise Refused("The editions differ on an extended contest. Write “scored” or “wagered”.")
        kind = "scored" if kind == "extended" else kind
        if kind not in map(folded, KINDS):
            advice = suggestion(kind[:80], KINDS) or f" Choose {', '.join(KINDS)}."
            raise Refused(f"“{words[:80]}” is not registered as a kind of contest.{advice}")
        return {"kind": one_of(kind, KINDS, "a kind of contest")}
    if label == "Category":
        category = one_of(words, (*CATEGORIES, "any"), "a category")
        return {"category": None if category == "any" else category}
    if label == "Instigator":
        sides = _INSTIGATORS | {"party": "first", "first": "first", "second": "second"}
        return {"instigator": sides[one_of(folded(words).removeprefix("the "), sides, "an instigator")]}
    if label == "Assured":
        return {"assured": is_yes(value)}
    if label == "Suitable":
        return {"suitable": tuple(unquoted(value[start:end]) for start, end in spans(value))}
    if label == "Goal" and len(words) > MAX_SAYING:
        raise Refused(f"A goal can have {MAX_SAYING} characters at most.")
    return {"goal": told(value)}


def _sources(value: str, cast: Cast) -> Iterator[str]:
    """A field's items. A remark after one runs to the end of the line, commas and all."""
    for start, end in [(0, len(value))] if cast.find(value) is not None else spans(value):
        try:
            remark = parted(value[start:end], cast)[2].strip(".")
        except Refused:
            remark = ""
        yield value[start : None if remark else end]
        if remark:
            return


def _check_resistance(item: Item, cast: Cast) -> None:
    """Another edition's name for a resistance keeps that edition's number, which may not suit this table."""
    entry, settings = item.entry, cast.settings
    name = entry.difficulty if entry and cast.at_a_table and "=" not in item.source else ""
    if entry and name and not named_resistance(settings, name):
        total, names = entry.resistance if entry.bare else entry.total, ", ".join(settings.resistances)
        raise Refused(f"These rules have no “{name}”, so it is {total}. They have {names}.")


def _is_only_a_resistance(entry: Entry) -> bool:
    return entry.bare and (entry.abilities, entry.hero_points, entry.uses) == (Entry.abilities, 0, None)


def _check_help(item: Item, cast: Cast) -> None:
    for each in item.entry.augments if item.entry and item.entry.who in cast.heroes else ():
        if each.owner in cast.secret:
            name = cast.names[each.owner]
            raise Refused(f"Help from {name} does not count, as it would show their rating. Try “+2”.")


def _check_suitable(names: Iterable[str], cast: Cast) -> None:
    """It may be that no hero has a suitable ability, so only what looks like a slip is doubted."""
    known = {folded(x.label): x.label for who in cast.heroes if who in cast.names for x in cast.sheet(who)}
    for name in names:
        for near in [] if folded(name) in known else get_close_matches(folded(name), known, 1, 0.85):
            raise Refused(f"No hero has “{name}”. Try {known[near]}.")


class _Reader:
    def __init__(self, block: Block, cast: Cast) -> None:
        self.block, self.cast = block, cast
        self.items: list[Item] = []
        self.doubts: list[Doubt] = []
        self.hindrance = ""

    @contextmanager
    def doubting(self, field: Field, *, hinders: bool = True) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self.doubts.append(Doubt(field.start, f"{field.label}: {field.value}", str(refusal)))
            if hinders and not isinstance(refusal, Absent):
                self.hindrance = self.hindrance or str(refusal)

    def item(self, source: str, side: Side) -> None:
        self.items.append(Item(side, source))
        _, details, remark = parted(source, self.cast)
        try:
            entry = read_entry(source, side, len(self.items), self.cast)
        except Absent:
            self.items[-1] = Item(side, source, absent=True)
            raise
        self.items[-1] = Item(side, source, remark, entry, "benched" in map(folded, details))

    def _meant(self, field: Field) -> str:
        stands_for_it = folded(field.label) in _LIKE_AGAINST and not self.block.value("Against")
        return "Against" if stands_for_it else near_miss(field)

    def frame(self) -> Frame:
        said: dict[str, Any] = {"category": None, "climax": "Climax" in self.block.marks}
        for field in sorted(self.block.fields, key=lambda each: each.label == "Against"):
            if field.label == "Against" and not field.value:
                with self.doubting(field):
                    raise Refused("Write the opposition on this line. What is nested under it is a note.")
            elif field.label in _SIDES and folded(field.value) != "nobody":
                for source in list(_sources(field.value, self.cast))[: MAX_ENTRIES + 1]:
                    with self.doubting(field):
                        self.item(source, _SIDES[field.label])
                    with self.doubting(field, hinders=False):
                        _check_resistance(self.items[-1], self.cast)
                        _check_help(self.items[-1], self.cast)
            elif field.label in OF_A_SET_UP and field.label not in _SIDES and field.value:
                with self.doubting(field):
                    said |= _setting(field.label, field.value, self.cast.settings)
            elif field.label in ("Optional", "Climax"):
                with self.doubting(field, hinders=False):
                    is_so = is_yes(field.value)
                    said |= {"climax": is_so} if field.label == "Climax" else {}
            elif meant := self._meant(field):
                with self.doubting(field, hinders=meant in OF_A_SET_UP):
                    raise Refused(f"“{field.label}” is read as a note. Try {meant}.")
        if not self.block.value("Against"):
            self.item("base", 1)
        entries, benched = (
            tuple(x.entry for x in self.items if x.entry and x.benched == out) for out in (False, True)
        )
        crowded = any(sum(x.count for x in entries if x.side == side) > 1 for side in SIDES)
        usual = self.cast.settings.board
        kind = KINDS[said.setdefault("kind", "group" if crowded and usual == "d20" else usual)]
        with self.doubting(next(x for x in reversed(self.block.fields) if x.label in MAKES_A_CONTEST)):
            check_names(x.name or self.cast.names.get(x.who, str(x.who)) for x in entries)
            if sum(each.count for each in entries) > MAX_ENTRIES:
                raise Refused(f"A contest holds {MAX_ENTRIES} contestants at most.")
            if crowded and not kind.many:
                raise Refused(f"A {kind.title.lower()} is one against one. Try “Contest: group”.")
        frame = Frame(entries=entries, benched=benched, **said)
        for field in self.block.fields:
            with self.doubting(field, hinders=False):
                self._check_it_counts(field.label, frame)
        return frame

    def _check_it_counts(self, label: str, frame: Frame) -> None:
        kind = KINDS[frame.kind]
        is_named = bool(self.block.value("Contest"))
        if label == "Suitable":
            _check_suitable(frame.suitable, self.cast)
        if not (is_named or self.cast.at_a_table):  # the kind will be the table's usual one
            return
        has_a_resistance = any(map(_is_only_a_resistance, frame.entries))
        if label == "Against" and has_a_resistance and not (is_named or kind.rated):
            raise Refused(
                "This is a coin contest, where a resistance counts for nothing. "
                "Add “Contest: d20”, or “Contest: coins” to keep it."
            )
        if label == "Assured" and frame.assured and not kind.is_simple:
            raise Refused("Only a simple contest can be assured. Try “Contest: d20”.")


def read_contest(block: Block, cast: Cast) -> SetUp:
    reader = _Reader(block, cast)
    return SetUp(reader.frame(), reader.items, reader.doubts, reader.hindrance)


def fields_of(frame: Frame, cast: Cast, earlier: list[Item] | None = None) -> dict[str, str]:
    """Each field's value for a frame. A contestant unchanged since `earlier` keeps the author's wording."""
    sides: tuple[list[str], list[str]] = [x.source for x in earlier or () if x.absent and not x.side], []
    kept = {(written_entry(x.entry, cast, benched=x.benched)): x for x in earlier or () if x.entry}
    for entry in (*frame.entries, *frame.benched):
        if said := written_entry(entry, cast, benched=entry in frame.benched):
            same = kept.get(said)
            sides[entry.side].append(same.source.removesuffix(same.remark).strip() if same else said)
    party, against = (", ".join(each) for each in sides)
    started = next(words for words, side in _INSTIGATORS.items() if side == frame.instigator)
    return {
        "Contest": frame.kind,
        "Category": frame.category or "",
        "Goal": frame.goal and as_line(frame.goal),
        "Party": party,
        "Against": against or "nobody",
        "Instigator": "" if frame.instigator == "first" else started,
        "Assured": "yes" * frame.assured,
        "Climax": "yes" * frame.climax,
    }


def _with_side(text: str, place: int, label: str, value: str, items: list[Item]) -> str:
    """The text with one side rewritten. Any remark moves to after the last contestant, or into a note."""
    remark = " ".join(x.remark for x in items if x.side == _SIDES[label] and x.remark.strip("."))
    if remark and value.endswith(")"):
        return with_field(text, label, f"{value} {remark}", place)
    if remark:
        text = inserted(text, section(text).contests[place].end, remark.lstrip("-–— "))
    return with_field(text, label, value, place)


def with_frame(text: str, place: int, frame: Frame, cast: Cast) -> str:
    """A section in which one contest is set up as this frame."""
    old = read_contest(section(text).contests[place], cast)
    before, after = fields_of(old.frame, cast, old.items), fields_of(frame, cast, old.items)
    for label in sorted((x for x in after if before[x] != after[x]), key=lambda each: not after[each]):
        if not after[label] and label in MAKES_A_CONTEST:  # the list needs a label that makes it a contest
            text = with_field(text, "Contest", frame.kind, place)
        if label in _SIDES:
            text = _with_side(text, place, label, after[label], old.items)
        else:
            text = with_field(text, label, after[label], place)
    is_usual = read_contest(section(text).contests[place], cast).frame.kind == frame.kind
    return text if is_usual else with_field(text, "Contest", frame.kind, place)


def with_contest(text: str, line: int, frame: Frame, cast: Cast) -> str:
    bullets = (f"- {label}: {value}" for label, value in fields_of(frame, cast).items() if value)
    return inserted(text, line, "\n".join(bullets))


def without_contest(text: str, place: int) -> str:
    """The text without a contest. Its remarks stay as notes, and the scene's own fields stay too."""
    new = text
    for field in reversed(section(text).contests[place].fields):
        new = removed(new, field.start, field.end) if field.label in OF_A_CONTEST else new
    return keeping_private(text, new)


def restated(text: str, before: Cast, after: Cast) -> str:
    """A section with its contestants' current names, and without any who have left the cast."""
    for place, block in enumerate(section(text).contests):
        items = read_contest(block, before).items
        for label, side in _SIDES.items():
            own = [each for each in items if each.side == side]
            new = [_restated(each, before, after) for each in own]
            if any(said is not None for said in new):
                sources = (
                    x.source.removesuffix(x.remark) if y is None else y for x, y in zip(own, new, strict=True)
                )
                value = ", ".join(filter(None, map(str.strip, sources))) or "nobody" * side
                if not (value or block.value("Contest") or block.value("Against")):
                    text = with_field(text, "Against", "base", place)
                text = _with_side(text, place, label, value, own)
    return text


def _restated(item: Item, before: Cast, after: Cast) -> str | None:
    if not item.entry or (item.entry.bare and not item.entry.augments):
        return None
    was, now = (written_entry(item.entry, cast, benched=item.benched) for cast in (before, after))
    return None if was == now else now
