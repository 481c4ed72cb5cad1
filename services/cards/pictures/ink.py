"""The site's colours and lettering, and smooth shapes, which Pillow does not draw by itself."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import cast

from PIL import Image, ImageDraw, ImageFont, features

from projections.site import assets

PAPER, LEAF, INK, FADED, RULE, EDGE, RED = "#ece4d2", "#f6f0e2", "#211b16", "#5b5045", "#b3a68e", "#7b6e5c", "#8f2016"
WIDTH, MARGIN = 800, 32
"""Twice the width at which a chat shows it, so that it is sharp on a phone."""

Outline = Sequence[tuple[float, float]]
"""Corners, from -1 to 1 around a middle."""

_OVERSAMPLING = 4
_IN_NO_FONT = "\U0010ffff"


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """Not for two threads at once."""
    return _vollkorn(size, ImageFont.Layout.BASIC)


def _vollkorn(size: int, engine: ImageFont.Layout) -> ImageFont.FreeTypeFont:
    face = ImageFont.truetype(assets()["vollkorn.ttf"], size, layout_engine=engine)
    face.set_variation_by_axes([600])
    return face


def can_letter(text: str) -> bool:
    return all(map(_has_glyph, text))


@lru_cache(maxsize=1024)
def _has_glyph(character: str) -> bool:
    return bytes(font(30).getmask(character)) != bytes(font(30).getmask(_IN_NO_FONT))


@lru_cache(maxsize=64)
def shape(outline: Outline, size: int, line: float = 0) -> Image.Image:
    """A square mask of the outline, filled unless a `line` width is given."""
    large, pen = size * _OVERSAMPLING, round(line * _OVERSAMPLING)
    mask = Image.new("L", (large, large))
    corners = [(large / 2 + x * (large - pen) / 2, large / 2 + y * (large - pen) / 2) for x, y in outline]
    if pen:
        ImageDraw.Draw(mask).line([*corners, *corners[:2]], 255, pen, joint="curve")
    else:
        ImageDraw.Draw(mask).polygon(corners, 255)
    return mask.reduce(_OVERSAMPLING)


def stamp(sheet: Image.Image, mask: Image.Image, x: float, y: float, colour: str) -> None:
    """Centred on the point."""
    sheet.paste(colour, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)


@lru_cache(maxsize=128)
def numeral(number: int, size: int) -> Image.Image:
    """Cropped to its ink, so that it sits in the middle of a die."""
    # Vollkorn's usual figures make 11 look like II, and its lining ones need an engine that not every Pillow has.
    if features.check("raqm"):
        face, lining = _vollkorn(size, ImageFont.Layout.RAQM), ["lnum"]
    else:
        face, lining = cast(ImageFont.FreeTypeFont, ImageFont.load_default(size)), None
    mask = Image.new("L", (size * len(str(number)), 2 * size))
    ImageDraw.Draw(mask).text((2, 0), str(number), 255, face, features=lining)
    return mask.crop(mask.getbbox())
