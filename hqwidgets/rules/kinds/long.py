"""What the long contests share: all that can be done between two exchanges."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from ..aftermath.aims import Aim, Deed
from ..contest.frame import Contestant, Part, Sheets, Side, Source, best_of, other, switched
from ..contest.position import Position
from ..contest.state import Amount, ChronicleLine, ContestState, Move, Offer, Played, put
from ..contest.throw import Throw
from ..copying import copy_with
from ..editions.features import Features
from ..editions.settings import Settings, notated
from ..errors import Refused
from ..outcome import Outcome
from ..roll.simple import SimpleContest, check_rollable
from ..sheet.character import Key
from ..sheet.rating import signed

RESISTANCE = "Resistance"  # the key of the resistance to an assist, which is not a contestant
_DEEDS: dict[Deed, tuple[str, str]] = {  # each deed's words on a button, and in the chronicle
    "assist": ("Assist {}", "tries to assist {}"),
    "parting": ("Take a parting shot at {}", "takes a parting shot at {}"),
    "disengage": ("Disengage", "tries to get away from {}"),
}
_MODIFIERS: dict[str, Source] = {"situation": "situation", "stretch": "stretch", "resistance": "base"}
_TACTICS = (*_MODIFIERS, "switch", *_DEEDS)


def resistance(rating: int, side: Side) -> Contestant:
    parts = (Part("Resistance", rating, "base"),)
    return Contestant(RESISTANCE, "Resistance", side, rating=rating, parts=parts, bare=True)


@dataclass(frozen=True, kw_only=True)
class LongContest(ContestState):
    plain_play: ClassVar[str]  # the choices that a position's `next` takes for granted, in words

    changed: tuple[Contestant, ...] = ()  # contestants whose ability or total has changed since the line-up
    attempt: Throw | None = None  # an assist or the like, for which everything else waits
    attempts: tuple[Throw, ...] = ()  # the attempts that are over
    just_attempted: bool = False  # whether the last roll was an attempt
    reeling: bool = False  # whether the last to fall is still open to a parting shot

    @property
    @abstractmethod
    def position(self) -> Position: ...

    @abstractmethod
    def at(self, position: Any, /) -> Self:
        """A copy of the contest at another position, with the dice yet to be rolled."""

    @property
    @abstractmethod
    def next_throw(self) -> Throw:
        """The exchange that is being played."""

    def position_after(self, roll: SimpleContest) -> Position:
        """The position after a roll of `next_throw`, counting any stance or bid."""
        return self.position.next(roll)

    @property
    def still_in(self) -> Collection[Key]:
        """The contestants who have neither fallen nor left. Empty once the contest is over."""
        return () if self.over else [each.key for each in self.lineup.contestants if self._is_up(each)]

    def _is_up(self, each: Contestant) -> bool:
        return True

    def later(self, who: Key) -> Contestant:
        """A contestant as they will be after their next roll, which ends any situational modifier."""
        return each.with_part("situation", 0) if (each := self.now(who)).part("situation") else each

    def throws_on_board(self) -> Iterator[tuple[str, Throw | None]]:
        return ((f"attempt {n}", each) for n, each in enumerate((*self.attempts, self.attempt)))

    @abstractmethod
    def _exchanges(self, sheets: Sheets) -> Iterator[Offer]: ...

    @abstractmethod
    def _exchange(self, move: Move, sheets: Sheets) -> Played[Self]: ...

    @abstractmethod
    def _exchange_for(self, move: Move) -> object:
        """As `depends_on`, while no attempt is being made."""

    @abstractmethod
    def _rated(self) -> Self:
        """A copy in which every unrolled exchange uses its contestants' current totals."""

    @property
    @abstractmethod
    def _ready(self) -> Collection[Key]:
        """The contestants still in the contest who are not in the middle of a roll."""

    @abstractmethod
    def _aims(self, sheets: Sheets) -> Iterator[tuple[Key, Aim]]:
        """Each attempt that is open now, with who may make it."""

    @abstractmethod
    def _opposed(self, maker: Contestant, aim: Aim, amount: int | None) -> tuple[Aim, Contestant]:
        """The aim with any stake filled in, and the opponent or resistance that it is rolled against."""

    @abstractmethod
    def _attempted(self, throw: Throw, aim: Aim, outcome: Outcome, sheets: Sheets) -> Played[Self]:
        """What an attempt does, given its maker's outcome."""

    @abstractmethod
    def _yielding(self, who: Key) -> Self: ...

    @property
    @abstractmethod
    def _assisting(self) -> str:
        """What an assist risks and gains, in words."""

    @property
    def features(self) -> Features:
        return self.lineup.settings.features

    def now(self, who: Key) -> Contestant:
        return next((each for each in self.changed if each.key == who), None) or self.lineup[who]

    @property
    def everyone(self) -> Sequence[Contestant]:
        helpers = self.attempt.pair if self.attempt else ()
        inside = {RESISTANCE, *(each.key for each in self.lineup.contestants)}
        return (*self.lineup.contestants, *(each for each in helpers if each.key not in inside))

    @property
    def _parting(self) -> bool:
        return bool(self.attempt and self.attempt.aim and self.attempt.aim.deed == "parting")

    def _bystanders(self, sheets: Sheets) -> list[Key]:
        inside = {each.key for each in self.lineup.contestants}
        able = (who for who in sheets if who not in inside and not sheets[who].out_of_play)
        return [who for who in able if best_of(sheets[who].abilities, self.lineup.settings)]

    def _assists(self) -> list[tuple[Contestant, Aim]]:
        return [(x.pair[x.acting], x.aim) for x in self.attempts if x.aim and x.aim.deed == "assist"]

    def _offers(self, sheets: Sheets) -> Iterator[Offer]:
        if not self.attempt:
            yield from self._exchanges(sheets)
            return
        yield from self.attempt.offers(sheets)
        if self.attempt.untouched:
            yield Offer(
                Move("withdraw", self.attempt.keys[self.attempt.acting]), "Take it back", optional=True
            )

    def _tactics(self, sheets: Sheets) -> Iterator[Offer]:
        if self.attempt:
            ready = list(self.attempt.pair) if self.attempt.untouched else []
        else:
            ready = [] if self.over else [self.now(who) for who in self._ready]
        for each in ready:
            yield from self._modifiers(each)
            if not (self.attempt or each.bare) and self._may_switch:
                move, note = Move("switch", each.key), "The score stays as it is."
                yield Offer(move, "Switch ability", note, optional=True, ability="another")
        notes = {
            "assist": self._assisting,
            "parting": "Win one more roll to make the defeat worse. Lose, and they may be back in it.",
            "disengage": "It takes no roll, but gives up the prize."
            if self._gives_up
            else "Win a roll to get away unharmed. Lose it, and it scores as usual.",
        }
        for who, aim in () if self.attempt else self._aims(sheets):
            label = _DEEDS[aim.deed][0].format(self.lineup[aim.at].name)
            move = Move(aim.deed, who, "" if aim.deed == "disengage" else aim.at)
            yield Offer(
                move,
                label,
                notes[aim.deed],
                optional=True,
                amount=self._stake(aim),
                ability="" if aim.deed == "disengage" else "any",
                reopens=aim.deed == "parting",
            )

    def _modifiers(self, each: Contestant) -> Iterator[Offer]:
        """The Narrator's changes to a total."""
        features = self.lineup.settings.features
        if each.hero:
            amounts = {
                "situation": Amount(f"{each.name}’s situation", each.part("situation"), features.situations),
                "stretch": Amount(f"A stretch for {each.name}", each.part("stretch"), features.stretches),
            }
        else:
            whose = "" if each.key == RESISTANCE else f" for {each.name}"
            amounts = {"resistance": Amount(f"Resistance{whose}", each.part("base"))}
        for verb, amount in amounts.items():
            label = f"{verb.title()} for {each.name}" if each.hero else amount.label
            yield Offer(Move(verb, choice=each.key), label, optional=True, amount=amount)

    @property
    def _gives_up(self) -> bool:
        """Whether disengaging takes no roll, and is a defeat."""
        return self.features.giving_up

    def _stake(self, aim: Aim) -> Amount | None:
        """The stake that an attempt asks its maker for, if any."""
        return None

    @property
    def _may_switch(self) -> bool:
        return True

    def _play(self, move: Move, sheets: Sheets) -> Played[Self]:
        if move.verb in _MODIFIERS:
            return self._modify(move)
        if move.verb == "switch":
            each = self._using(self.now(move.by), move.ability, sheets)
            if each == self.now(move.by):
                raise Refused(f"Name another ability for {each.name} to switch to.")
            return self._rerate(each, f"{each.name} switches to {each.ability}.")
        if move.verb == "disengage" and self._gives_up:
            line = ChronicleLine(f"{self.lineup[move.by].name} disengages, and gives up the prize.")
            return Played(self._yielding(move.by), [line])
        if move.verb in _DEEDS:
            return self._begin_attempt(move, sheets)
        if move.verb == "withdraw":
            return Played(copy_with(self, attempt=None))
        return (
            self._roll_attempt(self.attempt, move, sheets) if self.attempt else self._exchange(move, sheets)
        )

    def _as_begun(self, each: Contestant) -> Contestant:
        return next((x for x in self.lineup.contestants if x.key == each.key), each)

    def _using(self, each: Contestant, ability: Key, sheets: Sheets) -> Contestant:
        if not ability or each.bare:
            return each
        return switched(each, self._as_begun(each), sheets[each.key], ability, self.lineup.settings)

    def _standing(self, who: Key) -> Contestant:
        return self.attempt.pair[self.attempt.keys.index(who)] if self.attempt else self.now(who)

    def _modify(self, move: Move) -> Played[Self]:
        each, amount = self._standing(move.choice), move.amount or 0
        if move.verb == "resistance":
            return self._rerate(
                each.with_part("base", amount or each.part("base")), f"{each.name} resists differently now."
            )
        amount = -abs(amount) if move.verb == "stretch" else amount
        words = "a stretch" if move.verb == "stretch" else "the situation, on the next roll"
        told = f"{each.name} has {signed(amount) if amount else 'nothing'} for {words}."
        return self._rerate(each.with_part(_MODIFIERS[move.verb], amount), told)

    def augmented(self, who: Key, part: Part) -> Self:
        """A copy with an augment that was given between exchanges, and lasts for the rest of the contest."""
        each = self.now(who)
        return self._changing(copy_with(each, parts=(*each.parts, part), rating=each.rating + part.amount))

    def _rerate(self, each: Contestant, told: str) -> Played[Self]:
        if each == self._standing(each.key):
            return Played(self)
        check_rollable(each.rating, self.lineup.settings)
        total = f"{each.name} stands at {notated(each.rating, self.lineup.settings)}."
        line = ChronicleLine(f"{told} {total}") if each.hero else ChronicleLine(told, total)
        if self.attempt:
            attempt = copy_with(self.attempt, pair=put(self.attempt.pair, each.side, each))
            return Played(copy_with(self, attempt=attempt), [line])
        return Played(self._changing(each), [line])

    def _changing(self, each: Contestant) -> Self:
        return copy_with(self, changed=(*(x for x in self.changed if x.key != each.key), each))._rated()

    def _after_roll(self, throw: Throw) -> Self:
        contest = copy_with(self, just_attempted=bool(throw.aim))
        for who in (each.key for each in self.lineup.contestants if each.key in throw.keys):
            if self.later(who) is not self.now(who):
                contest = contest._changing(self.later(who))
        # An augment that was granted while this roll waited for a point counts from the next.
        return contest._rated() if contest.changed else contest

    def _begin_attempt(self, move: Move, sheets: Sheets) -> Played[Self]:
        settings, sheet = self.lineup.settings, sheets[move.by]
        aim = next(
            aim
            for who, aim in self._aims(sheets)
            if (who, aim.deed) == (move.by, move.verb) and move.choice in ("", aim.at)
        )
        if move.by in self._bystanders(sheets) and (best := best_of(sheet.abilities, settings)):
            helper = Contestant(move.by, sheet.name, self.lineup[aim.at].side, hero=True)
            maker = self._using(helper, move.ability or best.label, sheets)
        else:
            maker = self._using(self.now(move.by), move.ability, sheets)
        check_rollable(maker.rating, settings)
        aim, against = self._opposed(maker, aim, move.amount)
        pair = put((maker, maker), other(maker.side), against)
        throw = Throw(self.rules_of_a_roll, pair, "second" if maker.side else "first", aim=aim)
        return Played(copy_with(self, attempt=throw), [ChronicleLine(self.words_for(throw))])

    def words_for(self, attempt: Throw) -> str:
        maker, aim = attempt.pair[attempt.acting], attempt.aim
        assert aim
        deed = _DEEDS[aim.deed][1].format(self.lineup[aim.at].name)
        means = f" with {maker.ability}" if maker.ability else ""
        return f"{maker.name} {deed}{means}{f', staking {aim.amount}' if aim.amount else ''}."

    @property
    def rules_of_a_roll(self) -> Settings:
        return self.lineup.settings

    def _roll_attempt(self, attempt: Throw, move: Move, sheets: Sheets) -> Played[Self]:
        played = attempt.play(move, sheets)
        throw = played.state
        if not (throw.settled and throw.aim):
            return Played(copy_with(self, attempt=throw), played.lines, played.sheets)
        done = copy_with(self, attempt=None, attempts=(*self.attempts, throw), reeling=False)
        effect = done._attempted(throw, throw.aim, throw.settled.outcome.for_side(throw.acting), sheets)
        lines = [*played.lines, ChronicleLine(throw.settled.reason(throw.names)), *effect.lines]
        return Played(effect.state._after_roll(throw), lines, played.sheets)

    def depends_on(self, move: Move) -> object:
        if self.attempt:
            return len(self.attempts), self.attempt.aim, self.attempt.depends_on(move)
        # Another player's roll does not make a tap on a tactic stale.
        return len(self.attempts), None if move.verb in _TACTICS else self._exchange_for(move)
