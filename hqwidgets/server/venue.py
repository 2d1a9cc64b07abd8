"""What the routes share: the campaign, its links, and the pages that are open."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from typing import Protocol
from urllib.parse import urlsplit

import platformdirs

from ..campaign import NARRATOR, SCREEN, Keeper, Seat
from ..campaign.keeper import new_key
from ..campaign.storage.backups import back_up
from ..rules.errors import Refused
from .network import LOOPBACK

NO_SEAT, OPENED_ELSEWHERE, FULL = 4003, 4009, 4013  # close codes, each with its words in frontend/socket.ts


class Page(Protocol):
    seat: Seat
    key: str

    def tell(self, news: str) -> None: ...

    def leave(self, code: int | None = None) -> None: ...


@dataclass
class Venue:
    keeper: Keeper
    port: int
    addresses: list[str]  # at which players may reach this machine. Links use the first
    _: KW_ONLY
    lan: bool
    url: str = ""  # at which players reach it instead, through a tunnel or a proxy
    say: Callable[[str], None]
    warn: Callable[[str], None]
    pages: list[Page] = field(default_factory=list)
    backup_trouble: str = ""

    @property
    def learning(self) -> bool:
        return self.keeper.store.path is None

    @property
    def prefix(self) -> str:
        return urlsplit(self.url).path

    @property
    def public_origin(self) -> str:
        return self.url.removesuffix(self.prefix)

    def link(self, key: str, seat: Seat | None = None) -> str:
        # The Narrator's link stays on this machine, so that their key never crosses the network.
        if self.url and seat != NARRATOR:
            return f"{self.url}/?key={key}"
        host = self.addresses[0] if self.addresses and seat != NARRATOR else LOOPBACK
        return f"http://{host}:{self.port}/?key={key}"

    def announce(self, only: Seat | None = None) -> list[str]:
        """Print the links, and give them."""
        only = SCREEN if self.learning else only
        links = [
            (label, self.link(key, seat))
            for seat, label, key in self.keeper.invitations()
            if only in (None, seat)
        ]
        for label, link in links:
            self.say(f"{'Learn' if self.learning else label}: {link}")
        return [link for _, link in links]

    def sweep(self) -> None:
        """Turn out pages whose key no longer opens a seat, and send the others a heartbeat."""
        with suppress(Refused):  # a file that is busy now is looked at again next time
            seats = {key: self.keeper.seat_of(key) for key in {page.key for page in self.pages}}
            for page in [page for page in self.pages if seats[page.key] != page.seat]:
                page.leave(NO_SEAT)
        for page in list(self.pages):
            page.tell("{}")

    def back_up(self) -> None:
        try:
            back_up(self.keeper.store)
            self.backup_trouble = ""
        except Refused as refusal:
            if str(refusal) != self.backup_trouble:
                self.warn(f"No backup was made. {refusal}")
            self.backup_trouble = str(refusal)


def seat_learners(keeper: Keeper) -> None:
    """Give the learners' link the key that it had last time, so that it outlives a restart."""
    key = new_key()
    with suppress(OSError):  # without a data folder it lasts as long as this run
        file = platformdirs.user_data_path("hqwidgets", appauthor=False, ensure_exists=True) / "learn.key"
        if file.exists() and (kept := file.read_text(encoding="ascii", errors="ignore").strip()):
            key = kept
        else:
            file.write_text(key, encoding="ascii")
    with keeper.store.transaction(write=True):
        keeper.store.set_key(str(SCREEN), key)
