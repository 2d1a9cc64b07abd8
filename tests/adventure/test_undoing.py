"""Undoing a step changes only what that step changed, however play, preparing and editing are mixed."""

from random import Random

import pytest

import hqwidgets as hq
from hqwidgets.campaign import keeper_of
from hqwidgets.campaign.adventures.contents import sections
from hqwidgets.threeway import joined
from tests.campaign.play import contests, do, view
from tests.soaks import soak

TEXT = """# A
## Scene: Gate
> {opening}

{notes}

- Contest: d20
- Goal: {goal}
- Against: Wall ({wall})
## Character: Orc
- Abilities: Axe {axe}, Roar {roar}
- Hero Points: 60
{more}"""
FIRST = {"opening": "Mist", "notes": "Rats", "goal": "In", "wall": 29, "axe": 14, "roar": 15, "more": ""}


def facts(game):
    gate, orc = game.adventure("A").scenes["Gate"], game.characters["Orc"]
    written = game.adventure("A").characters["Orc"]
    assert [x.rating for x in written] == [x.rating for x in orc]
    return {
        "opening": gate.text,
        "notes": gate.notes,
        "goal": gate.goal,
        "wall": gate.opposition[0][1],
        "axe": orc["Axe"].rating,
        "roar": orc["Roar"].rating,
        "points": orc.points,
        "checked": orc["Axe"].checked,
        "played": "Gate" not in game.scenes_to_play,
        "scenes": game.scenes,
        "instigator": gate.instigator,
    }


@pytest.fixture
def game():
    (game := hq.Campaign()).add(hq.read_character("Ann: Spear 19"))
    game.prepare(hq.Adventure(TEXT.format(**FIRST)))
    return game


def test_undoing_a_start_leaves_what_was_prepared_and_corrected_since(game):
    game.start_scene("Gate")
    game.prepare(hq.Adventure(TEXT.format(**FIRST | {"wall": 35, "axe": 19, "more": "## Scene: Yard\nDsut"})))
    game.edit_scene("Yard", notes="Dust")
    expected = facts(game)
    game.undo()
    assert facts(game) == expected | {"played": False} and game.scene is None
    assert contests(game, "Gate")[0]["frame"]["entries"][0]["rating"]["written"] == "15W"
    game.redo()
    assert facts(game) == expected


@pytest.mark.parametrize("seed", range(soak(12, 300)))
def test_undo_and_redo_change_only_what_their_step_changed(game, seed):
    """The model is a table of facts, and for each step that Undo can take back, those that it changed."""
    random, file, fresh = Random(seed), dict(FIRST), iter(range(30, 999))
    game.edit_scene("Gate", notes="Mice")
    changes = {}  # by the step's id: each fact as it was, and as it became

    def prepare():
        for field in random.sample(["opening", "notes", "goal", "wall", "axe", "roar"], 2):
            file[field] = next(fresh) if field in ("wall", "axe", "roar") else f"File {next(fresh)}"
        game.prepare(hq.Adventure(TEXT.format(**file)), take=True)

    acts = [
        prepare,
        lambda: game.start_scene("Gate"),
        lambda: game.edit_scene("Gate", played=random.random() < 0.5),
        lambda: game.spend("Orc", 1),
        lambda: game.check("Orc", "Axe", not game.characters["Orc"]["Axe"].checked),
        lambda: game.edit_ability("Orc", random.choice(["Axe", "Roar"]), rating=next(fresh)),
        lambda: game.frame_scene("Gate").edit_obstacle("Wall", resistance=next(fresh)),
        lambda: game.frame_scene("Gate").reframe(goal=f"Table {next(fresh)}"),
        lambda: game.edit_scene("Gate", **{random.choice(["text", "notes"]): f"Table {next(fresh)}"}),
    ]
    for _ in range(40):
        before, way = facts(game), random.choice(["undo", "undo", "redo", None, None, None, None])
        if way and (step := view(game)["narrator"][way]) and step["id"] in changes:
            getattr(game, way)()
            moves = {fact: pair[:: -1 if way == "undo" else 1] for fact, pair in changes[step["id"]].items()}
            assert facts(game) == before | {
                fact: to for fact, (left, to) in moves.items() if before[fact] == left
            }
            continue
        random.choice(acts)()
        if (step := view(game)["narrator"]["undo"]) and step["id"] == keeper_of(game).store.last_id():
            changed = {fact: (before[fact], x) for fact, x in facts(game).items() if x != before[fact]}
            changes.setdefault(step["id"], changed)


def test_lists_are_joined_item_by_item():
    base, one, two = ({"key": 1, "n": 1}, {"key": 2, "n": 2}), {"key": 1, "n": 5}, {"key": 3}
    assert joined([*base], [one, base[1], two], [base[0] | {"on": True}]) == [one | {"on": True}, two]


def test_an_undo_that_later_words_stand_in_the_way_of_says_so():
    game = hq.Campaign()
    game.add(hq.read_character("Ann: Sword 17, Sing 15"))
    game.add_scene("The race", text="Water.")
    scene = next(iter(sections(keeper_of(game).state())))
    do(game, "add_to_scene", scene=scene, line=1)
    game.frame_scene("The race").reframe(goal="Stop the wheel")
    said = [keeper_of(game).do("undo", {})]
    while "contest is added" not in said[-1]:
        said.append(keeper_of(game).do("undo", {}))
    assert said[-1].startswith("nothing. This stays") and "Stop the wheel" in game.adventure().text
