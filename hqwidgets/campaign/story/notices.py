"""What is addressed to one player. It reaches them on any tab and any widget, and stays until it is seen."""

from collections.abc import Callable

from ..model.records import Notice
from ..model.state import State
from ..model.step import Step

MOST_WAITING = 10  # for one hero, who may have no phone


def notices_for(state: State) -> list[str]:
    return list(dict.fromkeys(x.text for x in state.all(Notice).values() if x.member == state.seat.member))


def notify(step: Step, hero: int, text: str, *, passing: bool = False) -> None:
    step.put(step.new_key(Notice), Notice(hero, text, passing))
    for key in [key for key, each in step.all(Notice).items() if each.member == hero][:-MOST_WAITING]:
        step.drop(Notice, key)


def forget(step: Step, hero: object, which: Callable[[Notice], bool]) -> None:
    """What has been seen stays seen, whatever is undone."""
    for key, each in step.all(Notice).items():
        if each.member == hero and which(each):
            step.drop(Notice, key, written=True)
