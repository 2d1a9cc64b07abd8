"""What every kind of contest must do, under every preset and tie rule."""

import json
import re
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

import hqwidgets
from hqwidgets.odds import forecast
from hqwidgets.rules.contest.state import Move
from hqwidgets.rules.editions.settings import PRESETS, TIE_RULES
from hqwidgets.rules.errors import Refused
from hqwidgets.rules.kinds.known import KINDS
from tests.rules.table import Table, sheet, shown

VERBS = ("roll", "toss", "spend", "pass", "bid", "coup", "end", "withdraw", "dance")
adapter = cache(TypeAdapter)
quickly = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def table_of(kind, crowd, points=1, **options):
    size = 2 if crowd and KINDS[kind].many else 1
    first, second = (
        [sheet("Ann", 13, points), sheet("Bo", 22, points)],
        [sheet("Xan", 9, points), sheet("Cy", 12, points)],
    )
    return Table(kind, first[:size], second[:size], **options)


@pytest.mark.parametrize(("kind", "rules", "ties"), list(product(KINDS, PRESETS, TIE_RULES)))
def test_the_contract(kind, rules, ties):
    random = Random(f"{kind} {rules} {ties}")
    for crowd, instigator in ((False, "second"), (True, "first")):
        table, verdicts = table_of(kind, crowd, rules=rules, ties=ties, instigator=instigator), []
        for number, contest in enumerate(table.at_random(random)):
            saved = adapter(type(contest)).dump_json(contest, exclude_defaults=True)
            assert adapter(type(contest)).validate_json(saved) == contest
            assert json.dumps(shown(contest, False)) and json.dumps(shown(contest, True))
            assert list(contest.verdicts)[: len(verdicts)] == verdicts
            verdicts = list(contest.verdicts)
            if number % 3 == 0 or contest.over:
                check_moves(table, random)
            if number % 8 == 0 and not crowd and not contest.over:
                assert sum(forecast(contest, table.sheets).odds.values()) == 1
        assert contest.outcome and contest.why and contest.headline and not table.offers


def check_moves(table, random):
    offers = table.offers
    refused = [Move(verb, by) for verb, by in product(VERBS, ("", "Xan"))]
    refused = [move for move in refused if all(move != offer.move for offer in offers)]
    for offer in offers:
        move = table.filled(offer, random)
        if offer.blocked:
            refused.append(move)
        else:
            assert type(table.contest.play(move, table.sheets).state) is type(table.contest)
        if offer.dice:
            refused += [replace(move, faces=()), replace(move, faces=(21,) * len(offer.dice))]
    for move in refused:
        with pytest.raises(Refused, match=r"\w+ \w+"):
            table.contest.play(move, table.sheets)


def bid_is_held_down(contest):
    """A bid is public, and QuestWorlds lets the Narrator bid no more than is left."""
    return contest.kind == "wagered" and contest.capped(1) and contest.points[1] < 3


@pytest.mark.parametrize(("kind", "rules"), list(product(KINDS, PRESETS)))
def test_players_see_nothing_of_a_hidden_rating_beyond_the_dice(kind, rules):
    # No die here falls from 14 to 17, so the two ratings give the same results throughout.
    for seed in range(4):
        tables, random = (
            [Table.duel(kind, (13, hidden), (2, 2), rules=rules) for hidden in (14, 17)],
            Random(seed),
        )
        faces = [face for face in KINDS[kind].faces if not 14 <= face <= 17]
        while not any(table.contest.over or bid_is_held_down(table.contest) for table in tables):
            assert shown(tables[0].contest, False) == shown(tables[1].contest, False)
            assert [line.text for line in tables[0].lines] == [line.text for line in tables[1].lines]
            offer = random.choice([each for each in tables[0].offers if not each.blocked])
            move = replace(offer.move, faces=tuple(random.choice(faces) for _ in offer.dice), amount=2)
            for table in tables:
                table.make(move)


@quickly
@given(st.integers(), st.tuples(st.integers(1, 2), st.integers(1, 2)), st.sampled_from(["point", "toss"]))
def test_one_on_one_coins_never_pass_major_before_a_coup_de_grace(seed, coins, gives):
    for contest in table_of("coins", False, 3, coins=coins, ability_gives=gives).at_random(Random(seed)):
        assert contest.attacker is not None or contest.outcome is None or contest.outcome.degree <= 2


@quickly
@given(st.integers(), st.sampled_from(list(KINDS)), st.sampled_from(list(PRESETS)), st.integers(0, 2))
def test_hero_points_never_go_below_zero(seed, kind, rules, points):
    table = table_of(kind, True, points, rules=rules)
    for _ in table.at_random(Random(seed)):
        assert all(0 <= each.hero_points <= points for each in table.sheets.values())


def test_the_campaign_asks_a_contest_what_it_can_do_and_never_which_kind_it_is():
    classes, names = "|".join(each.__name__ for each in KINDS.values()), "|".join(KINDS)
    asks = re.compile(rf"""isinstance\([^()]*\b({classes})\b|kind\W* [!=]= ("({names})"|{classes})""")
    assert asks.search("isinstance(x, CoinContest)") and asks.search('shown["kind"] == "group"')
    files = (Path(hqwidgets.__file__).parent / "campaign").rglob("*.py")
    live = (each for each in files if not each.stem.startswith("format"))
    assert [each.name for each in live if asks.search(each.read_text(encoding="utf-8"))] == []
