"""Forecasts of contests under way, against the contests themselves."""

import json
from collections import Counter
from dataclasses import replace
from itertools import product
from math import sqrt
from random import Random

import pytest

from hqwidgets.campaign.views.odds import forecast_view
from hqwidgets.odds import coin_odds, coup_odds, d20_odds, forecast, group_odds, scored_odds, wagered_odds
from hqwidgets.rules.coins import CoinContest
from hqwidgets.rules.frame import Entry, Frame
from hqwidgets.rules.kinds import line_up
from hqwidgets.rules.settings import Settings
from tests.rules.table import CRITICAL, FAILURE, FUMBLE, HEADS, SUCCESS, TAILS, Table, sheet


def ahead(table, **options):
    return forecast(table.contest, table.sheets, **options)


def coin_table(allies=(), **options):
    first = [sheet(name, abilities=["Talk"]) for name in ("Ann", *allies)]
    return Table("coins", first, [sheet("Xan", points=1, abilities=["Talk"])], **options)


def step(table, random):
    """Throw what is due, follow any hint, and otherwise let things stand."""
    offer = table.offers[0]
    if offer.dice:
        table.make(table.filled(offer, random))
    elif offer.move.verb == "bid":
        table.make(table.filled(table.offers[1], random))
    elif table.contest.phase != "use":
        table.make(offer.move)
    elif (hint := ahead(table).hint) and hint.use:
        table.use(hint.by[0], "Talk")
    else:
        table.play("pass", table.contest.lead.name)


@pytest.mark.parametrize(
    ("table", "odds", "runs"),
    [
        (coin_table(["Bo"]), coin_odds(uses=(1, 2), allies=(1, 0)), 400),
        (coin_table(ability_gives="toss"), coin_odds(uses=(1, 2), ability_gives="toss"), 400),
        (Table.duel("d20", (17, 25), rules="hq1"), d20_odds(17, 25, rules="hq1"), 3000),
        (
            Table("group", [sheet("Ann", 17), sheet("Bo", 9)], [sheet("Xan", 14)]),
            group_odds([17, 9], [14]),
            1500,
        ),
        (Table.duel("scored", (17, 14), instigator="second"), scored_odds(17, 14, instigator="second"), 500),
        (Table.duel("wagered", (9, 7), rules="questworlds"), wagered_odds(9, 7, rules="questworlds"), 600),
    ],
)
def test_a_long_run_of_real_contests_matches_the_odds(table, odds, runs):
    live = ahead(table).odds
    assert all(abs(live.get(each, 0) - odds[each]) <= live.error + odds.error for each in odds)
    start, random, seen = (table.contest, table.sheets), Random(7), Counter()
    for _ in range(runs):
        table.contest, table.sheets = start
        while not table.contest.over:
            step(table, random)
        seen[table.contest.outcome] += 1
    assert seen.keys() <= odds.keys() and ahead(table) is None
    for outcome, chance in odds.items():
        assert abs(seen[outcome] - runs * chance) <= 4 * sqrt(runs * chance * (1 - chance)) + 1


@pytest.mark.parametrize("gives", ["point", "toss"])
@pytest.mark.parametrize("instigator", ["first", "second"])
def test_each_coin_forecast_is_exactly_the_mean_of_the_next(gives, instigator):
    for seed in range(12):
        table, random = coin_table(instigator=instigator, ability_gives=gives), Random(seed)
        while table.contest.phase in ("toss", "use"):
            before, offer = ahead(table).odds, table.offers[0]
            if offer.dice:
                throws = [
                    replace(offer.move, faces=faces) for faces in product((0, 1), repeat=len(offer.dice))
                ]
                afters = [(table.contest.play(move, table.sheets).state, table.sheets) for move in throws]
            step(table, random)
            if not offer.dice:
                afters = [(table.contest, table.sheets)]
            mean = Counter()
            for contest, sheets in afters:
                ended = contest.stakes.outcome
                mean.update({ended: 1} if ended else forecast(contest, sheets).odds)
            assert {outcome: chance * len(afters) for outcome, chance in before.items()} == mean


def test_a_hint_gives_both_choices_for_the_side_to_play():
    table = coin_table(coins=(1, 1)).toss(HEADS, HEADS).play("pass", "Ann")
    hint = ahead(table).hint
    assert (hint.side, hint.use, hint.if_used) == (1, True, {"minor_victory": 1})
    assert hint.sentence.startswith("Xan should use an ability now: 100.0% to win")
    assert json.loads(json.dumps(forecast_view(ahead(table), secrets=True)))["hint"]["if_held"]["victory"] < 1
    assert ahead(table, uses=(1, 0)).hint is None


def test_best_play_holds_back_when_using_gains_nothing():
    hint = ahead(coin_table(coins=(1, 1)).toss(HEADS, TAILS), uses=(1, 0)).hint
    assert not hint.use and (hint.if_used, hint.if_held) == ({"major_victory": 1}, {"minor_victory": 1})


def test_uses_count_the_category_and_what_was_ruled_relevant_but_no_flaw():
    ann = sheet("Ann", points=2, category="mental").with_changed("Bluff", category="social", flaw=True)
    table = Table("coins", [ann], [sheet("Xan")])
    assert ahead(table).uses == (0, 3)
    assert ahead(table, uses=(4, 1)).odds == coin_odds(uses=(4, 1))
    assert ahead(table.toss(HEADS, HEADS).use("Ann", "Talk")).uses == (2, 3)


def test_every_ability_of_a_bare_obstacle_counts():
    wall = Entry("Wall", 1, resistance=14, abilities=3, hero_points=1)
    sheets = {"Ann": sheet("Ann"), "Wall": wall.bare_sheet()}
    lineup = line_up(Frame("coins", entries=(Entry("Ann", 0), wall)), sheets, Settings(), ["Ann"])
    assert forecast(CoinContest.begin(lineup), sheets).uses == (0, 4)


def test_at_a_stalemate_the_odds_are_those_of_playing_on():
    table = coin_table().exchange(HEADS, HEADS).exchange(TAILS, TAILS)
    assert ahead(table).odds == coin_odds(uses=(1, 2)) and "if play goes on" in ahead(table).odds.assumption


def test_from_the_offer_of_a_coup_de_grace_the_odds_are_the_coups():
    table = coin_table(coins=(1, 1)).toss(TAILS, HEADS).play("pass", "Ann").use("Xan", "Talk")
    assert ahead(table).odds == ahead(table.play("coup", "Xan")).odds == coup_odds((1, 1)).for_side(1)
    drawn = forecast_view(ahead(table), secrets=False)
    assert (drawn["attacker"], drawn["victory"]) == (1, 0.25)  # each side answers the other's use
    assert ahead(table.toss(TAILS, HEADS)).hint.if_used == {"complete_victory": 1}


def test_dice_already_down_count():
    table = Table.duel("d20", points=(0, 1), against="Bo").play("roll", "Ann", faces=(CRITICAL,))
    assert ahead(table).odds.victory == 1
    assert ahead(table.roll(FAILURE)).odds == {"major_victory": 1}
    table = Table.duel("scored").roll(SUCCESS, FUMBLE).play("stance", "Ann", "risky")
    assert ahead(table).odds != ahead(table.play("stance", "Ann", "normal")).odds
    table = Table.duel("wagered", against="Bo").play("bid", "Ann", amount=10)
    assert ahead(table.play("roll", "Ann", faces=(CRITICAL,))).odds.victory > 0.95


def test_there_is_no_forecast_where_it_would_be_a_guess_or_a_long_wait():
    assert ahead(Table("scored", [sheet("Ann"), sheet("Bo")], [sheet("Xan")])) is None
    assert ahead(Table.duel("scored", (0, 0), rules="questworlds")) is None
    assert ahead(Table.duel("wagered", (999, 999))) is None


def test_a_hint_says_when_an_ability_only_softens_a_certain_defeat():
    table = coin_table(coins=(1, 1)).toss(HEADS, TAILS).use("Ann", "Talk")
    hint = ahead(table, uses=(0, 1)).hint
    assert (hint.if_used, hint.if_held) == ({"minor_defeat": 1}, {"major_defeat": 1})
    assert "better size" in hint.sentence
