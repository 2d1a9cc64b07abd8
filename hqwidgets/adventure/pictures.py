"""The pictures that a text asks for: found, taken out of it, and saved beside it."""

import base64
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Mapping
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from ..rules.errors import Refused
from ..saving import write_keeping_a_copy, write_whole
from .files import DATA_ADDRESS, MARKDOWN, within
from .markup import parser, source_of
from .sections import Section
from .words import REFERENCED

#: What a text holds in place of a data address, which would be slow to parse and impossible to edit.
STAND_IN = re.compile(r"data:image/png;picture=(\d{1,15})")


class File(NamedTuple):
    data: bytes
    origin: int  # the digest of the original, if this picture was made from another file, or else its own
    path: str = ""  # where it is saved beside the text, unless it is within the text


def digest(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=6).digest()) or 1


def with_stand_ins(text: str) -> tuple[str, dict[int, str]]:
    """The text with a stand-in for each data address, and the addresses by digest."""
    addresses: dict[int, str] = {}

    def stand_in(found: re.Match[str]) -> str:
        addresses[key := digest(found[0].encode())] = found[0]
        return f"data:image/png;picture={key}"

    return DATA_ADDRESS.sub(stand_in, text), addresses


def found_for(
    text: str, sections: Iterable[Section], addresses: Mapping[int, str], read: Callable[[str], bytes]
) -> tuple[dict[str, File], dict[str, str]]:
    """Each picture by what the text calls it, and why each of the others is missing."""
    files, missing, known = dict[str, File](), dict[str, str](), dict[str, Any]()
    for name in dict.fromkeys(path for each in sections for _, path in each.pictures):
        path = name
        if name.startswith(REFERENCED):
            if not known:
                parser().parse("\n".join(source_of(text).lines), known := {"references": {}})
            path = known["references"].get(name.removeprefix(REFERENCED).upper(), {}).get("href", "")
        try:
            if within_text := STAND_IN.fullmatch(path):
                data, path = base64.b64decode(addresses[int(within_text[1])].partition(",")[2] + "=="), ""
            else:
                data = read(path := path.replace("%20", " ") or name)
            files[name] = File(data, digest(data), path)
        except Refused as refusal:
            missing[name] = str(refusal)
        except (KeyError, ValueError):
            missing[name] = "This picture’s data is not whole."
    return files, missing


def _beside(files: Mapping[str, File]) -> dict[str, File]:
    """The files by where to save them. One from outside the folder goes under its name alone."""
    paths = ((each.path.replace("\\", "/"), each) for each in files.values() if each.path)
    return {path.rpartition("/")[2] if re.search(r"^/|\.\./|:", path) else path: x for path, x in paths}


def zipped(text: str, files: Mapping[str, File]) -> bytes:
    contents = {"adventure.md": text.encode()} | {path: each.data for path, each in _beside(files).items()}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for path, data in contents.items():
            # The entries are undated, so that the same adventure always gives the same file.
            archive.writestr(zipfile.ZipInfo(path), data)
    return file.getvalue()


def save(path: Path, text: str, files: Mapping[str, File]) -> Path | None:
    """Save a text and its pictures, never overwriting a picture. Return the path of any backup made."""
    if path.suffix.lower() not in (*MARKDOWN, ".txt", ".zip"):
        raise Refused(
            f"End an adventure’s name in .md or .zip. {path.name} would be taken for something else."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix.lower() == ".zip":
        return write_keeping_a_copy(path, zipped(text, files))
    places = {within(path.parent, name): each for name, each in _beside(files).items()}
    for place, each in places.items():
        if place.exists() and digest(place.read_bytes()) not in (each.origin, digest(each.data)):
            raise Refused(f"Saving here would overwrite {place}, which is another file.")
    for place in (each for each in places if not each.exists()):
        place.parent.mkdir(parents=True, exist_ok=True)
        write_whole(place, places[place].data)
    return write_keeping_a_copy(path, text.encode())
