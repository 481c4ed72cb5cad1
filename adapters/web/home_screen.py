"""What a phone needs to keep a campaign on its home screen."""

import json

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from adapters.web.visitors import Recognised
from domain.core.campaign import PREFERENCES
from domain.core.publicity.publication import ARCHIVE_ADDRESS
from projections.site import assets
from services.site.personal import PLAY

SOOT = "#1c1713"

router = APIRouter(prefix="/c/{slug}", include_in_schema=False)


@router.get("/app.webmanifest")
def manifest(visitor: Recognised) -> JSONResponse:
    icons = [{"src": f"/assets/icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png"} for n in (192, 512)]
    described = {
        "name": visitor.campaign.public_game()[PREFERENCES].name,
        "start_url": PLAY,
        "scope": "./",
        "display": "standalone",
        "background_color": SOOT,
        "theme_color": SOOT,
        "icons": icons,
    }
    return JSONResponse(described, media_type="application/manifest+json")


@router.get("/offline.js")
def service_worker(visitor: Recognised) -> Response:
    """A service worker serves only the paths below its own."""
    script = assets()["offline.js"].read_text(encoding="utf-8")
    return Response(
        f"const ARCHIVE = {json.dumps(visitor.campaign.game[ARCHIVE_ADDRESS])};\n{script}", media_type="text/javascript"
    )
