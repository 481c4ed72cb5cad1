"""How the rules say no."""

from enum import StrEnum
from typing import NamedTuple

from domain.core.engine.values import RawCommand


class Code(StrEnum):
    """Why an order was refused, for programs. docs/reference/interface.md lists them, and each keeps its meaning."""

    RULE = "rule"
    FORBIDDEN = "forbidden"
    UNKNOWN = "unknown"
    AMBIGUOUS = "ambiguous"
    INVALID = "invalid"
    MISSING = "missing"
    LIMIT = "limit"
    STALE = "stale"
    TOO_FAST = "too-fast"
    UNAVAILABLE = "unavailable"


class Offer(NamedTuple):
    """A button on a refusal, for what to do instead."""

    label: str
    order: RawCommand
    opens: bool = False
    """Shows the command's menu instead of running it."""


class Refusal(Exception):
    """Nothing was changed. The text says what was wrong and what to do."""

    def __init__(self, text: str, *offers: Offer, code: Code = Code.RULE) -> None:
        super().__init__(text)
        self.text, self.offers, self.code = text, offers, code


class MissingField(Refusal):
    """The command needs one more answer, which a menu can ask for."""

    def __init__(self, key: str, text: str) -> None:
        super().__init__(text, code=Code.MISSING)
        self.key = key
