"""Who has understood what: a grid of people and lessons, and what to go over."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

from ..campaign.model.records import Learnt
from ..campaign.model.state import State
from ..campaign.story.learners import key_of_learner, pupils
from .script import Script

MOST_TO_GO_OVER = 3


class MarkView(TypedDict):
    right: int
    answered: int
    finished: bool


class PupilView(TypedDict):
    name: str
    key: int | None
    marks: list[MarkView | None]


class ClubView(TypedDict):
    lessons: list[str]
    pupils: list[PupilView]
    go_over: list[str]


def _mark(learnt: Learnt | None, script: Script) -> MarkView | None:
    if not learnt:
        return None
    answers = script.answers_in(learnt)
    return {
        "right": sum(answers.values()),
        "answered": len(answers),
        "finished": learnt.finished,
    }


def club_view(state: State, scripts: Mapping[str, Script], path: Sequence[str]) -> ClubView:
    learners = pupils(state)
    begun = {name for each in learners.values() for name in each.lessons}
    shown = list(dict.fromkeys((*path, *(name for name in scripts if name in begun))))
    missed = []
    for name in shown:
        answers = [
            scripts[name].answers_in(each.lessons[name]) for each in learners.values() if name in each.lessons
        ]
        for number, screen in enumerate(scripts[name].screens):
            given = [each[number] for each in answers if number in each]
            if wrong := given.count(False):
                what = screen.missed or f"missed “{screen.title or f'Screen {number + 1}'}”"
                missed.append(
                    (wrong, wrong / len(given), f"{wrong} of {len(given)} {what} ({scripts[name].title}).")
                )
    missed.sort(key=lambda each: each[:2], reverse=True)
    return {
        "lessons": [scripts[name].title for name in shown],
        "pupils": [
            {
                "name": who,
                "key": key_of_learner(state, each),
                "marks": [_mark(each.lessons.get(name), scripts[name]) for name in shown],
            }
            for who, each in learners.items()
        ],
        "go_over": [sentence for *_, sentence in missed[:MOST_TO_GO_OVER]],
    }
