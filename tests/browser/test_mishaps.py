"""The random player again, on a bad evening. Every tap must still be saved, and only once."""

import pytest
from playwright.sync_api import expect

from hqwidgets.campaign import keeper_of
from hqwidgets.rules.kinds.known import KINDS
from tests.browser.seats import Seat
from tests.browser.taps import button, fill, seated, see, tap
from tests.browser.test_random_player import EVENINGS, PHONES, SIZES, Evening
from tests.pictures import noise


class BadEvening(Evening):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.happened = []

    def type_elsewhere(self, move):
        """Each step here counts the taps that are saved, and typing would add its own."""

    def step(self, act):
        mishaps = [self.lose_taps, self.lose_answers, self.reload, self.switch_campaign, self.hand_out]
        store = keeper_of(self.game).store
        if self.random.random() < 0.6:
            return super().step(act)
        mishap = self.random.choice([x for x in mishaps if x not in self.happened] or mishaps)
        self.happened.append(mishap)
        act = mishap(act)
        before, sent = store.last_id(), self.sent()
        super().step(act)
        for seat in self.seats.values():
            seat.page.wait_for_function("() => !Object.keys(localStorage).join().includes(' outbox ')")
            expect(seat.page.get_by_text("An earlier tap was not saved")).to_have_count(0)
        assert store.last_id() - before == len(self.sent() - sent)
        return None

    def sent(self):
        return {id for seat in self.seats.values() for id in seat.taps}

    def losing(self, what, act):
        sent = self.sent()
        for seat in self.seats.values():
            seat.lost = what
        act()
        self.seats["Narrator"].until(lambda: self.sent() > sent, "the tap has left its page")
        for seat in self.seats.values():
            seat.reload()

    def lose_taps(self, act):
        return lambda: self.losing("taps", act)

    def lose_answers(self, act):
        return lambda: self.losing("answers", act)

    def reload(self, act):
        self.random.choice(list(self.seats.values())).reload()
        self.catch_up()
        return act

    def switch_campaign(self, act):
        title = f"Elsewhere {self.random.random()}"
        tap(self.narrator, "Campaigns")
        fill(self.narrator, "Title of the campaign", title)
        expect(self.narrator.get_by_role("heading", level=1)).to_have_text(title)
        away = [seat.page for label, seat in self.seats.items() if label != "Narrator"]
        for page in away:
            see(page, "Another campaign is open now")
        self.random.choice(away).reload()
        tap(self.narrator, "Campaigns", "Open The Salt Road")
        for seat in self.seats.values():
            expect(seated(seat.page).get_by_role("region", name="The contest")).to_be_visible()
            seat.console.clear()  # the browser reports each knock at the shut door
        return act

    def hand_out(self, act):
        self.game.show(title="A map", image=noise(1), to=(name := self.random.choice(PHONES)))
        tap(self.seats[name].page, "Close A map")
        self.game.show_handout("A map", to=name)
        tap(self.seats[name].page, "Close A map")
        return act


@pytest.mark.parametrize("seed", range(EVENINGS))
def test_every_tap_is_saved_once_whatever_befalls_it(seeded_server, visit, game, seed):
    def at_the_laptop(*arguments, **options):
        return visit(*arguments, host="127.0.0.1", **options)

    seats = {x: Seat(at_the_laptop, seeded_server.links[x], size, fallible=True) for x, size in SIZES.items()}
    evening = BadEvening(game, seats, seed)
    for kind in evening.random.sample(list(KINDS), len(KINDS)):
        if len(set(evening.happened)) < 5 or EVENINGS > 1:
            evening.play(kind)
    assert len(set(evening.happened)) == 5


def test_after_taking_someone_on_by_keyboard_the_focus_is_on_no_other_pairings_die(server, visit, game):
    game.set_rules("hq2")
    game.start_contest(list(PHONES), [14], kind="scored").begin()
    page = seated(visit(server.links["Narrator"]))
    page.get_by_label("Die for Maren").focus()
    page.get_by_role("button", name="Choices for Tobin Ash").press("Enter")
    button(page, "Take on").press("Enter")
    expect(page.locator("[data-pairing='1']")).to_be_visible()
    assert not page.evaluate("document.activeElement.matches('.pairing input')")


def test_dice_that_are_half_typed_outlast_a_reload_but_not_their_roll(server, visit, game):
    contest = game.start_contest("Maren", 14, kind="d20")
    contest.begin()
    page = seated(visit(server.links["Narrator"]))
    page.get_by_label("Die for Maren").fill("7")
    page.reload()
    expect(page.get_by_label("Die for Maren")).to_have_value("7")
    fill(page, "Die for Obstacle", "19")
    see(page, "Victory")
    assert [each["face"] for each in game.rolls()] == [7, 19]
    game.undo()
    page.reload()
    expect(page.get_by_label("Die for Maren")).to_have_value("")
