"""What the routes share: the campaign, its links, and the pages that are open."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from typing import Protocol
from urllib.parse import urlsplit

from ..campaign import NARRATOR, Campaign, Keeper, Look, Seat, keeper_of
from ..campaign.storage.backups import back_up
from ..rules.errors import Refused
from . import shelf
from .door import Door
from .network import LOOPBACK

# Close codes, each with its words in frontend/socket.ts.
NO_SEAT, ANOTHER_CAMPAIGN, OPENED_ELSEWHERE, FULL = 4003, 4004, 4009, 4013


_PATIENCE = 0.2  # seconds that the whole table waits for another program's lock. A tap is then tried again


class Page(Protocol):
    seat: Seat
    key: str

    def tell(self, news: str) -> None: ...

    def leave(self, code: int | None = None) -> None: ...


@dataclass
class Venue:
    campaign: Campaign
    door: Door
    _: KW_ONLY
    url: str = ""  # at which players reach it through a tunnel or a proxy
    say: Callable[[str], None]
    warn: Callable[[str], None]
    pages: list[Page] = field(default_factory=list)
    reached: bool = False  # by any other device
    backup_trouble: str = ""
    rescued: str = ""  # what the terminal was last told of that
    keys_elsewhere: list[str] = field(default_factory=list)  # those of the Narrator's other campaigns
    _backing_up: threading.Lock = field(default_factory=threading.Lock)

    def __post_init__(self) -> None:
        self._take_up(self.campaign)

    def _take_up(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.keeper.watcher.polls = False  # its listeners write to sockets, which only this thread may do
        self.keeper.store.keep_spare()
        self.keeper.store.patience = _PATIENCE
        self.learning = self.keeper.state().table.club
        if campaign.path and not self.learning:
            shelf.remember(campaign.path)
            self.keys_elsewhere = shelf.keys_elsewhere(campaign.path)

    @property
    def keeper(self) -> Keeper:
        return keeper_of(self.campaign)

    @property
    def look(self) -> Look:
        return Look("lesson" if self.learning else "dashboard")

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
        host = self.door.addresses[0] if self.door.addresses and seat != NARRATOR else LOOPBACK
        return f"http://{host}:{self.door.port}/?key={key}"

    def announce(self, only: Seat | None = None) -> list[str]:
        """Print the links, and give them."""
        invitations = self.keeper.invitations()
        if self.learning:  # the learners' link comes first, since that is the one to open
            invitations = [
                (x, "Organiser" if x == NARRATOR else "Learn", key) for x, _, key in invitations[::-1]
            ]
        links = [(label, self.link(key, seat)) for seat, label, key in invitations if only in (None, seat)]
        for label, link in links:
            self.say(f"{label}: {link}")
        return [link for _, link in links]

    def set_lan(self, lan: bool) -> None:
        if lan != self.door.lan:
            self.door.set_lan(lan)
            self.reached = False
            self.warn(f"Other devices on this network can {'now' if lan else 'no longer'} join.")
            self.announce()

    async def change_to(self, campaign: Campaign) -> str:
        """Serve another campaign, and back up and close this one. Gives the key of the Narrator's seat."""
        try:
            key = next(key for seat, _, key in keeper_of(campaign).invitations() if seat == NARRATOR)
        except Refused:  # keys cannot be saved in it
            campaign.close()
            raise
        if keeper_of(campaign).store is self.keeper.store:
            campaign.close()
            return key
        for page in list(self.pages):
            page.leave(ANOTHER_CAMPAIGN)
        with self.campaign as last:
            self._take_up(campaign)
            self.warn(f"The campaign is now the one saved in {campaign.path}")
            self.announce()
            await asyncio.to_thread(self.back_up, last, campaign)
        return key

    def sweep(self) -> None:
        """Turn out pages whose key no longer opens a seat, and send the others a heartbeat."""
        with suppress(Refused):  # a file that is busy now is looked at again next time
            seats = {key: self.keeper.seat_of(key) for key in {page.key for page in self.pages}}
            for page in [page for page in self.pages if seats[page.key] != page.seat]:
                page.leave(NO_SEAT)
        for page in list(self.pages):
            page.tell("{}")
        if (rescued := self.keeper.rescue()) and rescued != self.rescued:
            self.warn(f"{self.keeper.store.trouble} {rescued}")
        self.rescued = rescued

    def back_up(self, *campaigns: Campaign) -> None:
        with self._backing_up:
            for campaign in campaigns:
                try:
                    back_up(keeper_of(campaign).store)
                    self.backup_trouble = ""
                except Refused as refusal:
                    if str(refusal) != self.backup_trouble:
                        self.warn(f"No backup was made. {refusal}")
                    self.backup_trouble = str(refusal)
