"""Odds that are too large to work out, estimated by playing the contest many times."""

from __future__ import annotations

from collections import Counter
from math import inf
from random import Random
from threading import Lock
from time import monotonic
from typing import NamedTuple

from ..rules.contest.frame import Sheets
from ..rules.contest.state import ContestState
from ..rules.editions.settings import Settings
from ..rules.kinds.coins import CoinContest
from ..rules.kinds.house import HouseContest
from ..rules.kinds.scored import ScoredContest
from ..rules.kinds.wagered import DEFAULT_BID, WageredContest
from ..rules.outcome import Outcome
from ..rules.registering import remembered
from ..rules.sheet.character import Character, Key
from .distribution import Odds, estimated
from .playout import Spending, play_out, throw_dice
from .rolls import short_of_victory

PLAYS = 1_000
MOST_MOVES = 60_000  # in all, so a very long contest is played fewer times and has a wider margin
SLICE = 0.02  # seconds of work for one question from a page, which is the most that a tap then waits
_LONGEST_REMEMBERED = 12  # throws, past which a play seldom comes twice

_PLAIN_PLAY: dict[type[ContestState], str] = {
    CoinContest: (
        "With coins, both sides play their best, on the abilities of the scene’s category. Play goes on "
        "after a stalemate, and nobody tries a coup de grâce."
    ),
    ScoredContest: (
        "Stances are normal, whoever is free takes on an opponent at random, and pairings roll in turn."
    ),
    WageredContest: f"Every new bid is {DEFAULT_BID}.",
}


class _Ending(NamedTuple):
    outcome: Outcome
    stalemate: bool
    moves: int


class Sample:
    """The plays of one contest so far. The dice are always the same, so every seat gets the same figure."""

    def __init__(self, contest: ContestState, sheets: Sheets, spend: Spending, assumption: str) -> None:
        self._contest, self._sheets, self._spend, self._assumption = contest, sheets, spend, assumption
        self._outcomes: Counter[Outcome] = Counter()
        self._stalemates = self._moves = 0
        self._lock = Lock()
        # After the coins thrown so far: how many are thrown next, or how it ended.
        self._seen: dict[tuple[tuple[int, ...], ...], int | _Ending] = {}

    @property
    def done(self) -> bool:
        return self._outcomes.total() >= PLAYS or self._moves >= MOST_MOVES

    def odds(self, seconds: float = inf) -> Odds:
        """The estimate, after playing on until it is done or for about so long."""
        with self._lock:
            end = monotonic() + seconds
            while not self.done:
                played = self._play(self._outcomes.total())
                self._outcomes[played.outcome] += 1
                self._stalemates += played.stalemate
                self._moves += played.moves
                if monotonic() > end:
                    break
            assumption = f"An estimate from {self._outcomes.total():,} plays. {self._assumption}"
            return estimated(self._outcomes, self._stalemates, assumption, self._contest.lineup.settings)

    def _play(self, seed: int) -> _Ending:
        """Coins fall in few ways and decide everything, so each way is played only once."""
        dice, thrown = Random(seed), tuple[tuple[int, ...], ...]()
        while isinstance(seen := self._seen.get(thrown), int):
            thrown += (throw_dice(dice, self._contest.faces, seen),)
        if seen:
            return seen
        played = play_out(self._contest, self._sheets, Random(seed) if thrown else dice, self._spend)
        ending, path = _Ending(played.outcome, played.stalemate, played.moves), tuple(played.thrown)
        if isinstance(self._contest, CoinContest) and len(path) < _LONGEST_REMEMBERED:
            self._seen |= {path[:at]: len(faces) for at, faces in enumerate(path)}
            self._seen[path] = ending
        return ending


def sample_of(contest: ContestState, sheets: Sheets, spend: Spending, assumption: str) -> Sample:
    """Asking again about the same moment takes up the same sample."""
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


def plain_play(kind: type[ContestState]) -> str:
    """How the choices in a kind of contest are made when it is played out."""
    if issubclass(kind, HouseContest):
        return f"In “{kind.title}”, every choice is made at random."
    return _PLAIN_PLAY.get(kind, "")


def spending_in_words(spend: Spending, settings: Settings) -> str:
    point = settings.point_name
    return {
        "never": f"Heroes spend no {point}.",
        "needed": f"Heroes spend a {point} only where it helps against {short_of_victory(settings)}.",
        "freely": f"Heroes spend a {point} whenever it does anything.",
    }[spend]
