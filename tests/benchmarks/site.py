"""The published site from a cold start, beside bare Pyodide in the same browser and on the same host."""

import tarfile
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from hqwidgets.site.build import PYODIDE, _downloads
from tests.browser.taps import button, tap
from tests.chromium import LAPTOP, launch
from tests.site.hosting import hosted, publish

BARE = """<script type="module">
new Worker("bare.js", { type: "module" }).onmessage = () => document.write("<button>Ready</button>");
</script>"""
BARE_WORKER = 'import { loadPyodide } from "./package/pyodide.mjs"; loadPyodide().then(() => postMessage(1));'
# From a tap on Undo or Redo to the frame after the chronicle has changed.
TAP = """(words) => new Promise((done) => {
    const [rail, start] = [document.querySelector(".rail.right"), performance.now()];
    const before = rail.textContent;
    const observer = new MutationObserver(() => {
        if (rail.textContent === before) return;
        observer.disconnect();
        requestAnimationFrame(() => done(performance.now() - start));
    });
    observer.observe(rail, { subtree: true, childList: true, characterData: true });
    const buttons = [...document.querySelectorAll("button")];
    buttons.find((x) => (x.ariaLabel ?? x.textContent).includes(words)).click();
})"""


def cold(playwright, address, first_control):
    browser = launch(playwright)
    page, start = browser.new_page(viewport=LAPTOP), perf_counter()
    page.goto(address)
    button(page, first_control).wait_for(timeout=120_000)
    return 1000 * (perf_counter() - start), page


def run() -> list[tuple[str, str, str]]:
    """Each measure, its result and its target."""
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        publish(site := Path(name) / "site").check_returncode()
        with tarfile.open(_downloads(print) / f"pyodide-{PYODIDE}.tgz") as runtime:
            runtime.extractall(site)
        (site / "bare.html").write_text(BARE)
        (site / "bare.js").write_text(BARE_WORKER)
        starts = {"": "Learn", "?learn": "Start the course", "bare.html": "Ready"}
        times = {each: [] for each in starts}
        with hosted(site) as host:
            for _ in range(5):
                for path, control in starts.items():
                    host.asked.clear()
                    took, page = cold(playwright, host.address + path, control)
                    page.context.browser.close()
                    times[path].append(took)
                    if path == "?learn":
                        files = {Path(name) / x[1:] for x, _ in host.asked if "." in x}
            _, page = cold(playwright, f"{host.address}?table", "Play the sample")
            tap(page, "Play the sample", "The toll bridge", "Start the contest", "Begin", "Toss")
            taps = [page.wait_for_timeout(100) or page.evaluate(TAP, x) for x in ["Undo", "Redo"] * 20]
        size = sum(each.stat().st_size for each in (*files, site / "index.html")) / 1e6
    first, learning, bare = (median(each) for each in times.values())
    return [
        ("Site: the first screen can be read", f"{first:.0f} ms", "1 s"),
        (
            "Site: takes taps, cold",
            f"{learning:.0f} ms, {learning / bare:.2f} × bare Pyodide's {bare:.0f} ms",
            "no worse",
        ),
        (
            "Site: download before the first lesson",
            f"{size:.2f} MB, from a host that compresses nothing",
            "8 MB",
        ),
        ("Site: a tap, p50", f"{median(taps):.0f} ms", "50 ms"),
    ]
