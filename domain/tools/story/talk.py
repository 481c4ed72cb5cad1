"""The lines of the story: narration, characters' speech and table talk."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from enum import StrEnum
from typing import Annotated

from domain.core.actions import Action
from domain.core.campaign import PREFERENCES, PUBLIC_SINCE, Readership
from domain.core.cast import Own, Presence, characters, is_storyteller, persona
from domain.core.commands import Command
from domain.core.engine import Audience, Code, Context, Event, Events, Game, Named, Refusal, RevertPolicy, Words
from domain.core.engine.features import Feature
from domain.core.engine.values import Agency
from domain.core.engine.words import Attachment
from domain.core.fields import NAME_LENGTH, Pick, Speech, Text, on_or_off
from domain.core.roll_secrecy import Sight, is_in_a_private_thread, sights
from domain.core.wording.names import called
from domain.core.wording.prose import without_spoilers
from domain.tools.ai.turns import Replied
from domain.tools.art import EVER_KEPT
from domain.tools.world.entries import Met, Reach, note_met
from domain.tools.world.knowing import known_people

LONGEST_SPEECH = 4000
MOST_PICTURES = 4
DELETED = "(deleted)"

VOICE = Feature("voice", "Once it is reloaded, the game screen can read narration aloud, and take speech.")


class Voice(StrEnum):
    NARRATION = "narration"
    IN_CHARACTER = "in character"
    OUT_OF_CHARACTER = "out of character"


class Said(Event, topic="tools.said.2", replaces={"tools.said.1": dict}):
    revert_policy = RevertPolicy.PAPERWORK
    is_chatter = True
    voice: Voice
    text: Words
    character: Named | None = None
    npc: str = ""
    by_storyteller: bool = False
    by_assistant: bool = False
    heard_by: Audience = None
    """For what is said in a private thread: its speaker. The thread itself shows it to the others there."""
    pictures: tuple[Attachment, ...] = ()
    at: datetime | None = None
    """When it was posted in chat, which may be days before the bot read it."""
    was_public: bool = False
    """The campaign's speech was public when it was said."""

    @property
    def speaker(self) -> str:
        if self.voice is Voice.IN_CHARACTER:
            return self.npc or str(self.character)
        if self.by_storyteller:
            return "The Storyteller"
        return f"{self.character}’s player" if self.character else "A player"

    @property
    def is_deleted(self) -> bool:
        return not (self.text or any(self.pictures))

    def is_public(self, game: Game) -> bool:
        """Whether those who are no members may read it."""
        is_speech_public = self.was_public and game[PREFERENCES].story is Readership.PUBLIC
        is_for_strangers = self.voice is Voice.NARRATION or (self.voice is Voice.IN_CHARACTER and is_speech_public)
        return self.heard_by is None and is_for_strangers

    def evolve(self, game: Game) -> None:
        if self.npc and self.voice is Voice.IN_CHARACTER and self.heard_by is None:
            note_met(game, Met(name=self.npc, reach=Reach.WHILE_SPEECH_IS_PUBLIC if self.was_public else Reach.MEMBERS))
        if self.pictures:
            game[EVER_KEPT].add(0, len(self.pictures))

    def told(self) -> str:
        text = without_spoilers(str(self.text)) or (DELETED if self.is_deleted else "(a picture)")
        return text if self.voice is Voice.NARRATION else f"{self.speaker}: {text}"

    def audience(self, game: Game) -> Audience:
        return self.heard_by

    def is_for_its_thread(self) -> bool:
        return self.heard_by is not None


def is_for_strangers(action: Action, game: Game) -> bool:
    """Whether a public action may be shown to those who are no members. Any line in it, or quoted by it, decides."""
    if isinstance(action.lead, Replied) and any(each.quotes for each in action.lead.reply.sources):
        return False
    return all(each.is_public(game) and not each.is_deleted for each in _lines_in(action.events))


def _lines_in(events: Iterable[Event]) -> Iterator[Said]:
    for event in events:
        if isinstance(event, Said):
            yield event
        for part in vars(event).values():
            yield from _lines_in(each for each in part if isinstance(each, Event)) if type(part) is tuple else ()


def _is_public_at(game: Game, at: datetime | None) -> bool:
    return game[PREFERENCES].story is Readership.PUBLIC and (at is None or at >= game[PUBLIC_SINCE])


_HEARERS = Pick(
    "audience",
    lambda context: [each for each in sights(context) if each.value in (Sight.PUBLIC, Sight.THREAD)],
    key="audience",
    suggest=lambda context: Sight.THREAD if is_in_a_private_thread(context) else None,
    when=is_in_a_private_thread,
)


class Say(Command, command="say", example="say The ice groans underfoot"):
    """Speak as your character. The Storyteller narrates, or speaks as an NPC."""

    verb = "Say it"
    is_one_form = True
    text: Annotated[str, Speech("Words", LONGEST_SPEECH, bare=True)]
    character: Annotated[
        Named | None, Own("character", characters(Presence.PLAYING), key="as", suggest=persona, when=is_storyteller)
    ] = None
    npc: Annotated[str, Text("Or an NPC’s name", NAME_LENGTH, recent=known_people, when=is_storyteller)] = ""
    ooc: Annotated[bool, Pick("Out of character", on_or_off)] = False
    sight: Annotated[Sight, _HEARERS] = Sight.PUBLIC
    jpegs: tuple[str, ...] = ()
    at: datetime | None = None

    def decide(self, context: Context) -> Events:
        is_telling = context.actor.storyteller
        if self.npc and not is_telling:
            raise Refusal("Only the Storyteller speaks as an NPC.", code=Code.FORBIDDEN)
        if self.npc and self.character:
            raise Refusal(f"Speak as {self.character} or as {self.npc}, not as both.")
        if self.character or self.npc:
            voice = Voice.IN_CHARACTER
        else:
            voice = Voice.NARRATION if is_telling else Voice.OUT_OF_CHARACTER
        yield Said(
            voice=Voice.OUT_OF_CHARACTER if self.ooc else voice,
            # A picture alone still gets a handle, so that an edit can give it words.
            text=context.pen.write(self.text) if self.text else context.pen.new(Words, ""),
            character=self.character,
            npc=self.npc and (called(self.npc, known_people(context)) or self.npc),
            by_storyteller=is_telling,
            by_assistant=context.actor.agency is Agency.ASSISTANT,
            heard_by=None if self.sight is Sight.PUBLIC else (context.actor.member,),
            pictures=tuple(context.pen.new(Attachment, each) for each in self.jpegs),
            at=self.at,
            was_public=_is_public_at(context.game, self.at),
        )
