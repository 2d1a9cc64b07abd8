"""Which scenes an evening has passed by, for the table and a rehearsal alike."""

from collections.abc import Collection, Iterable, Mapping

Exits = Mapping[int, Collection[int]]  # by scene, those that its open exits lead to


def _reached(starts: Iterable[int], exits: Exits) -> set[int]:
    found, due = set(starts), list(starts)
    while due:
        onward = set(exits.get(due.pop(), ())) - found
        found |= onward
        due += onward
    return found


def passed_by(refused: Collection[int], exits: Exits, last: int) -> set[int]:
    """The `refused` branches and all that only they lead to.

    A branch that simply goes on to the `last` scene rejoins the story there, so that scene is still to come.

    >>> sorted(passed_by({1}, {1: [3, 4], 2: [4]}, last=5))
    [1, 3]
    """
    downstream = _reached(refused, {key: to for key, to in exits.items() if set(to) != {last}})
    return downstream - _reached(exits.keys() - downstream, exits)
