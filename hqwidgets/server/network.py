"""Where to listen, and which address to give to phones."""

import errno
import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr
from tornado.netutil import bind_sockets

from ..rules.errors import Refused

LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(
    "docker|br-|bridge|veth|virbr|vmnet|vmware|vmenet|virtual|vbox|vnic|hyper-v|tun|tap|wg|tailscale|zerotier"
)


def listen(port: int, *, lan: bool) -> list[socket.socket]:
    try:
        return bind_sockets(port, "" if lan else LOOPBACK, socket.AF_INET)
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        cause = (
            "is in use, perhaps by hqwidgets in another window" if busy else f"is barred ({error.strerror})"
        )
        raise Refused(f"Port {port} {cause}. Start with --port to choose another.") from error


def public_url(url: str) -> str:
    """The address as links give it, with no slash at its end."""
    found = re.fullmatch(
        r"(https?://(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?)((?:/[\w.~%@-]+)*)/?",
        url,
        re.IGNORECASE | re.ASCII,
    )
    if not found:
        raise Refused(f"“{url}” is not an address like https://example.org/table or http://192.168.1.5:8866.")
    return found[1].lower() + found[2]


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """The addresses of (name, address) pairs, with the likeliest to be the room's network first."""

    def doubt(interface: tuple[str, str]) -> tuple[bool, ...]:
        virtual, address = bool(_VIRTUAL.search(interface[0].lower())), IPv4Address(interface[1])
        return virtual, address.is_link_local, not address.is_private, not interface[1].startswith("192.168.")

    return [address for _, address in sorted(interfaces, key=doubt) if not IPv4Address(address).is_loopback]


def lan_addresses() -> list[str]:
    """This machine's addresses, read from its interfaces without contacting anything."""
    adapters = ifaddr.get_adapters()
    return likeliest_first(
        (each.nice_name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str)
    )
