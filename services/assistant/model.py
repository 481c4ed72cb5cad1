"""What the assistant needs of a language model."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from domain.core.fields import Schema
from domain.tools.ai.turns import Failure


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
