"""Death saves, and death. With neither those nor permadeath, 0 HB only incapacitates."""

from collections.abc import Iterable

from domain.core.cast import CharacterDied
from domain.core.engine import Collection, Events, Frozen, Game, Named
from domain.core.roll_secrecy import Throw
from domain.games.crawler.character.editing import longest
from domain.games.crawler.core.bands import Band
from domain.games.crawler.core.combat_stats import D20
from domain.games.crawler.core.sheets import HB, STORY, Entry, Pool, SheetWritten
from domain.games.crawler.core.worlds import DEATH_SAVES, WORLD
from domain.games.crawler.core.wounds import heal
from domain.tools.free_dice.own_dice import OwnDice

SAVE_AT = 10
TO_SETTLE_IT = 3


class Saves(Frozen):
    made: int = 0
    failed: int = 0

    @property
    def is_settled(self) -> bool:
        return TO_SETTLE_IT in (self.made, self.failed)


DEATH_SAVES_MADE = Collection("crawler-death-saves", int, Saves)
"""They last for the fight, even for someone who is healed and falls again."""


class DeathSaveRolled(Throw, topic="crawler.death-save-rolled.1"):
    character: Named
    face: int
    saves: Saves

    def evolve_in_the_open(self, game: Game) -> None:
        game[DEATH_SAVES_MADE][self.character.id] = self.saves

    def thrown(self) -> Iterable[tuple[int, int]]:
        return [(D20, self.face)]

    def told(self) -> str:
        tally = (
            "stable" if self.saves.made == TO_SETTLE_IT else f"{self.saves.made} made and {self.saves.failed} failed"
        )
        return f"{self.character}’s death save is {self.face}: {tally}."


class Died(CharacterDied, topic="crawler.died.1"):
    floor: int


class Scarred(SheetWritten, topic="crawler.scarred.1"):
    def told(self) -> str:
        assert self.hb
        return f"{self.character} is scarred, and has {self.hb.most} HB at most."


def _has_permadeath(band: Band) -> bool:
    return band.library[WORLD].has_permadeath


def _dying(band: Band) -> list[Named]:
    down = (who for who in band.crawlers if who not in band.standing and band.has(DEATH_SAVES))
    return [who for who in down if not band.game[DEATH_SAVES_MADE].get(who.id, Saves()).is_settled]


def roll_death_saves(band: Band, dice: OwnDice) -> Events:
    """A natural 20 gets the crawler up."""
    for who in _dying(band):
        face, before = dice.context.dice(D20), band.game[DEATH_SAVES_MADE].get(who.id, Saves())
        saves = Saves(made=before.made + (face >= SAVE_AT), failed=before.failed + (face < SAVE_AT))
        yield DeathSaveRolled(character=who, face=face, saves=saves)
        if face == D20:
            yield from heal(band.game, who, 1)
        elif saves.failed == TO_SETTLE_IT:
            yield Died(character=who, floor=band.spot.floor) if _has_permadeath(band) else _scarred(band, who)


def _scarred(band: Band, who: Named) -> Scarred:
    game = band.game
    trauma = f"{game[STORY.of(who)][Entry.TRAUMA]} Nearly died on floor {band.spot.floor}.".strip()
    story = ((Entry.TRAUMA, trauma),) if len(trauma) <= longest(Entry.TRAUMA) else ()
    return Scarred(character=who, hb=Pool(current=0, most=max(1, game[HB][who.id].most - 1)), story=story)


def roll_them_out(band: Band, dice: OwnDice) -> Events:
    """With nobody standing, the saves go on until each is settled or someone gets up."""
    while _dying(band) and not band.standing:
        yield from roll_death_saves(band, dice)


def claim_the_fallen(band: Band) -> Events:
    if _has_permadeath(band) and not band.has(DEATH_SAVES):
        yield from (Died(character=who, floor=band.spot.floor) for who in band.crawlers if who not in band.standing)
