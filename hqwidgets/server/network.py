"""Where to listen, and which address to give to phones."""

from __future__ import annotations

import errno
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr
from tornado.netutil import bind_sockets

from ..rules.errors import Refused

LOOPBACK = "127.0.0.1"
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "virtual",
    "vbox",
    "tun",
    "tap",
    "wg",
    "tailscale",
)


def listen(port: int, *, lan: bool) -> list[socket.socket]:
    try:
        return bind_sockets(port, "" if lan else LOOPBACK, socket.AF_INET)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        raise Refused(f"Port {port} {cause}. Choose another with --port.") from error


def best_address(interfaces: Iterable[tuple[str, str]]) -> str | None:
    """Of (name, address) pairs, the likeliest to be the room's network."""

    def doubt(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface[0].lower(), IPv4Address(interface[1])
        virtual = any(word in name for word in _VIRTUAL)
        return virtual, address.is_link_local, not address.is_private, not interface[1].startswith("192.168.")

    usable = [each for each in interfaces if not IPv4Address(each[1]).is_loopback]
    return min(usable, key=doubt)[1] if usable else None


def lan_address() -> str | None:
    """This machine's address, read from its interfaces without contacting anything."""
    adapters = ifaddr.get_adapters()
    return best_address(
        (each.nice_name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str)
    )
