"""The server's listening sockets, which can be opened to the network and shut again while it runs."""

import socket
from collections.abc import Callable
from weakref import WeakSet

from tornado.iostream import IOStream
from tornado.netutil import add_accept_handler
from tornado.tcpserver import TCPServer

from ..rules.errors import Refused
from . import network


class Door:
    """It takes its port when it is made, so that a busy port is refused before any file is touched."""

    def __init__(self, port: int, *, lan: bool) -> None:
        self._sockets, self.lan = network.listen(port, lan=lan), lan
        self.port: int = self._sockets[0].getsockname()[1]
        self.addresses: list[str] = []  # at which other devices may reach this machine. Links use the first
        self._preferred = ""
        self._stops: list[Callable[[], None]] = []
        self._from_elsewhere: WeakSet[IOStream] = WeakSet()
        self.find_addresses()

    def find_addresses(self) -> None:
        found = network.lan_addresses() if self.lan else []
        self.addresses = sorted(found, key=lambda each: each != self._preferred)

    def prefer(self, address: str) -> None:
        if address in self.addresses:
            self._preferred = address
            self.find_addresses()

    def lead_to(self, server: TCPServer) -> None:
        def admit(connection: socket.socket, address: tuple[str, int]) -> None:
            stream = IOStream(connection)
            if address[0] != network.LOOPBACK:
                self._from_elsewhere.add(stream)
            server.handle_stream(stream, address)

        self._server, self._stops = server, [add_accept_handler(each, admit) for each in self._sockets]

    def set_lan(self, lan: bool) -> None:
        """Listen anew on the same port. This machine's connections go on; shutting it ends all others."""
        if lan == self.lan:
            return
        self.close()
        try:
            self._sockets, self.lan = network.listen(self.port, lan=lan), lan
        except Refused:
            self._sockets = network.listen(self.port, lan=self.lan)
            raise
        finally:
            self.lead_to(self._server)
        self.find_addresses()
        for stream in list(self._from_elsewhere):
            stream.close()

    def close(self) -> None:
        while self._stops:
            self._stops.pop()()
        for each in self._sockets:
            each.close()
