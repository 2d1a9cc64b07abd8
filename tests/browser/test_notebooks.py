"""The widgets in the real notebook programs."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import hqwidgets as hq
from tests.browser.taps import see, tap
from tests.serving import fetch, jupyter, until, write_notebook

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


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1400, "height": 1400})
    yield context.new_page()
    context.close()


def run_the_cell(page):
    """Whether it started: until the kernel is attached, the notebook ignores the keys."""
    page.locator(".jp-Cell .cm-content").first.click(timeout=120_000)
    page.keyboard.press("Control+Enter")
    page.wait_for_timeout(1_000)
    return page.locator(".jp-InputPrompt").first.inner_text() != "[ ]:"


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
        # Nor must a letter on one of its buttons, or one typed after a tapped button has gone.
        page.get_by_role("button", name="Award").focus()
        page.keyboard.type("bdd")
        tap(page.get_by_role("region", name="The contest"), "Not relevant")
        see(page, "Maren may use one ability")
        page.keyboard.type("bp")
        see(page, "Obstacle may use one ability")
        expect(page.locator(".jp-Cell")).to_have_count(1)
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


def test_the_table_notebook_runs_under_plain_voila(page, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "notebooks" / "table.ipynb", tmp_path)
    with (
        hq.Campaign.open(tmp_path / "table.hq") as game,
        jupyter("voila", "table.ipynb", folder=tmp_path) as address,
    ):
        links = game.links(address)
        for refused in (address, f"{address}/?key=wrong"):
            assert "widget-view" not in fetch(refused)
        page.goto(links["Screen"], timeout=120_000)
        expect(page.get_by_text("Session 1")).to_be_visible(timeout=120_000)
        expect(page.get_by_role("button")).to_have_count(0)
        page.goto(links["Narrator"], timeout=120_000)
        expect(page.get_by_text("The table is clear")).to_be_visible(timeout=120_000)
        tap(page, "Cast")
        page.get_by_label("Find or add a character").fill("Wren")
        tap(page, "Add as a hero")
        see(page, "3 Hero Points")
        page.get_by_role("navigation").get_by_role("button", name="Table").click()
        tap(page, "d20 contest", "Roll")
        expect(page.locator(".chart [aria-current]")).to_have_count(1)
