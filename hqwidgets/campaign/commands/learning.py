"""What each person has learnt and been told. It is all written, so Undo and the chronicle pass it by."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from ...rules.errors import Refused
from ...rules.text import tidy_name
from ..model.records import Learner, Learnt
from ..model.registry import ONLY_THE_NARRATOR, Count, Name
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
    step: Step, lesson: Name, screen: Count, right: bool | None = None, last: bool = False, device: Name = ""
) -> None:
    """A screen has been read or answered. Only the first word of it counts, each time through."""
    _check_learns(step)
    lessons = learner_at(step, device)[1].lessons
    learnt = lessons.get(lesson, Learnt())
    # One who has finished is on another time through only once they have begun again at the start.
    if screen >= learnt.reached and (learnt.reached or not screen or not learnt.finished):
        answers = learnt.answers | ({} if right is None else {screen: right})
        learnt = replace(learnt, reached=screen + 1, answers=answers)
    if last:
        learnt = replace(learnt, reached=0, finished=True)
    _change(step, device, "A learner moves on.", lessons=lessons | {lesson: learnt})


@command("screen", of_pages=True)
def name_learner(step: Step, name: Name, device: Name) -> None:
    _check_learns(step)
    _change(step, device, "A learner gives their name.", name=tidy_name(name, "a learner"))


@command(of_pages=True)
def take_in_learners(step: Step, learners: Annotated[list[Learner], Field(max_length=MOST_LEARNERS)]) -> None:
    """Those whose codes have been read. A later code of someone's replaces an earlier one."""
    keys = {each.guest: key for key, each in step.all(Learner).items()}
    for each in learners:
        key = keys[each.guest] = keys.get(each.guest) or step.new_key(Learner)
        step.write(
            key, Learner(guest=each.guest, name=tidy_name(each.name, "a learner"), lessons=each.lessons)
        )
    step.label = "Learners’ codes are taken in."


@command(of_pages=True)
def clear_progress(step: Step) -> None:
    for key, each in step.all(Learner).items():
        if step.table.club:
            step.drop(Learner, key, written=True)
        else:
            step.write(key, replace(each, lessons={}))
    step.label = "Everyone’s progress is cleared."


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
