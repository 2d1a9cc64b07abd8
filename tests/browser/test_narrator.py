"""A whole evening on one laptop."""

import pytest
from playwright.sync_api import expect

import hqwidgets as hq
from tests.browser.taps import button, fill, seated, see, tap
from tests.serving import until

pytestmark = pytest.mark.either_table


@pytest.fixture
def page(server, visit):
    return seated(visit(server.links["Narrator"]))


def board(page):
    return page.get_by_role("region", name="The contest")


def tab(page, name):
    page.get_by_role("navigation").get_by_role("button", name=name).click()


@pytest.mark.served_only
def test_a_coin_contest_to_a_coup_de_grace_survives_a_restart(page, server, visit, game):
    tap(page.locator(".cards"), "The toll bridge")
    tap(page, "Start the contest")
    tap(board(page), "Change the set-up", "Maren", "Haggle")
    page.get_by_label("Fully appropriate for Maren").click()
    tap(page, "Begin", "Heads for Maren", "Tails for Toll Captain", "Honest Face")
    see(page, "Maren offers Honest Face.")

    server.stop()
    server.start()
    page = seated(visit(server.links["Narrator"]))
    tap(page, "Marginal: box + 1 Hero Point")
    see(page, "8 of 9 abilities fresh", "Toll Captain may use one ability.")
    tap(page, "Pass")
    see(page, "Major Victory for Maren", "owed one more coin")
    tap(page, "Try a coup de grâce", "Heads for Maren", "Heads for Toll Captain", "Tall Tales")
    expect(button(page, "Marginal")).to_be_disabled()
    tap(page, "Relevant: check the box")
    see(page, "Toll Captain may use one ability.")
    tap(page, "Pass")
    see(page, "Complete Victory for Maren")
    tap(page, "Apply")
    expect(button(page, "Apply")).to_have_count(0)
    until(lambda: game.characters["Toll Captain"].out_of_play)
    assert game.characters["Maren"].hero_points == 2

    tap(page, "Session 1", "End session 1")
    see(page, "Session 2")
    assert game.characters["Maren"].hero_points == 5


def test_a_d20_contest_takes_four_taps(page):
    tap(board(page), "d20 contest", "Tobin Ash", "Surefooted", "Roll")
    expect(page.locator(".chart [aria-current]")).to_have_count(1)
    see(page, "Surefooted 17")


def test_sims_example_with_real_dice_a_hero_point_and_undo(page, game):
    tap(board(page), "d20 contest", "Tobin Ash", "Surefooted")
    tap(page.get_by_role("group", name="Who started it"), "Obstacle")
    fill(page, "Die for Tobin Ash", "8")
    fill(page, "Die for Obstacle", "4")
    see(
        page,
        "Marginal Defeat for Tobin Ash",
        "would be a Marginal Victory for Tobin Ash under “highest roll wins”",
    )
    expect(page.locator(".chart [aria-current]")).to_have_text("Marginal Victory")  # the instigator's rows
    tap(page, "Spend a Hero Point: make it a Minor Victory")
    see(page, "Minor Victory for Tobin Ash", "Critical (Hero Point)")
    assert game.characters["Tobin Ash"].hero_points == 2
    tap(page, "Undo")
    see(page, "Let it stand")
    assert game.characters["Tobin Ash"].hero_points == 3
    page.get_by_label("Override the outcome").select_option("major_victory")
    see(page, "The Narrator rules it: Major Victory for Tobin Ash.")


def test_an_ally_a_new_ability_a_stalemate_and_edited_consequences(page, game):
    tap(board(page), "Coin contest", "Maren", "Begin")
    page.get_by_label("Bring in an ally").select_option(label="Tobin Ash helps Maren")
    see(page, "With Tobin Ash")
    tap(page, "Tails for Maren", "Heads for Obstacle")
    tap(page.get_by_role("group", name="Whose ability"), "Tobin Ash")
    page.get_by_label("Find or add an ability for Tobin Ash").fill("Shout")
    tap(page, "Add “Shout”", "Relevant:")
    for then in ("Obstacle may use", "Exchange 2"):
        tap(page, "Pass")
        see(page, then)
    tap(page, "Tails for Maren", "Tails for Obstacle", "Pass")
    see(page, "Obstacle may use")
    tap(page, "Pass", "Edit")
    page.get_by_label("Drive Mules").click()
    page.get_by_label("Haggle").click()
    tap(page, "Apply", "End it here")
    see(page, "What next?")
    assert [each.name for each in game.characters["Maren"].abilities if each.checked] == [
        "Haggle",
        "Staff Fighting",
    ]
    assert game.characters["Tobin Ash"]["Shout"] == hq.Ability("Shout", None, "physical", checked=True)


def test_both_contests_by_keyboard_alone(page):
    def press(key, then):
        page.keyboard.press(key)
        see(page, then)

    def tab_to(name):
        see(board(page), name)
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate(
                "name => document.activeElement.closest('.bout button')?.innerText.startsWith(name)", name
            ):
                return page.keyboard.press("Enter")
        pytest.fail(f"{name} cannot be reached")

    press("d", "Who started it")
    tab_to("Maren")
    tab_to("Haggle")
    see(page, "Change")
    page.keyboard.type("e3\n19\n")
    expect(board(page).get_by_role("status")).to_contain_text("Major Victory for Maren")
    press("c", "Who is Active")
    tab_to("Maren")
    see(board(page), "Begin")
    press("r", "Declare and toss")
    tab_to("Heads")
    tab_to("Tails")  # Maren's, which changes her call
    tab_to("Tails")
    see(page, "Maren may use")
    page.keyboard.type("fstaff\n")
    see(page, "Maren offers Staff Fighting")
    press("1", "Obstacle may use")
    press("p", "Minor Victory for Maren")


def test_a_double_tap_acts_once(page, game):
    tap(board(page), "Coin contest", "Maren", "Begin", "Toss")
    button(page, "Pass").dblclick(delay=60)
    see(page, "Obstacle may use")
    tab(page, "Cast")
    button(page, "Award").dblclick(delay=60)
    page.get_by_label("Box for Haggle").click()
    expect(page.get_by_label("Box for Haggle")).to_be_checked()  # so all before it has been answered
    assert game.characters["Maren"].hero_points == 4
    assert "It ends" not in " ".join(game.chronicle(secrets=True))


def test_a_sheet_is_edited_in_place(page, game):
    tab(page, "Cast")
    search = page.get_by_label("Find or add an ability")
    fill(page, "Find or add an ability", "Swim 3W")
    expect(search).to_have_value("")
    tap(page, "Swim")
    fill(page, "Rating", "7Q")
    see(page, "“7Q” is not a rating")
    expect(page.get_by_label("Rating")).to_have_value("7Q")
    fill(page, "Rating", "7M")
    fill(page, "Name", "Dive")
    see(page, "Dive")
    tap(page.get_by_role("group", name="Category"), "Physical")
    see(page.locator(".groups > div", has_text="Drive Mules"), "Dive")
    assert game.characters["Maren"]["Dive"] == hq.Ability("Dive", 27, "physical")
    search.fill("cousin")
    expect(page.get_by_role("checkbox")).to_have_count(1)


@pytest.mark.served_only
def test_news_from_a_notebook_takes_neither_focus_nor_text(page, game):
    sheet = hq.CharacterSheet("Maren", campaign=game)
    tab(page, "Cast")
    page.get_by_label("Character’s name").click()
    page.keyboard.press("End")
    page.keyboard.type(" the ")
    sheet.award(2)
    see(page, "5 Hero Points")
    page.keyboard.type("Bold\n")
    see(page, "Maren the Bold")
    until(lambda: sheet.character.name == "Maren the Bold")


def test_a_portrait_and_a_download(page, game, tmp_path):
    page.screenshot(path=tmp_path / "picture.png")
    tab(page, "Cast")
    page.get_by_text("Notes, portrait and conditions").click()
    page.get_by_label("Choose a portrait").set_input_files(tmp_path / "picture.png")
    expect(page.locator(".sheet img.portrait")).to_have_js_property("naturalWidth", 480)
    tab(page, "Settings")
    with page.expect_download() as download:
        tap(page, "Whole campaign")
    assert download.value.path().read_bytes() == game.export()


def test_a_scene_is_prepared_and_started(page, game):
    tab(page, "Scenes")
    fill(page, "A new scene’s title", "The ford")
    tap(
        page.get_by_role("article", name="The ford"),
        "Add a contest here",
        "d20 contest",
        "Details",
        "Earlier",
    )
    page.get_by_text("Each hero alone").click()
    see(page, "wins 84% on the dice alone")  # 17 against 14, instigating
    tap(page, "Start with Maren")
    see(board(page), "Let the player roll", "wins 84%")
    assert game.scenes[3] == "The ford"


def test_the_long_contests(page, game):
    def start(kind, *heroes):
        page.get_by_label("A longer contest").select_option(kind)
        expect(button(board(page), "Cancel")).to_be_visible()  # the last contest has buttons with their names
        tap(board(page), *heroes)
        for hero in heroes:
            see(board(page).locator(".entry"), hero)
            game.contest.choose("", by=hero)
        tap(page, "Begin")

    def roll(hero, own, other):
        fill(page, f"Die for {hero}", own)
        fill(page, "Die for Obstacle", other)

    start("group", "Maren", "Tobin Ash")
    roll("Maren", "1", "20")
    roll("Tobin Ash", "1", "1")
    see(page, "The points add up to 6 : 0", "Complete Victory for Maren’s side")
    start("scored", "Maren")
    tap(page.get_by_role("group", name="Maren’s stance"), "Risky")
    roll("Maren", "1", "20")
    see(page, "It ended 6 : 0", "Major Victory for Maren")
    start("wagered", "Maren")
    page.get_by_label("Maren’s bid").fill("40")
    tap(page, "Roll")
    see(page, "Maren can bid from 1 to 6.")
    assert "rolls" not in game.chronicle(secrets=True)[-1]
    fill(page, "Maren’s bid, 1 to 6", "5")
    see(page, "A bid of 5.")
    roll("Maren", "1", "20")
    see(page, "21 advantage points", "Marginal Victory for Maren")


def test_an_arrow_key_on_a_menu_of_deeds_does_nothing_yet(page, game):
    tap(page, "d20 contest")
    tap(board(page), "Maren")
    menu = page.get_by_label("Declare the outcome")
    menu.press("ArrowDown")
    expect(page.locator("select:open")).to_have_count(1)
    page.keyboard.press("Escape")
    tap(page, "Cancel")
    see(page, "The table is clear")
    assert "rules it" not in " ".join(game.chronicle())


def test_notes_are_saved_at_a_pause_and_house_rules_are_not_dropped_unasked(page, game):
    tab(page, "Cast")
    page.get_by_text("Notes, portrait and conditions").click()
    page.get_by_label("Notes", exact=True).fill("He lies ")
    until(lambda: b"He lies" in game.export())
    page.keyboard.type("badly")
    expect(page.get_by_label("Notes", exact=True)).to_have_value("He lies badly")
    game.set_rules(resistance=17)
    tap(page, "Settings")
    see(page, "with your house rules")
    tap(page, "HeroQuest 1")
    see(page, "Drop your house rules?")
    assert game.settings.resistance == 17
    tap(page, "Take up HeroQuest 1")
    until(lambda: game.settings.resistance == 14)


def test_a_coin_contest_offers_the_category_of_its_opening_ability(page):
    tap(page, "Coin contest")
    tap(board(page), "Maren", "Haggle", "Make the contest Social", "Begin")
    see(page, "social · Exchange 1")
