"""Asks a model once, and says in our own terms how that failed. Trying again is the table's choice."""

from typing import Any

import jsonschema
from pydantic_ai import Agent, NativeOutput, StructuredDict, exceptions
from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse, TextPart, UserPromptPart
from pydantic_ai.models import Model
from pydantic_ai.settings import ModelSettings

from domain.tools.ai_turns import Failure
from services.assistant.model import Completion, ModelFailed, Prompt

THINKING_TOKENS = 4000
"""Room besides the answer, at providers whose models count their reasoning against the limit."""
_NO_TIME_LIMIT = 3600.0
"""The turn keeps the time."""


def _openai(name: str, key: str, url: str | None) -> Model:
    from openai import AsyncOpenAI
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai import OpenAIProvider

    # Given no key or address, the library would take those of the environment, which the host may not mean for this.
    client = AsyncOpenAI(
        api_key=key or "none", base_url=url or "https://api.openai.com/v1", max_retries=0, timeout=_NO_TIME_LIMIT
    )
    # Its chat completions are loaded at their first use, which would otherwise be on the event loop.
    client.chat.completions  # noqa: B018
    # Compatible servers all know `max_tokens`, and OpenAI's own newer models take only its successor.
    profile = OpenAIModelProfile(openai_chat_supports_max_completion_tokens=False) if url else None
    return OpenAIChatModel(name, provider=OpenAIProvider(openai_client=client), profile=profile)


def _anthropic(name: str, key: str, url: str | None) -> Model:
    from anthropic import AsyncAnthropic
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    base_url = (url or "https://api.anthropic.com").removesuffix("/v1")
    client = AsyncAnthropic(api_key=key or "none", base_url=base_url, max_retries=0, timeout=_NO_TIME_LIMIT)
    return AnthropicModel(name, provider=AnthropicProvider(anthropic_client=client))


class Client:
    def __init__(self, provider: str, name: str, key: str, url: str | None) -> None:
        self._model = (_anthropic if provider == "anthropic" else _openai)(name, key, url)
        self._is_local = provider == "openai" and url is not None
        self._key = key

    async def complete(self, prompt: Prompt) -> Completion:
        agent = Agent(self._model, instructions=prompt.instructions, output_type=self._output(prompt), retries=0)
        history: list[ModelMessage] = []
        for request, answer in prompt.samples:
            history += [ModelRequest([UserPromptPart(request)]), ModelResponse([TextPart(answer)])]
        try:
            result = await agent.run(prompt.request, message_history=history, model_settings=self._settings(prompt))
            # Not every server holds its model to the schema.
            jsonschema.validate(result.output, prompt.schema or {"type": "string"})
        except Exception as error:
            detail = f"{type(error).__name__}: {error}"
            raise ModelFailed(_failure_of(error), detail.replace(self._key, "…") if self._key else detail) from None
        return Completion(result.output, result.usage.total_tokens)

    def _output(self, prompt: Prompt) -> Any:
        """Small models fail at calling tools, so they are held to a schema. Others get whichever they support."""
        if prompt.schema is None:
            return str
        answer = StructuredDict(prompt.schema, name="answer")
        return NativeOutput(answer) if self._is_local else answer

    def _settings(self, prompt: Prompt) -> ModelSettings:
        """The large providers' reasoning models refuse a temperature."""
        if self._is_local:
            return ModelSettings(max_tokens=prompt.most_tokens, temperature=0 if prompt.schema else 0.4)
        return ModelSettings(max_tokens=prompt.most_tokens + THINKING_TOKENS)


def _failure_of(error: Exception) -> Failure:
    if isinstance(error, exceptions.ModelHTTPError):
        if error.status_code in (429, 529):
            return Failure.RATE_LIMITED
        return Failure.UNREACHABLE if error.status_code >= 500 else Failure.REJECTED
    return Failure.UNREACHABLE if isinstance(error, exceptions.ModelConnectionError) else Failure.NONSENSE
