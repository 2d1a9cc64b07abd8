"""The odds from any moment of a contest at the table, quickly enough to follow every tap."""

from dataclasses import dataclass, replace
from functools import singledispatch
from math import inf

from ..rules.contest.frame import Sheets, Side
from ..rules.contest.state import ContestState
from ..rules.editions.in_force import missing_rules, rules_in_words
from ..rules.kinds.coins import CoinContest
from ..rules.kinds.d20 import D20Contest
from ..rules.kinds.group import GroupContest
from ..rules.kinds.long import LongContest
from ..rules.kinds.uses import stand_in
from ..rules.kinds.wagered import DEFAULT_BID, WageredContest
from ..rules.roll.simple import Pair
from . import d20, group, scored, wagered
from .arguments import counts
from .coins import MAX_USES, ways_to_play
from .distribution import Odds, from_counts
from .playout import playout_of
from .position import CoinPosition, Hint
from .rolls import none_spent, tie_rule, who_started
from .sampling import SLICE, Sample, purse_for, sample_of, spending_in_words
from .solver import Play

Plays = tuple[Play, Play]

# A board shows tenths of a per cent, and a tap must not wait for more than that.
_NEGLIGIBLE = 3e-7
_EFFORT = 30_000


@dataclass(frozen=True)
class Forecast:
    """The first side's odds. A coin contest adds each lead's `uses`, a `hint`, and a coup's `attacker`.

    On the d20 the odds are for the dice alone, and `with_points` has them with points spent as needed.
    """

    source: Odds | Sample
    uses: Pair | None = None
    hint: Hint | None = None
    attacker: Side | None = None
    with_points: Odds | Sample | None = None

    @property
    def odds(self) -> Odds:
        """The final odds. Finishing an estimate may take a second or two."""
        helped = self.with_points
        return _after(self.source)._copy(0, (lambda: _after(helped)) if helped else None)

    @property
    def done(self) -> bool:
        """Whether no more work would better the odds."""
        return not self._unfinished

    @property
    def _unfinished(self) -> int:
        return sum(isinstance(each, Sample) and not each.done for each in (self.source, self.with_points))

    def odds_so_far(self, share: float = 1) -> Odds:
        """The odds after one more `SLICE` of sampling, or a `share` of a slice."""
        seconds = later = SLICE * share / max(1, self._unfinished)
        if isinstance(self.source, Sample) and self.source.is_rough:  # a page shows this figure first
            seconds, later = SLICE * share, 0
        helped = _after(self.with_points, later) if self.with_points else None
        return _after(self.source, seconds)._copy(0, (lambda: helped) if helped else None)


def _after(source: Odds | Sample, seconds: float = inf) -> Odds:
    return source.odds(seconds) if isinstance(source, Sample) else source


def forecast(
    contest: ContestState, sheets: Sheets, *, uses: Pair | None = None, play: Plays = ("best", "best")
) -> Forecast | None:
    """The first side's odds from where a contest stands, exact where that is quick, or None if it is over.

    `uses` and `play` are for coin contests: `uses` replaces the estimate of what each lead has left. At a
    stalemate the odds are those of playing on, and from the offer of a coup de grâce they are the coup's.

    >>> from hqwidgets.odds.arguments import begun
    >>> from hqwidgets.rules.editions.settings import Settings
    >>> contest = begun(D20Contest, ([17], [14]), Settings(), "first")
    >>> forecast(contest, {}).odds.victory
    Fraction(21, 25)
    """
    uses, play = None if uses is None else counts("uses", uses, 0, MAX_USES), ways_to_play(play)
    if contest.over or contest.missing() or missing_rules(contest.lineup.settings):
        return None
    return _forecast(contest, sheets, uses, play)


@singledispatch
def _forecast(contest: ContestState, sheets: Sheets, uses: Pair | None, play: Plays) -> Forecast:
    assumption = none_spent(contest.lineup.settings) + rules_in_words(contest.lineup.settings)
    alone = exact_odds(contest) or sample_of(contest, sheets, "never", assumption)
    return Forecast(alone, with_points=_with_points(contest, sheets) or alone)


@_forecast.register
def _coins(contest: CoinContest, sheets: Sheets, uses: Pair | None, play: Plays) -> Forecast:
    position = CoinPosition(contest, sheets, uses)
    source: Odds | Sample
    if position.whole or play != ("best", "best"):
        source = position.odds(play)
    else:
        leads = zip(contest.lineup.leads, uses or (), strict=False)
        counted = {lead.key: stand_in(lead.name, number, contest.lineup.category) for lead, number in leads}
        unoffered = replace(contest, offered=None)
        source = sample_of(unoffered, {**sheets, **counted}, "freely", position.assumption(play))
    return Forecast(source, position.uses, position.hint(play), position.attacker)


def _with_points(contest: ContestState, sheets: Sheets) -> Odds | Sample | None:
    """The odds if the heroes spend points as needed, or None if they have none to spend."""
    settings = contest.lineup.settings
    if settings.hero_point_limit == 0 or not any(x.hero and sheets[x.key].points for x in contest.everyone):
        return None
    assumption, playout = spending_in_words("needed", settings), playout_of(contest)
    if not (ways := playout.every_way(purse_for(contest, sheets, "needed"))):
        return sample_of(contest, sheets, "needed", assumption)
    started = tie_rule(settings, who_started(contest.lineup.instigator))
    return from_counts(ways, f"{started} {assumption}", _rules=settings)


@singledispatch
def exact_odds(contest: ContestState) -> Odds | None:
    """The odds of a d20 kind if no more points are spent, where they can be worked out quickly."""
    return None


@exact_odds.register
def _d20(contest: D20Contest) -> Odds:
    return d20.odds_from(contest)


@exact_odds.register
def _group(contest: GroupContest) -> Odds | None:
    return group.odds_from(contest) if len(contest.throws) <= group.MAX_GROUP else None


@exact_odds.register
def _long(contest: LongContest) -> Odds | None:
    # With several a side, the odds hang on who takes on whom.
    return None if len(contest.lineup.contestants) > 2 or contest.attempt else scored.odds_from(contest)


@exact_odds.register
def _wagered(contest: WageredContest) -> Odds | None:
    if contest.attempt:
        return None
    return wagered.odds_from(
        contest, DEFAULT_BID, contest.position.capped, negligible=_NEGLIGIBLE, effort=_EFFORT
    )
