"""A whisper reaches one player. Like every secret, the Storyteller can read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from domain.table.cast import IN_STORY, NPCS, STORYTELLER_NAMES, characters, name_of, persona, player_of, reader_for
from domain.table.commands import Command
from domain.table.context import Context
from domain.table.events import Event, Events
from domain.table.fields import Lines, Pick
from domain.table.letters import ANY_STORYTELLER, post
from domain.table.names import Fit, Option, best, fold
from domain.table.prose import listed, quoted
from domain.table.refusal import Refusal
from domain.table.state import Game, RevertPolicy
from domain.table.values import Audience, MemberId, Named

LONGEST_WHISPER = 1500

_STORYTELLER = Option("Storyteller", "Storyteller", aliases=STORYTELLER_NAMES)


class Whispered(Event, topic="tools.whispered.1"):
    revert_policy = RevertPolicy.PERMANENT
    sender: MemberId
    name: str
    reader: MemberId
    to: str
    text: str

    def evolve(self, game: Game) -> None:
        post(game, self.reader, self)

    def told(self) -> str:
        return f"{self.name} whispers to {self.to}"

    def audience(self, game: Game) -> Audience:
        return tuple(each for each in (self.sender, self.reader) if each != ANY_STORYTELLER)


def _hearers(context: Context) -> Sequence[Option[Named | str]]:
    game, own = context.game, (None, context.actor.member)
    played = [each.offered_if(player_of(game, each.value) not in own) for each in characters(*IN_STORY)(context)]
    return [*played, _STORYTELLER.offered_if(not context.actor.storyteller)]


@dataclass(frozen=True)
class _Listener(Pick):
    """Takes no abbreviation. A whisper cannot be reverted, so "whisper to Mara" must not go to someone called Tom."""

    def fits(self, text: str, context: Context) -> Fit:
        fit, found = best(text, self.options(context))
        is_whole = fold(text) != "the" and any(f" {fold(text)} " in f" {fold(each.label)} " for each in found)
        return fit if fit >= Fit.ALIAS or is_whole else Fit.NONE

    def read(self, text: str, context: Context) -> Any:
        if not self.fits(text, context):
            names = listed((each.label for each in self.offers(context)), "or")
            raise Refusal(f"Start a whisper with who hears it. Nobody is called {quoted(text)}. Choose from {names}.")
        return super().read(text, context)


class Whisper(Command, command="whisper", example="whisper Mara The ferryman is lying", aliases=("w",)):
    """Say something to one character's player, or to the Storyteller, who can read every whisper."""

    verb = "Whisper"
    screened = True
    to: Annotated[Named | str, _Listener("listener", _hearers, bare=True)]
    text: Annotated[str, Lines("What you whisper", LONGEST_WHISPER, bare=True)]

    def decide(self, context: Context) -> Events:
        if isinstance(self.to, Named) and context.game[NPCS][self.to.id]:
            raise Refusal(f"{self.to} is an NPC. Whisper to the Storyteller instead.")
        reader = reader_for(context.game, self.to) if isinstance(self.to, Named) else ANY_STORYTELLER
        to = self.to.name if isinstance(self.to, Named) else "the Storyteller"
        yield Whispered(
            sender=context.actor.member, name=name_of(context, persona(context)), reader=reader, to=to, text=self.text
        )
