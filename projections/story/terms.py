"""The terms by which a text is searched: without case, accents or English endings, and in any script."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, pairwise

from domain.core.wording import fold
from domain.core.wording.names import in_latin

# Scripts that put no space between words: Thai, Lao, Burmese, Khmer, kana, Han, and Hangul with its particles.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_INDIC = "\u0900-\u0963\u0966-\u0dff"
_WORD = re.compile(rf"([{_UNSPACED}]+)|(?:(?![{_UNSPACED}])[^\W_]|[{_INDIC}\u0300-\u036f])+(?:['’]\w+)?")
_IRREGULAR = {
    "children": "child", "feet": "foot", "geese": "goose", "men": "man", "mice": "mouse", "oxen": "ox",
    "people": "person", "teeth": "tooth", "knives": "knife", "lives": "life", "wives": "wife", "thieves": "thief",
    "loaves": "loaf", "hooves": "hoof",
}  # fmt: skip
_LAST_LATIN = "\u024f"

_COMMON = """
a about after again all an and any are as at be been before but by can could did do does for from get got had happen
happened happens has have he her him his how i if in into is it its last me mean means much my of on or our remind said
say see she should so tell that the their them then there they this time to up us was we were what when where which who
whom whose why will with would you your
"""


@lru_cache(maxsize=8192)
def _term(word: str) -> str:
    import snowballstemmer

    word = fold(re.sub("['’]s$", "", word))
    if max(word, default="") > _LAST_LATIN:
        return word
    word = in_latin(word)
    word = _IRREGULAR.get(word) or re.sub(r"(?<=\w{3})men$", "man", re.sub(r"(?<=[lr])ves$", "f", word))
    # A stemmer keeps its word in itself, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def terms_in(text: str) -> Iterator[str]:
    for found in _WORD.finditer(text):
        if unspaced := found[1]:
            yield from chain(unspaced, map("".join, pairwise(unspaced)))
        elif term := _term(found[0]):
            yield term


def wanted_terms(query: str) -> list[str]:
    """Without the words that any sentence has, unless there is nothing else."""
    terms = list(dict.fromkeys(terms_in(query)))
    paired = {letter for term in terms if len(term) == 2 and re.match(f"[{_UNSPACED}]", term) for letter in term}
    return [each for each in terms if each not in _common() and each not in paired] or terms


@cache
def _common() -> frozenset[str]:
    return frozenset(terms_in(_COMMON))
