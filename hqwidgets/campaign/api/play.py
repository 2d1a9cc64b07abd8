"""`Campaign`'s methods for contests."""

import warnings
from collections.abc import Iterable
from typing import Any

from ...rules.roll.simple import Instigator
from ...rules.sheet.character import Category, Character
from ..commands import cast, framing, play
from ..commands.framing import ByKey, Who
from ..keeper import dice_from
from ..model.records import UNNAMED, Bout
from ..model.state import State
from ..model.step import Step
from ..play.bouts import unfinished
from ..play.resistances import suggested
from .contest import Contest
from .handle import Handle
from .rows import Row, result_rows, roll_rows

Contestants = Character | Who | list[Character | Who]


class PlayMethods(Handle):
    def start_contest(
        self,
        first: Contestants | None = None,
        second: Contestants | None = None,
        *,
        kind: str | None = None,
        goal: str = "",
        category: Category | None = None,
        instigator: Instigator | None = None,
        ability: str | None = None,
        seed: int | None = None,
    ) -> Contest:
        """Put a new contest on the table, setting aside any that is unfinished.

        A side is a `Character`, a name in the cast, a resistance, a (name, resistance) pair, or a list of
        those. A new `Character` joins the campaign: as a hero on the first side, and hidden on the second.
        """
        with self._step(play.new_contest) as step:
            key = open_contest(
                step, first, second, ability, kind=kind, goal=goal, category=category, instigator=instigator
            )
        return Contest._of(self, key, dice=None if seed is None else dice_from(seed))

    @property
    def contest(self) -> Contest | None:
        """The contest on the table."""
        return Contest._of(self, key) if (key := self._state().table.bout) else None

    @property
    def set_aside(self) -> list[Contest]:
        """The contests that wait to be taken up again, or to have their consequences settled."""
        state = self._state()
        return [
            Contest._of(self, key)
            for key in unfinished(state)
            if key != state.table.bout and state.seat.is_narrator
        ]

    def results(self) -> list[Row]:
        """A row for each contestant in each decided contest, ready for a pandas or Polars `DataFrame`.

        `outcome` is their side's, and `rank` is above 0 for a victory. What this seat may not see is None.
        """
        return list(result_rows(self._state()))

    def rolls(self) -> list[Row]:
        """A row for each die and coin that has been thrown, with what decided its roll or its exchange.

        What this seat may not see is None. [Your own dashboard](kit.md#rows-for-pandas) lists the columns.
        """
        return list(roll_rows(self._state()))

    @property
    def suggested_resistance(self) -> str | None:
        """What the pass/fail cycle suggests next, such as "high". Only HeroQuest 2 and Glorantha have one."""
        self._check_narrator()
        return found[0] if (found := suggested(self._state())) else None


def warn_of_namesakes(state: State, sheets: Iterable[Character], stacklevel: int) -> None:
    """Say so when a sheet is given, and the campaign's different one of that name will be used."""

    def rated(sheet: Character) -> set[tuple[str, int | None]]:
        return {(each.label, each.rating) for each in sheet.abilities}

    for sheet in sheets:
        if state.has(sheet.name) and rated(sheet) - rated(state.sheet(sheet.name)):
            warnings.warn(
                f"The campaign has another sheet for {sheet.name}, and that one is used. To change it, use "
                'add(..., if_present="replace").',
                stacklevel=stacklevel + 1,
            )


def open_contest(
    step: Step,
    first: Contestants | None,
    second: Contestants | None,
    ability: str | None,
    *,
    rivals: bool = False,
    **frame: Any,
) -> int:
    """Add any new characters, and frame a contest. With `rivals`, an opponent who brings points is a hero."""
    heroes = {step.name(key) for key in step.heroes}
    opponents = second if isinstance(second, list) else [second]
    faces_a_hero = any(
        (x.name if isinstance(x, Character) else x) in heroes
        for x in opponents
        if isinstance(x, str | Character)
    )

    def entered(given: Contestants | None, side: int) -> list[Who | ByKey] | None:
        if given is None:
            return None
        everyone = given if isinstance(given, list) else [given]
        sheets = [each for each in everyone if isinstance(each, Character)]
        warn_of_namesakes(step, sheets, stacklevel=4)
        hidden = side == 1 or faces_a_hero
        cast.add(step, [cast.Arrival(x, hidden and not (rivals and x.points)) for x in sheets], "skip")
        return [each.name or UNNAMED if isinstance(each, Character) else each for each in everyone]

    key = play.new_contest(step, first=entered(first, 0), second=entered(second, 1), **frame)
    bout = step.get(Bout, key)
    if ability is not None and not bout.contest:
        framing.choose_ability(
            step, next((x.who for x in bout.frame.entries if not x.side), "Nobody"), ability, key
        )
    return key
