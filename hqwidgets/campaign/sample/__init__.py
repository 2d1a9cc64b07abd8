"""The Salt Road: invented heroes, their opposition, and a short adventure."""

from __future__ import annotations

import platformdirs

from ...rules.character import Ability, Category, Character
from ...rules.rating import Rating
from ..campaign import Campaign, keeper_of


def _abilities(category: Category, **ratings: int | str) -> list[Ability]:
    return [Ability(name.replace("_", " "), Rating.parse(each), category) for name, each in ratings.items()]


MAREN = Character(
    "Maren",
    (
        Ability("Caravan Trader", 17, "social"),
        Ability("Haggle", category="social", keyword="Caravan Trader", bonus=8),
        Ability("Drive Mules", category="physical", keyword="Caravan Trader", bonus=0),
        Ability("Knows Everyone’s Cousin", 15, "social"),
        *_abilities("social", Honest_Face=17, Tall_Tales=13),
        *_abilities("physical", Staff_Fighting=15),
        *_abilities("mental", Head_for_Figures=17, Smell_a_Rat=13),
    ),
    description="She has walked the Salt Road since she could walk, and has never yet paid a full toll.",
)
TOBIN = Character(
    "Tobin Ash",
    (
        *_abilities("physical", Hill_Scout=17, Surefooted=17, Quarterstaff="1W", Move_Unseen=15, Sling=13),
        *_abilities("mental", Weather_Lore="3W", Read_Tracks=17),
        *_abilities("social", Easy_Grin=15),
        Ability("Cannot Refuse a Dare", 17, "mental", flaw=True),
    ),
    description="A shepherd’s son who went to look over the next hill, and kept going.",
)
YSOLDE = Character(
    "Ysolde Fenwalker",
    (
        *_abilities("mental", Marsh_Healer=17, Read_Currents="3W", Old_Charms=19, Stubborn_as_Peat=15),
        *_abilities("physical", Pole_a_Punt=17, Eel_Spear=13),
        *_abilities("social", Withering_Look=17, Soothe_the_Frightened=13),
    ),
    description="She left the eel weirs to find out where the salt goes.",
)
CAPTAIN = Character(
    "Toll Captain",
    (*_abilities("social", Stubborn="8W", Knows_the_Tariff=19), *_abilities("physical", Halberd=17)),
    1,
    secrets="He owes the Hag a year’s tolls, and is more frightened than greedy.",
)
HAG = Character(
    "Marsh Hag",
    (
        *_abilities("mental", Lure_with_Lights="5W", Smell_Fear=19, Old_as_the_Peat=17),
        *_abilities("physical", Drag_Under="2W", Claws=17),
        Ability("Hates Salt", 30, flaw=True),
    ),
    2,
    secrets="A ring of salt holds her for a night. The heroes carry forty sacks of it.",
)
RAIDERS = Character("Reed Raiders", tuple(_abilities("physical", Ambush=17, Boathooks=14, Run_Away=15)))


def sample() -> Campaign:
    game = Campaign()
    game.title = "The Salt Road"
    game.add(MAREN, TOBIN, YSOLDE)
    game.add(CAPTAIN, HAG, RAIDERS, hidden=True)
    game.add_scene(
        "The toll bridge",
        CAPTAIN.name,
        kind="coins",
        category="social",
        goal="Get the caravan over the bridge without paying",
        notes="If he loses, he begs them not to take the marsh road after dark.",
    )
    game.add_scene(
        "The broken span",
        ("Chasm", 14),
        kind="d20",
        goal="Leap the broken span with a rope",
        notes="A defeat still gets the rope across, but by way of the river.",
    )
    game.add_scene(
        "Raiders in the reeds",
        RAIDERS.name,
        kind="coins",
        instigator="second",
        goal="Keep the mules and the salt",
        notes="They want one mule, not a fight. Let the other heroes join as allies.",
    )
    game.add_scene(
        "Lights on the marsh",
        HAG.name,
        kind="coins",
        category="mental",
        goal="Lead everyone through the marsh before dawn",
        notes="The climax. Rule anything to do with salt as relevant.",
    )
    return game


def open_sample() -> Campaign:
    """The user's own copy of the sample, as they left it."""
    folder = platformdirs.user_data_path("hqwidgets", appauthor=False, ensure_exists=True)
    game = Campaign.open(folder / "salt-road.hq")
    if not keeper_of(game).store.last_id():
        game.restore(sample().export())  # as one step that Undo cannot take back
    return game
