"""A board for one contest of any kind."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Literal

import traitlets

from ..campaign import NARRATOR, Campaign, Look
from ..campaign.commands.framing import Who
from ..rules.character import Category, Character
from ..rules.coins import FACES
from ..rules.contest import Json
from ..rules.errors import Refused
from ..rules.outcome import Outcome
from ..rules.simple import Instigator
from .pictures import card
from .seated import Seated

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
        category: Category = "physical",
        instigator: Instigator = "first",
        ability: str | None = None,
        campaign: Campaign | None = None,
        seed: int | None = None,
        **traits: Any,
    ) -> None:
        super().__init__(campaign, seed, **traits)
        self._bout: Json = {}
        key = None
        if first is not None or second is not None or kind:
            sides = {"first": self._cast(first, 0), "second": self._cast(second, 1, alone=campaign is None)}
            framing = {"kind": kind, "goal": goal, "category": category, "instigator": instigator}
            key = super()._do("new_contest", sides | framing | {"resume": True})
        self._sit(NARRATOR, Look(bout=key, whole=False))
        if ability and "frame" in self._bout:
            self.choose(ability)

    def _cast(self, who: Contestants | None, side: int, *, alone: bool = False) -> list[Who] | None:
        """Add any new characters. An opponent is hidden, unless they bring Hero Points to a board alone."""
        if who is None:
            return None
        everyone = who if isinstance(who, list) else [who]
        for each in everyone:
            if isinstance(each, Character):
                self.campaign.add(each, hidden=side == 1 and not (alone and each.points), if_present="skip")
        return [each.name or "Unnamed" if isinstance(each, Character) else each for each in everyone]

    def _follow(self, view: Json) -> None:
        self._bout = view["bout"] or {}
        outcome = self._bout.get("contest", {}).get("outcome")
        self.set_trait("outcome", outcome and outcome["name"])

    def _do(self, name: str, arguments: Json, id: str | None = None) -> Any:
        result = super()._do(name, arguments, id)
        if name == "new_contest" and result and self._look.bout:
            self._look = replace(self._look, bout=result)
            self._refresh()
        return result

    def _command(self, name: str, **arguments: object) -> None:
        self._refresh()  # another kernel may have just moved
        if not self._bout:
            raise Refused("There is no contest on this board.")
        self._do(name, {"bout": self._bout["key"]} | arguments)

    def _lead(self) -> str:
        entries = self._bout.get("frame", {}).get("entries") or self._bout.get("contest", {}).get(
            "contestants", []
        )
        return next((each["name"] for each in entries if each["side"] == 0), "")

    @property
    def why(self) -> str:
        """The reason for the outcome, or for the score so far."""
        return str(self._bout.get("contest", {}).get("why", ""))

    def choose(
        self,
        ability: str | None = None,
        *,
        by: str | None = None,
        appropriate: bool = False,
        modifier: int = 0,
    ) -> None:
        """Before the contest begins, name a contestant's ability: the first side's lead unless `by` says."""
        who = by or self._lead()
        if ability is not None:
            self._command("choose_ability", who=who, ability=ability)
        self._command("adjust", who=who, appropriate=appropriate, modifier=modifier)

    def play(
        self, verb: str, choice: str = "", *, by: str | None = None, amount: int = 0, text: str = ""
    ) -> None:
        """Make the first move on offer that fits: `play("stance", "risky")`, `play("bid", amount=10)`."""
        self._move(verb, choice, by, amount=amount, text=text)

    def _move(self, verb: str, choice: str = "", by: str | None = None, **filled: object) -> None:
        self._command("begin")
        offers = [each for each in self._bout["contest"]["offers"] if each["verb"] == verb]
        fitting = [x for x in offers if x["choice"].casefold() == choice.casefold() and by in (None, x["by"])]
        if not fitting:
            now = dict.fromkeys(each["verb"] for each in self._bout["contest"]["offers"])
            wanted = f"{verb} {choice}".strip()
            raise Refused(f"“{wanted}” is not on offer. The moves now are: {', '.join(now) or 'none'}.")
        self._command(
            "move", **{field: fitting[0][field] for field in ("verb", "by", "choice", "pairing")}, **filled
        )

    def roll(self, *dice: int) -> None:
        """Roll the d20s that are due, or give the real ones, the first side's first."""
        self._move("roll", faces=list(dice))

    def toss(self, *coins: Literal["heads", "tails"]) -> None:
        """Toss the coins that are due, or give the real ones, the first side's first."""
        if not set(coins) <= set(FACES):
            raise Refused("A coin is “heads” or “tails”.")
        self._move("toss", faces=[FACES.index(each) for each in coins])

    def use(
        self, ability: str, ruling: Literal["relevant", "marginal"] = "relevant", *, by: str | None = None
    ) -> None:
        """In a coin contest, offer an ability and rule on it."""
        self._move("offer", ability, by)
        try:
            self._move("rule", ruling)
        except Refused:
            self._move("withdraw")
            raise

    def pass_turn(self) -> None:
        """Use no ability, or let a roll stand."""
        self._move("pass")

    def spend_hero_point(self) -> None:
        """Spend the Hero Point that is on offer after a roll."""
        self._move("spend")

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
        shown = self._bout.get("contest") or self._bout.get("frame")
        if not shown:
            return card("No contest is on the table", [])
        everyone = shown.get("contestants") or shown["entries"]
        sides = (" and ".join(each["name"] for each in everyone if each["side"] == side) for side in (0, 1))
        headline = (shown.get("outcome") or {}).get("headline", "")
        return card(shown["goal"] or shown["title"], [" against ".join(sides), headline, self.why])
