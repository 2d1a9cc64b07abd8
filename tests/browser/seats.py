"""A page with its socket overheard, so that a test knows what it has been shown and what it has sent."""

import json

from tests.browser.taps import seated


class Seat:
    def __init__(self, visit, link, size):
        self.view, self.commands, self.console = None, [], []
        self.page = seated(visit(link, size, before=self._listen, reduced_motion="reduce"))

    def _listen(self, page):
        page.on("console", lambda message: self.console.append(message.text))
        page.on("websocket", self._overhear)

    def _overhear(self, socket):
        socket.on(
            "framereceived", lambda frame: setattr(self, "view", json.loads(frame).get("view", self.view))
        )
        socket.on(
            "framesent", lambda frame: self.commands.extend(filter(None, [json.loads(frame).get("do")]))
        )

    def until(self, condition, what):
        """Playwright hears of frames only while it is being called, so this waits through it."""
        for _ in range(3_000):
            if condition():
                return
            self.page.wait_for_timeout(10)
        raise AssertionError(f"It never happened: {what}")
