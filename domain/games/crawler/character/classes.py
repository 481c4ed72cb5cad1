"""At level 3 a crawler becomes what they did."""

from collections.abc import Mapping

from domain.core.engine import Collection, Context, Event, Events, Game, Named
from domain.core.wording import listed
from domain.core.wording.prose import Fanfare
from domain.games.crawler.character.making import kit_of
from domain.games.crawler.core.budgets import CLASS_LEVELS
from domain.games.crawler.core.decks import Card, Table, boons_on, cards_of, read_achievement
from domain.games.crawler.core.feats import FEATS, Feat
from domain.games.crawler.core.levels import LevelGained
from domain.games.crawler.core.sheets import (
    ATTACKS,
    MOST_LEARNT,
    SKILLS,
    STORY,
    Entry,
    Gift,
    Learnt,
    SheetWritten,
    known_as,
)

REVEALED_AT = 3


class ClassRevealed(SheetWritten, topic="crawler.class-revealed.1"):
    text: str

    @property
    def title(self) -> str:
        return dict(self.story)[Entry.CLASS]

    def told(self) -> str:
        gains = listed(
            (*(f"{e.boons} (and again at levels 6 and 9)" for e in self.gifts[:1]), *self.attacks, *self.skills)
        )
        revealed = f"{self.character}’s class is revealed: {self.title}. {self.text}"
        return Fanfare(revealed + (gains and f" It brings {gains}."))


def deeds_on(card: Card) -> Mapping[Feat, int]:
    """Its second part names the feats that lead to it, each with how many count as one step."""
    return read_achievement(f"{card.name} ({card.more[0]})").tags if card.more else {}


def class_for(game: Game, who: Named) -> Card:
    done = game[FEATS.of(who)]
    return max(cards_of(game, Table.CLASSES), key=lambda c: sum(done[feat] / n for feat, n in deeds_on(c).items()))


def _new_to(game: Game, collection: Collection[int, Learnt], offered: tuple[Learnt, ...]) -> tuple[Learnt, ...]:
    """A class never takes the place of something better."""
    better = (
        each for each in offered if not (old := known_as(game, collection, each.name)[1]) or old.ranks < each.ranks
    )
    return tuple(better)[: MOST_LEARNT - len(game[collection])]


def reveal_class(event: Event, context: Context) -> Events:
    game = context.game
    if not (isinstance(event, LevelGained) and event.level >= REVEALED_AT):
        return
    if not game[STORY.of(who := event.character)][Entry.CLASS]:
        card = class_for(game, who)
        (attacks, skills, _), boons = kit_of(card.more[1:]), boons_on(card)
        yield ClassRevealed(
            character=who,
            story=((Entry.CLASS, card.name),),
            text=card.text,
            gifts=tuple(
                Gift(name=card.name, source=Entry.CLASS, boons=boons, level=n) for n in CLASS_LEVELS if str(boons)
            ),
            attacks=_new_to(game, ATTACKS.of(who), attacks),
            skills=_new_to(game, SKILLS.of(who), skills),
        )
