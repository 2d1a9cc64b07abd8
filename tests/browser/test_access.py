"""Every view, in both themes: no axe-core violation, sideways scrolling or control too small to tap."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.scenery import crowd, moments
from tests.browser.taps import seated, see, tap
from tests.chromium import LAPTOP, PHONE, TV

SMALL_CONTROLS = """() => [...document.querySelectorAll("button, select, summary, input[type=text], .tick")]
    .filter((each) => each.checkVisibility() && !each.closest(".why"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML.slice(0, 120))"""


def faults(page):
    found = []
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        expect(page.locator(".hq")).to_have_attribute("data-theme", theme)
        expect(page.locator(".stale")).to_have_count(0)
        found += [(theme, *each) for each in violations(page)]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("scrolls sideways")
    return found + page.evaluate(SMALL_CONTROLS)


def test_every_moment_of_play_on_every_seat(server, visit, game):
    sizes = {"Narrator": LAPTOP, "Maren": PHONE, "Screen": TV}
    pages = {
        label: seated(visit(server.links[label], size, reduced_motion="reduce"))
        for label, size in sizes.items()
    }
    found = {}
    for moment in moments(game, "Maren"):
        for label, page in pages.items():
            page.wait_for_timeout(200)
            found[moment, label] = faults(page)
    assert {where: each for where, each in found.items() if each} == {}


@pytest.mark.parametrize("label", ["Narrator", "Maren"])
def test_every_tab_of_a_crowded_campaign_on_a_phone(server, visit, game, label):
    crowd(game)
    page, found = seated(visit(server.links[label], PHONE, reduced_motion="reduce")), {}
    for tab in page.get_by_role("navigation", name="Pages").get_by_role("button").all():
        tab.click()
        page.wait_for_timeout(1_000)
        found[tab.inner_text()] = faults(page)
    if label == "Narrator":
        tap(page, "Invite players")
        see(page, "Replace the link")
        found["Invite"] = faults(page)
    assert len(found) >= 4
    assert {where: each for where, each in found.items() if each} == {}


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_between_sessions_and_search(server, visit, game, size):
    crowd(game)
    page = seated(visit(server.links["Narrator"], size, reduced_motion="reduce"))
    tap(page, "Between sessions")
    see(page, "End session 1")
    assert faults(page) == []
    page.keyboard.press("Escape")
    tap(page, "Search")
    page.keyboard.type("bridges")
    see(page.get_by_role("dialog"), "loses a mule")
    assert faults(page) == []


def test_the_refusal(server, visit):
    page = visit(server.links["Maren"] + "x", PHONE)
    see(page, "This link has no seat at the table")
    assert violations(page) == []
