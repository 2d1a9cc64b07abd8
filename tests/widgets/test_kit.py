"""Pictures for where no kernel runs, a widget for each panel, and what we rely on in other packages."""

import re
import warnings
from html import unescape
from pathlib import Path

import pytest
from comm.base_comm import BaseComm
from ipykernel.zmqshell import ZMQInteractiveShell

import hqwidgets as hq
from hqwidgets.widgets.pieces import TABS
from tests.adventure.test_reading import OX

DASHBOARD = Path(hq.__file__).parent / "frontend" / "dashboard"
#: For each thing that the Table tab imports from another folder or file, the widget that shows it.
PANELS = {
    "Page Outline NextScene OnShow PlayersStage ReadAloud Shown": hq.Scene,
    "TablesBoard BoutCard Requests Coach Proposal Propose": hq.ContestBoard,
    "Party": hq.Party,
    "Latest StorySoFar Chronicle Note NoteBox": hq.Chronicle,
    "CharacterSheet Builder KnownCast": hq.CharacterSheet,
    "Handouts": hq.Handouts,
    "Learn": hq.Lesson,
}
FURNITURE = "Button More Download Points Portrait Search Main Tabs Welcome SampleNotice"


def words(thing):
    html = thing._picture() if hasattr(thing, "_picture") else thing._repr_html_()
    assert "<script" not in html and "<img" not in html
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


def test_every_panel_and_tab_of_the_dashboard_has_a_widget():
    for seat in ("narrator", "player"):
        tabs = re.search(r"const TABS = \[(.*?)\]", (DASHBOARD / f"{seat}.tsx").read_text())[1]
        assert tuple(re.findall(r"\w+", tabs)) == TABS[seat]
    source = (DASHBOARD / "table.tsx").read_text() + (DASHBOARD / "player.tsx").read_text()
    drawn = set(re.findall(r"[ (>]<([A-Z]\w+)", source)) - set(re.findall(r"function (\w+)", source))
    assert "Page" in drawn and drawn <= set(" ".join([*PANELS, FURNITURE]).split())
    with pytest.raises(hq.Refused, match="Table, Cast"):
        hq.Dashboard(tab="Setings")


def test_a_character_draws_all_but_their_secrets():
    abilities = (
        hq.Ability("Warrior", 17, is_keyword=True),
        hq.Ability("Spear", keyword="Warrior", bonus=2),
        hq.Ability("<script>Rash", 15, flaw=True),
    )
    ann = hq.Character(
        "Ann", abilities, conditions=(hq.Condition("Hurt", -3),), secrets="Xanadu", notes="Xerxes"
    )
    for drawn in (words(ann), words(hq.CharacterSheet(ann))):
        assert re.search(
            r"Keywords ☐ Warrior 17 \[☐ Spear 19 \(\+2\)\] Flaws ☐ <script>Rash 15 Conditions Hurt", drawn
        )
        assert "Xanadu" not in drawn and "Xerxes" not in drawn


def test_a_contest_draws_its_dice_and_only_what_its_seat_sees():
    game = hq.Campaign()
    game.add(hq.read_character("Ann: Spear 17"))
    contest = game.start_contest("Ann", ("Ogre", 13), kind="d20", goal="Hold the door")
    assert "Ogre" in words(contest) and "Ogre" not in words(game.as_screen().contest)
    contest.roll(8, 18)
    assert "Ann (Spear 17) against Ogre (13)" in words(contest)
    assert "Ann: 8, Success Ogre: 18, Failure Minor Victory" in words(game.as_screen().contest)
    assert "13" not in words(game.as_screen().contest)
    contest.pass_turn()
    assert "Hold the door: Ann gets the better of Ogre." in words(game.recap())
    game.start_contest("Ann", 14, kind="coins").toss("heads", "tails")
    assert "heads tails 1 : 0" in words(hq.ContestBoard(campaign=game))


def test_an_adventure_draws_its_scenes_and_the_scene_widget_only_what_was_shown():
    ox, game = hq.Adventure.load(OX), hq.Campaign()
    moot = ox.scenes["The moot"]
    assert words(moot) in words(ox) and moot.contests[0].goal in words(moot) and "Captain Vorr" in words(ox)
    game.prepare(ox)
    game.start_scene("The moot", contest=None)
    scene = hq.Scene(game.as_screen())
    assert "Smoke, wet wool" in words(hq.Scene(game)) == words(scene)
    assert moot.contests[0].goal not in words(scene) + str(scene.get_state())


def test_a_board_on_a_copy_warns_of_nothing():
    game = hq.Campaign()
    game.add(hq.read_character("Ann: Spear 17"))
    game.start_contest("Ann", 14, kind="coins").begin()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert hq.ContestBoard("Ann", 14, kind="d20", campaign=game.copy()).campaign.set_aside


def test_the_private_names_that_have_no_public_way_are_still_there():
    assert "_showtraceback" in vars(ZMQInteractiveShell), (
        "server/kernel.py keeps tracebacks from players by it"
    )
    assert "_closed" in BaseComm.close.__code__.co_names, (
        "widgets/base.py tells by it that marimo closed the kit"
    )
