"""The dice and coins that lie on a contest's board, each with what came of it."""

from collections.abc import Iterator
from dataclasses import dataclass

from .contest.frame import SIDES, Side
from .contest.state import ContestState
from .contest.throw import Throw
from .kinds.coins import FACES, CoinContest
from .kinds.exchange import Exchange
from .roll.simple import result_name
from .sheet.character import Key


@dataclass(frozen=True)
class Roll:
    """One die or coin. The rolls of one throw or exchange share a `place`, which never changes."""

    place: str
    side: Side
    who: Key
    name: str
    hero: bool
    face: int
    instigator: bool
    ability: str = ""
    rating: int | None = None  # a coin has none
    points_spent: int | None = 0
    result: str = ""
    lead: int | None = None  # 1 if its side won, 0 for a tie, -1 if it lost, and None until decided
    decided_by: str = ""
    ability_key: Key = ""


def rolls_on(contest: ContestState) -> Iterator[Roll]:
    if isinstance(contest, CoinContest):
        for exchange in filter(None, (contest.last, contest.exchange)):
            yield from _coins(contest, exchange)
    for place, throw in contest.throws_on_board():
        if throw:
            yield from _dice(place, throw)


def _dice(place: str, throw: Throw) -> Iterator[Roll]:
    result = throw.result
    for side, each, face in zip(SIDES, throw.pair, throw.faces, strict=True):
        if face is None:
            continue
        started = throw.instigator in ("both", ("first", "second")[side])
        die = place, side, each.key, each.name, each.hero, face, started, each.ability, each.rating
        if not result:
            yield Roll(*die, ability_key=each.ability_key)
            continue
        outcome, named = result.outcome.for_side(side), result_name(result.results[side], throw.settings)
        lead = outcome.is_victory - outcome.is_defeat
        yield Roll(*die, throw.spent[side], named, lead, result._decided_by, each.ability_key)


def _coins(contest: CoinContest, exchange: Exchange) -> Iterator[Roll]:
    lineup, (two, one), (mine, theirs) = contest.lineup, exchange.lost, exchange.tosses
    present = exchange is contest.exchange
    active = contest.attacker if present and contest.attacker is not None else lineup.opener
    lead = None if present and contest.phase in ("toss", "use") else (one > two) - (one < two)
    cause = "" if lead is None else "coins" if lead == (mine or 0) - (theirs or 0) else "abilities"
    cause = "house rule" if exchange.ruled else "nothing" if lead == 0 else cause
    for side in SIDES:
        uses = [each for each in exchange.uses if each.side == side]
        tossed = [(lineup.leads[side], exchange.tosses[side], "", sum(each.paid for each in uses))]
        if lineup.settings.ability_gives == "toss":
            tossed += [(lineup[each.by], each.points, each.label, 0) for each in uses]
        for who, face, ability, paid in tossed:
            if face is not None:
                coin = f"{exchange.number}", side, who.key, who.name, who.hero, face, side == active, ability
                own = lead and (-lead if side else lead)
                yield Roll(*coin, None, paid, FACES[face].title(), own, cause)
