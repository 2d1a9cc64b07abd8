"""The course, or one lesson."""

from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from typing import Any

import traitlets

from ..campaign import Campaign, Keeper, Look, keeper_of
from ..campaign.api.rows import Row
from ..campaign.commands.learning import learn
from ..campaign.model.records import Learner
from ..campaign.story.learners import learner_at, progress_revision, progress_rows
from ..connection import LEARN, Connection
from ..lessons.own import scripts_of
from ..lessons.tutor import Tutor
from ..rules.errors import Refused
from ..stills import card
from .base import Widget

Given = str | PathLike[str]


class _Teaching(Connection):
    """Its page can ask a tutor and report progress, and can neither change the campaign nor read it."""

    tutor: Tutor
    notebook: Keeper | None

    def view(self) -> object:
        organising = self.seat.is_narrator and self.keeper.state().keys(Learner)
        return {"progress_revision": progress_revision(self.keeper.state())} if organising else {}

    def do(self, name: str, arguments: dict[str, Any], id: str | None = None) -> Any:
        if name != learn.name:
            raise Refused("Nothing can be changed here.")
        return self.notebook.do(name, arguments) if self.notebook else super().do(name, arguments, id)

    def ask(self, name: str, arguments: dict[str, Any]) -> Any:
        return self.tutor.answer(name.removeprefix(LEARN), arguments)


class Lesson(Widget):
    """The whole course with its practice, or else one lesson or a list of them.

    Each is a name in `LESSONS`, the path of a file, or a `script`. A `campaign` lends its heroes to practice
    and its settings to the rules summary. From a player's seat it also keeps their progress.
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
    _connection: _Teaching
    progress = traitlets.List[Row](
        read_only=True, help="This widget’s learner’s rows, as `Campaign.progress` has."
    )

    def __init__(
        self,
        name: Given | Sequence[Given] | None = None,
        *,
        script: str | Sequence[str] | None = None,
        campaign: Campaign | None = None,
        seed: int | None = None,
        **traits: Any,
    ) -> None:
        if name is not None and script is not None:
            raise Refused("Give a lesson’s name or a script, not both.")
        given = script if name is None else name
        listed = [given] if isinstance(given, str | PathLike) else list(given or ())
        if given is not None and not (listed and all(isinstance(x, str | PathLike) for x in listed)):
            raise Refused("Give a lesson’s name, file or script, or a list of them.")
        only = scripts_of(listed) or None
        self._connect(campaign, seed, Look("lesson"), _Teaching)
        line = self._connection
        line.notebook = None if line.seat.role == "player" else keeper_of(Campaign())
        line.tutor = Tutor(line.keeper, line.seat, seed, only, line.notebook)
        super().__init__(**traits)
        if line.notebook:
            line.notebook.listen(self._follow)

    def _follow(self) -> None:
        with suppress(Refused):
            state = self._connection.tutor.progress
            self.set_trait("progress", list(progress_rows(state.own_name, learner_at(state)[1])))

    def _picture(self) -> str:
        first, *others = scripts = self._connection.tutor.scripts.values()
        if others:
            return card("Learn by playing", (f"{each.title}: {each.blurb}" for each in scripts))
        return card(first.title, [first.blurb, *(screen.title for screen in first.screens)])
