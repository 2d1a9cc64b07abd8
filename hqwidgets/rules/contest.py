"""What every kind of contest has in common: it offers moves, and each move gives a new contest."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from .character import Category, Character
from .consequence import Consequence, d20_consequence
from .errors import Refused
from .frame import Contestant, Sheets, Side
from .outcome import Outcome
from .settings import Settings
from .simple import D20, Instigator, check_rollable

T = TypeVar("T")
Json = dict[str, Any]


def put(pair: tuple[T, T], side: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if side else (value, pair[1])


@dataclass(frozen=True)
class Move:
    """A move `by` a contestant, or with no name by the Narrator. The last three fields are filled in."""

    verb: str
    by: str = ""
    choice: str = ""
    pairing: int = 0
    faces: tuple[int, ...] = field(default=(), compare=False)
    amount: int = field(default=0, compare=False)
    text: str = field(default="", compare=False)

    @property
    def named(self) -> Json:
        """The fields that say which move it is, as a command takes them."""
        return {"verb": self.verb, "by": self.by, "choice": self.choice, "pairing": self.pairing}


@dataclass(frozen=True)
class Offer:
    """A move that may be made now, or else why it is `blocked`. `dice` names those whose faces are due."""

    move: Move
    label: str
    note: str = ""
    blocked: str = ""
    dice: tuple[str, ...] = ()
    optional: bool = False


@dataclass(frozen=True)
class Line:
    """A line of the chronicle: `text` for everyone, and an `aside` for the Narrator alone."""

    text: str = ""
    aside: str = ""


@dataclass(frozen=True)
class Played(Generic[T]):
    """The state after a move, the sheets that it changed, and what to tell."""

    state: T
    lines: Sequence[Line] = ()
    sheets: Sequence[Character] = ()


@dataclass(frozen=True)
class Lineup:
    """What is fixed when a contest begins. The first contestant of each side is its lead."""

    settings: Settings
    contestants: tuple[Contestant, ...]
    instigator: Instigator = "first"
    category: Category = "physical"
    goal: str = ""

    def side(self, side: Side) -> list[Contestant]:
        return [each for each in self.contestants if each.side == side]

    def named(self, name: str) -> Contestant:
        return next(each for each in self.contestants if each.name == name)

    @property
    def leads(self) -> tuple[Contestant, Contestant]:
        return self.side(0)[0], self.side(1)[0]

    @property
    def opener(self) -> Side:
        """The side that acts first."""
        return 1 if self.instigator == "second" else 0


@dataclass(frozen=True)
class Contest(ABC):
    """A contest at one moment. Outcomes are for the first side."""

    kind: ClassVar[str]
    title: ClassVar[str]
    faces: ClassVar[range] = D20
    many: ClassVar[bool] = False  # whether a side can have several contestants
    rated: ClassVar[bool] = True  # whether ratings count

    lineup: Lineup

    @classmethod
    @abstractmethod
    def begin(cls, lineup: Lineup) -> Self: ...

    @abstractmethod
    def offers(self, sheets: Sheets) -> Iterator[Offer]:
        """Every move open to anyone. `sheets` holds the contestants' and those of heroes standing by."""

    @abstractmethod
    def _play(self, move: Move, sheets: Sheets) -> Played[Self]: ...

    @abstractmethod
    def shown(self, secrets: bool) -> Json:
        """What this kind's board draws. Without `secrets` it holds no number of a hidden contestant's."""

    @property
    @abstractmethod
    def outcome(self) -> Outcome | None:
        """The outcome as it stands, which a Hero Point or a coup de grâce may yet change."""

    @property
    @abstractmethod
    def why(self) -> str:
        """The reason for the outcome, or for the score so far."""

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def can_be_left(self) -> bool:
        """Whether the table can move on with nothing to come back to."""
        return self.over

    @property
    def engaged(self) -> Collection[str]:
        """Those whose opening ability has come into play, and so may be told."""
        return [each.name for each in self.lineup.contestants]

    @classmethod
    def check(cls, lineup: Lineup) -> None:
        """Refuse a line-up that cannot be played."""
        if not cls.many and len(lineup.contestants) > 2:
            raise Refused(f"A {cls.title.lower()} is one against one.")
        if cls.rated:
            check_rollable(min(each.rating for each in lineup.contestants), lineup.settings)

    def offer_of(self, move: Move, sheets: Sheets) -> Offer:
        offer = next((each for each in self.offers(sheets) if each.move == move), None)
        if offer is None:
            raise Refused(
                "The contest is over." if self.over else f"It is not the moment to {move.verb} that."
            )
        if offer.blocked:
            raise Refused(offer.blocked)
        return offer

    def play(self, move: Move, sheets: Sheets) -> Played[Self]:
        """Make an offered move, with any faces that are due."""
        due = len(self.offer_of(move, sheets).dice)
        if len(move.faces) != due or any(face not in self.faces for face in move.faces):
            raise Refused(f"That takes {due} of the numbers from {self.faces[0]} to {self.faces[-1]}.")
        played = self._play(move, sheets)
        if played.state.outcome in (None, self.outcome):
            return played
        return replace(played, lines=[*played.lines, Line(f"{played.state.headline}. {played.state.why}")])

    def part(self, move: Move) -> object:
        """What a move depends on. A tap is stale only if this has changed since it was seen."""
        return self

    @property
    def headline(self) -> str:
        return self.headline_of(self.outcome) if self.outcome else ""

    def label_of(self, outcome: Outcome) -> str:
        return "Standoff" if outcome == "tie" and self.lineup.settings.counted else outcome.label

    def headline_of(self, outcome: Outcome) -> str:
        label = self.label_of(outcome)
        party = "’s side" if len(self.lineup.side(0)) > 1 else ""
        return f"{label} for {self.lineup.leads[0].name}{party}" if outcome.rank else label

    @property
    def outcomes(self) -> list[Outcome]:
        """The outcomes that the Narrator can declare, best first."""
        counted = self.lineup.settings.counted
        victories = [Outcome.of(1, degree, counted=counted) for degree in (3, 2, 1, 0)]
        return [*victories, Outcome("tie"), *(each.reverse for each in reversed(victories))]

    @property
    def verdicts(self) -> Sequence[tuple[str, str]]:
        """Who has earned which outcome's consequences so far. The list only ever grows."""
        return self.verdicts_of(self.outcome) if self.outcome and self.over else ()

    def verdicts_of(self, outcome: Outcome) -> Sequence[tuple[str, str]]:
        return [(each.name, outcome.for_side(each.side)) for each in self.lineup.contestants]

    def consequence(self, sheet: Character, outcome: Outcome) -> Consequence | None:
        opponent = self.lineup.leads[1 - self.lineup.named(sheet.name).side]
        goal = self.lineup.goal or f"against {opponent.name}"
        return d20_consequence(sheet, outcome, self.lineup.settings, goal)


def dice_offers(verb: str, waiting: Sequence[Contestant], pairing: int = 0) -> Iterator[Offer]:
    """The Narrator can throw for all who are waiting; a hero, for themselves and any opposition."""
    yield Offer(Move(verb, pairing=pairing), verb.title(), dice=tuple(each.name for each in waiting))
    for hero in (each for each in waiting if each.hero):
        dice = tuple(each.name for each in waiting if each is hero or not each.hero)
        yield Offer(Move(verb, hero.name, pairing=pairing), verb.title(), dice=dice)


def thrown(
    move: Move, pair: tuple[Contestant, Contestant], faces: tuple[int | None, int | None]
) -> tuple[int | None, int | None]:
    """Both sides' faces after one of the moves of `dice_offers`."""
    new = iter(move.faces)
    for side, each in enumerate(pair):
        if faces[side] is None and (move.by in ("", each.name) or not each.hero):
            faces = put(faces, side, next(new))
    return faces
