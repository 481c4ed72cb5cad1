"""What a button or menu carries, as short text. It holds no authority: that is checked when it is pressed."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from domain.core.engine import RawCommand, Refusal

LONGEST_CONTROL = 100
"""Discord’s limit on a custom id."""


class CommandControl(NamedTuple):
    order: RawCommand
    opens: bool = False

    def __str__(self) -> str:
        return f"{'open' if self.opens else 'run'}|{self.order.command}|{_query(*self.order.values.items())}"


@lru_cache(maxsize=256)
def _query(*values: tuple[str, str]) -> str:
    """Most of a card's buttons carry the same values."""
    return urlencode(values, safe=",")


class Move(StrEnum):
    SHOW = "show"
    TOGGLE = "toggle"
    CHOOSE = "choose"
    FOCUS = "focus"
    GROUP = "group"
    WRITE = "write"
    FILL = "fill"
    SUBMIT = "submit"
    CANCEL = "cancel"


class PanelControl(NamedTuple):
    panel: str
    move: Move
    key: str = ""
    value: str = ""

    def __str__(self) -> str:
        return f"panel|{self.panel}|{self.move}|{self.key}|{self.value}"


def read_control(text: str) -> CommandControl | PanelControl:
    match text.split("|", 4):
        case ["run" | "open" as kind, command, query]:
            return CommandControl(RawCommand(command, dict(parse_qsl(query))), opens=kind == "open")
        case ["panel", panel, move, key, value] if panel.isalnum() and move in list(Move):
            return PanelControl(panel, Move(move), key, value)
    raise Refusal("That control is not one that Kodranni knows. Start again from “help”.")
