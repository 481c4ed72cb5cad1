"""What an ordinary post in a story channel means: table talk, narration, or a line in someone's voice."""

import re
from dataclasses import replace
from typing import Annotated

from domain.core.actions import Action
from domain.core.campaign import AI_READS_POSTS
from domain.core.cast import NICKNAMES, NPCS, REMOVED, Presence, cast, persona, plays
from domain.core.commands import Command
from domain.core.engine import (
    Collection,
    Context,
    Events,
    Game,
    MemberId,
    Named,
    Personal,
    Principal,
    RevertPolicy,
)
from domain.core.engine.values import Agency
from domain.core.fields import NAME_LENGTH, Pick, Speech, on_or_off
from domain.core.roll_secrecy import Sight, is_in_a_private_thread
from domain.core.wording import Option
from domain.core.wording.names import called
from domain.tools.story.talk import Said, Say
from domain.tools.world.knowing import known_people

LEFT_OUT = Collection("left-out-of-the-story", MemberId, bool, False)

_TABLE_TALK = re.compile(r"(?is)\(\(.*\)\)|(//|ooc\s*:).*|\(\((?!.*\)\)).*")
_VOICED = re.compile(rf"(?s)(\*\*|__)?([^:\n*]{{1,{NAME_LENGTH}}})(?(1)(?:\1:|:\1)|:)\s+(\S.*)")


class LeftOut(Personal, topic="tools.left-out.1"):
    revert_policy = RevertPolicy.PERMANENT
    is_left_out: bool

    def evolve(self, game: Game) -> None:
        game[LEFT_OUT][self.member] = self.is_left_out

    def told(self) -> str:
        if self.is_left_out:
            return "Your posts in chat are no longer kept. “story leave-out no” undoes this."
        return "Your posts in story channels are kept again."


class LeaveOut(Command, command="story leave-out", aliases=("story leaveout",)):
    """Keep your posts in chat out of the story. With “no”, they are kept again."""

    button = "Leave me out"
    verb = "Set"
    for_people_only = True
    is_left_out: Annotated[bool, Pick("Leave my posts out", on_or_off, bare=True, key="out")] = True

    def decide(self, context: Context) -> Events:
        yield LeftOut(member=context.actor.member, is_left_out=self.is_left_out)


def is_table_talk(text: str) -> bool:
    return _TABLE_TALK.fullmatch(text.strip()) is not None


def is_listened_to(context: Context) -> bool:
    """Whether the actor's posts are kept. Someone with no character is only watching."""
    game, actor = context.game, context.actor
    has_a_voice = actor.storyteller or persona(context) is not None
    return has_a_voice and not (game[LEFT_OUT][actor.member] or game[REMOVED][actor.member])


def tidied(text: str) -> str:
    return Speech("").tidied(text)


def without_its_speaker(text: str) -> str:
    return found[3] if (found := _VOICED.fullmatch(text)) else text


def line_in(text: str, context: Context, name: str = "") -> Say:
    """The line that a post is. `name` is the one under which a proxy bot has repeated it."""
    sight = Sight.THREAD if is_in_a_private_thread(context) else Sight.PUBLIC
    line = Say(text=tidied(text), character=persona(context), sight=sight)
    if voiced := name and _in_the_voice_of(name, line, context):
        return voiced
    found = _VOICED.fullmatch(line.text)
    return (found and _in_the_voice_of(found[2], replace(line, text=found[3]), context)) or line


def _in_the_voice_of(name: str, line: Say, context: Context) -> Say | None:
    actor, game = context.actor, context.game
    own = [who for who in cast(game, Presence.PLAYING) if actor.storyteller or plays(game, actor, who)]
    # The Storyteller's "Mara: roll Strength" is addressed to Mara, unless she is an NPC.
    voices: list[Option[Named | str]] = [
        Option(who, who.name, aliases=(game[NICKNAMES][who.id],))
        for who in own
        if game[NPCS][who.id] or plays(game, actor, who)
    ]
    if actor.storyteller:
        voices += (each for each in known_people(context) if each.label not in {who.name for who in own})
    match called(name, voices):
        case Named() as who:
            return replace(line, character=who)
        case str() as person:
            return replace(line, character=None, npc=person)
    return None


def may_reach_a_model(action: Action, game: Game) -> bool:
    """A player's post does only once the table has been told so, and no line does if its author is left out."""
    if not isinstance(line := action.lead, Said):
        return True
    is_a_players_post = line.at is not None and not line.by_storyteller
    return not game[LEFT_OUT][action.actor] and (game[AI_READS_POSTS] or not is_a_players_post)


def may_read(reader: Principal, action: Action, game: Game) -> bool:
    return reader.sees(action.audience) and (reader.agency is not Agency.ASSISTANT or may_reach_a_model(action, game))
