"""Edits the bot's own cards after words or a portrait on them have been taken back.

There may be thousands, so they are listed first, and then edited one at a time while the channel has no card waiting.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from domain.core.actions import Action
from domain.core.engine import Frozen
from domain.core.publicity.striking import Struck
from domain.core.requests import Decided
from domain.core.wording.phrases import Phrases
from domain.tools.journal import Rewritten, TornOut
from domain.tools.story.taking_back import WordsErased
from domain.tools.story.talk import LONGEST_SPEECH
from domain.tools.world.events import EntryEvent, TextErased
from services.delivery.bindings import Channel
from services.delivery.posted import POSTED
from services.runtime.campaign import Campaign
from services.store.private_store import Bucket, PrivateStore
from services.store.words import erasures_in


class Mending(Frozen):
    """A channel's work in hand."""

    causes: tuple[int, ...] = ()
    """The positions of the actions whose cards have yet to be listed."""
    cards: tuple[int, ...] = ()


MENDING = Bucket("cards-to-mend", Mending)

_JOURNAL_MARKS = ('"writing":', '"tools.quest-turned.')


def takes_something_back(action: Action) -> bool:
    return any(isinstance(event, Struck | Rewritten | TornOut | WordsErased | TextErased) for event in action.events)


def note_causes(store: PrivateStore, channel: Channel, positions: Sequence[int]) -> None:
    kept = store.get(MENDING, channel.key) or Mending()
    store.put(MENDING, channel.key, kept.model_copy(update={"causes": tuple({*kept.causes, *positions})}))


def cards_to_mend(campaign: Campaign, channel: Channel) -> list[int]:
    """Oldest first."""
    kept = campaign.store.get(MENDING, channel.key) or Mending()
    numbers = {*kept.cards, *(n for cause in kept.causes for n in _touched_by(cause, campaign, channel))}
    if kept.causes:
        note_left(campaign.store, channel, sorted(numbers))
    return sorted(numbers)


def note_left(store: PrivateStore, channel: Channel, numbers: Sequence[int]) -> None:
    if numbers:
        store.put(MENDING, channel.key, Mending(cards=tuple(numbers)))
    else:
        store.discard(MENDING, channel.key)


def _touched_by(position: int, campaign: Campaign, channel: Channel) -> Iterator[int]:
    ledger, game = campaign.ledger, campaign.game
    match ledger.at(position).lead:
        case Struck(text=""):
            posted = campaign.store.all(POSTED).items()
            yield from (each.number for key, each in posted if each.picture and key.startswith(f"{channel.key}:"))
        case Struck(text=text):
            struck = Phrases([text])
            # In stored JSON a line break is two letters, which would join the words on either side of it.
            found = ledger.holding(lambda row: bool(struck.spans_in(row.replace("\\n", " "))), 0, position)
            written = {each.id for each in ledger.words.rows(position) if struck.spans_in(each.text[:LONGEST_SPEECH])}
            yield from (action.number for _, action in chain(found, ledger.holding_words(written, position)))
        case WordsErased(author=author, sealed=sealed):
            places = {int(each.partition(".")[0]) for each in sealed}
            yield from (ledger.at(each).number for each in places)
            yield from (action.number for _, action in ledger.holding_words(ledger.words.written_by(author), position))
        case EntryEvent() | Decided() if erased := {each for e in erasures_in(ledger.at(position)) for each in e.ids}:
            yield from (action.number for _, action in ledger.holding_words(erased, position))
        case _:
            found = ledger.holding(lambda row: any(mark in row for mark in _JOURNAL_MARKS), 0, position)
            yield from (action.number for _, action in found if action.as_it_reads(game) != action)
