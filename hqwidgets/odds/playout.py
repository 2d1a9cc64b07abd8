"""Playouts: a contest played to its end automatically, for estimates and rehearsals."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field
from functools import singledispatch
from typing import Any, Generic, TypeVar

from ..rules.contest.frame import SIDES, Contestant, Sheets
from ..rules.contest.state import ContestState, Move, Verdict
from ..rules.copying import copy_with
from ..rules.kinds.d20 import D20Contest
from ..rules.kinds.group import GroupContest, group_outcome
from ..rules.kinds.long import LongContest
from ..rules.outcome import Outcome
from ..rules.roll.simple import Instigator, Pair
from ..rules.sheet.character import Key
from .dice import Chance, Dice, Landed, Purse, dice_for, dice_of
from .rolls import point_helps

C = TypeVar("C", bound=ContestState)
MOST_EXCHANGES = 2_000  # a contest that is still going after this many is called a tie
TIE = Outcome("tie")
STARTED_BY: tuple[Instigator, Instigator] = "first", "second"


@dataclass(slots=True)
class Ending:
    """How one play went. `position` is whatever its playout needs to work out the consequences."""

    outcome: Outcome
    position: Any
    exchanges: int
    acted: Collection[Key]  # those who threw a die or used an ability
    stalemate: bool = False
    checked: dict[Key, tuple[Key, ...]] = field(default_factory=dict)  # the boxes checked, by their owner


class Playout(Generic[C]):
    """Plays one contest any number of times. This base class makes real moves, so it suits any kind.

    The subclasses are quicker. This class still plays a long contest while an attempt is being rolled.
    """

    assumption = ""  # how it makes the contestants' choices, in words

    def __init__(self, contest: C) -> None:
        self.contest, self.settings = contest, contest.lineup.settings
        self.keys = [each.key for each in contest.lineup.contestants]

    def play(self, chance: Chance, purse: Purse, sheets: Sheets) -> Ending:
        contest, exchanges = self.contest, 0
        for _ in range(MOST_EXCHANGES):
            if contest.over:
                break
            if isinstance(contest, LongContest) and not contest.attempt:
                return playout_of(contest).play(chance, purse, sheets)
            held = {
                who: copy_with(sheet, hero_points=purse.points.get(who, 0)) for who, sheet in sheets.items()
            }
            move = self._move(contest, held, chance, purse)
            contest, exchanges = contest._play(move, held).state, exchanges + (len(move.faces) > 1)
        return Ending(contest.outcome or TIE, contest, exchanges, self.keys)

    def every_way(self, purse: Purse) -> Counter[Outcome] | None:
        """How many of the possible rolls give each outcome, where one roll is all that there is."""
        return None

    def _move(self, contest: C, sheets: Sheets, chance: Chance, purse: Purse) -> Move:
        offers = [each for each in contest._offers(sheets) if not (each.optional or each.blocked)]
        offer = offers[int(chance() * len(offers)) if offers[0].move.verb == "choose" else 0]
        if offer.move.verb == "spend":
            waiting = (x for _, x in contest.throws_on_board() if x and x.asked is not None)
            throw = next(each for each in waiting if offer.move.by in each.keys)
            side = throw.keys.index(offer.move.by)
            is_needed = point_helps(throw._with(throw.spent), throw._bumped(SIDES[side]), SIDES[side])
            if not (purse.spending == "freely" or (purse.spending == "needed" and is_needed)):
                return offers[1].move
            purse.pay(offer.move.by)
        return copy_with(
            offer.move, faces=tuple(contest.faces[int(chance() * len(contest.faces))] for _ in offer.dice)
        )

    def part_of(self, ending: Ending, who: Key) -> Hashable:
        """The part of an ending that one contestant's consequences depend on."""
        return ending.outcome

    def finished(self, ending: Ending) -> tuple[ContestState, Sequence[Verdict]]:
        """The contest to ask for the consequences, and the verdicts to ask about."""
        return self.contest, self.contest.verdicts_of(ending.outcome)


class SimplePlayout(Playout[D20Contest]):
    def __init__(self, contest: D20Contest) -> None:
        super().__init__(contest)
        self.dice, self._pair = dice_of(contest.throw), contest.throw.keys

    def settle(self, landed: Landed, purse: Purse) -> Ending:
        if purse.spending == "freely" or not self.contest.lineup.assured:
            landed = purse.settled(landed, self._pair)
        return Ending(self.contest.assuring(landed.roll.outcome), landed.roll.outcome, 1, self._pair)

    def play(self, chance: Chance, purse: Purse, sheets: Sheets) -> Ending:
        return self.settle(self.dice.roll(chance), purse)

    def every_way(self, purse: Purse) -> Counter[Outcome]:
        return self.dice.counted(lambda landed: self.settle(landed, purse.copy()).outcome)

    def part_of(self, ending: Ending, who: Key) -> Hashable:
        return Outcome(ending.position) if self.contest.lineup.assured else ending.outcome

    def finished(self, ending: Ending) -> tuple[ContestState, Sequence[Verdict]]:
        return self.contest, self.contest.verdicts_on(ending.position)


class GroupPlayout(Playout[GroupContest]):
    """Everyone rolls first. A point is then needed only while its owner's side is not winning."""

    def __init__(self, contest: GroupContest) -> None:
        super().__init__(contest)
        self.dice, self._pairs = [dice_of(x) for x in contest.throws], [x.keys for x in contest.throws]

    def settle(self, rolls: list[Landed], purse: Purse) -> Ending:
        lead = sum([each.lead for each in rolls])
        for place, landed in enumerate(rolls) if purse.spending != "never" else ():
            while (side := landed.asked) is not None:
                who, is_winning = self._pairs[place][side], (-lead if side else lead) > 0
                wishes = purse.points[who] and (purse.spending == "freely" or not is_winning)
                gain = landed.spent_on.lead - landed.lead if wishes else 0
                if wishes and (gain or purse.spending == "freely"):
                    purse.pay(who)
                    lead, landed = lead + gain, landed.spent_on
                else:
                    landed = landed.passed
            rolls[place] = landed
        return Ending(group_outcome(lead, self.settings), rolls, len(rolls), self.keys)

    def play(self, chance: Chance, purse: Purse, sheets: Sheets) -> Ending:
        return self.settle([each.roll(chance) for each in self.dice], purse)

    def every_way(self, purse: Purse) -> Counter[Outcome] | None:
        first, *others = self.dice
        return None if others else first.counted(lambda landed: self.settle([landed], purse.copy()).outcome)

    def part_of(self, ending: Ending, who: Key) -> Hashable:
        if not self.settings.features.own_rolls_count:
            return ending.outcome
        return ending.outcome, *(
            x.roll.outcome for x, pair in zip(ending.position, self._pairs, strict=True) if who in pair
        )

    def finished(self, ending: Ending) -> tuple[ContestState, Sequence[Verdict]]:
        own = self.contest.own_verdicts([each.roll.outcome for each in ending.position])
        return self.contest, [*own, *self.contest.verdicts_of(ending.outcome)]


class DuelPlayout(Playout[LongContest]):
    """Plays out any long contest that is one roll after another."""

    def __init__(self, contest: LongContest) -> None:
        super().__init__(contest)
        self.assumption, self._throw = contest.plain_play, contest.next_throw
        self._first, self._sides = dice_of(self._throw), [contest.lineup.side(side) for side in SIDES]
        self._later: dict[tuple[Pair, int], tuple[Dice, tuple[Key, Key]]] = {}

    def later(self, facing: Pair, acting: int) -> tuple[Dice, tuple[Key, Key]]:
        if not (found := self._later.get((facing, acting))):
            pair: list[Contestant] = [
                self.contest.later(self._sides[side][facing[side]].key) for side in SIDES
            ]
            dice = dice_for(pair[0], pair[1], STARTED_BY[acting], self._throw.settings)
            found = self._later[facing, acting] = dice, (pair[0].key, pair[1].key)
        return found

    def play(self, chance: Chance, purse: Purse, sheets: Sheets) -> Ending:
        position = self.contest.position_after(purse.settled(self._first.roll(chance), self._throw.keys).roll)
        outcome, exchanges, acted = position.outcome(self.settings), 1, {*self._throw.keys}
        while not outcome and exchanges < MOST_EXCHANGES:
            dice, keys = self.later(position.facing, position.acting)
            position, outcome = purse.settled(dice.roll(chance), keys).after(position)
            exchanges += 1
            acted.update(keys)
        return Ending(outcome or TIE, position, exchanges, acted)

    def part_of(self, ending: Ending, who: Key) -> Hashable:
        return (ending.outcome, ending.position) if self.contest.takes_resolve else ending.outcome

    def finished(self, ending: Ending) -> tuple[ContestState, Sequence[Verdict]]:
        return self.contest.at(ending.position), self.contest.verdicts_of(ending.outcome)


@singledispatch
def quick_playout(contest: ContestState) -> Playout[Any]:
    found = Playout(contest)
    found.assumption = f"In “{contest.title}”, every choice is made at random."
    return found


quick_playout.register(D20Contest, SimplePlayout)
quick_playout.register(GroupContest, GroupPlayout)
quick_playout.register(LongContest, DuelPlayout)


def playout_of(contest: ContestState) -> Playout[Any]:
    quick = quick_playout(contest)
    if not (isinstance(contest, LongContest) and contest.attempt):
        return quick
    found = Playout(contest)
    found.assumption = quick.assumption
    return found
