"""What is looked up or remembered comes to the same as playing every move by the rules."""

from collections import Counter
from random import Random

import pytest

from hqwidgets.odds import forecast
from hqwidgets.odds.playout import play_out
from hqwidgets.rules.kinds.pairing import Pairing
from tests.rules.table import FOES, HEROES, Table, sheet


def sides(random, size):
    return ([sheet(name, random.randint(6, 45)) for name in names[:size]] for names in (HEROES, FOES))


def played(table, seed, spend):
    done = play_out(table.contest, table.sheets, Random(seed), spend)
    return done.outcome, done.contest.verdicts, done.spent, done.exchanges, done.acted, done.sheets


@pytest.mark.parametrize("spend", ["never", "needed", "freely"])
@pytest.mark.parametrize("rules", ["lite", "hq1", "hq2", "questworlds"])
def test_a_scored_contest_from_its_tables_is_the_one_that_the_moves_give(rules, spend, monkeypatch):
    cases = [(Table("scored", *sides(Random(seed), 1 + seed % 3), rules), seed) for seed in range(25)]
    for table, seed in cases:
        for _ in zip(range(seed % 4), table.at_random(Random(seed)), strict=False):
            pass
    tabled = [played(table, seed, spend) for table, seed in cases]
    monkeypatch.setattr(Pairing, "is_plain", False)
    assert tabled == [played(table, seed, spend) for table, seed in cases]


def test_an_estimate_with_coins_counts_each_play_as_if_it_were_played_afresh():
    table = Table("coins", *sides(Random(1), 3), "lite")
    odds = forecast(table.contest, table.sheets, uses=(30, 30)).source
    afresh = Counter(play_out(odds._contest, odds._sheets, Random(x), "freely").outcome for x in range(1000))
    assert {name: chance * 1000 for name, chance in odds.odds().items() if chance} == afresh
