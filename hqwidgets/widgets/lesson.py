"""The course, or one lesson."""

from __future__ import annotations

from typing import Any

from ..campaign import NARRATOR, Campaign, keeper_of
from ..lessons.screens import check
from ..lessons.script import Script, parse, script_of
from ..lessons.tutor import Tutor
from ..rules.contest import Json
from ..rules.errors import Refused
from .base import Widget
from .pictures import card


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

    _bundle = "lesson"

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
        keeper = keeper_of(Campaign() if campaign is None else campaign)
        self._tutor = Tutor(keeper, NARRATOR, seed, only)
        super().__init__(**traits)

    def _ask(self, name: str, arguments: Json) -> Any:
        return self._tutor.answer(name.removeprefix("learn."), arguments)

    def _picture(self) -> str:
        first, *others = scripts = self._tutor.scripts.values()
        if others:
            return card("Learn by playing", (f"{each.title}: {each.blurb}" for each in scripts))
        return card(first.title, [first.blurb, *(screen.title for screen in first.screens)])
