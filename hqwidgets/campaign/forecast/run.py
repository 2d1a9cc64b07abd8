"""Many evenings, played a few at a time, and the search for the opposition that gives a wanted chance."""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import cycle
from threading import Lock
from time import monotonic
from typing import NamedTuple

from ...odds import Odds
from ...odds.distribution import estimated, margin_of
from ...rules.outcome import Outcome
from ...rules.sheet.rating import MASTERY
from .evening import Carried, Evening, SceneResult, Walk
from .reinforcing import uses_with
from .wear import Reserves

PROBES = 500  # plays of a scene, at most, for each opposition that is tried
_LOOK_EVERY = 50
_AS_GOOD = margin_of(PROBES) / 2
MOST_USES_ADDED = 24
MOST_RATING_ADDED = 4 * MASTERY


class Work:
    """A long calculation that can pause after any contest. Each of `steps` yields the progress made."""

    def __init__(self, steps: Iterator[int]) -> None:
        self.steps, self.done, self.lock = steps, False, Lock()
        self._failure: Exception | None = None

    def go_on(self, seconds: float) -> None:
        end = monotonic() + seconds
        if self._failure:  # in a table's own kind, which must not pass for the work being done
            raise self._failure
        try:
            self.done = not any(monotonic() > end for _ in self.steps)
        except Exception as failure:
            self._failure = failure
            raise


class Supplies(NamedTuple):
    """What the party reaches a scene with."""

    points: int
    boxes: int
    anyone_hurt: bool


class Tally:
    """How one scene has gone, as counts, so that reading it does not slow as evenings are added."""

    def __init__(self) -> None:
        self.outcomes: Counter[Outcome] = Counter()
        self.supplies: Counter[Supplies] = Counter()
        self.exchanges = self.stalemates = 0
        self.dice_alone = 0.0
        #: By who acted, and what each spent.
        self.parts = Counter[tuple[tuple[bool, ...], tuple[int, ...]]]()

    def add(self, result: SceneResult, supplies: Supplies) -> None:
        self.supplies[supplies] += 1
        if result.outcome:
            self.outcomes[result.outcome] += 1
        self.exchanges += result.exchanges
        self.dice_alone += result.dice_alone
        self.stalemates += result.stalemate
        self.parts[result.acted, result.spent] += 1


class Run(Work):
    """It keeps the `arrivals` of its first evenings, for a `Search` to play one scene again from."""

    def __init__(self, evening: Evening, times: int) -> None:
        super().__init__(self._play(times))
        self.evening = evening
        self.results: list[Walk] = []
        self.arrivals: list[list[Carried]] = [[] for _ in evening.set_ups]
        self.tallies = [Tally() for _ in evening.set_ups]
        self.endings: Counter[tuple[Reserves, ...]] = Counter()
        self.steps_taken: Counter[tuple[int, str, int]] = Counter()
        self._supplies: dict[tuple[Reserves, ...], Supplies] = {}

    def _play(self, times: int) -> Iterator[int]:
        for number in range(times):
            for _ in self.evening.play(number, walk := Walk()):
                yield 0
            for place, carried in walk.arrivals.items():
                if len(self.arrivals[place]) < PROBES:
                    self.arrivals[place].append(carried)
            walk.arrivals.clear()
            self.add(walk)
            yield 1

    def _supplies_of(self, party: tuple[Reserves, ...]) -> Supplies:
        if not (found := self._supplies.get(party)):
            boxes = sum(x.boxes for x in party if not x.out_of_play)
            hurt = any(x.hurt or x.out_of_play for x in party)
            found = self._supplies[party] = Supplies(self.evening.points(party), boxes, hurt)
        return found

    def add(self, walk: Walk) -> None:
        last = None
        for place, last in walk.results.items():
            self.tallies[place].add(last, self._supplies_of(last.before))
        self.endings[last.after if last else self.evening.reserves(self.evening.start)] += 1
        self.steps_taken.update(walk.steps)
        self.results.append(walk)

    def recount(self) -> None:
        """After an interruption, which may have come in the middle of counting an evening."""
        whole = Run(self.evening, 0)
        for walk in self.results:
            whole.add(walk)
        self.tallies, self.endings, self.steps_taken = whole.tallies, whole.endings, whole.steps_taken

    def reached(self, place: int) -> float:
        """The share of evenings that come to a scene."""
        return sum(count for (at, _, _), count in self.steps_taken.items() if at == place) / len(self.results)

    def odds(self, place: int, assumption: str = "") -> Odds | None:
        """A scene's odds, over the evenings in which a hero was left to play it."""
        tally, settings = self.tallies[place], self.evening.settings
        return estimated(tally.outcomes, tally.stalemates, assumption, settings) if tally.outcomes else None


class Search(Work):
    """Plays one scene again from where a run's evenings reached it, halving the range of opposition."""

    def __init__(self, run: Run, place: int, wanted: float) -> None:
        super().__init__(self._search())
        self.run, self.place, self.wanted = run, place, wanted
        self.set_up = run.evening.set_ups[place]
        self.tried: dict[int, Odds] = {}
        self.found: int | None = None  # how much harder, unless no hero is left for the scene
        self._cut_short: set[int] = set()
        opening = replace(self.set_up, harder=0).opening(*run.evening.start)
        assert opening  # it could be started when the evening was made
        self.lineup, points = opening.contest.lineup, run.evening.start.points
        self.sheets = {
            who: replace(x, hero_points=points[who]) for who, x in run.evening.start.sheets.items()
        }
        self.sheets |= opening.own
        if self.set_up.kind.rated:
            weakest = min(each.rating for each in self.lineup.side(1))
            self.range = range(1 - max(1, weakest), MOST_RATING_ADDED + 1)
        else:
            self.range = range(-uses_with(self.lineup, self.sheets, 0)[0], MOST_USES_ADDED + 1)
        self.most_steps = PROBES * 2 * len(self.range).bit_length()

    def _miss(self, harder: int) -> float:
        return abs(self.tried[harder].victory - self.wanted)

    def _search(self) -> Iterator[int]:
        low, high, harder = self.range[0], self.range[-1], 0
        while low <= high:
            yield from self._try(harder, quickly=True)
            if harder not in self.tried:
                return
            low, high = (harder + 1, high) if self.tried[harder].victory > self.wanted else (low, harder - 1)
            harder = (low + high) // 2
        while (nearest := min(self.tried, key=lambda x: (self._miss(x), abs(x)))) in self._cut_short:
            yield from self._try_in_full(nearest)
        self.found = nearest if self.set_up.kind.rated else (yield from self._fewest_uses(nearest))

    def _fewest_uses(self, nearest: int) -> Generator[int, None, int]:
        """More uses soon stop helping, so luck may have picked far more than do as well."""
        low, high = min(0, nearest), nearest
        while low < high:
            yield from self._try_in_full(middle := (low + high) // 2)
            as_good = self._miss(middle) <= self._miss(nearest) + _AS_GOOD
            low, high = (low, middle) if as_good else (middle + 1, high)
        return high

    def _try_in_full(self, harder: int) -> Iterator[int]:
        if harder in self._cut_short or harder not in self.tried:
            self._cut_short.discard(harder)
            yield from self._try(harder, quickly=False)

    def _try(self, harder: int, *, quickly: bool) -> Iterator[int]:
        evening, arrivals, set_up = self.run.evening, self.run.arrivals, replace(self.set_up, harder=harder)
        outcomes: Counter[Outcome] = Counter()
        stalemates = 0
        for number, arrival in zip(range(PROBES), cycle(arrivals[self.place] or [evening.start])):
            if opening := set_up.opening(*arrival):
                played, _ = evening.play_opening(self.place, opening, arrival, number)
                outcomes[played.outcome] += 1
                stalemates += played.stalemate
            yield 1
            if quickly and (number + 1) % _LOOK_EVERY == 0 and self._is_far_off(outcomes):
                self._cut_short.add(harder)
                break
        if outcomes:
            assumption = "The heroes arrive as the earlier scenes of the rehearsal left them."
            self.tried[harder] = estimated(outcomes, stalemates, assumption, evening.settings)

    def _is_far_off(self, outcomes: Counter[Outcome]) -> bool:
        """Whether these plays already show on which side of the wanted chance an opposition lies."""
        plays, won = outcomes.total(), sum(count for each, count in outcomes.items() if each.is_victory)
        return plays > 0 and abs(won / plays - self.wanted) > 2 * margin_of(plays)
