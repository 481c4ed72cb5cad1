"""Contacts: NPCs who can be talked to, and who remember what they were told."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import Audience, Code, Collection, Context, Event, Events, Frozen, Game, Named, Refusal
from domain.core.engine.features import Feature
from domain.core.fields import NAME, NOTE_LENGTH, TITLE_LENGTH, Pick, Text, on_or_off
from domain.core.wording import Option, fold
from domain.core.wording.prose import Fanfare

NPC_MEMORY = Feature("contacts", "NPCs have dialogue buttons, take your own words, and remember what they were told.")

MOST_CONTACTS = 200
MOST_TOPICS = 6


class Topic(Frozen):
    question: str
    answer: str


class Contact(Frozen):
    named: Named
    nature: str = ""
    greeting: str = ""
    topics: tuple[Topic, ...] = ()


CONTACTS = Collection("contacts", int, Contact)
UNMET = Collection("unmet-contacts", int, Contact, is_prose=False)
"""Kept on a collection of their own, so that code which reads the contacts cannot show one by mistake."""


class ContactSet(Event, topic="tools.contact-set.1"):
    contact: Contact
    is_unmet: bool = False
    is_new: bool = True

    def evolve(self, game: Game) -> None:
        game[UNMET if self.is_unmet else CONTACTS][self.contact.named.id] = self.contact
        if not self.is_unmet and self.contact.named.id in game[UNMET]:
            del game[UNMET][self.contact.named.id]

    def mentions(self) -> Iterator[int]:
        yield self.contact.named.id

    def audience(self, game: Game) -> Audience:
        return () if self.is_unmet or not self.is_new else None

    def told(self) -> str:
        named, nature = self.contact.named, self.contact.nature
        if not self.is_new:
            return f"{named} has a new answer."
        if self.is_unmet:
            return f"{named} waits to be met."
        return Fanfare(f"You meet {named}{nature and f', {nature}'}.")


class ContactRemoved(Event, topic="tools.contact-removed.1"):
    contact: Named

    def evolve(self, game: Game) -> None:
        del game[UNMET if self.contact.id in game[UNMET] else CONTACTS][self.contact.id]

    def audience(self, game: Game) -> Audience:
        return () if self.contact.id in game[UNMET] else None

    def told(self) -> str:
        return f"{self.contact} is no longer a contact."


def contact_called(game: Game, name: str) -> Contact | None:
    return next((each for each in game[CONTACTS].values() if fold(each.named.name) == fold(name)), None)


def _options(contacts: Iterable[Contact]) -> Sequence[Option[Named]]:
    return [Option(each.named, each.named.name, each.nature, _known_as(each)) for each in contacts]


def _known_as(contact: Contact) -> tuple[str, ...]:
    """“A wary ferryman” is “ferryman” and “the ferryman” too."""
    words = [each for each in fold(contact.nature).split() if len(each) > 3]
    return contact.nature, *words, *(f"the {each}" for each in words)


CONTACT = Pick(
    "contact",
    lambda t: _options(t.game[CONTACTS].values()),
    bare=True,
    key="npc",
    if_no_options="Nobody has been met yet.",
)
UNMET_CONTACT = replace(
    CONTACT, options=lambda t: _options(t.game[UNMET].values()), if_no_options="Nobody waits to be met."
)
_EITHER = replace(CONTACT, options=lambda t: _options([*t.game[CONTACTS].values(), *t.game[UNMET].values()]))


class _Keeping(Command):
    needs = NPC_MEMORY
    screened = True


class AddContact(_Keeping, command="contact add", who=Who.STORYTELLER, example="contact add Old Pask is:a ferryman"):
    """Add an NPC whom the players can talk to, now or once you reveal them."""

    called: Annotated[str, NAME]
    nature: Annotated[str, Text("Who they are", TITLE_LENGTH, key="is", example="a wary ferryman")] = ""
    greeting: Annotated[str, Text("Their greeting")] = ""
    is_unmet: Annotated[bool, Pick("Hidden for now", on_or_off, key="hidden")] = False

    def decide(self, context: Context) -> Events:
        game, known = context.game, [*context.game[CONTACTS].values(), *context.game[UNMET].values()]
        if len(known) >= MOST_CONTACTS:
            raise Refusal(f"A campaign has at most {MOST_CONTACTS} contacts.", code=Code.LIMIT)
        if any(fold(each.named.name) == fold(self.called) for each in known):
            raise Refusal(f"There is a contact called {self.called} already.")
        contact = Contact(named=game.new(self.called), nature=self.nature.rstrip("."), greeting=self.greeting)
        yield ContactSet(contact=contact, is_unmet=self.is_unmet)


class AddTopic(
    _Keeping, command="contact topic", who=Who.STORYTELLER, example="contact topic Pask ask:The toll answer:Two coppers"
):
    """Give a contact a dialogue button, with what they answer. Anyone who has met them can press it."""

    button = "Give a contact an answer"
    contact: Annotated[Named, _EITHER]
    question: Annotated[str, Text("The button", 40, key="ask")]
    answer: Annotated[str, Text("Their answer", NOTE_LENGTH)]

    def decide(self, context: Context) -> Events:
        is_unmet = self.contact.id in context.game[UNMET]
        contact = context.game[UNMET if is_unmet else CONTACTS][self.contact.id]
        others = tuple(each for each in contact.topics if fold(each.question) != fold(self.question))
        if len(others) >= MOST_TOPICS:
            raise Refusal(f"A contact has at most {MOST_TOPICS} buttons.", code=Code.LIMIT)
        topics = (*others, Topic(question=self.question, answer=self.answer))
        yield ContactSet(contact=contact.model_copy(update={"topics": topics}), is_unmet=is_unmet, is_new=False)


class RevealContact(_Keeping, command="contact reveal", who=Who.STORYTELLER, example="contact reveal Reeve"):
    """Let the party meet a hidden contact."""

    button = "Reveal a contact"
    contact: Annotated[Named, UNMET_CONTACT]

    def decide(self, context: Context) -> Events:
        yield ContactSet(contact=context.game[UNMET][self.contact.id])


class RemoveContact(_Keeping, command="contact remove", who=Who.STORYTELLER, example="contact remove Pask"):
    """Take a contact out of the story."""

    contact: Annotated[Named, _EITHER]

    def decide(self, context: Context) -> Events:
        yield ContactRemoved(contact=self.contact)
