"""A contact's card, with their dialogue buttons."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.commands import Who
from domain.core.engine import Context, Frozen, Game, Named
from domain.core.fields import never
from domain.core.wording import clipped
from domain.core.wording.prose import Narration
from domain.tools.contacts import (
    CONTACT,
    CONTACTS,
    NPC_MEMORY,
    UNMET,
    AddContact,
    AddTopic,
    Contact,
    ContactSet,
    RevealContact,
)
from domain.tools.conversation import Talk, Talked, memories_of
from domain.tools.story.talk import Say
from services.cards.card_set import CardSet
from services.cards.model import LONGEST_LABEL, Block, Button, Card, Fact, Style, opens, runs, that_fit
from services.commands.intents import Caller
from services.commands.queries import Query
from services.runtime.campaign import Campaign

MOST_LISTED = 20
MOST_RECALLED = 3

CARDS = CardSet()


def _topics(contact: Contact) -> tuple[Button, ...]:
    return tuple(runs(each.question, Talk, npc=contact.named, topic=n) for n, each in enumerate(contact.topics, 1))


def dialogue(contact: Contact | None, game: Game) -> tuple[Button, ...]:
    if not (contact and NPC_MEMORY.is_on(game)):
        return ()
    puppet = opens("Speak as them", Say, npc=contact.named.name)._replace(storyteller_only=True)
    return (*_topics(contact), opens("Say anything…", Talk, Style.PRIMARY, npc=contact.named), *that_fit([puppet]))


def _speech(contact: Named, words: str) -> list[Block]:
    return [Narration(f"{contact}: “{words}”")] if words else []


@CARDS.shows.register
def _greeting(event: ContactSet, game: Game) -> Sequence[Block]:
    return _speech(event.contact.named, event.contact.greeting if event.is_new else "")


@CARDS.leads_to.register
def _newly_met(event: ContactSet, game: Game) -> Sequence[Button]:
    named = event.contact.named
    if event.is_unmet or not event.is_new:
        return [opens("Add an answer", AddTopic, npc=named)]
    can_talk = dialogue(game[CONTACTS].get(named.id), game)
    return [runs(clipped(f"Talk to {named}", LONGEST_LABEL), ShowContacts, npc=named)] if can_talk else []


@CARDS.decorate_card.register
def _talked(event: Talked, card: Card, game: Game) -> Card:
    answer = _speech(event.contact, event.reply) or [f"{event.contact} listens, and will remember that."]
    return replace(card, body=(*answer, *card.body), buttons=dialogue(game[CONTACTS].get(event.contact.id), game))


@CARDS.heads(Talk)
def _talk_heading(context: Context) -> Card:
    if (contact := context.given.get("contact")) is None:
        return Card(Talk.button)
    return Card(f"Talk to {contact}", buttons=_topics(context.game[CONTACTS][contact.id]))


class Acquaintance(Frozen):
    name: str
    nature: str
    greeting: str
    remembers: tuple[str, ...] = ()


class Contacts(Frozen):
    contacts: tuple[Acquaintance, ...]
    """The newest first."""


class ShowContacts(Query[Contacts], command="contact show", example="contact show Pask", aliases=("contacts", "npcs")):
    """See whom the party has met, or one of them with their dialogue buttons."""

    needs = NPC_MEMORY
    button = "Contacts"
    contact: Annotated[Named | None, replace(CONTACT, when=never)] = None

    def _shown(self, game: Game) -> list[Contact]:
        return [game[CONTACTS][self.contact.id]] if self.contact else list(game[CONTACTS].values())[::-1][:MOST_LISTED]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Contacts:
        def known(each: Contact) -> Acquaintance:
            recalled = tuple(map(str, memories_of(game, each.named)[-MOST_RECALLED:]))
            return Acquaintance(name=each.named.name, nature=each.nature, greeting=each.greeting, remembers=recalled)

        game = campaign.public_game()
        return Contacts(contacts=tuple(map(known, self._shown(game))))

    def card(self, result: Contacts, context: Context, campaign: Campaign, caller: Caller) -> Card:
        game = campaign.public_game()
        if self.contact:
            (known,), (contact,) = result.contacts, self._shown(game)
            body = (*_speech(contact.named, known.greeting), *(Fact("Remembers", each) for each in known.remembers))
            return Card(", ".join(filter(None, [known.name, known.nature])), body, buttons=dialogue(contact, game))
        doors = (
            runs(clipped(each.named.name, LONGEST_LABEL), ShowContacts, npc=each.named) for each in self._shown(game)
        )
        listing = tuple(Fact(each.name, each.nature or "a contact") for each in result.contacts)
        title = "Contacts" if listing else "Nobody has been met yet."
        keeping = (opens("Add a contact", AddContact), runs(ShowHiddenContacts.button, ShowHiddenContacts))
        return Card(title, listing, buttons=(*doors, *keeping) if context.actor.storyteller else tuple(doors))


class ShowHiddenContacts(Query[Contacts], command="contact hidden", who=Who.STORYTELLER):
    """See the contacts whom the party has yet to meet."""

    needs = NPC_MEMORY
    button = "Hidden contacts"
    screened = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Contacts:
        unmet = list(context.game[UNMET].values())[::-1][:MOST_LISTED]
        return Contacts(
            contacts=tuple(Acquaintance(name=e.named.name, nature=e.nature, greeting=e.greeting) for e in unmet)
        )

    def card(self, result: Contacts, context: Context, campaign: Campaign, caller: Caller) -> Card:
        if not result.contacts:
            return Card("Nobody waits to be met.")
        listing = tuple(Fact(each.name, each.nature or "a contact") for each in result.contacts)
        return Card(
            self.button, listing, buttons=(opens("Reveal one", RevealContact), opens("Add an answer", AddTopic))
        )
