"""Traits, live plots and the theme, with real clicks in the programs that show widgets."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.taps import button, fill, run_the_cell, see, tap
from tests.serving import jupyter, until, write_notebook

CELL = """
import hqwidgets as hq, ipywidgets as w, matplotlib.pyplot as plt
game = hq.Campaign.join({!r})
party, scenes, handouts, story, board = (
    each(campaign=game) for each in (hq.Party, hq.SceneList, hq.Handouts, hq.Chronicle, hq.ContestBoard))
sheet, told = hq.CharacterSheet(None, campaign=game), w.Label()
menu, lock, chart = w.Dropdown(options=[None, *game.heroes]), w.Checkbox(description="Lock"), w.Output()
w.link((party, "selected"), (menu, "value")), w.dlink((party, "selected"), (sheet, "name"))
w.dlink((lock, "value"), (sheet, "disabled"))
def tell(_):
    told.value = f"Told: {{scenes.selected}}, {{handouts.selected}}, {{story.session}}, {{board.awaited}}"
for each in (scenes, handouts, story, board): each.observe(tell)
def draw():
    with chart:
        chart.clear_output(wait=True)
        plt.figure(figsize=(2, 1)); plt.bar(["Maren"], [game.heroes["Maren"].points]); plt.show()
        print("Drawn with", game.heroes["Maren"].points)
draw(); game.observe(draw)
theme = w.HTML("<style>.sea {{ --hq-paper: rgb(1, 2, 3); --hq-font: monospace }}</style>")
w.VBox([theme, menu, lock, told, chart, party, sheet, scenes, handouts, story, board]).add_class("sea")
"""
MARIMO = """
import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo, hqwidgets as hq
    game = hq.Campaign.open({!r})
    explorer = mo.ui.anywidget(hq.OddsExplorer())
    board = mo.ui.anywidget(hq.ContestBoard("Maren", 14, kind="d20", campaign=game))
    mo.vstack([board, explorer])
    return mo, explorer, board

@app.cell
def _(mo, explorer, board):
    mo.md(f"Read: {{explorer.rating}} and {{board.outcome}}")
"""


@contextmanager
def showing(page, program, game):
    write_notebook(game.path.parent / "a.ipynb", CELL.format(game.path.name))
    with jupyter(program, *["a.ipynb"] * (program == "voila"), folder=game.path.parent) as address:
        if program == "voila":
            page.goto(game.links(address)["Narrator"])
        else:
            page.goto(f"{address}/lab/tree/a.ipynb")
            until(lambda: run_the_cell(page), 120)
        page.get_by_text("Nobody is chosen.").wait_for()
        yield


@pytest.mark.parametrize("program", ["jupyterlab", "voila"])
def test_taps_and_links_drive_each_other_and_a_plot_follows_another_seat(page, game, program):
    for title in ("The gate", "The ford"):
        game.add_scene(title)
        game.add_handout("Words", title=f"Map of {title.lower()}")
    with showing(page, program, game):
        expect(page.locator(".hq").first).to_have_css("background-color", "rgb(1, 2, 3)")
        expect(page.locator(".hq").first).to_have_css("font-family", "monospace")
        menu = page.locator(".widget-dropdown select")
        tap(page, "Tobin Ash")
        expect(page.get_by_role("region", name="Sheet of Tobin Ash")).to_be_visible()
        expect(menu).to_have_value("Tobin Ash")
        menu.select_option("Maren")
        sheet = page.get_by_role("region", name="Sheet of Maren")
        expect(button(page, "Maren")).to_have_attribute("aria-pressed", "true")

        tap(page, "The ford", "Map of the gate", "The whole chronicle")
        game.start_contest("Maren", 14, kind="d20").begin()
        see(page, "Told: The ford, Map of the gate, 1, ('Maren',)")
        fill(page, "Title, which players see too", "A chart")
        see(page, "Told: The ford, A chart, 1")

        picture = page.locator(".jp-RenderedImage img")
        before = picture.get_attribute("src")
        game.award("Maren", 4)  # from another process
        see(page, "Drawn with 7")
        expect(picture).not_to_have_attribute("src", before)
        tap(sheet, "Award")
        see(page, "Drawn with 8")
        expect(picture).to_have_count(1)

        page.get_by_label("Lock").check()
        expect(button(sheet, "Award")).to_be_disabled()
        game.award("Maren", 1)
        see(sheet, "9 Hero Points")


def test_marimo_runs_a_cell_again_when_what_it_reads_changes(page, game):
    (game.path.parent / "a.py").write_text(MARIMO.format(game.path.name))
    with jupyter("marimo", "run", "a.py", folder=game.path.parent) as address:
        page.goto(address)
        page.get_by_text("Read: 17 and None").wait_for()
        page.get_by_role("slider").first.press("ArrowRight")
        see(page, "Read: 18 and None")
        fill(page, "Die for Maren", "1")
        fill(page, "Die for Obstacle", "20")
        see(page, "Read: 18 and complete_victory")
        game.contest.declare("minor_defeat")
        see(page, "Read: 18 and minor_defeat")
