"""A program that turns a picture into a small JPEG of the same shape.

Its standard input must be a file. It writes the JPEG, or else why it refuses. It has a process to itself because
decoders leave their memory with the process that ran them, and may crash it.
"""

import math
import sys
import zlib
from typing import BinaryIO

from PIL import Image, ImageOps, PngImagePlugin

from services.runtime.priority import give_way_to_play

MOST_PIXELS = 60_000_000
MOST_WEBP_PIXELS = 25_000_000
"""Its decoder takes about 19 bytes to a pixel, where the others take 4."""
LONGEST_SIDE = 65_535
SHRUNK_SIDE = 1280
REFUSED = 3
"""The exit status that goes with a refusal."""

_TOO_MANY_PIXELS = f"A picture takes at most {MOST_PIXELS // 1_000_000} megapixels."
_PAPER = "#ece4d2"
_NICENESS = 7
"""Less than a worker's, since someone waits for the picture even on a machine that is busy with other things."""


class _Unfit(Exception):
    """It stands in for a Refusal, whose imports would slow the start of every run."""


def main() -> int:
    give_way_to_play(_NICENESS)
    # Pillow spends memory on these as it opens a file, before its size can be checked.
    PngImagePlugin.MAX_TEXT_MEMORY = 4_000_000
    Image.MAX_IMAGE_PIXELS = MOST_PIXELS
    try:
        picture = _shrunk(sys.stdin.buffer)
    except _Unfit as unfit:
        sys.stdout.buffer.write(str(unfit).encode())
        return REFUSED
    # Only its pixels are copied, so its metadata stays behind.
    on_paper = Image.new("RGB", picture.size, _PAPER)
    on_paper.paste(picture, mask=picture)
    on_paper.save(sys.stdout.buffer, "JPEG", quality=85)
    return 0


def _shrunk(file: BinaryIO) -> Image.Image:
    try:
        picture = _opened(file)
        _check_size(picture)
        if picture.mode not in ("RGB", "RGBA", "CMYK") or "transparency" in picture.info:
            picture = _in_colour(picture)
        picture.thumbnail((SHRUNK_SIDE, SHRUNK_SIDE))
        return ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise _Unfit(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, LookupError, zlib.error):
        raise _Unfit("That file is not a whole JPEG, PNG, WebP, GIF or HEIC picture.") from None


def _opened(file: BinaryIO) -> Image.Image:
    file.seek(0)
    if not file.read(8).endswith(b"ftyp"):
        return Image.open(file, formats=("JPEG", "PNG", "WEBP", "GIF"))
    try:
        import pi_heif  # type: ignore[import-untyped]
    except ImportError:
        # It has no build for Python 3.15.
        raise _Unfit("This host cannot read HEIC. Save the picture as a JPEG, and try again.") from None
    pi_heif.register_heif_opener()
    return Image.open(file, formats=("HEIF",))


def _check_size(picture: Image.Image) -> None:
    if math.prod(picture.size) > MOST_PIXELS:
        raise _Unfit(_TOO_MANY_PIXELS)
    if max(picture.size) > LONGEST_SIDE:
        raise _Unfit(f"A picture takes at most {LONGEST_SIDE:,} pixels to a side.")
    if picture.format == "WEBP" and math.prod(picture.size) > MOST_WEBP_PIXELS:
        most = MOST_WEBP_PIXELS // 1_000_000
        raise _Unfit(f"A WebP takes at most {most} megapixels. Make it smaller, or save it as a PNG or a JPEG.")


def _in_colour(picture: Image.Image) -> Image.Image:
    if not picture.mode.startswith("I"):
        return picture.convert("RGBA")
    # Pillow would clip 16-bit greys to white, where they need scaling.
    grey = picture.point(lambda level: level / 256).convert("L")
    if "transparency" in grey.info:
        grey.info["transparency"] //= 256
    return grey.convert("RGBA")


if __name__ == "__main__":
    sys.exit(main())
