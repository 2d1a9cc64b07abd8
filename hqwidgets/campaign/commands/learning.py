"""What each person has learnt and been told. It is all written, so Undo and the chronicle pass it by."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from ...rules.errors import Refused
from ...rules.text import tidy_name
from ..model.records import Learner, Learnt
from ..model.registry import ONLY_THE_NARRATOR, Count, Id, Name
from ..model.step import Step, command
from ..story.learners import learner_at

MOST_LEARNERS = 500
MOST_KEPT = 200  # lessons, or things told, for one learner


def _change(step: Step, device: str, label: str, **changes: Any) -> None:
    key, before = learner_at(step, device)
    after = replace(before, **changes)
    if not key and len(step.keys(Learner)) >= MOST_LEARNERS:
        raise Refused(f"Progress is kept for {MOST_LEARNERS} learners at most. The organiser can clear it.")
    if max(len(after.lessons), len(after.told)) > MOST_KEPT:
        raise Refused(f"Progress is kept for {MOST_KEPT} lessons at most.")
    if after != before:
        step.write(key or step.new_key(Learner), after)
        step.label = label


def _check_learns(step: Step) -> None:
    if step.seat.role == "screen" and not step.table.club:
        raise Refused(ONLY_THE_NARRATOR)


@command("player", "screen", of_pages=True)
def learn(
    step: Step,
    lesson: Name,
    screen: Count,
    answer: tuple[Id, bool] | None = None,
    last: bool = False,
    device: Name = "",
) -> bool:
    """A screen has been read, or its question answered. False if the lesson must be begun again."""
    _check_learns(step)
    lessons = learner_at(step, device)[1].lessons
    if screen and lesson not in lessons and step.table.club:  # it was begun in an earlier class
        return False
    learnt = lessons.get(lesson, Learnt())
    if answer and screen not in learnt.answers and len(learnt.answers) < MOST_KEPT:
        learnt = replace(learnt, answers=dict([answer]) | learnt.answers)
    # One who has finished is on another time through only once they have begun again at the start.
    if screen >= learnt.reached and (learnt.reached or not screen or not learnt.finished):
        learnt = replace(learnt, reached=screen + 1)
    if last:
        learnt = replace(learnt, reached=0, finished=True)
    _change(step, device, "A learner moves on.", lessons=lessons | {lesson: learnt})
    return True


@command("screen", of_pages=True)
def name_learner(step: Step, name: Name, device: Name) -> None:
    _check_learns(step)
    _change(step, device, "A learner gives their name.", name=tidy_name(name, "a learner"))


@command(of_pages=True)
def take_in_learners(step: Step, learners: Annotated[list[Learner], Field(max_length=MOST_LEARNERS)]) -> None:
    """Those whose codes have been read. Codes merge, so neither their order nor a repeat changes anything."""
    keys = {each.guest: key for key, each in step.all(Learner).items()}
    for each in learners:
        key = keys[each.guest] = keys.get(each.guest) or step.new_key(Learner)
        old = step.find(Learner, key) or Learner(guest=each.guest)
        name = max(old.name, tidy_name(each.name, "a learner"), key=lambda x: (len(x), x))
        both = sorted({*old.lessons, *each.lessons})
        lessons = {x: old.lessons.get(x, Learnt()).merged(each.lessons.get(x, Learnt())) for x in both}
        step.write(key, replace(old, name=name, lessons=lessons))
    step.label = "Learners’ codes are taken in."


@command(of_pages=True)
def clear_progress(step: Step, learner: Id | None = None) -> None:
    """Everyone's, or one `learner`'s. A guest's row goes with it."""
    for key, each in step.all(Learner).items():
        if learner not in (None, key):
            continue
        if step.table.club or each.guest.startswith("code "):
            step.drop(Learner, key, written=True)
        else:
            step.write(key, replace(each, lessons={}))
    step.label = "Everyone’s progress is cleared." if learner is None else "A learner’s progress is cleared."


@command("player", "screen", of_pages=True)
def hear_coach(step: Step, heard: tuple[Name, ...] = (), more: bool | None = None) -> None:
    """Someone has been told these things, or says whether they want any `more`."""
    if not step.table.coaching and step.seat.role == "screen":
        raise Refused(ONLY_THE_NARRATOR)
    learner = learner_at(step)[1]
    told, coached = tuple(dict.fromkeys((*learner.told, *heard))), learner.coached if more is None else more
    _change(step, "", "The coach is heard.", told=told, coached=coached)


@command()
def set_coaching(step: Step, on: bool) -> None:
    step.change_table(coaching=on)
    step.label = f"Coaching is turned {'on' if on else 'off'}."
