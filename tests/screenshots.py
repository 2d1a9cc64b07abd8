"""Makes the README's pictures by playing the sample campaign: `uv run python -m tests.screenshots`."""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import hqwidgets as hq
from hqwidgets.campaign.sample import sample
from tests.browser.taps import fill, seated, see, tap
from tests.chromium import launch
from tests.serving import Server, readme_dashboard, write_notebook

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def side_by_side(browser, path, *pages):
    pictures = (base64.b64encode(page.screenshot()).decode() for page in pages)
    images = "".join(
        f'<img src="data:image/png;base64,{each}" style="border-radius:14px">' for each in pictures
    )
    sheet = browser.new_page(viewport={"width": 2000, "height": 1000})
    sheet.set_content(
        f'<div style="display:inline-flex;gap:16px;padding:16px;background:#8b867e">{images}</div>'
    )
    sheet.locator("div").screenshot(path=path)


def visit(browser, link, width, height, theme="light"):
    page = browser.new_page(
        viewport={"width": width, "height": height}, color_scheme=theme, reduced_motion="reduce"
    )
    page.goto(link)
    return page


def own_dashboard(browser, folder):
    write_notebook(folder / "mine.ipynb", readme_dashboard())
    with hq.Campaign.open(folder / "my-game.hq") as game:
        game.restore(sample().export())
        game.start_scene("The toll bridge", "Maren").toss("heads", "tails")
    with Server("serve", game.path, "--notebook", folder / "mine.ipynb") as server:
        pages = [
            visit(browser, server.links[x], width, 640) for x, width in (("Narrator", 1100), ("Maren", 380))
        ]
        for page in pages:
            page.wait_for_selector(".bout", timeout=120_000)
            page.wait_for_timeout(2_000)
        side_by_side(browser, IMAGES / "own-dashboard.png", *pages)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server("serve", env={"XDG_DATA_HOME": folder}) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        own_dashboard(browser, Path(folder))
        narrator, phone, screen = (
            seated(visit(browser, server.links["Narrator"], 1280, 760)),
            seated(visit(browser, server.links["Maren"], 360, 760)),
            seated(visit(browser, server.links["Screen"], 1280, 640, "dark")),
        )
        board = narrator.get_by_role("region", name="The contest")
        tap(narrator, "The toll bridge")
        tap(board, "Maren", "Haggle")
        for name in ("Maren", "Toll Captain"):
            narrator.get_by_label(f"Fully appropriate for {name}").click()
        tap(narrator, "Begin", "Heads for Maren", "Tails for Toll Captain")
        phone.get_by_label("How it helps").fill("Doesn’t your aunt still owe my mother a goat?")
        tap(phone, "Knows Everyone’s Cousin")
        see(narrator, "Maren offers", "Odds from here")
        narrator.wait_for_timeout(1_000)
        side_by_side(browser, IMAGES / "table.png", narrator, phone)

        tap(narrator, "Relevant:", "Pass", "Apply", "The broken span")
        tap(board, "Tobin Ash", "Surefooted")
        fill(narrator, "Die for Tobin Ash", "8")
        fill(narrator, "Die for Chasm", "4")
        tap(narrator, "Let it stand", "Reveal the resistance")
        see(screen, "Resistance 14")
        screen.screenshot(path=IMAGES / "screen.png")


if __name__ == "__main__":
    main()
