"""The d20 contest: a single simple contest, for a prize or with an aim."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from ..aftermath.consequence import Consequence
from ..contest.frame import Contestant, Sheets, Side
from ..contest.state import ContestState, Lineup, Move, Offer, Played, Verdict
from ..contest.throw import Throw
from ..copying import copy_with
from ..editions.settings import outcome_of
from ..outcome import Outcome
from ..sheet.character import Character, Key


@dataclass(frozen=True)
class D20Contest(ContestState):
    kind = "d20"
    title = "Simple contest"
    rolls_once = True
    is_simple = True

    throw: Throw

    @classmethod
    def begin(cls, lineup: Lineup) -> Self:
        settings = lineup.settings
        if lineup.aim and lineup.aim.deed == "hindrance":  # nobody pays to make their own flaw win
            settings = copy_with(settings, hero_point_limit=0)
        return cls(lineup, Throw(settings, lineup.leads, lineup.instigator))

    def _offers(self, sheets: Sheets) -> Iterator[Offer]:
        for offer in self.throw.offers(sheets):
            assured = self.lineup.assured and offer.move.verb == "spend" and not offer.blocked
            yield copy_with(offer, note="win it on better terms") if assured else offer

    def _play(self, move: Move, sheets: Sheets) -> Played[Self]:
        played = self.throw.play(move, sheets)
        return Played(copy_with(self, throw=played.state), played.lines, played.sheets)

    def throws_on_board(self) -> Iterator[tuple[str, Throw]]:
        yield "", self.throw

    def depends_on(self, move: Move) -> object:
        return self.throw.depends_on(move)

    @property
    def outcome(self) -> Outcome | None:
        return self.assuring(result.outcome) if (result := self.throw.result) else None

    def assuring(self, rolled: Outcome) -> Outcome:
        """The contest's outcome for a roll. An assured contest is won whatever the dice say."""
        assured = self.lineup.assured and not rolled.is_victory
        return outcome_of(1, 0, self.lineup.settings) if assured else rolled

    def bettered(self, who: Key, rise: int) -> Self | None:
        """Once the dice are down, a rise counts only if it betters the outcome."""
        own = self.lineup[who]
        was = own.part("base")
        after = self.with_contestants(lambda x: x.with_part("base", was + rise) if x.key == who else x)
        after = copy_with(after, throw=after.throw.with_ruling())
        ranks = [each.outcome.for_side(own.side).rank for each in (self, after) if each.outcome]
        return after if rise and (not ranks or ranks[1] > ranks[0]) else None

    @property
    def over(self) -> bool:
        return self.throw.settled is not None

    @property
    def can_be_left(self) -> bool:
        return self.outcome is not None

    @property
    def why(self) -> str:
        if not (result := self.throw.result):
            return ""
        reason, outcome = result.reason(self.throw.names), self.assuring(result.outcome)
        if outcome != result.outcome:
            reason += f" The prize is won all the same{', at a price' if result.outcome.is_defeat else ''}."
        return (
            f"{reason} {self.lineup.aim.told(outcome, self.lineup.settings)}" if self.lineup.aim else reason
        )

    def headline_of(self, outcome: Outcome, side: Side = 0) -> str:
        headline, aim = super().headline_of(outcome, side), self.lineup.aim
        return f"{headline}’s {aim.name}" if aim and aim.deed == "hindrance" and outcome.rank else headline

    @property
    def verdicts(self) -> Sequence[Verdict]:
        """The dice set the benefit or the cost even of an assured contest."""
        return self.verdicts_on(self.throw.settled.outcome) if self.throw.settled else ()

    def verdicts_of(self, outcome: Outcome) -> Sequence[Verdict]:
        if self.lineup.assured and outcome.is_victory and not self.lineup.aim:
            return self.verdicts_on(self.throw.result.outcome) if self.throw.result else ()
        return self.verdicts_on(outcome)

    def verdicts_on(self, outcome: Outcome) -> Sequence[Verdict]:
        """The verdicts for a rolled outcome. With an aim, they go to the roller and the target."""
        if not (aim := self.lineup.aim):
            return super().verdicts_of(outcome)
        maker = self.lineup.leads[0].key
        return [
            (who, self.assuring(outcome)) for who in dict.fromkeys((maker, maker if aim.contest else aim.at))
        ]

    def consequence(self, who: Key, sheet: Character, outcome: Outcome) -> Consequence | None:
        if not (aim := self.lineup.aim):
            return super().consequence(who, sheet, outcome)
        made = (
            aim.for_maker(sheet, outcome, self.lineup.settings) if who == self.lineup.leads[0].key else None
        )
        return made or (aim.for_target(sheet, outcome, self.lineup.settings) if who == aim.at else None)

    def _earning_xp(self, hero: Contestant, outcome: Outcome) -> Iterable[Key]:
        """A flaw earns XP when it hinders, and when it has its way."""
        aim, usual = self.lineup.aim, super()._earning_xp(hero, outcome)
        if aim and aim.deed in ("hindrance", "augment"):
            return (aim.what,) if outcome.is_victory and aim.deed == "hindrance" else ()
        return (*usual, aim.what) if aim and aim.deed == "resist" and not outcome.is_victory else usual
