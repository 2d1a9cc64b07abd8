"""Sheets as they are being read. Every reader fills in drafts, which settle into characters in one place."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from ..rules.character import (
    CATEGORIES,
    MAX_ABILITIES,
    MAX_HERO_POINTS,
    MAX_NAME,
    MAX_PROSE,
    Ability,
    Category,
    Character,
    Condition,
)
from ..rules.errors import Refused
from ..rules.rating import MAX_RATING, Rating
from .limits import MAX_CHARACTERS, check_count
from .reading import Doubt, Reading, shortened

PROSE = ("description", "notes", "secrets")
FACTS = (*PROSE, "points", "condition", "downgraded", "out")


@dataclass(eq=False)
class Entry:
    """An ability as written, before its keyword is looked up and repeats are merged."""

    name: str
    rating: int | None = None
    bonus: int | None = None
    category: Category | None = None
    is_keyword: bool = False
    flaw: bool = False
    follower: str | None = None
    checked: bool = False
    note: str = ""
    unrated: bool = False  # said to have no rating, so it does not share its keyword's
    under: Entry | None = None
    under_name: str = ""  # a keyword given by name, which may be listed later
    line: int = 0
    text: str = ""
    guesses: list[str] = field(default_factory=list)

    @property
    def bare(self) -> bool:
        return self.rating is None and self.bonus is None

    @property
    def label(self) -> str:
        return f"{self.follower}: {self.name}" if self.follower else self.name

    @property
    def total(self) -> int | None:
        if self.rating is None and self.under and self.under.rating is not None and not self.unrated:
            return self.under.rating + (self.bonus or 0)
        return self.rating

    def remark(self, text: str) -> None:
        if text and len(self.note) <= MAX_PROSE:
            self.note = f"{self.note}; {text}" if self.note else text


@dataclass
class Draft:
    """One character as written."""

    name: str = ""
    line: int = 0
    certain: bool = False  # a character even if no ability turns up
    hidden: bool = False
    hero_points: int | None = None
    entries: list[Entry] = field(default_factory=list)
    prose: dict[str, list[str]] = field(default_factory=lambda: {kind: [] for kind in PROSE})
    followers: dict[str, int] = field(default_factory=dict)  # those named, by the line that names them
    conditions: list[Condition] = field(default_factory=list)
    downgraded: list[Category] = field(default_factory=list)
    out_of_play: bool = False
    guesses: list[Doubt] = field(default_factory=list)
    unread: list[Doubt] = field(default_factory=list)

    def guess(self, line: int, text: str, message: str) -> None:
        self.guesses.append(Doubt(line, text, message))

    def skip(self, line: int, text: str, message: str) -> None:
        self.unread.append(Doubt(line, text, message))

    def add(self, entry: Entry) -> bool:
        """List an ability, or note why it cannot be one."""
        entry.name = " ".join(entry.name.split())
        entry.follower = " ".join((entry.follower or "").split())[:MAX_NAME] or None
        if not 0 < len(entry.name) <= MAX_NAME:
            self.skip(entry.line, entry.text, f"An ability needs a name of 1 to {MAX_NAME} characters.")
            return False
        self.entries.append(entry)
        check_count(len(self.entries), MAX_ABILITIES, "abilities for one character")
        return True

    def state(self, fact: str, value: str, line: int) -> None:
        """Take in one of the FACTS about the character as a whole."""
        if fact in PROSE:
            self.prose[fact].append(value)
        elif fact == "points":
            self._state_points(value, line)
        elif fact == "condition":
            self._state_condition(value, line)
        elif fact == "downgraded":
            self.downgraded += [
                each for word in value.split(",") for each in CATEGORIES if each in word.lower()
            ]
        else:
            self.out_of_play = value.lower() not in ("no", "false")

    def _state_points(self, value: str, line: int) -> None:
        numbers = re.findall(r"-?\d{1,9}", value)
        if not numbers or not 0 <= int(numbers[0]) <= MAX_HERO_POINTS:
            self.skip(line, value, f"Hero Points must be a number from 0 to {MAX_HERO_POINTS}.")
            return
        if self.hero_points not in (None, int(numbers[0])):
            self.skip(line, value, f"The sheet has already given {self.hero_points} Hero Points.")
            return
        self.hero_points = int(numbers[0])
        if len(numbers) > 1 and "/" not in value:
            self.guess(line, value, f"Took the first number, {self.hero_points}, as the Hero Points.")

    def _state_condition(self, value: str, line: int) -> None:
        match = re.fullmatch(r"(.*)\(([^()]*)\)", value[: 2 * MAX_NAME], re.DOTALL)
        name, effect = (match[1].strip(), match[2].replace("−", "-")) if match else (value, "")
        amounts = {unit: int(amount) for amount, unit in re.findall(r"([+-]\d{1,4})(%?)", effect)}
        try:
            self.conditions.append(Condition(name, amounts.get("", 0), amounts.get("%", 0), "bump" in effect))
        except Refused as refusal:
            self.skip(line, value, str(refusal))


class Party:
    """The drafts from one source, in order."""

    def __init__(self) -> None:
        self.drafts: list[Draft] = []

    def begin(self, name: str = "", line: int = 0, *, certain: bool = False) -> Draft:
        self.drafts.append(Draft(name, line, certain))
        check_count(len(self.drafts), MAX_CHARACTERS, "characters at once")
        return self.drafts[-1]

    def reading(self, source: str) -> Reading:
        characters: list[Character] = []
        guesses: list[Doubt] = []
        unread: list[Doubt] = []
        hidden = set()
        for draft in self.drafts:
            index = len(characters) if draft.entries or draft.certain else None
            if index is not None:
                characters.append(_settle(draft))
                guesses += [replace(doubt, character=index) for doubt in draft.guesses]
                hidden |= {characters[-1].name} if draft.hidden else set()
            elif text := "\n".join(
                [draft.name, *(p for lines in draft.prose.values() for p in lines)]
            ).strip():
                draft.skip(draft.line, text, "No abilities go with this, so it was not read as a character.")
            unread += [replace(doubt, character=index) for doubt in draft.unread]
        guesses.sort(key=lambda doubt: doubt.line)
        unread.sort(key=lambda doubt: doubt.line)
        return Reading(characters, guesses, unread, source, frozenset(hidden))


def _settle(draft: Draft) -> Character:
    # A follower with no abilities of their own is one of the character's.
    for name in sorted(draft.followers.keys() - {entry.follower for entry in draft.entries}):
        draft.add(Entry(name, line=draft.followers[name], text=name))
    _find_keywords(draft)
    entries = _without_repeats(draft.entries)
    abilities = tuple(_ability(entry) for entry in entries)
    for entry in entries:
        draft.guesses += [Doubt(entry.line, entry.text, why, ability=entry.label) for why in entry.guesses]
    description, notes, secrets = (_within(draft, "\n".join(draft.prose[kind]), MAX_PROSE) for kind in PROSE)
    return Character(
        _within(draft, draft.name, MAX_NAME),
        abilities,
        draft.hero_points,
        description=description,
        notes=notes,
        secrets=secrets,
        conditions=tuple(draft.conditions),
        downgraded=tuple(draft.downgraded),
        out_of_play=draft.out_of_play,
    )


def _within(draft: Draft, text: str, limit: int) -> str:
    if len(text) > limit:
        draft.skip(
            draft.line, shortened(text[limit:], 200), f"Only the first {limit:,} characters were kept."
        )
    return text[:limit]


def _find_keywords(draft: Draft) -> None:
    """Look up keywords given by name, and flatten nesting to the one level that a sheet has."""
    listed = {entry.label.casefold(): entry for entry in reversed(draft.entries)}
    for entry in list(draft.entries):
        if name := " ".join(entry.under_name.split()).casefold():
            keyword = listed.get(name) or listed.get(f"{entry.follower}: {name}".casefold())
            if keyword is None:
                keyword = Entry(entry.under_name[:MAX_NAME], line=entry.line, text=entry.under_name)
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


def _without_repeats(entries: list[Entry]) -> list[Entry]:
    """Merge recaps into the entry that gives the rating, and rename repeats that differ."""
    first: dict[str, Entry] = {}
    same: dict[tuple[str, int | None], Entry] = {}
    merged: dict[Entry, Entry] = {}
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


def _rename(entry: Entry, taken: set[str]) -> None:
    name, number = entry.name[: MAX_NAME // 2].strip(), 2
    entry.name = f"{name} ({entry.under.name[: MAX_NAME // 3].strip() if entry.under else 'again'})"
    while entry.label.casefold() in taken:
        entry.name, number = f"{name} ({number})", number + 1
    taken.add(entry.label.casefold())
    entry.guesses.append(f"{name} is listed twice at different ratings. Kept both, this one as {entry.name}.")


def _ability(entry: Entry) -> Ability:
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
    )
