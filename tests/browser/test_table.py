"""Phones, the screen, and what happens when things go wrong."""

import re

import pytest
from playwright.sync_api import expect

import hqwidgets as hq
from tests.browser.taps import fill, seated, see, tap
from tests.campaign.play import begin, do
from tests.chromium import PHONE, TV
from tests.serving import until

MARKUP = "<img src=x onerror=throw(1)></script>"


def test_two_players_contest_each_other_before_the_screen(server, visit, game):
    game.set_rules(real_dice=True)
    sizes = {"Narrator": TV, "Maren": PHONE, "Tobin Ash": PHONE, "Screen": TV}
    narrator, maren, tobin, screen = (
        seated(visit(server.links[label], size)) for label, size in sizes.items()
    )
    tap(maren, "Propose a contest", "d20 contest")
    maren.get_by_label("What do you want?").fill("The last dumpling")
    maren.get_by_label("With which ability?").select_option("Honest Face")
    maren.get_by_label("Against").select_option("Tobin Ash")
    tap(maren, "Ask the Narrator")
    tap(narrator, "Set it up")
    tap(tobin.get_by_role("region", name="The contest"), "Easy Grin")
    see(narrator, "Easy Grin", "Change")
    tap(narrator, "Both", "Let the player roll")
    see(maren, "Your turn")
    fill(maren, "Die for Maren", "8")
    see(maren, "Waiting for Tobin Ash…")
    fill(tobin, "Die for Tobin Ash", "16")
    tap(tobin, "Spend a Hero Point: make it a Tie")
    tap(maren, "Let it stand")
    see(screen, "The last dumpling", "both started it")
    expect(screen.get_by_role("button")).to_have_count(0)
    assert game.characters["Tobin Ash"].hero_points == 2


def test_a_player_offers_takes_back_helps_and_buys(server, visit, game):
    bout = begin(game, "coins", ["Maren"], ["Toll Captain"], category="social")
    narrator = seated(visit(server.links["Narrator"]))
    maren, tobin = (seated(visit(server.links[label], PHONE)) for label in ("Maren", "Tobin Ash"))
    tap(tobin, "Help Maren")
    fill(maren, "What you do (optional)", "I ask after his aunt")
    see(narrator, "I ask after his aunt")
    do(game, "move", bout=bout, verb="toss", faces=[1, 0])
    tap(maren, "Tall Tales")
    see(maren, "Waiting for the Narrator…")
    tap(maren, "Take it back", "Haggle")
    see(narrator, "Maren offers Haggle")
    tap(narrator, "Relevant:")
    see(tobin, "Haggle +1")
    tap(tobin, "Easy Grin", "Pay for Maren")
    tap(narrator, "Marginal: box + 1 Hero Point from Tobin Ash")
    see(narrator, "Toll Captain may use")
    tap(narrator, "Pass")
    see(maren, "Complete Victory for Maren")
    maren.get_by_label("Find or add an ability").fill("Goat Lore")
    tap(maren, "Ask to buy")
    tap(narrator, "Allow: 1 Hero Point")
    see(maren, "2 Hero Points")
    assert [each.hero_points for each in game.heroes.values()] == [2, 2, 3]


def test_markup_shows_as_text(server, visit, game):
    game.title = MARKUP
    do(game, "rename", who="Maren", name=MARKUP)
    game.add(hq.Character(f"Foe {MARKUP}", (hq.Ability(MARKUP),)), hidden=True)
    bout = begin(game, "coins", [MARKUP], [f"Foe {MARKUP}"], goal=MARKUP)
    do(game, "move", bout=bout, verb="say", by=MARKUP, text=MARKUP)
    for label in ("Narrator", "Maren", "Screen"):
        page = seated(visit(server.links[label]))
        see(page, f"Foe {MARKUP}")
        assert (page.title(), page.locator("img").count()) == (MARKUP, 0)


class Wifi:
    """Stands between a page and its socket, and can fall silent as a sleeping phone's network does."""

    up, lost = True, False

    def __call__(self, page):
        page.route_web_socket(re.compile("/seat"), self.carry)

    def carry(self, socket):
        server, whole = socket.connect_to_server(), True

        def down(message):
            nonlocal whole
            whole = whole and self.up  # a connection that has lost a message never recovers
            self.lost |= not whole
            if whole:
                socket.send(message)

        server.on_message(down)


def test_a_phone_that_wakes_catches_up_without_waiting_for_a_timer(server, visit, game):
    wifi = Wifi()
    page = seated(
        visit(server.links["Maren"], PHONE, before=lambda page: (wifi(page), page.clock.install(time=0)))
    )
    page.clock.pause_at(page.evaluate("Date.now()") / 1_000 + 3)
    wifi.up = False
    game.award("Maren", 4)
    until(lambda: page.wait_for_timeout(10) or wifi.lost)
    wifi.up = True
    page.clock.set_system_time(3_600)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    see(page, "7 Hero Points")


@pytest.mark.parametrize("fault", ["reload", "closed tab", "sleep", "restart", "killed server"])
def test_a_page_comes_back_by_itself_to_the_same_moment(server, visit, game, fault):
    bout, wifi = begin(game, "coins", ["Maren"], ["Toll Captain"]), Wifi()
    do(game, "move", bout=bout, verb="toss", faces=[1, 0])
    page = seated(visit(server.links["Maren"], PHONE, before=wifi if fault == "sleep" else None))
    page.get_by_label("How it helps").fill("half a thought")
    if fault == "reload":
        page.reload()
    elif fault == "closed tab":
        page.close()
        page = visit(server.links["Maren"], PHONE)
    else:
        if fault == "sleep":
            wifi.up = False
        else:
            server.stop(9 if fault == "killed server" else 2)
        see(page, "Reconnecting…")
        wifi.up = True
        if server.process.poll() is not None:
            server.start()
        expect(page.get_by_text("Reconnecting…")).to_be_hidden(timeout=90_000)
        expect(page.get_by_label("How it helps")).to_have_value("half a thought")
    tap(page, "Haggle")
    see(page, "Maren offers Haggle.")


def test_a_tap_whose_answer_was_lost_is_not_made_twice(server, visit, game):
    wifi = Wifi()
    page = seated(visit(server.links["Maren"], PHONE, before=wifi))
    wifi.up = False
    tap(page, "Spend a Hero Point", "Spend 1 on something else")
    see(page, "Reconnecting…", "3 Hero Points")
    wifi.up = True
    see(page, "2 Hero Points")
    tap(page, "Chronicle")
    page.get_by_label("Show the dice").check()
    expect(page.get_by_text("Maren spends 1 Hero Point")).to_have_count(1)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_step_that_cannot_be_saved_is_never_shown(server, visit, game):
    resource = pytest.importorskip("resource")
    page = seated(visit(server.links["Narrator"]))
    tap(page, "Cast")
    for process in server.processes():
        process.rlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    page.get_by_label("Box for Haggle").click()
    see(page, "the disk is full")
    expect(page.get_by_label("Box for Haggle")).not_to_be_checked()
    assert not game.characters["Maren"]["Haggle"].checked


def test_eight_phones_at_once_all_get_a_seat(server, visit, game):
    names = [f"Hero {number}" for number in range(8)]
    game.add(*(hq.Character(name, (hq.Ability("Wait"),)) for name in names))
    server.stop()
    server.start()
    phones = [visit(server.links[name], PHONE) for name in names]
    for phone in phones:
        tap(phone, "Spend a Hero Point", "Spend 1 on something else")
    for phone in phones:
        see(seated(phone), "2 Hero Points")
