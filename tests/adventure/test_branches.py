"""The table and a rehearsal take the same ways through an adventure. 17 beats 14 in 21 of 25 rolls."""

import pytest

import hqwidgets as hq

WINS = 21 / 25
FORK = "- Victory: Go to Hall.\n- Defeat: Go to Cell.\n"


def game_of(gate, **scenes):
    game = hq.Campaign()
    game.add(hq.read_character("Maren: Haggle 17"))
    text = "".join(
        f"## Scene: {name}\n- Contest: d20\n{more}" for name, more in {"Gate": gate, **scenes}.items()
    )
    game.prepare(hq.Adventure(f"# T\n{text}"))
    game.set_rules(penalties=[0, 0, 0, 0])
    return game


def reached(game):
    return game.rehearse(times=1_500, spend="never", progress=False).reached


def after(game, outcome):
    (game := game.copy()).start_scene("Gate").declare(outcome)
    return game


def test_a_fork_within_a_branch_is_reached_only_through_that_branch():
    game = game_of(
        FORK, Cell="- Victory: Go to Escape.\n- Defeat: Go to Gallows.\n", Hall="", Escape="", Gallows=""
    )
    found = reached(game)
    assert found["Escape"] == pytest.approx((1 - WINS) * WINS, abs=0.03)
    assert found["Gallows"] == pytest.approx((1 - WINS) ** 2, abs=0.02)
    assert after(game, "minor_victory").scenes_to_play == ["Hall"]


def test_an_evening_goes_on_by_the_exit_that_the_table_took():
    game = after(game_of("- Defeat: Go to Cell.\n", Hall="", Yard="", Cell="", End=""), "minor_defeat")
    assert {name for name, share in reached(game).items() if share} == {"Cell", "End"}


@pytest.mark.parametrize(
    ("gate", "scenes", "outcome", "left"),
    [
        ("- Victory: Go to End.\n", {"Cell": "", "End": ""}, "minor_defeat", ["Cell", "End"]),
        ("- Victory: Go to End.\n", {"Cell": "", "End": ""}, "minor_victory", ["End"]),
        (FORK, {"Hall": "", "Cell": "- Next: Hall\n"}, "minor_defeat", ["Hall", "Cell"]),
        (FORK, {"Hall": "", "Cell": "- Next: End\n", "End": ""}, "minor_victory", ["Hall", "End"]),
        ("- Victory: Go to Hall.\n- Defeat: Go to Gate.\n", {"Hall": ""}, "minor_defeat", ["Hall"]),
    ],
)
def test_what_is_still_ahead_is_offered_and_rehearsed(gate, scenes, outcome, left):
    game = after(game_of(gate, **scenes), outcome)
    assert game.scenes_to_play == left
    assert reached(game) == dict.fromkeys(left, 1)


def test_a_refused_branch_is_entered_only_by_a_later_exit():
    game = game_of(FORK, Hall="- Defeat: Go to Cell.\n", Cell="", End="")
    assert reached(game)["Cell"] == pytest.approx(1 - WINS**2, abs=0.04)
    assert reached(after(game, "minor_victory"))["Cell"] == pytest.approx(1 - WINS, abs=0.03)


@pytest.mark.parametrize(
    ("outcome", "left"), [("minor_victory", ["Hall"]), ("minor_defeat", ["Cell", "Hall"])]
)
def test_a_defeat_s_scene_that_a_victory_skips_is_a_detour(outcome, left):
    game = game_of(FORK, Cell="", Hall="")
    assert reached(game)["Hall"] == 1
    assert after(game, outcome).scenes_to_play == left


def test_scenes_that_are_lettered_are_alternatives():
    text = f"## Scene 1: Gate\n- Contest: d20\n{FORK}## Scene 2a: Cell\n## Scene 2b: Hall\n"
    assert hq.Adventure(text).scenes["Cell"].exits == []


def test_the_way_that_was_won_stays_open_though_the_table_strays():
    game = after(game_of(FORK, Hall="", Cell=""), "minor_victory")
    game.start_scene("Cell", contest=None)
    assert game.scenes_to_play == ["Hall"]
