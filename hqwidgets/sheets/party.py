"""Drafts settle into characters here, by the same rules whatever they were read from."""

from bisect import bisect_right
from dataclasses import replace
from itertools import islice
from unicodedata import normalize

from ..rules.editions.settings import STEP
from ..rules.sheet.character import HEROIC_RESOLVE, MAX_PROSE, Ability, Character
from ..rules.sheet.rating import MAX_RATING, Rating
from ..rules.text import MAX_NAME
from .draft import KEPT_AS_TEXT, PROSE, ReadAbility, ReadSheet
from .limits import MAX_CHARACTERS, check_count
from .reading import DocumentReading, Doubt, Reading, shortened
from .text.marks import ratings_in

_LIKELY = range(10, 41)
_MOST_SUGGESTED = 12
_LONGEST_QUOTED = 5_000
MAY_BE_A_NAME = "Read as part of this sheet. If it names another character, put “Name:” before it."
PICKED_OUT = "Picked out of a sentence."
OUTSIDE = "This seems to be no part of any sheet."


class Party:
    """The drafts from one source, in order."""

    def __init__(self, *, in_turn: bool = False, private: bool = False) -> None:
        self.drafts: list[ReadSheet] = []
        self.guesses: list[Doubt] = []  # those that belong to no one draft
        self.unread: list[Doubt] = []
        self.in_turn = in_turn  # whether each has a run of the source's lines to itself
        self.private = private  # from a document, so that everyone in it starts hidden
        self.explained: set[int] = set()  # the lines that the Narrator has said hold abilities
        self._outside: list[Doubt] = []
        self._named: dict[str, ReadSheet] = {}

    def begin(self, name: str = "", line: int = 0, *, certain: bool = False) -> ReadSheet:
        self.drafts.append(ReadSheet(name, line, certain))
        check_count(len(self.drafts), MAX_CHARACTERS, "characters at once")
        return self.drafts[-1]

    def named(self, name: str, line: int) -> ReadSheet:
        """The draft that a table's rows give this name, wherever they stand."""
        key = " ".join(normalize("NFKC", name).split()).casefold().rstrip(".")
        if key not in self._named:
            self._named[key], self.in_turn = self.begin(name, line, certain=True), False
        return self._named[key]

    def leave_out(self, lines: list[tuple[int, str]]) -> None:
        """Own up to a run of numbered lines that are in no block."""
        if not (lines := [each for each in lines if each[0] not in self.explained]):
            return
        text = shortened("\n".join(text for _, text in lines), _LONGEST_QUOTED)
        told = (x for x in ratings_in(text) if x.name and x.rating <= MAX_RATING)
        found = tuple(dict.fromkeys(Ability(x.name, x.rating) for x in islice(told, _MOST_SUGGESTED)))
        self._outside.append(Doubt(lines[0][0], text, OUTSIDE, suggestions=found))

    def reading(self, source: str) -> Reading:
        characters: list[Character] = []
        guesses, unread = _grouped(self.guesses, None), _grouped(self.unread, None)
        hidden, standings, starts = set[str](), dict[str, str](), list[int]()
        drafts = sorted((x for x in self.drafts if x.entries or x.certain), key=lambda x: x.line)
        for doubt in self._outside:  # with the character above it, who may be given it with a tap
            above = max(0, bisect_right(drafts, doubt.line, key=lambda x: x.line) - 1)
            (drafts[above].unread if drafts else unread).append(doubt)
        for draft in self.drafts:
            index = len(characters) if draft.entries or draft.certain else None
            if index is not None:
                characters.append(_settle(draft))
                starts.append(draft.line)
                guesses += _grouped(draft.guesses, index)
                hidden |= {characters[-1].name} if draft.hidden or self.private else set()
                standings |= {characters[-1].name: draft.standing} if draft.standing else {}
            elif text := draft.words:
                draft.skip(draft.line, text, "No abilities go with this, so it was not read as a character.")
            unread += _grouped(draft.unread, index)
        guesses.sort(key=lambda doubt: doubt.line)
        unread.sort(key=lambda doubt: doubt.line)
        are_apart = starts == sorted(set(starts))  # two can share a line
        in_turn = tuple(starts) if self.in_turn and are_apart else ()
        kind = DocumentReading if self.private else Reading
        return kind(characters, guesses, unread, source, frozenset(hidden), in_turn, standings=standings)


def _grouped(doubts: list[Doubt], character: int | None) -> list[Doubt]:
    """A character's doubts, with any that come three times or more for the same reason as one."""
    doubts = [replace(x, character=character) for x in sorted(dict.fromkeys(doubts), key=lambda x: x.line)]
    kinds: dict[str, list[Doubt]] = {}
    for doubt in doubts:
        kinds.setdefault(doubt.message, []).append(doubt)
    grouped = [each for each in doubts if len(kinds[each.message]) < 3]
    for parts in (each for each in kinds.values() if len(each) >= 3):
        text = "\n".join(dict.fromkeys(each.text for each in parts))
        suggestions = tuple(dict.fromkeys(x for each in parts for x in each.suggestions))
        grouped.append(replace(parts[0], text=text, suggestions=suggestions, parts=tuple(parts)))
    return grouped


def _settle(draft: ReadSheet) -> Character:
    # A follower with no abilities of their own is one of the character's.
    for name in sorted(draft.followers.keys() - {entry.follower for entry in draft.entries}):
        draft.add(ReadAbility(name, line=draft.followers[name], text=name))
    _find_keywords(draft)
    _rate_resources(draft)
    entries = _without_repeats(draft.entries)
    abilities = tuple(_ability(entry, draft.shifts.get(entry.label, 0)) for entry in entries)
    for entry in entries:
        draft.guesses += [Doubt(entry.line, entry.text, why, ability=entry.label) for why in entry.guesses]
    _doubt_the_name(draft)
    _drop_stale_suggestions(draft, abilities)
    description, notes, secrets = (_within(draft, "\n".join(draft.prose[kind]), MAX_PROSE) for kind in PROSE)
    numbers, spent = draft.numbers, draft.numbers.get("xp_spent", 0)
    return Character(
        _within(draft, draft.name, MAX_NAME),
        abilities,
        numbers.get("points"),
        description=description,
        notes=notes,
        secrets=secrets,
        conditions=tuple(draft.conditions),
        downgraded=tuple(draft.downgraded),
        out_of_play=draft.out_of_play,
        xp=numbers.get("xp", 0),
        resolve=draft.resolve.get("resolve"),
        resolve_limit=draft.resolve.get("resolve_limit", HEROIC_RESOLVE),
        career=replace(draft.career, xp_spent=spent, milestones=numbers.get("milestones", 0)),
    )


def _doubt_the_name(draft: ReadSheet) -> None:
    name, *others = [x for x in dict.fromkeys([draft.name, *draft.other_names]) if x][:6] or [""]
    # A heading over nothing but prose may be a place or a scene.
    is_told = (
        draft.entries and all(PICKED_OUT in each.guesses for each in draft.entries) and not draft.certain
    )
    if name and (draft.name_in_doubt or is_told or not (draft.name or draft.certain)):
        draft.name, why = name, "Took this for the name, which is not plainly given."
        draft.guesses.append(Doubt(draft.line, name, why, names=tuple(others)))
    elif not (name or draft.certain) and _may_be_a_name(draft.entries):
        first, why = draft.entries[0], "Read as an ability, which leaves the sheet with no name."
        draft.guesses.append(Doubt(first.line, first.text, why, ability=first.label, names=(first.text,)))
    elif not (name or draft.certain) and draft.prose["description"]:
        draft.guess(draft.line, shortened(draft.prose["description"][0], 200), "No name was found in this.")


def _may_be_a_name(entries: list[ReadAbility]) -> bool:
    """Whether a sheet opens like "Unit 7", with a line to itself and a number that few ratings have."""
    first, *others = entries
    is_odd = first.rating is not None and first.rating not in _LIKELY and first.text[-2:].strip().isdigit()
    return is_odd and bool(others) and others[0].line > first.line


def _drop_stale_suggestions(draft: ReadSheet, abilities: tuple[Ability, ...]) -> None:
    """Text that only mentions abilities which the sheet has, at the same ratings, is no doubt."""
    listed = {(each.name.casefold(), rating) for each in abilities for rating in (each.rating, None)}
    doubts, draft.guesses = draft.guesses, []
    for doubt in doubts:
        fresh = tuple(each for each in doubt.suggestions if (each.name.casefold(), each.rating) not in listed)
        if fresh or not doubt.suggestions or doubt.message != KEPT_AS_TEXT:
            draft.guesses.append(replace(doubt, suggestions=fresh))


def _within(draft: ReadSheet, text: str, limit: int) -> str:
    if len(text) > limit:
        draft.skip(draft.line, shortened(text[limit:], 200), f"Kept only the first {limit:,} characters.")
    return text[:limit]


def _find_keywords(draft: ReadSheet) -> None:
    """Look up keywords given by name, and flatten nesting to the one level that a sheet has."""
    listed = {entry.label.casefold().partition(" (")[0]: entry for entry in reversed(draft.entries)}
    listed |= {entry.label.casefold(): entry for entry in reversed(draft.entries)}
    for entry in list(draft.entries):
        if name := " ".join(entry.under_name.split()).casefold():
            keyword = listed.get(name) or listed.get(f"{entry.follower}: {name}".casefold())
            if keyword is None:
                keyword = ReadAbility(entry.under_name[:MAX_NAME], line=entry.line, text=entry.under_name)
                keyword.guesses.append("Added this keyword, which is named but not listed, with no rating.")
                draft.add(keyword)
                listed[name] = keyword
            entry.under = None if keyword is entry else keyword
    for entry in draft.entries:
        if (keyword := entry.under) and keyword.under:
            top = keyword.under
            if keyword.rating is None and top.under is None and top is not entry:
                entry.under = top
                if entry.rating is None:
                    entry.bonus = (entry.bonus or 0) + (keyword.bonus or 0)
            else:
                keyword.rating, keyword.bonus, keyword.under = keyword.total, None, None


def _rate_resources(draft: ReadSheet) -> None:
    """A QuestWorlds community is written as nothing but bonuses, in steps of five."""
    entries = draft.entries
    are_steps = all(x.total is None and not x.under and x.bonus in range(0, 100, STEP) for x in entries)
    if len(entries) > 1 and are_steps:
        why = "Read the bonuses as the ratings of a community’s resources."
        draft.guess(entries[0].line, entries[0].text, why)
        for entry in entries:
            entry.rating, entry.bonus = entry.bonus, None


def _without_repeats(entries: list[ReadAbility]) -> list[ReadAbility]:
    """Merge recaps into the entry that gives the rating, and rename repeats that differ."""
    first: dict[str, ReadAbility] = {}
    same: dict[tuple[str, int | None], ReadAbility] = {}
    merged: dict[ReadAbility, ReadAbility] = {}
    taken = {entry.label.casefold() for entry in entries}
    keywords = {entry.under for entry in entries}
    for entry in sorted(entries, key=lambda each: (each.bare, each.total is None)):
        label = entry.label.casefold()
        original = first.setdefault(label, entry)
        recap = entry.bare and (entry.total is None or not original.bare)
        twin = original if recap else same.setdefault((label, entry.total), entry)
        if twin is not entry and not (entry in keywords and twin.under and twin.under is not entry):
            merged[entry] = twin
            twin.flaw |= entry.flaw
            twin.category = twin.category or entry.category
            twin.remark(entry.note if entry.note != twin.note else "")
        elif original is not entry:
            _rename(entry, taken)
    for entry in entries:
        if entry.under in merged:
            keyword = merged[entry.under]
            if keyword is entry or keyword.under:
                entry.rating, entry.bonus = entry.total, None
            entry.under = None if keyword is entry or keyword.under else keyword
    return [entry for entry in entries if entry not in merged]


def _rename(entry: ReadAbility, taken: set[str]) -> None:
    name, number = entry.name[: MAX_NAME // 2].strip(), 2
    entry.name = f"{name} ({entry.under.name[: MAX_NAME // 3].strip() if entry.under else 'again'})"
    while entry.label.casefold() in taken:
        entry.name, number = f"{name} ({number})", number + 1
    taken.add(entry.label.casefold())
    entry.guesses.append(f"{name} is listed twice at different ratings. Kept both, this one as {entry.name}.")


def _ability(entry: ReadAbility, shift: int) -> Ability:
    keyword, total = entry.under, entry.total
    if keyword and keyword.rating is not None and abs(keyword.rating) > MAX_RATING:
        keyword = None
    bonus = None
    if max(abs(total or 0), abs(entry.bonus or 0)) > MAX_RATING:
        entry.guesses.append(f"Left unrated: a rating is {MAX_RATING} at most.")
        total = None
    elif keyword and entry.rating is None and not entry.unrated:
        bonus = entry.bonus or 0
        if bonus and total is None:
            entry.guesses.append(f"Left unrated: {keyword.name} has no rating to add {bonus:+} to.")
    elif keyword and entry.bonus is not None and keyword.rating is not None and total is not None:
        if keyword.rating + entry.bonus == total:
            bonus = entry.bonus
        else:
            entry.guesses.append(f"Kept {Rating(total)}, though that is not {keyword.name} {entry.bonus:+}.")
    elif entry.bonus is not None:
        entry.remark(f"{entry.bonus:+}")
        if total is None:
            entry.guesses.append(f"Left unrated: there is no keyword to add {entry.bonus:+} to.")
    if total is None and bonus is None:
        keyword = None  # under it, the ability would share a rating that it was not given
    if len(entry.note) > MAX_PROSE:
        entry.guesses.append(f"Only the first {MAX_PROSE:,} characters of its note were kept.")
    return Ability(
        entry.name,
        total,
        entry.category,
        is_keyword=entry.is_keyword,
        keyword=keyword.label if keyword else None,
        bonus=bonus,
        flaw=entry.flaw,
        follower=entry.follower,
        checked=entry.checked,
        note=entry.note[:MAX_PROSE],
        shift=shift,
        section=entry.section[:MAX_NAME],
    )
