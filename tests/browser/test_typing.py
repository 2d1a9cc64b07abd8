"""Typed and tapped input lands where it was meant to, and work in hand is not lost."""

from random import Random

import pytest
from playwright.sync_api import expect

import hqwidgets as hq
from tests.browser.seats import Seat
from tests.browser.taps import button, fill, seated, see, tap
from tests.campaign.play import do, seat_of
from tests.chromium import LAPTOP, PHONE
from tests.serving import until
from tests.soaks import soak

FIELDS = ".hq :is(input[type=text], textarea):visible"
# Every shortcut's letter is here, with the spaces that press a focused button.
SENTENCE = "cannot be used on a wharf, why 1 2 3 drop it"
EDITS = {"rename", "edit_ability", "describe", "keep_secrets", "frame_contest", "adjust", "edit_scene"}
EDITS |= {"set_title", "set_rules", "estimate_uses", "edit_handout", "edit_contest"}


def unfold(page):
    while (closed := page.locator("details:not([open]) > summary:visible")).count():
        closed.first.click()


def tab(page, name):
    page.get_by_role("navigation").get_by_role("button", name=name).click()


def sheet(page, game):
    tab(page, "Cast")
    tap(page, "Tall Tales")


def sheet_by_keyword(page, game):
    tab(page, "Cast")
    tap(page, "By keyword", "Caravan Trader")


def framing(page, game):
    game.start_contest("Maren", 14, kind="d20")
    see(page, "Who started it")


def coins(page, game):
    game.start_contest("Maren", 14, kind="coins").toss("heads", "tails")
    tap(page, "Write down what")


def wager(page, game):
    game.start_contest("Maren", 14, kind="wagered").begin()
    see(page, "Maren’s bid")


def consequences(page, game):
    game.start_contest("Maren", 14, kind="d20").declare("minor_defeat")
    tap(page, "Edit")


def scene(page, game):
    tab(page, "Scenes")
    tap(page, "Details", "Add a note", "Change the set-up")
    see(page, "After a victory")


def handout(page, game):
    game.add_handout("Turn back.")
    tab(page, "Handouts")
    see(page, "Its words")


def journal(page, game):
    game.note("The ford is deep.")
    tab(page, "Chronicle")
    tap(page, "Correct the note")


def settings(page, game):
    tab(page, "Settings")


def importer(page, game):
    tab(page, "Cast")
    tap(page, "Import")
    page.get_by_label("Write-up").fill("Wren: Sing 13")
    tap(page, "Read it", "Sing")


def builder(page, game):
    tab(page, "Cast")
    tap(page, "Create", "Follower")


def proposal(page, game):
    tap(page, "Propose a contest")


PLACES = [
    *(("Narrator", x) for x in (sheet, sheet_by_keyword, framing, coins, wager, consequences)),
    *(("Narrator", x) for x in (scene, handout, journal, settings, importer, builder)),
    *(("Maren", x) for x in (proposal, coins, wager)),
]


@pytest.mark.parametrize(("label", "go"), PLACES, ids=lambda each: getattr(each, "__name__", each))
def test_in_every_field_typing_and_tab_send_nothing_but_that_edit(server, visit, game, label, go):
    seat = Seat(visit, server.links[label], LAPTOP if label == "Narrator" else PHONE)
    page, tobin = seat.page, seat_of(game, "Tobin Ash")
    game.award("Tobin Ash", 90)
    go(page, game)
    unfold(page)
    fields = page.locator(FIELDS).element_handles()
    assert fields
    tried = Random(1).sample(fields, min(soak(3, len(fields)), len(fields)))
    # From the last, since a search comes first on its page and closes what is open under it.
    for field in sorted(tried, key=fields.index, reverse=True):
        seat.commands.clear()
        field.click()
        before = field.input_value()
        page.keyboard.press("Control+End")
        page.keyboard.type("1")
        shown = seat.view
        do(game, "award", tobin, who="Tobin Ash", points=-1)
        seat.until(lambda shown=shown: seat.view != shown, "news of the other seat")
        page.keyboard.type("2")
        assert field.input_value() == f"{before}12"
        page.keyboard.press("Tab")
        following = page.evaluate_handle("document.activeElement").as_element()
        takes_text = following.evaluate("each => each.matches('input[type=text], textarea')")
        page.keyboard.type(SENTENCE, delay=3)
        if takes_text:
            assert following.evaluate("each => each === document.activeElement")
            assert following.input_value().endswith(SENTENCE) or following.input_value().endswith(
                "123"
            )  # a die
            following.fill("")
        assert set(seat.commands) <= EDITS | ({"move"} if go in (coins, wager) else set())
        assert len(seat.commands) <= 1
        field.fill(before)
        page.locator("h1").first.click()
        page.wait_for_timeout(100)
    assert not any("rolls" in each or "uses" in each for each in game.chronicle(secrets=True))


def test_a_follower_and_then_a_note_are_typed_straight_on(server, visit, game):
    page = seated(visit(server.links["Narrator"]))
    sheet(page, game)
    unfold(page)
    page.get_by_label("Belongs to the follower").click()
    page.keyboard.type("Burr")
    page.keyboard.press("Tab")
    page.keyboard.type("cannot be used on a boat or in town\n", delay=15)
    until(
        lambda: (
            "Burr: Tall Tales" in game.characters["Maren"]
            and game.characters["Maren"]["Burr: Tall Tales"].note
        )
    )
    assert game.characters["Maren"]["Burr: Tall Tales"].note == "cannot be used on a boat or in town"


@pytest.mark.parametrize("interruption", ["reload", "back", "tab", "another seat"])
def test_drafts_outlive_an_interruption(server, visit, game, interruption):
    def interrupt(page, away, here):
        if interruption == "reload":
            seated(page.reload() and page)
        elif interruption == "another seat":
            game.start_contest("Ysolde Fenwalker", 14) if page is phone else game.contest.reveal()
            page.wait_for_timeout(400)
            game.undo()
            if page is not phone:
                expect(button(page, "Redo")).to_be_enabled()
        else:
            tab(page, away)
            page.go_back() if interruption == "back" else tab(page, here)

    page, phone = seated(visit(server.links["Narrator"])), seated(visit(server.links["Maren"], PHONE))
    tap(phone, "Propose a contest")
    phone.get_by_label("What do you want?").fill("The last dump")
    interrupt(phone, "Chronicle", "Table")
    expect(phone.get_by_label("What do you want?")).to_have_value("The last dump")

    consequences(page, game)
    page.get_by_label("Modifier", exact=True).fill("−4")
    page.get_by_label("Percent").fill("-20%")
    interrupt(page, "Scenes", "Table")
    tap(page, "Apply")
    until(lambda: game.characters["Maren"].conditions)
    assert game.characters["Maren"].conditions[0].effect == "−4, −20%"

    importer(page, game)
    page.get_by_label("Rating").fill("19")
    interrupt(page, "Settings", "Cast")
    tap(page, "Add as a hero")
    assert until(lambda: game.characters.get("Wren"))["Sing"].rating == 19

    page.get_by_label("Character’s name").fill("Toll Captain")  # which is refused, so it stays a draft
    interrupt(page, "Settings", "Cast")
    expect(page.get_by_label("Character’s name")).to_have_value("Toll Captain")


def test_a_half_built_hero_outlives_a_new_link(server, visit, game):
    narrator = seated(visit(server.links["Narrator"]))
    tap(narrator, "Invite players", "Seat a new player")
    link = narrator.get_by_role("region", name="Invitation for New hero").get_by_role("link")
    phone = seated(visit(old := link.inner_text(), PHONE))
    fill(phone, "New ability", "Climb 17")
    tap(narrator, "Replace the link for New hero", "Yes, replace it")
    expect(link).not_to_have_text(old)
    phone.goto(phone.url.partition("?")[0] + "?" + link.inner_text().partition("?")[2])
    tap(seated(phone), "Send to the Narrator")
    until(lambda: game.requests)
    game.grant_request(*game.requests)
    assert game.characters["New hero"].abilities == (hq.Ability("Climb", 17),)


@pytest.mark.parametrize("kind", ["wagered", "group", "scored"])
def test_real_dice_are_typed_one_roll_after_another(server, visit, game, kind):
    for name in game.heroes:
        game.spend(name, 3)
    party = ["Maren", "Tobin Ash"] if kind == "group" else ["Maren"]
    game.start_contest(party, 14, kind=kind, ability="Haggle").begin()
    page = seated(visit(server.links["Narrator"]))
    page.get_by_label("Die for Maren").click()
    page.keyboard.type("8\n4\n")
    see(page, "Maren rolls 8; Obstacle rolls 4.")
    page.keyboard.type("9\n5\n")
    see(page, f"{party[-1]} rolls 9; Obstacle rolls 5.")


def test_real_dice_hand_the_focus_to_the_question_that_they_raise(server, visit, game):
    game.start_contest(["Maren", "Tobin Ash"], 14, kind="group").begin()
    page = seated(visit(server.links["Narrator"]))
    page.get_by_label("Die for Maren").click()
    page.keyboard.type("8\n4\n")
    expect(button(page, "Let it stand")).to_be_focused()


def test_in_a_long_contest_real_dice_are_typed_straight_past_a_point(server, visit, game):
    game.start_contest("Maren", 14, kind="scored", ability="Haggle").begin()
    page = seated(visit(server.links["Narrator"]))
    page.keyboard.type("e8\n4\n")
    see(page, "Spend a Hero Point")
    page.keyboard.type("9\n5\n")
    see(page, "Maren rolls 9; Obstacle rolls 5.")


def test_after_that_question_the_next_real_dice_are_typed_at_once(server, visit, game):
    party = ["Maren", "Tobin Ash"]
    game.start_contest(party, 14, kind="group", ability="Haggle").begin()
    page = seated(visit(server.links["Narrator"]))
    page.keyboard.type("e8\n4\n")
    expect(button(page, "Let it stand")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_label(f"Die for {party[-1]}")).to_be_focused()
    page.keyboard.type("9\n5\n")
    see(page, f"{party[-1]} rolls 9; Obstacle rolls 5.")


def test_a_die_that_was_refused_is_typed_over(server, visit, game):
    game.start_contest("Maren", 14, kind="d20").begin()
    page = seated(visit(server.links["Narrator"]))
    page.keyboard.type("e25\n4\n")
    see(page, "25 is not one of the numbers")
    until(lambda: page.evaluate("document.activeElement.selectionStart === 0"))
    page.keyboard.type("15\n\n")
    see(page, "Maren rolls 15; Obstacle rolls 4.")


def test_a_named_resistance_takes_the_place_of_one_that_was_refused(server, visit, game):
    contest = game.start_contest("Maren", 14, kind="d20")
    page = seated(visit(server.links["Narrator"]))
    fill(page, "Resistance", "abc")
    page.get_by_role("group", name="Named resistances").get_by_role("button").last.click()
    expect(page.get_by_label("Resistance", exact=True)).not_to_have_value("abc")
    tap(page, "Roll")
    until(lambda: contest.outcome)


def test_a_contest_starts_while_its_words_are_still_being_saved(server, visit, game):
    game.add_scene("Ambush", 14)
    page = seated(visit(server.links["Narrator"]))
    tab(page, "Scenes")
    tap(page, "Ambush", "Change the set-up")
    page.get_by_label("After a victory").fill("Archers")
    tap(page, "Start the contest")
    until(lambda: game.contest)
    assert "- Victory: Archers" in game.adventure().text
    tap(page, "+ New contest")
    tab(page, "Scenes")
    see(button(page, "Ambush"), "Set aside")


def test_three_quick_clicks_count_three_and_undo_says_what_it_takes(server, visit, game):
    page = seated(visit(server.links["Narrator"]))
    tab(page, "Cast")
    button(page, "Award").click(click_count=3)
    see(page, "6 Hero Points")
    button(page, "Undo").hover()
    expect(page.locator(".last-step-made")).to_be_visible()
    expect(page.locator(".last-step-made")).to_have_attribute("data-label", "Maren is awarded 1 Hero Point.")
    button(page, "Undo").click(click_count=3)
    see(page, "3 Hero Points", "Undone: Maren is awarded 1 Hero Point.")
    page.keyboard.type("uy")
    page.keyboard.press("Control+Shift+z")
    see(page, "4 Hero Points", "Redone")


def test_taps_made_offline_show_that_they_wait_and_all_arrive_in_order(server, visit, game):
    game.start_contest("Maren", 14, kind="scored").begin()
    page = seated(visit(server.links["Maren"], PHONE))
    server.stop()
    see(page, "Reconnecting…")
    tap(page, "Risky", "Normal", "Risky", "Roll")
    see(page, "4 taps waiting")
    expect(page.locator("[data-waiting]")).to_have_count(3)
    server.start()
    until(lambda: "rolls" in " ".join(game.chronicle()))
    assert [each.split()[3] for each in game.chronicle() if "stance" in each] == ["risky", "normal", "risky"]


def test_undo_neither_reopens_a_dialog_nor_opens_another_sheet(server, visit, game):
    page = seated(visit(server.links["Narrator"]))
    tap(page, "Session 1", "End session 1", "Undo")
    see(page, "Session 1")
    expect(page.get_by_role("dialog")).to_have_count(0)
    tap(page, "Tobin Ash")
    fill(page, "Character’s name", "Tobin Oak")
    expect(button(page, "Tobin Oak")).to_be_visible()
    tap(page, "Undo")
    expect(page.get_by_label("Character’s name")).to_have_value("Tobin Ash")


def test_a_breakout_is_typed_with_its_bonus(server, visit, game):
    page = seated(visit(server.links["Narrator"]))
    tab(page, "Cast")
    page.get_by_label("Find or add an ability").fill("Throw +2")
    tap(page, "Add “Throw” +2 under Caravan Trader")
    assert until(lambda: "Throw" in (maren := game.characters["Maren"]) and maren)["Throw"].rating == 19
