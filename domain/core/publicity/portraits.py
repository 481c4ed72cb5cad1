"""Characters' portraits. The record holds only each picture's digest."""

from typing import Annotated

from domain.core.cast import CharacterEvent, Presence, acting, require, require_own
from domain.core.commands import Command
from domain.core.engine import Code, Collection, Context, Events, Game, Named, Refusal

PORTRAIT = Collection("portrait", int, str, "", is_prose=False)
EVER_PORTRAYED = Collection("ever-portrayed", str, bool)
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


class SetPortrait(Command, command="portrait set"):
    """No catalogue lists it, since a picture arrives as a file."""

    for_people_only = True

    character: Named
    picture: str

    def decide(self, context: Context) -> Events:
        check_sitter(context, self.character)
        if self.picture != context.game[PORTRAIT][self.character.id]:
            yield PortraitSet(character=self.character, picture=self.picture)


def check_sitter(context: Context, character: Named) -> None:
    require_own(context, character)
    require(context.game, character, Presence.PLAYING, Presence.RETIRED, Presence.DEAD)
    if len(context.game[EVER_PORTRAYED.of(character)]) >= MOST_PORTRAITS:
        raise Refusal(f"A character can have at most {MOST_PORTRAITS} portraits over the years.", code=Code.LIMIT)


class RemovePortrait(Command, command="portrait remove"):
    """Take down your portrait. A new one is uploaded on your sheet's page."""

    verb = "Take it down"

    character: Annotated[Named, acting(Presence.PLAYING)]

    def decide(self, context: Context) -> Events:
        if not context.game[PORTRAIT][self.character.id]:
            raise Refusal(f"{self.character} has no portrait. Upload one on the sheet’s page, once signed in.")
        yield PortraitSet(character=self.character, picture="")
