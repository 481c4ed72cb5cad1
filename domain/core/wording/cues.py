"""Everyday words that hint at a choice. A small model leans on the hint, and a large one is free to overrule it."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

MOST_HINTS = 2

Cues = Mapping[str, str]
"""For each choice, its words and phrases, with commas between them. Those after a semicolon count for much less.

In a phrase, a/b is either word, … is any words or none, and ^ is the start. @ is one of the party, # is a count, ~ is a
verb in the past tense, and § is a term of the rules.
"""

_WEIGHTS = (100, 10, 1)
_PRONOUNS = "i we he she they everyone everybody"
_COUNT = re.compile(r"\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|dozen|couple")
_PAST = re.compile(r"\w+[^e]ed|did|was|were|had|said|told|gave|took|saw|met|hid|stole|found|sent|left|came|went|sold")
_PREAMBLE = re.compile(
    r"^\W*(?:(?:ok|okay|so|and|then|now|hey|wait|sorry|please|(?:quick|rules) question|(?:can|could|would) you"
    r"|(?:remind|tell) (?:me|us)|i forg[eo]t)\b\W*)+"
)
_DENIED = re.compile(
    r"\b(?:(?:do|wo|ca|would|should)n['’]?t|not|never|instead of|rather than)\b.*?(?=[,.;!]|\b(?:but|and|so|i)\b|$)"
)


class Known(NamedTuple):
    """What @ and § stand for at a table."""

    party: Sequence[str] = ()
    terms: Sequence[str] = ()


NOTHING_KNOWN = Known()


def stem(word: str) -> str:
    """Enough to make “stabs”, “stabbed” and “stabbing” one word."""
    undoubled = re.sub(r"([bgmnpt])\1(?=ing$|ed$)", r"\1", word)
    return re.sub(r"(?<=\w{3})(?:ing|ed|es|(?<!s)s|e)$", "", undoubled)


def restarted(request: str) -> str:
    """With a second start after any preamble, such as “ok, so” or “can you”."""
    return _PREAMBLE.sub(r"\g<0>^", request.casefold())


def affirmed(words: str) -> str:
    """Without what they rule out: “I don’t attack, I hide” is only about hiding."""
    return _DENIED.sub("", words.casefold())


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+|[?^]", text.casefold())


def _marked(text: str, known: Known) -> str:
    """Each word's stem, with the signs that stand for it: “Ulf stabbed two” gives “^ ulf@ stab~ two#”."""
    people = set(_words(" ".join([_PRONOUNS, *known.party]))) - {"the", "of", "s"}
    terms = {stem(term.casefold()) for term in known.terms}

    def marked(word: str) -> str:
        signs = {"@": word in people, "#": _COUNT.fullmatch(word), "~": _PAST.fullmatch(word), "§": stem(word) in terms}
        return stem(word) + "".join(sign for sign, holds in signs.items() if holds)

    return f" {' '.join(map(marked, _words(f'^{text}')))} "


def _pattern(part: str) -> str:
    if part == "…":
        return r"(?:\S+ )*?"
    either = (rf"\w+[@#~§]*{each}" if each in "@#~§" else re.escape(stem(each)) for each in part.split("/") if each)
    return f"(?:{'|'.join(either)})[@#~§]* "


@cache
def _phrases(cues: str) -> Mapping[re.Pattern[str], int]:
    """Each with its score."""
    return {
        re.compile(f" {''.join(map(_pattern, parts))}"): weight * (len(parts) - parts.count("…"))
        for weight, group in zip(_WEIGHTS, cues.casefold().split(";"), strict=False)
        for parts in (re.findall(r"[a-z0-9@#~§/]+|[?^…]", cue) for cue in group.split(","))
    }


def hinted_at(words: str, cues: Cues, known: Known = NOTHING_KNOWN) -> list[str]:
    """The choices with the most of their cues in the words. A phrase counts for each word that it has."""
    said = _marked(words, known)
    scores = {
        choice: sum(score for cue, score in _phrases(own).items() if cue.search(said)) for choice, own in cues.items()
    }
    best = max(scores.values(), default=0)
    return [choice for choice, score in scores.items() if score == best > 0][:MOST_HINTS]
