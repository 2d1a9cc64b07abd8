"""Group, scored and wagered contests."""

import pytest

from hqwidgets.rules.editions.settings import PRESETS
from hqwidgets.rules.errors import Refused
from hqwidgets.rules.kinds.group import group_outcome
from hqwidgets.rules.kinds.melee import Score, points_scored
from hqwidgets.rules.kinds.wagered import wagered_outcome
from hqwidgets.rules.outcome import Outcome
from tests.rules.table import CRITICAL, FAILURE, FUMBLE, SUCCESS, Table, sheet

HQ, QW = PRESETS["lite"], PRESETS["questworlds"]


def two_on_one(kind, **options):
    return Table(kind, [sheet("Ann"), sheet("Bo")], [sheet("Xan")], **options)


@pytest.mark.parametrize(
    ("faces", "points"), [((5, 5), 1), ((5, 15), 2), ((1, 15), 3), ((1, 20), 5), ((20, 20), 0)]
)
def test_what_a_victory_scores(faces, points):
    assert Table.duel("group").roll(*faces).contest.totals == (points, 0)
    assert Table.duel("scored").roll(*faces).contest.pairings[0].points == (points, 0)


def test_group_bands():
    assert [group_outcome(lead, HQ).rank for lead in (0, 1, 2, 3, 4, 5, 9, -2)] == [0, 1, 2, 3, 3, 4, 4, -2]


def test_a_questworlds_group_adds_successes():
    table = two_on_one("group", rules="questworlds").roll(10, 3).roll(4, 12, pairing=1)
    assert (table.contest.totals, table.contest.outcome) == ((3, 1), "victory_2")
    assert two_on_one("group", rules="questworlds").roll(4, 3).roll(4, 3, pairing=1).contest.outcome == "tie"


def test_ruling_the_side_that_started_a_group_contest_instigates_every_roll():
    assert two_on_one("group", instigator="second").roll(5, 5).roll(5, 5, pairing=1).contest.totals == (0, 2)


def test_ruling_a_smaller_opposition_takes_the_rolls_in_rotation():
    table = Table("group", [sheet("Ann"), sheet("Bo"), sheet("Cy")], [sheet("Xan"), sheet("Yul")])
    assert [throw.names[1] for throw in table.contest.throws] == ["Xan", "Yul", "Xan"]


def test_ruling_the_sides_take_turns_to_instigate():
    assert Table.duel("scored").roll(5, 5).roll(5, 5).contest.pairings[0].points == (1, 1)
    assert Table.duel("wagered").roll(5, 5).roll(5, 5).contest.points == (8, 8)


@pytest.mark.parametrize(
    ("winner", "loser", "heroquest", "questworlds"),
    [
        ("normal", "normal", 3, 3),
        ("risky", "normal", 4, 4),
        ("normal", "risky", 5, 5),
        ("risky", "risky", 5, 5),
        ("defensive", "normal", 1, 2),
        ("normal", "defensive", 2, 1),
        ("defensive", "defensive", 0, 0),
        ("risky", "defensive", 3, 2),
        ("defensive", "risky", 3, 4),
    ],
)
def test_stances(winner, loser, heroquest, questworlds):
    assert points_scored(Outcome("major_victory"), HQ, (winner, loser)) == (heroquest, 0)
    assert points_scored(Outcome("defeat_2"), QW, (loser, winner)) == (0, questworlds)


def test_a_score_is_never_below_zero():
    assert points_scored(Outcome("marginal_victory"), HQ, ("defensive", "normal")) == (0, 0)


def test_ruling_a_stance_lasts_one_exchange():
    table = Table.duel("scored").play("stance", "Ann", "risky").roll(5, 5).roll(5, 5)
    assert table.contest.pairings[0].points == (2, 1)


def test_scored_bands():
    scores = [(5, 4), (5, 3), (5, 2), (5, 1), (5, 0), (6, 0), (7, 0), (8, 0), (9, 0), (12, 0)]
    assert [Score(each).outcome(HQ).degree for each in scores] == [0, 0, 1, 1, 2, 2, 3, 3, 3, 3]
    assert [Score(each).outcome(QW).degree for each in scores] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]
    assert Score((4, 4)).outcome(HQ) is None


@pytest.mark.parametrize(("rules", "rating"), [("lite", 7), ("questworlds", 10)])
def test_ruling_crowding_counts_in_every_pairing(rules, rating):
    table = two_on_one("scored", rules=rules, long_contests="heroquest").play("engage", "Bo", "Xan")
    assert [each.throw.pair[1].rating for each in table.contest.pairings] == [rating, rating]


def test_ruling_the_last_pairing_gives_a_scored_contests_outcome():
    table = two_on_one("scored").roll(FUMBLE, CRITICAL).play("engage", "Bo", "Xan")
    table.roll(SUCCESS, SUCCESS, pairing=1).roll(SUCCESS, SUCCESS, pairing=1).roll(
        CRITICAL, FUMBLE, pairing=1
    )
    assert table.contest.outcome == "major_victory" and ("Ann", "major_defeat") in table.contest.verdicts


@pytest.mark.parametrize(
    ("rules", "faces", "points"),
    [
        ("lite", (SUCCESS, SUCCESS), (10, 8)),
        ("lite", (FAILURE, SUCCESS), (7, 10)),
        ("lite", (SUCCESS, FUMBLE), (10, 4)),
        ("lite", (CRITICAL, FUMBLE), (19, 1)),
        ("lite", (CRITICAL, CRITICAL), (12, 8)),
        ("lite", (FUMBLE, FUMBLE), (10, 10)),
        ("questworlds", (4, 3), (10, 8)),
        ("questworlds", (1, 12), (10, 7)),
        ("questworlds", (12, 10), (4, 16)),
        ("questworlds", (4, 4), (8, 8)),
    ],
)
def test_transfers_on_the_default_bid(rules, faces, points):
    assert Table.duel("wagered", rules=rules).roll(*faces).contest.points == points


def test_a_bid_is_at_most_the_larger_of_starting_and_present_points():
    table = Table.duel("wagered").roll(CRITICAL, SUCCESS).play("bid", "Xan", amount=10)
    assert table.roll(FUMBLE, FUMBLE).play("bid", "Ann", amount=13).contest.bid == 13
    for amount in (0, 14):
        with pytest.raises(Refused, match="from 1 to 13"):
            table.play("bid", "Ann", amount=amount)


def test_wagered_bands():
    ends = [(5, each) for each in (0, -10, -11, -20, -21, -30, -31, -40, -41, -90)]
    assert [wagered_outcome(each, HQ).rank for each in ends] == [1, 1, 2, 2, 3, 3, 4, 4, 4, 4]
    assert [wagered_outcome(each, QW).degree for each in ends] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]


@pytest.mark.parametrize(("ratings", "outcome"), [((4, 4), "tie"), ((4, 3), "victory_0")])
def test_ruling_when_both_run_out_the_lower_loses(ratings, outcome):
    table = Table.duel("wagered", ratings, against="Bo", rules="questworlds").roll(9, 9).roll(9, 9)
    assert table.contest.outcome == outcome
