"""The last pass over whatever is about to be shown, so that no card, page or answer need remember what is struck."""

from dataclasses import fields, is_dataclass, replace
from enum import Enum
from typing import Any, TypeVar

from pydantic import BaseModel

from projections.censor import Censor

T = TypeVar("T")

# fmt: off
_MACHINERY = {
    "actor", "again", "art", "code", "control", "digest", "id", "inputs", "key", "link", "mood", "older", "opener",
    "page", "panel", "path", "portrait", "sign_in", "url", "value",
}
"""Parts that nobody reads as words, and that would stop working. A prompt's boxes are written back."""
# fmt: on


def censored(shown: T, censor: Censor) -> T:
    result: T = _walk(shown, censor) if censor.has_texts else shown
    return result


def _walk(value: Any, censor: Censor) -> Any:
    def parts(named: dict[str, Any]) -> dict[str, Any]:
        return {name: part if name in _MACHINERY else _walk(part, censor) for name, part in named.items()}

    match value:
        case Enum():
            return value
        case str():
            return type(value)(censor.sentence(value))
        case tuple() if hasattr(value, "_asdict"):
            return type(value)(**parts(value._asdict()))
        case tuple() | list():
            return type(value)(_walk(each, censor) for each in value)
        case dict():
            return parts(value)
        case BaseModel():
            return value.model_copy(update=parts(vars(value)))
        case _ if is_dataclass(value) and not isinstance(value, type):
            return replace(
                value, **parts({each.name: getattr(value, each.name) for each in fields(value) if each.init})
            )
    return value
