"""Augments, flaws, assured contests, recovery and a community's resources."""

import json

import pytest

import hqwidgets as hq
from hqwidgets.campaign import SCREEN
from tests.campaign.play import seat_of, view
from tests.campaign.quest import LOSE, WIN, contest, quest, rolled, told, total


def effects(game, name="Ann"):
    return [(each.name, each.modifier) for each in game.characters[name].conditions]


def wealth(game):
    resource = game.characters["Harbour Folk"]["Wealth"]
    return resource.rating + resource.shift


def test_a_roll_takes_one_augment_of_the_heros_own_and_one_from_an_ally():
    game = quest()
    game.start_contest("Ann", 10, ability="Knots").choose(augments=[("Ann", "Swim"), ("Bo", "Talk", True)])
    assert total(game) == 20 + 5 + 10


@pytest.mark.parametrize(
    ("ability", "augments", "complaint"),
    [
        ("Sing", [("Ann", "Swim"), ("Ann", "Sailor")], "1 augment from the hero’s own"),
        ("Sing", [("Bo", "Talk"), ("Cy", "Talk")], "1 from allies"),
        ("Sing", [("Ann", "Sing")], "itself"),
        ("Sailor", [("Ann", "Knots")], "both are part of Sailor"),
        ("Knots", [("Ann", "Rigging")], "both are part of Sailor"),
        ("Knots", [("Ann", "Sailor")], "both are part of Sailor"),
    ],
)
def test_an_augment_against_the_rules_is_refused(ability, augments, complaint):
    with pytest.raises(hq.Refused, match=complaint):
        quest().start_contest("Ann", 10, ability=ability).choose(augments=augments)


def test_a_stretch_and_the_situation_are_named_and_a_stretch_goes_with_its_ability():
    game = quest()
    framed = game.start_contest("Ann", 10, ability="Knots")
    framed.choose(stretch=10, situation=5)
    assert view(game)["bout"]["frame"]["entries"][0]["parts"] == (
        ("Knots", 20),
        ("Stretch", -10),
        ("Situation", 5),
    )
    framed.choose("Sing")
    assert total(game) == 15


def test_flaws_follow_the_highest_the_second_and_the_lowest_ability():
    game = quest()
    game.edit_ability("Ann", "Rigging", rating="+2")
    for name in ("Rash", "Vain"):
        game.add_ability("Ann", name)
        game.edit_ability("Ann", name, flaw=True)
    [sheet] = view(game, seat_of(game, "Ann"))["sheets"]
    assert [each["figure"]["total"] for each in sheet["abilities"] if each.get("flaw")] == [20, 17, 10]


def test_a_certain_hindrance_costs_5_or_10_and_earns_xp_even_in_victory():
    game = quest()
    hindered = game.start_contest("Ann", 10, ability="Knots")
    hindered.choose(hindrances=["Proud", ("Sing", True)])
    assert total(game) == 5
    rolled(hindered, 4, 19).apply_consequences()
    assert game.characters["Ann"].xp == 2


def test_augments_and_hindrances_are_each_replaced_without_the_other():
    game = quest()
    framed = game.start_contest("Ann", 10, ability="Knots")
    totals = []
    for changes in (
        {"hindrances": "Proud"},
        {"augments": [("Ann", "Sing")]},
        {"hindrances": [("Swim", True)]},
        {"hindrances": ["Sing"]},
        {"hindrances": []},
    ):
        framed.choose(**changes)
        totals.append(total(game))
    assert totals == [15, 20, 15, 15, 20]


def test_following_a_flaw_needs_its_name():
    with pytest.raises(hq.Refused, match="no ability"):
        quest().follow_flaw("Ann", "")


def test_a_flaw_that_wins_its_roll_hinders_the_next_contest_and_no_other():
    game = quest()
    hindrance = game.start_attempt("Ann", "hindrance", "Proud")
    hindrance.roll(15, 19)
    assert (total(game), hindrance.over, hindrance.outcome) == (20, True, "victory_1")
    assert told(hindrance) == ["Ann takes “Proud” (−10 in the next contest) and gains 1 XP."]
    hindrance.apply_consequences()
    game.start_contest("Ann", 10, ability="Knots").begin()
    assert (total(game), effects(game)) == (10, [])
    game.undo()
    assert effects(game) == [("Proud", -10)]


@pytest.mark.parametrize(("dice", "xp"), [((10, 19), 0), ((19, 19), 2)])
def test_resisting_a_flaw(dice, xp):
    game = quest()
    resisting = game.start_attempt("Ann", "resist", "Proud", ability="Sing")
    assert total(game, "Proud") == 20
    assert sum(len(each.xp) for each in rolled(resisting, *dice).consequences) == xp
    assert resisting.why.endswith("Proud has its way." if xp else "Proud is resisted.")


def test_giving_in_earns_one_xp_a_session():
    game = quest()
    game.follow_flaw("Ann", "Proud")
    with pytest.raises(hq.Refused, match="once a session"):
        game.follow_flaw("Ann", "Proud")
    assert game.characters["Ann"].xp == 1


def test_an_assured_contest_is_won_at_the_dices_price_and_the_players_are_not_told_before():
    game = quest()
    assured = game.start_contest("Ann", 10, ability="Sing")
    assured.reframe(assured=True)
    assert '"assured"' not in json.dumps(view(game, SCREEN))
    assured.begin()
    assert '"assured"' not in json.dumps(view(game, seat_of(game, "Ann")))
    rolled(assured, *LOSE[1])
    assert assured.outcome == "victory_0"
    assert [(each.condition.modifier, each.xp) for each in assured.consequences] == [(-10, ())]


def test_an_assured_contest_needs_no_roll_and_no_other_kind_is_assured():
    game = quest()
    assured = game.start_contest("Ann", "routine", ability="Sing")
    assured.declare("victory_0")
    assert assured.consequences == []
    with pytest.raises(hq.Refused, match="Only a simple contest"):
        game.start_contest("Ann", 10, kind="scored").reframe(assured=True)


@pytest.mark.parametrize(("dice", "left"), [((10, 19), []), ((4, 14), [("Gash", -5)])])
def test_any_victory_removes_the_whole_consequence(dice, left):
    game = quest()
    game.add_condition("Ann", hq.Condition("Gash", -5))
    game.grant_request(
        game.as_player("Bo").propose_attempt("Bo", "recovery", "Gash", of="Ann", ability="Heal")
    )
    rolled(game.contest, *dice).apply_consequences()
    assert (effects(game), effects(game, "Bo"), game.characters["Bo"].xp) == (left, [], len(left))


def test_an_attempt_keeps_its_hero_and_its_kind_and_survives_losing_its_aim():
    game = quest()
    game.add_condition("Ann", hq.Condition("Gash", -5))
    healing = game.start_attempt("Bo", "recovery", "Gash", of="Ann", ability="Heal")
    for change in (lambda: healing.enter("Cy"), lambda: healing.reframe(kind="scored")):
        with pytest.raises(hq.Refused, match="for one purpose"):
            change()
    game.remove("Ann")
    assert rolled(healing, 10, 19).consequences == []


def test_a_resource_is_lowered_by_each_use_and_a_bolster_restores_it():
    game = quest()

    def attempt(deed, *dice):
        made = rolled(game.start_attempt("Ann", deed, "Wealth", of="Harbour Folk", ability="Sing"), *dice)
        if made.consequences:
            made.apply_consequences()
        return wealth(game)

    assert [attempt("draw", *dice) for dice in (LOSE[0], WIN[0])] == [20, 15]
    assert effects(game) == [("Wealth", 20)]
    contest(game, 4, 4)
    assert (total(game), effects(game)) == (30, [])
    assert [attempt("bolster", 10, 19) for _ in range(3)] == [20, 25, 25]
    assert attempt("draw", *WIN[0]) == 20
    game.shift_resource("Harbour Folk", "Wealth", -25)
    assert wealth(game) == -5
    game.shift_resource("Harbour Folk", "Wealth")
    assert wealth(game) == 20


def test_a_player_learns_nothing_of_a_hidden_community_by_asking():
    game = quest()
    game.add(hq.read_character("Smugglers: Wealth 15"), hidden=True)
    for name in ("Smugglers", "Nobody"):
        with pytest.raises(hq.Refused, match=f"^There is no hero called {name} in this campaign.$"):
            game.as_player("Ann").propose_attempt("Ann", "draw", "Wealth", of=name)


def test_other_editions_have_none_of_these(game):
    game.add_condition("Maren", hq.Condition("Gash", -3))
    for deed in (
        lambda: game.start_attempt("Maren", "recovery", "Gash"),
        lambda: game.edit_plot("Maren", "Luck"),
    ):
        with pytest.raises(hq.Refused, match="rules have no"):
            deed()
