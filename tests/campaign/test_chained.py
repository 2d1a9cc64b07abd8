"""Chained sequences, worked by hand from the QuestWorlds rules."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import hqwidgets as hq


@pytest.fixture
def game():
    game = hq.Campaign(seed=1)
    game.set_rules("questworlds", real_dice=True)
    game.add(*(hq.Character(name, (hq.Ability("Swim", 15),), 0) for name in ("Ann", "Bo")))
    return game


def sequence(game, party="Ann"):
    contest = game.start_contest(party, ("River", 15), kind="chained", ability="Swim")
    contest.choose(by="River", resolve=4)
    return contest


def roll(contest, *faces):
    contest.play("roll", dice=faces)
    while any(each.verb == "pass" for each in contest.moves):
        contest.play("pass")


def test_a_lost_round_costs_its_degree_and_one_and_resolve_outlasts_the_contest(game):
    contest = sequence(game)
    roll(contest, 18, 4)  # no success against one, so degree 1
    assert game.characters["Ann"].resolve == 3
    roll(contest, 3, 4)  # one each, and the higher die wins, so degree 0
    roll(contest, 7, 7)
    assert game.characters["Ann"].resolve == 2
    while not contest.over:
        roll(contest, 15, 18)
    assert contest.outcome.is_victory and game.characters["Ann"].resolve == 2
    game.undo()
    assert not contest.over


def test_at_no_resolve_a_hero_is_out_and_their_most_drops(game):
    contest = sequence(game)
    for _ in range(3):
        roll(contest, 18, 4)
    ann = game.characters["Ann"]
    assert (contest.outcome.is_defeat, contest.outcome.rank, ann.resolve_limit) == (
        True,
        -4,
        4,
    )  # a loss of 6
    with pytest.raises(hq.Refused, match="Ann has no resolve left"):
        sequence(game.copy()).begin()
    game.undo()
    assert (game.characters["Ann"].resolve, game.characters["Ann"].resolve_limit) == (1, 5)


def test_a_loss_is_traded_for_a_penalty_that_counts_at_once(game):
    contest = sequence(game)
    roll(contest, 18, 4)
    contest.play("trade")
    ann = game.characters["Ann"]
    assert ann.resolve == 5 and [each.modifier for each in ann.conditions] == [-10]
    roll(contest, 6, 18)  # which now fails against 5, and is the lower die
    assert game.characters["Ann"].resolve == 4


def test_a_hero_who_yields_loses_and_keeps_what_is_left(game):
    contest = sequence(game)
    roll(contest, 18, 4)
    contest.play("disengage", by="Ann")
    assert (contest.outcome.rank, game.characters["Ann"].resolve) == (-2, 3)


def test_a_won_roll_recovers_resolve(game):
    contest = sequence(game)
    roll(contest, 18, 4)
    contest.play("disengage", by="Ann")
    contest.waive_consequences()
    roll(game.start_attempt("Bo", "recovery", "resolve", of="Ann", ability="Swim"), 9, 3)
    game.contest.apply_consequences()
    assert game.characters["Ann"].resolve == 4


def test_the_odds_of_one_on_one_are_exact(game):
    def loss(one, two):
        """To the second side, or if negative to the first: at 12 against 15."""
        lead = (one < 12) + 2 * (one == 12) - (two < 15) - 2 * (two == 15)
        return lead + (lead > 0) - (lead < 0) if lead else (one > two) - (one < two)

    losses = [x for dice in product(range(1, 21), repeat=2) if (x := loss(*dice))]

    @cache
    def wins(own, other):
        if min(own, other) <= 0:
            return Fraction(own > 0)
        return sum(wins(own + min(x, 0), other - max(x, 0)) for x in losses) / len(losses)

    game.add(hq.Character("Cy", (hq.Ability("Swim", 12),), 0))
    odds = sequence(game, "Cy").odds
    assert (odds.victory, odds.samples) == (wins(5, 4), 0)
