"""Talking to a contact. The model answers if there is one, and otherwise their topics and their memory do."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

from domain.core.cast import name_of, persona
from domain.core.commands import Command
from domain.core.engine import (
    Collection,
    Context,
    Event,
    Events,
    Game,
    Inert,
    MemberId,
    MissingField,
    Named,
    RevertPolicy,
    Words,
    order,
)
from domain.core.fields import NOTE_LENGTH, Pick, Speech, never
from domain.core.letters import ANY_STORYTELLER
from domain.core.wording import Option, clipped, fold
from domain.core.wording.cues import stem
from domain.tools.ai.commands import have_it_said, is_listening
from domain.tools.ai.turns import Memory, Speaker
from domain.tools.contacts import CONTACT, CONTACTS, NPC_MEMORY, Contact, contact_called
from domain.tools.story.talk import Said

T = TypeVar("T")

MOST_REMEMBERED = 50
_RECALLED = 3
_TOO_COMMON = re.compile(
    r"\b(?:\w{1,3}|what|that|this|with|have|your|about|there|they|were|when|where|tell|know|does)\b"
)


MEMORIES = Collection("contact-memories", int, tuple[Memory, ...], ())


def memories_of(game: Game, contact: Named) -> list[Memory]:
    """Oldest first, without what has been deleted."""
    return [each for each in game[MEMORIES][contact.id] if each.words]


class Remembered(Event, topic="tools.remembered.2", replaces={"tools.remembered.1": dict}):
    revert_policy = RevertPolicy.PAPERWORK
    contact: Named
    memory: Memory
    by: Named | None = None

    def evolve(self, game: Game) -> None:
        game[MEMORIES][self.contact.id] = (*game[MEMORIES][self.contact.id], self.memory)[-MOST_REMEMBERED:]


class Talked(Inert, topic="tools.talked.2", replaces={"tools.talked.1": dict}):
    """With the answer that the engine gave, if it had one."""

    revert_policy = RevertPolicy.PAPERWORK
    contact: Named
    character: Named | None
    speaker: str
    words: Words
    answer: str = ""
    recalled: Memory | None = None
    """What the contact answered from, if no topic fitted."""

    @property
    def reply(self) -> str:
        if not (self.recalled and self.recalled.words):
            return self.answer
        teller = "I" if self.recalled.speaker == self.contact.name else self.recalled.speaker
        return f"I remember. {teller} said, ‘{clipped(self.recalled.text, 200)}’"

    def told(self) -> str:
        return f"{self.speaker}, to {self.contact}: {self.words}"

    def concerns(self, game: Game) -> Iterable[MemberId]:
        return () if self.reply else (ANY_STORYTELLER,)


def _keywords(text: str) -> set[str]:
    return set(map(stem, re.findall(r"\w+", _TOO_COMMON.sub("", fold(text)))))


def _about(words: str, things: Iterable[tuple[T, str]]) -> list[T]:
    """Those that share a word with them, the closest first, and of equals the latest."""
    wanted = _keywords(words)
    shared = [(len(wanted & _keywords(text)), place, thing) for place, (thing, text) in enumerate(things)]
    return [thing for count, _, thing in sorted(shared, key=lambda each: each[:2], reverse=True) if count]


def _answered(talked: Talked, game: Game) -> Talked:
    words, contact = str(talked.words), game[CONTACTS][talked.contact.id]
    if topics := _about(words, ((each, each.question) for each in contact.topics)):
        return talked.model_copy(update={"answer": topics[0].answer})
    statements = (each for each in memories_of(game, contact.named) if not each.text.endswith("?"))
    memories = _about(words, ((each, each.text) for each in statements))
    return talked.model_copy(update={"recalled": next(iter(memories), None)})


def _speaker(game: Game, contact: Contact, words: str) -> Speaker:
    memories = memories_of(game, contact.named)
    recalled = dict.fromkeys([*_about(words, ((each, each.text) for each in memories))[:_RECALLED], *memories[-2:]])
    topics = _about(words, ((each, f"{each.question} {each.answer}") for each in contact.topics))[:_RECALLED]
    knows = tuple(each.answer for each in topics)
    nature, again = contact.nature or "someone in the story", order(Talk.name, npc=contact.named)
    return Speaker(name=contact.named.name, nature=nature, knows=knows, recalls=tuple(recalled), answered_by=again)


def _topics(context: Context) -> Sequence[Option[int]]:
    contact = context.game[CONTACTS].get(context.given["contact"].id) if "contact" in context.given else None
    return [Option(place, each.question) for place, each in enumerate(contact.topics if contact else (), 1)]


class Talk(Command, command="talk", example="talk Pask Who crossed last night?"):
    """Say anything to a contact, who will remember it."""

    needs = NPC_MEMORY
    button = "Talk to a contact"
    verb = "Say it"
    for_people_only = True
    contact: Annotated[Named, CONTACT]
    words: Annotated[str, Speech("Say anything", NOTE_LENGTH, bare=True, key="text")] = ""
    topic: Annotated[int | None, Pick("dialogue button", _topics, when=never)] = None

    def decide(self, context: Context) -> Events:
        game, contact, who = context.game, context.game[CONTACTS][self.contact.id], persona(context)
        write = context.pen.write
        talked = Talked(contact=self.contact, character=who, speaker=name_of(context, who), words=write(self.words))
        if self.topic:
            topic = contact.topics[self.topic - 1]
            yield talked.model_copy(update={"words": write(topic.question), "answer": topic.answer})
            return
        if not self.words:
            raise MissingField("text", f"Say something to {self.contact}.")
        if is_listening(context):
            yield have_it_said(context, _speaker(game, contact, self.words), self.words, who)
        else:
            yield _answered(talked, game)
        yield Remembered(contact=self.contact, memory=Memory(speaker=talked.speaker, words=talked.words), by=who)


def remember_own_words(event: Event, context: Context) -> Events:
    """What the Storyteller says as a contact, the contact stands by."""
    if isinstance(event, Said) and not event.heard_by and (contact := contact_called(context.game, event.npc)):
        yield Remembered(contact=contact.named, memory=Memory(speaker=contact.named.name, words=event.text))
