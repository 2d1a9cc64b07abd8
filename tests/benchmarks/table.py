"""Opening, tapping, memory and idling, in a real browser and beside stock Voila."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tests.benchmarks.campaigns import build
from tests.chromium import LAPTOP, PHONE, launch
from tests.serving import Server, Socket, jupyter, write_notebook

STOCK_WIDGET = '''
import anywidget, traitlets
class Counter(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.id = "count"; button.onclick = () => model.send({});
        const draw = () => { button.textContent = model.get("count") };
        draw(); model.on("change:count", draw);
    } }"""
    count = traitlets.Int().tag(sync=True)
counter = Counter(); counter.on_msg(lambda *_: setattr(counter, "count", counter.count + 1)); counter
'''
# Clicks, and gives the clock at the click and when the page's text has changed.
TAP = """([selector, watched]) => new Promise((done, fail) => {
    setTimeout(fail, 10_000, "the tap never showed");
    const now = () => performance.timeOrigin + performance.now();
    const text = () => document.querySelector(watched).textContent;
    const [before, start] = [text(), now()];
    new MutationObserver((_, observer) => text() !== before && (observer.disconnect(), done([start, now()])))
        .observe(document.body, { subtree: true, childList: true, characterData: true });
    document.querySelector(selector).click();
})"""
WATCH = """() => { window.changed = new Promise((done, fail) => {
    setTimeout(fail, 10_000, "the tap never showed on another page");
    const now = () => performance.timeOrigin + performance.now();
    new MutationObserver((_, observer) => (observer.disconnect(), done(now())))
        .observe(document.querySelector(".bout"), { subtree: true, childList: true, characterData: true });
}) }"""
# Offering one of 60 abilities and taking it back, in turn: each redraws the board and the list.
OURS, STOCK = (".picker-list button, .prompt .quiet", ".bout .prompt"), ("#count", "#count")
SEATED = "body[data-seated]"
SETTLE = 1  # seconds for the last page's work to be over


class Medians(NamedTuple):
    opening: float
    tap: float


def opened(browser, url, ready, size=LAPTOP):
    """A page in a browser with an empty cache, and the seconds until it could be used."""
    page = browser.new_context(viewport=size).new_page()
    start = time.perf_counter()
    page.goto(url, wait_until="commit")
    page.wait_for_selector(ready, timeout=120_000)
    return page, time.perf_counter() - start


def opening(browser, url, ready, pause=SETTLE):
    seconds = []
    for _ in range(5):
        time.sleep(pause)
        page, took = opened(browser, url, ready)
        seconds.append(took * 1000)
        page.context.close()
    return median(seconds)


def taps(page, target, others=(), count=100, pause=0.1):
    """Milliseconds from each tap until it shows on its own page, and until it shows on all the others."""
    own, everywhere = [], []
    for _ in range(count):
        for other in others:
            other.evaluate(WATCH)
        time.sleep(pause)
        start, shown = page.evaluate(TAP, target)
        own.append(shown - start)
        time.sleep(0.15 if others else 0)  # so that reading the others does not compete with them
        everywhere.append(max((other.evaluate("changed") for other in others), default=start) - start)
    return own, everywhere


def p95(values):
    return quantiles(values, n=20)[-1]


def alone(browser, url, ready, target):
    first = opening(browser, url, ready)
    page, _ = opened(browser, url, ready)
    time.sleep(SETTLE)
    tap = median(taps(page, target)[0])
    page.context.close()
    return Medians(first, tap)


def served(browser, path):
    with Server("serve", path) as server:
        return alone(browser, server.links["Narrator"], SEATED, OURS)


def megabytes(server):
    return sum(each.memory_full_info().pss for each in server.processes()) / 1e6


def full_table(browser, path):
    with Server("serve", path) as server:
        pages = [
            opened(browser, url, SEATED, PHONE if "Hero" in label else LAPTOP)[0]
            for label, url in server.links.items()
        ]
        loaded = pages[0].evaluate(
            "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
        )
        first_view = Socket(server.links["Narrator"])
        loaded += len(first_view.frames[0].encode())
        first_view.close()
        time.sleep(SETTLE)
        own, everywhere = taps(pages[0], OURS, pages[1:])
        processes = server.processes()
        before = sum(sum(each.cpu_times()[:2]) for each in processes)
        time.sleep(20)
        idle = (sum(sum(each.cpu_times()[:2]) for each in processes) - before) / 20
        memory = megabytes(server)
        for page in pages:
            page.context.close()
    return [
        ("Tap to own page with eight seats, p95", f"{p95(own):.0f} ms", "50 ms"),
        ("Tap to the last of seven other pages, p95", f"{p95(everywhere):.0f} ms", "50 ms"),
        ("Memory of a table of eight seats, all processes", f"{memory:.0f} MB", "100 MB"),
        ("Eight idle seats", f"{idle:.1%} of a core", "5%"),
        ("First load", f"{loaded / 1e6:.2f} MB", "1.5 MB"),
    ]


def endurance(browser, path):
    with Server("serve", path) as server:
        page, _ = opened(browser, server.links["Narrator"], SEATED)
        taps(page, OURS, count=100)
        before = megabytes(server)
        taps(page, OURS, count=2_000, pause=0.01)
        memory = megabytes(server)
        for _ in range(50):
            page.reload()
            page.wait_for_selector(SEATED)
        time.sleep(SETTLE)
        reloaded = megabytes(server)
        page.context.close()
    levels = ", ".join(f"{each:.0f} MB" for each in (before, memory, reloaded))
    yield "Memory at first, after 2,000 taps, and after 50 reloads", levels, "level"


def from_the_command(browser, path):
    """Starting Python and importing pydantic and Tornado is the least that any such server could take."""
    ours, floor = [], []
    for _ in range(5):
        page, start = browser.new_context(viewport=LAPTOP).new_page(), time.perf_counter()
        with Server("serve", path) as server:
            page.goto(server.links["Narrator"], wait_until="commit")
            page.wait_for_selector(SEATED)
            ours.append(time.perf_counter() - start)
            page.context.close()
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", "import pydantic.main, tornado.websocket"], check=True)
        floor.append(time.perf_counter() - start)
    result = f"{median(ours):.2f} s, beside {median(floor):.2f} s to import its libraries"
    yield "Command typed to first page usable", result, "1.5 s"


def compared(measure, ours, baseline, name, target):
    return measure, f"{ours:.0f} ms, {ours / baseline:.2f} × {name} {baseline:.0f} ms", f"{target} ×"


def run():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, browser = Path(name), launch(playwright)
        write_notebook(folder / "stock.ipynb", STOCK_WIDGET)
        with jupyter("voila", "stock.ipynb", folder=folder) as address:
            stock = opening(browser, address, "#count")
        real = build(folder / "real.hq")
        ours = served(browser, real)
        yield compared("Link to usable page, empty cache", ours.opening, stock, "stock Voila's", 0.6)
        yield "Tap to own page, p50", f"{ours.tap:.0f} ms", ""
        yield from from_the_command(browser, real)
        short = served(browser, build(folder / "short.hq", steps=1_000, opponents=24))
        long = served(browser, build(folder / "long.hq", steps=100_000, opponents=24))
        yield compared("Opening with 100,000 steps", long.opening, short.opening, "1,000 steps'", 1.5)
        yield compared("A tap with 100,000 steps", long.tap, short.tap, "1,000 steps'", 1.5)
        crowd = served(browser, build(folder / "crowd.hq", steps=1_000, opponents=294))
        yield compared("A tap with 300 characters", crowd.tap, short.tap, "30 characters'", 2)
        yield from full_table(browser, real)
        yield from endurance(browser, real)
