"""Blacks out struck text. It works on the game and its events, so that no page or file name can bring any back."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import BaseModel

from domain.table.state import SHELVES, Game
from domain.table.striking import STRUCK_PICTURES, STRUCK_TEXTS
from domain.table.values import Named

T = TypeVar("T")

BAR = "███"

_ALIKE = {sign: f"[{signs}]" for signs in ("'‘’", '"“”', "-‐–—") for sign in signs} | {" ": r"\s+"}


def _pattern(text: str) -> str:
    # "Ann" leaves "planned" alone. Scripts that set no space between words have no such edge to look for.
    before = "(?<![a-z0-9])" if re.match("[A-Za-z0-9]", text[0]) else ""
    after = "(?![a-z0-9])" if re.match("[A-Za-z0-9]", text[-1]) else ""
    return before + "".join(_ALIKE.get(sign) or re.escape(sign) for sign in text) + after


@lru_cache(maxsize=8192)
def _barred(struck: re.Pattern[str], text: str) -> str:
    return struck.sub(lambda found: BAR[: len(found[0])], text)


class Censor:
    """Applies what a game has struck by now, to that game or to any earlier one."""

    def __init__(self, game: Game) -> None:
        texts = sorted(game[STRUCK_TEXTS], key=len, reverse=True)
        self._struck = re.compile("|".join(map(_pattern, texts)), re.IGNORECASE) if texts else None
        self._pictures = game[STRUCK_PICTURES]

    def game(self, game: Game) -> Game:
        shown = game.fork()
        shown[STRUCK_PICTURES].update(self._pictures)
        if self._struck:
            for address, held in game.shelves.items():
                if SHELVES[address[0]].is_prose:
                    shown.shelves[address] = {key: self(value) for key, value in held.items()}
        return shown

    def __call__(self, value: T) -> T:
        struck: T = self._over(value, self._struck) if self._struck else value
        return struck

    def _over(self, value: Any, struck: re.Pattern[str]) -> Any:
        # The rules' own words are enums, and their keys are on shelves that are not prose.
        if type(value) is str:
            return _barred(struck, value)
        if isinstance(value, Named):
            return replace(value, name=self._over(value.name, struck))
        if isinstance(value, BaseModel):
            return value.model_copy(update={name: self._over(part, struck) for name, part in vars(value).items()})
        if isinstance(value, tuple):
            return tuple.__new__(type(value), [self._over(part, struck) for part in value])
        return value
