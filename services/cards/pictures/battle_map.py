"""The battle map, as the table may see it."""

from collections.abc import Mapping
from io import BytesIO
from string import ascii_uppercase

from PIL import Image, ImageDraw, ImageOps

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


def under_its_fog(view: MapView, jpeg: bytes, side: int) -> Image.Image:
    """Only the squares that are seen are copied, so nothing else of the picture is in what is returned."""
    size = len(view.rows[0]) * side, len(view.rows) * side
    whole, shown = Image.open(BytesIO(jpeg)).resize(size), Image.new("RGB", size, _FILLS[Ground.FOG])
    for row, grounds in enumerate(view.rows):
        for column in (column for column, ground in enumerate(grounds) if ground is not Ground.FOG):
            box = column * side, row * side, (column + 1) * side, (row + 1) * side
            shown.paste(whole.crop(box), box)
    return shown


def backdrop_of(view: MapView, jpeg: bytes) -> bytes:
    under_its_fog(view, jpeg, _LARGEST_SQUARE).save(fogged := BytesIO(), "JPEG", quality=80)
    return fogged.getvalue()


def map_band(view: MapView, jpegs: Mapping[str, bytes]) -> Image.Image:
    columns, rows = len(view.rows[0]), len(view.rows)
    side = min(_LARGEST_SQUARE, (WIDTH - 2 * MARGIN - _LABELS) // max(columns, rows))
    band, left = Image.new("RGB", (WIDTH, _LABELS + rows * side + 2), PAPER), (WIDTH + _LABELS - columns * side) // 2
    pen = ImageDraw.Draw(band)
    if backdrop := jpegs.get(view.art):
        band.paste(under_its_fog(view, backdrop, side), (left, _LABELS))
    for column in range(columns):
        pen.text((left + (column + 0.5) * side, _LABELS / 2), ascii_uppercase[column], FADED, font(22), "mm")
    for row, grounds in enumerate(view.rows):
        stamp(band, numeral(row + 1, 22), left - _LABELS / 2, _LABELS + (row + 0.5) * side, FADED)
        for column, ground in enumerate(grounds):
            _square(pen, ground, left + column * side, _LABELS + row * side, side, floor=None if backdrop else LEAF)
    for piece in view.pieces:
        (column, row), is_a_character = piece.square, piece.is_a_character
        x, y, radius = left + (column + 0.5) * side, _LABELS + (row + 0.5) * side, side * 0.44
        # A character is round and anything else square, so that colour is not all that tells them apart.
        (pen.ellipse if is_a_character else pen.rectangle)(
            (x - radius, y - radius, x + radius, y + radius), FADED if is_a_character else RED
        )
        if portrait := jpegs.get(piece.portrait):
            size, mask = (int(2 * radius) - 2,) * 2, Image.new("L", (int(2 * radius) - 2,) * 2)
            ImageDraw.Draw(mask).ellipse((0, 0, *size), 255)
            band.paste(
                ImageOps.fit(Image.open(BytesIO(portrait)), size), (int(x - radius) + 1, int(y - radius) + 1), mask
            )
            continue
        pen.text((x, y), piece.initials if can_letter(piece.initials) else "?", LEAF, font(side // 2), "mm")
    return band


def _square(pen: ImageDraw.ImageDraw, ground: Ground, x: int, y: int, side: int, floor: str | None) -> None:
    pen.rectangle((x, y, x + side, y + side), _FILLS.get(ground, floor), RULE)
    if ground is Ground.DOOR:
        pen.rectangle((x + side * 0.2, y + side * 0.2, x + side * 0.8, y + side * 0.8), outline=EDGE, width=side // 8)
    elif ground is Ground.RUBBLE:
        for across, down in ((0.3, 0.3), (0.7, 0.45), (0.4, 0.72)):
            pen.circle((x + side * across, y + side * down), side / 10, EDGE)
    elif ground is Ground.WATER:
        pen.line([(x + side * step / 4, y + side * (0.45 + step % 2 / 8)) for step in range(5)], LEAF, 2)
