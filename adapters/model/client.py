"""Asks a model once, and says in our own terms how that failed. Trying again is the table's choice."""

import json
from typing import Any

import jsonschema
from pydantic_ai import Agent, NativeOutput, StructuredDict, exceptions
from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse, TextPart, UserPromptPart
from pydantic_ai.models import Model
from pydantic_ai.settings import ModelSettings

from domain.core.fields import Schema
from domain.tools.ai.turns import Failure
from services.assistant.model import Completion, ModelFailed, Prompt

THINKING_TOKENS = 4000
"""Room besides the answer, at providers whose models count their reasoning against the limit."""
OPENAI_URL = "https://api.openai.com/v1"
_NO_TIME_LIMIT = 3600.0
"""The turn keeps the time."""


def _openai(name: str, key: str, url: str | None) -> Model:
    from openai import AsyncOpenAI
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai import OpenAIProvider

    # Given no key or address, the library would take those of the environment, which the host may not mean for this.
    client = AsyncOpenAI(api_key=key or "none", base_url=url or OPENAI_URL, max_retries=0, timeout=_NO_TIME_LIMIT)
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
        url = None if url == OPENAI_URL else url
        self._is_anthropic = provider == "anthropic"
        self._model = (_anthropic if self._is_anthropic else _openai)(name, key, url)
        self._is_local = url is not None and not self._is_anthropic
        self._can_skip_reasoning = self._is_local
        self._key = key

    async def complete(self, prompt: Prompt) -> Completion:
        try:
            completion = await self._ask_briefly(prompt) if self._can_skip_reasoning else await self._ask(prompt)
            # Not every server holds its model to the schema.
            jsonschema.validate(completion.answer, prompt.schema or {"type": "string"})
        except Exception as error:
            detail = f"{type(error).__name__}: {error}"
            raise ModelFailed(_failure_of(error), detail.replace(self._key, "…") if self._key else detail) from None
        return completion

    async def _ask_briefly(self, prompt: Prompt) -> Completion:
        """Ollama's models reason unless told not to. A server that refuses to be told is not told again."""
        try:
            return await self._ask(prompt, {"reasoning_effort": "none"})
        except exceptions.ModelHTTPError as error:
            if error.status_code not in (400, 422) or "reasoning" not in str(error.body).lower():
                raise
        self._can_skip_reasoning = False
        return await self._ask(prompt)

    async def _ask(self, prompt: Prompt, extra_body: object = None) -> Completion:
        agent = Agent(self._model, instructions=prompt.instructions, output_type=self._output(prompt), retries=0)
        history: list[ModelMessage] = []
        for request, answer in prompt.samples:
            history += [ModelRequest([UserPromptPart(request)]), ModelResponse([TextPart(answer)])]
        settings = self._settings(prompt) | {"extra_body": extra_body}
        result = await agent.run(prompt.request, message_history=history, model_settings=settings)
        return Completion(_cut_to_fit(result.output, prompt.schema or {}), result.usage.total_tokens)

    def _output(self, prompt: Prompt) -> Any:
        """Small models fail at calling tools, and OpenAI's refuse them while they reason, so both get a schema."""
        if prompt.schema is None:
            return str
        answer = StructuredDict(prompt.schema, name="answer")
        if self._is_anthropic:
            return answer
        # OpenAI's strict mode refuses a schema with a double quote in any of its names.
        return NativeOutput(answer, strict=False if '\\"' in json.dumps(prompt.schema) else None)

    def _settings(self, prompt: Prompt) -> ModelSettings:
        """The large providers' reasoning models refuse a temperature."""
        if self._is_local:
            return ModelSettings(max_tokens=prompt.most_tokens, temperature=0 if prompt.schema else 0.4)
        return ModelSettings(max_tokens=prompt.most_tokens + THINKING_TOKENS)


def _cut_to_fit(answer: Any, schema: Schema) -> Any:
    """Anthropic takes a greatest length only as advice, where other servers stop their model at it."""
    match answer:
        case str():
            return answer[: schema.get("maxLength")]
        case list():
            return [_cut_to_fit(each, schema.get("items", {})) for each in answer[: schema.get("maxItems")]]
        case dict():
            return {key: _cut_to_fit(each, schema.get("properties", {}).get(key, {})) for key, each in answer.items()}
    return answer


def _failure_of(error: Exception) -> Failure:
    if isinstance(error, exceptions.ModelHTTPError):
        if error.status_code in (429, 529):
            return Failure.RATE_LIMITED
        return Failure.UNREACHABLE if error.status_code >= 500 else Failure.REJECTED
    return Failure.UNREACHABLE if isinstance(error, exceptions.ModelConnectionError) else Failure.NONSENSE
