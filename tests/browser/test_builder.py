"""Creating a character, as the Narrator and on a player's phone."""

import pytest
from playwright.sync_api import expect

from hqwidgets import Character
from tests.browser.axe import violations
from tests.browser.taps import button, fill, seated, see, tap
from tests.chromium import PHONE

pytestmark = pytest.mark.either_table

STORY = "Pell is a wheelwright with a booming laugh, who never forgives."


@pytest.fixture
def game(game):
    game.add(Character("Newcomer"))
    return game


def touch(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).tap()


@pytest.mark.served_only
def test_a_player_marks_phrases_and_keeps_the_draft_until_it_is_accepted(server, visit, game):
    narrator = seated(visit(server.links["Narrator"]))
    phone = seated(visit(server.links["Newcomer"], PHONE, has_touch=True))
    fill(phone, "Name", "Pell")
    touch(phone, "Write 100 words")
    phone.get_by_label("Who are they").fill(STORY)
    see(phone, "11 words of about 100")
    touch(phone, "Mark phrases", "wheelwright", "Keyword", "laugh,", "booming", "Ability")
    touch(phone, "is", "Ability", "is (marked)", "Unmark", "never", "forgives.")
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert violations(phone) == []
    touch(phone, "Flaw", "Raise Booming laugh", "Raise Booming laugh", "Chronicle", "Table")
    see(phone, "2 of 20 points")

    touch(phone, "Send to the Narrator")
    tap(narrator, "Not now")
    see(phone, "This sheet came back to you")
    phone.reload()
    touch(seated(phone), "Raise Wheelwright", "Send to the Narrator")
    tap(narrator, "Accept the sheet")
    expect(phone.get_by_role("region", name="Sheet of Pell")).to_be_visible()
    pell = game.heroes["Pell"]
    assert pell.description == STORY
    assert [(x.name, x.rating, x.is_keyword, x.flaw) for x in pell.abilities] == [
        ("Wheelwright", 18, True, False),
        ("Booming laugh", 15, False, False),
        ("Never forgives", 13, False, True),
    ]


@pytest.mark.served_only
def test_a_new_sheet_says_what_it_would_remove_and_can_keep_it(server, visit, game):
    def rated():
        return {(x.label, x.rating, x.keyword, x.category) for x in game.heroes["Maren"]}

    before = rated()
    narrator, phone = seated(visit(server.links["Narrator"])), seated(visit(server.links["Maren"], PHONE))
    tap(phone, "Make a new sheet")
    expect(button(phone, "Raise Haggle")).to_be_visible()  # it starts from the sheet as it is now
    tap(phone, "Start again", "Throw this draft away")
    fill(phone, "New ability", "Juggle")
    tap(phone, "Send to the Narrator")
    expect(narrator.get_by_text("Accepting it removes")).to_contain_text("Haggle")
    tap(phone, "Withdraw", "Make a new sheet", "Keep them", "Send to the Narrator")
    expect(narrator.locator(".request")).to_contain_text("Haggle 5W")
    expect(narrator.get_by_text("Accepting it removes")).to_be_hidden()
    tap(narrator, "Accept the sheet")
    expect(phone.get_by_role("region", name="Sheet of Maren")).to_contain_text("Juggle")
    assert rated() == before | {("Juggle", 13, None, None)}


@pytest.mark.served_only
def test_a_refused_draft_stays_to_be_sent_again(server, visit):
    phone = seated(visit(server.links["Maren"], PHONE))
    for number in range(6):  # one more than may wait for the Narrator
        tap(phone, "Make a new sheet")
        fill(phone, "New ability", f"Trick {number}")
        tap(phone, "Send to the Narrator")
    see(phone, "already has 5 of your requests")
    expect(button(phone, "Raise Trick 5")).to_be_visible()


def test_the_narrator_lists_a_character_and_may_overspend(server, visit, game):
    game.set_rules("questworlds")
    page = seated(visit(server.links["Narrator"]))
    tap(page, "Cast", "Create")
    kinds = page.get_by_role("group", name="What to add")
    fill(page, "Name", "Wolf Lord")
    tap(kinds, "Keyword")
    fill(page, "New keyword", "Hunter")
    tap(kinds, "Ability")
    fill(page, "New ability", "Howl")
    page.get_by_label("Where it goes").select_option(label="Under Hunter")
    fill(page, "New ability", "Track")
    tap(kinds, "Follower")
    fill(page, "Follower’s name", "Grey")
    fill(page, "Something they can do", "Bite")
    tap(page, "Bite", "Give this one the higher start", "Howl")
    fill(page, "Rating", "20M")
    see(page, "more than the 20 allowed")
    tap(page, "Add hidden")
    expect(page.get_by_role("region", name="Sheet of Wolf Lord")).to_be_visible()
    ratings = {each.label: each.rating for each in game.characters["Wolf Lord"].abilities}
    assert ratings == {"Grey: Bite": 15, "Hunter": 10, "Howl": 40, "Track": 15}  # Howl has the other 15
    assert "Wolf Lord" not in game.heroes
