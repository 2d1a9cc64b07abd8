"""What the odds look like, and what they refuse."""

import json
import pickle
from fractions import Fraction

import pandas
import pytest

from hqwidgets.campaign.views.odds import odds_view
from hqwidgets.odds import (
    Odds,
    coin_odds,
    coup_odds,
    d20_odds,
    group_odds,
    scored_odds,
    uses_of,
    wagered_odds,
)
from hqwidgets.rules.errors import Refused
from hqwidgets.rules.outcome import Outcome
from tests.rules.table import sheet

CALLS = [
    lambda: d20_odds(45, 6),
    lambda: coin_odds((6, 6), (2999, 2999), ability_gives="toss"),
    lambda: coup_odds((1, 1)),
    lambda: group_odds([17, 13], [14], rules="questworlds"),
    lambda: scored_odds(999, 1, rules="questworlds"),
    lambda: wagered_odds(2, 1),
]


@pytest.mark.parametrize("call", CALLS)
def test_odds_are_a_fresh_dict_of_real_chances_best_first(call):
    odds = call()
    assert sum(odds.values()) == 1 and all(type(each) is Fraction and each > 0 for each in odds.values())
    assert [each.rank for each in odds] == sorted((each.rank for each in odds), reverse=True)
    assert odds["victory_9"] == 0 and "victory_9" not in odds
    assert odds.assumption in str(odds) and json.loads(json.dumps(odds_view(odds))) == odds_view(odds)
    copy = pickle.loads(pickle.dumps(odds))
    odds.clear()
    assert call() == copy == dict(copy) and copy.assumption == odds.assumption


def test_odds_go_into_pandas():
    odds = d20_odds(14, 14)
    assert pandas.Series(odds)["marginal_victory"] == Fraction(39, 80)
    assert pandas.DataFrame(odds.rows()).set_index("outcome").chance["tie"] == 1 / 400


def test_the_bar_is_escaped_and_says_each_outcome_in_words():
    rare = Fraction(1, 10**6)
    html = Odds({Outcome("minor_victory"): 1 - rare, Outcome("minor_defeat"): rare}, "<b>x")._repr_html_()
    assert "<b>" not in html and "Minor Defeat &lt;0.1%" in html and "Minor Victory &gt;99.9%" in html
    assert "#1f5f8b" in html and "#a2451f" in html


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: d20_odds("5X", 14), "not a rating"),
        (lambda: d20_odds(0, 14), "not rolled"),
        (lambda: d20_odds(9, 14, ties="low"), "ties cannot be"),
        (lambda: d20_odds(9, 14, ties=["lowest"]), "name of a rule"),
        (lambda: d20_odds(9, 14, instigator="me"), "instigator cannot be"),
        (lambda: d20_odds(9, 14, rules={}), "name of a preset"),
        (lambda: d20_odds(9, 14, hero_point=2), "True or False"),
        (lambda: coin_odds(coins=2), "a pair"),
        (lambda: coin_odds(coins=(0, 2)), "from 1 to 6"),
        (lambda: coin_odds(coins=(4, 2), allies=(1, 0)), "up to 3 coins"),
        (lambda: coin_odds(uses=(1.5, 0)), "whole numbers"),
        (lambda: coup_odds(play=("best", "well")), "play cannot be"),
        (lambda: group_odds("17", [14]), "a list of ratings"),
        (lambda: group_odds([], [14]), "from 1 to 30"),
        (lambda: group_odds([17], [14, 14]), "outnumber"),
        (lambda: scored_odds(0, 0, rules="questworlds"), "never end"),
        (lambda: wagered_odds(17, 14, bid=0), "from 1 to 200"),
        (lambda: wagered_odds(201, 14), "up to 200"),
        (lambda: uses_of(sheet("Ann"), ["Fly"], "social"), "no ability"),
    ],
)
def test_bad_arguments_are_refused(call, words):
    with pytest.raises(Refused, match=words):
        call()


@pytest.mark.parametrize(
    ("relevant", "points", "downgraded", "uses"),
    [
        ([], 3, (), 0),
        (["Talk"], 3, (), 3),
        (["Talk", "Charm", "charm", "Bluff"], 3, (), 5),
        (["Talk", "Charm", "Bluff"], 3, ("social",), 2),
        (["Talk", "Charm", "Bluff"], 1, ("social",), 1),
    ],
)
def test_uses_with_one_box_checked(relevant, points, downgraded, uses):
    ann = sheet("Ann", points=points, downgraded=downgraded).with_changed("Talk", checked=True)
    assert uses_of(ann, relevant, "social") == uses
    assert uses_of(ann, relevant, "social", coup=True) == (0 if downgraded else uses)
