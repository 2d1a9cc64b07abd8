"""The odds from any moment of a contest at the table, quickly enough to follow every tap."""

from __future__ import annotations

from dataclasses import dataclass
from functools import singledispatch

from ..rules.coins import CoinContest
from ..rules.contest import ContestState
from ..rules.d20 import D20Contest
from ..rules.frame import Sheets, Side
from ..rules.group import GroupContest
from ..rules.scored import ScoredContest
from ..rules.simple import Pair
from ..rules.wagered import DEFAULT_BID, WageredContest
from . import d20, group, scored, wagered
from .arguments import counts
from .coins import MAX_USES, ways_to_play
from .distribution import Odds
from .position import Hint, Position
from .solver import Play

__all__ = ["Forecast", "Hint", "forecast"]

Plays = tuple[Play, Play]

# A board shows tenths of a per cent, and a tap must not wait for more than that.
_NEGLIGIBLE = 3e-7
_EFFORT = 30_000


@dataclass(frozen=True)
class Forecast:
    """The first side's odds. A coin contest adds each lead's `uses`, a `hint`, and a coup's `attacker`."""

    odds: Odds
    uses: Pair | None = None
    hint: Hint | None = None
    attacker: Side | None = None


def forecast(
    contest: ContestState, sheets: Sheets, *, uses: Pair | None = None, play: Plays = ("best", "best")
) -> Forecast | None:
    """The first side's odds from where a contest stands, or None if it is over or too large to work out.

    `uses` and `play` are for coin contests: `uses` replaces the estimate of what each lead has left. At a
    stalemate the odds are those of playing on, and from the offer of a coup de grâce they are the coup's.

    >>> from hqwidgets.odds.arguments import begun
    >>> from hqwidgets.rules.settings import Settings
    >>> contest = begun(D20Contest, ([17], [14]), Settings(), "first")
    >>> forecast(contest, {}).odds.victory
    Fraction(21, 25)
    """
    uses, play = None if uses is None else counts("uses", uses, 0, MAX_USES), ways_to_play(play)
    return None if contest.over else _forecast(contest, sheets, uses, play)


@singledispatch
def _forecast(contest: ContestState, sheets: Sheets, uses: Pair | None, play: Plays) -> Forecast | None:
    return None


@_forecast.register
def _coins(contest: CoinContest, sheets: Sheets, uses: Pair | None, play: Plays) -> Forecast:
    position = Position(contest, sheets, uses)
    return Forecast(position.odds(play), position.uses, position.hint(play), position.attacker)


@_forecast.register
def _d20(contest: D20Contest, *_: object) -> Forecast:
    return Forecast(d20.throw_odds(contest.throw))


@_forecast.register
def _group(contest: GroupContest, *_: object) -> Forecast | None:
    return Forecast(group.odds_from(contest)) if len(contest.throws) <= group.MAX_GROUP else None


@_forecast.register
def _scored(contest: ScoredContest, *_: object) -> Forecast | None:
    # With several a side, the odds would hang on who chooses to take on whom.
    odds = scored.odds_from(contest.pairings[0]) if len(contest.lineup.contestants) == 2 else None
    return Forecast(odds) if odds else None


@_forecast.register
def _wagered(contest: WageredContest, *_: object) -> Forecast | None:
    odds = wagered.odds_from(contest, DEFAULT_BID, negligible=_NEGLIGIBLE, effort=_EFFORT)
    return Forecast(odds) if odds else None
