"""A `Rule` at the table."""

import json
import traceback
from dataclasses import dataclass, replace
from itertools import count

import pytest

import hqwidgets as hq
from hqwidgets.campaign import SCREEN, keeper_of
from hqwidgets.connection import Connection
from tests.campaign.house import DEFENDER, forget_own_rules
from tests.campaign.play import view


def registered(**methods):
    return hq.register_rule(type("Mine", (hq.Rule,), {"name": "mine", "title": "Mine", **methods}))


@pytest.fixture
def table():
    exec(DEFENDER, {})
    game = hq.Campaign(seed=1)
    game.add(hq.read_character("Maren: Haggle 14"), hq.read_character("Tobin: Climb 17"))
    game.add(hq.read_character("Warlock: Scheme 37"), hidden=True)
    game.set_rules(house_rules=["defender"], hero_point_limit=0)
    return game


@pytest.mark.parametrize("preset", ["lite", "questworlds"])
def test_a_rule_decides_the_roll_and_proposes_a_point_once_through_undo(table, preset):
    table.set_rules(preset, house_rules=["defender"], hero_point_limit=0)
    before, contest = table.heroes["Maren"].points, table.start_contest("Maren", 14, kind="d20")
    contest.roll(8, 4)
    assert contest.outcome.rank == -1 and "“Hold the line” decides it" in table.chronicle()[-1]
    contest.apply_consequences()
    table.undo()
    table.redo()
    assert table.heroes["Maren"].points == before + 1
    contest.declare("tie")
    assert table.heroes["Maren"].points == before


@pytest.mark.parametrize("kind", ["d20", "group", "scored", "wagered", "coins"])
def test_it_holds_in_every_kind_in_the_odds_and_in_rehearsal(table, kind):
    registered(outcome=lambda *_: "complete_defeat", exchange=lambda *_: (1, 0))
    table.set_rules(house_rules=["mine"])
    table.add_scene("The gate", 14, kind=kind)
    assert table.scene_odds("The gate").party.defeat == 1
    assert {row["outcome"][-6:] for row in table.rehearse(times=20).rows()} == {"defeat"}
    contest = table.start_scene("The gate")
    while not contest.over:
        contest.play(contest.moves[0])
    assert contest.outcome.is_defeat and "house rule “Mine”" in " ".join(table.chronicle())


def test_an_exchange_is_given_active_first_and_both_can_run_out(table):
    registered(exchange=lambda _, points, usual: (1, 0) if points == (0, 0) else (9, 9))
    table.set_rules(house_rules=["mine"])
    for faces, outcome in (("tails", "minor_victory"), ("heads", "tie")):
        contest = table.start_contest("Maren", 14, kind="coins", instigator="second")
        contest.toss(faces, faces)
        contest.pass_turn()
        contest.pass_turn()
        assert (contest.outcome, contest.over) == (outcome, True)


@pytest.mark.parametrize(
    ("methods", "words"),
    [
        ({"outcome": lambda _, roll, usual: [usual][roll.rolls == (7, 3)]}, r"IndexError.*rolls=\(7, 3\)"),
        ({"outcome": lambda *_: None}, "gave None"),
        ({"outcome": lambda *_: "win"}, "“win” is not an outcome"),
        ({"outcome": lambda *_, turn=count(): ("tie", "minor_defeat")[next(turn) % 2]}, "two answers"),  # noqa: B008
        ({"exchange": lambda _, points, usual: (points[0] - points[1], 0)}, "Victory Points of 0 : 1"),
        ({"consequences": lambda *_: 1}, "not a Consequence"),
        ({"outcom": lambda *_: "tie"}, "changes nothing"),
    ],
)
def test_an_unfit_rule_is_refused_with_its_case(methods, words):
    with pytest.raises(hq.Refused, match=words):
        registered(**methods)
    with pytest.raises(hq.Refused, match="No house rule called “mine”"):
        hq.Campaign().set_rules(house_rules=["mine"])


def test_one_that_fails_later_changes_nothing_and_tells_a_player_no_rating(table):
    def outcome(self, roll, usual):
        return {}[roll.ratings] if roll.ratings[1] == 37 else usual

    registered(outcome=outcome)
    table.set_rules(house_rules=["mine"])
    (contest := table.start_contest("Maren", "Warlock", kind="d20")).begin()
    before = table.export()
    with pytest.raises(hq.Refused, match=r"KeyError.*37"):
        contest.roll(8, 4)
    with pytest.raises(hq.Refused) as told:
        table.as_player("Maren").contest.roll()
    assert (str(told.value), table.export()) == ("The house rule “Mine” failed. Nothing was changed.", before)
    assert "KeyError" not in "".join(traceback.format_exception(told.value))


def test_past_results_outlast_a_rule_and_nothing_is_played_without_it(table):
    table.start_contest("Maren", 14, kind="d20").roll(8, 4)
    (waiting := table.start_contest("Tobin", 14, kind="coins")).begin()
    told = table.results(), table.rolls(), table.recap()
    forget_own_rules()
    (opened := hq.Campaign()).restore(table.export())
    assert (opened.results(), opened.rolls(), opened.recap()) == told
    assert "“defender”, which is not registered" in view(opened)["trouble"]
    assert "not registered" in json.dumps(view(opened, SCREEN))
    fresh = opened.start_contest("Maren", 14, kind="d20")
    for play in (waiting.toss, fresh.roll, opened.rehearse, table.set_aside[0].apply_consequences):
        with pytest.raises(hq.Refused, match="not registered"):
            play()
    opened.set_rules(house_rules=[])
    fresh.roll(8, 4)
    assert fresh.outcome == "marginal_victory"
    exec(DEFENDER, {})
    assert table.set_aside[0].consequences[0].points == 1


def test_registering_again_leaves_no_stale_figure(table):
    table.add_scene("The gate", [14, 14], kind="scored", party=["Maren", "Tobin"])
    for outcome, chance in (("complete_victory", 1), ("complete_defeat", 0)):
        registered(outcome=lambda *_, outcome=outcome: outcome)
        table.set_rules(house_rules=["mine"])
        asked = keeper_of(table).ask("rehearse", {"plans": [{}]})
        while not asked["reports"]:
            asked = keeper_of(table).ask("rehearse", {"plans": [{}]})
        assert asked["reports"][0]["scenes"][0]["odds"]["victory"] == chance
        assert table.scene_odds("The gate").party.victory == chance
        assert hq.wagered_odds(9, 9, rules=table.settings).victory == chance


def test_why_and_the_summary_name_it(table):
    line = Connection(keeper_of(table), SCREEN, print)
    for html in (line.ask("rule", {"topic": "ties"})["html"], line.ask("learn.summary", {})["page"]):
        assert "Hold the line" in html and "a defeat earns a Hero Point" in html


def test_a_kind_sees_its_dice(table):
    @hq.register_kind
    @dataclass(frozen=True)
    class Doubles(hq.Kind):
        name, title = "doubles", "Doubles"
        seen: tuple = ()

        def choices(self):
            yield hq.Choice("Go")

        def after(self, choice, roll):
            return replace(self, seen=(*roll.rolls, *roll.results, roll))

        def outcome(self):
            return "tie" if self.seen else None

        def why(self):
            return str(self.seen)

    contest = table.start_contest("Maren", 14, kind="doubles")
    contest.play("choose", "Go")
    contest.roll(1, 15)
    assert contest.why == "(1, 15, 3, 1, 'major_victory')"


@pytest.mark.parametrize("slip", [{"category": "Social"}, {"out_of_play": None}, {"mend": None}])
def test_a_consequence_that_could_not_be_read_back_is_refused(slip):
    with pytest.raises(hq.Refused, match="cannot be"):
        registered(consequences=lambda _, outcome, usual: replace(usual, **slip))


def test_best_play_does_not_wait_for_ever_for_a_win_that_is_in_hand():
    @hq.register_rule
    @dataclass
    class ByTwo(hq.Rule):
        name, title = "two", "Win by two"
        margin: int = 2

        def exchange(self, points, usual):
            return usual if max(usual) >= self.margin else (0, 0)

    game = hq.Campaign()
    game.add(hq.read_character("Ann\nPhysical: Push 13, Shove 13\nHero Points: 0"))
    game.add(hq.read_character("Bo\nPhysical: Lean 13"), hidden=True)
    game.set_rules(house_rules=["two"])
    game.add_scene("The door", "Bo", kind="coins", instigator="second")
    assert game.scene_odds("The door").party.victory == 1
    assert {row["outcome"][-7:] for row in game.rehearse(times=30).rows()} == {"victory"}


def test_consequences_can_be_waived_while_their_rule_is_missing(table):
    (contest := table.start_contest("Maren", 14, kind="d20")).roll(4, 18)
    forget_own_rules()
    contest.waive_consequences()
    table.end_session()
    assert (table.set_aside, table.results()[0]["outcome"]) == ([], "minor_victory")
