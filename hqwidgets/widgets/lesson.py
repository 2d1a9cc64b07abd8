"""The course, or one lesson."""

from __future__ import annotations

from typing import Any

import traitlets

from ..campaign import Campaign, Look
from ..connection import LEARN, Connection
from ..lessons.screens import check
from ..lessons.script import Script, parse, script_of
from ..lessons.tutor import Tutor
from ..rules.errors import Refused
from .base import Widget
from .pictures import card


class _Teaching(Connection):
    """It only passes questions to a tutor, so its page can neither change the campaign nor read it."""

    tutor: Tutor

    def open(self) -> None: ...

    def do(self, name: str, arguments: dict[str, Any], id: str | None = None) -> Any:
        raise Refused("Nothing can be changed here.")

    def ask(self, name: str, arguments: dict[str, Any]) -> Any:
        return self.tutor.answer(name.removeprefix(LEARN), arguments)


class Lesson(Widget):
    """The whole course with its practice, one of the names in `LESSONS`, or a `script` of your own.

    A `campaign` lends its heroes to practice and its settings to the rules summary, and is never changed.
    A `seed` fixes the dice of practice, the quiz and the sandbox.

    >>> ties = Lesson("ties")
    >>> leap = Lesson(script='''
    ... title = "The long jump"
    ... [[screens]]
    ... contest = { first = "Pip: Leap 17", second = "The gap: 14" }
    ... ask = "You roll 3 and the gap 19. How does it end?"
    ... moves = "roll 3 19"
    ... answer = "{outcome}"
    ... mistakes = { "Major Victory" = "A 19 is only a {result: second}." }
    ... ''')
    """

    _piece = "lesson"
    _keeps_taps = False
    _view = traitlets.Unicode("{}").tag(sync=True)
    _connection: _Teaching

    def __init__(
        self,
        name: str | None = None,
        *,
        script: str | None = None,
        campaign: Campaign | None = None,
        seed: int | None = None,
        **traits: Any,
    ) -> None:
        only: str | Script | None = name
        if name is not None and script is not None:
            raise Refused("Give a lesson’s name or a script, not both.")
        if name is not None:
            script_of(name)  # refuses a name that is no lesson's
        if script is not None:
            check(only := parse(script))
        self._connect(campaign, seed, Look("lesson"), _Teaching)
        self._connection.tutor = Tutor(self._connection.keeper, self._connection.seat, seed, only)
        super().__init__(**traits)

    def _picture(self) -> str:
        first, *others = scripts = self._connection.tutor.scripts.values()
        if others:
            return card("Learn by playing", (f"{each.title}: {each.blurb}" for each in scripts))
        return card(first.title, [first.blurb, *(screen.title for screen in first.screens)])
