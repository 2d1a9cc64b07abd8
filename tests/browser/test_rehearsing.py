"""The Scenes tab's odds and rehearsal, as a Narrator uses them."""

import re

import pytest
from playwright.sync_api import expect

import hqwidgets as hq
from tests.browser.axe import violations
from tests.browser.taps import button, seated, see, tap
from tests.chromium import LAPTOP, PHONE

pytestmark = pytest.mark.either_table


@pytest.fixture
def game(tmp_path):
    """Two simple contests, so that the exact odds of the first are known and an evening is quick."""
    with hq.Campaign.open(tmp_path / "game.hq") as campaign:
        campaign.add(hq.read_character("Maren\nPhysical: Climb 17, Swim 11\nHero Points 0"))
        campaign.add(hq.read_character("Tobin\nSocial: Grin 15\nHero Points 0"))
        campaign.add_scene("The wall", ("Wall", 14), kind="d20", party={"Maren": "Climb"})
        campaign.add_scene("The river", ("River", 9), kind="d20", party={"Maren": "Swim"})
        yield campaign


def finished(page):
    expect(page.get_by_role("region", name="Rehearsal")).to_have_attribute("aria-busy", "false")
    see(page, "1,000 evenings")


def chances(page):
    return [
        int(each.rstrip("%"))
        for each in page.locator("td[data-heading='On the dice alone']").all_inner_texts()
    ]


def test_a_narrator_rehearses_compares_and_fits_the_climax(server, visit, game):
    before, page = game.export(), seated(visit(server.links["Narrator"], LAPTOP))
    tap(page, "Scenes")
    see(page, "The party wins 84%", "Maren (Climb 17)")
    tap(page, "Rehearse the evening")
    finished(page)
    see(page, "party wins the climax, “The river”", re.compile("Tobin takes (next to )?no part"))

    page.get_by_label("What if").select_option(label="The lowest roll wins ties")
    see(page, "“The wall” falls from")
    finished(page)
    assert chances(page)[:2] == pytest.approx([84, 49], abs=4)

    page.get_by_label("The chance").select_option(label="3 in 10")
    tap(page, "Find it", "Rehearse with that")
    see(page, re.compile(r"River at \w+, in place of 9"), "“The river” falls from")
    finished(page)
    assert chances(page)[3] == pytest.approx(30, abs=8)
    assert violations(page) == [] and game.export() == before


def test_on_a_phone_a_rehearsal_stops_goes_on_and_follows_the_scenes(server, visit, game):
    game.add_scene("The brawl", ("Ogre", 17), kind="scored")  # long enough to be stopped
    page = seated(visit(server.links["Narrator"], PHONE, color_scheme="dark"))
    tap(page, "Scenes", "Rehearse the evening")
    see(page, "party wins the climax, “The brawl”")
    tap(page, "Stop")
    expect(button(page, "Go on")).to_be_visible()
    assert page.get_by_label("Evenings played").evaluate("bar => bar.value") < 1
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    tap(page, "Go on")
    expect(button(page, "Go on")).to_be_hidden()

    game.remove_scene("The brawl")
    see(page, "party wins the climax, “The river”")
    tap(page.get_by_role("region", name="Rehearsal"), "The wall")
    see(page, "The party wins 84%")
    tap(page, "Start the contest")
    see(page, "Maren wins 84%", "on the dice alone, and")
