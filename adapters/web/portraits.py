"""Taking in portraits and scene art, and serving them to whoever may see them."""

import asyncio
import base64
from collections.abc import Callable
from io import BytesIO
from typing import BinaryIO

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartParser

from adapters.web.views import not_found, notice, page_cache_of
from adapters.web.visitors import Recognised, Visitor, campaigns_of
from domain.core.cast import plays
from domain.core.engine import Named, Principal, Refusal
from domain.tools.art import GALLERY, PICTURES, may_see
from domain.tools.battle_map.mapping import PictureMap
from domain.tools.battle_map.maps import public_view, view_of
from domain.tools.world.entries import ENTRIES
from services.cards.pictures.battle_map import backdrop_of
from services.commands.gateway import Gateway
from services.delivery.lines import AVATARS
from services.features.extras.map_cards import is_laid_out
from services.features.world.pages import picture_path_of
from services.features.world.reading import reading_of
from services.runtime.campaign import Campaign
from services.runtime.redrawing import ONE_AT_A_TIME, redrawn
from services.site.portraits import attachment_called, move_crop, offer_art, picture_entry, set_portrait, uncropped
from services.store.portrait_files import jpeg_of, keep_jpeg

router = APIRouter(prefix="/c/{slug}", include_in_schema=False)

# Uploads wait on disk, so memory does not grow with how many arrive.
MultiPartParser.spool_max_size = 16_384
_POSITIONS = frozenset(map(str, range(101)))


def _served(jpeg: bytes | None, kept_seconds: int) -> Response:
    if jpeg is None:
        raise not_found()
    return Response(jpeg, media_type="image/jpeg", headers={"cache-control": f"private, max-age={kept_seconds}"})


@router.get("/portraits/{picture}.jpg")
async def portrait(request: Request, visitor: Recognised, picture: str) -> Response:
    is_public = (await page_cache_of(request).cached(visitor.campaign)).edition.shows(picture)
    return _served(await asyncio.to_thread(jpeg_of, visitor.campaign.store, picture) if is_public else None, 3600)


@router.get(f"/{AVATARS}/{{picture}}.jpg")
async def avatar(request: Request, slug: str, picture: str) -> Response:
    """A chat platform fetches this for a voiced line, and has no key. The portrait's own digest cannot be guessed."""
    if (jpeg := await asyncio.to_thread(jpeg_of, campaigns_of(request).store_of(slug), picture)) is None:
        raise not_found()
    campaign = await campaigns_of(request).visit(slug, lambda campaign: campaign)
    is_an_entrys = any(each.picture == picture and each.known_to is None for each in campaign.game[ENTRIES].values())
    if not (is_an_entrys or (await page_cache_of(request).cached(campaign)).edition.shows(picture)):
        raise not_found()
    return Response(jpeg, media_type="image/jpeg")


@router.get("/attached/{name}.jpg")
async def attached(visitor: Recognised, name: str) -> Response:
    return _served(await asyncio.to_thread(attachment_called, name, visitor.campaign, visitor.actor), 60)


@router.get("/uncropped/{page}.jpg")
async def whole_picture(request: Request, visitor: Recognised, page: str) -> Response:
    sitter = await sitter_on(request, visitor, f"sheets/{page}.html")
    if sitter is None or (whole := await asyncio.to_thread(uncropped, visitor.campaign, sitter)) is None:
        raise not_found()
    return Response(base64.b64decode(whole.base64), media_type="image/jpeg")


async def sitter_on(request: Request, visitor: Recognised, path: str) -> Named | None:
    """The character whose sheet is at `path`, if this visitor may give them a portrait."""
    if not (actor := visitor.actor):
        return None
    who = (await page_cache_of(request).cached(visitor.campaign)).edition.character_on(path)
    return who if who and (actor.storyteller or plays(visitor.campaign.game, actor, who)) else None


@router.post("/sheets/{page}.html")
async def upload(request: Request, visitor: Recognised, page: str) -> Response:
    sheet = f"sheets/{page}.html"
    if (character := (await page_cache_of(request).cached(visitor.campaign)).edition.character_on(page)) is None:
        raise not_found()

    def take(campaign: Campaign, actor: Principal, form: FormData, file: BinaryIO) -> str:
        if (position := str(form.get("crop", ""))) in _POSITIONS:
            move_crop(campaign, actor, character, int(position))
        else:
            set_portrait(campaign, actor, character, file)
        return sheet

    return await _taken(request, visitor, sheet, take, field="portrait")


@router.get("/art/{digest}.jpg")
async def art(visitor: Recognised, digest: str) -> Response:
    """Until the Storyteller has shown it, it is for them and for whoever offered it."""
    game, store = visitor.campaign.game, visitor.campaign.store
    is_theirs = any(each.digest == digest and may_see(each, visitor.actor) for each in game[GALLERY].values())
    world = (await asyncio.to_thread(reading_of, visitor.campaign, visitor.actor)).world
    is_known = any(picture_path_of(each, game) == f"art/{digest}.jpg" for each in world.entries.values())
    is_shown = is_known or (is_theirs and PICTURES.is_on(game))
    return _served(await asyncio.to_thread(jpeg_of, store, digest) if is_shown else None, 3600)


@router.get("/map/{stamp}.jpg")
async def map_picture(request: Request, visitor: Recognised, stamp: str) -> Response:
    """It is drawn for the fog as it lies now, whatever is asked for."""
    campaign, game, actor = visitor.campaign, visitor.campaign.game, visitor.actor
    view = public_view(game)
    if not (is_laid_out(game) and view.art):
        raise not_found()
    if actor and actor.storyteller and view.path != f"map/{stamp}.jpg":
        view = view_of(game, through_fog=True)
    cached = await page_cache_of(request).cached(campaign)
    jpeg = await cached.file(view.path, lambda: backdrop_of(view, jpeg_of(campaign.store, view.art) or b""))
    return _served(jpeg, 60)


Taker = Callable[[Campaign, Principal, FormData, BinaryIO], str]
"""Takes a picture in, and gives the page to go on to."""


async def _taken(request: Request, visitor: Visitor, back: str, take: Taker, field: str = "picture") -> Response:
    actor, campaign, campaigns = visitor.member, visitor.campaign, campaigns_of(request)
    try:
        campaigns.rate_limit.admit(actor.member)
        async with request.form(max_files=1) as form:
            visitor.check_csrf(form.get("csrf"))
            file = sent.file if isinstance(sent := form.get(field), UploadFile) else BytesIO()
            # It does not queue with the campaign's commands, so redrawing a large photograph holds up nobody's roll.
            page = await asyncio.wrap_future(ONE_AT_A_TIME.submit(take, campaign, actor, form, file))
    except Refusal as refusal:
        return notice("That picture was not taken", refusal.text, 400, back=campaign.access.root + back)
    await campaigns.learn({campaign.slug: campaign.ledger.view.position})
    return RedirectResponse(campaign.access.root + page, 303)


@router.post("/art/offer")
async def offer(request: Request, visitor: Recognised) -> Response:
    def take(campaign: Campaign, actor: Principal, form: FormData, file: BinaryIO) -> str:
        offer_art(campaign, actor, str(form.get("caption", "")), file, str(form.get("nonce", "")))
        return "pictures"

    return await _taken(request, visitor, "pictures", take)


@router.post("/art/map")
async def picture_the_map(request: Request, visitor: Recognised) -> Response:
    def take(campaign: Campaign, actor: Principal, form: FormData, file: BinaryIO) -> str:
        PictureMap.admit(campaign.context(actor))
        Gateway(campaign).require(actor, PictureMap(picture=keep_jpeg(campaign.store, redrawn(file))))
        return "map"

    return await _taken(request, visitor, "map", take)


@router.post("/art/entry")
async def picture_an_entry(request: Request, visitor: Recognised) -> Response:
    def take(campaign: Campaign, actor: Principal, form: FormData, file: BinaryIO) -> str:
        return picture_entry(campaign, actor, str(form.get("entry")), file)

    return await _taken(request, visitor, "world", take)
