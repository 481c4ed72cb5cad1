"""Edits the bot's own cards after words or a portrait on them have been taken back.

There may be thousands, so they are listed first, and then edited one at a time while the channel has no card waiting.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from domain.core.actions import Action
from domain.core.engine import Frozen
from domain.core.publicity.striking import BlackedOut, Struck
from domain.core.requests import Decided
from domain.core.wording.phrases import Phrases
from domain.tools.journal import Rewritten, TornOut
from domain.tools.story.taking_back import WordsErased
from domain.tools.story.talk import LONGEST_SPEECH
from domain.tools.world.events import EntryEvent, TextErased
from services.delivery.bindings import Channel
from services.delivery.posted import POSTED
from services.runtime.campaign import READ_IN_A_MOMENT, Campaign
from services.store.ledger import Ledger
from services.store.private_store import Bucket, PrivateStore
from services.store.words import erasures_in


class Mending(Frozen):
    """A channel's work in hand."""

    causes: tuple[int, ...] = ()
    """The positions of the actions whose cards have yet to be listed."""
    cards: tuple[int, ...] = ()
    """The numbers of those that have been, oldest first."""


MENDING = Bucket("cards-to-mend", Mending)

_JOURNAL_MARKS = ('"writing":', '"tools.quest-turned.')


def takes_something_back(action: Action) -> bool:
    return any(isinstance(each, BlackedOut | Rewritten | TornOut | WordsErased | TextErased) for each in action.events)


def _kept(store: PrivateStore, channel: Channel) -> Mending:
    return store.get(MENDING, channel.key) or Mending()


def note_causes(store: PrivateStore, channel: Channel, positions: Sequence[int]) -> None:
    kept = _kept(store, channel)
    note_left(store, channel, Mending(causes=tuple({*kept.causes, *positions}), cards=kept.cards))


def search(campaign: Campaign, channel: Channel) -> Mending:
    """The channel's causes, and the cards that they touch. It writes nothing, so new cards can go out meanwhile."""
    causes = _kept(campaign.store, channel).causes
    is_long = campaign.ledger.view.position > READ_IN_A_MOMENT
    return campaign.run_apart(_searched, channel, causes) if is_long else _searched(campaign, channel, causes)


def work_left(store: PrivateStore, channel: Channel, found: Mending | None) -> Mending:
    """With what a search has found, if one has ended."""
    kept = _kept(store, channel)
    if found is None:
        return kept
    causes = tuple(each for each in kept.causes if each not in found.causes)
    return Mending(causes=causes, cards=tuple(sorted({*kept.cards, *found.cards})))


def note_left(store: PrivateStore, channel: Channel, left: Mending) -> None:
    if left.causes or left.cards:
        store.put(MENDING, channel.key, left)
    else:
        store.discard(MENDING, channel.key)


def _searched(campaign: Campaign, channel: Channel, causes: tuple[int, ...]) -> Mending:
    """All the struck texts are sought in one reading of the record."""
    numbers, texts = set[int](), list[str]()
    for position in causes:
        cause = campaign.ledger.at(position)
        if isinstance(cause.lead, BlackedOut) and cause.lead.texts():
            texts += cause.lead.texts()
        else:
            numbers.update(_touched_by(position, cause, campaign, channel))
    if texts:
        numbers.update(_saying(Phrases(texts), campaign.ledger, through=max(causes)))
    return Mending(causes=causes, cards=tuple(numbers))


def _saying(struck: Phrases, ledger: Ledger, through: int) -> Iterator[int]:
    # In stored JSON a line break is two letters, which would join the words on either side of it.
    found = ledger.holding(lambda row: bool(struck.spans_in(row.replace("\\n", " "))), 0, through)
    written = {each.id for each in ledger.words.rows(through) if struck.spans_in(each.text[:LONGEST_SPEECH])}
    return (action.number for _, action in chain(found, ledger.holding_words(written, through)))


def _touched_by(position: int, cause: Action, campaign: Campaign, channel: Channel) -> Iterator[int]:
    ledger, game = campaign.ledger, campaign.game
    match cause.lead:
        case Struck(text=""):
            posted = campaign.store.all(POSTED).items()
            yield from (each.number for key, each in posted if each.picture and key.startswith(f"{channel.key}:"))
        case WordsErased(author=author, sealed=sealed):
            places = {int(each.partition(".")[0]) for each in sealed}
            yield from (ledger.at(each).number for each in places)
            yield from (action.number for _, action in ledger.holding_words(ledger.words.written_by(author), position))
        case EntryEvent() | Decided() if erased := {each for e in erasures_in(cause) for each in e.ids}:
            yield from (action.number for _, action in ledger.holding_words(erased, position))
        case _:
            found = ledger.holding(lambda row: any(mark in row for mark in _JOURNAL_MARKS), 0, position)
            yield from (action.number for _, action in found if action.as_it_reads(game) != action)
