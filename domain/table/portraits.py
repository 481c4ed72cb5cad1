"""Characters' portraits. The record holds only each picture's digest."""

from typing import Annotated

from domain.table.cast import CharacterEvent, Presence, acting
from domain.table.commands import Command
from domain.table.context import Context
from domain.table.events import Events
from domain.table.refusal import Refusal
from domain.table.state import Game, Shelf
from domain.table.values import Named

PORTRAIT = Shelf("portrait", int, str, "", is_prose=False)
EVER_PORTRAYED = Shelf("ever-portrayed", str, bool)
"""Every picture that a character has had, since past game sessions still show theirs."""

MOST_PORTRAITS = 50


class PortraitSet(CharacterEvent, topic="table.portrait-set.1"):
    picture: str

    def evolve(self, game: Game) -> None:
        game[PORTRAIT][self.character.id] = self.picture
        if self.picture:
            game[EVER_PORTRAYED.of(self.character)][self.picture] = True

    def told(self) -> str:
        return f"{self.character} {'has a new portrait' if self.picture else 'has a portrait no longer'}."


def portray(game: Game, character: Named, picture: str) -> Events:
    if len(game[EVER_PORTRAYED.of(character)]) >= MOST_PORTRAITS:
        raise Refusal(f"A character can have at most {MOST_PORTRAITS} portraits over the years.")
    if picture != game[PORTRAIT][character.id]:
        yield PortraitSet(character=character, picture=picture)


class RemovePortrait(Command, command="portrait remove"):
    """Take down your portrait. A new one is uploaded on your sheet's page."""

    verb = "Take it down"

    character: Annotated[Named, acting(Presence.PLAYING)]

    def decide(self, context: Context) -> Events:
        if not context.game[PORTRAIT][self.character.id]:
            raise Refusal(f"{self.character} has no portrait. Upload one on the sheet’s page, once signed in.")
        yield PortraitSet(character=self.character, picture="")
