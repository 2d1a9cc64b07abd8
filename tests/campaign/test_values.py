"""Values of a table's own."""

import pytest
from ipywidgets import IntSlider

import hqwidgets as hq


@pytest.fixture
def game():
    game = hq.Campaign()
    game.add(hq.Character("Ann"))
    return game


def test_a_value_is_secret_until_shared_and_keeps_its_sharing(game):
    heard, ann = [], game.as_player("Ann")
    ann.observe(lambda: heard.append(ann.values))
    game.set_value("clock", 1)
    game.set_value("clock", 2, players="see")
    game.set_value("clock", [3, {"é": None}])
    game.set_value("clock", 4, players=None)
    game.set_value("clock", 5)
    assert heard == [{"clock": 2}, {"clock": [3, {"é": None}]}, {}] and ann.copy().values == {}


def test_it_is_undone_saved_and_exported(game, tmp_path):
    game.set_value("clock", {"a": 1}, players="see")
    game.set_value("clock", None)
    assert game.values == {}
    game.undo()
    with hq.Campaign.open(tmp_path / "a.hq") as saved:
        saved.restore(game.export())
    with hq.Campaign.open(tmp_path / "a.hq") as again:
        assert again.as_screen().values == again.as_screen().copy().values == {"clock": {"a": 1}}


def test_a_player_sets_only_what_they_may_and_learns_of_no_secret(game):
    def refusal(*arguments):
        with pytest.raises(hq.Refused) as refused:
            game.as_player("Ann").set_value(*arguments)
        return str(refused.value)

    before = refusal("vote", 1)
    for players in (None, "see"):
        game.set_value("vote", 0, players)
        assert refusal("vote", 1) == before
    game.set_value("vote", 0, "set")
    game.as_player("Ann").set_value("vote", 1)
    assert refusal("vote", None) == refusal("vote", 2, None) == before and game.values == {"vote": 1}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("a", {1}), "set"),
        (("a", float("nan")), "JSON"),
        (("a", "x" * 10_000), "10,000"),
        ((" ", 1), "name"),
        (("a", 1, "all"), "players"),
    ],
)
def test_what_cannot_be_kept_is_refused(game, arguments, cause):
    with pytest.raises(hq.Refused, match=cause):
        game.set_value(*arguments)
    assert game.values == {}


def test_linked_traits_follow_and_a_forbidden_change_is_put_back(game):
    narrators, players = IntSlider(), IntSlider(max=3)
    game.link_value("clock", (narrators, "value"))
    stop = game.as_player("Ann").link_value("clock", (players, "value"))
    narrators.value = 2
    assert (game.values, players.value) == ({"clock": 2}, 0)
    game.set_value("clock", 2, "see")
    players.set_state({"value": 1})
    assert (narrators.value, players.value) == (2, 2)
    game.set_value("clock", 9, "set")
    assert (narrators.value, players.value) == (9, 3)  # its own limit is not written back
    players.value = 1
    game.undo()
    stop()
    narrators.value = 0
    assert (game.values, players.value) == ({"clock": 0}, 3)
