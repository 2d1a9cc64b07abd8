"""What kind of file some bytes are, and the text or parts inside."""

import io
import re
import zipfile
from functools import partial

from ..rules.errors import Refused
from .limits import MAX_FILE, check_size
from .reading import Doubt

_COLOUR_CODES = re.compile(rb"\x1b\[[\d;]{0,20}m|\x1a\Z")
#: Of the old Mac encodings, Excel still saves Mac Roman. These others only draw wrong guesses.
_RARE = ("mac-latin2", "mac-turkish", "mac-iceland", "mac-greek", "mac-cyrillic")
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file, or one with a password. Save it as .docx or .xlsx",
    b"SQLite format": "a database. If it is a campaign, open it, or export it as JSON",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def decode(name: str, data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """A file's text, and the name of its encoding.

    >>> decode("sheet.txt", "Éloïse du Gué".encode("cp1252"))
    ('Éloïse du Gué', 'Windows-1252')
    """
    from chardet import EncodingEra, detect

    for start, kind in _UNREADABLE.items():
        if data.startswith(start):
            raise Refused(f"{name} cannot be read: it is {kind}.")
    data = _COLOUR_CODES.sub(b"", data)
    eras = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_MAC
    guess = partial(detect, encoding_era=eras, exclude_encodings=_RARE, max_bytes=len(data) + 1)
    encoding = encoding or guess(data)["encoding"]
    if not encoding:
        raise Refused(f"{name} cannot be read: it is not text, a web page, JSON, PDF, RTF, .docx or .xlsx.")
    try:
        return data.decode(encoding, errors="replace").lstrip("\ufeff"), encoding
    except (LookupError, UnicodeError):
        raise Refused(f"“{encoding}” is not an encoding. Give one like utf-8, cp1250 or mac-roman.") from None


def encoding_doubts(name: str, text: str, encoding: str, *, chosen: bool) -> list[Doubt]:
    """A short file can fit several encodings, so for any but Unicode some accented words are shown."""
    is_sure = chosen or encoding.lower().startswith(("utf-8", "utf-16", "utf-32", "ascii"))
    if is_sure and "\ufffd" not in text:
        return []
    words = dict.fromkeys(word[:40] for word in text.split() if not word.isascii())
    advice = "If these words look wrong, choose its encoding or save it as UTF-8."
    return [Doubt(0, " ".join(list(words)[:8]), f"{name} is read as {encoding}. {advice}")]


def xml_parts(name: str, data: bytes, limit: int = MAX_FILE) -> dict[str, bytes]:
    """The XML in a Word or Excel file, if it is within the limit. Pictures and fonts are never unpacked."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [each for each in archive.infolist() if each.filename.endswith((".xml", ".rels"))]
        check_size(sum(each.file_size for each in parts), f"Once unpacked, {name}", limit)
        return {each.filename: archive.open(each).read(each.file_size) for each in parts}
