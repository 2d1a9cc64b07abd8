"""Each figure of the QuestWorlds System Reference Document, as questworlds.json lists them."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import hqwidgets as hq
from hqwidgets import Ability, Character, Condition, Outcome, Rating, Settings
from hqwidgets.rules.aftermath.aims import Aim
from hqwidgets.rules.aftermath.consequence import d20_consequence
from hqwidgets.rules.kinds.melee import Score, points_scored
from hqwidgets.rules.kinds.wagered import transfer, wagered_outcome
from tests.campaign.play import view
from tests.campaign.quest import LOSE, WIN, contest, quest, rolled, total

RULES = Settings.of("questworlds")
TOPICS = {
    each["topic"]: each["cases"]
    for each in json.loads(Path(__file__).with_name("questworlds.json").read_text(encoding="utf-8"))["srd"]
}
NOT_COVERED = {
    "rolled augment",
    "cost of a victory, optional",
    "boon of a defeat, optional",
    "graduated goals gained",
    "resolve lost by degree",
    "chained degree by loss",
    "resolve traded for a penalty",
    "resolve recovery",
}
tested = set()


def figures(*topics):
    tested.update(topics)
    cases = [(each["in"], each["out"]) for topic in topics for each in TOPICS[topic]]
    return pytest.mark.parametrize(("given", "expected"), cases, ids=str)


def played(dice):
    return hq.simple_contest(*dice["ratings"], rolls=dice["rolls"], rules=RULES)


@figures("breakout total")
def test_a_breakouts_total(given, expected):
    abilities = Ability("Trader", given["keyword"]), Ability("Haggle", keyword="Trader", bonus=given["bonus"])
    assert Character("Ann", abilities)["Haggle"].rating == expected


@figures("rating notation")
def test_a_written_rating(given, expected):
    rating = Rating.parse(given)
    assert {"total": rating, "target": rating.target, "masteries": rating.masteries} == expected
    assert rating.written("M") == given


@figures("named resistances")
def test_a_named_resistance(given, expected):
    assert Settings.of(RULES, resistance=given["base"]).resistances[given["name"]] == expected
    assert Settings.of(RULES, resistance=30).resistances[given["name"]] == 30 + given["modifier"]
    game = quest()
    game.start_contest("Ann", given["name"], ability="Sing")
    assert view(game)["bout"]["frame"]["assured"] == (expected == 0)


@figures("mastery and big success")
def test_a_mastery_with_a_big_success(given, expected):
    dice = {"ratings": (given["our_dice"]["rating"], 10), "rolls": (given["our_dice"]["roll"], 20)}
    assert played(dice).results[0] == expected["successes"]


@figures("degree", "car chase")
def test_the_degree(given, expected):
    result = played(given["our_dice"])
    assert (list(result.results), result.outcome) == (given["successes"], expected)


@figures("victory at a price")
def test_the_narrator_can_put_a_price_on_a_victory(given, expected):
    game = quest()
    won = contest(game, *given["our_dice"]["rolls"], ability="Sailor")
    won.apply_consequences([replace(won.consequences[0], condition=Condition("Winded", -5))])
    assert (won.outcome, game.characters["Ann"].conditions[0].modifier) == (expected["outcome"], -5)


@figures("rolled hindrance, outcome for the flaw")
def test_a_rolled_hindrance(given, expected):
    for outcome in [f"defeat_{degree}" for degree in range(4)] if given == "any defeat" else [given]:
        found = Aim("hindrance", 1, name="Proud").for_maker(
            Character("Ann"), Outcome(outcome), Settings.of("questworlds")
        )
        assert (found.condition.modifier if found else 0) == expected


@figures("recovery resistance")
def test_the_resistance_to_a_recovery(given, expected):
    game = quest(resistance=given["base"])
    game.add_condition("Ann", Condition("Gash", given["penalty"]))
    game.start_attempt("Bo", "recovery", "Gash", of="Ann")
    assert total(game, "Setback") == expected


@figures("benefit meets consequence")
def test_a_benefit_set_against_a_consequence(given, expected):
    game = quest()
    game.add_condition("Ann", Condition("Bold", given["benefit"]))
    game.add_condition("Ann", Condition("Sore", given["consequence"]))
    game.offset_conditions("Ann", "Bold", "Sore", cancel=given["ruling"] == "cancel")
    assert [each.modifier for each in game.characters["Ann"].conditions] == ([expected] if expected else [])


@figures("modifier by degree")
def test_the_modifier_for_a_degree(given, expected):
    found = d20_consequence(Character("Ann"), Outcome(given), RULES, "")
    assert (found.condition.modifier if found else 0) == expected


@figures("resistance progression")
def test_every_resistance_moves_with_the_base(given, expected):
    for rise in expected["base_rises_by"]:
        game = quest(resistance=10 + rise)
        game.start_attempt("Ann", "hindrance", "Proud")
        assert (game.settings.resistances["hard"], total(game, "Self-restraint")) == (20 + rise, 10 + rise)


@figures("resolution points by degree")
def test_resolution_points(given, expected):
    assert points_scored(Outcome(f"victory_{given}"), RULES) == (expected, 0)


@figures("reading a score")
def test_a_score_is_written_the_other_way_round(given, expected):
    game, ahead = quest(), expected == "hero ahead"
    sequence = game.start_contest("Ann", 10, kind="scored", ability="Sing")
    for _ in range(2):
        rolled(sequence, *(WIN if ahead else LOSE)[1])
    assert list(view(game)["bout"]["contest"]["board"]["pairings"][0]["points"]) == given["score"][::-1]


@figures("scored degree by difference")
def test_a_scored_sequences_degree(given, expected):
    winner = max(5, given)
    assert Score((winner, winner - given)).outcome(RULES) == f"victory_{expected}"


@figures("starting advantage points")
def test_starting_advantage_points(given, expected):
    game = quest()
    game.edit_ability("Ann", "Sing", rating=given)
    game.start_contest("Ann", 10, kind="wagered", ability="Sing").begin()
    assert view(game)["bout"]["contest"]["board"]["points"][0] == expected


@figures("wager lost (the bid of 3 is the SRD's default)")
def test_a_lost_wager(given, expected):
    degree = given["degree"]
    rolls = (15, 15) if degree == "tie" else (16, 15)  # both miss, so masteries alone give the degree
    result = played({"ratings": (10 + 20 * (0 if degree == "tie" else degree), 10), "rolls": rolls})
    both = expected.get("both_lose", 0)
    assert transfer(result, given["bid"]) == (-both, -expected.get("loser_loses", both))


@figures("wagered degree by final points")
def test_a_wagered_sequences_degree(given, expected):
    assert wagered_outcome((1, given), RULES) == f"victory_{expected}"


@figures("story point pool")
def test_the_pool_holds_a_point_a_hero(given, expected):
    game = quest()
    assert given["heroes"] == expected
    for heroes in (3, 4, 5):
        game.end_session()
        assert game.characters["Ann"].points == heroes
        game.add(Character(f"Hero {heroes + 1}"))


@figures("plot edit cost")
def test_a_plot_edit(given, expected):
    game = quest()
    game.grant_request(game.as_player("Ann").ask_to_edit_plot("Ann", f"A {given} mercy.", expected))
    assert game.characters["Bo"].points == 3 - expected


@figures("sessions to an advance")
def test_the_sessions_to_an_advance(given, expected):
    game = quest(advance_cost=given["cost"])
    while not view(game)["heroes"][0]["career"]["due"]:
        for ability in ("Sing", "Swim", "Sailor")[: given["xp_a_session"]]:
            contest(game, *LOSE[1], ability=ability).apply_consequences()
        game.end_session()
    assert game.session - 1 == expected


@figures("resource bonuses")
def test_each_resource_gives_its_bonus(given, expected):
    game = quest()
    for bonus in expected[: given["resources"]]:
        game.add_ability("Harbour Folk", f"Store {bonus}", f"+{bonus}")
        drawn = game.start_attempt("Ann", "draw", f"Store {bonus}", of="Harbour Folk", ability="Sing")
        rolled(drawn, *WIN[0]).apply_consequences()
        game.start_contest("Ann", 10, ability="Sing").begin()
        assert total(game) == 10 + bonus


@figures("bolstering")
def test_bolstering(given, expected):
    game = quest()
    bolstered = game.start_attempt("Ann", "bolster", "Wealth", of="Harbour Folk", ability="Sing")
    assert total(game, "Toil") == 10 + given["bonus"]
    rolled(bolstered, 10, 19).apply_consequences()
    wealth = game.characters["Harbour Folk"]["Wealth"]
    assert (wealth.rating, wealth.rating + wealth.shift) == (given["bonus"], expected["by_rule"])


def test_every_figure_is_tested_or_named_as_not_covered():
    assert sorted([*tested, *NOT_COVERED]) == sorted(TOPICS)
