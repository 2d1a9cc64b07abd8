"""Campaigns to look at: a crowded one, and each moment of play that has a look of its own."""

from hqwidgets import Ability, Character, Condition
from hqwidgets.campaign.sample import sample
from hqwidgets.rules.sheet.character import CATEGORIES
from tests.campaign.play import begin, do

LONG = "Wilhelmina Featherstonehaugh-Cholmondeley of the Seven Bridges"


def crowd(game):
    """Eight heroes, 80 abilities and very long names. Gives the first side's lead."""
    names = (f"Knack {n}" if n % 7 else f"Remembers every ford and ferry on road {n}" for n in range(80))
    abilities = tuple(
        Ability(name, 10 + n % 30, CATEGORIES[n % 3], checked=n % 4 == 0) for n, name in enumerate(names)
    )
    hurt = {
        "conditions": (Condition("Minor Defeat: a long fall from the mill race", -6),),
        "downgraded": ("mental",),
    }
    game.add(
        Character(LONG, abilities, 12, **hurt), *(Character(f"Companion {n}", abilities) for n in range(4))
    )
    game.show("Turn back. " * 40, title=LONG)
    game.note(f"**{LONG}** loses a mule.")
    game.title = "The Very Long and Winding Chronicle of the Salt Road"
    return LONG


def moments(game, hero):
    """Brings the table to one moment after another, and yields the name of each."""
    party, ability = list(game.heroes), game.heroes[hero].abilities[1].label

    def move(verb, **more):
        do(game, "move", bout=bout, verb=verb, **more)

    yield "clear"
    game.add_handout(title="Dawn", image=sample().handout_picture("Dawn on the pans"))
    game.add_scene("Leaving", text="Three *mules*.", notes="Rain.", present="Tobin Ash", opens_with="Dawn")
    game.start_scene("Leaving")
    game.note("The ford is [deep](https://example.invalid).")
    game.note("The postern is trapped.", secret=True)
    game.show("# A warning\n> Turn back.", to=hero)
    yield "scene"
    bout = do(game, "new_contest", kind="d20", first=[hero], goal="Leap the broken span")
    yield "framing"
    do(game, "choose_ability", bout=bout, who=hero, ability=ability)
    move("roll", faces=[8, 4])
    yield "d20"
    bout = begin(
        game, "coins", [hero, "Tobin Ash"], ["Toll Captain"], category="social", goal="Cross for free"
    )
    move("toss", faces=[1, 0])
    yield "coins"
    move("offer", by=hero, choice=ability, text="Doesn’t your aunt still owe my mother a goat?")
    yield "ruling"
    do(game, "declare", bout=bout, outcome="minor_defeat")
    yield "consequences"
    bout = begin(game, "group", party, ["Reed Raiders"], goal="Hold the ford")
    move("roll", faces=[3, 19])
    yield "group"
    bout = begin(
        game, "scored", [hero, "Tobin Ash", "Ysolde Fenwalker"], ["Marsh Hag", 14], goal="Drive her off"
    )
    move("roll", faces=[1, 19])
    yield "scored"
    bout = begin(game, "wagered", [hero], ["Toll Captain"], goal="Out-talk him")
    move("roll", faces=[1, 19])
    yield "wagered"
