"""Campaigns of a given size, made by real play."""

from contextlib import suppress
from random import Random

from hqwidgets import Ability, Campaign, Character, Refused
from hqwidgets.campaign import keeper_of
from hqwidgets.rules.sheet.character import CATEGORIES
from tests.campaign.play import begin, do


def character(name, abilities, random):
    made = (
        Ability(f"Ability number {n}", random.randint(10, 30), CATEGORIES[n % 3]) for n in range(abilities)
    )
    return Character(name, tuple(made), 3)


def build(path, *, steps=5_000, opponents=30):
    """Six heroes of 60 abilities, their opponents, `steps` of history, and a coin contest under way."""
    random = Random(1)
    with Campaign.open(path, seed=1) as game:
        keeper = keeper_of(game)
        keeper.store._db.execute("PRAGMA synchronous = OFF")  # only while the history is being made
        game.add(*(character(f"Hero {n}", 60, random) for n in range(6)))
        game.add(*(character(f"Opponent {n}", 12, random) for n in range(opponents)), hidden=True)
        while keeper.store.last_id() < steps:
            hero = f"Hero {random.randrange(6)}"
            bout = begin(game, "d20", [hero], [f"Opponent {random.randrange(opponents)}"])
            do(game, "move", bout=bout, verb="roll")
            with suppress(Refused):
                do(game, "move", bout=bout, verb="pass", by=hero)
            do(
                game,
                "check",
                who=hero,
                ability=f"Ability number {random.randrange(60)}",
                checked=random.random() < 0.5,
            )
        do(game, "move", bout=begin(game, "coins", ["Hero 0"], ["Opponent 0"]), verb="toss")
    return path
