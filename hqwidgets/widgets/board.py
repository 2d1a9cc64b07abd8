"""A board for one contest of any kind."""

import json
import warnings
from contextlib import suppress
from dataclasses import replace
from typing import Any

import traitlets

from ..campaign import Campaign, Contest, Look
from ..campaign.api.play import Contestants, open_contest
from ..campaign.commands.play import new_contest
from ..campaign.model.state import State
from ..campaign.play.bouts import bout_at, title_of
from ..campaign.views.boards import score_on
from ..odds import Odds
from ..rules.errors import Refused
from ..rules.outcome import Outcome
from ..rules.roll.simple import Instigator
from ..rules.sheet.character import Category
from .base import Widget
from .traits import OnDemand


class ContestBoard(Widget, Contest):
    """A `Contest` to play by tapping, or from Python. Its `outcome` and `odds` are the first side's.

    A side is a `Character`, a name in `campaign`, a resistance, a (name, resistance) pair, or a list of
    those. An unfinished contest between the same sides is taken up where it was left. With no sides, the
    board shows whatever is on the campaign's table.

    >>> from hqwidgets import read_character
    >>> board = ContestBoard(read_character("Maren: Haggle 17"), 14, kind="d20", ability="Haggle")
    >>> board.roll(8, 4)
    >>> board.outcome, board.why
    ('marginal_victory', 'Both have a Success, and Maren started it.')
    """

    _piece = "board"
    outcome = traitlets.Instance(Outcome, allow_none=True, read_only=True, help="The outcome as it stands.")
    score = traitlets.Tuple(
        None,
        allow_none=True,
        read_only=True,
        help="Each side’s coins or points, as the board shows them, or None where no score is kept.",
    )
    awaited = traitlets.Tuple(read_only=True, help="The heroes whom it waits for, or else “the Narrator”.")
    odds = OnDemand(
        lambda board: board._odds(), "As a `Contest`’s. They are worked out only if read or observed."
    )
    _last_odds: Odds | None = None
    _odds_listeners: frozenset[tuple[object, object]] = frozenset()

    def __init__(
        self,
        first: Contestants | None = None,
        second: Contestants | None = None,
        *,
        kind: str | None = None,
        goal: str = "",
        category: Category | None = None,
        instigator: Instigator | None = None,
        ability: str | None = None,
        campaign: Campaign | None = None,
        seed: int | None = None,
        **traits: Any,
    ) -> None:
        self._check_keywords(traits)
        self._connect(campaign, seed, Look("board"))
        self._keeper = self._connection.keeper
        self._seat = self._connection.seat
        self._dice = self._connection.dice
        if first is not None or second is not None or kind:
            frame = {"kind": kind, "goal": goal, "category": category, "instigator": instigator}
            with self._step(new_contest) as step:
                before = step.table.bout
                key = open_contest(step, first, second, ability, rivals=not campaign, resume=True, **frame)
                if before and before in step.table.waiting and not self._keeper.is_copy:
                    _warn_of_setting_aside(step, before)
            self._connection.look = replace(self._connection.look, bout=key)
        super().__init__(**traits)

    def _key(self, state: State) -> int:
        self._bout = self._connection.look.bout
        return super()._key(state)

    def _show(self, view: str) -> None:
        super()._show(view)
        self._follow()  # a tap may have moved the board to a new contest

    def _follow(self) -> None:
        outcome = None
        with suppress(Refused):
            outcome = self._now()[1].outcome
        bout = (json.loads(self._view) or {}).get("bout") or {}  # so that it tells no more than it shows
        shown = bout.get("contest") or bout.get("frame") or {}
        with self.hold_trait_notifications():
            self.set_trait("outcome", outcome)
            self.set_trait("score", score_on(shown["board"]) if "board" in shown else None)
            self.set_trait("awaited", tuple(shown.get("waiting_for", ())))
        if self._odds_listeners and (odds := self.odds) != (old := self._last_odds):
            self._last_odds = odds
            self.notify_change(traitlets.Bunch(name="odds", old=old, new=odds, owner=self, type="change"))

    def _odds(self) -> Odds | None:
        with suppress(Refused):  # the table may be clear
            return super().odds
        return None

    def _listeners(self, handler: object, names: Any) -> set[tuple[object, object]]:
        asked = [names] if isinstance(names, str) or names is traitlets.All else names
        return {(handler, name) for name in asked if name in ("odds", traitlets.All)}

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        super().observe(handler, names, type)
        before = self._odds_listeners
        self._odds_listeners = self._odds_listeners | self._listeners(handler, names)
        if self._odds_listeners and not before:
            self._last_odds = self.odds

    def unobserve(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        super().unobserve(handler, names, type)
        self._odds_listeners -= self._listeners(handler, names)

    def _picture(self) -> str:
        return self._repr_html_()


def _warn_of_setting_aside(state: State, key: int) -> None:
    if (bout := bout_at(state, key)).in_play:
        warnings.warn(
            f"This board takes the table from “{title_of(state, bout)}”, which is set aside. To try a board "
            "without disturbing the table, give it campaign=game.copy().",
            stacklevel=3,
        )
