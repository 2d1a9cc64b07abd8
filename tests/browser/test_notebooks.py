"""The widgets in the real notebook programs."""

import pytest
from playwright.sync_api import expect

from tests.adventure.test_reading import OX
from tests.browser.evening import start
from tests.browser.taps import run_the_cell, see, tap
from tests.serving import jupyter, until, write_notebook

CELLS = (
    "import hqwidgets as hq, ipywidgets; game = hq.Campaign()",
    'game.add(hq.read_character("Maren: Haggle 5W"))',
    'sheet = hq.CharacterSheet("Maren", campaign=game)',
    'board = hq.ContestBoard("Maren", 14, kind="coins", campaign=game)',
)
MARIMO = """
import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    {}
    mo.vstack([mo.ui.anywidget(sheet), mo.ui.anywidget(board)])
"""


def play_and_watch_the_sheet(page):
    box = page.get_by_label("Box for Haggle")
    expect(box).not_to_be_checked(timeout=120_000)
    board = page.get_by_role("region", name="The contest")
    tap(board, "Begin", "Toss", "Haggle", "Marginal")
    expect(box).to_be_checked()
    see(page.get_by_role("region", name="Sheet of Maren"), "2 Hero Points")
    tap(page, "Undo")
    expect(box).not_to_be_checked()


@pytest.mark.parametrize(("program", "path"), [("jupyterlab", "lab/tree"), ("notebook", "notebooks")])
def test_a_sheet_and_a_board_stay_in_step(page, tmp_path, program, path):
    write_notebook(tmp_path / "play.ipynb", "\n".join([*CELLS, "ipywidgets.HBox([sheet, board])"]))
    with jupyter(program, folder=tmp_path) as address:
        page.goto(f"{address}/{path}/play.ipynb")
        until(lambda: run_the_cell(page), 120)
        play_and_watch_the_sheet(page)
        # Typing in a widget must not fire the notebook's own shortcuts, such as "dd" to delete the cell.
        page.get_by_label("Find or add an ability", exact=True).press_sequentially("Saddle")
        tap(page, "Add “Saddle”")
        expect(page.get_by_label("Box for Saddle")).to_be_visible()
        # Nor must one of our letters on a button, or after a tapped button has gone.
        page.get_by_role("button", name="Award").focus()
        page.keyboard.type("rdd")
        tap(page.get_by_role("region", name="The contest"), "Not relevant")
        see(page, "Maren may use one ability")
        page.keyboard.type("1p")
        see(page, "Obstacle may use one ability")
        expect(page.locator(".jp-Cell")).to_have_count(1)
        expect(page.locator(".jp-CodeCell")).to_have_count(1)
        # The notebook's other keys still work after a tap.
        tap(page, "Award")
        page.keyboard.press("Control+s")
        until(lambda: page.wait_for_timeout(50) or "widget-view" in (tmp_path / "play.ipynb").read_text())
        page.keyboard.press("b")
        expect(page.locator(".jp-Cell")).to_have_count(2)
        [kernel] = page.request.get(f"{address}/api/kernels").json()
        xsrf = next(each["value"] for each in page.context.cookies() if each["name"] == "_xsrf")
        page.request.post(f"{address}/api/kernels/{kernel['id']}/restart", headers={"X-XSRFToken": xsrf})
        tap(page, "Award")
        see(page, "If its kernel was restarted, run this cell again.")


def test_the_widgets_work_in_marimo(page, tmp_path):
    (tmp_path / "play.py").write_text(MARIMO.format("\n    ".join(CELLS)))
    with jupyter("marimo", "run", "play.py", folder=tmp_path) as address:
        page.goto(address)
        play_and_watch_the_sheet(page)


def test_a_contest_started_far_down_a_scene_comes_into_view(page, tmp_path):
    cell = f"import hqwidgets as hq\ngame = hq.Campaign()\ngame.prepare(hq.Adventure.load({str(OX)!r}))\n"
    write_notebook(tmp_path / "a.ipynb", f"{cell}game.add(hq.Character('Ann'))\nhq.Dashboard(game)")
    page.set_viewport_size({"width": 1280, "height": 800})
    with jupyter("jupyterlab", folder=tmp_path) as address:
        page.goto(f"{address}/lab/tree/a.ipynb")
        until(lambda: run_the_cell(page), 120)
        start(page, "The moot")
        tap(page.get_by_role("region", name="Get spears and horses"), "Start the contest")
        expect(page.get_by_label("Declare the outcome")).to_be_attached()
        expect(page.get_by_role("region", name="The contest")).to_be_in_viewport(ratio=0.5)
