"""Where an adventure's text and pictures come from: a file, a folder, a zip, a notebook or a Word file."""

import io
import json
import os
import posixpath
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..rules.errors import Refused, suggestion
from ..sheets.files import decode, encoding_doubts
from ..sheets.reading import Doubt
from .markup import lines_of
from .phrases import as_line
from .sections import heading_of

MAX_TEXT = 5_000_000  # characters, besides pictures within it
MAX_PICTURE = 25_000_000
MAX_FILES = 200_000_000  # bytes in all
MOST_FILES = 20_000
MARKDOWN = (".md", ".markdown")
_DOCUMENTS = (*MARKDOWN, ".ipynb", ".docx")
_OUTSIDE = "is outside the adventure’s folder. Put the picture in that folder, or under it."
_OURS = re.compile(
    r"(?i)[-*] *(rules *: *\w+|standing *: *(hidden|known|hero))\s*$|[-*] [*_]*(contest|against)[*_ ]*:"
)
_RATED = re.compile(r"[^\W\d][*_:| ]+(?:[12]\d|\d\d?[WM]\d?)[*_ ]*(?:[,;|(]|$)")
_NOTES = 20  # a text with over this many lines for each rated line is taken for notes, not sheets
_FRONT_MATTER = re.compile(r"(?s)\A---\r?\n(?:(?!-->).)*?\n---(?=\r?\n|\Z)")


def _fold(path: str) -> str:
    """A path for comparing. A Mac stores accents apart from letters, and it and Windows ignore case."""
    return unicodedata.normalize("NFC", path).casefold()


class Folder:
    """Files by path, on disk or in memory. Nothing outside the folder can be read."""

    def __init__(self, listing: Callable[[], Iterable[str]], read: Callable[[str, int], bytes]) -> None:
        """`read` takes a path and the most bytes that are wanted."""
        self._listing, self._read, self._taken = listing, read, 0

    @cached_property
    def paths(self) -> list[str]:
        listed = islice(self._listing(), MOST_FILES)
        return [each for each in listed if not re.search(r"(^|/)(\.|__MACOSX|~\$)", each)]

    def read(self, path: str, limit: int) -> bytes:
        data = self._read(path, limit + 1)
        self._taken += len(data)
        if len(data) > limit or self._taken > MAX_FILES:
            limits = f"{limit // 10**6} MB for one such file, and {MAX_FILES // 10**6} MB in all"
            raise Refused(f"{path} is past the limit of {limits}.")
        return data

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for each in self.paths:
            found.setdefault(_fold(posixpath.basename(each)), []).append(each)
        return found

    def picture(self, path: str, within: str = "", *, by_name: bool = True) -> bytes:
        """The picture at a path, or else the folder's only file of that name, as Obsidian finds it."""
        if re.match(r"\w{2,}://", path):
            raise Refused("A picture on the web is never fetched. Save it beside the text, and link to that.")
        tidy = posixpath.normpath(posixpath.join(within, path.replace("\\", "/")))
        outside = re.match(r"/|\.\.(/|$)|[^/]*:", tidy)
        if not outside:
            with suppress(OSError, KeyError, ValueError):
                return self.read(tidy, MAX_PICTURE)
        named = self._by_name.get(_fold(posixpath.basename(tidy)), []) if by_name else []
        if len(named := [x for x in named if _fold(x) == _fold(tidy)] or named) == 1:
            with suppress(OSError):
                return self.read(named[0], MAX_PICTURE)
        if outside:
            raise Refused(f"{path[:200]} {_OUTSIDE}")
        near = suggestion(tidy[:200], self.paths[:200])
        raise Refused(f"{tidy[:200]} did not come with the text.{near}")


def within(folder: Path, path: str) -> Path:
    if not (found := (folder / path).resolve()).is_relative_to(folder.resolve()):  # a symlink may lead out
        raise Refused(f"{path} {_OUTSIDE}")
    return found


def on_disk(folder: Path) -> Folder:
    def listing() -> Iterator[str]:
        for root, folders, files in islice(os.walk(folder), MOST_FILES):
            folders[:] = sorted(each for each in folders if not each.startswith("."))
            yield from ((Path(root) / each).relative_to(folder).as_posix() for each in files)

    def read(path: str, most: int) -> bytes:
        if not (found := within(folder, path)).is_file():
            raise FileNotFoundError(2, "There is no such file", path)
        with found.open("rb") as file:
            return file.read(most)

    return Folder(listing, read)


def in_memory(files: Mapping[str, bytes]) -> Folder:
    """A folder of these files. Zips are opened, and so are zips within those, as Notion exports them."""
    readers: dict[str, Callable[[int], bytes]] = {}
    for name, data in files.items():
        readers |= _unzipped(name, data, 2) if _is_zip(data) else {name: partial(_first, data)}
    return Folder(readers.keys, lambda path, most: readers[path](most))


def _first(data: bytes, most: int) -> bytes:
    return data[:most]


def _is_zip(data: bytes) -> bool:
    """Whether the data is a zip other than a Word file, which is a zip too."""
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):  # `_unzipped` tells of the damage
        return not any(
            each.startswith("word/document") for each in zipfile.ZipFile(io.BytesIO(data)).namelist()
        )
    return data.startswith(b"PK\3\4")


def _unzipped(name: str, data: bytes, depth: int) -> dict[str, Callable[[int], bytes]]:
    def read(entry: zipfile.ZipInfo, most: int) -> bytes:
        try:
            with archive.open(entry) as file:
                return file.read(most)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
            raise Refused(
                f"{entry.filename} cannot be unpacked: the zip is damaged, or has a password."
            ) from None

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Refused(f"{name} is a damaged zip.") from None
    readers: dict[str, Callable[[int], bytes]] = {}
    room = MAX_FILES
    for entry in (each for each in archive.infolist()[:MOST_FILES] if not each.is_dir()):
        path = entry.filename.replace("\\", "/")
        with suppress(UnicodeError):  # many programs write UTF-8 and do not say so
            path = path if entry.flag_bits & 0x800 else path.encode("cp437").decode()
        if depth > 1 and path.lower().endswith(".zip") and "/." not in f"/{path}":
            if (room := room - entry.file_size) < 0:
                raise Refused(f"Once unpacked, {name} is past the limit of {MAX_FILES // 10**6} MB.")
            readers |= _unzipped(path, read(entry, entry.file_size), depth - 1)
        else:
            readers[path] = partial(read, entry)
    return readers


class Loaded(NamedTuple):
    text: str
    name: str  # its title, if the text gives none
    picture: Callable[[str], bytes]
    doubts: tuple[Doubt, ...] = ()


def _from_notebook(name: str, data: bytes) -> str:
    try:
        cells = [each for each in json.loads(data)["cells"] if each["cell_type"] == "markdown"]
        texts = ["".join(each["source"]).rstrip("\n") for each in cells]
        for place, cell in enumerate(cells):
            for file, kinds in cell.get("attachments", {}).items():
                kind, encoded = next(iter(kinds.items()))
                address = f"data:{kind};base64,{''.join(''.join(encoded).split())}"
                texts[place] = texts[place].replace(f"attachment:{file}", address)
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration, RecursionError):
        raise Refused(f"{name} cannot be read: it is a damaged notebook.") from None
    return "\n\n".join(texts) + "\n"


def _text_of(name: str, data: bytes, encoding: str | None) -> tuple[str, list[Doubt]]:
    if data.startswith(b"PK\3\4"):
        from .word import docx_to_markdown

        return docx_to_markdown(name, data), []
    if name.lower().endswith(".ipynb"):
        return _from_notebook(name, data), []
    if data.startswith(b"%PDF"):
        raise Refused(f"{name} is a PDF. Copy its text into a Markdown or a Word file, and open that.")
    text, found = decode(name, data, encoding) if data else ("", "ascii")
    return text, encoding_doubts(name, text, found, chosen=bool(encoding))


def _in_order(path: str) -> list[tuple[int, str]]:
    """A sort key that puts "2" before "10"."""
    return [(int(x[:18]), "") if x.isdecimal() else (-1, x) for x in re.split(r"(\d+)", _fold(path))]


def _as_chapter(path: str, text: str, folder: Folder, top: str, *, first: bool) -> str:
    """A file's text as one chapter of several: under a heading, with picture paths from the top folder."""

    def repathed(found: re.Match[str]) -> str:
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2].replace("%20", " ")))
        is_there = posixpath.dirname(path) != top and beside in folder.paths
        return found[1] + posixpath.relpath(beside, top or ".").replace(" ", "%20") if is_there else found[0]

    text = re.sub(r"(!\[[^\]\n]{0,200}\]\()([^()\s]{1,300})(?=[ )])", repathed, text)
    matter = found[0] if (found := _FRONT_MATTER.match(text)) else ""
    body = text.removeprefix(matter).strip("\r\n")
    heading = "" if body.startswith("#") else f"# {as_line(PurePosixPath(path).stem)}\n\n"
    # Only the first file's front matter is still at the top, so any other's is kept as a comment.
    matter = matter and (f"{matter}\n" if first else f"<!--\n{matter}\n-->\n")
    return f"{matter}{heading}{body}\n\n"


def gathered(name: str, folder: Folder, encoding: str | None = None, only: str = "") -> Loaded:
    """The text of `only` one file of a folder, or else of all its documents in the order of their names."""
    paths = [only] if only else [x for x in folder.paths if x.lower().endswith(_DOCUMENTS)]
    paths = paths or [x for x in folder.paths if x.lower().endswith(".txt") or len(folder.paths) == 1]
    if not paths:
        raise Refused(f"{name} holds no Markdown, notebook or Word file.")
    top = posixpath.commonpath(list(map(posixpath.dirname, paths)))
    texts, doubts, room = list[str](), list[Doubt](), MAX_TEXT
    for path in sorted(paths, key=_in_order):
        text, found = _text_of(posixpath.basename(path), folder.read(path, MAX_FILES), encoding)
        room = room_after(text, room)
        texts.append(_as_chapter(path, text, folder, top, first=not texts) if paths[1:] else text)
        doubts += found
    if not any(each.strip() for each in texts):
        raise Refused(f"{name} is empty.")
    title = posixpath.basename(top) or name if paths[1:] else paths[0]
    title = re.sub(r"(?i)\.(md|markdown|txt|ipynb|docx|zip)$", "", posixpath.basename(title))
    if paths[1:] and texts[0].startswith(f"# {as_line(PurePosixPath(min(paths, key=_in_order)).stem)}\n"):
        texts.insert(0, f"# {as_line(title)}\n\n")
    return Loaded("".join(texts), title, partial(folder.picture, within=top), tuple(doubts))


DATA_ADDRESS = re.compile(r"data:image/[\w.+-]{1,30};base64,[A-Za-z0-9+/=]{40,}")


def room_after(text: str, room: int = MAX_TEXT) -> int:
    room -= len(text) - sum(each.end() - each.start() for each in DATA_ADDRESS.finditer(text))
    if room < 0:
        raise Refused(f"An adventure’s text can have {MAX_TEXT:,} characters at most.")
    return room


def from_path(path: Path, encoding: str | None = None) -> Loaded:
    if path.is_dir():
        return gathered(path.resolve().name, on_disk(path), encoding)
    if path.stat().st_size > MAX_FILES:
        raise Refused(f"{path.name} is past the limit of {MAX_FILES // 10**6} MB.")
    if _is_zip(data := path.read_bytes()):
        return gathered(path.name, in_memory({path.name: data}), encoding)
    loaded = gathered(path.name, in_memory({path.name: data}), encoding, only=path.name)
    return loaded._replace(picture=on_disk(path.parent).picture)


def is_adventure(path: Path, *, unless_sheets: bool = True) -> bool:
    """Whether a path holds an adventure and not character sheets. Markdown or Word may be either.

    Scenes, handouts or contests make it an adventure. With `unless_sheets`, so does having few ratings.
    """
    if path.is_dir() or path.suffix.lower() in (".zip", ".ipynb"):
        return True
    if path.suffix.lower() not in _DOCUMENTS or not path.is_file():
        return False
    lines = [each for each in lines_of(from_path(path).text) if each.strip()]
    for line in lines:
        heading = re.match(r" {0,3}#{1,6}\s+(.{1,300})", line)
        if _OURS.match(line) or (heading and heading_of(heading[1].strip(), 1).kind in ("scene", "handout")):
            return True
    # Word files are where published stat blocks come from, so only Markdown is judged by its prose.
    may_be_notes = unless_sheets and path.suffix.lower() in MARKDOWN
    return (
        may_be_notes and _NOTES * sum(bool(_RATED.search(each[:500])) for each in lines) < len(lines) > _NOTES
    )
