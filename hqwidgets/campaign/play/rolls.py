"""Every die and coin of a bout. A contest holds only those on its board, so the bout keeps them all."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, groupby

from ...rules.contest.state import ContestState
from ...rules.rolls import Roll, rolls_on
from ..model.records import RECORDS, Bout
from ..model.state import State


def _with_board(rolls: Iterable[Roll], contest: ContestState) -> tuple[Roll, ...]:
    """Those kept, in their order, brought up to date with the board."""
    places = {place: tuple(each) for place, each in groupby(rolls, lambda each: each.place)}
    places |= {place: tuple(each) for place, each in groupby(rolls_on(contest), lambda each: each.place)}
    return tuple(chain.from_iterable(places.values()))


def rolls_of(state: State, key: int, bout: Bout) -> tuple[Roll, ...]:
    if not bout.contest:
        return ()
    if bout.rolls is not None:
        return _with_board(bout.rolls, bout.contest)
    # An older format's are found in the steps that Undo would go back through.
    rolls: tuple[Roll, ...] = ()
    for revision in state.store.lineage(RECORDS[Bout], key, state.revision(Bout, key)):
        if (then := state.read(Bout, key, revision)) and then.contest:
            rolls = _with_board(rolls, then.contest)
    return tuple(replace(each, points_spent=None) if each.rating is None else each for each in rolls)


def played_on(state: State, key: int, bout: Bout, contest: ContestState) -> Bout:
    """A bout whose contest has moved on."""
    if contest.rolls_once:  # so its dice never leave the board
        return replace(bout, contest=contest)
    kept = rolls_of(state, key, bout) if bout.rolls is None else bout.rolls
    return replace(bout, contest=contest, rolls=_with_board(kept, contest))
