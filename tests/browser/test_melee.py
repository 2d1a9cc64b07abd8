"""A long contest on one screen, and what players do from their phones."""

import re

import pytest
from playwright.sync_api import expect

import hqwidgets as hq
from hqwidgets.campaign import keeper_of
from hqwidgets.campaign.model.seats import NARRATOR
from tests.browser.axe import violations
from tests.browser.taps import button, seated, see, tap
from tests.chromium import PHONE

SMALL_LAPTOP = {"width": 1366, "height": 768}


def melee(game, size, rating=17):
    game.set_rules("hq2")
    game.add(*(hq.read_character(f"Warrior {letter}: Sword 17") for letter in "ABCDEF"[:size]))
    heroes = ["Maren", *list(game.heroes)[1 - size :]]
    foes = [(f"Ghoul {letter}", rating) for letter in "ABCDEF"[:size]]
    return game.start_contest(heroes, foes, kind="scored", goal="Hold the barrow door")


def revision(page):
    return page.locator(".melee").inner_text() + page.locator(".rail.right").inner_text()


def test_six_pairings_fit_with_their_last_rolls_and_the_round(game, server, visit):
    melee(game, 6).roll_all()
    for seat in ("Narrator", "Screen"):
        page = seated(visit(server.links[seat], SMALL_LAPTOP))
        expect(page.locator(".pairing:has(.die.rolled)").nth(5)).to_be_in_viewport(ratio=1)
        expect(page.locator(".standing")).to_be_in_viewport(ratio=1)
        if seat == "Narrator":
            expect(page.locator(".round")).to_be_in_viewport(ratio=1)
        assert page.evaluate("scrollY") == 0 and violations(page) == []


def test_four_against_four_with_real_dice_is_a_run_of_typing_a_round(game, server, visit):
    contest, page = melee(game, 4), seated(visit(server.links["Narrator"], SMALL_LAPTOP))
    tap(page, "Begin")
    page.locator(".round input").first.click()
    page.keyboard.type("21\n" + "19\n3\n" * 3 + "19\n")
    see(page, "21 is not one of the numbers")
    expect(page.locator(".round input").first).to_be_focused()
    page.wait_for_timeout(100)
    page.keyboard.type("12\n19\n" * 4)
    expect(page.get_by_role("img", name="Rolled 12")).to_have_count(4)
    assert [row["face"] for row in game.rolls()] == [12, 19] * 4 and not contest.over


def test_four_against_four_takes_a_dozen_taps_at_most(game, server, visit):
    """The dice are fixed: three even rounds, one fall, and then the heroes' luck. A benchmark rolls many."""
    contest, page, taps = melee(game, 4), seated(visit(server.links["Narrator"], SMALL_LAPTOP)), 1
    tap(page, "Begin")
    rounds = [[5, 19, 19, 5, 5, 7, 7, 5]] * 3 + [[5, 19] * 4] * 9
    while not contest.over:
        before = revision(page)
        if page.get_by_role("button", name="Let it stand").count():
            tap(page, "Let it stand")
        else:
            for die, face in zip(page.locator(".round input").all(), rounds.pop(0), strict=False):
                die.fill(str(face))
            tap(page, "Use these dice")
        taps += 1
        while revision(page) == before:
            page.wait_for_timeout(20)
    assert taps <= 12 and contest.outcome.is_victory


def test_a_phone_shows_its_own_pairing_first_and_a_point_holds_nothing_up(game, server, visit):
    contest = melee(game, 3)
    contest.leave("Maren")
    contest.enter("Maren")
    contest.roll(19, 18, by="Maren")
    phone = seated(visit(server.links["Maren"], PHONE))
    own, *others = (
        each.bounding_box()["y"]
        for each in (phone.locator(".pairing.own"), *phone.locator(".pairing:not(.own)").all())
    )
    assert own < min(others)
    expect(button(phone, "Spend a Hero Point")).to_be_visible()
    tap(phone, "Risky")
    expect(button(phone, "Spend a Hero Point")).to_have_count(0)


def test_a_player_helps_and_then_tells_what_happened(game, server, visit):
    game.set_rules("hq2")
    game.add(hq.read_character("Una: Sword 14"))
    contest = game.start_contest("Una", 14, kind="d20", goal="Cross the ford")
    narrator, screen = (seated(visit(server.links[x])) for x in ("Narrator", "Screen"))
    phone = seated(visit(server.links["Maren"], PHONE))
    tap(phone, "Help Una")
    phone.get_by_label("How does it help?").fill("I <i>know</i> the ferryman")
    phone.get_by_role("dialog").locator("button.line").first.click()
    tap(narrator, "Double it")
    see(screen, "I <i>know</i> the ferryman")
    contest.declare("minor_victory")
    phone.get_by_label("What happened?").fill("He rows us over for nothing.")
    tap(phone, "Add the line")
    see(narrator, "He rows us over")
    assert game.recap().count("He rows us over for nothing. *(") == 1 and "Una" not in game.recap()


def test_the_narrator_answers_a_secret_note_in_secret(game, server, visit):
    game.as_player("Maren").note("I take the ring.", secret=True)
    narrator, phone = seated(visit(server.links["Narrator"])), seated(visit(server.links["Maren"], PHONE))
    tap(narrator, "Answer in secret")
    narrator.get_by_label("For Maren alone").fill("It is warm.")
    tap(narrator, "Send")
    see(phone, "It is warm.")
    expect(phone.locator(".note time").first).to_have_text(re.compile(r"\d:\d\d"))


@pytest.mark.parametrize("kind", ["coins", "d20"])
def test_each_control_that_a_cue_names_is_on_the_page(game, server, visit, kind):
    game.coaching = True
    game.add_scene("The gate", 14, kind=kind, party=["Maren"])
    page, contest, named = seated(visit(server.links["Narrator"])), game.start_scene("The gate"), []
    while True:
        cue = (keeper_of(game).view(NARRATOR).get("coach") or {}).get("cue", "")
        # Outside its quotations, a cue has a capital only to start a sentence or to name a control.
        for control in re.findall(
            r"(?<=[a-z,] )[A-Z]\w+|End it here|let the player roll", re.sub("“.*?”", "", cue)
        ):
            see(page, cue)
            expect(button(page, control.capitalize())).to_be_visible()
            named.append(control)
        if contest.over:
            break
        contest.play(contest.moves[0])
    assert named


def test_copies_of_a_foe_keep_their_numbers_and_the_outcome_is_in_sight_at_the_end(server, visit, game):
    game.set_rules("hq2")
    game.add(*(hq.read_character(f"{name}: Axe 10W2") for name in ("Ann", "Bo", "Cy", "Di")))
    foes = "- Contest: scored\n- Party: Ann, Bo, Cy, Di\n- Against: Bronze Warden of the Door (6) × 4\n"
    game.prepare(hq.Adventure(f"# A\n## Scene 1: Door\n{foes}- Victory: Go to Scene 2.\n## Scene 2: Tomb\n"))
    game.start_scene("Door").begin()
    page = seated(visit(server.links["Narrator"], {"width": 1366, "height": 600}))
    name = page.locator(".numbered-name", has_text="Door 3")
    assert name.evaluate("(x) => x.lastChild.data === ' 3' && x.scrollWidth <= x.clientWidth")
    expect(page.get_by_label("Die for Bronze Warden of the Door 3")).to_have_attribute("placeholder", "#3")
    game.contest.roll_all()
    while not game.contest.over:
        held = [each for each in game.contest.moves if each.verb == "pass" and not each.optional]
        game.contest.play(held[0]) if held else game.contest.roll_all()
    see(page, "Tomb", "Won ")
    page.wait_for_function("""() => {
        const headline = document.querySelector(".planned .result"), box = headline?.getBoundingClientRect();
        return box && document.elementFromPoint(box.left + 5, box.top + 5) === headline;
    }""")


def test_a_die_says_what_it_was_rolled_on_once_the_total_has_changed(game, server, visit):
    game.set_rules("hq2")
    game.add(hq.read_character("Orm: Sword 17"))
    contest = game.start_contest(["Maren", "Orm"], [("Ghoul", 17), ("Wight", 19)], kind="scored")
    page = seated(visit(server.links["Narrator"], SMALL_LAPTOP))
    tap(page, "Begin")
    page.locator(".round input").first.click()
    page.keyboard.type("1\n20\n5\n7\n")  # five points at once, so Maren is free to outnumber the wight
    expect(page.get_by_role("img", name="Rolled 7")).to_be_visible()
    assert "last die on" not in page.content()
    contest.play(next(each for each in contest.moves if each.verb == "engage"))
    see(page, "16 · last die on 19")


def test_a_friends_last_blow_waits_for_a_roll_that_is_open_to_a_point(game, server, visit):
    game.set_rules("hq2")
    game.add(*(hq.read_character(f"{name}: Sword 14") for name in ("Ann", "Bo")))
    contest = game.start_contest(["Ann", "Bo"], ("Ghost", 17), kind="scored")
    contest.play("engage", "Ghost", by="Bo")
    contest.roll(19, 1, by="Ann")
    contest.roll(1, 20, by="Bo")
    page = seated(visit(server.links["Narrator"], SMALL_LAPTOP))
    expect(page.get_by_role("img", name="Rolled 20")).to_be_visible()
    tap(page, "Let it stand")
    see(page, "Major Victory")
    assert "The score is 0 : 3." in " ".join(game.chronicle())
