"""What every request and response passes through: a size limit, and headers that keep pages to themselves."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from adapters.web.api_answers import API, refusal_for
from adapters.web.views import notice, way_back
from services.runtime import redrawing

LARGEST_FORM = 700_000
"""Room for the largest table’s file, which a form’s encoding can treble."""

_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    # Links carry keys, which must not travel on to whatever a page links to.
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
    # Our scripts tell our own refusals from a tunnel's error page by this.
    "x-kodranni": "1",
}


class TooLarge(HTTPException):
    """FastAPI turns any other kind of exception into a 400 while it reads a form."""


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] == "http" and scope["method"] == "POST":
            largest = LARGEST_FORM + _takes_a_file(scope) * redrawing.LARGEST_FILE
            if int(Headers(scope=scope).get("content-length", 0)) > largest:
                app = refuse_as_too_large(scope)
            receive = _limited(receive, largest)
        await app(scope, receive, send_guarded)


class OpenToOtherSites:
    """Any page, such as a stream's overlay, may call the API. That is safe only because it takes no cookie."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._open = CORSMiddleware(app, allow_origins=["*"], allow_methods=["GET", "POST"], allow_headers=["*"])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._open if scope.get("path", "").startswith(API) else self._app)(scope, receive, send)


def refuse_as_too_large(scope: Scope) -> Response:
    if scope["path"].startswith(API):
        return refusal_for(TooLarge(413, f"A body holds at most {LARGEST_FORM:,} bytes"))
    advice = redrawing.TOO_LARGE if _takes_a_file(scope) else f"A form holds at most {LARGEST_FORM:,} bytes."
    return notice("That is too much to send", advice, 413, back=way_back(Request(scope)))


def _takes_a_file(scope: Scope) -> bool:
    return re.search("/sheets/|/art/(offer|entry|map)$|/voice/hear$", scope["path"]) is not None and not scope[
        "path"
    ].startswith(API)


def _limited(receive: Receive, largest: int) -> Receive:
    """A proxy may send any body in chunks, with no length, so it is counted as it is read."""
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > largest:
            raise TooLarge(413)
        return message

    return receive_within_limit
