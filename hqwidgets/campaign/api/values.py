"""`Campaign`'s methods for values of the table's own."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from ...rules.errors import Refused
from ..commands.values import Sharing, set_value, visible_values
from . import observing
from .handle import Handle

#: The link that is copying a saved value to its trait, which is then no change to be saved.
_following = ContextVar[object]("following", default=None)


class ValueMethods(Handle):
    @property
    def values(self) -> dict[str, Any]:
        """The table's own values that this seat may see, by name."""
        return visible_values(self._state())

    def set_value(self, name: str, value: Any, players: Sharing = "as before") -> None:
        """Save anything that JSON can hold, as a step. A `value` of None removes it.

        `players` may "see" it, or "set" it too. With None it is secret, as a new one is.

        >>> from hqwidgets import Campaign
        >>> game = Campaign()
        >>> game.set_value("clock", 2, players="see")
        >>> game.set_value("traitor", "Tobin")
        >>> game.as_screen().values
        {'clock': 2}
        """
        self._do(set_value, name, value, players)

    def link_value(self, name: str, trait: tuple[Any, str]) -> Callable[[], None]:
        """Keep a (widget, trait's name) in step with a value, until the function that this returns is called.

        A change that this seat may not make is put back. While it can see no such value, the trait is as
        it began.
        """
        is_a_pair = isinstance(trait, tuple) and len(trait) == 2
        if not (is_a_pair and hasattr(trait[0], "has_trait") and trait[0].has_trait(trait[1])):
            raise Refused('Give a widget and the name of one of its traits, as in (slider, "value").')
        (widget, which), link = trait, object()
        blank = getattr(widget, which)

        def follow() -> None:
            token = _following.set(link)
            try:
                setattr(widget, which, self.values.get(name, blank))
            finally:
                _following.reset(token)

        def save(change: dict[str, Any]) -> None:
            try:
                if _following.get() is not link:
                    self.set_value(name, change["new"])
            except Refused:
                follow()

        follow()
        widget.observe(save, which)
        stop_following = observing.observe(self._keeper, self._seat, follow)

        def stop() -> None:
            stop_following()
            widget.unobserve(save, which)

        return stop
