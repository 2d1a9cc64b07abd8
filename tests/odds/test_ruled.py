"""Odds under house rules, against plain enumeration and iteration that share no code with them."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import hqwidgets as hq
from tests.campaign.house import INSTIGATOR

ROLLS = list(product(range(1, 21), repeat=2))


def under(preset="lite", **methods):
    hq.register_rule(type("Mine", (hq.Rule,), {"name": "mine", "title": "Mine", **methods}))
    return hq.Settings.of(preset, house_rules=["mine"])


def test_the_instigator_rule_from_outside_is_the_built_in_one():
    exec(INSTIGATOR, {"hq": hq})
    outside, inside = (
        hq.Settings.of("hq2", house_rules=["instigator"]),
        hq.Settings.of("hq2", ties="instigator"),
    )
    assert hq.d20_odds(14, 14, rules=outside).victory == Fraction(297, 400)
    for odds, ratings in [
        (hq.d20_odds, (6, 25)),
        (hq.scored_odds, (14, 17)),
        (hq.group_odds, ([9, 21], [14])),
    ]:
        for who in ("first", "second", "both"):
            assert odds(*ratings, rules=outside, instigator=who) == odds(
                *ratings, rules=inside, instigator=who
            )
    assert hq.wagered_odds(9, 14, rules=outside).victory == pytest.approx(
        hq.wagered_odds(9, 14, rules=inside).victory
    )


@pytest.mark.parametrize(
    "wins",
    [
        lambda rolls, ratings: rolls()[0] == 7,
        lambda rolls, ratings: ratings()[0] % 3 == 0,
        lambda rolls, ratings: ratings()[0] - rolls()[0] > ratings()[1] - rolls()[1],
        lambda rolls, ratings: rolls()[1] % 2 and ratings()[0] > 12,
    ],
    ids=["dice", "ratings", "margin", "sometimes ratings"],
)
def test_a_rule_may_go_by_any_face_or_rating(wins):
    def outcome(self, roll, usual):
        return "major_victory" if wins(lambda: roll.rolls, lambda: roll.ratings) else "tie"

    rules = under(outcome=outcome)
    for ratings in product((3, 12, 13, 14, 33), (13, 14)):
        count = sum(bool(wins(lambda rolls=rolls: rolls, lambda ratings=ratings: ratings)) for rolls in ROLLS)
        assert hq.d20_odds(*ratings, rules=rules).victory == Fraction(count, 400)


def iterated(table, coins, uses):
    """Active's chance of victory with best play to a finish, by going round until it settles."""

    @cache
    def value(coins, uses):
        if min(coins) <= 0:
            return float(coins[0] > coins[1])

        def after(tosses, used, again):
            lost = table[tosses[0] + used[0], tosses[1] + used[1]]
            state = (coins[0] - lost[0], coins[1] - lost[1]), (uses[0] - used[0], uses[1] - used[1])
            return again if state == (coins, uses) else value(*state)

        mine, theirs, chance = range(1 + bool(uses[0])), range(1 + bool(uses[1])), 0
        for _ in range(120):
            tossed = product((0, 1), repeat=2)
            chance = sum(max(min(after(x, (a, b), chance) for b in theirs) for a in mine) for x in tossed) / 4
        return chance

    return value(coins, uses)


@pytest.mark.parametrize("seed", range(40))
def test_best_play_under_any_cost_of_an_exchange(seed):
    pick = random.Random(seed).choice
    table = {
        x: pick([(0, 0), (0, 0), (0, 0), (0, 1), (1, 0), (1, 1), (0, 3)]) for x in product(range(4), repeat=2)
    }
    rules, coins, uses = under(exchange=lambda _, points, usual: table[points]), (2, 3), (pick([0, 3]), 2)
    odds = hq.coin_odds(coins, uses, stalemate="continue", rules=rules)
    assert sum(odds.values()) == 1 and min(odds.values()) > 0
    assert float(odds.victory) == pytest.approx(iterated(table, coins, uses), abs=1e-9)


@pytest.mark.parametrize("stalemate", ["end", "continue"])
@pytest.mark.parametrize("gives", ["point", "toss"])
def test_a_rule_that_changes_nothing_changes_no_figure(stalemate, gives):
    rules = under(exchange=lambda _, points, usual: list(usual))
    for uses, allies, play in product([(0, 0), (3, 2), (1, 4)], [(0, 0), (2, 1)], ["best", "always"]):
        given = {"allies": allies, "stalemate": stalemate, "ability_gives": gives, "play": ("best", play)}
        plain, ruled = hq.coin_odds((2, 3), uses, **given), hq.coin_odds((2, 3), uses, rules=rules, **given)
        assert (ruled, ruled.stalemate, ruled._exchanges) == (plain, plain.stalemate, plain._exchanges)


def test_the_most_uses_still_sum_to_one_where_three_tosses_in_four_are_draws():
    rules = under(
        exchange=lambda _, points, usual: (1, 0) if points == (0, 1) else (0, 1) if points[0] > 1 else (0, 0)
    )
    odds = hq.coin_odds((2, 2), (30, 30), stalemate="continue", ability_gives="toss", rules=rules)
    assert sum(odds.values()) == 1 and 0 < odds.stalemate <= 1


def sentences(explorer):
    return explorer._connection.view()["comparison"]["sentences"]


def test_the_explorer_counts_whiffs_and_ties():
    explorer, counts = hq.OddsExplorer(14, 14, rules="hq2", beside="lite"), Counter()
    for one, two in ROLLS:
        mine, theirs = (3 if x == 1 else 0 if x == 20 else 2 if x <= 14 else 1 for x in (one, two))
        counts["whiff A"] += mine >= 2 and (mine, -one) < (theirs, -two)
        counts["whiff B"] += mine >= 2 and mine < theirs
        counts["ties A"] += mine == theirs and one != two
        counts["ties B"] += mine == theirs != 0
    for what, sentence in zip(("whiff", "ties"), sentences(explorer)[-2:], strict=True):
        assert f"{counts[f'{what} A'] / 4:g}% under A and {counts[f'{what} B'] / 4:g}% under B" in sentence


def test_the_explorer_tells_how_long_coins_run_and_follows_a_rule_that_is_written_again():
    rules = under(exchange=lambda _, points, usual: usual if any(usual) else (0, 1))
    explorer = hq.OddsExplorer(kind="coins", coins=(1, 1), uses=(0, 0), beside=rules)
    # Half of all exchanges are draws. From the start, two of them come before any result one time in four.
    assert sentences(explorer) == [
        "You win 50% under A and 75% under B.",
        "On average it runs 2.00 exchanges under A and 1.00 exchanges under B.",
        "It stalls in a stalemate 25% under A and 0% under B.",
    ]
    under(exchange=lambda _, points, usual: (0, 0))
    assert "without end under B" in explorer._view


@pytest.mark.parametrize("odds", [hq.scored_odds, hq.wagered_odds])
def test_a_rule_under_which_every_roll_ties_is_refused_for_a_long_contest(odds):
    with pytest.raises(hq.Refused, match="never end"):
        odds(14, 14, rules=under(outcome=lambda self, roll, usual: "tie"))
