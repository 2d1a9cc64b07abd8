"""An adventure: any Markdown, kept as it was written, and what is read from it. It knows of no campaign."""

import os
import warnings
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Self

from ..markdown import typed_html
from ..rules.editions.settings import rules_in
from ..rules.errors import Refused, using_file
from ..rules.sheet.character import Character, Key
from ..rules.text import MAX_NAME, plural
from ..sheets.reading import Doubt
from ..stills import card, sheet
from .characters import described
from .contestants import Cast
from .doubts import all_doubts
from .files import Loaded, from_path, on_disk, room_after
from .handouts import handout_words
from .outline import Outline, distinct
from .phrases import folded
from .pictures import File, digest, found_for, save, with_stand_ins
from .rules import rules_of
from .sections import split
from .written import WrittenScene, written_scene

__all__ = ["Adventure"]

UNTITLED = "Untitled adventure"
_DOUBTS_IN_A_WARNING = 10


def warn_of_doubts(doubts: list[Doubt]) -> None:
    if doubts:
        more = ["Its `doubts` lists them all."] * (len(doubts) > _DOUBTS_IN_A_WARNING)
        opening = f"This adventure was read with {plural(len(doubts), 'doubt')}:"
        warnings.warn("\n  ".join([opening, *map(str, doubts[:_DOUBTS_IN_A_WARNING]), *more]), stacklevel=3)


class Adventure:
    r"""An evening's notes, in any Markdown. Any pictures are in the working folder, or under it.

    >>> ferry = Adventure("# The Ferry\n## Scene: The ford\n> It is cold.\n- Against: River (high)")
    >>> ferry.scenes["The ford"].text, ferry.scenes["The ford"].opposition
    ('It is cold.', [('River', 'high')])
    """

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise Refused("Give an adventure’s text, or use Adventure.load for a file.")
        self._read(Loaded(text, UNTITLED, on_disk(Path()).picture))
        warn_of_doubts(self.doubts)

    def _read(self, loaded: Loaded, files: Mapping[str, File] | None = None) -> None:
        room_after(loaded.text)
        self._text = (
            loaded.text.removeprefix("\ufeff").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        )
        self._name, self._guesses = " ".join(loaded.name.split())[:MAX_NAME] or UNTITLED, loaded.doubts
        text, self._addresses = with_stand_ins(self._text)
        self._texts = dict(enumerate(split(text)))
        self._outline = Outline(self._texts)
        self._files, self._missing = found_for(
            text, self._outline.sections.values(), self._addresses, loaded.picture
        )
        self._rules = rules_of(self._outline, loaded.picture)
        if self._rules.doubt:
            self._guesses += (Doubt(0, f"Rules: {self._rules.path}", self._rules.doubt),)
        self._files |= files or {}
        self._missing = {name: why for name, why in self._missing.items() if name not in self._files}

    @classmethod
    def _of(cls, loaded: Loaded, files: Mapping[str, File] | None = None) -> Self:
        adventure = object.__new__(cls)
        adventure._read(loaded, files)
        return adventure

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, encoding: str | None = None) -> Self:
        """Read a Markdown file with its pictures beside it, a folder, a zip, a notebook or a Word file.

        `encoding` overrules what is detected. Any doubts are given as a warning.
        """
        with using_file(path, "read"):
            adventure = cls._of(from_path(Path(path).expanduser(), encoding))
        warn_of_doubts(adventure.doubts)
        return adventure

    def save(self, path: str | os.PathLike[str]) -> Path | None:
        """Write a ".md" file with its pictures beside it, or one ".zip".

        If the file already held something else, a copy is kept and its path is returned.
        """
        with using_file(path, "written"):
            return save(Path(path).expanduser(), self._text, self._beside)

    @property
    def _beside(self) -> dict[str, File]:
        """The files that are saved with the text."""
        data, path = self._rules.source.encode(), self._rules.path
        return self._files | ({path: File(data, digest(data), path)} if data and path else {})

    @property
    def title(self) -> str:
        """The title in its front matter, or else its first heading, or else its file's name."""
        return self._outline.title or self._name

    @property
    def text(self) -> str:
        """The whole of its Markdown, as it was written."""
        return self._text

    def _names(self, keys: Iterable[int]) -> dict[int, str]:
        return distinct({key: self._outline.sections[key].heading.name or self.title for key in keys})

    def _called(self, kind: str) -> dict[str, str]:
        """The names of its characters or its handouts, by each folded name that a field may give."""
        names = self._names(found := self._outline.of_kind(kind))
        in_full = {folded(found[key].heading.in_full): name for key, name in names.items()}
        return in_full | {folded(name): name for name in names.values()}

    @cached_property
    def _cast(self) -> Cast:
        keys = self._names(self._outline.of_kind("character"))
        read = {name: described(self._outline.sections[key]) for key, name in keys.items()}
        names: dict[Key, str] = {name: name for name in read}
        heroes = [name for name, each in read.items() if each.standing == "hero"]
        settings = rules_in(self._rules.source or "lite")
        return Cast(settings, self._called("character"), names, lambda who: read[str(who)].sheet, heroes)

    @cached_property
    def _handouts(self) -> dict[str, str]:
        return self._called("handout")

    @cached_property
    def doubts(self) -> list[Doubt]:
        """What may not have been read as it was meant, each with its line."""
        return [
            *self._guesses,
            *all_doubts(self._texts, self._outline, self._cast, self._handouts, self._missing),
        ]

    @property
    def scenes(self) -> dict[str, WrittenScene]:
        """The scenes by title, in order. A title that repeats is numbered, as in "The ford (2)"."""
        return dict(self._scenes)

    @cached_property
    def _scenes(self) -> dict[str, WrittenScene]:
        titles = self._names(self._outline.scenes)
        return {
            x: written_scene(self._outline, key, titles, self._cast, self._handouts)
            for key, x in titles.items()
        }

    @property
    def characters(self) -> dict[str, Character]:
        """The characters by name. A character's prose is their `secrets`."""
        return {name: self._cast.sheet(who) for who, name in self._cast.names.items()}

    @property
    def handouts(self) -> dict[str, str]:
        """Each handout's Markdown, by title."""
        found = self._outline.of_kind("handout")
        return {title: handout_words(found[key]) for key, title in self._names(found).items()}

    def __eq__(self, other: object) -> bool:
        """Whether two adventures read the same, however their Markdown is typed."""
        parts = ("title", "scenes", "characters", "handouts")
        return isinstance(other, Adventure) and all(getattr(self, x) == getattr(other, x) for x in parts)

    def __repr__(self) -> str:
        counts = [plural(len(getattr(self, f"{x}s")), x) for x in ("scene", "character", "handout")]
        counts += [plural(len(self.doubts), "doubt")] if self.doubts else []
        return f"<Adventure {self.title}: {', '.join(counts)}>"

    def _repr_html_(self) -> str:
        scenes = (each._repr_html_() for each in self.scenes.values())
        cast = (sheet(each, self._cast.settings, boxes=False) for each in self.characters.values())
        handouts = (card(title, html=typed_html(words)) for title, words in self.handouts.items())
        return "".join([card(self.title, map(str, self.doubts)), *scenes, *cast, *handouts])
