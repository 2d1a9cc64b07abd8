"""XP, advances and milestones."""

from dataclasses import replace

import pytest

import hqwidgets as hq
from hqwidgets import Improvement
from hqwidgets.campaign import keeper_of
from tests.campaign.play import seat_of, view
from tests.campaign.quest import ANN, LOSE, WIN, contest, quest, rolled, told

POINTS, KEYWORDS = Improvement("abilities"), Improvement("keywords")


def xp(game, name="Ann"):
    return game.characters[name].xp


def ratings(game):
    return {each.label: each.rating for each in game.characters["Ann"]}


@pytest.fixture
def ready():
    game = quest()
    game.award_xp("Ann", 12)
    return game


def test_a_defeat_proposes_one_xp_and_the_resistance_takes_nothing():
    game = quest()
    game.add(hq.read_character("Pirate: Cutlass 10"), hidden=True)
    lost = contest(game, *LOSE[0], against="Pirate")
    assert told(lost) == ["Ann takes “Rattled” (−5) and gains 1 XP."]
    lost.apply_consequences()
    assert xp(game) == 1
    game.undo()
    assert (xp(game), len(lost.consequences)) == (0, 1)


def test_between_heroes_both_have_an_outcome():
    game = quest()
    duel = game.start_contest("Ann", "Bo", ability="Sing")
    duel.choose("Heal", by="Bo")
    assert [(x.who, x.condition.modifier, len(x.xp)) for x in rolled(duel, *WIN[0]).consequences] == [
        ("Ann", 5, 0),
        ("Bo", -5, 1),
    ]


def test_each_ability_earns_once_a_session_and_a_hero_five_and_xp_carry_over():
    game, gained = quest(), []
    for ability in ("Sing", "Sing", "Swim", "Sailor", "", "", "Knots", "Rigging"):
        contest(game, 19, 10, ability=ability).apply_consequences()
        gained.append(xp(game))
    assert gained == [1, 1, 2, 3, 4, 4, 5, 5]
    game.end_session()
    contest(game, *LOSE[0]).apply_consequences()
    assert xp(game) == 6


def test_no_xp_for_a_standoff_a_defeat_bought_off_or_under_milestones():
    game = quest()
    assert contest(game, 4, 4).consequences == []
    bought = game.start_contest("Ann", 10, ability="Sing")
    bought.roll(*LOSE[0])
    bought.spend_hero_point()
    assert [each.xp for each in bought.consequences] == [()]
    assert [each.xp for each in contest(quest(improvement="milestones"), *LOSE[0]).consequences] == [()]


def test_the_narrator_can_give_the_xp_alone_and_never_more_than_is_allowed():
    game = quest()
    lost = contest(game, *LOSE[0])
    lost.apply_consequences([replace(lost.consequences[0], condition=None)])
    assert (game.chronicle()[-1], game.characters["Ann"].conditions) == ("Ann gains 1 XP.", ())
    again = contest(game, *LOSE[0])
    again.apply_consequences([replace(again.consequences[0], condition=None, xp=("Sing", "swim"))])
    assert (xp(game), game.chronicle()[-1]) == (2, "Ann gains 1 XP. The Narrator chose this.")


def test_in_a_group_each_hero_has_their_own_result_as_well():
    game = quest()
    group = game.start_contest(["Ann", "Bo"], 10, kind="group", ability="Sing")
    group.choose("Heal", by="Bo")
    rolled(rolled(group, *WIN[2]), *LOSE[1])
    assert group.outcome == "victory_1"
    assert [(x.who, x.condition.modifier, len(x.xp)) for x in group.consequences] == [
        ("Ann", 15, 0),
        ("Bo", -10, 1),  # Ann's +10 for the group is less than the benefit that she has
        ("Bo", 10, 0),
    ]


def test_a_sequence_gives_xp_only_for_how_it_ends():
    game = quest()
    sequence = game.start_contest("Ann", 10, kind="scored", ability="Sing")
    assert rolled(sequence, *LOSE[2]).consequences == []
    sequence.play("switch", ability="Swim")
    rolled(sequence, *LOSE[2]).apply_consequences()
    assert game.characters["Ann"].career.taught_by == (game.characters["Ann"]["Swim"].key,)


def test_an_advance_costs_ten_and_is_written_down(ready):
    ready.advance("Ann", POINTS, KEYWORDS, raises={"Sing": 7, "Sailor": 5}, flaw="Seasick")
    ann = ready.characters["Ann"]
    assert (ann.xp, ann.career.xp_spent, ann["Knots"].rating, ann["Seasick"].flaw) == (2, 10, 25, True)
    assert ann.career.advances == (
        "Session 1: Sing +7, to 17; Sailor +5, to 20; Seasick, a new flaw; 3 points banked.",
    )
    ready.advance("Ann", raises={"Swim": 3})
    assert (ratings(ready)["Swim"], xp(ready), ready.characters["Ann"].career.banked) == (15, 2, (0, 0))


@pytest.mark.parametrize(
    ("pick", "changed"),
    [
        (Improvement("breakout", "Knots"), {"Knots": 25}),
        (Improvement("new_breakout", "Sailor", "Oars"), {"Oars": 20}),
        (Improvement("new_ability", name="Cook"), {"Cook": 10}),
        (Improvement("new_keyword", "Swim", "Dive"), {"Dive": 17}),
        (Improvement("drop_flaw", "Proud"), {"Proud": "gone"}),
        (Improvement("turn_flaw", "Proud"), {"Proud": 10}),
        (Improvement("replace", "Swim", "Old Tom"), {"Swim": "gone", "Old Tom": 12}),
    ],
)
def test_each_pick(ready, pick, changed):
    expected = {label: rating for label, rating in (ratings(ready) | changed).items() if rating != "gone"}
    with pytest.raises(hq.Refused, match="picked twice"):
        ready.advance("Ann", pick, pick)
    ready.advance("Ann", pick, POINTS)
    assert ratings(ready) == expected


@pytest.mark.parametrize(
    ("picks", "more", "complaint"),
    [
        ([POINTS], {}, "is 2 picks"),
        ([POINTS] * 3, {}, "is 2 picks"),
        ([], {"raises": {"Sing": 1}}, "0 points left"),
        ([POINTS] * 2, {"raises": {"Sing": 21}}, "20 points left"),
        ([POINTS] * 2, {"raises": {"Sing": -1}}, "not possible"),
        ([POINTS] * 2, {"raises": {"Knots": 1}}, "never go on a breakout"),
        ([POINTS] * 2, {"raises": {"Sailor": 1}}, "0 points left"),
        ([KEYWORDS] * 2, {"raises": {"Sailor": 11}}, "10 points left"),
        ([POINTS, Improvement("new_ability")], {}, "needs a name"),
        ([POINTS, Improvement("new_ability", name="sing")], {}, "already has"),
        ([POINTS, Improvement("breakout", "Sing")], {}, "cannot be done with Sing"),
        ([POINTS, Improvement("fame")], {}, "Check the advance"),
    ],
)
def test_an_advance_against_the_rules_is_refused_and_changes_nothing(ready, picks, more, complaint):
    before = ready.export()
    with pytest.raises(hq.Refused, match=complaint):
        ready.advance("Ann", *picks, **more)
    assert ready.export() == before


def test_a_fourth_flaw_is_refused(ready):
    for name in ("Rash", "Vain"):
        ready.add_ability("Ann", name)
        ready.edit_ability("Ann", name, flaw=True)
    with pytest.raises(hq.Refused, match="already has 3 flaws"):
        ready.advance("Ann", POINTS, POINTS, flaw="Shy")


def test_a_player_asks_changes_their_mind_and_the_narrator_accepts(ready):
    mine = ready.as_player("Ann")
    with pytest.raises(hq.Refused, match="Only the Narrator"):
        mine.advance("Ann", POINTS, POINTS)
    with pytest.raises(hq.Refused, match="0 of the 10 XP"):
        ready.as_player("Bo").ask_to_advance("Bo", POINTS, POINTS)
    mine.ask_to_advance("Ann", POINTS, POINTS)
    request = mine.ask_to_advance("Ann", POINTS, Improvement("new_ability", name="Cook"), raises={"Cook": 10})
    ready.rename("Ann", "Anna")
    assert [each["text"] for each in view(ready)["requests"]] == [
        "Anna asks to advance: Cook, a new ability; Cook +10, to 20."
    ]
    ready.grant_request(request)
    again = hq.Campaign()
    again.restore(ready.export())
    assert again.characters["Anna"].career.advances == ready.characters["Anna"].career.advances != ()


def test_a_player_plans_only_their_own_advance(ready):
    def plan(who):
        return keeper_of(ready).ask("plan", {"who": who, "advance": {}}, seat_of(ready, "Ann"))

    assert "drop_flaw" in [each["kind"] for each in plan("Ann")["gains"][0]]
    with pytest.raises(hq.Refused, match="your own hero"):
        plan("Bo")


def test_a_milestone_gives_an_advance_for_no_xp():
    game = quest(improvement="milestones")
    for refused in (lambda: game.advance("Ann", POINTS, POINTS), lambda: game.award_xp("Ann")):
        with pytest.raises(hq.Refused, match=r"no advance due|keep no XP"):
            refused()
    game.give_advance()
    game.advance("Ann", POINTS, POINTS)
    assert [each["career"]["due"] for each in view(game)["heroes"]] == [0, 1, 1]


def test_points_held_back_at_creation_can_win_a_roll_already_made():
    game = quest()
    game.grant_request(game.submit_character("Ann", ANN.with_changed("Sing", rating=15)))
    assert game.characters["Ann"].career.banked == (0, 18)  # 2 went on Swim
    missed = contest(game, 14, 4, ability="Swim")
    assert missed.outcome == "defeat_1"
    game.advance("Ann", raises={"Swim": 2})
    assert (missed.outcome, [each.xp for each in missed.consequences]) == ("victory_1", [()])
    game.advance("Ann", raises={"Swim": 1})  # which would lose the big success
    assert missed.outcome == "victory_1"


def test_a_rebuilt_sheet_with_points_held_back_keeps_the_record_of_advances(ready):
    ready.advance("Ann", POINTS, KEYWORDS)
    before = ready.characters["Ann"].career
    ready.add(replace(ANN, career=replace(ANN.career, banked=(0, 3))), if_present="replace")
    assert ready.characters["Ann"].career == replace(before, banked=(0, 3))


def test_a_printed_sheet_has_its_xp_and_its_flaws_rating(ready):
    page = ready.export("html").decode()
    assert f"XP <b>{ready.characters['Ann'].xp}</b>" in page and "Proud</span> <b>20</b>" in page


def test_a_table_that_plays_coins_is_sent_nothing_new(game):
    game.start_contest("Maren", 14).toss()
    shown = view(game)
    assert not any("career" in each for each in (*shown["heroes"], *shown["sheets"]))
    assert shown["bout"]["contest"].keys().isdisjoint({"tactics", "assured", "deed"})
