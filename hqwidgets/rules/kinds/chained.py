"""The chained sequence: each lost round costs resolve, which is on the sheet and outlasts the contest."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from ..aftermath.aims import Aim
from ..aftermath.conditions import HURT
from ..aftermath.consequence import Consequence, related, suffering
from ..contest.frame import SIDES, Contestant, Part, Sheets, Side, other
from ..contest.state import ChronicleLine, Lineup, Move, Offer, Played, cast_key, put
from ..contest.throw import Throw
from ..copying import copy_with
from ..editions.settings import STEP, Settings, outcome_of
from ..errors import Refused
from ..outcome import Outcome
from ..roll.simple import Pair, SimpleContest
from ..sheet.character import Character, Key
from .long import LongContest, resistance

WORST_LOSS = 5  # the most resolve that one round costs, and the only loss that cannot be traded
Amounts = tuple[tuple[int, ...], tuple[int, ...]]  # a number for each contestant of each side


class Chain(NamedTuple):
    """Each contestant's resolve, and how much they have lost in this contest. `gone` lists who yielded."""

    resolve: Amounts
    lost: Amounts
    acting: Side = 0
    facing: Pair = (0, 0)
    gone: tuple[Pair, ...] = ()  # a side and a place in it

    @property
    def stage(self) -> tuple[int, ...]:
        return self.lost[0] + self.lost[1]

    def standing(self, side: Side) -> list[int]:
        return [at for at, left in enumerate(self.resolve[side]) if left > 0 and (side, at) not in self.gone]

    def losing(self, side: Side, place: int, loss: int) -> Chain:
        def changed(amounts: Amounts, by: int) -> Amounts:
            own = amounts[side]
            return put(amounts, side, (*own[:place], own[place] + by, *own[place + 1 :]))

        return self._replace(resolve=changed(self.resolve, -loss), lost=changed(self.lost, loss))

    def moving_on(self) -> Chain:
        """Each side's next contestant steps up. The last two stay facing once it is over."""
        left = [self.standing(side) for side in SIDES]
        if not all(left):
            return self
        one, two = (next((at for at in left[x] if at > self.facing[x]), left[x][0]) for x in SIDES)
        return self._replace(acting=other(self.acting), facing=(one, two))

    def next(self, roll: SimpleContest) -> Chain:
        loser: Side = 1 if roll.outcome.is_victory else 0
        return self.losing(loser, self.facing[loser], min(WORST_LOSS, abs(roll.outcome.rank))).moving_on()

    def outcome(self, settings: Settings) -> Outcome | None:
        """The degree goes by the last loser's total loss: 0 for 1, 1 for 2 or 3, and so on to 4 for 8."""
        if (side := next((each for each in SIDES if not self.standing(each)), None)) is None:
            return None
        return outcome_of(
            1 if side else -1, min(4, max(0, self.lost[side][self.facing[side]]) // 2), settings
        )


@dataclass(frozen=True)
class ChainedContest(LongContest):
    kind = "chained"
    title = "Chained sequence"
    many = True
    takes_resolve = True
    plain_play = "Nobody trades a loss or yields, and each side’s contestants roll in turn."

    throw: Throw
    chain: Chain
    exchange: int = 1
    last: Throw | None = None
    blow: tuple[Key, int] | None = None  # a hero's last loss, which they can trade until the next die

    @classmethod
    def check(cls, lineup: Lineup) -> None:
        super().check(lineup)
        for each in (each for each in lineup.contestants if each.resolve <= 0):
            raise Refused(f"{each.name} has no resolve left, and must recover first. Mend it on their sheet.")

    @classmethod
    def begin(cls, lineup: Lineup) -> Self:
        one, two = (tuple(each.resolve for each in lineup.side(side)) for side in SIDES)
        chain = Chain((one, two), ((0,) * len(one), (0,) * len(two)), lineup.opener)
        return cls(lineup, Throw(lineup.settings, lineup.leads, "first"), chain).at(chain)

    @property
    def position(self) -> Chain:
        return self.chain

    @property
    def next_throw(self) -> Throw:
        return self.throw

    def throws_on_board(self) -> Iterator[tuple[str, Throw | None]]:
        yield from ((f"{self.exchange - 1}", self.last), (f"{self.exchange}", self.throw))
        yield from super().throws_on_board()

    def at(self, chain: Chain) -> Self:
        one, two = (self.now(self.lineup.side(side)[chain.facing[side]].key) for side in SIDES)
        throw = Throw(self.lineup.settings, (one, two), "second" if chain.acting else "first")
        return copy_with(self, chain=chain, throw=throw)

    def _place(self, who: Key) -> tuple[Side, int]:
        side = self.lineup[who].side
        return side, [each.key for each in self.lineup.side(side)].index(who)

    def _is_up(self, each: Contestant) -> bool:
        return self._place(each.key)[1] in self.chain.standing(each.side)

    def resolve_of(self, who: Key) -> int:
        side, place = self._place(who)
        return self.chain.resolve[side][place]

    def worn(self, sheets: Sheets) -> Sheets:
        own = {x.key: sheets[x.key] for x in self.lineup.contestants if x.key in sheets and not x.bare}
        after = {
            who: sheet._with_resolve(self.resolve_of(who), self.lineup[who].hero)
            for who, sheet in own.items()
        }
        return {who: sheet for who, sheet in after.items() if sheet != own[who]}

    def _play(self, move: Move, sheets: Sheets) -> Played[Self]:
        played = self._trade(sheets) if move.verb == "trade" else super()._play(move, sheets)
        return copy_with(played, sheets={**played.sheets, **played.state.worn({**sheets, **played.sheets})})

    def _rated(self) -> Self:
        return self.at(self.chain) if self.throw.untouched else self

    @property
    def _ready(self) -> Collection[Key]:
        return [who for who in self.still_in if self.throw.untouched or who not in self.throw.keys]

    def _exchanges(self, sheets: Sheets) -> Iterator[Offer]:
        return iter(()) if self.over else self.throw.offers(sheets)

    def _exchange(self, move: Move, sheets: Sheets) -> Played[Self]:
        played = self.throw.play(move, sheets)
        if not (result := (throw := played.state).settled):
            return Played(copy_with(self, throw=throw, blow=None), played.lines, played.sheets)
        after, loser = self.at(self.chain.next(result)), throw.pair[result.outcome.is_victory]
        loss = self.resolve_of(loser.key) - after.resolve_of(loser.key)
        blow = (loser.key, loss) if loser.hero and 0 < loss < WORST_LOSS else None
        after = copy_with(after, exchange=self.exchange + 1, last=throw, blow=blow)._after_roll(throw)
        fate = f"{loser.name} loses {loss} resolve{', and is out' * (after.resolve_of(loser.key) <= 0)}."
        line = ChronicleLine(f"{result.reason(throw.names)} {fate if loss else 'Nothing changes.'}")
        return Played(after, [*played.lines, line], played.sheets)

    def _price(self, sheets: Sheets) -> Consequence | None:
        """The condition that the hero could take in place of their last loss of resolve, if any."""
        if not self.blow or self.attempt:
            return None
        sheet, (who, loss) = sheets[self.blow[0]], self.blow
        price = suffering(
            sheet, HURT + loss - 1, self.lineup.settings, "", related(sheet, self.now(who).ability_key)
        )
        return None if not price or price.out_of_play else price

    def _tactics(self, sheets: Sheets) -> Iterator[Offer]:
        if self.blow and (price := self._price(sheets)) and price.condition:
            label = f"Take {price.condition.effect} instead of losing {self.blow[1]} resolve"
            note = f"“{price.condition.name}” counts at once, and stays on the sheet."
            yield Offer(Move("trade", self.blow[0]), label, note, optional=True, reopens=self.over)
        yield from super()._tactics(sheets)

    def _trade(self, sheets: Sheets) -> Played[Self]:
        price = self._price(sheets)
        assert self.blow and price
        (who, loss), sheet = self.blow, price.applied(sheets[self.blow[0]])
        hero, taken, chain = self.now(who), sheet.conditions[-1], self.chain.losing(*self._place(who), -loss)
        part = Part(taken.name, taken.amount(hero.part("base")), "condition")
        hero = copy_with(hero, parts=(*hero.parts, part), rating=hero.rating + part.amount)
        hero = copy_with(
            hero, bumps_down=hero.bumps_down + taken.bump_down, counted=(*hero.counted, taken.name)
        )
        after = copy_with(self, blow=None).at(chain.moving_on() if self.over else chain)._changing(hero)
        return Played(after, [ChronicleLine(f"{price.sentence} That saves {loss} resolve.")], {who: sheet})

    def _aims(self, sheets: Sheets) -> Iterator[tuple[Key, Aim]]:
        ready = [self.lineup[who] for who in self._ready if self.throw.untouched and not self.over]
        for each in ready:
            yield each.key, Aim("disengage", self.throw.keys[other(each.side)])
            waiting = [
                x.key for x in ready if x.side == each.side and x.key not in (each.key, *self.throw.keys)
            ]
            if each.hero and self.resolve_of(each.key) < sheets[each.key].resolve_limit:
                yield from ((who, Aim("assist", each.key)) for who in (*waiting, *self._bystanders(sheets)))

    @property
    def _gives_up(self) -> bool:
        return True

    @property
    def _assisting(self) -> str:
        return "Win a roll to restore 1 of their resolve, and 1 more for each degree."

    def _opposed(self, maker: Contestant, aim: Aim, amount: int | None) -> tuple[Aim, Contestant]:
        earlier = sum(each.at == aim.at for _, each in self._assists())
        return aim, resistance(self.lineup.settings.resistance + STEP * earlier, other(maker.side))

    def _attempted(self, throw: Throw, aim: Aim, outcome: Outcome, sheets: Sheets) -> Played[Self]:
        gain = max(0, min(outcome.rank, sheets[aim.at].resolve_limit - self.resolve_of(aim.at)))
        chain = self.chain.losing(*self._place(aim.at), -gain)._replace(lost=self.chain.lost)
        line = ChronicleLine(f"{self.lineup[aim.at].name} regains {gain or 'no'} resolve.")
        return Played(copy_with(self, blow=None).at(chain), [line])

    def _yielding(self, who: Key) -> Self:
        side, place = self._place(who)
        chain = self.chain._replace(gone=(*self.chain.gone, (side, place)))
        return copy_with(self, blow=None).at(chain.moving_on() if who in self.throw.keys else chain)

    def _exchange_for(self, move: Move) -> object:
        return self.exchange, self.throw.keys, self.throw.depends_on(move)

    def _besides(self, who: Key, sheet: Character, outcome: Outcome) -> Iterator[Consequence]:
        yield from super()._besides(who, sheet, outcome)
        if self.lineup[who].hero and sheet.resolve_limit <= 0:
            yield Consequence(
                sheet.name, "With no resolve left for good", out_of_play=True, key=cast_key(who)
            )

    @property
    def outcome(self) -> Outcome | None:
        return self.chain.outcome(self.lineup.settings)

    @property
    def why(self) -> str:
        if not (outcome := self.outcome):
            return ""
        side = int(outcome.is_victory)
        place, name = self.chain.facing[side], self.throw.names[side]
        ending = "yields" if (side, place) in self.chain.gone else "runs out of resolve"
        return f"{name} {ending}, having lost {max(0, self.chain.lost[side][place])}."
