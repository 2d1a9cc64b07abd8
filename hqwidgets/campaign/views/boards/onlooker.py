"""Who a board is drawn for."""

from dataclasses import dataclass, field

from ....rules.contest.frame import Contestant, Sheets


@dataclass(frozen=True)
class Onlooker:
    is_narrator: bool
    revealed: bool = False  # whether the players have been shown the opposition's totals
    sheets: Sheets = field(default_factory=dict)  # those whose abilities go by their present names

    def knows_rating(self, contestant: Contestant) -> bool:
        return self.is_narrator or self.revealed or contestant.hero
