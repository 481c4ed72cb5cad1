"""Asks a model once, and says in our own terms how that failed. Trying again is the table's choice."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import jsonschema
from pydantic_ai import Agent, NativeOutput, StructuredDict, capture_run_messages, exceptions
from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse, TextPart, ThinkingPart, UserPromptPart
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


def _openai(name: str, key: str, url: str | None) -> dict[bool, Model]:
    """By whether it sends `max_tokens`."""
    from openai import AsyncOpenAI
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai import OpenAIProvider

    # Given no key or address, the library would take those of the environment, which the host may not mean for this.
    client = AsyncOpenAI(api_key=key or "none", base_url=url or OPENAI_URL, max_retries=0, timeout=_NO_TIME_LIMIT)
    # Its chat completions are loaded at their first use, which would otherwise be on the event loop.
    client.chat.completions  # noqa: B018
    provider, older = (
        OpenAIProvider(openai_client=client),
        OpenAIModelProfile(openai_chat_supports_max_completion_tokens=False),
    )
    return {
        False: OpenAIChatModel(name, provider=provider),
        True: OpenAIChatModel(name, provider=provider, profile=older),
    }


def _anthropic(name: str, key: str, url: str | None) -> dict[bool, Model]:
    from anthropic import AsyncAnthropic
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    base_url = (url or "https://api.anthropic.com").removesuffix("/v1")
    client = AsyncAnthropic(api_key=key or "none", base_url=base_url, max_retries=0, timeout=_NO_TIME_LIMIT)
    return {False: AnthropicModel(name, provider=AnthropicProvider(anthropic_client=client))}


@dataclass(frozen=True)
class _Manners:
    """How a server wants to be asked. A host's own may be anything from a small model to a proxy for OpenAI."""

    is_told_not_to_reason: bool = False
    takes_a_temperature: bool = False
    takes_max_tokens: bool = False
    """Compatible servers all know it, and OpenAI's own newer models take only its successor."""
    needs_room_to_reason: bool = True

    def after(self, refusal: exceptions.ModelHTTPError) -> "_Manners":
        said = str(refusal.body).lower() if refusal.status_code in (400, 422) else ""
        if self.takes_max_tokens and "max_tokens" in said:
            return replace(self, takes_max_tokens=False, needs_room_to_reason=True)
        if self.takes_a_temperature and "temperature" in said:
            return replace(self, takes_a_temperature=False)
        if self.is_told_not_to_reason and "reasoning" in said:
            return replace(self, is_told_not_to_reason=False, needs_room_to_reason=True)
        return self


# Without room to spare, a small model that rambles is stopped early. Ollama's models reason unless told not to.
_OF_A_SMALL_MODEL = _Manners(
    is_told_not_to_reason=True, takes_a_temperature=True, takes_max_tokens=True, needs_room_to_reason=False
)


class Client:
    def __init__(self, provider: str, name: str, key: str, url: str | None) -> None:
        url = None if url == OPENAI_URL else url
        self._is_anthropic, self._key = provider == "anthropic", key
        self._manners = _OF_A_SMALL_MODEL if url and not self._is_anthropic else _Manners()
        self._models = _anthropic(name, key, url) if self._is_anthropic else _openai(name, key, url)

    async def complete(self, prompt: Prompt) -> Completion:
        try:
            completion = await self._ask_and_learn(prompt)
            # Not every server holds its model to the schema.
            jsonschema.validate(completion.answer, prompt.schema or {"type": "string"})
        except Exception as error:
            detail = f"{type(error).__name__}: {error}"
            raise ModelFailed(_failure_of(error), detail.replace(self._key, "…") if self._key else detail) from None
        return completion

    async def _ask_and_learn(self, prompt: Prompt) -> Completion:
        """What a server teaches of its manners is kept, so each costs one request."""
        while True:
            manners = self._manners
            with capture_run_messages() as messages:
                try:
                    completion = await self._ask(prompt, manners)
                except exceptions.ModelHTTPError as refusal:
                    self._manners = manners.after(refusal)
                    if self._manners == manners:
                        raise
                    continue
                except exceptions.UnexpectedModelBehavior:
                    if manners.needs_room_to_reason or not _was_cut_short(_last_answer(messages)):
                        raise
                else:
                    if manners.needs_room_to_reason or not (
                        _was_cut_short(_last_answer(messages)) and _has_reasoned(_last_answer(messages))
                    ):
                        return completion
            self._manners = replace(manners, needs_room_to_reason=True)

    async def _ask(self, prompt: Prompt, manners: _Manners) -> Completion:
        model = self._models[manners.takes_max_tokens]
        agent = Agent(model, instructions=prompt.instructions, output_type=self._output(prompt), retries=0)
        history: list[ModelMessage] = []
        for request, answer in prompt.samples:
            history += [ModelRequest([UserPromptPart(request)]), ModelResponse([TextPart(answer)])]
        settings = ModelSettings(max_tokens=prompt.most_tokens + THINKING_TOKENS * manners.needs_room_to_reason)
        if manners.takes_a_temperature:
            settings["temperature"] = 0 if prompt.schema else 0.2
        if manners.is_told_not_to_reason:
            settings["extra_body"] = {"reasoning_effort": "none"}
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


def _last_answer(messages: Sequence[ModelMessage]) -> ModelResponse:
    return next((each for each in reversed(messages) if isinstance(each, ModelResponse)), ModelResponse([]))


def _was_cut_short(answer: ModelResponse) -> bool:
    return answer.finish_reason == "length"


def _has_reasoned(answer: ModelResponse) -> bool:
    is_shown = any(isinstance(part, ThinkingPart) for part in answer.parts)
    return is_shown or bool(answer.usage.details.get("reasoning_tokens"))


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
