"""Finding a browser, for tests, benchmarks and screenshots."""

import os
import shutil

from playwright.sync_api import Error

LAPTOP, PHONE, TV = (
    {"width": 1280, "height": 800},
    {"width": 360, "height": 740},
    {"width": 1920, "height": 1080},
)
# Phones reach the table over plain HTTP, where a page has fewer powers than it has on 127.0.0.1.
PLAIN_HOST = "table.test"
SHELL = "chromium-headless-shell"  # Chromium without its toolbars, in which a page costs a third as much
ADVICE = "No browser was found. Install Chrome or Chromium, or run: uv run playwright install chromium"


def launch(playwright):
    """The first of a Chromium on the PATH, an installed Chrome and Playwright's own; or None."""
    names = (os.environ.get("HQWIDGETS_BROWSER", SHELL), "chromium", "chromium-browser", "google-chrome")
    found = [{"executable_path": path} for name in names if (path := shutil.which(name))]
    rules = f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    for where in (*found, {"channel": "chrome"}, {}):
        try:
            return playwright.chromium.launch(args=[rules], **where)
        except Error:
            continue
    return None
