"""Undo takes back play and never words, the chronicle keeps what was told, and no words are lost."""

from random import Random

import pytest

import hqwidgets as hq
from hqwidgets.campaign.sample import sample
from tests.campaign.play import do, play_a_step, seat_of, view

MAP, DAWN = (sample().handout_picture(each) for each in ("Osk’s map", "Dawn on the pans"))


def scene(game, title):
    found = game.adventure().scenes[title]
    return found.text, found.notes, found.goal


def bring_back(game, what, text=""):
    game.bring_back(next(x["number"] for x in game.earlier() if what in x["what"] and text in x["text"]))


@pytest.mark.parametrize("seed", range(3))
def test_undoing_all_play_leaves_every_word(game, seed):
    random = Random(seed)
    game.add_handout("First", title="Letter")
    for turn in range(12):
        for _ in range(3):
            play_a_step(game, random)
        said = f"Turn {turn}"
        game.add_scene(said, 14, text=said)
        game.start_scene(random.choice([said, "The broken span"]))
        game.move_scene(said, 0)
        game.edit_scene("The broken span", text=said, notes=said, played=bool(turn % 2))
        game.frame_scene("The broken span").reframe(goal=said, instigator=random.choice(["first", "second"]))
        game.describe("Maren", said, notes=said, secrets=said)
        game.edit_handout("Letter", text=said, image=[MAP, DAWN][turn % 2])
        game.show(said)
    while view(game)["narrator"]["undo"]:
        game.undo()
    maren = game.characters["Maren"]
    assert {
        *scene(game, "The broken span"),
        maren.description,
        maren.notes,
        maren.secrets,
        game.handouts["Letter"],
    } == {said}
    assert game.scenes[-12:] == list(game.handouts)[-12:] == [f"Turn {turn}" for turn in range(12)]
    assert (game.results(), game.scene, game.handout_picture("Letter")) == ([], None, b"")
    assert game.scenes_to_play == game.scenes and not game.as_screen().handouts


def test_undo_after_writing_takes_back_the_roll(game):
    contest = game.start_scene("The broken span")
    contest.roll(8, 4)
    game.edit_scene("The broken span", notes="It sways.")
    game.undo()
    assert contest.outcome is None and scene(game, "The broken span")[1] == "It sways."
    game.edit_scene("The broken span", notes="It sways badly.")
    game.redo()
    assert contest.outcome and scene(game, "The broken span")[1] == "It sways badly."


def test_a_past_recap_never_changes(game):
    game.add_scene("Supper", 14, kind="d20", text="A fier burns.")
    game.start_scene("Supper").declare("minor_victory")
    game.edit_scene("Supper", text="A fire burns.")
    game.end_session()
    recap = game.recap(1)
    assert "> A fire burns." in recap
    game.edit_scene("Supper", title="Breakfast", text="Ashes.")
    game.start_scene("Breakfast")
    assert game.recap(1) == recap and "## Breakfast\n\n> Ashes." in game.recap(2)
    game.remove_scene("Breakfast")
    (again := hq.Campaign()).restore(game.export())
    for each in (game, again):
        assert each.recap(1) == recap and {row["scene"] for row in each.results()} == {"Breakfast"}
        assert "Breakfast" not in each.scenes
    assert again.export() == game.export()


def test_a_pictures_removal_and_change_are_undone_whatever_was_written_since(game):
    game.add_handout("Old", title="Map", image=MAP)
    for image in (b"", DAWN):
        game.edit_handout("Map", image=image)
        game.edit_handout("Map", text=f"New {len(image)}")
        game.undo()
        assert (game.handout_picture("Map"), game.handouts["Map"]) == (MAP, f"New {len(image)}")


def test_undo_never_offers_a_step_that_has_been_written_over(game):
    game.award("Maren")
    game.edit_note(number := game.note("One"), "")
    game.edit_note(number, "Two")
    game.set_portrait("Maren", MAP)
    game.as_player("Maren").set_portrait("Maren", DAWN)
    assert view(game)["narrator"]["undo"]["label"] == "Maren is awarded 1 Hero Point."


@pytest.mark.parametrize(
    ("command", "which", "field"),
    [
        ("edit_scene", {"scene": 1}, "notes"),
        ("edit_scene", {"scene": 1}, "text"),
        ("edit_scene", {"scene": 1}, "title"),
        ("frame_contest", {"scene": 1}, "goal"),
        ("edit_handout", {"handout": 1}, "text"),
        ("edit_handout", {"handout": 1}, "title"),
        ("edit_note", {"note": 1}, "text"),
        ("describe", {"who": "Maren"}, "notes"),
        ("describe", {"who": "Maren"}, "description"),
        ("keep_secrets", {"who": "Maren"}, "secrets"),
    ],
)
def test_an_edit_that_began_from_other_words_is_refused_and_the_replaced_can_be_got_back(
    game, command, which, field
):
    game.add_handout("Letter")
    game.note("Note")
    do(game, command, **which, **{field: "First"})
    do(game, command, **which, **{field: "Theirs"}, was="First")
    with pytest.raises(hq.Refused, match="changed elsewhere"):
        do(game, command, **which, **{field: "Mine"}, was="First")
    do(game, command, **which, **{field: "Mine"}, was="Theirs")
    assert [each["text"] for each in game.earlier()[:2]] == ["Theirs", "First"]
    game.bring_back(game.earlier()[0]["number"])
    assert game.earlier()[0]["text"] == "Mine"
    do(game, command, **which, **{field: "Last"}, was="Theirs")


def test_what_was_removed_can_be_brought_back_long_after(game):
    game.add_handout("Here be eels.", title="Map", image=MAP)
    game.edit_handout("Map", image=DAWN)
    game.set_portrait("Maren", MAP)
    portrait, before = game.portrait("Maren"), (game.characters["Marsh Hag"], scene(game, "The broken span"))
    game.set_portrait("Maren", b"")
    game.remove_handout("Map")
    game.remove_scene("The broken span")
    game.remove("Marsh Hag")
    game.end_session()
    for what in ("All of the handout", "The picture of", "All of the scene", "Marsh Hag", "Maren’s portrait"):
        bring_back(game, what)
    assert (game.handouts["Map"], game.handout_picture("Map"), game.portrait("Maren")) == (
        "Here be eels.",
        MAP,
        portrait,
    )
    assert (game.characters["Marsh Hag"], scene(game, "The broken span")) == before
    assert game.standing("Marsh Hag") == "hidden" and not game.as_screen().handouts


def test_words_that_were_only_added_to_are_not_listed(game):
    for text in ("The", "The ford", "The deep ford"):
        game.describe("Tobin Ash", notes=text)
    assert game.earlier() == []


def test_a_player_gets_back_only_what_they_wrote(game):
    for text in ("Theirs", "Gone"):
        game.describe("Maren", notes=text, secrets=text)
        game.edit_scene("The broken span", notes=text)
        game.as_player("Tobin Ash").describe("Tobin Ash", notes=text)
    for text in ("Hers", "Now"):
        game.as_player("Maren").describe("Maren", notes=text)
    assert [each["text"] for each in game.as_player("Maren").earlier()] == ["Hers"]
    with pytest.raises(hq.Refused):
        do(game, "bring_back", seat_of(game, "Maren"), number=game.earlier()[-1]["number"])
    assert game.as_screen().earlier() == []


@pytest.mark.parametrize(
    ("rules", "kind"), [("lite", "d20"), ("lite", "coins"), ("hq2", "scored"), ("questworlds", "group")]
)
@pytest.mark.parametrize("size", range(1, 4))
def test_an_override_takes_back_the_consequences_that_were_applied(game, rules, kind, size):
    game.set_rules(rules)
    game.check("Maren", "Staff Fighting")
    before = dict(game.characters)
    contest = game.start_contest("Maren", "Toll Captain", kind=kind)
    defeat = hq.Outcome.of(-1, size, counted=game.settings.counted)
    contest.declare(defeat)
    contest.apply_consequences()
    assert dict(game.characters) != before and game.recap().count("Maren") == 2
    contest.declare(defeat.reverse)
    assert dict(game.characters) == before
    assert game.recap().count("Maren") == 1 and "defeat" not in game.recap().lower()
    game.undo()
    assert dict(game.characters) != before and game.recap().count("Maren") == 2


def test_a_recap_tells_a_shared_consequence_once_and_a_coup_de_grace(game):
    game.set_rules("hq2", inferior_by=0)
    contest = game.start_contest(["Maren", "Tobin Ash"], 14, kind="group", goal="Cross")
    contest.declare("complete_victory")
    contest.apply_consequences()
    assert "Each of Maren and Tobin Ash takes “Triumphant” (+9)." in game.recap()
    contest = game.start_contest("Maren", ("Wolf", 10), kind="coins")
    for then in (contest.coup_de_grace, list):
        contest.toss("heads", "tails")
        contest.use("Haggle")
        contest.pass_turn()
        then()
    assert "Maren goes for a coup de grâce, and finishes it." in game.recap()


def test_a_hero_who_falls_gains_nothing_by_an_earlier_victory(game):
    game.set_rules("hq2")
    game.spend("Maren", 3)
    contest = game.start_contest("Maren", [("Wolf", 13), ("Bear", 13)], kind="scored", ability="Tall Tales")
    contest.roll(1, 20)
    contest.play("engage", "Maren")
    contest.roll(20, 1)
    assert [each.reason for each in contest.consequences if each.who == "Maren"] == ["Major Defeat"]


def test_bringing_back_a_secret_notes_words_makes_it_secret_again(game):
    number = game.note("A spy. He rows well.", secret=True)
    game.edit_note(number, "He rows well.", secret=False)
    game.bring_back(game.earlier()[0]["number"])
    assert (game.notes()[0]["text"], game.as_screen().notes()) == ("A spy. He rows well.", [])


def test_no_undo_shows_words_that_were_written_in_secret(game):
    game.add_scene("Supper", text="Soup")
    game.start_scene("Supper")
    game.show("A rhyme", title="Letter", to="Maren")
    game.show_handout("Letter")
    game.take_back_handout("Letter")
    game.end_scene()
    game.edit_handout("Letter", text="Xanadu")
    game.edit_scene("Supper", title="Xanadu", text="Xanadu")
    maren = game.as_player("Maren")
    for move in [game.undo] * 4 + [game.redo] * 4:
        move()
        assert "Xanadu" not in str([view(game, seat_of(game, "Maren")), maren.handouts, maren.scene])


def test_a_goal_typed_at_the_table_can_be_brought_back_after_undo(game):
    game.start_contest("Maren", 14).reframe(goal="Reach the far bank")
    game.undo()
    game.award("Maren", 1)
    [lost] = game.earlier()
    game.bring_back(lost["number"])
    assert (view(game)["bout"]["frame"]["goal"], game.earlier()) == ("Reach the far bank", [])


def test_an_abilitys_note_and_the_title_are_words(game):
    points = game.characters["Maren"].points
    game.award("Maren", 1)
    for words in ("First", "Second"):
        game.title = f"{words} title"
        do(game, "edit_ability", who="Maren", ability="Haggle", note=f"{words} note")
    game.undo()
    maren = game.characters["Maren"]
    assert (maren.points, maren["Haggle"].note, game.title) == (points, "Second note", "Second title")
    bring_back(game, "Maren’s Haggle", "First")
    bring_back(game, "title", "First")
    assert (game.characters["Maren"]["Haggle"].note, game.title) == ("First note", "First title")


def test_a_half_played_contest_stays_on_the_page_however_many_are_set_aside_after_it(game):
    game.start_contest("Maren", 14, kind="coins", goal="The first").toss("heads", "tails")
    for _ in range(201):
        game.start_contest("Maren", 14, kind="d20").declare("minor_defeat")
    assert view(game)["narrator"]["waiting"][0]["title"] == "The first"


def test_a_recap_tells_only_the_benefit_that_stands_and_what_follows_apart(game):
    game.set_rules("questworlds")
    contest = game.start_contest(["Maren", "Tobin Ash"], 12, kind="group", goal="Cross")
    contest.roll(3, 19)
    contest.roll(4, 19)
    contest.pass_all()
    lesser, greater = (each.condition.name for each in contest.consequences if each.who == "Maren")
    contest.apply_consequences()
    game.award_xp("Maren")
    *_, fight, after = game.recap().strip().split("\n\n")
    assert (greater in fight, lesser in fight, after) == (True, False, "Maren gains 1 XP.")
