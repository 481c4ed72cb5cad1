"""The model that the host has named. Its libraries are large, so they are loaded when it is first asked."""

import asyncio
from typing import TYPE_CHECKING

from adapters.model.addresses import Address
from domain.tools.ai.turns import Failure
from services.assistant.model import Completion, ModelFailed, Prompt

if TYPE_CHECKING:
    from adapters.model.client import Client


class HostedModel:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._client: Client | None = None

    async def complete(self, prompt: Prompt) -> Completion:
        if self._address.lacking:
            raise ModelFailed(Failure.REJECTED, self._address.lacking)
        # In a thread, since importing takes seconds, and no roll may wait for it.
        self._client = self._client or await asyncio.to_thread(self._load)
        return await self._client.complete(prompt)

    def _load(self) -> "Client":
        from adapters.model.client import Client

        provider, name, key, url, _ = self._address
        return Client(provider, name, key, url)
