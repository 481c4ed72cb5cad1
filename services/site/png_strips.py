"""Reads a PNG a strip of rows at a time. Pillow reads only whole pictures, at four bytes to a pixel."""

import math
import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO

from PIL import Image, PngImagePlugin

_FIRST_CHUNK = 8
_HEADER_FIELDS = struct.Struct(">16xIIBB2x?")
_CHANNELS_BY_COLOUR_TYPE = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
_PIECE = 65_536
# Each pass of interlacing but the last, which holds every second row: its first column and row, and its steps.
_EARLY_PASSES = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2))


def png_strips(stream: BinaryIO, image: PngImagePlugin.PngImageFile, rows: int) -> Iterator[Image.Image]:
    """`image` is the stream, opened and not loaded. `rows` is even. Interlacing costs half the vertical detail."""
    stream.seek(0)
    file = stream.read()
    width, height, depth, colour_type, is_interlaced = _HEADER_FIELDS.unpack_from(file)
    if (width, height) != image.size:
        raise ValueError("the PNG has two headers")
    data, bits = _ImageData(file), depth * _CHANNELS_BY_COLOUR_TYPE[colour_type]
    if is_interlaced:
        for left, top, across, down in _EARLY_PASSES:
            for _ in range(top, height, down):
                data.read(1 + math.ceil(len(range(left, width, across)) * bits / 8))
    step = 2 if is_interlaced else 1
    above = bytes(math.ceil(width * bits / 8))
    for top in range(0, height - height % step, rows):
        filtered = [data.read(1 + len(above)) for _ in range(min(rows, height - top) // step)]
        plain = _unfiltered(filtered, above, math.ceil(bits / 8))
        above = plain[-len(above) :]
        strip = Image.frombytes(image.mode, (width, len(filtered)), plain, "raw", image.tile[0].args)
        strip.info = image.info
        if image.palette:
            strip.putpalette(image.palette.palette)
        yield strip.resize((width, strip.height * step), Image.Resampling.NEAREST)


def _unfiltered(rows: list[bytes], above: bytes, pixel_bytes: int) -> bytes:
    """A filter relates a byte only to the same byte of its neighbours, so Pillow can undo each as a grey picture."""
    width, plain = len(above) // pixel_bytes, bytearray(len(above) * len(rows))
    for byte in range(pixel_bytes):
        data = b"".join(row[:1] + row[1 + byte :: pixel_bytes] for row in (b"\0" + above, *rows))
        grey = Image.frombytes("L", (width, 1 + len(rows)), zlib.compress(data, 0), "zip", "L")
        plain[byte::pixel_bytes] = grey.tobytes()[width:]
    return bytes(plain)


class _ImageData:
    """Inflates no more than is asked for."""

    def __init__(self, file: bytes) -> None:
        self._pieces, self._inflater = _compressed_pieces(file), zlib.decompressobj()

    def read(self, length: int) -> bytes:
        data = bytearray()
        while len(data) < length:
            piece = self._inflater.unconsumed_tail or next(self._pieces, b"")
            inflated = self._inflater.decompress(piece, length - len(data))
            if not inflated and (not piece or self._inflater.eof):
                raise EOFError("the PNG ends before its last row")
            data += inflated
        return bytes(data)


def _compressed_pieces(file: bytes) -> Iterator[bytes]:
    at = _FIRST_CHUNK
    while at + 8 <= len(file):
        length, kind = struct.unpack_from(">I4s", file, at)
        end = min(at + 8 + length, len(file))
        if kind == b"IDAT":
            yield from (file[start : min(start + _PIECE, end)] for start in range(at + 8, end, _PIECE))
        at = end + 4
