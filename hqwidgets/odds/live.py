"""The odds from any moment of a contest at the table, quickly enough to follow every tap."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from functools import singledispatch
from random import Random

from ..rules.coins import CoinContest
from ..rules.contest import ContestState, Move
from ..rules.d20 import D20Contest
from ..rules.frame import SITUATION, Sheets, Side
from ..rules.group import GroupContest
from ..rules.long import LongContest
from ..rules.outcome import Outcome
from ..rules.scored import ScoredContest
from ..rules.simple import Pair
from ..rules.wagered import DEFAULT_BID, WageredContest
from . import d20, group, scored, wagered
from .arguments import counts
from .coins import MAX_USES, ways_to_play
from .distribution import Odds, from_counts
from .playout import play_out
from .position import Hint, Position, stand_in
from .rolls import distinct_rolls, none_spent, tie_rule, who_started
from .sampling import SLICE, Sample, plain_play, sample_of, spending_in_words
from .solver import Play

__all__ = ["Forecast", "Hint", "forecast", "outlook"]

Plays = tuple[Play, Play]

# A board shows tenths of a per cent, and a tap must not wait for more than that.
_NEGLIGIBLE = 3e-7
_EFFORT = 30_000


@dataclass(frozen=True)
class Forecast:
    """The first side's odds. A coin contest adds each lead's `uses`, a `hint`, and a coup's `attacker`."""

    source: Odds | Sample
    uses: Pair | None = None
    hint: Hint | None = None
    attacker: Side | None = None

    @property
    def odds(self) -> Odds:
        """An estimate is taken to its end, which may be a second or two away."""
        return self.source.odds() if isinstance(self.source, Sample) else self.source

    @property
    def done(self) -> bool:
        """Whether no more work would better the odds."""
        return not isinstance(self.source, Sample) or self.source.done

    def odds_so_far(self, share: float = 1) -> Odds:
        """The odds after a moment's more work, or a `share` of one."""
        return self.source.odds(SLICE * share) if isinstance(self.source, Sample) else self.source


def forecast(
    contest: ContestState, sheets: Sheets, *, uses: Pair | None = None, play: Plays = ("best", "best")
) -> Forecast | None:
    """The first side's odds from where a contest stands, exact where that is quick, or None if it is over.

    `uses` and `play` are for coin contests: `uses` replaces the estimate of what each lead has left. At a
    stalemate the odds are those of playing on, and from the offer of a coup de grâce they are the coup's.

    >>> from hqwidgets.odds.arguments import begun
    >>> from hqwidgets.rules.settings import Settings
    >>> contest = begun(D20Contest, ([17], [14]), Settings(), "first")
    >>> forecast(contest, {}).odds.victory
    Fraction(21, 25)
    """
    uses, play = None if uses is None else counts("uses", uses, 0, MAX_USES), ways_to_play(play)
    if contest.over or contest.missing():
        return None
    if isinstance(contest, CoinContest):
        return _coins(contest, sheets, uses, play)
    assumption = f"{plain_play(type(contest))} {none_spent(contest.lineup.settings)}".strip()
    return Forecast(exact_odds(contest) or sample_of(contest, sheets, "never", assumption))


def _coins(contest: CoinContest, sheets: Sheets, uses: Pair | None, play: Plays) -> Forecast:
    position = Position(contest, sheets, uses)
    source: Odds | Sample
    if position.whole or play != ("best", "best"):
        source = position.odds(play)
    else:
        leads = zip(contest.lineup.leads, uses or (), strict=False)
        counted = {lead.key: stand_in(lead.name, number, contest.lineup.category) for lead, number in leads}
        unoffered = replace(contest, offered=None)
        source = sample_of(unoffered, {**sheets, **counted}, "freely", position.assumption(play))
    return Forecast(source, position.uses, position.hint(play), position.attacker)


def outlook(contest: ContestState, sheets: Sheets) -> Forecast | None:
    """The odds of a contest about to begin, if the heroes spend their points where those are needed."""
    settings = contest.lineup.settings
    has_points = any(each.hero and sheets[each.key].points for each in contest.lineup.contestants)
    if not (contest.rated and has_points and settings.hero_point_limit != 0):
        return forecast(contest, sheets)
    assumption = f"{plain_play(type(contest))} {spending_in_words('needed', settings)}".strip()
    if not isinstance(contest, D20Contest):
        return Forecast(sample_of(contest, sheets, "needed", assumption))
    ways: Counter[Outcome] = Counter()
    one, two = contest.throw.pair
    for rolled in distinct_rolls((one.rating, two.rating), settings):
        after = contest.play(Move("roll", faces=rolled.rolls), sheets).state
        ways[play_out(after, sheets, Random(0), "needed").outcome] += rolled.ways  # no die is left to roll
    started = tie_rule(settings, who_started(contest.lineup.instigator))
    return Forecast(from_counts(ways, f"{started} {assumption}", _rules=settings))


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
def _scored(contest: ScoredContest) -> Odds | None:
    # With several a side, the odds hang on who takes on whom.
    if len(contest.lineup.contestants) > 2 or not _repeats(contest):
        return None
    return scored.odds_from(contest.pairings[0])


@exact_odds.register
def _wagered(contest: WageredContest) -> Odds | None:
    if not _repeats(contest):
        return None
    capped = contest.capped(0), contest.capped(1)
    return wagered.odds_from(contest, DEFAULT_BID, capped, negligible=_NEGLIGIBLE, effort=_EFFORT)


def _repeats(contest: LongContest) -> bool:
    """Whether every roll to come is between the same two totals."""
    return not (contest.attempt or any(contest.now(x.key).part(SITUATION) for x in contest.lineup.leads))
