"""The ways in. A file's content decides how it is read, since names and endings are often wrong."""

from __future__ import annotations

import os
import re
import warnings
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..rules.character import Character
from ..rules.errors import Refused
from ..rules.text import sound
from .documents import docx_to_text, html_to_text
from .exports import read_json
from .files import decode, unzip
from .limits import MAX_FILE, check_size
from .party import Party
from .reading import Reading, counted
from .spreadsheets import read_csv, read_xlsx, separator_of
from .tables import read_lines
from .text.furniture import without_furniture
from .text.markup import Line, clean_lines

_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+["}]')
_HTML = re.compile(
    r"\s*+<(?:!doctype|!--|\?xml|html|head|body|meta|div|table|h[1-6]|[uo]l|p)\b", re.IGNORECASE
)
_COLOUR_CODES = re.compile(r"\x1b\[[\d;]{0,20}m")
_FENCED = re.compile(r"\s*+```\w*+(\s.*)```", re.DOTALL)
_DOUBTS_IN_A_WARNING = 10
NOBODY_FOUND = "No character was found. Write one like “Maren: Haggle 5W, Honest Face 17”."


def read_text(text: str) -> Reading:
    """Read the characters in a text: a write-up, or pasted CSV, HTML or JSON.

    >>> read_text("Maren: Haggle 5W, Honest Face 17, Swim 7Q")
    <Reading: Maren (2 abilities); 0 guesses, 1 unread>
    """
    if not isinstance(text, str):
        raise Refused("This takes the text itself. For a file, use load_characters.")
    check_size(len(text), "This text")
    return _read(text.lstrip("\ufeff"), suffix="")


def read_divided(text: str, starts: Sequence[int]) -> Reading:
    """Read write-ups as one character for each line that one `starts` at.

    >>> read_divided("Maren\\nHaggle 5W\\nTobin\\nRun 17", [1, 3])
    <Reading: Maren (1 ability), Tobin (1 ability); 0 guesses, 0 unread>
    """
    check_size(len(text), "This text")
    return _read_sheets(sound(text), sorted(set(starts)))


def read_character(text: str) -> Character:
    """Read a text that holds one character. Any guesses and unread lines are given as a warning.

    >>> read_character("Maren: Haggle 5W, Honest Face 17")["Haggle"].rating
    25
    """
    reading = read_text(text)
    if not reading.characters:
        raise Refused(NOBODY_FOUND)
    if len(reading.characters) > 1:
        raise Refused(f"This text holds {len(reading.characters)} characters. Use read_text to get them all.")
    if doubts := sorted(reading.guesses + reading.unread, key=lambda doubt: doubt.line):
        shown = [str(doubt) for doubt in doubts[:_DOUBTS_IN_A_WARNING]]
        more = ["read_text lists them all."] if len(doubts) > len(shown) else []
        opening = f"This sheet was read with {counted(len(doubts), 'doubt', 'doubts')}:"
        warnings.warn("\n  ".join([opening, *shown, *more]), stacklevel=2)
    return reading.characters[0]


def read_file(name: str, data: bytes) -> Reading:
    """Read the characters in a file's bytes, as they come from an upload.

    >>> read_file("party.csv", b"Character;Ability;Rating\\nMaren;Haggle;5W")
    <Reading: Maren (1 ability); 0 guesses, 0 unread>
    """
    check_size(len(data), name)
    suffix = Path(name).suffix.lower()
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        reading = _read_zipped(name, data)
    else:
        text = decode(name, data)
        if not text.strip():
            raise Refused(f"{name} is empty.")
        reading = _read(text, suffix)
    if not reading.characters:
        raise Refused(f"No character was found in {name}: it has no abilities that could be read.")
    return reading


def load_characters(path: str | os.PathLike[str]) -> Reading:
    """Read the characters in a file.

    >>> load_characters("nobody.txt")
    Traceback (most recent call last):
    hqwidgets.rules.errors.Refused: There is no file nobody.txt.
    """
    file = Path(os.path.expanduser(path))  # noqa: PTH111 - unlike Path's, it bears an unknown user
    try:
        if file.is_dir():
            raise Refused(f"{path} is a folder. Name a file in it.")
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE + 1)
    except FileNotFoundError:
        raise Refused(f"There is no file {path}.") from None
    except OSError as error:
        raise Refused(f"{path} cannot be opened: {error.strerror}.") from error
    return read_file(file.name, data)


def _read(text: str, suffix: str) -> Reading:
    text = _unfenced(sound(_COLOUR_CODES.sub("", text)))
    if _JSON.match(text) or suffix == ".json":
        return read_json(text)
    if _HTML.match(text) or (suffix in (".html", ".htm") and "</" in text):
        return _read_sheets(html_to_text(text))
    if separator := separator_of(text, named_csv=suffix in (".csv", ".tsv")):
        return read_csv(text, separator)
    return _read_sheets(text)


def _unfenced(text: str) -> str:
    """Text without the code fence that chats put around it."""
    fenced = _FENCED.fullmatch(text.rstrip())
    return fenced[1] if fenced else text


def _read_sheets(text: str, starts: Sequence[int] = ()) -> Reading:
    party, (lines, furniture) = Party(in_turn=True), without_furniture(clean_lines(text))
    for start, run in zip(starts, _runs(lines, starts), strict=True) if starts else [(None, lines)]:
        read_lines(run, party, start)
    party.unread += furniture
    return party.reading(text)


def _runs(lines: list[Line], starts: Sequence[int]) -> list[list[Line]]:
    """The lines from each start to the next. Any above the first go with it."""
    runs: list[list[Line]] = [[] for _ in starts]
    for line in lines:
        run = runs[max(0, bisect_right(starts, line.number) - 1)]
        run.append(line if run else replace(line, gap=True))
    return runs


def _read_zipped(name: str, data: bytes) -> Reading:
    try:
        with unzip(name, data) as archive:
            if "word/document.xml" in archive.namelist():
                return _read_sheets(docx_to_text(archive.read("word/document.xml")))
            if "xl/workbook.xml" in archive.namelist():
                return read_xlsx(data)
    except Refused:
        raise
    except Exception as error:  # zipfile, zlib, the XML parsers and openpyxl each fail in many ways
        raise Refused(f"{name} cannot be read: it is a damaged zip, Word or Excel file.") from error
    raise Refused(f"{name} is a zip file, but not .docx or .xlsx. Unpack it, or save it as one of those.")
