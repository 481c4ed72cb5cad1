"""Addressing the AI. These only put a turn on the record, and a job then takes it."""

from datetime import timedelta
from typing import Annotated

from domain.core.asks import Responded
from domain.core.campaign import PREFERENCES, AiMode
from domain.core.cast import Presence, acting, persona, require
from domain.core.commands import Command
from domain.core.engine import Code, Context, Event, Events, Named, Offer, Refusal, numbered, order
from domain.core.engine.values import Agency
from domain.core.fields import NAME_LENGTH, ActionNumber, Speech, Text, never
from domain.core.wording import Option, clipped
from domain.tools.ai.turns import AWAITED, OPEN_TURNS, RETRIES, Prompted, Replied, Reply, Speaker, Task, Turn

LONGEST_QUESTION = 1000
MOST_OPEN = 5
MOST_BEHIND = 2
_LONGEST_WAIT = timedelta(minutes=30)


def _open_turns(context: Context) -> int:
    """A turn whose reply was reverted stays on the collection, and must not count for ever."""
    return sum(context.now - each.since < _LONGEST_WAIT for each in context.game[OPEN_TURNS].values())


def _prompted(context: Context, turn: Turn, retries: int | None = None) -> Prompted:
    if not context.has_model:
        raise Refusal("The host has named no language model. “kodranni setup” adds one.")
    if context.game[PREFERENCES].ai is AiMode.OFF:
        turn_on = [Offer("Turn it on", order("settings", ai=AiMode.COPILOT))] if context.actor.storyteller else []
        raise Refusal("The AI is off at this table. The Storyteller turns it on with “settings ai:copilot”.", *turn_on)
    if _open_turns(context) >= MOST_OPEN:
        raise Refusal(f"The AI has {MOST_OPEN} things to answer already. Ask again when it has.", code=Code.LIMIT)
    return Prompted(turn=turn, at=context.now, retries=retries)


def is_listening(context: Context) -> bool:
    return context.has_model and context.game[PREFERENCES].ai is not AiMode.OFF


def can_speak(context: Context) -> bool:
    """Whether the model is free to add something unasked to the action being played."""
    is_told_anyway = context.actor.agency is Agency.ASSISTANT or context.game.number in context.game[OPEN_TURNS]
    return is_listening(context) and not is_told_anyway and _open_turns(context) < MOST_BEHIND


def have_it_said(
    context: Context, speaker: Speaker, words: str, character: Named | None, about: tuple[int, ...] = ()
) -> Prompted:
    member, said = context.actor.member, context.pen.write(words)
    turn = Turn(task=Task.SPEAK, words=said, member=member, character=character, about=about, speaker=speaker)
    return _prompted(context, turn)


def has_a_game_master(context: Context) -> bool:
    return context.has_model and context.game[PREFERENCES].ai.runs_the_game


class _ForTheAi(Command):
    @classmethod
    def is_offered(cls, context: Context) -> bool:
        return super().is_offered(context) and is_listening(context)


class AskTheAi(_ForTheAi, command="ai", example="ai Mara loots a boar spear and two days of food"):
    """Ask the AI for a draft, a ruling, a rule or a memory. The Storyteller is answered in private."""

    button = "Ask the AI"
    verb = "Ask"
    is_addressed = True
    for_people_only = True
    words: Annotated[str, Speech("What you ask", LONGEST_QUESTION, bare=True, key="text")]
    about: Annotated[int | None, ActionNumber("card that it is about", key="about-card", when=never)] = None
    move: Annotated[str, Text("The kind of answer", NAME_LENGTH, key="ai-move", when=never)] = ""

    def decide(self, context: Context) -> Events:
        if self.move and not context.actor.storyteller:
            raise Refusal("Only the Storyteller can ask the AI for that.", code=Code.FORBIDDEN)
        if self.about and self.about > context.game.public_actions:
            raise Refusal(f"{numbered(self.about)} is not a card.")
        turn = Turn(
            task=Task.ASSIST,
            words=context.pen.write(self.words),
            member=context.actor.member,
            character=persona(context),
            is_private=context.actor.storyteller,
            about=(self.about,) if self.about and self.about > 0 else (),
            move=self.move,
        )
        yield _prompted(context, turn)


class Act(Command, command="do", example="do I wade in after the ferryman"):
    """Say what your character does, where the AI is the game master."""

    button = "Do something"
    verb = "Do it"
    for_people_only = True
    words: Annotated[str, Speech("What you do", LONGEST_QUESTION, bare=True, key="text")]
    character: Annotated[Named, acting(Presence.PLAYING)]

    def decide(self, context: Context) -> Events:
        if not context.game[PREFERENCES].ai.runs_the_game:
            raise Refusal("The AI is not the game master here. “settings ai:solo” makes it so.")
        require(context.game, self.character, Presence.PLAYING)
        words = context.pen.write(self.words)
        turn = Turn(task=Task.RULE, words=words, member=context.actor.member, character=self.character)
        yield _prompted(context, turn)


def _retriable(context: Context) -> list[Option[int]]:
    actor, turns = context.actor, reversed(list(context.game[RETRIES].items()))
    own = ((n, turn) for n, turn in turns if turn.member == actor.member or (actor.storyteller and n > 0))
    return [Option(number, f"{numbered(number)} {clipped(str(turn.words), 80)}") for number, turn in own]


class Retry(_ForTheAi, command="retry", example="retry 7"):
    """Ask the AI again after it has failed, or have it tell the same dice in other words."""

    button = "Ask the AI again"
    verb = "Retry"
    for_people_only = True
    reply: Annotated[int, ActionNumber("answer of the AI’s", _retriable, bare=True, key="id")]

    def decide(self, context: Context) -> Events:
        if self.reply not in (each.value for each in _retriable(context)):
            raise Refusal(f"{numbered(self.reply)} is no answer of yours that can still be retried.", code=Code.STALE)
        turn = context.game[RETRIES][self.reply]
        if turn.is_private and not context.actor.storyteller:
            raise Refusal("Only the Storyteller can ask that again.", code=Code.FORBIDDEN)
        yield _prompted(context, turn, self.reply)


class EndTurn(Command, command="ai reply"):
    """Ends the AI's turn. No catalogue lists it, as the host's own job gives it."""

    prompt: int
    reply: Reply

    def decide(self, context: Context) -> Events:
        if (opened := context.game[OPEN_TURNS].get(self.prompt)) is None:
            raise Refusal("That turn has ended, or was reverted.", code=Code.STALE)
        yield Replied(prompt=self.prompt, turn=opened.turn, reply=self.reply)


def tell_what_was_awaited(event: Event, context: Context) -> Events:
    """A game master's turn that called for a roll goes on when the last one is made."""
    game = context.game
    if isinstance(event, Responded) and event.is_last and game.number > 0 and (turn := game[AWAITED].get(event.ask)):
        yield Prompted(turn=turn.model_copy(update={"about": (*turn.about, game.number)}), at=context.now)


def have_it_told(context: Context, character: Named | None) -> Events:
    """Has the game master narrate the action being played. One that lags behind the player lets some go untold."""
    game = context.game
    if has_a_game_master(context) and game.number > 0 and can_speak(context):
        turn = Turn(task=Task.NARRATE, member=context.actor.member, character=character, about=(game.number,))
        yield Prompted(turn=turn, at=context.now)
