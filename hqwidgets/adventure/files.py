"""Where an adventure's text and pictures are kept: in a folder, or in one zip."""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import IO

from ..rules.errors import Refused, suggestion
from ..sheets.files import decode
from .reading import MAX_TEXT

MAX_PICTURE = 25_000_000
MAX_PICTURES = 200_000_000  # in all
MARKDOWN = (".md", ".markdown")
_OUTSIDE = "is outside the adventure’s folder. Put the picture in that folder, or under it."
_Opener = Callable[[str], IO[bytes]]


class Pictures(dict[str, bytes]):
    """Those that a text has asked for, by their paths."""

    def __init__(self, opener: _Opener | None = None) -> None:
        self._open = opener

    def at(self, path: str) -> bytes:
        tidy = posixpath.normpath(path.replace("\\", "/"))
        if re.match(r"/|\.\.(/|$)|[^/]*:", tidy):
            raise Refused(f"{path[:200]} {_OUTSIDE}")
        if tidy not in self:
            if not self._open:
                raise Refused(f"{tidy[:200]} did not come with the text. Put both into one zip.")
            try:
                with self._open(tidy) as file:
                    data = file.read(MAX_PICTURE + 1)
            except OSError as error:
                raise Refused(f"{tidy[:200]} cannot be read: {error.strerror}.") from None
            if not 0 < len(data) <= MAX_PICTURE or len(data) + sum(map(len, self.values())) > MAX_PICTURES:
                limits = f"{MAX_PICTURE // 10**6} MB for a picture, and {MAX_PICTURES // 10**6} MB in all"
                raise Refused(f"{tidy} is empty, or is past the limit of {limits}.")
            self[tidy] = data
        return self[tidy]


def _within(folder: Path, path: str) -> Path:
    if not (found := (folder / path).resolve()).is_relative_to(folder.resolve()):  # as through a link
        raise Refused(f"{path} {_OUTSIDE}")
    return found


def in_folder(folder: Path) -> Pictures:
    return Pictures(lambda path: _within(folder, path).open("rb"))


def _in_zip(archive: zipfile.ZipFile, folder: str, path: str) -> IO[bytes]:
    try:
        with archive.open(posixpath.join(folder, path)) as file:
            return io.BytesIO(file.read(4 * max(MAX_TEXT, MAX_PICTURE // 4 + 1)))
    except KeyError:
        raise Refused(
            f"{path[:200]} is not in the zip.{suggestion(path[:200], archive.namelist()[:2000])}"
        ) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise Refused(f"{path} cannot be unpacked: the zip is damaged, or has a password.") from None


def unpacked(name: str, file: IO[bytes], pictures: Pictures) -> tuple[str, Pictures]:
    """A file's text and pictures. Unless it is a zip, which has its own, those are the ones given."""
    is_zip = file.read(4) == b"PK\3\4"
    file.seek(0)
    if is_zip:
        try:
            archive = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise Refused(f"{name} is a damaged zip.") from None
        # A Mac adds a hidden file beside each that it zips.
        texts = [x for x in archive.namelist() if x.lower().endswith(MARKDOWN) and "/." not in f"/{x}"]
        if len(texts) != 1:
            raise Refused(f"{name} should hold one Markdown file, and it holds {len(texts)}.")
        pictures = Pictures(partial(_in_zip, archive, posixpath.dirname(texts[0])))
        file = _in_zip(archive, "", texts[0])
    if len(data := file.read(4 * MAX_TEXT + 1)) > 4 * MAX_TEXT:
        raise Refused(f"An adventure’s text can have {MAX_TEXT:,} characters at most.")
    return decode(name, data)[0] if data else "", pictures


def is_adventure(path: Path) -> bool:
    """As against a file of sheets. Markdown may be either, but only an adventure has such headings."""
    if path.suffix.lower() not in MARKDOWN or not path.is_file():
        return path.suffix.lower() == ".zip"
    with path.open("rb") as file:
        start = file.read(4 * MAX_TEXT).replace(b"\0", b"")
    marks = rb"## *(scene|handout) *:|[-*] *(rules *: *\w+|standing *: *(hidden|known|hero)) *[\r\n]"
    return bool(re.search(rb"(?im)(^|\r) {0,3}(" + marks + b")", start))


def zipped(text: str, pictures: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for path, data in {"adventure.md": text.encode(), **pictures}.items():
            archive.writestr(
                zipfile.ZipInfo(path), data
            )  # undated, so that the same adventure is the same file
    return file.getvalue()


def save(path: Path, text: str, pictures: Mapping[str, bytes]) -> None:
    if path.suffix.lower() == ".zip":
        path.write_bytes(zipped(text, pictures))
        return
    if path.suffix.lower() not in (*MARKDOWN, ".txt"):
        raise Refused(
            f"End an adventure’s name in .md or .zip. {path.name} would be taken for something else."
        )
    places = {_within(path.parent, name): data for name, data in pictures.items()}
    for place, data in places.items():
        if place.exists() and place.read_bytes() != data:
            raise Refused(f"Saving here would overwrite {place}, which is another picture.")
    for place, data in (places | {path: text.encode()}).items():
        place.parent.mkdir(parents=True, exist_ok=True)
        place.write_bytes(data)
