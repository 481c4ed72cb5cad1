"""Holding what a model says against what it was given."""

import re
from collections.abc import Iterable, Iterator

from domain.core.engine import RawCommand
from domain.core.fields import clean
from domain.core.wording import fold

LONGEST_PROSE = 1500

# "One" is left out, as it is seldom a count.
_COUNTS = (
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen "
    "nineteen twenty"
)
_SPELT = {word: str(n) for n, word in enumerate(_COUNTS.split(), 2)} | {"dozen": "12", "hundred": "100"}
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]+ [A-Z][a-z]+")
_SENTENCE = re.compile(r".+?(?:[.!?…]+[\"”’)]*(?=\s|$)|$)")


def numbers_in(text: str) -> set[str]:
    spelt = (_SPELT.get(word) for word in re.findall(r"[a-z]+", text.lower()))
    return {*re.findall(r"\d+", text), *filter(None, spelt)}


def invented_numbers(prose: str, given: Iterable[object]) -> list[str]:
    return sorted(numbers_in(prose) - numbers_in(" ".join(map(str, given))))


def borrowed_names(prose: str, samples: Iterable[object], given: Iterable[object]) -> list[str]:
    """A small model may take a name from the samples that it was shown."""
    names, facts = set(_NAME.findall(" ".join(map(str, samples)))), " ".join(map(str, given))
    return sorted(name for name in names if name in prose and name not in facts)


def tidied(prose: str, most_sentences: int) -> str:
    """Whole sentences with no markup. A model that reaches its limit stops in the middle of one."""
    sentences = [each.strip() for each in _SENTENCE.findall(clean(re.sub(r"[*`]+|^#+ ", "", prose[:LONGEST_PROSE])))]
    if len(sentences) > 1 and sentences[-1][-1].isalnum():
        sentences.pop()
    return " ".join(sentences[:most_sentences])


def assumptions(orders: Iterable[RawCommand], words: str) -> Iterator[str]:
    """What the orders hold that the request did not say. The engine works this out, as a model would flatter itself."""
    said = {word[:4] for word in re.findall(r"\w+", fold(words))} | numbers_in(words)
    for wanted in orders:
        for key, value in wanted.values.items():
            is_a_name = key in ("as", "character", "target", "who")
            is_said = (any if is_a_name else all)(word[:4] in said for word in re.findall(r"\w+", fold(value)))
            if not (is_said or key == "text" or value in ("0", "1")):
                yield f"{'who' if is_a_name else key}: {value.strip()}"
