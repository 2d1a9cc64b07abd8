"""Pages say what is so, and stay right whatever the browser does to them."""

from playwright.sync_api import expect

import hqwidgets as hq
from tests.browser.taps import button, seated, see, tap
from tests.chromium import PHONE
from tests.serving import ForkedServer, until

SMALL_PHONE = {"width": 360, "height": 700}
TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.querySelector(".hq"), NodeFilter.SHOW_TEXT), nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes)
        node.replaceWith(Object.assign(document.createElement("font"), { textContent: node.data }));
}"""


def test_a_translated_page_goes_on_updating(server, visit, game):
    contest = game.start_contest("Maren", 14, kind="d20", ability="Honest Face")
    contest.roll(18, 4)
    page = seated(visit(server.links["Maren"], PHONE))
    page.evaluate(TRANSLATE)
    tap(page, "Spend a Hero Point")
    see(page, "Marginal Victory for Maren", "2 Hero Points")
    page.evaluate(TRANSLATE)
    game.award("Maren", 5)
    see(page, "7 Hero Points")
    expect(page.get_by_text("Minor Defeat for Maren")).to_have_count(0)


def test_the_banner_covers_nothing_and_no_container_can_trap_it(server, visit):
    page = seated(visit(server.links["Maren"], PHONE))
    server.stop()
    see(page, "Reconnecting…")
    banner, name = page.locator(".banner").bounding_box(), page.locator("h1").bounding_box()
    assert banner["y"] + banner["height"] <= name["y"] + 1
    assert (
        page.evaluate("getComputedStyle(document.querySelector('.banner').parentNode).containerType")
        == "normal"
    )
    page.mouse.wheel(0, 400)
    expect(page.locator(".banner")).to_be_in_viewport()


def test_a_phone_comes_back_when_its_hero_does(server, visit, game):
    page = seated(visit(server.links["Maren"], PHONE))
    game.hide("Maren")
    see(page, "has no seat at the table just now")
    game.hide("Maren", False)
    see(page, "3 Hero Points")


def test_a_player_is_told_of_a_no(server, visit, game):
    page = seated(visit(server.links["Maren"], PHONE))
    game.withdraw_request(game.ask_to_buy("Maren", "Juggle"))
    see(page, "The Narrator turns down your request ")
    tap(page, "OK")
    contest = game.start_contest("Maren", 14, kind="coins", goal="The bridge")
    contest.toss()
    contest.use("Haggle", "irrelevant")
    see(page, "Maren offers Haggle, which is ruled not relevant.")
    game.start_contest("Tobin Ash", 14)
    see(page, "Set aside for now: The bridge.")


def test_the_third_heros_roll_is_on_screen(server, visit, game):
    page = seated(visit(server.links["Ysolde Fenwalker"], SMALL_PHONE))
    game.start_contest(list(game.heroes), 14, kind="group", goal="Hold the ford").begin()
    see(page, "Your turn")
    expect(button(page, "Roll")).to_be_in_viewport(ratio=1)
    roll = button(page, "Roll").bounding_box()
    assert roll["y"] + roll["height"] <= page.locator(".turn").bounding_box()["y"]


def test_a_shared_pool_is_drawn_once(server, visit, game):
    game.set_rules(shared_pool=True)
    expect(seated(visit(server.links["Screen"])).locator(".points")).to_have_count(1)


def test_ending_a_session_mentions_what_is_unsettled(server, visit, game):
    game.start_contest("Maren", 14, kind="coins", goal="The bridge").declare("major_defeat")
    page = seated(visit(server.links["Narrator"]))
    tap(page, "Session 1")
    see(page.get_by_role("dialog"), "“The bridge” is not settled", "Maren has Physical abilities downgraded")


def test_the_page_restores_a_whole_campaign_but_never_over_one_in_use(server, visit, game, tmp_path):
    def bring(page):
        tap(page, "Cast", "Import")
        page.get_by_label("Choose files").set_input_files(tmp_path / "all.json")
        see(page, "This is a whole campaign")

    game.start_scene("The toll bridge").toss()
    (tmp_path / "all.json").write_bytes(game.export())
    bring(page := seated(visit(server.links["Narrator"])))
    expect(button(page, "Restore the whole campaign")).to_have_count(0)
    with ForkedServer("serve", tmp_path / "new.hq") as fresh:
        bring(page := seated(visit(fresh.links["Narrator"])))
        tap(page, "Restore the whole campaign")
        see(page, "The Salt Road", "Marsh Hag")
    with hq.Campaign.open(tmp_path / "new.hq") as restored:
        assert restored.export() == game.export()


def test_the_narrator_is_told_when_the_file_goes(server, visit, game):
    page = seated(visit(server.links["Narrator"]))
    game.path.unlink()
    see(page, "was moved, deleted or replaced")
    tap(page, "Cast", "Award")
    see(page.get_by_role("alert"), "What was open is saved as")
    assert not game.path.exists()


def test_unsorted_abilities_withhold_the_odds_and_are_offered_to_be_checked(server, visit, game):
    game.add(hq.read_character("Bram: Glower 13, Sword Fighting 17"))
    contest = game.start_contest("Bram", 14, kind="coins")
    page = seated(visit(server.links["Narrator"]))
    see(page, "Bram wins ?", "sort those of Bram")
    game.edit_ability("Bram", "Glower", category="physical")
    contest.declare("minor_defeat")
    expect(page.get_by_role("checkbox", name="Glower")).to_be_checked()
    expect(page.get_by_role("checkbox", name="Sword Fighting")).not_to_be_checked()


def test_every_contest_set_aside_can_be_reached_and_an_ally_is_told_so(server, visit, game):
    for number in range(7):
        game.start_contest(["Tobin Ash", "Maren"], 14, kind="coins", goal=f"Goal {number}")
    see(seated(visit(server.links["Maren"], PHONE)), "You are an ally")
    page = seated(visit(server.links["Narrator"]))
    page.get_by_text("3 earlier").click()
    tap(page, "Goal 0")
    until(lambda: "Goal 0" in repr(game.contest))


def test_ending_a_session_names_a_contest_that_is_still_in_play(server, visit, game):
    game.start_contest("Maren", 14, kind="coins", goal="Cross the ford").toss("heads", "tails")
    page = seated(visit(server.links["Narrator"]))
    tap(page, "Session 1")
    see(page.get_by_role("dialog"), "“Cross the ford” is not settled.", "still in play")
