"""Each step of docs/guide.md, with its own texts. Its test and its pictures both go this way."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.evening import start, to
from tests.browser.taps import button, fill, seated, see, tap

GUIDE = (Path(__file__).parents[2] / "docs" / "guide.md").read_text(encoding="utf-8")
HEROES, NOTES = (GUIDE.partition(f"```{kind}\n")[2].partition("```")[0] for kind in ("text", "markdown"))


def follow(page, open_phone, picture):
    """Gives the recap. `picture` is told each picture's name, and the pages that it shows."""
    tap(page, "Start your own campaign", "HeroQuest 2")
    page.get_by_label("Title of the campaign").fill("River Traders")
    tap(page, "Start the campaign")
    expect(page.get_by_role("heading", level=1)).to_have_text("River Traders")

    to(page, "Cast")
    tap(page, "Import")
    page.get_by_label("Write-up").fill(HEROES)
    tap(page, "Read it")
    see(page, "No doubts")
    picture("heroes", page)
    tap(page, "Add 2 heroes")

    to(page, "Scenes")
    page.get_by_label("Open an adventure").set_input_files(
        {"name": "ford.md", "mimeType": "", "buffer": NOTES.encode()}
    )
    tap(page, "Prepare it")
    see(page, "is prepared")
    tap(page, "Rehearse the evening")
    see(page, "1,000 evenings")
    picture("rehearsal", page)

    tap(page, "Invite players", "Let phones join")
    expect(page.get_by_alt_text("QR code for Tobin Ash")).to_be_visible()
    link = page.get_by_role("region", name="Invitation for Maren").get_by_role("link").inner_text()
    phone = seated(open_phone(link))
    tap(page, "Close")

    to(page, "Table")
    start(page, "The ford")
    see(phone, "The river is over the stones")
    picture("scene", page, phone)
    tap(page.locator(".boxed").filter(has_text="The end is clean"), "Show")
    see(phone, "A knife did this")
    assert "cut his own rope" not in phone.content()

    tap(page, "Start the contest")
    tap(phone, "Help Tobin Ash")
    phone.get_by_label("How does it help?").fill("I sound the bed with my staff.")
    tap(phone.get_by_role("dialog"), "Staff Fighting")
    see(page, "I sound the bed with my staff.")
    picture("help", page, phone)
    tap(page, "Grant")
    see(page.get_by_role("region", name="The contest"), "I sound the bed with my staff.")
    fill(page, "Die for Tobin Ash", "12")
    fill(page, "Die for The river", "3")
    tap(page, "Let it stand", "Apply")
    phone.get_by_label("What happened?").fill("Tobin wades ahead, but not all the mules follow his lantern.")
    tap(phone, "Add the line")
    see(page, "the mules follow his lantern")

    start(page, "The far bank")
    tap(page, "Start the contest", "Begin", "Roll the round")
    expect(page.locator(".die.rolled").first).to_be_visible()
    picture("fight", page)
    onward = page.get_by_role("button", name=re.compile("^(Let it stand|Roll the round)")).first
    while not page.locator(".result.final").count():
        onward.dispatch_event("click") if onward.count() else None
        page.wait_for_timeout(350)  # so that it is no double tap
    if button(page, "Apply").count():
        tap(page, "Apply")

    tap(page, "Session 1")
    page.get_by_text("The recap, to send").click()
    see(page.get_by_role("dialog"), "the mules follow his lantern")
    picture("recap", page)
    with page.expect_download() as download:
        tap(page.get_by_role("dialog"), "Download the recap")
    tap(page, "End session 1")
    see(page, "Session 2")
    return download.value.path().read_text(encoding="utf-8")
