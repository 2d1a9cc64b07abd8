"""Who is asking: the Narrator, the shared screen, or the player of one hero."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["narrator", "screen", "player"]


@dataclass(frozen=True)
class Seat:
    role: Role
    member: int = 0  # a player's hero, by a key that survives a change of name

    @property
    def is_narrator(self) -> bool:
        return self.role == "narrator"

    def __str__(self) -> str:
        return f"player {self.member}" if self.role == "player" else self.role


NARRATOR = Seat("narrator")
SCREEN = Seat("screen")
