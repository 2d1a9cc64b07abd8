"""How fast an evening is rehearsed, beside the same evening played through `Contest`."""

import tempfile
from statistics import median
from time import process_time

from playwright.sync_api import sync_playwright

from hqwidgets.campaign import keeper_of
from hqwidgets.campaign.questions import rehearsal as questions
from hqwidgets.campaign.sample import sample
from tests.benchmarks.odds import cold, forget, ms
from tests.browser.taps import button, seated, tap
from tests.chromium import LAPTOP, launch
from tests.odds.evenings import long_evening, played_through_contest, short_evening
from tests.serving import Server

TIMED = """async (button) => {
    const start = performance.now();
    const until = async (selector) => {
        while (!document.querySelector(selector)) await new Promise((go) => setTimeout(go, 10));
        return performance.now() - start;
    };
    button.click();
    return [await until(".findings"), await until(".rehearsal[aria-busy=false] .findings")];
}"""


def slices(game):
    """The processor time of each of a page's questions, and whether its answer had an estimate."""
    forget()
    questions._run_of.cache_clear()
    answer, keeper = {"more": True}, keeper_of(game.copy())
    while answer["more"]:
        start = process_time()
        answer = keeper.ask("rehearse", {"plans": [{}]})
        yield process_time() - start, bool(answer["reports"])


def rows_for(name, game):
    game.rehearse(1, progress=False)  # loads its modules
    by_contest = cold(lambda: [played_through_contest(game, seed) for seed in range(10)], 1) / 10
    thousand = cold(lambda: game.rehearse(1000, progress=False), 1)
    exchanges = sum(row["exchanges"] for row in game.rehearse(100, progress=False).rows()) / 100
    faster = f"{ms(by_contest)}, {by_contest / thousand * 1000:.0f} times a rehearsed one"
    times, estimates = zip(*slices(game), strict=True)
    first = sum(times[: estimates.index(True) + 1])
    return thousand, [
        (
            f"1,000 {name} evenings, of {exchanges:.0f} exchanges each",
            f"{thousand:.2f} s",
            "0.5 s" * (name == "sample"),
        ),
        ("One such evening through `Contest`, in memory", faster, "60 times"),
        ("The work before a page’s first estimate of it", ms(first), "500 ms"),
        ("A page’s slices of it: the median, and the longest", f"{ms(median(times))}, {ms(max(times))}", ""),
    ]


def on_the_page():
    """The sample's rehearsal in a browser, on a server that has not rehearsed before."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server("serve", env={"XDG_DATA_HOME": folder}) as server,
        sync_playwright() as playwright,
    ):
        page = launch(playwright).new_page(viewport=LAPTOP)
        page.goto(server.links["Narrator"])
        tap(seated(page), "Scenes")
        first, whole = button(page, "Rehearse the evening").evaluate(TIMED)
    return (
        "The sample on the page: a first estimate, and 1,000 evenings",
        f"{first:.0f} ms, {whole / 1000:.1f} s",
        "500 ms",
    )


def run() -> list[tuple[str, str, str]]:
    """Each measure, its result and its target."""
    short = short_evening()
    thousand, rows = rows_for("short", short)
    more = cold(lambda: short.rehearse(4000, progress=False), 1)
    return [
        *rows,
        ("4,000 short evenings", f"{more:.1f} s, {more / thousand:.1f} times as long as 1,000", "4 times"),
        *rows_for("long", long_evening())[1],
        *rows_for("sample", sample())[1],
        on_the_page(),
    ]
