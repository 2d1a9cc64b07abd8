"""No work is thrown away without a word."""

from dataclasses import replace

import pytest

import hqwidgets as hq
from tests.campaign.cast import MAREN
from tests.campaign.play import do, seat_of, view

RETYPED = hq.Character(
    "Maren", tuple(hq.Ability(x.name, 19 if x.name == "Tall Tales" else x.rating) for x in MAREN)
)


@pytest.fixture
def veteran(game):
    game.buy("Maren", "Juggle")
    game.add_ability("Maren", "Bite", 15, follower="Burr")
    game.check("Maren", "Honest Face")
    return game.characters["Maren"]


@pytest.mark.parametrize("way", ["replace", "update", "request"])
def test_a_new_sheet_keeps_all_that_it_is_silent_on(game, veteran, way):
    if way == "request":
        request = game.submit_character("Maren", RETYPED)
        assert view(game)["requests"][0]["warnings"][0] == "Accepting it changes Tall Tales from 13 to 19."
        game.grant_request(request)
    else:
        game.add(RETYPED, if_present=way)
    assert game.characters["Maren"] == veteran.with_changed("Tall Tales", rating=19)


def test_only_replacing_drops_what_a_new_sheet_leaves_out_and_says_so_first(game, veteran):
    shorter = replace(RETYPED, abilities=RETYPED.abilities[:-1])
    rows = [{"id": id, "name": x.name, "rating": str(x.rating)} for id, x in enumerate(shorter)]
    [checked] = game._keeper.ask("check_arrivals", {"drafts": [{"name": "Maren", "rows": rows}]})
    assert checked["if_replaced"] == ["It removes Smell a Rat.", *checked["if_updated"]]
    game.add(shorter, if_present="update")
    assert "Smell a Rat" in game.characters["Maren"]
    game.add(shorter, if_present="replace")
    assert "Smell a Rat" not in game.characters["Maren"]


def test_a_framed_contest_is_set_aside_and_an_untouched_one_is_not(game):
    scene = game.start_scene("The toll bridge", "Maren")
    for _ in range(2):
        game.start_contest()
    assert [each["title"] for each in view(game)["narrator"]["waiting"]] == [
        "Get the caravan over the bridge without paying"
    ]
    scene.abandon()
    assert "The toll bridge" in game.scenes_to_play


def test_a_group_comes_back_whole_from_a_change_of_kind(game):
    fight = game.start_contest(list(game.heroes), ["Marsh Hag", 14], kind="group")
    fight.choose("Sling", by="Tobin Ash")
    before = view(game)["bout"]["frame"]
    fight.reframe(kind="d20")
    assert len(view(game)["bout"]["frame"]["entries"]) == 2
    fight.reframe(kind="group")
    assert sorted(map(str, view(game)["bout"]["frame"]["entries"])) == sorted(map(str, before["entries"]))


def test_a_players_notes_outlast_their_removal_being_redone_and_undone(game):
    seat = seat_of(game, "Maren")
    game.remove("Maren")
    game.undo()
    do(game, "describe", seat, who="Maren", notes="The captain lies")
    game.redo()
    game.undo()
    assert game.characters["Maren"].notes == "The captain lies"


def points(game):
    return [each.hero_points for each in game.heroes.values()]


def test_a_pool_switched_on_and_off_gives_each_their_own_back_and_says_so(game):
    game.award("Maren", 2)
    game.set_rules(shared_pool=True)
    game.set_rules(shared_pool=False)
    assert points(game) == [5, 3, 3]
    assert game.chronicle()[-1] == "The pool is shared out: Maren 5, Tobin Ash 3, Ysolde Fenwalker 3."


@pytest.mark.parametrize("into_itself", [True, False])
def test_a_pool_is_not_multiplied_by_an_export(game, into_itself):
    game.set_rules(shared_pool=True)
    game.spend("Maren", 2)
    reading = hq.read_text(game.export("text").decode())
    target = game if into_itself else hq.Campaign()
    target.add(reading, if_present="replace")
    target.set_rules("hq2")
    assert sum(points(target)) == 7


def test_a_downgrade_not_applied_in_its_session_lapses_with_it(game):
    coins = game.start_contest("Maren", 14, kind="coins", goal="The bridge")
    coins.declare("major_defeat")
    d20 = game.start_contest("Tobin Ash", 14, kind="d20", goal="The leap")
    d20.declare("minor_defeat")
    assert [each["title"] for each in view(game)["narrator"]["unsettled"]] == ["The bridge", "The leap"]
    game.end_session()
    assert "The boxes and downgrades proposed for “The bridge” lapse." in game.chronicle(secrets=True)
    assert (coins.consequences, len(d20.consequences)) == ([], 1)


def test_a_board_warns_when_it_takes_the_table_from_a_contest_in_play(game):
    game.start_contest("Maren", 14, goal="The bridge").toss()
    with pytest.warns(UserWarning, match=r"“The bridge”.*game\.copy\(\)"):
        hq.ContestBoard("Tobin Ash", 14, campaign=game)


def test_a_campaign_that_was_only_tried_out_can_be_restored_over(game):
    tried = hq.Campaign()
    tried.title = "Untitled"
    tried.add(hq.Character("Wren"))
    key = tried._keeper.invitations()[-1][2]
    tried.remove("Wren")
    tried.restore(game.export())
    assert tried.export() == game.export() and tried._keeper.seat_of(key) is None


def test_an_edited_copy_of_the_present_sheet_replaces_it_whole(game, veteran):
    edited = veteran.rested().without("Juggle")
    game.add(edited, if_present="replace")
    assert game.characters["Maren"] == edited
