"""A track with its marker, such as the Tide's, and a label under each end."""

import unicodedata
from bisect import bisect_left

from PIL import Image, ImageDraw

from services.cards.model import Gauge
from services.cards.pictures.ink import EDGE, INK, LEAF, MARGIN, PAPER, RED, WIDTH, can_letter, font, shape, stamp

_LEFT, _RIGHT, _MIDDLE = MARGIN + 16, WIDTH - MARGIN - 16, 30
_MOST_TICKS = 60
_LETTERS, _LINE, _LABEL_WIDTH = 30, 34, 350
_MARKER = ((0, -1), (0.6, 0), (0, 1), (-0.6, 0))


def gauge_band(gauge: Gauge) -> Image.Image:
    labels = [unicodedata.normalize("NFC", " ".join(each.split())) for each in (gauge.left, gauge.right)]
    # A script that the font lacks would come out as boxes. The card's text names both ends in the same order.
    left, right = map(_wrapped, labels) if can_letter("".join(labels)) else ([], [])
    band = Image.new("RGB", (WIDTH, 2 * _MIDDLE + _LINE * max(len(left), len(right)) + 4), PAPER)
    pen = ImageDraw.Draw(band)

    def at(step: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * step // max(1, gauge.length)

    pen.rectangle((_LEFT, _MIDDLE - 10, _RIGHT, _MIDDLE + 10), LEAF, INK, 2)
    pen.rectangle((_LEFT, _MIDDLE - 10, at(gauge.marker), _MIDDLE + 10), INK)
    for step in range(1, gauge.length) if gauge.length <= _MOST_TICKS else ():
        pen.line((at(step), _MIDDLE - 8, at(step), _MIDDLE + 8), EDGE, 2)
    for end in (_LEFT, _RIGHT):
        pen.line((end, _MIDDLE - 22, end, _MIDDLE + 22), INK, 4)
    for size, colour in ((60, PAPER), (50, RED)):
        stamp(band, shape(_MARKER, size), at(gauge.marker), _MIDDLE, colour)
    for lines, x, anchor in ((left, _LEFT - 2, "ls"), (right, _RIGHT + 2, "rs")):
        for n, line in enumerate(lines):
            pen.text((x, 2 * _MIDDLE + _LINE * (n + 1) - 6), line, INK, font(_LETTERS), anchor=anchor)
    return band


def _wrapped(label: str) -> list[str]:
    """Two lines at most. A label too long for them loses its middle, as its end may say what happens there."""
    cut = bisect_left(range(1, len(label) + 1), True, key=lambda length: not _fits(label[:length]))
    if cut == len(label):
        return [label]
    first = label[: cut + 1].rpartition(" ")[0] or label[:cut]
    rest = label[len(first) :].strip()
    if not _fits(rest):
        tail = rest[bisect_left(range(len(rest)), True, key=lambda start: _fits(f"…{rest[start:]}")) :]
        rest = f"…{tail.partition(' ')[2] or tail}"
    return [first, rest]


def _fits(text: str) -> bool:
    return font(_LETTERS).getlength(text) <= _LABEL_WIDTH
