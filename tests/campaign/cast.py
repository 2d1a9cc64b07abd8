"""The sample's characters as values, for tests that must not change with its adventure."""

from __future__ import annotations

from hqwidgets.rules.sheet.character import Ability, Category, Character
from hqwidgets.rules.sheet.rating import Rating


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
    description="He keeps the only bridge, and looks as if he has not slept for a week.",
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
OSK = Character(
    "Old Osk",
    tuple(_abilities("mental", Rake_Salt="4W", Remember_Bad_Years=19)),
    0,
    description="The oldest salter in Whitepans. He walked the road until his knees gave out.",
    secrets="He lost a brother in the marsh, and will say so only to Ysolde.",
)
WHITEPANS = Character(
    "Whitepans",
    (*_abilities("physical", Salt_to_Spare="1W"), *_abilities("social", Good_Name_at_Market=15)),
    0,
    description="The heroes’ village. If the salt is not sold, it will not eat this winter.",
)
