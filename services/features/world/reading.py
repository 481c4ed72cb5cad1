"""One reader's world, with what was struck blacked out, and the names and terms by which it is searched."""

from collections import defaultdict
from functools import cached_property
from typing import Any, NamedTuple

from domain.core.campaign import PREFERENCES
from domain.core.cast import CHARACTERS, NPCS, PRESENCE, UNREVEALED
from domain.core.engine import Collection, Game, MemberId, Principal
from domain.core.publicity.page_addresses import FIXED_ADDRESSES
from domain.core.publicity.portraits import PORTRAIT
from domain.core.publicity.publication import WITHDRAWALS
from domain.core.publicity.striking import STRUCK_PICTURES, STRUCK_TEXTS
from domain.core.wording.prose import capitalised, without_spoilers
from domain.tools.contacts import CONTACTS, UNMET
from domain.tools.journal import JOURNAL
from domain.tools.world.entries import ENTRIES, MET, PROMISES, TIES
from domain.tools.world.knowing import Known, World
from projections.censor import Censor
from projections.story.naming import Names
from projections.story.terms import terms_in
from services.runtime.campaign import Campaign

ENTRY_PAGE = "world?entry={}"
"""A member's own page of an entry."""

_KEPT = 24
_SOURCES: tuple[Collection[Any, Any], ...] = (
    ENTRIES, MET, TIES, PROMISES, JOURNAL, CONTACTS, UNMET, CHARACTERS, PRESENCE, NPCS, UNREVEALED, PORTRAIT,
    STRUCK_TEXTS, STRUCK_PICTURES, PREFERENCES.collection, WITHDRAWALS, FIXED_ADDRESSES,
)  # fmt: skip


class EntryTerms(NamedTuple):
    """For each term, the entries that have it."""

    in_names: dict[str, list[int]]
    in_texts: dict[str, list[int]]


class Reading:
    def __init__(self, game: Game, reader: Principal | None) -> None:
        self.sources = [game[each].snapshot() for each in _SOURCES]
        self.world = World(Censor(game).game(game), reader)

    @cached_property
    def names(self) -> Names:
        return Names(self.world)

    @cached_property
    def terms(self) -> EntryTerms:
        terms = EntryTerms(defaultdict(list), defaultdict(list))
        for entry in self.world.entries.values():
            texts = (entry.note, entry.secret, entry.state, entry.within, entry.ending or "")
            for term in set(terms_in(" ".join([entry.name, *entry.aliases]))):
                terms.in_names[term].append(entry.id)
            for term in set(terms_in(without_spoilers(" ".join(map(str, texts))))):
                terms.in_texts[term].append(entry.id)
        return EntryTerms(dict(terms.in_names), dict(terms.in_texts))


def reading_of(campaign: Campaign, reader: Principal | None) -> Reading:
    """It is kept until the world changes. Most players know the same, and share one."""
    game, kept = campaign.game, campaign.readings
    if reader and not reader.storyteller:
        has_handouts = any(
            each.known_to and reader.member in each.known_to for each in game[ENTRIES].snapshot().values()
        )
        reader = Principal(reader.member if has_handouts else MemberId(""))
    elif reader:
        reader = Principal(MemberId(""), storyteller=True)
    reading: Reading | None = kept.get(reader)
    if reading is None or any(
        game[each].snapshot() is not held for each, held in zip(_SOURCES, reading.sources, strict=True)
    ):
        if len(kept) >= _KEPT:
            kept.clear()
        reading = kept[reader] = Reading(game, reader)
    return reading


def gist_of_entry(entry: Known) -> str:
    secret = entry.secret and f"Secret: {entry.secret}"
    sentences = (entry.condition and f"{capitalised(entry.condition)}.", entry.note, entry.ending, secret)
    return " ".join(without_spoilers(" ".join(map(str, filter(None, sentences)))).split())
