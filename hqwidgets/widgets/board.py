"""A board for one contest of any kind."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from numbers import Integral
from typing import Any, Literal

import traitlets

from ..campaign import NARRATOR, Campaign, Look
from ..campaign.bouts import bout_sheets
from ..campaign.commands.framing import Who
from ..campaign.records import UNNAMED, Bout, Member
from ..campaign.state import Step
from ..rules.character import Category, Character
from ..rules.coins import FACES
from ..rules.contest import Json
from ..rules.errors import Refused
from ..rules.outcome import Outcome
from ..rules.simple import Instigator
from .pictures import card
from .seated import Seated, warn_of_namesakes

Contestants = Character | Who | list[Character | Who]


class ContestBoard(Seated):
    """A contest to play by tapping, or from Python. Observe `outcome`, which is the first side's.

    A side is a `Character`, a name in `campaign`, a resistance, a (name, resistance) pair, or a list of
    those. An unfinished contest between the same sides is taken up where it was left. With no sides, the
    board shows whatever is on the campaign's table.

    >>> from hqwidgets import read_character
    >>> board = ContestBoard(read_character("Maren: Haggle 17"), 14, kind="d20", ability="Haggle")
    >>> board.roll(8, 4)
    >>> board.outcome, board.why
    ('marginal_victory', 'Both have a Success, and Maren started it.')
    """

    _bundle = "board"
    outcome = traitlets.Instance(Outcome, allow_none=True, read_only=True, help="The outcome as it stands.")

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
        super().__init__(campaign, seed, **traits)
        self._shown: Json = {}
        key = None
        if first is not None or second is not None or kind:
            framing = {"kind": kind, "goal": goal, "category": category, "instigator": instigator}
            with self._keeper.step("New contest") as step:
                warn_of_namesakes(step, (*_sheets(first), *_sheets(second)))
                sides = {"first": _cast(step, first, 0), "second": _cast(step, second, 1, alone=not campaign)}
                key = step.run("new_contest", sides | framing | {"resume": True})
                if ability and not (bout := step.get(Bout, key)).contest:
                    step.run("choose_ability", {"bout": key, "who": _lead(bout), "ability": ability})
        self._sit(NARRATOR, Look(bout=key, whole=False))

    def _follow(self, view: Json) -> None:
        bout = view["bout"] or {}
        self._shown = bout.get("contest") or bout.get("frame") or {}
        outcome = self._shown.get("outcome")
        self.set_trait("outcome", outcome and outcome["name"])

    def _do(self, name: str, arguments: Json, id: str | None = None) -> Any:
        result = super()._do(name, arguments, id)
        if name == "new_contest" and result and self._look.bout:
            self._look = replace(self._look, bout=result)
            self._refresh()
        return result

    @contextmanager
    def _step(self, label: str) -> Iterator[tuple[Step, int]]:
        """One step on this board's contest, so that a call that is refused half-way changes nothing."""
        with self._keeper.step(label, dice=self._dice) as step:
            key = self._look.bout or step.table.bout
            if not key or not step.find(Bout, key):
                raise Refused("There is no contest on this board.")
            yield step, key

    def _command(self, name: str, **arguments: object) -> None:
        with self._step(name.capitalize()) as (step, key):
            step.run(name, {"bout": key} | arguments)

    def _move(self, verb: str, choice: str = "", by: str | None = None, **filled: object) -> None:
        with self._step(verb.capitalize()) as (step, key):
            _make(step, key, verb, choice, by, **filled)

    @property
    def why(self) -> str:
        """The reason for the outcome, or for the score so far."""
        return str(self._shown.get("why", ""))

    def choose(
        self,
        ability: str | None = None,
        *,
        by: str | None = None,
        appropriate: bool | None = None,
        modifier: int | None = None,
    ) -> None:
        """Before the contest begins, name a contestant's ability: the first side's lead unless `by` says."""
        with self._step("Choose ability") as (step, key):
            whose = {"bout": key, "who": by or _lead(step.get(Bout, key))}
            if ability is not None:
                step.run("choose_ability", whose | {"ability": ability})
            step.run("adjust", whose | {"appropriate": appropriate, "modifier": modifier})

    def play(
        self, verb: str, choice: str = "", *, by: str | None = None, amount: int = 0, text: str = ""
    ) -> None:
        """Make the first move on offer that fits: `play("stance", "risky")`, `play("bid", amount=10)`."""
        if not isinstance(choice, str):
            raise Refused(f"A move’s choice is a word. For a number, use amount={choice!r}.")
        self._move(verb, choice, by, amount=amount, text=text)

    def roll(self, *dice: int, by: str | None = None) -> None:
        """Roll the d20s of the next pairing or of the hero `by`, or give the real ones in order."""
        if not all(isinstance(each, Integral) for each in dice):
            raise Refused("Give each die as a number of its own, as in roll(8, 4).")
        self._move("roll", by=by, faces=list(dice))

    def toss(self, *coins: Literal["heads", "tails"]) -> None:
        """Toss the coins that are due, or give the real ones, the first side's first."""
        if not all(each in FACES for each in coins):
            raise Refused("A coin is “heads” or “tails”, and each is given by itself.")
        self._move("toss", faces=[FACES.index(each) for each in coins])

    def use(
        self, ability: str, ruling: Literal["relevant", "marginal"] = "relevant", *, by: str | None = None
    ) -> None:
        """In a coin contest, offer an ability and rule on it."""
        with self._step("Use ability") as (step, key):
            _make(step, key, "offer", ability, by)
            _make(step, key, "rule", ruling)

    def pass_turn(self, *, by: str | None = None) -> None:
        """Use no ability, or let a roll stand."""
        self._move("pass", by=by)

    def spend_hero_point(self, *, by: str | None = None) -> None:
        """Spend the Hero Point that is on offer after a roll: the first hero's, unless `by` says whose."""
        self._move("spend", by=by)

    def coup_de_grace(self) -> None:
        """After inflicting a Major Defeat, try one more exchange. `play("spare")` declines it."""
        self._move("coup")

    def apply_consequences(self) -> None:
        """Apply the proposed consequences to the sheets."""
        self._command("settle")

    def waive_consequences(self) -> None:
        """Leave the sheets as they are."""
        self._command("settle", consequences=[])

    def declare(self, outcome: str) -> None:
        """Override the outcome, as the Narrator may: `declare("minor_victory")`."""
        self._command("declare", outcome=outcome)

    def abandon(self) -> None:
        """End the contest with no outcome."""
        self._command("abandon")

    def _picture(self) -> str:
        shown = self._shown
        if not shown:
            return card("No contest is on the table", [])
        everyone = shown.get("contestants") or shown["entries"]
        sides = (" and ".join(each["name"] for each in everyone if each["side"] == side) for side in (0, 1))
        headline = (shown.get("outcome") or {}).get("headline", "")
        return card(shown["goal"] or shown["title"], [" against ".join(sides), headline, self.why])


def _sheets(who: Contestants | None) -> list[Character]:
    return [each for each in (who if isinstance(who, list) else [who]) if isinstance(each, Character)]


def _cast(step: Step, who: Contestants | None, side: int, *, alone: bool = False) -> list[Who] | None:
    """Add any new characters. An opponent is hidden, unless they bring Hero Points to a board alone."""
    if who is None:
        return None
    everyone = who if isinstance(who, list) else [who]
    members = [Member(each, hidden=side == 1 and not (alone and each.points)) for each in _sheets(who)]
    step.run("add", {"members": members, "if_present": "skip"})
    return [each.name or UNNAMED if isinstance(each, Character) else each for each in everyone]


def _lead(bout: Bout) -> str:
    return next((entry.name for entry in bout.frame.entries if entry.side == 0), "")


def _make(step: Step, key: int, verb: str, choice: str, by: str | None = None, **filled: object) -> None:
    """Make the first move on offer that fits, beginning the contest if need be."""
    step.run("begin", {"bout": key})
    bout = step.get(Bout, key)
    moves = [offer.move for offer in bout.live.offers(bout_sheets(step, bout))] if bout.live else []
    wanted = (each for each in moves if (each.verb, each.choice.casefold()) == (verb, choice.casefold()))
    # The Narrator's own move comes first: theirs is the roll of every die that is due.
    move = min(
        (each for each in wanted if by in (None, each.by)), key=lambda each: bool(each.by), default=None
    )
    if move is None:
        verbs = ", ".join(dict.fromkeys(each.verb for each in moves)) or "none"
        raise Refused(f"“{f'{verb} {choice}'.strip()}” is not on offer. The moves now are: {verbs}.")
    step.run("move", {"bout": key} | move.named | filled)
