"""A coin contest at the table as the solver sees it: the uses left, the odds, and what to do next."""

from dataclasses import dataclass

from ..rules.contest.frame import SIDES, Sheets, Side
from ..rules.contest.state import put
from ..rules.editions.in_force import in_force
from ..rules.kinds.coins import CoinContest
from ..rules.kinds.uses import uses_left
from ..rules.outcome import Outcome
from ..rules.roll.simple import Pair
from .coins import how_played
from .distribution import Odds, percent
from .solver import HOLD, Moment, Play, Pools, Solver, Tally, choices_of, measure, solver, trimmed

QUICK = 1_200  # the exchanges that can be solved between two taps


@dataclass(frozen=True)
class Hint:
    """Whether best play has `side` use an ability now, with that side's odds either way.

    `by` names who should use the ability if one is used: the lead, an ally or both.
    """

    side: Side
    use: bool
    if_used: Odds
    if_held: Odds
    sentence: str
    by: tuple[str, ...]


class CoinPosition:
    """Where a coin contest stands. An ability on offer but not yet ruled on counts as not yet used.

    If the sides have too many uses to solve quickly, the largest pools are cut and `whole` is False.
    """

    def __init__(self, contest: CoinContest, sheets: Sheets, uses: Pair | None) -> None:
        self.contest, lineup = contest, contest.lineup
        self.attacker = contest.turn if contest.phase == "coup" else contest.attacker
        coup = self.attacker is not None
        self.left = {
            x.key: uses_left(lineup, x, sheets[x.key], contest.proven, coup) for x in lineup.contestants
        }
        self.uses = uses or (self.left[lineup.leads[0].key], self.left[lineup.leads[1].key])
        allies = [sum(self.left[each.key] for each in lineup.side(side)[1:]) for side in SIDES]
        pools: Pools = (self.uses[0], allies[0]), (self.uses[1], allies[1])
        if self.attacker is None:
            self.pools = trimmed(contest.stakes.coins, pools, QUICK, in_force(lineup.settings, "exchange"))
        else:
            self.pools = pools = (min(self.uses[0], 1), 0), (min(self.uses[1], 1), 0)
        self.whole = self.pools == pools

    def odds(self, play: tuple[Play, Play]) -> Odds:
        """The first side's odds."""
        contest, solving = self.contest, self._solver(play)
        if contest.phase == "toss":
            tally = solving.before_tosses(self._start(play), contest.exchange.tosses)
        elif contest.phase != "use":
            tally = solving.before_tosses(self._start(play))
        elif contest.toss_due:
            tally = solving.before_extra_toss(self._now(play), contest.turn, self._free)
        else:
            tally = solving.turn(self._now(play), contest.turn, self._free)
        return self._odds(tally, play)

    def hint(self, play: tuple[Play, Play]) -> Hint | None:
        """Best play for the side whose turn it is, if it has a choice to make."""
        contest, side = self.contest, self.contest.turn
        if contest.phase != "use" or contest.toss_due:
            return None
        play = put(play, side, "best")
        now, choices = self._now(play), choices_of(self.pools[side], self._free)
        chosen, values = self._solver(play).best(now, side, choices)
        held, use, worth = values.pop(HOLD), chosen != HOLD, measure(now)
        if not values:
            return None
        best = chosen if use else (min if side else max)(values, key=lambda choice: worth(values[choice]))
        by = (contest.lead.name,) * best[0] + tuple(self._helpers[: best[1]])
        if_used, if_held = (self._odds(each, play).for_side(side) for each in (values[best], held))
        using, holding = self._chances(if_used, side), self._chances(if_held, side)
        if use and self.attacker is None and if_used.victory == if_held.victory and if_used != if_held:
            sentence = f"{' and '.join(by)} can get a better size of result by using an ability now: {using}."
        elif use:
            advice = f"{' and '.join(by)} should {'each ' * (len(by) > 1)}use an ability now"
            otherwise = "only puts that off" if if_used == if_held else f"gives {holding}"
            sentence = f"{advice}: {using}. Holding back {otherwise}."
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

    def _solver(self, play: tuple[Play, Play]) -> Solver:
        lineup = self.contest.lineup
        active = lineup.opener if self.attacker is None else self.attacker
        return solver(play, active, lineup.settings, "continue")

    def _start(self, play: tuple[Play, Play]) -> Moment:
        if self.attacker is None:
            return self._solver(play).opening(self.contest.stakes, self.pools)
        return Moment(None, self.pools)

    def _now(self, play: tuple[Play, Play]) -> Moment:
        return self._start(play)._replace(lead=self._solver(play).lead_of(self.contest.exchange.points))

    def _odds(self, tally: Tally, play: tuple[Play, Play]) -> Odds:
        draws = 0 if self.contest.phase == "stalemate" else self.contest.stakes.draws
        return self._solver(play).odds(tally, self.assumption(play), draws)

    @property
    def _helpers(self) -> list[str]:
        """The allies who could still bring an ability to this turn."""
        lineup, lead = self.contest.lineup, self.contest.lead
        return [lineup[who].name for who in self.contest.may_use if who != lead.key and self.left[who]]

    @property
    def _free(self) -> Pair:
        return int(self.contest.lead.key in self.contest.may_use), int(bool(self._helpers))

    def assumption(self, play: tuple[Play, Play]) -> str:
        lineup = self.contest.lineup
        names = lineup.leads[0].name, lineup.leads[1].name
        played = how_played(play, names, lineup.settings, "continue" if self.attacker is None else None)
        if self.attacker is not None:
            victim = names[1 - self.attacker]
            return f"These are the odds of the coup de grâce alone; {victim}’s Major Defeat stands. {played}"
        return (
            f"These are the odds if play goes on. {played}" if self.contest.phase == "stalemate" else played
        )


def in_words(odds: Odds) -> str:
    meets = f", with a {percent(odds.stalemate)} chance of a stalemate on the way" if odds.stalemate else ""
    return f"{percent(odds.victory)} to win and {percent(odds.defeat)} to lose{meets}"
