"""The whole picture. It has paper of its own behind it, so it reads the same in a dark chat and a light one."""

from collections.abc import Mapping
from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

from services.cards.model import Picture
from services.cards.pictures.battle_map import map_band
from services.cards.pictures.dice import dice_band
from services.cards.pictures.gauge import gauge_band
from services.cards.pictures.ink import MARGIN, PAPER, RED, RULE, WIDTH

_ABOVE, _BETWEEN = 26, 14


def _art_band(jpeg: bytes) -> Image.Image:
    art = ImageOps.contain(Image.open(BytesIO(jpeg)), (WIDTH - 2 * MARGIN, WIDTH))
    band = Image.new("RGB", (WIDTH, art.height), PAPER)
    band.paste(art, ((WIDTH - art.width) // 2, 0))
    return band


def digests_in(picture: Picture) -> set[str]:
    """Of the portraits and the art that it is drawn with."""
    on_the_map = (
        [picture.battle_map.art, *(each.portrait for each in picture.battle_map.pieces)] if picture.battle_map else []
    )
    return {picture.art, picture.dice.portrait if picture.dice else "", *on_the_map} - {""}


def png_of(picture: Picture, jpegs: Mapping[str, bytes] = {}) -> bytes:
    """`jpegs` go by their digests. One thread at a time may draw, as the fonts are shared."""
    bands = [dice_band(picture.dice, jpegs.get(picture.dice.portrait))] if picture.dice else []
    bands += [map_band(picture.battle_map, jpegs)] if picture.battle_map else []
    bands += [_art_band(jpegs[picture.art])] if picture.art in jpegs else []
    bands += [gauge_band(picture.gauge)] if picture.gauge else []
    height = 2 * _ABOVE + sum(band.height + _BETWEEN for band in bands) - _BETWEEN
    plate, top = Image.new("RGB", (WIDTH, height), PAPER), _ABOVE
    for band in bands:
        plate.paste(band, (0, top))
        top += band.height + _BETWEEN
    for inset, colour in ((8, RED), (13, RULE)):
        ImageDraw.Draw(plate).rectangle((inset, inset, WIDTH - 1 - inset, height - 1 - inset), outline=colour, width=2)
    plate.save(png := BytesIO(), "PNG", compress_level=3)
    return png.getvalue()
