"""Pictures as cameras and drawing programs save them."""

import io
from random import Random

from PIL import Image

PLACE = "Innkeeper's cellar"


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def noise(seed, size=(64, 64)):
    """A WebP with no metadata, which is kept as it is. Noise does not compress."""
    return saved(
        Image.frombytes("RGB", size, Random(seed).randbytes(3 * size[0] * size[1])),
        "WEBP",
        lossless=True,
        method=0,
    )


def photo(secret=PLACE, size=(300, 200)):
    """A JPEG that lies on its side, red at its left edge, and says where it was taken."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 4, size[1]))
    exif = Image.Exif()
    exif[0x0112], exif[0x010E], exif[0x8825] = 6, secret, {1: "N", 2: (51.0, 30.0, float(len(secret)))}
    return saved(image, "JPEG", exif=exif, comment=secret) + secret.encode()
