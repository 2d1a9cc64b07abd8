"""A lasting hurt or benefit on a sheet."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from ..errors import Refused
from ..text import MAX_NAME, listed, sanitised, tidy_name
from .rating import MAX_RATING, share

Lapse = Literal["", "session", "rest", "defeat", "healing", "never"]
#: How long a condition lasts, in words.
LASTS: dict[Lapse, str] = {
    "": "",
    "session": "until the session ends",
    "rest": "until a rest",
    "defeat": "until a defeat with it",
    "healing": "until healed",
    "never": "for good",
}
MOST_BORNE_ON = 50


@dataclass(frozen=True)
class Condition:
    """A lasting hurt or benefit, offered as a modifier in later contests."""

    name: str
    """What the sheet calls it."""
    modifier: int = 0
    """What it adds to a rating."""
    percent: int = 0
    """What it adds as a percentage of the rating."""
    bump_down: bool = False
    """Whether it makes a die's result one step worse."""
    once: bool = False
    """Whether it counts automatically in its owner's next contest, and is then removed."""
    _: KW_ONLY
    bears_on: tuple[str, ...] = ()
    """The abilities, keywords, sections or categories on which it counts automatically."""
    lapses: Lapse = ""
    """What ends it: the "session", "rest", a "defeat", "healing" or "never". By default, no set event."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", tidy_name(self.name, "a condition"))
        if not self.name or max(abs(self.modifier), abs(self.percent)) > MAX_RATING:
            raise Refused(f"A condition needs a name, and a modifier of {MAX_RATING} at most.")
        named = (self.bears_on,) if isinstance(self.bears_on, str) else self.bears_on[:MOST_BORNE_ON]
        object.__setattr__(
            self, "bears_on", tuple(" ".join(sanitised(x)[: 3 * MAX_NAME].split()) for x in named)
        )
        if self.lapses not in LASTS:
            raise Refused(
                f"A condition cannot lapse with {self.lapses!r}: choose {', '.join(filter(None, LASTS))}."
            )

    @property
    def _is_penalty(self) -> bool:
        return self.modifier < 0 or self.percent < 0 or self.bump_down

    @property
    def _disables(self) -> bool:
        """Whether this condition keeps its owner out of play, as Dying does."""
        return self.lapses in ("healing", "never") and not (self.modifier or self.percent or self.bump_down)

    def amount(self, rating: int) -> int:
        """What it adds to an ability of this rating."""
        part = share(max(rating, 0), abs(self.percent), 100)
        return self.modifier + (part if self.percent > 0 else -part)

    @property
    def effect(self) -> str:
        """What it does, in words."""
        parts = [f"{amount:+}{unit}" for amount, unit in ((self.modifier, ""), (self.percent, "%")) if amount]
        if self.bump_down:
            parts.append("a bump down")
        effect = ", ".join(parts).replace("-", "−") or ("no actions" if self._disables else "no modifier")
        return f"{effect} in the next contest" if self.once else effect

    @property
    def _in_words(self) -> str:
        on = f" on {listed(list(self.bears_on))}" if self.bears_on and not self._disables else ""
        return f"{self.name} ({', '.join(filter(None, (self.effect + on, LASTS[self.lapses])))})"
