"""The model that the host has named. Its libraries are large, so they are loaded when it is first asked."""

import asyncio
from typing import TYPE_CHECKING, NamedTuple

from domain.tools.ai_turns import Failure
from services.assistant.model import Completion, ModelFailed, Prompt
from services.runtime.settings import Settings, bare_token

if TYPE_CHECKING:
    from adapters.model.client import Client


class Address(NamedTuple):
    provider: str
    name: str
    key: str
    url: str | None

    @classmethod
    def in_(cls, settings: Settings) -> "Address":
        """A URL means an OpenAI-compatible server, whose models' names may hold a colon of their own."""
        name, url = settings.ai_model, str(settings.ai_url).rstrip("/") if settings.ai_url else None
        key = bare_token(settings.ai_key.get_secret_value()) if settings.ai_key else ""
        prefix, _, rest = name.partition(":")
        if prefix.lower() in ("openai", "anthropic") and rest:
            provider, name = prefix.lower(), rest
        else:
            provider = "anthropic" if name.lower().startswith("claude") and not url else "openai"
        return cls(provider, name, key, url)


class HostedModel:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._client: Client | None = None

    async def complete(self, prompt: Prompt) -> Completion:
        if not (self._address.url or self._address.key):
            raise ModelFailed(
                Failure.REJECTED, "It needs KODRANNI_AI_KEY, or KODRANNI_AI_URL for a server of your own."
            )
        # In a thread, since importing takes seconds, and no roll may wait for it.
        self._client = self._client or await asyncio.to_thread(self._load)
        return await self._client.complete(prompt)

    def _load(self) -> "Client":
        from adapters.model.client import Client

        return Client(*self._address)
