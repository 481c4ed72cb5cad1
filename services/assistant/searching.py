"""Finding the few cards and rules that bear on a question, by its words. It needs no model."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from domain.core.engine import Principal
from domain.core.engine.values import Agency
from domain.core.wording import clipped
from domain.core.wording.cues import stem
from domain.tools.ai.turns import Source
from services.assistant.briefing import CARD_LENGTH
from services.features.world.passages import day_in_words
from services.features.world.recall import Hit, hits_for
from services.runtime.campaign import Campaign
from services.systems.system import System

MOST_KEYWORDS = 8

_COMMON = """
about after again all an and any are be been before but by can could did do does for from get got had happen happened
happens has have he her him his how if in into is it its last me mean means meet met much my of on or our remind rule
rules said say see she should tell that the their them then there they this time to up us was we were what when where
which who whom why will with work works would you your
"""
_STOP_WORDS = frozenset(_COMMON.split())


def keywords_in(text: str) -> list[str]:
    words = re.findall(r"\w{2,}", re.sub(r"[’']s\b", "", text.casefold()))
    return list(dict.fromkeys(stem(word) for word in words if word not in _STOP_WORDS))


def _best(wanted: Sequence[str], candidates: Sequence[tuple[Source, Counter[str]]], most: int) -> list[Source]:
    """A rare word counts for more than a common one. Of equals, the earlier in `candidates` wins."""
    rarity = {
        word: math.log(2 + len(candidates) / (1 + sum(word in held for _, held in candidates))) for word in wanted
    }
    scored = [(sum(rarity[word] * held[word] for word in wanted), source) for source, held in candidates]
    top = max((score for score, _ in scored), default=0)
    return [source for score, source in sorted(scored, key=lambda each: -each[0]) if score > top / 2][:most]


def rules_about(question: str, system: System, reader: Principal, most: int = 3) -> list[Source]:
    def weighed(names: Sequence[str], text: str, weight: int) -> Counter[str]:
        held = Counter(keywords_in(text))
        for name in names:
            # A name counts in full only if the question has all of it.
            words = keywords_in(name)
            held |= Counter(dict.fromkeys(words, weight if set(words) <= set(wanted) else 1))
        return held

    wanted = keywords_in(question)[:MOST_KEYWORDS]
    rules = [
        (Source(label=e.title, text=e.text), weighed([e.title, *e.aliases], e.text, 4)) for e in system.explanations
    ]
    # A rule outweighs the command of its name, since most questions are about the game.
    for spec in (spec for spec in system.catalogue.values() if spec.allows(reader) and not spec.needs):
        text = " ".join([spec.summary(), *(text for _, text in spec.details), f"Type it as “{spec.example}”."])
        rules.append((Source(label=spec.name, text=clipped(text, 500)), weighed([spec.name], spec.summary(), 2)))
    return _best(wanted, rules, most)


def cards_about(question: str, campaign: Campaign, reader: Principal, most: int = 6) -> list[Source]:
    """What `recall` finds, the best first."""

    def label(hit: Hit) -> str:
        return f"#{hit.id}, {day_in_words(hit.at, campaign.game)}" if hit.at else hit.name

    hits = hits_for(question, campaign, replace(reader, agency=Agency.ASSISTANT), most=most)[:most]
    return [Source(label=label(each), text=clipped(each.text, CARD_LENGTH), quotes=each.quotes) for each in hits]
