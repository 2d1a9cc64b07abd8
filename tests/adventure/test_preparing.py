"""Preparing is a three-way merge, field by field, which never touches play."""

import re

import pandas
import polars
import pytest
from click.testing import CliRunner

import hqwidgets as hq
from hqwidgets.campaign import keeper_of
from hqwidgets.cli import main
from tests.adventure.test_reading import FERRY, TEXT
from tests.pictures import noise

ROAD, PRICE, WOLVES = "The washed-out road", "The price of passage", "Wolves on the far bank"
DUNN, LEAKS = "Ferryman Dunn", "He will not admit that it leaks."


def party(*names):
    return [hq.read_character(f"{name}\nPhysical: Spear 17\nSocial: Bluff 19") for name in names]


@pytest.fixture
def game():
    game = hq.Campaign(seed=1)
    game.add(*party("Pell", "Derra", "Wren"))
    game.prepare(hq.Adventure(TEXT))
    return game


def edited(*pairs):
    text = TEXT
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return hq.Adventure(text)


def steps(game):
    return keeper_of(game).store.last_id()


def test_it_is_one_step_that_says_what_it_added_and_shows_players_only_what_is_public():
    game = hq.Campaign()
    changes = game.prepare(hq.Adventure(TEXT))
    assert (steps(game), len(changes.added), changes.changed, changes.conflicts) == (1, 7, [], [])
    assert (game.title, game.scenes) == ("The Last Ferry", [ROAD, PRICE, WOLVES])
    screen = game.as_screen()
    assert (list(screen.characters), screen.handouts) == (["Old Mab"], {})
    assert "Dunn" not in str(screen.chronicle())
    game.undo()
    assert (game.scenes, dict(game.characters), game.handouts) == ([], {}, {})
    assert len(game.prepare(hq.Adventure(TEXT)).added) == 7


def test_undo_passes_over_it_once_its_words_have_been_rewritten(game):
    game.edit_scene(PRICE, notes="Mine")
    game.undo()
    assert game.adventure().scenes[PRICE].notes == "Mine"


def play_and_edit(game):
    contest = game.start_scene(PRICE, "Derra")
    contest.declare("minor_victory")
    game.show_handout("The fare")
    game.spend(DUNN, 2)
    game.check(DUNN, "Boathook")
    game.set_standing(DUNN, "known")
    game.rename(DUNN, "Old Dunn")
    game.edit_ability("Old Dunn", "Drive a Bargain", name="Wheedle")
    game.edit_scene(PRICE, title="The ferry", notes="Mine")
    game.move_scene(WOLVES, 0)
    game.remove_scene(ROAD)
    game.remove("Old Mab")


@pytest.mark.parametrize("restored", [False, True])
def test_again_it_changes_nothing_whatever_was_done_at_the_table(game, restored):
    play_and_edit(game)
    if restored:
        exported, game = game.export(), hq.Campaign()
        game.restore(exported)
    before = steps(game)
    assert repr(game.prepare(hq.Adventure(TEXT))) == "Nothing needed changing."
    assert steps(game) == before


def test_a_change_in_the_text_follows_a_rename_and_leaves_play_alone(game):
    play_and_edit(game)
    changes = game.prepare(
        edited("Bargain 3W", "Bargain 5W", "Get the herd aboard", "Cross", ", Stony Silence 15", "")
    )
    dunn = game.characters["Old Dunn"]
    assert changes.changed == ["the goal of the scene “The ferry”", "the abilities of the character Old Dunn"]
    assert (changes.added, changes.conflicts) == ([], [])
    assert (dunn["Wheedle"].rating, dunn["Boathook"].checked, dunn.points) == (25, True, 1)
    assert "Stony Silence" not in dunn and game.standing("Old Dunn") == "known"
    scene = game.adventure().scenes["The ferry"]
    assert (scene.goal, scene.notes, game.scenes_to_play) == ("Cross", "Mine", [WOLVES])


def test_where_both_have_changed_the_tables_stays_until_the_text_is_taken(game):
    game.edit_scene(PRICE, notes="Mine")
    game.frame_scene(ROAD).edit_obstacle("Mud", resistance=17)
    text = edited(LEAKS, "Theirs", "(moderate)", "(high)")
    for _ in range(2):
        mud, notes = game.prepare(text).conflicts
        assert [(x.table, x.text) for x in (mud, notes)] == [("17", "high"), ("Mine", "Theirs")]
    assert game.prepare(text, take=[notes]).conflicts == [mud]
    scenes = game.adventure().scenes
    assert (scenes[PRICE].notes, scenes[ROAD].opposition) == ("Theirs", [("Mud", 17)])
    assert "Mine" in [each["text"] for each in game.earlier()]


def test_what_has_been_shown_or_met_is_never_changed_unasked(game):
    game.start_scene(PRICE)
    game.show_handout("The fare")
    changes = game.prepare(edited("one cow", "a secret", "Standing: known", "Standing: hidden"))
    assert (len(changes.conflicts), game.standing("Old Mab")) == (2, "known")
    assert "secret" not in game.as_screen().handouts["The fare"]


def test_what_is_gone_from_the_text_stays_and_what_is_new_takes_its_place_in_the_order(game):
    whole = re.search(f"(?s)## Scene: {PRICE}.*?(?=\n## )", edited().text)[0]
    changes = game.prepare(edited(whole, "## Scene: Supper\n\nSoup.\n"))
    assert (changes.added, changes.left) == (["the scene “Supper”"], [f"the scene “{PRICE}”"])
    assert game.scenes == [ROAD, "Supper", PRICE, WOLVES]


def test_scenes_follow_a_new_order_in_the_text():
    game = hq.Campaign()
    for order in ("ABC", "CAB"):
        game.prepare(hq.Adventure("# T\n" + "".join(f"## Scene: {each}\n" for each in order)))
        assert game.scenes == list(order)


def test_a_removed_scene_that_the_text_has_changed_comes_back_only_if_taken(game):
    game.remove_scene(PRICE)
    assert len(game.prepare(edited(LEAKS, "New")).conflicts) == 1 and PRICE not in game.scenes
    game.prepare(edited(LEAKS, "New"), take=True)
    assert game.scenes == [ROAD, PRICE, WOLVES]


def test_a_new_title_doubles_nothing_and_another_adventure_overwrites_nothing(game):
    assert not game.prepare(edited("The Last Ferry", "The Ferry"), "The Last Ferry").added
    assert game.adventures == ["The Ferry"]
    game.prepare(
        hq.Adventure(f"# Sequel\n## Scene: {PRICE}\nOther notes\n## Character: Pell\n- Mental: Lie 9")
    )
    assert game.adventure().scenes[PRICE].notes == LEAKS and len(game.scenes) == 4
    assert "Lie" not in game.characters["Pell"] and game.standing("Pell (2)") == "hidden"


def test_a_tables_own_rules_are_not_replaced_unasked():
    game = hq.Campaign()
    game.set_rules("questworlds")
    game.add(*party("Pell"))
    game.prepare(hq.Adventure(TEXT))
    assert game.settings.based_on == "questworlds" and game.start_scene(ROAD)
    (new := hq.Campaign()).prepare(edited("lite", "hq2"))
    assert new.settings.based_on == "hq2"


def test_a_scene_that_names_an_absent_hero_starts_and_takes_them_when_they_come(game):
    text = edited("- Against: Mud", "- Party: Maren (Wade)\n- Against: Mud")
    game.prepare(text)
    assert "Pell" in repr(game.scene_odds(ROAD)).splitlines()[0]
    game.add(hq.read_character("Maren: Wade 9, Run 19"))
    game.prepare(text)
    assert "Maren (Wade 9)" in repr(game.scene_odds(ROAD)).splitlines()[0]


def test_three_wolves_are_three_contestants_with_the_odds_of_three_like_obstacles(game):
    game.add_scene("Like it", [("A", 19), ("B", 19), ("C", 19)], kind="group", instigator="second")
    assert game.scene_odds(WOLVES).party.victory == game.scene_odds("Like it").party.victory
    game.start_scene(WOLVES).declare("minor_victory")
    foes = [(row["name"], row["rating"]) for row in game.results() if row["side"]]
    assert foes == [("Marsh Wolf", 19), ("Marsh Wolf 2", 19), ("Marsh Wolf 3", 19)]


def test_a_picture_that_cannot_be_read_is_a_doubt_with_its_line(game, tmp_path):
    (tmp_path / "a.png").write_text("no picture")
    (tmp_path / "a.md").write_text("# A\n## Character: B\n## Handout: C\n![](a.png)")
    [doubt] = game.prepare(hq.Adventure.load(tmp_path / "a.md")).doubts
    assert (doubt.line, "must be a PNG" in doubt.message, game.handout_picture("C")) == (4, True, b"")


def test_a_second_table_gets_the_edits_and_nothing_of_the_firsts_play(game):
    play_and_edit(game)
    game.frame_scene(WOLVES).enter("Pell", 0)
    game.edit_handout("The fare", image=noise(1))
    second = hq.Campaign(seed=2)
    second.add(*party("Oda", "Brannoc"))
    second.prepare(game.adventure())
    dunn = second.characters["Old Dunn"]
    assert (second.standing("Old Dunn"), dunn.points, dunn["Boathook"].checked) == ("hidden", 3, False)
    assert (second.session, second.as_screen().handouts, second.handout_picture("The fare")) == (
        1,
        {},
        noise(1),
    )
    for title in (WOLVES, "The ferry"):
        contest = second.start_scene(title)
        while not contest.over:
            contest.play(contest.moves[0])
    assert {row["name"] for row in second.results() if row["hero"]} == {"Oda", "Brannoc"}


def cell(game, notes="Slippery", resistance=14):
    game.add_handout("North is up.", title="Map")
    game.add_scene("The ford", [DUNN, ("Mud", resistance)], kind="group", notes=notes, handouts="Map")


def test_a_cell_that_says_what_it_said_undoes_nothing_and_doubles_nothing(game):
    cell(game)
    game.edit_scene("The ford", title="The crossing", notes="Mine")
    game.edit_handout("Map", title="Chart", text="South is up.")
    game.rename(DUNN, "Old Dunn")
    before = steps(game)
    cell(game)
    assert steps(game) == before
    cell(game, resistance=17)
    scene = game.adventure().scenes["The crossing"]
    assert (scene.notes, scene.opposition, scene.handouts) == ("Mine", ["Old Dunn", ("Mud", 17)], ("Chart",))
    with pytest.warns(UserWarning, match="“Mine”, and the text says “Icy”"):
        cell(game, notes="Icy", resistance=17)
    assert game.adventure().scenes["The crossing"].notes == "Mine"


def test_a_cell_corrects_its_handout_until_that_has_been_shown(game):
    for text in ("Nroth", "North"):
        game.add_handout(text, title="Map")
    game.show_handout("Map")
    for _ in range(2):
        game.add_handout("A secret way", title="Map")
    assert (game.as_screen().handouts, len(game.handouts)) == ({"Map": "North"}, 3)


def test_the_shell_prepares_and_exports(tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)))
        assert result.exit_code == 0, result.output
        return result.stdout

    path = tmp_path / "a.hq"
    assert WOLVES in run("import", FERRY, "--into", path)
    assert run("import", FERRY, "--into", path) == "Nothing needed changing.\n"
    assert hq.Adventure(run("export", path, "--format", "adventure")) == hq.Adventure(TEXT)
    run("export", path, "-o", tmp_path / "a.zip")
    assert hq.Adventure.load(tmp_path / "a.zip") == hq.Adventure(TEXT)
    assert LEAKS in run("export", path, "--format", "booklet")


@pytest.mark.parametrize("format", ["adventure", "booklet"])
def test_a_player_gets_neither(game, format):
    with pytest.raises(hq.Refused):
        game.as_player("Pell").export(format)
    with pytest.raises(hq.Refused):
        keeper_of(game).ask("export", {"format": format, "secrets": True}, game.as_player("Pell")._seat)


def test_the_booklet_has_the_scenes_own_odds_and_keeps_words_as_words(game):
    game.edit_scene(ROAD, title="<i>Road", notes="<script>")
    booklet = game.export("booklet").decode()
    assert "<script>" not in booklet and "<i>Road" not in booklet
    # 17 against 14, where the instigator wins ties.
    chance = hq.d20_odds(17, 14, ties="instigator").victory
    assert f"<th>Pell (Spear 17)</th><td>{float(chance):.1%}</td>" in booklet
    assert "Marsh Wolf 3 (Run Down 19)" in booklet and "nine coins" in booklet


@pytest.mark.parametrize("shape", [list, pandas.DataFrame, polars.DataFrame])
def test_rows_of_abilities_are_added_with_who_is_hidden(game, shape):
    game.add_ability("Pell", "Unrated")
    (other := hq.Campaign()).add(shape(game.abilities()))
    assert other.abilities() == game.abilities()
    assert list(other.as_screen().characters) == ["Pell", "Derra", "Wren"]


@pytest.mark.parametrize(("scene", "wanted"), [(ROAD, 0.5), (WOLVES, 0.5), (PRICE, 0.6), (PRICE, 0.9)])
def test_advice_is_applied_once_and_the_next_rehearsal_is_the_what_if(game, scene, wanted):
    rehearsed = {
        "times": 200,
        "scenes": scene,
        "spend": "needed" if scene == PRICE else "never",
        "progress": False,
    }
    advice = game.rehearse(**rehearsed).opposition_for(wanted)
    what_if = game.rehearse(harder={scene: advice.harder}, **rehearsed).odds[scene]
    assert advice.harder
    for _ in range(2):
        advice.apply()
    for odds in (game.rehearse(**rehearsed).odds[scene], game.scene_odds(scene).party):
        assert odds.victory == pytest.approx(what_if.victory, abs=0.1)
    game.frame_scene(scene).reframe(instigator="both" if scene != PRICE else "second")
    with pytest.raises(hq.Refused, match="Rehearse it again"):
        advice.apply()


def test_a_coin_contest_is_made_harder_by_points_and_an_ally():
    game = hq.Campaign()
    game.add(*party("Pell", "Derra"))
    game.add(hq.read_character("Hag\nSocial: Lure 17"), hidden=True)
    game.add_scene("Marsh", "Hag", kind="coins", category="social", party=["Pell", "Derra"])
    keeper_of(game).do("make_harder", {"scene": 1, "harder": 5})
    # Six uses in all, evened up between her and a new ally.
    assert "- Against: Hag (3 uses), An ally (14, 3 abilities)\n" in game.adventure().text
    assert game.characters["Hag"].points == 0
    promised = game.scene_odds("Marsh").party.victory
    assert (game.start_scene("Marsh").odds.victory, game.characters["Hag"].points) == (promised, 2)


def test_advice_on_a_foe_who_returns_changes_only_that_scene_and_goes_to_the_next_table(game):
    game.add_scene("Again", DUNN, kind="coins", category="social")
    advice, before = (
        game.rehearse(200, scenes="Again").opposition_for(0.9),
        game.scene_odds(PRICE).party.victory,
    )
    what_if = game.rehearse(200, scenes="Again", harder={"Again": advice.harder}).odds["Again"].victory
    advice.apply()
    assert advice.harder and game.scene_odds(PRICE).party.victory == before
    assert game.rehearse(200, scenes="Again").odds["Again"].victory == pytest.approx(what_if, abs=0.08)
    (second := hq.Campaign()).add(*game.heroes.values())
    second.prepare(game.adventure())
    assert second.scene_odds("Again").party.victory == game.scene_odds("Again").party.victory


def test_several_rehearsals_stand_side_by_side(game):
    one, two, three = (game.rehearse(20, scenes=ROAD, harder={ROAD: each}) for each in (0, 6, 12))
    for shown, names in (
        (one.beside(two, three), 3),
        (one.beside([two, three], list("abc")), 3),
        (one.beside(two), 2),
    ):
        assert len({row["rehearsal"] for row in shown.rows()}) == names


def test_the_booklet_has_the_rules_of_every_contest_in_it(game):
    game.set_rules("questworlds")
    assert "How a coin contest ends" in game.export("booklet").decode()


@pytest.mark.parametrize("more", ["", "A new line.\n\n"])
def test_a_plain_heading_that_is_made_a_scene_keeps_what_was_played(more):
    def notes(lead, more=""):
        parts = (f"## {lead.format(n)} {x}\n\n{more}Of {x}.\n\n" for n, x in enumerate(("Feast", "Bog"), 1))
        return hq.Adventure("# The Feather\n\n" + "".join(parts))

    (game := hq.Campaign()).prepare(notes("{}."))
    game.start_scene("1. Feast")
    changes = game.prepare(notes("Scene {}:", more))
    assert (changes.added, game.scenes, game.scenes_to_play) == ([], ["Feast", "Bog"], ["Bog"])
    assert game.adventure().text == notes("Scene {}:", more).text


def test_notes_with_no_heading_are_reported_as_added_and_their_scene_lines_are_doubts():
    with pytest.warns(UserWarning):
        notes = hq.Adventure(
            "Scene 1 - the road\nMud.\nScene 2 is short. Skip it.\n\nScene 3: the toll\nA bar."
        )
    changes = hq.Campaign().prepare(notes)
    assert changes.added == ["the adventure “Untitled adventure”"]
    assert [each.line for each in changes.doubts] == [1, 5]


@pytest.mark.parametrize(("said", "kind"), [("group simple", "group"), ("extended", "scored")])
def test_a_contest_can_go_by_heroquest_2_s_name_for_it(said, kind):
    adventure = hq.Adventure(f"# A\n- Rules: hq2\n## Scene: B\n- Contest: {said}\n- Against: Mud (14)")
    assert adventure.scenes["B"].kind == kind


def test_a_doubt_advises_what_to_write():
    with pytest.warns(UserWarning):
        extended, bog = hq.Adventure("## Scene: B\n- Contest: extended\n- Against: Deep Bog 17").doubts
    assert "“scored” or “wagered”" in extended.message and "Write “Deep Bog (17)”" in bog.message
