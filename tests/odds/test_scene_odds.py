"""A scene's odds for its party, and what the Narrator's page asks about scenes and rehearsals."""

import pytest

import hqwidgets as hq
from hqwidgets.campaign import SCREEN, Seat, keeper_of
from hqwidgets.campaign.api.scenes import scene_key
from hqwidgets.campaign.questions import rehearsal as questions
from hqwidgets.odds import live, sampling
from tests.odds.evenings import hero, table


def key_of(game, title):
    return scene_key(game._state(), title)


def answers(game, question, **arguments):
    """Each answer that a page gets, as it asks until there is no more."""
    found = [keeper_of(game).ask(question, arguments)]
    while found[-1]["more"]:
        found.append(keeper_of(game).ask(question, arguments))
    return found


def test_the_partys_odds_count_the_named_ability_and_ticked_conditions_with_and_without_a_point():
    game = table("hq1")
    game.add_condition("Ann", hq.Condition("Lame", -4))
    game.add_scene("Wall", 14, kind="d20", party={"Ann": "physical 1"})
    assert game.scene_odds("Wall").party == hq.d20_odds(15, 14, rules="hq1")
    assert "Not counted, since not ticked: Ann’s “Lame”." in repr(game.scene_odds("Wall"))
    game.frame_scene("Wall").choose(conditions=["Lame"])
    odds = game.scene_odds("Wall")
    assert odds.party.with_points == hq.d20_odds(11, 14, rules="hq1", hero_point=True)
    assert odds.party == odds["Ann"] == hq.d20_odds(11, 14, rules="hq1")
    assert odds["Bo"] == hq.d20_odds(13, 14, rules="hq1")
    assert repr(odds).startswith("The party wins ") and "Ann (physical 1 11)." in repr(odds)


def test_the_partys_coin_odds_count_its_allies():
    game = table()
    game.add_scene("Brawl", "Xan", kind="coins", party=["Ann", "Bo"])
    odds = game.scene_odds("Brawl")
    assert odds.party == hq.coin_odds((2, 1), (5, 4), allies=(2, 0), stalemate="continue")
    assert odds.party.victory > odds["Ann"].victory > odds["Bo"].victory
    assert "Ann (physical 0), helped by Bo, with 2 coins against 1." in repr(odds)


@pytest.mark.parametrize(
    ("rules", "kind", "asked"), [("lite", "d20", True), ("hq2", "coins", True), ("hq2", "d20", False)]
)
def test_categories_are_asked_for_only_where_coins_are_played(rules, kind, asked):
    game = table(rules)
    game.add(hq.read_character("Cy: Climb 17"))
    game.add_scene("Wall", 14, kind=kind)
    on_the_page = answers(game, "scene_odds", scene=key_of(game, "Wall"))[-1]["caveats"]
    assert (
        ("categories: Cy" in str(on_the_page)) == ("categories: Cy" in repr(game.scene_odds("Wall"))) == asked
    )


@pytest.mark.parametrize(("rules", "word"), [("hq2", "Tie"), ("questworlds", "Standoff")])
def test_assumptions_call_a_level_result_what_the_table_does(rules, word):
    game = table(rules)
    game.add_scene("Wall", 14, kind="d20")
    for said in (game.scene_odds("Wall").party.with_points.assumption, game.rehearse(1).assumption):
        assert f"a defeat or a {word}." in said


def test_a_groups_odds_are_exact_with_no_points_and_estimated_with_them(monkeypatch):
    monkeypatch.setattr(sampling, "PLAYS", 300)
    game, exact = table("hq2"), hq.group_odds([17, 13], [19], rules="hq2")
    game.add_scene("Ambush", "Xan", kind="group")
    party = game.scene_odds("Ambush").party
    assert party == exact and party.with_points.samples == 300
    assert party.with_points.victory > exact.victory + party.with_points.error
    game.spend("Ann", 2)
    game.spend("Bo", 1)
    assert game.scene_odds("Ambush").party.with_points == exact


def test_a_page_gets_a_scenes_estimate_in_slices(monkeypatch):
    monkeypatch.setattr(sampling, "PLAYS", 5)
    monkeypatch.setattr(live, "SLICE", 0)
    game = table("hq2")
    game.add_scene("Fight", [("Ogre", 21), ("Wolves", 12)], kind="scored")
    found = answers(game, "scene_odds", scene=key_of(game, "Fight"))
    [first], [last] = found[0]["starts"], found[-1]["starts"]
    assert len(found) == 5 and first["margin"] > last["margin"] == last["with_points"]["margin"] > 0
    assert last["who"] == "Ann (physical 0 17) and Bo (physical 0 13)"
    game.add_scene("Duel", 21, kind="scored")
    alone = answers(game, "scene_odds", scene=key_of(game, "Duel"), alone=True)[-1]["starts"]
    assert alone[0]["victory"] == float(hq.scored_odds(17, 21, rules="hq2").victory)


@pytest.fixture
def short(monkeypatch):
    """Two scenes, whose rehearsal on a page has 30 evenings and does one step for each question."""
    monkeypatch.setattr(questions, "EVENINGS", 30)
    monkeypatch.setattr(questions, "SLICE", 0)
    questions._run_of.cache_clear()
    game = table()
    game.add_scene("Toll", "Xan", kind="coins")
    game.add_scene("Wall", 14, kind="d20")
    return game


def test_a_page_gets_the_same_rehearsal_as_a_program_a_little_at_a_time(short):
    found = answers(short, "rehearse", plans=[{}])
    progress = [each["progress"] for each in found]
    assert len(found) > 60 and progress == sorted(progress) and progress[-1] == 1
    assert not found[0]["reports"] and found[-1]["reports"][0]["findings"] == short.rehearse(30).findings


def test_a_note_leaves_a_rehearsal_as_it_is_and_a_new_hero_starts_it_again(short):
    answers(short, "rehearse", plans=[{}])
    short.note("It rains.")
    assert len(answers(short, "rehearse", plans=[{}])) == 1
    short.add(hero("Cy"))
    found = answers(short, "rehearse", plans=[{}])
    assert len(found) > 1 and len(found[-1]["reports"][0]["heroes"]) == 3


def test_a_page_can_set_a_change_beside_the_plan_and_ask_for_an_opposition(short):
    wall = key_of(short, "Wall")
    both = answers(short, "rehearse", plans=[{}, {"scene": wall, "harder": 80}])[-1]
    assert len(both["reports"]) == 2 and both["differences"][0].startswith("“Wall” falls")
    advice = answers(short, "opposition_for", plan={}, scene=wall, wanted=0.5)[-1]
    assert advice["sentence"] == short.rehearse(30).opposition_for(0.5).sentence and advice["harder"] > 0
    short.remove_scene("Wall")
    assert keeper_of(short).ask("opposition_for", {"plan": {}, "scene": wall, "wanted": 0.5}) is None


def test_with_nothing_to_rehearse_a_page_is_told_why():
    assert "a scene with a contest" in answers(table(), "rehearse", plans=[{}])[0]["problem"]


@pytest.mark.parametrize("seat", [SCREEN, Seat("player", 1)])
def test_only_the_narrator_may_ask(short, seat):
    scene = key_of(short, "Wall")
    for question, arguments in {
        "rehearse": {"plans": [{}]},
        "scene_odds": {"scene": scene},
        "opposition_for": {"plan": {}, "scene": scene, "wanted": 0.5},
    }.items():
        with pytest.raises(hq.Refused, match=r"Narrator|screen"):
            keeper_of(short).ask(question, arguments, seat)
