"""A tap is kept on its device until it is acknowledged. It is then saved once, or given back."""

import json
from pathlib import Path
from urllib.request import Request

import pytest
from playwright.sync_api import expect

from tests.browser.seats import Seat
from tests.browser.taps import button, fill, seated, see, tap
from tests.chromium import LAPTOP, PHONE, PLAIN_HOST
from tests.pictures import noise
from tests.serving import ForkedServer, fetch, until

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def write(page, words):
    page.get_by_label("Write a note").fill(words)
    tap(page, "Add")


def notes(game):
    return [each["text"] for each in game.notes()]


def settled(page):
    page.wait_for_function("() => !Object.keys(localStorage).some((x) => x.includes(' outbox '))")


@pytest.fixture
def maren(server, visit):
    return Seat(visit, server.links["Maren"], PHONE, fallible=True)


@pytest.mark.parametrize("lost", ["taps", "answers"])
def test_a_note_written_in_a_blip_is_saved_once_after_a_reload(maren, game, lost):
    maren.lost = lost
    write(maren.page, "I pocket the key.")
    maren.until(lambda: maren.commands and (lost == "taps" or notes(game)), "the tap has left")
    maren.reload()
    settled(maren.page)
    assert notes(game) == ["I pocket the key."]
    expect(maren.page.get_by_label("Write a note")).to_have_value("")


def test_it_outlasts_a_replaced_link(maren, server, game):
    maren.lost = "taps"
    write(maren.page, "I pocket the key.")
    route = server.links["Narrator"].replace("/?", "/invitations?")
    seats = json.loads(fetch(Request(f"{route}&seat=player+1", method="POST")))["seats"]
    see(maren.page, "This is kept on this device", "I pocket the key.")
    maren.lost = None
    link = next(each["url"] for each in seats if each["label"] == "Maren")
    settled(seated(maren.page.goto(link.replace("127.0.0.1", PLAIN_HOST)) and maren.page))
    assert notes(game) == ["I pocket the key."]


def test_one_that_can_no_longer_be_made_is_given_back_until_it_is_dismissed(maren, game):
    number = game.as_player("Maren").note("First words")
    tap(maren.page, "Chronicle", "Correct the note")
    maren.lost = "taps"
    maren.page.get_by_label("The note", exact=True).fill("Better words")
    tap(maren.page, "Save")
    maren.until(lambda: maren.commands, "the tap has left")
    game.as_player("Maren").edit_note(number, "Other words")
    for _ in range(2):
        maren.reload()
        see(maren.page.locator(".notices"), "An earlier tap was not saved", "Better words")
    tap(maren.page, "Dismiss", "Take theirs")
    settled(maren.page)
    assert notes(game) == ["Other words"]


def test_a_served_notebook_keeps_a_tap_and_a_draft_through_a_restart(visit, game):
    with ForkedServer("serve", game.path, "--notebook", NOTEBOOKS / "table.ipynb") as server:
        page = visit(server.links["Maren"], PHONE)
        page.get_by_label("Write a note").wait_for(timeout=120_000)
        server.stop()
        write(page, "I pocket the key.")
        tap(page, "Propose a contest")
        page.get_by_label("What do you want").fill("Half a thought")
        server.start()
        until(lambda: page.wait_for_timeout(50) or notes(game), 120)
        expect(page.get_by_label("What do you want")).to_have_value("Half a thought")
        settled(page)
    assert notes(game) == ["I pocket the key."]


def test_a_phone_that_reloads_while_another_campaign_is_open_comes_back_by_itself(server, visit, game):
    narrator, phone = (
        seated(visit(server.links["Narrator"], host="127.0.0.1")),
        seated(visit(server.links["Maren"], PHONE)),
    )
    tap(narrator, "Campaigns")
    fill(narrator, "Title of the campaign", "Embers")  # no other test may leave one of this title
    see(phone, "Another campaign is open now")
    phone.reload()
    see(phone, "Your link is good")
    tap(narrator, "Campaigns", "Open The Salt Road")
    expect(button(phone, "Propose a contest")).to_be_visible()


@pytest.mark.parametrize("mishap", ["none", "reload", "offline"])
@pytest.mark.parametrize("label", ["What you do", "How it helps"])
def test_words_typed_as_play_moves_on_are_given_back(maren, game, label, mishap):
    contest, page = game.start_contest("Maren", 14, kind="coins"), maren.page
    contest.begin()
    if label == "How it helps":
        contest.toss("tails", "heads")
    page.get_by_label(label).fill("I kick the lamp over")
    page.wait_for_timeout(300)
    if mishap == "reload":
        maren.lost = "taps"
        page.goto("about:blank")
    elif mishap == "offline":
        maren.lost = "taps"
        page.keyboard.press("Tab")
    contest.declare("minor_defeat")
    if mishap == "reload":
        maren.lost = None
        page.go_back()
    elif mishap == "offline":
        maren.reload()
    see(page.locator(".notices"), "I kick")
    page.wait_for_timeout(300)  # for any refusal that would give them back a second time
    expect(page.locator(".notices").get_by_text("I kick the lamp over")).to_have_count(1)
    tap(page, "Dismiss")
    settled(page)


def test_a_tap_that_waited_offline_and_came_too_late_is_named(server, visit, game):
    (contest := game.start_contest("Maren", 14, kind="coins")).begin()
    page = seated(visit(server.links["Maren"], PHONE))
    server.stop()
    see(page, "Reconnecting…")
    tap(page, "Toss")
    contest.declare("minor_defeat")
    server.start()
    see(page, "An earlier tap was not saved (toss)")


def test_offline_a_note_can_be_written_twice_and_a_proposal_closes_its_form(maren, game):
    maren.lost = "taps"
    for _ in range(2):
        write(maren.page, "Again.")
        maren.page.wait_for_timeout(700)
    tap(maren.page, "Propose a contest", "Ask the Narrator")
    maren.reload()
    settled(maren.page)
    assert (notes(game), len(game.requests)) == (["Again."] * 2, 1)
    expect(maren.page.get_by_label("What do you want?")).to_have_count(0)


def test_a_picture_that_a_reload_drops_is_owned_up_to(server, visit):
    narrator = Seat(visit, server.links["Narrator"], LAPTOP, fallible=True)
    tap(narrator.page.get_by_role("navigation"), "Handouts")
    narrator.page.get_by_label("Add pictures").wait_for(state="attached")
    narrator.lost = "taps"
    narrator.page.get_by_label("Add pictures").set_input_files(
        {"name": "map.png", "mimeType": "image/png", "buffer": noise(1)}
    )
    narrator.reload()
    see(narrator.page.locator(".notices"), "map.png", "Choose it again")
