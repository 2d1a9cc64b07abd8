"""QuestWorlds at the table, on the Narrator's laptop and the players' phones."""

import pytest
from playwright.sync_api import expect

import hqwidgets as hq
from tests.browser.axe import violations
from tests.browser.taps import button, fill, seated, see, tap
from tests.campaign.quest import LOSE, WIN, quest, rolled
from tests.chromium import PHONE

STILL = {"reduced_motion": "reduce"}


@pytest.fixture
def game(tmp_path):
    with hq.Campaign.open(tmp_path / "quest.hq") as campaign:
        campaign.restore(quest().export())
        campaign.add(hq.Character("New hero"))
        yield campaign


@pytest.fixture
def narrator(server, visit):
    return seated(visit(server.links["Narrator"], **STILL))


@pytest.fixture
def phone(server, visit):
    return lambda name: seated(visit(server.links[name], PHONE, **STILL))


def check_usable(page):
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def board(page):
    return page.get_by_role("region", name="The contest")


def real_dice(page, *dice):
    for field, face in zip(page.locator(".real input").all(), dice, strict=True):
        field.fill(str(face))
    tap(page, "Use these dice")


def test_a_hero_goes_from_creation_through_defeats_to_an_advance(game, narrator, phone):
    player, abilities = phone("New hero"), ["Sing", "Swim", "Cook", "Climb", "Haggle"]
    player.get_by_label("Name", exact=True).fill("Wren")
    fill(player, "New ability", ", ".join(abilities))
    tap(player.get_by_role("group", name="What to add"), "Flaw")
    fill(player, "New flaw", "Proud")
    expect(button(player, "Raise Proud")).to_have_count(0)
    for _ in range(3):
        tap(player, "Raise Sing")
    see(player, "3 of 20 points")
    tap(player, "Send to the Narrator")
    tap(narrator, "Accept the sheet")
    see(player, "0 of 10 XP", "Spend 17 banked points")

    for session in (1, 2):
        for ability in abilities:
            game.start_contest("Wren", 10, ability=ability)
            expect(board(narrator).locator(".chosen")).to_contain_text(ability)
            real_dice(narrator, 20, 4)
            tap(board(player), "Let it stand")
            see(narrator, "and gains 1 XP")
            tap(narrator, "Only the XP")
            see(narrator, "What next?")
        see(player, f"{5 * session} of 10 XP")
        tap(narrator, "Between sessions")
        check_usable(narrator)
        tap(narrator, f"End session {session}")
        see(narrator, f"Session {session + 1}")

    tap(player, "Take an advance")
    picker = player.get_by_role("dialog")
    picker.get_by_role("combobox", name="First pick").select_option("abilities")
    picker.get_by_role("combobox", name="Second pick").select_option("new_keyword")
    see(picker, "The breakout needs a name")
    picker.get_by_label("The breakout’s name").fill("Sea Shanties")
    button(picker, "Raise Swim").dblclick()
    see(picker, "Sea Shanties, a new breakout of Sing; Swim +2, to 17; 25 points banked.")
    check_usable(player)
    tap(picker, "Ask for it")
    tap(narrator, "Accept")
    see(player, "0 of 10 XP", "Advances so far, for 10 XP")
    wren = game.characters["Wren"]
    assert [wren[each].rating for each in ("Sing", "Sea Shanties", "Swim", "Proud")] == [18, 23, 17, None]
    assert (wren.conditions, wren.points) == ((), 4)


def test_a_breakout_becomes_the_distinguishing_characteristic_in_one_free_step(game, phone):
    player = phone("New hero")
    tap(player.get_by_role("group", name="What to add"), "Keyword")
    fill(player, "New keyword", "Bargee")
    tap(player.get_by_role("group", name="What to add"), "Ability")
    player.get_by_label("Where it goes").select_option(label="Under Bargee")
    fill(player, "New ability", "Locks")
    tap(player, "Raise Locks")
    see(player, "5M", "0 of 20 points")
    expect(button(player, "Raise Locks")).to_be_disabled()
    expect(player.locator(".purse .warning")).to_have_count(0)


def test_a_table_on_milestones_gives_advances_between_sessions(game, narrator, phone):
    ann = phone("Ann")
    tap(narrator, "Settings")
    narrator.get_by_text("House rules", exact=True).click()
    narrator.get_by_label("Heroes improve with").select_option("milestones")
    see(ann, "Advances come at milestones")
    tap(narrator, "Session 1", "A milestone")
    see(ann, "1 advance due", "Take an advance")


def test_a_sequence_with_a_switch_an_assist_and_a_parting_shot(game, narrator, phone):
    ann, bo = phone("Ann"), phone("Bo")
    rolled(game.start_contest("Ann", ("Storm", 10), kind="scored", ability="Sing"), *LOSE[2])
    tap(bo, "Assist Ann")
    tap(bo.get_by_role("dialog"), "Talk")
    see(ann, "Bo tries to assist Ann with Talk.")
    real_dice(narrator, 14, 19)
    tap(bo, "Let it stand", "Why?")
    see(bo.get_by_role("dialog"), "Between rounds")
    see(narrator, "The score is 0 : 0.")
    tap(ann, "Switch ability")
    tap(ann.get_by_role("dialog"), "Swim")
    narrator.get_by_text("Modifiers, assists").click()
    tap(narrator.get_by_role("group", name="Ann’s situation"), "5")
    see(ann, "From 12, Situation −5")
    check_usable(ann)
    check_usable(narrator)
    rolled(rolled(game.contest, 7, 19), 12, 19)
    tap(ann, "Take a parting shot at Storm")
    tap(ann.get_by_role("dialog"), "Sing")
    see(narrator, "Ann takes a parting shot at Storm with Sing.")
    real_dice(narrator, *WIN[0])
    tap(ann, "Let it stand")
    see(ann, "Victory, degree 3 for Ann")


def test_a_group_contest_gives_each_die_a_line_of_its_own_on_a_phone(game, phone):
    game.start_contest(["Ann", "Bo", "Cy"], 10, kind="group").roll_all()
    ann = phone("Ann")
    expect(ann.locator(".thrower")).to_have_count(6)
    assert min(each.bounding_box()["width"] for each in ann.locator(".thrower").all()) > 0.75 * PHONE["width"]
    check_usable(ann)


def test_a_wager_with_a_gift_and_a_retreat(game, narrator, phone):
    ann = phone("Ann")
    game.start_contest("Ann", ("Storm", 10), kind="wagered", ability="Sing").begin()
    narrator.get_by_text("Modifiers, assists").click()
    tap(narrator.get_by_role("group", name="Tactics of Cy"), "Assist Ann")
    narrator.get_by_label("Advantage points to stake").fill("6")
    tap(narrator.get_by_role("dialog"), "Heal")
    see(ann, "staking 6")
    rolled(game.contest, *WIN[0])
    see(ann, "16 advantage points")
    tap(ann, "Disengage")
    tap(ann.get_by_role("dialog"), "Disengage")
    see(ann, "Defeat, degree 0 for Ann")
    see(narrator, "Storm: Take a parting shot at Ann")


def test_a_player_asks_for_luck_healing_and_their_communitys_help(game, narrator, phone):
    game.add_condition("Ann", hq.Condition("Gash", -5))
    bo = phone("Bo")
    tap(bo, "Edit the plot")
    bo.get_by_label("A lucky fact").fill("The tide is out.")
    tap(bo, "It is new")
    tap(narrator, "Allow: 2 Story Points", "Refresh the pool")
    see(bo, "4 Story Points")

    bo.get_by_label("Help a friend recover").select_option(label="Ann: Gash")
    tap(narrator, "Set it up")
    tap(board(bo), "Heal")
    expect(board(narrator).locator(".chosen")).to_contain_text("Heal")
    rolled(game.contest, 10, 19)
    see(bo, "“Gash” is mended.")
    tap(narrator, "Apply")

    tap(bo, "Cast")
    bo.get_by_text("Its resources").click()
    tap(bo, "Wealth", "Draw on it")
    tap(narrator, "Set it up")
    see(narrator, "Doubters")
    rolled(game.contest, 5, 19)
    tap(narrator, "Apply")
    see(bo, "usually +20")
    assert [[x.name for x in game.characters[name].conditions] for name in ("Ann", "Bo")] == [[], ["Wealth"]]


def test_the_narrator_frames_a_stretch_a_hindrance_and_an_assured_contest(game, narrator):
    game.start_contest("Ann", 10, ability="Knots")
    narrator.get_by_text("Modifier and augments").first.click()
    tap(narrator.get_by_role("group", name="A stretch for Ann"), "10")
    narrator.get_by_label("Add a hindrance").select_option(label="Proud")
    see(narrator, "Knots 20, Proud −5, Stretch −10")
    narrator.get_by_text("Make it assured").click()
    narrator.get_by_label("Assured").click()
    check_usable(narrator)
    tap(narrator, "No roll")
    see(narrator, "Victory, degree 0 for Ann")
    tap(narrator.locator(".rail"), "Ann")
    tap(narrator, "Proud", "Roll to see if it hinders")
    see(narrator, "Does Proud get in Ann’s way?")
    real_dice(narrator, 15, 19)
    see(narrator, "−10 in the next contest")


def test_a_bare_obstacles_ability_needs_no_ruling(game, narrator):
    contest = game.start_contest("Ann", 10, kind="coins")
    contest.toss("heads", "heads")
    contest.pass_turn()
    tap(narrator, "Ability 1")
    see(narrator, "Minor Defeat for Ann")


def test_a_bare_obstacles_ability_that_it_cannot_pay_for_can_be_taken_back(game, narrator):
    contest = game.start_contest("Ann", 10, kind="coins")
    for _ in range(2):
        contest.toss("heads", "tails")
        contest.pass_turn()
        tap(narrator, "Ability 1")
        see(narrator, "Exchange 2")
    tap(narrator, "Back")
    see(narrator, "Obstacle may use one ability")


def test_a_player_learns_to_advance_and_practises_on_the_d20(phone):
    page = phone("Ann")
    tap(page, "Learn")
    expect(page.locator(".contents button").first).to_contain_text("Successes and degrees")
    tap(page, "Experience and advances", "10", "Next", "Take an advance")
    page.get_by_role("combobox", name="First pick").select_option("drop_flaw")
    page.get_by_role("combobox", name="Second pick").select_option("breakout")
    see(page, "Proud is overcome; Locks and Weirs +5.")
    tap(page, "Ask for it")
    see(page, "the Narrator now accepts it")
    tap(page, "Back to all lessons", "Play the computer", "Give me a hint")
    see(page, "Scored sequence", "Best is a")
    check_usable(page)
