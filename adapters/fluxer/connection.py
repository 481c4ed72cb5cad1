"""fluxer-py 0.4.2, with every workaround that it needs. No other module touches the library.

- Its models drop a message's `member` and `message_reference`, so events are passed on as raw payloads.
- Its `send` has no nonce and no allowed mentions, so a retried 502 would post twice. Requests are our own JSON.
- A cancelled request leaks its route's lock and hangs that channel for good, so its locks are done away with.
- It reconnects with no pause after a close, and resumes a dead session for ever after code 4007.
- Its retries would send a spent form again, so an upload gets none.
- A refused token makes `start` return as though all were well.
- It ignores Fluxer's lowercase rate-limit headers, so our own rate limits hold requests back first.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from typing import Any, Self
from urllib.parse import quote, urlsplit

import aiohttp
import fluxer
from fluxer.errors import HTTPException
from fluxer.http import HTTPClient, RateLimiter

from adapters.fluxer.addresses import api_for
from adapters.fluxer.limits import Limits
from domain.core.engine import Refusal
from services.delivery.outlet import in_time

Json = dict[str, Any]

LONGEST_PAUSE = 60.0
_INVALID_SEQUENCE, _AUTHENTICATION_FAILED = 4007, 4004


class Rejected(Exception):
    """Fluxer answered, and said no."""

    def __init__(self, status: int, code: str) -> None:
        super().__init__(f"{status} {code}")
        self.status, self.code = status, code

    @property
    def is_about_content(self) -> bool:
        """The place would take another message. The blocklist answers 403, as a missing permission does."""
        return self.code in ("CONTENT_BLOCKED", "INVALID_FORM_BODY")


class NoAnswer(Exception):
    """The request may or may not have arrived."""


def refused_token() -> Refusal:
    return Refusal(
        "Fluxer refused KODRANNI_FLUXER_TOKEN. Copy the bot’s token again from its application’s settings, "
        "and for a self-hosted Fluxer check KODRANNI_FLUXER_API_URL."
    )


class _Lockless(RateLimiter):
    """It still honours a global pause. Requests whose order matters are each awaited before the next."""

    def _get_lock(self, bucket: str) -> asyncio.Lock:
        return asyncio.Lock()


class Connection(fluxer.Client):
    def __init__(self, api_url: str | None, limits: Limits, on_event: Callable[[str, Json, str], None]) -> None:
        """`on_event` gets each event in order, with a name for that one delivery of it."""
        super().__init__(api_url=api_url, max_retries=2)
        self.limits = limits
        self.bot_id = ""
        self._on_event = on_event
        self._pause = 0.0
        self._close_code = 0

    async def stay_connected(self, token: str) -> None:
        """Raises NoAnswer if Fluxer cannot be reached to begin with, and a Refusal if a person must act."""
        self.api_url = await api_for(self.api_url)
        try:
            await self.start(token)
        except HTTPException as error:
            if error.status in (401, 403):
                raise refused_token() from None
            raise Refusal(f"KODRANNI_FLUXER_API_URL does not lead to Fluxer’s API: {error}.") from None
        except (RuntimeError, OSError, aiohttp.ClientError) as error:
            raise NoAnswer(str(error)) from error
        if self._close_code == _AUTHENTICATION_FAILED:
            raise refused_token()
        raise Refusal(f"Fluxer closed the connection for good, with code {self._close_code}.")

    @asynccontextmanager
    async def without_gateway(self, token: str) -> AsyncIterator[Self]:
        self._http = http = HTTPClient(token, max_retries=1, api_url=await api_for(self.api_url))
        try:
            yield self
        finally:
            await http.close()

    async def setup_hook(self) -> None:
        assert self._http
        self._http._rate_limiter = _Lockless()
        gateway: Any = self._gateway
        handle_close_code = gateway._handle_close_code

        async def pause_after_close(code: int) -> None:
            self._close_code = code
            await handle_close_code(code)
            if code == _INVALID_SEQUENCE:
                gateway._session_id = gateway._sequence = None
            if not gateway._is_closed:
                # The first try is at once, since a session can be resumed for only a minute.
                pause, self._pause = self._pause, min(LONGEST_PAUSE, max(1.0, 2 * self._pause))
                await asyncio.sleep(pause)

        gateway._handle_close_code = pause_after_close

    async def _dispatch(self, event_name: str, data: Any) -> None:
        gateway: Any = self._gateway
        if event_name == "READY":
            self.bot_id = data["user"]["id"]
        if event_name in ("READY", "RESUMED"):
            # The pause is reset only once a connection has lasted, or one that drops after READY would retry nonstop.
            socket = gateway._ws
            asyncio.get_running_loop().call_later(LONGEST_PAUSE / 2, self._forgive, socket)
        self._on_event(event_name, data, f"{gateway._session_id}.{gateway._sequence}")

    def _forgive(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        if not socket.closed:
            self._pause = 0.0

    def headers_for(self, url: str) -> dict[str, str]:
        """An instance may serve attachments through its API, which then needs the token. No other origin gets it."""
        assert self._http
        is_the_api = urlsplit(url)[:2] == urlsplit(self.api_url or "")[:2]
        return {"Authorization": f"Bot {self._http.token}"} if is_the_api else {}

    async def call(
        self, method: str, path: str, body: Json | None = None, query: Json | None = None, **ids: str
    ) -> Any:
        await self.limits.admit(method, path, ids.get("channel_id") or ids.get("webhook_id", ""))
        return await self._request(method, path, ids, json=body, params=query)

    async def upload(
        self, method: str, path: str, body: Json, files: Mapping[str, bytes], query: Json | None = None, **ids: str
    ) -> Any:
        await self.limits.admit(method, path, ids.get("channel_id") or ids["webhook_id"], can_wait=True)
        form = aiohttp.FormData(quote_fields=False)
        form.add_field("payload_json", json.dumps(body))
        for place, (name, content) in enumerate(files.items()):
            form.add_field(f"files[{place}]", content, filename=name)
        return await self._request(method, path, ids, data=form, params=query, max_retries=0)

    async def _request(self, method: str, path: str, ids: dict[str, str], **parts: object) -> Any:
        http: Any = self._http
        route = http._route(method, path, **{name: quote(value, safe="@") for name, value in ids.items()})
        try:
            return await in_time(http.request(route, **parts))
        except HTTPException as error:
            raise Rejected(error.status, error.code) from None
        except (RuntimeError, OSError, aiohttp.ClientError) as error:
            raise NoAnswer(str(error) or repr(error)) from error
