"""What a table extends to write a house rule."""

from typing import ClassVar

from ..aftermath.consequence import Consequence
from ..editions.in_force import Hook
from ..outcome import Outcome
from ..roll.simple import Pair, SimpleContest


class Rule:
    """A house rule. Subclass it with any of its three methods, and `register_rule` it.

    Each method gets the `usual` answer, and must depend only on its arguments. The subclass's
    docstring is shown to every seat, under "Why?" and in the summary.
    """

    name: ClassVar[str]
    """What `house_rules` calls it, and what campaigns save it under."""
    title: ClassVar[str]
    """What pages call it."""

    def outcome(self, roll: SimpleContest, usual: Outcome) -> Outcome | str:
        """The first side's outcome of a roll on the d20, in any kind of contest."""
        return usual

    def exchange(self, points: Pair, usual: Pair) -> Pair:
        """The coins that each side loses, given their Victory Points. Both pairs hold Active first."""
        return usual

    def consequences(self, outcome: Outcome, usual: Consequence) -> Consequence | None:
        """The consequence proposed for one contestant. If the rules propose none, `usual` is empty."""
        return usual

    def _has(self, hook: Hook) -> bool:
        return getattr(type(self), hook) is not getattr(Rule, hook)
