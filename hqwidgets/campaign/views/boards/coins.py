"""The coin contest's board."""

from typing_extensions import TypedDict

from ....rules.contest.frame import Side
from ....rules.kinds.coins import CoinContest, Phase
from ....rules.kinds.exchange import Use
from ....rules.roll.simple import Pair
from .onlooker import Onlooker


class UseView(TypedDict):
    by: str
    side: Side
    ability: str
    text: str
    points: int | None
    payer: str


class CoinsBoard(TypedDict):
    phase: Phase
    turn: Side
    active: Side
    attacker: Side | None
    exchange: int
    opening: Pair
    coins: Pair
    draws: int
    said: tuple[str, str]
    tosses: tuple[int | None, int | None]
    points: Pair
    uses: list[UseView]
    last_uses: list[UseView]  # of the exchange before, whose last use ended it
    offered: UseView | None


def coins_board(contest: CoinContest, onlooker: Onlooker) -> CoinsBoard:
    lineup, exchange, offered = contest.lineup, contest.exchange, contest.offered

    def use_view(use: Use) -> UseView:
        sheet = onlooker.sheets.get(use.by)
        return {
            "by": lineup[use.by].name,
            "side": use.side,
            "ability": sheet[use.ability].label if sheet and use.ability in sheet else use.label,
            "text": use.text,
            "points": use.points,
            "payer": lineup[use.payer].name if lineup[use.payer].hero and lineup[use.by].hero else "",
        }

    return {
        "phase": contest.phase,
        "turn": contest.turn,
        "active": lineup.opener,
        "attacker": contest.attacker,
        "exchange": exchange.number,
        "opening": (lineup.leads[0].coins, lineup.leads[1].coins),
        "coins": contest.stakes.coins,
        "draws": contest.stakes.draws,
        "said": exchange.said,
        "tosses": exchange.tosses,
        "points": exchange.points,
        "uses": [use_view(use) for use in exchange.uses],
        "last_uses": [use_view(use) for use in contest.last.uses] if contest.last else [],
        # A hidden character's ability is told once it is used, not while it is only on offer.
        "offered": use_view(offered)
        if offered and (onlooker.is_narrator or lineup[offered.by].hero)
        else None,
    }
