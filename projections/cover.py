"""The picture that a link to the archive unfolds into."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from projections.site import assets

_SOOT, _BONE, _RED = "#1c1713", "#ece4d2", "#c9452f"
_WIDTH, _HEIGHT = 1200, 630


@lru_cache(maxsize=16)
def cover(name: str) -> bytes:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _SOOT)
    draw = ImageDraw.Draw(image)
    for inset in (30, 42):
        draw.rectangle((inset, inset, _WIDTH - inset, _HEIGHT - inset), outline=_RED, width=3)
    for middle in (540, 600, 660):
        draw.regular_polygon((middle, 440, 22), 4, rotation=45, fill=_RED)
    font = ImageFont.truetype(assets()["vollkorn.ttf"], 130)
    font = font.font_variant(size=min(130, 130 * 1000 / max(1, font.getlength(name))))
    draw.text((_WIDTH / 2, 290), name, _BONE, font, anchor="mm")
    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
