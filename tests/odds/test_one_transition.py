"""A kind's rules stand once: play, exact odds, estimates and rehearsals all follow its transition."""

from dataclasses import replace
from random import Random

import pytest

import hqwidgets as hq
from hqwidgets.odds.dice import Purse
from hqwidgets.odds.playout import playout_of
from hqwidgets.rules.contest.frame import other
from hqwidgets.rules.kinds.chained import Chain
from hqwidgets.rules.kinds.melee import Score
from hqwidgets.rules.kinds.stakes import Stakes
from hqwidgets.rules.kinds.wagered import Wager
from hqwidgets.rules.registering import registered
from tests.odds.evenings import table
from tests.odds.test_rehearsal import near
from tests.rules.table import FOES, HEROES, Table, sheet


def second_side_scores(score, roll, stances=None):
    return Score((score.points[0], score.points[1] + 3), other(score.acting))


def first_side_tires(chain, roll):
    return chain.losing(0, chain.facing[0], 3).moving_on()


def first_side_goes_broke(wager, roll, *_, **__):
    return wager._replace(points=(0, wager.points[1]))


def first_side_pays(stakes, lost):
    return PAYING(stakes, (1, 0))


PAYING = Stakes.next


@pytest.fixture
def change(monkeypatch):
    def changing(position, transition):
        monkeypatch.setattr(position, "next", transition)
        registered()  # which forgets all that was worked out by the old rule

    yield changing
    monkeypatch.undo()
    registered()


@pytest.mark.parametrize(
    ("kind", "party", "position", "transition"),
    [
        ("scored", ["Ann"], Score, second_side_scores),
        ("scored", ["Ann", "Bo"], Score, second_side_scores),
        ("chained", ["Ann"], Chain, first_side_tires),
        ("wagered", ["Ann"], Wager, first_side_goes_broke),
        ("coins", ["Ann"], Stakes, first_side_pays),
    ],
)
def test_a_transition_by_which_the_party_cannot_win_reaches_everything(
    kind, party, position, transition, change
):
    def victories():
        game = table("lite" if kind == "coins" else "questworlds")
        game.add_scene("Fight", 2, kind=kind, party=party)
        rehearsed, played = game.rehearse(30, spend="never").odds["Fight"].victory, []
        for seed in range(6):
            contest = game.copy(seed=seed).start_scene("Fight")
            odds = contest.odds.victory
            while not contest.over:
                contest.play(contest.moves[0])
            played.append(contest.outcome.is_victory)
        return [bool(odds), bool(rehearsed), any(played)]

    assert victories() == [True] * 3
    change(position, transition)
    assert victories() == [False] * 3


def test_who_acts_next_in_a_scored_contest_is_said_once(change):
    usual, taking_turns = hq.scored_odds(14, 14).victory, Score.next
    change(Score, lambda score, *roll: taking_turns(score, *roll)._replace(acting=score.acting))
    assert hq.scored_odds(14, 14).victory > usual + 0.2  # since the first side now wins every tie


@pytest.mark.parametrize(
    ("kind", "rules"), [("scored", "hq2"), ("scored", "questworlds"), ("chained", "questworlds")]
)
def test_a_playout_of_several_a_side_wins_as_often_as_the_tables_own_moves(kind, rules):
    def laid():
        return Table(kind, [*map(sheet, HEROES, (16, 12, 9))], [*map(sheet, FOES, (17, 14))], rules)

    def thrown(move, random):
        return replace(move, faces=(random.randint(1, 20), random.randint(1, 20)) * (move.verb == "roll"))

    def play_a_round(played, random):
        while engagement := played.contest.evenest_engagement:
            played.make(engagement)
        for pairing in [each.pairing for each in played.offered("roll") if not each.by]:
            for move in [x for x in played.offered("roll") if x.pairing == pairing and not x.by]:
                played.make(thrown(move, random))

    def play_a_move(played, random):
        moves = played.offered("engage") or played.offered("roll")
        played.make(thrown(random.choice([each for each in moves if each.by == moves[0].by]), random))

    def by_moves(random):
        played = laid()
        while not played.contest.over:
            (play_a_round if kind == "scored" else play_a_move)(played, random)
        return played.contest.outcome.is_victory

    start, chance = laid(), Random(1).random
    playout, purse = playout_of(start.contest), Purse({}, (), "never")
    quick = sum(playout.play(chance, purse, start.sheets).outcome.is_victory for _ in range(4000)) / 4000
    assert 0.1 < quick < 0.9 and near(sum(by_moves(Random(x)) for x in range(200)) / 200, quick, 200)
