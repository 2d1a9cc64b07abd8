"""Two campaigns that differ only in their secrets, and an evening to play on both."""

from itertools import product

from hqwidgets import Character, read_character
from tests.campaign.cast import MAREN, TOBIN
from tests.campaign.play import do
from tests.pictures import photo

SECRETS = (
    {
        "villain": "Stubborn 8W, Halberd 17, Xylophone 9",
        "points": 1,
        "wall": 14,
        "extras": ["Xerxes"],
        "note": "Xanadu",
    },
    {
        "villain": "Quibble 9, Stubborn 11W, Halberd 12",
        "points": 4,
        "wall": 16,
        "extras": ["Quill", "Quoin"],
        "note": "Quagmire",
    },
)
WORDS = ("Xylophone", "Xerxes", "Xanadu", "Quibble", "Quill", "Quoin", "Quagmire")


def prepare(game, secrets):
    game.title = "Twins"
    note = secrets["note"]
    game.add(*map(Character, secrets["extras"]), hidden=True)
    game.add(MAREN, TOBIN, Character("Wren"))
    abilities = read_character(f"Name: Villain\n{secrets['villain']}").abilities
    game.add(Character("Villain", abilities, secrets["points"], description=note, secrets=note), hidden=True)
    do(game, "keep_secrets", who="Maren", secrets=note)
    game.add_scene("The gate", ("Wall", secrets["wall"]), kind="d20", notes=note)
    for name in secrets["extras"]:
        game.add_handout(note, title=name)
        game.add_scene(name, name, text=note, handouts=name)
        game.note(f"{name} is in {note}.", secret=True)
    game.note("All is quiet.")
    game.show("A map", image=photo(note))
    game.set_portrait("Maren", photo(note))
    game.show(note, to="Wren")
    game.as_player("Wren").note(note, secret=True)
    game.add(Character("Ferryman", abilities, secrets["points"], notes=note, secrets=note), standing="known")


def evening(secrets):
    """The Narrator's commands. The dice give the same results whichever the secret numbers are."""
    unused = secrets["villain"].split(", ")[-1 if "Xy" in secrets["villain"] else 0].split()[0]
    yield "start_scene", {"scene": 1, "hero": "Maren"}
    yield "move", {"bout": 1, "verb": "roll", "faces": [3, 9]}
    yield "move", {"bout": 1, "verb": "pass", "by": "Maren"}
    yield "new_contest", {"kind": "coins", "first": ["Maren"], "second": [secrets["extras"][0]]}
    yield "enter", {"bout": 2, "who": "Villain", "side": 1}
    yield "leave", {"bout": 2, "who": secrets["extras"][0]}
    yield "move", {"bout": 2, "verb": "toss", "faces": [0, 0]}
    yield "move", {"bout": 2, "verb": "pass", "by": "Maren"}
    for ability, ruling in ((unused, "irrelevant"), ("Halberd", "marginal")):
        yield "move", {"bout": 2, "verb": "offer", "by": "Villain", "choice": ability}
        yield "move", {"bout": 2, "verb": "rule", "choice": ruling}
    for bout, kind in enumerate(("group", "scored", "wagered"), 3):
        yield "new_contest", {"kind": kind, "first": ["Maren"], "second": ["Villain"]}
        yield "move", {"bout": bout, "verb": "roll", "faces": [3, 19]}
        yield "move", {"bout": bout, "verb": "pass", "by": "Maren"}
    yield "award", {"who": "Villain", "points": secrets["points"]}
    yield "end_session", {}
    yield "new_contest", {"kind": "d20", "first": ["Maren"], "second": [14]}
    # Under a secret name, the villain's contests come back into play.
    yield "rename", {"who": "Villain", "name": secrets["note"]}
    yield "put_on_table", {"bout": 4}
    yield "move", {"bout": 4, "verb": "roll", "faces": [3, 19]}
    yield "put_on_table", {"bout": 5}


def rewritings(secrets):
    """Commands that rewrite words out of sight, and then hide, undo and redo in every order."""
    hide, show = (("set_standing", {"who": "Ferryman", "standing": each}) for each in ("hidden", "known"))
    undo, redo = ("undo", {}), ("redo", {})
    rewrite = "describe", {"who": "Ferryman", "description": secrets["note"]}
    for out_of_sight in ([hide], [hide, show, undo], [hide, undo, redo], [hide, show, hide, undo, undo]):
        for after in product([hide, undo, redo], repeat=2):
            yield [*out_of_sight, rewrite, *after]


def prying(bout):
    """What a curious player might send, including right and wrong guesses at hidden names."""
    for name in ("Villain", "Xerxes", "Quill"):
        yield {"ask": "portrait", "args": {"who": name}}
        yield {"ask": "search", "args": {"text": name}}
        yield {"ask": "chronicle", "args": {"last": 1000, "find": name}}
        yield {"ask": "open_sheets", "args": {"keys": [1, 2, 3, 4, 5]}}
        yield {"do": "award", "args": {"who": name, "points": -2}}
        yield {"do": "move", "args": {"bout": bout, "verb": "offer", "by": name, "choice": "Xylophone"}}
        yield {"do": "propose_contest", "args": {"who": "Maren", "kind": "d20", "against": name}}
    yield {"ask": "portrait", "args": {"who": "Maren"}}
    yield {"ask": "odds", "args": {"bout": bout}}
    yield from ({"ask": each, "args": {"scene": 1}} for each in ("page", "scene_odds"))
    yield {"ask": "outlines", "args": {}}
    yield {"ask": "chronicle", "args": {"last": 1000}}
    for question in ("handouts", "others", "recap"):
        yield {"ask": question, "args": {}}
    for note in (1, 2, 3):
        yield {"do": "edit_note", "args": {"note": note, "secret": False}}
    for format in ("json", "text", "csv", "html", "chronicle", "recap"):
        yield {"ask": "export", "args": {"format": format, "secrets": True}}
