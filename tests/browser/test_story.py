"""The journal, handouts, scenes, the cast and the time between sessions, on every seat at once."""

import json
import re

import pytest
from playwright.sync_api import expect

import hqwidgets as hq
from hqwidgets.campaign.sample import sample
from tests.browser.taps import button, fill, seated, see, tap
from tests.chromium import PHONE, TV
from tests.serving import ForkedServer, until

pytestmark = pytest.mark.either_table

SMALL_LAPTOP = {"width": 1366, "height": 768}
FIVE = ("Maren", "Tobin Ash", "Ysolde Fenwalker", "Brannoc", "Wren")


@pytest.fixture
def page(server, visit):
    return seated(visit(server.links["Narrator"], SMALL_LAPTOP))


@pytest.fixture
def five(game):
    game.add(*(hq.read_character(f"{name}: Spear 15, Sing 17") for name in FIVE[3:]))


def tab(page, name):
    tap(page.get_by_role("navigation"), name)


def absent(page, text):
    expect(page.get_by_text(text)).to_have_count(0)


@pytest.mark.served_only
def test_notes_are_written_read_corrected_and_found(page, server, visit):
    phone = seated(visit(server.links["Maren"], PHONE))
    page.get_by_label("Write a note").fill("The postern is trapped.")
    tap(page, "Add in secret")
    page.get_by_label("Write a note").fill("The **frod** ![x](http://far.invalid/x.png) <b>is</b> deep.")
    tap(page, "Add for all")
    phone.get_by_label("Write a note").fill("I pocket the key.")
    tap(phone, "Tell only the Narrator")
    see(page, "Maren, in secret", "I pocket the key.", "<b>is</b>")
    tab(phone, "Chronicle")
    expect(phone.locator(".note strong")).to_have_text("frod")
    absent(phone, "postern")

    tap(page.get_by_role("listitem").filter(has_text="frod"), "Correct the note")
    page.get_by_label("The note", exact=True).fill("The ford is deep.")
    tap(page, "Save")
    see(phone, "The ford is deep.")
    tap(page, "Search")
    page.keyboard.type("trapped")
    tap(page.get_by_role("dialog"), "The Narrator, in secret")
    expect(page.locator(".chronicle .lines > li")).to_have_text(
        [re.compile("^in secret .*The postern is trapped.✎")]
    )


@pytest.mark.served_only
def test_a_picture_is_shrunk_shown_kept_and_sent_once(page, server, visit, game, tmp_path):
    frames = []
    listen = lambda tv: tv.on("websocket", lambda x: x.on("framereceived", lambda y: frames.append(y)))  # noqa: E731
    screen = seated(visit(server.links["Screen"], TV, before=listen))
    phone = seated(visit(server.links["Maren"], PHONE))
    wide = visit(server.links["Screen"], {"width": 3200, "height": 900})
    noise = "Array.from({length: 60000}, () => Math.random().toString(36)[5]).join(' ')"
    wide.evaluate(f"document.body.textContent = {noise}")
    wide.screenshot(path=tmp_path / "a spoiler.png")
    tab(page, "Handouts")
    page.get_by_label("A new handout’s title").fill("The ford")
    page.get_by_label("Add pictures").set_input_files(tmp_path / "a spoiler.png")
    page.get_by_label("Its words").fill("Deep and *cold*.")
    tap(page, "Show to everyone")
    for seat in (screen, phone):
        expect(seat.get_by_alt_text("The ford")).to_have_js_property("naturalWidth", 2000)
        see(seat, "Deep and cold.")
    tap(page, "Put away")
    absent(screen, "Deep and cold.")
    tap(page, "Show to everyone")
    expect(screen.get_by_alt_text("The ford")).to_be_visible()
    assert sum("base64" in each for each in frames) == 1

    fill(page, "A new handout’s title", "A warning")
    page.get_by_role("region", name="A warning").get_by_label("Show to one player").select_option(
        label="Maren"
    )
    see(phone, "For you alone · A warning")
    tap(phone, "Close A warning", "Close The ford")
    tab(phone, "Handouts")
    tap(phone, "The ford")
    see(phone, "Deep and cold.")
    assert "A warning" not in json.dumps(frames) and "spoiler" not in json.dumps(frames)


def test_a_scene_without_a_contest_is_prepared_and_played(page, server, visit, game):
    screen = seated(visit(server.links["Screen"], TV))
    tab(page, "Cast")
    page.get_by_label("Find or add a character").fill("Innkeeper")
    tap(page, "Add as known")
    tab(page, "Scenes")
    fill(page, "A new scene’s title", "Supper")
    scene = page.get_by_role("article", name="Supper")
    for tool, label, words in [
        ("Add words to read aloud", "To read aloud", "A fire burns."),
        ("Add a note", "Private notes", "The soup is poisoned."),
    ]:
        tap(scene, tool)
        scene.get_by_label(label).fill(words)
        tap(scene, "Save")
        expect(scene.get_by_label(label)).to_have_count(0)
    tap(scene, "Details", "Add…", "Innkeeper")
    fill(scene, "A new handout’s title", "The menu")
    scene.get_by_label("Shown at the start: The menu").click()
    tap(page, "Start the scene")
    see(page, "The soup is poisoned.")
    see(screen, "Supper", "A fire burns.", "Innkeeper", "The menu")
    absent(screen, "poisoned")
    tap(page, "End the scene")
    absent(screen, "Supper")


def test_a_prepared_group_of_five_takes_five_taps_at_most(five, seeded_server, visit, game):
    game.add_scene("Ambush", ("Broo", "high"), kind="group", party=FIVE)
    game.move_scene("Ambush", 0)
    page = seated(visit(seeded_server.links["Narrator"]))
    tap(page, "Ambush", "Start the contest", "Roll all", "Let all stand")
    until(lambda: game.contest.over)
    assert {each["name"] for each in game.results()} == {*FIVE, "Broo"}


def test_a_benefit_expires_for_five_in_two_taps(five, page, game):
    for name in FIVE:
        game.add_condition(name, hq.Condition("Blessed", 3))
    game.add_condition("Wren", hq.Condition("Sprain", -6))
    tap(page, "Session 1", "Clear for all: Blessed")
    absent(page, "Blessed, ")
    tap(page, "Reduce Wren’s Sprain")
    fill(page, "Base resistance", "15")
    tap(page, "End session 1")
    see(page, "Session 2")
    assert [(x.name, x.modifier) for hero in game.heroes.values() for x in hero.conditions] == [
        ("Sprain", -3)
    ]
    assert game.settings.resistance == 15


@pytest.mark.served_only
def test_an_ability_on_a_sheet_proposes_and_starts_a_contest(page, server, visit):
    phone = seated(visit(server.links["Maren"], PHONE))
    assert button(phone, "Drive Mules").bounding_box()["y"] < PHONE["height"] / 4
    tap(phone, "Haggle")
    fill(phone, "What is it for?", "A fair price")
    see(page, "Maren proposes a coin contest with Haggle: “A fair price”")
    tab(page, "Cast")
    tap(page, "Toll Captain", "Halberd", "Start a contest with it")
    expect(page.locator(".side-1 .chosen")).to_contain_text("Halberd")


def test_the_opposition_is_searched_and_a_follower_is_added(page, game):
    game.add(*(hq.Character(f"Guard {n}") for n in range(40)), hidden=True)
    tap(page, "d20 contest", "Other… Another opponent")
    page.keyboard.type("hag\n")
    expect(page.locator(".side-1 .entry .name")).to_have_text("Marsh Hag")
    tab(page, "Cast")
    page.get_by_text("Add a follower").click()
    page.get_by_label("Follower’s name").fill("Bran")
    fill(page, "Their abilities", "Spear 15, Ride 2W")
    see(page, "Follower: Bran", "2W")


@pytest.mark.parametrize(
    "taps",
    [("d20 contest", "Maren"), ("Coin contest", "Maren"), ("d20 contest", "Whole party")],
    ids=" ".join,
)
def test_a_framing_fits_a_small_laptop(five, page, game, taps):
    game.add(*(hq.Character(f"Guard {n}") for n in range(40)), hidden=True)
    board = page.get_by_role("region", name="The contest")
    tap(board, *taps)
    see(board, "Odds from here")
    box = board.bounding_box()
    assert page.evaluate("scrollY") + box["y"] + box["height"] <= SMALL_LAPTOP["height"]


@pytest.mark.served_only
def test_a_d20_table_sees_no_boxes_and_gets_a_suggestion(page, server, visit, game):
    game.set_rules("hq2")
    game.start_contest("Maren", 14, kind="d20").declare("marginal_victory")
    phone = seated(visit(server.links["Maren"], PHONE))
    tap(page, "d20 contest")
    see(page, "the cycle suggests moderate")
    tab(page, "Cast")
    tab(phone, "Sheet")
    for seat in (page, phone):
        tap(seat, "Haggle")
        see(seat, "a contest with it")
        expect(seat.locator(".box, .ability .tick")).to_have_count(0)
        assert not [
            word for word in ("categor", "physical", "fresh") if word in seat.inner_text("body").lower()
        ]


@pytest.mark.served_only
def test_the_sample_opens_on_the_story(tmp_path, visit):
    with hq.Campaign.open(tmp_path / "sample.hq") as game:
        game.restore(sample().export())
    with ForkedServer("serve", game.path) as server:
        page = seated(visit(server.links["Narrator"], SMALL_LAPTOP))
        see(page, "Forty sacks of salt", "Read the scene aloud")
        page.locator("summary", has_text="Osk’s map").click()
        tap(page, "Show Osk’s map")
        expect(page.get_by_alt_text("Osk’s map").last).to_have_js_property("naturalWidth", 1280)
        tap(page, "Undo")
        phone = seated(visit(server.links["Maren"], PHONE))
        see(phone, "Forty sacks of salt")
        phone.locator(".scene-line summary").click()
        expect(phone.locator(".scene-line summary img")).to_be_visible()
        tap(phone, "Got it")
        expect(phone.get_by_label("The coach")).to_have_count(0)
        assert button(phone, "Drive Mules").bounding_box()["y"] < PHONE["height"] / 3


def test_an_idle_table_has_first_steps_and_then_the_story_so_far(page, game):
    tap(page, "Prepare a handout")
    see(page, "Prepare a letter")
    tab(page, "Table")
    game.note("The ford is deep.")
    see(page.get_by_role("region", name="The recap"), "The ford is deep.")
    absent(page, "The story has yet to begin")
