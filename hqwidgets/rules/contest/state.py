"""What every kind of contest has in common: it offers moves, and each move gives a new state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, is_dataclass, replace
from itertools import chain
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from ..aftermath.aims import Aim
from ..aftermath.consequence import Consequence, d20_consequence, earning, ruled, without_passing_conditions
from ..editions.features import for_outcome
from ..editions.in_force import in_force
from ..editions.settings import Settings, label_of, outcome_of
from ..errors import Refused
from ..outcome import Outcome
from ..roll.simple import D20, Instigator, check_rollable
from ..sheet.character import Category, Character, Key
from .frame import Contestant, Sheets, Side, bearing_on

T = TypeVar("T")
Verdict = tuple[Key, str]  # a contestant, and the outcome whose consequences they have earned
Mark = Literal["", "session", "contest", "result", "notice"]  # a notice tells of what no board shows

NARRATORS = ""  # in place of a key, on a move that is the Narrator's own
_GIVING_WAY = ("pass", "hold", "withdraw", "spare", "disengage")


def put(pair: tuple[T, T], side: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if side else (value, pair[1])


@dataclass(frozen=True)
class Move:
    """A move `by` a contestant or the Narrator. Whoever makes it fills in the last four fields.

    The `choice` of an "offer" is an ability. That of any other move is a contestant or a word.
    """

    verb: str
    by: Key = NARRATORS
    choice: Key = ""
    pairing: int = 0
    faces: tuple[int, ...] = field(default=(), compare=False)
    amount: int | None = field(default=None, compare=False)
    text: str = field(default="", compare=False)
    ability: Key = field(default="", compare=False)  # the ability to switch to or attempt with


@dataclass(frozen=True)
class Amount:
    """A number that a move takes. It is typed, unless there are `steps` to pick from."""

    label: str
    value: int
    steps: tuple[int, ...] = ()


@dataclass(frozen=True)
class Offer:
    """A move that is open now, or `blocked` with the reason. `dice` lists whose faces the move needs.

    The contest waits for whoever has an offer that is not `optional`. Such a move always advances play.
    """

    move: Move
    label: str
    note: str = ""
    blocked: str = ""
    dice: tuple[Key, ...] = ()
    optional: bool = False
    amount: Amount | None = None
    ability: Literal["", "any", "another"] = ""  # which of the mover's abilities the move may name
    reopens: bool = False  # whether it can change the last verdict, as a parting shot does


@dataclass(frozen=True)
class ChronicleLine:
    """`text` for everyone, and an `aside` for the Narrator alone. Lines that stand out have a `mark`."""

    text: str = ""
    aside: str = ""
    mark: Mark = ""
    to: Key = ""  # a hero whose player must hear it


@dataclass(frozen=True)
class Played(Generic[T]):
    """The state after a move, what to tell, and the sheets that it changed."""

    state: T
    lines: Sequence[ChronicleLine] = ()
    sheets: Sheets = field(default_factory=dict)


@dataclass(frozen=True)
class Lineup:
    """What is fixed when a contest begins. The first contestant of each side is its lead."""

    settings: Settings
    contestants: tuple[Contestant, ...]
    instigator: Instigator = "first"
    category: Category = "physical"
    goal: str = ""
    assured: bool = False
    aim: Aim | None = None
    climax: bool = False

    def __getitem__(self, key: Key) -> Contestant:
        return next(each for each in self.contestants if each.key == key)

    def side(self, side: Side) -> list[Contestant]:
        return [each for each in self.contestants if each.side == side]

    @property
    def leads(self) -> tuple[Contestant, Contestant]:
        return self.side(0)[0], self.side(1)[0]

    @property
    def opener(self) -> Side:
        """The side that acts first."""
        return 1 if self.instigator == "second" else 0


@dataclass(frozen=True)
class ContestState(ABC):
    """A contest at one moment. Outcomes are for the first side."""

    kind: ClassVar[str]
    title: ClassVar[str]
    as_a_sequence: ClassVar[str] = ""  # its title at a table that calls long contests sequences
    faces: ClassVar[range] = D20
    many: ClassVar[bool] = False  # whether a side can have several contestants
    rated: ClassVar[bool] = True  # whether ratings count
    takes_resolve: ClassVar[bool] = False
    rolls_once: ClassVar[bool] = False  # whether each of the first side rolls just once
    is_simple: ClassVar[bool] = False  # whether it is a single roll, which can be assured or have an aim

    lineup: Lineup

    @classmethod
    @abstractmethod
    def begin(cls, lineup: Lineup) -> Self: ...

    @abstractmethod
    def _offers(self, sheets: Sheets) -> Iterator[Offer]: ...

    @abstractmethod
    def _play(self, move: Move, sheets: Sheets) -> Played[Self]: ...

    @property
    @abstractmethod
    def outcome(self) -> Outcome | None:
        """The outcome as it stands, which a Hero Point or a coup de grâce may yet change."""

    @property
    @abstractmethod
    def why(self) -> str:
        """The reason for the outcome, or for the score so far."""

    @property
    def epilogue(self) -> str:
        """What a recap should add to the outcome, if anything."""
        return ""

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def can_be_left(self) -> bool:
        """Whether the table can move on with nothing to come back to."""
        return self.over

    @property
    def engaged(self) -> Collection[Key]:
        """The contestants whose opening ability has come into play, so that the table may be told it."""
        return [each.key for each in self.lineup.contestants]

    @property
    def everyone(self) -> Sequence[Contestant]:
        """The contestants, and anyone who has stepped in for the moment."""
        return self.lineup.contestants

    def now(self, who: Key) -> Contestant:
        """A contestant as they stand at this moment."""
        return self.lineup[who]

    def bettered(self, who: Key, rise: int) -> Self | None:
        """A copy with someone's ability raised in mid-contest, or None where that cannot help."""
        return None

    @property
    def plays_in_rounds(self) -> bool:
        """Whether several pairings are due to have an exchange each, which the Narrator can roll at once."""
        return False

    @property
    def evenest_engagement(self) -> Move | None:
        """The move by which the first free contestant takes on whoever has the fewest opponents."""
        return None

    @classmethod
    def missing(cls) -> str:
        """A sentence on what must be registered before this kind can be played, or ""."""
        return ""

    @classmethod
    def check(cls, lineup: Lineup) -> None:
        """Refuse a line-up that cannot be played."""
        if not cls.many and len(lineup.contestants) > 2:
            raise Refused(f"A {cls.title.lower()} is one against one.")
        if cls.rated:
            check_rollable(min(each.rating for each in lineup.contestants), lineup.settings)

    def used_up(self, sheets: Sheets) -> Sheets:
        """The sheets that change as the contest begins, because it uses up their once-only conditions."""
        taking = self.lineup.contestants if self.rated and not self.lineup.aim else ()
        own = {each.key: sheets[each.key] for each in taking if each.key in sheets}
        return {
            who: without_passing_conditions(sheet)
            for who, sheet in own.items()
            if any(each.once for each in sheet.conditions)
        }

    def worn(self, sheets: Sheets) -> Sheets:
        """The sheets that the contest has worn down, as by lost resolve. Points and boxes are not counted."""
        return {}

    def throws_on_board(self) -> Iterator[tuple[str, Any]]:
        """A lasting name for each place on the board, with the `Throw` that lies there or None."""
        return iter(())

    def offers(self, sheets: Sheets) -> Iterator[Offer]:
        """The moves that advance the contest. `sheets` has the contestants and any heroes standing by."""
        return _unless_absent(self._offers(sheets), sheets)

    def tactics(self, sheets: Sheets) -> Iterator[Offer]:
        """Optional moves such as assists and modifiers. A parting shot stays open after the contest ends."""
        return _unless_absent(self._tactics(sheets), sheets)

    def _tactics(self, sheets: Sheets) -> Iterable[Offer]:
        return ()

    def offer_of(self, move: Move, sheets: Sheets) -> Offer:
        offer = next((x for x in chain(self.offers(sheets), self.tactics(sheets)) if x.move == move), None)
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
        if len(move.faces) != due:
            raise Refused(f"That takes {due} of the numbers from {self.faces[0]} to {self.faces[-1]}.")
        for face in (each for each in move.faces if each not in self.faces):
            raise Refused(f"{face} is not one of the numbers from {self.faces[0]} to {self.faces[-1]}.")
        played = self._play(move, sheets)
        if played.state.outcome in (None, self.outcome) and played.state.epilogue == self.epilogue:
            return played
        result = ChronicleLine(f"{played.state.headline}. {played.state.why}", mark="result")
        return replace(played, lines=[*played.lines, result])

    def depends_on(self, move: Move) -> object:
        """The part of the state that a move builds on. If it has changed, a tap is stale."""
        return self

    def with_contestants(self, change: Callable[[Contestant], Contestant]) -> Self:
        """A copy with each contestant changed, wherever in the state they stand."""

        def changed(value: Any) -> Any:
            if isinstance(value, Contestant):
                return change(value)
            if is_dataclass(value) and not isinstance(value, type | Settings):
                return replace(value, **{name: changed(each) for name, each in vars(value).items()})
            return tuple(map(changed, value)) if type(value) is tuple else value

        state: Self = changed(self)
        return state

    @property
    def headline(self) -> str:
        return self.headline_of(self.outcome) if self.outcome else ""

    def headline_of(self, outcome: Outcome, side: Side = 0) -> str:
        """The first side's outcome in words, as `side` sees it."""
        label = label_of(outcome.for_side(side), self.lineup.settings)
        party = "’s side" if len(self.lineup.side(side)) > 1 else ""
        return f"{label} for {self.lineup.leads[side].name}{party}" if outcome.rank else label

    @property
    def outcomes(self) -> list[Outcome]:
        """The outcomes that the Narrator can declare, best first."""
        victories = [outcome_of(1, degree, self.lineup.settings) for degree in (3, 2, 1, 0)]
        return [*victories, Outcome("tie"), *(each.reverse for each in reversed(victories))]

    @property
    def verdicts(self) -> Sequence[Verdict]:
        """The verdicts earned so far. The list only ever grows."""
        return self.verdicts_of(self.outcome) if self.outcome and self.over else ()

    @property
    def firm_verdicts(self) -> Sequence[Verdict]:
        """The verdicts earned along the way, which stand even if the Narrator overrides the outcome."""
        return ()

    def verdicts_of(self, outcome: Outcome) -> Sequence[Verdict]:
        return [(each.key, outcome.for_side(each.side)) for each in self.lineup.contestants]

    def opponent(self, who: Key, outcome: Outcome) -> Contestant:
        """The opponent against whom a contestant had this outcome."""
        return self.lineup.leads[1 - self.lineup[who].side]

    def _is_spared(self, who: Key) -> bool:
        return self.lineup.settings.consequences_for == "heroes" and not self.lineup[who].hero

    def consequence(self, who: Key, sheet: Character, outcome: Outcome) -> Consequence | None:
        """The state or the benefit that one verdict brings."""
        settings, own = self.lineup.settings, self.now(who)
        if self._is_spared(who):
            return None
        lead = own.part("base") - self.now(self.opponent(who, outcome).key).part("base")
        if outcome.is_victory and 0 < settings.features.inferior_by <= lead:
            return None
        return d20_consequence(sheet, outcome, settings, own.ability_key)

    def _besides(self, who: Key, sheet: Character, outcome: Outcome) -> Iterator[Consequence]:
        """What else a verdict brings: the benefits that a defeat loses, and any resources used up."""
        if self.lineup.aim or not self.rated:
            return
        own, depletion = self.now(who), self.lineup.settings.features.depletion
        for each in sheet.conditions if outcome.is_defeat else ():
            if each.lapses == "defeat" and (
                each.name in own.counted or each in bearing_on(sheet, own.ability_key)
            ):
                yield Consequence(sheet.name, outcome.label, mend=each.name, key=cast_key(who))
        for community, name, resource in own.resources:
            if change := for_outcome(depletion, outcome):
                yield Consequence(name, outcome.label, resource=(resource, change), key=cast_key(community))

    def consequences(
        self, verdicts: Sequence[Verdict], sheets: Sheets, settled: int = 0, *, over: bool = True
    ) -> Iterator[tuple[int, Consequence]]:
        """The consequences to propose, each with its verdict's index. The first `settled` are done."""
        after = dict(sheets)  # updated along the way, so that no ability earns XP twice
        heroes = {each.key for each in self.lineup.contestants if each.hero}
        settings = self.lineup.settings
        earns = settings.improvement == "experience" and not self.lineup.assured
        rules = () if self.lineup.aim else in_force(settings, "consequences")
        for place in self._due(verdicts, settled, over=over):
            who, outcome = verdicts[place][0], Outcome(verdicts[place][1])
            if who not in after:
                continue
            found, xp = self._consequence_at(place, who, after[who], outcome), []
            for ability in self._earning_xp(self.now(who), outcome) if earns and who in heroes else ():
                if (wiser := earning(after[who], ability)) is not after[who]:
                    after[who] = wiser
                    xp.append(ability)
            besides = list(self._besides(who, after[who], outcome))
            if found or xp or rules:
                usual = found or Consequence(after[who].name, label_of(outcome, settings))
                usual = replace(usual, xp=tuple(xp), key=cast_key(who))
                counts = not (rules and self.rated and self._is_spared(who))
                proposal = ruled(usual, outcome, rules) if rules and counts else usual
                if (found and proposal is usual) or proposal._effects:
                    yield place, proposal
            if found and found.condition and outcome.is_victory:  # a later benefit must beat this one
                after[who] = found.applied(after[who])
            yield from ((place, each) for each in besides)

    def _consequence_at(self, place: int, who: Key, sheet: Character, outcome: Outcome) -> Consequence | None:
        return self.consequence(who, sheet, outcome)

    def _due(self, verdicts: Sequence[Verdict], settled: int, *, over: bool) -> Iterable[int]:
        """Indexes of verdicts to propose: new defeats and ties, and once `over` each one's best victory.

        Whoever has fallen gains nothing by an earlier victory.
        """
        ranks = [Outcome(outcome).rank for _, outcome in verdicts]
        worst_first = sorted(range(len(ranks)), key=lambda place: (ranks[place], -place))
        fallen = {who for (who, _), rank in zip(verdicts, ranks, strict=True) if rank < 0}
        best = {verdicts[x][0]: x for x in worst_first if verdicts[x][0] not in fallen}.values()
        return (x for x, rank in enumerate(ranks) if ((over and x in best) if rank > 0 else x >= settled))

    def _earning_xp(self, hero: Contestant, outcome: Outcome) -> Iterable[Key]:
        """The abilities that earn XP: any that hindered, and the one that was defeated."""
        return (*hero.hindrances, hero.ability_key) if outcome.is_defeat else hero.hindrances


def cast_key(who: Key) -> int:
    """A contestant's key in the cast, or 0 for one who goes by a name."""
    return who if isinstance(who, int) else 0


def _unless_absent(offers: Iterable[Offer], sheets: Sheets) -> Iterator[Offer]:
    out = {key: sheet.name for key, sheet in sheets.items() if sheet.out_of_play}
    for offer in offers:
        absent = [out[key] for key in (offer.move.by, *offer.dice) if key in out] if out else []
        if absent and offer.move.verb not in _GIVING_WAY:
            offer = replace(offer, blocked=f"{absent[0]} is out of play.")
        yield offer


def dice_offers(verb: str, waiting: Sequence[Contestant], pairing: int = 0) -> Iterator[Offer]:
    """The Narrator can throw for all who are waiting; a hero, for themselves and any opposition."""
    yield Offer(Move(verb, pairing=pairing), verb.title(), dice=tuple(each.key for each in waiting))
    for hero in (each for each in waiting if each.hero):
        dice = tuple(each.key for each in waiting if each is hero or not each.hero)
        yield Offer(Move(verb, hero.key, pairing=pairing), verb.title(), dice=dice)


def thrown(
    move: Move, pair: tuple[Contestant, Contestant], faces: tuple[int | None, int | None]
) -> tuple[int | None, int | None]:
    """Both sides' faces after a move that `dice_offers` offered."""
    new = iter(move.faces)
    for side, each in enumerate(pair):
        if faces[side] is None and (move.by in (NARRATORS, each.key) or not each.hero):
            faces = put(faces, side, next(new))
    return faces
