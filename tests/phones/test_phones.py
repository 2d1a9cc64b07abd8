"""Play in Firefox and in WebKit, at a phone's width and over plain HTTP. Python is the Narrator."""

import re
from pathlib import Path

import pytest

from tests.campaign.play import view
from tests.chromium import LAPTOP, PHONE
from tests.phones.browsers import Firefox, WebKit
from tests.phones.wifi import Wifi
from tests.serving import ForkedServer, until

BOARD = "The contest"
STYLES = Path(__file__).parents[2] / "hqwidgets" / "static" / "widgets.css"
DISPENSABLE = {"field-sizing", "user-select"}  # the one has a fallback, and the other a prefixed twin


@pytest.fixture(scope="module")
def wifi():
    with Wifi() as network:
        yield network


@pytest.fixture(scope="module", params=[Firefox, WebKit], ids=lambda each: each.__name__)
def browser(request, wifi, tmp_path_factory):
    with request.param.launch(wifi, tmp_path_factory.mktemp("profile")) as launched:
        yield launched


@pytest.fixture
def phone(browser, wifi):
    wifi.up = True
    browser.resize(**PHONE)
    yield browser
    browser.go("about:blank")


def test_the_browser_understands_every_style(phone):
    styles = re.sub(r"@font-face\{.*?\}", "", STYLES.read_text(encoding="utf-8"))
    declarations = sorted(
        set(re.findall(r"(?<=[{;])([a-z][a-z-]*):([^;{}]+?)(?:!important)?(?=[;}])", styles))
    )
    unknown = phone.run("return arguments[0].filter((each) => !CSS.supports(...each))", declarations)
    assert len(declarations) > 300
    assert [each for each in unknown if each[0] not in DISPENSABLE] == []


def test_a_coin_contest(phone, server, game):
    game.set_rules(real_dice=True)
    phone.open(server.links["Maren"])
    assert phone.run("return [innerWidth, isSecureContext]") == [PHONE["width"], False]
    contest = game.start_contest("Maren", "Toll Captain", kind="coins", category="social")
    phone.tap("Haggle", within=BOARD)
    until(lambda: view(game)["bout"]["frame"]["entries"][0]["ability"].startswith("Haggle"))
    contest.begin()
    phone.enter("What you do", "I ask after his aunt")
    until(lambda: "I ask after his aunt" in " ".join(game.chronicle()))
    contest.toss("heads", "tails")
    phone.tap("Honest Face", within=BOARD)
    phone.see("Maren offers Honest Face.", "Waiting for the Narrator…")
    contest.play(next(move for move in contest.moves if move.verb == "rule"))
    phone.see("Honest Face +1")
    contest.pass_turn()
    phone.see("Major Victory for Maren")
    phone.tap("Why?")
    phone.see("the victor may risk one last exchange")
    phone.tap("Close")
    assert game.characters["Maren"]["Honest Face"].checked


def test_a_d20_contest(phone, server, game):
    game.set_rules(real_dice=True)
    phone.open(server.links["Tobin Ash"])
    contest = game.start_contest("Tobin Ash", "Maren", kind="d20", ability="Surefooted")
    contest.choose("Honest Face", by="Maren")
    contest.begin()
    phone.see("Your turn")
    phone.enter("Die for Tobin Ash", "18")
    phone.see("Waiting for Maren…")
    contest.roll(8, by="Maren")
    phone.tap("Spend a Hero Point")
    phone.see("2 Hero Points", "Waiting for Maren…")
    contest.pass_turn(by="Maren")
    phone.see("Marginal Victory for Tobin Ash")  # a Failure bumped to a Success, and the instigator wins ties


def test_a_lesson(phone, tmp_path):
    with ForkedServer("learn", env={"XDG_DATA_HOME": str(tmp_path)}) as server:
        phone.open(server.links["Learn"])
        phone.tap("Coins", "3")
        phone.see("earns just one extra coin")
        phone.tap("2", "Next", "Toss")
        phone.see("you lead 1 : 0")
        phone.reload()
        phone.tap("Next")
        phone.see("How many coins will the Captain have left?")
        phone.tap("1", "Next", "Pass")
        phone.see("a draw costs nobody a coin")
        phone.tap("Tall Tales")
        phone.see("Minor Victory for Maren")
        phone.tap("Next lesson", "Back to all lessons")
        phone.see("1 of 5 finished")


def test_a_reconnection_after_silence_a_restart_and_a_reload(phone, wifi, server, game):
    game.start_contest("Maren", "Toll Captain", kind="coins").toss("heads", "tails")
    phone.open(server.links["Maren"])
    phone.type("How it helps", "half a thought")
    wifi.up = False  # as when a phone sleeps: nothing is closed, and nothing arrives
    game.award("Maren", 4)
    phone.see("Reconnecting…")
    wifi.up = True
    phone.see("7 Hero Points")
    phone.reload()
    assert phone.value_of("How it helps") == "half a thought"

    server.stop(9)
    phone.see("Reconnecting…")
    phone.tap("Haggle", within=BOARD)
    phone.see("1 tap waiting")
    server.start()
    phone.see("Maren offers Haggle.", "half a thought")
    phone.see_no("Reconnecting…")


def test_every_tab_of_a_player_fits_the_phone(phone, server, game):
    game.show("# The ford")
    phone.open(server.links["Maren"])
    for tab, words in {
        "Sheet": "Haggle",
        "Cast": "Tobin Ash",
        "Handouts": "The ford",
        "Chronicle": "Everyone is shown",
        "Learn": "Learn by playing",
    }.items():
        phone.tap(tab)
        phone.see(words)


def test_a_narrator_plays_and_starts_a_campaign_on_a_laptop(phone, server, game):
    phone.resize(**LAPTOP)
    phone.open(server.links["Narrator"], host="127.0.0.1")
    phone.tap("d20 contest")
    phone.tap("Tobin Ash", "Surefooted", within=BOARD)
    phone.enter("Die for Tobin Ash", "8")
    phone.enter("Die for Obstacle", "16")
    phone.see("Minor Victory for Tobin Ash")  # a Success against a Failure
    phone.tap("Campaigns")
    phone.enter("Title of the campaign", f"Ashes in {type(phone).__name__}")
    phone.see_no("Tobin Ash")
    phone.see(f"Ashes in {type(phone).__name__}")
