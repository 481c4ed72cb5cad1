"""Portraits are redrawn on arrival, so that no file of a user's, nor where a photograph was taken, is ever served."""

import base64
import hashlib
import secrets
from io import BytesIO

from PIL import Image, ImageOps

from domain.table.actions import Action
from domain.table.cast import Presence, require, require_own
from domain.table.portraits import portray
from domain.table.refusal import Refusal
from domain.table.values import Actor, Frozen, Named
from services.campaign import Campaign
from services.store.vault import Drawer, Vault

LARGEST_FILE = 15_000_000
MOST_PIXELS = 60_000_000
SIDE = 480

TOO_LARGE = f"A portrait takes at most {LARGEST_FILE // 1_000_000} MB and {MOST_PIXELS // 1_000_000} megapixels."

_PAPER = "#ece4d2"


class Picture(Frozen):
    base64: str


PICTURES = Drawer("portrait", Picture)


def set_portrait(campaign: Campaign, actor: Actor, character: Named, file: bytes) -> Action:
    require_own(campaign.turn(actor), character)
    require(campaign.game, character, Presence.PLAYING, Presence.RETIRED, Presence.DEAD)
    jpeg = _redrawn(file)
    picture = hashlib.sha256(jpeg).hexdigest()[:20]
    if events := list(portray(campaign.game, character, picture)):
        campaign.vault.put(PICTURES, picture, Picture(base64=base64.b64encode(jpeg).decode()))
    return campaign.ledger.append(secrets.token_hex(16), actor.member, lambda game: events)


def jpeg_of(vault: Vault, picture: str) -> bytes | None:
    kept = vault.get(PICTURES, picture)
    return base64.b64decode(kept.base64) if kept else None


def _redrawn(file: bytes) -> bytes:
    if len(file) > LARGEST_FILE:
        raise Refusal(TOO_LARGE)
    try:
        with Image.open(BytesIO(file), formats=("JPEG", "PNG", "WEBP", "GIF")) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Refusal(TOO_LARGE)
            image.draft("RGB", (2 * SIDE, 2 * SIDE))
            # Faces are usually above the middle.
            square = ImageOps.fit(ImageOps.exif_transpose(image).convert("RGBA"), (SIDE, SIDE), centering=(0.5, 0.3))
    except Image.DecompressionBombError:
        raise Refusal(TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That file is not a whole JPEG, PNG, WebP or GIF picture.") from None
    flat, jpeg = Image.new("RGB", square.size, _PAPER), BytesIO()
    flat.paste(square, mask=square)
    flat.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()
