"""What a widget shows and what is chosen on it, from Python and as a page writes it."""

import json
from fractions import Fraction

import pytest
import traitlets

import hqwidgets as hq


@pytest.fixture
def table():
    game = hq.Campaign()
    game.add([hq.read_character("Maren: Haggle 14"), hq.read_character("Tobin: Climb 17")])
    game.add(hq.read_character("Warlock: Scheme 5W"), hidden=True)
    game.add_scene("The gate", "Warlock")
    game.add_handout("Words", title="A letter")
    return game


def test_a_choice_follows_a_new_name_and_a_hero_who_leaves_is_no_longer_chosen(table):
    party, sheet = hq.Party(table, selected="tobin"), hq.CharacterSheet("Maren", campaign=table)
    traitlets.dlink((party, "selected"), (sheet, "name"))
    assert (party.selected, sheet.character.name) == ("Tobin", "Tobin")
    table.rename("Tobin", "Toby")
    sheet.award(2)
    assert (party.selected, sheet.name, table.heroes["Toby"].points) == ("Toby", "Toby", 5)
    table.remove("Toby")
    assert (party.selected, sheet.character) == (None, None)
    with pytest.raises(hq.Refused, match="shows nobody"):
        sheet.award()


def test_a_slip_is_refused_and_changes_nothing(table):
    sheet, story = hq.CharacterSheet("Maren", campaign=table), hq.Chronicle(table)
    with pytest.raises(hq.Refused, match="Try Tobin"):
        sheet.name = "Tobbin"
    with pytest.raises(hq.Refused, match="no session 2"):
        story.session = 2
    assert (sheet.name, sheet.character.name, story.session) == ("Maren", "Maren", None)
    table.end_session()
    story.session = 2
    table.undo()
    assert story.session is None


def test_two_scenes_of_one_title_are_told_apart(table):
    table.add_scene("The ford")
    table.edit_scene("The ford", title="The gate")
    scenes = hq.SceneList(table)
    scenes.set_state({"_chosen": json.loads(scenes._view)["narrator"]["upcoming"][1]["key"]})
    assert scenes.selected == "The gate (2)"


def test_a_page_can_choose_only_what_its_seat_may_see(table):
    maren = table.as_player("Maren")
    sheet, party = hq.CharacterSheet("Maren", campaign=maren), hq.Party(maren)
    others = hq.SceneList(maren), hq.Handouts(maren)
    for widget in (sheet, party, *others):
        for written in ("Warlock", "The gate", "A letter", 1, 3, ["Tobin"]):
            for trait in ("name", "selected", "_chosen", "_view", "_shows"):
                widget.set_state({trait: written})
                state = json.dumps(widget.get_state(), default=str)
                assert not [each for each in ("Warlock", "Scheme", "The gate", "A letter") if each in state]
    sheet.set_state({"name": "Tobin"})
    assert sheet.character["Climb"].rating == 17


def test_a_disabled_widget_shows_and_follows_but_its_page_changes_nothing(table):
    sheet = hq.CharacterSheet("Maren", campaign=table, disabled=True)
    sheet.set_state({"disabled": False, "name": "Tobin"})
    sheet._on_message(sheet, {"id": "1", "do": "award", "args": {"who": "Maren", "points": 1}}, [])
    assert (sheet.disabled, sheet.name, sheet.character.points) == (True, "Maren", 3)
    sheet.award()
    assert sheet.character.points == 4


def test_a_board_tells_its_score_whom_it_awaits_and_its_odds(table):
    board, heard = hq.ContestBoard(campaign=table), []
    assert (board.score, board.awaited, board.odds) == (None, (), None)
    board.observe(lambda change: heard.append(change.new and change.new.victory), "odds")
    contest = table.start_contest("Maren", 14, kind="d20")
    contest.begin()
    table.note("Nothing to do with it")
    assert (board.awaited, heard) == (("Maren",), [Fraction(297, 400)])
    contest.roll(1, 20)
    assert (board.awaited, heard[1:]) == ((), [None])
    table.start_contest("Maren", 14, kind="scored").roll(1, 4)
    assert board.score == (2, 0)  # a Minor Victory scores two


def test_a_players_board_keeps_a_hidden_total_and_the_odds_to_itself(table):
    table.start_contest("Maren", "Warlock", kind="wagered").begin()
    board = hq.ContestBoard(campaign=table.as_player("Maren"))
    assert (board.score, board.odds) == ((14, None), None)
    assert hq.ContestBoard(campaign=table).score == (14, 25)


def test_the_explorer_follows_new_names_and_a_sheets_traits_agree_when_heard(table):
    explorer = hq.OddsExplorer(
        campaign=table, kind="coins", sheets=("Maren", None), relevant={"Maren": ["Haggle"]}
    )
    odds, sheet, heard = explorer.odds, hq.CharacterSheet("Tobin", campaign=table), []
    sheet.observe(lambda change: heard.append((sheet.name, change.new.name)), "character")
    sheet.name = "Maren"
    table.rename("Maren", "Mara")
    table.edit_ability("Mara", "Haggle", name="Trade")
    assert (explorer.odds, explorer.sheets, explorer.relevant) == (odds, ("Mara", None), {"Mara": ("Trade",)})
    assert heard == [("Maren", "Maren"), ("Mara", "Mara"), ("Mara", "Mara")]
