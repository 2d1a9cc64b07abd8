"""A page with its socket overheard, so that a test knows what it has been shown and what it has sent."""

import json
import re

from tests.browser.taps import seated


class Seat:
    """A `fallible` one loses its "taps" or its "answers" while `lost` says so, as on bad Wi-Fi."""

    def __init__(self, visit, link, size, fallible=False):
        self.fallible, self.lost, self.taps = fallible, None, set()
        self._view, self.commands, self.console = None, [], []
        self.page = seated(visit(link, size, before=self._listen, reduced_motion="reduce"))

    @property
    def view(self):
        return self._view or json.loads(self.page.evaluate("window.heard?.at(-1) ?? 'null'"))

    def _listen(self, page):
        page.on("console", lambda message: self.console.append(message.text))
        if self.fallible:
            page.route_web_socket(re.compile("/seat"), self._relay)
        else:
            page.on("websocket", self._overhear)

    def _overhear(self, socket):
        socket.on("framereceived", self._received)
        socket.on("framesent", self._sent)

    def _relay(self, socket):
        server = socket.connect_to_server()
        socket.on_message(lambda frame: self._sent(frame) or self.lost == "taps" or server.send(frame))
        server.on_message(lambda frame: self.lost == "answers" or self._received(frame) or socket.send(frame))

    def _received(self, frame):
        self._view = json.loads(frame).get("view", self._view)

    def _sent(self, frame):
        if "do" in (message := json.loads(frame)):
            self.commands.append(message["do"])
            self.taps.add(message["id"])

    def reload(self):
        self.page.goto("about:blank")  # so that the old page cannot send once the network is back
        self.lost = self._view = None
        self.page.go_back()
        seated(self.page)

    def until(self, condition, what):
        """Playwright hears of frames only while it is being called, so this waits through it."""
        for _ in range(3_000):
            if condition():
                return
            self.page.wait_for_timeout(10)
        raise AssertionError(f"It never happened: {what}")
