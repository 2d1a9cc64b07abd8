"""The scored contest's board."""

from typing_extensions import TypedDict

from ....rules.kinds.melee import TRACK
from ....rules.kinds.pairing import Pairing
from ....rules.kinds.scored import ScoredContest
from ....rules.roll.simple import Pair
from .attempt import AttemptView, attempt_view
from .onlooker import Onlooker
from .throw import ThrowView, throw_view


class PairingView(TypedDict):
    throw: ThrowView
    last: ThrowView | None
    points: Pair
    stances: tuple[str, str]
    exchange: int
    live: bool
    loser: int | None
    crowding: Pair
    waiting: tuple[list[str], list[str]]
    yielded: bool


class ScoredBoard(TypedDict):
    track: int
    pairings: list[PairingView]
    free: list[str]
    out: list[str]
    last_ended: int | None
    attempt: AttemptView | None


def scored_board(contest: ScoredContest, onlooker: Onlooker) -> ScoredBoard:
    live = contest.live

    def pairing_view(index: int, pairing: Pairing) -> PairingView:
        # A pairing that has ended shows its last roll that counted. Another's blow may have cut one short.
        last = pairing.last if pairing.last and pairing.last.keys == pairing.throw.keys else None
        throw = pairing.throw if index in live else last or pairing.throw.afresh()
        one, two = (contest.crowding(who) for who in throw.keys)
        first, second = ([contest.lineup[who].name for who in side] for side in pairing.waiting)
        return {
            "throw": throw_view(throw, onlooker),
            "last": throw_view(pairing.last, onlooker) if pairing.last and index in live else None,
            "points": pairing.points,
            "stances": pairing.stances,
            "exchange": pairing.exchange,
            "live": index in live,
            "loser": pairing.loser if pairing.outcome else None,
            "crowding": (one, two),
            "waiting": (first, second),
            "yielded": pairing.yielded is not None,
        }

    pairings = [pairing_view(*each) for each in enumerate(contest.pairings)]
    return {
        "track": TRACK,
        "pairings": pairings,
        "free": [each.name for each in contest.free],
        "out": [each.name for each in contest.lineup.contestants if each.key in contest.out],
        "last_ended": contest.decided[-1] if contest.decided else None,
        "attempt": attempt_view(contest, onlooker),
    }
