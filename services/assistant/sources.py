"""The facts behind a turn's prose."""

import heapq
import re
from itertools import islice

from domain.core.asides import in_the_open
from domain.core.campaign import SESSION
from domain.core.cast import CHARACTERS
from domain.core.engine import Context, Principal
from domain.core.wording import clipped
from domain.tools.ai.turns import Source, Turn
from domain.tools.story.posts import may_reach_a_model
from domain.tools.story.talk import Said
from projections.censor import Censor
from projections.prose import plain_words
from services.assistant.briefing import CARD_LENGTH, cards_numbered, latest_cards, scene, the_table
from services.assistant.searching import cards_about, rules_about
from services.features.world.passages import is_fact
from services.features.world.reading import gist_of_entry, reading_of
from services.runtime.campaign import Campaign
from services.systems.moves import Reads

SETTING = "Setting"
HAPPENED_LENGTH = 900
MOST_TURNING_POINTS = 30
LATEST_TALES = 8
SESSION_ROOM = 1200
"""Characters, which are filled with as many of a game session's turning points as fit."""
LINES_OF_A_SESSION = 14
ENTRIES_RECALLED = 2


def reader_of(turn: Turn) -> Principal:
    """A prompt is built from what its answer's audience may see, so that no wording can draw a secret out."""
    return Principal(turn.member, storyteller=True) if turn.is_private else the_table(turn.character)


def session_in(words: str, context: Context) -> int:
    """The one that they name, or else the latest."""
    latest, named = context.game[SESSION].number, re.search(r"session #?([0-9]{1,4})\b", words, re.IGNORECASE)
    return int(named[1]) if named else max(1, latest)


def sources_for(reads: Reads, turn: Turn, campaign: Campaign) -> list[Source]:
    about, reader = cards_numbered(turn.about, campaign), reader_of(turn)
    match reads:
        case Reads.HELP:
            return rules_about(str(turn.words), campaign.system, reader)
        case Reads.RECORD:
            return [*about, *cards_about(str(turn.words), campaign, reader)]
        case Reads.GAME_SESSION:
            number = session_in(str(turn.words), campaign.context(reader))
            return [*_game_session(number, campaign), *_said_in(number, campaign)]
        case Reads.LATELY:
            tales = campaign.chronicle().lately(LATEST_TALES)
            return [Source(label="Lately", text=clipped(each.text, SESSION_ROOM // LATEST_TALES)) for each in tales]
        case Reads.SCENE:
            return [*scene(campaign), *(each for each in latest_cards(campaign, reader) if each not in about), *about]


def setting_of(turn: Turn, campaign: Campaign) -> list[Source]:
    game = campaign.public_game()
    who = game[CHARACTERS].get(turn.character.id) if turn.character else None
    text = " ".join(campaign.system.narrator.setting(game, who))
    return [Source(label=SETTING, text=clipped(text, HAPPENED_LENGTH))] if text else list(scene(campaign))


def what_happened(turn: Turn, campaign: Campaign, *, in_full: bool) -> list[Source]:
    """In the public actions that a turn is about."""
    gist, censor, game = campaign.system.narrator.gist, Censor(campaign.game), campaign.game
    actions = filter(None, (campaign.ledger.numbered(number) for number in turn.about if number > 0))
    events = (event for action in actions for event in in_the_open(action.as_it_reads(game).events))
    text = " ".join(filter(None, (event.told() if in_full else gist(event) for event in events)))
    return [Source(label="What happened", text=clipped(censor(text), HAPPENED_LENGTH))] if text else []


def entries_named_in(turn: Turn, campaign: Campaign) -> list[Source]:
    """What the table knows of whoever or whatever the words name."""
    reading = reading_of(campaign, the_table())
    entries = (reading.world.entries.get(each.entry) for each in reading.names.mentions_in(str(turn.words)))
    known = {each.name: each for each in entries if each and each.note}
    return [
        Source(label=name, text=clipped(gist_of_entry(each), CARD_LENGTH), quotes=(each.note,) if each.note.id else ())
        for name, each in islice(known.items(), ENTRIES_RECALLED)
    ]


def _said_in(number: int, campaign: Campaign) -> list[Source]:
    """The longest lines of the story, in their order."""
    if not 1 <= number <= (game := campaign.game)[SESSION].number:
        return []
    actions = (action.as_it_reads(game) for _, action in campaign.ledger.read(*campaign.chronicle().span_of(number)))
    open_to_it = (
        each for each in actions if each.audience is None and is_fact(each, game) and may_reach_a_model(each, game)
    )
    lines = ((each.number, plain_words(each.lead.told())) for each in open_to_it if isinstance(each.lead, Said))
    longest = heapq.nlargest(LINES_OF_A_SESSION, lines, key=lambda each: len(each[1]))
    return [Source(label="Said", text=clipped(text, CARD_LENGTH)) for _, text in sorted(longest)]


def _game_session(number: int, campaign: Campaign) -> list[Source]:
    """From the public chronicle, whoever asks."""
    if not 1 <= number <= campaign.game[SESSION].number:
        return []
    told = campaign.chronicle().in_brief(number, MOST_TURNING_POINTS)

    def weightiest(count: int) -> list[Source]:
        texts = (" ".join(filter(None, [each.text, each.detail])) for each in told.turning_points(count))
        return [Source(label=f"Game session {number}", text=clipped(text, CARD_LENGTH)) for text in texts]

    choices = map(weightiest, range(MOST_TURNING_POINTS, 0, -1))
    return next(each for each in choices if sum(len(str(source)) for source in each) <= SESSION_ROOM)
