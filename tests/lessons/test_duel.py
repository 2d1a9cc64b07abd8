"""Practice on the d20."""

import random

import pytest

from hqwidgets import Refused, Settings, read_character, scored_odds
from hqwidgets.lessons.duel import BestPlay, duel_of
from hqwidgets.rules.editions.settings import PRESETS
from tests.lessons.test_practice import contest, moves

HERO = read_character("Pip: Duck 13, Trip 17")


def played_out(choose, seed, settings):
    made = []
    while not (game := duel_of(HERO, "best", seed, made, settings))["done"]:
        made = [*made, *choose(game)]
    return game


@pytest.mark.parametrize("rules", PRESETS)
def test_any_moves_lead_to_an_end_in_the_tables_own_words(rules):
    pick = random.Random(rules).choice
    game = played_out(lambda game: [pick(moves(game))], 1, Settings.of(rules))
    assert contest(game)["outcome"] and contest(game)["contestants"][0]["ability"] == "Trip"
    assert ("Story Point" in game["say"]) == (rules == "questworlds")


def test_the_review_finds_no_fault_with_one_who_takes_every_hint():
    def as_hinted(game):
        best = game["hint"].partition(",")[0].split()
        return (
            [f"stance {best[-2]}", "roll"]
            if "roll" in moves(game)
            else ["spend" if "spending" in best else "pass"]
        )

    reviews = [x for seed in range(3) for x in played_out(as_hinted, seed, Settings.of("hq2"))["review"]]
    assert reviews and all(each["best"] for each in reviews)


@pytest.mark.parametrize("rules", ["lite", "questworlds"])
def test_with_only_the_normal_stance_and_no_point_best_play_is_the_exact_odds(rules, monkeypatch):
    free = BestPlay((17, 13), Settings.of(rules))
    monkeypatch.setattr("hqwidgets.lessons.duel.STANCES", ("normal",))
    plain = BestPlay((17, 13), Settings.of(rules)).by_stance((0, 0), 0, False)["normal"]
    assert plain == pytest.approx(float(scored_odds(17, 13, rules=rules).victory), abs=1e-4)
    assert plain < free.by_stance((0, 0), 0, False)["normal"] < free.by_stance((0, 0), 0, True)["normal"]


def test_questworlds_practice_can_be_lost_since_it_has_no_defensive_stance():
    settings, master = Settings.of("questworlds"), read_character("Pip: Trip 20")
    game = duel_of(master, "best", 1, [], settings)
    assert "stance defensive" not in moves(game) and ">99" not in game["hint"]
    with pytest.raises(Refused, match="not yours"):
        duel_of(master, "best", 1, ["stance defensive"], settings)


def test_a_learner_calls_no_dice_and_makes_no_other_move():
    called, rolled = (duel_of(HERO, "easy", 1, [line], Settings()) for line in ("roll 1 20", "roll"))
    assert called["views"] == rolled["views"]
    for line in ("disengage", "situation Pip", "end session"):
        with pytest.raises(Refused, match="not yours"):
            duel_of(HERO, "easy", 1, [line], Settings())
