"""Contacts who are unlocked by deeds: the dungeon's own residents, and any that the Storyteller has hidden."""

from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import (
    Backstage,
    Collection,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    MissingField,
    Named,
)
from domain.core.fields import NAME_LENGTH, Number, Pick, Text, among
from domain.core.wording import clipped, fold
from domain.games.crawler.core.decks import Table, lines_of, read_achievement
from domain.games.crawler.core.feats import Feat, Tallied
from domain.games.crawler.core.wounds import MobHurt
from domain.games.crawler.play.autoplay import party_count
from domain.tools.contacts import (
    CONTACTS,
    MOST_CONTACTS,
    MOST_TOPICS,
    NPC_MEMORY,
    UNMET,
    UNMET_CONTACT,
    Contact,
    ContactSet,
    Topic,
)
from domain.tools.random_tables.cards import TaggedCard


class Unlock(Frozen):
    feat: Feat | None = None
    count: int = 1
    slaying: str = ""


UNLOCKS = Collection("crawler-unlocks", int, Unlock, is_prose=False)
MET = Collection("crawler-residents-met", str, bool, is_prose=False)


class UnlockSet(Backstage, topic="crawler.unlock-set.1"):
    contact: Named
    unlock: Unlock

    def evolve(self, game: Game) -> None:
        game[UNLOCKS][self.contact.id] = self.unlock

    def told(self) -> str:
        deed = (
            f"has killed {self.unlock.slaying}"
            if self.unlock.slaying
            else f"has {self.unlock.count} {self.unlock.feat}"
        )
        return f"{self.contact} appears when the party {deed}."


class ResidentMet(ContactSet, topic="crawler.resident-met.1"):
    def evolve(self, game: Game) -> None:
        super().evolve(game)
        game[MET][self.contact.named.name] = True


def _resident_on(card: TaggedCard[Feat], game: Game) -> Contact:
    """After the greeting, each part is a question and its answer."""
    greeting, *exchanges = card.more or ("",)
    parted = (each.partition("? ") for each in exchanges[:MOST_TOPICS])
    topics = tuple(
        Topic(question=clipped(f"{question}?", 40), answer=answer) for question, _, answer in parted if answer
    )
    return Contact(named=game.new(card.name), nature=card.text.rstrip("."), greeting=greeting, topics=topics)


def _is_met(unlock: Unlock, event: Event, game: Game) -> bool:
    if isinstance(event, MobHurt):
        return bool(unlock.slaying) and not event.hb.current and fold(event.mob.name).startswith(fold(unlock.slaying))
    return isinstance(event, Tallied) and unlock.feat is event.feat and party_count(game, event.feat) >= unlock.count


def unlock_contacts(event: Event, context: Context) -> Events:
    game = context.game
    if context.is_tentative or not (NPC_MEMORY.is_on(game) and isinstance(event, Tallied | MobHurt)):
        return
    hidden = (each for each in game[UNMET].values() if each.named.id in game[UNLOCKS])
    yield from [ContactSet(contact=each) for each in hidden if _is_met(game[UNLOCKS][each.named.id], event, game)]
    for card in map(read_achievement, lines_of(game, Table.RESIDENTS)):
        is_due = any(_is_met(Unlock(feat=feat, count=count), event, game) for feat, count in card.tags.items())
        if is_due and card.name not in game[MET] and len(game[CONTACTS]) < MOST_CONTACTS:
            yield ResidentMet(contact=_resident_on(card, game))


class SetUnlock(
    Command, command="contact unlock", who=Who.STORYTELLER, example="contact unlock Reeve after:kills count:5"
):
    """Have a hidden contact appear after some of the party's deeds, or when a certain mob is killed."""

    needs = NPC_MEMORY
    button = "Unlock a contact by deeds"
    screened = True
    contact: Annotated[Named, UNMET_CONTACT]
    feat: Annotated[Feat | None, Pick("deed", among(Feat), key="after")] = None
    count: Annotated[int, Number("How many, in all", 1, 999_999, usual=lambda context: (1, 3, 5, 10, 25))] = 1
    slaying: Annotated[str, Text("Or the mob to kill", NAME_LENGTH)] = ""

    def decide(self, context: Context) -> Events:
        if bool(self.feat) == bool(self.slaying):
            raise MissingField("after", "Give a deed, or a mob to kill, but not both.")
        yield UnlockSet(contact=self.contact, unlock=Unlock(feat=self.feat, count=self.count, slaying=self.slaying))
