"""Hanging and cropping portraits, and offering scene art."""

import base64
import re
from io import BytesIO
from typing import BinaryIO

from PIL import Image, ImageOps

from domain.core.actions import Action
from domain.core.engine import Frozen, Named, Principal, Refusal
from domain.core.fields import TITLE_LENGTH, clean
from domain.core.publicity.portraits import PORTRAIT, SetPortrait, check_sitter
from domain.core.revert import REVERTED
from domain.tools.art import PICTURES, Commission, OfferArt, check_room
from domain.tools.story.talk import Said
from domain.tools.world.keeping import PictureEntry
from domain.tools.world.knowing import ENTRY
from projections.public import portrait_of
from services.commands.gateway import Gateway
from services.features.world.reading import ENTRY_PAGE, reading_of
from services.runtime.campaign import Campaign
from services.runtime.redrawing import redrawn
from services.store.portrait_files import keep_jpeg
from services.store.private_store import Bucket

SIDE = 480


class Uncropped(Frozen):
    """The picture from which a portrait was cut, which only its player and the Storytellers see."""

    base64: str
    portrait: str
    position: int
    """Where the square lies, from 0 at the top or left to 100 at the bottom or right."""


UNCROPPED = Bucket("uncropped-portrait", Uncropped)


def set_portrait(campaign: Campaign, actor: Principal, character: Named, file: bytes | BinaryIO) -> Action | None:
    """None if it is their portrait already, as after a second tap."""
    check_sitter(campaign.context(actor), character)
    return _hang(campaign, actor, character, redrawn(BytesIO(file) if isinstance(file, bytes) else file), None)


def move_crop(campaign: Campaign, actor: Principal, character: Named, position: int) -> Action | None:
    check_sitter(campaign.context(actor), character)
    if (whole := uncropped(campaign, character)) is None:
        raise Refusal("The whole of that picture was not kept. Upload it again.")
    return _hang(campaign, actor, character, base64.b64decode(whole.base64), position)


def uncropped(campaign: Campaign, character: Named) -> Uncropped | None:
    whole = campaign.store.get(UNCROPPED, str(character.id))
    return whole if whole and whole.portrait in portrait_of(campaign.game, character) else None


def _hang(campaign: Campaign, actor: Principal, character: Named, jpeg: bytes, position: int | None) -> Action | None:
    square, position = cropped(jpeg, position)
    picture = keep_jpeg(campaign.store, square)
    whole = Uncropped(base64=base64.b64encode(jpeg).decode(), portrait=picture, position=position)
    campaign.store.put(UNCROPPED, str(character.id), whole)
    if picture == campaign.game[PORTRAIT][character.id]:
        return None
    return Gateway(campaign).require(actor, SetPortrait(character=character, picture=picture))


def cropped(jpeg: bytes, position: int | None = None) -> tuple[bytes, int]:
    """A square of a picture that we redrew, and where it lies. Unless told, it keeps a standing figure's head."""
    whole, square = Image.open(BytesIO(jpeg)), BytesIO()
    if position is None:
        position = 0 if whole.height > whole.width else 50
    ImageOps.fit(whole, (SIDE, SIDE), centering=(position / 100, position / 100)).save(square, "JPEG", quality=85)
    return square.getvalue(), position


def offer_art(campaign: Campaign, actor: Principal, caption: str, file: bytes | BinaryIO, nonce: str = "") -> Action:
    """`nonce` is that of the page, so that a second tap offers nothing more."""
    PICTURES.require(campaign.game, actor)
    check_room(campaign.game)
    digest = keep_jpeg(campaign.store, redrawn(BytesIO(file) if isinstance(file, bytes) else file))
    offer = OfferArt(commission=Commission(words=clean(caption[:TITLE_LENGTH]), member=actor.member), digest=digest)
    return Gateway(campaign).require(actor, offer, nonce and f"{nonce} {digest}")


def attachment_called(name: str, campaign: Campaign, reader: Principal | None) -> bytes | None:
    """A picture that came with a line, if this reader may see the line. With no reader, if strangers may."""
    found = re.fullmatch(r"(s?)([0-9]{1,9})_([0-9])", name)
    if not found or (found[1] and not reader):
        return None
    action, game = campaign.ledger.public_or_secret(int(found[2]) * (-1 if found[1] else 1)), campaign.game
    if not (action and isinstance(line := action.lead, Said)):
        return None
    may_see = reader.sees(action.audience) if reader else line.is_public(game) and action.number not in game[REVERTED]
    pictures = line.pictures[int(found[3]) :] if may_see else ()
    return base64.b64decode(str(pictures[0])) or None if pictures else None


def picture_entry(campaign: Campaign, actor: Principal, entry_id: str, file: BinaryIO) -> str:
    """Returns the entry's page."""
    PictureEntry.admit(context := campaign.context(actor))
    entry = ENTRY.read(f"~{entry_id}", context)
    Gateway(campaign).require(actor, PictureEntry(entry=entry, picture=keep_jpeg(campaign.store, redrawn(file))))
    return ENTRY_PAGE.format(reading_of(campaign, actor).names.pages[entry.id])
