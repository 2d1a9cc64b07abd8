"""Whatever is offered can be done, what a button promises happens, and every seat agrees."""

from dataclasses import replace

import pytest

import hqwidgets as hq
from hqwidgets.campaign import SCREEN
from tests.campaign.play import do, seat_of, view


def contest(game, label="Narrator"):
    return view(game, seat_of(game, label))["bout"]["contest"]


def penniless(game, *names):
    for name in names or game.heroes:
        game.spend(name, 3)


def conditions(game, name):
    return [(each.name, each.modifier) for each in game.characters[name].conditions]


def test_once_the_lead_has_used_an_ability_everyone_waits_for_the_helper(game):
    game.check("Tobin Ash", "Sling")
    fight = game.start_contest(["Maren", "Tobin Ash"], 14, kind="coins")
    fight.toss("tails", "tails")
    assert contest(game)["waiting_for"] == ["Maren"]
    fight.use("Haggle")
    assert [contest(game, each)["waiting_for"] for each in ("Narrator", "Screen", "Maren")] == [
        ["Tobin Ash"]
    ] * 3
    notes = {each["label"]: each.get("note") for each in contest(game, "Tobin Ash")["offers"]}
    assert notes["Sling"] == "1 Hero Point from Maren"
    do(game, "move", seat_of(game, "Tobin Ash"), bout=1, verb="hold", by="Tobin Ash")
    assert contest(game)["waiting_for"] == ["the Narrator"]


def test_picking_the_opening_ability_is_a_turn(game):
    def awaited():
        return view(game, SCREEN)["bout"]["frame"]["waiting_for"]

    fight = game.start_contest(["Maren", "Tobin Ash"], "Marsh Hag", kind="group")
    assert awaited() == ["Maren", "Tobin Ash"]
    fight.reframe(kind="coins")
    assert awaited() == ["Maren"]
    fight.choose("Haggle")
    assert awaited() == ["the Narrator"]


@pytest.fixture
def melee(game):
    """Maren, on 6, against two obstacles of 10. She has put the first out by 6 : 0 and faces the second."""
    game.set_rules("hq2")
    penniless(game)
    fight = game.start_contest("Maren", [("Wolf", 10), ("Bear", 10)], kind="scored", ability="")
    fight.roll(1, 5)  # a Minor Victory, 2
    fight.roll(5, 1)  # a Minor Defeat, 2 against
    fight.roll(1, 15)  # a Major Victory, 3: it ends 5 : 2, a Minor Victory
    fight.play("engage", "Maren")
    return fight


def test_a_scored_contest_gives_one_benefit_at_its_end(game, melee):
    assert melee.consequences == []
    melee.roll(1, 20)  # 5 : 0, a Major Victory
    melee.apply_consequences()
    assert conditions(game, "Maren") == [("Emboldened", 6)]


def test_an_override_leaves_those_who_are_out_as_they_were(game):
    game.set_rules("hq2")
    penniless(game)
    fight = game.start_contest(
        ["Maren", "Tobin Ash"], [("Wolf", 10), ("Bear", 10)], kind="scored", ability=""
    )
    fight.choose("", by="Tobin Ash")
    fight.roll(20, 1, by="Tobin Ash")  # 0 : 5, a Major Defeat
    fight.apply_consequences()
    fight.roll(20, 1)
    fight.declare("minor_defeat")
    fight.apply_consequences()
    assert conditions(game, "Tobin Ash") == [("Injured", 0)]
    assert conditions(game, "Maren") == [("Impaired", -6)]


def test_an_outnumbered_rating_is_drawn_as_it_is_rolled(game):
    game.start_contest(["Maren", "Tobin Ash"], ("Ogre", "2W"), kind="scored").play("engage", "Ogre")
    assert contest(game)["board"]["pairings"][0]["throw"]["ratings"][1] == {"total": 19, "written": "19"}


def test_a_story_point_in_a_group_promises_what_it_does_for_the_side(game):
    game.set_rules("questworlds")
    fight = game.start_contest(["Maren", "Tobin Ash"], 10, kind="group", ability="")
    fight.choose("", by="Tobin Ash")
    fight.roll(19, 3)
    assert fight.moves[0].note == "make the score 1 : 1"
    fight.roll(19, 12)
    assert fight.moves[0].note == "make it a Standoff for the side"
    fight.play(fight.moves[0])
    assert fight.outcome == "tie"


def test_a_hero_out_of_play_can_neither_toss_nor_augment(game):
    waiting = game.start_contest("Maren", 14, kind="coins")
    waiting.begin()
    framed = game.start_contest("Tobin Ash", 14, kind="d20", ability="Sling")
    framed.choose(augments=[("Maren", "Haggle")])
    fatal = game.start_contest("Maren", 14, kind="d20")
    fatal.declare("complete_defeat")
    fatal.apply_consequences()
    for refused in (
        waiting.toss,
        lambda: waiting.moves,
        lambda: framed.choose(augments=[("Maren", "Haggle")]),
    ):
        with pytest.raises(hq.Refused, match="Maren is out of play"):
            refused()
    framed.begin()
    assert contest(game)["contestants"][0]["rating"]["total"] == 13


def test_augments_can_be_dropped_one_by_one_after_a_change_of_rules(game):
    fight = game.start_contest("Tobin Ash", 14, kind="d20", ability="Sling")
    help = [("Maren", each) for each in ("Haggle", "Tall Tales", "Honest Face")]
    fight.choose(augments=help)
    game.set_rules("hq2")
    fight.choose(augments=help[:2])
    fight.choose(augments=help[:1])
    with pytest.raises(hq.Refused, match="allow 1 augment"):
        fight.choose(augments=help[:2])


def test_a_minor_defeat_on_an_unsorted_sheet_says_why_no_box_is_checked():
    fight = hq.Campaign().start_contest(hq.read_character("Pip: Duck 13"), 14, kind="coins")
    fight.declare("minor_defeat")
    assert fight.consequences[0].sentence == "Pip checks no box, having no clear one that is marked Physical."


def test_a_bump_down_is_not_listed_as_a_number(game):
    game.add_condition("Maren", hq.Condition("Dazed", bump_down=True))
    fight = game.start_contest("Maren", 14, kind="d20", ability="Haggle")
    fight.choose(conditions=["Dazed"])
    fight.begin()
    maren = contest(game)["contestants"][0]
    assert maren["parts"] == (("Haggle", 25),)
    assert contest(game)["board"]["throw"]["sums"][0] == "From 25, a bump down"


def test_the_foes_ability_that_ends_an_exchange_is_shown_in_the_next(game):
    fight = game.start_contest("Maren", "Toll Captain", kind="coins")
    fight.toss("heads", "tails")
    fight.pass_turn()
    fight.use("Halberd")
    assert [each["ability"] for each in contest(game, "Maren")["board"]["last_uses"]] == ["Halberd"]


def test_each_duellist_sees_their_own_outcome_and_the_table_the_winners(game):
    game.start_contest("Maren", "Tobin Ash", kind="d20", ability="").choose("", by="Tobin Ash")
    game.contest.roll(19, 4)
    headlines = [contest(game, each)["outcome"]["headline"] for each in ("Maren", "Tobin Ash", "Screen")]
    assert headlines == [
        "Minor Defeat for Maren",
        "Minor Victory for Tobin Ash",
        "Minor Victory for Tobin Ash",
    ]


def test_a_secret_mastery_is_not_named_to_the_players(game):
    game.start_contest("Maren", "5W", kind="d20", ability="").roll(19, 1)
    assert "mastery" not in str(view(game, seat_of(game, "Maren")))
    assert contest(game)["board"]["throw"]["results"][0][-1] == {"cause": "mastery", "result": "Fumble"}


def test_quick_taps_on_undo_all_count_but_never_take_a_step_that_was_not_seen(game):
    for _ in range(4):
        game.award("Maren")
    seen = view(game)["narrator"]["undo"]["id"]
    assert [do(game, "undo", id=seen) for _ in range(3)] == ["Maren is awarded 1 Hero Point."] * 3
    game.award("Tobin Ash")
    with pytest.raises(hq.Refused, match="just changed"):
        do(game, "undo", id=seen)


def test_the_recap_files_a_resumed_contest_under_its_own_heading(game):
    bridge = game.start_contest("Maren", 14, kind="coins", goal="The bridge")
    bridge.begin()
    game.start_contest("Tobin Ash", 14, kind="d20", goal="The leap").roll(1, 20)
    bridge.take_up()
    bridge.declare("minor_victory")
    last_section = game.export("chronicle").decode().split("### ")[-1]
    assert last_section.startswith("Back to: The bridge") and "Minor Victory for Maren" in last_section


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda game: game.set_rules(resistance=None), "resistance cannot be left empty"),
        (lambda game: game.end_session("three"), "Check the points. It should be a whole number."),
        (lambda game: game.end_session(100), "Check the points. It can be 99 at most."),
    ],
)
def test_refusals_are_in_the_tables_words(game, slip, words):
    with pytest.raises(hq.Refused, match=words):
        slip(game)


def test_a_stalemates_consequences_are_told_from_those_of_the_end():
    game = hq.Campaign()
    game.add(*(hq.read_character(f"{name}\nSocial: Charm 17, Lie 13") for name in ("Ann", "Bo")))
    contest = game.start_contest("Ann", "Bo", kind="coins", category="social")
    for tosses in ((1, 1), (1, 1), (1, 0)):
        contest.play("continue") if any(x.verb == "continue" for x in contest.moves) else None
        contest.play("toss", dice=tosses)
        while any(each.verb == "pass" for each in contest.moves):
            contest.play("pass")
    told = [(each.who, each.reason) for each in contest.consequences]
    assert told == [("Ann", "Stalemate"), ("Bo", "Stalemate"), ("Bo", "Minor Defeat")]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda game: game.end_session(keep=3),
        lambda game: game.note("x", about=3),
        lambda game: game.start_contest("Ann", 14).offer_augment("Sing"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_refused(mistake):
    game = hq.Campaign()
    game.add(hq.read_character("Ann: Sword 17, Sing 15"))
    with pytest.raises(hq.Refused, match=r"keep|about a contest|whose ability"):
        mistake(game)


def test_a_foe_recovers_only_to_three_resolve():
    game = hq.Campaign()
    game.set_rules("questworlds")
    game.add(replace(hq.read_character("Zorv: Blade 15"), resolve=2), hidden=True)
    for _ in range(3):
        game.mend("Zorv", "resolve")
    assert game.characters["Zorv"].resolve == 3
