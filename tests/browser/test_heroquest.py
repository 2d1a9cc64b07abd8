"""A HeroQuest 2 campaign, by tapping."""

import pytest
from playwright.sync_api import expect

import hqwidgets as hq
from tests.browser.axe import violations
from tests.browser.evening import to
from tests.browser.taps import button, fill, seated, see, tap

pytestmark = pytest.mark.either_table


@pytest.fixture
def page(server, visit, game):
    game.set_rules("hq2", hero_point_limit=0)
    game.add(hq.read_character("Ann\nSword 17, Heal 17\nRunes: Storm 15\nRelationships: Loves Maren 13"))
    return seated(visit(server.links["Narrator"]))


def roll(page, mine, theirs, against="Obstacle"):
    fill(page, "Die for Ann", f"{mine}")
    fill(page, f"Die for {against}", f"{theirs}")


def test_a_rolled_augment_a_hurt_that_counts_and_is_kept_and_healed(page, game):
    board = page.get_by_role("region", name="The contest")
    tap(board, "d20 contest", "Ann", "Sword")
    board.get_by_text("Modifier and augments").first.click()
    board.get_by_label("Add an augment").first.select_option(label="Storm +3")
    tap(board, "Roll for Ann’s Storm")
    expect(page.get_by_label("Die for Chance")).to_be_visible()
    roll(page, 1, 19, "Chance")
    see(page, "Storm adds +9")
    tap(page, "Back to the contest")
    see(page, "Sword 17, Storm +9")
    roll(page, 20, 4)
    see(page, "It bears on Sword")
    tap(page, "Apply", "d20 contest")
    tap(board, "Ann", "Sword")
    expect(board.get_by_label("Impaired (−6)")).to_be_checked()
    board.get_by_label("Impaired (−6)").click()
    expect(board.locator(".total").first).to_have_text("17")
    tap(board, "Cancel")
    to(page, "Cast")
    tap(page, "Ann")
    see(page, "on Sword, until a rest", "Runes", "Relationships")
    tap(page, "About Maren")
    see(page.get_by_role("dialog"), "Haggle")
    tap(page.get_by_role("dialog"), "Close")
    page.get_by_label("Recover: Impaired").select_option(label="Ann tries")
    tap(board, "Heal")
    roll(page, 4, 9, "Setback")
    tap(page, "Apply", "Session 1")
    see(page, "lapses")
    assert violations(page) == []
    page.get_by_label("Keep Ann’s Hurt").click()
    tap(page, "End session 1")
    see(page, "Session 2")
    assert [each.name for each in game.characters["Ann"].conditions] == ["Hurt"]


def test_a_communitys_resource_and_the_climax(page, game):
    game.add(hq.read_character("Clan: War 12W"), standing="community")
    game.start_attempt("Ann", "draw", "War", of="Clan", ability="Heal").roll(5, 19)
    tap(page, "Use it in a contest")
    page.get_by_text("Modifier and augments").first.click()
    page.get_by_label("As the ability").click()
    page.get_by_label("A longer contest").select_option("scored")
    page.get_by_label("The climax").click()
    tap(page, "Begin")
    see(page, "the climax")
    for dice in ((20, 5), (1, 20)):
        game.contest.roll(*dice)
    see(page, "against them in the climax", "Clan has War lowered by 3")


def test_rules_are_saved_edited_and_used_from_the_settings(page, game, tmp_path):
    to(page, "Settings")
    with page.expect_download() as download:
        tap(page, "Save these rules")
    text, file = download.value.path().read_text("utf-8"), tmp_path / "ours.toml"
    for new, told in (("pointname = 1", "Try point_name"), ('point_name = "Luck Token"', "Luck Tokens")):
        file.write_text(text.replace('point_name = "Hero Point"', new), "utf-8")
        page.get_by_label("Use a file of rules").set_input_files(file)
        see(page, told)
    expect(button(page, "HeroQuest 2")).to_have_attribute("aria-pressed", "true")


def test_a_wrong_file_of_rules_is_refused_in_words_and_is_not_given_back(server, visit):
    page = seated(visit(server.links["Narrator"]))
    tap(page, "Settings")
    wrong = {"name": "ours.toml", "mimeType": "text/plain", "buffer": b"healling = [11, 14, 17, 25]\n"}
    page.get_by_label("Use a file of rules").set_input_files(wrong)
    see(page, "Try healing")
    expect(page.locator(".notices")).to_have_count(0)
