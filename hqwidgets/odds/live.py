"""The odds from any moment of a contest at the table, quickly enough to follow every tap."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import singledispatch

from ..rules.character import Ability, Character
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
from .rolls import none_spent
from .sampling import SLICE, Sample, plain_play, sample_of
from .solver import Play

__all__ = ["Forecast", "Hint", "forecast"]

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

    def odds_so_far(self) -> tuple[Odds, bool]:
        """The odds after a moment's more work, and whether asking again would better them."""
        if isinstance(self.source, Sample):
            return self.source.odds(SLICE), not self.source.done
        return self.source, False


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
    assumption = f"{plain_play(contest)} {none_spent(contest.lineup.settings)}".strip()
    return Forecast(exact_odds(contest) or sample_of(contest, sheets, "never", assumption))


def _coins(contest: CoinContest, sheets: Sheets, uses: Pair | None, play: Plays) -> Forecast:
    position = Position(contest, sheets, uses)
    source: Odds | Sample
    if position.whole or play != ("best", "best"):
        source = position.odds(play)
    else:
        leads = zip(contest.lineup.leads, uses or (), strict=False)
        counted = {lead.key: _with_uses(sheets[lead.key], number, contest) for lead, number in leads}
        unoffered = replace(contest, offered=None)
        source = sample_of(unoffered, {**sheets, **counted}, "freely", position.assumption(play))
    return Forecast(source, position.uses, position.hint(play), position.attacker)


def _with_uses(sheet: Character, uses: int, contest: CoinContest) -> Character:
    """A stand-in who has just so many uses."""
    return Character(sheet.name, tuple(Ability(f"{n}", None, contest.lineup.category) for n in range(uses)))


@singledispatch
def exact_odds(contest: ContestState) -> Odds | None:
    """The odds of a d20 kind if no more points are spent, where they can be worked out quickly."""
    return None


@exact_odds.register
def _d20(contest: D20Contest) -> Odds:
    return d20.throw_odds(contest.throw)


@exact_odds.register
def _group(contest: GroupContest) -> Odds | None:
    return group.odds_from(contest) if len(contest.throws) <= group.MAX_GROUP else None


@exact_odds.register
def _scored(contest: ScoredContest) -> Odds | None:
    # With several a side, the odds hang on who takes on whom.
    return scored.odds_from(contest.pairings[0]) if len(contest.lineup.contestants) == 2 else None


@exact_odds.register
def _wagered(contest: WageredContest) -> Odds | None:
    return wagered.odds_from(contest, DEFAULT_BID, negligible=_NEGLIGIBLE, effort=_EFFORT)
