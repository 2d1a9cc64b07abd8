"""What a notebook user adds and shares, in the programs that they would use."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

import hqwidgets as hq
from tests.adventure.test_reading import OX
from tests.browser.taps import button, run_the_cell, see, tap
from tests.browser.test_own_notebooks import EXAMPLES, opened
from tests.browser.test_plain_voila import printed
from tests.chromium import PHONE
from tests.serving import ForkedServer, fetch, jupyter, until, write_notebook

MANUAL = (Path(__file__).parents[2] / "docs" / "kit.md").read_text(encoding="utf-8")
CLOCK = MANUAL.partition("## Values of your own")[2].partition("```python\n")[2].partition("```")[0]


def clock(page, filled):
    face = page.get_by_role("button", name=("●" * filled).ljust(6, "○"))
    expect(face).to_be_visible(timeout=120_000)
    return face


def count_down(narrator, player, game):
    clock(narrator, 0).click()
    clock(player, 1).click()  # which is not theirs to do
    clock(narrator, 1).click()
    clock(player, 2)
    player.reload()
    clock(player, 2)
    game.undo()
    clock(narrator, 1)
    clock(player, 1)


@pytest.fixture
def game(tmp_path):
    write_notebook(tmp_path / "clock.ipynb", CLOCK)
    with hq.Campaign.open(tmp_path / "my-game.hq") as game:
        game.add(hq.read_character("Maren: Haggle 17"))
        yield game


def test_the_manuals_clock_is_served(visit, game, tmp_path):
    with ForkedServer("serve", game.path, "--notebook", tmp_path / "clock.ipynb") as server:
        clock(narrator := visit(server.links["Narrator"]), 0)
        count_down(narrator, visit(server.links["Maren"], PHONE), game)


def test_the_manuals_clock_under_plain_voila_and_in_jupyterlab(page, game, tmp_path):
    game.set_value("clock", 0, players="see")
    with jupyter("voila", "clock.ipynb", folder=tmp_path) as address:
        fetch(address)
        page.goto(dict(printed(tmp_path))["Maren"])
        clock(page, 0).click()
        game.set_value("clock", 3)
        clock(page, 3)
    with jupyter("jupyterlab", folder=tmp_path) as address:
        page.goto(f"{address}/lab/tree/clock.ipynb")
        until(lambda: run_the_cell(page), 120)
        clock(page, 3).click()
        until(lambda: page.wait_for_timeout(20) or game.values == {"clock": 4})


def test_the_scene_is_run_from_its_widget_and_a_tab_stands_alone(visit, game, tmp_path):
    game.prepare(hq.Adventure.load(OX))
    opening = 'import hqwidgets as hq; game = hq.Campaign.join("my-game.hq"); hq.Scene(game)'
    write_notebook(tmp_path / "a.ipynb", opening, 'hq.Dashboard(game, tab="Handouts")')
    with ForkedServer("serve", game.path, "--notebook", tmp_path / "a.ipynb") as server:
        narrator, phone = opened(visit, server.links["Narrator"]), opened(visit, server.links["Maren"], PHONE)
        see(phone, "No scene is being played.")
        tap(narrator, "The moot")
        see(phone, "Smoke, wet wool")
        expect(button(narrator, "Start the contest")).to_be_visible()
        expect(narrator.get_by_role("navigation", name="Pages")).to_have_count(0)
        assert "Old Reeve" in narrator.inner_text("body") and "Start the contest" not in phone.inner_text(
            "body"
        )


def test_an_executed_notebook_reads_offline_and_a_live_widget_hides_its_picture(page, tmp_path):
    notebook = nbformat.read(shutil.copy(EXAMPLES / "quick-start.ipynb", tmp_path), 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert not [
        each for cell in notebook.cells for each in cell.get("outputs", ()) if each.get("name") == "stderr"
    ]
    page.route(lambda address: address.startswith("http"), lambda route: route.abort())
    page.set_content(HTMLExporter().from_notebook_node(notebook)[0])
    see(page, "☐ Haggle 5W", "Maren (Haggle 5W) against Toll Captain", "Maren: 8, Success")
    page.unroute_all()
    write_notebook(tmp_path / "live.ipynb", 'import hqwidgets as hq; hq.CharacterSheet(hq.Character("Ann"))')
    with jupyter("jupyterlab", folder=tmp_path) as address:
        page.goto(f"{address}/lab/tree/live.ipynb")
        until(lambda: run_the_cell(page), 120)
        expect(page.get_by_role("region", name="Sheet of Ann")).to_be_visible(timeout=120_000)
        expect(page.locator("[class^=hq-still]")).to_have_count(1)
        expect(page.locator("[class^=hq-still]")).to_be_hidden()
