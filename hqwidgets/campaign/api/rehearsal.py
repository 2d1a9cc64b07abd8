"""A rehearsal as programs see it."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Literal

from ...odds import Odds
from ...odds.arguments import choice, several
from ...rules.errors import Refused, suggestion
from ..commands.tuning import make_harder
from ..forecast.evening import SceneResult
from ..forecast.run import Run, Search, Work
from ..forecast.set_up import SetUp
from ..model.state import State
from ..views.report import advice, assumption, differences, report
from .drawing import as_html, as_text
from .handle import Handle
from .rows import Row

MOST_EVENINGS = 100_000
_PATIENCE = 0.5  # seconds before any progress is shown


def finish(work: Work, steps: int, unit: str, *, progress: bool) -> None:
    """Do all of some work, with a progress bar if it takes a while."""
    from tqdm import tqdm  # which takes a moment to load, and only programs need

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # it would start a thread

    # A notebook would draw the usual stream as an error.
    out = sys.stdout if type(sys.stdout).__module__.startswith("ipykernel") else sys.stderr
    with Bar(
        total=steps, file=out, unit=f" {unit}", delay=_PATIENCE, leave=False, disable=not progress
    ) as bar:
        for step in work.steps:
            bar.update(step)


def _outcome_columns(result: SceneResult) -> Row:
    if not (outcome := result.outcome):
        return {"outcome": None, "rank": None, "victory": False}
    return {"outcome": str(outcome), "rank": outcome.rank, "victory": outcome.is_victory}


@dataclass(frozen=True, repr=False)
class Opposition:
    """What `Rehearsal.opposition_for` found."""

    harder: int
    """How much harder to make the scene, as `rehearse` takes that."""
    odds: Odds
    """The party's odds against it."""
    sentence: str
    """The same in words."""
    _applying: Callable[[], None]

    def apply(self) -> None:
        """Change the scene to that opposition, as one step. Doing so again changes nothing more."""
        self._applying()

    def __repr__(self) -> str:
        return self.sentence


class Rehearsal:
    """What `Campaign.rehearse` found. It prints as sentences and a table, and draws in a notebook."""

    def __init__(self, _run: Run, _campaign: Handle, _progress: bool = False) -> None:
        self._run, self._evening, self._campaign, self._progress = _run, _run.evening, _campaign, _progress
        self._applied: dict[tuple[int, int], object] = {}

    @property
    def times(self) -> int:
        """How many evenings were played, which is fewer than were asked for if it was interrupted."""
        return len(self._run.results)

    @property
    def seed(self) -> int:
        """With this seed, the same campaign gives the same rehearsal."""
        return self._evening.seed

    @property
    def assumption(self) -> str:
        """How the evenings were played, in words."""
        return " ".join([assumption(self._evening), *self._evening.caveats])

    @property
    def findings(self) -> list[str]:
        """What stands out, in sentences."""
        return report(self._run)["findings"]

    @property
    def odds(self) -> dict[str, Odds]:
        """The party's odds in each scene by title, over the evenings in which a hero was left to play it."""
        said = f"An estimate from {self.times:,} evenings. {self.assumption}"
        found = (
            (set_up.title, self._run.odds(place, said)) for place, set_up in enumerate(self._evening.set_ups)
        )
        return {title: odds for title, odds in found if odds}

    @property
    def reached(self) -> dict[str, float]:
        """The share of evenings that come to each scene, by title."""
        return {stop.title: self._run.reached(place) for place, stop in enumerate(self._evening.stops)}

    def rows(self, by: Literal["scene", "hero"] = "scene") -> list[Row]:
        """A row for each contest that each evening came to, or for each hero in those, for a `DataFrame`.

        `points_left`, `boxes_left`, `hurt` and `out_of_play` are as they were on reaching the scene.
        """
        details = self._of_party if choice("by", by, ("scene", "hero")) == "scene" else self._of_heroes
        return [
            {
                "evening": number,
                "scene": set_up.title,
                "kind": set_up.frame.kind,
                **_outcome_columns(result),
                **row,
            }
            for number, walk in enumerate(self._run.results, 1)
            for set_up, result in ((self._evening.set_ups[x], result) for x, result in walk.results.items())
            for row in details(result)
        ]

    def _of_party(self, result: SceneResult) -> Iterator[Row]:
        in_play = [each for each in result.before if not each.out_of_play]
        yield {
            "exchanges": result.exchanges,
            "stalemate": result.stalemate,
            "points_spent": sum(result.spent),
            "points_left": self._evening.points(result.before),
            "boxes_left": sum(each.boxes for each in in_play),
            "hurt": sum(each.hurt for each in in_play),
            "out_of_play": len(result.before) - len(in_play),
        }

    def _of_heroes(self, result: SceneResult) -> Iterator[Row]:
        for place, hero in enumerate(self._evening.heroes):
            before = result.before[place]
            yield {
                "hero": self._evening.start.sheets[hero].name,
                "took_part": result.acted[place],
                "points_spent": result.spent[place],
                "boxes_checked": before.boxes - result.after[place].boxes,
                "points_left": before.points,
                "boxes_left": before.boxes,
                "hurt": before.hurt,
                "out_of_play": before.out_of_play,
            }

    def opposition_for(self, victory: float, scene: str | None = None) -> Opposition:
        """The opposition that comes nearest to giving the party this chance in a scene, or else the climax.

        The heroes arrive as the earlier scenes left them.
        """
        if not (isinstance(victory, Real) and 0 <= victory <= 1):
            raise Refused(f"victory takes a chance from 0 to 1, such as 0.6, not {victory!r}.")
        titles = [set_up.title for set_up in self._evening.set_ups]
        if scene is not None and scene not in titles:
            raise Refused(
                f"There is no scene called “{scene}” in this rehearsal.{suggestion(str(scene), titles)}"
            )
        search = Search(self._run, titles.index(scene) if scene else self._evening.climax, float(victory))
        finish(search, search.most_steps, "plays", progress=self._progress)
        if search.found is None:
            raise Refused(advice(search))
        applying = partial(self._apply, search.set_up, search.found)
        return Opposition(search.found, search.tried[search.found], advice(search), applying)

    def _apply(self, set_up: SetUp, harder: int) -> None:
        """Advice is for the scene as it was rehearsed, so it is never added to a change made since."""

        def as_set_up(state: State) -> object:
            now = SetUp.of(state, set_up.key)
            return now.frame, now.sheets_in(state)

        with self._campaign._step(make_harder) as step:
            if self._applied.get((set_up.key, harder)) == as_set_up(step) or not harder:
                return
            sheets = {who: dict(self._evening.sheets).get(who) for who in set_up.sheets_in(step)}
            if as_set_up(step) != (set_up.frame, sheets):
                raise Refused(f"“{set_up.title}” has changed since this rehearsal. Rehearse it again.")
            make_harder(step, set_up.key, harder)
            self._applied[set_up.key, harder] = as_set_up(step)

    def beside(
        self,
        other: Rehearsal | Sequence[Rehearsal],
        names: Sequence[str] | Rehearsal = ("Before", "After"),
        *more: Rehearsal,
    ) -> Comparison:
        """This rehearsal and any others, side by side: `beside(one, two)`, or `beside([one, two], names)`."""
        others = [*(other if isinstance(other, list | tuple) else [other]), *more]
        if isinstance(names, Rehearsal):
            others.insert(len(others) - len(more), names)
        if isinstance(names, Rehearsal) or (len(others) > 1 and names == ("Before", "After")):
            names = ["As planned", *(f"What if {number}" for number, _ in enumerate(others, 1))]
        named = list(map(str, several("names", names, "names")))
        are_rehearsals = others and all(isinstance(each, Rehearsal) for each in others)
        if not (are_rehearsals and len(set(named)) == len(named) == len(others) + 1):
            raise Refused("Give another rehearsal to set beside this one, and each a name of its own.")
        return Comparison(dict(zip(named, (self, *others), strict=True)))

    def __repr__(self) -> str:
        found = report(self._run)
        return as_text({"": found}, found["findings"])

    def _repr_html_(self) -> str:
        found = report(self._run)
        return as_html({"": found}, found["findings"])


class Comparison:
    """Rehearsals side by side, from `Rehearsal.beside`."""

    findings: list[str]
    """What differs from the first by more than luck would explain, in sentences."""

    def __init__(self, rehearsals: dict[str, Rehearsal]) -> None:
        self._rehearsals = rehearsals
        self._reports = {name: report(each._run) for name, each in rehearsals.items()}
        (first, one), *others = self._reports.items()
        self.findings = [said for name, each in others for said in differences(one, each, (first, name))]

    def rows(self, by: Literal["scene", "hero"] = "scene") -> list[Row]:
        """The rows of all, with the name of each one's `rehearsal`."""
        return [{"rehearsal": name} | row for name, each in self._rehearsals.items() for row in each.rows(by)]

    def __repr__(self) -> str:
        return as_text(self._reports, self.findings)

    def _repr_html_(self) -> str:
        return as_html(self._reports, self.findings)
