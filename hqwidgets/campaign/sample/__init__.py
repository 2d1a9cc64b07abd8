"""The Salt Road: a short invented adventure that shows what a campaign can hold."""

from __future__ import annotations

from importlib.resources import files
from pathlib import Path

import platformdirs

from ..api.campaign import Campaign, keeper_of
from .cast import CAPTAIN, HAG, MAREN, OSK, RAIDERS, TOBIN, WHITEPANS, YSOLDE

_TRY_FIRST = """what to try first.
1. Tap Show beside the map. Invite players opens the shared screen and the phones, to see it there.
2. Write a note in the Chronicle’s box.
3. Tap the next scene, and play its contest. Undo takes back anything."""

_DEBT = """*Found under the Captain’s tally sticks, written in something green:*

> One year’s tolls, or one traveller. By the dark of the moon.
> And **no salt** on my road."""

_RHYME = """Your grandmother sang it while she gutted eels:

*Green light, low light, leave it be.*
*Ring your bed with what’s left of the sea.*"""


def _picture(name: str) -> bytes:
    return (files(__name__) / f"{name}.webp").read_bytes()


def _add_cast(game: Campaign) -> None:
    game.add(MAREN, TOBIN, YSOLDE)
    game.add(OSK, CAPTAIN, standing="known")
    game.add(WHITEPANS, standing="community")
    game.add(HAG, RAIDERS, standing="hidden")
    faces = {"maren": MAREN, "tobin": TOBIN, "ysolde": YSOLDE, "osk": OSK, "captain": CAPTAIN, "hag": HAG}
    for picture, character in faces.items():
        game.set_portrait(character.name, _picture(picture))


def _add_handouts(game: Campaign) -> None:
    game.add_handout(title="Dawn on the pans", image=_picture("road"))
    game.add_handout("Osk drew it on the back of a salt sack.", title="Osk’s map", image=_picture("map"))
    game.add_handout(title="The bridge at sunset", image=_picture("bridge"))
    game.add_handout(_DEBT, title="The Captain’s debt")
    game.add_handout(_RHYME, title="A fen rhyme")
    game.add_handout(title="The marsh by night", image=_picture("marsh"))


def _add_scenes(game: Campaign) -> None:
    game.add_scene(
        "Leaving Whitepans",
        text="Forty sacks of salt, three mules, and two days until the market closes. Old Osk walks with you "
        "as far as the last pan, and presses a map into Maren’s hand.",
        notes=_TRY_FIRST,
        present=OSK.name,
        handouts="Osk’s map",
        opens_with="Dawn on the pans",
    )
    game.add_scene(
        "The toll bridge",
        CAPTAIN.name,
        kind="coins",
        category="social",
        goal="Get the caravan over the bridge without paying",
        party={MAREN.name: "Haggle"},
        text="The bar is down, and the toll has tripled since spring.",
        notes="If he loses, he begs them not to take the marsh road after dark. Show them his debt.",
        present=CAPTAIN.name,
        handouts="The Captain’s debt",
        opens_with="The bridge at sunset",
    )
    game.add_scene(
        "The broken span",
        ("Chasm", "base"),
        kind="d20",
        goal="Leap the broken span with a rope",
        party={TOBIN.name: "Surefooted"},
        text="The old bridge has lost its middle. It is a long way down.",
        notes="A defeat still gets the rope across, but by way of the river.",
    )
    game.add_scene(
        "Raiders in the reeds",
        RAIDERS.name,
        kind="group",
        instigator="second",
        goal="Keep the mules and the salt",
        party={MAREN.name: "Drive Mules", TOBIN.name: "Quarterstaff", YSOLDE.name: "Pole a Punt"},
        text="The frogs stop. Then the reeds are full of boathooks.",
        notes="They want one mule, not a fight. Then, under Handouts, show the fen rhyme to Ysolde alone.",
    )
    game.add_scene(
        "Lights on the marsh",
        HAG.name,
        kind="coins",
        category="mental",
        goal="Lead everyone through the marsh before dawn",
        party={YSOLDE.name: "Old Charms"},
        text="The road is gone. Ahead, five green lights show a way, and the mules will not take it.",
        notes="The climax. The others can join as allies. Rule anything to do with salt as relevant.",
        opens_with="The marsh by night",
    )
    game.frame_scene("Lights on the marsh").choose(by=HAG.name, appropriate=True)
    game.add_scene(
        "Highmarket",
        text="Bells, mud and the smell of pies. What is left of the salt is weighed. What did the road cost "
        "each of you?",
        notes="Let each player answer in a note. Then tap Session 1, for points, wounds and the recap.",
    )


def sample() -> Campaign:
    """With its first scene on the table."""
    game = Campaign()
    game.title = "The Salt Road"
    _add_cast(game)
    _add_handouts(game)
    _add_scenes(game)
    game.start_scene("Leaving Whitepans")
    game.note("The Hag lets the Captain live because he sends her travellers.", secret=True)
    return game


def sample_path() -> Path:
    return (platformdirs.user_data_path("hqwidgets", appauthor=False) / "salt-road.hq").resolve()


def open_sample() -> Campaign:
    """The user's own copy of the sample, as they left it."""
    sample_path().parent.mkdir(parents=True, exist_ok=True)
    game = Campaign.open(sample_path())
    if not keeper_of(game).store.last_id():
        game.restore(sample().export())  # as one step that Undo cannot take back
    return game
