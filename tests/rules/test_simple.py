"""The simple contest, with HeroQuest's results and with QuestWorlds' successes."""

from itertools import product

import pytest

from hqwidgets.rules.editions.settings import TIE_RULES, Settings
from hqwidgets.rules.errors import Refused
from hqwidgets.rules.roll.simple import SimpleContest, simple_contest
from tests.rules.table import CRITICAL, FAILURE, FUMBLE, SUCCESS, Table, shown

FACES = (CRITICAL, SUCCESS, FAILURE, FUMBLE)
CHART = [
    ["marginal_victory", "minor_victory", "major_victory", "complete_victory"],
    ["minor_defeat", "marginal_victory", "minor_victory", "major_victory"],
    ["major_defeat", "minor_defeat", "marginal_victory", "minor_victory"],
    ["complete_defeat", "major_defeat", "minor_defeat", "tie"],
]


def outcome(first, second, *rolls, **options):
    return simple_contest(first, second, rolls=rolls, **options).outcome


@pytest.mark.parametrize(("row", "column"), list(product(range(4), repeat=2)))
def test_the_chart_has_the_instigators_results_as_rows(row, column):
    expected = CHART[row][column]
    assert outcome(10, 10, FACES[row], FACES[column]) == expected
    assert outcome(10, 10, FACES[column], FACES[row], instigator="second").reverse == expected
    cell = shown(Table.duel("d20").contest, False)["chart"]["cells"][row][column]
    assert cell["label"] == expected.replace("_", " ").title()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"ties": "lowest"}, "marginal_defeat"),
        ({"ties": "highest"}, "marginal_victory"),
        ({}, "marginal_victory"),
        ({"instigator": "second"}, "marginal_defeat"),
        ({"instigator": "both"}, "tie"),
    ],
)
def test_simss_example(options, expected):
    assert outcome(17, 14, 8, 4, **options) == expected


@pytest.mark.parametrize("ties", ["lowest", "highest"])
def test_equal_dice_tie_where_dice_are_compared(ties):
    assert outcome(17, 14, 8, 8, ties=ties) == "tie"


@pytest.mark.parametrize("ties", TIE_RULES)
def test_ruling_critical_against_fumble_is_complete(ties):
    assert outcome(1, 20, 1, 20, ties=ties) == "complete_victory"


@pytest.mark.parametrize("ties", TIE_RULES)
def test_ruling_a_double_fumble_is_a_tie_but_for_the_house_rule(ties):
    assert outcome(10, 10, 20, 20, ties=ties) == "tie"
    assert (
        outcome(10, 10, 20, 20, ties=ties, rules=Settings(double_fumble="instigator")) == "marginal_victory"
    )


@pytest.mark.parametrize(
    ("ratings", "rolls", "extras", "results"),
    [
        ((10, 10), (10, 11), {}, (2, 1)),
        ((30, 30), (5, 15), {}, (2, 1)),
        ((50, 30), (15, 5), {}, (2, 2)),
        ((10, 50), (5, 5), {}, (1, 3)),
        ((170, 10), (20, 1), {}, (3, 0)),
        ((50, 10), (5, 5), {"bumps_down": (1, 0)}, (2, 1)),
        ((10, 10), (1, 5), {"hero_points": (1, 0)}, (3, 2)),
        ((10, 10), (20, 5), {"bumps_down": (1, 0), "hero_points": (1, 0)}, (1, 2)),
    ],
)
def test_masteries_then_conditions_then_hero_points(ratings, rolls, extras, results):
    assert SimpleContest(ratings, rolls, Settings(), **extras).results == results


def test_ruling_a_total_of_zero_is_not_rolled():
    with pytest.raises(Refused, match="not rolled"):
        Table.duel("d20", (0, 10))


def asked(table):
    return [move.by for move in table.offered("spend")]


def test_ruling_heroes_answer_in_turn_until_the_one_behind_passes():
    table = Table.duel("d20", points=(3, 3), against="Bo", rules="hq2").roll(SUCCESS, 16)
    assert asked(table) == ["Bo"]
    assert asked(table.play("spend", "Bo")) == ["Ann"]
    assert asked(table.play("pass", "Ann")) == ["Bo"]
    assert asked(table.play("spend", "Bo")) == ["Ann"]
    assert table.play("pass", "Ann").contest.over and table.contest.outcome == "minor_defeat"
    assert table.sheets["Bo"].points == 1


def test_ruling_on_a_tie_the_first_side_is_asked_first():
    table = Table.duel("d20", points=(1, 1), against="Bo").roll(FUMBLE, FUMBLE)
    assert asked(table) == ["Ann"] and asked(table.play("pass", "Ann")) == ["Bo"]


def test_ruling_the_one_ahead_is_asked_when_the_one_behind_cannot_pay():
    assert asked(Table.duel("d20", points=(1, 0), against="Bo").roll(SUCCESS, FAILURE)) == ["Ann"]


def test_ruling_only_a_hero_whose_result_could_rise_is_asked():
    assert Table.duel("d20", points=(1, 1)).roll(CRITICAL, FAILURE).contest.over


@pytest.mark.parametrize(
    ("kind", "rules", "again"), [("d20", "lite", False), ("d20", "hq2", True), ("scored", "hq2", False)]
)
def test_hero_points_on_one_roll(kind, rules, again):
    table = Table.duel(kind, points=(3, 0), rules=rules).roll(FUMBLE, SUCCESS).play("spend", "Ann")
    assert bool(asked(table)) == again


@pytest.mark.parametrize(
    ("ratings", "rolls", "options", "expected"),
    [
        ((10, 10), (10, 11), {}, "victory_2"),
        ((10, 10), (1, 20), {}, "victory_1"),
        ((20, 10), (20, 1), {}, "victory_1"),
        ((10, 10), (3, 7), {}, "defeat_0"),
        ((10, 10), (3, 7), {"ties": "instigator"}, "victory_0"),
        ((10, 10), (7, 7), {}, "tie"),
        ((10, 65), (11, 5), {}, "defeat_5"),
        ((10, 10), (12, 7), {"hero_points": (1, 0)}, "victory_0"),
    ],
)
def test_questworlds(ratings, rolls, options, expected):
    assert outcome(*ratings, *rolls, rules="questworlds", **options) == expected


def test_ruling_a_questworlds_side_at_zero_scores_nothing_and_loses_ties():
    assert outcome(10, 0, 11, 20, rules="questworlds") == "victory_0"
    assert outcome(-5, 10, 1, 10, rules="questworlds", hero_points=(1, 0)) == "defeat_2"
