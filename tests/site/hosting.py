"""A published site on the plainest of file hosts."""

import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


def publish(folder, *options, env=None):
    command = [sys.executable, "-m", "hqwidgets", "publish", folder, *options]
    return subprocess.run(command, capture_output=True, text=True, env=env)


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        if not (self.server.spoilt and f"/{self.server.spoilt}-" in self.path):
            return super().do_GET()
        self.server.spoilt = None
        time.sleep(self.server.delay)
        self.send_response(200)
        self.send_header("Cache-Control", "max-age=3600")
        self.end_headers()
        return self.wfile.write(b"<h1>Sign in to the Wi-Fi</h1>")

    def log_request(self, code="-", size="-"):
        self.server.asked.append((self.path, code))

    def log_error(self, *_): ...


@contextmanager
def hosted(folder, port=0, at_root=False):
    """Serves a site under a path of its own. Gives the server, with its `address` and what it was `asked`.

    The next request for a pack that is named as `spoilt` gets a wrong answer, after `delay` seconds.
    """
    top, path = (folder, "") if at_root else (folder.parent, f"{folder.name}/")
    with ThreadingHTTPServer(("127.0.0.1", port), partial(_Files, directory=top)) as server:
        server.asked, server.address = [], f"http://127.0.0.1:{server.server_port}/{path}"
        server.spoilt, server.delay = None, 0
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
