"""The group contest: each hero rolls once, and the results add up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Self

from ..aftermath.aims import score_of
from ..aftermath.consequence import Consequence
from ..contest.frame import Contestant, Sheets
from ..contest.state import ContestState, Lineup, Move, Offer, Played, Verdict
from ..contest.throw import Throw
from ..copying import copy_with
from ..editions.settings import Settings, label_of, outcome_of
from ..errors import Refused
from ..outcome import Outcome
from ..roll.simple import Pair, SimpleContest
from ..sheet.character import Character, Key


def group_score(result: SimpleContest) -> Pair:
    """What one roll adds to each side's total."""
    if result.settings.features.successes:
        return result.results
    score = score_of(result.outcome, result.settings)
    return score * result.outcome.is_victory, score * result.outcome.is_defeat


def group_outcome(lead: int, settings: Settings) -> Outcome:
    gap = abs(lead)
    degree = gap if settings.features.degrees else (gap >= 2) + (gap >= 3) + (gap >= 5)
    return outcome_of(lead, degree, settings)


@dataclass(frozen=True)
class GroupContest(ContestState):
    kind = "group"
    title = "Group contest"
    many = True
    rolls_once = True

    throws: tuple[Throw, ...]

    @classmethod
    def check(cls, lineup: Lineup) -> None:
        super().check(lineup)
        first, second = lineup.side(0), lineup.side(1)
        if len(second) > len(first):
            raise Refused("Each hero rolls once, so the opposition cannot outnumber them.")
        if len(second) < len(first) and any(each.hero for each in second):
            raise Refused(
                "Each hero rolls once, so put the heroes on the first side, or make the sides even."
            )

    @classmethod
    def begin(cls, lineup: Lineup) -> Self:
        pairs = zip(lineup.side(0), cycle(lineup.side(1)))
        return cls(lineup, tuple(Throw(lineup.settings, pair, lineup.instigator) for pair in pairs))

    def _offers(self, sheets: Sheets) -> Iterator[Offer]:
        for pairing, throw in enumerate(self.throws):
            for offer in throw.offers(sheets, pairing):
                spending = offer.move.verb == "spend" and not offer.blocked
                yield copy_with(offer, note=self._promise(offer.move, sheets)) if spending else offer

    def _promise(self, spend: Move, sheets: Sheets) -> str:
        """The note on a Spend button: what the point does to the side's score or outcome."""
        after = self._play(spend, sheets).state
        if after.outcome and after.outcome != self.outcome:
            outcome = after.outcome.for_side(self.lineup[spend.by].side)
            return f"make it a {label_of(outcome, self.lineup.settings)} for the side"
        return f"make the score {after.totals[0]} : {after.totals[1]}"

    def _play(self, move: Move, sheets: Sheets) -> Played[Self]:
        played = self.throws[move.pairing].play(move, sheets)
        throws = (*self.throws[: move.pairing], played.state, *self.throws[move.pairing + 1 :])
        return Played(copy_with(self, throws=throws), played.lines, played.sheets)

    def throws_on_board(self) -> Iterator[tuple[str, Throw]]:
        return ((f"{pairing}", each) for pairing, each in enumerate(self.throws))

    def depends_on(self, move: Move) -> object:
        return [throw.depends_on(move) for throw in self.throws[move.pairing : move.pairing + 1]]

    @property
    def scores(self) -> Sequence[Pair]:
        return [group_score(throw.result) if throw.result else (0, 0) for throw in self.throws]

    @property
    def totals(self) -> Pair:
        one, two = map(sum, zip(*self.scores, strict=True))
        return one, two

    @property
    def outcome(self) -> Outcome | None:
        if any(None in throw.faces for throw in self.throws):
            return None
        one, two = self.totals
        return group_outcome(one - two, self.lineup.settings)

    @property
    def over(self) -> bool:
        return all(throw.settled for throw in self.throws)

    @property
    def why(self) -> str:
        one, two = self.totals
        unit = "successes" if self.lineup.settings.features.successes else "points"
        rules = dict.fromkeys(throw.ruled[1] for throw in self.throws if throw.ruled and throw.ruled[1])
        ruled = "".join(f" The house rule “{each}” had a say." for each in rules)
        return (
            f"The {unit} add up to {one} : {two}, a difference of {abs(one - two)}.{ruled}"
            if self.outcome
            else ""
        )

    def own_verdicts(self, rolls: Sequence[Outcome]) -> Sequence[Verdict]:
        """Each hero may have the outcome of their own roll, as well as the group's."""
        pairs = zip(self.throws, rolls, strict=True) if self.lineup.settings.features.own_rolls_count else ()
        return [(x.key, outcome.for_side(x.side)) for throw, outcome in pairs for x in throw.pair if x.hero]

    @property
    def firm_verdicts(self) -> Sequence[Verdict]:
        return self.own_verdicts([x.settled.outcome for x in self.throws if x.settled]) if self.over else ()

    @property
    def verdicts(self) -> Sequence[Verdict]:
        return [*self.firm_verdicts, *super().verdicts]

    def _due(self, verdicts: Sequence[Verdict], settled: int, *, over: bool) -> Iterable[int]:
        return range(settled, len(verdicts))

    def _consequence_at(self, place: int, who: Key, sheet: Character, outcome: Outcome) -> Consequence | None:
        if place >= len(self.firm_verdicts):
            return self.consequence(who, sheet, outcome)
        own = self.consequence(who, sheet, outcome)
        return own and copy_with(own, reason=f"{own.reason} on their own roll")

    def opponent(self, who: Key, outcome: Outcome) -> Contestant:
        throw = next(each for each in self.throws if who in each.keys)
        return throw.pair[1 - throw.keys.index(who)]
