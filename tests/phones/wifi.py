"""The room's network, as a SOCKS 5 proxy on loopback. It leads only to the table, and it can fall silent."""

import socket
import socketserver
import threading
from contextlib import suppress

from tests.chromium import PLAIN_HOST

NO_PASSWORD = b"\5\0"
GRANTED, REFUSED = (b"\5" + code + b"\0\1" + bytes(6) for code in (b"\0", b"\2"))


class Wifi(socketserver.ThreadingTCPServer):
    daemon_threads, block_on_close = True, False
    up = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port = self.server_address[1]
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        phone = self.request
        with suppress(OSError):
            phone.recv(512)  # the greeting
            phone.sendall(NO_PASSWORD)
            asked = phone.recv(512)
            host, port = asked[5:-2], int.from_bytes(asked[-2:])
            if host != PLAIN_HOST.encode() or not self.server.up:
                return phone.sendall(REFUSED)
            with socket.create_connection(("127.0.0.1", port)) as table:
                phone.sendall(GRANTED)
                threading.Thread(target=self.pump, args=(phone, table), daemon=True).start()
                self.pump(table, phone)
        return None

    def pump(self, source, sink):
        whole = True
        with suppress(OSError):
            while data := source.recv(65536):
                whole = whole and self.server.up  # a connection that has lost anything never recovers
                if whole:
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
