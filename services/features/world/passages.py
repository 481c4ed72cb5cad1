"""What search knows of each action: its text, and who may find it. The index is brought up to date as it is used."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from domain.core.actions import Action
from domain.core.asides import in_the_open
from domain.core.campaign import PREFERENCES, Founded, Imported, Readership
from domain.core.engine import Game, Principal, Words, numbered
from domain.core.engine.words import Attachment, words_in
from domain.core.publicity.striking import Struck
from domain.core.requests import Decided, Requested
from domain.core.revert import REVERTED, Reverted, reverts_in
from domain.core.roll_secrecy import Throw
from domain.core.time_zones import day_of
from domain.tools.ai.turns import Prompted, Replied, Task
from domain.tools.conversation import Remembered
from domain.tools.journal import Rewritten
from domain.tools.story.talk import Said, Voice
from domain.tools.world.events import EntryEvent
from projections.censor import Censor
from projections.prose import plain_words
from projections.story.terms import terms_in
from services.cards.model import Gauge, Thrown
from services.runtime.campaign import READ_IN_A_MOMENT, Campaign, NotReady
from services.store.search_index import Document, SearchIndex
from services.store.words import erasures_in

_AT_A_TIME = 100
_STORYTELLER, _MEMBERS, _STRANGERS, _IF_SPEECH_IS_PUBLIC = "storyteller", "members", "strangers", "public speech"


class Passage(NamedTuple):
    speaker: str
    text: str

    def __str__(self) -> str:
        return f"{self.speaker}: {self.text}" if self.speaker else self.text


def is_fact(action: Action, game: Game) -> bool:
    """What was only asked for or was taken back is no fact. Nor is what the copilot said, which may be a mistake."""
    lead = action.lead
    is_the_copilots = isinstance(lead, Prompted | Replied) and lead.turn.task is Task.ASSIST
    return not (isinstance(lead, Requested | Reverted) or is_the_copilots or action.number in game[REVERTED])


def passage_of(action: Action, campaign: Campaign, censor: Censor) -> Passage | None:
    """As it reads now. The world's own changes have none, as its entries are searched as they stand."""
    game, lead = campaign.game, action.lead
    is_bookkeeping = any(erasures_in(action)) and not isinstance(lead, Rewritten)
    if is_bookkeeping or not is_fact(action, game) or isinstance(lead, EntryEvent | Struck | Founded | Imported):
        return None
    if isinstance(lead, Said):
        speaker = "" if lead.voice is Voice.NARRATION else lead.speaker
        return Passage(censor(speaker), censor(" ".join(plain_words(str(lead.text)).split()))) if lead.text else None
    written = quotations_in(action)
    if written and not any(written):
        return None
    card = campaign.card_for(action)
    told = (each for each in card.body if not isinstance(each, Thrown | Gauge))
    text = " · ".join(filter(None, map(str, (card.title, *told))))
    # An approval's card only names what was written.
    rest = (censor(each) for each in map(str, written if isinstance(lead, Decided) else ()) if each not in text)
    return Passage("", " ".join(plain_words(" · ".join([text, *rest])).split()))


def _readers_of(action: Action) -> list[str]:
    if action.audience is not None:
        return [_STORYTELLER, *action.audience]
    if not isinstance(line := action.lead, Said):
        # Strangers find only what the book has.
        return [_MEMBERS, _STRANGERS] if isinstance(action.lead, Throw) else [_MEMBERS]
    if line.voice is Voice.NARRATION:
        return [_MEMBERS, _STRANGERS]
    return [_MEMBERS, _IF_SPEECH_IS_PUBLIC] if line.was_public and line.voice is Voice.IN_CHARACTER else [_MEMBERS]


def reading_as(reader: Principal | None, game: Game) -> list[str]:
    """With no reader, as a stranger."""
    if reader is None:
        return [_STRANGERS, *([_IF_SPEECH_IS_PUBLIC] if game[PREFERENCES].story is Readership.PUBLIC else [])]
    return [_MEMBERS, _STORYTELLER if reader.storyteller else reader.member]


def update_index(campaign: Campaign) -> None:
    ledger, index = campaign.ledger, campaign.ledger.words.index
    while (after := index.position) < (end := ledger.view.position):
        through, censor = min(end, after + _AT_A_TIME), Censor(campaign.game)
        actions = dict(ledger.read(after, through))
        changed = sorted({at for action in actions.values() for at in _changed_by(action, campaign)} - actions.keys())
        for start in range(0, len(changed), _AT_A_TIME):
            earlier = ledger.at_each(changed[start : start + _AT_A_TIME])
            index.advance([_document(*each, campaign, censor) for each in earlier.items()], after)
        index.advance([_document(*each, campaign, censor) for each in actions.items()], through)


def index_at_hand(campaign: Campaign) -> SearchIndex:
    """For a command or a page, which must not wait while years of record are indexed."""
    index = campaign.ledger.words.index
    if campaign.ledger.view.position - index.position > READ_IN_A_MOMENT:
        campaign.workers.start(campaign.slug, lambda: campaign, update_index)
        raise NotReady("The story is long, and is being indexed. Ask again in a minute.")
    update_index(campaign)
    return index


def _changed_by(action: Action, campaign: Campaign) -> Iterator[int]:
    ledger = campaign.ledger
    for erasure in erasures_in(action):
        yield from ledger.words.positions_of(erasure)
    reverted = (number for revert in reverts_in(action) for number in revert.targets)
    for number in {*reverted, *(number for event in action.events for number in event.redraws())}:
        yield from filter(None, [ledger.position_of(number) if number > 0 else ledger.position_of_secret(number)])


def _document(position: int, action: Action, campaign: Campaign, censor: Censor) -> Document:
    passage = passage_of(action, campaign, censor)
    return Document(position, terms_in(str(passage)), _readers_of(action)) if passage else Document(position, (), ())


def time_of(action: Action) -> datetime:
    return (isinstance(action.lead, Said) and action.lead.at) or action.at


def day_in_words(at: datetime, game: Game) -> str:
    day = day_of(at, game[PREFERENCES].time_zone)
    return f"{day.day} {day:%B %Y}"


def place_in_the_feed(action: Action) -> str:
    return f"earlier?at={numbered(action.number)[1:]}#action{action.number}"


def quotations_in(action: Action) -> tuple[Words, ...]:
    """The erasable words that its passage is made of."""
    open_events = (each for each in in_the_open(action.events) if not isinstance(each, EntryEvent | Remembered))
    return tuple(each for each in words_in(tuple(open_events)) if not isinstance(each, Attachment))
