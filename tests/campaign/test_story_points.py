"""Pools of points, and campaigns that were saved before their preset was corrected."""

import pytest

import hqwidgets as hq
from tests.campaign.quest import LOSE, quest

AS_FIRST_RELEASED = {
    "shared_pool": False,
    "carry_over": True,
    "starting_points": 3,
    "session_points": 3,
    "ally_augments": None,
    "long_contests": "heroquest",
    "consequences_for": "everyone",
    "improvement": "points",
}


def points(game):
    return [game.characters[name].points for name in ("Ann", "Bo", "Cy") if name in game.characters]


def test_three_heroes_have_three_points_however_many_sessions_pass():
    game = quest()
    for _ in range(3):
        assert points(game) == [3, 3, 3]
        game.end_session()


def test_any_player_spends_from_the_pool_and_a_refresh_sets_it():
    game = quest()
    game.start_contest("Bo", 10, ability="Heal").roll(*LOSE[0])
    game.as_player("Bo").contest.spend_hero_point()
    assert points(game) == [2, 2, 2]
    game.award("Ann", 5)
    game.refresh_points()
    assert points(game) == [3, 3, 3]


def test_points_that_add_up_are_never_refreshed(game):
    with pytest.raises(hq.Refused, match="add up"):
        game.refresh_points()


def test_a_table_can_keep_story_points_apart_or_drop_them():
    apart, none = quest(shared_pool=False), quest(session_points=0)
    apart.award("Ann", 2)
    for game in (apart, none):
        game.end_session()
    assert (points(apart), points(none)) == ([1, 1, 1], [0, 0, 0])


def test_a_story_point_buys_and_raises_nothing():
    game = quest(raise_abilities=True)
    for ask in (lambda: game.ask_to_buy("Ann", "Juggle"), lambda: game.raise_ability("Ann", "Sing")):
        with pytest.raises(hq.Refused, match="with an advance"):
            ask()


@pytest.mark.parametrize("leave", [lambda g: g.remove("Cy"), lambda g: g.set_standing("Cy", "retired")])
def test_a_hero_who_leaves_takes_their_share_of_any_pool(leave):
    story, pooled = quest(), quest(**AS_FIRST_RELEASED)
    pooled.award("Cy", 2)
    pooled.set_rules(shared_pool=True)
    leave(story)
    leave(pooled)
    assert (points(story)[0], points(pooled)[0]) == (2, 6)


@pytest.mark.parametrize(("spent", "left"), [(0, 3), (1, 1), (3, 0)])
def test_a_hero_who_comes_back_adds_only_to_a_full_story_pool(spent, left):
    game = quest()
    for _ in range(spent):
        game.spend("Ann", 1)
    game.set_standing("Cy", "retired")
    game.set_standing("Cy", "hero")
    assert points(game)[0] == left


def test_leaving_and_coming_back_makes_no_points():
    game = quest(**AS_FIRST_RELEASED | {"shared_pool": True})
    game.spend("Ann", 6)
    for _ in range(2):
        game.set_standing("Cy", "known")
        game.set_standing("Cy", "hero")
    assert points(game) == [3, 3, 3]


def test_an_early_campaign_plays_on_as_it_was_until_it_takes_the_correction():
    game = quest(**AS_FIRST_RELEASED, resistance=15)
    game.end_session()
    assert (points(game), game.characters["Ann"].xp) == ([6, 6, 6], 0)
    game.set_rules("questworlds", resistance=15)
    assert (points(game), game.settings) == ([3, 3, 3], hq.Settings.of("questworlds", resistance=15))
    game.set_rules("hq2")
    assert points(game) == [6, 6, 6]


def test_very_high_is_20_above_the_base_in_glorantha_alone():
    assert [hq.Settings.of(each).resistances["very high"] for each in ("hq2", "glorantha")] == [23, 34]


def test_a_plot_edit_is_part_of_the_story_and_must_be_paid_for():
    game = quest()
    game.edit_plot("Ann", "The harbourmaster is my aunt.", 2)
    assert "The harbourmaster is my aunt." in game.export("recap").decode()
    for fact, cost, complaint in (
        ("More luck", 2, "only 1 left"),
        (" ", 1, "Say what"),
        ("All", 4, "3 at most"),
    ):
        with pytest.raises(hq.Refused, match=complaint):
            game.as_player("Bo").ask_to_edit_plot("Bo", fact, cost)
    with pytest.raises(hq.Refused, match="Only the Narrator"):
        game.as_player("Bo").edit_plot("Bo", "Mine")
