"""The sample's cast with four plain contest scenes, so that tests do not change with its adventure."""

from hqwidgets import Campaign
from tests.campaign.cast import CAPTAIN, HAG, MAREN, RAIDERS, TOBIN, YSOLDE


def salt_road():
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
