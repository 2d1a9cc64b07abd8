"""A page in a browser that WebDriver drives, used as a person does: by its roles, labels and words."""

import marionette_driver.errors
import selenium.common

from tests.chromium import PLAIN_HOST
from tests.serving import PATIENCE, until

ENTER = "\ue007"  # as WebDriver spells it
# Each page is drawn afresh as news comes, so a control may go between being found and being tapped.
_REDRAWN = (
    marionette_driver.errors.StaleElementException,
    selenium.common.StaleElementReferenceException,
)
_FIND = r"""
const [kinds, name, region] = arguments;
const spoken = (node) =>
    node.getAttribute?.("aria-hidden") ? "" : (node.data ?? [...node.childNodes].map(spoken).join(" "));
const named = (each) => each.getAttribute("aria-label") ?? spoken(each.labels?.[0] ?? each);
const within = region
    ? document.querySelector(`[aria-label="${region}"]`)
    : (document.querySelector("dialog[open]") ?? document);
const found = within && [...within.querySelectorAll(kinds)].find((each) => {
    const words = named(each).replace(/\s+/g, " ").replace(/^\W*/, "");
    const fits = words.startsWith(name) && !/^\w/.test(words.slice(name.length));
    return fits && each.checkVisibility() && !each.disabled;
});
if (!found) return null;
// A driver taps where the control was a moment ago, so it must have come to rest.
found.scrollIntoView({block: "center"});
const before = found.lastSeenAt;
found.lastSeenAt = JSON.stringify(found.getBoundingClientRect());
const moving = document.getAnimations().some((each) => each.playState === "running");
return before === found.lastSeenAt && !moving ? found : null;
"""
_LISTEN = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(`${event.reason}`));
"""
_FAULTS = """
const small = [...document.querySelectorAll("button, select, summary, input[type=text]")]
    .filter((each) => each.checkVisibility() && !each.closest(".why"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => `too small to tap: ${each.outerHTML.slice(0, 120)}`);
const zooming = [...document.querySelectorAll("select, textarea, input[type=text], input[type=search]")]
    .filter((each) => each.checkVisibility() && parseFloat(getComputedStyle(each).fontSize) < 16)
    .map((each) => `an iPhone would zoom in on: ${each.outerHTML.slice(0, 120)}`);
const wide = document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
return [...(window.faults ?? []), ...small, ...zooming, ...wide];
"""


class Phone:
    """Each browser's subclass gives `go`, `run` and `resize`, in its own driver's words."""

    def open(self, link, *, host=PLAIN_HOST):
        self.go(link.replace("127.0.0.1", host))
        self.seated()

    def reload(self):
        self.go(self.run("return location.href"))
        self.seated()

    def seated(self):
        self._wait(lambda: self.run("return document.body?.hasAttribute('data-seated')"), "a seat")
        self.run(_LISTEN)

    def tap(self, *names, within=None):
        for name in names:
            self._use("button, summary, input[type=checkbox]", name, within, lambda each: each.click())

    def type(self, label, text):
        self._use("input, textarea", label, None, lambda each: each.send_keys(text))

    def enter(self, label, text):
        """Enter goes by itself: within one call, Firefox's driver leaves a page no moment between keys."""
        self.type(label, text)
        self.type(label, ENTER)

    def value_of(self, label):
        return self._use("input, textarea", label, None, lambda each: each.get_property("value"))

    def see(self, *texts):
        """Wait for these words, and check the page that shows them."""
        for text in texts:
            self._wait(lambda text=text: text.lower() in self.words().lower(), f"“{text}”")
        assert not (faults := self.run(_FAULTS)), faults

    def see_no(self, text):
        self._wait(lambda: text not in self.words(), f"“{text}” to go")

    def words(self):
        shown = self.run("return document.body?.innerText") or ""  # nothing, between two pages
        return " ".join(shown.split())

    def _use(self, kinds, name, within, use):
        def used():
            try:
                return (control := self.run(_FIND, kinds, name, within)) and [use(control)]
            except _REDRAWN:
                return None

        return self._wait(used, f"the control “{name}”")[0]

    def _wait(self, condition, what):
        try:
            return until(condition, PATIENCE / 1_000, every=0.1)
        except AssertionError:
            raise AssertionError(f"Waited in vain for {what}, on a page that says: {self.words()}") from None
