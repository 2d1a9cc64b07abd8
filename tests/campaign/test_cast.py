"""Standings, followers, and conditions between sessions."""

import pytest

import hqwidgets as hq
from hqwidgets.campaign.model.seats import SCREEN
from tests.campaign.play import view

STANDINGS = ("hero", "known", "hidden", "community", "retired")


@pytest.fixture
def game():
    game = hq.Campaign(seed=1)
    for standing in STANDINGS:
        sheet = hq.Character(
            standing.title(), (hq.Ability("Spear", 17),), 1, description="Tall", secrets="Coward"
        )
        game.add(sheet, standing=standing)
    return game


def test_what_players_see_of_each_standing(game):
    seen = {
        name: (x.description, len(x.abilities), x.secrets) for name, x in game.as_screen().characters.items()
    }
    assert seen == {
        "Hero": ("Tall", 1, ""),
        "Known": ("Tall", 0, ""),
        "Community": ("Tall", 1, ""),
        "Retired": ("Tall", 0, ""),
    }


def test_only_heroes_get_points_links_and_odds(game):
    game.add_scene("The wall", 14, kind="d20")
    game.end_session(2)
    assert [each.hero_points for each in game.characters.values()] == [3, 1, 1, 1, 1]
    assert sorted(game.links()) == ["Hero", "Narrator", "Screen"]
    assert list(game.scene_odds("The wall")) == list(game.heroes) == ["Hero"]


def test_a_known_opponents_rating_stays_secret(game):
    game.start_contest("Hero", "Known", kind="d20").roll(3, 9)
    _, known = view(game, SCREEN)["bout"]["contest"]["contestants"]
    assert known["name"] == "Known" and "rating" not in known


def test_a_follower_is_one_step(game):
    game.add_follower("Hero", "Bran", {"Ride": 15, "Cook": "1W"})
    assert [(x.follower, x.name, x.rating) for x in game.characters["Hero"].abilities[1:]] == [
        ("Bran", "Ride", 15),
        ("Bran", "Cook", 21),
    ]
    game.undo()
    assert len(game.characters["Hero"].abilities) == 1


def test_a_condition_is_reduced_for_one_and_expires_for_all(game):
    game.set_standing("Retired", "hero")
    for name in ("Hero", "Retired", "Hidden"):
        game.add_condition(name, hq.Condition("Blessed", 9))

    def blessings():
        return [
            [x.modifier for x in game.characters[name].conditions] for name in ("Hero", "Retired", "Hidden")
        ]

    game.reduce_condition("Hero", "Blessed")
    assert blessings() == [[6], [9], [9]]
    game.expire_condition("Blessed")
    assert blessings() == [[], [], [9]]
    game.undo()
    assert blessings() == [[6], [9], [9]]


def test_a_d20_table_has_no_boxes_until_it_plays_coins(game):
    game.set_rules("hq2")
    assert not view(game)["rules"]["boxes"]
    game.start_contest("Hero", 14, kind="coins").begin()
    game.start_contest("Hero", 14, kind="d20")
    assert view(game)["rules"]["boxes"]


def test_a_new_name_that_the_board_shows_is_told_to_everyone(game):
    game.add(hq.Character("Marsh Hag"), hidden=True)
    game.start_contest("Hero", "Marsh Hag", kind="d20").begin()
    game.rename("Marsh Hag", "Granny")
    assert game.as_screen().chronicle()[-1] == "Marsh Hag is now called Granny."


def test_a_follower_is_renamed_as_a_whole(game):
    game.add(hq.Character("Maren"))
    for ability in ("Bite", "Track"):
        game.add_ability("Maren", ability, 15, follower="Burr")
    game.rename_follower("Maren", "Burr", "Thistle")
    assert [each.follower for each in game.characters["Maren"]] == ["Thistle", "Thistle"]
