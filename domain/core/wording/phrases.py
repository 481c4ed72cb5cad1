"""Finding phrases in a text, as whole words, whatever their case, their accents and what joins them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from domain.core.wording.names import fold

# Chinese, Japanese, Thai and their neighbours set no space between words, and Korean, Hebrew and Arabic join small
# words to names. No edge of a word can be seen there, so each of their signs counts as one.
_UNSPACED = (
    "\u0590-\u08ff\u0e00-\u109f\u1100-\u11ff\u1780-\u17ff\u2e80-\u9fff\uac00-\ud7ff"
    "\uf900-\ufaff\ufb1d-\ufdff\ufe70-\ufefc\uff66-\uffdc\U00020000-\U0003ffff"
)
_INVISIBLE = "\u00ad\u200c\u200d\u2060\ufe0f"
_ACCENTS_AND_INDIC_VOWELS = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff"
_JOINERS = r"\s_.,/\-‐‑‒–—−'‘’ʼ`´\"“”"
_LETTER = rf"[^\W{_JOINERS}{_UNSPACED}]"
_WORD = re.compile(rf"{_LETTER}(?:{_LETTER}|[{_ACCENTS_AND_INDIC_VOWELS}{_INVISIBLE}])*|[^{_JOINERS}{_INVISIBLE}]")
# Unicode counts a stroke as part of its letter, and not as an accent.
_PLAIN = str.maketrans("øłđħı", "oldhi", _INVISIBLE)


_LEAST_OF_A_PHRASE = 3


@lru_cache(maxsize=16_384)
def _plain(word: str) -> str:
    is_unspaced = re.match(f"[{_UNSPACED}]", word)
    return unicodedata.normalize("NFKC", word) if is_unspaced else fold(word).translate(_PLAIN)


@lru_cache(maxsize=4096)
def words_of(phrase: str) -> tuple[str, ...]:
    """Two phrases with the same words find the same places."""
    return tuple(map(_plain, _WORD.findall(phrase)))


@dataclass(slots=True)
class _Node:
    following: dict[str, "_Node"] = field(default_factory=dict)
    ends_a_phrase: bool = False


class Phrases:
    """A trie of words, so that a search costs the same however many phrases there are."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._root = _Node()
        for words in map(words_of, phrases):
            node = self._root
            for word in words:
                node = node.following.setdefault(word, _Node())
            node.ends_a_phrase = True

    def spans_in(self, text: str) -> list[tuple[int, int]]:
        """Where they start and end, in order. Those that overlap are joined."""
        spans: list[tuple[int, int]] = []
        for start, end in self._matches(text):
            if spans and start < spans[-1][1]:
                spans[-1] = spans[-1][0], max(end, spans[-1][1])
            else:
                spans.append((start, end))
        return spans

    def cut_short_in(self, text: str) -> int | None:
        """Where a phrase starts, if the text ends part of the way through one."""
        found = list(_WORD.finditer(text))
        words = [_plain(each[0]) for each in found]
        for first in range(len(words)):
            node: _Node | None = self._root
            last = first
            while node and last < len(words) - 1:
                node, last = node.following.get(words[last]), last + 1
            is_enough = len(text) - found[first].start() >= _LEAST_OF_A_PHRASE
            if node and is_enough and any(word.startswith(words[-1]) for word in node.following):
                return found[first].start()
        return None

    def _matches(self, text: str) -> Iterator[tuple[int, int]]:
        found = list(_WORD.finditer(text))
        words = [_plain(each[0]) for each in found]
        for first in range(len(words)):
            node = self._root
            for last in range(first, len(words)):
                if words[last] not in node.following:
                    break
                node = node.following[words[last]]
                if node.ends_a_phrase:
                    yield found[first].start(), found[last].end()


def as_percent(chance: float) -> str:
    """Only what is certain is 100%, and only what is impossible 0%."""
    return f"{chance if chance in (0, 1) else min(0.99, max(0.01, chance)):.0%}"
