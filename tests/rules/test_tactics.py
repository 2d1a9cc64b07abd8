"""What can be done between the exchanges of a long contest. Ratings are 10 unless a test says otherwise."""

import json
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from pydantic import TypeAdapter

from hqwidgets.rules.editions.settings import PRESETS, Settings
from hqwidgets.rules.errors import Refused
from hqwidgets.rules.sheet.character import Ability, Character
from tests.rules.table import CRITICAL, FAILURE, FUMBLE, SUCCESS, Table, sheet, shown

#: QuestWorlds dice for the first side's victory by each degree, and its defeat.
WIN, LOSE = [(9, 4), (4, 15), (10, 15)], [(4, 9), (15, 4), (15, 10)]
EVERY_MIX = PRESETS | {
    "hq2 with sequences": Settings.of("hq2", long_contests="questworlds"),
    "questworlds without": Settings.of("questworlds", long_contests="heroquest"),
}


def quest(kind, first=("Ann",), second=("Xan",), **options):
    first, second = ([sheet(x) if isinstance(x, str) else x for x in side] for side in (first, second))
    return Table(kind, first, second, **{"rules": "questworlds"} | options)


def score(table, pairing=0):
    return table.contest.pairings[pairing].points


def ratings(table):
    contest = table.contest
    throw = contest.attempt or (contest.pairings[0].throw if contest.kind == "scored" else contest.throw)
    return tuple(each.rating for each in throw.pair)


def test_a_joiner_shares_the_score_and_the_allies_roll_in_turn():
    table = quest("scored", ("Ann", "Bo")).roll(*WIN[1]).play("engage", "Bo", "Xan").roll(*LOSE[2])
    assert (score(table), table.contest.pairings[0].throw.names) == ((2, 3), ("Bo", "Xan"))
    table.roll(*LOSE[1])
    assert table.contest.verdicts == [("Bo", "defeat_1"), ("Ann", "defeat_1"), ("Xan", "victory_1")]
    assert [line.text for line in table.lines[-3:-1]] == [
        f"{x} is out of the contest." for x in ("Bo", "Ann")
    ]


def test_two_foes_on_one_hero_are_the_mirror():
    table = quest("scored", second=("Xan", "Yul")).play("engage", "Yul", "Ann").roll(*WIN[2]).roll(*WIN[1])
    assert (table.contest.outcome, table.contest.out) == ("victory_2", {"Xan", "Yul"})


@pytest.mark.parametrize(
    ("xan", "yul", "outcome"), [(12, 11, "victory_2"), (11, 12, "victory_0"), (12, 12, "victory_0")]
)
def test_a_group_sequence_goes_by_the_highest_rated_loser(xan, yul, outcome):
    table = quest("scored", ("Ann", "Bo"), (sheet("Xan", xan), sheet("Yul", yul)))
    table.roll(15, 4, pairing=1).roll(15, 4, pairing=1).roll(10, 15, pairing=1).roll(
        4, 15, pairing=1
    )  # 5 : 4
    assert table.roll(10, 15).roll(10, 15).contest.outcome == outcome  # 6 : 0


def test_a_lost_group_sequence_goes_by_the_highest_rated_hero():
    table = quest("scored", (sheet("Ann", 12), "Bo"), ("Xan", "Yul")).roll(*LOSE[2]).roll(*LOSE[2])
    table.roll(*WIN[2], pairing=1).roll(*LOSE[2], pairing=1).roll(*LOSE[1], pairing=1)
    assert (score(table, 1), table.contest.outcome) == ((3, 5), "defeat_2")


def test_only_a_hero_bids_beyond_what_they_have_left():
    table = quest("wagered").play("bid", "Ann", amount=6).roll(*WIN[1])
    with pytest.raises(Refused, match="from 1 to 4"):
        table.play("bid", "Xan", amount=5)
    assert table.play("bid", "Xan", amount=4).roll(*LOSE[1]).play("bid", "Ann", amount=10).contest.points == (
        6,
        4,
    )


@pytest.mark.parametrize(("kind", "rules"), list(product(["scored", "wagered"], ["hq2", "questworlds"])))
def test_a_situation_lasts_one_roll_and_a_stretch_until_the_ability_changes(kind, rules):
    ann = Character("Ann", (Ability("Talk", 15), Ability("Sing", 18)))
    table = quest(kind, (ann,), rules=rules).play("situation", choice="Ann", amount=5)
    assert ratings(table.play("stretch", choice="Ann", amount=-10)) == (10, 10)
    assert ratings(table.roll(4, 4)) == (5, 10)
    before = shown(table.contest, True)
    table.play("switch", "Ann", ability="Sing").play("resistance", choice="Xan", amount=14)
    after = shown(table.contest, True)
    assert ratings(table) == (18, 14)
    assert (after.get("points"), after.get("most")) == (before.get("points"), before.get("most"))
    assert "14" not in table.lines[-1].text and "14" in table.lines[-1].aside


def test_a_switch_needs_another_ability():
    with pytest.raises(Refused, match="Name another ability"):
        quest("scored").play("switch", "Ann")


def test_the_ability_that_gave_the_advantage_points_must_open():
    assert quest("wagered").tactics("switch") == []


def test_no_tactic_is_open_once_a_die_is_down():
    table = quest("scored", second=("Bo",)).standing_by(sheet("Cy")).play("roll", "Ann", faces=(4,))
    assert not list(table.contest.tactics(table.sheets))


@pytest.mark.parametrize(
    ("rolls", "outcome"), [([WIN[2]], "defeat_0"), ([LOSE[1]], "defeat_0"), ([LOSE[2]], "defeat_1")]
)
def test_disengaging_gives_up_the_prize_by_the_present_gap(rolls, outcome):
    table = quest("scored").roll(*rolls[0]).play("disengage", "Ann")
    assert (table.contest.outcome, table.tactics("parting")) == (outcome, [("Xan", "Ann")])
    assert table.play("parting", "Xan", "Ann").roll(*WIN[2]).contest.outcome == outcome


def test_one_of_two_allies_disengages_and_the_other_fights_on():
    table = quest("scored", ("Ann", "Bo")).play("engage", "Bo", "Xan").roll(*LOSE[2]).play("disengage", "Bo")
    assert (table.contest.out, table.contest.over, score(table)) == ({"Bo"}, False, (0, 3))
    assert table.contest.verdicts == [("Bo", "defeat_1"), ("Xan", "victory_1")]
    assert table.contest.pairings[0].sides == (("Ann",), ("Xan",))


@pytest.mark.parametrize(("rules", "rolled"), [("hq2 with sequences", False), ("questworlds without", True)])
def test_tactics_go_by_the_rules_for_long_contests_and_not_by_the_dice(rules, rolled):
    table = quest("scored", rules=EVERY_MIX[rules]).play("disengage", "Ann")
    assert (bool(table.contest.attempt), table.contest.over) == (rolled, not rolled)


def test_in_heroquest_disengaging_takes_a_won_roll():
    table = quest("scored", rules="hq2").play("disengage", "Ann").roll(FAILURE, SUCCESS)
    assert (score(table), table.contest.over) == ((0, 2), False)
    table.play("disengage", "Ann").roll(SUCCESS, FAILURE)
    assert (score(table), table.contest.outcome, table.proposed()) == ((0, 2), "marginal_defeat", [])
    assert table.tactics("parting") == []


@pytest.mark.parametrize(
    ("faces", "points", "outcome"),
    [
        (WIN[0], 7, "victory_3"),
        (WIN[2], 9, "victory_4"),
        ((4, 4), 6, "victory_2"),
        (LOSE[0], 5, "victory_2"),
        (LOSE[1], 4, None),
    ],
)
def test_a_scored_parting_shot(faces, points, outcome):
    table = quest("scored").roll(*WIN[2]).roll(*WIN[2]).play("parting", "Ann", "Xan")
    assert (table.contest.over, table.contest.verdicts) == (False, [])
    table.roll(*faces)
    assert (score(table), table.contest.outcome, table.tactics("parting")) == ((points, 0), outcome, [])


def test_ruling_a_failed_parting_shot_gives_back_only_the_last_blow():
    table = quest("scored").roll(*WIN[1]).roll(*WIN[1]).roll(*WIN[0])
    assert score(table.play("parting", "Ann", "Xan").roll(*LOSE[2])) == (4, 0)


def test_in_heroquest_a_parting_shot_is_for_heroes_and_scores_as_usual():
    assert quest("scored", rules="hq2").roll(FUMBLE, CRITICAL).tactics("parting") == []
    table = quest("scored", rules="hq2").roll(CRITICAL, FUMBLE).play("parting", "Ann", "Xan")
    assert score(table.roll(CRITICAL, FUMBLE)) == (10, 0)


def test_a_free_hero_may_take_the_shot_until_the_victor_moves_on():
    table = quest("scored", ("Ann", "Bo"), ("Xan",)).roll(*WIN[2]).roll(*WIN[2])
    assert table.tactics("parting") == [("Ann", "Xan"), ("Bo", "Xan")]
    table = quest("scored", second=("Xan", "Yul")).roll(*WIN[2]).roll(*WIN[2])
    assert table.tactics("parting") and not table.play("engage", "Yul", "Ann").tactics("parting")


@pytest.mark.parametrize(
    ("faces", "points", "outcome"),
    [
        (WIN[1], (10, -11), "victory_1"),
        (LOSE[0], (4, 0), "victory_0"),
        ((4, 4), (10, 0), "victory_0"),
        ((9, 10), (-1, 11), "defeat_0"),
    ],
)
def test_a_wagered_parting_shot(faces, points, outcome):
    table = quest("wagered", (sheet("Ann", 11),)).play("bid", "Ann", amount=10).roll(*WIN[1])
    table.contest = replace(table.contest, points=(10, 0))
    table.play("parting", "Ann", "Xan", amount=11).roll(*faces)
    assert (table.contest.points, table.contest.outcome) == (points, outcome)


def test_a_transfer_brings_the_victim_back_to_act_next():
    table = (
        quest("wagered").play("bid", "Ann", amount=10).roll(*WIN[1]).play("parting", "Ann", "Xan", amount=2)
    )
    assert (table.roll(*LOSE[2]).contest.points, table.contest.acting, table.contest.over) == (
        (6, 4),
        1,
        False,
    )


def test_disengaging_from_a_wager_tells_nothing_of_a_hidden_total():
    table = quest("wagered", second=(sheet("Xan", 17),)).play("disengage", "Xan")
    assert table.contest.outcome == "victory_0" and "17" not in json.dumps(shown(table.contest, False))


@pytest.mark.parametrize(
    ("faces", "against"), [(WIN[0], 2), (WIN[2], 0), ((4, 4), 3), (LOSE[0], 4), (LOSE[1], 5)]
)
def test_a_scored_assist(faces, against):
    table = quest("scored").standing_by(sheet("Bo")).roll(*LOSE[2]).play("assist", "Bo", "Ann").roll(*faces)
    assert (score(table), table.contest.over) == ((0, against), against == 5)


@pytest.mark.parametrize(
    ("faces", "change"),
    [
        ((CRITICAL, FUMBLE), -4),
        ((CRITICAL, FAILURE), -3),
        ((SUCCESS, FAILURE), -2),
        ((4, 5), -1),
        ((5, 4), 0),
        ((FAILURE, SUCCESS), 1),
        ((FAILURE, CRITICAL), 2),
        ((FUMBLE, CRITICAL), 3),
    ],
)
def test_a_heroquest_assist(faces, change):
    table = (
        quest("scored", rules="hq2").standing_by(sheet("Bo")).roll(FAILURE, SUCCESS).roll(FAILURE, SUCCESS)
    )
    assert score(table.play("assist", "Bo", "Ann").roll(*faces)) == (0, 4 + change)


@pytest.mark.parametrize(
    ("rules", "ladder"),
    [("questworlds", [10, 15, 20, 25]), ("hq2", [14, 20, 23, 54]), ("glorantha", [14, 20, 34, 54])],
)
def test_each_assist_to_a_teammate_is_harder_whoever_makes_it(rules, ladder):
    table, met = quest("scored", rules=rules).standing_by(sheet("Bo", 90), sheet("Cy", 90)), []
    for helper in ("Bo", "Cy", "Bo", "Cy"):
        met.append(ratings(table.play("assist", helper, "Ann"))[1])
        table.roll(4, 4)
    assert met == ladder


def test_only_those_not_engaged_assist_and_an_attempt_can_be_taken_back():
    assert quest("scored", ("Ann", "Bo"), ("Xan", "Yul")).tactics("assist") == []
    table = quest("scored", ("Ann", "Bo"))
    before = table.contest
    assert table.play("assist", "Bo", "Ann").play("withdraw", "Bo").contest == before


def test_a_wagered_assist_costs_the_helper_either_way():
    table = quest("wagered").standing_by(sheet("Bo")).play("assist", "Bo", "Ann", amount=6)
    assert (ratings(table), table.roll(*WIN[0]).contest.points) == ((10, 6), (16, 10))
    with pytest.raises(Refused, match="from 1 to 4"):
        table.play("assist", "Bo", "Ann", amount=5)
    assert table.play("assist", "Bo", "Ann", amount=4).roll(15, 2).contest.points == (16, 10)
    assert table.tactics("assist") == []


@pytest.mark.parametrize(
    ("faces", "points"),
    [
        ((4, 5), (13, 10)),
        ((SUCCESS, FAILURE), (15, 10)),
        ((CRITICAL, FAILURE), (15, 10)),
        ((CRITICAL, FUMBLE), (20, 10)),
        ((FAILURE, SUCCESS), (10, 15)),
    ],
)
def test_a_heroquest_gift_of_advantage_points(faces, points):
    table = quest("wagered", rules="hq1").standing_by(sheet("Bo")).play("assist", "Bo", "Ann", amount=5)
    assert (ratings(table), table.roll(*faces).contest.points) == ((10, 10), points)


@pytest.mark.parametrize(("kind", "rules"), list(product(["scored", "wagered"], EVERY_MIX)))
def test_any_tactic_can_be_used_saved_and_shown_and_the_contest_still_ends(kind, rules):
    random, size = Random(f"{kind} {rules}"), 2 if kind == "scored" else 1
    rules = EVERY_MIX[rules]
    for _ in range(6):
        table = quest(
            kind, (sheet("Ann", 13, 2), "Bo")[:size], ("Xan", "Yul", "Zed")[: 2 * size - 1], rules=rules
        )
        table.standing_by(sheet("Cy", points=1))
        adapter = TypeAdapter(type(table.contest))
        while (tactics := list(table.contest.tactics(table.sheets))) or table.offers:
            offers = tactics if tactics and (random.random() < 0.2 or not table.offers) else table.offers
            if not (offer := random.choice(offers)).blocked:
                move = table.filled(offer, random)
                ability = random.choice(["", "Charm"])
                if move.verb == "switch":
                    present = table.contest.now(move.by).ability
                    ability = next(each.label for each in table.sheets[move.by] if each.label != present)
                table.make(replace(move, amount=move.amount or None, ability=ability))
            assert (
                adapter.validate_json(adapter.dump_json(table.contest, exclude_defaults=True))
                == table.contest
            )
            assert json.dumps(shown(table.contest, False))
        assert table.contest.over and table.contest.why and table.contest.verdicts
