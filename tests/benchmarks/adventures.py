"""Reading and preparing a book, beside parsing it; and opening a scene and showing a box, in a browser."""

import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright

import hqwidgets as hq
from hqwidgets.campaign.sample import sample
from tests.benchmarks.odds import ms
from tests.benchmarks.table import SEATED, SETTLE, TAP, opened, p95
from tests.chromium import LAPTOP, PHONE, launch
from tests.serving import Server

CHAPTER = """## Scene {0}: Place {0}

> {1}

{2} See [[Place {0}|here]], and Foe {0}.

> [!secret]- Why
> {3}

<div class="description"><p>{4}</p></div>

- Contest: d20
- Goal: Get past
- Against: Foe {0} (Bite)
- Victory: Go to Scene {0}.

## Character: Foe {0}

- Physical: Bite 17, Claw 15, Run 13, Hide 3W

## Notes {0}

{5}

"""
WORDS = "the road runs on through *tall* reeds and over **black** water past a mill".split()  # noqa: SIM905
WATCH = """() => { window.changed = new Promise((done, fail) => {
    setTimeout(fail, 10_000, "it never showed");
    const now = () => performance.timeOrigin + performance.now();
    new MutationObserver((_, observer) => (observer.disconnect(), done(now())))
        .observe(document.body, { subtree: true, childList: true, characterData: true });
}) }"""


def book(size, seed):
    """No two paragraphs are alike, so that no cache helps."""
    random, chapters = Random(seed), [f"# Book {seed}\n\n"]
    while sum(map(len, chapters)) < size:
        paragraphs = (" ".join(random.choices(WORDS, k=130)) for _ in range(5))
        chapters.append(CHAPTER.format(len(chapters), *paragraphs))
    return "".join(chapters)


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def refused(text):
    try:
        hq.Adventure(text)
    except hq.Refused:
        return
    raise AssertionError("It was not refused")


def on_the_page(path):
    with hq.Campaign.open(path) as game:
        game.add(*(hq.read_character(f"Hero{x}: Spear 17") for x in "ABCDEF"))
        game.prepare(hq.Adventure(book(300_000, 3)))
        game.start_scene("Place 1", contest=None)
    with sync_playwright() as playwright, Server("serve", path) as server:
        browser = launch(playwright)
        page, *others = (
            opened(browser, url, SEATED, PHONE if "Hero" in label else LAPTOP)[0]
            for label, url in server.links.items()
        )
        time.sleep(SETTLE)
        opening, showing = [], []
        for number in range(2, 42):
            start, shown = page.evaluate(
                TAP, [f".outline li:nth-child({number} of .is-scene) button", ".book h2"]
            )
            opening.append(shown - start)
            time.sleep(0.3)
            for other in others:
                other.evaluate(WATCH)
            start, _ = page.evaluate(TAP, [".boxed .primary", ".rail.right"])
            time.sleep(0.2)
            showing.append(max(other.evaluate("changed") for other in others) - start)
    yield (
        "A scene of that book opens on the page, p50 and p95",
        f"{median(opening):.0f} ms, {p95(opening):.0f} ms",
        "100 ms",
    )
    yield (
        "Show reaches the last of seven other pages, p50 and p95",
        f"{median(showing):.0f} ms, {p95(showing):.0f} ms",
        "50 ms",
    )


def run():
    evening = sample()  # which loads the modules too
    for size, target in ((3_000_000, "10 × 300 KB's"), (300_000, "500 ms")):
        text, game = book(size, size), hq.Campaign()
        adventure, reading = timed(hq.Adventure, text)
        first, again = (timed(game.prepare, adventure)[1] for _ in range(2))
        parsing = ms(timed(MarkdownIt().parse, text)[1])
        yield (
            f"A book of {size // 1000:,} KB, read and prepared",
            f"{ms(reading + first)}, beside {parsing} for markdown-it-py to parse it",
            target,
        )
        yield "The same prepared again, and written out", f"{ms(again)}, {ms(timed(game.adventure)[1])}", ""
    with tempfile.TemporaryDirectory() as folder:
        yield from on_the_page(Path(folder) / "book.hq")
    yield "Refusing a text past its limit", ms(timed(refused, book(300_000, 1) * 20)[1]), ""
    yield "The sample’s booklet", ms(timed(evening.export, "booklet")[1]), ""
