"""The battle map, as the table may see it."""

from string import ascii_uppercase

from PIL import Image, ImageDraw

from domain.tools.battle_map.maps import Ground, MapView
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
    can_letter,
    font,
    numeral,
    stamp,
)

_LABELS = 36
_LARGEST_SQUARE = 72
_FILLS = {Ground.WALL: INK, Ground.WATER: "#9db8c9", Ground.FOG: "#8c8479"}


def map_band(view: MapView) -> Image.Image:
    columns, rows = len(view.rows[0]), len(view.rows)
    side = min(_LARGEST_SQUARE, (WIDTH - 2 * MARGIN - _LABELS) // max(columns, rows))
    band, left = Image.new("RGB", (WIDTH, _LABELS + rows * side + 2), PAPER), (WIDTH + _LABELS - columns * side) // 2
    pen = ImageDraw.Draw(band)
    for column in range(columns):
        pen.text((left + (column + 0.5) * side, _LABELS / 2), ascii_uppercase[column], FADED, font(22), "mm")
    for row, grounds in enumerate(view.rows):
        stamp(band, numeral(row + 1, 22), left - _LABELS / 2, _LABELS + (row + 0.5) * side, FADED)
        for column, ground in enumerate(grounds):
            _square(pen, ground, left + column * side, _LABELS + row * side, side)
    for piece in view.pieces:
        (column, row), is_a_character = piece.square, piece.is_a_character
        x, y, radius = left + (column + 0.5) * side, _LABELS + (row + 0.5) * side, side * 0.44
        # A character is round and anything else square, so that colour is not all that tells them apart.
        (pen.ellipse if is_a_character else pen.rectangle)(
            (x - radius, y - radius, x + radius, y + radius), FADED if is_a_character else RED
        )
        pen.text((x, y), piece.initials if can_letter(piece.initials) else "?", LEAF, font(side // 2), "mm")
    return band


def _square(pen: ImageDraw.ImageDraw, ground: Ground, x: int, y: int, side: int) -> None:
    pen.rectangle((x, y, x + side, y + side), _FILLS.get(ground, LEAF), RULE)
    if ground is Ground.DOOR:
        pen.rectangle((x + side * 0.2, y + side * 0.2, x + side * 0.8, y + side * 0.8), outline=EDGE, width=side // 8)
    elif ground is Ground.RUBBLE:
        for across, down in ((0.3, 0.3), (0.7, 0.45), (0.4, 0.72)):
            pen.circle((x + side * across, y + side * down), side / 10, EDGE)
    elif ground is Ground.WATER:
        pen.line([(x + side * step / 4, y + side * (0.45 + step % 2 / 8)) for step in range(5)], LEAF, 2)
