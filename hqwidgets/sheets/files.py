"""Bytes into text: encodings, and the zip files that Word and Excel save."""

from __future__ import annotations

import codecs
import io
import re
import zipfile

from ..rules.errors import Refused
from .limits import check_size

_UNREADABLE = {
    b"%PDF": "a PDF. Copy its text and paste that instead",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file, or one with a password. Save it as .docx or .xlsx",
    b"{\\rtf": "rich text. Save it as .docx or as plain text",
    b"SQLite format": "a database. If it is a campaign, open it, or export it as JSON",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_WESTERN = ("cp1252", "mac_roman", "cp850")
_SAMPLE = 50_000


def decode(name: str, data: bytes) -> str:
    """The text of a file in any common encoding.

    >>> decode("sheet.txt", "Éloïse du Gué".encode("cp1252"))
    'Éloïse du Gué'
    """
    for start, kind in _UNREADABLE.items():
        if data.startswith(start):
            raise Refused(f"{name} cannot be read: it is {kind}.")
    text = data.decode(_encoding(data), errors="replace").lstrip("\ufeff").rstrip("\x00\x1a")
    if len(_CONTROLS.findall(text[:_SAMPLE])) > len(text[:_SAMPLE]) / 50:
        raise Refused(f"{name} cannot be read: it is not text, a web page, JSON, .docx or .xlsx.")
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE]
    for zeros, encoding in ((sample[1::2], "utf-16-le"), (sample[::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) * 0.6:
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return _legacy_encoding(sample)
    return "utf-8"


def _legacy_encoding(sample: bytes) -> str:
    # A sheet has too few accents for statistics, so among Western encodings the tidiest spelling wins.
    if not re.search(rb"[\x80-\xff]{4}", sample):
        return min(_WESTERN, key=lambda encoding: _oddities(sample.decode(encoding, errors="replace")))
    from charset_normalizer import from_bytes

    best = from_bytes(sample).best()
    return best.encoding if best else "cp1252"


def _oddities(text: str) -> int:
    rare = r"[^\x00-\x7fà-öø-üßœŒÀÄÇÉÈÖÜ‘’“”«»–—…•·°\xa0]"
    return len(re.findall(rf"{rare}|[a-z][À-Þ]|[a-z][…•–—“”‘][a-z]", text))


def unzip(name: str, data: bytes) -> zipfile.ZipFile:
    """A zip file whose text is within the limit once unpacked. Its pictures are never unpacked."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = [part for part in archive.infolist() if not re.match(r"word/(?!document\.xml)", part.filename)]
    check_size(sum(part.file_size for part in parts), f"Once unpacked, {name}")
    return archive
