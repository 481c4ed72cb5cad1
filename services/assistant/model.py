"""What the assistant needs of a language model."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple, Protocol

from domain.core.fields import Schema
from domain.tools.ai.turns import Failure

CONTEXT_TOKENS = 4096
"""Ollama's default. It drops whatever is over, and says nothing."""
_BYTES_TO_A_TOKEN = 3
"""English takes about four, and a letter of most other scripts is two or three bytes and up to one token."""
_TOKENS_TO_A_MESSAGE = 6
_TOKENS_OF_A_TEMPLATE = 100


class Prompt(NamedTuple):
    """The parts that never change come first, so that a server can cache them."""

    instructions: str
    samples: Sequence[tuple[str, str]]
    request: str
    schema: Schema | None = None
    """With none, the answer is prose."""
    most_tokens: int = 400

    @property
    def size(self) -> int:
        """In characters."""
        return len(self.instructions + self.request + str(self.schema or "") + "".join(map("".join, self.samples)))

    @property
    def room_needed(self) -> int:
        """In tokens, with the answer. A server holds its model to a schema without showing it."""
        texts = [self.instructions, self.request, *chain(*self.samples)]
        said = sum(len(each.encode()) // _BYTES_TO_A_TOKEN + _TOKENS_TO_A_MESSAGE for each in texts)
        return _TOKENS_OF_A_TEMPLATE + said + self.most_tokens

    def fitted(self) -> "Prompt":
        """The last samples go first, and then the first facts, since the request itself comes at the end."""
        prompt = self
        while prompt.room_needed > CONTEXT_TOKENS and prompt.samples:
            prompt = prompt._replace(samples=prompt.samples[:-1])
        while prompt.room_needed > CONTEXT_TOKENS and "\n" in prompt.request:
            prompt = prompt._replace(request=prompt.request.partition("\n")[2])
        return prompt


class Completion(NamedTuple):
    answer: Any
    """It fits the prompt's schema, or is text if that has none."""
    tokens: int


class ModelFailed(Exception):
    def __init__(self, failure: Failure, detail: str = "") -> None:
        """`detail` is for the host, and never for the table."""
        super().__init__(detail or failure)
        self.failure = failure


class Model(Protocol):
    async def complete(self, prompt: Prompt) -> Completion: ...
