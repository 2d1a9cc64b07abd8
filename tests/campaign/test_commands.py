import base64
from dataclasses import replace

import pytest

from hqwidgets import Ability, Character, Condition, Refused, Settings
from hqwidgets.campaign import keeper_of
from tests.campaign.play import begin, do, major_defeat_for_the_captain, seat_of, view


def frame(game):
    return view(game)["bout"]["frame"]


def test_ruling_ending_a_session_clears_boxes_and_downgrades(game):
    do(game, "settle", bout=major_defeat_for_the_captain(game))
    do(game, "add_condition", who="Maren", condition=Condition("Hoarse", -3))
    assert game.characters["Toll Captain"].downgraded == ("social",)
    assert game.characters["Maren"]["Haggle"].checked
    game.end_session()
    maren, captain = game.characters["Maren"], game.characters["Toll Captain"]
    assert (maren["Haggle"].checked, maren.hero_points, len(maren.conditions)) == (False, 6, 1)
    assert (captain.downgraded, captain.hero_points, game.session) == ((), 1, 2)


def test_consequences_can_be_edited_or_waived_and_the_chronicle_says_so(game):
    bout = major_defeat_for_the_captain(game)
    do(game, "settle", bout=bout, consequences=[])
    assert game.chronicle(secrets=True)[-1] == "The Narrator waives the consequences for Toll Captain."
    game.undo()
    do(game, "settle", bout=bout, consequences=[{"who": "Toll Captain", "out_of_play": True}])
    assert game.chronicle(secrets=True)[-1] == "Toll Captain is out of play. The Narrator chose this."
    with pytest.raises(Refused, match="No consequences"):
        do(game, "settle", bout=bout)


def test_an_override_brings_its_own_consequences(game):
    bout = begin(game, "d20", ["Maren"], [14], goal="Climb")
    do(game, "declare", bout=bout, outcome="major_defeat")
    do(game, "settle", bout=bout)
    assert game.characters["Maren"].conditions == (
        Condition("Battered", percent=-50, bears_on=["Caravan Trader"], lapses="rest"),
    )
    with pytest.raises(Refused, match="already settled"):
        do(game, "move", bout=bout, verb="roll")


def test_a_total_of_nothing_is_not_rolled_but_can_be_declared(game):
    bout = do(game, "new_contest", kind="d20", first=["Maren"])
    do(game, "adjust", bout=bout, who="Maren", modifier=-25)
    assert "not rolled" in frame(game)["problem"]
    with pytest.raises(Refused, match="not rolled"):
        do(game, "move", bout=bout, verb="roll")
    do(game, "declare", bout=bout, outcome="complete_defeat")
    assert view(game)["bout"]["contest"]["outcome"]["name"] == "complete_defeat"


def test_modifiers_conditions_and_augments_add_up(game):
    do(game, "add_condition", who="Maren", condition=Condition("Hoarse", percent=-50))
    bout = do(game, "new_contest", kind="d20", first=["Maren"])
    do(game, "choose_ability", bout=bout, who="Maren", ability="Haggle")
    help = [{"owner": "Tobin Ash", "ability": "Easy Grin"}]
    do(game, "adjust", bout=bout, who="Maren", modifier=3, conditions=["Hoarse"], augments=help)
    assert frame(game)["entries"][0]["rating"]["total"] == 25 - 13 + 2 + 3


def test_a_shared_pool_neither_makes_nor_loses_points(game):
    game.set_rules(shared_pool=True)
    do(game, "award", who="Maren", points=-2)
    assert [each.hero_points for each in game.heroes.values()] == [7, 7, 7]
    game.end_session(1)
    game.set_rules(shared_pool=False)
    assert [each.hero_points for each in game.heroes.values()] == [4, 3, 3]


def test_points_raise_an_ability_only_where_the_preset_allows(game):
    with pytest.raises(Refused, match="never raises"):
        do(game, "raise_ability", who="Maren", ability="Haggle")
    game.set_rules("hq1")
    do(game, "raise_ability", who="Maren", ability="Caravan Trader", by=2)
    maren = game.characters["Maren"]
    assert (maren["Caravan Trader"].rating, maren["Haggle"].rating, maren.hero_points) == (19, 27, 0)


def test_a_breakout_is_typed_as_a_bonus(game):
    do(game, "edit_ability", who="Maren", ability="Tall Tales", keyword="Caravan Trader", rating="+2")
    do(game, "edit_ability", who="Maren", ability="Caravan Trader", name="Trader", rating="1W")
    assert game.characters["Maren"]["Tall Tales"].rating == 23


def test_a_scene_follows_its_opposition_through_a_change_of_name(game):
    do(game, "rename", who="Toll Captain", name="Bridge Warden")
    do(game, "edit_ability", who="Bridge Warden", ability="Stubborn", name="Mulish")
    do(game, "start_scene", scene=1, hero="Maren")
    assert [(x["name"], x["ability"]) for x in frame(game)["entries"]] == [
        ("Maren", "Haggle"),
        ("Bridge Warden", "Mulish"),
    ]


def test_scenes_keep_their_order_and_are_replaced_by_title(game):
    do(game, "move_scene", scene=4, to=0)
    game.add_scene("The broken span", 17, kind="d20")
    assert game.scenes == [
        "Lights on the marsh",
        "The toll bridge",
        "The broken span",
        "Raiders in the reeds",
    ]


def test_a_scene_added_again_stays_played_and_keeps_its_notes(game):
    do(game, "edit_scene", scene=1, notes="Typed at the table")
    do(game, "start_scene", scene=1)
    game.add_scene("The toll bridge", 17)
    assert game.adventure().scenes["The toll bridge"].notes == "Typed at the table"
    assert "The toll bridge" not in game.scenes_to_play
    with pytest.warns(UserWarning, match="The table’s stays"):
        game.add_scene("The toll bridge", 17, notes="New")
    assert game.adventure().scenes["The toll bridge"].notes == "Typed at the table"


def test_scene_odds_name_the_sheets_without_categories(game):
    assert "sort" not in repr(game.scene_odds("The toll bridge"))
    game.add(Character("Galt", (Ability("Bully", 26),)), hidden=True)
    game.add_scene("The toll", "Galt", category="social")
    assert repr(game.scene_odds("The toll")).endswith("into categories: Galt.")


def test_only_the_narrator_is_offered_a_near_name(game):
    with pytest.raises(Refused, match="Try Toll Captain"):
        game.remove("Tol Captain")
    with pytest.raises(Refused, match="Try The toll bridge"):
        game.remove_scene("Toll bridge")
    with pytest.raises(Refused) as refusal:
        keeper_of(game).state(seat_of(game, "Maren")).key_of("Tol Captain")
    assert "Toll" not in str(refusal.value)


def test_scene_odds_use_each_heros_best_ability(game):
    assert float(game.scene_odds("The broken span")["Maren"].victory) == 0.84  # 17 against 14, instigating


def test_a_name_that_is_taken(game):
    other = Character("maren", (Ability("Juggle"),))
    with pytest.raises(Refused, match="already in this campaign"):
        game.add(Character("Brannoc"), other)
    assert "Brannoc" not in game.characters
    game.add(other, if_present="keep_both")
    game.add(other, if_present="replace")
    assert [name for name, each in game.characters.items() if "Juggle" in each] == ["Maren", "maren (2)"]


@pytest.mark.parametrize(
    ("command", "args", "cause"),
    [
        ("award", {"who": "Maren", "points": -4}, "has 3 of the 4"),
        ("award", {"who": "Nobody", "points": 1}, "nobody called Nobody"),
        ("award", {"who": "Maren", "points": "many"}, "Check the points"),
        ("add_ability", {"who": "Maren", "name": "haggle"}, "already has"),
        ("add_ability", {"who": "Maren", "name": "Swim", "rating": "7Q"}, "not a rating"),
        ("add_ability", {"who": "Maren", "name": "x" * 201}, "200 characters"),
        ("describe", {"who": "Maren", "notes": "x" * 20_001}, "20000 characters"),
        ("edit_ability", {"who": "Maren", "ability": "Hagle", "name": "x"}, "Try Haggle"),
        ("remove", {"who": "Tobin Ash"}, "is in a contest"),
        ("set_standing", {"who": "Tobin Ash", "standing": "hidden"}, "is in a contest"),
        ("rename", {"who": "Maren", "name": "marsh hag"}, "already in this campaign"),
        ("move", {"bout": 1, "verb": "roll", "faces": [21, 4]}, "from 1 to 20"),
        ("new_contest", {"kind": "duel"}, "not a kind of contest"),
        ("set_rules", {"changes": {"tie": "lowest"}}, "not a setting"),
        ("set_rules", {"changes": {"resistance": "400"}}, "from 0 to 99"),
        ("set_rules", {"changes": {"resistance": "high"}}, "not a rating"),
        ("set_portrait", {"who": "Maren", "picture": base64.b64encode(b"<svg/>").decode()}, "must be a PNG"),
        (
            "set_portrait",
            {"who": "Maren", "picture": base64.b64encode(b"\x89PNG" * 60_000).decode()},
            "must be a PNG",
        ),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(game, command, args, cause):
    begin(game, "d20", ["Tobin Ash"], [14])
    before = game.export()
    with pytest.raises(Refused, match=cause):
        do(game, command, **args)
    assert game.export() == before


def test_a_purchase_waits_for_the_narrator(game):
    do(game, "ask_to_buy", seat_of(game, "Maren"), who="Maren", name="Juggle")
    assert "Juggle" not in game.characters["Maren"]
    do(game, "grant_request", request=view(game)["requests"][0]["key"])
    maren = game.characters["Maren"]
    assert (maren["Juggle"].rating, maren.hero_points, view(game)["requests"]) == (13, 2, [])


def test_a_sheet_from_a_player_cannot_bring_its_own_points(game):
    seat = seat_of(game, "Maren")
    do(game, "submit_character", seat, who="Maren", character=Character("Wren", (Ability("Sing"),), 99))
    do(game, "grant_request", request=1)
    assert (view(game, seat)["seat"]["name"], game.characters["Wren"].hero_points) == ("Wren", 3)


def test_the_recap_keeps_markup_as_text_and_secrets_out(game):
    begin(game, "d20", ["Maren"], [("Gate", 37)], goal="<b>[x](y)</b>")
    recap = game.export("chronicle").decode()
    assert r"\<b\>\[x\](y)\</b\>" in recap
    assert "17W" not in recap
    assert "17W" in game.export("chronicle", secrets=True).decode()


def test_a_replaced_sheet_stays_hidden_and_keeps_what_it_does_not_give(game):
    do(game, "add_condition", who="Marsh Hag", condition=Condition("Salted", -6))
    old = game.characters["Marsh Hag"]
    game.add(Character("Marsh Hag", (Ability("Wail"),)), if_present="replace")
    assert "Marsh Hag" not in game.heroes
    assert game.characters["Marsh Hag"] == replace(old, abilities=(Ability("Wail"),))


@pytest.mark.parametrize("kind", ["coins", "scored"])
def test_a_hidden_character_who_only_stands_by_shows_no_ability(game, kind):
    begin(game, kind, ["Maren"], ["Toll Captain", "Marsh Hag"])
    told = str(view(game, seat_of(game, "Screen")))
    assert (
        {"coins": "Halberd", "scored": "Stubborn"}[kind] in told
        and "Marsh Hag" in told
        and "Lure" not in told
    )


def test_consequences_wait_when_the_table_moves_on(game):
    bout = begin(game, "d20", ["Maren"], [14], leading=["Maren", ""])
    do(game, "move", bout=bout, verb="roll", faces=[20, 1])
    won = begin(game, "d20", ["Tobin Ash"], [14])
    do(
        game, "move", bout=won, verb="roll", faces=[2, 19]
    )  # a Hero Point is on offer, but nothing hangs on it
    do(game, "new_contest")
    assert [each["key"] for each in view(game)["narrator"]["waiting"]] == [bout]
    do(game, "move", bout=bout, verb="pass", by="Maren")
    do(game, "rename", who="Maren", name="MAREN")
    do(game, "settle", bout=bout)
    assert game.characters["MAREN"].out_of_play and view(game)["narrator"]["waiting"] == []


def test_two_conditions_of_one_name_can_be_told_apart(game):
    for _ in range(2):
        do(game, "add_condition", who="Maren", condition=Condition("Bruised", -1))
    assert [each.name for each in game.characters["Maren"].conditions] == ["Bruised", "Bruised (2)"]


def test_a_new_hero_pays_into_a_shared_pool(game):
    game.set_rules(shared_pool=True)
    game.add(Character("Wren"))
    assert game.characters["Maren"].hero_points == 12


def test_the_narrators_estimate_of_uses_runs_down(game):
    bout = begin(game, "coins", ["Maren"], ["Toll Captain"])
    do(game, "estimate_uses", bout=bout, uses=(2, 1))
    do(game, "move", bout=bout, verb="toss")
    do(game, "move", bout=bout, verb="offer", by="Maren", choice="Haggle")
    do(game, "move", bout=bout, verb="rule", choice="relevant")
    assert tuple(keeper_of(game).ask("odds", {"bout": bout})["uses"]) == (1, 1)


def test_a_player_rolls_their_own_die_against_a_bid(game):
    bout = begin(game, "wagered", ["Maren"], ["Toll Captain"], instigator="second")
    seen = view(game)["bout"]["contest"]["revision"]
    do(game, "move", bout=bout, verb="bid", by="Toll Captain", amount=9, revision=seen)
    do(game, "move", bout=bout, verb="roll", by="Toll Captain", revision=seen)
    offers = view(game, seat_of(game, "Maren"))["bout"]["contest"]["offers"]
    assert [(each["verb"], each["dice"]) for each in offers] == [("roll", ("Maren",))]


def test_ignored_results_all_wait_and_the_table_lists_the_latest(game):
    def listed():
        return [each["key"] for each in view(game)["narrator"]["waiting"]]

    in_play = begin(game, "coins", ["Maren"], [14])
    for _ in range(10):
        do(game, "declare", bout=begin(game, "d20", ["Maren"], [14]), outcome="minor_defeat")
    do(game, "put_on_table", bout=None)
    assert len(game.set_aside) == 11 and listed() == [in_play, *range(4, 12)]
    game.set_aside[-1].waive_consequences()
    assert listed() == [in_play, *range(3, 11)]


def test_declaring_the_same_outcome_never_doubles_its_consequences(game):
    do(game, "award", who="Maren", points=-3)
    bout = begin(game, "d20", ["Maren"], [14], leading=["Maren", ""])
    do(game, "move", bout=bout, verb="roll", faces=[19, 4])
    do(game, "settle", bout=bout)
    do(game, "declare", bout=bout, outcome="minor_defeat")
    assert not view(game)["bout"]["contest"]["consequences"]
    assert len(game.characters["Maren"].conditions) == 1


def test_a_hero_renamed_after_their_obstacle_cannot_begin(game):
    bout = do(game, "new_contest", kind="coins", first=["Maren"], second=[("Guard", 14)])
    do(game, "rename", who="Maren", name="Guard")
    with pytest.raises(Refused, match="a name of their own"):
        do(game, "begin", bout=bout)


def test_rules_are_set_from_settings_and_from_written_ratings(game):
    game.set_rules(Settings.of("hq2"), resistance="5W")
    assert (game.settings.ties, game.settings.resistance) == ("lowest", 25)


def test_winning_two_pairings_gives_one_benefit(game):
    game.set_rules("hq2", consequences_for="everyone", inferior_by=0)
    for hero in ("Maren", "Tobin Ash"):
        do(game, "award", who=hero, points=-3)
    bout = begin(game, "scored", ["Maren", "Tobin Ash"], ["Marsh Hag"])
    do(game, "move", bout=bout, verb="engage", by="Tobin Ash", choice="Marsh Hag")
    for pairing in (0, 1):
        do(game, "move", bout=bout, verb="roll", pairing=pairing, faces=[20, 1])
    proposed = [each["proposal"]["who"] for each in view(game)["bout"]["contest"]["consequences"]]
    assert proposed == ["Maren", "Marsh Hag", "Tobin Ash"]


def test_a_coup_de_grace_says_how_it_stands(game):
    bout = major_defeat_for_the_captain(game, then="coup")
    do(game, "move", bout=bout, verb="toss", faces=[0, 1])
    assert view(game)["bout"]["contest"]["why"].endswith("0 : 1, so Maren suffers a Major Defeat too.")


def test_a_scene_cancelled_before_it_begins_is_still_to_play(game):
    def played():
        return "The toll bridge" not in game.scenes_to_play

    do(game, "abandon", bout=do(game, "start_scene", scene=1, hero="Maren"))
    assert not played()
    do(game, "begin", bout=do(game, "start_scene", scene=1, hero="Maren"))
    do(game, "abandon", bout=do(game, "start_scene", scene=1, hero="Maren"))
    assert played()
