"""The one way in for pictures. Each is turned upright, shrunk, and saved as WebP with nothing but its pixels.

They are kept as data URLs, so that a page loads nothing from elsewhere.
"""

from __future__ import annotations

import base64
import io
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from ...rules.errors import Refused
from ..model.records import Picture, Portrait
from ..model.state import State

if TYPE_CHECKING:
    from PIL.Image import Image

Use = Literal["handout", "portrait"]
MAX_FILE = 25_000_000
MAX_PIXELS = 200_000_000  # in all of a picture's frames
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_PIXEL_CHUNKS = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF")
_SHARP = 300_000  # bytes. A map or a diagram this small is kept without loss


class Fit(NamedTuple):
    what: str
    side: int  # in pixels
    size: int  # in bytes


_FITS: dict[Use, Fit] = {
    "handout": Fit("A handout’s picture", 2_000, 4_000_000),
    "portrait": Fit("A portrait", 480, 200_000),
}


def check_size(size: int) -> None:
    if size > MAX_FILE:
        raise Refused(f"A picture’s file can be {MAX_FILE // 1_000_000} MB at most.")


def cleaned(data: bytes, use: Use) -> bytes:
    """A picture as it is kept. One that is already so is given back as it is."""
    check_size(len(data))
    return converted(data, _FITS[use])


def unreadable(fit: Fit) -> Refused:
    return Refused(f"{fit.what} must be a PNG, JPEG, GIF or WebP picture, and whole.")


def _with_pillow(data: bytes, fit: Fit) -> bytes:
    from PIL import Image  # a campaign with no pictures starts without it

    if Image.MAX_IMAGE_PIXELS:  # Pillow's own limit is below that of a phone's largest photo
        Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as picture:
            is_a_photo = picture.format == "MPO"  # whose second frame is only its preview
            frames = 1 if is_a_photo else getattr(picture, "n_frames", 1)
            if picture.width * picture.height * frames > MAX_PIXELS:
                raise Image.DecompressionBombError
            if holds_only_pixels(data) and len(data) <= fit.size and max(picture.size) <= fit.side:
                picture.load()
                return data
            side, lossless = fit.side, picture.format in ("PNG", "GIF") and len(data) <= _SHARP
            picture.draft(None, (side, side))
            while len(webp := _as_webp(picture, frames, side, lossless=lossless)) > fit.size:
                side, lossless = side if lossless else min(side, max(picture.size)) * 2 // 3, False
            return webp
    except Image.DecompressionBombError:
        raise Refused(
            f"{fit.what} can have {MAX_PIXELS // 10**6} million pixels at most, in all its frames."
        ) from None
    except MemoryError:
        raise Refused(f"{fit.what} is too large for this computer’s memory. Shrink it first.") from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError) as error:  # each of Pillow's ways to fail
        raise unreadable(fit) from error


converted: Callable[[bytes, Fit], bytes] = _with_pillow  # the site has the browser do it


def holds_only_pixels(data: bytes) -> bool:
    at = 12
    while data[at : at + 4] in _PIXEL_CHUNKS:
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        at += 8 + size + size % 2
    return data[8:12] == b"WEBP" and at == len(data)


def _as_webp(picture: Image, count: int, side: int, *, lossless: bool) -> bytes:
    from PIL import ImageOps

    frames, durations = [], []
    for number in range(count):
        picture.seek(number)
        is_deep = picture.mode.startswith("I")  # 16 bits of grey
        frame = picture.point(lambda level: level / 256) if is_deep else picture
        if frame.mode != (mode := "RGBA" if frame.has_transparency_data else "RGB"):
            frame = frame.convert(mode)
        # It is shrunk before it is turned, since a copy of a large photo would double the memory needed.
        scale = min(1, side / max(frame.size))
        frame = frame.resize(
            (max(1, round(frame.width * scale)), max(1, round(frame.height * scale))), reducing_gap=2
        )
        ImageOps.exif_transpose(frame, in_place=True)
        frame.info.clear()
        frames.append(frame)
        durations.append(int(picture.info.get("duration") or 100))
    frames[0].save(
        webp := io.BytesIO(),
        "WEBP",
        save_all=True,
        append_images=frames[1:],
        duration=durations,
        loop=picture.info.get("loop", 1),
        lossless=lossless,
        quality=85,
        method=2,
    )
    return webp.getvalue()


def decoded(encoded: str) -> bytes:
    """A file from base64. What is not base64 is no picture either, and is refused as that."""
    try:
        return base64.b64decode(encoded, validate=True)
    except ValueError:
        return b""


def data_url(clean: bytes) -> str:
    """It is WebP, unless the site drew it in a browser that cannot write that."""
    kind = {b"\x89P": "png", b"\xff\xd8": "jpeg"}.get(clean[:2], "webp")
    return f"data:image/{kind};base64,{base64.b64encode(clean).decode()}"


def picture_url(data: bytes, use: Use) -> str:
    return data_url(cleaned(data, use))


def picture_bytes(url: str | None) -> bytes:
    return base64.b64decode((url or "").partition(",")[2])


def shown_url(state: State, picture: Picture | Portrait | None) -> str | None:
    """Earlier formats kept a file as it was given, so such a one is cleaned on its way out."""
    if not picture or picture.clean:
        return picture.url if picture else None
    use: Use = "portrait" if isinstance(picture, Portrait) else "handout"
    return _cleaned_url(picture.url, use) or (picture.url if state.seat.is_narrator else None)


@lru_cache(maxsize=16)
def _cleaned_url(url: str, use: Use) -> str | None:
    try:
        return picture_url(decoded(url.partition(",")[2]), use)
    except Refused:
        return None
