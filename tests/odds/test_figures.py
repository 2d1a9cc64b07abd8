"""The odds against figures worked out apart from the package, and against a second model in icepool."""

import json
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from hqwidgets.odds import coin_odds, coup_odds, d20_odds, group_odds, scored_odds, wagered_odds
from hqwidgets.rules.editions.settings import TIE_RULES, Settings
from hqwidgets.rules.errors import Refused
from tests.odds import models

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text())
RATINGS = (1, 14, 20, 21, 39, 45, 101)


def exact(case):
    return {outcome: Fraction(chance) for outcome, chance in case["odds"].items()}


def margin(odds):
    return odds.victory - odds.defeat


@pytest.mark.parametrize("case", REFERENCE["d20"])
def test_d20_reference(case):
    assert d20_odds(*case["ratings"], ties=case["ties"], instigator=case["instigator"]) == exact(case)


@pytest.mark.parametrize("case", REFERENCE["coins"])
def test_coin_reference(case):
    assert coin_odds(case["coins"], case["uses"], case["play"]) == exact(case)


@pytest.mark.parametrize(
    ("rating", "options", "victory"),
    [
        (14, {"ties": "lowest"}, "0.475"),
        (14, {}, "0.7425"),
        (14, {"instigator": "second"}, "0.255"),
        (17, {"ties": "lowest"}, "0.49"),
        (17, {"ties": "highest"}, "0.6025"),
        (17, {}, "0.84"),
    ],
)
def test_d20_teaching_figures(rating, options, victory):
    assert d20_odds(rating, 14, **options).victory == Fraction(victory)


def test_coin_teaching_figures():
    at_once, even = coin_odds(uses=(1, 0), play=("always", "always")), coin_odds(uses=(2, 2))
    chances = (
        coin_odds()["stalemate"],
        at_once.victory,
        coin_odds(uses=(1, 0)).victory,
        even.victory,
        even.defeat,
    )
    assert [round(float(each), 3) for each in chances] == [0.508, 0.549, 0.653, 0.207, 0.285]


@pytest.mark.parametrize(("ahead", "wins"), [(0, 190), (5, 276), (10, 336), (40, 400)])
def test_questworlds_figures(ahead, wins):
    assert d20_odds(10 + ahead, 10, rules="questworlds").victory * 400 == wins


def test_questworlds_standoffs_and_assured_victory():
    assert d20_odds(10, 10, rules="questworlds")["tie"] * 400 == 20
    assert d20_odds(10, 0, rules="questworlds").victory == d20_odds(-5, 1, rules="questworlds").defeat == 1


@pytest.mark.parametrize("ties", TIE_RULES)
def test_d20_agrees_with_icepool(ties):
    for first, second in product(RATINGS, repeat=2):
        assert d20_odds(first, second, ties=ties) == models.named(models.simple(first, second, ties))


def test_questworlds_agrees_with_icepool():
    for pair in product(RATINGS, repeat=2):
        ranks = models.rolled(lambda one, two, pair=pair: models.questworlds(one, two, *pair)[0])
        assert d20_odds(*pair, rules="questworlds") == models.named(ranks, counted=True)


@pytest.mark.parametrize("ready", [(True, False), (False, True), (True, True)])
@pytest.mark.parametrize("ties", TIE_RULES)
def test_a_hero_point_held_ready_agrees_with_icepool(ready, ties):
    def rank(one, two):
        spent = [0, 0]
        for side, sign in ((0, 1), (1, -1), (0, 1)):
            now = sign * models.heroquest(one, two, 17, 25, ties, points=spent)[0]
            more = [1, spent[1]] if side == 0 else [spent[0], 1]
            if (
                ready[side]
                and now <= 0
                and sign * models.heroquest(one, two, 17, 25, ties, points=more)[0] > now
            ):
                spent = more
        return models.heroquest(one, two, 17, 25, ties, points=spent)[0]

    assert d20_odds(17, 25, ties=ties, hero_point=ready) == models.named(models.rolled(rank))


def test_a_plain_true_is_the_first_sides_hero_point_where_the_rules_allow_one():
    assert d20_odds(14, 14, hero_point=True) == d20_odds(14, 14, hero_point=(True, False)) != d20_odds(14, 14)
    assert d20_odds(14, 14, hero_point=True, rules=Settings(hero_point_limit=0)) == d20_odds(14, 14)


@pytest.mark.parametrize("ties", TIE_RULES)
def test_group_and_scored_agree_with_icepool(ties):
    ranks = models.group([(17, 14), (13, 20), (25, 14)], ties)
    assert group_odds([17, 13, "5W"], [14, 20], ties=ties) == models.named(ranks)
    assert scored_odds(17, 22, ties=ties) == models.named(models.scored(17, 22, ties))


@pytest.mark.parametrize(
    ("rules", "bid", "capped"),
    [("lite", 3, False), ("lite", 7, False), ("questworlds", 7, False), ("questworlds", 7, True)],
)
def test_wagered_is_within_its_bound_of_icepool(rules, bid, capped):
    counted = rules == "questworlds"
    ranks = models.wagered(8, 5, bid, counted, exchanges=24, capped=capped)
    going = ranks.probability(99)
    ended = {
        name: chance * (1 - going)
        for name, chance in models.named(ranks.reroll([99], depth="inf"), counted).items()
    }
    odds = wagered_odds(8, 5, bid=bid, rules=rules, capped=capped)
    assert 0 < odds.error <= 1e-8 and going < 1e-9 and sum(odds.values()) == 1
    assert all(abs(odds.get(name, 0) - ended.get(name, 0)) <= odds.error + going for name in {*odds, *ended})


@pytest.mark.parametrize("gives", ["point", "toss"])
@pytest.mark.parametrize(("uses", "allies"), [((1, 2), (3, 0)), ((30, 1), (1, 2))])
def test_coins_with_allies_agree_with_icepool(gives, uses, allies):
    expected = models.named(models.coins_always((2, 2), uses, allies, gives == "toss"))
    expected["stalemate"] = expected.pop("tie")
    assert coin_odds((2, 2), uses, ("always", "always"), allies=allies, ability_gives=gives) == expected


@pytest.mark.parametrize("gives", ["point", "toss"])
def test_best_play_does_at_least_as_well_as_any_other_way(gives):
    def worth(*play):
        return margin(coin_odds((2, 2), (2, 3), play, allies=(1, 0), ability_gives=gives))

    for mine, theirs in product(("always", "never"), ("best", "always", "never")):
        assert worth("best", theirs) >= worth(mine, theirs)
        assert worth(theirs, "best") <= worth(theirs, mine)


@pytest.mark.parametrize(
    ("uses", "victory"), [(0, "9/512"), (2, "33/128"), (3, "15/32"), (4, "689/1024"), (5, "1565/2048")]
)
def test_played_to_a_finish_against_three_uses(uses, victory):
    odds = coin_odds(uses=(uses, 3), stalemate="continue")
    assert (odds.victory, odds.defeat) == (Fraction(victory), 1 - Fraction(victory))


@pytest.mark.parametrize("gives", ["point", "toss"])
def test_played_to_a_finish_agrees_with_value_iteration(gives):
    for (*coins, one, two), victory in models.coins_to_a_finish((3, 3), (4, 4), gives == "toss").items():
        odds = coin_odds(coins, (one, two), stalemate="continue", ability_gives=gives)
        assert float(odds.victory) == pytest.approx(victory, abs=1e-12)


@pytest.mark.parametrize("play", list(product(("always", "never"), repeat=2)))
def test_with_fixed_play_a_stalemate_is_met_as_often_as_it_would_end_the_contest(play):
    ended, finished = (
        coin_odds((3, 2), (2, 3), play, allies=(1, 0), stalemate=x) for x in ("end", "continue")
    )
    assert finished.stalemate == ended["stalemate"] == ended.stalemate > 0 == finished["stalemate"]


@pytest.mark.parametrize("gives", ["point", "toss"])
def test_played_to_a_finish_one_more_use_ally_or_coin_never_lowers_the_chance_of_victory(gives):
    def victory(a, b, x, y, p, q):
        return coin_odds((a, b), (x, y), allies=(p, q), stalemate="continue", ability_gives=gives).victory

    for case in product((1, 2), (1, 2), range(7), range(7), range(2), range(2)):
        for place in range(6):
            gain = victory(*case[:place], case[place] + 1, *case[place + 1 :]) - victory(*case)
            assert (-gain if place % 2 else gain) >= 0


def test_played_to_a_finish_the_limit_on_uses_is_reached_exactly_and_then_refused():
    odds = coin_odds((1, 2), (117, 3), stalemate="continue", ability_gives="toss")
    assert sum(odds.values()) == 1 and odds.victory.denominator.bit_count() == 1
    with pytest.raises(Refused, match="too many uses"):
        coin_odds(uses=(999, 3), stalemate="continue")
    with pytest.raises(Refused, match="choose end, continue"):
        coin_odds(stalemate="go on")


def test_the_coup_de_grace():
    bare = {
        "complete_victory": Fraction(1, 4),
        "minor_defeat": Fraction(1, 2),
        "major_defeat": Fraction(1, 4),
    }
    assert coup_odds() == coup_odds((5, 5), ("always", "always")) == bare
    assert coup_odds((0, 1)).victory == 0
    # One use turns tails against heads from a loss into a draw, and everything else into a win.
    assert coup_odds((1, 0)) == {"complete_victory": Fraction(3, 4), "minor_defeat": Fraction(1, 4)}
    assert coup_odds((1, 0), ability_gives="toss").victory == Fraction(1, 2)
