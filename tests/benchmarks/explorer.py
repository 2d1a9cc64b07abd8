"""How soon the odds explorer redraws after a slider moves, in a real browser under stock Voila.

Jupyter's server leaves Nagle's algorithm on, so on loopback an answer often waits up to 40 ms behind the
kernel's "busy" message. The times include that wait.
"""

import tempfile
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from tests.chromium import LAPTOP, launch
from tests.serving import jupyter, write_notebook

# The time from an input event to the frame after the figures have changed.
SLIDE = """(slider, value) => new Promise((done) => {
    const figures = document.querySelector(".explorer");
    const text = () => Array.from(figures.querySelectorAll(".headline, td"), (x) => x.textContent).join();
    const [before, start] = [text(), performance.now()];
    const observer = new MutationObserver(() => {
        if (text() === before) return;
        observer.disconnect();
        requestAnimationFrame(() => done(performance.now() - start));
    });
    observer.observe(figures, { subtree: true, childList: true, characterData: true });
    slider.value = value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
})"""
# No position is visited twice, so none is answered from a cache.
SWEEPS = (
    ("d20", "Your rating, as a slider", [each for each in range(1, 61) if each != 17]),
    ("d20", "Resistance, as a slider", [each for each in range(1, 61) if each != 14]),
    ("Coins", "Coins: Your side", [1, 3, 4]),
    ("Coins", "Uses: Your side", [0, 1, 3, 4]),
)


def run() -> list[tuple[str, str, str]]:
    """Each measure, its result and its target."""
    times: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_notebook(Path(folder) / "odds.ipynb", "import hqwidgets as hq; hq.OddsExplorer()")
        with jupyter("voila", "odds.ipynb", folder=Path(folder)) as address:
            page = launch(playwright).new_page(viewport=LAPTOP)
            page.goto(address, timeout=120_000)
            for tab, label, values in SWEEPS:
                page.get_by_role("button", name=tab, exact=True).click(timeout=120_000)
                slider = page.get_by_label(label)
                name = label.partition(",")[0].lower() if tab == "d20" else "coins and uses"
                times.setdefault(name, []).extend(slider.evaluate(SLIDE, value) for value in values)
    return [(f"Explorer redraws: {name}", _spread(taken), "50 ms") for name, taken in times.items()]


def _spread(times: list[float]) -> str:
    return (
        f"median {median(times):.0f} ms, 95% within {quantiles(times, n=20, method='inclusive')[-1]:.0f} ms"
    )


if __name__ == "__main__":
    for measure, result, target in run():
        print(f"{measure:40}{result:40}{target}")
