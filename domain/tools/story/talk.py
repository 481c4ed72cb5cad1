"""Table talk and narration, so that a group in the browser needs no other chat."""

from enum import StrEnum
from typing import Annotated

from domain.core.cast import Own, Presence, characters, is_storyteller, persona
from domain.core.commands import Command
from domain.core.engine import Audience, Code, Context, Event, Events, Game, Named, Refusal, RevertPolicy
from domain.core.engine.features import Feature
from domain.core.engine.values import Agency
from domain.core.fields import NAME_LENGTH, Pick, Speech, Text, on_or_off
from domain.core.roll_secrecy import Sight, is_in_a_private_thread, sights

LONGEST_SPEECH = 1900

VOICE = Feature("voice", "Once it is reloaded, the game screen can read narration aloud, and take speech.")


class Voice(StrEnum):
    NARRATION = "narration"
    IN_CHARACTER = "in character"
    OUT_OF_CHARACTER = "out of character"


class Said(Event, topic="tools.said.1"):
    revert_policy = RevertPolicy.PAPERWORK
    voice: Voice
    text: str
    character: Named | None = None
    npc: str = ""
    by_storyteller: bool = False
    by_assistant: bool = False
    heard_by: Audience = None
    """For what is said in a private thread: its speaker. The thread itself shows it to the others there."""

    @property
    def speaker(self) -> str:
        if self.voice is Voice.IN_CHARACTER:
            return self.npc or str(self.character)
        if self.by_storyteller:
            return "The Storyteller"
        return f"{self.character}’s player" if self.character else "A player"

    def evolve(self, game: Game) -> None:
        """Words change nothing in the game."""

    def told(self) -> str:
        return self.text if self.voice is Voice.NARRATION else f"{self.speaker}: {self.text}"

    def audience(self, game: Game) -> Audience:
        return self.heard_by

    def is_for_its_thread(self) -> bool:
        return self.heard_by is not None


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
    text: Annotated[str, Speech("Words", LONGEST_SPEECH, bare=True)]
    character: Annotated[
        Named | None, Own("character", characters(Presence.PLAYING), key="as", suggest=persona, when=is_storyteller)
    ] = None
    npc: Annotated[str, Text("Or an NPC’s name", NAME_LENGTH, when=is_storyteller)] = ""
    ooc: Annotated[bool, Pick("Out of character", on_or_off)] = False
    sight: Annotated[Sight, _HEARERS] = Sight.PUBLIC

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
            text=self.text,
            character=self.character,
            npc=self.npc,
            by_storyteller=is_telling,
            by_assistant=context.actor.agency is Agency.ASSISTANT,
            heard_by=None if self.sight is Sight.PUBLIC else (context.actor.member,),
        )
