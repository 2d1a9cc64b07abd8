"""The odds explorer and the notebook's importer, side by side under stock Voila."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.taps import button, fill, see, tap
from tests.chromium import LAPTOP, PHONE
from tests.serving import jupyter, write_notebook

CELL = """
import hqwidgets as hq, ipywidgets
def afresh(*_):
    game = hq.Campaign()
    game.add(hq.Character("Hag", (hq.Ability("Claws", 45, "physical"),)), hidden=True)
    explorer, importer = hq.OddsExplorer(14, 14, campaign=game), hq.CharacterImporter(game)
    linked, log = ipywidgets.IntText(description="Linked"), ipywidgets.Label("Heard")
    ipywidgets.link((explorer, "rating"), (linked, "value"))
    explorer.observe(lambda change: setattr(log, "value", f"{log.value} {change.new}"), "resistance")
    box.children = [again, linked, log, explorer, importer]
again = ipywidgets.Button(description="Afresh")
again.on_click(afresh)
box = ipywidgets.VBox([again])
box
"""
DRAG = """(slider) => {
    for (let value = 20; value <= 40; value++) {
        slider.value = value;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
}"""


@pytest.fixture(scope="module")
def voila(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("explorer")
    write_notebook(folder / "odds.ipynb", CELL)
    with jupyter("voila", "odds.ipynb", folder=folder) as address, browser.new_page() as page:
        page.goto(address, timeout=120_000)
        button(page, "Afresh").wait_for(timeout=120_000)
        yield page


@pytest.fixture
def page(voila):
    """New widgets on a new campaign, in a page and a kernel that the tests share."""
    voila.set_viewport_size(LAPTOP)
    voila.evaluate("document.querySelectorAll('.hq').forEach((each) => each.dataset.used = '')")
    tap(voila, "Afresh")
    expect(voila.locator("[data-used]")).to_have_count(0)
    see(voila, "Wins 74.25%")
    return voila


def headline(page):
    return expect(page.locator(".explorer").get_by_role("status"))


def test_the_page_and_a_linked_widget_move_each_other(page):
    fill(page, "Linked", "17")
    headline(page).to_contain_text("Wins 84%")
    tap(page, "Highest roll")
    headline(page).to_contain_text("Wins 60.25%")
    fill(page, "Your rating", "5w")
    expect(page.get_by_label("Linked")).to_have_value("25")
    fill(page, "Your rating", "7Q")
    see(page, "“7Q” is not a rating")
    expect(page.get_by_label("Your rating, as a slider")).to_have_value("25")


def test_a_drag_sends_only_its_first_and_latest_positions(page):
    page.get_by_label("Resistance, as a slider").evaluate(DRAG)
    expect(page.get_by_text("Heard")).to_have_text("Heard 20 40")


def test_charts_give_their_values_to_pointer_and_keyboard(page):
    grid = page.get_by_role("slider", name="The 400 rolls")
    grid.press("ArrowDown")
    see(page, "2 (Success) against 1 (Critical): Minor Defeat")
    box = grid.bounding_box()
    grid.hover(position={"x": box["width"] - 8, "y": box["height"] - 8})
    see(page, "20 (Fumble) against 20 (Fumble): Tie")
    for _ in range(3):
        page.get_by_role("slider", name="Chance of victory by rating").press("ArrowRight")
    see(page, "At 17", "Lowest roll wins 49%")


def test_an_imported_hero_appears_in_the_matrix_and_in_a_coin_contest(page):
    tap(page, "The party")
    see(page, "No party yet")
    page.get_by_label("Write-up").fill("Pell\nHero Points: 0\nPhysical: Haul 14")
    tap(page, "Read it", "Add as a hero")
    see(page, "Pell is in the campaign", "thin")
    for kind, assumption in (
        ("With coins", "goes on after a stalemate"),
        ("On the d20", "instigator wins ties"),
    ):
        tap(page, kind)
        see(page, assumption)
    page.get_by_role("button", name="outmatched").first.click()
    headline(page).to_contain_text("at 14 against 5W2")
    tap(page, "Coins")
    page.get_by_label("Claws").click()
    headline(page).to_contain_text("Pell wins 81.25%")


@pytest.mark.parametrize("light", ["true", "false"])
def test_every_page_fits_a_phone_and_is_accessible(page, light):
    page.get_by_label("Write-up").fill("Pell: Haul 14, Sing 5W")
    tap(page, "Read it", "Add as a hero")
    page.set_viewport_size(PHONE)
    page.evaluate("light => { document.body.dataset.jpThemeLight = light }", light)
    for name, words in (
        ("d20", "Choose a resistance"),
        ("Coins", "One more coin"),
        ("The party", "unsorted"),
    ):
        tap(page, name)
        see(page, words)
        assert page.locator(".explorer").evaluate("box => box.scrollWidth <= box.clientWidth")
        assert violations(page, ".hq") == []
