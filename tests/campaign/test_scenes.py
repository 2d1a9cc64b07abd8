"""Scenes, with and without a contest, and the resistances that they name."""

import json

import pytest

import hqwidgets as hq
from hqwidgets.campaign.model.seats import SCREEN
from hqwidgets.campaign.sample import sample
from tests.campaign.play import page, view


def entries(game):
    return {each["name"]: each for each in view(game)["bout"]["frame"]["entries"]}


def test_a_scene_needs_no_contest_and_shows_the_table_only_its_public_part(game):
    game.set_standing("Toll Captain", "known")
    game.add_handout("Smoke and benches", title="The inn")
    game.add_handout("The ledger")
    game.add_scene(
        "Supper",
        text="A **fire** burns.",
        notes="Poison",
        present=["Toll Captain", "Marsh Hag"],
        handouts="The ledger",
        opens_with="The inn",
    )
    assert "Supper" not in json.dumps(view(game, SCREEN))
    assert game.start_scene("Supper") is None
    shown = view(game, SCREEN)
    assert (shown["stage"]["html"], shown["bout"]) == ("<p>A <strong>fire</strong> burns.</p>", None)
    assert [each["name"] for each in shown["stage"]["present"]] == ["Toll Captain"]
    assert [each["title"] for each in shown["showing"]] == ["The inn"]
    assert not [word for word in ("Poison", "Hag", "ledger") if word in json.dumps(shown)]
    game.undo()
    assert (game.scene, game.as_screen().handouts) == (None, {})


def test_a_scene_is_marked_played_and_unplayed(game):
    game.start_scene("The toll bridge")
    game.edit_scene("The broken span", played=True)
    assert game.scenes_to_play == game.scenes[2:]
    game.edit_scene("The toll bridge", played=False)
    assert game.scenes_to_play[0] == "The toll bridge"


def test_a_scene_remembers_its_party_through_a_rename_and_leaves_the_retired_behind(game):
    party = {"Maren": "Staff Fighting", "Tobin Ash": "Sling", "Ysolde Fenwalker": "Eel Spear"}
    game.add_scene("Ambush", ("Broo", "high"), kind="group", party=party)
    game.rename("Maren", "Maren Salt")
    game.set_standing("Ysolde Fenwalker", "retired")
    game.start_scene("Ambush")
    abilities = {name: each["ability"] for name, each in entries(game).items() if each["hero"]}
    assert abilities == {"Maren Salt": "Staff Fighting", "Tobin Ash": "Sling"}


@pytest.mark.parametrize(
    ("name", "total"), [("high", 22), ("Very High", 25), ("base+3", 19), ("base − 6", 10)]
)
def test_a_named_resistance_is_worked_out_when_its_scene_starts_and_then_stays(game, name, total):
    game.set_rules("hq2")
    game.add_scene("The wall", ("Wall", name))
    game.set_rules("hq2", resistance=16)
    game.start_scene("The wall")
    game.set_rules("hq2", resistance=18)
    assert entries(game)["Wall"]["rating"]["total"] == total


def test_an_unknown_resistance_is_refused_with_the_known_ones(game):
    with pytest.raises(hq.Refused, match=r"“fiendish” is not a resistance.*very high"):
        game.add_scene("The wall", ("Wall", "fiendish"))


@pytest.mark.parametrize(("category", "ability"), [("physical", "Halberd"), ("social", "Stubborn")])
def test_an_opponent_starts_on_an_ability_that_fits(game, category, ability):
    game.add_scene("The gate", "Toll Captain", kind="d20", category=category)
    game.start_scene("The gate")
    assert entries(game)["Toll Captain"]["ability"] == ability


@pytest.mark.parametrize(
    ("run", "suggestion"),
    [
        ("", "moderate"),
        ("DVV", "high"),
        ("VD", "moderate"),
        ("VDD", "low"),
    ],
)
def test_the_pass_fail_cycle(game, run, suggestion):
    game.set_rules("hq2")
    for each in run:
        game.start_contest("Maren", 14, kind="d20").declare(
            {"V": "minor_victory", "D": "minor_defeat", "T": "tie"}[each]
        )
    assert game.suggested_resistance == suggestion
    game.set_rules("hq1")
    assert game.suggested_resistance is None


def test_the_opposition_at_hand_is_the_scenes_and_then_the_lately_used(game):
    game.add(*(hq.Character(f"Guard {n}") for n in range(40)), hidden=True)
    game.start_contest("Maren", "Guard 7", kind="coins").begin()
    game.add_scene("The yard", text="Dust.", present="Guard 3")
    game.start_scene("The yard")
    ranked = sorted(
        (each["at_hand"], each["name"]) for each in view(game)["narrator"]["opposition"] if each["at_hand"]
    )
    assert [name for _, name in ranked] == [f"Guard {n}" for n in (3, 7, 39, 38, 37, 36)]


def test_the_whole_party_rolls_in_one_step_and_one_undo_takes_it_back(game):
    contest = game.start_contest("Maren", 14, kind="d20")
    contest.enter_party()
    assert {name: each["ability"] for name, each in entries(game).items() if each["hero"]} == {
        "Maren": "Haggle",
        "Tobin Ash": "Weather Lore",
        "Ysolde Fenwalker": "Read Currents",
    }
    contest.roll_all()
    assert all(all(each["faces"]) for each in view(game)["bout"]["contest"]["board"]["throws"])
    game.undo()
    assert view(game)["bout"].get("contest") is None


def test_the_sample_plays_to_its_end():
    game = sample().copy(seed=1)
    assert len(game.heroes) == 6 and "Ask each player" in str(page(game, game.scene))
    for title in game.scenes_to_play:
        contest = game.start_scene(title)
        while contest and not contest.over:
            contest.play(contest.moves[0])
    assert [line for line in game.recap().splitlines() if line.startswith("## ")] == [
        f"## {x}" for x in game.scenes
    ]


def test_adding_to_a_scene_neither_drops_its_contest_nor_invents_one(game):
    game.add_scene("Cliff", 20, kind="d20", goal="Climb it", party=game.heroes["Maren"].name)
    game.add_scene("Cliff", text="It is sheer.")
    game.add_scene("Supper", notes="Poison.", present="Toll Captain")
    game.add_scene("Supper", notes="No poison.")
    assert game.start_scene("Supper") is None
    assert game.start_scene("Cliff") is not None
    assert view(game)["bout"]["frame"]["goal"] == "Climb it"


def test_a_scene_takes_characters_for_their_names(game):
    game.add_scene("Toll", game.characters["Toll Captain"], kind="group", party=game.heroes)
    game.start_scene("Toll").declare("minor_victory")
    assert [each["name"] for each in game.results()] == [*game.heroes, "Toll Captain"]


@pytest.mark.parametrize("title", [0, None, ["The toll bridge"]])
def test_what_is_no_title_is_refused(game, title):
    for method in (game.start_scene, game.show_handout, game.handout_picture):
        with pytest.raises(hq.Refused, match="There is no"):
            method(title)


def test_the_record_of_a_scene_follows_corrections_at_the_table_and_not_later_work(game):
    screen = game.as_screen()
    game.add_scene("Ulf betrays them", text="Mead is pored.")
    assert screen.search("mead") == []
    game.start_scene("Ulf betrays them")
    game.edit_scene("Ulf betrays them", title="The feast", text="Mead is poured.")
    game.end_scene()
    game.edit_scene("The feast", title="The second feast", text="Poison is poured.")
    assert game.recap().endswith("## The feast\n\n> Mead is poured.\n")
    assert screen.search("poured") == [{"kind": "scene", "title": "The feast", "text": "Mead is poured."}]


def test_the_recap_tells_a_contest_under_the_scene_where_it_began(game):
    contest = game.start_scene("The broken span", "Tobin Ash")
    contest.begin()
    game.add_scene("Supper", text="A fire burns.")
    game.start_scene("Supper")
    contest.declare("minor_defeat")
    assert game.recap().index("loses to") < game.recap().index("## Supper")
