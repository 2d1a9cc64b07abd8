"""An adventure: a page of Markdown, to a value and back. It knows nothing of any campaign."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from ..rules.character import Character
from ..rules.errors import Refused
from ..rules.text import plural
from .files import Pictures, in_folder, save, unpacked
from .reading import read
from .values import Script, WrittenScene
from .writing import write

__all__ = ["Adventure"]


class Adventure:
    r"""An evening, written as Markdown. Any pictures are in the working folder, or under it.

    >>> ferry = Adventure("# The Ferry\n## Scene: The ford\n> It is cold.\n- Against: River (high)")
    >>> ferry.scenes["The ford"].text, ferry.scenes["The ford"].opposition
    ('It is cold.', [('River', 'high')])
    """

    def __init__(self, text: str, _pictures: Pictures | None = None) -> None:
        if not isinstance(text, str):
            raise Refused("Give an adventure’s text, or use Adventure.load for a file.")
        pictures = in_folder(Path()) if _pictures is None else _pictures
        self._script, self._text = read(text, pictures.at), text
        self._pictures: Mapping[str, bytes] = dict(pictures)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a Markdown file with its pictures beside it, or a zip of both."""
        path = Path(path).expanduser()
        try:
            with path.open("rb") as file:
                return cls(*unpacked(path.name, file, in_folder(path.parent)))
        except OSError as error:
            raise Refused(f"{path} cannot be read: {error.strerror}.") from error

    @classmethod
    def _of(cls, script: Script) -> Self:
        adventure = object.__new__(cls)
        adventure._script, (adventure._text, adventure._pictures) = script, write(script)
        return adventure

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a ".md" file with its pictures beside it, or one ".zip"."""
        try:
            save(Path(path).expanduser(), self._text, self._pictures)
        except OSError as error:
            raise Refused(f"{path} cannot be written: {error.strerror}.") from error

    @property
    def title(self) -> str:
        """Its first heading."""
        return self._script.title

    @property
    def text(self) -> str:
        """The whole of its Markdown."""
        return self._text

    @property
    def scenes(self) -> dict[str, WrittenScene]:
        """By title, in order."""
        return {each.title: each for each in self._script.scenes}

    @property
    def characters(self) -> dict[str, Character]:
        """By name. A character's prose is their `secrets`."""
        return {each.sheet.name: each.sheet for each in self._script.characters}

    @property
    def handouts(self) -> dict[str, str]:
        """The Markdown of each, by title."""
        return {each.title: each.text for each in self._script.handouts}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Adventure) and self._script == other._script

    def __repr__(self) -> str:
        counts = (plural(len(getattr(self._script, f"{x}s")), x) for x in ("scene", "character", "handout"))
        return f"<Adventure {self.title}: {', '.join(counts)}>"
