"""What the Narrator's page asks. Each question does a moment's work, and the page asks again for more."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from ...odds.sampling import SLICE
from ...rules.editions.settings import Ties
from ...rules.errors import Refused
from ...rules.registering import remembered
from ..forecast.evening import Evening, Spend
from ..forecast.planning import Wishes, evening_of
from ..forecast.run import Run, Search
from ..model.registry import Id, Number
from ..model.state import State, derived, query
from ..views.report import Report, advice, differences, report

EVENINGS = 1_000
FIRST_ESTIMATE = 20  # evenings, since fewer say nothing
NAMES = ("As planned", "What if")


@dataclass(frozen=True)
class Plan:
    """How to play the evening. One `scene` may be made `harder`."""

    spend: Spend = "needed"
    ties: Ties | None = None
    scene: Id = 0
    harder: Number = 0
    adventure: Id | None = None
    optional: bool = False


class RehearsalView(TypedDict):
    """It has a report for each plan once there is a first estimate, unless there is a `problem`."""

    more: bool
    progress: float
    reports: list[Report]
    differences: list[str]
    problem: NotRequired[str]


class AdviceView(TypedDict):
    more: bool
    sentence: str
    harder: int | None


@derived
def _planned(state: State, plan: Plan) -> Run:
    wishes = Wishes(
        plan.spend, plan.ties, {plan.scene: plan.harder}, 1, plan.adventure, optional=plan.optional
    )
    return _run_of(evening_of(state, wishes))


@remembered(6)
def _run_of(evening: Evening) -> Run:
    """A step that changes nothing of the evening, such as a note, leaves its run to be taken up again."""
    return Run(evening, EVENINGS)


_search_of = lru_cache(maxsize=6)(Search)


def _report_after(run: Run, seconds: float) -> Report | None:
    with run.lock:
        run.go_on(seconds)
        return report(run) if len(run.results) >= min(FIRST_ESTIMATE, EVENINGS) else None


@query()
def rehearse(state: State, plans: Annotated[list[Plan], Field(min_length=1, max_length=2)]) -> RehearsalView:
    try:
        runs = [_planned(state, plan) for plan in plans]
        share = SLICE / max(1, sum(not run.done for run in runs))
        found = [_report_after(run, share) for run in runs]
    except Refused as refusal:
        return {"more": False, "progress": 1, "reports": [], "differences": [], "problem": str(refusal)}
    reports = [each for each in found if each] if all(found) else []
    return {
        "more": not all(run.done for run in runs),
        "progress": sum(len(run.results) for run in runs) / (EVENINGS * len(runs)),
        "reports": reports,
        "differences": differences(reports[0], reports[1], NAMES)[1:] if len(reports) > 1 else [],
    }


@query()
def opposition_for(
    state: State, plan: Plan, scene: Id, wanted: Annotated[float, Field(ge=0, le=1)]
) -> AdviceView | None:
    """None if the scene is not, or is no longer, in the evening."""
    try:
        run = _planned(state, plan)
        place = [set_up.key for set_up in run.evening.set_ups].index(scene)
    except ValueError:  # from `index`, or a `Refused`, which is a ValueError too
        return None
    work = _search_of(run, place, wanted) if run.done else run
    with work.lock:
        work.go_on(SLICE)
        if isinstance(work, Search) and work.done:
            return {"more": False, "sentence": advice(work), "harder": work.found}
    return {"more": True, "sentence": "", "harder": None}
