"""The course, as a learner meets it."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hqwidgets import Settings
from hqwidgets.lessons.summary import summary_page
from tests.browser.axe import violations
from tests.browser.taps import fill, seated, see, tap
from tests.chromium import PHONE
from tests.serving import ForkedServer, jupyter, until

OURS = """title = "Our table"
[[screens]]
say = "We meet on Tuesdays."
[[screens]]
ask = "Who has the last word?"
answer = "The Narrator"
mistakes = { "The dice" = "They can be overruled." }
missed = "let the dice overrule the Narrator"
"""


def answer(page, choice):
    page.get_by_role("button", name=choice, exact=True).click()


def check_usable(page):
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for control in page.locator(".learn button:visible").all():
        box = control.bounding_box()
        assert round(min(box["width"], box["height"])) >= 44, control.inner_text()


def test_a_newcomer_finishes_a_lesson_on_a_phone_through_a_reload_and_a_restart(visit):
    with ForkedServer("learn") as server:
        page = seated(visit(server.links["Learn"], PHONE))
        tap(page, "Coins")
        answer(page, "3")
        see(page, "earns just one extra coin")
        answer(page, "2")
        tap(page, "Next", "Toss")
        see(page, "you lead 1 : 0")
        page.reload()
        see(page, "you lead 1 : 0")
        tap(page, "Next")
        see(page, "How many coins will the Captain have left?")
        server.stop(9)
        server.start()
        answer(page, "1")
        tap(page, "Next", "Pass")
        see(page, "a draw costs nobody a coin")
        check_usable(page)
        tap(page, "Tall Tales")
        see(page, "Minor Victory for Maren")
        tap(page, "Why?")
        see(page.get_by_role("dialog"), "It ends when a side runs out of coins")
        tap(page, "Close", "Next lesson: Using abilities", "Back to all lessons")
        see(page, "1 of 5 finished")
        check_usable(page)
        tap(page, "The rules on two pages")
        see(page, "ORC notice")
        check_usable(page)


def test_a_player_practises_with_their_own_hero_and_the_campaign_is_untouched(game, server, visit):
    before = game.characters, game.chronicle(secrets=True)
    page = seated(visit(server.links["Tobin Ash"], PHONE, reduced_motion="reduce", color_scheme="dark"))
    tap(page, "Learn", "Play the computer", "Give me a hint")
    see(page.get_by_role("region", name="The contest"), "Tobin Ash")
    see(page, "Nothing to choose yet")
    moves = page.get_by_role("button", name=re.compile("^(Toss|Pass|Leave it there|Play again)"))
    while (label := moves.inner_text()) != "Play again":
        board = page.locator(".lesson").inner_text()
        answer(page, label)
        expect(page.locator(".lesson")).not_to_have_text(board, use_inner_text=True)
    see(page, "The choices that mattered")
    check_usable(page)
    assert (game.characters, game.chronicle(secrets=True)) == before


def test_an_answer_is_not_marked_wrong_while_it_waits_for_its_reply(visit):
    with ForkedServer("learn") as server:
        page = seated(visit(server.links["Learn"], PHONE))
        tap(page, "Coins")
        answer(page, "3")
        expect(page.locator(".answers .wrong")).to_have_text("3")
        [process] = server.processes()
        process.suspend()
        answer(page, "2")
        marked = page.locator(".answers .wrong").all_inner_texts()
        process.resume()
        assert marked == []
        expect(page.locator(".answers .right")).to_contain_text("2")


def test_the_narrator_tries_the_quiz_the_sandbox_and_a_live_why(game, server, visit):
    game.set_rules("glorantha")
    page = seated(visit(server.links["Narrator"], reduced_motion="reduce"))
    tap(page, "The broken span", "Start the contest")
    tap(page.get_by_role("region", name="The contest"), "Change the set-up", "Maren", "Roll", "Why?")
    see(page.get_by_role("dialog"), re.compile("a fifth of its rating|higher die|as many as they like"))
    tap(page, "Close", "Learn", "Quiz")
    choices = page.locator(".answers button")
    expect(choices.first).to_be_visible()
    for choice in choices.all_inner_texts():
        answer(page, choice)
        page.locator(".answers .right").or_(page.locator(".answers .wrong", has_text=choice)).wait_for()
        if page.locator(".answers .right").count():
            break
    tap(page, "Next question")
    see(page, "of 1 at first try")
    tap(page, "Back to all lessons", "Sandbox", "Play 1,000")
    see(page, "won, of 1,000", "the exact chance, 60.3%")
    check_usable(page)
    tap(page, "Back to all lessons", "The rules on two pages")
    with page.expect_download() as download:
        tap(page, "Download")
    assert "HeroQuest Glorantha" in download.value.path().read_text(encoding="utf-8")


def test_a_teachers_own_lesson_plays_in_the_notebook(browser, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "notebooks" / "teaching.ipynb", tmp_path)
    with jupyter("voila", "teaching.ipynb", folder=tmp_path) as address, browser.new_page() as page:
        page.goto(address, timeout=120_000)
        expect(page.get_by_text("The cat is in your chair")).to_be_visible(timeout=120_000)
        lesson = page.locator(".learn").last
        tap(lesson, "Toss", "Next", "Patience")
        see(lesson, "A Minor Victory, and the chair is yours.")
        tap(lesson, "Finish")
        see(lesson, "Finished: A staring match")


@pytest.mark.parametrize("preset", ["lite", "hq1", "hq2", "glorantha", "questworlds"])
def test_the_summary_prints_on_two_pages(browser, preset):
    with browser.new_page() as page:
        page.set_content(summary_page(Settings.of(preset)))
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 2


def test_a_club_learns_its_own_lesson_while_the_organiser_watches(visit, tmp_path):
    (tmp_path / "ours.toml").write_text(OURS, encoding="utf-8")
    with ForkedServer(
        "learn", "--lessons", tmp_path / "ours.toml", env={"XDG_DATA_HOME": str(tmp_path)}
    ) as server:
        organiser = seated(visit(server.links["Organiser"]))
        ann, unnamed = (seated(visit(server.links["Learn"], PHONE)) for _ in range(2))
        fill(ann, "Your name, if you like", "Ann")
        for page, first in ((ann, "The dice"), (unnamed, "The Narrator")):
            see(page, "No other learner does")
            tap(page, "Our table", "Next")
            answer(page, first)
        see(organiser, "1 of 2 let the dice", "Unnamed")
        expect(organiser.get_by_role("row", name="Ann")).to_contain_text("Begun · 0 right, 1 missed")
        assert "Ann" not in unnamed.content() and violations(organiser) == []
        ann.go_back()
        see(ann, "We meet on Tuesdays")
        ann.go_back()
        see(ann, "All you need to play")


def test_a_players_place_follows_them_to_another_device(game, server, visit):
    first = seated(visit(server.links["Maren"], PHONE))
    tap(first, "Learn", "Start the course")
    until(game.progress)
    second = seated(visit(server.links["Maren"], PHONE))
    tap(second, "Learn", "Carry on")
    see(second, "Type a new ability on the sheet")
    narrator = seated(visit(server.links["Narrator"]))
    tap(narrator, "Learn")
    expect(narrator.get_by_role("row", name="Maren")).to_contain_text("Begun")


def test_the_coach_is_read_put_away_and_brought_back(game, server, visit):
    game.coaching = True
    maren = seated(visit(server.links["Maren"], PHONE))
    game.start_contest("Maren", 14, kind="coins").toss("tails", "heads")
    see(maren, "Maren tossed tails, and Obstacle heads.", "Pass. That leaves it 0 : 1")
    assert violations(maren) == []
    tap(maren, "Next tip")
    see(maren, "Each side may use one ability")
    tap(maren, "No more tips")
    expect(maren.get_by_label("The coach")).to_have_count(0)
    tap(maren, "Learn")
    maren.get_by_label("Give me tips as we play").click()
    tap(maren, "Table")
    see(maren, "Each side may use one ability")


def test_a_shared_phone_changes_learner_and_a_new_class_starts_afresh(visit, tmp_path):
    with ForkedServer("learn", env={"XDG_DATA_HOME": str(tmp_path)}) as server:
        phone, organiser = (
            seated(visit(server.links["Learn"], PHONE)),
            seated(visit(server.links["Organiser"])),
        )
        for name in ("Ann", "Bo"):
            fill(phone, "Your name, if you like", name)
            see(organiser, name)
            phone.get_by_label("Change learner").select_option(label="Someone new")
            expect(phone.get_by_label("Your name, if you like")).to_have_value("")
        phone.get_by_label("Change learner").select_option(label="Ann")
        expect(phone.get_by_label("Your name, if you like")).to_have_value("Ann")
        tap(organiser, "Remove Bo’s progress", "Clear it")
        expect(organiser.get_by_role("rowheader")).to_have_text(["Ann"])
        tap(phone, "Coins")
        phone.get_by_role("button", name="2", exact=True).click()
        see(organiser, "1 right")
        tap(phone, "Next")
        tap(organiser, "Start a new class", "Clear it")
        see(organiser, "Nobody has begun yet.")
        phone.reload()
        tap(phone, "Toss")
        expect(phone.get_by_role("img", name=re.compile("^Screen 1 of"))).to_be_visible()
        see(organiser, "Nobody has begun yet.")


def test_a_new_learner_does_not_inherit_the_quiz(visit, tmp_path):
    with ForkedServer("learn", env={"XDG_DATA_HOME": str(tmp_path)}) as server:
        phone = seated(visit(server.links["Learn"], PHONE))
        tap(phone, "Quiz")
        phone.locator(".answers button").first.click()
        marked = phone.locator(".answers :is(.right, .wrong)")
        expect(marked.first).to_be_visible()
        phone.go_back()
        phone.get_by_label("Change learner").select_option(label="Someone new")
        tap(phone, "Quiz")
        expect(phone.locator(".answers button").first).to_be_visible()
        expect(marked).to_have_count(0)
