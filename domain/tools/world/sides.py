"""Keeps a contact in step with the entry that they are a side of."""

from collections.abc import Iterable

from domain.core.engine import Context, Event, Events, Game, Named
from domain.core.wording import fold
from domain.tools.contacts import CONTACTS, UNMET, Contact, ContactRemoved, ContactSet
from domain.tools.world.events import EntryRemoved, EntryRevealed, EntrySet


def follow_the_entry(event: Event, context: Context) -> Events:
    game = context.game
    match event:
        case EntrySet(entry=entry) if entry.former_names and fold(entry.name) != fold(entry.former_names[-1]):
            for collection in (CONTACTS, UNMET) if entry.known_to is None else (UNMET,):
                for contact in _called(game[collection].values(), entry.former_names[-1:]):
                    renamed = contact.model_copy(update={"named": Named(contact.named.id, entry.name)})
                    yield ContactRenamed(contact=renamed, is_unmet=collection is UNMET)
        case EntryRevealed(entry=entry, to=()):
            yield from (ContactSet(contact=each) for each in _called(game[UNMET].values(), [entry.name]))
        case EntryRemoved():
            contacts = [*game[UNMET].values(), *([] if event.was_hidden else game[CONTACTS].values())]
            yield from (ContactRemoved(contact=each.named) for each in _called(contacts, event.names))


def _called(contacts: Iterable[Contact], names: Iterable[str]) -> list[Contact]:
    wanted = set(map(fold, names))
    return [each for each in contacts if fold(each.named.name) in wanted]


class ContactRenamed(Event, topic="world.contact-renamed.1"):
    contact: Contact
    is_unmet: bool

    def evolve(self, game: Game) -> None:
        game[UNMET if self.is_unmet else CONTACTS][self.contact.named.id] = self.contact
