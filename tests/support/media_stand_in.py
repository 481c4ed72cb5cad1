"""A service on loopback for pictures, speech and hearing. It refuses what OpenAI's published formats do not allow."""

import asyncio
import base64
from collections import deque
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer

from services.runtime.settings import Settings
from tests.support.pictures import png

MP3 = (b"\xff\xfb\x90\x64" + bytes(413)) * 4
"""Four frames of silence."""
KEY = "sk-planted"
SIZES = ("auto", "1024x1024", "1536x1024", "1024x1536")
AUDIO = ("flac", "mp3", "mp4", "mpeg", "mpga", "m4a", "ogg", "wav", "webm")


def _error(status, message):
    return web.json_response({"error": {"message": message, "type": "invalid_request_error"}}, status=status)


async def _hang_up(request, response):
    """A client that is collected closes its idle connections on whichever loop runs then, which is a later test's."""
    response.headers["connection"] = "close"


class MediaStandIn:
    def __init__(self):
        self.requests, self.mischief, self.url = [], deque(), ""
        """Each mischief answers one request: a status, a body, or "hang"."""
        self.app = web.Application(middlewares=[self._guard], client_max_size=25_000_000)
        self.app.on_response_prepare.append(_hang_up)
        self.app.router.add_post("/v1/images/generations", self._paint)
        self.app.router.add_post("/v1/audio/speech", self._speak)
        self.app.router.add_post("/v1/audio/transcriptions", self._hear)

    def settings(self, **more):
        models = {"image_model": "painter", "speech_model": "reader", "hearing_model": "scribe"}
        addresses = {"image_url": self.url, "speech_url": self.url, "image_key": KEY, "speech_key": KEY}
        return Settings(_env_file=None, **models | addresses | more)

    @web.middleware
    async def _guard(self, request, handler):
        if request.headers.get("authorization") != f"Bearer {KEY}":
            return _error(401, f"Incorrect API key provided: {request.headers.get('authorization')}")
        match self.mischief.popleft() if self.mischief else None:
            case "hang":
                await asyncio.Event().wait()
            case int(status):
                return _error(status, "SERVICE SAYS <b>no</b>")
            case dict(body):
                return web.json_response(body)
            case bytes(body):
                return web.Response(body=body)
        return await handler(request)

    async def _paint(self, request):
        self.requests.append(body := await request.json())
        if not 0 < len(body.get("prompt", "")) <= 32_000 or body.get("size", "auto") not in SIZES:
            return _error(400, "Invalid prompt or size")
        if body["model"].startswith("gpt-image") and "response_format" in body:
            return _error(400, "Unknown parameter: 'response_format'.")
        if not (body["model"].startswith("gpt-image") or body.get("response_format") == "b64_json"):
            return web.json_response({"created": 1, "data": [{"url": f"{self.url}/picture.png"}]})
        return web.json_response(
            {"created": 1, "data": [{"b64_json": base64.b64encode(png(len(self.requests))).decode()}]}
        )

    async def _speak(self, request):
        self.requests.append(body := await request.json())
        if not (body.get("model") and body.get("voice") and 0 < len(body.get("input", "")) <= 4096):
            return _error(400, "Invalid model, voice or input")
        return web.Response(body=MP3, content_type="audio/mpeg")

    async def _hear(self, request):
        form = await request.post()
        self.requests.append({"model": form["model"], "file": form["file"].filename})
        if form["file"].filename.rpartition(".")[2] not in AUDIO:
            return _error(400, "Invalid file format")
        return web.json_response({"text": " I open the door "})


@asynccontextmanager
async def media_stand_in():
    stand_in = MediaStandIn()
    async with TestServer(stand_in.app, handler_cancellation=True) as server:
        stand_in.url = str(server.make_url("/v1"))
        yield stand_in
