import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import ipywidgets
import pytest
import traitlets

import hqwidgets as hq
from hqwidgets import Ability, Character

REFERENCE = json.loads((Path(__file__).parents[1] / "odds" / "reference.json").read_text())


def page(explorer, name):
    return json.loads(explorer._view)[name]


def fractions(case):
    return {outcome: Fraction(chance) for outcome, chance in case["odds"].items()}


@pytest.mark.parametrize(
    "case", REFERENCE["d20"], ids=lambda x: f"{x['ratings']} {x['ties']} {x['instigator']}"
)
def test_the_odds_and_the_400_squares_match_the_reference(case):
    explorer = hq.OddsExplorer(*case["ratings"], ties=case["ties"], instigator=case["instigator"])
    assert explorer.odds == fractions(case)
    squares = {hq.Outcome(outcome).rank: 400 * chance for outcome, chance in fractions(case).items()}
    assert Counter(page(explorer, "d20")["grid"]["ranks"]) == squares


def test_the_coin_odds_match_the_reference():
    explorer = hq.OddsExplorer(kind="coins", stalemate="end")
    for case in REFERENCE["coins"]:
        explorer.coins, explorer.uses, explorer.play = case["coins"], case["uses"], case["play"]
        assert explorer.odds == fractions(case)


def test_coins_are_played_to_a_finish_however_many_the_uses():
    explorer = hq.OddsExplorer(kind="coins", uses=(4, 3))
    assert explorer.odds.victory == Fraction(689, 1024) and page(explorer, "coins")["odds"]["stalemate"] > 0
    explorer.coins, explorer.uses = (1, 1), (99, 40)
    assert explorer.odds.victory == pytest.approx(0.5) and "uses are counted" in explorer.odds.assumption


def test_the_grids_rows_are_the_first_sides_die():
    ranks = page(hq.OddsExplorer(14, 14), "d20")["grid"]["ranks"]
    assert (ranks[19], ranks[380]) == (4, -4)  # 1 against 20, and 20 against 1


def test_bars_and_curves_cover_each_tie_rule():
    shown = page(hq.OddsExplorer(14, 14), "d20")
    bars = {(x["ties"], x["instigator"]): x["odds"]["victory"] for x in shown["bars"]}
    assert (bars["instigator", "first"], bars["instigator", "second"]) == (0.7425, 0.255)
    at_17 = {x["ties"]: x["victory"][16] for x in shown["curves"]["lines"] if x["instigator"] == "first"}
    assert at_17 == {"instigator": 0.84, "lowest": 0.49, "highest": 0.6025}


def test_it_finds_the_resistance_for_a_chance():
    explorer = hq.OddsExplorer(17, 3, ties="highest", wanted=0.6)
    assert explorer.resistance_for(0.6) == page(explorer, "d20")["found"]["total"] == 14


def test_a_rating_links_to_a_slider_both_ways():
    explorer, slider = hq.OddsExplorer(), ipywidgets.IntSlider(14, max=60)
    ipywidgets.link((slider, "value"), (explorer, "rating"))
    assert explorer.odds.victory == Fraction(297, 400)
    explorer.rating = "5W"
    assert slider.value == 25
    explorer._connection.do("explore", {"rating": "1W2"})
    assert slider.value == 41


def test_a_rating_of_nothing_is_not_rolled_except_in_questworlds():
    explorer = hq.OddsExplorer(10, 0)
    assert explorer.odds is None and "not rolled" in page(explorer, "problem")
    explorer.rules = "questworlds"
    assert explorer.odds.victory == 1


@pytest.mark.parametrize("ratings", [(999, 999), (1, 999), (999, 1), (-999, -999)])
def test_the_ends_of_the_scale_can_be_drawn(ratings):
    assert len(page(hq.OddsExplorer(*ratings, rules="questworlds"), "d20")["grid"]["ranks"]) == 400


@pytest.mark.parametrize(
    "slip",
    [
        {"rating": "7Q"},
        {"ties": "low"},
        {"rules": "hq3"},
        {"wanted": 60},
        {"coins": (0, 2)},
        {"uses": 3},
        {"play": ("best", "well")},
        {"sheets": ("Nobody", None)},
        {"relevant": {"Maren": ["Haggel"]}},
        {"relevant": ["Haggle"]},
    ],
    ids=str,
)
def test_a_slip_is_refused_and_changes_nothing(slip):
    game = hq.Campaign()
    game.add(Character("Maren", (Ability("Haggle"),)))
    with pytest.raises(traitlets.TraitError):
        hq.OddsExplorer(campaign=game, **slip)
    explorer = hq.OddsExplorer(campaign=game)
    before = explorer._view
    with pytest.raises(hq.Refused):
        explorer._connection.do("explore", {"resistance": 9} | slip)
    assert (explorer.resistance, explorer._view) == (14, before)


@pytest.mark.parametrize(("command", "arguments"), [("end_session", {}), ("explore", {"_esm": "x"})])
def test_its_page_can_change_only_its_controls(command, arguments):
    with pytest.raises(hq.Refused, match="its own controls"):
        hq.OddsExplorer()._connection.do(command, arguments)


def test_real_sheets_give_the_uses_and_are_followed():
    game = hq.Campaign()
    game.add(Character("Pell", (Ability("Haul", category="physical"), Ability("Sing")), hero_points=0))
    explorer = hq.OddsExplorer(
        campaign=game, kind="coins", sheets=("pell", None), uses=(2, 0), stalemate="end"
    )
    assert explorer.odds.victory == Fraction(669, 1024)
    explorer.relevant = {"Pell": []}
    assert explorer.odds.victory == Fraction(63, 256)
    worth = {x["label"]: x["odds"]["victory"] for x in page(explorer, "coins")["sides"][0]["worth"]}
    assert (worth["One more ability"], worth["One more Hero Point"]) == (669 / 1024, 63 / 256)
    game.remove("Pell")
    assert [side["uses"] for side in page(explorer, "coins")["sides"]] == [2, 0]


def test_the_side_that_does_not_start_a_coin_contest_answers_last():
    explorer = hq.OddsExplorer(kind="coins", instigator="second", stalemate="end")
    assert explorer.odds.victory == Fraction(73, 256)


def test_it_follows_the_campaigns_rules_until_given_its_own():
    explorer = hq.OddsExplorer(17, 14, campaign=hq.Campaign())
    explorer.campaign.set_rules("glorantha")
    assert float(explorer.odds.victory) == 0.6025
    explorer.rules = hq.Settings(ties="lowest")
    assert float(explorer.odds.victory) == 0.49


def test_the_matrix_shows_who_is_outmatched_and_thin():
    game = hq.Campaign()
    strong = (Ability("Haul", 17, "physical"), Ability("Run", 13, "physical"), Ability("Sing", 14, "social"))
    game.add(Character("Pell", strong))
    game.add(Character("Hag", (Ability("Claws", 14, "physical"), Ability("Guile", 45))), hidden=True)
    rows = page(hq.OddsExplorer(campaign=game, party=True), "party")["heroes"][0]["rows"]
    assert [(x["thin"], x["cells"][0]["outmatched"]) for x in rows] == [
        (False, False),
        (True, True),
        (True, True),
    ]
    assert (rows[0]["cells"][0]["victory"], rows[2]["cells"][1]["victory"]) == (0.84, 0.7425)


def test_it_has_a_picture_and_refuses_a_misspelt_keyword():
    picture = hq.OddsExplorer("5W", seed=1)._picture()
    assert "5W against 14" in picture and "Minor Victory" in picture
    with pytest.raises(TypeError, match="resistence"):
        hq.OddsExplorer(resistence=9)
