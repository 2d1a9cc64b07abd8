"""An adventure that was prepared under format 3, and played and edited there, is prepared again.

In the fixture the first scene's resistance is made 17, the second is renamed and has new notes, the third is
moved to the front, Dunn and one of his abilities are renamed, and the wolf's Bite is raised to 19.
"""

import shutil
from pathlib import Path

import pytest

import hqwidgets as hq
from tests.campaign.play import view

FIXTURES = Path(__file__).parents[1] / "fixtures"
TEXT = (FIXTURES / "format-3-ferry.md").read_text(encoding="utf-8")
FERRY, WOLVES, ROAD = "The Last Ferry", "Wolves on the far bank", "The washed-out road"


@pytest.fixture(params=["file", "export"])
def game(request, tmp_path):
    if request.param == "export":
        (game := hq.Campaign()).restore((FIXTURES / "format-3-ferry.json").read_bytes())
        yield game
    else:
        with hq.Campaign.open(shutil.copy(FIXTURES / "format-3-ferry.hq", tmp_path)) as game:
            yield game


def edited(*pairs):
    text = TEXT
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return hq.Adventure(text)


def test_it_is_an_adventure_with_its_introduction_and_the_tables_edits(game):
    ferry = game.adventure(FERRY)
    assert game.adventures == [FERRY, "Your own scenes"]
    assert list(ferry.scenes) == [WOLVES, ROAD, "The haggle"] and "An evening for three" in ferry.text
    assert (ferry.characters["Old Dunn"].points, ferry.characters["Marsh Wolf"]["Bite"].rating) == (3, 19)
    assert game.search("evening for three")[0]["title"] == FERRY


def test_the_same_file_changes_nothing_and_has_no_conflict(game):
    before = game.scenes, dict(game.characters), game.handouts, game.adventure(FERRY)
    for _ in range(2):
        assert repr(game.prepare(hq.Adventure(TEXT))) == "Nothing needed changing."
        assert (game.scenes, dict(game.characters), game.handouts, game.adventure(FERRY)) == before
    assert "- Against: Old Dunn (Wheedle, fully appropriate)\n- Present" in game.adventure(FERRY).text


def test_what_only_the_file_changed_is_taken_and_what_both_did_is_a_conflict(game):
    only = "Boathook 15", "Boathook 18", "Land the herd", "Land", "eels at", "fish at"
    both = "(moderate)", "(high)", "it leaks", "it sinks", "Bite 17", "Bite 15"
    for _ in range(2):
        conflicts = game.prepare(edited(*only, *both)).conflicts
        assert [(x.table, x.text) for x in conflicts] == [
            ("17", "high"),
            ("He takes eels.", "He will not admit that it sinks."),
            ("19", "15"),
        ]
    dunn = game.characters["Old Dunn"]
    assert (dunn["Boathook"].rating, dunn.points, game.adventure(FERRY).scenes[WOLVES].goal) == (
        18,
        1,
        "Land",
    )
    assert game.characters["Old Mab"].description.startswith("She sells fish")


def test_a_notebooks_calls_are_known_again(game):
    def cell(soup):
        game.add_handout("North is up.", title="Map")
        foes = ["Ferryman Dunn", ("Soup", soup)]
        game.add_scene(
            "Supper", foes, kind="group", notes="It is drugged.", text="A fire burns.", handouts="Map"
        )

    before = game.export()
    cell("high")
    assert game.export() == before
    cell("low")
    supper = game.adventure("Your own scenes").scenes["Supper"]
    assert (supper.text, game.scenes.count("Supper"), list(game.handouts)) == (
        "A fire roars.",
        1,
        ["The fare", "Map"],
    )
    assert game.adventure().scenes["Supper"].opposition == ["Old Dunn", ("Soup", "low")]


def test_its_undo_history_goes_on_from_under_new_writing(tmp_path):
    with hq.Campaign.open(shutil.copy(FIXTURES / "format-3-ferry.hq", tmp_path)) as game:
        assert "Wrong" in [each["text"] for each in game.earlier()]
        game.edit_scene(ROAD, notes="Written since")
        game.undo()
        assert game.scenes[:3] == [ROAD, "The haggle", WOLVES]
        game.undo()
        road = game.adventure(FERRY).scenes[ROAD]
        assert (road.opposition, road.notes) == ([("Mud", "moderate")], "Written since")
        while view(game)["narrator"]["undo"]:
            game.undo()
        assert game.adventure(FERRY).scenes["The haggle"].opposition == ["Ferryman Dunn"]
        assert game.scenes_to_play == game.scenes


def test_a_renamed_foe_with_an_augment_and_a_removed_foe_are_no_conflict(tmp_path):
    """In this fixture Dunn, who is helped by his own ability, is renamed, and the Hag is removed."""
    text = (FIXTURES / "format-3-foes.md").read_text(encoding="utf-8")
    with hq.Campaign.open(shutil.copy(FIXTURES / "format-3-foes.hq", tmp_path)) as game:
        changes = game.prepare(hq.Adventure(text))
        assert (changes.conflicts, changes.added, list(game.characters)) == ([], [], ["Dunny"])
        assert "Dunny (Pole, helped by Haggle)" in game.adventure().text
