"""The merge at its edges: where one side removes what the other changed, and through Undo and a restore."""

import pytest

import hqwidgets as hq

TEXT = """# A
## Scene: One
First
- Contest: group
- Against: Mud (high), Rain (low)
## Scene: Two
## Character: Bob
- Physical: Bite 17, Bite Hard 13
## Handout: Map
North
"""


@pytest.fixture
def game():
    game = hq.Campaign()
    prepare(game)
    return game


def prepare(game, old="", new="", **options):
    return game.prepare(hq.Adventure(TEXT.replace(old, new, 1)), **options)


def one(game):
    return game.adventure().scenes["One"]


def test_after_a_restore_nobody_new_is_taken_for_someone_removed(game):
    game.remove("Bob")
    game.remove_scene("Two")
    (again := hq.Campaign()).restore(game.export())
    again.add(hq.Character("Tobin"))
    for _ in range(2):
        prepare(again, "Hard 13", "Hard 15\n## Scene: Three")
    assert (again.scenes, again.characters["Tobin"].abilities) == (["One", "Three"], ())


def test_a_sequel_with_the_same_cast_is_another_adventure(game):
    cast = "".join(f"## Character: {name}\n" for name in "BCDEFG")
    for part in ("1", "2"):
        game.prepare(hq.Adventure(f"# Part {part}\n## Scene: Finale\n{part}\n## Scene: Road {part}\n{cast}"))
    assert [each.notes for title, each in game.adventure().scenes.items() if "Finale" in title] == ["1", "2"]


def test_a_newcomer_with_an_obstacles_name_undoes_no_tuning(game):
    game.frame_scene("One").edit_obstacle("Mud", resistance=30)
    game.add(hq.Character("Mud"))
    assert repr(prepare(game)) == "Nothing needed changing."


@pytest.mark.parametrize(
    ("at_the_table", "old", "new"),
    [
        (lambda game: game.frame_scene("One").leave("Mud"), "high", "very high"),
        (lambda game: game.edit_scene("One", contest=False), "high", "very high"),
        (lambda game: game.frame_scene("One").edit_obstacle("Mud", resistance=30), "Mud (high), ", ""),
        (lambda game: game.frame_scene("One").reframe(goal="Wade"), "- Contest: group\n- Against:", ""),
    ],
    ids=range(4),
)
def test_removing_what_the_other_side_changed_is_a_conflict(game, at_the_table, old, new):
    at_the_table(game)
    before = one(game)
    for _ in range(2):
        assert len(prepare(game, old, new).conflicts) == 1
    assert (one(game).opposition, one(game).goal) == (before.opposition, before.goal)
    prepare(game, old, new, take=True)
    assert one(game).opposition == hq.Adventure(TEXT.replace(old, new, 1)).scenes["One"].opposition
    assert repr(prepare(game, old, new)) == "Nothing needed changing."


def test_redo_never_overwrites_newer_words(game):
    prepare(game, "First", "Second")
    game.undo()
    game.edit_scene("One", notes="Mine")
    with pytest.raises(hq.Refused, match="nothing to redo"):
        game.redo()


def test_a_cell_is_followed_after_an_undo(game):
    game.add_scene("X", ("Wall", 14), notes="a")
    game.add_scene("X", ("Wall", 18), notes="b")
    game.undo()
    game.add_scene("X", ("Wall", 14), notes="a")
    assert game.adventure().scenes["X"].notes == "a"


def test_a_benched_obstacle_outlasts_a_change_to_the_lead(game):
    game.frame_scene("One").reframe(kind="d20")
    prepare(game, "high", "very high")
    game.frame_scene("One").reframe(kind="group")
    assert one(game).opposition == [("Mud", "very high"), ("Rain", "low")]


def test_a_removed_ability_stays_away_when_one_with_a_like_name_goes(game):
    game.remove_ability("Bob", "Bite Hard")
    for _ in range(2):
        prepare(game, "Bite 17", "Kick 17")
    assert [each.name for each in game.characters["Bob"]] == ["Kick"]


def test_handouts_of_one_title_are_not_multiplied(game):
    with pytest.warns(UserWarning, match="“North”, and the text says “South”"):
        game.add_handout("South", title="Map")
    game.show("East", title="Map")
    assert not game.prepare(game.adventure()).added and len(game.handouts) == 2


def test_its_own_export_changes_nothing_and_later_edits_of_that_are_followed(game):
    game.add(hq.Character("Maren"))
    game.edit_scene("One", title="Uno", notes="Mine", present=["Bob", "Maren"])
    assert repr(game.prepare(game.adventure())) == "Nothing needed changing."
    changes = game.prepare(hq.Adventure(game.adventure().text.replace("Mine", "Ours")))
    assert (game.scenes, changes.conflicts, game.adventure().scenes["Uno"].notes) == (
        ["Uno", "Two"],
        [],
        "Ours",
    )


@pytest.mark.parametrize(
    ("edited", "notes", "conflicts"),
    [
        ("Two more days.\n\nThree.", "One.\n\nTwo more days.\n\nThree.", 0),
        ("Two more nights.", "One.\n\nTwo more days.", 1),
    ],
)
def test_a_file_saved_from_the_table_and_edited_doubles_nothing(edited, notes, conflicts):
    (game := hq.Campaign()).prepare(hq.Adventure("# A\n## Scene: Ford\n\nOne.\n"))
    game.edit_scene("Ford", notes="One.\n\nTwo more days.")
    changes = game.prepare(hq.Adventure(game.adventure().text.replace("Two more days.", edited)))
    assert (game.adventure().scenes["Ford"].notes, len(changes.conflicts)) == (notes, conflicts)


@pytest.mark.parametrize("first", ["## Background", "# Background", "## The night before"])
def test_two_files_that_start_with_the_same_heading_are_two_adventures(tmp_path, first):
    game = hq.Campaign()
    for name in ("one", "two"):
        (file := tmp_path / f"{name}.md").write_text(f"{first}\n{name}\n## Scene: Gate\n{name}\n")
        game.prepare(hq.Adventure.load(file))
    assert (game.adventures, game.scenes) == (["one", "two"], ["Gate", "Gate (2)"])


def test_a_scene_that_is_only_renamed_in_the_file_is_the_same_scene():
    (game := hq.Campaign()).prepare(hq.Adventure("# A\n## Scene: Ford\nIt is deep."))
    game.start_scene("Ford")
    game.prepare(hq.Adventure("# A\n## Scene: Weir\nIt is deep."))
    assert (game.scenes, game.scenes_to_play) == (["Weir"], [])


FORD = "## Scene 1: Ford\n> The water is high.\n\nThe ferryman cut his own rope, and hid the knife.\n\n"
INN = "## Scene 2: Inn\n> There is beer.\n"


def test_a_scene_that_is_renamed_and_partly_rewritten_is_the_same_scene():
    game = hq.Campaign()
    game.prepare(hq.Adventure(f"# A\n{FORD}{INN}"))
    game.start_scene("Ford")
    changes = game.prepare(
        hq.Adventure(f"# A\n{FORD.replace('Ford', 'Crossing').replace('high', 'low')}{INN}")
    )
    assert (changes.added, changes.left) == ([], [])
    assert (list(game.scenes), game.scenes_to_play) == (["Crossing", "Inn"], ["Inn"])


def test_a_scene_that_only_shares_a_line_with_one_that_has_gone_is_new():
    game = hq.Campaign()
    game.prepare(hq.Adventure(f"# A\n{FORD}"))
    other = "## Scene 1: Weir\n> The water is high.\n\nAn otter has been taught to steal from the nets.\n"
    assert game.prepare(hq.Adventure(f"# A\n{other}")).added == ["the scene “Weir”"]


def test_two_texts_with_no_title_are_two_adventures_and_each_is_updated_by_its_own():
    game, second = hq.Campaign(), "## Scene 1: Cave\n> It is dark.\n\n## Scene 2: Inn\n> There is wine.\n"
    for text in (FORD + INN, second, second.replace("dark", "cold"), FORD.replace("high", "low") + INN):
        game.prepare(hq.Adventure(text))
    texts = [game.adventure(title).text for title in game.adventures]
    assert texts == [FORD.replace("high", "low") + INN, second.replace("dark", "cold")]


def test_a_call_leaves_the_words_of_an_adventures_scene_and_warns(game):
    with pytest.warns(UserWarning, match="the notes of the scene “One”"):
        game.add_scene("One", notes="Second")
    assert game.adventure().scenes["One"].notes == "First"


def test_a_table_is_merged_row_by_row():
    text = "# T\n## Character: Hag\n\n| Ability | Rating |\n|-|-|\n| Lure | 16 |\n| Claw | 14 |\n"
    (game := hq.Campaign()).prepare(hq.Adventure(text))
    game.edit_ability("Hag", "Lure", rating=18)
    text = text.replace("14 |", "15 |\n| Swim | 12 |")
    assert not game.prepare(hq.Adventure(text)).conflicts
    assert [each.rating for each in game.characters["Hag"]] == [18, 15, 12]
    [conflict] = game.prepare(hq.Adventure(text.replace("16", "17"))).conflicts
    assert (conflict.table, conflict.text) == ("Lure, 18", "Lure, 17")
    assert conflict.what == "the row “Lure” of the character Hag"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("oats", "beans", "the notes of the scene “Inn”"),
        ("Sleep", "Rest", "the goal of the scene “Inn”"),
        ("Bite 17", "Bite 19", "the sheet of the character Cur"),
    ],
)
def test_a_change_is_called_by_what_it_is_and_not_by_a_notes_own_label(old, new, told):
    text = "# A\n## Scene: Inn\n- **Grub**: oats\n\n- Contest: d20\n- Goal: Sleep\n"
    text += "## Character: Cur\nBite 17, Run 12\n"
    (game := hq.Campaign()).prepare(hq.Adventure(text))
    assert game.prepare(hq.Adventure(text.replace(old, new))).changed == [told]
