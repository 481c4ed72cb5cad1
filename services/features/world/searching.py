"""Finds the entries and passages that best answer some words, among all that one reader may see."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from domain.core.actions import Action
from domain.core.engine import Principal
from domain.core.engine.words import words_in
from domain.core.wording import clipped
from domain.tools.story.posts import may_read
from domain.tools.story.talk import Said, is_for_strangers
from domain.tools.world.entries import Kind
from domain.tools.world.knowing import Known
from projections.censor import Censor
from projections.story.terms import terms_in, wanted_terms
from services.features.world.passages import Passage, index_at_hand, passage_of, reading_as
from services.features.world.reading import Reading, reading_of
from services.runtime.campaign import Campaign

MOST_TERMS = 8
MOST_ENTRIES_FOUND = 3
_LOOKED_AT = 400
"""The latest actions that have a term. One that so many have is too common to tell passages apart."""
_READ = 30
_ANOTHER_NAME = 0.7
"""What it counts to find an entry under another name than the one asked for."""
_LONGEST_EXTRACT = 300


class Found(NamedTuple):
    position: int
    action: Action
    passage: Passage


class Results(NamedTuple):
    entries: list[Known]
    passages: list[Found]
    terms: list[str]


def search(words: str, campaign: Campaign, reader: Principal, most: int) -> Results:
    terms, reading = wanted_terms(words)[:MOST_TERMS], reading_of(campaign, reader)
    if not terms:
        return Results([], [], [])
    index, readers = index_at_hand(campaign), reading_as(reader, campaign.game)
    entries = _best_entries(terms, reading)
    # "Ferryman" also finds what is said of Pask.
    others = {term: _other_names(term, entries, reading) for term in terms}
    own = {term: index.find([[term]], readers, _LOOKED_AT) for term in terms}
    rarity = {term: math.log(1 + 2 * _LOOKED_AT / (1 + len(own[term]))) for term in terms}
    scores = defaultdict[int, float](float)
    for term in terms:
        by_another_name = index.find([others[term]], readers, _LOOKED_AT) if others[term] else []
        weights = dict.fromkeys(by_another_name, _ANOTHER_NAME) | dict.fromkeys(own[term], 1)
        for position, weight in weights.items():
            scores[position] += rarity[term] * weight
    best = sorted(scores, key=lambda position: (scores[position], position), reverse=True)[:_READ]
    if any(len(each) == _LOOKED_AT for each in own.values()) and terms[1:]:
        best += index.find([[term, *others[term]] for term in terms], readers, _READ // 2)

    def fit(found: Found) -> float:
        held = Counter(terms_in(str(found.passage)))
        matched = sum(
            rarity[term] * (1 if term in held else _ANOTHER_NAME * any(map(held.get, others[term]))) for term in terms
        )
        is_prose = any(words_in(found.action))
        return matched * (1.15 if is_prose else 1) / (1 + held.total() / 2000)

    scored = [(fit(each), each) for each in passages_at(dict.fromkeys(best), campaign, reader)]
    ranked = [
        each for score, each in sorted(scored, key=lambda each: (each[0], each[1].position), reverse=True) if score
    ]
    return Results(entries, _distinct(ranked)[:most], terms)


def _distinct(found: Iterable[Found]) -> list[Found]:
    first: dict[Passage, Found] = {}
    for each in found:
        first.setdefault(each.passage, each)
    return list(first.values())


def passages_at(positions: Iterable[int], campaign: Campaign, reader: Principal | None) -> Iterator[Found]:
    """The index may be a moment behind, so each is checked against the record."""
    game, censor = campaign.game, Censor(campaign.game)
    for position, action in campaign.ledger.at_each(positions).items():
        may_see = (
            may_read(reader, action, game) if reader else action.audience is None and is_for_strangers(action, game)
        )
        if may_see and (passage := passage_of(action, campaign, censor)):
            yield Found(position, action, passage)


def _best_entries(terms: Sequence[str], reading: Reading) -> list[Known]:
    """An entry comes first only if it is named, or if it has half of what was asked for."""
    in_names, in_texts = reading.terms
    scores, matched, named = defaultdict[int, float](float), Counter[int](), set[int]()
    for term in terms:
        weights = dict.fromkeys(in_texts.get(term, ()), 1) | dict.fromkeys(in_names.get(term, ()), 2)
        named.update(in_names.get(term, ()))
        matched.update(weights.keys())
        for entry, weight in weights.items():
            scores[entry] += weight * math.log(1 + len(reading.world.entries) / len(weights))
    fitting = {entry: score for entry, score in scores.items() if entry in named or 2 * matched[entry] >= len(terms)}
    best = heapq.nlargest(
        MOST_ENTRIES_FOUND, fitting, key=lambda each: (fitting[each], -len(reading.world.entries[each].name))
    )
    # Each entry pushes a passage down, so a second one must fit all of the words, and nearly as well as the first.
    others = (each for each in best[1:] if matched[each] == len(terms) and fitting[each] > 0.8 * fitting[best[0]])
    return [reading.world.entries[each] for each in (*best[:1], *others)]


def _other_names(term: str, entries: Sequence[Known], reading: Reading) -> list[str]:
    in_names, in_texts = reading.terms
    meant = in_names.get(term) or in_texts.get(term, [])
    if (
        len(meant) != 1
        or not entries
        or meant != [entries[0].id]
        or (term not in in_names and entries[0].kind is not Kind.PERSON)
    ):
        return []
    names = (words for words in reading.names.by_entry[meant[0]] if len(words) == 1)
    return [each for (word,) in names for each in terms_in(word) if each != term]


def appearances_of(entry: Known, campaign: Campaign, reader: Principal | None, most: int) -> list[Found]:
    """Where it is named, speaks, is spoken to or rolls. The latest first."""
    names, readers = reading_of(campaign, reader).names, reading_as(reader, campaign.game)
    index, positions = index_at_hand(campaign), set[int]()
    for words in names.by_entry.get(entry.id, ()):
        if terms := list(terms_in(" ".join(words))):
            positions.update(index.find([[term] for term in terms], readers, 2 * most))
    found = passages_at(sorted(positions, reverse=True)[: 2 * most], campaign, reader)
    return list(
        islice((each for each in found if any(m.entry == entry.id for m in names.mentions_in(str(each.passage)))), most)
    )


def lines_around(found: Found, campaign: Campaign, reader: Principal) -> tuple[str, str]:
    """The line of the story before a passage, and the one after it."""
    nearby = _visible_near(found.position, campaign, reader)
    before, after = (
        next((each for each in side if isinstance(each.lead, Said) and each.lead.text), None) for side in nearby
    )
    censor = Censor(campaign.game)
    first, second = (clipped(str((each and passage_of(each, campaign, censor)) or ""), 140) for each in (before, after))
    return first, second


def _visible_near(position: int, campaign: Campaign, reader: Principal) -> Iterator[Iterator[Action]]:
    """The next few actions on either side. Secret ones are not counted, or their number would show."""
    end = campaign.ledger.view.position
    for places in (range(position - 1, 0, -1), range(position + 1, end + 1)):
        pages = (campaign.ledger.at_each(places[at : at + 3]) for at in range(0, len(places), 3))
        yield islice((each for page in pages for each in page.values() if may_read(reader, each, campaign.game)), 3)


def extract(text: str, terms: Sequence[str]) -> str:
    """A long passage, from a little before the first word that was looked for."""
    if len(text) <= _LONGEST_EXTRACT:
        return text
    first = next(
        (each.start() for each in re.finditer(r"\S+", text) if not set(terms).isdisjoint(terms_in(each[0]))), 0
    )
    start = text.rfind(" ", 0, first - _LONGEST_EXTRACT // 3) + 1 if first > _LONGEST_EXTRACT // 2 else 0
    return ("…" if start else "") + clipped(text[start:], _LONGEST_EXTRACT)
