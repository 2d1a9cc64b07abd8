"""`Campaign`'s methods for adventures."""

import warnings
from collections.abc import Iterable

from ...adventure import Adventure
from ...adventure.changes import Changes, Conflict
from ...adventure.merge import Settling
from ...rules.errors import Refused
from ..adventures.contents import adventure_titles
from ..preparing import preparing, uploads
from ..preparing.whole import adventure_key, whole_adventure
from .handle import Handle


class AdventureMethods(Handle):
    def prepare(
        self,
        adventure: Adventure,
        updates: str | None = None,
        *,
        take: bool | Iterable[Conflict] = False,
        same: str | Iterable[str] = (),
    ) -> Changes:
        """Bring an adventure in, as one step that can be repeated.

        It `updates` the adventure of its own title, or the one that you name, and is otherwise new. What has
        changed in the text since the last time follows it, and what has changed at the table stays. Where
        both have, the table's stays, unless you `take` the text's: True for all, or some `conflicts`.
        A character is another than their namesake in the campaign, unless you name them as the `same`.
        """
        if not isinstance(adventure, Adventure):
            raise Refused('Give an Adventure, as in prepare(hq.Adventure.load("ferry.md")).')
        taken = take if isinstance(take, bool) else [getattr(each, "_id", "") for each in take]
        names = list(map(str, same if isinstance(same, Iterable) and not isinstance(same, str) else [same]))
        with self._step(uploads.prepare) as step:
            key = preparing.updated_by(step, adventure) if updates is None else adventure_key(step, updates)
            return preparing.prepared(step, adventure, key, Settling(taken or ()), names)[1]

    @property
    def adventures(self) -> list[str]:
        """The titles of the adventures, with the campaign's own if any scene was made by hand."""
        return list(adventure_titles(self._state()).values()) if self._seat.is_narrator else []

    def adventure(self, title: str | None = None) -> Adventure:
        """An adventure's text as its author wrote it, but for what has been edited, and with no play.

        With no `title` it is the only one, or else all of them together.
        """
        self._check_narrator()
        return whole_adventure(state := self._state(), adventure_key(state, title))


def warn_of(conflicts: Iterable[Conflict], instead: str) -> None:
    for each in conflicts:
        warnings.warn(
            f"Both this call and the table have changed {each}. The table’s stays. {instead}", stacklevel=3
        )
