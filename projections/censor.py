"""Blacks out struck text. It works on the game and its events, so that no page or file name can bring any back."""

import re
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Self, TypeVar

from domain.core.engine import Game
from domain.core.publicity.page_addresses import FIXED_ADDRESSES, page_addresses
from domain.core.publicity.striking import STRUCK_PICTURES, STRUCK_TEXTS
from domain.core.publicity.texts import with_texts
from domain.core.wording.phrases import Phrases

T = TypeVar("T")

BAR = "███"


@lru_cache(maxsize=64)
def _phrases(texts: tuple[str, ...]) -> Phrases:
    return Phrases(texts)


@lru_cache(maxsize=8192)
def _barred(struck: Phrases, text: str) -> str:
    for start, end in reversed(struck.spans_in(text)):
        text = text[:start] + BAR[: end - start] + text[end:]
    if text.endswith("…") and (cut := struck.cut_short_in(text[:-1])) is not None:
        return f"{text[:cut]}{BAR}…"
    return text


class Censor:
    """Applies what a game has struck by now, to that game or to any earlier one."""

    def __init__(self, game: Game) -> None:
        texts = tuple(game[STRUCK_TEXTS])
        self._bar = partial(_barred, _phrases(texts)) if texts else None
        self._pictures = game[STRUCK_PICTURES]

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        """For what another campaign has struck."""
        game = Game({STRUCK_TEXTS.name: STRUCK_TEXTS})
        game[STRUCK_TEXTS].update(dict.fromkeys(texts, True))
        return cls(game)

    @property
    def has_texts(self) -> bool:
        return self._bar is not None

    def sentence(self, text: str) -> str:
        """For text that has been drawn already, in which a phrase may have been cut short to fit."""
        return "".join(map(self, re.split("(?<=…)", self(text))))

    def game(self, game: Game) -> Game:
        shown = game.fork()
        shown[STRUCK_PICTURES].update(self._pictures)
        if self._bar:
            # The rules' own keys are on collections that are not prose.
            for address, held in game.collections.items():
                if game.layout[address[0]].is_prose:
                    shown.collections[address] = {key: self(value) for key, value in held.items()}
            # A page whose address gives struck words away must move, and must not displace any other.
            shown[FIXED_ADDRESSES].clear()
            for character, page in page_addresses(game).items():
                if str(now := self(page)) == str(page):
                    shown[FIXED_ADDRESSES][character] = now
        return shown

    def __call__(self, value: T) -> T:
        struck: T = with_texts(value, self._bar) if self._bar else value
        return struck
