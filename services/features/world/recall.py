"""`recall`: one search of the world and the story, for chat, the site, programs and the AI."""

from collections.abc import Mapping
from datetime import datetime
from itertools import starmap
from typing import Annotated
from urllib.parse import urlencode

import pydantic

from domain.core.actions import Action
from domain.core.engine import Context, Frozen, Principal, Words, numbered
from domain.core.engine.words import words_in
from domain.core.fields import NOTE_LENGTH, Speech
from domain.core.wording import clipped, quoted
from domain.core.wording.prose import SmallPrint
from domain.tools.story.talk import Said
from domain.tools.world.entries import ENTRIES, Entry
from domain.tools.world.knowing import Known
from projections.public import if_any
from services.cards.model import LONGEST_LABEL, Block, Card, Fact, Link, runs, that_fit
from services.commands.intents import Caller
from services.commands.links import member_links
from services.commands.queries import Query
from services.delivery.bindings import CURSORS
from services.delivery.posted import POSTED, posted_key
from services.features.world.entry_cards import ShowEntry
from services.features.world.passages import day_in_words, place_in_the_feed, quotations_in, time_of
from services.features.world.reading import ENTRY_PAGE, gist_of_entry, reading_of
from services.features.world.searching import Found, extract, lines_around, search
from services.runtime.campaign import Campaign

MOST_PASSAGES = 6
WITH_THEIR_LINES = 3
"""The best passages get a line on either side."""


class Hit(Frozen):
    kind: str
    """An entry's kind, or else "line" or "action"."""
    text: str
    id: int | str | None = if_any(None)
    name: str = if_any("")
    at: datetime | None = if_any(None)
    before: str = if_any("")
    after: str = if_any("")
    page: str = ""
    """Its path on the campaign's site, for a member."""
    message: str = if_any("")
    """The address of its message in chat."""
    quotes: tuple[Words, ...] = pydantic.Field(default=(), exclude=True)


class Hits(Frozen):
    hits: tuple[Hit, ...]


def _sides_of(entry: Entry | None, known: Known) -> tuple[Words, ...]:
    """Those that the reader sees. A hidden entry may stand behind a name that they have only met."""
    if entry is None or not (known.is_hidden or entry.known_to is None):
        return ()
    return (entry.note, entry.secret) if known.secret else (entry.note,)


def hits_for(
    words: str, campaign: Campaign, reader: Principal, chats: Mapping[str, str] | None = None, most: int = MOST_PASSAGES
) -> tuple[Hit, ...]:
    """`chats` has the address of each platform's app, where the hits are to link to its messages."""
    entries, passages, terms = search(words, campaign, reader, most)
    pages, channels = reading_of(campaign, reader).names.pages, campaign.store.all(CURSORS).values() if chats else ()

    def message_of(action: Action) -> str:
        for channel in (each.channel for each in channels if chats and chats.get(each.channel.platform)):
            if chats and (posted := campaign.store.get(POSTED, posted_key(channel, action.number))):
                return f"{chats[channel.platform]}/channels/{channel.server}/{posted.place}/{posted.message}"
        return ""

    def hit(place: int, found: Found) -> Hit:
        before, after = lines_around(found, campaign, reader) if place < WITH_THEIR_LINES else ("", "")
        action, passage = found.action, found.passage
        return Hit(
            kind="line" if isinstance(action.lead, Said) else "action",
            text=str(passage._replace(text=extract(passage.text, terms))),
            id=action.number if action.number > 0 else numbered(action.number)[1:],
            at=time_of(action),
            before=before,
            after=after,
            page=place_in_the_feed(action),
            message=message_of(action),
            quotes=quotations_in(action),
        )

    known = (
        Hit(
            kind=each.kind,
            name=each.name,
            text=extract(gist_of_entry(each), terms) or each.name,
            page=ENTRY_PAGE.format(pages[each.id]),
            quotes=tuple(words_in(_sides_of(campaign.game[ENTRIES].get(each.id), each))),
        )
        for each in entries
    )
    return (*known, *starmap(hit, enumerate(passages)))


class Recall(Query[Hits], command="recall", example="recall ferryman promise", aliases=("find",)):
    """Search the world and the story, as far as you may read them."""

    verb = "Search"
    screened = True
    is_one_form = True
    words: Annotated[str, Speech("What to look for", NOTE_LENGTH, bare=True)]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Hits:
        return Hits(hits=hits_for(self.words, campaign, context.actor, caller.chats))

    def card(self, result: Hits, context: Context, campaign: Campaign, caller: Caller) -> Card:
        body: list[Block] = []
        for hit in result.hits:
            if hit.at:
                body += [
                    *([SmallPrint(hit.before)] if hit.before else []),
                    Fact(f"#{hit.id}, {day_in_words(hit.at, context.game)}", hit.text),
                ]
                body += [
                    *([SmallPrint(hit.after)] if hit.after else []),
                    *([Link("In chat", hit.message)] if hit.message else []),
                ]
            else:
                body.append(Fact(f"{hit.name} ({hit.kind})", hit.text))
        page = f"earlier?{urlencode({'words': self.words})}"
        links = member_links("On the site", page, campaign, caller) if result.hits else []
        buttons = that_fit(
            runs(clipped(each.name, LONGEST_LABEL), ShowEntry, name=each.name) for each in result.hits if each.name
        )
        title = (
            f"What is known of {quoted(self.words)}" if result.hits else f"Nothing is found for {quoted(self.words)}."
        )
        return Card(title, (*body, *links), buttons=buttons, data=result.model_dump(mode="json"))
