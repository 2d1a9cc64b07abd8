"""A small QuestWorlds campaign, and dice for each outcome between two ratings of 10 to 14."""

import hqwidgets as hq
from hqwidgets import Ability, Character
from tests.campaign.play import view

#: By degree, against a resistance of 10. A big success takes a hero whose total is 10.
WIN, LOSE = [(9, 4), (4, 19), (10, 19)], [(4, 9), (19, 4), (19, 10)]
ANN = Character(
    "Ann",
    (
        Ability("Sailor", 15),
        Ability("Knots", keyword="Sailor", bonus=5),
        Ability("Rigging", keyword="Sailor", bonus=5),
        Ability("Sing", 10),
        Ability("Swim", 12),
        Ability("Proud", flaw=True),
    ),
)


def quest(**changes):
    game = hq.Campaign(seed=1)
    game.set_rules("questworlds", **changes)
    game.add(ANN)
    for name in ("Bo", "Cy"):
        game.add(hq.read_character(f"{name}: Heal 10, Talk 14"))
    game.add(hq.read_character("Harbour Folk: Wealth 20, Spears 10"), standing="community")
    return game


def rolled(contest, *dice):
    """Roll, and let it stand."""
    contest.roll(*dice)
    while any(move.verb == "pass" for move in contest.moves):
        contest.pass_turn()
    return contest


def contest(game, *dice, name="Ann", ability="Sing", against=10):
    return rolled(game.start_contest(name, against, ability=ability), *dice)


def told(contest):
    return [each.sentence for each in contest.consequences]


def total(game, name="Ann"):
    """What a contestant on the table stands at."""
    bout = view(game)["bout"]
    everyone = bout["contest"]["contestants"] if "contest" in bout else bout["frame"]["entries"]
    return next(each["rating"]["total"] for each in everyone if each["name"] == name)
