"""Pictures, speech and hearing, from a service that follows OpenAI's formats. Its library is loaded at first use."""

import asyncio
import base64
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from pydantic import HttpUrl, SecretStr

from adapters.model.addresses import address_of
from services.log import log
from services.runtime.media import ServiceFailed, Speech
from services.runtime.settings import Settings

if TYPE_CHECKING:
    from openai import AsyncOpenAI


PAINTING_SECONDS = 180
SPEECH_SECONDS = 30
LARGEST_ANSWER = 25_000_000


def _load(key: str, url: str) -> "AsyncOpenAI":
    from openai import AsyncOpenAI

    # Given no key or address, the library would take those of the environment, which the host may not mean for this.
    client = AsyncOpenAI(api_key=key or "none", base_url=url or "https://api.openai.com/v1", max_retries=0)
    # Each part is loaded at its first use, which would otherwise be on the event loop.
    client.images, client.audio.speech, client.audio.transcriptions  # noqa: B018
    return client


class _Service:
    def __init__(self, kind: str, model: str, key: SecretStr | None, url: HttpUrl | None) -> None:
        address = address_of(kind, model, key, url)
        self._kind, self._model, self._key, self._url = kind, address.name, address.key, address.url or ""
        self._lacking = address.lacking
        self._client: AsyncOpenAI | None = None

    @asynccontextmanager
    async def _asking(self, seconds: float) -> AsyncIterator["AsyncOpenAI"]:
        if self._lacking:
            raise ServiceFailed(f"The host has not finished setting up the {self._kind} service. {self._lacking}")
        self._client = self._client or await asyncio.to_thread(_load, self._key, self._url)
        try:
            async with asyncio.timeout(seconds):
                yield self._client
        except Exception as error:
            detail = f"{type(error).__name__}: {error}"[:300]
            log.warning("a service failed", kind=self._kind, cause=detail.replace(self._key or "\0", "…"))
            raise ServiceFailed(f"The {self._kind} service {_what_it_did(error)}.") from None


def _what_it_did(error: Exception) -> str:
    from openai import APIConnectionError, APIStatusError

    if isinstance(error, APIStatusError) and error.status_code < 500:
        return "is busy, or the host’s quota is used up" if error.status_code == 429 else "refused the request"
    if isinstance(error, APIStatusError | APIConnectionError):
        return "could not be reached"
    return "took too long" if isinstance(error, TimeoutError) else "gave no usable answer"


async def _within_the_limit(chunks: AsyncIterator[bytes]) -> bytes:
    body = bytearray()
    async for chunk in chunks:
        body += chunk
        if len(body) > LARGEST_ANSWER:
            raise ValueError(f"The answer is over {LARGEST_ANSWER:,} bytes.")
    if not body:
        raise ValueError("The answer is empty.")
    return bytes(body)


class HostedPainter(_Service):
    async def paint(self, prompt: str) -> bytes:
        # OpenAI's own models always give base64, and refuse to be asked for it. A link is never followed.
        asks = self._url and not self._model.startswith("gpt-image")
        async with (
            self._asking(PAINTING_SECONDS) as client,
            client.images.with_streaming_response.generate(
                model=self._model,
                prompt=prompt,
                size="1024x1024",
                extra_body={"response_format": "b64_json"} if asks else {},
            ) as answer,
        ):
            return base64.b64decode(json.loads(await _within_the_limit(answer.iter_bytes()))["data"][0]["b64_json"])


class HostedReader(_Service):
    def __init__(self, settings: Settings) -> None:
        super().__init__("speech", settings.speech_model, settings.speech_key, settings.speech_url)
        self._voice = settings.speech_voice

    async def read_aloud(self, text: str) -> bytes:
        async with (
            self._asking(SPEECH_SECONDS) as client,
            client.audio.speech.with_streaming_response.create(
                model=self._model, voice=self._voice, input=text, response_format="mp3"
            ) as answer,
        ):
            return await _within_the_limit(answer.iter_bytes())


class HostedScribe(_Service):
    async def take_down(self, audio: bytes, suffix: str) -> str:
        async with (
            self._asking(SPEECH_SECONDS) as client,
            client.audio.transcriptions.with_streaming_response.create(
                model=self._model, file=(f"speech.{suffix}", audio)
            ) as answer,
        ):
            return str.strip(json.loads(await _within_the_limit(answer.iter_bytes()))["text"])


def painter_in(settings: Settings) -> HostedPainter | None:
    return (
        HostedPainter("image", settings.image_model, settings.image_key, settings.image_url)
        if settings.image_model
        else None
    )


def speech_in(settings: Settings) -> Speech:
    scribe = HostedScribe("speech", settings.hearing_model, settings.speech_key, settings.speech_url)
    return Speech(HostedReader(settings) if settings.speech_model else None, scribe if settings.hearing_model else None)
