"""An adventure on the page, in the prep notebook, and on paper."""

import io
import shutil

import nbformat
import pypdfium2
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

import hqwidgets as hq
from hqwidgets.campaign.sample import sample
from tests.adventure.test_reading import FERRY, TEXT
from tests.browser.axe import violations
from tests.browser.taps import button, fill, seated, see, tap
from tests.serving import ForkedServer, until

PRICE, WOLVES = "The price of passage", "Wolves on the far bank"
DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "ferry.md"));
    const drop = new DragEvent("drop", { dataTransfer, bubbles: true });
    document.querySelector(".two-panes").dispatchEvent(drop);
}"""


def scenes_tab(visit, server):
    page = seated(visit(server.links["Narrator"]))
    tap(page.get_by_role("navigation"), "Scenes")
    page.get_by_label("Open an adventure").wait_for(state="attached")
    return page


def test_a_dropped_file_is_previewed_prepared_and_its_conflicts_settled(server, visit, game):
    page = scenes_tab(visit, server)
    page.evaluate(DROP, TEXT.replace("Goal: Reach", "Gaol: Reach") + "\n![](ferry.png)")
    see(page, "Try Goal", "did not come with the text")
    page.evaluate(DROP, TEXT)
    see(page, f"the scene “{WOLVES}”")
    assert WOLVES not in game.scenes
    tap(page, "Prepare it", WOLVES)
    see(page, "Marsh Wolf")
    game.edit_scene(PRICE, notes="Mine", text="Also mine")
    rewritten = TEXT.replace("it leaks", "it sinks").replace("no hurry", "a hurry")
    page.get_by_label("Open an adventure").set_input_files(
        {"name": "f.md", "mimeType": "", "buffer": rewritten.encode()}
    )
    tap(page.get_by_role("group", name="the notes of"), "Take the text’s")
    tap(page.get_by_role("group", name="the words to read aloud"), "Keep the table’s")
    assert violations(page) == []
    tap(page, "Prepare it")
    see(page, "is prepared")
    scene = game.adventure().scenes[PRICE]
    assert (scene.notes, scene.text) == ("He will not admit that it sinks.", "Also mine")
    assert not game.prepare(hq.Adventure(rewritten)).conflicts

    tap(page, WOLVES, "Change the set-up")
    fill(page, "How many", "2")
    until(
        lambda: page.wait_for_timeout(20) or game.adventure().scenes[WOLVES].opposition == ["Marsh Wolf"] * 2
    )
    with page.expect_download() as download:
        page.get_by_role("region", name="The Last Ferry").get_by_text("Print or save").click()
        tap(page, "Save as an adventure")
    assert download.value.suggested_filename.endswith(".md")
    assert hq.Adventure.load(download.value.path()) == game.adventure("The Last Ferry")


def test_advice_is_applied_with_one_tap(visit, tmp_path):
    with hq.Campaign.open(tmp_path / "a.hq") as game:
        game.add(hq.read_character("Maren: Climb 17"))
        game.add_scene("The wall", ("Wall", 14), kind="d20")
        with ForkedServer("serve", game.path) as server:
            page = scenes_tab(visit, server)
            tap(page, "Rehearse the evening", "Never", "Find it", "Rehearse with that", "Keep this change")
            expect(button(page, "Keep this change")).to_have_count(0)
            see(page, "party wins “The wall” on 6 evenings in 10")
            assert game.scene_odds("The wall").party.victory == pytest.approx(0.6, abs=0.06)


def test_the_prep_notebook_runs_again_after_play_and_undoes_and_doubles_nothing(visit, tmp_path):
    def run():
        notebook = nbformat.read(FERRY.with_name("prep.ipynb"), 4)
        NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()

    shutil.copy(FERRY.with_name("prep.ipynb"), tmp_path)
    run()
    with hq.Campaign.open(tmp_path / "ferry.hq") as game, ForkedServer("serve", game.path) as server:
        page = scenes_tab(visit, server)
        tap(page, PRICE)
        tap(page.get_by_role("article", name=PRICE), "Add a note")
        page.get_by_label("Private notes").fill("He takes eels.")
        tap(page, "Save", "Details")
        fill(page, "Title", "The haggle")
        tap(page, "Start the contest", "Begin", "Heads for", "Tails for Ferryman")
        until(lambda: page.wait_for_timeout(20) or "Tails" in str(game.chronicle()).title())
        game.spend("Ferryman Dunn", 2)
        game.set_standing("Ferryman Dunn", "known")
        before = game.export()
        run()
        assert game.export() == before
        assert game.scenes == ["The washed-out road", "The haggle", WOLVES]
    assert "He takes eels." in (tmp_path / "booklet.html").read_text()
    assert hq.Adventure.load(tmp_path / "prep.ipynb") == hq.Adventure.load(FERRY)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_samples_booklet_is_six_pages_at_most_before_its_handouts(browser, paper):
    page = browser.new_page()
    page.set_content(sample().export("booklet").decode())
    texts = [
        x.get_textpage().get_text_range() for x in pypdfium2.PdfDocument(io.BytesIO(page.pdf(format=paper)))
    ]
    page.close()
    first = next(number for number, text in enumerate(texts) if "DAWN ON THE PANS" in text)
    assert first <= 6 and all(title in "".join(texts[:first]) for title in sample().scenes)
    assert "Hag lets" not in "".join(texts) and "ring of salt" not in "".join(texts[first:])
