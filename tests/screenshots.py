"""Makes the README's pictures by playing the sample campaign: `uv run python -m tests.screenshots`."""

import base64
import tempfile
from pathlib import Path

import pypdfium2
from playwright.sync_api import sync_playwright

import hqwidgets as hq
from hqwidgets.campaign.sample import sample
from tests.browser.guide import follow
from tests.browser.taps import seated, see, tap
from tests.browser.test_hosting import LAN_ON_LOOPBACK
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


def prepare(browser, server):
    page = seated(visit(browser, server.links["Narrator"], 1366, 860))
    tap(page, "Scenes", "Rehearse the evening")
    page.wait_for_selector(".rehearsal[aria-busy=false] .findings", timeout=120_000)
    page.screenshot(path=IMAGES / "rehearsal.png")


def play(browser, server):
    narrator = seated(visit(browser, server.links["Narrator"], 1366, 820))
    phone = seated(visit(browser, server.links["Maren"], 360, 820))
    screen = seated(visit(browser, server.links["Screen"], 1280, 720, "dark"))
    see(narrator, "Ask each player")
    narrator.wait_for_timeout(1_000)
    narrator.screenshot(path=IMAGES / "scene.png")
    tap(
        narrator, "The toll bridge", "Start the contest", "Begin", "Heads for Maren", "Tails for Toll Captain"
    )
    phone.get_by_label("How it helps").fill("Doesn’t your aunt still owe my mother a goat?")
    tap(phone, "Knows Everyone’s Cousin")
    see(narrator, "Maren offers", "Odds from here")
    narrator.wait_for_timeout(1_000)
    phone.evaluate("scrollTo(0, 0)")
    side_by_side(browser, IMAGES / "table.png", narrator, phone)
    tap(narrator, "Relevant:", "Pass", "Leave it there")
    screen.wait_for_selector(".result.final")
    screen.screenshot(path=IMAGES / "screen.png")


def teach(browser):
    with Server("learn") as server:
        pages = [seated(visit(browser, server.links["Learn"], 380, 800)) for _ in range(3)]
        for page in pages[1:]:
            tap(page, "Coins")
            page.get_by_role("button", name="2", exact=True).click()
        tap(pages[2], "Next", "Toss")
        see(pages[2], "you lead")
        side_by_side(browser, IMAGES / "lessons.png", *pages)


def guide(browser, folder):
    def picture(name, *pages):
        pages[0].wait_for_timeout(
            7_000 if name in ("rehearsal", "scene") else 1_000
        )  # until any notice has gone
        side_by_side(browser, IMAGES / f"guide-{name}.png", *pages)

    with Server(
        "serve", env={"XDG_DATA_HOME": str(folder / "guide")}, launch=("-c", LAN_ON_LOOPBACK)
    ) as server:
        page = seated(visit(browser, server.links["Narrator"], 1200, 680))
        follow(page, lambda link: visit(browser, link, 360, 680), picture)


def booklet(browser):
    page = browser.new_page()
    page.set_content(sample().export("booklet").decode())
    first = pypdfium2.PdfDocument(page.pdf(format="Letter"))[0]
    first.render(scale=1.4).to_pil().save(IMAGES / "booklet.png", optimize=True)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server("serve", env={"XDG_DATA_HOME": folder}) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        prepare(browser, server)
        play(browser, server)
        teach(browser)
        guide(browser, Path(folder))
        booklet(browser)
        own_dashboard(browser, Path(folder))


if __name__ == "__main__":
    main()
