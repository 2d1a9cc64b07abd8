"""Whatever a page can do, a program can do through `Campaign`, and be told of."""

import subprocess
import sys
from dataclasses import replace
from itertools import product
from random import Random

import pytest

import hqwidgets as hq
from hqwidgets.campaign.model.step import command
from hqwidgets.rules.editions.settings import PRESETS
from hqwidgets.rules.kinds.known import KINDS
from tests.campaign.play import do, seat_of
from tests.campaign.salt_road import salt_road
from tests.pictures import noise
from tests.serving import until


def an_evening(game):
    """Calls a method for each command."""
    game.restore(salt_road().export())
    game.title = "The Salt Road, again"
    game.set_rules("hq1")
    game.add(hq.Character("Wren"))
    game.rename("Wren", "Wren Salt")
    game.hide("Wren Salt")
    game.remove("Wren Salt")
    game.undo()
    game.redo()
    game.set_portrait("Maren", noise(1))
    game.describe("Maren", notes="Owes Tobin")
    game.describe("Maren", secrets="The heir")
    game.award("Maren", 9)
    game.add_ability("Maren", "Weigh Salt", "+2", keyword="Caravan Trader")
    game.edit_ability("Maren", "Weigh Salt", note="By eye")
    game.check("Maren", "Weigh Salt")
    game.clear_boxes("Maren")
    game.remove_ability("Maren", "Weigh Salt")
    game.buy("Maren", "Juggle")
    game.raise_ability("Maren", "Juggle")
    game.add_condition("Maren", hq.Condition("Hoarse", -3))
    game.mend("Maren", "Hoarse")
    game.add_condition("Maren", hq.Condition("Hoarse", -6))
    game.reduce_condition(None, "Hoarse")
    game.add_follower("Maren", "Bran", {"Spear": 15})
    game.rename_follower("Maren", "Bran", "Brann")
    game.edit_note(game.note("Rain."), "Sleet.")
    game.bring_back(game.earlier()[0]["number"])
    game.add_handout("# A map")
    game.edit_handout("A map", text="Of the marsh")
    game.show_handout("A map")
    game.put_away_handouts()
    game.set_standing("Marsh Hag", "known")
    game.take_back_handout("A map")
    game.remove_handout("A map")
    game.grant_request(game.ask_to_buy("Maren", "Whistle"))
    game.withdraw_request(game.ask_to_raise("Maren", "Whistle"))
    game.as_player("Maren").notices()
    game.propose_contest("Maren", goal="A race")
    game.submit_character("Maren", hq.read_character("Maren: Haggle 17"))
    game.add_scene("The ford", 14)
    game.edit_scene("The ford", notes="Deep")
    game.rewrite_scene("The ford", "## Scene: The ford\n> Cold.\n- Against: 14")
    game.read_aloud("It rains.")
    game.move_scene("The ford", 0)
    game.frame_scene("The ford").edit_obstacle("Obstacle", name="River")
    contest = game.start_scene("The ford")
    game.remove_scene("The ford")
    contest.reframe(kind="group")
    contest.enter("Tobin Ash")
    contest.enter("Maren")
    contest.leave("Tobin Ash")
    contest.choose("Haggle", by="Maren")
    contest.begin()
    contest.reveal()
    contest.show_odds()
    contest.estimate_uses((1, 1))
    game.start_contest("Tobin Ash", 14).abandon()
    contest.take_up()
    contest.roll()
    game.start_contest("Maren", 14).enter_party()
    game.contest.roll_all()
    contest.declare("minor_defeat")
    contest.include_opposition()
    contest.apply_consequences()
    game.end_scene()
    game.end_session()
    game.set_rules("questworlds")
    game.rest()
    game.add_condition("Maren", hq.Condition("Glad", 3, lapses="defeat"))
    game.end_story()
    game.start_contest("Maren", 10, ability="Haggle").roll_augment("Honest Face")
    game.award_xp("Maren", 10)
    picks = hq.Improvement("abilities"), hq.Improvement("keywords")
    game.ask_to_advance("Maren", *picks)
    game.advance("Maren", *picks)
    game.give_advance()
    game.ask_to_edit_plot("Maren", "The ford is dry.")
    game.edit_plot("Maren", "The ford is dry.")
    game.refresh_points()
    game.set_value("clock", 1)
    game.withdraw_request(min(game.requests))
    game.withdraw_request(min(game.requests))
    game.start_contest("Maren", 14, kind="d20", ability="").offer_augment(
        game.characters["Maren"].abilities[0].label, by="Maren"
    )
    game.add_condition("Maren", hq.Condition("Bold", 5))
    game.add_condition("Maren", hq.Condition("Sore", -10))
    game.offset_conditions("Maren", "Bold", "Sore")
    game.propose_attempt("Maren", "recovery", "Sore")
    game.start_attempt("Maren", "recovery", "Sore")
    game.add(hq.read_character("The Caravan: Wealth 10"), standing="community")
    game.shift_resource("The Caravan", "Wealth", -5)
    game.prepare(hq.Adventure("# More\n## Scene: The well\n- Against: Rope (5)"))
    game.rehearse(20, scenes="The well").opposition_for(0.2).apply()


def test_every_command_has_a_method_and_each_step_says_what_it_did():
    game, steps = hq.Campaign(), []
    game.observe(steps.append)
    an_evening(game)
    game.coaching = True
    of_programs = {x for x in command if not command[x].traits.keys() & {"of_pages", "in_text"}}
    assert {step.command for step in steps} == of_programs
    assert [step.command for step in steps if not step.label.endswith(".")] == ["restore"]


@pytest.mark.parametrize(("kind", "rules"), list(product(KINDS, PRESETS)))
def test_the_first_move_always_leads_to_an_end_and_every_move_can_be_made(kind, rules):
    game, random = salt_road(), Random(f"{kind} {rules}")
    game.set_rules(rules)
    party = ["Maren", "Tobin Ash"] if KINDS[kind].many else ["Maren"]
    for choose in (lambda moves: moves[0], random.choice):
        contest = game.copy(seed=1).start_contest(party, "Marsh Hag", kind=kind, ability="Haggle")
        for _ in range(3_000):
            if contest.over:
                break
            assert all(move.label for move in contest.moves)
            contest.play(choose(contest.moves))
        assert contest.outcome and contest.why and contest.moves == []


def test_the_first_move_is_never_an_ability_that_cannot_be_paid_for():
    spent = hq.Character("Pip", (hq.Ability("Duck", checked=True),), 0)
    contest = hq.Campaign().start_contest(spent, 14, kind="coins")
    contest.toss("heads", "tails")
    assert contest.moves[0].verb == "pass"


def test_a_move_takes_real_dice_and_an_old_one_is_refused(game):
    contest = game.start_contest("Maren", 14, kind="d20", ability="Honest Face")
    assert float(contest.odds.victory) == 0.84
    roll = contest.moves[0]
    contest.play(roll, dice=(18, 4))
    assert (contest.outcome, contest.over) == ("minor_defeat", False)
    with pytest.raises(hq.Refused, match="no longer on offer"):
        contest.play(roll)
    contest.pass_turn()
    [proposed] = contest.consequences
    contest.apply_consequences([replace(proposed, condition=hq.Condition("Hoarse", -2))])
    assert game.characters["Maren"].conditions == (hq.Condition("Hoarse", -2),)


def test_a_scene_starts_with_the_heroes_suited_to_it(game):
    game.add_scene("The storm", 14, kind="group")
    assert "Tobin Ash (Quarterstaff) against Chasm" in play_and_tell(
        game, "The broken span"
    )  # 1W, against 17s
    assert "Maren (Drive Mules) against Chasm" in play_and_tell(game, "The broken span", "Maren")
    assert all(name in play_and_tell(game, "The storm") for name in game.heroes)


def play_and_tell(game, *scene):
    game.start_scene(*scene).begin()
    return game.chronicle()[-1]


def test_a_copy_is_whole_and_reaches_nothing(game):
    game.start_contest("Maren", "Toll Captain").toss("heads", "tails")
    before, heard = game.export(), []
    game.observe(heard.append)
    trial = game.copy(seed=1)
    assert (trial.export(), trial.path) == (before, None)
    trial.contest.use("Haggle")
    trial.undo()
    trial.undo()
    trial.end_session()
    assert (game.export(), heard) == (before, [])


def test_copies_with_one_seed_throw_the_same_dice(game):
    def told(seed):
        trial = game.copy(seed=seed)
        for _ in range(3):
            trial.start_contest("Maren", 14, kind="d20").roll()
        return trial.chronicle()

    assert told(1) == told(1) != told(2)


def test_each_step_records_its_command_seat_and_subjects(game):
    steps = []
    game.observe(steps.append)
    do(game, "award", seat_of(game, "Maren"), who="Maren", points=-1)
    game.start_contest("Tobin Ash", "Marsh Hag")
    game.remove("Reed Raiders")
    game.undo()
    assert [(each.command, each.seat, each.subjects) for each in steps] == [
        ("award", "player", ("Maren",)),
        ("new_contest", "narrator", ("Tobin Ash", "Marsh Hag")),
        ("remove", "narrator", ("Reed Raiders",)),
        ("undo", "narrator", ("Reed Raiders",)),
    ]


def test_every_step_of_another_process_is_reported_in_order(game):
    steps = []
    stop = game.observe(steps.append)
    program = f"import hqwidgets as hq\ngame = hq.Campaign.open({str(game.path)!r})\n"
    subprocess.run(
        [sys.executable, "-c", f"{program}for n in range(1, 21): game.award('Maren', n)"], check=True
    )
    until(lambda: len(steps) == 20)
    assert [int(each.label.split()[3]) for each in steps] == list(range(1, 21))
    stop()
    game.award("Maren")
    assert len(steps) == 20


def test_a_failing_callback_harms_nothing_and_one_may_make_a_step(game, caplog):
    calls, labels = [], []
    game.observe(lambda: calls.append(1) or 1 / 0)
    game.observe(lambda step: step.subjects == ("Maren",) and game.award("Tobin Ash"))
    game.observe(lambda step: labels.append(step.label))
    game.award("Maren")
    assert labels == ["Maren is awarded 1 Hero Point.", "Tobin Ash is awarded 1 Hero Point."]
    assert len(calls) == 2 and "ZeroDivisionError" in caplog.text
