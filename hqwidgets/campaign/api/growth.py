"""`Campaign`'s methods for advances, story points, flaws, recovery and resources."""

from collections.abc import Mapping

from ...rules.growth.advances import Advance, Improvement
from ..commands import aims, conditions, experience, requests, sheet, table
from .contest import Contest
from .handle import Handle


class GrowthMethods(Handle):
    def award_xp(self, name: str, points: int = 1) -> None:
        """Award experience points at the Narrator's word, or below 0 take some back."""
        self._do(experience.award_xp, name, points)

    def follow_flaw(self, name: str, flaw: str) -> None:
        """A hero gives in to a flaw, or to an ability turned against them. It earns 1 XP, once a session."""
        self._do(experience.award_xp, name, ability=flaw)

    def give_advance(self, name: str | None = None) -> None:
        """Mark a milestone: one hero, or every hero, may take an advance for no XP."""
        self._do(experience.give_advance, name)

    def advance(
        self, name: str, *picks: Improvement, raises: Mapping[str, int] | None = None, flaw: str = ""
    ) -> None:
        """Take an advance of two picks, with a new `flaw` if wanted. `raises` spends points, new or banked.

        >>> from hqwidgets import Campaign, read_character
        >>> game = Campaign()
        >>> game.set_rules("questworlds")
        >>> game.add(read_character("Maren: Haggle 15"))
        >>> game.award_xp("Maren", 10)
        >>> picks = Improvement("abilities"), Improvement("new_ability", name="Swim")
        >>> game.advance("Maren", *picks, raises={"Haggle": 6})
        >>> game.characters["Maren"].career.advances
        ('Session 1: Swim, a new ability; Haggle +6, to 1M; 4 points banked.',)
        """
        self._do(experience.advance, name, Advance(picks, tuple(dict(raises or {}).items()), flaw))

    def ask_to_advance(
        self, name: str, *picks: Improvement, raises: Mapping[str, int] | None = None, flaw: str = ""
    ) -> int:
        """Ask for an advance, on a hero's behalf."""
        return self._do(
            requests.ask_to_advance, name, Advance(picks, tuple(dict(raises or {}).items()), flaw)
        )

    def refresh_points(self) -> None:
        """Set the heroes' points to a session's worth, as after a spell of rest."""
        self._do(table.refresh_points)

    def edit_plot(self, name: str, fact: str, cost: int = 1) -> None:
        """Make a lucky fact true: 1 point if it builds on the story, 2 if new, 3 if it settles something."""
        self._do(sheet.edit_plot, name, fact, cost)

    def ask_to_edit_plot(self, name: str, fact: str, cost: int = 1) -> int:
        """Ask for a plot edit, on a hero's behalf."""
        return self._do(requests.ask_to_edit_plot, name, fact, cost)

    def start_attempt(
        self, name: str, deed: aims.Standalone, what: str, *, of: str | None = None, ability: str = ""
    ) -> Contest:
        """Put a hero's contest on the table whose consequences are its effect on `what`.

        The deed is a "recovery" from a condition, their own or that `of` another hero; a "hindrance" by a
        flaw, or to "resist" one; or to "draw" on or "bolster" a resource `of` a community.
        """
        return Contest._of(self, self._do(aims.attempt, deed, name, what, of, ability))

    def propose_attempt(
        self, name: str, deed: aims.Standalone, what: str, *, of: str | None = None, ability: str = ""
    ) -> int:
        """Ask for such a contest, on a hero's behalf."""
        return self._do(requests.propose_attempt, deed, name, what, of, ability)

    def shift_resource(self, community: str, resource: str, change: int | None = None) -> None:
        """Raise or lower a resource for the time being, or with no `change` restore it."""
        self._do(aims.shift_resource, community, resource, change)

    def offset_conditions(self, name: str, benefit: str, consequence: str, *, cancel: bool = False) -> None:
        """Merge two conditions into their sum, or `cancel` both outright."""
        self._do(conditions.offset, name, benefit, consequence, cancel)
