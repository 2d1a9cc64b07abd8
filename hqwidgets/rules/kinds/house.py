"""Kinds of contest that a table writes for itself.

Such a kind sees only its own state and the outcomes of rolls. Names, ratings, dice, Hero Points and secrets
are dealt with here, so it cannot get them wrong.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any, ClassVar, Self

from ..contest.frame import Sheets, Side
from ..contest.state import NARRATORS, ChronicleLine, ContestState, Lineup, Move, Offer, Played, put
from ..contest.throw import Throw
from ..errors import Refused
from ..outcome import Outcome
from ..roll.simple import Pair


@dataclass(frozen=True)
class Choice:
    """A move in a `Kind` of your own."""

    label: str
    """The words on its button."""
    side: Side | None = None
    """The side that makes it, 0 or 1, or None for the Narrator."""
    rolls: bool = True
    """Whether the chooser then starts a simple contest."""
    modifier: int = 0
    """What it adds to the chooser's rating in that contest."""
    note: str = ""
    """What it costs or does, written under the label."""


class Rolled(Outcome):
    """A roll's outcome with its dice, and without the ratings, which may be secret."""

    rolls: Pair
    results: Pair


class Kind:
    """Rules of your own for a contest of one against one. Subclass it as a dataclass, and `register_kind` it.

    Its fields are the state of play: numbers, words and tuples of them, with opening values as defaults.
    """

    name: ClassVar[str]
    """What `kind=` calls it, and what campaigns save it under."""
    title: ClassVar[str]
    """What pages call it."""

    def choices(self) -> Iterable[Choice]:
        """The moves that can be made now. It is not asked once there is an outcome."""
        raise NotImplementedError

    def after(self, choice: Choice, roll: Rolled | None) -> Self:
        """The state that follows a choice. `roll` is the first side's outcome, if the choice rolls.

        It also has both sides' dice as `roll.rolls`, and what they came to as `roll.results`.
        """
        raise NotImplementedError

    def outcome(self) -> Outcome | str | None:
        """The first side's outcome, or None while play goes on."""
        raise NotImplementedError

    def why(self) -> str:
        """How things stand, in a sentence. {first} and {second} are given the sides' names."""
        return ""

    def score(self) -> Pair | None:
        """Two numbers for the board to show, if the kind has any."""
        return None


REGISTERED: dict[str, type[Kind]] = {}


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


@dataclass(frozen=True)
class HouseContest(ContestState):
    """A contest of a table's own `Kind`. The kind's last answers are saved, to show if it is unregistered."""

    state: str = "{}"  # the fields of the `Kind`, as JSON
    choices: tuple[Choice, ...] = ()
    result: str | None = None
    reason: str = ""
    score: Pair | None = None
    chosen: Choice | None = None  # the choice whose roll is being made
    throw: Throw | None = None
    last: Throw | None = None
    exchange: int = 1

    @classmethod
    def missing(cls) -> str:
        if cls.kind in REGISTERED:
            return ""
        return (
            f"This needs the kind of contest “{cls.kind}”, which is not registered here. Run the code that "
            "registers it, or give its file to “hqwidgets serve --kinds”."
        )

    @classmethod
    def _rules(cls) -> type[Kind]:
        if cls.missing():
            raise Refused(cls.missing())
        return REGISTERED[cls.kind]

    @classmethod
    def begin(cls, lineup: Lineup) -> Self:
        return cls(lineup)._at(cls._rules()())

    def _at(self, rules: Any) -> Self:
        outcome = rules.outcome()
        choices = () if outcome else tuple(rules.choices())
        if not outcome and (not choices or len({(x.side, x.label) for x in choices}) < len(choices)):
            raise Refused(
                f"{self.title} must offer choices, each with its own label, until it has an outcome."
            )
        said = choices, outcome and str(Outcome(outcome)), rules.why(), rules.score()
        last, exchange = self.throw or self.last, self.exchange + bool(self.throw)
        return type(self)(self.lineup, json.dumps(asdict(rules)), *said, last=last, exchange=exchange)

    def _move(self, choice: Choice) -> Move:
        return Move(
            "choose", NARRATORS if choice.side is None else self.lineup.leads[choice.side].key, choice.label
        )

    def _offers(self, sheets: Sheets) -> Iterator[Offer]:
        if self.throw:
            return self.throw.offers(sheets)
        return (Offer(self._move(each), each.label, each.note) for each in self.choices)

    def _play(self, move: Move, sheets: Sheets) -> Played[Self]:
        if self.throw and self.chosen:
            played = self.throw.play(move, sheets)
            after, lines = replace(self, throw=played.state), played.lines
            if not (result := played.state.settled):
                return Played(after, lines, played.sheets)
            lines = [*lines, ChronicleLine(result.reason(played.state.names))]
            roll = Rolled(result.outcome)
            roll.rolls, roll.results = result.rolls, result.results
            return Played(after._after(self.chosen, roll), lines, played.sheets)
        choice, pair = next(each for each in self.choices if self._move(each) == move), self.lineup.leads
        line = ChronicleLine(
            f"{'The Narrator' if choice.side is None else pair[choice.side].name}: {choice.label}."
        )
        if not choice.rolls:
            return Played(self._after(choice, None), [line])
        side = self.lineup.opener if choice.side is None else choice.side
        pair = put(pair, side, replace(pair[side], rating=max(1, pair[side].rating + choice.modifier)))
        throw = Throw(self.lineup.settings, pair, "second" if side else "first")
        return Played(replace(self, chosen=choice, throw=throw), [line])

    def _after(self, choice: Choice, roll: Rolled | None) -> Self:
        fields = {name: _as_tuples(value) for name, value in json.loads(self.state).items()}
        return self._at(self._rules()(**fields).after(choice, roll))

    def throws_on_board(self) -> Iterator[tuple[str, Throw | None]]:
        yield from ((f"{self.exchange - 1}", self.last), (f"{self.exchange}", self.throw))

    def depends_on(self, move: Move) -> object:
        return self.state, self.last, self.throw and self.throw.depends_on(move)

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(self.result) if self.result else None

    @property
    def why(self) -> str:
        first, second = self.lineup.leads
        return second.name.join(each.replace("{first}", first.name) for each in self.reason.split("{second}"))


@cache
def house_contest(name: str) -> type[HouseContest]:
    """The contest class for a kind's name. It is the same class before and after the kind is registered."""
    return type("HouseContest", (HouseContest,), {"kind": name, "title": name.replace("_", " ").capitalize()})
