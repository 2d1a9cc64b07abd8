import base64
import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hqwidgets import Campaign, Character, Refused
from hqwidgets.campaign import keeper_of
from tests.campaign.play import begin, do, major_defeat_for_the_captain, play_a_step, seat_of, view
from tests.campaign.salt_road import salt_road
from tests.pictures import noise
from tests.soaks import soak

SAMPLE = salt_road().export()


def played(seed, steps):
    """A campaign after random play, and its whole state after each saved step."""
    game, random = Campaign(seed=seed), Random(seed)
    game.restore(SAMPLE)
    states = {None: game.export()}
    for _ in range(steps):
        play_a_step(game, random)
        undo = view(game)["narrator"]["undo"]
        assert states.setdefault(undo and undo["id"], game.export()) == game.export(), (
            "a refusal changed something"
        )
    return game, list(states.values())


@settings(derandomize=True, max_examples=soak(2, 12), deadline=None)
@given(st.integers(0, 10**6))
def test_undo_and_redo_restore_the_exact_state(seed):
    game, states = played(seed, 50)
    assert len(states) > 20
    for state in reversed(states[:-1]):
        game.undo()
        assert game.export() == state
    for state in states[1:]:
        game.redo()
        assert game.export() == state


@pytest.mark.parametrize("seed", range(soak(1, 3)))
def test_the_json_export_restores_the_whole_campaign(seed):
    game, _ = played(seed, 80)
    copy = Campaign()
    copy.restore(game.export())
    assert copy.export() == game.export()
    assert copy.characters == game.characters


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: whole.update(version=5), "newer version"),
        (lambda whole: whole.pop("cast"), "not a whole campaign"),
        (lambda whole: whole["table"][0].update(waiting=[9]), "does not hold"),
    ],
)
def test_a_spoilt_export_is_refused_and_restores_nothing(spoil, cause):
    whole, game = json.loads(SAMPLE), Campaign()
    spoil(whole)
    with pytest.raises(Refused, match=cause):
        game.restore(json.dumps(whole))
    assert not game.characters


def test_a_campaign_in_use_is_never_restored_over(game):
    with pytest.raises(Refused, match="already in use"):
        game.restore(SAMPLE)


def test_undo_cannot_take_back_a_restore(game):
    with pytest.raises(Refused, match="nothing to undo"):
        game.undo()


def test_undo_and_redo_leave_what_a_player_has_written(game):
    def maren():
        sheet = game.characters["Maren"]
        return sheet.hero_points, sheet.notes

    seat = seat_of(game, "Maren")
    do(game, "award", who="Maren", points=1)
    do(game, "award", who="Maren", points=2)
    do(game, "describe", seat, who="Maren", notes="The captain lies")
    do(game, "set_portrait", seat, who="Maren", picture=base64.b64encode(noise(1)).decode())
    game.undo()
    assert maren() == (4, "The captain lies")
    game.undo()
    assert maren() == (3, "The captain lies")
    do(game, "describe", seat, who="Maren", notes="The captain lies badly")
    game.redo()
    assert maren() == (4, "The captain lies badly")
    do(game, "award", who="Tobin Ash", points=1)
    assert maren() == (4, "The captain lies badly")
    assert view(game, seat)["sheets"][0]["portrait"]


def test_words_that_the_narrator_overwrote_can_be_brought_back(game):
    do(game, "describe", seat_of(game, "Maren"), who="Maren", notes="Mine")
    do(game, "describe", who="Maren", notes="Overwritten")
    maren = game.as_player("Maren")
    maren.bring_back(maren.earlier()[0]["number"])
    assert game.characters["Maren"].notes == "Mine"


def test_a_new_step_ends_the_chance_to_redo(game):
    do(game, "award", who="Maren", points=1)
    game.undo()
    do(game, "award", who="Maren", points=2)
    with pytest.raises(Refused, match="nothing to redo"):
        game.redo()
    assert game.characters["Maren"].hero_points == 5


def test_a_contest_resumes_in_mid_exchange(game):
    bout = begin(game, "coins", ["Maren"], ["Toll Captain"])
    do(game, "move", bout=bout, verb="toss", faces=[1, 0])
    do(game, "move", bout=bout, verb="offer", by="Maren", choice="Haggle")
    game.close()
    assert [each.name for each in game.path.parent.iterdir()] == ["salt-road.hq"]
    with Campaign.open(game.path) as again:
        board = view(again)["bout"]["contest"]["board"]
    assert (board["tosses"], board["offered"]["ability"]) == ((1, 0), "Haggle")


def test_an_unfinished_contest_is_set_aside_and_taken_up(game):
    first = begin(game, "coins", ["Maren"], ["Toll Captain"], goal="The bridge")
    begin(game, "d20", ["Tobin Ash"], [14])
    [waiting] = view(game)["narrator"]["waiting"]
    assert waiting == {"key": first, "title": "The bridge", "stage": "Coin contest, in play", "scene": None}
    do(game, "put_on_table", bout=first)
    assert view(game)["bout"]["contest"]["goal"] == "The bridge"


def test_a_command_sent_twice_acts_once(game):
    for _ in range(2):
        keeper_of(game).do("award", {"who": "Maren", "points": 1}, id="tap")
    assert game.characters["Maren"].hero_points == 4


def test_a_stale_tap_is_refused(game):
    bout = begin(game, "coins", ["Maren"], ["Toll Captain"])
    do(game, "move", bout=bout, verb="toss")
    seen = view(game)["bout"]["contest"]["revision"]
    do(game, "move", bout=bout, verb="pass", by="Maren", revision=seen)
    with pytest.raises(Refused, match="just changed"):
        do(game, "move", bout=bout, verb="pass", by="Toll Captain", revision=seen)


@pytest.mark.parametrize(
    ("kind", "second", "verb", "pairing"),
    [
        ("group", [14], "roll", 1),
        ("scored", [14, 14], "roll", 1),
        ("d20", None, "roll", 0),
        ("coins", None, "toss", 0),
    ],
)
def test_two_players_who_throw_together_do_not_collide(game, kind, second, verb, pairing):
    bout = begin(game, kind, ["Maren", "Tobin Ash"] if second else ["Maren"], second or ["Tobin Ash"])
    seen = view(game)["bout"]["contest"]["revision"]
    do(game, "move", bout=bout, verb=verb, by="Maren", revision=seen)
    do(game, "move", bout=bout, verb=verb, by="Tobin Ash", pairing=pairing, revision=seen)
    assert view(game)["bout"]["contest"]["revision"] == seen + 2


def test_a_hero_who_joins_again_by_redo_keeps_their_players_notes(game):
    game.add(Character("Wren"))
    do(game, "describe", seat_of(game, "Wren"), who="Wren", notes="The captain lies")
    game.undo()
    game.redo()
    assert game.characters["Wren"].notes == "The captain lies"


def test_a_contest_set_aside_in_a_coup_de_grace_never_lapses(game):
    bout = major_defeat_for_the_captain(game, then="coup")
    for _ in range(7):
        do(game, "declare", bout=begin(game, "d20", ["Tobin Ash"], [14]), outcome="minor_defeat")
    assert bout in [each["key"] for each in view(game)["narrator"]["waiting"]]


def test_a_second_tap_on_a_lone_undo_leaves_what_that_widget_does_not_show(game):
    game.award("Tobin Ash", 4)
    game.award("Maren")
    seen, points = view(game)["narrator"]["undo"]["id"], game.characters["Tobin Ash"].hero_points
    do(game, "undo", id=seen, exact=True)
    with pytest.raises(Refused, match="just changed"):
        do(game, "undo", id=seen, exact=True)
    assert game.characters["Tobin Ash"].hero_points == points
