"""What a player must hear is addressed to them, and stays until they have seen it."""

import hqwidgets as hq
from tests.campaign.play import do, seat_of, view


def waiting(game, label):
    return view(game, seat_of(game, label)).get("notices", [])


def test_a_refusal_reaches_only_its_player_and_stays_until_it_is_seen(game):
    game.withdraw_request(game.submit_character("Maren", hq.read_character("Maren: Fly 19")), "No wings.")
    game.award("Maren", 1)
    game.end_session()
    [notice] = waiting(game, "Maren")
    assert "turns down your request" in notice and notice.endswith("No wings.")
    assert "No wings" not in str([view(game, seat_of(game, label)) for label in ("Tobin Ash", "Screen")])
    do(game, "dismiss", seat_of(game, "Tobin Ash"), notice=notice)
    assert game.as_player("Maren").notices() == [notice]
    game.undo()
    assert waiting(game, "Maren") == []


def test_a_player_who_withdraws_their_own_request_is_told_nothing(game):
    maren = game.as_player("Maren")
    maren.withdraw_request(maren.submit_character("Maren", hq.read_character("Maren: Fly 19")))
    assert maren.notices() == []


def test_a_refusal_that_is_undone_is_not_heard(game):
    game.withdraw_request(game.submit_character("Maren", hq.read_character("Maren: Fly 19")))
    game.undo()
    assert (waiting(game, "Maren"), len(game.requests)) == ([], 1)
