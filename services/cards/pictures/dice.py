"""A roll: the roller's portrait, the pool and the Omen. A die that counts is solid, and any other is hollow."""

import math
from io import BytesIO

from PIL import Image, ImageDraw

from services.cards.model import DicePicture, Die
from services.cards.pictures.ink import (
    EDGE,
    FADED,
    INK,
    LEAF,
    MARGIN,
    PAPER,
    RED,
    RULE,
    WIDTH,
    Outline,
    font,
    numeral,
    shape,
    stamp,
)

PORTRAIT = 144
_OMEN, _GAP = 112, 20
_CELLS = ((116, 1), (96, 1), (80, 2), (64, 4))
"""The room for each die, and the most rows that may have it."""
_SMALLEST_CELL = 50


def _regular(corners: int, drop: float = 0) -> Outline:
    turns = (math.tau * corner / corners for corner in range(corners))
    return tuple((math.sin(turn), drop - math.cos(turn)) for turn in turns)


_HEXAGON, _ROUND = _regular(6), _regular(48)
_OUTLINES: dict[int, Outline] = {
    6: ((-0.7, -0.8), (0.7, -0.8), (0.8, -0.7), (0.8, 0.7), (0.7, 0.8), (-0.7, 0.8), (-0.8, 0.7), (-0.8, -0.7)),
    8: _regular(4),
    12: _regular(5, drop=0.06),
    20: _HEXAGON,
}
_FACET = tuple((0.74 * x, 0.74 * y) for x, y in _regular(3))
_FACETS = tuple(
    point
    for n in range(3)
    for point in (_FACET[n], _HEXAGON[2 * n], _FACET[n], _HEXAGON[2 * n + 1], _FACET[(n + 1) % 3], _FACET[n])
)
"""The edges of a d20 that are seen inside its outline, as one stroke."""


def dice_band(roll: DicePicture, portrait: bytes | None) -> Image.Image:
    left = MARGIN + (PORTRAIT + _GAP if portrait else 0)
    right = WIDTH - MARGIN - (0 if roll.omen is None else _OMEN + 2 * _GAP)
    room, count = right - left, max(1, len(roll.dice))
    cell = next((cell for cell, rows in _CELLS if room // cell * rows >= count), _SMALLEST_CELL)
    rows = math.ceil(count / (room // cell))
    across, height = math.ceil(count / rows), max(PORTRAIT, rows * cell)
    band = Image.new("RGB", (WIDTH, height), PAPER)
    for n, die in enumerate(roll.dice):
        row, column = divmod(n, across)
        x, y = left + (room - across * cell) / 2 + (column + 0.5) * cell, height / 2 + (row + 0.5 - rows / 2) * cell
        _draw_die(band, die, _OUTLINES.get(roll.sides, _ROUND), cell, x, y)
    if portrait:
        _draw_portrait(band, portrait)
    if roll.omen is not None:
        ImageDraw.Draw(band).line((right + _GAP, 6, right + _GAP, height - 6), RULE, 2)
        _draw_omen(band, roll.omen, is_flagged=roll.omen_is_flagged)
    return band


def _draw_die(band: Image.Image, die: Die, outline: Outline, cell: int, x: float, y: float) -> None:
    size = round(cell * (0.95 if die.counts else 0.86))
    stamp(band, shape(outline, size), x, y, INK if die.counts else LEAF)
    if not die.counts:
        stamp(band, shape(outline, size, 2), x, y, EDGE)
    stamp(band, numeral(die.face, round(cell * 0.5)), x, y, LEAF if die.counts else FADED)


def _draw_omen(band: Image.Image, face: int, *, is_flagged: bool) -> None:
    x, y = WIDTH - MARGIN - _OMEN / 2, band.height / 2 - 15
    stamp(band, shape(_HEXAGON, _OMEN), x, y, RED if is_flagged else LEAF)
    stamp(band, shape(_FACETS, _OMEN, 1.5), x, y, "#b4574a" if is_flagged else "#dcc3b2")
    stamp(band, shape(_HEXAGON, _OMEN, 3), x, y, RED)
    stamp(band, numeral(face, 46), x, y, LEAF if is_flagged else RED)
    ImageDraw.Draw(band).text((x, y + _OMEN / 2 + 28), "OMEN", RED, font(26), anchor="ms")


def _draw_portrait(band: Image.Image, jpeg: bytes) -> None:
    inner, top = PORTRAIT - 14, (band.height - PORTRAIT) // 2
    with Image.open(BytesIO(jpeg), formats=["JPEG"]) as portrait:
        portrait.draft("RGB", (inner, inner))
        small = portrait.convert("RGB").resize((inner, inner), Image.Resampling.LANCZOS)
    band.paste(small, (MARGIN + 7, top + 7), shape(_ROUND, inner))
    stamp(band, shape(_ROUND, PORTRAIT, 3), MARGIN + PORTRAIT / 2, top + PORTRAIT / 2, RED)
