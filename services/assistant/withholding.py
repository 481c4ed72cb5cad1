"""Nothing that is struck leaves the host, not even a name among those that a model is to choose from."""

from collections.abc import Callable, Mapping
from typing import Any

from projections.censor import Censor
from services.assistant.model import Prompt


def without_the_struck(prompt: Prompt, censor: Censor) -> tuple[Prompt, dict[str, str]]:
    """Also returns each choice that was changed, by what the model sees in its place."""
    originals: dict[str, str] = {}

    def stand_in(choice: str) -> str:
        if (shown := censor(choice)) == choice:
            return choice
        while originals.setdefault(shown, choice) != choice:
            shown += "′"
        return shown

    schema = _with_choices(prompt.schema, stand_in)
    samples = [censor(each) for each in prompt.samples]
    return Prompt(censor(prompt.instructions), samples, censor(prompt.request), schema, prompt.most_tokens), originals


def with_the_originals(answer: Any, originals: Mapping[str, str]) -> Any:
    match answer:
        case dict():
            return {key: with_the_originals(each, originals) for key, each in answer.items()}
        case list():
            return [with_the_originals(each, originals) for each in answer]
        case str():
            return originals.get(answer, answer)
    return answer


def _with_choices(schema: Any, rewrite: Callable[[str], str]) -> Any:
    if isinstance(schema, list):
        return [_with_choices(each, rewrite) for each in schema]
    if not isinstance(schema, dict):
        return schema
    choices = (
        {"enum": [rewrite(each) if isinstance(each, str) else each for each in schema["enum"]]}
        if "enum" in schema
        else {}
    )
    return {key: _with_choices(part, rewrite) for key, part in schema.items()} | choices
