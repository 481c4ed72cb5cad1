import struct
import zlib
from io import BytesIO
from pathlib import Path

from PIL import Image

SIDEWAYS_HEIC = Path(__file__).with_name("sideways.heic")
"""Red on the left and blue on the right, to be turned clockwise. pi-heif cannot write one, so pillow-heif did."""

_ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2))


def png(colour="red", size=(60, 80), mode="RGB"):
    return saved(Image.new(mode, size, colour), "PNG")


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def png_of_rows(size, depth, colour_type, rows, *, interlaced=False):
    """For the kinds that Pillow cannot write, and the sizes that it would take long over. Rows come filtered."""
    packer = zlib.compressobj(1)
    data = b"".join(map(packer.compress, rows)) + packer.flush()
    header = struct.pack(">IIBBBBB", *size, depth, colour_type, 0, 0, interlaced)
    chunks = (b"IHDR" + header, b"IDAT" + data, b"IEND")
    framed = (struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def interlaced_png(grey):
    pixels, (width, height) = grey.tobytes(), grey.size
    rows = (
        b"\0" + pixels[y * width + left : (y + 1) * width : across]
        for left, top, across, down in _ADAM7
        for y in range(top, height, down)
    )
    return png_of_rows(grey.size, 8, 0, rows, interlaced=True)
