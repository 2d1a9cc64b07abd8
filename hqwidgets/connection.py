"""One seat's line to one page. It knows nothing of how messages travel: a widget or the server carries them.

Views go down as they change. A page sends `{id, do | ask, args}`, and gets `{id, result | error}`.
"""

import base64
import json
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from .campaign import Keeper, Look, Seat
from .campaign.api import plain_voila
from .campaign.api.visiting import visit
from .campaign.keeper import dice_from
from .campaign.model.records import Bout
from .campaign.model.registry import Id, Name, Registry
from .campaign.model.step import command
from .campaign.storage.database import Busy
from .campaign.story import pictures, rulebook
from .rules.editions.in_force import RuleTrouble
from .rules.errors import Refused

LEARN = "learn."  # before the names of the tutor's questions
log = logging.getLogger("hqwidgets")


class Reply(TypedDict):
    id: str
    result: NotRequired[Any]
    error: NotRequired[str]
    busy: NotRequired[bool]  # another program has the file for now, so it is worth trying again


class Connection:
    """`show` is given each view as JSON, and only when it differs from the last."""

    def __init__(
        self,
        keeper: Keeper,
        seat: Seat,
        show: Callable[[str], None],
        look: Look | None = None,
        seed: int | None = None,
    ) -> None:
        self.keeper, self.seat, self.look, self.seed = keeper, seat, look or Look(), seed
        self.dice = None if seed is None else dice_from(seed)
        self.opened: tuple[int, ...] = ()  # the sheets that the page has asked for
        self.upload = bytearray()  # a picture on its way up
        self._show, self._shown = show, ""
        self._stop: Callable[[], None] | None = None

    def open(self) -> None:
        self._stop = self.keeper.listen(self.refresh)
        self.refresh()

    def close(self) -> None:
        if self._stop:
            self._stop()

    def view(self) -> object:
        return self.keeper.view(self.seat, replace(self.look, sheets=(*self.look.sheets, *self.opened)))

    def view_as_json(self) -> str:
        try:
            view = self.view()
        except Busy:
            self.keeper.watcher.tell_again()
            return self._shown
        except Refused as refusal:
            view = {"refused": str(refusal)}
        return json.dumps(view, separators=(",", ":"))

    def refresh(self) -> None:
        with self.keeper.watcher.lock:
            if (view := self.view_as_json()) != self._shown:
                self._shown = view
                self._show(view)

    def receive(self, message: object, *, acts: bool = True) -> Reply | None:
        """The reply to a page's message, unless it has no id to reply to."""
        if not isinstance(message, dict) or not isinstance(message.get("id"), str):
            return None
        id = message["id"][:64]
        name = message.get("do", message.get("ask"))
        arguments = message.get("args", {})
        try:
            if not isinstance(name, str) or not isinstance(arguments, dict):
                raise Refused("That message was not understood.")
            if "do" in message and not acts:
                raise Refused("This is only on show, so nothing was changed.")
            return {
                "id": id,
                "result": self.do(name, arguments, id) if "do" in message else self.ask(name, arguments),
            }
        except Busy as refusal:
            return {"id": id, "error": str(refusal), "busy": True}
        except RuleTrouble as trouble:
            return {"id": id, "error": str(trouble) if self.seat.is_narrator else trouble.openly}
        except Refused as refusal:
            return {"id": id, "error": str(refusal)}
        except Exception:  # a traceback sent to the page might hold a secret
            log.exception("A message from the page failed")
            return {"id": id, "error": "Something went wrong, and nothing was changed."}

    @staticmethod
    def may_be_slow(message: object) -> bool:
        """Whether it only reads and sends no view, so that a carrier with threads can answer it on one."""
        if not isinstance(message, dict):
            return False
        return not ("do" in message or question.traits_of(message.get("ask")).get("lasts"))

    def do(self, name: str, arguments: dict[str, Any], id: str | None = None) -> Any:
        result = self.keeper.do(name, arguments, self.seat, id, self.dice)
        if command.traits_of(name).get("opens_contest") and result and self.look.bout:
            self.look = replace(self.look, bout=result)
            self.refresh()
        return result

    def ask(self, name: str, arguments: dict[str, Any]) -> Any:
        if name.startswith(LEARN):
            from .lessons.tutor import Tutor  # most seats never open the Learn tab, so they do not load it

            return Tutor(self.keeper, self.seat, self.seed).answer(name.removeprefix(LEARN), arguments)
        if name in question:
            return question[name](self, **arguments)
        return self.keeper.ask(name, arguments, self.seat)


question = Registry[Connection]()


@question("player", "screen", lasts=True)
def open_sheets(connection: Connection, keys: Annotated[tuple[Id, ...], Field(max_length=32)]) -> None:
    """Have these sheets sent with the Narrator's views, besides those in the contest."""
    connection.opened = keys if connection.seat.is_narrator else ()
    connection.refresh()


@question("player", "screen")
def rule(connection: Connection, topic: Name) -> rulebook.RuleView:
    """A rule, as the contest in view has it: a contest keeps the rules that it began with."""
    state = connection.keeper.state(connection.seat)
    bout = state.find(Bout, connection.look.bout or state.table.bout)
    return rulebook.rule(topic, bout.contest.lineup.settings if bout and bout.contest else state.settings)


@question()
def voila_links(connection: Connection) -> list[tuple[str, str]]:
    """Each other seat's name and link, if plain Voila is serving this page."""
    return plain_voila.links(connection.keeper)[1:] if (visitor := visit()) and visitor.plain else []


@question("player")
def upload(connection: Connection, part: str, at: Id, use: pictures.Use | None = None) -> str:
    """Take part of a picture's file, in base64. With the last comes its `use`, and it is given back clean.

    In parts, any photo fits a seat's messages. As a question, its shrinking holds up nobody's tap.
    """
    if at > len(connection.upload):
        raise Refused("Part of that picture went astray. Choose it again.")
    pictures.check_size(at + len(data := pictures.decoded(part)))
    connection.upload[at:] = data
    if not use:
        return ""
    clean = pictures.cleaned(bytes(connection.upload), use)
    connection.upload.clear()  # only now, since the site asks again once its browser has drawn the picture
    return base64.b64encode(clean).decode()
