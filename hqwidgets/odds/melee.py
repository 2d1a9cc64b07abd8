"""A scored contest of several a side, played out."""

from collections.abc import Hashable, Sequence

from ..rules.contest.frame import Sheets, other
from ..rules.contest.state import ContestState, Verdict
from ..rules.kinds.melee import PLAIN, Melee, crowded
from ..rules.kinds.scored import ScoredContest
from ..rules.sheet.character import Key
from .dice import Chance, Dice, Purse, dice_for, dice_of
from .playout import MOST_EXCHANGES, STARTED_BY, TIE, Ending, Playout, quick_playout


@quick_playout.register(ScoredContest)
class MeleePlayout(Playout[ScoredContest]):
    """Plays in rounds, as the table does: whoever is free takes someone on, and then each pairing rolls."""

    def __init__(self, contest: ScoredContest) -> None:
        super().__init__(contest)
        self.assumption, self._melee = contest.plain_play, contest.melee
        self._ratings = {each.key: each.rating for each in contest.lineup.contestants}
        self._favoured = frozenset(who for who in self.keys if contest.now(who) != contest.later(who))
        #: The pairings whose present exchange has a stance or a die down.
        self._begun = {
            index: (dice_of(each.throw), each.stances)
            for index, each in contest.live.items()
            if each.stances != PLAIN or not each.throw.untouched
        }
        self._dice: dict[Hashable, list[Dice]] = {}

    def _between(self, one: Key, two: Key, against: dict[Key, int], favoured: frozenset[Key]) -> list[Dice]:
        """A pair's dice, one set for each acting side. The `favoured` still have a situational modifier."""
        key = one, two, against[one], against[two], one in favoured, two in favoured
        if not (found := self._dice.get(key)):
            first, second = (
                (self.contest.now if x in favoured else self.contest.later)(x) for x in (one, two)
            )
            ratings = [crowded(each.rating, against[each.key], self.settings) for each in (first, second)]
            rules = self.contest.rules_of_a_roll
            found = self._dice[key] = [dice_for(first, second, x, rules, *ratings) for x in STARTED_BY]
        return found

    def play(self, chance: Chance, purse: Purse, sheets: Sheets) -> Ending:
        melee, favoured, begun = self._melee, self._favoured, dict(self._begun)
        exchanges, last, acted = 0, -1, set[Key]()
        while all(melee.standing) and exchanges < MOST_EXCHANGES:
            order = [x for x in melee.live if x > last] if exchanges else []  # the rest of this round
            if is_new_round := not order:
                melee = self._all_engaged(melee)
                order = list(melee.live)
            against, scores, tables = melee.opponents(), list(melee.scores), dict[int, list[Dice]]()
            is_changed = False
            # Until somebody falls or gives way to an ally, only the scores move.
            while not is_changed and exchanges < MOST_EXCHANGES:
                for last in order:
                    (one, *first), (two, *second) = melee.sides[last]
                    if not (dice := tables.get(last)):
                        dice = tables[last] = self._between(one, two, against, favoured)
                        acted |= {one, two}
                    exchanges += 1
                    if begun and last in begun:
                        present, stances = begun.pop(last)
                        score = scores[last].next(
                            purse.settled(present.roll(chance), (one, two)).roll, stances
                        )
                        outcome = score.outcome(self.settings)
                    else:
                        landed = purse.settled(dice[scores[last].acting].roll(chance), (one, two))
                        score, outcome = landed.after(scores[last])
                    scores[last] = score
                    if is_changed := bool(outcome or first or second or (favoured and favoured & {one, two})):
                        favoured -= {one, two}
                        break
                is_changed |= not is_new_round
            melee = Melee(melee.standing, melee.sides, tuple(scores), melee.decided, melee.live).next(
                last, scores[last]
            )
        deciding = melee.deciding(self._ratings, self.settings)
        outcome = None if deciding is None else melee.scores[deciding].outcome(self.settings)
        return Ending(outcome or TIE, melee, exchanges, acted)

    def _all_engaged(self, melee: Melee) -> Melee:
        while free := melee.free():
            who, side = free[0]
            melee, _ = melee.engaging(who, side, melee.least_faced(other(side)), self.settings)
        return melee

    def part_of(self, ending: Ending, who: Key) -> Hashable:
        melee: Melee = ending.position
        own = [
            (x[1 - side][0], y.points)
            for x, y in zip(melee.sides, melee.scores, strict=True)
            for side in (0, 1)
            if who in x[side]
        ]
        return ending.outcome.is_victory, *own

    def finished(self, ending: Ending) -> tuple[ContestState, Sequence[Verdict]]:
        return (contest := self.contest.in_melee(ending.position)), contest.verdicts
