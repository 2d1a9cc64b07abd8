"""`Campaign`'s methods for adventures."""

from __future__ import annotations

import warnings
from collections.abc import Iterable

from ...adventure import Adventure
from ...rules.errors import Refused
from ..transfer import preparing
from ..transfer.merge import Changes, Conflict
from ..transfer.written import adventure_of
from .handle import Handle


class AdventureMethods(Handle):
    def prepare(self, adventure: Adventure, *, take: bool | Iterable[Conflict] = False) -> Changes:
        """Bring an adventure's scenes, characters and handouts in, as one step that can be repeated.

        What has changed in the text since the last time follows it, and what has changed at the table stays.
        Where both have, the table's stays, unless you `take` the text's: True for all, or some `conflicts`.
        """
        if not isinstance(adventure, Adventure):
            raise Refused('Give an Adventure, as in prepare(hq.Adventure.load("ferry.md")).')
        taken = take if isinstance(take, bool) else [getattr(each, "what", "") for each in take]
        with self._step(preparing.prepare) as step:
            return preparing.prepared(step, adventure._script, taken or ())

    def adventure(self) -> Adventure:
        """The scenes, characters and handouts as they now stand, with no heroes and no play."""
        self._check_narrator()
        return adventure_of(self._state())


def warn_of(conflicts: Iterable[Conflict], instead: str) -> None:
    for each in conflicts:
        warnings.warn(
            f"Both this call and the table have changed {each}. The table’s stays. {instead}", stacklevel=3
        )
