"""A widget on which one thing is chosen, by a tap or from Python."""

from contextlib import suppress
from typing import Any, ClassVar

import traitlets

from ..campaign.model.state import State
from ..rules.errors import Refused, suggestion
from .base import Widget
from .traits import Unfit


def chosen_name(help: str) -> Any:
    return traitlets.Unicode(None, allow_none=True, help=help).tag(sync=True, chosen=True)


class Choosing(Widget):
    """The choice is kept by key, so its trait follows a new name."""

    _trait: ClassVar[str] = "selected"
    _what: ClassVar[str]
    _key: int | None = None
    #: The page's word for the choice: a key on the Narrator's, and a name where keys are secret.
    _chosen = traitlets.Union([traitlets.Int(), traitlets.Unicode()], default_value=0).tag(
        sync=True, chosen=True
    )

    def _choices(self, state: State) -> dict[str, int]:
        """The keys of all that this seat may choose, by name."""
        raise NotImplementedError

    def _show_choice(self) -> None:
        """Whatever must follow a new choice, besides the page's hearing of it."""

    def _ids(self) -> dict[str, int | str]:
        choices, narrator = self._choices(self.campaign._state()), self.campaign.seat == "narrator"
        return {name: key if narrator else name for name, key in choices.items()}

    def __init__(self, **traits: Any) -> None:
        if self._trait in traits:  # before the first view is drawn
            setattr(self, self._trait, traits.pop(self._trait))
        super().__init__(**traits)

    @traitlets.validate("selected", "name")
    def _check_choice(self, proposal: traitlets.Bunch) -> str | None:
        if proposal.value is None:
            return None
        given, choices = proposal.value, self._choices(self.campaign._state())
        alike = (each for each in choices if each.casefold() == given.strip().casefold())
        if (name := given if given in choices else next(alike, None)) is None:
            raise Unfit(f"There is no {self._what} called “{given[:80]}”.{suggestion(given, choices)}")
        self._key = choices[name]
        if name == getattr(self, self._trait):  # so no observer is called, though it may be someone new
            self._show_choice()
        self._chosen = self._ids()[name]
        return str(name)

    @traitlets.observe("selected", "name")
    def _on_choice(self, change: traitlets.Bunch) -> None:
        if change.new is None:  # which traitlets does not validate
            self._key, self._chosen = None, _ELSEWHERE if self._chosen == _ELSEWHERE else 0
        self._show_choice()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        if "_chosen" not in sync_data:
            return super().set_state(sync_data)
        name = next((name for name, id in self._ids().items() if id == sync_data["_chosen"]), None)
        if name or sync_data["_chosen"] == _ELSEWHERE:
            super().set_state({"_chosen": sync_data["_chosen"], self._trait: name})
        self.send_state(["_chosen", self._trait])
        return None

    def _follow(self) -> None:
        with suppress(Refused):
            names = (name for name, key in self._choices(self.campaign._state()).items() if key == self._key)
            if (name := next(names, None)) != getattr(self, self._trait):
                setattr(self, self._trait, name)


_ELSEWHERE = -1  # the page shows something that is none of the choices, such as a rehearsal
