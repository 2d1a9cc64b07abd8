"""One evening: the scenes that its contests lead through, each begun with what the last has left."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from random import Random
from typing import Literal, NamedTuple

from ...adventure.branches import passed_by
from ...odds.dice import Purse, Spending
from ...odds.playout import Ending
from ...rules.aftermath.consequence import Consequence, without_passing_conditions
from ...rules.contest.pool import party_points
from ...rules.editions.settings import Settings
from ...rules.outcome import Outcome
from ...rules.sheet.character import Category, Character, Key
from .route import Stop, Turn, turn_taken
from .set_up import Opening, SetUp
from .wear import Reserves, Wear

Spend = Literal["never", "needed", "climax", "freely"]
_LOST = Outcome("minor_defeat")  # for the exits of a contest that no hero is left to play


class Carried(NamedTuple):
    """The sheets and the points between two contests."""

    sheets: dict[Key, Character]
    points: dict[Key, int]


class SceneResult(NamedTuple):
    """One contest of one evening. It has no `outcome` if no hero was left to play it. Tuples are by hero."""

    before: tuple[Reserves, ...]
    after: tuple[Reserves, ...]
    acted: tuple[bool, ...]
    spent: tuple[int, ...]
    outcome: Outcome | None = None
    exchanges: int = 0
    stalemate: bool = False
    dice_alone: float = 0  # the chance that the party had of winning it with no point spent


@dataclass
class Walk:
    """One evening as it went. Contests and scenes are given by their places."""

    results: dict[int, SceneResult] = field(default_factory=dict)
    arrivals: dict[int, Carried] = field(default_factory=dict)
    #: Each is from a scene, by a way or by "" in order, to another.
    steps: list[tuple[int, str, int]] = field(default_factory=list)
    scenes: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Evening:
    """All that a rehearsal depends on. It is a value, so nothing done with it can reach the campaign."""

    stops: tuple[Stop, ...]
    set_ups: tuple[SetUp, ...]
    sheets: tuple[tuple[Key, Character], ...]
    heroes: tuple[int, ...]
    settings: Settings
    spend: Spend
    seed: int
    caveats: tuple[str, ...]
    has_optional: bool
    first: int = 0  # the scene that it starts at
    refused: frozenset[int] = frozenset()  # the branches that the table has already turned away from

    @cached_property
    def _wear(self) -> Wear:
        return Wear()

    @cached_property
    def _random(self) -> Random:
        return Random()

    @cached_property
    def climax(self) -> int:
        """The place of the last contest that is marked as the climax, or else of the last of all."""
        return max(range(len(self.set_ups)), key=lambda place: (self.set_ups[place].frame.climax, place))

    @cached_property
    def start(self) -> Carried:
        return Carried(
            {who: self._wear.kept(x) for who, x in self.sheets}, {who: x.points for who, x in self.sheets}
        )

    def reserves(self, carried: Carried) -> tuple[Reserves, ...]:
        return tuple(
            [self._wear.reserves(carried.sheets[hero], carried.points[hero]) for hero in self.heroes]
        )

    def points(self, reserves: tuple[Reserves, ...]) -> int:
        return party_points([each.points for each in reserves if not each.out_of_play], self.settings)

    def play(self, number: int, walk: Walk) -> Iterator[None]:
        """Play the evening with this number into `walk`, pausing after each contest."""
        carried, place, refused = self.start, self.first, set(self.refused)
        before = self.reserves(carried)
        while place < len(self.stops):
            stop, turn = self.stops[place], None
            walk.scenes.append(place)
            for contest in stop.contests:
                walk.arrivals[contest] = carried
                carried, result = self._play_contest(contest, carried, before, number)
                walk.results[contest], before = result, result.after
                yield
                if stop.turns and (turn := self._turn(place, contest, walk, refused)):
                    break
            if not turn and stop.turns:
                self._random.seed(hash((self.seed, number, stop.key, 0)))
                turn = self._turn(place, None, walk, refused)
            to = turn.to if turn else self._next_in_order(place, walk.scenes, refused)
            walk.steps.append((place, turn.way if turn else "", to))
            place = to

    def _next_in_order(self, place: int, seen: list[int], refused: set[int]) -> int:
        closed = set(seen)
        if refused:
            ahead = ((at, stop) for at, stop in enumerate(self.stops) if at not in closed and stop.turns)
            exits = {at: {each.to for each in stop.turns} - closed for at, stop in ahead}
            closed |= passed_by(refused - closed, exits, len(self.stops) - 1)
        return next((at for at in range(place + 1, len(self.stops)) if at not in closed), len(self.stops))

    def _turn(self, place: int, contest: int | None, walk: Walk, refused: set[int]) -> Turn | None:
        """The exit that a contest takes, or with None its scene. The other branches become `refused`."""
        fork = self.stops[place].fork(contest)
        outcome = None if contest is None else walk.results[contest].outcome or _LOST
        if turn := turn_taken(fork, outcome, walk.scenes, self._random.random):
            refused.update(each.to for each in fork if each.to != turn.to)
        return turn

    def _play_contest(
        self, place: int, arrival: Carried, before: tuple[Reserves, ...], number: int
    ) -> tuple[Carried, SceneResult]:
        set_up, heroes = self.set_ups[place], self.heroes
        if not (opening := set_up.opening(*arrival)):
            return arrival, SceneResult(before, before, (False,) * len(heroes), (0,) * len(heroes))
        ending, purse = self.play_opening(place, opening, arrival, number)
        if (alone := opening.dice_alone) is None:
            is_paid_for = not purse.spent.keys().isdisjoint(heroes)
            unaided = (
                self.play_opening(place, opening, arrival, number, "never")[0] if is_paid_for else ending
            )
            alone = unaided.outcome.is_victory
        left = self._after(opening, arrival, ending, purse)
        acted = [hero in ending.acted for hero in heroes]
        spent = [purse.spent.get(hero, 0) for hero in heroes]
        outcome, after = ending.outcome, self.reserves(left)
        return left, SceneResult(
            before, after, tuple(acted), tuple(spent), outcome, ending.exchanges, ending.stalemate, alone
        )

    def play_opening(
        self, place: int, opening: Opening, arrival: Carried, number: int, spend: Spending | None = None
    ) -> tuple[Ending, Purse]:
        usual: Spending = (
            self.spend if self.spend != "climax" else "needed" if place == self.climax else "never"
        )
        purse = Purse(arrival.points, self.heroes if self.settings.shared_pool else (), spend or usual)
        for who, sheet in opening.own.items():
            purse.points[who] = sheet.points
        # Each play has its own seed, so that two rehearsals differ by what was changed, and little by luck.
        self._random.seed(hash((self.seed, number, self.set_ups[place].key)))
        return opening.playout.play(self._random.random, purse, {**arrival.sheets, **opening.own}), purse

    def _after(self, opening: Opening, arrival: Carried, ending: Ending, purse: Purse) -> Carried:
        """The sheets once every consequence that the rules propose is applied."""
        sheets = dict(arrival.sheets)
        wear = self._wear
        playout = opening.playout
        lineup = opening.contest.lineup
        lasting = [who for who in playout.keys if who in sheets and who not in opening.own]
        for who in lasting:
            if checked := ending.checked.get(who):
                sheets[who] = wear.after(sheets[who], checked, partial(_checking, checked, lineup.category))
            if sheets[who].conditions and opening.contest.rated:
                sheets[who] = wear.after(sheets[who], "begun", without_passing_conditions)
        finished = playout.finished(ending) if opening.contest.takes_resolve else None
        for who, sheet in finished[0].worn(sheets).items() if finished else ():
            sheets[who] = wear.kept(sheet) if who in self.heroes else sheets[who]
        for who in lasting:
            key = who, id(sheets[who]), playout.part_of(ending, who)
            if (befalls := opening.befalls.get(key)) is None:
                contest, verdicts = finished = finished or playout.finished(ending)
                befalls = opening.befalls[key] = [
                    x for _, x in contest.consequences(verdicts, {who: sheets[who]})
                ]
            for each in befalls:
                self._apply(each, sheets, purse)
        points = {
            who: arrival.points[who] if who in opening.own else purse.points[who] for who in arrival.points
        }
        return Carried(sheets, points)

    def _apply(self, consequence: Consequence, sheets: dict[Key, Character], purse: Purse) -> None:
        who = consequence.key
        if who in self.heroes or not consequence.out_of_play:  # or a later scene could lose its opposition
            sheets[who] = self._wear.after(sheets[who], id(consequence), consequence.applied)
            if consequence.points:
                purse.change(who, consequence.points)


def _checking(boxes: tuple[Key, ...], category: Category, sheet: Character) -> Character:
    for each in boxes:
        sheet = sheet._checking(each, category)
    return sheet
