"""The way through an adventure: which scene follows which, by how each contest ends."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...adventure.outline import Way
from ...odds.dice import Chance
from ...rules.outcome import Outcome


class Turn(NamedTuple):
    """An exit. Scenes and contests are given by their places in the evening."""

    way: Way
    to: int
    contest: int | None = None


class Stop(NamedTuple):
    """One scene of the evening."""

    key: int
    title: str
    contests: tuple[int, ...] = ()
    turns: tuple[Turn, ...] = ()

    def fork(self, contest: int | None) -> list[Turn]:
        """The exits of one of its contests, or with None its own."""
        return [each for each in self.turns if each.contest == contest]


def turn_taken(
    fork: Sequence[Turn], outcome: Outcome | None, seen: Collection[int], chance: Chance
) -> Turn | None:
    """The exit that an outcome gives, unless it leads back. Where the table would choose, chance does."""
    ways = {each.way for each in fork}
    # A tie takes a fork either way, but takes no lone exit.
    if outcome is not None and (outcome.rank or len(ways) == 1):
        ways = {"Victory" if outcome.is_victory else "Defeat"} if outcome.rank else set()
    open_turns = [each for each in fork if each.way in ways and each.to not in seen]
    return (
        open_turns[int(chance() * len(open_turns))] if len(open_turns) > 1 else next(iter(open_turns), None)
    )


def stranded(stops: Sequence[Stop]) -> list[Stop]:
    """The scenes that no exit leads to, and that the scene before never goes on to."""

    def always_leaves(stop: Stop) -> bool:
        ways = {(each.contest, each.way) for each in stop.turns}
        return (None, "Next") in ways or any({(x, "Victory"), (x, "Defeat")} <= ways for x in stop.contests)

    led_to = {each.to for stop in stops for each in stop.turns}
    return [x for at, x in enumerate(stops) if at and at not in led_to and always_leaves(stops[at - 1])]
