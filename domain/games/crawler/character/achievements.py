"""Achievements. Each is earned once, when a crawler's count of a feat reaches its card's."""

from collections.abc import Iterator
from enum import StrEnum

from domain.core.cast import CharacterEvent
from domain.core.engine import Collection, Context, Event, Events, Frozen, Game
from domain.core.wording.prose import Fanfare
from domain.games.crawler.core.decks import Table, lines_of, read_achievement
from domain.games.crawler.core.feats import FEATS, Feat, Tallied
from domain.tools.random_tables.cards import TaggedCard


class Rarity(StrEnum):
    COMMON = "common"
    UNCOMMON = "uncommon"
    RARE = "rare"
    LEGENDARY = "legendary"


class Trophy(Frozen):
    name: str
    rarity: Rarity
    text: str = ""


TROPHIES = Collection("crawler-trophies", str, Trophy)


class Achieved(CharacterEvent, topic="crawler.achieved.1"):
    trophy: Trophy
    feats: tuple[Feat, ...] = ()

    def evolve(self, game: Game) -> None:
        for feat in self.feats:
            game[FEATS.of(self.character)].depends_on(feat)
        game[TROPHIES.of(self.character)][self.trophy.name] = self.trophy

    def told(self) -> str:
        name, rarity, text = self.trophy.name, self.trophy.rarity, self.trophy.text
        return Fanfare(f"Achievement for {self.character}: {name} ({rarity}). {text}".strip()) if self.feats else ""


def achievements(game: Game) -> Iterator[tuple[Rarity, TaggedCard[Feat]]]:
    return ((rarity, read_achievement(line)) for rarity in Rarity for line in lines_of(game, Table[rarity.name]))


def achieve(event: Event, context: Context) -> Events:
    if not isinstance(event, Tallied):
        return
    game, who = context.game, event.character
    done, held = game[FEATS.of(who)], game[TROPHIES.of(who)]
    for rarity, card in achievements(game):
        if event.feat in card.tags and card.name not in held and all(done[f] >= n for f, n in card.tags.items()):
            trophy = Trophy(name=card.name, rarity=rarity, text=card.text)
            yield Achieved(character=who, trophy=trophy, feats=tuple(card.tags))
