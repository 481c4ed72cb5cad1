"""What every request and response passes through: a size limit, and headers that keep pages to themselves."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from adapters.web.views import notice
from services.site import portraits

LARGEST_FORM = 400_000

_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    # Links carry keys, which must not travel on to whatever a page links to.
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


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
            headers = Headers(scope=scope)
            is_portrait = "/sheets/" in scope["path"]
            largest = LARGEST_FORM + is_portrait * portraits.LARGEST_FILE
            if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > largest:
                advice = f"A form states its length, of at most {LARGEST_FORM:,} bytes."
                app = notice("That is too much to send", portraits.TOO_LARGE if is_portrait else advice, 413)
        await app(scope, receive, send_guarded)
