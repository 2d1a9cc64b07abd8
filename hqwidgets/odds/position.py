"""A coin contest at the table as the solver sees it: the uses left, the odds, and what to do next."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from ..rules.character import ability_key
from ..rules.coins import CoinContest
from ..rules.contest import put
from ..rules.frame import SIDES, Contestant, Sheets, Side
from ..rules.outcome import Outcome
from ..rules.simple import Pair
from ..rules.stakes import Stakes
from .coins import how_played, uses_of
from .distribution import Odds, percent
from .solver import HOLD, Moment, Play, Solver, choices_of, measure, odds_of, opening, solver


@dataclass(frozen=True)
class Hint:
    """Whether best play has `side` use an ability now, with that side's odds either way.

    `by` names who would bring one in the best way of using: the lead, an ally or both.
    """

    side: Side
    use: bool
    if_used: Odds
    if_held: Odds
    sentence: str
    by: tuple[str, ...]


class Position:
    """Where a coin contest stands. An ability on offer but not yet ruled on counts as not yet used."""

    def __init__(self, contest: CoinContest, sheets: Sheets, uses: Pair | None) -> None:
        self.contest, lineup = contest, contest.lineup
        self.attacker = contest.turn if contest.phase == "coup" else contest.attacker
        self.left = {each.key: self._estimate(each, sheets) for each in lineup.contestants}
        self.uses = uses or (self.left[lineup.leads[0].key], self.left[lineup.leads[1].key])
        allies = [sum(self.left[each.key] for each in lineup.side(side)[1:]) for side in SIDES]
        if self.attacker is not None:
            self.start = Moment(None, ((min(self.uses[0], 1), 0), (min(self.uses[1], 1), 0)))
        else:
            stakes = Stakes(contest.stakes.coins) if contest.phase == "stalemate" else contest.stakes
            self.start = opening(stakes, ((self.uses[0], allies[0]), (self.uses[1], allies[1])))

    def odds(self, play: tuple[Play, Play]) -> Odds:
        """The first side's odds."""
        contest, solving = self.contest, self._solver(play)
        if contest.phase == "toss":
            tally = solving.before_tosses(self.start, contest.exchange.tosses)
        elif contest.phase != "use":
            tally = solving.before_tosses(self.start)
        elif contest.toss_due:
            tally = solving.before_extra_toss(self._now, contest.turn, self._free)
        else:
            tally = solving.turn(self._now, contest.turn, self._free)
        return odds_of(tally, self._assumption(play))

    def hint(self, play: tuple[Play, Play]) -> Hint | None:
        """Best play for the side whose turn it is, if it has a choice to make."""
        contest, side = self.contest, self.contest.turn
        if contest.phase != "use" or contest.toss_due:
            return None
        play = put(play, side, "best")
        choices = choices_of(self.start.pools[side], self._free)
        values = {choice: self._solver(play).using(self._now, side, choice) for choice in choices}
        held, sign = values.pop(HOLD), -1 if side else 1
        if not values:
            return None
        worth = measure(self._now)
        best = max(values, key=lambda choice: sign * worth(values[choice]))
        use = sign * worth(values[best]) > sign * worth(held)
        by = (contest.lead.name,) * best[0] + tuple(self._helpers[: best[1]])
        if_used, if_held = (
            odds_of(each, self._assumption(play)).for_side(side) for each in (values[best], held)
        )
        using, holding = self._chances(if_used, side), self._chances(if_held, side)
        if use:
            advice = f"{' and '.join(by)} should {'each ' * (len(by) > 1)}use an ability now"
            sentence = f"{advice}: {using}. Holding back gives {holding}."
        elif worth(values[best]) == worth(held) and _size(if_used) > _size(if_held):
            sentence = f"{contest.lead.name} gains a better size of result by using an ability now: {using}."
        else:
            sentence = f"{contest.lead.name} should hold back: {holding}. Using an ability gives {using}."
        return Hint(side, use, if_used, if_held, sentence, by)

    def _chances(self, odds: Odds, side: Side) -> str:
        if self.attacker is None:
            return in_words(odds)
        theirs, name = odds.for_side(side != self.attacker), self.contest.lineup.leads[self.attacker].name
        minor, major = (percent(theirs[Outcome.of(-1, degree)]) for degree in (1, 2))
        return (
            f"{name} {percent(theirs.victory)} to finish it, {minor} a Minor Defeat and {major} a Major one"
        )

    def _estimate(self, contestant: Contestant, sheets: Sheets) -> int:
        """The uses left to a contestant, going by what is likely to be ruled relevant.

        All of a bare obstacle's abilities count, since they are just those that it can bring.
        """
        sheet, category = sheets[contestant.key], self.contest.lineup.category
        proven = {ability for who, ability in self.contest.proven if who == contestant.key}
        relevant = (
            each.label
            for each in sheet.abilities
            if contestant.bare or ability_key(each) in proven or (each.category == category and not each.flaw)
        )
        return uses_of(sheet, relevant, category, coup=self.attacker is not None)

    def _solver(self, play: tuple[Play, Play]) -> Solver:
        lineup = self.contest.lineup
        active = lineup.opener if self.attacker is None else self.attacker
        return solver(play, active, lineup.settings.ability_gives == "toss")

    @property
    def _now(self) -> Moment:
        one, two = self.contest.exchange.points
        return self.start._replace(lead=one - two)

    @property
    def _helpers(self) -> list[str]:
        """The allies who could still bring an ability to this turn."""
        lineup, lead = self.contest.lineup, self.contest.lead
        return [lineup[who].name for who in self.contest.may_use if who != lead.key and self.left[who]]

    @property
    def _free(self) -> Pair:
        return int(self.contest.lead.key in self.contest.may_use), int(bool(self._helpers))

    def _assumption(self, play: tuple[Play, Play]) -> str:
        lineup = self.contest.lineup
        names = lineup.leads[0].name, lineup.leads[1].name
        played = how_played(play, names, lineup.settings, coup=self.attacker is not None)
        if self.attacker is not None:
            victim = names[1 - self.attacker]
            return f"These are the odds of the coup de grâce alone; {victim}’s Major Defeat stands. {played}"
        if self.contest.phase == "stalemate":
            return f"These are the odds if play goes on. {played} Another stalemate ends it."
        return f"{played} A stalemate ends it."


def in_words(odds: Odds) -> str:
    stalemate = odds[Outcome("stalemate")]
    rest = f", with {percent(stalemate)} a stalemate" * bool(stalemate)
    return f"{percent(odds.victory)} to win and {percent(odds.defeat)} to lose{rest}"


def _size(odds: Odds) -> Fraction:
    return sum((outcome.rank * chance for outcome, chance in odds.items()), Fraction(0))
