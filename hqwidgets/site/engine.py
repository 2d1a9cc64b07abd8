"""The engine as the site's worker calls it. The worker saves the file before it passes on any view."""

import json
import sys
from functools import partial
from pathlib import Path
from typing import Any

from ..campaign import NARRATOR, SCREEN, Campaign, Look, keeper_of
from ..campaign.story import pictures
from ..connection import Connection
from ..lessons.own import OWN
from ..lessons.script import Script
from ..rules.editions.settings import rules_in
from ..rules.errors import Refused
from ..table_files import take_in

_SEATS = {"narrator": NARRATOR, "screen": SCREEN}


class Needs(BaseException):
    """Something that only the worker can get. Nothing has changed, so it calls again once it has that."""


class Engine:
    def __init__(self, site: str) -> None:
        """`site` is JSON: its rules, its own files, and the pack that holds each module not yet fetched."""
        self._site: dict[str, Any] = json.loads(site)
        self._game: Campaign | None = None
        self._lines: dict[str, Connection] = {}
        self._views: dict[str, str] = {}
        self._drawn: dict[tuple[bytes, int], bytes] = {}
        self.undrawn = b""
        sys.meta_path.append(self)
        pictures.converted = self._converted
        take_in(self._site["kinds"], ())
        own = json.loads(Path("own/lessons.json").read_bytes())
        OWN.update({name: Script.model_validate(each) for name, each in own.items()})

    def find_spec(self, name: str, *_: object) -> None:
        if pack := self._site["packs"].get(name):
            raise Needs("pack", pack)

    def _converted(self, data: bytes, fit: pictures.Fit) -> bytes:
        """With no Pillow here, the browser draws a picture afresh, which leaves all else behind."""
        if pictures.holds_only_pixels(data) and len(data) <= fit.size:
            return data
        if (drawn := self._drawn.get((data, fit.side))) is None:
            self.undrawn = data
            raise Needs("picture", fit.side, fit.size)
        if not drawn:
            raise pictures.unreadable(fit)
        return drawn

    def draw(self, side: int, drawn: Any) -> None:
        picture = bytes(drawn.to_py())
        self._drawn |= {(self.undrawn, side): picture, (picture, side): picture}

    def call(self, name: str, arguments: str) -> str:
        """A method's result as JSON, or else its refusal or what it needs."""
        try:
            return json.dumps({"result": getattr(self, name)(*json.loads(arguments))})
        except Needs as needs:
            return json.dumps({"needs": needs.args})
        except Refused as refusal:
            return json.dumps({"error": str(refusal)})

    def make(self, path: str, what: str, given: str = "") -> None:
        """Make the "club" of one learner, the "sample", a "blank" campaign, or one from a "file"."""
        file = Path(path)
        file.unlink(missing_ok=True)
        if what == "file":
            from .bringing import bring

            return bring(Path(given), file, self._site["rules"])
        with Campaign.open(file) as game:
            if what == "sample":
                from ..campaign.sample import sample

                game.restore(sample().export())
            elif what == "club":
                with keeper_of(game).step("set_rules") as step:
                    step.change_table(club=True)
            else:
                game.set_rules(rules_in(self._site["rules"]))
        return None

    def close(self) -> None:
        if self._game:
            self._game.close()
        self._game = None

    def open(self, path: str) -> str:
        """Gives what a device files its drafts under. Seats that were taken before are taken again."""
        self._game, before, self._lines = Campaign.open(path), self._lines, {}
        keeper = keeper_of(self._game)
        keeper.watcher.polls = False
        if keeper.state().table.club:  # a newer build of the site may teach other rules
            self._game.set_rules(rules_in(self._site["rules"]))
        self._views.clear()
        for role, line in before.items():
            if line.keeper.store.path == keeper.store.path:
                self.seat(role, line.opened)
        return keeper.home_of(NARRATOR)

    def seat(self, role: str, opened: tuple[int, ...] = ()) -> None:
        assert self._game
        if role in self._lines:
            self._lines[role].close()
        keeper = keeper_of(self._game)
        look = Look("lesson" if keeper.state().table.club else "dashboard")
        line = self._lines[role] = Connection(
            keeper, _SEATS[role], partial(self._views.__setitem__, role), look
        )
        line.opened = opened
        line.open()

    def receive(self, role: str, message: object) -> object:
        return self._lines[role].receive(message)

    def news(self) -> dict[str, object]:
        """The views that have changed since it was last asked, and how the campaign stands."""
        assert self._game
        views, last = dict(self._views), keeper_of(self._game).store.last_id()
        self._views.clear()
        return {"views": views, "step": last, "title": self._game.title, "session": self._game.session}
