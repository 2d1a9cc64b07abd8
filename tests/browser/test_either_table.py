"""What must go alike on the served table and on the site. These tests know only what a page shows."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

import pytest
from playwright.sync_api import Error, expect

import hqwidgets as hq
from tests.browser.evening import BRANCHES, PRIVATE, run_the_ox, to
from tests.browser.taps import seated, tap
from tests.browser.test_book import overheard
from tests.soaks import soak

pytestmark = pytest.mark.either_table
CONTROLS = ".middle button:enabled:visible, .history button:enabled"
SECRET = "he begs them"  # in the notes of the sample's first contest


class Table(NamedTuple):
    page: Any
    screen: Any
    heard: Callable[[], str]  # all that the screen has been sent


@pytest.fixture
def table(server, site, visit):
    page = seated(visit(server.links["Narrator"]))
    screen, frames = overheard(visit, server.links["Screen"])
    return Table(
        page,
        screen,
        lambda: "".join(screen.evaluate("heard.concat(window.replies ?? [])") if site else frames),
    )


def exported(page):
    to(page, "Settings")
    with page.expect_download() as download:
        tap(page, "Whole campaign")
    return download.value.path().read_bytes()


@pytest.mark.parametrize("branch", BRANCHES, ids=lambda each: each[1])
def test_the_ox_is_run_beside_another_adventure(table, branch):
    run_the_ox(table.page, table.screen, *branch)
    assert "He is not dead" in table.heard() and [x for x in PRIVATE if x in table.heard()] == []


@pytest.mark.parametrize("seed", range(soak(1, 10)))
def test_random_taps_break_nothing_tell_no_secret_and_outlast_a_reload(table, seed):
    page, random, seen = table.page, Random(seed), []
    for _ in range(soak(60, 300)):
        controls = page.locator(CONTROLS).filter(has_not_text="Show").filter(has_not_text="Reveal")
        try:
            controls.nth(random.randrange(controls.count() or 1)).click(timeout=1_000)
        except Error:  # it went with the last tap's answer, or a dialog is in the way
            page.keyboard.press("Escape")
            to(page, "Table")
        page.wait_for_timeout(30)
        seen.append(table.screen.inner_text("body"))
        expect(page.get_by_text("Something went wrong")).to_have_count(0)
    page.keyboard.press("Escape")
    before = exported(page)
    assert exported(seated(page.reload() and page)) == before
    hq.Campaign().restore(before)
    assert len(set(seen)) > 3
    assert SECRET.encode() in before and SECRET not in table.heard()
