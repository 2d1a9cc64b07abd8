"""`Campaign`'s methods for the journal, handouts, the recap and search."""

import base64
import os
from pathlib import Path

from ...rules.errors import Refused, suggestion, using_file
from ...stills import Recap
from ..commands import handouts, journal
from ..commands.earlier import bring_back
from ..model.records import Handout
from ..model.state import State
from ..preparing.calls import handout_call
from ..questions.search import search
from ..story.chronicle import told
from ..story.earlier import earlier
from ..story.handouts import by_title, stored_picture
from ..story.pictures import MAX_FILE, check_size, picture_bytes, shown_url
from ..story.recap import recap
from ..views.story import note_number
from .contest import Contest
from .handle import Handle
from .preparing import warn_of
from .rows import Row

Image = bytes | str | os.PathLike[str]


class StoryMethods(Handle):
    def note(self, text: str, *, secret: bool = False, to: str = "", about: Contest | None = None) -> int:
        """Write Markdown into the chronicle, and get the number to correct it by.

        A player's `secret` note is for them and the Narrator, who can answer in secret `to` their hero.
        A note `about` a contest that is over tells its story in the recap.
        """
        if about is not None and not hasattr(about, "_key"):
            raise Refused("A note can be about a contest, such as game.contest.")
        return self._do(journal.note, text, secret, to, about._key(self._state()) if about else 0)

    def notes(self) -> list[Row]:
        """A row for each note that this seat may read, oldest first, with a `number` if it may correct it."""
        state = self._state()
        return [
            {
                "number": note_number(state, each),
                "session": each.session,
                "by": each.by or None,
                "text": each.note.text,
                "secret": each.note.secret,
            }
            for each in reversed(list(told(state)))
            if each.note
        ]

    def edit_note(self, number: int, text: str | None = None, *, secret: bool | None = None) -> None:
        """Correct a note, or change who may read it. Empty text removes it."""
        self._do(journal.edit_note, number, text, secret)

    def earlier(self) -> list[Row]:
        """A row for each text or picture that has been removed or replaced, the latest first.

        A player's has only what they wrote.
        """
        return [
            {"number": x.number, "what": x.what, "at": x.at, "text": x.text} for x in earlier(self._state())
        ]

    def bring_back(self, number: int) -> None:
        """Put one of `earlier` back in its place. What it replaces can be brought back in its turn."""
        self._do(bring_back, number)

    def recap(self, session: int | None = None) -> str:
        """A session's story as Markdown, fit to send to the players. By default, the latest that has any."""
        state = self._state()
        return Recap(recap(state, session))

    def search(self, text: str) -> list[Row]:
        """Up to 50 of the characters, scenes, handouts, abilities and notes that hold every word.

        >>> from hqwidgets import Campaign
        >>> game = Campaign()
        >>> _ = game.note("The postern is never locked.", secret=True)
        >>> game.search("Postern"), game.as_screen().search("Postern")
        ([{'kind': 'note', 'title': 'The Narrator, in secret', 'text': 'The postern is never locked.'}], [])
        """
        return [
            {"kind": x["kind"], "title": x["title"], "text": x["text"]} for x in search(self._state(), text)
        ]

    @property
    def handouts(self) -> dict[str, str]:
        """The Markdown of each handout that this seat has, by its title.

        Of several with one title, the latest has it, and the rest are numbered as "Letter (2)".
        """
        state = self._state()
        return {title: state.get(Handout, key).text for title, key in by_title(state).items()}

    def handout_picture(self, title: str) -> bytes:
        """A handout's picture as WebP, or empty bytes."""
        state = self._state()
        found = stored_picture(state, state.get(Handout, handout_key(state, title)).picture)
        return picture_bytes(shown_url(state, found))

    def add_handout(self, text: str = "", *, image: Image | None = None, title: str = "") -> None:
        """Prepare Markdown, a picture or both, in secret. Without a title, it goes by its first words.

        The `image` is a PNG, JPEG, GIF or WebP file, or its bytes. It is turned upright and shrunk, and
        only its pixels are kept. Calling this again for a title is merged as `prepare` is, until it is shown.
        """
        with self._step(handouts.add_handout) as step:
            _, conflicts = handout_call(step, title, text, _encoded(image), showing=False)
        warn_of(conflicts, "To change it, use edit_handout.")

    def show(
        self, text: str = "", *, image: Image | None = None, title: str = "", to: str | None = None
    ) -> None:
        """As `add_handout`, and show it at once: to everyone, or `to` one hero's player. They keep it."""
        with self._step(handouts.show_handout) as step:
            key, _ = handout_call(step, title, text, _encoded(image), showing=True)
            handouts.show_handout(step, key, _one(to))

    def show_handout(self, title: str, *, to: str | None = None) -> None:
        """Show a prepared handout."""
        with self._step(handouts.show_handout) as step:
            handouts.show_handout(step, handout_key(step, title), _one(to))

    def edit_handout(
        self, handout: str, *, title: str | None = None, text: str | None = None, image: Image | None = None
    ) -> None:
        """Change any of these, for whoever has it too. Empty bytes remove the picture."""
        with self._step(handouts.edit_handout) as step:
            picture = None if image is None else _encoded(image)
            handouts.edit_handout(step, handout_key(step, handout), title, text, picture)

    def put_away_handouts(self) -> None:
        """Take the handouts off the screen and the phones' tables. Those who were shown them keep them."""
        self._do(handouts.put_away)

    def take_back_handout(self, title: str) -> None:
        """Make a handout secret again, with any others of that title."""
        with self._step(handouts.take_back) as step:
            handouts.take_back(
                step,
                handout_key(step, title),
                namesakes=title in (x.title for x in step.all(Handout).values()),
            )

    def remove_handout(self, title: str) -> None:
        """Take a handout out of the campaign."""
        with self._step(handouts.remove_handout) as step:
            handouts.remove_handout(step, handout_key(step, title))


def handout_key(state: State, title: str) -> int:
    if (title := str(title)) not in (keys := by_title(state)):
        raise Refused(f"There is no handout called “{title}”.{suggestion(title, keys)}")
    return keys[title]


def _one(hero: str | None) -> str | None:
    if not isinstance(hero, str | None):
        raise Refused("Give one hero’s name. To show a handout to several, show it to each.")
    return hero


def _encoded(image: Image | None) -> str:
    if not isinstance(image, bytes | bytearray | str | os.PathLike | None):
        raise Refused("Give the image as a file’s path, or as its bytes.")
    if isinstance(image, str | os.PathLike):
        path = Path(image).expanduser()
        with using_file(path, "read"), path.open("rb") as file:
            image = file.read(MAX_FILE + 1)
        if not image:
            raise Refused(f"{path} is empty.")
    check_size(len(image or b""))
    return base64.b64encode(image or b"").decode()
