"""Sheets as they are being read. Every reader fills in drafts, and notes its doubts on them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ..rules.character import (
    CATEGORIES,
    MAX_ABILITIES,
    MAX_HERO_POINTS,
    MAX_NAME,
    MAX_PROSE,
    Category,
    Condition,
)
from ..rules.errors import Refused
from .limits import check_count
from .reading import Doubt

PROSE = ("description", "notes", "secrets")
FACTS = (*PROSE, "points", "condition", "downgraded", "out", "hidden")


@dataclass(eq=False)
class ReadAbility:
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
    under: ReadAbility | None = None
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
class ReadSheet:
    """One character as written."""

    name: str = ""
    line: int = 0
    certain: bool = False  # a character even if no ability turns up
    hidden: bool = False
    hero_points: int | None = None
    entries: list[ReadAbility] = field(default_factory=list)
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

    def add(self, entry: ReadAbility) -> bool:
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
        elif fact == "hidden":
            self.hidden = value.lower() not in ("no", "false")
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
