"""Input goes where it was meant to, news arrives, and all of it fits the page."""

import base64
from pathlib import Path

import pytest
from playwright.sync_api import expect

import hqwidgets as hq
from tests.browser.taps import button, seated, see, tap
from tests.chromium import PHONE
from tests.pictures import PLACE, opened, photo
from tests.serving import ForkedServer, until

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
PASTE = """(encoded) => {
    const clipboardData = new DataTransfer();
    const bytes = Uint8Array.from(atob(encoded), (each) => each.charCodeAt(0));
    clipboardData.items.add(new File([bytes], "a spoiler.jpg", { type: "image/jpeg" }));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


@pytest.fixture
def narrator(server, visit):
    return seated(visit(server.links["Narrator"]))


@pytest.fixture
def phone(server, visit):
    return seated(visit(server.links["Maren"], PHONE))


@pytest.fixture
def seven(game):
    game.add(
        *(hq.read_character(f"{name}: Spear 15") for name in ("Brannoc", "Wren", "Søren", "Oda Underhill"))
    )


def tab(page, name):
    tap(page.get_by_role("navigation"), name)


def test_a_pasted_picture_is_cleaned_shown_and_enlarged(narrator, phone, game):
    tab(narrator, "Handouts")
    narrator.get_by_label("A new handout’s title").wait_for()
    narrator.evaluate(PASTE, base64.b64encode(photo(size=(900, 1200))).decode())
    tap(narrator, "Show to everyone")
    tap(phone, "Enlarge")
    assert phone.get_by_role("dialog").locator("img").bounding_box()["width"] > PHONE["width"]
    [title] = game.handouts
    assert "spoiler" not in title and PLACE.encode() not in game.handout_picture(title)
    assert opened(game.handout_picture(title)).size == (1200, 900)


def test_a_closed_handout_comes_back_when_it_is_shown_again(narrator, phone, game):
    game.show("Deep and cold.", title="The ford")
    tap(phone, "Close The ford")
    expect(phone.get_by_text("Deep and cold.")).to_have_count(0)
    tab(narrator, "Handouts")
    tap(narrator, "The ford", "Show again")
    see(phone, "Deep and cold.")


def test_a_no_reaches_another_tab_and_outlasts_a_reload(narrator, phone, game):
    game.ask_to_buy("Maren", "Juggle")
    tab(phone, "Learn")
    narrator.get_by_label("Why not").fill("Not before the fair.")
    tap(narrator, "Not now")
    see(phone, "Not before the fair.")
    phone.reload()
    tap(phone, "OK")
    expect(phone.get_by_text("Not before the fair.")).to_have_count(0)


def test_a_custom_notebook_gives_a_new_player_the_builder_and_their_notices(visit, game):
    game.add(hq.Character("Wren"))
    with ForkedServer("serve", game.path, "--notebook", NOTEBOOKS / "own-dashboard.ipynb") as server:
        page = visit(server.links["Wren"], PHONE)
        expect(page.locator(".building")).to_be_visible(timeout=120_000)
        game.withdraw_request(game.submit_character("Wren", hq.read_character("Wren: Fly 19")), "No wings.")
        expect(page.get_by_text("No wings.")).to_have_count(1)


def test_your_turn_is_pinned_in_a_served_notebook(visit, game):
    game.start_contest("Maren", 14, kind="coins").toss()
    with ForkedServer("serve", game.path, "--notebook", NOTEBOOKS / "table.ipynb") as server:
        page = visit(server.links["Maren"], PHONE)
        page.locator(".turn.mine").wait_for(timeout=120_000)
        page.get_by_role("heading", level=1).scroll_into_view_if_needed()
        assert page.locator(".player").bounding_box()["height"] > PHONE["height"]
        expect(page.locator(".turn.mine")).to_be_in_viewport(ratio=0.9)


def test_an_open_chronicle_follows_a_correction(phone, game):
    number = game.note("The frod is deep.")
    for later in range(40):
        game.note(f"Later {later}")
    tab(phone, "Chronicle")
    see(phone, "The frod is deep.")
    game.edit_note(number, "The ford is deep.")
    see(phone, "The ford is deep.")


def test_a_draft_that_a_reload_brought_back_is_saved_by_the_next_tap(narrator, game):
    tab(narrator, "Settings")
    narrator.get_by_label("Title", exact=True).fill("Ashes")
    narrator.reload()
    expect(narrator.get_by_label("Title", exact=True)).to_have_value("Ashes")
    tab(narrator, "Table")
    until(lambda: narrator.wait_for_timeout(20) or game.title == "Ashes", 20)


def test_two_writers_are_shown_both_texts_and_the_loser_can_be_brought_back(narrator, game):
    game.add_scene("Supper", notes="Soup")
    tab(narrator, "Scenes")
    tap(narrator, "Supper", "Edit as text")
    narrator.get_by_label("Its text, in Markdown").fill("## Scene: Supper\n\nMine")
    game.edit_scene("Supper", notes="Theirs")
    see(narrator.get_by_role("alert"), "Theirs")
    tap(narrator, "Keep mine")
    tab(narrator, "Settings")
    narrator.get_by_text("Removed and replaced words").click()
    tap(narrator.locator(".part", has_text="Theirs"), "Bring back")
    tab(narrator, "Scenes")
    see(narrator.get_by_role("article"), "Theirs")


def test_back_in_a_lesson_leads_to_the_contents(visit):
    with ForkedServer("learn") as server:
        page = seated(visit(next(iter(server.links.values())), PHONE))
        tap(page, "Play the computer")
        page.wait_for_function("() => history.state?.open")
        page.go_back()
        expect(button(page, "Play the computer")).to_be_visible()


def test_seven_pairings_fit_a_small_screen(seven, server, visit, game):
    game.set_rules("hq2")
    contest = game.start_contest(list(game.heroes), [14] * 7, kind="scored", goal="Hold the bridge")
    contest.begin()
    contest.roll(8, 4)
    screen = seated(visit(server.links["Screen"], {"width": 1280, "height": 720}))
    expect(screen.locator(".pairing")).to_have_count(7)
    for part in screen.locator(".pairing, .bout").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_wide_table_in_a_note_scrolls_within_it(phone, game):
    game.note("\n".join("|".join([cell] * 12) for cell in ("Provisions", "-", "1")))
    tab(phone, "Chronicle")
    head, cell = (phone.locator(tag).last.bounding_box() for tag in ("th", "td"))
    assert head["x"] == cell["x"] > PHONE["width"] == phone.evaluate("document.documentElement.scrollWidth")


def test_words_are_given_back_when_their_note_or_scene_is_removed(narrator, phone, game):
    number = game.as_player("Maren").note("First")
    tap(phone, "Correct the note")
    phone.get_by_label("The note", exact=True).fill("First, and more")
    game.as_player("Maren").edit_note(number, "")
    see(phone.locator(".notices"), "First, and more")
    tab(narrator, "Scenes")
    tap(narrator, "Add a note")
    narrator.get_by_label("Private notes").fill("Half a thought")
    game.remove_scene(game.scenes[0])
    see(narrator.locator(".notices"), "Half a thought")
