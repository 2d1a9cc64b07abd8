"""Forecasts of contests under way, against the contests themselves."""

import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from math import sqrt
from random import Random
from unittest.mock import patch

import pytest

from hqwidgets.campaign.views.odds import forecast_view, odds_view
from hqwidgets.odds import (
    coin_odds,
    coup_odds,
    d20_odds,
    forecast,
    group_odds,
    live,
    position,
    sampling,
    scored_odds,
    wagered_odds,
)
from hqwidgets.rules.contest.frame import Entry, Frame
from hqwidgets.rules.editions.settings import Settings
from hqwidgets.rules.kinds.coins import CoinContest
from hqwidgets.rules.lineup import line_up
from tests.rules.table import CRITICAL, FAILURE, FOES, FUMBLE, HEADS, HEROES, SUCCESS, TAILS, Table, sheet

finish = partial(coin_odds, stalemate="continue")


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
    elif table.contest.phase == "stalemate":
        table.play("continue")
    elif table.contest.phase != "use":
        table.make(offer.move)
    elif (hint := ahead(table).hint) and hint.use:
        table.use(hint.by[0], "Talk")
    else:
        table.play("pass", table.contest.lead.name)


@pytest.mark.parametrize(
    ("table", "odds", "runs"),
    [
        (coin_table(["Bo"]), finish(uses=(1, 2), allies=(1, 0)), 400),
        (coin_table(ability_gives="toss"), finish(uses=(1, 2), ability_gives="toss"), 400),
        (Table.duel("d20", (17, 25), rules="hq1"), d20_odds(17, 25, rules="hq1"), 3000),
        (
            Table("group", [sheet("Ann", 17), sheet("Bo", 9)], [sheet("Xan", 14)]),
            group_odds([17, 9], [14]),
            1500,
        ),
        (Table.duel("scored", (17, 14), instigator="second"), scored_odds(17, 14, instigator="second"), 500),
        (
            Table.duel("wagered", (9, 7), rules="questworlds"),
            wagered_odds(9, 7, rules="questworlds", capped=True),
            600,
        ),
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
        while table.contest.phase in ("toss", "use", "stalemate"):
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
                ended = contest.phase != "stalemate" and contest.stakes.outcome
                mean.update({ended: 1} if ended else forecast(contest, sheets).odds)
            assert {outcome: chance * len(afters) for outcome, chance in before.items()} == mean


def test_a_hint_gives_both_choices_for_the_side_to_play():
    table = coin_table(coins=(1, 1)).toss(HEADS, HEADS).play("pass", "Ann")
    hint = ahead(table).hint
    assert (hint.side, hint.use, hint.if_used) == (1, True, {"minor_victory": 1})
    assert hint.sentence.startswith("Xan should use an ability now: 100.0% to win")
    assert json.loads(json.dumps(forecast_view(ahead(table), secrets=True)))["hint"] == hint.sentence
    assert ahead(table, uses=(1, 0)).hint is None


def test_between_equal_chances_best_play_takes_the_better_size_but_never_over_a_better_chance():
    hint = ahead(coin_table(coins=(1, 1)).toss(HEADS, TAILS), uses=(1, 0)).hint
    assert hint.use and (hint.if_used, hint.if_held) == ({"major_victory": 1}, {"minor_victory": 1})
    # Saving the coin leaves 3/4. Losing it keeps the use, which then wins 7/8.
    hint = ahead(coin_table(coins=(2, 1)).toss(TAILS, HEADS), uses=(1, 0)).hint
    assert not hint.use and (hint.if_held.victory, hint.if_used.victory) == (Fraction(7, 8), Fraction(3, 4))


def test_a_draw_running_raises_only_the_chance_of_a_stalemate():
    table = coin_table()
    fresh, drawn = (ahead(each, uses=(0, 0)).odds for each in (coin_table(), table.exchange(HEADS, HEADS)))
    # From one draw, another is a stalemate; and a coin lost leaves 2 : 1, from which 11 in 32 meet one.
    assert fresh == drawn and drawn.stalemate == Fraction(1, 2) + Fraction(1, 2) * Fraction(11, 32)


def test_uses_count_the_category_and_what_was_ruled_relevant_but_no_flaw():
    ann = sheet("Ann", points=2, category="mental").with_changed("Bluff", category="social", flaw=True)
    table = Table("coins", [ann], [sheet("Xan")])
    assert ahead(table).uses == (0, 3)
    assert ahead(table, uses=(4, 1)).odds == finish(uses=(4, 1))
    assert ahead(table.toss(HEADS, HEADS).use("Ann", "Talk")).uses == (2, 3)


def test_every_ability_of_a_bare_obstacle_counts():
    wall = Entry("Wall", 1, resistance=14, abilities=3, hero_points=1)
    sheets = {"Ann": sheet("Ann"), "Wall": wall.bare_sheet()}
    lineup = line_up(Frame("coins", entries=(Entry("Ann", 0), wall)), sheets, Settings(), ["Ann"])
    assert forecast(CoinContest.begin(lineup), sheets).uses == (0, 4)


def test_at_a_stalemate_the_odds_are_those_of_playing_on():
    table = coin_table().exchange(HEADS, HEADS).exchange(TAILS, TAILS)
    assert ahead(table).odds == finish(uses=(1, 2)) and "if play goes on" in ahead(table).odds.assumption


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


@pytest.mark.parametrize(
    ("table", "victory"),
    [
        (Table("scored", [sheet("Ann"), sheet("Bo")], [sheet("Xan"), sheet("Yul")], ties="lowest"), 0.5),
        (Table.duel("scored", (0, 0), rules="questworlds"), 0),
        (Table.duel("wagered", (999, 20)), 1),
    ],
)
def test_what_is_too_large_to_work_out_is_estimated_in_slices(table, victory, monkeypatch):
    monkeypatch.setattr(sampling, "EXCHANGES_IN_ALL", 6_000)
    monkeypatch.setattr(live, "SLICE", 0)
    monkeypatch.setattr(live, "_EFFORT", 0)
    first, second = (forecast_view(ahead(table), secrets=False) for _ in range(2))
    assert first["more"] and first["margin"] > second["margin"] > 0
    odds = ahead(table).odds
    assert abs(odds.victory - victory) <= odds.error and f"from {odds.samples:,} plays" in odds.assumption
    assert not forecast_view(ahead(table), secrets=False)["more"]


@pytest.mark.parametrize("uses", [None, (7, 2)])
def test_a_coin_contest_with_many_allies_is_estimated_and_keeps_its_hint(uses):
    first, second = ([sheet(name, points=3) for name in names[:2]] for names in (HEROES, FOES))
    table = Table("coins", first, second).toss(HEADS, HEADS)
    found = ahead(table, uses=uses)
    with patch.object(position, "QUICK", 40_000):
        exact = ahead(table, uses=uses).odds
    assert found.odds.samples and not exact.samples and found.hint
    assert abs(found.odds.victory - exact.victory) <= found.odds.error
    assert abs(found.odds.stalemate - exact.stalemate) <= found.odds.error


def test_questworlds_odds_call_a_tie_a_standoff():
    odds = ahead(Table("group", [sheet("Ann"), sheet("Bo")], [sheet("Xan")], "questworlds")).odds
    for each in (odds, odds.for_side(1), d20_odds(9, 9, rules="questworlds")):
        said = [repr(each), each._repr_html_(), str(each.rows()), str(odds_view(each))]
        assert all("Standoff" in words and "Tie" not in words for words in said)
    assert "a defeat or a Standoff" in d20_odds(9, 9, rules="questworlds", hero_point=True).assumption
    assert "Tie" in repr(group_odds([10, 10], [10]))


def test_a_hint_says_when_an_ability_only_softens_a_certain_defeat():
    table = coin_table(coins=(1, 1)).toss(HEADS, TAILS).use("Ann", "Talk")
    hint = ahead(table, uses=(0, 1)).hint
    assert (hint.if_used, hint.if_held) == ({"minor_defeat": 1}, {"major_defeat": 1})
    assert "better size" in hint.sentence


def test_an_assured_contest_is_certain():
    table = Table.duel("d20", (5, 45))
    assured = replace(table.contest, lineup=replace(table.contest.lineup, assured=True))
    assert forecast(assured, table.sheets).odds.victory == 1 > ahead(table).odds.victory


@pytest.mark.parametrize("kind", ["scored", "wagered"])
def test_a_situation_counts_for_one_roll_and_an_assist_is_played_out(kind, monkeypatch):
    monkeypatch.setattr(sampling, "PLAYS", 200)
    table = Table.duel(kind, (10, 10), rules="questworlds")
    plain, lasting = (ahead(x).odds.victory for x in (table, Table.duel(kind, (30, 10), rules="questworlds")))
    helped = ahead(table.play("situation", choice="Ann", amount=20)).odds
    assert plain < helped.victory < lasting - helped.error
    table = Table.duel(kind, rules="questworlds").standing_by(sheet("Bo")).play("assist", "Bo", "Ann")
    assert ahead(table).odds.samples == 200
