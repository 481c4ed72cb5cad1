"""Revealing an NPC's sheet, in the games that give NPCs one."""

from collections.abc import Sequence
from typing import Annotated

from domain.core.cast import UNREVEALED, CharacterEvent, Presence, characters
from domain.core.commands import Command, Who
from domain.core.engine import Context, Events, Game, Named, Refusal
from domain.core.fields import Pick
from domain.core.wording import Option


class SheetRevealed(CharacterEvent, topic="table.sheet-revealed.1"):
    is_plain_to_see = True

    def evolve(self, game: Game) -> None:
        del game[UNREVEALED][self.character.id]

    def told(self) -> str:
        return f"{self.character}’s sheet is revealed."


def _unrevealed(context: Context) -> Sequence[Option[Named]]:
    return [each.offered_if(context.game[UNREVEALED][each.value.id]) for each in characters(*Presence)(context)]


class RevealSheet(Command, command="character reveal", who=Who.STORYTELLER, example="character reveal Ulf"):
    """Show the table an NPC's sheet, which is yours alone until then."""

    button = "Reveal an NPC’s sheet"
    verb = "Reveal"
    character: Annotated[Named, Pick("NPC", _unrevealed, bare=True, if_no_options="Every sheet is in the open.")]

    def decide(self, context: Context) -> Events:
        if not context.game[UNREVEALED][self.character.id]:
            raise Refusal(f"{self.character} is no NPC with a hidden sheet.")
        yield SheetRevealed(character=self.character)
