"""`voila notebook.ipynb`, with nothing of ours around it."""

import re
import shutil
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import TimeoutError, expect

import hqwidgets as hq
from tests.browser.taps import see, tap
from tests.chromium import PHONE
from tests.pictures import noise
from tests.serving import fetch, jupyter, until, write_notebook

EXAMPLES = Path(__file__).parents[2] / "notebooks"


def printed(folder):
    return re.findall(r"^(.+): (http://\S+\?key=\S+)$", (folder / "terminal.txt").read_text(), re.MULTILINE)


def opened(page, link):
    """On a busy machine, stock Voila now and then waits for ever on an idle kernel. A reload gets another."""
    try:
        page.goto(link, timeout=30_000)
    except TimeoutError:
        page.goto(link)
    page.wait_for_selector(".hq-content > *")


def test_a_first_visit_prints_the_links_once_and_the_narrators_opens_the_table(page, tmp_path):
    shutil.copy(EXAMPLES / "table.ipynb", tmp_path)
    with jupyter("voila", "table.ipynb", folder=tmp_path) as address:
        page.goto(address)
        page.get_by_text("in the terminal where Voila was started").wait_for()
        links = dict(printed(tmp_path))
        assert list(links) == ["Narrator", "Screen"]
        assert "error" not in page.inner_text("body").lower()
        wrong = fetch(f"{address}/?key=wrong")
        assert "has no seat at the table" in wrong and "widget-view" not in wrong
        assert not [link for link in links.values() if link.partition("=")[2] in wrong + page.content()]
        opened(page, links["Screen"])
        expect(page.get_by_role("button")).to_have_count(0)
        opened(page, links["Narrator"])
        tap(page, "Cast")
        page.get_by_label("Find or add a character").fill("Wren")
        tap(page, "Add as a hero")
        until(lambda: len(printed(tmp_path)) > 2)
        tap(page, "Invite players")
        see(page, dict(printed(tmp_path))["Wren"])
        tap(page, "Close")
        page.get_by_role("navigation").get_by_role("button", name="Table").click()
        tap(page, "d20 contest", "Roll")
        expect(page.locator(".chart [aria-current]")).to_have_count(1)
        opened(page, dict(printed(tmp_path))["Wren"])
    assert [label for label, _ in printed(tmp_path)] == ["Narrator", "Screen", "Wren"]
    assert "Traceback" not in (tmp_path / "terminal.txt").read_text()


def test_a_visitor_with_no_seat_runs_no_later_cell_and_cannot_choose_the_links_host(tmp_path):
    write_notebook(tmp_path / "a.ipynb", "import hqwidgets as hq; hq.Campaign.open('a.hq')", "'Xan' + 'adu'")
    with jupyter("voila", "a.ipynb", folder=tmp_path) as address:
        with urllib.request.urlopen(urllib.request.Request(address, headers={"Host": "a.test:80"})) as answer:
            assert "Xanadu" not in answer.read().decode()
        assert printed(tmp_path) and all("//localhost" in link for _, link in printed(tmp_path))
        with hq.Campaign.open(tmp_path / "a.hq") as game:
            assert "Xanadu" in fetch(game.links(address)["Narrator"])


@pytest.mark.parametrize("name", sorted({each.stem for each in EXAMPLES.glob("*.ipynb")} - {"table"}))
def test_every_example_runs(page, tmp_path, name):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    with jupyter("voila", f"{name}.ipynb", folder=tmp_path) as address:
        fetch(address)
        assert bool(printed(tmp_path)) == bool(list(tmp_path.glob("*.hq")))
        opened(page, dict(printed(tmp_path)).get("Narrator", address))
        assert "error when executing" not in page.inner_text("body")
    assert "Traceback" not in (tmp_path / "terminal.txt").read_text()


def test_the_page_follows_a_dark_device_and_pins_the_turn_bar(page, game):
    folder = game.path.parent
    write_notebook(
        folder / "a.ipynb", f"import hqwidgets as hq; hq.Dashboard(hq.Campaign.join({game.path.name!r}))"
    )
    game.start_contest("Maren", 14, kind="d20").begin()
    page.set_viewport_size(PHONE | {"height": 400})
    with jupyter("voila", "a.ipynb", folder=folder) as address:
        opened(page, game.links(address)["Maren"])
        expect(page.locator(".hq")).to_have_attribute("data-theme", "light")
        page.emulate_media(color_scheme="dark")
        expect(page.locator(".hq")).to_have_attribute("data-theme", "dark")
        expect(page.locator("body")).to_have_css("background-color", "rgb(22, 19, 15)")
        tap(page, "Sheet")
        page.get_by_label("Find or add an ability", exact=True).scroll_into_view_if_needed()
        see(page, "Your turn")
        expect(page.locator(".turn")).to_be_in_viewport()


def test_the_examples_folder_serves_no_picture_and_the_terminal_says_once_what_voila_gives_away(tmp_path):
    for name in ("table.ipynb", "voila.json"):
        shutil.copy(EXAMPLES / name, tmp_path)
    (tmp_path / "map.png").write_bytes(noise(1))
    with jupyter("voila", "table.ipynb", folder=tmp_path) as address:
        assert all("Take your seat" in fetch(address) for _ in range(2))
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(f"{address}/voila/files/map.png")
    assert (tmp_path / "terminal.txt").read_text().count("Markdown cells") == 1
