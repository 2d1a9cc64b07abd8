import json
from pathlib import Path

import ipywidgets
import nbformat
import pytest
from nbclient import NotebookClient

import hqwidgets as hq
from tests.serving import until

MAREN = hq.read_character("Maren: Haggle 5W, Honest Face 17")
MAKERS = {
    "sheet": lambda **more: hq.CharacterSheet(hq.Character("<b>Maren</b>"), **more),
    "board": lambda **more: hq.ContestBoard(hq.Character("<b>Maren</b>"), 14, **more),
    "dashboard": hq.Dashboard,
}


def replies_to(widget, *messages):
    replies = []
    widget.send = replies.append
    for message in messages:
        widget._handle_custom_msg(message, [])
    return replies


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_widgets_are_good_citizens(make):
    widget = make(seed=1, layout={"width": "50%"})
    assert ipywidgets.HBox([widget]).children == (widget,)
    picture = widget._picture()
    assert picture.startswith("<div") and "<b>" not in picture
    with pytest.raises(TypeError, match="campain"):
        make(campain=None)


def test_a_page_cannot_write_a_trait():
    sheet = hq.CharacterSheet(MAREN)
    before = sheet.get_state()
    sheet._handle_msg({"content": {"data": {"method": "update", "state": {"_view": "1", "_esm": "x"}}}})
    assert sheet.get_state() == before


def test_a_failure_sends_the_page_no_traceback(monkeypatch):
    sheet = hq.CharacterSheet(MAREN)
    monkeypatch.setattr(sheet._connection, "do", lambda *_: {}["a secret"])
    replies = replies_to(sheet, {"id": "1", "do": "award"}, {"id": "2", "do": 7}, "noise")
    assert [sorted(each) for each in replies] == [["error", "id"]] * 2
    assert "secret" not in json.dumps(replies)


def test_a_sheet_and_a_board_stay_in_step(game):
    sheet = hq.CharacterSheet("Maren", campaign=game)
    board = hq.ContestBoard("Maren", "Toll Captain", kind="coins", category="social", campaign=game)
    outcomes = []
    board.observe(lambda change: outcomes.append(change.new), "outcome")
    board.toss("heads", "tails")
    board.use("Haggle", "marginal")
    assert (sheet.character["Haggle"].checked, sheet.character.hero_points) == (True, 2)
    board.pass_turn()
    board.coup_de_grace()
    board.toss("heads", "tails")
    board.pass_turn()
    board.pass_turn()
    board.apply_consequences()
    assert outcomes == ["major_victory", "complete_victory"]
    assert game.characters["Toll Captain"].out_of_play


def test_a_widget_follows_another_connection(game):
    sheet = hq.CharacterSheet("Maren", campaign=game)
    with hq.Campaign.open(game.path) as elsewhere:
        elsewhere.end_session(2)
    until(lambda: sheet.character.hero_points == 5)


def test_a_sheet_alone_holds_nobody_elses_secrets(game):
    assert "Hag" not in hq.CharacterSheet("Tobin Ash", campaign=game)._view


def test_running_a_cell_again_takes_up_the_same_contest(game):
    hq.ContestBoard("Maren", 14, kind="coins", campaign=game).toss("heads", "tails")
    again = hq.ContestBoard("Maren", 14, kind="coins", campaign=game)
    again.pass_turn()
    again.pass_turn()
    assert again.outcome == "minor_victory"


def test_a_hero_point_changes_the_outcome():
    board = hq.ContestBoard(MAREN, 14, kind="d20", ability="Honest Face")
    board.roll(18, 4)
    assert board.outcome == "minor_defeat"
    board.spend_hero_point()
    assert (board.outcome, board.campaign.characters["Maren"].hero_points) == ("marginal_victory", 2)


def test_a_use_that_cannot_be_paid_for_leaves_the_turn_open():
    sheet = hq.CharacterSheet(MAREN)
    sheet.spend(3)
    board = hq.ContestBoard("Maren", 14, campaign=sheet.campaign)
    board.toss("tails", "tails")
    with pytest.raises(hq.Refused, match="no Hero Point"):
        board.use("Haggle", "marginal")
    board.use("Haggle")
    assert sheet.character["Haggle"].checked


def test_a_seed_gives_the_same_dice():
    def chronicle(seed):
        board = hq.ContestBoard([17, 12, 9], 14, kind="group", seed=seed)
        for _ in range(3):
            board.roll()
        return board.campaign.chronicle()

    assert chronicle(1) == chronicle(1) != chronicle(2)


def test_long_contests_are_played_from_python():
    wagered = hq.ContestBoard(17, 14, kind="wagered")
    wagered.play("bid", amount=15)
    wagered.roll(1, 18)  # a Major Victory: twice the bid, which leaves 14 at -16
    scored = hq.ContestBoard(17, 14, kind="scored")
    scored.play("stance", "risky", by="Obstacle")
    scored.roll(1, 18)  # 3 points, and 2 more against the risky loser
    assert (wagered.outcome, scored.outcome) == ("minor_victory", "major_victory")


def test_a_refused_call_changes_nothing(game):
    board = hq.ContestBoard("Maren", 14, kind="d20", campaign=game)
    before = game.export()
    for call in (
        lambda: board.roll(25, 4),
        lambda: hq.ContestBoard("Tobin Ash", 14, ability="Slign", campaign=game),
        lambda: hq.ContestBoard(hq.Character("Wren"), 14, kind="d21", campaign=game),
    ):
        with pytest.raises(hq.Refused):
            call()
    assert game.export() == before


@pytest.mark.filterwarnings("ignore:This board takes the table")
def test_a_cell_that_was_changed_starts_its_own_contest(game):
    hq.ContestBoard("Maren", 14, kind="d20", campaign=game)
    board = hq.ContestBoard(
        "Maren", 14, kind="d20", ability="Honest Face", instigator="second", campaign=game
    )
    board.roll(8, 4)
    assert board.outcome == "marginal_defeat"


def test_a_notebook_shows_characters_and_refusals_briefly(tmp_path):
    cells = ['import hqwidgets as hq; hq.read_character("Maren: Haggle 5W")', 'hq.CharacterSheet("Maren")']
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": tmp_path}}).execute()
    shown, refused = (cell.outputs[0] for cell in notebook.cells)
    assert shown.data["text/plain"] == "<Character Maren: Haggle 5W>"
    assert refused.traceback == [
        'Line 1: hq.CharacterSheet("Maren")',
        "Refused: Say which campaign Maren is in, with campaign=, or give a Character.",
    ]


def test_a_sheet_that_is_passed_over_for_its_namesake_is_warned_of(game):
    with pytest.warns(UserWarning, match="another sheet for Tobin Ash"):
        hq.ContestBoard("Maren", hq.read_character("Tobin Ash: Bite 15W3"), campaign=game)
    with pytest.warns(UserWarning, match="another sheet for Maren"):
        hq.CharacterSheet(hq.read_character("Maren: Juggle 17"), campaign=game)


def test_one_hero_of_a_group_rolls_and_spends(game):
    board = hq.ContestBoard(["Maren", "Tobin Ash"], 14, kind="group", campaign=game)
    board.roll(19, 4, by="Tobin Ash")
    board.roll(19, 4)
    board.spend_hero_point(by="Tobin Ash")
    assert [game.heroes[name].hero_points for name in ("Maren", "Tobin Ash")] == [3, 2]


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda board: board.play("bid", 10), "amount=10"),
        (lambda board: board.toss(["heads", "tails"]), "by itself"),
        (lambda board: board.roll((8, 4)), "of its own"),
        (lambda board: (board.roll(19, 4), board.apply_consequences()), "or pass"),
        (lambda board: hq.CharacterSheet("Maren", campaign=board.campaign).spend(-2), "from 1"),
        (lambda _: hq.Campaign("game.hq"), "Campaign.open"),
        (lambda _: hq.Character("Maren", ["Haggle"]), "as an Ability"),
        (lambda _: hq.read_character(Path("maren.txt")), "load_characters"),
        (lambda _: hq.simple_contest(17, 14, rolls=(8, 4), hero_points=1), "two numbers"),
        (lambda _: hq.d20_odds(17, 14)["victory"], "not an outcome"),
    ],
)
def test_a_natural_slip_is_refused_with_its_mend(game, slip, cause):
    with pytest.raises(hq.Refused, match=cause):
        slip(hq.ContestBoard("Maren", 14, kind="d20", campaign=game))


def test_why_gives_the_rules_that_the_contest_began_with(game):
    game.set_rules("questworlds")
    board = hq.ContestBoard("Maren", 14, kind="d20", campaign=game)
    board.roll(3, 4)
    game.set_rules("glorantha")
    assert "base 10" in board._connection.ask("rule", {"topic": "questworlds"})["html"]


def test_a_widget_has_its_view_before_its_page_hears_of_it(game, monkeypatch):
    first, opened = [], ipywidgets.Widget.open
    monkeypatch.setattr(
        ipywidgets.Widget, "open", lambda self: first.append(self.get_state().get("_view")) or opened(self)
    )
    hq.Dashboard(game), hq.ContestBoard("Maren", 14, campaign=game), hq.OddsExplorer()
    assert len([each for each in first if each]) == 3 and "null" not in first


def test_a_lone_widgets_undo_takes_back_only_what_it_shows(game):
    def undoes(widget):
        return (json.loads(widget._view)["narrator"]["undo"] or {}).get("label")

    sheet = hq.CharacterSheet("Maren", campaign=game)
    board = hq.ContestBoard("Tobin Ash", 14, kind="d20", campaign=game)
    sheet.award()
    assert (undoes(sheet), undoes(board)) == ("Maren is awarded 1 Hero Point.", None)
    board.roll(8, 4)
    assert (undoes(sheet), undoes(board)) == (None, "Tobin Ash rolls 8; Obstacle rolls 4.")


def test_ten_widgets_save_one_bundle(tmp_path):
    def saved_size(count):
        cells = ["import hqwidgets as hq", *["hq.Party()"] * count]
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
        return len(nbformat.writes(notebook))

    one = saved_size(1)
    assert one > 100_000 and saved_size(10) - one < 9 * 10_000


def test_looking_at_a_new_sheet_publishes_nothing(game):
    hq.CharacterSheet(hq.read_character("Xerxes: Poison 19"), campaign=game)
    assert game.standing("Xerxes") == "hidden"
    assert "Xerxes" not in str([game.as_screen().characters, game.as_screen().chronicle()])


@pytest.mark.parametrize("hero_side", [0, 1])
def test_a_new_character_who_faces_a_hero_on_a_board_stays_hidden(game, hero_side):
    villain = hq.read_character("Xerxes: Poison 19")
    hq.ContestBoard(*((villain, "Maren") if hero_side else ("Maren", villain)), kind="d20", campaign=game)
    assert game.standing("Xerxes") == "hidden"


@pytest.mark.parametrize("piece", [hq.ContestBoard, hq.Party, hq.Chronicle])
def test_a_notebook_saves_no_notes_of_a_scene_with_a_piece_that_does_not_show_them(game, piece):
    game.add_scene("The gate", 14, kind="d20", notes="Xanadu")
    game.start_scene("The gate", "Maren")
    assert "Xanadu" not in str(piece(campaign=game).get_state())
