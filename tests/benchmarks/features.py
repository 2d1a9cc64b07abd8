"""Each feature on a campaign of 15 sessions and on one of 150, from Python and on the page, worst first."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import hqwidgets as hq
from tests.benchmarks.engine import milliseconds
from tests.benchmarks.story import years_of_play
from tests.browser.taps import seated
from tests.chromium import LAPTOP, launch
from tests.serving import Server

SHOWN = 12
FORMATS = ("json", "text", "csv", "xlsx", "html", "chronicle", "adventure", "booklet")
CALLS = {
    **{f"export({each!r})": lambda game, each=each: game.export(each) for each in FORMATS},
    "copy()": lambda game: game.copy(),
    "abilities()": lambda game: game.abilities(),
    "rolls()": lambda game: game.rolls(),
    "recap()": lambda game: game.recap(),
    "note()": lambda game: game.note("A note"),
    "add_scene()": lambda game: game.add_scene("New", 14, kind="d20"),
    "scene_odds()": lambda game: game.scene_odds("New"),
    "start_scene()": lambda game: game.start_scene("New"),
    "undo()": lambda game: game.undo(),
    "add()": lambda game: game.add(hq.read_text("Newcomer: Run 13, Hide 17")),
    "prepare(adventure())": lambda game: game.prepare(game.adventure()),
    "end_session()": lambda game: game.end_session(),
    "Dashboard()": lambda game: hq.Dashboard(campaign=game).close(),
}
TABS = ("Cast", "Scenes", "Handouts", "Chronicle", "Settings", "Table")
#: From a tap on a tab to the last change of the page, once it has been still for a while.
SETTLED = """(tab) => new Promise((done) => {
    const start = performance.now();
    let [last, timer] = [start];
    const watcher = new MutationObserver(() => requestAnimationFrame(() => {
        last = performance.now();
        clearTimeout(timer);
        timer = setTimeout(() => done(watcher.disconnect() ?? last - start), 700);
    }));
    watcher.observe(document.body, { childList: true, subtree: true, attributes: true });
    tab.click();
})"""


def times(path, browser):
    with Server("serve", path) as server, browser.new_page(viewport=LAPTOP) as page:
        page.goto(server.links["Narrator"])
        tabs = seated(page).get_by_role("navigation")
        for name in TABS:
            yield f"The {name} tab", tabs.get_by_role("button", name=name).first.evaluate(SETTLED)
    with hq.Campaign.open(path) as game:
        for name, call in CALLS.items():
            yield f"`{name}`", milliseconds(lambda call=call: call(game))


def run():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser, found = launch(playwright), []
        for at, sessions in enumerate((1, 15, 150)):  # the first only loads the libraries
            years_of_play(path := Path(folder, f"{at}.hq"), sessions)
            found.append(dict(times(path, browser)))
    _, usual, large = found
    names = sorted(large, key=large.get, reverse=True)
    for name in names[:SHOWN]:
        yield name, f"{usual[name]:,.0f} ms after 15 sessions, and {large[name]:,.0f} ms after 150", ""
    yield f"Each of the other {len(names) - SHOWN}", f"{large[names[SHOWN]]:,.0f} ms at most", ""
