"""Sheets as they are being read. Every reader fills these in, and notes its doubts on them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ..rules.errors import Refused
from ..rules.sheet.character import (
    CATEGORIES,
    MAX_ABILITIES,
    MAX_HERO_POINTS,
    MAX_PROSE,
    Ability,
    Career,
    Category,
)
from ..rules.sheet.condition import LASTS, Condition
from ..rules.sheet.rating import MAX_RATING
from ..rules.text import MAX_NAME
from .limits import check_count
from .reading import Doubt
from .vocabulary import tag_of

PROSE = ("description", "notes", "secrets")
#: The facts that are one number, by the labels that they are written under.
NUMBERS = {"points": "Hero Points", "xp": "XP", "xp_spent": "XP Spent", "milestones": "Advances to Take"}
_OF_A_CAREER = ("advance", "banked", "taught_by")
_OF_A_STATE = ("condition", "bears_on", "lapses", "resolve", "shift", "downgraded", "out")
#: The kinds of label that say something of the character as a whole.
FACTS = (*PROSE, *NUMBERS, *_OF_A_CAREER, *_OF_A_STATE, "hidden", "standing")
#: The standings in a cast, besides being a hero or hidden.
ROLES = ("known", "community", "retired")
KEPT_AS_TEXT = "Kept as text, though there may be abilities in it."


@dataclass(eq=False, slots=True)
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
    section: str = ""
    unrated: bool = False  # said to have no rating, so it does not share its keyword's
    under: "ReadAbility | None" = None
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

    def tag(self, *words: str) -> None:
        """Take on whichever of these words say that it is a keyword, a flaw or of a category."""
        for tag in filter(None, map(tag_of, words)):
            self.is_keyword |= tag == "keyword"
            self.flaw |= tag == "flaw"
            self.category = next((each for each in CATEGORIES if each == tag), self.category)


@dataclass
class ReadSheet:
    """One character as written."""

    name: str = ""
    line: int = 0
    certain: bool = False  # a character even if no ability turns up
    last: int = 0  # the line that ends its block
    name_in_doubt: bool = False
    other_names: list[str] = field(default_factory=list)  # that it may have, the likeliest first
    hidden: bool = False
    standing: str = ""  # if it is known, a community or retired
    numbers: dict[str, int] = field(default_factory=dict)
    entries: list[ReadAbility] = field(default_factory=list)
    prose: dict[str, list[str]] = field(default_factory=lambda: {kind: [] for kind in PROSE})
    followers: dict[str, int] = field(default_factory=dict)  # those named, by the line that names them
    shifts: dict[str, int] = field(default_factory=dict)  # of a community's resources, by label
    conditions: list[Condition] = field(default_factory=list)
    downgraded: list[Category] = field(default_factory=list)
    out_of_play: bool = False
    resolve: dict[str, int] = field(default_factory=dict)  # as a character's fields
    career: Career = field(default_factory=Career)
    guesses: list[Doubt] = field(default_factory=list)
    unread: list[Doubt] = field(default_factory=list)

    @property
    def words(self) -> str:
        """Its name, its prose, and any other text that was in doubt."""
        kept = "\n".join([self.name, *(x for lines in self.prose.values() for x in lines)])
        said = set(kept.split("\n"))
        return "\n".join([kept, *(each.text for each in self.guesses if each.text not in said)]).strip()

    def guess(self, line: int, text: str, message: str) -> None:
        self.guesses.append(Doubt(line, text, message))

    def skip(self, line: int, text: str, message: str) -> None:
        self.unread.append(Doubt(line, text, message))

    def suggest(self, line: int, text: str, named: Iterable[tuple[str, int | None]]) -> None:
        """Own up to text that may hold abilities, and suggest those that have names."""
        fit = (Ability(name, x) for name, x in named if 0 < len(name) <= MAX_NAME and (x or 0) <= MAX_RATING)
        self.guesses.append(Doubt(line, text, KEPT_AS_TEXT, suggestions=tuple(fit)))

    def keep(self, kind: str, text: str) -> None:
        """Keep any text as one kind of PROSE."""
        if text:
            self.prose[kind].append(text)

    def add(self, entry: ReadAbility) -> bool:
        """List an ability, or note why it cannot be one."""
        entry.name = " ".join(entry.name.split())
        entry.follower = entry.follower and " ".join(entry.follower.split())[:MAX_NAME]
        if not 0 < len(entry.name) <= MAX_NAME:
            self.skip(entry.line, entry.text, f"An ability needs a name of 1 to {MAX_NAME} characters.")
            return False
        self.entries.append(entry)
        check_count(len(self.entries), MAX_ABILITIES, "abilities for one character")
        return True

    def state(self, fact: str, value: str, line: int) -> None:
        """Take in one of the FACTS, just as it is given."""
        if fact in PROSE:
            self.prose[fact].append(value)
        elif fact in NUMBERS:
            self._state_number(fact, value, line)
        elif fact == "condition":
            self._state_condition(value, line)
        elif fact == "bears_on" and self.conditions:
            last = self.conditions[-1]
            self.conditions[-1] = replace(last, bears_on=(*last.bears_on, value))
        elif fact == "lapses" and self.conditions and value in LASTS:
            self.conditions[-1] = replace(self.conditions[-1], lapses=value)
        elif fact == "resolve":
            numbers = map(int, re.findall(r"(?:^-)?\d\d?", value))
            self.resolve = dict(zip(("resolve", "resolve_limit"), numbers, strict=False))
        elif fact == "downgraded":
            self.downgraded += [x for word in value.split(",") for x in CATEGORIES if x in word.lower()]
        elif fact == "advance":
            self.career = replace(self.career, advances=(*self.career.advances, value))
        elif fact == "taught_by":
            self.career = replace(self.career, taught_by=(*self.career.taught_by, value))
        elif fact == "banked":
            standalone, anywhere, held, *_ = [*map(int, re.findall(r"[0-9]{1,3}", value)), 0, 0, 0]
            self.career = replace(self.career, banked=(standalone, anywhere), held_back=min(held, anywhere))
        elif fact == "shift" and (shift := re.fullmatch(r"(.+) \(([+-][0-9]{1,3})\)", value[: 3 * MAX_NAME])):
            self.shifts[shift[1]] = int(shift[2])
        elif fact == "standing" and value.lower() in ROLES:
            self.standing = value.lower()
        elif fact in ("shift", "standing", "bears_on", "lapses"):
            term = fact if fact in ("shift", "standing") else "term"
            self.skip(line, value, f"This is no {term} that a sheet can have.")
        elif fact == "hidden":
            self.hidden = value.lower() not in ("no", "false")
        else:
            self.out_of_play = value.lower() not in ("no", "false")
        check_count(len(self.career.advances) + len(self.career.taught_by), MAX_ABILITIES, "advances")

    def _state_number(self, fact: str, value: str, line: int) -> None:
        numbers = [int(each) for each in re.findall(r"-?\d{1,9}", re.sub(r"[.,]0+\b", "", value))]
        what = NUMBERS[fact]
        if not numbers or numbers[0] < 0 or (numbers[0] > MAX_HERO_POINTS and fact != "xp_spent"):
            self.skip(line, value, f"{what} must be a number from 0 to {MAX_HERO_POINTS}.")
        elif self.numbers.setdefault(fact, numbers[0]) != numbers[0]:
            self.skip(line, value, f"The sheet has already given {self.numbers[fact]} {what}.")
        elif len(numbers) > 1 and "/" not in value:
            self.guess(line, value, f"Took the first number, {numbers[0]}, as the {what}.")

    def _state_condition(self, value: str, line: int) -> None:
        match = re.fullmatch(r"(.*)\(([^()]*)\)", value[: 2 * MAX_NAME], re.DOTALL)
        name, effect = (match[1].strip(), match[2].replace("−", "-")) if match else (value, "")
        amounts = {unit: int(amount) for amount, unit in re.findall(r"([+-]\d{1,4})(%?)", effect)}
        terms = amounts.get("", 0), amounts.get("%", 0), "bump" in effect, "next contest" in effect
        try:
            self.conditions.append(Condition(name, *terms))
        except Refused as refusal:
            self.skip(line, value, str(refusal))
