"""Odds that are too large to work out, estimated by playing the contest many times."""

from collections import Counter
from math import inf
from random import Random
from threading import Lock
from time import monotonic

from ..rules.contest.frame import Sheets
from ..rules.contest.state import ContestState
from ..rules.editions.settings import Settings
from ..rules.outcome import Outcome
from ..rules.registering import remembered
from ..rules.sheet.character import Character, Key
from . import coin_playout, melee  # noqa: F401 (importing registers them)
from .dice import Purse, Spending
from .distribution import Odds, estimated
from .playout import playout_of
from .rolls import short_of_victory

PLAYS = 1_000
_ROUGH = 25  # with fewer plays, the margin is too wide for a page to show
EXCHANGES_IN_ALL = 200_000  # so a long contest gets fewer plays and a wider margin
SLICE = 0.02  # the seconds of sampling for one question from a page, and so the most that a tap waits


class Sample:
    """The plays of one contest so far. The seed is fixed, so every seat gets the same figure."""

    def __init__(self, contest: ContestState, sheets: Sheets, spend: Spending, assumption: str) -> None:
        self._contest, self._sheets, self._assumption = contest, sheets, assumption
        self._outcomes: Counter[Outcome] = Counter()
        self._stalemates = self._exchanges = 0
        self._lock, self._chance, self._playout = Lock(), Random(0).random, playout_of(contest)
        self._purse = purse_for(contest, sheets, spend)

    @property
    def done(self) -> bool:
        return self._outcomes.total() >= PLAYS or self._exchanges >= EXCHANGES_IN_ALL

    @property
    def is_rough(self) -> bool:
        return self._outcomes.total() < _ROUGH

    def odds(self, seconds: float = inf) -> Odds:
        """The estimate, after playing on until it is done or about `seconds` have passed."""
        with self._lock:
            end = monotonic() + seconds
            while not self.done:
                played = self._playout.play(self._chance, self._purse.copy(), self._sheets)
                self._outcomes[played.outcome] += 1
                self._stalemates += played.stalemate
                self._exchanges += played.exchanges
                if monotonic() > end:
                    break
            plays = f"An estimate from {self._outcomes.total():,} plays."
            assumption = " ".join(filter(None, (plays, self._playout.assumption, self._assumption)))
            return estimated(self._outcomes, self._stalemates, assumption, self._contest.lineup.settings)


def purse_for(contest: ContestState, sheets: Sheets, spend: Spending) -> Purse:
    pool = [each.key for each in contest.everyone if each.hero and contest.lineup.settings.shared_pool]
    return Purse({who: sheet.points for who, sheet in sheets.items()}, pool, spend)


def sample_of(contest: ContestState, sheets: Sheets, spend: Spending, assumption: str) -> Sample:
    """The sample for this moment of a contest. It is cached, so that asking again continues it."""
    own = tuple((each.key, sheets[each.key]) for each in contest.everyone)
    return _sample_of(contest, own, spend, assumption)


@remembered(64)
def _sample_of(
    contest: ContestState,
    sheets: tuple[tuple[Key, Character], ...],
    spend: Spending,
    assumption: str,
) -> Sample:
    return Sample(contest, dict(sheets), spend, assumption)


def spending_in_words(spend: Spending, settings: Settings) -> str:
    point = settings.point_name
    return {
        "never": f"Heroes spend no {point}.",
        "needed": f"Heroes spend a {point} only where it helps against {short_of_victory(settings)}.",
        "freely": f"Heroes spend a {point} whenever it does anything.",
    }[spend]
