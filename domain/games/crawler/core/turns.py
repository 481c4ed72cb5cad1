"""What the Crawler's commands have in common."""

from abc import abstractmethod
from typing import Annotated

from domain.core.cast import Presence, require
from domain.core.commands import Command
from domain.core.engine import Context, Events, Named
from domain.games.crawler.core.bands import Band, band_attended, band_of
from domain.games.crawler.core.dice import FACES
from domain.tools.free_dice.own_dice import OwnDice
from domain.tools.scenes import SCENE
from domain.tools.solo import HERO


class Deed(Command):
    """Something that one crawler does."""

    character: Annotated[Named, HERO]
    faces = tuple[int, ...]()

    @abstractmethod
    def play(self, band: Band, dice: OwnDice) -> Events: ...

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.PLAYING)
        dice = OwnDice(context, self.faces)
        yield from self.play(band_of(context.game, self.character), dice)
        dice.check_all_used()


class Roll(Deed):
    verb = "Roll"
    is_brief = True
    faces: Annotated[tuple[int, ...], FACES] = ()


class BandMove(Command):
    """It moves the whole band on. That is for the Storyteller to allow, unless the dungeon runs itself."""

    scene: Annotated[Named | None, SCENE] = None

    @abstractmethod
    def play(self, band: Band, dice: OwnDice) -> Events: ...

    def needs_no_approval(self, context: Context) -> bool:
        return self._band(context).is_solo

    def decide(self, context: Context) -> Events:
        return self.play(self._band(context), OwnDice(context))

    def _band(self, context: Context) -> Band:
        return Band(context.game, self.scene.id) if self.scene else band_attended(context)
