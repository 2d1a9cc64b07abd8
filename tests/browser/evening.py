"""The Stolen Ox, run from first scene to last by tapping, wherever the Narrator's page is served."""

from playwright.sync_api import expect

from tests.adventure.test_reading import OX
from tests.browser.taps import button, see, tap

PRIVATE = ("unbarred", "chief's son", "search to fail", "gives in at once", "peace at any", "Half", "geese")
BRANCHES = [("Minor Victory", "The ford", "The pass"), ("Minor Defeat", "The pass", "The ford")]


def to(page, tab):
    page.get_by_role("navigation").get_by_role("button", name=tab).click()


def settle(page, goal, outcome):
    """Starts a contest from its place in the text, and rules on it."""
    tap(page.get_by_role("region", name=goal), "Start the contest")
    menu = page.get_by_label("Declare the outcome")
    menu.select_option(label=menu.get_by_role("option", name=outcome).first.inner_text())
    see(page.get_by_role("article"), "The Narrator ruled it so")


def start(page, title):
    page.locator(".next-scene").filter(has_text=title).first.click()
    expect(
        page.get_by_role("article", name=title).get_by_role("button", name="End the scene")
    ).to_be_visible()


def run_the_ox(page, screen, outcome, taken, other):
    to(page, "Scenes")
    page.get_by_label("Open an adventure").set_input_files(OX)
    public = page.get_by_role("region", name="Players read this as you start each scene")
    see(public, "Smoke, wet wool", "Sleet, and no path")
    expect(public).not_to_contain_text("He is not dead")
    tap(page, "Prepare it")
    see(page, "is prepared")
    to(page, "Table")
    start(page, "The moot")
    see(screen, "Smoke, wet wool")
    tap(page.locator(".boxed").filter(has_text="He is not dead"), "Show")
    see(screen, "He is not dead")
    see(page.locator(".boxed").filter(has_text="He is not dead"), "Shown to everyone")
    tap(page, "6")
    tap(page.locator(".dice"), "Show")
    see(screen, "The byre was never barred")
    page.get_by_role("link", name="Old Reeve").first.click()
    see(page.get_by_role("dialog"), "Old Reeve")
    tap(page.get_by_role("dialog"), "Close")
    settle(page, "Get spears and horses", outcome)
    expect(page.locator(".next-scene").filter(has_text=taken)).to_be_in_viewport()
    expect(page.locator(".next-scene").filter(has_text=other)).to_have_count(0)
    start(page, taken)
    settle(page, "Get past the gate" if taken == "The ford" else "Cross before", "Minor Victory")
    start(page, "The barrow")
    tap(page.locator(".boxed").filter(has_text="Vorr pulls off"), "Show")
    see(screen, "Ask your chief what I paid him")
    settle(page, "Free the ox", "Minor Victory")
    start(page, "The ploughing")
    see(screen, "The ploughing")
    tap(page, "End the scene")
    expect(button(page, "End the scene")).to_have_count(0)
    expect(page.locator(".next-scene").filter(has_text=other)).to_have_count(0)
    to(page, "Scenes")
    page.get_by_role("article").wait_for()
    if (folded := page.get_by_text("1 finished")).count():
        folded.click()
    page.get_by_role("region", name="The Stolen Ox").get_by_text("Print or save").click()
    with page.expect_download() as download:
        button(page, "Save as an adventure").click()
    assert download.value.path().read_bytes() == OX.read_bytes()


OVERHEAR = """window.heard = [];
window.line = new BroadcastChannel("hqwidgets screen %s");
line.onmessage = ({ data }) => heard.push(JSON.stringify(data));"""


def overheard_screen(page):
    """The site's shared screen, which keeps all that it is sent in `heard`."""
    page.context.add_init_script(OVERHEAR % page.url.partition("=")[2])
    tap(page, "Invite players")
    see(page, "Phones cannot join")
    with page.context.expect_page() as opening:
        page.get_by_role("link", name="Open the shared screen").click()
    tap(page, "Close")
    return opening.value
