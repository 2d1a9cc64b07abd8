"""Every die and coin of a bout. A contest holds only those on its board, so the bout keeps the rest."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from ...rules.contest import ContestState
from ...rules.rolls import Roll, rolls_on
from ..model.records import RECORDS, Bout
from ..model.state import State


def _leaving(rolls: Iterable[Roll], contest: ContestState) -> tuple[Roll, ...]:
    staying = {each.place for each in rolls_on(contest)}
    return tuple(each for each in rolls if each.place not in staying)


def rolls_of(state: State, key: int, bout: Bout) -> tuple[Roll, ...]:
    if not bout.contest:
        return ()
    if bout.rolls is not None:
        return (*bout.rolls, *rolls_on(bout.contest))
    # An older format's are found in the steps that Undo would go back through.
    rolls: tuple[Roll, ...] = ()
    for revision in state.store.lineage(RECORDS[Bout], key, state.revision(Bout, key)):
        if (then := state.read(Bout, key, revision)) and then.contest:
            rolls = (*_leaving(rolls, then.contest), *rolls_on(then.contest))
    return tuple(replace(each, points_spent=None) if each.rating is None else each for each in rolls)


def played_on(state: State, key: int, bout: Bout, contest: ContestState) -> Bout:
    """A bout whose contest has moved on."""
    return replace(bout, contest=contest, rolls=_leaving(rolls_of(state, key, bout), contest))
