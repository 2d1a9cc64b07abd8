"""A reverse proxy on loopback that puts a server under a path, and names the server's own host to it."""

import re
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


@contextmanager
def proxy(port, target, prefix, *, strips):
    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            head = b""
            while b"\r\n\r\n" not in head:
                if not (more := self.request.recv(65536)):
                    return
                head += more
            if not head.split(b" ")[1].startswith(f"{prefix}/".encode()):
                self.request.sendall(b"HTTP/1.1 418 Outside the path\r\nContent-Length: 0\r\n\r\n")
                return
            head = head.replace(prefix.encode(), b"", 1) if strips else head
            head = re.sub(rb"Host: [^\r]*", f"Host: 127.0.0.1:{target}".encode(), head, count=1)
            with suppress(OSError), socket.create_connection(("127.0.0.1", target)) as server:
                server.sendall(head.replace(b"Connection: keep-alive", b"Connection: close"))
                threading.Thread(target=pump, args=(self.request, server), daemon=True).start()
                pump(server, self.request)

    def pump(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    with socketserver.ThreadingTCPServer(("127.0.0.1", port), Relay) as running:
        running.daemon_threads, running.block_on_close = True, False
        threading.Thread(target=running.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            running.shutdown()
