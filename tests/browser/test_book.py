"""The Narrator runs an evening from its own page."""

import pytest
from playwright.sync_api import expect

import hqwidgets as hq
from tests.adventure.test_reading import OX, SAMPLES
from tests.browser.axe import violations
from tests.browser.evening import BRANCHES, PRIVATE, run_the_ox, start, to
from tests.browser.taps import fill, seated, see, tap
from tests.chromium import PHONE
from tests.pictures import noise
from tests.serving import ForkedServer, until

pytestmark = pytest.mark.either_table

NOTES = """# The Mill

Odo did it.

## The cellar

<div class="description">
<p>It is damp.</p>
</div>

Rats live under [[The loft|the stairs]].

> [!secret] Hidden
> Xanadu

## The loft

![[loft.webp]]
"""


@pytest.fixture
def game(tmp_path):
    with hq.Campaign.open(tmp_path / "a.hq") as game:
        game.add(hq.read_character("Ann: Omens 13, Spear 19"), hq.read_character("Bo: Ride 17"))
        yield game


def overheard(visit, link, *more):
    frames = []
    page = visit(
        link, *more, before=lambda x: x.on("websocket", lambda y: y.on("framereceived", frames.append))
    )
    return seated(page), frames


@pytest.mark.served_only
@pytest.mark.parametrize("branch", BRANCHES, ids=lambda each: each[1])
def test_the_ox_is_run_from_first_scene_to_last_with_no_private_word_on_a_wire(server, visit, game, branch):
    (screen, shown), (phone, sent) = (
        overheard(visit, server.links["Screen"]),
        overheard(visit, server.links["Ann"], PHONE),
    )
    run_the_ox(seated(visit(server.links["Narrator"])), screen, *branch)
    to(phone, "Chronicle")
    see(phone, "He is not dead", "The byre was never barred")
    assert [word for word in PRIVATE if word in "".join(shown + sent)] == []
    assert game.adventure().text == OX.read_text(encoding="utf-8")


@pytest.mark.served_only
def test_notes_with_none_of_our_fields_are_run_by_tapping(server, visit, game):
    page, (phone, sent) = (
        seated(visit(server.links["Narrator"])),
        overheard(visit, server.links["Ann"], PHONE),
    )
    to(page, "Scenes")
    files = {"mill.md": NOTES.encode(), "loft.webp": noise(1)}
    page.get_by_label("Open an adventure").set_input_files(
        [{"name": x, "mimeType": "", "buffer": y} for x, y in files.items()]
    )
    tap(page, "Prepare it", "The cellar", "Start as a scene")
    tap(page.locator(".boxed"), "Show")
    see(phone, "The cellar", "It is damp.")
    page.get_by_text("Rats live under").click(position={"x": 9, "y": 9})
    assert violations(page) == []
    page.locator(".chosen").get_by_label("Show to one player").select_option(label="Ann")
    see(phone, "For you alone", "Rats live under the stairs.")
    tap(page.get_by_role("article"), "Add a contest here", "d20 contest")
    fill(page, "Goal", "Catch one")
    fill(page, "After a victory", "It squeaks.")
    tap(page, "Start the contest")
    see(phone, "Catch one")
    fill(page, "Die for Ann", "1")
    fill(page, "Die for Obstacle", "20")
    see(page.get_by_role("article"), "Complete Victory", "It squeaks.", "Rats live under")
    page.get_by_role("link", name="the stairs").click()
    page.get_by_role("img", name="A picture in the text").click()
    tap(page.locator(".chosen"), "Show")
    expect(phone.get_by_role("img", name="A picture")).to_be_visible()
    assert not [word for word in ("Xanadu", "Odo", "loft") if word in "".join(sent)]
    bullets = (
        "- Contest: d20\n- Category: physical\n- Goal: Catch one\n- Against: 14\n- Victory: It squeaks.\n\n"
    )
    assert game.adventure().text == NOTES.replace("> [!secret]", f"{bullets}> [!secret]")


def test_a_scene_is_made_by_tapping_alone_and_its_typing_outlasts_a_reload(server, visit, game):
    page = seated(visit(server.links["Narrator"]))
    to(page, "Scenes")
    for title in ("The cave", "The well"):
        fill(page, "A new scene’s title", title)
        expect(page.get_by_role("article", name=title)).to_be_visible()
    tap(page, "Add words to read aloud")
    page.get_by_label("To read aloud").fill("Warning: deep.")
    page.reload()
    tap(page, "Save")
    see(page, "Players read this as the scene starts")
    tap(page, "Add a note")
    page.get_by_label("Private notes").fill("A toad.")
    tap(page, "Save")
    expect(page.get_by_label("Private notes")).to_have_count(0)
    tap(page, "Add a contest here")
    page.get_by_label("The scene that a defeat leads to").select_option("The cave")
    well = until(
        lambda: page.wait_for_timeout(20) or ((x := game.adventure().scenes["The well"]).exits and x)
    )
    assert (well.text, well.notes, well.exits) == ("Warning: deep.", "A toad.", ["The cave"])


def test_a_text_that_is_changed_elsewhere_while_it_is_edited_is_not_overwritten_unseen(server, visit, game):
    game.prepare(hq.Adventure.load(SAMPLES / "front-matter.md"))
    page = seated(visit(server.links["Narrator"]))
    start(page, "The weir")
    tap(page, "Edit as text")
    page.get_by_label("Its text, in Markdown").fill("## Scene: The weir\n\nMine")
    game.edit_scene("The weir", notes="Theirs")
    see(page.get_by_role("alert"), "Theirs")
    tap(page, "Keep mine")
    until(lambda: page.wait_for_timeout(20) or game.adventure().scenes["The weir"].notes == "Mine")
    assert "Theirs" in [each["text"] for each in game.earlier()]


@pytest.mark.served_only
def test_the_preview_asks_about_namesakes_and_finished_adventures_fold_away(visit, game):
    episode = "# {}\n## Scene: Gate\n## Character: Guard\n- Spear {}"
    game.prepare(hq.Adventure(episode.format("One", 9)))
    game.edit_scene("Gate", played=True)
    with ForkedServer("serve", game.path) as server:
        page = seated(visit(server.links["Narrator"]))
        to(page, "Scenes")
        # Past what one message can carry.
        text = episode.format("Two", 19).encode()
        files = [("two.md", text), ("notes.pdf", bytes(9_000_000))]
        page.get_by_label("Open an adventure").set_input_files(
            [{"name": x, "mimeType": "", "buffer": y} for x, y in files]
        )
        expect(page.get_by_label("This is")).to_have_value("-1")
        tap(page.get_by_role("group", name="Guard is in the campaign"), "The same one")
        tap(page, "Prepare it")
        see(page, "1 finished")
        assert (game.adventures, len(game.characters)) == (["One", "Two"], 3)


def test_a_sequel_with_no_scenes_is_at_hand_while_the_last_scene_is_still_on_the_table(server, visit, game):
    game.prepare(hq.Adventure("# The Ford\n## Scene: The bank\n"))
    game.start_scene("The bank")
    game.prepare(hq.Adventure(NOTES.replace("![[loft.webp]]", "")))
    page = seated(visit(server.links["Narrator"]))
    page.locator("summary", has_text="The Mill").click()
    assert violations(page) == []
    tap(page, "The cellar")
    see(page.get_by_role("article"), "It is damp.")
