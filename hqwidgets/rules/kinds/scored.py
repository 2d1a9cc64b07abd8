"""The scored contest: pairings trade simple contests until one of a pair has five points against them."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, repeat
from typing import Self

from ..aftermath.aims import Aim
from ..aftermath.conditions import DAZED, HURT
from ..aftermath.consequence import Consequence, related, suffering
from ..contest.frame import SIDES, Contestant, Sheets, Side, other
from ..contest.state import ChronicleLine, Lineup, Move, Offer, Played, Verdict, cast_key, put
from ..contest.throw import Throw
from ..copying import copy_with
from ..editions.settings import STEP, Settings
from ..outcome import Outcome
from ..roll.simple import SimpleContest
from ..sheet.character import Character, Key
from ..text import plural
from .long import LongContest, resistance
from .melee import PLAIN, Melee, Score, Sides, crowded
from .pairing import Pairing


@lru_cache(maxsize=64)
def _one_point_a_roll(settings: Settings) -> Settings:
    return copy_with(settings, hero_point_limit=int(settings.hero_point_limit != 0))


def assist_resistance(earlier: int, settings: Settings) -> int:
    """The resistance to an assist, which grows with each earlier assist to the same teammate."""
    if settings.features.even_assists:
        return settings.resistance + STEP * earlier
    return settings.resistance + (0, 6, settings.very_high, 40)[min(earlier, 3)]


@dataclass(frozen=True)
class ScoredContest(LongContest):
    kind = "scored"
    title = "Scored contest"
    as_a_sequence = "Scored sequence"
    plain_play = "New stances are normal, and each round whoever is free takes on the least faced opponent."
    many = True

    pairings: tuple[Pairing, ...] = ()
    decided: tuple[int, ...] = ()  # pairings, in the order that they ended

    @classmethod
    def begin(cls, lineup: Lineup) -> Self:
        contest = cls(lineup)
        melee = contest.melee
        for pair in zip(*melee.standing, strict=False):
            melee, _ = melee.engaging(
                pair[lineup.opener], lineup.opener, pair[other(lineup.opener)], lineup.settings
            )
        return contest.in_melee(melee)._rated()

    @property
    def rules_of_a_roll(self) -> Settings:
        return _one_point_a_roll(self.lineup.settings)

    @property
    def melee(self) -> Melee:
        one, two = (tuple([each.key for each in self.lineup.side(side)]) for side in SIDES)
        return Melee.of(
            (one, two), [x.sides for x in self.pairings], [x.score for x in self.pairings], self.decided
        )

    def _seated(self, pairing: Pairing | None, sides: Sides, score: Score) -> Pairing:
        """A pairing with these contestants and score. Its dice stay if the score and rollers are the same."""
        if pairing and (pairing.score, pairing.throw.keys) == (score, (sides[0][0], sides[1][0])):
            throw = pairing.throw
        else:
            pair = self.now(sides[0][0]), self.now(sides[1][0])
            throw = Throw(self.rules_of_a_roll, pair, "second" if score.acting else "first")
        waiting = sides[0][1:], sides[1][1:]
        return copy_with(
            pairing or Pairing(throw),
            throw=throw,
            waiting=waiting,
            points=score.points,
            yielded=score.yielded,
        )

    def in_melee(self, melee: Melee) -> Self:
        """A copy at another position."""
        pairings = map(self._seated, chain(self.pairings, repeat(None)), melee.sides, melee.scores)
        return copy_with(self, pairings=tuple(pairings), decided=melee.decided)

    @property
    def position(self) -> Score:
        return self.pairings[0].score

    def at(self, score: Score) -> Self:
        return self.in_melee(self.melee.next(0, score))

    @property
    def next_throw(self) -> Throw:
        return self.pairings[0].throw

    def position_after(self, roll: SimpleContest, index: int = 0) -> Score:
        return self.pairings[index].score.next(roll, self.pairings[index].stances)

    def throws_on_board(self) -> Iterator[tuple[str, Throw | None]]:
        for number, each in enumerate(self.pairings):
            # A contestant who yields gets a copy of a shared pairing, whose last roll must not show twice.
            yield f"{number} {each.exchange - 1}", each.last if each.yielded is None else None
            yield f"{number} {each.exchange}", each.throw
        yield from super().throws_on_board()

    def crowding(self, who: Key) -> int:
        """What it costs a contestant to face more than one opponent."""
        return self.features.crowding * (self.melee.opponents().get(who, 1) - 1)

    def _rated(self) -> Self:
        pairings, against = list(self.pairings), (melee := self.melee).opponents()
        for index in (each for each in melee.live if pairings[each].throw.untouched):
            throw = pairings[index].throw
            one, two = (
                copy_with(x, rating=crowded(x.rating, against[x.key], throw.settings))
                for x in map(self.now, throw.keys)
            )
            pairings[index] = copy_with(pairings[index], throw=copy_with(throw, pair=(one, two)))
        return copy_with(self, pairings=tuple(pairings))

    @property
    def _ended(self) -> list[Pairing]:
        return [self.pairings[index] for index in self.decided]

    @property
    def out(self) -> set[Key]:
        return {who for each in self._ended for who in each.sides[each.loser]}

    @property
    def live(self) -> dict[int, Pairing]:
        return {index: self.pairings[index] for index in self.melee.live}

    def standing(self, side: Side) -> list[Contestant]:
        return [self.lineup[who] for who in self.melee.standing[side]]

    @property
    def free(self) -> list[Contestant]:
        return [self.lineup[who] for who, _ in self.melee.free()]

    def _is_up(self, each: Contestant) -> bool:
        return each.key not in self.out

    @property
    def plays_in_rounds(self) -> bool:
        return not self.attempt

    @property
    def evenest_engagement(self) -> Move | None:
        if self.over or self.attempt or not (free := self.free):
            return None
        return Move("engage", free[0].key, self.melee.least_faced(other(free[0].side)))

    def _pairing_of(self, who: Key) -> int | None:
        return self.melee.pairing_of(who, self.lineup[who].side)

    def _exchanges(self, sheets: Sheets) -> Iterator[Offer]:
        for index, pairing in self.live.items():
            yield from pairing.throw.offers(sheets, index)
            # Stances are fixed by the first die, so that nobody picks one having seen it.
            for who in pairing.throw.keys if pairing.throw.untouched else ():
                for stance in ("normal", "risky", "defensive"):
                    yield Offer(Move("stance", who, stance, index), stance.title(), optional=True)
        for free in self.free:
            for opponent in self.standing(other(free.side)):
                joined = self._pairing_of(opponent.key) if self.features.shared_pairings else None
                one, two = (0, 0) if joined is None else self.pairings[joined].points
                note = "" if joined is None else f"join in at {one} : {two}"
                yield Offer(Move("engage", free.key, opponent.key), f"Take on {opponent.name}", note)

    def _exchange(self, move: Move, sheets: Sheets) -> Played[Self]:
        if move.verb == "engage":
            return self._moving_on((move.by, move.choice))._engage(self.now(move.by), self.now(move.choice))
        pairing = self.pairings[move.pairing]
        if move.verb == "stance":
            mover = self.lineup[move.by]
            stances = put(pairing.stances, mover.side, str(move.choice))
            line = ChronicleLine(f"{mover.name} takes a {move.choice} stance.")
            return Played(self._with(move.pairing, copy_with(pairing, stances=stances)), [line])
        played, contest = pairing.throw.play(move, sheets), self._moving_on(pairing.keys)
        contest = contest._holding(move.pairing, copy_with(pairing, throw=played.state))
        return Played(contest, played.lines, played.sheets)

    def _play(self, move: Move, sheets: Sheets) -> Played[Self]:
        played = super()._play(move, sheets)
        while scored := played.state._scoring_a_roll(move.pairing):
            played = Played(scored.state, [*played.lines, *scored.lines], played.sheets)
        return played

    def _scoring_a_roll(self, first: int) -> Played[Self] | None:
        """The contest with one more settled roll scored, that of pairing `first` if it can be, or else None.

        A fall stops the loser's other pairings. If any of those has a roll that has yet to count, the fall
        waits until no roll is open to a point.
        """
        for index, pairing in sorted(enumerate(self.pairings), key=lambda each: each[0] != first):
            if not ((result := (throw := pairing.throw).settled) and index in (melee := self.melee).live):
                continue
            after = melee.next(index, score := self.position_after(result, index))
            stopped = (self.pairings[x].throw for x in melee.live if x != index and x not in after.live)
            if any(x.result for x in stopped) and any(x.throw.asked is not None for x in self.live.values()):
                continue
            blow, exchange = sum(score.points) - sum(pairing.points), pairing.exchange + 1
            ready = copy_with(
                pairing, throw=throw.afresh(), stances=PLAIN, exchange=exchange, last=throw, blow=blow
            )
            ready = self._seated(ready, after.sides[index], score)
            scored = self._scored(index, ready, f"{result.reason(throw.names)} ")
            return Played(scored.state._after_roll(throw), scored.lines)
        return None

    def _moving_on(self, keys: Collection[Key]) -> Self:
        """Withdraw the parting shot if anyone from the pairing that just ended does something else."""
        return (
            copy_with(self, reeling=False) if self.reeling and set(keys) & set(self._ended[-1].keys) else self
        )

    def _engage(self, mover: Contestant, opponent: Contestant) -> Played[Self]:
        melee, index = self.melee.engaging(mover.key, mover.side, opponent.key, self.lineup.settings)
        joins = index < len(self.pairings)
        deed = (
            f"joins in against {opponent.name}, and shares that score"
            if joins
            else f"takes on {opponent.name}"
        )
        return Played(self.in_melee(melee)._rated(), [ChronicleLine(f"{mover.name} {deed}.")])

    def _scored(self, index: int, pairing: Pairing, reason: str = "") -> Played[Self]:
        lines = [ChronicleLine(f"{reason}The score is {pairing.points[0]} : {pairing.points[1]}.")]
        if bool(pairing.outcome) != (index in self.decided):
            fallen = pairing if pairing.outcome else self.pairings[index]
            fate = "out of" if pairing.outcome else "back in"
            lines += [
                ChronicleLine(f"{self.lineup[x].name} is {fate} the contest.")
                for x in fallen.sides[fallen.loser]
            ]
        return Played(self._with(index, pairing), lines)

    def _holding(self, index: int, pairing: Pairing) -> Self:
        return copy_with(self, pairings=(*self.pairings[:index], pairing, *self.pairings[index + 1 :]))

    def _with(self, index: int, pairing: Pairing) -> Self:
        """A copy with a pairing whose score may have ended it, or opened it again."""
        contest = self._holding(index, pairing)
        if pairing.outcome and index not in self.decided:
            contest = copy_with(contest, decided=(*self.decided, index), reeling=True)
        elif not pairing.outcome and index in self.decided:
            contest = copy_with(contest, decided=self.decided[:-1])
        return contest._rated()

    @property
    def _ready(self) -> Collection[Key]:
        rolling = {who for each in self.live.values() if not each.throw.untouched for who in each.throw.keys}
        return [each.key for side in SIDES for each in self.standing(side) if each.key not in rolling]

    def _aims(self, sheets: Sheets) -> Iterator[tuple[Key, Aim]]:
        free = self.free
        if self.reeling and (self.features.giving_up or self._ended[-1].yielded is None):
            last = self._ended[-1]
            victors = [self.lineup[who] for who in last.sides[other(last.loser)]]
            for each in dict.fromkeys((*victors, *(x for x in free if x.hero and x.side != last.loser))):
                if each.hero or self.features.free_parting_shots:
                    yield each.key, Aim("parting", last.throw.keys[last.loser])
        bystanders = self._bystanders(sheets)
        melee = self.melee
        for each in () if self.over else (self.lineup[who] for who in self._ready):
            index = melee.pairing_of(each.key, each.side)
            if index is None or not (throw := self.pairings[index].throw).untouched:
                continue
            yield each.key, Aim("disengage", throw.keys[other(each.side)])
            helpers = [x.key for x in free if x.side == each.side] + (bystanders if each.hero else [])
            yield from ((who, Aim("assist", each.key)) for who in helpers)

    @property
    def _assisting(self) -> str:
        return "Win a roll to take points off the score against them. Lose, and it may add some."

    def _opposed(self, maker: Contestant, aim: Aim, amount: int | None) -> tuple[Aim, Contestant]:
        if aim.deed != "assist":
            return aim, self.now(aim.at)
        earlier = sum(each.at == aim.at for _, each in self._assists())
        return aim, resistance(assist_resistance(earlier, self.lineup.settings), other(maker.side))

    def _attempted(self, throw: Throw, aim: Aim, outcome: Outcome, sheets: Sheets) -> Played[Self]:
        side, maker, points = throw.acting, throw.keys[throw.acting], aim.points(outcome, throw.settings)
        if aim.deed == "parting":
            index, last = self.decided[-1], self._ended[-1]
            return self._scored(index, last.scoring(side, max(points, -max(0, last.blow))))
        if aim.deed == "disengage" and outcome.is_victory:
            return Played(self._yielding(maker), [ChronicleLine(f"{throw.names[side]} gets away unharmed.")])
        index = self._pairing_of(aim.at if aim.deed == "assist" else maker) or 0
        return self._scored(index, self.pairings[index].scoring(other(side), -points))

    def _yielding(self, who: Key) -> Self:
        index, side, contest = self._pairing_of(who) or 0, self.lineup[who].side, self
        pairing = self.pairings[index]
        if staying := tuple(each for each in pairing.sides[side] if each != who):
            rest = copy_with(pairing, stances=put(pairing.stances, side, PLAIN[side]))
            contest = self._with(index, self._seated(rest, put(pairing.sides, side, staying), rest.score))
            index = len(self.pairings)
            pairing = self._seated(pairing, put(pairing.sides, side, (who,)), pairing.score)
        return contest._with(index, copy_with(pairing, yielded=side, blow=0))

    def _exchange_for(self, move: Move) -> object:
        if move.verb == "engage":
            return len(self.pairings)
        pairings = self.pairings[move.pairing : move.pairing + 1]
        return [(each.exchange, each.throw.keys, each.throw.depends_on(move)) for each in pairings]

    def _verdicts_in(self, ended: Sequence[Pairing]) -> Sequence[Verdict]:
        return [
            (who, outcome.for_side(side))
            for each in ended
            if (outcome := each.outcome)
            for side in SIDES
            for who in each.sides[side]
        ]

    @property
    def verdicts(self) -> Sequence[Verdict]:
        earned = self._verdicts_in(self._ended[:-1] if self._parting else self._ended)
        if not (self._is_climax and (outcome := self.outcome)):
            return earned
        judged = {who for who, _ in earned}  # the rest have no verdict yet, but may have points against them
        rest = (x for x in self.lineup.contestants if x.key not in judged and self._points_against(x.key))
        return [*earned, *((x.key, outcome.for_side(x.side)) for x in rest)]

    @property
    def firm_verdicts(self) -> Sequence[Verdict]:
        # An override replaces the verdicts of the pairing that ended the contest.
        return self._verdicts_in(self._ended[:-1]) if self.over else self.verdicts

    def verdicts_of(self, outcome: Outcome) -> Sequence[Verdict]:
        out = {who for who, earned in self.firm_verdicts if Outcome(earned).is_defeat}
        return [each for each in super().verdicts_of(outcome) if each[0] not in out]

    def _points_against(self, who: Key) -> int:
        against = other(self.lineup[who].side)
        return sum(each.points[against] for each in self.pairings if who in each.keys)

    def _state(self, who: Key, sheet: Character, step: int, reason: str) -> Consequence | None:
        bears_on = related(sheet, self.now(who).ability_key)
        found = suffering(sheet, step, self.lineup.settings, reason, bears_on) if step >= DAZED else None
        return found and copy_with(found, key=cast_key(who))

    @property
    def _is_climax(self) -> bool:
        return self.lineup.climax and bool(self.features.climax)

    def _only_pays(self, who: Key, outcome: Outcome) -> bool:
        """Whether someone shares their side's victory with no pairing won, which earns no benefit."""
        as_played = self.outcome and self.outcome.for_side(self.lineup[who].side)
        return outcome == as_played and not any(who in each.keys for each in self._ended)

    def consequence(self, who: Key, sheet: Character, outcome: Outcome) -> Consequence | None:
        side = self.lineup[who].side
        if self._is_climax and self._only_pays(who, outcome):
            return None
        lost = next(
            (x for x in self._ended if who in x.sides[x.loser] and x.outcome == outcome.for_side(side)), None
        )
        if not lost or self._is_spared(who):
            return super().consequence(who, sheet, outcome)
        if lost.yielded is not None and not self.features.giving_up:  # they got away
            return None
        if self._is_climax:
            return self._toll_of_the_climax(who, sheet)
        if gaps := self.features.rising_action:
            return self._state(who, sheet, bisect_right(gaps, lost.score.gap), outcome.label)
        return super().consequence(who, sheet, outcome)

    def _toll_of_the_climax(self, who: Key, sheet: Character) -> Consequence | None:
        points = self._points_against(who)
        reason = f"{plural(points, 'point')} against them in the climax"
        return self._state(who, sheet, bisect_right(self.features.climax, points) - 1, reason)

    def _besides(self, who: Key, sheet: Character, outcome: Outcome) -> Iterator[Consequence]:
        """Winners pay too: in a climax for every point against them, and otherwise for a close call."""
        yield from super()._besides(who, sheet, outcome)
        if self._is_spared(who):
            return
        if self._is_climax:
            tolls = [] if who in self.out else [self._toll_of_the_climax(who, sheet)]
        else:
            won = (x for x in self._ended if who in x.sides[other(x.loser)] and x.yielded is None)
            close = [each for each in won if each.score.gap <= self.features.close_call]
            tolls = [self._state(who, sheet, HURT, f"A win by only {each.score.gap}") for each in close]
        yield from filter(None, tolls)

    def opponent(self, who: Key, outcome: Outcome) -> Contestant:
        side = self.lineup[who].side
        own = [each for each in self.pairings if who in each.keys]
        fitting = [each for each in own if each.outcome == outcome.for_side(side)] or own
        return fitting[-1].throw.pair[other(side)] if fitting else super().opponent(who, outcome)

    @property
    def engaged(self) -> Collection[Key]:
        heroes = (each.key for each in self.lineup.contestants if each.hero)
        return {*heroes, *(who for each in self.pairings for who in each.keys)}

    @property
    def _deciding(self) -> Pairing | None:
        if not self.decided or self._parting:
            return None
        index = self.melee.deciding({x.key: x.rating for x in self.lineup.contestants}, self.lineup.settings)
        return None if index is None else self.pairings[index]

    @property
    def outcome(self) -> Outcome | None:
        return deciding.outcome if (deciding := self._deciding) else None

    @property
    def why(self) -> str:
        if not (deciding := self._deciding):
            return ""
        one, two = deciding.points
        which = "It" if len(self.pairings) == 1 else "The last pairing"
        if self.features.strongest_decides and len(self.pairings) > 1:
            which = "The pairing that their strongest lost"
        if deciding.yielded is not None:
            return (
                f"{which} ended at {one} : {two}, with {deciding.throw.names[deciding.yielded]} disengaging."
            )
        return f"{which} ended {one} : {two}, a difference of {abs(one - two)}."
